/* Playing sounds, and placing them and the listener. */
#ifndef SEGUE_SOUND_H
#define SEGUE_SOUND_H

#include "segue/base.h"
#include "segue/feed.h"

/* One play of a sound. It turns stale when the sound has ended. */
typedef struct segue_voice {
    uint64_t id;
} segue_voice;

/* A position or direction in the game's units. */
typedef struct segue_vec3 {
    float x, y, z;
} segue_vec3;

/* A place in the music at which something can start. */
typedef enum segue_boundary {
    SEGUE_ON_NOW,
    SEGUE_ON_BEAT,
    SEGUE_ON_BAR,
    SEGUE_ON_LOOP,  /* the end of the playing section's loop */
    SEGUE_ON_MARKER /* one of its markers, or with none to come, that end */
} segue_boundary;

/* Flags of a play. The three HAS flags are needed only where the value itself is zero. */
enum {
    SEGUE_PLAY_UI = 1,       /* plays on while the game is paused */
    SEGUE_PLAY_REQUIRED = 2, /* a refusal is logged as an error and, for a posted request, fails segue_update */
    SEGUE_PLAY_ALWAYS = 4, /* ignores the cooldown, suppression, pause and suspension, as a preview or a replay does */
    SEGUE_PLAY_HAS_OWNER = 8,
    SEGUE_PLAY_HAS_POSITION = 16,
    SEGUE_PLAY_HAS_SEED = 32
};

/* A value for a parameter (parameter.h). */
typedef struct segue_parameter_value {
    const char *name;
    float value;
    const char *label; /* in place of `value`, unless null */
} segue_parameter_value;

typedef struct segue_play_options {
    size_t size;
    float gain;           /* 0 to 16, times the definition's */
    float rate;           /* above 0, times the definition's; the product is kept within 1/16 to 16 */
    float pan;            /* -1 to 1, for a sound that is not spatial */
    segue_vec3 position;  /* also places the owner; without one the sound is where its owner is */
    uint64_t owner;       /* the game's whole entity identity (game.h) */
    uint64_t seed;        /* picks the variation, alike on every platform */
    uint64_t start_frame; /* an exact render frame, up to two seconds ahead; 0: at once */
    uint64_t from_frame;  /* the source frame to begin at; any but the first is faded in */
    segue_boundary on;    /* wait for the playing cue's next such boundary */
    uint32_t flags;
    double fade;     /* fades in over this time; 0: the sound's `fade_in_ms` */
    uint64_t tag;    /* the game's own, which comes back in every event of this play */
    segue_feed feed; /* plays this in place of the sound's own audio; it then counts as a loop */
    const segue_parameter_value *parameters; /* up to 16 of the voice's own, from its first frame; may be null */
    size_t parameter_count;
    segue_vec3 velocity; /* as in space.h; without this or the next, it has its owner's */
    segue_vec3 forward;
    float min_distance; /* of a point, for this play; this and the next are 0 for the sound's own */
    float max_distance;
} segue_play_options;

/* Fills `options`, made with SEGUE_INIT, with the defaults: gain and rate 1, and the rest zero.
 * Any thread; never blocks. */
SEGUE_API void segue_default_play_options_into(segue_play_options *options);

/* The same defaults as a value. Any thread; never blocks. */
static inline segue_play_options segue_default_play_options(void) {
    segue_play_options options = SEGUE_INIT(segue_play_options);
    segue_default_play_options_into(&options);
    return options;
}

/* Plays a loaded sound, or refuses at once with the cause. `options` and `voice` may be null, but a loop needs an
 * owner or a caller who takes its voice. Control thread; never blocks. */
SEGUE_API segue_status segue_play(segue_engine *engine, const char *id, const segue_play_options *options,
                                  segue_voice *voice);

/* Ramps to a new gain, in place of the one in the play's options. Control thread; never blocks. */
SEGUE_API segue_status segue_set_voice_gain(segue_engine *engine, segue_voice voice, float gain);

/* The same in a straight line over `fade` seconds. Control thread; never blocks. */
SEGUE_API segue_status segue_fade_voice_gain(segue_engine *engine, segue_voice voice, float gain, double fade);

/* Ramps to a new rate, in place of the one in the play's options. Control thread; never blocks. */
SEGUE_API segue_status segue_set_voice_rate(segue_engine *engine, segue_voice voice, float rate);

/* Ramps to a new pan. Control thread; never blocks. */
SEGUE_API segue_status segue_set_voice_pan(segue_engine *engine, segue_voice voice, float pan);

/* Moves one voice. Control thread; never blocks. */
SEGUE_API segue_status segue_set_voice_position(segue_engine *engine, segue_voice voice, segue_vec3 position);

/* Fades a voice out and holds it in place, where it is never stolen. Pauses of the voice, its buses and the game add
 * up: it sounds when none holds it. Control thread; never blocks. */
SEGUE_API segue_status segue_pause_voice(segue_engine *engine, segue_voice voice, double fade);

/* Undoes segue_pause_voice, and fades in from where it stood. Control thread; never blocks. */
SEGUE_API segue_status segue_resume_voice(segue_engine *engine, segue_voice voice, double fade);

/* Jumps to a source frame, with a fade of a few milliseconds on each side. A frame past a loop's end is wrapped into
 * the loop, and one past the end finishes the voice. Control thread; never blocks. */
SEGUE_API segue_status segue_seek_voice(segue_engine *engine, segue_voice voice, uint64_t frame);

/* Lets a voice come to its end by itself: each loop finishes its pass, or plays once if it has not been reached, what
 * follows it in a chain plays, and a repeat takes no more turns. It frees nothing: a handle needs no freeing.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_release_voice(segue_engine *engine, segue_voice voice);

/* Fades a voice out over `fade` seconds; with 0, over its sound's `fade_out_ms`, and at least a few milliseconds. A
 * full queue never loses a stop. Control thread; never blocks. */
SEGUE_API segue_status segue_stop_voice(segue_engine *engine, segue_voice voice, double fade);

/* Stops every sound, but not the music or its stingers. Control thread; never blocks. */
SEGUE_API segue_status segue_stop_all_voices(segue_engine *engine, double fade);

/* Places the listener, who at first stands at the origin and faces -Z with +Y up. The two directions may have any
 * length but must not be parallel. Control thread; never blocks. */
SEGUE_API segue_status segue_set_listener(segue_engine *engine, segue_vec3 position, segue_vec3 forward, segue_vec3 up);

#endif
