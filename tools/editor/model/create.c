/* New definitions: from the selected sources, or as a copy of the current draft. */
#include "authoring/folder.h"
#include "authoring/markers.h"
#include "authoring/names.h"
#include "model/history.h"
#include "model/new_cue.h"
#include "model/snapshot.h"
#include "model/task.h"

typedef struct creation {
    ed_task task;
    ed_new_definition wanted; /* without its ID, which is in `new_ids` */
    char *bus;                /* that its settings name */
    char *midi_path;
    json_t *profile, *origins;
    bool is_bus_unsaved;
    GArray *original;       /* a snapshot of what is copied, if anything */
    GArray *drafts;         /* snapshots of the new definitions whose files must wait for a save to hold all */
    GPtrArray *ids, *paths; /* of what it is made from */
    GPtrArray *new_ids;
    authoring_record *record;
} creation;

static GPtrArray *selected_ids(const ed_model *model, ed_kind kind) {
    GPtrArray *ids = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < model->selection->len; i++) {
        if (ed_model_find(model, model->selection->pdata[i])->kind == kind) {
            g_ptr_array_add(ids, g_strdup(model->selection->pdata[i]));
        }
    }
    return ids;
}

char *ed_model_unused_id(const ed_model *model, const char *wanted) {
    char *id = g_strdup(wanted);
    for (int number = 2; ed_model_find(model, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s-%d", wanted, number);
    }
    return id;
}

static char *id_from_source(const ed_model *model, ed_kind kind, const char *source) {
    g_autofree char *id = authoring_id_from_source(ed_kind_name(kind), strchr(source, '/') ? source : "audio/untitled");
    return ed_model_unused_id(model, id);
}

char *ed_model_suggest_id(const ed_model *model, ed_kind kind) {
    g_autoptr(GPtrArray) sources = selected_ids(model, ED_SOURCE);
    if (kind == ED_TRACKS || sources->len == 0) {
        return ed_model_unused_id(model, "tracks/main");
    }
    for (guint i = 0; sources->len > 1 && i < sources->len; i++) {
        g_autofree char *numbered = sources->pdata[i];
        sources->pdata[i] = authoring_without_number(numbered);
    }
    g_autofree char *common = ed_common_words((const char *const *)sources->pdata, sources->len);
    return id_from_source(model, kind, common);
}

static json_t *define_cue(creation *work, const char *id, authoring_source *sources, size_t count) {
    authoring_job watch = ed_task_watch(&work->task);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < work->ids->len; i++) {
        g_hash_table_insert(files, work->ids->pdata[i],
                            g_build_filename(work->task.job.folder, work->paths->pdata[i], NULL));
    }
    ed_cue_request request = {id, sources, count, work->wanted.grid, work->midi_path, work->origins, files, &watch};
    return ed_new_cue(&request, &work->task.error);
}

static json_t *define(creation *work, const char *id, authoring_source *sources, size_t count) {
    if (work->wanted.kind == ED_SOUND) {
        return authoring_default_sound(id, sources, count);
    }
    return work->wanted.cue ? define_cue(work, id, sources, count) : authoring_default_music(id, sources);
}

/* A file must be right beside the other files, so what relies on an unsaved edit is in `draft`, which may be null. */
static void add(creation *work, const json_t *definition, json_t *draft) {
    const char *folder = work->task.job.folder;
    const char *kind = ed_kind_name(work->wanted.kind);
    const char *id = ed_tree_text(definition, "id");
    g_autofree char *path = authoring_add(folder, kind, definition, &work->task.error);
    if (path) {
        authoring_record_absence(work->record, id);
    }
    if (path && draft) {
        ed_snapshot added = {.id = g_strdup(id), .path = g_strdup(path), .kind = kind};
        added.result = ed_snapshot_load(&added, folder) ? ed_tree_adopt(json_incref(draft)) : NULL;
        g_array_append_val(work->drafts, added);
    }
}

