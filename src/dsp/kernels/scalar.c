/* The reference kernels, in plain C. */
#include "dsp/kernels/kernels.h"

#include "base/numbers.h"
#include "dsp/kernels/plain_loops.h"

#include <math.h>
#include <string.h>

typedef float frame_vector;
#include "dsp/kernels/effect_loops.h"

enum { TAPS = 4 };

/* Rounds down, which a shift of a negative number need not. */
static int32_t shift_down(int32_t value, int bits) {
    return (int32_t)(((uint32_t)value + 0x80000000U) >> bits) - (int32_t)(0x80000000U >> bits);
}

static int32_t high_half(int32_t value) {
    return shift_down(value, 16);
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

static void mix_floats(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    (void)upcoming;
    add_ramped(cursor, SG_LEFT, cursor->samples[SG_LEFT], out->left + at, frames);
    add_ramped(cursor, SG_RIGHT, cursor->samples[SG_RIGHT], out->right + at, frames);
}

static void mix_samples(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames) {
    (void)upcoming;
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        float values[SG_BLOCK] = {0};
        for (size_t i = 0; i < frames; i++) {
            values[i] = ((const int16_t *)cursor->samples[side])[i];
        }
        add_ramped(cursor, side, values, (side == SG_LEFT ? out->left : out->right) + at, frames);
    }
}

static void mix_floats_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    for (size_t i = 0; i < SG_BATCH; i++) {
        mix_floats(cursors[i], upcoming[i], out, 0, SG_BLOCK);
    }
}

static void mix_samples_batch(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out) {
    for (size_t i = 0; i < SG_BATCH; i++) {
        mix_samples(cursors[i], upcoming[i], out, 0, SG_BLOCK);
    }
}

