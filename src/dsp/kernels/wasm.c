#include "dsp/kernels/kernels.h"

#include <wasm_simd128.h>

enum { WIDTH = 4, MOST_PERIODS_AT_ONCE = 3 };

typedef v128_t floats;
typedef v128_t words;
typedef v128_t pairs;

typedef struct taps {
    pairs early;
    pairs late;
} taps;

static inline floats load(const float *from) {
    return wasm_v128_load(from);
}

static inline void store(float *to, floats value) {
    wasm_v128_store(to, value);
}

static inline floats splat(float value) {
    return wasm_f32x4_splat(value);
}

static inline floats add(floats a, floats b) {
    return wasm_f32x4_add(a, b);
}

static inline floats subtract(floats a, floats b) {
    return wasm_f32x4_sub(a, b);
}

static inline floats load_quads(float *const *rows, size_t at) {
    return load(rows[0] + at);
}

static inline void store_quads(float *const *rows, size_t at, floats value) {
    store(rows[0] + at, value);
}

static inline void transpose_quads(floats *quads) {
    floats early[] = {wasm_i32x4_shuffle(quads[0], quads[2], 0, 4, 1, 5),
                      wasm_i32x4_shuffle(quads[1], quads[3], 0, 4, 1, 5)};
    floats late[] = {wasm_i32x4_shuffle(quads[0], quads[2], 2, 6, 3, 7),
                     wasm_i32x4_shuffle(quads[1], quads[3], 2, 6, 3, 7)};
    quads[0] = wasm_i32x4_shuffle(early[0], early[1], 0, 4, 1, 5);
    quads[1] = wasm_i32x4_shuffle(early[0], early[1], 2, 6, 3, 7);
    quads[2] = wasm_i32x4_shuffle(late[0], late[1], 0, 4, 1, 5);
    quads[3] = wasm_i32x4_shuffle(late[0], late[1], 2, 6, 3, 7);
}

static inline floats multiply(floats a, floats b) {
    return wasm_f32x4_mul(a, b);
}

static inline floats minimum(floats a, floats b) {
    return wasm_f32x4_pmin(a, b);
}

static inline floats maximum(floats a, floats b) {
    return wasm_f32x4_pmax(a, b);
}

static inline floats magnitude(floats value) {
    return wasm_f32x4_abs(value);
}

static inline floats sanitize(floats value) {
    floats kept = wasm_v128_and(value, wasm_f32x4_ge(magnitude(value), splat(SG_TINY)));
    return wasm_f32x4_pmin(maximum(kept, splat(-SG_HUGE)), splat(SG_HUGE));
}

static inline floats load_samples(const int16_t *from) {
    return wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(from));
}

/* Adding 1.5 * 2^23 does that, with no conversion. */
static inline v128_t round_into_low_bits(floats value) {
    return add(value, splat(0x1.8p23F));
}

static inline void store_samples(int16_t *to, floats early, floats late) {
    wasm_v128_store(
        to, wasm_i16x8_shuffle(round_into_low_bits(early), round_into_low_bits(late), 0, 2, 4, 6, 8, 10, 12, 14));
}

static inline words load_words(const uint32_t *from) {
    return wasm_v128_load(from);
}

static inline words splat_word(uint32_t value) {
    return wasm_i32x4_splat((int32_t)value);
}

static inline words add_words(words a, words b) {
    return wasm_i32x4_add(a, b);
}

static inline words shift_down(words value, int bits) {
    return wasm_i32x4_shr(value, (uint32_t)bits);
}

static inline floats to_floats(words value) {
    return wasm_f32x4_convert_i32x4(value);
}

