/* Whether the folder would still work after an import. */
#include "authoring/disk.h"
#include "authoring/document.h"
#include "authoring/import_plan.h"

static char *error_key(const segue_diagnostic *diagnostic) {
    return g_strjoin("\n", diagnostic->file, diagnostic->field, diagnostic->code, NULL);
}

static bool was_wrong_before(GHashTable *old_errors, const segue_diagnostic *diagnostic) {
    g_autofree char *key = error_key(diagnostic);
    return g_hash_table_contains(old_errors, key);
}

/* A loop over the whole file fits any rate. */
static bool has_frame_loop(const char *folder, const authoring_resource *definition) {
    g_autoptr(json_t) tree = authoring_read(folder, definition->kind, definition->path, NULL, NULL);
    const json_t *loop = json_object_get(tree, "loop");
    return json_is_true(json_object_get(loop, "enabled")) &&
           (json_number_value(json_object_get(loop, "begin_frame")) > 0 ||
            json_number_value(json_object_get(loop, "end_frame")) > 0);
}

/* Validation cannot see this: the loop's frames may still fit the file, but they are another place in the music. */
static void check_loop_rates(const import_plan *plan, const import_file *file, const authoring_resource *source,
                             GHashTable *broken) {
    for (guint i = 0; file->old_rate && file->old_rate != file->audio.info.rate && i < source->used_by->len; i++) {
        const authoring_resource *user = source->used_by->pdata[i];
        if (has_frame_loop(plan->folder, user)) {
            authoring_report(plan->job, true, "loop-rate-changed", user->path,
                             "its loop counts frames at %u Hz, but %s is at %u Hz", file->old_rate, file->path,
                             file->audio.info.rate);
            g_hash_table_add(broken, g_strdup(user->path));
        }
    }
}

/* Adds the IDs of the definitions that use replaced audio. */
static void find_users(const import_plan *plan, const authoring_catalog *catalog, GHashTable *users,
                       GHashTable *broken) {
    for (guint i = 0; i < plan->files->len; i++) {
        const import_file *file = plan->files->pdata[i];
        const authoring_resource *source = file->replaces ? authoring_catalog_find(catalog, file->id) : NULL;
        for (guint j = 0; source && j < source->used_by->len; j++) {
            g_hash_table_add(users, ((authoring_resource *)source->used_by->pdata[j])->id);
        }
        if (source) {
            check_loop_rates(plan, file, source, broken);
        }
    }
}

/* The errors that the folder has as it is, which are not the import's doing. */
static GHashTable *find_old_errors(const import_plan *plan, GHashTable *users, authoring_phase phase, GError **error) {
    segue_files files = authoring_files(plan->folder);
    g_autoptr(GPtrArray) ids = authoring_sorted_keys(users);
    phase.to = phase.from;
    g_autoptr(GPtrArray) found = authoring_validate(&files, ids, true, phase, error);
    if (!found) {
        return NULL;
    }
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->len; i++) {
        g_hash_table_add(keys, error_key(found->pdata[i]));
    }
    return keys;
}

/* Reports what is new about the folder as it would be, and adds the paths of the documents with errors to `broken`. */
static bool find_new_errors(const import_plan *plan, const authoring_change *change, GHashTable *ids,
                            authoring_phase phase, GHashTable *broken, GError **error) {
    g_autoptr(GHashTable) old_errors = find_old_errors(plan, ids, phase, error);
    g_autoptr(authoring_overlay) preview = old_errors ? authoring_change_preview(change, error) : NULL;
    if (!preview) {
        return false;
    }
    for (guint i = 0; i < plan->results->len; i++) {
        const authoring_imported *result = plan->results->pdata[i];
        if (!g_str_equal(result->kind, AUTHORING_SOURCE_KIND)) {
            g_hash_table_add(ids, result->id);
        }
    }
    g_autoptr(GPtrArray) sorted = authoring_sorted_keys(ids);
    g_autoptr(GPtrArray) found = authoring_validate(authoring_overlay_files(preview), sorted, true, phase, error);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; found && i < found->len; i++) {
        segue_diagnostic *diagnostic = found->pdata[i];
        if (!was_wrong_before(old_errors, diagnostic)) {
            g_ptr_array_add(fresh, diagnostic);
            if (diagnostic->is_error) {
                g_hash_table_add(broken, g_strdup(diagnostic->file));
            }
        }
    }
    authoring_report_all(plan->job, fresh);
    return found != NULL;
}

static char *name_definitions(const authoring_catalog *catalog, GHashTable *paths) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < catalog->resources->len; i++) {
        const authoring_resource *resource = catalog->resources->pdata[i];
        if (g_hash_table_contains(paths, resource->path)) {
            g_ptr_array_add(names, resource->id);
        }
    }
    return names->len > 0 ? authoring_join(names) : g_strdup("a definition");
}

bool import_check(const import_plan *plan, authoring_change *change, authoring_phase phase, GError **error) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) broken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    find_users(plan, change->catalog, ids, broken);
    bool replaces_used_audio = g_hash_table_size(ids) > 0;
    if (!find_new_errors(plan, change, ids, phase, broken, error)) {
        return false;
    }
    if (g_hash_table_size(broken) == 0 || (replaces_used_audio && plan->request->force)) {
        return true;
    }
    g_autofree char *names = name_definitions(change->catalog, broken);
    return replaces_used_audio
               ? authoring_fail(error, AUTHORING_ERROR_WOULD_BREAK, "the new audio would break %s; nothing was changed",
                                names)
               : authoring_fail(error, AUTHORING_ERROR_INVALID, "%s would not work; nothing was imported", names);
}
