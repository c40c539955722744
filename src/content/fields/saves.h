/* What a game keeps for its player, the music and the volumes: their structs, and their rows of the table of fields. */
#ifndef SG_CONTENT_FIELDS_SAVES_H
#define SG_CONTENT_FIELDS_SAVES_H

#include "content/fields/music.h"

/* An sg_visit (mixer/grid.h), in numbers that JSON keeps whole. */
typedef struct sg_saved_visit {
    const char *section;
    double seconds;
    uint64_t fraction; /* in 2^-52 of a second */
    double first_beat;
    uint64_t first_pass;
    uint64_t last_pass; /* of one that rings on */
    uint64_t turn;
    bool is_bridge;
    bool is_brief;
} sg_saved_visit;

/* What a cue remembers of a section (music/history.h). */
typedef struct sg_saved_section {
    const char *name;
    uint64_t rounds;
    uint64_t turns;
    uint32_t resume_bar;
} sg_saved_section;

/* What it takes to go on from the very frame. */
typedef struct sg_saved_place {
    const char *timing; /* a digest like `structure`; null in a save that has no place */
    uint32_t rate;
    uint64_t frame;
    uint64_t seed;
    const char *home;
    const char *crossed_from;
    uint64_t crossed_on;
    sg_saved_visit *visits; /* the one that is playing, and any that rings on */
    uint32_t visit_count;
    sg_saved_section *sections;
    uint32_t section_count;
} sg_saved_place;

/* The music's part of a saved game. With nothing playing, `music` is null and `track` is SG_NONE. */
typedef struct sg_save_def {
    const char *music;     /* null for a track table's file or CD track */
    uint32_t track;        /* the number it was asked for by; SG_NONE is written as null */
    const char *structure; /* a cue's digest as 16 hexadecimal digits; else null, as are the next two */
    const char *state;
    const char *section;
    double intensity;
    bool forced;
    sg_saved_place place;
} sg_save_def;

typedef struct sg_volume_def {
    const char *bus;
    double volume;
} sg_volume_def;

typedef struct sg_volumes_def {
    sg_volume_def *volumes;
    uint32_t volume_count;
} sg_volumes_def;

#endif

#ifdef SG_FIELD_ROWS
/* clang-format off */

/* Only the engine writes these, so they need no labels, and a field that is missing means damage. */

#define COUNT(key, member, most) FIELD(key, FRAME, member), RANGE(0, most)

#define OF sg_saved_visit
static const sg_field saved_visit_fields[] = {
    {TEXT("section", section, NAME)},
    {REAL("seconds", seconds, -0x1p32, 0x1p32)},
    {COUNT("fraction", fraction, 0x1p52)},
    {REAL("first_beat", first_beat, -0x1p52, 0x1p52)},
    {COUNT("first_pass", first_pass, 0x1p44)},
    {COUNT("last_pass", last_pass, 0x1p44)},
    {COUNT("turn", turn, UINT32_MAX)},
    {FLAG("bridge", is_bridge)},
    {FLAG("brief", is_brief)},
    {0}};
#undef OF

#define OF sg_saved_section
static const sg_field saved_section_fields[] = {
    {TEXT("name", name, NAME)},
    {COUNT("rounds", rounds, UINT32_MAX)},
    {COUNT("turns", turns, UINT32_MAX)},
    {WHOLE("resume_bar", resume_bar, 0, UINT16_MAX)},
    {0}};
#undef OF

#define OF sg_save_def
static const sg_field save_versions[] = {
    {DOCUMENT("music", 1,
        {TEXT("music", music, ID), OR_NULL("None")},
        {WHOLE("track", track, 0, SG_NONE - 1), OR_NULL("None")},
        {TEXT("structure", structure, NAME), OR_NULL("None")},
        {TEXT("state", state, NAME), OR_NULL("None")},
        {TEXT("section", section, NAME), OR_NULL("None")},
        {REAL("intensity", intensity, 0, 1)},
        {FLAG("forced", forced)},
        {UNSET(0, "none"), GROUP("place",
            {TEXT("timing", place.timing, NAME), OR_NULL("None")},
            {WHOLE("rate", place.rate, 8000, 384000)},
            {COUNT("frame", place.frame, 0x1p44)},
            {COUNT("seed", place.seed, UINT32_MAX)},
            {TEXT("home", place.home, NAME), OR_NULL("None")},
            {TEXT("crossed_from", place.crossed_from, NAME), OR_NULL("None")},
            {COUNT("crossed_on", place.crossed_on, 0x1p44)},
            {LIST("visits", place.visits, place.visit_count, 0, 2), ITEMS("Visit", saved_visit_fields)},
            {LIST("sections", place.sections, place.section_count, 0, SG_MAX_SECTIONS),
                ITEMS("Section", saved_section_fields)})})},
    {0}};
#undef OF

#undef COUNT

#define OF sg_volume_def
static const sg_field volume_fields[] = {
    {TEXT("bus", bus, LABEL)},
    {REAL("volume", volume, 0, 1)},
    {0}};
#undef OF

#define OF sg_volumes_def
static const sg_field volumes_versions[] = {
    {DOCUMENT("volumes", 1,
        {LIST("volumes", volumes, volume_count, 0, SG_MAX_BUSES), ITEMS("Volume", volume_fields), .unique = true})},
    {0}};
#undef OF

/* clang-format on */
#endif
