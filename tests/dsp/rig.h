/* What the tests of this folder share. */
#ifndef TESTS_DSP_RIG_H
#define TESTS_DSP_RIG_H

#include "base/numbers.h"
#include "dsp/playhead.h"
#include "support/signals.h"
#include "support/test.h"
#include "support/tones.h"

extern sg_heap heap;
extern sg_dsp *dsp; /* the fastest set */

/* The group's set-up, and its tear-down, which fails if memory is still held. */
int open_rig(void **state);
int close_rig(void **state);

/* Frees the samples. */
sg_clip *clip_of(sg_clip_shape shape, float *samples);

/* The left side of the next frames, a multiple of SG_BLOCK, from malloc. */
float *mix_left(sg_playhead *head, size_t frames);

/* Null when there is no memory. */
sg_clip *make_whole_clip(sg_heap *memory, const sg_dsp *set, const sg_clip_shape *shape, const float *samples);

#endif
