/* The energy of a mix as ITU-R BS.1770 weighs it: by frequency, and by where each speaker stands. */
#ifndef SG_DSP_LOUDNESS_H
#define SG_DSP_LOUDNESS_H

#include "dsp/kernels/kernels.h"

typedef struct sg_loudness {
    const sg_dsp *dsp;
    sg_leap weighting;
    float states[SG_MAX_CHANNELS][SG_LEAP_STATES];
} sg_loudness;

void sg_loudness_init(sg_loudness *meter, const sg_dsp *dsp, uint32_t rate);

/* The sum of one block's weighted squares. */
double sg_loudness_run(sg_loudness *meter, const sg_planes *mix, uint32_t channels);

#endif
