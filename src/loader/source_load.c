#include "loader/source_load.h"

#include "base/numbers.h"

#include <inttypes.h>

static segue_status finish_with(sg_source_load *load, const sg_store *store, sg_loaded_source *loaded) {
    sg_loaded_source_share(store, loaded, load->use);
    load->phase = SG_SOURCE_DONE;
    return SEGUE_OK;
}

static void forget_earlier(sg_source_load *load, sg_store *store) {
    sg_loaded_source_release(store, load->earlier);
    load->earlier = NULL;
}

static segue_status open_file(sg_source_load *load, sg_store *store, segue_error *error) {
    bool may_share = load->sound && load->files == store->files;
    sg_loaded_source *earlier = may_share ? sg_loaded_source_find(store, load->use, &load->usage) : NULL;
    if (earlier && earlier->epoch == store->epoch) {
        return finish_with(load, store, earlier);
    }
    SG_TRY(sg_file_open(&load->file, load->files, load->use->path, error));
    load->phase = SG_SOURCE_HEADER;
    if (earlier && earlier->streamed.file_bytes == load->file.length) {
        earlier->users++;
        load->earlier = earlier;
        load->phase = SG_SOURCE_COMPARE;
    }
    return SEGUE_OK;
}

static segue_status fingerprint_step(sg_source_load *load, sg_store *store, uint64_t bytes, segue_error *error) {
    const sg_source_use *use = load->use;
    sg_read_files *files = load->read_files;
    struct sg_read_file *read = &files->by_number[use->source->number % SG_COUNT(files->by_number)];
    if (read->path == use->path && read->fingerprint.bytes == bytes && bytes == load->file.length) {
        load->fingerprint = read->fingerprint;
        return SEGUE_OK;
    }
    SG_TRY(sg_fingerprint_step(&load->fingerprint, &load->file, bytes, &store->buffer, error));
    if (load->fingerprint.bytes == load->file.length) {
        *read = (struct sg_read_file){use->path, load->fingerprint};
    }
    return SEGUE_OK;
}

/* Most of a streamed source is read anew by each play, so only its head's bytes and its header can be out of date. */
static segue_status compare(sg_source_load *load, sg_store *store, segue_error *error) {
    const sg_fingerprint *known = &load->earlier->fingerprint;
    if (load->fingerprint.bytes < known->bytes) {
        return fingerprint_step(load, store, known->bytes, error);
    }
    if (load->fingerprint.digest != known->digest) {
        forget_earlier(load, store);
    } else if (known->bytes == load->file.length) {
        return finish_with(load, store, load->earlier);
    }
    load->fingerprint = (sg_fingerprint){0};
    load->phase = SG_SOURCE_HEADER;
    return SEGUE_OK;
}

static segue_status begin_decoding(sg_source_load *load, sg_store *store, const sg_residency *residency,
                                   uint64_t frames, segue_error *error) {
    load->made = sg_loaded_source_create(store, load->use, residency, load->file.length);
    if (load->made && !residency->streamed) {
        load->maker = sg_clip_maker_create(store->heap, store->dsp, &residency->shape);
        store->budget.scratch += load->maker ? sg_residency_scratch_bytes(residency) : 0;
    }
    if (!load->made || (!residency->streamed && !load->maker)) {
        return sg_no_memory(error);
    }
    load->frames_wanted = frames;
    load->phase = SG_SOURCE_DECODE;
    return frames == 0 ? finish_with(load, store, load->made)
                       : sg_cutter_open(&load->cutter, store->heap, load->decoder, &load->file, &residency->cut, error);
}

/* The audio that a stand-in replaces cannot be had back, so there must be room once that has gone, and the new file is
 * decoded to its end to prove it sound. */
static segue_status stand_in(sg_source_load *load, sg_store *store, uint64_t bytes, uint64_t excess,
                             segue_error *error) {
    sg_usage streamed = load->usage;
    streamed.load = SG_LOAD_STREAMED;
    load->stands_in = true;
    sg_loaded_source *existing = sg_loaded_source_find(store, load->use, &streamed);
    if (existing && existing->epoch == store->epoch) {
        return finish_with(load, store, existing);
    }
    uint64_t freed = SG_MIN(bytes, *load->replaced_bytes);
    sg_residency residency = sg_residency_of(&streamed, &load->use->info, store->rate);
    if (!residency.streamed || sg_budget_excess(&store->budget, bytes - freed) > 0) {
        return sg_budget_refuse(&store->budget, load->sound, excess, error);
    }
    *load->replaced_bytes -= freed;
    store->budget.reserved += bytes - freed;
    return begin_decoding(load, store, &residency, residency.shape.frames, error);
}

static segue_status find_room(sg_source_load *load, sg_store *store, const sg_residency *residency,
                              segue_error *error) {
    uint64_t bytes = sg_residency_bytes(residency);
    if (bytes >= SIZE_MAX) {
        return sg_fail(error, SEGUE_TOO_LARGE, "%s: at %" PRIu64 " frames it is too long to be held in memory",
                       load->use->path, residency->shape.frames);
    }
    uint64_t while_loading = sg_add(bytes, sg_residency_scratch_bytes(residency));
    if (sg_budget_excess(&store->budget, while_loading) > 0) {
        sg_store_sweep(store);
    }
    uint64_t excess = sg_budget_excess(&store->budget, while_loading);
    if (excess == 0) {
        uint64_t frames = residency->streamed ? residency->head_frames : residency->shape.frames;
        return begin_decoding(load, store, residency, frames, error);
    }
    return load->replaced_bytes ? stand_in(load, store, bytes, excess, error)
                                : sg_budget_refuse(&store->budget, load->sound, excess, error);
}

