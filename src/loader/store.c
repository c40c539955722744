#include "loader/store.h"

#include "base/numbers.h"
#include "loader/sources.h"

/* What a revision keeps of a source. A streamed one is opened anew for each play, so its path counts. */
static uint64_t digest_source(uint64_t digest, const sg_source_use *use) {
    const sg_loaded_source none = {0};
    const sg_loaded_source *loaded = use->loaded ? use->loaded : &none;
    const uint64_t facts[] = {loaded->clip ? 0 : (uintptr_t)use->path,
                              use->info.frames,
                              use->info.rate,
                              use->info.channels,
                              use->info.bits,
                              loaded->fingerprint.digest,
                              loaded->streamed.file_bytes,
                              loaded->residency.shape.loop_begin,
                              loaded->residency.shape.loop_end};
    return sg_digest(digest, facts, sizeof facts);
}

/* All that it was made from. */
static uint64_t digest_of(const sg_revision *revision) {
    uint64_t digest = revision->document->digest + revision->stands_in;
    for (uint32_t i = 0; i < revision->source_count; i++) {
        digest = digest_source(digest, &revision->sources[i]);
    }
    for (const sg_inner_sound *inner = revision->inner; inner; inner = inner->next) {
        digest = sg_digest(digest, &inner->document->digest, sizeof digest);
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
        /* To the game, a stand-in and the revision that it stood in for are one. */
        bool stood_in = resource->newest && resource->newest->stands_in && resource->newest->epoch == store->epoch;
        resource->digest = digest;
        resource->revision_count += changed && !stood_in;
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
        sg_loaded_source_release(store, revision->sources[i].loaded);
    }
    for (uint32_t i = 0; i < revision->stinger_count; i++) {
        store->has_unheld |= atomic_fetch_sub(&revision->stingers[i]->holders, 1) == 1;
    }
    for (sg_inner_sound *inner = revision->inner, *next = NULL; inner; inner = next) {
        next = inner->next;
        sg_document_free(inner->document);
        sg_free(store->heap, inner);
    }
    sg_document_free(revision->document);
    sg_free(store->heap, (void *)revision->tree.nodes);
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
    store->has_unheld = false;
}

void sg_store_free(sg_store *store) {
    while (store->revisions) {
        sg_revision *revision = store->revisions;
        store->revisions = revision->next;
        sg_store_discard(store, revision);
    }
    sg_profiles_free(store);
    sg_index_free(store->heap, store->index);
    sg_names_free(&store->names);
}
