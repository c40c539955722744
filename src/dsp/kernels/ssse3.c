#include "dsp/kernels/x86.h"

enum { WIDTH = 4, MOST_PERIODS_AT_ONCE = 3 };

typedef __m128 floats;
typedef uint32_t words __attribute__((vector_size(16))); /* as __m128i, GCC would copy each sum in a loop */
typedef __m128i pairs;

typedef struct taps {
    pairs early;
    pairs late;
} taps;

static inline floats load(const float *from) {
    return _mm_loadu_ps(from);
}

static inline void store(float *to, floats value) {
    _mm_storeu_ps(to, value);
}

static inline floats splat(float value) {
    return _mm_set1_ps(value);
}

static inline floats add(floats a, floats b) {
    return _mm_add_ps(a, b);
}

static inline floats subtract(floats a, floats b) {
    return _mm_sub_ps(a, b);
}

static inline floats load_quads(float *const *rows, size_t at) {
    return load(rows[0] + at);
}

static inline void store_quads(float *const *rows, size_t at, floats value) {
    store(rows[0] + at, value);
}

static inline void transpose_quads(floats *quads) {
    _MM_TRANSPOSE4_PS(quads[0], quads[1], quads[2], quads[3]);
}

static inline floats multiply(floats a, floats b) {
    return _mm_mul_ps(a, b);
}

static inline floats minimum(floats a, floats b) {
    return _mm_min_ps(a, b);
}

static inline floats maximum(floats a, floats b) {
    return _mm_max_ps(a, b);
}

static inline floats magnitude(floats value) {
    return _mm_andnot_ps(splat(-0.0F), value);
}

static inline floats sanitize(floats value) {
    floats kept = _mm_and_ps(value, _mm_cmpge_ps(magnitude(value), splat(SG_TINY)));
    return _mm_min_ps(maximum(kept, splat(-SG_HUGE)), splat(SG_HUGE));
}

static inline floats load_samples(const int16_t *from) {
    __m128i samples = _mm_loadl_epi64((const __m128i *)from);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(samples, samples), 16));
}

static inline void store_samples(int16_t *to, floats early, floats late) {
    _mm_storeu_si128((__m128i *)to, _mm_packs_epi32(_mm_cvtps_epi32(early), _mm_cvtps_epi32(late)));
}

static inline words load_words(const uint32_t *from) {
    return (words)_mm_loadu_si128((const __m128i *)from);
}

static inline words splat_word(uint32_t value) {
    return (words)_mm_set1_epi32((int32_t)value);
}

static inline words add_words(words a, words b) {
    return a + b;
}

static inline words shift_down(words value, int bits) {
    return (words)_mm_srai_epi32((__m128i)value, bits);
}

static inline floats to_floats(words value) {
    return _mm_cvtepi32_ps((__m128i)value);
}

static inline words add_neighbours(words a, words b) {
    return (words)_mm_hadd_epi32((__m128i)a, (__m128i)b);
}

static inline words sum_across(const words *sums) {
    return add_neighbours(add_neighbours(sums[0], sums[1]), add_neighbours(sums[2], sums[3]));
}

static inline pairs load_pairs(const int16_t *from) {
    return _mm_loadu_si128((const pairs *)from);
}

static inline pairs splat_pair(const int16_t *pair) {
    return (pairs)splat_word(sg_pair_bits(pair));
}

static inline pairs add_pairs(pairs a, pairs b) {
    return _mm_add_epi16(a, b);
}

static inline pairs subtract_pairs(pairs a, pairs b) {
    return _mm_sub_epi16(a, b);
}

static inline pairs times_q15(pairs a, pairs b) {
    return _mm_mulhrs_epi16(a, b);
}

static inline pairs half_square(pairs value) {
    return _mm_mulhi_epi16(value, value);
}

static inline words weigh_pairs(pairs a, pairs b) {
    return (words)_mm_madd_epi16(a, b);
}

static inline pairs high_halves(words value) {
    return _mm_shuffle_epi8((pairs)value, SG_HIGH_HALVES);
}

/* The four mono taps at each of two positions. */
static inline __m128i load_mono_taps(const int16_t *samples, uint64_t first, uint64_t second) {
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(samples + (first >> 32))));
    return _mm_castps_si128(_mm_loadh_pi(low, (const __m64 *)(samples + (second >> 32))));
}

static inline taps gather_mono(const int16_t *samples, uint64_t at, uint64_t step, words phases) {
    (void)phases;
    floats first = _mm_castsi128_ps(load_mono_taps(samples, at, at + step));
    floats second = _mm_castsi128_ps(load_mono_taps(samples, at + 2 * step, at + 3 * step));
    pairs early = _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
    pairs late = _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1)));
    return (taps){early, _mm_shuffle_epi8(late, _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13))};
}

static inline void gather_stereo(const int16_t *samples, uint64_t at, uint64_t step, taps *left, taps *right) {
    pairs frames[4];
    for (size_t i = 0; i < 4; i++) {
        frames[i] = _mm_shuffle_epi8(sg_load_stereo_taps(samples, at + i * step), SG_STEREO_PAIRS);
    }
    pairs lefts[] = {_mm_unpacklo_epi32(frames[0], frames[1]), _mm_unpacklo_epi32(frames[2], frames[3])};
    pairs rights[] = {_mm_unpackhi_epi32(frames[0], frames[1]), _mm_unpackhi_epi32(frames[2], frames[3])};
    *left = (taps){_mm_unpacklo_epi64(lefts[0], lefts[1]), _mm_unpackhi_epi64(lefts[0], lefts[1])};
    *right = (taps){_mm_unpacklo_epi64(rights[0], rights[1]), _mm_unpackhi_epi64(rights[0], rights[1])};
}

static inline words add_weighed(words sums, pairs a, pairs b) {
    return add_words(sums, weigh_pairs(a, b));
}

static inline pairs splat_quarters(const int16_t *from) {
    return load_pairs(from);
}

static inline void store_period(int16_t *to, const floats *row) {
    __m128i even = _mm_packs_epi32(_mm_cvtps_epi32(row[0]), _mm_cvtps_epi32(row[1]));
    __m128i odd = _mm_packs_epi32(_mm_cvtps_epi32(row[2]), _mm_cvtps_epi32(row[3]));
    __m128i early = _mm_unpacklo_epi16(even, odd);
    __m128i late = _mm_unpackhi_epi16(even, odd);
    _mm_storeu_si128((__m128i *)to, _mm_unpacklo_epi32(early, late));
    _mm_storeu_si128((__m128i *)to + 1, _mm_unpackhi_epi32(early, late));
}

#include "dsp/kernels/vector_loops.h"

const sg_kernels sg_ssse3_kernels = SG_KERNELS("ssse3");
