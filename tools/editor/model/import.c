/* Import and reimport, with the questions that they can raise. */
#include "authoring/import.h"
#include "authoring/labels.h"
#include "authoring/names.h"
#include "authoring/references.h"
#include "model/history.h"
#include "model/task.h"

/* A request, which is kept while the user is asked about it. */
typedef struct ed_import_request {
    GStrv paths, source_ids;
    char *prefix;
    char *language; /* null unless it is dialogue */
    bool replace, force, skip_bad;
    bool only_found; /* files that do not exist are passed over */
    bool keeps_selection;
    ed_bring purpose; /* without its paths and folder */
    GStrv imported_ids;
} ed_import_request;

typedef struct importing {
    ed_task task;
    ed_import_request *request;
    GPtrArray *imported;
    authoring_record *record;
    json_t *origins;
} importing;

static void free_request(ed_import_request *request) {
    if (request) {
        if (request->purpose.done) {
            request->purpose.done(request->purpose.user, (const char *const *)request->imported_ids);
        }
        g_strfreev(request->imported_ids);
        g_strfreev(request->paths);
        g_strfreev(request->source_ids);
        g_free(request->prefix);
        g_free(request->language);
        g_free(request);
    }
}

static void keep_found(ed_import_request *request) {
    size_t count = 1;
    for (size_t i = 1; request->paths[i]; i++) {
        char *path = g_steal_pointer(&request->paths[i]);
        char *id = g_steal_pointer(&request->source_ids[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            request->paths[count] = path;
            request->source_ids[count++] = id;
        } else {
            g_free(path);
            g_free(id);
        }
    }
}

static void run_import(ed_job *job) {
    importing *work = (importing *)job;
    authoring_job watch = ed_task_watch(&work->task);
    if (work->request->only_found) {
        keep_found(work->request);
    }
    authoring_import_request request = {.paths = (const char *const *)work->request->paths,
                                        .source_ids = (const char *const *)work->request->source_ids,
                                        .prefix = work->request->prefix,
                                        .as = work->request->language ? AUTHORING_AS_DIALOGUE : AUTHORING_AS_SOURCE,
                                        .language = work->request->language,
                                        .folder_names = true,
                                        .skip_bad = work->request->skip_bad,
                                        .replace = work->request->replace,
                                        .force = work->request->force,
                                        .record = work->record};
    work->imported = authoring_import(job->folder, &request, &watch, &work->task.error);
    for (guint i = 0; work->imported && i < work->imported->len; i++) {
        const authoring_imported *result = work->imported->pdata[i];
        if (result->origin) {
            json_object_set_new(work->origins, result->id, ed_new_origin(result->origin));
        }
    }
}

static void add_step(ed_model *model, importing *work, const char *const *ids) {
    ed_step *step = ed_step_new(model, ids[1] ? g_strdup_printf("the import of %u files", g_strv_length((GStrv)ids))
                                              : g_strconcat("the import of ", ids[0], NULL));
    step->record = g_steal_pointer(&work->record);
    step->origins = json_incref(model->origins);
    step->only_follows = !work->request->language;
    json_t *origins = json_copy(model->origins);
    json_object_update(origins, work->origins);
    ed_set_origins(model, origins);
    ed_follow_new_takes(model, step, work->imported);
    if (step->record->failure) {
        ed_show_message(model, step->record->failure->message, "This import cannot be undone");
    }
    if (step->record->failure || json_object_size(step->record->entries) == 0) {
        ed_step_free(step);
    } else {
        ed_add_step(model, step);
    }
}

/* Once the catalog has been read again. */
void ed_hand_over_imported(ed_model *model) {
    if (model->brought && !model->listing) {
        free_request(g_steal_pointer(&model->brought));
    }
}

static void show_imported(ed_model *model, importing *work) {
    const GPtrArray *imported = work->imported;
    const ed_task *task = &work->task;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < imported->len; i++) {
        const authoring_imported *result = imported->pdata[i];
        if (g_str_equal(result->kind, AUTHORING_SOURCE_KIND)) {
            g_ptr_array_add(sources, result->id);
        }
        ed_document *replaced = ed_model_find(model, result->id);
        if (replaced && replaced->condition != ED_UNREAD) {
            ed_read_own_change(model, replaced, !work->request->language);
        }
    }
    const char *const *ids = (const char *const *)sources->pdata;
    guint files = sources->len;
    add_step(model, work, ids);
    ed_refresh_catalog(model, work->request->keeps_selection ? NULL : ids);
    work->request->imported_ids = g_strdupv((GStrv)ids);
    free_request(model->brought);
    model->brought = g_steal_pointer(&work->request);
    const char *warnings = task->warnings->str + strspn(task->warnings->str, "\n");
    g_autofree char *skipped = task->skipped ? g_strdup_printf(", and skipped %u", task->skipped) : g_strdup("");
    ed_show_message(model, *warnings ? warnings : NULL, "Imported %u %s%s", files, files == 1 ? "file" : "files",
                    skipped);
}

