/* What the control thread tells the renderer. All that is heard follows from these and the frames on which they were
 * applied, which is what makes a recording exact. Each is a row of commands.inc.
 *
 * A pointer in a command leads to something that does not change, and that the control thread keeps until the renderer
 * has sent the notification that releases it. */
#ifndef SG_MIXER_COMMANDS_H
#define SG_MIXER_COMMANDS_H

#include "content/tree.h"
#include "mixer/joins.h"
#include "mixer/panning.h"
#include "mixer/speakers.h"
#include "segue/events.h"
#include "stream/reader.h"

enum { SG_MAX_DUCKS = 64 };

/* In frames: three years at the highest rate. No sum of such numbers overflows. */
#define SG_LONGEST_RUN (1ULL << 44)

typedef enum sg_command_type {
#define COMMAND(type, ...) type,
#include "mixer/commands.inc"
    SG_COMMAND_COUNT
} sg_command_type;

/* What a command's `target` numbers. One for a voice, track or cue that has ended since it was sent is skipped, and the
 * control thread learns of that end instead. */
typedef enum sg_command_target {
    SG_TO_ENGINE, /* nothing */
    SG_TO_BUS,
    SG_TO_LISTENER,
    SG_TO_NEW_DUCK,
    SG_TO_DUCK,
    SG_TO_NEW_VOICE,
    SG_TO_VOICE,
    SG_TO_VOICE_VALUE, /* a voice, for one of its parameters */
    SG_TO_MUSIC,       /* nothing */
    SG_TO_NEW_TRACK,
    SG_TO_TRACK,      /* that has started */
    SG_TO_CUE,        /* such a track, with sections, that is not stopping */
    SG_TO_NEW_STINGER /* a voice, which belongs to `play.track` */
} sg_command_target;

static inline sg_command_target sg_target_of(sg_command_type type) {
    static const sg_command_target targets[] = {
#define COMMAND(type, target, ...) [type] = (target),
#include "mixer/commands.inc"
    };
    return targets[type];
}

/* See deck.h. The renderer has one from the command that lends it until it returns it, or its track ends. */
typedef struct sg_deck sg_deck;

/* How a recording gives the flags of a visit. */
enum { SG_BRIDGE_VISIT = 1, SG_BRIEF_VISIT = 2 };

static inline uint32_t sg_kind_of_visit(const sg_visit *visit) {
    return (visit->is_bridge ? SG_BRIDGE_VISIT : 0U) | (visit->is_brief ? SG_BRIEF_VISIT : 0U);
}

static inline bool sg_is_first_visit(const sg_music_def *cue, const sg_visit *visit) {
    return visit->first_beat == 0 && sg_times_equal(visit->origin, cue->sections[visit->section].map.pickup);
}

/* One play of a track or a cue, as the renderer needs it. */
typedef struct sg_track_setup {
    uint64_t serial;
    const sg_music_def *cue;     /* null for a single stream */
    const sg_music_def *numbers; /* the definition with its gain, filters and curves; null for a file */
    uint32_t bus;
    float gain; /* of a file */
    sg_music_position position;
    sg_deck *deck;
    /* Where it came from, for a recording: a definition, or a number in a table's layout. */
    const char *id;
    const char *layout;
    int32_t number;
    uint64_t seed; /* of its choices */
    /* For a replay with an edited cue: sg_cue_course, and the state that holds. */
    uint64_t course;
    const char *state;
} sg_track_setup;

/* The sources that all voices together can play at once, or have waiting in their chains and repeats. */
static inline uint32_t sg_part_capacity(const sg_profile *profile) {
    return 3 * profile->limits.voices + 4 * SG_MAX_PARTS;
}

/* A value that a voice has from its first frame. It differs from its goal if it is an owner's that is gliding. */
typedef struct sg_own_value {
    uint32_t parameter;
    float value;
    float goal;
} sg_own_value;

typedef struct sg_play_command {
    const sg_sound_def *sound;
    const sg_tree *tree;
    sg_reader *readers; /* one for each leaf that it streams, or its feed's; the renderer changes them */
    const sg_own_value *values;
    sg_feed *feed;                 /* or null */
    const sg_stinger_def *stinger; /* or null */
    uint64_t start_frame;
    uint64_t from_frame;
    uint64_t seed;
    sg_voice_params params;
    uint32_t fade;
    uint32_t value_count;
    uint32_t bus;   /* its sound's, unless `routed` */
    uint16_t track; /* a stinger's */
    uint8_t on;     /* a segue_boundary; a stinger with SEGUE_ON_NOW waits for its track's change */
    bool routed;
} sg_play_command;

/* It goes on until it is stopped, so it is never stolen. */
static inline bool sg_play_is_endless(const sg_play_command *play) {
    return play->tree->endless || play->feed;
}

/* The names of sections and states are only there for a recording, and last as long as the engine. */
typedef struct sg_command {
    sg_command_type type;
    uint32_t target;
    uint64_t applied_on; /* written by the renderer, as is its clock then */
    uint64_t clock;
    union {
        struct { /* enough for most commands, in any combination */
            segue_vec3 position;
            float value;
            uint32_t frames;
            uint32_t parameter;
            uint64_t frame;
        };
        sg_play_command play;
        segue_speakers speakers;
        const sg_music_def *numbers;
        struct {
            sg_listener placed;
            segue_vec3 forward, up;
        } listener;
        struct {
            uint32_t bus;
            float gain;
            uint32_t frames;
        } duck;
        struct {
            const sg_track_setup *setup;
            uint64_t not_before; /* on the mixer's clock */
            uint32_t fade;
            uint32_t fade_out; /* of what it takes over from */
            segue_boundary on;
        } start;
        struct {
            uint32_t fade;
            segue_reason reason;
            segue_boundary on;
        } stop;
        struct {
            const char *section, *state;
        } goal;
        struct {
            uint32_t from, to;
            uint32_t resume_bar;
            uint64_t sequence;
            const char *from_name, *to_name;
        } change;
        struct {
            sg_deck *deck;
            uint64_t cursor;
            uint32_t turn;
            uint32_t after; /* the section whose end it is to follow */
            bool is_bridge;
            const char *name, *after_name;
        } supply;
        struct {
            sg_deck *deck;
            const sg_music_def *cue;
            sg_visit visit;
            uint64_t last_pass;
        } tail;
        struct {
            float value;
            uint64_t sequence;
        } intensity;
        struct {
            uint32_t section;
            uint32_t mask;
            const char *name;
        } mute;
    };
} sg_command;

#endif
