/* Saving every draft. Each is checked once more as it is at that moment, and one that cannot be saved is kept. */
#include "authoring/folder.h"
#include "model/dropped_names.h"
#include "model/history.h"

/* With more, waiting for the disk after each file would take too long. */
enum { MOST_SAVED_SINGLY = 100, MOST_FAILURES_TOLD = 20 };

typedef struct item {
    char *id, *path;
    ed_kind kind;
    bool listed;
    json_t *draft;
    char *digest; /* expected, and then new */
    char *failure;
} item;

typedef struct saving {
    ed_job job;
    GArray *items;
    json_t *drafts;
    char *failure;    /* of all */
    bool all_or_none; /* a name has left the profile, so the files only fit each other together */
} saving;

static void clear_item(gpointer data) {
    item *each = data;
    g_free(each->id);
    g_free(each->path);
    g_free(each->digest);
    g_free(each->failure);
    json_decref(each->draft);
}

static void write_item(const char *folder, item *each) {
    g_autoptr(GError) error = NULL;
    g_autofree char *expected = g_steal_pointer(&each->digest);
    if (each->listed) {
        each->digest = authoring_save(folder, ed_kind_name(each->kind), each->path, each->draft, expected, &error);
    } else {
        g_free(authoring_add(folder, ed_kind_name(each->kind), each->draft, &error));
    }
    each->failure = error ? g_strdup(error->message) : NULL;
}

static void write_together(saving *work) {
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(authoring_draft));
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < work->items->len; i++) {
        item *each = &g_array_index(work->items, item, i);
        if (each->failure && work->all_or_none) {
            work->failure = g_strdup("A name in the profile has changed, so the drafts can only be saved together.");
            return;
        }
        if (!each->failure && each->listed) {
            authoring_draft draft = {ed_kind_name(each->kind), each->path, each->draft, each->digest, NULL};
            g_array_append_val(drafts, draft);
            g_ptr_array_add(items, each);
        }
    }
    g_autoptr(GError) error = NULL;
    if (!authoring_save_together(work->job.folder, (authoring_draft *)(void *)drafts->data, drafts->len, &error)) {
        work->failure = g_strdup(error->message);
        return;
    }
    for (guint i = 0; i < items->len; i++) {
        g_free(((item *)items->pdata[i])->digest);
        ((item *)items->pdata[i])->digest = g_array_index(drafts, authoring_draft, i).digest;
    }
}

static void check_items(saving *work) {
    g_autofree const char **ids = g_new0(const char *, work->items->len + 1);
    for (guint i = 0, count = 0; i < work->items->len; i++) {
        const item *each = &g_array_index(work->items, item, i);
        if (each->kind != ED_PROFILE && each->listed) {
            ids[count++] = each->id;
        }
    }
    g_autoptr(GHashTable) problems = ed_find_problems(&work->job, work->drafts, ids, false);
    for (guint i = 0; i < work->items->len; i++) {
        item *each = &g_array_index(work->items, item, i);
        const ed_problem *error = ed_problems_error(g_hash_table_lookup(problems, each->path));
        if (error && !each->failure) {
            g_autofree char *place = ed_path_in_words(each->draft, error->field);
            each->failure = g_strconcat(place, *place ? ": " : "", error->message, NULL);
        }
    }
}

