/* One voice on the render thread, and its life: waiting, mixed or virtual, ended. */
#ifndef SG_MIXER_VOICE_H
#define SG_MIXER_VOICE_H

#include "dsp/playhead.h"
#include "mixer/context.h"

typedef enum sg_voice_phase {
    SG_VOICE_FREE,
    SG_VOICE_SCHEDULED, /* until `due` */
    SG_VOICE_CUED,      /* until a boundary of its track, at or after transport frame `due` */
    SG_VOICE_NEW,       /* starts in this block, if it wins a place */
    SG_VOICE_MIXED,
    SG_VOICE_LEAVING, /* mixed while it fades, then virtual */
    SG_VOICE_UNMIXED  /* virtual: its playhead stands at `due`, and is brought up to date only when needed */
} sg_voice_phase;

/* Times are on the mixer's clock. */
typedef struct sg_voice {
    sg_voice_phase phase;
    segue_reason stopping; /* why it is fading to its end, if it is */
    float gain;            /* its own and the distance's */
    float pan;
    uint32_t slot;
    bool changed;
    bool retuned;    /* its rate is among the changes */
    bool contends;   /* is loud enough to want a place, and is not about to end */
    uint8_t verdict; /* of the latest ranking, a segue_voice_state */
    uint64_t due;
    uint64_t ends_at;
    uint64_t settles_at; /* when a ramp ends after which there is more to do */
    uint64_t stops_at;
    float stop_slope;
    sg_playhead *head;
    sg_play_command play;
} sg_voice;

static inline bool sg_voice_is_mixed(const sg_voice *voice) {
    return voice->phase == SG_VOICE_MIXED || voice->phase == SG_VOICE_LEAVING;
}

static inline bool sg_voice_has_begun(const sg_voice *voice) {
    return voice->phase >= SG_VOICE_NEW;
}

/* The first time at which sg_voice_pass_time has something to do. */
static inline uint64_t sg_voice_deadline(const sg_voice *voice) {
    return SG_MIN(SG_MIN(voice->ends_at, voice->stops_at), voice->settles_at);
}

/* Starts `offset` frames into this block. */
void sg_voice_begin(sg_voice *voice, const sg_context *context, const sg_listener *listener, uint32_t offset);

/* Follows a change of its parameters, or of the listener. False if it sounds as it did. */
bool sg_voice_refresh(sg_voice *voice, const sg_context *context, const sg_listener *listener);

void sg_voice_stop(sg_voice *voice, sg_context *context, uint32_t fade, segue_reason reason);
void sg_voice_end(sg_voice *voice, sg_context *context, uint32_t offset, segue_reason reason);

/* The verdict of the ranking: SEGUE_VOICE_AUDIBLE, or why not. */
void sg_voice_place(sg_voice *voice, sg_context *context, segue_voice_state state);

/* Does what falls due by the end of the block that has just been mixed. */
void sg_voice_pass_time(sg_voice *voice, sg_context *context);

#endif
