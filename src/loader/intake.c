#include "loader/intake.h"

#include "base/numbers.h"

static bool share_clip(const sg_store *store, const sg_sound_def *sound, sg_source_use *use, const uint64_t *digest) {
    use->clip = sg_store_find_clip(store, use->source, sound, digest);
    if (use->clip) {
        use->clip->users++;
        use->clip->epoch = store->epoch;
        use->info = use->clip->info;
    }
    return use->clip != NULL;
}

/* A source that has a clip may turn out unchanged and take no more room, so only its own size can refuse it yet. */
static segue_status check_size(sg_store *store, const sg_sound_def *sound, const sg_source_use *use,
                               segue_error *error) {
    sg_clip_shape shape = sg_store_shape(store, &use->info, sound);
    if (shape.loop_end > shape.frames) {
        shape.loop_begin = shape.loop_end = 0;
    }
    uint64_t bytes = sg_clip_bytes(&shape);
    bool may_be_there = use->source->clips && bytes <= (uint64_t)store->profile->limits.resident_mib << 20;
    return may_be_there ? SEGUE_OK : sg_store_check_budget(store, sound->id, bytes, error);
}

/* The buffer grows with what was really decoded, never by what a header claims. */
static bool make_room(sg_intake *intake, sg_heap *heap, const segue_audio_info *info, sg_samples *samples) {
    if (intake->frames + SG_DECODE_STEP <= intake->capacity) {
        return true;
    }
    uint64_t claimed = SG_MAX(info->frames, intake->frames);
    size_t capacity = (size_t)SG_MIN(claimed, 4 * (uint64_t)intake->frames + 65536) + SG_DECODE_STEP;
    float *values = sg_resize(heap, samples->values, capacity, info->channels * sizeof(float));
    if (values) {
        samples->values = values;
        intake->capacity = capacity;
    }
    return values != NULL;
}

static void mix_down(float *values, size_t frames) {
    for (size_t i = 0; i < frames; i++) {
        values[i] = values[2 * i] / 2 + values[2 * i + 1] / 2;
    }
}

static void finish(sg_intake *intake, sg_store *store, const sg_sound_def *sound, sg_source_use *use,
                   sg_samples *samples) {
    use->info.frames = intake->frames;
    samples->digest = sg_digest((uint64_t)use->info.rate * 2 + use->info.channels, samples->values,
                                intake->frames * use->info.channels * sizeof(float));
    if (share_clip(store, sound, use, &samples->digest)) {
        sg_free(store->heap, samples->values);
        samples->values = NULL;
    } else if (sg_store_shape(store, &use->info, sound).channels < use->info.channels) {
        mix_down(samples->values, intake->frames);
    }
}

static segue_status decode(sg_intake *intake, sg_store *store, const sg_sound_def *sound, sg_source_use *use,
                           sg_samples *samples, bool *done, segue_error *error) {
    if (!make_room(intake, store->heap, &use->info, samples)) {
        return sg_no_memory(error);
    }
    size_t got = 0;
    SG_TRY(sg_decoder_read(intake->decoder, samples->values + intake->frames * use->info.channels, SG_DECODE_STEP, &got,
                           error));
    intake->frames += got;
    *done = got == 0;
    if (*done) {
        finish(intake, store, sound, use, samples);
    }
    return SEGUE_OK;
}

segue_status sg_intake_step(sg_intake *intake, sg_store *store, const sg_sound_def *sound, sg_source_use *use,
                            sg_samples *samples, bool *done, segue_error *error) {
    if (!intake->begun) {
        intake->begun = true;
        *done = sound && share_clip(store, sound, use, NULL);
        return *done ? SEGUE_OK : sg_file_open(&intake->file, store->files, use->path, error);
    }
    if (!sg_file_ready(&intake->file)) {
        return SEGUE_NOT_READY;
    }
    if (intake->decoder) {
        return decode(intake, store, sound, use, samples, done, error);
    }
    SG_TRY(sg_decoder_open(store->heap, &intake->file, false, &intake->decoder, error));
    use->info = *sg_decoder_info(intake->decoder);
    *done = !sound;
    return sound ? check_size(store, sound, use, error) : SEGUE_OK;
}

void sg_intake_close(sg_intake *intake) {
    sg_decoder_close(intake->decoder);
    sg_file_close(&intake->file);
    *intake = (sg_intake){0};
}
