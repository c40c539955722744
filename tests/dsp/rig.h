/* What the tests of this folder share. */
#ifndef TESTS_DSP_RIG_H
#define TESTS_DSP_RIG_H

#include "base/numbers.h"
#include "dsp/playhead.h"
#include "support/signals.h"
#include "support/test.h"

extern sg_heap heap;
extern sg_dsp *dsp; /* the fastest set */

/* The group's set-up, and its tear-down, which fails if memory is still held. */
int open_rig(void **state);
int close_rig(void **state);

/* Frees the samples. */
sg_clip *clip_of(sg_clip_shape shape, float *samples);

/* The left side of the next frames, a multiple of SG_BLOCK, from malloc. */
float *mix_left(sg_playhead *head, size_t frames);

typedef struct tone {
    double amplitude;
    double phase;      /* radians, at sample 0 */
    double residue_db; /* all else, against the tone */
} tone;

/* The closest sine of `cycles` for each sample, over samples `from` to `to`. */
tone fit_tone(const float *samples, size_t from, size_t to, double cycles);

/* Against a sine of amplitude 1. */
double level_db(const float *samples, size_t from, size_t to);

#endif
