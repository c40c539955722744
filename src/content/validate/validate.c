/* segue_validate: the definitions, then the headers of their sources, then the samples. */
#include "base/sized.h"
#include "content/arena.h"
#include "content/references.h"
#include "content/validate/routes.h"

/* The share of the progress that comes before decoding. */
static const double HEADERS_SHARE = 0.1;

/* Adds what only the catalog knows: which resource a missing file is, and that the source which a misspelt ID meant is
 * not unused. */
static void pass_on(void *user, const segue_diagnostic *diagnostic) {
    sg_survey *survey = user;
    segue_diagnostic passed = *diagnostic;
    segue_error fuller;
    if (strcmp(passed.code, "missing-file") == 0 && survey->opening) {
        sg_set_message(&fuller, "%s; catalog.json gives %s as the path of \"%s\"", passed.message,
                       sg_quoted(passed.file).text, survey->opening->id);
        passed.message = fuller.message;
    } else if (strcmp(passed.code, "unknown-id") == 0) {
        sg_surveyed *meant = sg_survey_find(survey, SG_KIND_AUDIO_SOURCE, passed.suggestion);
        if (meant) {
            meant->is_used = true;
        }
    }
    survey->request.report(survey->request.user, &passed);
}

/* Wrong content has been reported, and the validation goes on without it. */
static segue_status read_partly(sg_survey *survey, sg_kind kind, const char *path, sg_document **document) {
    segue_status status =
        sg_document_read_partly(survey->heap, kind, survey->request.files, path, &survey->report, document);
    return status == SEGUE_NO_MEMORY ? status : SEGUE_OK;
}

static void want_requested(sg_survey *survey) {
    for (sg_surveyed *each = survey->resources; each < survey->end; each++) {
        each->entry = &survey->catalog->resources[each - survey->resources];
        each->is_wanted = !survey->request.ids;
    }
    for (size_t i = 0; survey->request.ids && i < survey->request.id_count; i++) {
        const char *id = survey->request.ids[i];
        const sg_catalog_entry *entry = sg_catalog_find(survey->catalog, id);
        if (entry) {
            survey->resources[entry - survey->catalog->resources].is_wanted = true;
        } else {
            sg_report_error(SG_IN_FILE(&survey->report, "catalog.json"), "unknown-id", "there is no resource %s",
                            sg_quoted(id).text);
        }
    }
}

static void want_referred(void *user, const sg_reference *reference) {
    sg_survey *survey = user;
    if (reference->field->names != SG_NAMES_RESOURCE) {
        return;
    }
    sg_surveyed *referred = sg_survey_find(survey, reference->field->kind, *reference->name);
    if (!referred && reference->field->or_sound) {
        referred = sg_survey_find(survey, SG_KIND_SOUND, *reference->name);
    }
    if (referred) {
        referred->is_wanted = referred->is_used = true;
    } else if (!sg_is_read(*reference->name) || sg_catalog_find(survey->catalog, *reference->name)) {
        survey->lost_references = true;
    }
}

static segue_status read_definition(sg_survey *survey, sg_surveyed *resource) {
    if (resource->is_opened) {
        return SEGUE_OK;
    }
    resource->is_opened = true;
    survey->opening = resource->entry;
    SG_TRY(read_partly(survey, resource->entry->kind, resource->entry->path, &resource->definition));
    sg_document *definition = resource->definition;
    if (definition) {
        sg_document_link(definition, resource->entry->id, survey->catalog, survey->profile, &survey->report);
        sg_each_reference(definition, &survey->report, want_referred, survey);
    }
    if (definition && definition->kind == SG_KIND_SOUND) {
        definition->sound.id = resource->entry->id;
        resource->nest = sg_arena_take(definition->arena, sizeof *resource->nest);
        if (!resource->nest) {
            return sg_no_memory(survey->report.error);
        }
        resource->nest->document = definition;
    }
    return SEGUE_OK;
}

static segue_status find_nest(void *survey, const char *id, sg_nest **nest) {
    sg_surveyed *sound = sg_survey_find(survey, SG_KIND_SOUND, id);
    if (sound && sg_is_read(sound->entry->path)) {
        SG_TRY(read_definition(survey, sound));
        *nest = sound->nest;
    }
    return SEGUE_OK;
}

static segue_status read_with_inner_sounds(sg_survey *survey, sg_surveyed *resource) {
    SG_TRY(read_definition(survey, resource));
    const sg_nesting nesting = {find_nest, survey, &survey->report};
    segue_status status = resource->nest ? sg_nest_measure(&nesting, resource->nest) : SEGUE_OK;
    return status == SEGUE_NO_MEMORY ? status : SEGUE_OK;
}

sg_tree sg_survey_tree(sg_survey *survey, const sg_surveyed *sound) {
    if (!sound->nest || sound->nest->state != SG_NEST_RIGHT) {
        return (sg_tree){0};
    }
    sg_nest_lay_out(&(sg_nesting){find_nest, survey, &survey->report}, sound->nest, survey->nodes);
    return (sg_tree){.nodes = survey->nodes, .node_count = sound->nest->nodes};
}

static segue_status read_header(sg_survey *survey, sg_surveyed *source) {
    segue_error cause = SEGUE_INIT(segue_error);
    source->info = SEGUE_INIT(segue_audio_info);
    source->is_playable = true;
    segue_status status = segue_probe_audio(survey->request.files, source->entry->path, &source->info, &cause);
    return status == SEGUE_OK ? status : sg_survey_file_error(survey, source, status, &cause);
}

