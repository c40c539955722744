/* Carrying out a step that changes the catalog, forwards or backwards. That happens in the folder at once, and drafts
 * stay drafts: they follow a rename, and leave and come back with their resources. */
#include "authoring/rename.h"
#include "model/desk.h"
#include "model/former_names.h"
#include "model/history.h"
#include "model/snapshot.h"
#include "model/task.h"

typedef struct reshaping {
    ed_task task;
    ed_step *step; /* its own until it ends */
    ed_action_type direction;
    GArray *definitions; /* those that have been read */
    const ed_snapshot *checked;
    authoring_renames *renames;
    size_t followers;
    authoring_record *inverse;
    authoring_catalog *catalog;
} reshaping;

/* Its new file takes the old one's place, unless another program had changed that, which is still to be noticed. */
static void follow_rename(const reshaping *work, ed_snapshot *each, bool is_unchanged) {
    const char *new_id = authoring_text_of(work->step->ids, each->id);
    const authoring_resource *resource = authoring_catalog_find(work->catalog, new_id ? new_id : each->id);
    ed_snapshot file = {.kind = each->kind, .path = resource ? resource->path : NULL};
    bool is_clean = each->draft == each->saved;
    if (is_unchanged && resource && ed_snapshot_load(&file, work->task.job.folder)) {
        ed_tree_hold(&each->saved, file.saved);
        ed_set_text(&each->digest, file.digest);
    }
    each->result = is_clean ? json_incref(each->saved)
                            : ed_tree_adopt(authoring_follow_renames(work->renames, each->kind, each->draft));
    g_free(file.digest);
    json_decref(file.saved);
    json_decref(file.draft);
}

static void run_renaming(reshaping *work) {
    const char *folder = work->task.job.folder;
    g_autoptr(GArray) unchanged = g_array_new(FALSE, FALSE, sizeof(bool));
    for (guint i = 0; i < work->definitions->len; i++) {
        const ed_snapshot *each = &g_array_index(work->definitions, ed_snapshot, i);
        bool same = each->saved && each->digest && authoring_check_unchanged(folder, each->path, each->digest, NULL);
        g_array_append_val(unchanged, same);
    }
    authoring_job watch = ed_task_watch(&work->task);
    work->renames = authoring_rename_ids(folder, work->step->ids, &watch, &work->followers, &work->task.error);
    work->catalog = work->renames ? ed_read_catalog(folder, &work->task.error) : NULL;
    for (guint i = 0; work->catalog && i < work->definitions->len; i++) {
        follow_rename(work, &g_array_index(work->definitions, ed_snapshot, i), g_array_index(unchanged, bool, i));
    }
}

static void check_reference(void *user, const char *id, G_GNUC_UNUSED const char *field) {
    reshaping *work = user;
    if (!work->task.error && json_is_null(json_object_get(work->step->record->entries, id))) {
        authoring_fail(&work->task.error, AUTHORING_ERROR_IN_USE, "%s is used by %s; nothing was removed", id,
                       work->checked->id);
    }
}

/* Items that followed a reimport as drafts may have been saved since, and their file must fit the audio too. Where it
 * cannot be written, the draft is left to be saved. */
static void follow_in_file(const reshaping *work, const ed_snapshot *sound) {
    const char *folder = work->task.job.folder;
    const authoring_resource *resource = authoring_catalog_find(work->catalog, sound->id);
    if (!resource || !g_hash_table_contains(work->step->edits, sound->id)) {
        return;
    }
    g_autofree char *digest = NULL;
    g_autoptr(json_t) saved = ed_tree_adopt(authoring_read(folder, sound->kind, resource->path, &digest, NULL));
    g_autoptr(json_t) followed = ed_step_reversed(work->step, sound->id, saved);
    if (followed && !json_equal(followed, saved)) {
        g_free(authoring_save(folder, sound->kind, resource->path, followed, digest, NULL));
    }
}

static void run_restoring(reshaping *work) {
    const authoring_record *record = work->step->record;
    for (guint i = 0; i < work->definitions->len; i++) {
        const ed_snapshot *each = work->checked = &g_array_index(work->definitions, ed_snapshot, i);
        if (each->draft != each->saved && !json_object_get(record->entries, each->id)) {
            g_autoptr(GBytes) text = authoring_dump(each->draft);
            segue_document document = authoring_as_document(text, each->kind, each->path);
            segue_list_references(&document, check_reference, work, NULL);
        }
    }
    work->inverse = work->task.error ? NULL : authoring_restore(work->task.job.folder, record, &work->task.error);
    work->catalog = work->inverse ? ed_read_catalog(work->task.job.folder, &work->task.error) : NULL;
    for (guint i = 0; work->catalog && i < work->definitions->len; i++) {
        follow_in_file(work, &g_array_index(work->definitions, ed_snapshot, i));
    }
}

