/* Opening a filter at once lets in all that it held back, as a step. So a cut-off moves by at most an octave in
 * 2.7 ms, and within a block the terms move frame by frame. A filter comes and goes wide open, where it differs little
 * from no filter, and a short cross-fade covers that difference. */
#include "dsp/butterworth.h"

#include "base/maths.h"
#include "base/numbers.h"
#include "dsp/dsp_private.h"

#include <math.h>

#define HIGHEST_CUTOFF 0.49 /* of the rate */
#define INAUDIBLE 1e-7F

/* Wide open is a quarter of the rate for a low-pass, and about 30 Hz for a high-pass. */
static float opened(float cutoff, bool high) {
    return high ? SG_MIN(cutoff, 0.002F) : SG_MAX(cutoff, 1);
}

void sg_butterworth_tune(sg_butterworth *filter, sg_cutoff_kind pass, float hertz, uint32_t rate, bool at_once) {
    const double angle = SG_PI * SG_MIN((double)hertz / rate, HIGHEST_CUTOFF);
    const float goal = hertz > 0 ? (float)sg_tan(angle) : 0;
    if (goal > 0 && !sg_butterworth_is_present(filter)) {
        *filter = (sg_butterworth){.cutoff = opened(goal, pass == SG_HIGH_PASS)};
    }
    filter->goal = goal;
    if (at_once) {
        filter->cutoff = goal;
        filter->wet = 1;
    }
}

bool sg_butterworth_rings(const sg_butterworth *filter) {
    const float held = fabsf(filter->band[SG_LEFT]) + fabsf(filter->low[SG_LEFT]) + fabsf(filter->band[SG_RIGHT]) +
                       fabsf(filter->low[SG_RIGHT]);
    return sg_butterworth_is_present(filter) && held > INAUDIBLE;
}

void sg_filter_batch_init(sg_filter_batch *batch, sg_cutoff_kind pass, uint32_t rate, uint32_t fade_blocks) {
    batch->bank.high = pass == SG_HIGH_PASS;
    batch->fastest_sweep = (float)sg_exp2(48000.0 / rate);
    batch->fade_step = 1 / (float)fade_blocks;
}

static void move_on(const sg_filter_batch *batch, sg_butterworth *filter, uint32_t blocks) {
    const float from = filter->cutoff;
    const float goal = filter->goal > 0 ? filter->goal : opened(from, batch->bank.high);
    const float next = blocks > 1 ? from + (goal - from) / (float)blocks : goal;
    filter->cutoff = SG_CLAMP(next, from / batch->fastest_sweep, from * batch->fastest_sweep);
    if (filter->goal > 0) {
        filter->wet = SG_MIN(filter->wet + batch->fade_step, 1);
    } else if (from == goal) {
        filter->wet = SG_MAX(filter->wet - batch->fade_step, 0);
    }
}

void sg_filter_batch_add(sg_filter_batch *batch, sg_butterworth *filter, float (*rows)[SG_BLOCK], uint32_t sides,
                         uint32_t blocks) {
    const float cutoff = filter->cutoff;
    const float wet = filter->wet;
    if (cutoff != filter->goal || wet < 1) {
        move_on(batch, filter, blocks);
        batch->bank.sweeping = true;
    }
    for (uint32_t side = 0; side < sides; side++) {
        const size_t lane = batch->bank.count++;
        batch->bank.rows[lane] = rows[side];
        batch->bank.band[lane] = filter->band[side];
        batch->bank.low[lane] = filter->low[side];
        batch->bands[lane] = &filter->band[side];
        batch->lows[lane] = &filter->low[side];
        batch->cutoffs[0][lane] = cutoff;
        batch->cutoffs[1][lane] = filter->cutoff;
        batch->wets[0][lane] = wet;
        batch->wets[1][lane] = filter->wet;
    }
    if (filter->wet == 0 && filter->goal == 0) {
        filter->cutoff = 0;
    }
}

static void find_terms(const float *restrict cutoffs, const float *restrict wets, float (*restrict terms)[SG_BANK]) {
    for (size_t lane = 0; lane < SG_BANK; lane++) {
        const float cutoff = cutoffs[lane];
        const float scale = 2 / (1 + cutoff * (cutoff + 2 * SG_HALF_ROOT_2));
        terms[SG_KEEP][lane] = scale - 1;
        terms[SG_CROSS][lane] = scale * cutoff;
        terms[SG_PULL][lane] = scale * cutoff * cutoff;
        terms[SG_WET][lane] = wets[lane];
    }
}

static void find_slopes(sg_filter_batch *batch) {
    sg_filter_bank *bank = &batch->bank;
    find_terms(batch->cutoffs[1], batch->wets[1], bank->slopes);
    for (size_t term = 0; term < SG_FILTER_TERMS; term++) {
        for (size_t lane = 0; lane < SG_BANK; lane++) {
            bank->slopes[term][lane] = (bank->slopes[term][lane] - bank->terms[term][lane]) / SG_BLOCK;
        }
    }
}

void sg_filter_batch_run(sg_filter_batch *batch, const sg_dsp *dsp) {
    sg_filter_bank *bank = &batch->bank;
    if (bank->count == 0) {
        return;
    }
    for (size_t lane = bank->count; lane < SG_BANK; lane++) {
        bank->rows[lane] = batch->unused_row;
        bank->band[lane] = bank->low[lane] = 0;
    }
    find_terms(batch->cutoffs[0], batch->wets[0], bank->terms);
    if (bank->sweeping) {
        find_slopes(batch);
    }
    dsp->kernels.filter_bank(bank);
    for (size_t lane = 0; lane < bank->count; lane++) {
        *batch->bands[lane] = bank->band[lane];
        *batch->lows[lane] = bank->low[lane];
    }
    bank->count = 0;
    bank->sweeping = false;
}
