#include "loader/sources.h"

#include "base/numbers.h"

#include <string.h>

/* Where the newest that begins on this frame is, or would go. */
static sg_loaded_source **place_of(sg_resource *resource, uint64_t begin) {
    sg_loaded_source **link = &resource->loaded;
    for (uint64_t bits = sg_scramble(begin); *link && (*link)->residency.cut.begin != begin; bits >>= 1) {
        link = &(*link)->branches[bits & 1];
    }
    return link;
}

/* Either may be null. */
static void take_place(sg_loaded_source **link, sg_loaded_source *heir) {
    if (heir && *link) {
        memcpy((void *)heir->branches, (void *)(*link)->branches, sizeof heir->branches);
    }
    *link = heir;
}

/* Any leaf below a node may stand in its place. Null if there is none. */
static sg_loaded_source *pluck_leaf(sg_loaded_source *node) {
    sg_loaded_source **link = &node->branches[!node->branches[0]];
    while (*link && ((*link)->branches[0] || (*link)->branches[1])) {
        link = &(*link)->branches[!(*link)->branches[0]];
    }
    sg_loaded_source *leaf = *link;
    *link = NULL;
    return leaf;
}

/* Paths are kept once, so their addresses tell them apart. */
sg_loaded_source *sg_loaded_source_find(const sg_store *store, const sg_source_use *use, const sg_usage *usage) {
    for (sg_loaded_source *loaded = *place_of(use->source, usage->begin_frame); loaded; loaded = loaded->next) {
        if (!sg_usage_fits(usage, loaded->streamed.info.frames)) {
            continue;
        }
        sg_residency wanted = sg_residency_of(usage, &loaded->streamed.info, store->rate);
        if (sg_residency_compare(&wanted, &loaded->residency) == 0 &&
            (!wanted.streamed || loaded->streamed.path == use->path)) {
            return loaded;
        }
    }
    return NULL;
}

sg_loaded_source *sg_loaded_source_create(sg_store *store, const sg_source_use *use, const sg_residency *residency,
                                          uint64_t file_bytes) {
    size_t bytes = (size_t)sg_residency_bytes(residency);
    sg_loaded_source *loaded = SG_NEW(store->heap, sg_loaded_source, 1);
    char *head = loaded && residency->head_frames > 0 ? SG_NEW(store->heap, char, bytes) : NULL;
    if (!loaded || (residency->head_frames > 0 && !head)) {
        sg_free(store->heap, loaded);
        return NULL;
    }
    *loaded = (sg_loaded_source){.resource = use->source, .residency = *residency, .head = head};
    loaded->streamed = (sg_streamed){.shape = residency->shape,
                                     .files = store->files,
                                     .path = use->path,
                                     .name = use->source->id,
                                     .info = use->info,
                                     .file_bytes = file_bytes,
                                     .cut = &loaded->residency.cut,
                                     .head = {head, head && residency->shape.channels == 2 ? head + bytes / 2 : head},
                                     .head_frames = residency->head_frames};
    sg_gauge_add(&store->budget.resident, bytes);
    return loaded;
}

void sg_loaded_source_share(const sg_store *store, sg_loaded_source *loaded, sg_source_use *use) {
    if (loaded->users++ == 0) {
        sg_loaded_source **link = place_of(loaded->resource, loaded->residency.cut.begin);
        loaded->next = *link;
        take_place(link, loaded);
        atomic_store(&loaded->resource->stage, SEGUE_STAGE_READY);
    }
    loaded->epoch = store->epoch;
    use->loaded = loaded;
    use->info = loaded->streamed.info;
    use->leaf->in_memory = loaded->clip ? sg_clip_source(loaded->clip) : NULL;
    use->leaf->streamed = loaded->clip ? NULL : &loaded->streamed;
    use->leaf->shape = loaded->clip ? &use->leaf->in_memory->shape : &loaded->streamed.shape;
}

static void unlist(sg_loaded_source *loaded) {
    sg_resource *resource = loaded->resource;
    sg_loaded_source **link = place_of(resource, loaded->residency.cut.begin);
    if (*link == loaded) {
        take_place(link, loaded->next ? loaded->next : pluck_leaf(loaded));
    }
    for (sg_loaded_source *newer = *link; newer; newer = newer->next) {
        newer->next = newer->next == loaded ? loaded->next : newer->next;
    }
    atomic_store(&resource->stage, resource->loaded ? SEGUE_STAGE_READY : SEGUE_STAGE_NONE);
}

void sg_loaded_source_release(sg_store *store, sg_loaded_source *loaded) {
    if (!loaded) {
        return;
    }
    if (loaded->users > 1) {
        loaded->users--;
        return;
    }
    if (loaded->users == 1) {
        unlist(loaded);
    }
    sg_gauge_remove(&store->budget.resident, (size_t)sg_residency_bytes(&loaded->residency));
    if (loaded->clip) {
        sg_clip_destroy(store->heap, loaded->clip);
    }
    sg_free(store->heap, loaded->head);
    sg_free(store->heap, loaded);
}
