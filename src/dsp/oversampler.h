/* The first half of playing at any rate but 1: a low-pass filter that removes what would alias, and leaves the rest so
 * oversampled that four taps (kernels.h) interpolate it cleanly.
 *
 * A filter makes SG_PERIOD samples from a whole number of source frames: the more frames, the lower its cutoff. So a
 * fast voice has a longer filter, but no more samples to make, and every period is the same small matrix. */
#ifndef SG_DSP_OVERSAMPLER_H
#define SG_DSP_OVERSAMPLER_H

#include "dsp/kernels/kernels.h"
#include "dsp/resampler.h"

enum {
    SG_OVERSAMPLERS = 26,
    SG_FULL_RATE = 48000, /* below this sample rate, filters must be steeper to keep what can be heard */
    SG_MOST_PERIODS = 32, /* in one call */
};

typedef struct sg_oversampler {
    sg_matrix matrix;
    uint32_t lead; /* the frames before a period at which its taps begin */
    uint32_t span; /* and all that they cover */
    float unit;    /* a weight of 1 */
    float bound;   /* the greatest sum of the weights' magnitudes */
} sg_oversampler;

/* The filter with the highest cutoff that lets nothing alias audibly at `step` source frames for each output frame,
 * with 32 bits of fraction. Steep filters cost more, and serve a wider range of steps. */
sg_filter sg_choose_oversampler(uint32_t source_rate, uint32_t engine_rate, uint64_t step, bool steep);

uint32_t sg_oversampler_frames(size_t index);

/* The memory that an oversampler's weights take, and the oversampler made in it. */
size_t sg_oversampler_bytes(size_t index);
sg_oversampler sg_make_oversampler(size_t index, char *memory);

#endif
