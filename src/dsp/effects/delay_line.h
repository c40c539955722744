/* A delay line that is written and read a block at a time. Its first block is repeated past its end, so that every
 * block can be read in place, as one run. */
#ifndef SG_DSP_EFFECTS_DELAY_LINE_H
#define SG_DSP_EFFECTS_DELAY_LINE_H

#include "dsp/kernels/effect_kernels.h"

typedef struct sg_delay_line {
    float *samples;
    uint32_t length; /* in frames: two or more whole blocks */
    uint32_t at;     /* where the next block goes */
} sg_delay_line;

/* Takes its room from `memory` + `*used`, in floats. Null memory only counts. */
static inline sg_delay_line sg_make_line(uint32_t longest_delay, float *memory, size_t *used) {
    sg_delay_line line = {NULL, (longest_delay / SG_BLOCK + 2) * SG_BLOCK, 0};
    line.samples = memory ? memory + *used : NULL;
    *used += line.length + SG_BLOCK + 16; /* a cache line more, so that the lines do not compete for the same sets */
    return line;
}

/* Where to write the next block, before sg_delay_line_advance. */
static inline float *sg_delay_line_head(const sg_delay_line *line) {
    return line->samples + line->at;
}

static inline void sg_delay_line_advance(sg_delay_line *line, const sg_effect_kernels *kernels) {
    if (line->at == 0) {
        kernels->copy(line->samples, line->samples + line->length);
    }
    line->at = line->at + SG_BLOCK == line->length ? 0 : line->at + SG_BLOCK;
}

/* The last block that was written, delayed. */
static inline float *sg_delay_line_read(const sg_delay_line *line, uint32_t delay) {
    uint32_t back = SG_BLOCK + delay;
    return line->samples + (line->at >= back ? line->at - back : line->at + line->length - back);
}

#endif