static void add_with_settings(creation *work, json_t *definition) {
    authoring_apply_settings(&work->wanted.settings, definition);
    g_autoptr(json_t) brief =
        authoring_without_defaults(definition, ed_kind_name(work->wanted.kind), work->profile, NULL);
    g_autoptr(json_t) draft = work->is_bus_unsaved ? json_copy(brief) : NULL;
    if (draft) {
        json_object_del(brief, "bus");
    }
    add(work, brief, draft);
}

static json_t *copy_as(json_t *definition, const char *id) {
    json_t *copy = json_copy(definition);
    json_object_set_new(copy, "id", json_string(id));
    return copy;
}

/* Where the original's draft could not be saved by itself, the copy's file is made from the original's. */
static void add_copy(creation *work, const ed_snapshot *original) {
    g_autoptr(json_t) alone = json_pack("{sO}", original->path, original->draft);
    g_autoptr(GHashTable) problems =
        ed_find_problems(&work->task.job, alone, (const char *[]){original->id, NULL}, false);
    const ed_problem *error = ed_problems_error(g_hash_table_lookup(problems, original->path));
    g_autoptr(json_t) draft = copy_as(original->draft, work->new_ids->pdata[0]);
    g_autoptr(json_t) saved = copy_as(original->saved, work->new_ids->pdata[0]);
    if (!error) {
        add(work, draft, NULL);
    } else if (saved) {
        add(work, saved, draft);
    } else {
        authoring_fail(&work->task.error, AUTHORING_ERROR_INVALID,
                       "%s has no file to begin with, and by itself its draft is wrong: %s", original->id,
                       error->message);
    }
}

static bool probe(creation *work, guint index, authoring_source *source) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_error error = SEGUE_INIT(segue_error);
    segue_folder_files(work->task.job.folder, &files);
    *source = (authoring_source){.id = work->ids->pdata[index], .info = SEGUE_INIT(segue_audio_info)};
    segue_status status = segue_probe_audio(&files, work->paths->pdata[index], &source->info, &error);
    if (status == SEGUE_OK && source->info.frames == 0) {
        status = segue_analyse_audio(&files, work->paths->pdata[index], NULL, NULL, &source->info, &error);
    }
    if (status == SEGUE_OK && work->wanted.kind == ED_SOUND) {
        authoring_job watch = ed_task_watch(&work->task);
        source->markers =
            authoring_read_markers(work->task.job.folder, work->paths->pdata[index], 1, source->info.frames, &watch);
    }
    return status == SEGUE_OK || authoring_fail(&work->task.error, AUTHORING_ERROR_INVALID, "%s", error.message);
}

static void add_from_sources(creation *work) {
    guint count = work->ids->len;
    g_autofree authoring_source *sources = g_new0(authoring_source, count);
    g_autoptr(json_t) markers = json_array(); /* holds them until the end */
    for (guint i = 0; i < count; i++) {
        if (!probe(work, i, &sources[i])) {
            return;
        }
        json_array_append_new(markers, sources[i].markers);
    }
    for (guint i = 0; i < work->new_ids->len && !work->task.error; i++) {
        if (!ed_job_advance(work, (double)i / work->new_ids->len, NULL)) {
            return;
        }
        g_autoptr(json_t) definition = define(work, work->new_ids->pdata[i], &sources[i], count / work->new_ids->len);
        if (!definition) {
            return;
        }
        add_with_settings(work, definition);
    }
}

static void run_creation(ed_job *job) {
    creation *work = (creation *)job;
    if (work->original->len > 0) {
        add_copy(work, &g_array_index(work->original, ed_snapshot, 0));
    } else if (work->wanted.kind == ED_TRACKS) {
        g_autoptr(json_t) table =
            authoring_default_track_table(work->new_ids->pdata[0], (const char *const *)work->ids->pdata);
        add(work, table, NULL);
    } else {
        add_from_sources(work);
    }
}

static void take_draft(ed_model *model, const ed_snapshot *added) {
    ed_document *document = ed_model_find(model, added->id);
    if (!document) {
        document = ed_document_new(added->id, ed_kind_named(added->kind), added->path);
        ed_add_document(model, document);
    }
    if (added->result) {
        document->listed = true;
        ed_take_file(model, document, added->saved, added->digest);
        ed_document_set_draft(document, added->result);
    }
}

