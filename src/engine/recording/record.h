/* What a recording is made of: the commands that the renderer applied, and now and then a checkpoint. A checkpoint
 * notes what follows from the commands but cannot be read off them, such as how far each voice has played, so that a
 * recording which has lost its start can begin there. */
#ifndef SG_ENGINE_RECORDING_RECORD_H
#define SG_ENGINE_RECORDING_RECORD_H

#include "control/forms.h"

/* A record's type is that of its command, or one of these. A play is followed by its own values, each with the
 * arguments of SG_SET_VOICE_VALUE. A checkpoint follows the marks of its voices, and of the game's values that are
 * gliding, which have the arguments of SG_RESUME_GLIDE; and that of the lead track, which would start it where it is.
 */
enum { SG_VOICE_MARK = SG_COMMAND_COUNT, SG_TRACK_MARK, SG_GLIDE_MARK, SG_PLAY_VALUE, SG_CHECKPOINT, SG_RECORD_TYPES };

/* The value of a voice's mark. */
enum { SG_MARK_POSITION /* a source frame; not given while the voice waits to start */ };

/* The values of a checkpoint. Those after SG_AT_QUEUED are of the lead track, and given only if they apply. */
enum {
    SG_AT_CLOCK,
    SG_AT_QUEUED, /* given if a track, or a gap, is queued */
    SG_AT_TRACK,
    SG_AT_CHANGE_IN, /* frames until the pending change of section departs */
    SG_AT_NEXT_SECTION,
    SG_AT_RESUME_BAR,
    SG_AT_SUPPLIES, /* a bit for each sg_deck_use for which the renderer has a deck */
    SG_CHECKPOINT_VALUES
};

typedef struct sg_record {
    uint32_t type;
    uint32_t target; /* for a stinger, its track */
    uint64_t frame;
    segue_word_value values[SG_MAX_ARGUMENTS]; /* their names last as long as the engine */
} sg_record;

/* So that the latest record for each target is all that counts, the target of a game's value is its parameter, and a
 * voice has a target for each parameter that it follows. */
static inline bool sg_is_game_value(uint32_t type) {
    return type == SG_SET_PARAMETER || type == SG_GLIDE_MARK;
}

static inline bool sg_is_voice_value(sg_command_type type) {
    return sg_target_of(type) == SG_TO_VOICE_VALUE;
}

/* A checkpoint or one of its marks. */
static inline bool sg_is_mark(uint32_t type) {
    return type >= SG_COMMAND_COUNT && type != SG_PLAY_VALUE;
}

/* Nearly all that a busy game sends, so it has short ways of its own. Its one argument is the command's `position`. */
static inline bool sg_is_motion(uint32_t type) {
    return type == SG_SET_POSITION || type == SG_SET_VELOCITY || type == SG_SET_FORWARD;
}

static inline uint32_t sg_slot_of_value(uint32_t target) {
    return target / SG_MAX_FOLLOWED;
}

const sg_form *sg_record_form(uint32_t type);

/* The value with this key, or null if the record's type has none. */
segue_word_value *sg_record_value(sg_record *record, const char *key);

static inline segue_word_value sg_integer_value(uint64_t integer) {
    return (segue_word_value){.given = true, .integer = integer};
}

#endif
