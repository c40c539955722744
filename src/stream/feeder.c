#include "stream/feeder.h"

#include "base/error.h"
#include "content/cue.h"

#include <string.h>

/* A ring holds up to a second, and at most half of the MiB that a stream may take. */
enum { LARGEST_RING = 65536, WRITE_STEP = 1024 };

static void choose_loop(sg_tape *tape, const sg_stream_order *order) {
    const segue_audio_info *info = sg_decoder_info(tape->decoder);
    const sg_passes *passes = &order->passes;
    tape->loops = order->looping != SG_LOOP_NONE;
    tape->loop_end = tape->loops ? info->frames : SG_NEVER;
    if (order->looping == SG_LOOP_FILE && info->has_loop) {
        tape->loop_begin = info->loop_begin;
        tape->loop_end = info->loop_end;
    } else if (order->looping == SG_LOOP_FRAMES) {
        tape->loop_begin = order->loop_begin;
        tape->loop_end = order->loop_end;
    } else if (order->looping == SG_LOOP_BARS) {
        tape->loop_begin = sg_beat_frame(passes->tempo, info->rate, passes->intro_beats);
        tape->loop_end = sg_beat_frame(passes->tempo, info->rate, passes->intro_beats + passes->loop_beats);
    }
}

static void publish_shape(const sg_tape *tape, uint32_t rate, sg_ring *ring) {
    atomic_store(&ring->loop_begin, tape->loop_begin);
    atomic_store(&ring->loop_end, tape->loop_end);
    if (!tape->loops && tape->length != SG_NEVER) {
        atomic_store(&ring->end, sg_scale_up(tape->length, rate, ring->source_rate));
    }
}

static bool make_ring(sg_feeder *feeder, const sg_stream_setting *setting, sg_ring *ring) {
    ring->capacity = LARGEST_RING;
    while (ring->capacity > setting->rate) {
        ring->capacity /= 2;
    }
    feeder->ring_memory = SG_NEW(setting->heap, float, (size_t)ring->capacity * feeder->tape.channels);
    if (!feeder->ring_memory) {
        return false;
    }
    ring->samples[0] = feeder->ring_memory;
    ring->samples[1] = feeder->ring_memory + (size_t)ring->capacity * (feeder->tape.channels - 1);
    return true;
}

static bool make_converter(sg_feeder *feeder, const sg_stream_setting *setting, uint32_t source_rate) {
    if (source_rate == setting->rate) {
        return true;
    }
    feeder->converter = sg_converter_create(setting->heap, setting->dsp, source_rate, setting->rate);
    feeder->reach = feeder->converter ? sg_converter_reach(feeder->converter) : 0;
    return feeder->converter != NULL;
}

segue_status sg_feeder_open(sg_feeder *feeder, const sg_stream_setting *setting, const sg_stream_order *order,
                            sg_ring *ring, segue_error *error) {
    sg_tape *tape = &feeder->tape;
    if (!tape->file) {
        SG_TRY(sg_file_open(&feeder->file, &order->files, order->path, error));
        tape->file = &feeder->file;
    }
    if (!sg_file_ready(&feeder->file)) {
        return SEGUE_NOT_READY;
    }
    SG_TRY(sg_decoder_open(setting->heap, &feeder->file, order->may_end_early, &tape->decoder, error));
    ring->source_rate = sg_decoder_info(tape->decoder)->rate;
    tape->may_end_early = order->may_end_early;
    choose_loop(tape, order);
    if (!make_converter(feeder, setting, ring->source_rate) ||
        !sg_tape_init(tape, setting->heap, SG_DECODE_STEP + 2 * (size_t)feeder->reach + 2) ||
        !make_ring(feeder, setting, ring)) {
        return sg_no_memory(error);
    }
    if (order->from_frame != 0) {
        atomic_store(&ring->read, sg_scale_up(order->from_frame, setting->rate, ring->source_rate));
    }
    publish_shape(tape, setting->rate, ring);
    return SEGUE_OK;
}

