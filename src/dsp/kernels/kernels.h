/* The inner loops. scalar.c defines each result to the bit, the order of its sums included; the others must match. */
#ifndef SG_DSP_KERNELS_KERNELS_H
#define SG_DSP_KERNELS_KERNELS_H

#include "base/prefetch.h"
#include "dsp/cursor.h"
#include "dsp/dsp.h"
#include "dsp/kernels/effect_kernels.h"

#include <string.h>

enum {
    SG_LANES = 8,           /* sums and ramps run in this many lanes, however wide the processor's vectors are */
    SG_BATCH = 4,           /* what the batched kernels do in one pass */
    SG_SPAN = 2 * SG_LANES, /* the 16-bit samples that fill those lanes */
    SG_FEWEST_PERIODS = 4,
};

/* The interpolator has four taps, and is made for a signal that has been oversampled (oversampler.h). With u going from
 * -1 to 1 between the middle taps, the later tap of a pair weighs even(u) + odd(u) and the earlier one even(u) -
 * odd(u). These are their Q15 coefficients in powers of u * u / 2, for the outer and the inner pair. They are a minimax
 * fit that leaves 89 dB between a tone and its images up to 0.15 of the sample rate. The weights add up to 1 and are
 * all but never negative, so 32 bits hold any sum. */
enum { SG_OUTER, SG_INNER };
static const int16_t SG_EVEN[3][2] = {{1168, 15216}, {4145, -4145}, {-130, 130}};
static const int16_t SG_ODD[2][2] = {{2593, 8621}, {1220, -3697}};

/* Adds `frames`, a multiple of SG_LANES, to `out` from frame `at`, and meanwhile prefetches what `upcoming` will read.
 */
typedef void sg_mix_kernel(const sg_cursor *cursor, const sg_cursor *upcoming, sg_block *out, size_t at, size_t frames);

/* The same for a whole block, whose step glides. */
typedef void sg_bent_kernel(const sg_cursor *cursor, sg_bend bend, const sg_cursor *upcoming, sg_block *out);

typedef struct sg_pitched_case {
    bool stereo;
    bool sloped;
    bool bent;
    sg_bend bend;
} sg_pitched_case;

typedef void sg_batch_kernel(const sg_cursor *const *cursors, const sg_cursor *const *upcoming, sg_block *out);

/* Rounding every weight of a filter to 16 bits would leave too much noise. But most weights are small, so they are kept
 * with more bits of fraction, as fine weights, and their sum is shifted down before the coarse ones are added. */
enum { SG_MATRIX_FINE_BITS = 2, SG_ROW_FINE_BITS = 6, SG_COARSE_ONE = 1 << 14 };

/* The weights that make a period. A row has two for each sample, and reads four pairs of frames, from one pair later
 * than the row before. Each quarter of the period takes its own pair of those four. So the pairs advance as the samples
 * do and few weights are 0, yet a row needs only one load of 128 bits. */
typedef struct sg_matrix {
    const int16_t *weights;
    uint32_t frames; /* of a period */
    uint32_t rows;
    uint32_t coarse_begin; /* the rows on either side of these are fine */
    uint32_t coarse_end;
} sg_matrix;

enum { SG_QUARTERS = 4, SG_ROW_WEIGHTS = 2 * SG_PERIOD };

/* Lane i of a row is in quarter i % 4. Its place there is the one from which packing soonest restores the order. */
static inline size_t sg_sample_in_lane(size_t lane) {
    static const uint8_t PLACES[] = {0, 2, 1, 3};
    return lane % SG_QUARTERS * 4 + PLACES[lane / SG_QUARTERS];
}

/* A row for each phase: 3 * `spans` times SG_SPAN fine weights, and then coarse ones for the middle third of those. */
typedef struct sg_phase_table {
    const int16_t *rows;
    uint32_t phases;
    uint32_t spans;
} sg_phase_table;

/* Two-pole Butterworth filters, each on a block of its own (filters.h). The states are those of a trapezoidal state
 * variable filter, which stays stable however its terms move. */
enum { SG_BANK = 2 * SG_LANES };
enum { SG_KEEP, SG_CROSS, SG_PULL, SG_WET, SG_FILTER_TERMS };
#define SG_HALF_ROOT_2 0.70710678F

typedef struct sg_filter_bank {
    float *rows[SG_BANK]; /* filtered in place. Those past `count` may be too */
    float terms[SG_FILTER_TERMS][SG_BANK];
    float slopes[SG_FILTER_TERMS][SG_BANK]; /* for each frame. These and SG_WET count only when `sweeping` */
    float band[SG_BANK];
    float low[SG_BANK];
    size_t count;
    bool high;
    bool sweeping;
} sg_filter_bank;

