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

static void filtered_energy(const sg_leap *filter, const float *in, float *states, float *energies) {
    float held[SG_LEAP_STATES];
    float sums[SG_LANES] = {0};
    memcpy(held, states, sizeof held);
    for (const float *frames = in; frames < in + SG_BLOCK; frames += SG_LANES) {
        float next[SG_LEAP_STATES];
        NOT_UNROLLED for (size_t lane = 0; lane < SG_LANES; lane++) {
            float out = frames[0] * filter->outputs[0][lane];
            UNROLLED for (size_t row = 1; row < SG_LEAP_ROWS; row++) {
                out += (row < SG_LANES ? frames[row] : held[row - SG_LANES]) * filter->outputs[row][lane];
            }
            sums[lane] += out * out;
        }
        NOT_UNROLLED for (size_t state = 0; state < SG_LEAP_STATES; state++) {
            next[state] = frames[0] * filter->states[0][state];
            UNROLLED for (size_t row = 1; row < SG_LEAP_ROWS; row++) {
                next[state] += (row < SG_LANES ? frames[row] : held[row - SG_LANES]) * filter->states[row][state];
            }
        }
        memcpy(held, next, sizeof held);
    }
    memcpy(states, held, sizeof held);
    memcpy(energies, sums, sizeof sums);
}

#endif
