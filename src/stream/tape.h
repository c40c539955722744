/* A window that slides along a source with its loop unrolled and silence on both sides, so that a filter can read
 * across the start, the seam and the end as if they were not there. */
#ifndef SG_STREAM_TAPE_H
#define SG_STREAM_TAPE_H

#include "source/decoder.h"

/* The caller fills in everything down to `may_end_early`, then calls sg_tape_init. */
typedef struct sg_tape {
    sg_file *file;
    sg_decoder *decoder;
    uint64_t loop_begin;
    uint64_t loop_end; /* SG_NEVER for no loop */
    bool loops;
    bool may_end_early; /* a player cannot mend an old disc */

    bool ended_early;
    uint64_t length; /* SG_NEVER until the end is found */
    uint64_t decoder_at;
    bool under_way;
    uint32_t channels;
    float *window[2];
    float *decoded;
    size_t capacity;
    int64_t begin;
    int64_t end;
} sg_tape;

/* `span` is the most that will be asked for at once. */
bool sg_tape_init(sg_tape *tape, sg_heap *heap, size_t span);
void sg_tape_free(sg_tape *tape, sg_heap *heap);

static inline bool sg_tape_holds(const sg_tape *tape, int64_t begin, int64_t end) {
    return tape->begin <= begin && end <= tape->end;
}

static inline const float *sg_tape_at(const sg_tape *tape, uint32_t channel, int64_t frame) {
    return tape->window[channel] + (frame - tape->begin);
}

/* Takes one step toward holding the frames from `begin` on. SEGUE_NOT_READY when the file would make it wait. */
segue_status sg_tape_wind(sg_tape *tape, int64_t begin, segue_error *error);

#endif
