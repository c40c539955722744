/* Reads one audio source for a definition, in short steps: its header for music, all its samples for a sound. */
#ifndef SG_LOADER_INTAKE_H
#define SG_LOADER_INTAKE_H

#include "loader/store.h"
#include "source/decoder.h"

/* Decoded audio that waits to become a clip. */
typedef struct sg_samples {
    float *values;
    uint64_t digest;
} sg_samples;

/* All zero is idle. */
typedef struct sg_intake {
    sg_file file;
    sg_decoder *decoder;
    size_t frames;
    size_t capacity;
    bool begun;
} sg_intake;

/* One step. It sets `*done` with `use->info` filled in and, for a `sound`, either `use->clip` or `samples`.
 * SEGUE_NOT_READY when the file would make it wait. */
segue_status sg_intake_step(sg_intake *intake, sg_store *store, const sg_sound_def *sound, sg_source_use *use,
                            sg_samples *samples, bool *done, segue_error *error);

void sg_intake_close(sg_intake *intake);

#endif
