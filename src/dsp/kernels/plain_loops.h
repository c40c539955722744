/* The kernels that compilers vectorise well, so that every set compiles the same C. */
#ifndef SG_DSP_KERNELS_PLAIN_LOOPS_H
#define SG_DSP_KERNELS_PLAIN_LOOPS_H

#include "base/numbers.h"
#include "dsp/kernels/kernels.h"
#include "dsp/kernels/pragmas.h"

#include <string.h>

static int32_t peak_of_samples(const int16_t *samples, size_t count) {
    int16_t least = 0;
    int16_t most = 0;
    for (size_t i = 0; i < count / SG_SPAN * SG_SPAN; i++) {
        least = (int16_t)SG_MIN(least, samples[i]);
        most = (int16_t)SG_MAX(most, samples[i]);
    }
    return SG_MAX(most, -least);
}

/* Magnitudes order as their bits do. */
static float peak_of_floats(const float *values, size_t count) {
    int32_t most = 0;
    for (size_t i = 0; i < count / SG_SPAN * SG_SPAN; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        most = SG_MAX(most, bits & INT32_MAX);
    }
    float peak;
    memcpy(&peak, &most, sizeof peak);
    return peak;
}

static void multiply_blocks(const float *restrict first, const float *restrict second, float *restrict out) {
    for (size_t i = 0; i < SG_BLOCK; i++) {
        out[i] = first[i] * second[i];
    }
}

/* The states come last, since they are all that has to be waited for. */
SPECIALISED float leap_sum(const float *frames, const float *states, const float *weights, size_t stride) {
    float sum = frames[0] * weights[0];
    UNROLLED for (size_t row = 1; row < SG_LANES; row++) {
        sum += frames[row] * weights[row * stride];
    }
    weights += SG_LANES * stride;
    return (sum + states[0] * weights[0] + states[1] * weights[stride]) +
           (states[2] * weights[2 * stride] + states[3] * weights[3 * stride]);
}

static void filtered_energy(const sg_leap *filter, const float *in, float *states, float *energies) {
    enum { LEAPS = SG_BLOCK / SG_LANES };
    float held[LEAPS + 1][SG_LEAP_STATES];
    float sums[SG_LANES] = {0};
    memcpy(held[0], states, sizeof held[0]);
    NOT_UNROLLED for (size_t leap = 0; leap < LEAPS; leap++) {
        const float *frames = in + leap * SG_LANES;
        NOT_UNROLLED for (size_t state = 0; state < SG_LEAP_STATES; state++) {
            held[leap + 1][state] = leap_sum(frames, held[leap], filter->states + state, SG_LEAP_STATES);
        }
        NOT_UNROLLED for (size_t lane = 0; lane < SG_LANES; lane++) {
            const float out = leap_sum(frames, held[leap], filter->outputs + lane, SG_LANES);
            sums[lane] += out * out;
        }
    }
    memcpy(states, held[LEAPS], sizeof held[0]);
    memcpy(energies, sums, sizeof sums);
}

#endif