static ed_question question_after(const importing *work) {
    const GError *error = work->task.error;
    if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_TAKEN) && !work->request->replace) {
        return ED_ASK_REPLACE;
    }
    if (g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_BAD_FILES)) {
        return ED_ASK_SKIP;
    }
    return g_error_matches(error, AUTHORING_ERROR, AUTHORING_ERROR_WOULD_BREAK) ? ED_ASK_FORCE : ED_NO_QUESTION;
}

static void finish_import(ed_job *job, ed_model *model) {
    importing *work = (importing *)job;
    ed_question question = question_after(work);
    if (ed_task_end(model, &work->task, question == ED_NO_QUESTION ? "Nothing was imported" : NULL)) {
        if (work->request->language) {
            ed_read_own_change(model, model->profile, false);
        }
        show_imported(model, work);
    } else if (question != ED_NO_QUESTION) {
        g_autoptr(GString) failure = g_string_new(NULL);
        g_autofree char *told = ed_task_failure(&work->task);
        /* The import has not failed yet, but waits for the answer. */
        g_string_replace(g_string_append(failure, told), "; nothing was imported", "", 1);
        free_request(model->refused_import);
        model->refused_import = g_steal_pointer(&work->request);
        ed_ask(model, question, failure->str);
    }
}

static void clear_import(ed_job *job) {
    importing *work = (importing *)job;
    free_request(work->request);
    g_clear_pointer(&work->imported, g_ptr_array_unref);
    authoring_record_free(work->record);
    json_decref(work->origins);
    ed_task_clear(&work->task);
}

static const ed_job_type IMPORT = {sizeof(importing), ED_LANE_LIBRARY, run_import, finish_import, clear_import, true};

/* Takes the request. */
static void start(ed_model *model, ed_import_request *request) {
    importing *work = ed_task_new(model, &IMPORT);
    if (work) {
        work->request = request;
        work->record = ed_record_new();
        work->origins = json_object();
        ed_task_start(model, &work->task, "Importing");
    } else {
        free_request(request);
    }
}

static const char *selected_with_suffix(const ed_model *model, const char *suffix) {
    for (guint i = 0; i < model->selection->len; i++) {
        if (g_str_has_suffix(model->selection->pdata[i], suffix)) {
            return model->selection->pdata[i];
        }
    }
    return NULL;
}

/* The selected source whose ID ends in the file's name, with its ending where that told it from another. */
static const char *match_selected(ed_model *model, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *plain = authoring_id_from_file("", name);
    g_autofree char *ending = authoring_slug(authoring_ending(name));
    g_autofree char *tagged = authoring_tagged_id(plain, ending);
    const char *id = selected_with_suffix(model, tagged);
    id = id ? id : selected_with_suffix(model, plain);
    if (id) {
        return id;
    }
    ed_show_message(model, "To replace several sources at once, choose files that are named as they are.",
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
        *request =
            (ed_import_request){.paths = g_strdupv((GStrv)paths), .source_ids = source_ids, .replace = over_selection};
        start(model, request);
    }
}

void ed_import_for(ed_model *model, const ed_bring *bring) {
    ed_import_request *request = g_new0(ed_import_request, 1);
    const char *within =
        bring->folder && g_str_has_prefix(bring->folder, "audio/") ? strchr(bring->folder, '/') + 1 : "";
    *request = (ed_import_request){.paths = g_strdupv((GStrv)bring->paths),
                                   .prefix = *within ? g_strndup(within, strlen(within) - 1) : NULL,
                                   .keeps_selection = bring->done != NULL,
                                   .purpose = {.done = bring->done, .user = bring->user}};
    start(model, request);
}

static void replace(ed_model *model, GStrvBuilder *paths, GStrvBuilder *ids, bool only_found) {
    ed_import_request *request = g_new0(ed_import_request, 1);
    *request = (ed_import_request){.paths = g_strv_builder_end(paths),
                                   .source_ids = g_strv_builder_end(ids),
                                   .replace = true,
                                   .only_found = only_found,
                                   .keeps_selection = true};
    if (request->paths[0]) {
        start(model, request);
    } else {
        free_request(request);
    }
}

