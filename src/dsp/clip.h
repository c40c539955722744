/* A resident source, prepared for one engine rate and one pair of loop points. Immutable, so voices share it. */
#ifndef SG_DSP_CLIP_H
#define SG_DSP_CLIP_H

#include "dsp/dsp.h"

typedef struct sg_clip_shape {
    uint64_t frames;
    uint64_t loop_begin; /* source frames; both 0 for no loop */
    uint64_t loop_end;
    uint32_t channels;
    uint32_t source_rate;
    uint32_t engine_rate;
} sg_clip_shape;

typedef struct sg_clip sg_clip;

/* The memory that such a clip takes, or SG_NEVER if it is too long to be played. */
uint64_t sg_clip_bytes(const sg_clip_shape *shape);

/* `samples` are interleaved and finite. Null when there is no memory. */
sg_clip *sg_clip_create(sg_heap *heap, const sg_dsp *dsp, const sg_clip_shape *shape, const float *samples);
void sg_clip_destroy(sg_heap *heap, sg_clip *clip);

#endif
