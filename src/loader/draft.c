#include "loader/draft.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

static void use_source(const sg_store *store, sg_revision *revision, const char *id) {
    const sg_index_entry *entry = sg_index_find(store->index, id);
    revision->sources[revision->source_count++] = (sg_source_use){.source = entry->resource, .path = entry->path};
}

static bool keep_take_names(sg_names *names, sg_layer_def *layer) {
    bool kept = sg_names_adopt(names, &layer->name);
    for (uint32_t i = 0; i < layer->source_count; i++) {
        kept &= sg_names_adopt(names, &layer->sources[i]);
    }
    return kept;
}

static bool keep_cue_names(sg_names *names, sg_music_def *cue) {
    bool kept = true;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        kept &= sg_names_adopt(names, &cue->sections[i].name);
        for (uint32_t j = 0; j < cue->sections[i].marker_count; j++) {
            kept &= sg_names_adopt(names, &cue->sections[i].markers[j].name);
        }
        for (uint32_t j = 0; j < cue->sections[i].layer_count; j++) {
            kept &= keep_take_names(names, &cue->sections[i].layers[j]);
        }
    }
    for (uint32_t i = 0; i < cue->state_count; i++) {
        kept &= sg_names_adopt(names, &cue->states[i].name);
    }
    for (uint32_t i = 0; i < cue->stinger_count; i++) {
        kept &= sg_names_adopt(names, &cue->stingers[i].name);
    }
    return kept;
}

static bool draft_music(sg_store *store, sg_revision *revision) {
    sg_music_def *music = &revision->document->music;
    size_t count = music->section_count == 0;
    for (uint32_t section = 0; section < music->section_count; section++) {
        count += sg_stems_before(&music->sections[section], music->sections[section].layer_count);
    }
    music->id = revision->resource->id;
    revision->sources = SG_NEW(store->heap, sg_source_use, count);
    revision->stingers = SG_NEW(store->heap, sg_revision *, music->stinger_count);
    if (!revision->sources || !revision->stingers) {
        return false;
    }
    if (music->section_count == 0) {
        use_source(store, revision, music->source);
    }
    for (uint32_t section = 0; section < music->section_count; section++) {
        for (uint32_t layer = 0; layer < music->sections[section].layer_count; layer++) {
            const sg_layer_def *takes = &music->sections[section].layers[layer];
            for (uint32_t take = 0; take < takes->source_count; take++) {
                use_source(store, revision, takes->sources[take]);
            }
        }
    }
    return keep_cue_names(&store->names, music);
}

/* Gives a CD track the path by which the mounts are asked for it, "cd:NN:PATH", as its `file`. */
static bool name_cd_track(sg_store *store, const sg_layout_def *layout, sg_track_def *track) {
    sg_text path = {.heap = store->heap};
    const char *rest = layout->cd_track_path;
    sg_text_print(&path, "cd:%02u:", track->cd_track);
    for (const char *mark = NULL; (mark = strstr(rest, "{nn}")); rest = mark + strlen("{nn}")) {
        sg_text_print(&path, "%.*s%02u", (int)(mark - rest), rest, track->cd_track);
    }
    sg_text_print(&path, "%s", rest);
    track->file = path.failed ? NULL : sg_names_keep(&store->names, path.bytes);
    sg_text_free(&path);
    return track->file != NULL;
}

static bool draft_table(sg_store *store, sg_revision *revision) {
    sg_track_table_def *table = &revision->document->table;
    bool kept = true;
    table->id = revision->resource->id;
    for (sg_layout_def *layout = table->layouts; layout < table->layouts + table->layout_count; layout++) {
        kept &= sg_names_adopt(&store->names, &layout->name);
        for (uint32_t number = 0; number < layout->track_count; number++) {
            sg_track_def *track = &layout->tracks[number];
            kept &= track->cd_track ? name_cd_track(store, layout, track) : sg_names_adopt(&store->names, &track->file);
        }
    }
    return kept;
}

segue_status sg_draft_definition(sg_store *store, const sg_resource *resource, sg_document **document,
                                 segue_error *error) {
    const sg_index_entry *entry = &store->index->entries[resource->number];
    if (!entry->listed || entry->kind == SG_KIND_AUDIO_SOURCE) {
        return sg_fail(error, SEGUE_NOT_FOUND, "%s is no longer a definition in the catalog", resource->id);
    }
    sg_report report = {.error = error};
    SG_TRY(sg_document_read(store->heap, entry->kind, store->files, entry->path, &report, document));
    return sg_link_to_profile(store, *document, resource->id, &store->index->catalog->catalog, &report);
}

segue_status sg_draft_read(sg_store *store, sg_revision *revision, segue_error *error) {
    SG_TRY(sg_draft_definition(store, revision->resource, &revision->document, error));
    sg_kind kind = revision->document->kind;
    if (kind == SG_KIND_SOUND) {
        return sg_draft_sound(store, revision, error);
    }
    bool drafted = kind == SG_KIND_MUSIC ? draft_music(store, revision) : draft_table(store, revision);
    return drafted ? SEGUE_OK : sg_no_memory(error);
}