/* The others may rely on the profile's draft, so that is settled first. */
static void check_against_profile(saving *work, item *profile) {
    const char *folder = work->job.folder;
    g_autoptr(json_t) on_disk = authoring_read(folder, "profile", profile->path, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (!profile->failure && profile->digest &&
        !authoring_check_unchanged(folder, profile->path, profile->digest, &error)) {
        profile->failure = g_strdup(error->message);
    }
    work->all_or_none = ed_drops_a_name(on_disk, profile->draft);
    if (profile->failure && !work->all_or_none) {
        json_object_del(work->drafts, profile->path);
        check_items(work);
    } else if (!profile->failure && work->all_or_none) {
        work->failure = ed_find_left_behind(&work->job, work->drafts);
    }
}

static void run_saving(ed_job *job) {
    saving *work = (saving *)job;
    item *first = &g_array_index(work->items, item, 0);
    check_items(work);
    if (first->kind == ED_PROFILE) {
        check_against_profile(work, first);
    }
    bool together = work->all_or_none || work->items->len > MOST_SAVED_SINGLY;
    if (together && !work->failure) {
        write_together(work);
    }
    for (guint i = 0; i < work->items->len && !work->failure; i++) {
        item *each = &g_array_index(work->items, item, i);
        if (!each->failure && !(together && each->listed)) {
            write_item(job->folder, each);
        }
    }
}

static void take_result(ed_model *model, const item *each, bool is_saved) {
    ed_document *document = ed_model_find(model, each->id);
    if (document && is_saved) {
        ed_document_set_saved(document, each->draft, each->digest);
        document->saved_at = g_get_monotonic_time();
    } else if (document) {
        ed_read(model, document); /* which shows a conflict that no monitor has seen */
    }
    if (is_saved && !each->listed) {
        ed_refresh_catalog(model, NULL);
    }
}

static void finish_saving(ed_job *job, ed_model *model) {
    saving *work = (saving *)job;
    g_autoptr(GString) failures = g_string_new(work->failure);
    guint failed = 0;
    model->saving = NULL;
    for (guint i = 0; i < work->items->len; i++) {
        const item *each = &g_array_index(work->items, item, i);
        if (each->failure && ++failed <= MOST_FAILURES_TOLD) {
            g_string_append_printf(failures, "%s%s: %s", failures->len ? "\n\n" : "", each->id, each->failure);
        }
        take_result(model, each, !each->failure && !work->failure);
    }
    if (failed > MOST_FAILURES_TOLD) {
        g_string_append_printf(failures, "\n\nAnd %u more.", failed - MOST_FAILURES_TOLD);
    }
    ed_write_journal(model);
    ed_survey(model);
    ed_announce(model, ED_CHANGED_DRAFT | ED_CHANGED_SESSION);
    if (failures->len > 0) {
        ed_abandon_intent(model);
        ed_show_message(model, failures->str, "Not saved, but your draft is kept");
    } else if (model->save_again) {
        ed_save(model);
    }
}

static void clear_saving(ed_job *job) {
    saving *work = (saving *)job;
    g_array_unref(work->items);
    g_free(work->failure);
    json_decref(work->drafts);
}

static const ed_job_type SAVING = {sizeof(saving), ED_LANE_FILES, run_saving, finish_saving, clear_saving, false};

static item item_of(const ed_document *document) {
    const char *conflict = document->listed && document->conflict != ED_NO_CONFLICT
                               ? "another program has changed its file. Select it to choose which version to keep."
                               : NULL;
    return (item){.id = g_strdup(document->id),
                  .path = g_strdup(document->path),
                  .kind = document->kind,
                  .listed = document->listed,
                  .draft = json_incref(document->draft),
                  .digest = g_strdup(document->digest),
                  .failure = g_strdup(conflict)};
}

void ed_save(ed_model *model) {
    /* A second save must expect the digests that the first one leaves. */
    model->save_again = model->saving != NULL;
    if (model->saving || ed_model_count_dirty(model) == 0) {
        return;
    }
    saving *work = ed_job_new(&SAVING, model->folder);
    ed_end_gesture(model);
    work->drafts = ed_collect_drafts(model);
    work->items = g_array_new(FALSE, FALSE, sizeof(item));
    g_array_set_clear_func(work->items, clear_item);
    for (guint i = 0; i < model->documents->len; i++) {
        const ed_document *document = model->documents->pdata[i];
        if (ed_document_is_dirty(document)) {
            item each = item_of(document);
            g_array_append_val(work->items, each);
        }
    }
    model->saving = ed_job_start(model->jobs, &work->job);
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_overwrite(ed_model *model, ed_document *document) {
    if (document && (document->conflict == ED_FILE_CHANGED || document->conflict == ED_FILE_GONE)) {
        ed_document_set_saved(document, NULL, document->conflict_digest);
        ed_save(model);
    }
}
