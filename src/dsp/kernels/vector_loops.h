/* The kernels, written once for every vector instruction set. The file that includes this first defines:
 *
 *   WIDTH                    the frames in a vector: 4 or 8
 *   floats                   load, store, splat, add, multiply, maximum, magnitude, tame (as sg_tame)
 *   words, 32 bits a frame   load_words, splat_word, add_words
 *   pairs, two Q15 a frame   splat_pair, add_pairs, subtract_pairs, times_q15 (rounded), half_square (rounded down),
 *                            high_halves (of words, each twice), weigh (the sum of four products, as floats)
 *   taps                     gather_mono and gather_stereo: taps 0 and 1 as `early`, 3 and 2 as `late`
 */
#ifndef SG_DSP_KERNELS_VECTOR_LOOPS_H
#define SG_DSP_KERNELS_VECTOR_LOOPS_H

#include "dsp/kernels/kernels.h"

/* For a loop that is compiled once for each value of its flags. */
#define SPECIALISED static inline __attribute__((always_inline))

enum { LINE_FLOATS = 16 }; /* in a cache line */

static const float LANE_NUMBERS[SG_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

typedef struct ramp {
    floats gains;
    floats rise;
} ramp;

static inline ramp start_ramp(const sg_cursor *cursor, int side, size_t lane) {
    floats slope = splat(cursor->slope[side]);
    return (ramp){add(splat(cursor->gain[side]), multiply(slope, load(LANE_NUMBERS + lane))),
                  multiply(slope, splat(SG_LANES))};
}

SPECIALISED void add_ramped(float *to, floats samples, ramp *gain, bool sloped) {
    store(to, add(load(to), multiply(samples, gain->gains)));
    if (sloped) {
        gain->gains = add(gain->gains, gain->rise);
    }
}

/* Exact voices. */

static inline bool is_stereo(const sg_cursor *cursor) {
    return cursor->samples[SG_LEFT] != cursor->samples[SG_RIGHT];
}

SPECIALISED void prefetch_exact(const void *const *samples, size_t frame, bool stereo) {
    SG_PREFETCH((const float *)samples[SG_LEFT] + frame);
    if (stereo) {
        SG_PREFETCH((const float *)samples[SG_RIGHT] + frame);
    }
}

static void mix_exact(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    const float *left = cursor->samples[SG_LEFT];
    const float *right = cursor->samples[SG_RIGHT];
    const void *wanted[] = {upcoming->samples[SG_LEFT], upcoming->samples[SG_RIGHT]};
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        ramp left_gain = start_ramp(cursor, SG_LEFT, lane);
        ramp right_gain = start_ramp(cursor, SG_RIGHT, lane);
        for (size_t i = lane; i < frames; i += SG_LANES) {
            prefetch_exact(wanted, i, true);
            add_ramped(out->left + at + i, load(left + i), &left_gain, true);
            add_ramped(out->right + at + i, load(right + i), &right_gain, true);
        }
    }
}

SPECIALISED void mix_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out,
                           bool stereo) {
    const float *samples[SG_BATCH][SG_SIDES];
    const void *wanted[SG_BATCH][SG_SIDES];
    floats gains[SG_BATCH][SG_SIDES];
    for (size_t voice = 0; voice < SG_BATCH; voice++) {
        for (int side = SG_LEFT; side < SG_SIDES; side++) {
            samples[voice][side] = cursors[voice]->samples[stereo ? side : SG_LEFT];
            wanted[voice][side] = upcoming[voice]->samples[side];
            gains[voice][side] = splat(cursors[voice]->gain[side]);
        }
        prefetch_exact(wanted[voice], SG_BLOCK - 1, stereo);
    }
    for (size_t line = 0; line < SG_BLOCK; line += LINE_FLOATS) {
        for (size_t voice = 0; voice < SG_BATCH; voice++) {
            prefetch_exact(wanted[voice], line, stereo);
        }
        for (size_t i = line; i < line + LINE_FLOATS; i += WIDTH) {
            floats left = load(out->left + i);
            floats right = load(out->right + i);
            for (size_t voice = 0; voice < SG_BATCH; voice++) {
                left = add(left, multiply(load(samples[voice][SG_LEFT] + i), gains[voice][SG_LEFT]));
                right = add(right, multiply(load(samples[voice][SG_RIGHT] + i), gains[voice][SG_RIGHT]));
            }
            store(out->left + i, left);
            store(out->right + i, right);
        }
    }
}

static void mix_exact_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    if (is_stereo(cursors[0]) || is_stereo(cursors[1]) || is_stereo(cursors[2]) || is_stereo(cursors[3])) {
        mix_batch(cursors, upcoming, out, true);
    } else {
        mix_batch(cursors, upcoming, out, false);
    }
}

/* Pitched voices. */

