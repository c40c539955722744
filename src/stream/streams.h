/* An engine's stream instances. Each has a thread of its own, so that one blocked read starves no other stream.
 * Everything here is for the control thread, and allocates nothing after sg_streams_init. */
#ifndef SG_STREAM_STREAMS_H
#define SG_STREAM_STREAMS_H

#include "stream/feeder.h"

typedef struct sg_stream {
    sg_ring ring;
    sg_stream_order order;
    atomic_int phase;
    atomic_bool opened;      /* the ring is set up, and `origin` written */
    atomic_bool ended_early; /* and played as far as it decodes */
    char origin[512];
    segue_status failure; /* these two are written before the ring's `failed` */
    segue_error error;
    uint32_t starvations;
    const sg_stream_setting *setting;
    sg_feeder feeder;
    sg_thread *thread;
} sg_stream;

typedef struct sg_streams {
    sg_stream_setting setting;
    sg_stream *instances;
    uint32_t capacity;
    uint32_t open_count;
    uint32_t open_peak;
} sg_streams;

segue_status sg_streams_init(sg_streams *streams, const sg_stream_setting *setting, uint32_t capacity, bool threads,
                             segue_error *error);
void sg_streams_free(sg_streams *streams);

/* Does the workers' jobs where they have no threads, until all would wait. Says whether there was any. */
bool sg_streams_work(sg_streams *streams);

/* Instances that nobody holds; a worker may still be leaving some of them. */
static inline uint32_t sg_streams_spare(const sg_streams *streams) {
    return streams->capacity - streams->open_count;
}

/* Instances that can be opened now. */
uint32_t sg_streams_idle(const sg_streams *streams);

/* One is idle. */
sg_stream *sg_stream_open(sg_streams *streams, const sg_stream_order *order);

/* The renderer no longer reads its ring. */
void sg_stream_close(sg_streams *streams, sg_stream *stream);

bool sg_stream_is_open(const sg_stream *stream);

/* SEGUE_OK once prefilled, SEGUE_NOT_READY before, or its failure. */
segue_status sg_stream_poll(const sg_stream *stream, segue_error *error);

#endif