static bool same_header(const segue_audio_info *a, const segue_audio_info *b) {
    return a->format == b->format && a->rate == b->rate && a->channels == b->channels && a->frames == b->frames &&
           a->bits == b->bits;
}

static segue_status read_header(sg_source_load *load, sg_store *store, segue_error *error) {
    sg_source_use *use = load->use;
    SG_TRY(sg_decoder_open(store->heap, &load->file, false, &load->decoder, error));
    use->info = *sg_decoder_info(load->decoder);
    if (load->earlier && same_header(&load->earlier->streamed.info, &use->info)) {
        return finish_with(load, store, load->earlier);
    }
    forget_earlier(load, store);
    /* Where a loop or a trim does not fit there is nothing to make, and the check that follows every source says why.
     */
    if (!load->sound || !sg_usage_fits(&load->usage, use->info.frames)) {
        load->phase = SG_SOURCE_DONE;
        return SEGUE_OK;
    }
    sg_residency residency = sg_residency_of(&load->usage, &use->info, store->rate);
    return find_room(load, store, &residency, error);
}

static void mix_down(float *samples, size_t frames) {
    for (size_t i = 0; i < frames; i++) {
        samples[i] = samples[2 * i] / 2 + samples[2 * i + 1] / 2;
    }
}

static void add_to_head(const sg_loaded_source *loaded, size_t first, const float *samples, size_t frames) {
    const sg_clip_shape *shape = &loaded->residency.shape;
    for (size_t channel = 0; channel < shape->channels; channel++) {
        size_t at = channel * loaded->residency.head_frames + first;
        for (size_t i = 0; i < frames; i++) {
            float sample = samples[i * shape->channels + channel];
            if (shape->depth == SG_DEPTH_16) {
                ((int16_t *)loaded->head)[at + i] = (int16_t)(sample * 32768);
            } else {
                ((float *)loaded->head)[at + i] = sg_sanitize(sample);
            }
        }
    }
}

static void keep_frames(sg_source_load *load, float *samples, size_t frames) {
    const sg_loaded_source *made = load->made;
    if (made->residency.shape.channels < made->streamed.info.channels) {
        mix_down(samples, frames);
    }
    if (load->maker) {
        sg_clip_maker_add(load->maker, samples, frames);
    } else if (made->head) {
        add_to_head(made, (size_t)load->frames, samples, frames);
    }
    load->frames += frames;
}

static segue_status decode(sg_source_load *load, sg_store *store, segue_error *error) {
    const sg_loaded_source *made = load->made;
    size_t wanted = (size_t)SG_MIN(load->frames_wanted - load->frames, SG_DECODE_STEP);
    size_t got = 0;
    /* One read past the last frame has the decoder check that the file ends there. */
    if (wanted > 0 || load->frames == made->residency.shape.frames) {
        SG_TRY(sg_cutter_read(&load->cutter, store->buffer.samples, SG_MAX(wanted, 1U), &got, error));
    }
    if (wanted == 0) {
        load->fingerprint_bytes = load->maker ? load->file.length : made->head ? load->file.position : 0;
        load->phase = load->maker ? SG_SOURCE_FINISH : SG_SOURCE_FINGERPRINT;
        return SEGUE_OK;
    }
    keep_frames(load, store->buffer.samples, got);
    return got > 0 ? SEGUE_OK
                   : sg_fail(error, SEGUE_ENDS_EARLY, "%s: ends early, after %" PRIu64 " of its %" PRIu64 " frames",
                             load->use->path, made->residency.cut.begin + load->frames, made->streamed.info.frames);
}

static void destroy_maker(sg_source_load *load, sg_store *store) {
    if (load->maker) {
        store->budget.scratch -= sg_residency_scratch_bytes(&load->made->residency);
        sg_clip_maker_destroy(load->maker);
        load->maker = NULL;
    }
}

static segue_status finish_clip(sg_source_load *load, sg_store *store, segue_error *error) {
    if (!sg_clip_maker_step(load->maker, &load->made->clip)) {
        return sg_no_memory(error);
    }
    if (load->made->clip) {
        destroy_maker(load, store);
        load->phase = SG_SOURCE_FINGERPRINT;
    }
    return SEGUE_OK;
}

static segue_status take_fingerprint(sg_source_load *load, sg_store *store, segue_error *error) {
    if (load->fingerprint.bytes < load->fingerprint_bytes) {
        return fingerprint_step(load, store, load->fingerprint_bytes, error);
    }
    load->made->fingerprint = load->fingerprint;
    return finish_with(load, store, load->made);
}

segue_status sg_source_load_step(sg_source_load *load, sg_store *store, segue_error *error) {
    static segue_status (*const steps[])(sg_source_load *, sg_store *, segue_error *) = {
        [SG_SOURCE_OPEN] = open_file, [SG_SOURCE_COMPARE] = compare,    [SG_SOURCE_HEADER] = read_header,
        [SG_SOURCE_DECODE] = decode,  [SG_SOURCE_FINISH] = finish_clip, [SG_SOURCE_FINGERPRINT] = take_fingerprint};
    if (load->phase != SG_SOURCE_OPEN && !sg_file_ready(&load->file)) {
        return SEGUE_NOT_READY;
    }
    return steps[load->phase](load, store, error);
}

void sg_source_load_close(sg_source_load *load, sg_store *store) {
    destroy_maker(load, store);
    if (load->phase != SG_SOURCE_DONE) {
        sg_loaded_source_release(store, load->made);
    }
    forget_earlier(load, store);
    sg_cutter_close(&load->cutter, store->heap);
    sg_decoder_close(load->decoder);
    sg_file_close(&load->file);
    *load = (sg_source_load){0};
}