/* Each frame's phase less one half, so that its high half is u. */
static inline words start_phases(uint64_t position, uint64_t step) {
    uint32_t phases[WIDTH];
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        phases[lane] = (uint32_t)position + lane * (uint32_t)step + 0x80000000U;
    }
    return load_words(phases);
}

static inline pairs horner(const int16_t *coefficients, pairs square, pairs higher) {
    return add_pairs(splat_pair(coefficients), times_q15(square, higher));
}

static inline taps weigh_taps(words phases) {
    pairs u = high_halves(phases);
    pairs square = half_square(u);
    pairs even = horner(SG_EVEN[0], square, horner(SG_EVEN[1], square, splat_pair(SG_EVEN[2])));
    pairs odd = times_q15(u, horner(SG_ODD[0], square, splat_pair(SG_ODD[1])));
    return (taps){subtract_pairs(even, odd), add_pairs(even, odd)};
}

SPECIALISED void mix_pitched(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                             size_t frames, bool stereo, bool sloped) {
    const int16_t *samples = cursor->samples[0];
    const uint64_t step = cursor->step;
    const words turn = splat_word((uint32_t)step * SG_LANES);
    const size_t stride = upcoming->stride;
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        const char *wanted = upcoming->samples[0];
        uint64_t position = cursor->phase + lane * step;
        words phases = start_phases(position, step);
        ramp left_gain = start_ramp(cursor, SG_LEFT, lane);
        ramp right_gain = start_ramp(cursor, SG_RIGHT, lane);
        for (size_t i = at + lane; i < at + frames; i += SG_LANES) {
            taps weights = weigh_taps(phases);
            taps left;
            taps right;
            SG_PREFETCH(wanted);
            if (stereo) {
                SG_PREFETCH(wanted + stride / 2);
                gather_stereo(samples, position, step, &left, &right);
            } else {
                left = right = gather_mono(samples, position, step);
            }
            add_ramped(out->left + i, weigh(left, weights), &left_gain, sloped);
            add_ramped(out->right + i, weigh(right, weights), &right_gain, sloped);
            wanted += stride;
            position += step * SG_LANES;
            phases = add_words(phases, turn);
        }
        SG_PREFETCH(wanted + stride / 4);
    }
}

static inline bool has_slope(const sg_cursor *cursor) {
    return cursor->slope[SG_LEFT] != 0 || cursor->slope[SG_RIGHT] != 0;
}

static void mix_pitched_mono(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                             size_t frames) {
    if (has_slope(cursor)) {
        mix_pitched(cursor, upcoming, out, at, frames, false, true);
    } else {
        mix_pitched(cursor, upcoming, out, at, frames, false, false);
    }
}

static void mix_pitched_stereo(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                               size_t frames) {
    if (has_slope(cursor)) {
        mix_pitched(cursor, upcoming, out, at, frames, true, true);
    } else {
        mix_pitched(cursor, upcoming, out, at, frames, true, false);
    }
}

/* Buses, and the filters of streams and loading. */

static void add_side(const float *from, const float *gains, float *to, float *peaks, float *energies) {
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        floats peak = splat(0);
        floats energy = splat(0);
        for (size_t i = lane; i < SG_BLOCK; i += SG_LANES) {
            floats samples = tame(multiply(tame(load(from + i)), load(gains + i)));
            store(to + i, add(load(to + i), samples));
            peak = maximum(peak, magnitude(samples));
            energy = add(energy, multiply(samples, samples));
        }
        store(peaks + lane, peak);
        store(energies + lane, energy);
    }
}

static void dot_batch(const float *const *rows, const float *const *windows, size_t count, float (*sums)[SG_LANES]) {
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        floats partial[SG_BATCH] = {splat(0), splat(0), splat(0), splat(0)};
        for (size_t tap = lane; tap < count; tap += SG_LANES) {
            for (size_t i = 0; i < SG_BATCH; i++) {
                partial[i] = add(partial[i], multiply(load(rows[i] + tap), load(windows[i] + tap)));
            }
        }
        for (size_t i = 0; i < SG_BATCH; i++) {
            store(sums[i] + lane, partial[i]);
        }
    }
}

static void filter_periods(const float *strip, const float *source, size_t count, float (*sums)[SG_LANES]) {
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        floats partial[SG_PERIODS];
        for (size_t period = 0; period < SG_PERIODS; period++) {
            partial[period] = splat(0);
        }
        for (size_t i = 0; i < count; i++) {
            floats weights = load(strip + i * SG_LANES + lane);
            for (size_t period = 0; period < SG_PERIODS; period++) {
                partial[period] = add(partial[period], multiply(weights, splat(source[period * SG_PERIOD + i])));
            }
        }
        for (size_t period = 0; period < SG_PERIODS; period++) {
            store(sums[period] + lane, partial[period]);
        }
    }
}

#define VECTOR_KERNELS(name)                                                                                           \
    { name, mix_exact, mix_pitched_mono, mix_pitched_stereo, mix_exact_batch, add_side, dot_batch, filter_periods }

#endif
