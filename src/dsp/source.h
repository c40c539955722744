/* What a playhead reads: PCM at its own sample rate, in memory or through a callback. */
#ifndef SG_DSP_SOURCE_H
#define SG_DSP_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum sg_depth {
    SG_DEPTH_16,    /* every sample is a 16-bit integer over 32768, and is kept so */
    SG_DEPTH_FLOAT, /* kept exactly, as floats */
    SG_DEPTH_LOSSY  /* clips only: scaled to its peak, then rounded to 16 bits */
} sg_depth;

typedef struct sg_clip_shape {
    uint64_t frames;     /* SG_NEVER for a voice that the game feeds */
    uint64_t loop_begin; /* source frames; both 0 for no loop */
    uint64_t loop_end;
    uint32_t channels;
    uint32_t source_rate;
    uint32_t engine_rate;
    sg_depth depth;
    bool fast; /* `load: fast` */
} sg_clip_shape;

typedef struct sg_clip sg_clip;

typedef struct sg_source {
    sg_clip_shape shape;
    const sg_clip *clip; /* null for a source that is not in memory, which has `read` instead */

    /* Copies frames [first, first + count) of one channel to `out`, as int16_t or sanitized floats by shape.depth.
     * Frames count along the source with its loop unrolled, and are zero before 0 and past the end. It is called on the
     * render thread. The same samples give the same output as a clip of this shape, to the bit. */
    void (*read)(const struct sg_source *source, uint32_t channel, int64_t first, size_t count, void *out);
} sg_source;

/* The most frames before sg_playhead_frame that any rate reads from a source of this shape. */
uint32_t sg_source_history(const sg_clip_shape *shape);

#endif
