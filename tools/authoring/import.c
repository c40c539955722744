#include "authoring/import.h"

#include "authoring/disk.h"
#include "authoring/import_plan.h"

/* The share of the progress at which the files are all copied and decoded. */
#define STAGED_AT 0.9

enum { MOST_SECTIONS = 64, MOST_LAYERS = 16, MOST_STEMS = MOST_SECTIONS * MOST_LAYERS };

typedef struct decoding {
    const import_file *file;
    authoring_phase *phase;
} decoding;

static void free_result(void *memory) {
    authoring_imported *result = memory;
    g_free(result->id);
    g_free(result->summary);
    g_free(result);
}

void import_record(const import_plan *plan, authoring_outcome outcome, const char *kind, const char *id,
                   char *summary) {
    authoring_imported *result = g_new(authoring_imported, 1);
    result->outcome = outcome;
    result->kind = kind;
    result->id = g_strdup(id);
    result->summary = summary;
    g_ptr_array_add(plan->results, result);
}

static bool check_ids_are_free(const import_plan *plan, const authoring_catalog *catalog, GError **error) {
    for (guint i = 0; i < plan->files->len; i++) {
        const import_file *file = plan->files->pdata[i];
        const authoring_resource *holder = authoring_catalog_find(catalog, file->id);
        if (holder && authoring_is_definition(holder)) {
            return authoring_fail(error, AUTHORING_ERROR_TAKEN, "%s: the ID %s is taken by a resource of kind %s",
                                  file->path, file->id, holder->kind);
        }
        if (holder && !plan->request->replace) {
            return authoring_fail(error, AUTHORING_ERROR_TAKEN,
                                  "%s: the ID %s is taken; replace its audio, or choose another ID", file->path,
                                  file->id);
        }
    }
    return true;
}

/* What can be refused without copying anything. The IDs are checked again under the lock. */
static bool check_request(const import_plan *plan, const authoring_catalog *catalog, GError **error) {
    const authoring_import_request *request = plan->request;
    const import_file *first = plan->files->pdata[0];
    if (request->as == AUTHORING_AS_CUE && !request->grid.tempo.numerator &&
        !authoring_catalog_find(catalog, first->definition_id)) {
        return authoring_fail(error, AUTHORING_ERROR_REQUEST, "the new cue %s needs a tempo", first->definition_id);
    }
    if (request->as == AUTHORING_AS_CUE && plan->files->len > MOST_STEMS) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID,
                              "%s would have %u stems, but a cue holds at most %d sections of %d", first->definition_id,
                              plan->files->len, MOST_SECTIONS, MOST_LAYERS);
    }
    return check_ids_are_free(plan, catalog, error);
}

static bool follow_decoding(void *user, const segue_audio_info *info, const float *samples G_GNUC_UNUSED,
                            size_t frames) {
    const decoding *work = user;
    double share = (double)frames / (double)MAX(info->frames, frames);
    return authoring_advance(work->phase, share * (double)work->file->bytes, work->file->path, NULL);
}

/* Decodes the copy, since that is what will play, under the name that the user knows. Bad audio is only counted. */
static bool check_copy(const import_plan *plan, import_file *file, authoring_phase *phase, unsigned *bad,
                       GError **error) {
    g_autoptr(authoring_overlay) view = authoring_overlay_new(plan->folder);
    authoring_overlay_put_file(view, file->path, file->staged);
    segue_error cause = SEGUE_INIT(segue_error);
    file->info = SEGUE_INIT(segue_audio_info);
    segue_status status = segue_analyse_audio(authoring_overlay_files(view), file->path, follow_decoding,
                                              &(decoding){file, phase}, &file->info, &cause);
    if (status == SEGUE_CANCELLED) {
        return authoring_fail_with(error, status, NULL, &cause);
    }
    if (status != SEGUE_OK) {
        authoring_report(plan->job, true, status == SEGUE_ENDS_EARLY ? "ends-early" : "bad-audio", file->path, "%s",
                         authoring_after_path(cause.message, file->path));
        ++*bad;
    } else if (file->info.peak > 1) {
        authoring_report(plan->job, false, "peak-over-full-scale", file->path, "it peaks at %.3f, over full scale",
                         (double)file->info.peak);
    }
    return true;
}

static bool stage_files(const import_plan *plan, authoring_stage *stage, GError **error) {
    authoring_phase phase = {.job = plan->job, .to = STAGED_AT};
    for (guint i = 0; i < plan->files->len; i++) {
        phase.total += 2 * (double)((import_file *)plan->files->pdata[i])->bytes;
    }
    unsigned bad = 0;
    for (guint i = 0; i < plan->files->len; i++) {
        import_file *file = plan->files->pdata[i];
        file->staged = authoring_stage_file(stage);
        if (!authoring_copy(NULL, file->path, file->staged, NULL, &phase, error) ||
            !check_copy(plan, file, &phase, &bad, error)) {
            return false;
        }
    }
    return bad == 0 || authoring_fail(error, AUTHORING_ERROR_INVALID,
                                      "%u file%s cannot be played; nothing was imported", bad, bad == 1 ? "" : "s");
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
    const segue_audio_info *info = &file->info;
    g_autofree char *ending = g_strconcat(".", g_str_equal(info->format, "vorbis") ? "ogg" : info->format, NULL);
    authoring_change_put_file(change, file->id, AUTHORING_SOURCE_KIND, file->staged, ending);
    import_record(plan, old ? AUTHORING_REPLACED : AUTHORING_ADDED, AUTHORING_SOURCE_KIND, file->id,
                  g_strdup_printf("%u Hz %s, %.2f s", info->rate, info->channels == 1 ? "mono" : "stereo",
                                  (double)info->frames / info->rate));
}

static bool enter_files(const import_plan *plan, authoring_stage *stage, GError **error) {
    g_autoptr(authoring_change) change = authoring_change_begin(plan->folder, stage, plan->job, error);
    if (!change || !check_ids_are_free(plan, change->catalog, error) ||
        (plan->request->replace && !authoring_catalog_link(change->catalog, plan->folder, NULL, error))) {
        return false;
    }
    for (guint i = 0; i < plan->files->len; i++) {
        put_source(plan, change, plan->files->pdata[i]);
    }
    authoring_phase checking = {.job = plan->job, .from = STAGED_AT, .to = 1};
    return import_define(plan, change, error) && import_check(plan, change, checking, error) &&
           authoring_change_commit(change, error);
}

GPtrArray *authoring_import(const char *folder, const authoring_import_request *request, const authoring_job *job,
                            GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(free_result);
    import_plan plan = {.folder = folder, .request = request, .job = job, .results = results};
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(folder, error);
    g_autoptr(GPtrArray) files = catalog ? import_gather(&plan, error) : NULL;
    plan.files = files;
    if (!files || !check_request(&plan, catalog, error)) {
        return NULL;
    }
    /* The slow part holds no lock, so that saves and other imports go on meanwhile. */
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, job, error);
    bool imported = stage && stage_files(&plan, stage, error) && enter_files(&plan, stage, error);
    return imported ? g_steal_pointer(&results) : NULL;
}
