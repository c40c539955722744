#include "authoring/import.h"

#include "authoring/disk.h"
#include "authoring/import_plan.h"
#include "authoring/midi.h"

#include <math.h>

/* Lesser peaks are left to validation, which knows at what gain they play and groups them. */
#define HIGH_PEAK_DB 3.0

enum { MOST_SECTIONS = 64, MOST_LAYERS = 16, MOST_STEMS = MOST_SECTIONS * MOST_LAYERS };

static void free_result(void *memory) {
    authoring_imported *result = memory;
    g_free(result->id);
    g_free(result->origin);
    g_free(result->summary);
    json_decref(result->old_markers);
    json_decref(result->new_markers);
    g_free(result);
}

void import_record(const import_plan *plan, authoring_outcome outcome, const char *kind, const char *id,
                   char *summary) {
    authoring_imported *result = g_new0(authoring_imported, 1);
    result->outcome = outcome;
    result->kind = kind;
    result->id = g_strdup(id);
    result->summary = summary;
    g_ptr_array_add(plan->results, result);
}

void import_reject(import_plan *plan, const char *code, const char *path, const char *cause) {
    bool skips = plan->request->skip_bad;
    authoring_report(plan->job, !skips, code, path, "%s%s", skips ? "skipped: " : "", cause);
    plan->bad_files++;
}

static bool check_ids_are_free(const import_plan *plan, const authoring_catalog *catalog, GError **error) {
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    for (guint i = 0; i < plan->files->len; i++) {
        const import_file *file = plan->files->pdata[i];
        const authoring_resource *holder = authoring_catalog_find(catalog, file->id);
        if (holder && authoring_is_definition(holder)) {
            return authoring_fail(error, AUTHORING_ERROR_TAKEN, "%s: the ID %s is taken by a resource of kind %s",
                                  file->path, file->id, holder->kind);
        }
        if (holder && !plan->request->replace) {
            g_ptr_array_add(taken, file->id);
        }
    }
    g_autofree char *ids = authoring_join(taken);
    return taken->len == 0 || authoring_fail(error, AUTHORING_ERROR_TAKEN, "the ID%s %s %s taken; nothing was imported",
                                             taken->len == 1 ? "" : "s", ids, taken->len == 1 ? "is" : "are");
}

static bool check_settings(const import_plan *plan, GError **error) {
    if (plan->request->as == AUTHORING_AS_SOURCE) {
        return true;
    }
    if (plan->request->as == AUTHORING_AS_DIALOGUE && !authoring_check_language(plan->request->language, error)) {
        return false;
    }
    g_autoptr(json_t) profile = authoring_read_checked(plan->folder, "profile", AUTHORING_PROFILE_FILE, NULL, error);
    return profile && authoring_check_settings(&plan->request->settings, profile, error);
}

/* What can be refused without copying anything. The IDs are checked again under the lock. */
static bool check_request(import_plan *plan, const authoring_catalog *catalog, GError **error) {
    const authoring_import_request *request = plan->request;
    if (plan->files->len == 0) {
        return true;
    }
    const import_file *first = plan->files->pdata[0];
    if (request->as == AUTHORING_AS_CUE && plan->files->len > MOST_STEMS) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID,
                              "%s would have %u stems, but a cue holds at most %d sections of %d", first->definition_id,
                              plan->files->len, MOST_SECTIONS, MOST_LAYERS);
    }
    bool is_cue = request->as == AUTHORING_AS_CUE;
    return (!is_cue || import_find_tempo_maps(plan, !authoring_catalog_find(catalog, first->definition_id), error)) &&
           check_ids_are_free(plan, catalog, error);
}

/* A bad file is only reported, and is left without a copy. */
static bool stage_file(import_plan *plan, import_file *file, authoring_stage *stage, authoring_phase *phase,
                       GError **error) {
    g_autofree char *staged = authoring_stage_file(stage);
    g_autoptr(GError) cause = NULL;
    if (authoring_make_playable(file->path, staged, phase, &file->audio, &cause)) {
        file->staged = g_steal_pointer(&staged);
    } else if (file->audio.fault == SEGUE_OK) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    } else {
        import_reject(plan, file->audio.fault == SEGUE_ENDS_EARLY ? "ends-early" : "bad-audio", file->path,
                      authoring_after_path(cause->message, file->path));
    }
    return true;
}

