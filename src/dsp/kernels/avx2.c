#include "dsp/kernels/x86.h"

enum { WIDTH = 8, MOST_PERIODS_AT_ONCE = 6 };

typedef __m256 floats;
typedef uint32_t words __attribute__((vector_size(32))); /* as __m256i, GCC would copy each sum in a loop */
typedef __m256i pairs;

typedef struct taps {
    pairs early;
    pairs late;
} taps;

static inline floats load(const float *from) {
    return _mm256_loadu_ps(from);
}

static inline void store(float *to, floats value) {
    _mm256_storeu_ps(to, value);
}

static inline floats splat(float value) {
    return _mm256_set1_ps(value);
}

static inline floats add(floats a, floats b) {
    return _mm256_add_ps(a, b);
}

static inline floats subtract(floats a, floats b) {
    return _mm256_sub_ps(a, b);
}

static inline floats load_quads(float *const *rows, size_t at) {
    return _mm256_set_m128(_mm_loadu_ps(rows[4] + at), _mm_loadu_ps(rows[0] + at));
}

static inline void store_quads(float *const *rows, size_t at, floats value) {
    _mm_storeu_ps(rows[0] + at, _mm256_castps256_ps128(value));
    _mm_storeu_ps(rows[4] + at, _mm256_extractf128_ps(value, 1));
}

static inline void transpose_quads(floats *quads) {
    floats early[] = {_mm256_unpacklo_ps(quads[0], quads[1]), _mm256_unpacklo_ps(quads[2], quads[3])};
    floats late[] = {_mm256_unpackhi_ps(quads[0], quads[1]), _mm256_unpackhi_ps(quads[2], quads[3])};
    quads[0] = _mm256_shuffle_ps(early[0], early[1], _MM_SHUFFLE(1, 0, 1, 0));
    quads[1] = _mm256_shuffle_ps(early[0], early[1], _MM_SHUFFLE(3, 2, 3, 2));
    quads[2] = _mm256_shuffle_ps(late[0], late[1], _MM_SHUFFLE(1, 0, 1, 0));
    quads[3] = _mm256_shuffle_ps(late[0], late[1], _MM_SHUFFLE(3, 2, 3, 2));
}

static inline floats multiply(floats a, floats b) {
    return _mm256_mul_ps(a, b);
}

static inline floats minimum(floats a, floats b) {
    return _mm256_min_ps(a, b);
}

static inline floats maximum(floats a, floats b) {
    return _mm256_max_ps(a, b);
}

static inline floats magnitude(floats value) {
    return _mm256_andnot_ps(splat(-0.0F), value);
}

static inline floats sanitize(floats value) {
    floats kept = _mm256_and_ps(value, _mm256_cmp_ps(magnitude(value), splat(SG_TINY), _CMP_GE_OQ));
    return _mm256_min_ps(maximum(kept, splat(-SG_HUGE)), splat(SG_HUGE));
}

static inline floats load_samples(const int16_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)from)));
}

static inline void store_samples(int16_t *to, floats early, floats late) {
    __m256i halves = _mm256_packs_epi32(_mm256_cvtps_epi32(early), _mm256_cvtps_epi32(late));
    _mm256_storeu_si256((__m256i *)to, _mm256_permute4x64_epi64(halves, _MM_SHUFFLE(3, 1, 2, 0)));
}

static inline words load_words(const uint32_t *from) {
    return (words)_mm256_loadu_si256((const __m256i *)from);
}

static inline words splat_word(uint32_t value) {
    return (words)_mm256_set1_epi32((int32_t)value);
}

static inline words add_words(words a, words b) {
    return a + b;
}

static inline words shift_down(words value, int bits) {
    return (words)_mm256_srai_epi32((__m256i)value, bits);
}

static inline floats to_floats(words value) {
    return _mm256_cvtepi32_ps((__m256i)value);
}

/* The sums of `a` in the even words, and of `b` in the odd ones. */
static inline __m256i fold_words(words a, words b) {
    return _mm256_add_epi32(_mm256_unpacklo_epi32((__m256i)a, (__m256i)b),
                            _mm256_unpackhi_epi32((__m256i)a, (__m256i)b));
}

static inline __m256i sum_fours(const words *sums) {
    __m256i first = fold_words(sums[0], sums[1]);
    __m256i second = fold_words(sums[2], sums[3]);
    return _mm256_add_epi32(_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second));
}

static inline words sum_across(const words *sums) {
    __m256i low = sum_fours(sums);
    __m256i high = sum_fours(sums + 4);
    return (words)_mm256_blend_epi32(low, high, 0xF0) + (words)_mm256_permute2x128_si256(low, high, 0x21);
}

