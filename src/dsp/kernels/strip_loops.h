/* The kernels of channel strips, written once for every vector instruction set. Besides what vector_loops.h needs:
 *
 *   subtract
 *   load_quads, store_quads   four frames of a row, and in a vector of 8 also of the fourth row after it
 *   transpose_quads           four such vectors, so that each holds one frame of every row; and back
 */
#ifndef SG_DSP_KERNELS_STRIP_LOOPS_H
#define SG_DSP_KERNELS_STRIP_LOOPS_H

#include "dsp/kernels/kernels.h"

enum { QUAD = 4, SUMS = 8 };

typedef struct poles {
    floats band;
    floats low;
    floats terms[SG_FILTER_TERMS];
} poles;

SPECIALISED floats filter_frame(poles *filter, floats in, const sg_filter_bank *bank, size_t lane, bool high,
                                bool sweeping) {
    const floats *terms = filter->terms;
    const floats rest = subtract(in, filter->low);
    const floats band = add(multiply(terms[SG_KEEP], filter->band), multiply(terms[SG_CROSS], rest));
    const floats low = add(add(filter->low, multiply(terms[SG_CROSS], filter->band)), multiply(terms[SG_PULL], rest));
    floats out = multiply(add(filter->low, low), splat(0.5F));
    if (high) {
        out = subtract(subtract(in, out), multiply(add(filter->band, band), splat(SG_HALF_ROOT_2)));
    }
    if (sweeping) {
        out = add(in, multiply(terms[SG_WET], subtract(out, in)));
        UNROLLED for (size_t term = 0; term < SG_FILTER_TERMS; term++) {
            filter->terms[term] = add(terms[term], load(bank->slopes[term] + lane));
        }
    }
    filter->band = band;
    filter->low = low;
    return out;
}

SPECIALISED void filter_quads(poles *filter, const sg_filter_bank *bank, size_t lane, size_t at, bool high,
                              bool sweeping) {
    floats frames[QUAD];
    UNROLLED for (size_t i = 0; i < QUAD; i++) {
        frames[i] = load_quads(bank->rows + lane + i, at);
    }
    transpose_quads(frames);
    UNROLLED for (size_t i = 0; i < QUAD; i++) {
        frames[i] = filter_frame(filter, frames[i], bank, lane, high, sweeping);
    }
    transpose_quads(frames);
    UNROLLED for (size_t i = 0; i < QUAD; i++) {
        store_quads(bank->rows + lane + i, at, frames[i]);
    }
}

static inline poles load_poles(const sg_filter_bank *bank, size_t lane) {
    poles filter = {.band = load(bank->band + lane), .low = load(bank->low + lane)};
    UNROLLED for (size_t term = 0; term < SG_FILTER_TERMS; term++) {
        filter.terms[term] = load(bank->terms[term] + lane);
    }
    return filter;
}

/* Each frame of a filter waits for the one before, so two vectors of filters take turns. */
SPECIALISED void filter_lanes(sg_filter_bank *bank, bool high, bool sweeping) {
    for (size_t lane = 0; lane < bank->count; lane += 2 * (size_t)WIDTH) {
        poles first = load_poles(bank, lane);
        poles second = load_poles(bank, lane + WIDTH);
        for (size_t at = 0; at < SG_BLOCK; at += QUAD) {
            filter_quads(&first, bank, lane, at, high, sweeping);
            filter_quads(&second, bank, lane + WIDTH, at, high, sweeping);
        }
        store(bank->band + lane, sanitize(first.band));
        store(bank->low + lane, sanitize(first.low));
        store(bank->band + lane + WIDTH, sanitize(second.band));
        store(bank->low + lane + WIDTH, sanitize(second.low));
    }
}

static void filter_bank(sg_filter_bank *bank) {
    if (bank->sweeping && bank->high) {
        filter_lanes(bank, true, true);
    } else if (bank->sweeping) {
        filter_lanes(bank, false, true);
    } else if (bank->high) {
        filter_lanes(bank, true, false);
    } else {
        filter_lanes(bank, false, false);
    }
}

static void add_weighted(const float *const *rows, const float *weights, size_t count, size_t frames, float *to) {
    for (size_t at = 0; at < frames; at += (size_t)SUMS * WIDTH) {
        floats sums[SUMS];
        UNROLLED for (size_t i = 0; i < SUMS; i++) {
            sums[i] = load(to + at + i * WIDTH);
        }
        for (size_t row = 0; row < count; row++) {
            const floats weight = splat(weights[row]);
            const float *from = rows[row] + at;
            KEEP_IN_REGISTER(from);
            UNROLLED for (size_t i = 0; i < SUMS; i++) {
                sums[i] = add(sums[i], multiply(load(from + i * WIDTH), weight));
            }
        }
        UNROLLED for (size_t i = 0; i < SUMS; i++) {
            store(to + at + i * WIDTH, sums[i]);
        }
    }
}

/* Taps that are SG_LANES apart read the same vectors, which halves the loads. */
static inline void add_two_taps(const float *samples, const float *weights, floats *sums) {
    enum { APART = SG_LANES / WIDTH };
    const floats early = splat(weights[0]);
    const floats late = splat(weights[SG_LANES]);
    KEEP_IN_REGISTER(samples);
    UNROLLED for (size_t first = 0; first < APART; first++) {
        floats window = load(samples + first * WIDTH);
        UNROLLED for (size_t i = first; i < SUMS; i += APART) {
            sums[i] = add(sums[i], multiply(window, early));
            window = load(samples + i * WIDTH + SG_LANES);
            sums[i] = add(sums[i], multiply(window, late));
        }
    }
}

static void correlate(const float *samples, const float *weights, size_t count, float *to) {
    for (size_t at = 0; at < SG_WEIGHED_FRAMES; at += (size_t)SUMS * WIDTH) {
        floats sums[SUMS];
        UNROLLED for (size_t i = 0; i < SUMS; i++) {
            sums[i] = load(to + at + i * WIDTH);
        }
        for (size_t turn = 0; turn < count / 2; turn++) {
            const size_t tap = turn / SG_LANES * SG_SPAN + turn % SG_LANES;
            add_two_taps(samples + at + tap, weights + tap, sums);
        }
        UNROLLED for (size_t i = 0; i < SUMS; i++) {
            store(to + at + i * WIDTH, sums[i]);
        }
    }
}

#endif
