/* The energy of a mix as ITU-R BS.1770 weighs it: by frequency, and by where each speaker stands. */
#ifndef SG_DSP_LOUDNESS_H
#define SG_DSP_LOUDNESS_H

#include "dsp/dsp.h"

/* A high shelf, and then a high-pass. Each state takes its filter's input, and need not wait for its output. */
typedef struct sg_loudness {
    double shelf_direct, shelf_inputs[2], shelf_poles[2];
    double pass_inputs[2], pass_poles[2];
    double memory[SG_MAX_CHANNELS / 2][4][2]; /* of each pair of channels */
} sg_loudness;

void sg_loudness_init(sg_loudness *meter, uint32_t rate);

/* The sum of one block's weighted squares. */
double sg_loudness_run(sg_loudness *meter, const sg_planes *mix, uint32_t channels);

#endif
