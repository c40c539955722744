#include "stream/window.h"

#include "base/error.h"
#include "base/numbers.h"
#include "dsp/dsp.h"
#include "stream/ring.h"

#include <inttypes.h>
#include <string.h>

/* A jump this short is decoded through. A waiting section is aimed at one boundary after another, and on a disk whose
 * seeks take longer than a beat it would otherwise never be ready. */
enum { CATCH_UP_SECONDS = 8 };

bool sg_window_init(sg_window *window, sg_heap *heap, size_t span) {
    uint32_t decoded_channels = sg_decoder_info(window->decoder)->channels;
    window->channels = window->mono ? 1 : decoded_channels;
    window->length = SG_NEVER;
    window->capacity = span + 2 * SG_DECODE_STEP;
    window->decoded = SG_NEW(heap, float, SG_DECODE_STEP *decoded_channels + window->capacity * window->channels);
    for (uint32_t channel = 0; window->decoded && channel < window->channels; channel++) {
        window->samples[channel] = window->decoded + SG_DECODE_STEP * decoded_channels + channel * window->capacity;
    }
    return window->decoded != NULL;
}

void sg_window_free(sg_window *window, sg_heap *heap) {
    sg_free(heap, window->decoded);
    sg_cutter_close(&window->cutter, heap);
}

static float *free_part(const sg_window *window, uint32_t channel) {
    return window->samples[channel] + (window->end - window->begin);
}

/* Keeps what is wanted and a step of history, from which a short loop is repeated without seeking. */
static void make_room(sg_window *window, int64_t wanted) {
    if (wanted < window->begin || wanted > window->end) {
        window->begin = window->end = wanted;
    }
    if ((size_t)(window->end - window->begin) + SG_DECODE_STEP <= window->capacity) {
        return;
    }
    int64_t kept = SG_MIN(wanted, window->end - SG_DECODE_STEP);
    for (uint32_t channel = 0; channel < window->channels; channel++) {
        memmove(window->samples[channel], sg_window_at(window, channel, kept),
                (size_t)(window->end - kept) * sizeof(float));
    }
    window->begin = kept;
}

static void append_silence(sg_window *window, size_t frames) {
    for (uint32_t channel = 0; channel < window->channels; channel++) {
        memset(free_part(window, channel), 0, frames * sizeof(float));
    }
    window->end += (int64_t)frames;
}

static void append_echo(sg_window *window, size_t distance, size_t frames) {
    for (uint32_t channel = 0; channel < window->channels; channel++) {
        float *to = free_part(window, channel);
        const float *from = to - distance;
        for (size_t i = 0; i < frames; i++) {
            to[i] = from[i];
        }
    }
    window->end += (int64_t)frames;
}

/* Compilers vectorise it only for a stride that they know. */
static inline void take_channel(const float *from, size_t stride, size_t frames, float *restrict to) {
    for (size_t i = 0; i < frames; i++) {
        to[i] = sg_sanitize(from[i * stride]);
    }
}

static void append_decoded(sg_window *window, size_t frames) {
    if (window->channels < sg_decoder_info(window->decoder)->channels) {
        for (size_t i = 0; i < frames; i++) {
            window->decoded[i] = window->decoded[2 * i] / 2 + window->decoded[2 * i + 1] / 2;
        }
    }
    for (uint32_t channel = 0; channel < window->channels; channel++) {
        if (window->channels == 1) {
            take_channel(window->decoded, 1, frames, free_part(window, channel));
        } else {
            take_channel(window->decoded + channel, 2, frames, free_part(window, channel));
        }
    }
    window->end += (int64_t)frames;
}

static segue_status note_end(sg_window *window, uint64_t length, segue_error *error) {
    window->length = length;
    if (length == 0) {
        return sg_fail(error, SEGUE_BAD_AUDIO, "%s: has no frames", window->file->path);
    }
    if (window->loops && window->may_end_early) {
        window->loop_begin = window->loop_begin < length ? window->loop_begin : 0;
        window->loop_end = length;
    }
    /* A loop in bars may be one frame longer than its stems, as exporters round either way. */
    if (window->loops && !window->may_be_short && window->loop_end > length + 1) {
        return sg_fail(error, SEGUE_BAD_AUDIO, "%s: has %" PRIu64 " frames, but its loop ends at frame %" PRIu64,
                       window->file->path, length, window->loop_end);
    }
    return SEGUE_OK;
}

static segue_status decode(sg_window *window, uint64_t frames, bool keep, segue_error *error) {
    size_t got = 0;
    size_t step = (size_t)SG_MIN(frames, SG_DECODE_STEP);
    segue_status status = sg_cutter_read(&window->cutter, window->decoded, step, &got, error);
    if (status == SEGUE_ENDS_EARLY && window->may_end_early) {
        window->ended_early = true;
        return note_end(window, window->decoder_at, error);
    }
    SG_TRY(status);
    if (got == 0) {
        return note_end(window, window->decoder_at, error);
    }
    window->decoder_at += got;
    window->sequential = true;
    if (keep) {
        append_decoded(window, got);
    }
    return SEGUE_OK;
}

static segue_status read_source(sg_window *window, uint64_t frame, segue_error *error) {
    const segue_audio_info *info = sg_decoder_info(window->decoder);
    if (!sg_file_ready(window->file)) {
        return SEGUE_NOT_READY;
    }
    if (frame == window->decoder_at) {
        return decode(window, window->loop_end - frame, true, error);
    }
    if (frame >= window->cutter.frames) {
        return note_end(window, window->cutter.frames, error);
    }
    if (window->sequential && frame > window->decoder_at &&
        frame - window->decoder_at < CATCH_UP_SECONDS * info->rate) {
        return decode(window, frame - window->decoder_at, false, error);
    }
    window->decoder_at = frame;
    return sg_cutter_seek(&window->cutter, frame, error);
}

segue_status sg_window_advance(sg_window *window, int64_t begin, segue_error *error) {
    make_room(window, begin);
    if (window->end < 0) {
        append_silence(window, (size_t)SG_MIN(-window->end, SG_DECODE_STEP));
        return SEGUE_OK;
    }
    uint64_t held = (uint64_t)(window->end - window->begin);
    uint64_t period = window->loop_end - window->loop_begin;
    uint64_t frame = sg_wrap_into_loop((uint64_t)window->end, window->loop_begin, window->loop_end);
    if ((uint64_t)window->end >= window->loop_end && period <= held) {
        append_echo(window, (size_t)period, SG_DECODE_STEP);
    } else if (frame < window->length) {
        return read_source(window, frame, error);
    } else if (window->loops && held > 0 && window->loop_end == window->length + 1) {
        append_echo(window, 1, 1);
    } else {
        append_silence(window, (size_t)SG_MIN(window->loop_end - frame, SG_DECODE_STEP));
    }
    return SEGUE_OK;
}
