/* One play of music on the render thread: a transport, its fades, and the decks that are laid on it. */
#ifndef SG_MIXER_TRACK_H
#define SG_MIXER_TRACK_H

#include "mixer/cued.h"
#include "mixer/deck.h"

/* What a deck that has not departed yet is for; see schedule.h. */
typedef enum sg_supply {
    SG_FOR_CHANGE,      /* the pending change's section, or its bridge */
    SG_FOR_DESTINATION, /* what follows that bridge */
    SG_FOR_END,         /* what follows the end of the section that is playing */
    SG_SUPPLIES
} sg_supply;

/* A deck that has departed. All zero is none. */
typedef struct sg_arrival {
    sg_deck *deck;
    const sg_rule_def *rule; /* null where it follows an end */
    uint64_t beat;           /* of the visit that it takes over from */
    uint64_t entry_beat;     /* of its own */
} sg_arrival;

/* How a track is to end on a boundary. */
typedef struct sg_exit {
    uint64_t at; /* a transport frame, or SG_NEVER */
    uint32_t fade;
    segue_reason reason;
    bool fades_tails; /* also at a loop's end */
} sg_exit;

/* When the lead is to make way: on such a boundary, at least `notice` frames after a time on the mixer's clock. */
typedef struct sg_yield {
    uint64_t not_before; /* SG_NEVER if it is not */
    segue_boundary on;
    uint64_t notice;
} sg_yield;

typedef struct sg_intensity_change {
    float value;
    uint64_t not_before;
    uint64_t sequence;
} sg_intensity_change;

typedef struct sg_track {
    sg_block unfiltered; /* this block of it, unless its strip is idle */
    sg_context *context;
    sg_voices *voices;
    uint32_t slot;

    const sg_track_setup *setup; /* null when the slot is free */
    sg_music_position position;
    sg_ramp fader;
    sg_ramp underrun_fade; /* falls to 0 when a stream is about to run dry, or the next section is missing */
    sg_ramp bus_fade;      /* falls to 0 while its bus is paused */
    segue_reason stopping; /* why it ends, when the fader reaches 0 or its tails have rung out */
    bool pausing;
    bool abandoned; /* it is to stop on a boundary, and gets no more decks */
    sg_exit exit;
    sg_deck *decks; /* all that sound or are about to, newest first */
    sg_deck *deck;  /* of the visit; null once that has run out */

    /* See track_shaping.h. */
    const sg_music_def *numbers;
    uint64_t curves_due;  /* as a deck's */
    uint64_t heard_until; /* the end of the latest block that it has been mixed in */
    sg_ramp gain;
    sg_strip strip;

    /* A cue's. */
    sg_grid grid;
    uint64_t next_beat;
    uint64_t next_beat_frame; /* SG_NEVER without a grid */
    sg_change change;
    sg_deck *supplies[SG_SUPPLIES];
    sg_arrival arrival;
    uint64_t fading_until;
    uint64_t entered_at;
    uint64_t sequence; /* of the latest change that was made */
    uint32_t plans;    /* see sg_lead */
    uint32_t entries;
    bool has_pickups;                   /* stingers with one may be waiting */
    sg_intensity_change intensities[2]; /* the second waits behind one that is too close to be replaced */
    uint32_t intensity_count;
    uint16_t muted[SG_MAX_SECTIONS];
} sg_track;

static inline void sg_track_notify(const sg_track *track, uint32_t offset, sg_notification notification) {
    notification.subject = track->slot;
    notification.position = track->position;
    sg_notify(track->context, offset, notification);
}

static inline bool sg_track_starved(const sg_track *track) {
    return track->underrun_fade.to == 0;
}

static inline bool sg_track_has_sounded(const sg_track *track) {
    return track->position.transport != track->setup->position.transport;
}

/* The first transport frame on which something that is asked for now may sound. */
static inline uint64_t sg_track_earliest_frame(const sg_track *track) {
    return track->position.transport + track->context->look_ahead;
}

/* Whether a cue is past the last bar line of an ending, with no change to come. */
static inline bool sg_track_has_ended(const sg_track *track) {
    return track->setup->cue && track->next_beat > sg_grid_end(&track->grid) && !track->change.rule;
}

/* Whether the transport stands on the end of a pass. */
static inline bool sg_track_at_loop_end(const sg_track *track) {
    uint64_t beat = track->next_beat;
    return track->next_beat_frame == track->position.transport && beat > 0 && beat <= sg_grid_end(&track->grid) &&
           beat == sg_pass_end(track->grid.section, sg_pass_of(track->grid.section, beat - 1));
}

/* There, whether the section can be left without a fade: it has a tail, or no pass to come. */
static inline bool sg_track_can_ring_out(const sg_track *track) {
    return track->grid.section->tail || track->next_beat >= sg_grid_end(&track->grid);
}

/* Takes a prefilled play into a free slot. */
void sg_track_load(sg_track *track, const sg_track_setup *setup);
void sg_track_start(sg_track *track, uint32_t fade, uint32_t offset, segue_reason reason);

/* Fades out, unless it is doing so faster already, and then ends. */
void sg_track_stop(sg_track *track, uint32_t fade, segue_reason reason);
void sg_track_end(sg_track *track, uint32_t offset, segue_reason reason);
void sg_track_pause(sg_track *track, uint32_t fade);
void sg_track_resume(sg_track *track, uint32_t fade);

/* Mixes from `offset` to the block's end, or to the track's, or to where it has to give notice of yielding. Returns
 * where it stopped. `yield` may be null. */
uint32_t sg_track_mix(sg_track *track, sg_buses *buses, uint32_t offset, const sg_yield *yield);

#endif
