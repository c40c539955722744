/* Reading the catalog, and keeping a document for each of its entries. */
#include "authoring/catalog.h"
#include "authoring/folder.h"
#include "model/desk.h"
#include "model/history.h"

#include <stdlib.h>

typedef struct listing {
    ed_job job;
    bool opening, create;
    GStrv then_select;
    bool missing;
    authoring_catalog *catalog;
    ed_journal *journal;
    json_t *origins;
    GError *error;
} listing;

static gint compare_resources(gconstpointer a, gconstpointer b) {
    return ed_compare_ids((*(const authoring_resource *const *)a)->id, (*(const authoring_resource *const *)b)->id);
}

static int compare_documents(const void *a, const void *b) {
    return ed_compare_ids((*(const ed_document *const *)a)->id, (*(const ed_document *const *)b)->id);
}

authoring_catalog *ed_read_catalog(const char *folder, GError **error) {
    authoring_catalog *catalog = authoring_catalog_read(folder, error);
    if (catalog) {
        g_ptr_array_sort(catalog->resources, compare_resources);
    }
    return catalog;
}

static void run_listing(ed_job *job) {
    listing *work = (listing *)job;
    g_autofree char *path = g_build_filename(job->folder, AUTHORING_CATALOG_FILE, NULL);
    work->missing = !g_file_test(path, G_FILE_TEST_EXISTS);
    if (work->create && work->missing && !authoring_init(job->folder, &work->error)) {
        return;
    }
    work->catalog = ed_read_catalog(job->folder, &work->error);
    work->journal = work->opening && work->catalog ? ed_journal_open(job->folder) : NULL;
    work->origins = work->opening ? ed_read_origins(job->folder) : NULL;
}

void ed_add_document(ed_model *model, ed_document *document) {
    g_ptr_array_add(model->documents, document);
    g_hash_table_insert(model->by_id, document->id, document);
}

/* The earlier document of that ID lives on, unless the ID now stands for another kind of thing. */
static void list_resource(ed_model *model, GHashTable *earlier, const authoring_resource *resource) {
    ed_kind kind = ed_kind_named(resource->kind);
    ed_document *document = g_hash_table_lookup(earlier, resource->id);
    if (document && (document->kind == kind || ed_document_is_dirty(document))) {
        g_hash_table_steal(earlier, resource->id);
    } else {
        document = ed_document_new(resource->id, kind, resource->path);
    }
    document->listed = document->kind == kind;
    ed_add_document(model, document);
    if (document->listed && strcmp(document->path, resource->path) != 0) {
        ed_set_text(&document->path, resource->path);
        ed_read(model, document);
    }
}

static gboolean keep_draft(G_GNUC_UNUSED gpointer id, gpointer value, gpointer model) {
    ed_document *document = value;
    if (ed_document_is_edited(document)) {
        document->listed = false;
        ed_add_document(model, document);
    }
    return ed_document_is_edited(document);
}

/* Drafts that have no entry were added at the end. */
static void sort_in_unlisted(ed_model *model) {
    if (!((ed_document *)model->documents->pdata[model->documents->len - 1])->listed) {
        qsort((void *)(model->documents->pdata + 1), model->documents->len - 1, sizeof(gpointer), compare_documents);
    }
}

void ed_merge_catalog(ed_model *model, const authoring_catalog *catalog, const char *const *then_select) {
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ed_document_free);
    gsize count = 0;
    g_autofree ed_document **documents = (ed_document **)g_ptr_array_steal(model->documents, &count);
    for (gsize i = 1; i < count; i++) {
        g_hash_table_insert(earlier, documents[i]->id, documents[i]);
    }
    g_hash_table_remove_all(model->by_id);
    ed_add_document(model, model->profile);
    for (guint i = 0; i < catalog->resources->len; i++) {
        list_resource(model, earlier, catalog->resources->pdata[i]);
    }
    g_hash_table_foreach_steal(earlier, keep_draft, model);
    sort_in_unlisted(model);
    ed_select(model, then_select);
    ed_look_for_exports(model);
    model->survey_due = true;
    ed_content_changed(model);
    ed_announce(model, ED_CHANGED_CATALOG);
}

