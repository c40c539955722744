/* The worker's half of a stream: opens a file and keeps a ring full from it, one short step at a time. */
#ifndef SG_STREAM_FEEDER_H
#define SG_STREAM_FEEDER_H

#include "base/thread.h"
#include "dsp/converter.h"
#include "stream/passes.h"
#include "stream/ring.h"
#include "stream/tape.h"

typedef enum sg_looping {
    SG_LOOP_NONE,
    SG_LOOP_WHOLE,
    SG_LOOP_FILE, /* the file's own loop points, or else the whole */
    SG_LOOP_FRAMES,
    SG_LOOP_BARS
} sg_looping;

/* What to stream. Its strings last as long as the engine. */
typedef struct sg_stream_order {
    segue_files files;
    const char *path;
    const char *name; /* for diagnostics */
    bool may_end_early;
    sg_looping looping;
    uint64_t loop_begin; /* for SG_LOOP_FRAMES */
    uint64_t loop_end;
    sg_passes passes;    /* for SG_LOOP_BARS */
    uint64_t cursor;     /* where to start */
    uint64_t from_frame; /* or, unless 0, that place as a source frame */
} sg_stream_order;

/* What every stream of an engine shares. */
typedef struct sg_stream_setting {
    sg_heap *heap;
    const sg_dsp *dsp;
    uint32_t rate;
} sg_stream_setting;

/* All zero is closed. */
typedef struct sg_feeder {
    sg_file file;
    sg_tape tape;
    sg_converter *converter; /* null at the engine's own rate */
    uint32_t reach;
    float *ring_memory;
} sg_feeder;

/* These two give SEGUE_NOT_READY when the file, or a full ring, would make them wait. */
segue_status sg_feeder_open(sg_feeder *feeder, const sg_stream_setting *setting, const sg_stream_order *order,
                            sg_ring *ring, segue_error *error);
segue_status sg_feeder_step(sg_feeder *feeder, const sg_stream_setting *setting, const sg_stream_order *order,
                            sg_ring *ring, segue_error *error);

void sg_feeder_close(sg_feeder *feeder, sg_heap *heap);

#endif
