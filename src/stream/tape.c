#include "stream/tape.h"

#include "base/error.h"
#include "base/numbers.h"
#include "dsp/dsp.h"
#include "stream/ring.h"

#include <inttypes.h>
#include <string.h>

/* A jump this short is decoded through. A waiting section is aimed at one boundary after another, and on a disk whose
 * seeks take longer than a beat it would otherwise never be ready. */
enum { CATCH_UP_SECONDS = 8 };

bool sg_tape_init(sg_tape *tape, sg_heap *heap, size_t span) {
    tape->channels = sg_decoder_info(tape->decoder)->channels;
    tape->length = SG_NEVER;
    tape->capacity = span + 2 * SG_DECODE_STEP;
    tape->decoded = SG_NEW(heap, float, (SG_DECODE_STEP + tape->capacity) * tape->channels);
    for (uint32_t channel = 0; tape->decoded && channel < tape->channels; channel++) {
        tape->window[channel] = tape->decoded + SG_DECODE_STEP * tape->channels + channel * tape->capacity;
    }
    return tape->decoded != NULL;
}

void sg_tape_free(sg_tape *tape, sg_heap *heap) {
    sg_free(heap, tape->decoded);
}

static float *window_end(const sg_tape *tape, uint32_t channel) {
    return tape->window[channel] + (tape->end - tape->begin);
}

/* Keeps what is wanted and a step of history, from which a short loop is repeated without seeking. */
static void make_room(sg_tape *tape, int64_t wanted) {
    if (wanted < tape->begin || wanted > tape->end) {
        tape->begin = tape->end = wanted;
    }
    if ((size_t)(tape->end - tape->begin) + SG_DECODE_STEP <= tape->capacity) {
        return;
    }
    int64_t kept = SG_MIN(wanted, tape->end - SG_DECODE_STEP);
    for (uint32_t channel = 0; channel < tape->channels; channel++) {
        memmove(tape->window[channel], sg_tape_at(tape, channel, kept), (size_t)(tape->end - kept) * sizeof(float));
    }
    tape->begin = kept;
}

static void append_silence(sg_tape *tape, size_t frames) {
    for (uint32_t channel = 0; channel < tape->channels; channel++) {
        memset(window_end(tape, channel), 0, frames * sizeof(float));
    }
    tape->end += (int64_t)frames;
}

static void append_echo(sg_tape *tape, size_t distance, size_t frames) {
    for (uint32_t channel = 0; channel < tape->channels; channel++) {
        float *to = window_end(tape, channel);
        const float *from = to - distance;
        for (size_t i = 0; i < frames; i++) {
            to[i] = from[i];
        }
    }
    tape->end += (int64_t)frames;
}

static void append_decoded(sg_tape *tape, size_t frames) {
    for (uint32_t channel = 0; channel < tape->channels; channel++) {
        float *to = window_end(tape, channel);
        for (size_t i = 0; i < frames; i++) {
            to[i] = sg_tame(tape->decoded[i * tape->channels + channel]);
        }
    }
    tape->end += (int64_t)frames;
}

static segue_status note_end(sg_tape *tape, uint64_t length, segue_error *error) {
    tape->length = length;
    if (length == 0) {
        return sg_fail(error, SEGUE_BAD_AUDIO, "%s: has no frames", tape->file->path);
    }
    if (tape->loops && tape->may_end_early) {
        tape->loop_begin = tape->loop_begin < length ? tape->loop_begin : 0;
        tape->loop_end = length;
    }
    /* A loop in bars may be one frame longer than its stems, as exporters round either way. */
    if (tape->loops && tape->loop_end > length + 1) {
        return sg_fail(error, SEGUE_BAD_AUDIO, "%s: has %" PRIu64 " frames, but its loop ends at frame %" PRIu64,
                       tape->file->path, length, tape->loop_end);
    }
    return SEGUE_OK;
}

static segue_status decode(sg_tape *tape, uint64_t frames, bool keep, segue_error *error) {
    size_t got = 0;
    size_t step = (size_t)SG_MIN(frames, SG_DECODE_STEP);
    segue_status status = sg_decoder_read(tape->decoder, tape->decoded, step, &got, error);
    if (status == SEGUE_ENDS_EARLY && tape->may_end_early) {
        tape->ended_early = true;
        return note_end(tape, tape->decoder_at, error);
    }
    SG_TRY(status);
    if (got == 0) {
        return note_end(tape, tape->decoder_at, error);
    }
    tape->decoder_at += got;
    tape->under_way = true;
    if (keep) {
        append_decoded(tape, got);
    }
    return SEGUE_OK;
}

static segue_status read_source(sg_tape *tape, uint64_t frame, segue_error *error) {
    const segue_audio_info *info = sg_decoder_info(tape->decoder);
    if (!sg_file_ready(tape->file)) {
        return SEGUE_NOT_READY;
    }
    if (frame == tape->decoder_at) {
        return decode(tape, tape->loop_end - frame, true, error);
    }
    if (frame >= info->frames) {
        return note_end(tape, info->frames, error);
    }
    if (tape->under_way && frame > tape->decoder_at && frame - tape->decoder_at < CATCH_UP_SECONDS * info->rate) {
        return decode(tape, frame - tape->decoder_at, false, error);
    }
    tape->decoder_at = frame;
    return sg_decoder_seek(tape->decoder, frame, error);
}

segue_status sg_tape_wind(sg_tape *tape, int64_t begin, segue_error *error) {
    make_room(tape, begin);
    if (tape->end < 0) {
        append_silence(tape, (size_t)SG_MIN(-tape->end, SG_DECODE_STEP));
        return SEGUE_OK;
    }
    uint64_t held = (uint64_t)(tape->end - tape->begin);
    uint64_t period = tape->loop_end - tape->loop_begin;
    uint64_t frame = sg_wrap_into_loop((uint64_t)tape->end, tape->loop_begin, tape->loop_end);
    if ((uint64_t)tape->end >= tape->loop_end && period <= held) {
        append_echo(tape, (size_t)period, SG_DECODE_STEP);
    } else if (frame < tape->length) {
        return read_source(tape, frame, error);
    } else if (tape->loops && held > 0) {
        append_echo(tape, 1, 1);
    } else {
        append_silence(tape, tape->loops ? 1 : SG_DECODE_STEP);
    }
    return SEGUE_OK;
}