/* Music shows most of what the editor does, so a folder opens on it. */
static void select_first(ed_model *model) {
    static const ed_kind preferred[] = {ED_MUSIC, ED_SOUND, ED_SOURCE};
    for (size_t i = 0; i < G_N_ELEMENTS(preferred) && !model->current; i++) {
        g_autoptr(GPtrArray) found = ed_model_search(model, 1U << preferred[i], "");
        if (found->len > 0) {
            ed_select(model, (const char *[]){((ed_document *)found->pdata[0])->id, NULL});
        }
    }
}

static void enter_folder(ed_model *model, listing *work) {
    model->journal = g_steal_pointer(&work->journal);
    model->folder = g_strdup(work->job.folder);
    model->profile = ed_document_new(ED_PROFILE_ID, ED_PROFILE, AUTHORING_PROFILE_FILE);
    model->profile->listed = true;
    model->origins = json_incref(work->origins);
    ed_merge_catalog(model, work->catalog, NULL);
    ed_recover(model);
    sort_in_unlisted(model);
    ed_read(model, model->profile);
    select_first(model);
    ed_remember_folder(model);
}

static void finish_listing(ed_job *job, ed_model *model) {
    listing *work = (listing *)job;
    model->listing = NULL;
    ed_announce(model, ED_CHANGED_SESSION);
    if (work->catalog && work->opening) {
        enter_folder(model, work);
    } else if (work->catalog) {
        ed_merge_catalog(model, work->catalog,
                         work->then_select ? (void *)work->then_select : (void *)model->chosen->pdata);
    } else if (work->opening && work->missing && !work->create) {
        model->intent = (ed_intent){.type = ED_CREATE_FOLDER, .text = g_strdup(job->folder)};
        ed_ask(model, ED_ASK_CREATE, job->folder);
    } else {
        ed_show_message(model, work->error->message, "The catalog cannot be read");
    }
}

static void clear_listing(ed_job *job) {
    listing *work = (listing *)job;
    g_strfreev(work->then_select);
    g_clear_pointer(&work->catalog, authoring_catalog_free);
    g_clear_pointer(&work->journal, ed_journal_close);
    json_decref(work->origins);
    g_clear_error(&work->error);
}

static const ed_job_type LISTING = {sizeof(listing), ED_LANE_FILES, run_listing, finish_listing, clear_listing, false};

static void start(ed_model *model, listing *work) {
    ed_job_drop(&model->listing);
    model->listing = ed_job_start(model->jobs, &work->job);
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_open_catalog(ed_model *model, const char *folder, bool create) {
    listing *work = ed_job_new(&LISTING, folder);
    work->opening = true;
    work->create = create;
    start(model, work);
}

void ed_refresh_catalog(ed_model *model, const char *const *then_select) {
    listing *work = ed_job_new(&LISTING, model->folder);
    const listing *earlier = (listing *)model->listing;
    work->then_select = g_strdupv(then_select || !earlier ? (GStrv)then_select : earlier->then_select);
    start(model, work);
}

void ed_close_catalog(ed_model *model) {
    g_clear_handle_id(&model->rest_timer, g_source_remove);
    g_clear_pointer(&model->folder, g_free);
    g_clear_pointer(&model->audition.id, g_free);
    ed_desk_clear(model);
    model->profile = model->current = NULL;
    model->save_again = model->reshaping = false;
    ed_forget_waiting(model);
    ed_forget_history(model);
    ed_forget_origins(model);
    g_clear_pointer(&model->journal, ed_journal_close);
    g_hash_table_remove_all(model->mixed);
    g_hash_table_remove_all(model->by_id);
    GPtrArray *lists[] = {model->chosen,  model->selection, model->problems, model->overall,
                          model->decoded, model->analysed,  model->documents};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_set_size(lists[i], 0);
    }
    ed_announce(model, ED_CHANGED_ALL);
}
