/* The inner loops. scalar.c defines each result to the bit, the order of its sums included; the others must match. */
#ifndef SG_DSP_KERNELS_KERNELS_H
#define SG_DSP_KERNELS_KERNELS_H

#include "dsp/cursor.h"
#include "dsp/dsp.h"

#if defined(__GNUC__)
#define SG_PREFETCH(address) __builtin_prefetch(address)
#else
#define SG_PREFETCH(address) ((void)(address))
#endif

enum {
    SG_LANES = 8,   /* sums and ramps run in this many lanes, however wide the processor's vectors are */
    SG_BATCH = 4,   /* what the batched kernels do in one pass */
    SG_PERIOD = 16, /* the frames after which an oversampler's phases repeat */
    SG_PERIODS = 8, /* what it does in one pass */
};

/* The interpolator has four taps, and is made for a signal that has been oversampled (layer.h). With u going from -1 to
 * 1 between the middle taps, the later tap of a pair weighs even(u) + odd(u) and the earlier one even(u) - odd(u).
 * These are their Q15 coefficients in powers of u * u / 2, for the outer and the inner pair. They are a minimax fit
 * that leaves 85 dB between a tone and its images up to 0.15 of the sample rate, and more the lower it is. The weights
 * add up to 1 and are all but never negative, so 32 bits hold any sum. */
enum { SG_OUTER, SG_INNER };
static const int16_t SG_EVEN[3][2] = {{1168, 15216}, {4145, -4145}, {-130, 130}};
static const int16_t SG_ODD[2][2] = {{2593, 8621}, {1220, -3697}};

/* Adds `frames`, a multiple of SG_LANES, to `out` from frame `at`, and meanwhile prefetches what `upcoming` will read.
 */
typedef void sg_mix_kernel(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames);

typedef struct sg_kernels {
    const char *name;
    sg_mix_kernel *mix_exact;
    sg_mix_kernel *mix_pitched_mono;
    sg_mix_kernel *mix_pitched_stereo;

    /* A whole block of SG_BATCH exact cursors that have no slope. */
    void (*mix_exact_batch)(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out);

    /* One side of sg_add_block. The results come lane by lane. */
    void (*add_side)(const float *from, const float *gains, float *to, float *peaks, float *energies);

    /* SG_BATCH dot products of `taps`, a multiple of SG_LANES. The results come lane by lane. */
    void (*dot_batch)(const float *const *rows, const float *const *windows, size_t taps, float (*sums)[SG_LANES]);

    /* Weighs a window of `count` frames by a strip that has SG_LANES weights for each, at SG_PERIODS places. */
    void (*filter_periods)(const float *strip, const float *source, size_t count, float (*sums)[SG_LANES]);
} sg_kernels;

extern const sg_kernels sg_scalar_kernels;

/* The vector sets that this processor runs, fastest first; null past the last. */
const sg_kernels *sg_vector_kernels(size_t rank);

/* Two coefficients as they lie in a little-endian word. */
static inline uint32_t sg_pair_bits(const int16_t *pair) {
    return (uint16_t)pair[0] | (uint32_t)(uint16_t)pair[1] << 16;
}

static inline float sg_sum_lanes(const float *lanes) {
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

#endif
