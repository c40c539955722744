#include "dsp/kernels/kernels.h"

#include <arm_neon.h>

enum { WIDTH = 4, MOST_PERIODS_AT_ONCE = 5 };

typedef float32x4_t floats;
typedef uint32x4_t words;
typedef int16x8_t pairs;

typedef struct taps {
    pairs early;
    pairs late;
} taps;

static inline floats load(const float *from) {
    return vld1q_f32(from);
}

static inline void store(float *to, floats value) {
    vst1q_f32(to, value);
}

static inline floats splat(float value) {
    return vdupq_n_f32(value);
}

static inline floats add(floats a, floats b) {
    return vaddq_f32(a, b);
}

static inline floats subtract(floats a, floats b) {
    return vsubq_f32(a, b);
}

static inline floats load_quads(float *const *rows, size_t at) {
    return load(rows[0] + at);
}

static inline void store_quads(float *const *rows, size_t at, floats value) {
    store(rows[0] + at, value);
}

static inline void transpose_quads(floats *quads) {
    floats early[] = {vzip1q_f32(quads[0], quads[2]), vzip1q_f32(quads[1], quads[3])};
    floats late[] = {vzip2q_f32(quads[0], quads[2]), vzip2q_f32(quads[1], quads[3])};
    quads[0] = vzip1q_f32(early[0], early[1]);
    quads[1] = vzip2q_f32(early[0], early[1]);
    quads[2] = vzip1q_f32(late[0], late[1]);
    quads[3] = vzip2q_f32(late[0], late[1]);
}

static inline floats multiply(floats a, floats b) {
    return vmulq_f32(a, b);
}

static inline floats minimum(floats a, floats b) {
    return vminq_f32(a, b);
}

static inline floats maximum(floats a, floats b) {
    return vmaxq_f32(a, b);
}

static inline floats magnitude(floats value) {
    return vabsq_f32(value);
}

static inline floats sanitize(floats value) {
    floats kept = vbslq_f32(vcageq_f32(value, splat(SG_TINY)), value, splat(0));
    return vminq_f32(maximum(kept, splat(-SG_HUGE)), splat(SG_HUGE));
}

static inline floats load_samples(const int16_t *from) {
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(from)));
}

static inline void store_samples(int16_t *to, floats early, floats late) {
    vst1q_s16(to, vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(early)), vcvtnq_s32_f32(late)));
}

static inline words load_words(const uint32_t *from) {
    return vld1q_u32(from);
}

static inline words splat_word(uint32_t value) {
    return vdupq_n_u32(value);
}

static inline words add_words(words a, words b) {
    return vaddq_u32(a, b);
}

static inline words shift_down(words value, int bits) {
    return vreinterpretq_u32_s32(vshlq_s32(vreinterpretq_s32_u32(value), vdupq_n_s32(-bits)));
}

static inline floats to_floats(words value) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(value));
}

static inline words sum_across(const words *sums) {
    return vpaddq_u32(vpaddq_u32(sums[0], sums[1]), vpaddq_u32(sums[2], sums[3]));
}

static inline pairs load_pairs(const int16_t *from) {
    return vld1q_s16(from);
}

static inline pairs splat_pair(const int16_t *pair) {
    return vreinterpretq_s16_u32(splat_word(sg_pair_bits(pair)));
}

static inline pairs add_pairs(pairs a, pairs b) {
    return vaddq_s16(a, b);
}

static inline pairs subtract_pairs(pairs a, pairs b) {
    return vsubq_s16(a, b);
}

static inline pairs times_q15(pairs a, pairs b) {
    return vqrdmulhq_s16(a, b);
}

static inline pairs half_square(pairs value) {
    int32x4_t low = vmull_s16(vget_low_s16(value), vget_low_s16(value));
    return vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(vmull_high_s16(value, value)));
}

static inline words weigh_pairs(pairs a, pairs b) {
    return vreinterpretq_u32_s32(vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}

static inline pairs high_halves(words value) {
    return vtrn2q_s16(vreinterpretq_s16_u32(value), vreinterpretq_s16_u32(value));
}

/* From the four taps of frames 0 and 1, and those of frames 2 and 3. */
static inline taps pair_taps(pairs first, pairs second) {
    int32x4x2_t paired = vuzpq_s32(vreinterpretq_s32_s16(first), vreinterpretq_s32_s16(second));
    return (taps){vreinterpretq_s16_s32(paired.val[0]), vrev32q_s16(vreinterpretq_s16_s32(paired.val[1]))};
}

static inline pairs load_mono_taps(const int16_t *samples, uint64_t at, uint64_t step) {
    return vcombine_s16(vld1_s16(samples + (at >> 32)), vld1_s16(samples + ((at + step) >> 32)));
}

static inline taps gather_mono(const int16_t *samples, uint64_t at, uint64_t step, words phases) {
    (void)phases;
    return pair_taps(load_mono_taps(samples, at, step), load_mono_taps(samples, at + 2 * step, step));
}

static inline int16x8x2_t load_stereo_taps(const int16_t *samples, uint64_t at, uint64_t step) {
    return vuzpq_s16(vld1q_s16(samples + 2 * (at >> 32)), vld1q_s16(samples + 2 * ((at + step) >> 32)));
}

static inline void gather_stereo(const int16_t *samples, uint64_t at, uint64_t step, taps *left, taps *right) {
    int16x8x2_t first = load_stereo_taps(samples, at, step);
    int16x8x2_t second = load_stereo_taps(samples, at + 2 * step, step);
    *left = pair_taps(first.val[SG_LEFT], second.val[SG_LEFT]);
    *right = pair_taps(first.val[SG_RIGHT], second.val[SG_RIGHT]);
}

static inline words add_weighed(words sums, pairs a, pairs b) {
    return add_words(sums, weigh_pairs(a, b));
}

static inline pairs splat_quarters(const int16_t *from) {
    return load_pairs(from);
}

static inline int16x4_t round_four(floats values) {
    return vqmovn_s32(vcvtnq_s32_f32(values));
}

static inline void store_period(int16_t *to, const floats *row) {
    const int16x4x4_t places = {{round_four(row[0]), round_four(row[2]), round_four(row[1]), round_four(row[3])}};
    vst4_s16(to, places);
}

#include "dsp/kernels/vector_loops.h"

sg_kernels sg_vector_kernels(size_t rank) {
    static const sg_kernels kernels = SG_KERNELS("neon");
    return rank == 0 ? kernels : (sg_kernels){0};
}