void ed_reimport_from_origins(ed_model *model, bool all_changed) {
    g_autoptr(GPtrArray) documents = all_changed ? g_ptr_array_ref(model->documents)
                                                 : ed_documents_named(model, (const char *const *)model->chosen->pdata);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (guint i = 0; i < documents->len; i++) {
        const ed_document *source = documents->pdata[i];
        const char *origin = source->kind == ED_SOURCE ? ed_model_origin(model, source->id) : NULL;
        if (origin && (!all_changed || json_object_get(model->new_exports, source->id))) {
            g_strv_builder_add(paths, origin);
            g_strv_builder_add(ids, source->id);
        }
    }
    replace(model, paths, ids, false);
}

/* Files go missing by the folder, so the neighbours that it had are looked for beside it. */
void ed_locate(ed_model *model, const ed_document *missing, const char *path) {
    if (!missing || missing->kind != ED_SOURCE) {
        if (missing && missing != model->profile) {
            ed_supply_file(model, missing, path);
        }
        return;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *old_folder = g_path_get_dirname(missing->path);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_strv_builder_add(paths, path);
    g_strv_builder_add(ids, missing->id);
    for (guint i = 0; i < model->documents->len; i++) {
        const ed_document *other = model->documents->pdata[i];
        g_autofree char *its_folder = g_path_get_dirname(other->path);
        if (other != missing && other->kind == ED_SOURCE && ed_document_is_missing(other) &&
            strcmp(its_folder, old_folder) == 0) {
            g_autofree char *name = g_path_get_basename(other->path);
            g_autofree char *beside = g_build_filename(folder, name, NULL);
            g_strv_builder_add(paths, beside);
            g_strv_builder_add(ids, other->id);
        }
    }
    replace(model, paths, ids, true);
}

static const json_t *languages_of(const json_t *profile) {
    return ed_tree_get(authoring_find_parameter(profile, AUTHORING_LANGUAGE), "labels");
}

static bool has_voice_bus(const json_t *profile) {
    g_autoptr(GPtrArray) buses = authoring_declared_names(profile, AUTHORING_BUS);
    return g_ptr_array_find_with_equal_func(buses, "voice", g_str_equal, NULL);
}

/* Lines are written with the names that the profile's file has. */
static bool drops_a_name_of_dialogue(const ed_model *model) {
    const json_t *saved = model->profile->saved;
    const json_t *draft = model->profile->draft;
    bool drops = saved && has_voice_bus(saved) && !has_voice_bus(draft);
    for (size_t i = 0; i < json_array_size(languages_of(saved)); i++) {
        drops |= !authoring_has_label(languages_of(draft), json_string_value(json_array_get(languages_of(saved), i)));
    }
    return drops;
}

void ed_import_dialogue(ed_model *model, const char *const *paths, const char *language) {
    if (drops_a_name_of_dialogue(model)) {
        ed_show_message(
            model,
            "The bus voice or a language is renamed or removed, but not yet in the files. Save, and import them again.",
            "Nothing was imported");
    } else if (*paths) {
        ed_import_request *request = g_new0(ed_import_request, 1);
        *request = (ed_import_request){.paths = g_strdupv((GStrv)paths), .language = g_strdup(language)};
        start(model, request);
    }
}

static bool has_sources_under(const ed_model *model, const char *language, const char *prefix) {
    g_autofree char *audio = authoring_id_under("audio", language);
    g_autofree char *folder = g_strconcat(audio, "/", prefix, "/", NULL);
    for (guint i = 0; i < model->documents->len; i++) {
        if (g_str_has_prefix(((const ed_document *)model->documents->pdata[i])->id, folder)) {
            return true;
        }
    }
    return false;
}

/* After the folder that the files come from, with a number if need be. */
static char *unused_prefix(const ed_model *model, const ed_import_request *request) {
    g_autofree char *name = authoring_folder_name(request->paths[0]);
    g_autofree char *slug = authoring_slug(name);
    char *prefix = g_strdup(slug);
    for (unsigned number = 2; has_sources_under(model, request->language, prefix); number++) {
        g_free(prefix);
        prefix = g_strdup_printf("%s-%u", slug, number);
    }
    return prefix;
}

void ed_answer_import(ed_model *model, ed_question question, ed_answer answer) {
    ed_import_request *request = g_steal_pointer(&model->refused_import);
    if (!request || (answer != ED_ACCEPT && answer != ED_KEEP_BOTH)) {
        free_request(request);
        return;
    }
    if (answer == ED_KEEP_BOTH) {
        g_free(request->prefix);
        request->prefix = unused_prefix(model, request);
    } else {
        request->replace |= question == ED_ASK_REPLACE;
        request->skip_bad |= question == ED_ASK_SKIP;
        request->force |= question == ED_ASK_FORCE;
    }
    start(model, request);
}
