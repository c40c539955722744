/* The streams of one visit to a section, or of a plain track, which has one layer and no grid.
 *
 * What a deck plays are *segments*: one pass each, from its entry to its exit on the track's transport, with any pickup
 * before the one and any tail after the other. A segment reads one lane (stream/passes.h) with one cursor, so its
 * stems cannot part. Where each lane stands follows from the transport alone. */
#ifndef SG_MIXER_DECK_H
#define SG_MIXER_DECK_H

#include "mixer/context.h"
#include "mixer/ramp.h"

struct sg_deck {
    /* The control thread sets these before it lends the deck. */
    sg_stream *streams[SG_MAX_SECTION_STREAMS]; /* lane by lane */
    uint32_t layer_count;
    sg_passes passes;
    uint32_t section;
    uint32_t turn;
    uint64_t cursor; /* where it is ready to be entered; see sg_cursor_of_entry */

    /* The rest is the renderer's. */
    sg_deck *older;
    sg_grid grid;  /* without a section for a plain track */
    uint64_t from; /* the transport frame of its first sound */
    uint64_t last_pass;
    uint64_t next_event;
    uint64_t lanes_held; /* a bit for each that has not been handed back */
    uint64_t lanes_sounding;
    uint64_t curves_due;                        /* the time from which a change of a parameter has yet to reach it */
    const sg_layer_def *numbers[SG_MAX_LAYERS]; /* of a cue's layers; see sg_track_tune_deck */
    sg_ramp fade;
    sg_ramp layers[SG_MAX_LAYERS]; /* by the intensity */
    sg_ramp curves[SG_MAX_LAYERS]; /* by parameters */
};

static inline sg_ring *sg_deck_ring(const sg_deck *deck, uint32_t lane, uint32_t layer) {
    return &deck->streams[lane * deck->layer_count + layer]->ring;
}

typedef struct sg_lane {
    uint64_t cursor; /* SG_NEVER if it has played its last */
    uint64_t left;   /* of the segment that it is playing; 0 while it waits at the start of its next */
} sg_lane;

/* Where a lane stands on a transport frame. Any thread. */
sg_lane sg_lane_at(const sg_passes *passes, const sg_grid *grid, uint64_t last_pass, uint32_t lane, uint64_t transport);

/* Lays it on the transport, to sound from a frame on. `grid` is null for a plain track. */
void sg_deck_schedule(sg_deck *deck, const sg_grid *grid, uint64_t from, uint32_t fade_in);

/* It plays no pass after this one. */
static inline void sg_deck_end_with(sg_deck *deck, uint64_t pass) {
    deck->last_pass = SG_MIN(deck->last_pass, pass);
    deck->next_event = 0;
}

/* Begins and ends the segments that are due on this frame. Returns the lanes that it has now done with. */
uint64_t sg_deck_settle(sg_deck *deck, uint64_t transport);

/* The value of a curve of music that has come to `transport`. One that follows the age is always `due` again. */
static inline double sg_music_curve_at(const sg_curve_def *curve, const sg_context *context, uint64_t transport,
                                       uint64_t *due) {
    if (curve->parameter_index != SG_PARAMETER_AGE) {
        return sg_curve_at(curve, sg_glide_at(&context->parameters.values[curve->parameter_index], context->now.clock));
    }
    *due = 0;
    return sg_curve_at(curve, (double)transport / context->rate);
}

/* Moves its layers toward the gains that their curves give, if anything that those follow has moved. */
void sg_deck_follow_curves(sg_deck *deck, const sg_context *context, uint64_t transport);

/* Whether every ring has `frames` to give, or else all that it ever will; with 0, half of what it can hold. */
bool sg_deck_holds(const sg_deck *deck, uint32_t frames);
bool sg_deck_failed(const sg_deck *deck);

/* Adds `frames` frames, times `gains`, from `offset` of `out` on, and moves past them. */
void sg_deck_mix(sg_deck *deck, const float *gains, uint32_t frames, sg_block *out, uint32_t offset);

#endif
