/* The kernels, written once for every vector instruction set. The file that includes this first defines:
 *
 *   WIDTH                    the frames in a vector: 4 or 8
 *   floats                   load, store, splat, add, multiply, minimum, maximum, magnitude, sanitize (as sg_sanitize),
 *                            load_samples and store_samples (16 bits each; it rounds two vectors that are in range)
 *   words, 32 bits a frame   load_words, splat_word, add_words, shift_down, to_floats,
 *                            sum_across (each of WIDTH vectors into one word)
 *   pairs, two Q15 a frame   load_pairs, splat_pair, add_pairs, subtract_pairs, times_q15 (rounded), half_square
 *                            (rounded down), high_halves (of words, each twice), weigh_pairs (the sum of two products)
 *   taps                     gather_mono and gather_stereo: taps 0 and 1 as `early`, 3 and 2 as `late`
 */
#ifndef SG_DSP_KERNELS_VECTOR_LOOPS_H
#define SG_DSP_KERNELS_VECTOR_LOOPS_H

#include "dsp/kernels/kernels.h"
#include "dsp/kernels/plain_loops.h"
#include "dsp/kernels/pragmas.h"

typedef float frame_vector __attribute__((vector_size(WIDTH * sizeof(float))));
#include "dsp/kernels/effect_loops.h"

#include "dsp/kernels/oversample_loops.h"
#include "dsp/kernels/strip_loops.h"

enum { LINE = 64 }; /* bytes of the cache */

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

/* Voices that need no filter. */

static inline bool is_stereo(const sg_cursor *cursor) {
    return cursor->samples[SG_LEFT] != cursor->samples[SG_RIGHT];
}

SPECIALISED void prefetch_sides(const char *const *samples, size_t offset, bool stereo) {
    SG_PREFETCH(samples[SG_LEFT] + offset);
    if (stereo) {
        SG_PREFETCH(samples[SG_RIGHT] + offset);
    }
}

SPECIALISED floats load_either(const void *samples, size_t frame, bool is_float) {
    return is_float ? load((const float *)samples + frame) : load_samples((const int16_t *)samples + frame);
}

SPECIALISED void mix_unfiltered(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at,
                                size_t frames, bool is_float) {
    const void *left = cursor->samples[SG_LEFT];
    const void *right = cursor->samples[SG_RIGHT];
    const char *wanted[] = {upcoming->samples[SG_LEFT], upcoming->samples[SG_RIGHT]};
    const size_t stride = upcoming->stride;
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        ramp left_gain = start_ramp(cursor, SG_LEFT, lane);
        ramp right_gain = start_ramp(cursor, SG_RIGHT, lane);
        for (size_t i = lane, ahead = stride; i < frames; i += SG_LANES, ahead += stride) {
            prefetch_sides(wanted, ahead, true);
            add_ramped(out->left + at + i, load_either(left, i, is_float), &left_gain, true);
            add_ramped(out->right + at + i, load_either(right, i, is_float), &right_gain, true);
        }
    }
}

static void mix_floats(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    mix_unfiltered(cursor, upcoming, out, at, frames, true);
}

static void mix_samples(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    mix_unfiltered(cursor, upcoming, out, at, frames, false);
}

SPECIALISED void mix_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out,
                           bool stereo, bool is_float) {
    const size_t size = is_float ? sizeof(float) : sizeof(int16_t);
    const void *samples[SG_BATCH][SG_SIDES];
    const char *wanted[SG_BATCH][SG_SIDES];
    floats gains[SG_BATCH][SG_SIDES];
    for (size_t voice = 0; voice < SG_BATCH; voice++) {
        for (int side = SG_LEFT; side < SG_SIDES; side++) {
            samples[voice][side] = cursors[voice]->samples[stereo ? side : SG_LEFT];
            wanted[voice][side] = upcoming[voice]->samples[side];
            gains[voice][side] = splat(cursors[voice]->gain[side]);
        }
    }
    for (size_t line = 0; line < SG_BLOCK; line += LINE / size) {
        /* By each line's last sample: a block's first line was fetched as the last of the block before. */
        for (size_t voice = 0; voice < SG_BATCH; voice++) {
            prefetch_sides(wanted[voice], line * size + LINE - size, stereo);
        }
        for (size_t i = line; i < line + LINE / size; i += WIDTH) {
            floats left = load(out->left + i);
            floats right = load(out->right + i);
            for (size_t voice = 0; voice < SG_BATCH; voice++) {
                left = add(left, multiply(load_either(samples[voice][SG_LEFT], i, is_float), gains[voice][SG_LEFT]));
                right =
                    add(right, multiply(load_either(samples[voice][SG_RIGHT], i, is_float), gains[voice][SG_RIGHT]));
            }
            store(out->left + i, left);
            store(out->right + i, right);
        }
    }
}

