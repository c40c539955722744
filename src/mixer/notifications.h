/* What the renderer tells the control thread. */
#ifndef SG_MIXER_NOTIFICATIONS_H
#define SG_MIXER_NOTIFICATIONS_H

#include "mixer/commands.h"

typedef enum sg_notification_type {
    SG_VOICE_ENDED,   /* reason */
    SG_VOICE_RETUNED, /* it releases the tree before */
    SG_STINGER_STARTED,
    SG_DUCK_ENDED,
    SG_TRACK_STARTED,   /* position; reason: PLAY, or QUEUED from the queue */
    SG_TRACK_GAVE_WAY,  /* number: the mixer's clock */
    SG_TRACK_ENDED,     /* reason, which is none if it never started; position. It releases the track's decks */
    SG_SECTION_ENTERED, /* position; deck, unless it began with it; number: the sequence; reason: PLAY if requested */
    SG_DECK_RETURNED,   /* deck; reason: FINISHED if it has sounded */
    SG_LANES_RETURNED,  /* deck; number: a bit for each */
    SG_VOICE_LATE,      /* number: frames */
    SG_VOICE_VIRTUAL,
    SG_VOICE_AUDIBLE,
    SG_VOICE_MARKER, /* number: the leaf's in its tree, and in the low half the marker's */
    SG_VOICE_WAITS,  /* for its ring, however briefly: for the recorder */
    SG_VOICE_GOES_ON,
    SG_VOICE_STARVED, /* so that it is noticed: for the game */
    SG_VOICE_RECOVERED,
    SG_BEAT_PASSED,       /* position; number: which of its visit's */
    SG_MARKER_PASSED,     /* position; number: which of its section's */
    SG_PICKUP_BEGAN,      /* section; number: frames */
    SG_TAIL_BEGAN,        /* position; number: frames */
    SG_CHANGE_DEFERRED,   /* reason; number: the sequence */
    SG_INTENSITY_CHANGED, /* position; number: the sequence */
    SG_TRACK_STARVED,
    SG_TRACK_RECOVERED
} sg_notification_type;

/* What only feeds the trace is dropped, and counted, when the control thread falls behind. The rest is never lost: each
 * answers something that the control thread holds until it reads the answer, so their number is bounded. */
static inline bool sg_may_be_dropped(sg_notification_type type) {
    switch (type) {
    case SG_VOICE_LATE:
    case SG_VOICE_VIRTUAL:
    case SG_VOICE_AUDIBLE:
    case SG_VOICE_MARKER:
    case SG_VOICE_WAITS:
    case SG_VOICE_GOES_ON:
    case SG_VOICE_STARVED:
    case SG_VOICE_RECOVERED:
    case SG_BEAT_PASSED:
    case SG_MARKER_PASSED:
    case SG_PICKUP_BEGAN:
    case SG_TAIL_BEGAN:
    case SG_CHANGE_DEFERRED:
    case SG_INTENSITY_CHANGED:
    case SG_TRACK_STARVED:
    case SG_TRACK_RECOVERED:
        return true;
    case SG_VOICE_ENDED:
    case SG_VOICE_RETUNED:
    case SG_STINGER_STARTED:
    case SG_DUCK_ENDED:
    case SG_TRACK_STARTED:
    case SG_TRACK_GAVE_WAY:
    case SG_TRACK_ENDED:
    case SG_SECTION_ENTERED:
    case SG_DECK_RETURNED:
    case SG_LANES_RETURNED:
        break;
    }
    return false;
}

typedef struct sg_notification {
    sg_notification_type type;
    uint32_t subject; /* a voice, a duck or a track */
    segue_reason reason;
    uint32_t section;
    sg_deck *deck;
    uint64_t frame;
    uint64_t number;
    sg_music_position position;
} sg_notification;

/* The track that leads. The director reads the answers to its plans here. */
typedef struct sg_lead {
    uint64_t serial; /* 0 when there is none */
    sg_music_position position;
    sg_change change;
    uint64_t entered_at; /* the transport frame on which its section took over */
    uint32_t successor;  /* the section that is ready to follow that one's end, or SG_NONE */
    uint32_t plans;      /* how many it has seen since it started, taken or not */
    uint32_t entries;    /* and how many sections have taken over */
    bool starved;
    bool departed;  /* what comes next is settled: its pickup is sounding, or it is a stop */
    bool has_ended; /* only its last tail is left */
} sg_lead;

/* How things stood after the latest render call. */
typedef struct sg_snapshot {
    uint64_t frame;
    uint64_t clock; /* the frame, less the time spent suspended */
    uint64_t taken_at;
    uint64_t starved_frames;
    uint64_t limited_frames;
    uint64_t weighed_frames; /* whose loudness was measured */
    double weighed_squares;
    uint64_t notifications_dropped;
    bool wait_dropped; /* one that the recorder needed was among them */
    uint64_t block_nanoseconds;
    uint64_t block_nanoseconds_peak;
    uint32_t voices_audible;
    uint32_t voices_virtual;
    sg_lead lead;
} sg_snapshot;

#endif