static void mix_pitched(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames,
                        sg_pitched_case is) {
    (void)upcoming;
    const size_t channels = is.stereo ? 2 : 1;
    float resampled[SG_SIDES][SG_BLOCK];
    uint64_t position = cursor->phase;
    for (uint32_t i = 0; i < frames; position += sg_bent_step(cursor->step, is.bend, i++ / SG_PIECE)) {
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

#include "dsp/kernels/pitched_kernels.h"

static void add_side(const float *from, const float *gains, float *to, float *peaks, float *energies) {
    for (size_t lane = 0; lane < SG_LANES; lane++) {
        peaks[lane] = energies[lane] = 0;
        for (size_t i = lane; i < SG_BLOCK; i += SG_LANES) {
            float sample = sg_sanitize(sg_sanitize(from[i]) * gains[i]);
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

static int16_t round_to_sample(float value) {
    return (int16_t)lrintf(SG_CLAMP(value, INT16_MIN, INT16_MAX));
}

static int32_t weigh_pair(const int16_t *weights, const int16_t *samples) {
    return weights[0] * samples[0] + weights[1] * samples[1];
}

static void add_rows(const sg_matrix *matrix, size_t from, size_t to, const int16_t *samples, int32_t *sums) {
    for (size_t row = from; row < to; row++) {
        const int16_t *weights = matrix->weights + row * SG_ROW_WEIGHTS;
        for (size_t lane = 0; lane < SG_PERIOD; lane++) {
            sums[lane] += weigh_pair(weights + 2 * lane, samples + 2 * (row + lane % SG_QUARTERS));
        }
    }
}

static void oversample(const sg_matrix *matrix, const int16_t *samples, size_t periods, float gain, int16_t *out) {
    for (size_t period = 0; period < periods; period++, samples += matrix->frames, out += SG_PERIOD) {
        int32_t sums[SG_PERIOD] = {0};
        add_rows(matrix, 0, matrix->coarse_begin, samples, sums);
        add_rows(matrix, matrix->coarse_end, matrix->rows, samples, sums);
        for (size_t lane = 0; lane < SG_PERIOD; lane++) {
            sums[lane] = shift_down(sums[lane], SG_MATRIX_FINE_BITS);
        }
        add_rows(matrix, matrix->coarse_begin, matrix->coarse_end, samples, sums);
        for (size_t lane = 0; lane < SG_PERIOD; lane++) {
            out[sg_sample_in_lane(lane)] = round_to_sample((float)sums[lane] * gain);
        }
    }
}

static void convert(const sg_phase_table *table, const int16_t *samples, uint64_t position, uint64_t step,
                    size_t frames, float scale, float *out) {
    const size_t third = (size_t)table->spans * SG_SPAN;
    for (size_t i = 0; i < frames; i++, position += step) {
        const int16_t *row = table->rows + (size_t)((position & UINT32_MAX) * table->phases >> 32) * 4 * third;
        const int16_t *window = samples + (size_t)(position >> 32);
        int32_t sum = 0;
        for (size_t lane = 0; lane < SG_LANES; lane++) {
            int32_t fine = 0;
            for (size_t tap = 2 * lane; tap < 3 * third; tap += SG_SPAN) {
                fine += weigh_pair(row + tap, window + tap);
            }
            sum += shift_down(fine, SG_ROW_FINE_BITS);
        }
        for (size_t tap = 0; tap < third; tap++) {
            sum += row[3 * third + tap] * window[third + tap];
        }
        out[i] = (float)sum * scale;
    }
}

static void round_floats(const float *values, size_t count, float gain, int16_t *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = round_to_sample(values[i] * gain);
    }
}

static void sanitize_floats(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = sg_sanitize(values[i]);
    }
}

static void filter_lane(sg_filter_bank *bank, size_t lane) {
    float terms[SG_FILTER_TERMS];
    for (size_t term = 0; term < SG_FILTER_TERMS; term++) {
        terms[term] = bank->terms[term][lane];
    }
    float band = bank->band[lane];
    float low = bank->low[lane];
    for (size_t i = 0; i < SG_BLOCK; i++) {
        const float in = bank->rows[lane][i];
        const float next_band = terms[SG_KEEP] * band + terms[SG_CROSS] * (in - low);
        const float next_low = (low + terms[SG_CROSS] * band) + terms[SG_PULL] * (in - low);
        float out = (low + next_low) * 0.5F;
        out = bank->high ? (in - out) - (band + next_band) * SG_HALF_ROOT_2 : out;
        bank->rows[lane][i] = bank->sweeping ? in + terms[SG_WET] * (out - in) : out;
        for (size_t term = 0; bank->sweeping && term < SG_FILTER_TERMS; term++) {
            terms[term] += bank->slopes[term][lane];
        }
        band = next_band;
        low = next_low;
    }
    bank->band[lane] = sg_sanitize(band);
    bank->low[lane] = sg_sanitize(low);
}

static void filter_bank(sg_filter_bank *bank) {
    for (size_t lane = 0; lane < bank->count; lane++) {
        filter_lane(bank, lane);
    }
}

static void add_weighted(const float *const *rows, const float *weights, size_t count, size_t frames, float *to) {
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < frames; i++) {
            to[i] += rows[row][i] * weights[row];
        }
    }
}

static void correlate(const float *samples, const float *weights, size_t count, float *to) {
    for (size_t turn = 0; turn < count; turn++) {
        const size_t tap = turn / SG_SPAN * SG_SPAN + turn % SG_SPAN / 2 + turn % 2 * SG_LANES;
        for (size_t i = 0; i < SG_WEIGHED_FRAMES; i++) {
            to[i] += samples[i + tap] * weights[tap];
        }
    }
}

static void shelve(sg_shelves *shelves, float *const *in, float *const *out) {
    for (size_t path = 0; path < SG_PATHS; path++) {
        float state = shelves->state[path];
        for (size_t i = 0; i < SG_BLOCK; i++) {
            out[path][i] = in[path][i] * shelves->direct[path] + state * shelves->delayed[path];
            state = state * shelves->pole[path] + in[path][i];
        }
        shelves->state[path] = sg_sanitize(state);
    }
}

const sg_kernels sg_scalar_kernels = SG_KERNELS("scalar");