/* A run of ring frames, and where on the tape its first one lies. */
typedef struct run {
    uint64_t frames;
    int64_t position;
    uint32_t phase; /* in parts of the engine's rate */
} run;

/* Each pass of a section begins exactly on its loop's first source frame. Anything else is converted as one line. */
static run locate(const sg_feeder *feeder, const sg_stream_order *order, uint32_t rate, uint32_t source_rate,
                  uint64_t cursor) {
    const sg_passes *passes = &order->passes;
    const sg_tape *tape = &feeder->tape;
    uint64_t pass_begin = 0;
    uint64_t frames = SG_NEVER;
    if (order->looping == SG_LOOP_BARS && cursor < passes->first_frames) {
        frames = passes->first_frames - cursor;
    } else if (order->looping == SG_LOOP_BARS) {
        uint64_t repeats = (cursor - passes->first_frames) / passes->later_frames;
        pass_begin = tape->loop_end + repeats * (tape->loop_end - tape->loop_begin);
        cursor = (cursor - passes->first_frames) % passes->later_frames;
        frames = passes->later_frames - cursor;
    }
    return (run){.frames = SG_MIN(frames, sg_scale_down(SG_DECODE_STEP, rate, source_rate)),
                 .position = (int64_t)(pass_begin + sg_scale_down(cursor, source_rate, rate)),
                 .phase = (uint32_t)(cursor % rate * source_rate % rate)};
}

static void write_run(const sg_feeder *feeder, const run *next, sg_ring *ring, uint64_t cursor) {
    for (uint32_t channel = 0; channel < feeder->tape.channels; channel++) {
        const float *source = sg_tape_at(&feeder->tape, channel, next->position);
        float *out = ring->samples[channel] + cursor % ring->capacity;
        if (feeder->converter) {
            sg_convert(feeder->converter, source, next->phase, out, (size_t)next->frames);
        } else {
            memcpy(out, source, (size_t)next->frames * sizeof(float));
        }
    }
    atomic_store(&ring->written, cursor + next->frames);
}

segue_status sg_feeder_step(sg_feeder *feeder, const sg_stream_setting *setting, const sg_stream_order *order,
                            sg_ring *ring, segue_error *error) {
    uint64_t read = atomic_load(&ring->read);
    uint64_t written = atomic_load(&ring->written);
    uint64_t end = atomic_load(&ring->end);
    uint64_t cursor = SG_MAX(read, written);
    if (cursor >= end) {
        atomic_store(&ring->written, cursor);
        return SEGUE_NOT_READY;
    }
    if (cursor - read + WRITE_STEP > ring->capacity) {
        return SEGUE_NOT_READY;
    }
    run next = locate(feeder, order, setting->rate, ring->source_rate, cursor);
    /* Steps end on multiples of their size, so none runs over the ring's edge. */
    next.frames = SG_MIN(SG_MIN(next.frames, end - cursor), WRITE_STEP - cursor % WRITE_STEP);
    int64_t first = next.position - feeder->reach;
    int64_t last = next.position + (int64_t)((next.phase + (next.frames - 1) * ring->source_rate) / setting->rate);
    if (sg_tape_holds(&feeder->tape, first, last + feeder->reach + 1)) {
        write_run(feeder, &next, ring, cursor);
        return SEGUE_OK;
    }
    SG_TRY(sg_tape_wind(&feeder->tape, first, error));
    publish_shape(&feeder->tape, setting->rate, ring);
    return SEGUE_OK;
}

void sg_feeder_close(sg_feeder *feeder, sg_heap *heap) {
    sg_free(heap, feeder->ring_memory);
    sg_tape_free(&feeder->tape, heap);
    if (feeder->converter) {
        sg_converter_destroy(heap, feeder->converter);
    }
    sg_decoder_close(feeder->tape.decoder);
    sg_file_close(&feeder->file);
    *feeder = (sg_feeder){0};
}
