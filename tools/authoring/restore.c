/* Putting back what a record has, without losing what has been saved since. */
#include "authoring/change.h"
#include "authoring/disk.h"
#include "authoring/folder.h"
#include "authoring/names.h"
#include "authoring/tree_merge.h"

/* Through the canonical text, so that the way in which a value is written is no change. Null unless it is valid. */
static json_t *canonical_tree(GBytes *text, const char *kind) {
    g_autoptr(json_t) tree = text ? authoring_parse(text, kind, NULL) : NULL;
    g_autoptr(GBytes) canonical = tree ? authoring_format(tree, kind, kind, NULL) : NULL;
    return canonical ? authoring_parse(canonical, kind, NULL) : NULL;
}

static json_t *tree_of_state(const json_t *state, const char *kind) {
    g_autoptr(GBytes) text = g_bytes_new_static(json_string_value(state), json_string_length(state));
    return canonical_tree(text, kind);
}

/* The document as it is `now`, without what the recorded change did to it. Null where the two cannot be told apart. */
static GBytes *without_change(const authoring_record *record, const char *id, const json_t *now) {
    const char *kind = authoring_recorded_kind(record, id);
    const char *kept = authoring_text_of(json_object_get(record->entries, id), "kept");
    g_autoptr(GBytes) text = kept ? authoring_read_text(NULL, kind, kept, NULL) : g_bytes_ref(record->profile);
    g_autoptr(json_t) before = canonical_tree(text, kind);
    g_autoptr(json_t) after = tree_of_state(json_object_get(record->left, id), kind);
    g_autoptr(json_t) current = tree_of_state(now, kind);
    g_autoptr(json_t) merged = before && after && current ? authoring_merge_trees(after, current, before) : NULL;
    return merged ? authoring_format(merged, kind, id, NULL) : NULL;
}

/* Fills `merged` with the text, by ID, of each document that has been saved since the record was made. */
static bool keep_later_changes(const authoring_change *change, const authoring_record *record, GHashTable *merged,
                               GError **error) {
    const char *id = NULL;
    json_t *left = NULL;
    json_object_foreach(record->left, id, left) {
        g_autoptr(json_t) now = authoring_record_state(record, change->folder, change->catalog, id);
        if (!now || json_equal(now, left)) {
            continue;
        }
        if (g_str_equal(authoring_recorded_kind(record, id), AUTHORING_SOURCE_KIND)) {
            return authoring_fail(error, AUTHORING_ERROR_CONFLICT,
                                  "another program has changed %s since; it was not overwritten", id);
        }
        GBytes *text = without_change(record, id, now);
        if (!text) {
            return authoring_fail(error, AUTHORING_ERROR_CONFLICT,
                                  "the file of %s has a later change in the same place, and was not overwritten. If "
                                  "you have undone that change, save first",
                                  id);
        }
        g_hash_table_insert(merged, (char *)id, text);
    }
    return true;
}

static bool take_out(authoring_change *change, GHashTable *leaving, GError **error) {
    authoring_catalog *catalog = change->catalog;
    if (!authoring_check_unused(catalog, leaving, error)) {
        return false;
    }
    for (guint i = catalog->resources->len; i-- > 0;) {
        const authoring_resource *resource = catalog->resources->pdata[i];
        if (g_hash_table_contains(leaving, resource->id)) {
            json_object_set_new(change->record->entries, resource->id,
                                json_pack("{ss ss}", "kind", resource->kind, "path", resource->path));
            g_hash_table_remove(catalog->by_id, resource->id);
            g_ptr_array_remove_index(catalog->resources, i);
        }
    }
    return true;
}

static bool put_back(authoring_change *change, const char *id, const json_t *entry, GBytes *merged, GError **error) {
    const char *kind = authoring_text_of(entry, "kind");
    const char *kept = authoring_text_of(entry, "kept");
    const authoring_resource *holder = authoring_catalog_find(change->catalog, id);
    if (holder && (!kept || !g_str_equal(holder->kind, kind))) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN, "the ID %s has been taken since", id);
    }
    if (!kept) {
        authoring_catalog_add(change->catalog, id, kind, authoring_text_of(entry, "path"));
        authoring_record_absence(change->record, id);
        return true;
    }
    g_autofree char *staged = authoring_stage_file(change->stage);
    g_autofree char *ending = g_strconcat(".", authoring_ending(kept), NULL);
    bool is_staged = merged ? authoring_write_file(staged, merged, id, error)
                            : authoring_copy(NULL, kept, staged, NULL, &(authoring_phase){.to = 1, .total = 1}, error);
    return is_staged && authoring_change_put_file(change, id, kind, staged, ending);
}

