/* Streams in lockstep: a cue's section, or a plain track with one layer and no grid. One cursor reads them all, so they
 * cannot part. */
#ifndef SG_MIXER_DECK_H
#define SG_MIXER_DECK_H

#include "mixer/commands.h"
#include "mixer/ramp.h"

typedef struct sg_deck {
    const sg_deck_rings *source; /* null when there is no deck */
    sg_grid grid;
    uint64_t cursor;
    sg_ramp fade;
    sg_ramp layers[SG_MAX_LAYERS];
} sg_deck;

/* Whether every ring has `frames` to give, or else all that it ever will. A missing deck lacks nothing. */
bool sg_deck_holds(const sg_deck *deck, uint32_t frames);
bool sg_deck_prefilled(const sg_deck *deck);
bool sg_deck_failed(const sg_deck *deck);

/* Adds `frames` frames, times `gains`, from `offset` of `out` on, and moves past them. */
void sg_deck_mix(sg_deck *deck, const float *gains, uint32_t frames, sg_block *out, uint32_t offset);

#endif
