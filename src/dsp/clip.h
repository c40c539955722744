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

/* Makes a clip in short steps, since without threads they are taken between a game's frames, or between blocks. */
typedef struct sg_clip_maker sg_clip_maker;

/* `samples` are interleaved and finite, and outlive the maker. Null when there is no memory. */
sg_clip_maker *sg_clip_maker_create(sg_heap *heap, const sg_dsp *dsp, const sg_clip_shape *shape, const float *samples);

/* The last step sets `*clip`, which is then the caller's. False when there is no memory. */
bool sg_clip_maker_step(sg_clip_maker *maker, sg_clip **clip);

/* Null is ignored. */
void sg_clip_maker_destroy(sg_clip_maker *maker);

void sg_clip_destroy(sg_heap *heap, sg_clip *clip);

#endif
