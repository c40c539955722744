/* One voice on the render thread, and its life:
 *
 *   SCHEDULED --+                +--> MIXED <--> LEAVING
 *               +--> NEW --------+      ^           |
 *   CUED -------+                |      |           v
 *                                +--> VIRTUAL <--> HELD
 *
 * A voice is mixed while it has a place in the ranking and nothing halts it: no pause, no seek and no empty ring. It
 * never stops being mixed without LEAVING, which fades it out. Commands and the ranking only say what should be, and
 * sg_voice_settle makes it so, once for a block. */
#ifndef SG_MIXER_VOICE_H
#define SG_MIXER_VOICE_H

#include "mixer/context.h"
#include "mixer/envelope.h"
#include "mixer/part.h"

typedef enum sg_voice_phase {
    SG_VOICE_FREE,
    SG_VOICE_SCHEDULED, /* until `due` */
    SG_VOICE_CUED,      /* until a boundary of its track, at or after transport frame `due` */
    SG_VOICE_NEW,       /* starts in this block, if it wins a place */
    SG_VOICE_MIXED,
    SG_VOICE_LEAVING, /* mixed while it fades out */
    SG_VOICE_UNMIXED, /* virtual: its playhead stands at `due`, and is brought up to date only when needed */
    SG_VOICE_HELD     /* time stands still for it, since `held_since` */
} sg_voice_phase;

/* Pauses add up. The game's own pause arrives as that of each voice. */
enum { SG_PAUSED_ALONE = 1, SG_PAUSED_WITH_BUS = 2 };

/* Times are on the mixer's clock. What a move reads comes first. */
typedef struct sg_voice {
    sg_voice_phase phase;
    segue_reason stopping; /* why it is fading to its end, if it is */
    float base_gain;       /* of its loudest part */
    float gain;            /* times the game's, at the louder end of its fade: what it ranks by */
    float doppler;         /* multiplies its rate */
    uint32_t slot;
    bool changed;
    bool retuned;      /* its rate is among the changes */
    bool gain_changed; /* and so is its gain */
    bool reshaped;     /* and a value that its curves follow */
    bool contends;     /* is loud enough to want a place, and is not about to end */
    bool is_virtual;   /* as the game was last told */
    uint8_t verdict;   /* of the latest ranking, a segue_voice_state */
    uint8_t pauses;
    bool unheard; /* it has not moved yet, so it can start without a fade */
    uint64_t ends_at;
    uint64_t settles_at; /* when a ramp ends after which there is more to do */
    uint64_t stops_at;
    uint64_t wakes_at; /* when its parts or its curves next need attention */
    sg_part *parts;
    sg_play_command play;

    sg_envelope envelope;
    uint64_t due;
    uint64_t held_since;
    uint32_t pause_fade; /* for the next change of its presence; 0 for the shortest */
    uint32_t part_count;
    uint32_t turns;     /* the choices that it has made */
    uint64_t origin;    /* when its age was 0, if it had never been held */
    uint64_t marker_at; /* from when a marker falls into the block */
    bool released;
    bool seeking; /* to the play's `from_frame`, once it is silent */

    /* Of a voice with a ring. */
    float drift; /* multiplies a feed's rate */
    bool starved;
    bool withheld;   /* a recording says that its ring was not ready */
    bool underrun;   /* the game has been told that it is starved */
    uint32_t waited; /* frames */

    /* Of a voice whose tree follows parameters. */
    uint64_t shaped_on; /* the block in which its curves were last read */
    uint64_t values_rest_from;
    uint32_t own_values; /* a bit for each of the tree's parameters */
    uint32_t followed_count;
    uint8_t
        followed[SG_MAX_FOLLOWED]; /* a copy of those, so that setting a value need not wait for the tree's memory */
    sg_glide *values;
} sg_voice;

static inline bool sg_voice_is_mixed(const sg_voice *voice) {
    return voice->phase == SG_VOICE_MIXED || voice->phase == SG_VOICE_LEAVING;
}

static inline bool sg_voice_has_begun(const sg_voice *voice) {
    return voice->phase != SG_VOICE_FREE && voice->phase != SG_VOICE_SCHEDULED && voice->phase != SG_VOICE_CUED;
}

/* One that is fading to its end keeps its place until it loses it to another. */
static inline bool sg_voice_has_place(const sg_voice *voice) {
    return voice->verdict == SEGUE_VOICE_AUDIBLE || voice->stopping;
}

/* The first time at which sg_voice_pass_time has something to do. */
static inline uint64_t sg_voice_deadline(const sg_voice *voice) {
    uint64_t deadline = SG_MIN(SG_MIN(voice->ends_at, voice->stops_at), voice->settles_at);
    return voice->phase == SG_VOICE_HELD ? SG_NEVER : deadline;
}

/* The first block before which sg_voice_wake or sg_voice_pass_markers has something to do. */
static inline uint64_t sg_voice_alarm(const sg_voice *voice) {
    return voice->phase == SG_VOICE_HELD ? SG_NEVER : SG_MIN(voice->wakes_at, voice->marker_at);
}

/* Makes a voice of a play, in a slot whose `values` has room. It waits for its frame. */
void sg_voice_init(sg_voice *voice, sg_context *context, const sg_play_command *play);

/* Starts `offset` frames into this block. */
void sg_voice_begin(sg_voice *voice, sg_context *context, uint32_t offset);

/* Follows a change of its parameters, or of the listener. False if it sounds as it did. */
bool sg_voice_refresh(sg_voice *voice, const sg_context *context);

/* Does what its `wakes_at` was set for. */
void sg_voice_wake(sg_voice *voice, sg_context *context);

/* Tells of the markers in the block that is about to be mixed. */
void sg_voice_pass_markers(sg_voice *voice, sg_context *context);

/* Glides to the rate that its parameters and its drift give. */
void sg_voice_follow_rate(sg_voice *voice, const sg_context *context);

/* Brings a virtual voice's playhead to this block. */
void sg_voice_catch_up(sg_voice *voice, const sg_context *context);

/* After each of these the voices have to be ranked again. `cause` is one of the SG_PAUSED flags. */
void sg_voice_pause(sg_voice *voice, const sg_context *context, uint8_t cause, bool paused, uint32_t fade);
void sg_voice_seek(sg_voice *voice, const sg_context *context, uint64_t frame);
void sg_voice_release(sg_voice *voice, const sg_context *context);
void sg_voice_retune(sg_voice *voice, const sg_tree *tree);
void sg_voice_stop(sg_voice *voice, sg_context *context, uint32_t fade, segue_reason reason);

void sg_voice_end(sg_voice *voice, sg_context *context, uint32_t offset, segue_reason reason);

/* The verdict of the ranking: SEGUE_VOICE_AUDIBLE, or why not. It settles a voice that has no ring. */
void sg_voice_place(sg_voice *voice, sg_context *context, segue_voice_state state);

/* Moves it to the phase that its verdict and its halts call for. */
void sg_voice_settle(sg_voice *voice, sg_context *context);

/* Does what falls due by the end of the block that has just been mixed. True if it has to be ranked again. */
bool sg_voice_pass_time(sg_voice *voice, sg_context *context);

#endif