static inline words add_neighbours(words a, words b) {
    return add_words(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

static inline words sum_across(const words *sums) {
    return add_neighbours(add_neighbours(sums[0], sums[1]), add_neighbours(sums[2], sums[3]));
}

static inline pairs load_pairs(const int16_t *from) {
    return wasm_v128_load(from);
}

static inline pairs splat_pair(const int16_t *pair) {
    return splat_word(sg_pair_bits(pair));
}

static inline pairs add_pairs(pairs a, pairs b) {
    return wasm_i16x8_add(a, b);
}

static inline pairs subtract_pairs(pairs a, pairs b) {
    return wasm_i16x8_sub(a, b);
}

static inline pairs times_q15(pairs a, pairs b) {
    return wasm_i16x8_q15mulr_sat(a, b);
}

static inline pairs high_halves(words value) {
    return wasm_i16x8_shuffle(value, value, 1, 1, 3, 3, 5, 5, 7, 7);
}

/* The halves of a pair are equal here, so with one of them cleared the dot product is the square. */
static inline pairs half_square(pairs value) {
    return high_halves(wasm_i32x4_dot_i16x8(value, wasm_u32x4_shr(value, 16)));
}

static inline words weigh_pairs(pairs a, pairs b) {
    return wasm_i32x4_dot_i16x8(a, b);
}

/* From the four taps of frames 0 and 1, and those of frames 2 and 3. */
static inline taps pair_taps(pairs first, pairs second) {
    pairs late = wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
    return (taps){wasm_i32x4_shuffle(first, second, 0, 2, 4, 6),
                  wasm_i16x8_shuffle(late, late, 1, 0, 3, 2, 5, 4, 7, 6)};
}

static inline pairs load_mono_taps(const int16_t *samples, uint64_t at, uint64_t step) {
    pairs first = wasm_v128_load64_zero(samples + (at >> 32));
    return wasm_i64x2_shuffle(first, wasm_v128_load64_zero(samples + ((at + step) >> 32)), 0, 2);
}

static inline taps gather_mono(const int16_t *samples, uint64_t at, uint64_t step, words phases) {
    (void)phases;
    return pair_taps(load_mono_taps(samples, at, step), load_mono_taps(samples, at + 2 * step, step));
}

static inline void gather_stereo(const int16_t *samples, uint64_t at, uint64_t step, taps *left, taps *right) {
    pairs frames[4];
    for (size_t i = 0; i < 4; i++) {
        pairs both = wasm_v128_load(samples + 2 * ((at + i * step) >> 32));
        frames[i] = wasm_i16x8_shuffle(both, both, 0, 2, 4, 6, 1, 3, 5, 7);
    }
    *left = pair_taps(wasm_i64x2_shuffle(frames[0], frames[1], 0, 2), wasm_i64x2_shuffle(frames[2], frames[3], 0, 2));
    *right = pair_taps(wasm_i64x2_shuffle(frames[0], frames[1], 1, 3), wasm_i64x2_shuffle(frames[2], frames[3], 1, 3));
}

static inline words add_weighed(words sums, pairs a, pairs b) {
    return add_words(sums, weigh_pairs(a, b));
}

static inline pairs splat_quarters(const int16_t *from) {
    return load_pairs(from);
}

static inline void store_period(int16_t *to, const floats *row) {
    v128_t early =
        wasm_i16x8_shuffle(round_into_low_bits(row[0]), round_into_low_bits(row[2]), 0, 8, 2, 10, 4, 12, 6, 14);
    v128_t late =
        wasm_i16x8_shuffle(round_into_low_bits(row[1]), round_into_low_bits(row[3]), 0, 8, 2, 10, 4, 12, 6, 14);
    wasm_v128_store(to, wasm_i32x4_shuffle(early, late, 0, 4, 1, 5));
    wasm_v128_store(to + SG_LANES, wasm_i32x4_shuffle(early, late, 2, 6, 3, 7));
}

#include "dsp/kernels/vector_loops.h"

sg_kernels sg_vector_kernels(size_t rank) {
    static const sg_kernels kernels = SG_KERNELS("wasm");
    return rank == 0 ? kernels : (sg_kernels){0};
}