static inline pairs load_pairs(const int16_t *from) {
    return _mm256_loadu_si256((const pairs *)from);
}

static inline pairs splat_pair(const int16_t *pair) {
    return (pairs)splat_word(sg_pair_bits(pair));
}

static inline pairs add_pairs(pairs a, pairs b) {
    return _mm256_add_epi16(a, b);
}

static inline pairs subtract_pairs(pairs a, pairs b) {
    return _mm256_sub_epi16(a, b);
}

static inline pairs times_q15(pairs a, pairs b) {
    return _mm256_mulhrs_epi16(a, b);
}

static inline pairs half_square(pairs value) {
    return _mm256_mulhi_epi16(value, value);
}

static inline words weigh_pairs(pairs a, pairs b) {
    return (words)_mm256_madd_epi16(a, b);
}

static inline pairs shuffle_bytes(pairs value, __m128i order) {
    return _mm256_shuffle_epi8(value, _mm256_set_m128i(order, order));
}

static inline pairs high_halves(words value) {
    return shuffle_bytes((pairs)value, SG_HIGH_HALVES);
}

/* Shuffles stay within each half of a vector, so frames 0 to 3 are loaded into low halves and 4 to 7 into high ones. */

static inline pairs load_windows(const int16_t *samples, uint64_t at, uint64_t step) {
    return _mm256_loadu2_m128i((const __m128i *)(samples + ((at + 4 * step) >> 32)),
                               (const __m128i *)(samples + (at >> 32)));
}

/* The eight samples from an even frame's first tap hold the next frame's too: a whole step further, and one more where
 * its phase has wrapped. Picking those takes less than finding and loading them. */
static inline taps gather_mono(const int16_t *samples, uint64_t at, uint64_t step, words phases) {
    const int64_t odd_frames = 0x0202020200000000; /* the bytes of one sample, for each byte of their taps */
    const __m128i both_frames = _mm_setr_epi8(0, 1, 2, 3, 0, 1, 2, 3, 6, 7, 4, 5, 6, 7, 4, 5);
    const __m256i order = _mm256_add_epi8(_mm256_set_m128i(both_frames, both_frames),
                                          _mm256_set1_epi64x((int64_t)(step >> 32) * odd_frames));
    const __m256i wrapped = _mm256_cmpgt_epi32((__m256i)splat_word((uint32_t)step + 0x80000000U), (__m256i)phases);
    const __m256i further = _mm256_and_si256(wrapped, _mm256_set1_epi64x(odd_frames));
    const pairs first = _mm256_shuffle_epi8(load_windows(samples, at, step),
                                            _mm256_add_epi8(order, _mm256_unpacklo_epi64(further, further)));
    const pairs second = _mm256_shuffle_epi8(load_windows(samples, at + 2 * step, step),
                                             _mm256_add_epi8(order, _mm256_unpackhi_epi64(further, further)));
    return (taps){_mm256_unpacklo_epi64(first, second), _mm256_unpackhi_epi64(first, second)};
}

static inline void gather_stereo(const int16_t *samples, uint64_t at, uint64_t step, taps *left, taps *right) {
    pairs frames[4];
    for (size_t i = 0; i < 4; i++) {
        __m128i low = sg_load_stereo_taps(samples, at + i * step);
        __m128i high = sg_load_stereo_taps(samples, at + (i + 4) * step);
        frames[i] = shuffle_bytes(_mm256_set_m128i(high, low), SG_STEREO_PAIRS);
    }
    pairs lefts[] = {_mm256_unpacklo_epi32(frames[0], frames[1]), _mm256_unpacklo_epi32(frames[2], frames[3])};
    pairs rights[] = {_mm256_unpackhi_epi32(frames[0], frames[1]), _mm256_unpackhi_epi32(frames[2], frames[3])};
    *left = (taps){_mm256_unpacklo_epi64(lefts[0], lefts[1]), _mm256_unpackhi_epi64(lefts[0], lefts[1])};
    *right = (taps){_mm256_unpacklo_epi64(rights[0], rights[1]), _mm256_unpackhi_epi64(rights[0], rights[1])};
}

static inline words add_weighed(words sums, pairs a, pairs b) {
    return add_words(sums, weigh_pairs(a, b));
}

static inline pairs splat_quarters(const int16_t *from) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)from));
}

static inline void store_period(int16_t *to, const floats *row) {
    __m256i packed = _mm256_packs_epi32(_mm256_cvtps_epi32(row[0]), _mm256_cvtps_epi32(row[1]));
    packed = shuffle_bytes(packed, _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

#include "dsp/kernels/vector_loops.h"

const sg_kernels sg_avx2_kernels = SG_KERNELS("avx2");
