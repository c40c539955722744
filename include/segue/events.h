/* What happened, and on which frame: outcomes, ends, beats and sections. Games read it, and it is the trace. */
#ifndef SEGUE_EVENTS_H
#define SEGUE_EVENTS_H

#include "segue/base.h"
#include "segue/music.h"
#include "segue/sound.h"

/* Each with the fields that it sets. Later releases add types, so pass over those that you do not know. */
typedef enum segue_event_type {
    SEGUE_EVENT_PLAY,       /* id, status, number (of a posted request); if started: voice, name (source), seed, bus */
    SEGUE_EVENT_VOICE_END,  /* id, voice, reason: FINISHED, STOPPED, STOLEN, or ERROR with status, message */
    SEGUE_EVENT_VOICE_LATE, /* id, voice, number (frames after its scheduled start) */
    SEGUE_EVENT_VOICE_VIRTUAL, /* id, voice, number (the segue_voice_state that says why, as for one that is STOLEN) */
    SEGUE_EVENT_VOICE_AUDIBLE, /* id, voice */
    SEGUE_EVENT_MUSIC_REQUEST, /* id, music, track, reason: PLAY, SAME, QUEUED, or FAILED with status and message */
    SEGUE_EVENT_MUSIC_START,   /* id, music, track, number (source frame) */
    SEGUE_EVENT_MUSIC_END, /* id, music, track, reason: FINISHED, REPLACED, STOPPED, or ERROR with status, message */
    SEGUE_EVENT_MUSIC_GAP, /* id, music: too few streams to prepare it beside the old track */
    SEGUE_EVENT_SECTION,   /* id, music, name, number (the request's sequence) */
    SEGUE_EVENT_BEAT,      /* id, music, number (index in the cue, from 0), bar, beat */
    SEGUE_EVENT_DEFERRED,  /* id, music, number (the request's sequence), reason: LATE, NOT_READY, OVERLAP */
    SEGUE_EVENT_INTENSITY, /* id, music, number (the request's sequence), intensity */
    SEGUE_EVENT_STINGER,   /* id, music, name, status */
    SEGUE_EVENT_STARVED,   /* id, music */
    SEGUE_EVENT_RECOVERED, /* id, music */
    SEGUE_EVENT_OUTPUT_LOST,
    SEGUE_EVENT_OUTPUT_BACK,     /* a lost output plays again by itself */
    SEGUE_EVENT_VOICE_STARVED,   /* id, voice, name (source), message: it is held until its file delivers */
    SEGUE_EVENT_VOICE_RECOVERED, /* id, voice */
    SEGUE_EVENT_MARKER,          /* id, name, and voice or music */
    SEGUE_EVENT_PICKUP,          /* id, music, name (section), number (frames until its first bar line) */
    SEGUE_EVENT_TAIL,            /* id, music, name (section), number (frames for which it rings past the loop's end) */
    SEGUE_EVENT_TAKE             /* id, music, section, layer, name (the source that it plays in this pass) */
} segue_event_type;

typedef enum segue_reason {
    SEGUE_REASON_NONE,
    SEGUE_REASON_FINISHED,
    SEGUE_REASON_STOPPED,
    SEGUE_REASON_STOLEN,
    SEGUE_REASON_REPLACED,
    SEGUE_REASON_ERROR,
    SEGUE_REASON_PLAY,
    SEGUE_REASON_SAME,
    SEGUE_REASON_QUEUED,
    SEGUE_REASON_FAILED,
    SEGUE_REASON_LATE,
    SEGUE_REASON_NOT_READY,
    SEGUE_REASON_OVERLAP
} segue_reason;

/* `message` is valid until the engine's next call, and the other strings until it closes. */
typedef struct segue_event {
    size_t size;
    segue_event_type type;
    segue_reason reason;
    segue_status status;
    int32_t track;  /* -1 unless asked for by number */
    uint64_t frame; /* the render frame on which it happens; an end is the first frame after the sound */
    const char *id; /* the sound or the music */
    const char *name;
    const char *bus;
    const char *message;
    segue_voice voice;
    segue_music music;
    uint64_t number;
    uint64_t seed;
    uint32_t bar; /* in the section, from 1 */
    uint32_t beat;
    float intensity;
    uint64_t tag; /* of the play, in the events of a play or a voice */
    const char *section;
    const char *layer;
} segue_event;

/* Takes the oldest event, if there is one. The ring holds more than one update can cause; when nobody reads it, the
 * oldest are dropped and counted. Control thread; never blocks. */
SEGUE_API bool segue_poll_event(segue_engine *engine, segue_event *event);

/* Writes an event as one line of JSON, without the newline. Any thread; never blocks. */
SEGUE_API void segue_describe_event(const segue_event *event, segue_text_fn write, void *user);

#endif
