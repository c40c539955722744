/* One file on its way into one ring, and the steps that a worker takes for it. */
#ifndef SG_STREAM_STREAM_H
#define SG_STREAM_STREAM_H

#include "stream/producer.h"

/* The control thread moves a stream from FREE to OPEN and on to CLOSING; a worker moves it back to FREE. */
typedef enum sg_stream_phase { SG_STREAM_FREE, SG_STREAM_OPEN, SG_STREAM_CLOSING } sg_stream_phase;

typedef struct sg_stream {
    /* What every worker reads as it looks for the emptiest ring. */
    atomic_int phase;
    atomic_bool opened;    /* the ring is set up, and `origin` written */
    atomic_bool taken;     /* by the one worker who may touch `producer` */
    atomic_uint waited_in; /* the latest round of the workers in which its file was not ready */
    atomic_uint ring_frames;
    sg_ring ring;

    sg_stream_order order;
    atomic_bool ended_early; /* and played as far as it decodes */
    const char *origin;
    segue_status failure; /* these two are written before the ring's `failed` */
    char *cause;          /* null if there was no memory for it */
    uint32_t starvations;
    sg_producer producer;
} sg_stream;

#define SG_NO_WORK 2.0F

/* How full its ring is, 0 to 1, or SG_NO_WORK if a step would do nothing. Any thread. */
float sg_stream_fill(const sg_stream *stream);

/* One short step, by the worker who has taken it. False if it would have to wait. */
bool sg_stream_step(sg_stream *stream, const sg_stream_setting *setting);

/* Frees all that it holds. No worker can be in it. */
void sg_stream_release(sg_stream *stream, sg_heap *heap);

static inline bool sg_stream_is_open(const sg_stream *stream) {
    return atomic_load(&stream->phase) == SG_STREAM_OPEN;
}

/* SEGUE_OK once prefilled, SEGUE_NOT_READY before, or its failure. Control thread. */
segue_status sg_stream_poll(const sg_stream *stream, segue_error *error);

/* Why it has failed. */
static inline const char *sg_stream_cause(const sg_stream *stream) {
    return stream->cause ? stream->cause : "out of memory";
}

#endif
