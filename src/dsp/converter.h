/* Transparent conversion between two fixed rates, for music as it is decoded. It adds no delay, and nothing folds
 * back. Its output does not depend on how it is cut into calls. */
#ifndef SG_DSP_CONVERTER_H
#define SG_DSP_CONVERTER_H

#include "dsp/dsp.h"

typedef struct sg_converter sg_converter;

/* The rates differ. It takes at most 128 KiB; null when there is no memory. */
sg_converter *sg_converter_create(sg_heap *heap, const sg_dsp *dsp, uint32_t from_rate, uint32_t to_rate);
void sg_converter_destroy(sg_heap *heap, sg_converter *converter);

/* How many source frames the filter reads on each side of a position: at most 2,048. */
uint32_t sg_converter_reach(const sg_converter *converter);

/* Converts one channel. Output `n` is the signal at source position (phase + n * from_rate) / to_rate, where `source`
 * points at position 0 and `phase`, below `to_rate`, is one that counting so from 0 can reach. The source should
 * be sanitized (sg_sanitize). */
void sg_convert(const sg_converter *converter, const float *source, uint32_t phase, float *out, size_t frames);

#endif