static void run_reshaping(ed_job *job) {
    reshaping *work = (reshaping *)job;
    (work->step->ids ? run_renaming : run_restoring)(work);
}

static void take_followed(const reshaping *work, ed_document *document, const ed_snapshot *each) {
    g_autoptr(json_t) draft = document->draft == each->draft
                                  ? json_incref(each->result)
                                  : ed_tree_adopt(authoring_follow_renames(work->renames, each->kind, document->draft));
    ed_document_set_draft(document, draft ? draft : document->draft);
    if (document->saved && each->saved) {
        ed_document_set_saved(document, each->saved, each->digest);
    }
}

/* A file that was being read may have moved away meanwhile. */
static void give_new_ids(ed_model *model, const reshaping *work) {
    for (guint i = 1; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        const char *id = document->listed ? authoring_text_of(work->step->ids, document->id) : NULL;
        const authoring_resource *resource = id ? authoring_catalog_find(work->catalog, id) : NULL;
        if (!resource) {
            continue;
        }
        g_hash_table_remove(model->by_id, document->id);
        ed_set_text(&document->id, id);
        ed_set_text(&document->path, resource->path);
        if (document->reading || document->analysis || document->condition == ED_UNREADABLE) {
            ed_read(model, document);
        } else if (document->condition != ED_UNREAD) {
            ed_watch(model, document->path);
        }
    }
}

static void take_renaming(ed_model *model, const reshaping *work) {
    for (guint i = 0; i < work->definitions->len; i++) {
        const ed_snapshot *each = &g_array_index(work->definitions, ed_snapshot, i);
        ed_document *document = ed_model_find(model, each->id);
        if (document && document->draft) {
            take_followed(work, document, each);
        }
    }
    give_new_ids(model, work);
    ed_note_renames(model, "resource", work->step->ids);
    for (size_t i = 0; i < json_array_size(model->desk.sandbox); i++) {
        json_t *row = json_array_get(model->desk.sandbox, i);
        json_t *new_id = json_object_get(work->step->ids, ed_tree_text(row, "id"));
        if (new_id) {
            json_object_set(row, "id", new_id);
        }
    }
    json_t *inverse = json_object();
    json_t *origins = json_object();
    const char *id = NULL;
    json_t *value = NULL;
    json_object_foreach(model->origins, id, value) {
        const char *new_id = authoring_text_of(work->step->ids, id);
        if (new_id || !json_object_get(origins, id)) {
            json_object_set(origins, new_id ? new_id : id, value);
        }
    }
    ed_set_origins(model, origins);
    json_object_foreach(work->step->ids, id, value) {
        json_object_set_new(inverse, json_string_value(value), json_string(id));
    }
    json_decref(work->step->ids);
    work->step->ids = inverse;
}

/* The documents that leave change places with those that the step has kept. */
static void exchange_documents(ed_model *model, ed_step *step) {
    gsize count = 0;
    gsize kept_count = 0;
    g_autofree ed_document **kept = (ed_document **)g_ptr_array_steal(step->documents, &kept_count);
    g_autofree ed_document **all = (ed_document **)g_ptr_array_steal(model->documents, &count);
    g_hash_table_remove_all(model->by_id);
    for (gsize i = 0; i < count; i++) {
        const json_t *entry = json_object_get(step->record->entries, all[i]->id);
        if (json_is_null(entry)) {
            ed_job_drop(&all[i]->reading);
            ed_forget_audio(all[i]);
            g_ptr_array_add(step->documents, all[i]);
            continue;
        }
        ed_add_document(model, all[i]);
        bool is_edited = g_hash_table_contains(step->edits, all[i]->id);
        if (all[i] == model->profile ? step->record->profile != NULL
                                     : (entry || is_edited) && all[i]->condition != ED_UNREAD) {
            ed_read_own_change(model, all[i], is_edited && step->only_follows);
        }
    }
    for (gsize i = 0; i < kept_count; i++) {
        if (ed_model_find(model, kept[i]->id) || !kept[i]->draft) {
            ed_document_free(kept[i]);
        } else {
            ed_add_document(model, kept[i]);
            ed_read(model, kept[i]);
        }
    }
}

