/* Import and reimport, with the two questions that they can raise. */
#include "authoring/import.h"
#include "authoring/names.h"
#include "model/task.h"

/* A request, which is kept while the user is asked about it. */
typedef struct ed_import_request {
    GStrv paths, source_ids;
    bool replace, force;
} ed_import_request;

typedef struct importing {
    ed_task task;
    ed_import_request *request;
    GPtrArray *imported;
} importing;

static void free_request(ed_import_request *request) {
    if (request) {
        g_strfreev(request->paths);
        g_strfreev(request->source_ids);
        g_free(request);
    }
}

static void run_import(ed_job *job) {
    importing *work = (importing *)job;
    authoring_job watch = ed_task_watch(&work->task);
    authoring_import_request request = {.paths = (const char *const *)work->request->paths,
                                        .source_ids = (const char *const *)work->request->source_ids,
                                        .replace = work->request->replace,
                                        .force = work->request->force};
    work->imported = authoring_import(job->folder, &request, &watch, &work->task.error);
}

static void show_imported(ed_model *model, const GPtrArray *imported) {
    g_autofree const char **ids = g_new0(const char *, imported->len + 1);
    for (guint i = 0; i < imported->len; i++) {
        ids[i] = ((const authoring_imported *)imported->pdata[i])->id;
        ed_document *replaced = ed_model_find(model, ids[i]);
        if (replaced && replaced->condition != ED_UNREAD) {
            ed_read(model, replaced);
        }
    }
    ed_refresh_catalog(model, ids);
    ed_tell(model, NULL, "Imported %u %s", imported->len, imported->len == 1 ? "file" : "files");
}

static void finish_import(ed_job *job, ed_model *model) {
    importing *work = (importing *)job;
    bool taken = !work->request->replace && g_error_matches(work->task.error, AUTHORING_ERROR, AUTHORING_ERROR_TAKEN);
    bool asks = taken || g_error_matches(work->task.error, AUTHORING_ERROR, AUTHORING_ERROR_WOULD_BREAK);
    if (ed_task_end(model, &work->task, asks ? NULL : "Nothing was imported")) {
        show_imported(model, work->imported);
    } else if (asks) {
        g_autofree char *failure = ed_task_failure(&work->task);
        free_request(model->refused_import);
        model->refused_import = g_steal_pointer(&work->request);
        ed_ask(model, taken ? ED_ASK_REPLACE : ED_ASK_FORCE, failure);
    }
}

static void clear_import(ed_job *job) {
    importing *work = (importing *)job;
    free_request(work->request);
    g_clear_pointer(&work->imported, g_ptr_array_unref);
    ed_task_clear(&work->task);
}

static const ed_job_type IMPORT = {sizeof(importing), ED_LANE_LIBRARY, run_import, finish_import, clear_import, true};

/* Takes the request. */
static void start(ed_model *model, ed_import_request *request) {
    importing *work = ed_task_new(model, &IMPORT);
    if (work) {
        work->request = request;
        ed_task_start(model, &work->task, "Importing");
    } else {
        free_request(request);
    }
}

/* The selected source whose ID ends in the file's name. */
static const char *match_selected(ed_model *model, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *id = authoring_id_from_file("audio", name);
    for (guint i = 0; i < model->selection->len; i++) {
        if (g_str_has_suffix(model->selection->pdata[i], strrchr(id, '/'))) {
            return model->selection->pdata[i];
        }
    }
    ed_tell(model, "To replace several sources at once, choose files that are named as they are.",
            "%s matches no selected source", name);
    return NULL;
}

static GStrv match_selection(ed_model *model, const char *const *paths) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    bool one = model->selection->len == 1 && !paths[1];
    for (; *paths; paths++) {
        const char *id = one ? model->current->id : match_selected(model, *paths);
        if (!id) {
            return NULL;
        }
        g_strv_builder_add(ids, id);
    }
    return g_strv_builder_end(ids);
}

void ed_import(ed_model *model, const char *const *paths, bool over_selection) {
    GStrv source_ids = over_selection && *paths ? match_selection(model, paths) : NULL;
    if (*paths && (source_ids || !over_selection)) {
        ed_import_request *request = g_new0(ed_import_request, 1);
        *request = (ed_import_request){g_strdupv((GStrv)paths), source_ids, over_selection, false};
        start(model, request);
    }
}

void ed_answer_import(ed_model *model, bool accept) {
    ed_import_request *request = g_steal_pointer(&model->refused_import);
    if (request && accept) {
        request->force = request->replace;
        request->replace = true;
        start(model, request);
    } else {
        free_request(request);
    }
}
