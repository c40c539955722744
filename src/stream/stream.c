#include "stream/stream.h"

#include "base/error.h"

float sg_stream_fill(const sg_stream *stream) {
    const sg_ring *ring = &stream->ring;
    int phase = atomic_load(&stream->phase);
    if (phase != SG_STREAM_OPEN) {
        return phase == SG_STREAM_CLOSING ? 0 : SG_NO_WORK;
    }
    unsigned epoch = atomic_load(&ring->epoch);
    if (epoch != atomic_load(&ring->epoch_served)) {
        return 0;
    }
    if (sg_is_idle_epoch(epoch) || atomic_load(&ring->failed)) {
        return SG_NO_WORK;
    }
    if (!atomic_load(&stream->opened)) {
        return 0;
    }
    uint64_t runway = sg_ring_runway(ring);
    uint32_t frames = atomic_load(&stream->ring_frames);
    bool has_room = runway + SG_WRITE_STEP <= frames && atomic_load(&ring->written) < atomic_load(&ring->end);
    return has_room ? (float)runway / (float)frames : SG_NO_WORK;
}

static void close_file(sg_stream *stream, sg_heap *heap) {
    atomic_store(&stream->opened, false);
    sg_producer_close(&stream->producer, heap);
}

void sg_stream_release(sg_stream *stream, sg_heap *heap) {
    close_file(stream, heap);
    sg_free(heap, stream->cause);
    stream->cause = NULL;
    atomic_store(&stream->phase, SG_STREAM_FREE);
}

/* A virtual voice holds no file, decoder or ring, so a level may have thousands. */
static void serve_epoch(sg_stream *stream, sg_heap *heap, unsigned epoch) {
    atomic_store(&stream->ring.written, 0);
    stream->producer.window.sequential = false;
    if (sg_is_idle_epoch(epoch)) {
        close_file(stream, heap);
    }
    atomic_store(&stream->ring.epoch_served, epoch);
}

static segue_status produce(sg_stream *stream, const sg_stream_setting *setting, segue_error *error) {
    sg_producer *producer = &stream->producer;
    if (atomic_load(&stream->opened)) {
        segue_status status = sg_producer_step(producer, &stream->order, &stream->ring, error);
        if (producer->window.ended_early) {
            producer->window.ended_early = false;
            atomic_store(&stream->ended_early, true);
        }
        return status;
    }
    SG_TRY(sg_producer_open(producer, setting, &stream->order, &stream->ring, error));
    /* A file's origin goes with the file, which a stream with several takes closes after each pass. */
    bool has_takes = stream->order.looping == SG_LOOP_BARS && stream->order.stem.take_count > 1;
    stream->origin = has_takes ? stream->order.stem.takes[producer->take] : sg_file_origin(&producer->file);
    atomic_store(&stream->ring_frames, stream->ring.capacity);
    atomic_store(&stream->opened, true);
    return SEGUE_OK;
}

bool sg_stream_step(sg_stream *stream, const sg_stream_setting *setting) {
    int phase = atomic_load(&stream->phase);
    if (phase == SG_STREAM_CLOSING) {
        sg_stream_release(stream, setting->heap);
    }
    if (phase != SG_STREAM_OPEN) {
        return true;
    }
    unsigned epoch = atomic_load(&stream->ring.epoch);
    if (epoch != atomic_load(&stream->ring.epoch_served)) {
        serve_epoch(stream, setting->heap, epoch);
        return true;
    }
    if (sg_is_idle_epoch(epoch) || atomic_load(&stream->ring.failed)) {
        return true;
    }
    segue_error error;
    error.size = sizeof error;
    segue_status status = produce(stream, setting, &error);
    if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        stream->failure = status;
        stream->cause = sg_copy_text(setting->heap, error.message);
        atomic_store(&stream->ring.failed, true);
    }
    return status != SEGUE_NOT_READY;
}

segue_status sg_stream_poll(const sg_stream *stream, segue_error *error) {
    if (atomic_load(&stream->ring.failed)) {
        return sg_fail(error, stream->failure, "%s", sg_stream_cause(stream));
    }
    return atomic_load(&stream->opened) && sg_ring_prefilled(&stream->ring) ? SEGUE_OK : SEGUE_NOT_READY;
}