SPECIALISED void mix_any_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out,
                               bool is_float) {
    if (is_stereo(cursors[0]) || is_stereo(cursors[1]) || is_stereo(cursors[2]) || is_stereo(cursors[3])) {
        mix_batch(cursors, upcoming, out, true, is_float);
    } else {
        mix_batch(cursors, upcoming, out, false, is_float);
    }
}

static void mix_floats_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    mix_any_batch(cursors, upcoming, out, true);
}

static void mix_samples_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    mix_any_batch(cursors, upcoming, out, false);
}

/* Pitched voices. */

static inline floats weigh(taps samples, taps weights) {
    return to_floats(add_words(weigh_pairs(samples.early, weights.early), weigh_pairs(samples.late, weights.late)));
}

/* How far each frame's phase is from the first's. */
static inline words spread_phases(uint64_t step) {
    uint32_t phases[WIDTH];
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        phases[lane] = lane * (uint32_t)step;
    }
    return load_words(phases);
}

/* Each is kept less one half, so that its high half is u. */
static inline words phases_from(uint64_t position, words apart) {
    return add_words(apart, splat_word((uint32_t)position + 0x80000000U));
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
                             size_t frames, sg_pitched_case is) {
    const int16_t *samples = cursor->samples[0];
    const size_t stride = upcoming->stride;
    const bool filtered = upcoming->filtered;
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        const char *wanted = upcoming->samples[SG_LEFT];
        const char *also_wanted = upcoming->samples[SG_RIGHT];
        uint64_t step = cursor->step;
        uint64_t position = cursor->phase + lane * step;
        words apart = spread_phases(step);
        words phases = phases_from(position, apart);
        const words further = spread_phases((uint64_t)is.bend.change);
        ramp left_gain = start_ramp(cursor, SG_LEFT, lane);
        ramp right_gain = start_ramp(cursor, SG_RIGHT, lane);
        for (size_t i = at + lane; i < at + frames; i += SG_LANES) {
            taps weights = weigh_taps(phases);
            taps left;
            taps right;
            sg_prefetch_for(filtered, wanted);
            if (is.stereo) {
                sg_prefetch_for(filtered, also_wanted);
                gather_stereo(samples, position, step, &left, &right);
            } else {
                left = right = gather_mono(samples, position, step, phases);
            }
            add_ramped(out->left + i, weigh(left, weights), &left_gain, is.sloped);
            add_ramped(out->right + i, weigh(right, weights), &right_gain, is.sloped);
            wanted += stride;
            also_wanted += stride;
            position += step * SG_LANES;
            phases = add_words(phases, splat_word((uint32_t)step * SG_LANES));
            if (is.bent && i % SG_PIECE >= SG_LANES && i / SG_PIECE < is.bend.count) {
                step += (uint64_t)is.bend.change;
                position += (uint64_t)is.bend.change * lane;
                apart = add_words(apart, further);
                phases = phases_from(position, apart);
            }
        }
        SG_PREFETCH(wanted + stride / 4);
    }
}

#include "dsp/kernels/pitched_kernels.h"

/* Rate 1, from another sample rate. */

