#ifndef SG_DSP_DSP_PRIVATE_H
#define SG_DSP_DSP_PRIVATE_H

#include "dsp/kernels/kernels.h"
#include "dsp/sinc.h"

struct sg_dsp {
    sg_kernels kernels;
    sg_sinc sinc;
};

#endif
