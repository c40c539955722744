#include "loader/draft.h"

#include <string.h>

typedef struct drafting {
    sg_store *store;
    sg_revision *revision;
    segue_error *error;
    sg_nest root;
} drafting;

/* Markers on one frame keep their order. */
static void sort_markers(sg_item_def *item) {
    for (uint32_t i = 1; i < item->marker_count; i++) {
        sg_marker_def marker = item->markers[i];
        uint32_t place = i;
        for (; place > 0 && item->markers[place - 1].frame > marker.frame; place--) {
            item->markers[place] = item->markers[place - 1];
        }
        item->markers[place] = marker;
    }
}

/* Events name markers and sounds, and may be read after the sound has gone. */
static segue_status settle(const drafting *work, sg_document *document, sg_resource *resource, sg_nest *nest) {
    sg_sound_def *sound = &document->sound;
    bool kept = true;
    sound->id = resource->id;
    for (sg_item_def *item = sound->variations; item < sound->variations + sound->variation_count; item++) {
        sort_markers(item);
        for (uint32_t i = 0; i < item->marker_count; i++) {
            kept &= sg_names_adopt(&work->store->names, &item->markers[i].name);
        }
    }
    *nest = (sg_nest){.document = document, .round = &resource->round};
    return kept ? SEGUE_OK : sg_no_memory(work->error);
}

static segue_status read_inner(const drafting *work, sg_resource *resource, sg_nest **nest) {
    sg_inner_sound *inner = SG_NEW(work->store->heap, sg_inner_sound, 1);
    if (!inner) {
        return sg_no_memory(work->error);
    }
    *inner = (sg_inner_sound){.next = work->revision->inner, .resource = resource};
    work->revision->inner = resource->as_inner = inner;
    *nest = &inner->nest;
    SG_TRY(sg_draft_definition(work->store, resource, &inner->document, work->error));
    return settle(work, inner->document, resource, *nest);
}

static segue_status find_nest(void *user, const char *id, sg_nest **nest) {
    drafting *work = user;
    const sg_index_entry *entry = sg_index_find(work->store->index, id);
    if (!entry || !entry->listed || entry->kind != SG_KIND_SOUND) {
        return SEGUE_OK;
    }
    sg_resource *resource = entry->resource;
    *nest = resource == work->revision->resource ? &work->root : resource->as_inner ? &resource->as_inner->nest : NULL;
    return *nest ? SEGUE_OK : read_inner(work, resource, nest);
}

static void use_source(const sg_store *store, sg_revision *revision, sg_node *leaf) {
    const sg_index_entry *entry = *leaf->item->source ? sg_index_find(store->index, leaf->item->source) : NULL;
    sg_resource *source = entry ? entry->resource : revision->resource;
    leaf->source_id = source->id;
    revision->sources[revision->source_count++] =
        (sg_source_use){.source = source, .path = entry ? entry->path : source->id, .leaf = leaf};
}

static segue_status lay_out(sg_store *store, sg_revision *revision, segue_error *error) {
    drafting work = {store, revision, .error = error};
    const sg_nesting nesting = {find_nest, &work, &(sg_report){.error = error}};
    SG_TRY(settle(&work, revision->document, revision->resource, &work.root));
    SG_TRY(sg_nest_measure(&nesting, &work.root));
    sg_node *nodes = SG_NEW(store->heap, sg_node, work.root.nodes);
    revision->tree = (sg_tree){.nodes = nodes, .node_count = work.root.nodes};
    revision->sources = SG_NEW(store->heap, sg_source_use, work.root.nodes - 1);
    if (!nodes || !revision->sources) {
        return sg_no_memory(error);
    }
    sg_nest_lay_out(&nesting, &work.root, nodes);
    for (sg_node *node = nodes; node < nodes + work.root.nodes; node++) {
        if (!node->sound) {
            use_source(store, revision, node);
        } else if (node->parent) {
            sg_inner_sound *inner = sg_index_find(store->index, node->item->source)->resource->as_inner;
            inner->node = inner->node ? inner->node : node;
        }
    }
    return SEGUE_OK;
}

segue_status sg_draft_sound(sg_store *store, sg_revision *revision, segue_error *error) {
    segue_status status = lay_out(store, revision, error);
    for (const sg_inner_sound *inner = revision->inner; inner; inner = inner->next) {
        inner->resource->as_inner = NULL;
    }
    return status;
}

/* The defaults are those of a document that says nothing. */
static segue_status read_default_sound(sg_store *store, const char *name, sg_document **document, segue_error *error) {
    static const char text[] = "{\"version\": 1, \"id\": \"sound/clip\", \"variations\": [\"audio/clip\"]}";
    sg_catalog_entry source = {.id = "audio/clip", .kind = SG_KIND_AUDIO_SOURCE, .path = name};
    sg_catalog catalog = {.resources = &source, .resource_count = 1};
    sg_report report = {.error = error};
    SG_TRY(sg_document_parse(store->heap, SG_KIND_SOUND, name, text, strlen(text), &report, document));
    return sg_link_to_profile(store, *document, "sound/clip", &catalog, &report);
}

/* It takes how a sound is heard, but not what that is made of, nor whether it goes on. Its item names no source, which
 * stands for the clip itself. */
segue_status sg_draft_game_clip(sg_store *store, sg_revision *revision, const sg_game_audio *audio,
                                segue_error *error) {
    SG_TRY(audio->like ? sg_draft_definition(store, audio->like, &revision->document, error)
                       : read_default_sound(store, revision->resource->id, &revision->document, error));
    if (revision->document->kind != SG_KIND_SOUND) {
        return sg_fail(error, SEGUE_NOT_FOUND, "%s is no longer a sound", revision->document->file);
    }
    sg_sound_def *sound = &revision->document->sound;
    sound->variations[0] = (sg_item_def){.source = "", .weight = 1, .gain = 1};
    sound->variation_count = 1;
    sound->pick = SG_PICK_RANDOM;
    sound->loop = audio->loop;
    sound->crossfade_ms = sound->repeat.max_ms = 0;
    sound->load = sound->load == SG_LOAD_FAST ? SG_LOAD_FAST : SG_LOAD_DECODED;
    return sg_draft_sound(store, revision, error);
}
