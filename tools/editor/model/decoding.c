/* The problems that only decoding finds, such as damage, peaks and seams, for the whole project. That takes long, so
 * what was found for a definition is kept in the user's cache until it or its audio changes. */
#include "authoring/catalog.h"
#include "model/parts.h"

/* Each batch reads the catalog anew, and what it has found outlasts a cancellation. */
enum { LEAST_BATCH = 32, MOST_BATCHES = 40 };

typedef struct decoding {
    ed_job job;
    json_t *drafts;
    char *spared;       /* the path of a draft that is being worked on, and so has a check of its own; or null */
    GHashTable *stamps; /* of the definitions, by their resources */
    json_t *known;      /* a list of problems under each stamp */
    GPtrArray *found;
} decoding;

static char *stamp_of(const decoding *work, authoring_catalog *catalog, authoring_resource *definition) {
    const char *folder = work->job.folder;
    const json_t *draft = json_object_get(work->drafts, definition->path);
    g_autoptr(GBytes) text =
        draft ? authoring_dump(draft) : authoring_read_text(folder, definition->kind, definition->path, NULL);
    if (!text) {
        return NULL;
    }
    g_autoptr(GString) all = g_string_new(segue_version());
    g_string_append(all, definition->path);
    g_string_append_len(all, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
    authoring_catalog_link_text(catalog, definition, text);
    for (guint i = 0; i < definition->uses->len; i++) {
        const authoring_resource *used = definition->uses->pdata[i];
        g_autofree char *path = g_build_filename(folder, used->path, NULL);
        g_autoptr(json_t) stamp = ed_file_stamp(path);
        g_string_append_printf(all, "%s %s", used->path, ed_tree_text(stamp, ""));
    }
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)all->str, all->len);
}

/* False if the file was not there to be decoded, as while it is being moved. */
static bool keep_findings(json_t *kept, GHashTable *found, const char *path) {
    static const char *const codes[] = {"bad-audio",  "ends-early", "peak-over-full-scale", "layers-over-full-scale",
                                        "seam-jumps", NULL};
    const GPtrArray *problems = g_hash_table_lookup(found, path);
    for (guint i = 0; problems && i < problems->len; i++) {
        const ed_problem *each = problems->pdata[i];
        if (g_str_has_suffix(each->code, "-file")) {
            return false;
        }
        if (g_strv_contains(codes, each->code)) {
            json_array_append_new(kept, json_pack("{sb ss ss ss ss ss}", "is_error", each->is_error, "code", each->code,
                                                  "file", each->file, "field", each->field, "message", each->message,
                                                  "suggestion", each->suggestion));
        }
    }
    return true;
}

static void decode_batch(decoding *work, authoring_resource *const *batch, guint count) {
    g_autofree const char **ids = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++) {
        ids[i] = batch[i]->id;
    }
    g_autoptr(GHashTable) found = ed_find_problems(&work->job, work->drafts, ids, true);
    for (guint i = 0; i < count && !g_cancellable_is_cancelled(work->job.cancel); i++) {
        g_autoptr(json_t) kept = json_array();
        bool is_whole = keep_findings(kept, found, batch[i]->path);
        for (guint j = 0; j < batch[i]->uses->len; j++) {
            const authoring_resource *used = batch[i]->uses->pdata[j];
            is_whole &= authoring_is_definition(used) || keep_findings(kept, found, used->path);
        }
        if (is_whole) {
            json_object_set(work->known, g_hash_table_lookup(work->stamps, batch[i]), kept);
        }
    }
}

/* Returns the part of what is known that still counts. */
static json_t *gather(const decoding *work, const authoring_catalog *catalog) {
    json_t *current = json_object();
    for (guint i = 0; i < catalog->resources->len; i++) {
        const char *stamp = g_hash_table_lookup(work->stamps, catalog->resources->pdata[i]);
        json_t *list = json_object_get(work->known, stamp);
        json_object_set(current, stamp, list);
        for (size_t j = 0; j < json_array_size(list); j++) {
            const json_t *kept = json_array_get(list, j);
            segue_diagnostic problem = {.is_error = json_is_true(json_object_get(kept, "is_error")),
                                        .code = ed_tree_text(kept, "code"),
                                        .file = ed_tree_text(kept, "file"),
                                        .field = ed_tree_text(kept, "field"),
                                        .message = ed_tree_text(kept, "message"),
                                        .suggestion = ed_tree_text(kept, "suggestion")};
            g_ptr_array_add(work->found, ed_problem_new(&problem));
        }
    }
    return current;
}

static GPtrArray *find_unknown(const decoding *work, authoring_catalog *catalog) {
    GPtrArray *unknown = g_ptr_array_new();
    for (guint i = 0; i < catalog->resources->len && !g_cancellable_is_cancelled(work->job.cancel); i++) {
        authoring_resource *resource = catalog->resources->pdata[i];
        bool is_wanted = authoring_is_definition(resource) && g_strcmp0(resource->path, work->spared) != 0;
        char *stamp = is_wanted ? stamp_of(work, catalog, resource) : NULL;
        g_hash_table_insert(work->stamps, resource, stamp);
        if (stamp && !json_object_get(work->known, stamp)) {
            g_ptr_array_add(unknown, resource);
        }
    }
    return unknown;
}

static void run_decoding(ed_job *job) {
    decoding *work = (decoding *)job;
    g_autoptr(authoring_catalog) catalog = ed_read_catalog(job->folder, NULL);
    if (!catalog) {
        return;
    }
    g_autofree char *key = ed_folder_key(job->folder);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "segue", "decoded", NULL);
    g_autofree char *path = g_build_filename(folder, key, NULL);
    g_autoptr(json_t) cached = json_load_file(path, 0, NULL);
    work->known = json_is_object(cached) ? json_incref(cached) : json_object();
    g_autoptr(GPtrArray) unknown = find_unknown(work, catalog);
    guint batch = MAX(LEAST_BATCH, unknown->len / MOST_BATCHES);
    for (guint i = 0; i < unknown->len && !g_cancellable_is_cancelled(job->cancel); i += batch) {
        decode_batch(work, (authoring_resource *const *)unknown->pdata + i, MIN(batch, unknown->len - i));
    }
    g_autoptr(json_t) current = gather(work, catalog);
    if (unknown->len > 0) {
        g_mkdir_with_parents(folder, 0700);
        json_dump_file(g_cancellable_is_cancelled(job->cancel) ? work->known : current, path, JSON_COMPACT);
    }
}

static void finish_decoding(ed_job *job, ed_model *model) {
    model->decoding = NULL;
    g_ptr_array_unref(model->decoded);
    model->decoded = g_ptr_array_ref(((decoding *)job)->found);
    ed_announce(model, ED_CHANGED_PROBLEMS);
}

static void clear_decoding(ed_job *job) {
    decoding *work = (decoding *)job;
    json_decref(work->drafts);
    json_decref(work->known);
    g_free(work->spared);
    g_hash_table_unref(work->stamps);
    g_ptr_array_unref(work->found);
}

void ed_decode_all(ed_model *model) {
    static const ed_job_type type = {sizeof(decoding), ED_LANE_SURVEY, run_decoding,
                                     finish_decoding,  clear_decoding, false};
    decoding *work = ed_job_new(&type, model->folder);
    work->drafts = ed_collect_drafts(model);
    work->spared = model->current && ed_document_is_dirty(model->current) ? g_strdup(model->current->path) : NULL;
    work->stamps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    work->found = ed_problems_new();
    model->decoding = ed_job_start(model->jobs, &work->job);
}
