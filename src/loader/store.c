#include "loader/store.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>

static const double MIB = 1024 * 1024;

sg_clip_shape sg_store_shape(const sg_store *store, const segue_audio_info *info, const sg_sound_def *sound) {
    return (sg_clip_shape){.frames = info->frames,
                           .loop_begin = sound->loop.begin_frame,
                           .loop_end = sound->loop.end_frame,
                           .channels = sound->spatial.mode == SG_SPATIAL_POINT ? 1 : info->channels,
                           .source_rate = info->rate,
                           .engine_rate = store->rate};
}

sg_shared_clip *sg_store_find_clip(const sg_store *store, const sg_resource *source, const sg_sound_def *sound,
                                   const uint64_t *digest) {
    for (sg_shared_clip *clip = source->clips; clip; clip = clip->next) {
        sg_clip_shape wanted = sg_store_shape(store, &clip->info, sound);
        if (wanted.channels == clip->shape.channels && wanted.loop_begin == clip->shape.loop_begin &&
            wanted.loop_end == clip->shape.loop_end &&
            (digest ? *digest == clip->digest : clip->epoch == store->epoch)) {
            return clip;
        }
    }
    return NULL;
}

segue_status sg_store_check_budget(sg_store *store, const char *id, uint64_t bytes, segue_error *error) {
    uint32_t mib = store->profile->limits.resident_mib;
    uint64_t limit = (uint64_t)mib << 20;
    if (sg_add(atomic_load(&store->resident.now), bytes) > limit) {
        sg_store_sweep(store);
    }
    uint64_t total = sg_add(atomic_load(&store->resident.now), bytes);
    if (total <= limit) {
        return SEGUE_OK;
    }
    return sg_fail(error, SEGUE_TOO_LARGE,
                   "%s would pass the profile's resident_mib of %u by %s MiB (%" PRIu64
                   " bytes); raise it, load less at once, or stream the audio as music",
                   id, mib, sg_double_numeral(ceil((double)(total - limit) / MIB * 100) / 100).text, total - limit);
}

segue_status sg_store_add_clip(sg_store *store, sg_source_use *use, const sg_sound_def *sound, sg_clip *clip,
                               uint64_t digest, segue_error *error) {
    sg_clip_shape shape = sg_store_shape(store, &use->info, sound);
    segue_status status = sg_store_check_budget(store, sound->id, sg_clip_bytes(&shape), error);
    sg_shared_clip *shared = status == SEGUE_OK ? SG_NEW(store->heap, sg_shared_clip, 1) : NULL;
    if (!shared) {
        sg_clip_destroy(store->heap, clip);
        SG_TRY(status);
        return sg_no_memory(error);
    }
    *shared = (sg_shared_clip){.next = use->source->clips,
                               .source = use->source,
                               .clip = clip,
                               .shape = shape,
                               .info = use->info,
                               .digest = digest,
                               .users = 1,
                               .epoch = store->epoch};
    use->clip = use->source->clips = shared;
    sg_gauge_add(&store->resident, (size_t)sg_clip_bytes(&shape));
    atomic_store(&use->source->stage, SEGUE_STAGE_READY);
    return SEGUE_OK;
}

static void release_clip(sg_store *store, sg_shared_clip *clip) {
    if (!clip || --clip->users > 0) {
        return;
    }
    sg_shared_clip **link = &clip->source->clips;
    while (*link != clip) {
        link = &(*link)->next;
    }
    *link = clip->next;
    atomic_store(&clip->source->stage, clip->source->clips ? SEGUE_STAGE_READY : SEGUE_STAGE_NONE);
    sg_gauge_remove(&store->resident, (size_t)sg_clip_bytes(&clip->shape));
    sg_clip_destroy(store->heap, clip->clip);
    sg_free(store->heap, clip);
}

/* All that it was made from. A streamed source is opened anew for each play, so only its shape counts. */
static uint64_t digest_of(const sg_revision *revision) {
    uint64_t digest = revision->document->digest;
    for (const sg_source_use *use = revision->sources; use < revision->sources + revision->source_count; use++) {
        const uint64_t facts[] = {use->clip ? use->clip->digest : (uintptr_t)use->path, use->info.frames,
                                  use->info.rate};
        digest = sg_digest(digest, facts, sizeof facts);
    }
    for (uint32_t i = 0; i < revision->stinger_count; i++) {
        digest = sg_digest(digest, &revision->stingers[i]->number, sizeof(uint32_t));
    }
    return digest;
}

sg_revision *sg_store_add(sg_store *store, sg_revision *revision) {
    sg_resource *resource = revision->resource;
    uint64_t digest = digest_of(revision);
    bool changed = resource->revision_count == 0 || digest != resource->digest;
    if (changed || !resource->newest) {
        resource->digest = digest;
        resource->revision_count += changed;
        resource->newest = revision;
        revision->number = resource->revision_count;
        revision->next = store->revisions;
        store->revisions = revision;
    } else {
        sg_store_discard(store, revision);
    }
    resource->newest->epoch = store->epoch;
    atomic_store(&resource->live_revision, resource->revision_count);
    atomic_store(&resource->stage, SEGUE_STAGE_READY);
    return sg_revision_hold(resource->newest);
}

void sg_store_discard(sg_store *store, sg_revision *revision) {
    for (uint32_t i = 0; i < revision->source_count; i++) {
        release_clip(store, revision->sources[i].clip);
    }
    for (uint32_t i = 0; i < revision->stinger_count; i++) {
        atomic_fetch_sub(&revision->stingers[i]->holders, 1);
    }
    sg_document_free(revision->document);
    sg_free(store->heap, revision->sources);
    sg_free(store->heap, revision->stingers);
    sg_free(store->heap, revision);
}

/* The list runs from new to old and a cue is made after its stingers, so one pass frees both. */
void sg_store_sweep(sg_store *store) {
    for (sg_revision **link = &store->revisions, *revision = NULL; (revision = *link);) {
        if (atomic_load(&revision->holders) > 0) {
            link = &revision->next;
            continue;
        }
        if (revision->resource->newest == revision) {
            revision->resource->newest = NULL;
            atomic_store(&revision->resource->live_revision, 0);
            atomic_store(&revision->resource->stage, SEGUE_STAGE_NONE);
        }
        *link = revision->next;
        sg_store_discard(store, revision);
    }
}

void sg_store_free(sg_store *store) {
    while (store->revisions) {
        sg_revision *revision = store->revisions;
        store->revisions = revision->next;
        sg_store_discard(store, revision);
    }
    sg_index_free(store->heap, store->index);
    sg_names_free(&store->names);
}
