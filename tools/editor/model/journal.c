/* A copy of a folder's drafts in the user's state folder, from which they come back after a crash. */
#include "model/parts.h"
#include "system/files.h"

/* Each window on a folder has a journal of its own, and holds its lock, so that only those of crashed ones are
 * recovered. Any more windows share the last. */
enum { MOST_JOURNALS = 8 };

struct ed_journal {
    char *path;
    json_t *written;
    bool has_failed;
    bool is_locked;
    system_lock lock;
};

static bool claim(ed_journal *journal, const char *key, int number, bool must_exist) {
    g_free(journal->path);
    g_autofree char *name = number > 0 ? g_strdup_printf("%s-%d", key, number) : g_strdup(key);
    g_autofree char *lock = g_build_filename(g_get_user_state_dir(), "segue", "locks", name, NULL);
    journal->path = g_build_filename(g_get_user_state_dir(), "segue", "drafts", name, NULL);
    return (!must_exist || g_file_test(journal->path, G_FILE_TEST_EXISTS)) && g_mkdir_with_parents(lock, 0700) == 0 &&
           system_try_lock(lock, &journal->lock);
}

ed_journal *ed_journal_open(const char *folder) {
    ed_journal *journal = g_new0(ed_journal, 1);
    g_autofree char *key = ed_folder_key(folder);
    for (int i = 0; i < 2 * MOST_JOURNALS && !journal->is_locked; i++) {
        journal->is_locked = claim(journal, key, i % MOST_JOURNALS, i < MOST_JOURNALS);
    }
    json_t *found = ed_tree_adopt(json_load_file(journal->path, 0, NULL));
    journal->written = found ? found : json_object();
    return journal;
}

void ed_journal_close(ed_journal *journal) {
    if (journal->is_locked) {
        system_unlock(&journal->lock);
    }
    json_decref(journal->written);
    g_free(journal->path);
    g_free(journal);
}

static void note_outcome(ed_model *model, const char *failure) {
    if (failure && !(model->journal && model->journal->has_failed)) {
        ed_show_message(model, failure, "Your drafts would not survive a crash");
    }
    if (model->journal) {
        model->journal->has_failed = failure != NULL;
    }
}

void ed_write_journal(ed_model *model) {
    g_autoptr(json_t) journal = json_object();
    for (guint i = 0; i < model->documents->len; i++) {
        const ed_document *document = model->documents->pdata[i];
        if (ed_document_is_dirty(document)) {
            json_object_set_new(journal, document->id,
                                json_pack("{ss ss ss? sO}", "kind", ed_kind_name(document->kind), "path",
                                          document->path, "digest", document->digest, "draft", document->draft));
        }
    }
    if (!json_equal(journal, model->journal->written) || model->journal->has_failed) {
        ed_tree_hold(&model->journal->written, journal);
        ed_write_user_tree(model, model->journal->path, journal, note_outcome);
    }
}

/* Reading the file then shows whether it is still the one that the draft started from. */
static void recover(ed_model *model, const char *id, const json_t *entry) {
    ed_document *document = ed_model_find(model, id);
    if (!document) {
        document = ed_document_new(id, ed_kind_named(ed_tree_text(entry, "kind")), ed_tree_text(entry, "path"));
        ed_add_document(model, document);
    }
    document->condition = ED_READ;
    document->recovered = true;
    ed_set_text(&document->digest, json_string_value(ed_tree_get(entry, "digest")));
    ed_tree_hold(&document->draft, ed_tree_get(entry, "draft"));
    ed_read(model, document);
}

void ed_recover(ed_model *model) {
    const char *id = NULL;
    const char *last = NULL;
    json_t *entry = NULL;
    json_object_foreach(model->journal->written, id, entry) {
        if (json_is_object(ed_tree_get(entry, "draft"))) {
            recover(model, id, entry);
            last = id;
        }
    }
    guint count = ed_model_count_dirty(model);
    if (count > 0) {
        ed_select(model, (const char *[]){last, NULL});
        ed_show_message(model, NULL, "Recovered %u unsaved %s", count, count == 1 ? "draft" : "drafts");
    }
}