SPECIALISED words weigh_window(const int16_t *row, const int16_t *window, size_t third) {
    words sum = splat_word(0);
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        words fine = splat_word(0);
        for (size_t tap = 2 * lane; tap < third; tap += SG_SPAN) {
            for (size_t at = tap; at < 3 * third; at += third) {
                fine = add_words(fine, weigh_pairs(load_pairs(window + at), load_pairs(row + at)));
            }
            sum = add_words(sum, weigh_pairs(load_pairs(window + third + tap), load_pairs(row + 3 * third + tap)));
        }
        sum = add_words(sum, shift_down(fine, SG_ROW_FINE_BITS));
    }
    return sum;
}

SPECIALISED void convert_by(const sg_phase_table *table, size_t third, const int16_t *samples, uint64_t position,
                            uint64_t step, size_t frames, floats scale, float *out) {
    const int16_t *rows = table->rows;
    const uint64_t phases = table->phases;
    for (size_t done = 0; done < frames; done += WIDTH) {
        words sums[WIDTH];
#pragma GCC unroll 8
        for (size_t i = 0; i < WIDTH; i++, position += step) {
            const int16_t *row = rows + (size_t)((position & UINT32_MAX) * phases >> 32) * 4 * third;
            sums[i] = weigh_window(row, samples + (size_t)(position >> 32), third);
        }
        store(out + done, multiply(to_floats(sum_across(sums)), scale));
    }
}

static void convert(const sg_phase_table *table, const int16_t *samples, uint64_t position, uint64_t step,
                    size_t frames, float scale, float *out) {
    if (table->spans == 1) {
        convert_by(table, SG_SPAN, samples, position, step, frames, splat(scale), out);
    } else {
        convert_by(table, (size_t)table->spans * SG_SPAN, samples, position, step, frames, splat(scale), out);
    }
}

static inline floats scale_within_range(const float *values, float gain) {
    return minimum(maximum(multiply(load(values), splat(gain)), splat(INT16_MIN)), splat(INT16_MAX));
}

static void round_floats(const float *values, size_t count, float gain, int16_t *out) {
    for (size_t i = 0; i < count; i += 2 * WIDTH) {
        store_samples(out + i, scale_within_range(values + i, gain), scale_within_range(values + i + WIDTH, gain));
    }
}

static void sanitize_floats(float *values, size_t count) {
    for (size_t i = 0; i < count; i += WIDTH) {
        store(values + i, sanitize(load(values + i)));
    }
}

/* Buses, and the converter of music. */

static void add_side(const float *from, const float *gains, float *to, float *peaks, float *energies) {
    for (size_t lane = 0; lane < SG_LANES; lane += WIDTH) {
        floats peak = splat(0);
        floats energy = splat(0);
        for (size_t i = lane; i < SG_BLOCK; i += SG_LANES) {
            floats samples = sanitize(multiply(sanitize(load(from + i)), load(gains + i)));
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

/* The reverb's damping. */

static void shelve(sg_shelves *shelves, float *const *in, float *const *out) {
    const sg_shelves kept = *shelves;
    float *from[SG_PATHS];
    float *to[SG_PATHS];
    floats states[SG_PATHS / WIDTH];
    memcpy(from, in, sizeof from);
    memcpy(to, out, sizeof to);
    memcpy(states, kept.state, sizeof states);
    for (size_t at = 0; at < SG_BLOCK; at += QUAD) {
        UNROLLED for (size_t path = 0; path < SG_PATHS; path += WIDTH) {
            floats *state = &states[path / WIDTH];
            floats frames[QUAD];
            UNROLLED for (size_t i = 0; i < QUAD; i++) {
                frames[i] = load_quads(from + path + i, at);
            }
            transpose_quads(frames);
            UNROLLED for (size_t i = 0; i < QUAD; i++) {
                const floats frame = frames[i];
                frames[i] = add(multiply(frame, load(kept.direct + path)), multiply(*state, load(kept.delayed + path)));
                *state = add(multiply(*state, load(kept.pole + path)), frame);
            }
            transpose_quads(frames);
            UNROLLED for (size_t i = 0; i < QUAD; i++) {
                store_quads(to + path + i, at, frames[i]);
            }
        }
    }
    for (size_t path = 0; path < SG_PATHS; path += WIDTH) {
        store(shelves->state + path, sanitize(states[path / WIDTH]));
    }
}

#endif
