/* The windowed sinc from which every low-pass filter is cut. It is flat to 0.95 of its cutoff, and 100 dB down from
 * SG_SINC_STOP times it. */
#ifndef SG_DSP_SINC_H
#define SG_DSP_SINC_H

#include <stddef.h>
#include <stdint.h>

#define SG_SINC_STOP 1.057

enum {
    SG_SINC_ZEROS = 56,   /* crossings on each side */
    SG_SINC_DENSITY = 32, /* points for each crossing */
};

typedef struct sg_sinc {
    float points[SG_SINC_ZEROS * SG_SINC_DENSITY + 3]; /* from one point before the middle */
} sg_sinc;

void sg_sinc_init(sg_sinc *sinc);

/* Half the taps of a filter whose `cutoff` is in cycles for each frame: a multiple of 4. */
uint32_t sg_sinc_reach(double cutoff);

/* Fills in the taps for frames 1 - reach to reach, which give the signal at `fraction` past frame 0. */
void sg_sinc_taps(const sg_sinc *sinc, double cutoff, double fraction, float *taps, size_t stride);

#endif