static void take_restoring(ed_model *model, reshaping *work) {
    ed_step *step = work->step;
    exchange_documents(model, step);
    authoring_record_free(step->record);
    step->record = g_steal_pointer(&work->inverse);
    if (step->origins) {
        json_t *other = step->origins;
        step->origins = json_incref(model->origins);
        ed_set_origins(model, other);
    }
}

static void tell(ed_model *model, const reshaping *work) {
    if (work->direction != ED_NOTHING) {
        ed_show_message(model, NULL, "%s %s", work->direction == ED_UNDO ? "Undid" : "Redid", work->step->title);
    } else if (work->renames && work->followers > 0) {
        ed_show_message(model, NULL, "References followed in %zu %s", work->followers,
                        work->followers == 1 ? "definition" : "definitions");
    } else if (work->step->documents->len > 0) {
        guint count = work->step->documents->len;
        ed_show_message(model, NULL, "Removed %u %s; Ctrl+Z undoes that", count, count == 1 ? "resource" : "resources");
    }
}

static void put_away(ed_model *model, ed_step *step, ed_action_type direction, bool done) {
    if (direction != ED_NOTHING) {
        ed_end_gesture(model);
        g_queue_push_tail((direction == ED_UNDO) == done ? &model->history.redo : &model->history.undo, step);
    } else if (done && (step->ids || json_object_size(step->record->entries) > 0)) {
        ed_add_step(model, step);
    } else {
        ed_step_free(step);
    }
}

static void finish_reshaping(ed_job *job, ed_model *model) {
    reshaping *work = (reshaping *)job;
    ed_step *step = work->step;
    const char *heading = work->direction != ED_NOTHING ? "That step cannot be taken now"
                          : step->ids                   ? "Nothing was renamed"
                                                        : "The catalog stays as it was";
    bool done = ed_task_end(model, &work->task, heading);
    model->reshaping = false;
    if (done) {
        g_auto(GStrv) then_select = step->chosen;
        step->chosen = g_strdupv((GStrv)model->chosen->pdata);
        step->ids ? take_renaming(model, work) : take_restoring(model, work);
        ed_merge_catalog(model, work->catalog, (const char *const *)(then_select ? then_select : step->chosen));
        bool is_whole = g_hash_table_size(step->edits) == 0 || ed_reverse_edits(model, step);
        ed_audition_follow(model);
        ed_desk_publish(model);
        ed_write_journal(model);
        if (is_whole) {
            tell(model, work);
        }
    }
    put_away(model, g_steal_pointer(&work->step), work->direction, done);
}

static void clear_reshaping(ed_job *job) {
    reshaping *work = (reshaping *)job;
    g_clear_pointer(&work->step, ed_step_free);
    g_array_unref(work->definitions);
    authoring_renames_free(work->renames);
    authoring_record_free(work->inverse);
    authoring_catalog_free(work->catalog);
    ed_task_clear(&work->task);
}

static const ed_job_type RESHAPING = {sizeof(reshaping), ED_LANE_LIBRARY, run_reshaping,
                                      finish_reshaping,  clear_reshaping, true};

/* The catalog does not know of a draft that has outlived its entry, but its ID is taken all the same. */
static bool are_ids_free(ed_model *model, json_t *ids) {
    const char *id = NULL;
    json_t *new_id = NULL;
    json_object_foreach(ids, id, new_id) {
        const ed_document *holder = ed_model_find(model, json_string_value(new_id));
        if (holder && !holder->listed) {
            g_autofree char *cause = g_strconcat(holder->id, " is taken by a draft; save or drop that first", NULL);
            ed_show_message(model, cause, "Nothing was renamed");
            return false;
        }
    }
    return true;
}

void ed_reshape(ed_model *model, ed_step *step, ed_action_type direction) {
    reshaping *work = are_ids_free(model, step->ids) ? ed_task_new(model, &RESHAPING) : NULL;
    if (!work) {
        put_away(model, step, direction, false);
        return;
    }
    work->step = step;
    work->direction = direction;
    work->definitions = ed_snapshots_new();
    for (guint i = 1; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (document->draft) {
            ed_snapshots_add(work->definitions, document, document->draft);
        }
    }
    ed_end_gesture(model);
    model->reshaping = true;
    ed_task_start(model, &work->task, step->ids ? "Renaming" : "Changing the catalog");
}