/* A definition that is put back refers to what its earlier text does. */
static void link_as_restored(authoring_change *change, const json_t *entries, GHashTable *merged) {
    for (guint i = 0; i < change->catalog->resources->len; i++) {
        authoring_resource *resource = change->catalog->resources->pdata[i];
        const char *kept = authoring_text_of(json_object_get(entries, resource->id), "kept");
        g_autoptr(GBytes) text =
            authoring_is_definition(resource)
                ? authoring_read_text(kept ? NULL : change->folder, resource->kind, kept ? kept : resource->path, NULL)
                : NULL;
        GBytes *later = g_hash_table_lookup(merged, resource->id);
        if (text) {
            authoring_catalog_link_text(change->catalog, resource, later ? later : text);
        }
    }
}

static bool is_unknown_name(const segue_diagnostic *diagnostic) {
    return diagnostic->is_error && g_str_equal(diagnostic->code, "unknown-name");
}

static gboolean is_same_place(gconstpointer one, gconstpointer other) {
    const segue_diagnostic *a = one;
    const segue_diagnostic *b = other;
    return is_unknown_name(a) && g_str_equal(a->file, b->file) && g_str_equal(a->field, b->field);
}

/* The profile that comes back may lack a language or a bus that has been put to use since. */
static bool check_names_stay(const authoring_change *change, GError **error) {
    segue_files files = authoring_files(change->folder);
    g_autoptr(GPtrArray) ids = authoring_sorted_keys(change->catalog->by_id);
    g_autoptr(authoring_overlay) preview = authoring_change_preview(change, error);
    g_autoptr(GPtrArray) after =
        preview ? authoring_validate(authoring_overlay_files(preview), ids, true, (authoring_phase){0}, error) : NULL;
    g_autoptr(GPtrArray) before = NULL;
    for (guint i = 0; after && i < after->len; i++) {
        const segue_diagnostic *found = after->pdata[i];
        if (!is_unknown_name(found)) {
            continue;
        }
        before = before ? before : authoring_validate(&files, ids, true, (authoring_phase){0}, error);
        if (!before) {
            return false;
        }
        if (!g_ptr_array_find_with_equal_func(before, found, is_same_place, NULL)) {
            return authoring_fail(error, AUTHORING_ERROR_IN_USE, "%s uses a name that would leave the profile: %s",
                                  found->file, found->message);
        }
    }
    return after != NULL;
}

authoring_record *authoring_restore(const char *folder, const authoring_record *record, GError **error) {
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, NULL, error);
    g_autoptr(authoring_change) change = stage ? authoring_change_begin(folder, stage, NULL, error) : NULL;
    g_autoptr(GHashTable) merged = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    if (!change || !keep_later_changes(change, record, merged, error)) {
        return NULL;
    }
    g_autoptr(authoring_record) inverse = authoring_record_new(record->store);
    change->record = inverse;
    change->changes_entries = true;
    GBytes *profile = g_hash_table_lookup(merged, AUTHORING_PROFILE_FILE);
    change->profile = record->profile ? g_bytes_ref(profile ? profile : record->profile) : NULL;
    g_autoptr(GHashTable) leaving = g_hash_table_new(g_str_hash, g_str_equal);
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach(record->entries, id, entry) {
        if (json_is_null(entry)) {
            g_hash_table_add(leaving, (char *)id);
        } else if (!put_back(change, id, entry, g_hash_table_lookup(merged, id), error)) {
            return NULL;
        }
    }
    if (g_hash_table_size(leaving) > 0) {
        link_as_restored(change, record->entries, merged);
    }
    bool is_done = take_out(change, leaving, error) && (!change->profile || check_names_stay(change, error)) &&
                   authoring_change_commit(change, error);
    return is_done ? g_steal_pointer(&inverse) : NULL;
}
