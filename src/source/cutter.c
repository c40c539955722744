#include "source/cutter.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

static uint32_t channels_of(const sg_cutter *cutter) {
    return sg_decoder_info(cutter->decoder)->channels;
}

segue_status sg_cutter_open(sg_cutter *cutter, sg_heap *heap, sg_decoder *decoder, const sg_file *file,
                            const sg_cut_points *cut, segue_error *error) {
    uint64_t end = cut->end ? cut->end : sg_decoder_info(decoder)->frames;
    *cutter = (sg_cutter){.decoder = decoder, .file = file, .cut = *cut, .frames = end - cut->begin};
    if (cut->blend > 0) {
        cutter->kept = SG_NEW(heap, float, (size_t)cut->blend *channels_of(cutter));
        if (!cutter->kept) {
            return sg_no_memory(error);
        }
    }
    return cut->begin > 0 ? sg_cutter_seek(cutter, 0, error) : SEGUE_OK;
}

void sg_cutter_close(sg_cutter *cutter, sg_heap *heap) {
    sg_free(heap, cutter->kept);
    *cutter = (sg_cutter){0};
}

segue_status sg_cutter_seek(sg_cutter *cutter, uint64_t frame, segue_error *error) {
    cutter->at = cutter->decoder_at = frame;
    return sg_decoder_seek(cutter->decoder, sg_add(cutter->cut.begin, frame), error);
}

static segue_status go_to(sg_cutter *cutter, uint64_t frame, segue_error *error) {
    if (cutter->decoder_at != frame) {
        cutter->decoder_at = frame;
        SG_TRY(sg_decoder_seek(cutter->decoder, cutter->cut.begin + frame, error));
    }
    return sg_file_ready(cutter->file) ? SEGUE_OK : SEGUE_NOT_READY;
}

/* Reads on, and keeps what the blend will need. */
static segue_status decode(sg_cutter *cutter, float *samples, size_t frames, size_t *got, segue_error *error) {
    SG_TRY(sg_decoder_read(cutter->decoder, samples, frames, got, error));
    uint64_t next = cutter->cut.blend_from + cutter->kept_frames;
    uint64_t until = SG_MIN(cutter->decoder_at + *got, cutter->cut.blend_from + cutter->cut.blend);
    if (cutter->decoder_at <= next && next < until) {
        size_t channels = channels_of(cutter);
        memcpy(cutter->kept + cutter->kept_frames * channels, samples + (next - cutter->decoder_at) * channels,
               (size_t)(until - next) * channels * sizeof(float));
        cutter->kept_frames += (uint32_t)(until - next);
    }
    cutter->decoder_at += *got;
    return SEGUE_OK;
}

/* A stream that began past the loop's beginning has to go back for it, once. */
static segue_status fetch_kept(sg_cutter *cutter, float *scratch, size_t frames, segue_error *error) {
    for (size_t got = 1; got > 0 && cutter->kept_frames < cutter->cut.blend;) {
        SG_TRY(go_to(cutter, cutter->cut.blend_from + cutter->kept_frames, error));
        SG_TRY(decode(cutter, scratch, frames, &got, error));
    }
    return go_to(cutter, cutter->at, error);
}

/* The two ends of a recording are unrelated, so it is their powers that must add up to a steady level. */
static void blend(const sg_cutter *cutter, float *samples, size_t frames) {
    size_t channels = channels_of(cutter);
    size_t done = (size_t)(cutter->at - (cutter->cut.blend_end - cutter->cut.blend));
    for (size_t i = 0; i < frames; i++) {
        double angle = SG_PI / 2 * (double)(done + i + 1) / (cutter->cut.blend + 1);
        float falling = (float)sg_cos(angle);
        float rising = (float)sg_sin(angle);
        for (size_t at = i * channels; at < (i + 1) * channels; at++) {
            samples[at] = samples[at] * falling + cutter->kept[done * channels + at] * rising;
        }
    }
}

/* 16-bit audio stays so, and is held in half the memory. */
static void fade_edges(const sg_cutter *cutter, float *samples, size_t frames) {
    const segue_audio_info *info = sg_decoder_info(cutter->decoder);
    bool rounds = info->bits > 0 && info->bits <= 16;
    for (size_t i = 0; i < frames; i++) {
        uint64_t frame = cutter->at + i;
        double gain = SG_MIN((double)(frame + 1) / (cutter->cut.fade_in + 1),
                             (double)(cutter->frames - frame) / (cutter->cut.fade_out + 1));
        for (size_t at = i * info->channels; gain < 1 && at < (i + 1) * info->channels; at++) {
            double faded = samples[at] * gain;
            samples[at] = (float)(rounds ? floor(faded * 32768 + 0.5) / 32768 : faded);
        }
    }
}

/* No read runs into or out of the blend. */
static uint64_t next_boundary(const sg_cutter *cutter) {
    const sg_cut_points *cut = &cutter->cut;
    if (cutter->at < cut->blend_end) {
        return cutter->at < cut->blend_end - cut->blend ? cut->blend_end - cut->blend : cut->blend_end;
    }
    return cut->end ? cutter->frames : SG_NEVER;
}

segue_status sg_cutter_read(sg_cutter *cutter, float *samples, size_t frames, size_t *got, segue_error *error) {
    const sg_cut_points *cut = &cutter->cut;
    uint64_t boundary = next_boundary(cutter);
    bool blends = cutter->at < cut->blend_end && boundary == cut->blend_end;
    *got = 0;
    if (cutter->at >= boundary) {
        return SEGUE_OK;
    }
    SG_TRY(blends ? fetch_kept(cutter, samples, frames, error) : SEGUE_OK);
    SG_TRY(decode(cutter, samples, (size_t)SG_MIN(frames, boundary - cutter->at), got, error));
    if (blends) {
        blend(cutter, samples, *got);
    }
    if (cutter->at < cut->fade_in || (cut->fade_out > 0 && cutter->at + *got + cut->fade_out > cutter->frames)) {
        fade_edges(cutter, samples, *got);
    }
    cutter->at += *got;
    return SEGUE_OK;
}
