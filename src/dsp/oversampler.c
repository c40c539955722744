/* Every period's samples are the same matrix times a window of the source. The matrix is kept in strips of SG_LANES
 * samples, so that a kernel needs no sum across a vector, and uses each coefficient for several periods. */
#include "dsp/oversampler.h"

#include "base/numbers.h"
#include "dsp/dsp_private.h"

#include <string.h>

struct sg_oversampler {
    const sg_kernels *kernels;
    size_t density;
    size_t lead;   /* the frames before a period at which its window begins */
    size_t window; /* frames */
    _Alignas(64) float strips[];
};

sg_oversampler *sg_oversampler_create(sg_heap *heap, const sg_dsp *dsp, uint32_t density, uint32_t early,
                                      double cutoff) {
    size_t reach = sg_sinc_reach(cutoff);
    size_t window = 2 * reach + SG_PERIOD;
    size_t strips = (density + SG_LANES - 1) / SG_LANES;
    sg_oversampler *oversampler = sg_alloc(heap, 1, sizeof *oversampler + strips * window * SG_LANES * sizeof(float));
    if (!oversampler) {
        return NULL;
    }
    size_t frames_early = (early * SG_PERIOD + density - 1) / density;
    oversampler->kernels = &dsp->kernels;
    oversampler->density = density;
    oversampler->lead = frames_early + reach - 1;
    oversampler->window = window;
    for (size_t sample = 0; sample < density; sample++) {
        size_t position = frames_early * density + sample * SG_PERIOD - early * SG_PERIOD;
        size_t first_frame = sample / SG_LANES * window + position / density;
        sg_sinc_taps(&dsp->sinc, cutoff, (double)(position % density) / density,
                     oversampler->strips + first_frame * SG_LANES + sample % SG_LANES, SG_LANES);
    }
    return oversampler;
}

void sg_oversample(const sg_oversampler *oversampler, const float *source, float *out, size_t count) {
    const size_t density = oversampler->density;
    source -= oversampler->lead;
    for (size_t done = 0; done < count; done += SG_PERIODS * density, source += SG_PERIODS * SG_PERIOD) {
        for (size_t first = 0; first < density; first += SG_LANES) {
            float sums[SG_PERIODS][SG_LANES];
            oversampler->kernels->filter_periods(oversampler->strips + first * oversampler->window, source,
                                                 oversampler->window, sums);
            for (size_t period = 0; period < SG_PERIODS; period++) {
                memcpy(out + done + period * density + first, sums[period],
                       SG_MIN(SG_LANES, density - first) * sizeof(float));
            }
        }
    }
}
