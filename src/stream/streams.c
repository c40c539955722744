#include "stream/streams.h"

#include "base/error.h"

/* The control thread moves a stream from IDLE to OPEN and on to CLOSING; its worker moves it back to IDLE. */
enum { IDLE, OPEN, CLOSING };

static segue_status feed(sg_stream *stream) {
    if (atomic_load(&stream->opened)) {
        segue_status status =
            sg_feeder_step(&stream->feeder, stream->setting, &stream->order, &stream->ring, &stream->error);
        if (stream->feeder.tape.ended_early) {
            stream->feeder.tape.ended_early = false;
            atomic_store(&stream->ended_early, true);
        }
        return status;
    }
    SG_TRY(sg_feeder_open(&stream->feeder, stream->setting, &stream->order, &stream->ring, &stream->error));
    (void)snprintf(stream->origin, sizeof stream->origin, "%s", sg_file_origin(&stream->feeder.file));
    atomic_store(&stream->opened, true);
    return SEGUE_OK;
}

static sg_pace step(void *user) {
    sg_stream *stream = user;
    int phase = atomic_load(&stream->phase);
    if (phase == CLOSING) {
        sg_feeder_close(&stream->feeder, stream->setting->heap);
        atomic_store(&stream->phase, IDLE);
        return SG_BUSY;
    }
    if (phase == IDLE || atomic_load(&stream->ring.failed)) {
        return SG_IDLE;
    }
    segue_status status = feed(stream);
    if (status == SEGUE_NOT_READY) {
        return SG_WAITING;
    }
    if (status != SEGUE_OK) {
        stream->failure = status;
        atomic_store(&stream->ring.failed, true);
    }
    return SG_BUSY;
}

segue_status sg_streams_init(sg_streams *streams, const sg_stream_setting *setting, uint32_t capacity, bool threads,
                             segue_error *error) {
    streams->setting = *setting;
    streams->instances = SG_NEW(setting->heap, sg_stream, capacity);
    if (!streams->instances) {
        return sg_no_memory(error);
    }
    streams->capacity = capacity;
    for (uint32_t i = 0; i < capacity; i++) {
        sg_stream *stream = &streams->instances[i];
        stream->setting = &streams->setting;
        stream->error.size = sizeof stream->error;
        if (threads) {
            SG_TRY(sg_thread_start(setting->heap, "a stream", step, stream, &stream->thread, error));
        }
    }
    return SEGUE_OK;
}

void sg_streams_free(sg_streams *streams) {
    for (uint32_t i = 0; i < streams->capacity; i++) {
        sg_thread_stop(streams->setting.heap, streams->instances[i].thread);
        sg_feeder_close(&streams->instances[i].feeder, streams->setting.heap);
    }
    sg_free(streams->setting.heap, streams->instances);
}

bool sg_streams_work(sg_streams *streams) {
    bool worked = false;
    for (uint32_t i = 0; i < streams->capacity; i++) {
        while (!streams->instances[i].thread && step(&streams->instances[i]) == SG_BUSY) {
            worked = true;
        }
    }
    return worked;
}

uint32_t sg_streams_idle(const sg_streams *streams) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < streams->capacity; i++) {
        count += atomic_load(&streams->instances[i].phase) == IDLE;
    }
    return count;
}

sg_stream *sg_stream_open(sg_streams *streams, const sg_stream_order *order) {
    sg_stream *stream = streams->instances;
    while (atomic_load(&stream->phase) != IDLE) {
        stream++;
    }
    stream->order = *order;
    stream->ring = (sg_ring){.read = order->cursor, .end = SG_NEVER, .loop_end = SG_NEVER};
    stream->starvations = 0;
    atomic_store(&stream->opened, false);
    atomic_store(&stream->ended_early, false);
    atomic_store(&stream->phase, OPEN);
    sg_thread_wake(stream->thread);
    streams->open_count++;
    streams->open_peak = SG_MAX(streams->open_peak, streams->open_count);
    return stream;
}

void sg_stream_close(sg_streams *streams, sg_stream *stream) {
    atomic_store(&stream->phase, CLOSING);
    sg_thread_wake(stream->thread);
    streams->open_count--;
}

bool sg_stream_is_open(const sg_stream *stream) {
    return atomic_load(&stream->phase) == OPEN;
}

segue_status sg_stream_poll(const sg_stream *stream, segue_error *error) {
    if (atomic_load(&stream->ring.failed)) {
        return sg_fail(error, stream->failure, "%s", stream->error.message);
    }
    return atomic_load(&stream->opened) && sg_ring_prefilled(&stream->ring) ? SEGUE_OK : SEGUE_NOT_READY;
}
