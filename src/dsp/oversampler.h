/* The low-pass filter that makes a pitched layer. It does a converter's work at twice the speed, since its phases
 * repeat after a few frames. */
#ifndef SG_DSP_OVERSAMPLER_H
#define SG_DSP_OVERSAMPLER_H

#include "dsp/kernels/kernels.h"

/* It may read this many source frames beyond what its filter needs, and write as many samples as they make. */
enum { SG_OVERSAMPLER_SLACK = (SG_PERIODS + 1) * SG_PERIOD };

typedef struct sg_oversampler sg_oversampler;

/* It makes `density` samples from each SG_PERIOD frames, and begins `early` samples before frame 0. `cutoff` is in
 * cycles for each frame. Null when there is no memory; sg_free frees it. */
sg_oversampler *sg_oversampler_create(sg_heap *heap, const sg_dsp *dsp, uint32_t density, uint32_t early,
                                      double cutoff);

void sg_oversample(const sg_oversampler *oversampler, const float *source, float *out, size_t count);

#endif