static void finish_creation(ed_job *job, ed_model *model) {
    creation *work = (creation *)job;
    bool done = ed_task_end(model, &work->task, "The definition could not be made");
    size_t count = json_object_size(work->record->entries);
    if (count > 0) {
        ed_step *step = ed_step_new(model, count > 1 ? g_strdup_printf("the making of %zu definitions", count)
                                                     : g_strconcat("the making of ", work->new_ids->pdata[0], NULL));
        step->record = g_steal_pointer(&work->record);
        ed_add_step(model, step);
    }
    for (guint i = 0; i < work->drafts->len; i++) {
        take_draft(model, &g_array_index(work->drafts, ed_snapshot, i));
    }
    ed_refresh_catalog(model, done ? (const char *[]){work->new_ids->pdata[0], NULL} : NULL);
    const char *warnings = work->task.warnings->str + strspn(work->task.warnings->str, "\n");
    if (done && *warnings) {
        ed_show_message(model, warnings, "Made %s", (const char *)work->new_ids->pdata[0]);
    }
}

static void clear_creation(ed_job *job) {
    creation *work = (creation *)job;
    g_free(work->bus);
    g_free(work->midi_path);
    json_decref(work->profile);
    json_decref(work->origins);
    g_array_unref(work->original);
    g_array_unref(work->drafts);
    g_ptr_array_unref(work->ids);
    g_ptr_array_unref(work->paths);
    g_ptr_array_unref(work->new_ids);
    authoring_record_free(work->record);
    ed_task_clear(&work->task);
}

static const ed_job_type CREATION = {sizeof(creation), ED_LANE_LIBRARY, run_creation,
                                     finish_creation,  clear_creation,  true};

static void start(ed_model *model, const ed_new_definition *wanted, const ed_document *original) {
    creation *work = ed_task_new(model, &CREATION);
    if (!work) {
        return;
    }
    work->bus = g_strdup(wanted->settings.bus);
    work->midi_path = g_strdup(wanted->midi_path);
    work->wanted = *wanted;
    work->wanted.midi_path = NULL;
    work->wanted.id = NULL;
    work->wanted.settings.bus = work->bus;
    work->wanted.settings.load = g_intern_string(wanted->settings.load);
    work->profile = json_incref(model->profile->draft);
    work->origins = json_incref(model->origins);
    work->is_bus_unsaved =
        work->bus && !authoring_check_settings(&(authoring_settings){.bus = work->bus}, model->profile->saved, NULL);
    work->original = ed_snapshots_new();
    if (original) {
        ed_snapshots_add(work->original, original, original->draft);
    }
    work->drafts = ed_snapshots_new();
    work->record = ed_record_new();
    work->ids = selected_ids(model, wanted->kind == ED_TRACKS ? ED_MUSIC : ED_SOURCE);
    work->paths = g_ptr_array_new_with_free_func(g_free);
    work->new_ids = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < work->ids->len; i++) {
        g_ptr_array_add(work->paths, g_strdup(ed_model_find(model, work->ids->pdata[i])->path));
        if (!wanted->id) {
            g_ptr_array_add(work->new_ids, id_from_source(model, wanted->kind, work->ids->pdata[i]));
        }
    }
    if (wanted->id) {
        g_ptr_array_add(work->new_ids, g_strdup(wanted->id));
    }
    ed_task_start(model, &work->task, "Adding");
}

void ed_create(ed_model *model, const ed_new_definition *wanted) {
    if (!model->profile->draft) {
        ed_show_message(model, "The profile cannot be read, so there is no bus to play on.",
                        "The definition could not be made");
    } else if (wanted->kind == ED_TRACKS ? wanted->id != NULL : ed_model_count_selected(model, ED_SOURCE) > 0) {
        start(model, wanted, NULL);
    }
}

void ed_duplicate(ed_model *model, const char *id) {
    const ed_document *original = model->current;
    if (original && original->draft && original != model->profile) {
        start(model, &(ed_new_definition){.kind = original->kind, .id = id}, original);
    }
}