static bool stage_files(import_plan *plan, authoring_stage *stage, GError **error) {
    authoring_phase phase = {.job = plan->job, .to = STAGED_AT};
    for (guint i = 0; i < plan->files->len; i++) {
        phase.total += 2 * (double)((import_file *)plan->files->pdata[i])->bytes;
    }
    for (guint i = 0; i < plan->files->len;) {
        import_file *file = plan->files->pdata[i];
        if (!stage_file(plan, file, stage, &phase, error)) {
            return false;
        }
        if (file->staged) {
            i++;
        } else {
            g_ptr_array_remove_index(plan->files, i);
        }
    }
    bool any_good = plan->files->len > 0;
    return plan->bad_files == 0 || (plan->request->skip_bad && any_good) ||
           authoring_fail(error, any_good ? AUTHORING_ERROR_BAD_FILES : AUTHORING_ERROR_INVALID,
                          "%u file%s cannot be played; nothing was imported", plan->bad_files,
                          plan->bad_files == 1 ? "" : "s");
}

static void warn_about(const import_plan *plan, const import_file *file) {
    const segue_audio_info *info = &file->audio.info;
    if (!g_str_equal(file->id, file->plain_id) && !file->replaces) {
        authoring_report(plan->job, false, "name-clash", file->path,
                         "another file's name gives the ID %s too, so this one is %s", file->plain_id, file->id);
    }
    if (info->warning) {
        authoring_report(plan->job, false, "loop-altered", file->path, "%s", info->warning);
    }
    double peak_db = 20 * log10((double)info->peak);
    if (peak_db > HIGH_PEAK_DB) {
        authoring_report(plan->job, false, "peak-over-full-scale", file->path,
                         "it peaks %.1f dB over full scale; export it quieter, or play it at a lower gain", peak_db);
    }
}

static uint32_t rate_of(const char *folder, const char *path) {
    segue_files files = authoring_files(folder);
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    return segue_probe_audio(&files, path, &info, NULL) == SEGUE_OK ? info.rate : 0;
}

static void put_source(const import_plan *plan, authoring_change *change, import_file *file) {
    const authoring_resource *old = authoring_catalog_find(change->catalog, file->id);
    file->replaces = old != NULL;
    file->old_rate = old ? rate_of(plan->folder, old->path) : 0;
    const segue_audio_info *info = &file->audio.info;
    const char *conversion = file->audio.conversion;
    warn_about(plan, file);
    g_autofree char *ending = g_strconcat(".", g_str_equal(info->format, "vorbis") ? "ogg" : info->format, NULL);
    import_record(plan, old ? AUTHORING_REPLACED : AUTHORING_ADDED, AUTHORING_SOURCE_KIND, file->id,
                  g_strdup_printf("%u Hz %s, %.2f s%s%s", info->rate, info->channels == 1 ? "mono" : "stereo",
                                  (double)info->frames / info->rate, *conversion ? ", " : "", conversion));
    authoring_imported *result = plan->results->pdata[plan->results->len - 1];
    result->origin = g_strdup(file->absolute);
    if (old) {
        import_follow_take(plan, file, old, result);
    }
    authoring_change_put_file(change, file->id, AUTHORING_SOURCE_KIND, file->staged, ending);
}

static bool enter_files(const import_plan *plan, authoring_stage *stage, GError **error) {
    g_autoptr(authoring_change) change = authoring_change_begin(plan->folder, stage, plan->job, error);
    if (!change || !check_ids_are_free(plan, change->catalog, error) ||
        (plan->request->replace && !authoring_catalog_link(change->catalog, plan->folder, NULL, error))) {
        return false;
    }
    change->record = plan->request->record;
    for (guint i = 0; i < plan->files->len; i++) {
        put_source(plan, change, plan->files->pdata[i]);
    }
    authoring_phase checking = {.job = plan->job, .from = STAGED_AT, .to = 1};
    return import_enter_written(plan, change, error) && import_define(plan, change, error) &&
           import_put_drafts(plan, change, error) && import_check(plan, change, checking, error) &&
           authoring_change_commit(change, error);
}

GPtrArray *authoring_import(const char *folder, const authoring_import_request *request, const authoring_job *job,
                            GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(free_result);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(import_free_file);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) drafts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, import_free_draft);
    g_autoptr(GPtrArray) midi_files = g_ptr_array_new_with_free_func(import_free_file);
    g_autoptr(GHashTable) tempo_maps =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)authoring_midi_free);
    import_plan plan = {.folder = folder,
                        .request = request,
                        .job = job,
                        .files = files,
                        .written = written,
                        .results = results,
                        .drafts = drafts,
                        .midi_files = midi_files,
                        .tempo_maps = tempo_maps};
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(folder, error);
    if (!catalog || !check_settings(&plan, error) || !import_gather(&plan, catalog, error) ||
        !check_request(&plan, catalog, error)) {
        return NULL;
    }
    /* The slow part holds no lock, so that saves and other imports go on meanwhile. */
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, job, error);
    bool imported = stage && stage_files(&plan, stage, error) && enter_files(&plan, stage, error);
    return imported ? g_steal_pointer(&results) : NULL;
}