/* A filter of four states, as the weights that take it SG_LANES frames on at once, so that a frame need not wait for
 * the one before. There is a row for each of those frames, and then for each state. */
enum { SG_LEAP_STATES = 4, SG_LEAP_ROWS = SG_LANES + SG_LEAP_STATES };

typedef struct sg_leap {
    float outputs[SG_LEAP_ROWS * SG_LANES];
    float states[SG_LEAP_ROWS * SG_LEAP_STATES];
} sg_leap;

enum { SG_WEIGHED_FRAMES = 64 };

typedef struct sg_kernels {
    const char *name;
    sg_mix_kernel *mix_floats;
    sg_mix_kernel *mix_samples; /* of 16 bits, as are those of all the rest */

    /* `frames` is a multiple of SG_PIECE, and a step is below 4. They may read four samples for each frame. */
    sg_mix_kernel *mix_pitched_mono;
    sg_mix_kernel *mix_pitched_stereo;
    sg_bent_kernel *mix_bent_mono;
    sg_bent_kernel *mix_bent_stereo;

    /* The first two for a whole block of SG_BATCH cursors that have no slope. */
    sg_batch_kernel *mix_floats_batch;
    sg_batch_kernel *mix_samples_batch;

    /* Makes `periods` times SG_PERIOD samples, which are the sums times `gain`. */
    void (*oversample)(const sg_matrix *matrix, const int16_t *samples, size_t periods, float gain, int16_t *out);

    /* Weighs the samples from each whole position by the row for its fraction. `frames` is a multiple of SG_LANES. */
    void (*convert)(const sg_phase_table *table, const int16_t *samples, uint64_t position, uint64_t step,
                    size_t frames, float scale, float *out);

    /* Each `count` is a multiple of SG_SPAN. Rounding is to the nearest 16-bit integer, and halves go to the even one.
     */
    int32_t (*peak_of_samples)(const int16_t *samples, size_t count);
    float (*peak_of_floats)(const float *values, size_t count);
    void (*round_floats)(const float *values, size_t count, float gain, int16_t *out);
    void (*sanitize_floats)(float *values, size_t count);

    /* One channel of sg_add_planes. The results come lane by lane. */
    void (*add_side)(const float *from, const float *gains, float *to, float *peaks, float *energies);

    /* SG_BATCH dot products of `taps`, a multiple of SG_LANES. The results come lane by lane. */
    void (*dot_batch)(const float *const *rows, const float *const *windows, size_t taps, float (*sums)[SG_LANES]);

    void (*filter_bank)(sg_filter_bank *bank);
    void (*multiply_blocks)(const float *first, const float *second, float *out);

    /* The squares of a filtered block. The results come lane by lane. */
    void (*filtered_energy)(const sg_leap *filter, const float *in, float *states, float *energies);

    /* Adds each row times its weight to `to`, in their order. `frames` is a multiple of SG_WEIGHED_FRAMES. */
    void (*add_weighted)(const float *const *rows, const float *weights, size_t count, size_t frames, float *to);

    /* Adds samples[i + tap] times weights[tap] to SG_WEIGHED_FRAMES of to[i]. `count` is a multiple of SG_SPAN, and the
     * taps of each span go in the order 0, 8, 1, 9 and so on. */
    void (*correlate)(const float *samples, const float *weights, size_t count, float *to);

    sg_effect_kernels effects;
} sg_kernels;

/* Every set gives its functions these names. */
#define SG_KERNELS(name)                                                                                               \
    {                                                                                                                  \
        name, mix_floats, mix_samples, mix_pitched_mono, mix_pitched_stereo, mix_bent_mono, mix_bent_stereo,           \
            mix_floats_batch, mix_samples_batch, oversample, convert, peak_of_samples, peak_of_floats, round_floats,   \
            sanitize_floats, add_side, dot_batch, filter_bank, multiply_blocks, filtered_energy, add_weighted,         \
            correlate, SG_EFFECT_KERNELS                                                                               \
    }

extern const sg_kernels sg_scalar_kernels;

/* The vector sets that this processor runs, fastest first; past the last, one with no name. */
sg_kernels sg_vector_kernels(size_t rank);

/* A filtered voice reads few lines, and reads them all at once for their peak. */
static inline void sg_prefetch_for(bool filtered, const void *address) {
    if (filtered) {
        SG_PREFETCH_NEAR(address);
    } else {
        SG_PREFETCH(address);
    }
}

static inline uint32_t sg_pair_bits(const int16_t *pair) {
    uint32_t bits;
    memcpy(&bits, pair, sizeof bits);
    return bits;
}

static inline float sg_sum_lanes(const float *lanes) {
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

#endif
