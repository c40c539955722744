/* A track table: its structs, and its rows of the table of fields. */
#ifndef SG_CONTENT_FIELDS_TRACK_TABLE_H
#define SG_CONTENT_FIELDS_TRACK_TABLE_H

#include "content/fields/common.h"

typedef enum sg_track_loop { SG_TRACK_LOOP_NONE, SG_TRACK_LOOP_WHOLE, SG_TRACK_LOOP_FILE } sg_track_loop;

/* One of `music`, `file` and `cd_track` is set, or none for a number that is not used. */
typedef struct sg_track_def {
    const char *music;
    const char *file;
    uint32_t cd_track;
    const char *bus; /* null where the document leaves it to the profile */
    double gain;
    sg_track_loop loop;
    uint32_t bus_index;
} sg_track_def;

typedef struct sg_layout_def {
    const char *name;
    const char *cd_track_path;
    sg_track_def *tracks;
    uint32_t track_count;
} sg_layout_def;

typedef struct sg_track_table_def {
    const char *id;
    const char *default_layout;
    sg_layout_def *layouts;
    uint32_t layout_count;
} sg_track_table_def;

#endif

#ifdef SG_FIELD_ROWS

static json_t *first_layout(const json_t *table, const json_t *record) {
    (void)record;
    return first_name(json_object_get(table, "layouts"));
}

/* clang-format off */

#define OF sg_track_def
#define PLAYED {BUS("music")}, {OWN_GAIN}, \
    {CHOICE("loop", loop, {"none", SG_TRACK_LOOP_NONE, "None"}, {"whole", SG_TRACK_LOOP_WHOLE, "Whole"}, \
            {"file", SG_TRACK_LOOP_FILE, "As the file says"}), DEFAULT("whole"), \
        ABOUT("Loop", "What repeats: nothing, the whole track, or the file’s own loop if it has one")}
static const sg_field track_variants[] = {
    {.label = "CD track", GROUP("cd_track",
        {WHOLE("cd_track", cd_track, 1, 99),
            ABOUT("CD track", "A track of the CD, or a rip of it")},
        PLAYED)},
    {.label = "File", GROUP("file",
        {TEXT("file", file, TRACK_PATH),
            ABOUT("File", "Its path in the player’s copy of the game")},
        PLAYED)},
    {.label = "Music", GROUP("music",
        {TEXT("music", music, ID), RESOURCE(MUSIC),
            ABOUT("Music", "A definition from your own content")})},
    {0}};
#undef OF

#define OF sg_layout_def
static const sg_field layout_fields[] = {
    {TEXT("name", name, LABEL),
        ABOUT("Name", "What the game calls it")},
    {TEXT("cd_track_path", cd_track_path, TRACK_PATH), DEFAULT("MUSIC/Track{nn}.wav"),
        ABOUT("Where CD tracks are", "Where a rip is looked for. {nn} stands for the track’s two-digit number")},
    {LIST("tracks", tracks, track_count, 0, 65536), DEFAULT([]), .view = "tracks",
        FIELDS({.type = SG_FIELD_EITHER, .fields = track_variants, OR_NULL("Nothing"), .label = "Number"}),
        ABOUT("Numbers", "What each number plays, from 0")},
    {0}};
#undef OF

#define OF sg_track_table_def
static const sg_field track_table_versions[] = {
    {ABOUT("Track table", "What an older game’s music numbers mean"), DOCUMENT("layouts", 1,
        {OWN_ID},
        {TEXT("default_layout", default_layout, LABEL), .names = SG_NAMES_LAYOUT, DERIVED(first_layout, "the first"),
            ABOUT("Default layout", "Used unless the game picks another")},
        {LIST("layouts", layouts, layout_count, 1, 256), ITEMS("Layout", layout_fields), .unique = true, .view = "tabs",
            ABOUT("Layouts", "Each is one release’s numbering")})},
    {0}};
#undef OF

/* clang-format on */
#endif
