/* The two-pole Butterworth filters of voices. A filter that is absent is not run at all, and one that comes, goes or
 * changes does so without a click. Many are run at once, side by side in a vector's lanes. */
#ifndef SG_DSP_BUTTERWORTH_H
#define SG_DSP_BUTTERWORTH_H

#include "dsp/kernels/kernels.h"

typedef enum sg_cutoff_kind { SG_LOW_PASS, SG_HIGH_PASS, SG_CUTOFF_KINDS } sg_cutoff_kind;

/* All zeros for an absent one. Cut-offs are kept warped: the tangent of pi times their share of the rate. */
typedef struct sg_butterworth {
    float cutoff;
    float goal; /* 0 while it leaves */
    float wet;  /* its share of the output, which is below 1 only as it comes or goes */
    float band[SG_SIDES];
    float low[SG_SIDES];
} sg_butterworth;

/* The filters of one kind that are waiting to be run. */
typedef struct sg_filter_batch {
    _Alignas(64) float unused_row[SG_BLOCK];
    sg_filter_bank bank;
    float cutoffs[2][SG_BANK]; /* at the start of the block and at its end, as are the next */
    float wets[2][SG_BANK];
    float *bands[SG_BANK];
    float *lows[SG_BANK];
    float fastest_sweep; /* the ratio by which a cut-off may move in a block */
    float fade_step;
} sg_filter_batch;

static inline bool sg_butterworth_is_present(const sg_butterworth *filter) {
    return filter->cutoff > 0;
}

/* Sets where it is to go, or with `at_once` where it is. A `hertz` of 0 takes it away. */
void sg_butterworth_tune(sg_butterworth *filter, sg_cutoff_kind pass, float hertz, uint32_t rate, bool at_once);

/* Whether it would still be heard with no input. */
bool sg_butterworth_rings(const sg_butterworth *filter);

void sg_filter_batch_init(sg_filter_batch *batch, sg_cutoff_kind pass, uint32_t rate, uint32_t fade_blocks);

/* Adds a present filter for `sides` rows, and moves it a block toward its goal, which it is to reach in `blocks` if it
 * is near enough. A batch has room for SG_BANK rows. */
void sg_filter_batch_add(sg_filter_batch *batch, sg_butterworth *filter, float (*rows)[SG_BLOCK], uint32_t sides,
                         uint32_t blocks);

/* Filters the rows in place, and empties the batch. */
void sg_filter_batch_run(sg_filter_batch *batch, const sg_dsp *dsp);

#endif
