/* The reference kernels, in plain C. */
#include "dsp/kernels/kernels.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { TAPS = 4 };

/* floor(value / 65536), which a shift of a negative number need not be. */
static int32_t high_half(int32_t value) {
    return (int32_t)(((uint32_t)value + 0x80000000U) >> 16) - 0x8000;
}

static int32_t times_q15(int32_t a, int32_t b) {
    return high_half(2 * a * b + 0x8000);
}

static void weigh_taps(uint32_t phase, int32_t *weights) {
    int32_t u = (int32_t)(phase >> 16) - 0x8000;
    int32_t square = high_half(u * u);
    for (int pair = SG_OUTER; pair <= SG_INNER; pair++) {
        int32_t even = SG_EVEN[0][pair] + times_q15(square, SG_EVEN[1][pair] + times_q15(square, SG_EVEN[2][pair]));
        int32_t odd = times_q15(u, SG_ODD[0][pair] + times_q15(square, SG_ODD[1][pair]));
        weights[pair] = even - odd;
        weights[TAPS - 1 - pair] = even + odd;
    }
}

static void add_ramped(const sg_cursor *cursor, int side, const float *samples, float *to, size_t frames) {
    float gains[SG_LANES];
    for (int lane = 0; lane < SG_LANES; lane++) {
        gains[lane] = cursor->gain[side] + cursor->slope[side] * (float)lane;
    }
    for (size_t i = 0; i < frames; i += SG_LANES) {
        for (size_t lane = 0; lane < SG_LANES; lane++) {
            to[i + lane] += samples[i + lane] * gains[lane];
            gains[lane] += cursor->slope[side] * SG_LANES;
        }
    }
}

static void mix_exact(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    (void)upcoming;
    add_ramped(cursor, SG_LEFT, cursor->samples[SG_LEFT], out->left + at, frames);
    add_ramped(cursor, SG_RIGHT, cursor->samples[SG_RIGHT], out->right + at, frames);
}

static void mix_exact_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    for (size_t i = 0; i < SG_BATCH; i++) {
        mix_exact(cursors[i], upcoming[i], out, 0, SG_BLOCK);
    }
}

static void mix_pitched(const sg_cursor *cursor, size_t channels, sg_block *out, size_t at, size_t frames) {
    float resampled[SG_SIDES][SG_BLOCK];
    for (size_t i = 0; i < frames; i++) {
        uint64_t position = cursor->phase + i * cursor->step;
        const int16_t *taps = (const int16_t *)cursor->samples[0] + (size_t)(position >> 32) * channels;
        int32_t weights[TAPS];
        weigh_taps((uint32_t)position, weights);
        for (size_t channel = 0; channel < channels; channel++) {
            int32_t sum = 0;
            for (size_t tap = 0; tap < TAPS; tap++) {
                sum += weights[tap] * taps[tap * channels + channel];
            }
            resampled[channel][i] = (float)sum;
        }
    }
    add_ramped(cursor, SG_LEFT, resampled[0], out->left + at, frames);
    add_ramped(cursor, SG_RIGHT, resampled[channels - 1], out->right + at, frames);
}

static void mix_pitched_mono(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                             size_t frames) {
    (void)upcoming;
    mix_pitched(cursor, 1, out, at, frames);
}

static void mix_pitched_stereo(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                               size_t frames) {
    (void)upcoming;
    mix_pitched(cursor, 2, out, at, frames);
}

static void add_side(const float *from, const float *gains, float *to, float *peaks, float *energies) {
    for (size_t lane = 0; lane < SG_LANES; lane++) {
        peaks[lane] = energies[lane] = 0;
        for (size_t i = lane; i < SG_BLOCK; i += SG_LANES) {
            float sample = sg_tame(sg_tame(from[i]) * gains[i]);
            to[i] += sample;
            peaks[lane] = SG_MAX(peaks[lane], fabsf(sample));
            energies[lane] += sample * sample;
        }
    }
}

static void dot_batch(const float *const *rows, const float *const *windows, size_t taps, float (*sums)[SG_LANES]) {
    for (size_t i = 0; i < SG_BATCH; i++) {
        for (size_t lane = 0; lane < SG_LANES; lane++) {
            float sum = 0;
            for (size_t tap = lane; tap < taps; tap += SG_LANES) {
                sum += rows[i][tap] * windows[i][tap];
            }
            sums[i][lane] = sum;
        }
    }
}

static void filter_periods(const float *strip, const float *source, size_t count, float (*sums)[SG_LANES]) {
    for (size_t period = 0; period < SG_PERIODS; period++) {
        float partial[SG_LANES] = {0};
        for (size_t i = 0; i < count; i++) {
            for (size_t lane = 0; lane < SG_LANES; lane++) {
                partial[lane] += strip[i * SG_LANES + lane] * source[period * SG_PERIOD + i];
            }
        }
        memcpy(sums[period], partial, sizeof partial);
    }
}

const sg_kernels sg_scalar_kernels = {
    "scalar", mix_exact, mix_pitched_mono, mix_pitched_stereo, mix_exact_batch, add_side, dot_batch, filter_periods,
};
