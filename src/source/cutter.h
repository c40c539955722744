/* Gives a part of a decoder's audio, with its cut edges faded and its loop's seam blended. Clips and streams both read
 * through this, so a sound has the same samples however it is held. */
#ifndef SG_SOURCE_CUTTER_H
#define SG_SOURCE_CUTTER_H

#include "source/decoder.h"

/* In frames. All zero leaves the audio as it is. */
typedef struct sg_cut_points {
    uint64_t begin; /* of the source */
    uint64_t end;   /* 0 for the source's own */

    /* From `begin`: the `blend` frames before `blend_end` fade into those that start at `blend_from`. */
    uint64_t blend_from;
    uint64_t blend_end;
    uint32_t blend;

    uint16_t fade_in;
    uint16_t fade_out;
} sg_cut_points;

/* All zero is closed. */
typedef struct sg_cutter {
    sg_decoder *decoder;
    const sg_file *file;
    sg_cut_points cut;
    uint64_t frames;
    uint64_t at; /* the next frame to give; like the rest, it counts from the cut's `begin` */
    uint64_t decoder_at;
    float *kept; /* the frames from `blend_from` */
    uint32_t kept_frames;
} sg_cutter;

/* For a decoder that is newly open, and a cut that fits its audio. The decoder stays the caller's. */
segue_status sg_cutter_open(sg_cutter *cutter, sg_heap *heap, sg_decoder *decoder, const sg_file *file,
                            const sg_cut_points *cut, segue_error *error);
void sg_cutter_close(sg_cutter *cutter, sg_heap *heap);

/* As the decoder's, but a read gives SEGUE_NOT_READY where a blend takes it to a part of the file that is not ready. */
segue_status sg_cutter_read(sg_cutter *cutter, float *samples, size_t frames, size_t *got, segue_error *error);
segue_status sg_cutter_seek(sg_cutter *cutter, uint64_t frame, segue_error *error);

#endif
