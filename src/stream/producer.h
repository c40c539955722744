/* The worker's half of a stream: opens a file and keeps a ring full from it, one short step at a time. */
#ifndef SG_STREAM_PRODUCER_H
#define SG_STREAM_PRODUCER_H

#include "dsp/converter.h"
#include "stream/passes.h"
#include "stream/ring.h"
#include "stream/window.h"

enum { SG_WRITE_STEP = 1024 }; /* frames */

typedef enum sg_looping {
    SG_LOOP_NONE,
    SG_LOOP_WHOLE,
    SG_LOOP_FILE, /* the file's own loop points, or else the whole */
    SG_LOOP_FRAMES,
    SG_LOOP_BARS
} sg_looping;

enum { SG_JOIN_FRAMES = 8 };

/* What the file of a streamed sound was like when the sound loaded. A voice relies on that, so it is checked. */
typedef struct sg_expected {
    uint64_t file_bytes;
    uint64_t frames;
    uint32_t rate;
    uint32_t channels;
    uint32_t join_at; /* the ring takes over from the resident head here, with these frames in both */
    uint32_t join_frames;
    float join[2][SG_JOIN_FRAMES];
} sg_expected;

/* One lane of one layer of a cue's section. */
typedef struct sg_stem_order {
    sg_passes passes;
    sg_time loop_begin; /* in the stem, whatever its rate */
    sg_time loop_end;
    uint32_t lane;
    bool is_last;  /* it is played once, and nothing follows */
    bool is_short; /* one of its takes is known to end before the loop does */
    uint64_t seed; /* these two pick a take for each pass */
    uint32_t turn;
    uint32_t take_count;
    const char *takes[SG_MAX_TAKES]; /* their paths */
} sg_stem_order;

/* What to stream. Its strings last as long as the engine. */
typedef struct sg_stream_order {
    segue_files files;
    const char *path;
    const char *name; /* for diagnostics */
    bool may_end_early;
    sg_looping looping;
    uint64_t loop_begin; /* for SG_LOOP_FRAMES */
    uint64_t loop_end;   /* 0 for the file's end */
    uint64_t cursor;     /* where to start */
    uint64_t from_frame; /* or, unless 0, that place as a source frame */

    /* For a voice, whose ring is at the source's own rate. */
    uint32_t voice_ring_frames; /* 0 for music */
    bool mono;
    sg_cut_points cut;
    union {
        sg_expected expected;
        sg_stem_order stem; /* for SG_LOOP_BARS, which no voice has */
    };
} sg_stream_order;

/* What every stream of an engine shares. */
typedef struct sg_stream_setting {
    sg_heap *heap;
    const sg_dsp *dsp;
    uint32_t rate;
} sg_stream_setting;

/* All zero is closed. */
typedef struct sg_producer {
    const sg_stream_setting *setting;
    sg_file file;
    sg_window window;
    sg_converter *converter; /* null at the engine's own rate */
    uint32_t reach;
    uint32_t rate; /* the ring's */
    uint32_t source_rate;
    uint32_t take; /* that the file is */
    bool is_open;  /* the file, up to its window */
    float *ring_memory;
} sg_producer;

/* These two give SEGUE_NOT_READY when the file, or a full ring, would make them wait. */
segue_status sg_producer_open(sg_producer *producer, const sg_stream_setting *setting, const sg_stream_order *order,
                              sg_ring *ring, segue_error *error);
segue_status sg_producer_step(sg_producer *producer, const sg_stream_order *order, sg_ring *ring, segue_error *error);

void sg_producer_close(sg_producer *producer, sg_heap *heap);

#endif
