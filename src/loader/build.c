#include "loader/build.h"

#include "content/check.h"
#include "loader/draft.h"

#include <inttypes.h>
#include <string.h>

static void enter_stage(sg_build *build, segue_stage stage) {
    build->stage = stage;
    atomic_store(&build->revision->resource->stage, (int)stage);
}

/* Audio that has been found unchanged since the latest reload began stays, so it does not count. */
static uint64_t outdated_bytes(const sg_store *store, const sg_revision *revision) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; revision && i < revision->source_count; i++) {
        const sg_loaded_source *loaded = revision->sources[i].loaded;
        bytes += loaded && loaded->epoch != store->epoch ? sg_residency_bytes(&loaded->residency) : 0;
    }
    return bytes;
}

static segue_status begin(const sg_builder *builder, sg_build *build, sg_store *store, sg_resource *resource,
                          segue_error *error) {
    build->revision = SG_NEW(store->heap, sg_revision, 1);
    if (!build->revision) {
        return sg_no_memory(error);
    }
    build->revision->resource = resource;
    build->replaced_bytes = outdated_bytes(store, resource->newest);
    enter_stage(build, SEGUE_STAGE_READING);
    SG_TRY(builder->game_audio ? sg_draft_game_clip(store, build->revision, builder->game_audio, error)
                               : sg_draft_read(store, build->revision, error));
    enter_stage(build, SEGUE_STAGE_VALIDATING);
    return SEGUE_OK;
}

static segue_status take_in_source(sg_builder *builder, sg_build *build, sg_store *store, segue_error *error) {
    sg_source_load *load = &build->load;
    if (!load->use) {
        sg_source_use *use = &build->revision->sources[build->next_source];
        *load = (sg_source_load){.files = builder->game_audio ? &builder->game_audio->files : store->files,
                                 .read_files = &builder->read_files,
                                 .sound = use->leaf ? build->revision->resource->id : NULL,
                                 .usage = use->leaf ? sg_usage_of(use->leaf) : (sg_usage){0},
                                 .use = use,
                                 .replaced_bytes = builder->makes_stand_ins ? &build->replaced_bytes : NULL};
    }
    SG_TRY(sg_source_load_step(load, store, error));
    if (load->phase == SG_SOURCE_DECODE) {
        enter_stage(build, SEGUE_STAGE_PREPARING);
    } else if (load->phase == SG_SOURCE_DONE) {
        build->revision->stands_in |= load->stands_in;
        build->next_source++;
        sg_source_load_close(load, store);
    }
    return SEGUE_OK;
}

typedef struct checking {
    const sg_revision *revision;
    const sg_index *index;
} checking;

static const segue_audio_info *known_source(void *user, const char *id) {
    const sg_source_use *use = sg_index_find(((const checking *)user)->index, id)->resource->as_source;
    return use ? &use->info : NULL;
}

static bool is_endless(void *user, const char *id) {
    const sg_revision *revision = ((const checking *)user)->revision;
    for (uint32_t i = 0; i < revision->stinger_count; i++) {
        if (strcmp(revision->stingers[i]->resource->id, id) == 0) {
            return revision->stingers[i]->tree.endless;
        }
    }
    return false;
}

/* What is wrong with a sound inside is told of that sound's own file. */
static segue_status check_inner_sounds(const sg_revision *revision, const sg_store *store, const sg_known *known,
                                       sg_report *report) {
    for (const sg_inner_sound *inner = revision->inner; inner; inner = inner->next) {
        SG_TRY(sg_check_tree(inner->document, inner->node, &store->index->catalog->catalog, known, report));
    }
    return SEGUE_OK;
}