/* Each kind refers only to those that come after it here, so all that is wanted is known by its turn. Sounds inside
 * sounds are read as they are met. */
static segue_status read_wanted(sg_survey *survey, double share) {
    static const sg_kind order[] = {SG_KIND_TRACK_TABLE, SG_KIND_MUSIC, SG_KIND_SOUND, SG_KIND_AUDIO_SOURCE};
    uint32_t passed = 0;
    for (const sg_kind *kind = order; kind < order + SG_COUNT(order); kind++) {
        for (sg_surveyed *each = survey->resources; each < survey->end; each++) {
            passed += each->entry->kind == *kind;
            if (each->entry->kind == *kind && each->is_wanted && sg_is_read(each->entry->path)) {
                SG_TRY(sg_survey_progress(survey, share * (passed - 1) / survey->catalog->resource_count,
                                          each->entry->path));
                survey->opening = each->entry;
                SG_TRY(*kind == SG_KIND_AUDIO_SOURCE ? read_header(survey, each)
                                                     : read_with_inner_sounds(survey, each));
            }
        }
    }
    survey->opening = NULL;
    return SEGUE_OK;
}

static const segue_audio_info *known_source(void *survey, const char *id) {
    const sg_surveyed *source = sg_survey_source(survey, id);
    return source ? &source->info : NULL;
}

static bool is_endless(void *survey, const char *id) {
    const sg_surveyed *sound = sg_survey_find(survey, SG_KIND_SOUND, id);
    return sound && sound->nest && sound->nest->endless;
}

static void check_against_headers(sg_survey *survey) {
    const sg_known known = {known_source, is_endless, survey, survey->profile};
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        sg_tree tree = sg_survey_tree(survey, each);
        if (tree.nodes) {
            sg_check_tree(each->definition, tree.nodes, survey->catalog, &known, &survey->report);
        } else if (each->definition) {
            sg_document_check_audio(each->definition, survey->catalog, &known, &survey->report);
        } else if (each->entry->kind != SG_KIND_AUDIO_SOURCE) {
            survey->lost_references = true;
        }
    }
}

static void warn_of_unused(sg_survey *survey) {
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        if (each->is_playable && !each->is_used) {
            sg_report_warning(SG_IN_FILE(&survey->report, each->entry->path), "unused-source",
                              "nothing refers to \"%s\"; use it in a sound or in music, or remove it", each->entry->id);
        }
    }
}

static segue_status run_steps(sg_survey *survey) {
    want_requested(survey);
    SG_TRY(read_wanted(survey, survey->request.headers_only ? 1 : HEADERS_SHARE));
    check_against_headers(survey);
    if (!survey->request.headers_only) {
        SG_TRY(sg_survey_samples(survey, HEADERS_SHARE));
    }
    if (!survey->request.ids && !survey->lost_references) {
        warn_of_unused(survey);
    }
    if (survey->profile) {
        sg_survey_routes(survey);
        SG_TRY(sg_survey_budgets(survey));
    }
    return sg_survey_progress(survey, 1, "");
}

static segue_status survey_catalog(sg_survey *survey, const sg_catalog *catalog) {
    survey->catalog = catalog;
    survey->resources = SG_NEW(survey->heap, sg_surveyed, catalog->resource_count);
    survey->nodes = SG_NEW(survey->heap, sg_node, SG_MAX_NODES);
    if (!survey->resources || !survey->nodes) {
        sg_free(survey->heap, survey->resources);
        sg_free(survey->heap, survey->nodes);
        return sg_no_memory(survey->report.error);
    }
    survey->end = survey->resources + catalog->resource_count;
    segue_status status = run_steps(survey);
    for (const sg_surveyed *each = survey->resources; each < survey->end; each++) {
        sg_document_free(each->definition);
    }
    sg_free(survey->heap, survey->resources);
    sg_free(survey->heap, survey->nodes);
    return status;
}

static segue_status survey_folder(sg_survey *survey) {
    sg_document *profile = NULL;
    sg_document *catalog = NULL;
    segue_status status = read_partly(survey, SG_KIND_CATALOG, "catalog.json", &catalog);
    if (status == SEGUE_OK) {
        status = read_partly(survey, SG_KIND_PROFILE, "profile.json", &profile);
    }
    if (status == SEGUE_OK && catalog) {
        survey->profile = profile ? &profile->profile : NULL;
        status = survey_catalog(survey, &catalog->catalog);
    }
    sg_document_free(catalog);
    sg_document_free(profile);
    return status;
}

static bool has_every_id(const segue_validation *request) {
    for (size_t i = 0; request->ids && i < request->id_count; i++) {
        if (!request->ids[i]) {
            return false;
        }
    }
    return true;
}

segue_status sg_validate(sg_heap *heap, const segue_validation *validation, segue_error *error) {
    sg_survey survey = {.heap = heap, .request = SEGUE_INIT(segue_validation)};
    segue_files files = SEGUE_INIT(segue_files);
    SG_TAKE_SIZED(&survey.request, validation);
    SG_TAKE_SIZED(&files, survey.request.files);
    if (!files.open || !files.read || !files.seek || !files.close || !has_every_id(&survey.request)) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "a validation comes from SEGUE_INIT, and needs files and no null ID");
    }
    survey.request.files = &files;
    survey.report = (sg_report){survey.request.report ? pass_on : NULL, &survey, error, 0};
    SG_TRY(survey_folder(&survey));
    return survey.report.errors > 0 ? SEGUE_BAD_CONTENT : SEGUE_OK;
}

segue_status segue_validate(const segue_validation *validation, segue_error *error) {
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    return sg_validate(&heap, validation, error);
}