static segue_status check_against_sources(const sg_revision *revision, const sg_store *store, segue_error *error) {
    sg_known known = {known_source, is_endless, &(checking){revision, store->index},
                      &store->profiles->numbered.profile};
    sg_report report = {.error = error};
    const sg_catalog *catalog = &store->index->catalog->catalog;
    if (!revision->tree.nodes) {
        return sg_document_check_audio(revision->document, catalog, &known, &report);
    }
    SG_TRY(check_inner_sounds(revision, store, &known, &report));
    return sg_check_tree(revision->document, revision->tree.nodes, catalog, &known, &report);
}

static segue_status check_audio(const sg_revision *revision, const sg_store *store, segue_error *error) {
    for (uint32_t i = revision->source_count; i-- > 0;) {
        revision->sources[i].source->as_source = &revision->sources[i];
    }
    segue_status status = check_against_sources(revision, store, error);
    for (uint32_t i = 0; i < revision->source_count; i++) {
        revision->sources[i].source->as_source = NULL;
    }
    return status;
}

static segue_status check_game_clip(const sg_revision *revision, segue_error *error) {
    if (revision->sources[0].loaded) {
        return SEGUE_OK;
    }
    return sg_fail(error, SEGUE_BAD_ARGUMENT,
                   "%s: its loop must begin before it ends, and end within its %" PRIu64 " frames",
                   revision->resource->id, revision->sources[0].info.frames);
}

static bool is_up_to_date(const sg_builder *builder, const sg_store *store, const sg_revision *revision) {
    return revision && revision->epoch == store->epoch && !builder->game_audio &&
           !(revision->stands_in && builder->replaces_stand_ins);
}

static segue_status step(sg_builder *builder, sg_build *build, sg_store *store, sg_resource *resource,
                         sg_revision **made, segue_error *error) {
    if (!build->revision && is_up_to_date(builder, store, resource->newest)) {
        *made = sg_revision_hold(resource->newest);
        return SEGUE_OK;
    }
    if (!build->revision) {
        return begin(builder, build, store, resource, error);
    }
    if (build->next_source < build->revision->source_count) {
        return take_in_source(builder, build, store, error);
    }
    SG_TRY(builder->game_audio ? check_game_clip(build->revision, error) : check_audio(build->revision, store, error));
    if (build->revision->tree.nodes) {
        sg_tree_measure(&build->revision->tree);
    }
    *made = sg_store_add(store, build->revision);
    *build = (sg_build){0};
    return SEGUE_OK;
}

static segue_status step_stinger(sg_builder *builder, sg_store *store, segue_error *error) {
    sg_revision *cue = builder->main.revision;
    const char *id = cue->document->music.stingers[cue->stinger_count].sound;
    sg_revision *sound = NULL;
    SG_TRY(step(builder, &builder->stinger, store, sg_index_find(store->index, id)->resource, &sound, error));
    if (sound) {
        cue->stingers[cue->stinger_count++] = sound;
        cue->stands_in |= sound->stands_in;
    }
    return SEGUE_OK;
}

segue_status sg_builder_step(sg_builder *builder, sg_store *store, sg_resource *resource, sg_revision **made,
                             segue_error *error) {
    const sg_revision *revision = builder->main.revision;
    if (revision && revision->stingers && revision->stinger_count < revision->document->music.stinger_count) {
        return step_stinger(builder, store, error);
    }
    return step(builder, &builder->main, store, resource, made, error);
}

static void abandon(sg_build *build, sg_store *store, bool failed) {
    if (!build->revision) {
        return;
    }
    sg_resource *resource = build->revision->resource;
    segue_stage before = resource->newest ? SEGUE_STAGE_READY : SEGUE_STAGE_NONE;
    atomic_store(&resource->stage, (int)(failed ? SEGUE_STAGE_FAILED : before));
    sg_source_load_close(&build->load, store);
    sg_store_discard(store, build->revision);
    *build = (sg_build){0};
}

void sg_builder_abandon(sg_builder *builder, sg_store *store, bool failed) {
    abandon(&builder->stinger, store, failed);
    abandon(&builder->main, store, failed);
    builder->read_files = (sg_read_files){0};
}
