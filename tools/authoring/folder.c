#include "authoring/folder.h"

#include "authoring/change.h"
#include "authoring/defaults.h"
#include "authoring/disk.h"

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return authoring_exists(path);
}

static bool save_default_profile(const char *folder, GError **error) {
    g_autoptr(json_t) profile = authoring_default_profile();
    g_autoptr(GBytes) text = authoring_format(profile, "profile", AUTHORING_PROFILE_FILE, error);
    return text && authoring_save_locked(folder, AUTHORING_PROFILE_FILE, text, NULL, error);
}

static bool save_catalog(const char *folder, const GPtrArray *resources, const char *expected, GError **error) {
    g_autoptr(GBytes) text = authoring_catalog_text(resources, error);
    return text && authoring_save_locked(folder, AUTHORING_CATALOG_FILE, text, expected, error);
}

bool authoring_init(const char *folder, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return authoring_fail_errno(error, "make the folder", folder);
    }
    g_autoptr(authoring_lock) lock = authoring_lock_folder(folder, NULL, error);
    if (!lock) {
        return false;
    }
    if (has_file(folder, AUTHORING_CATALOG_FILE)) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN,
                              "%s is a content folder already: it has a " AUTHORING_CATALOG_FILE, folder);
    }
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    return (has_file(folder, AUTHORING_PROFILE_FILE) || save_default_profile(folder, error)) &&
           save_catalog(folder, nothing, NULL, error);
}

char *authoring_add(const char *folder, const char *kind, const json_t *definition, GError **error) {
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, NULL, error);
    g_autoptr(authoring_change) change = stage ? authoring_change_begin(folder, stage, NULL, error) : NULL;
    if (!change) {
        return NULL;
    }
    const char *id = authoring_text_of(definition, "id");
    if (id && authoring_catalog_find(change->catalog, id)) {
        authoring_fail(error, AUTHORING_ERROR_TAKEN, "the ID %s is taken", id);
        return NULL;
    }
    const authoring_resource *added = authoring_change_put_definition(change, kind, definition, error);
    return added && authoring_change_commit(change, error) ? g_strdup(added->path) : NULL;
}

static bool check_unused(const authoring_resource *resource, GHashTable *leaving, GError **error) {
    g_autoptr(GString) users = g_string_new(NULL);
    for (guint i = 0; i < resource->used_by->len; i++) {
        const authoring_resource *user = resource->used_by->pdata[i];
        if (!g_hash_table_contains(leaving, user->id)) {
            g_string_append_printf(users, "%s%s", users->len ? ", " : "", user->id);
        }
    }
    return users->len == 0 || authoring_fail(error, AUTHORING_ERROR_IN_USE, "%s is used by %s; nothing was removed",
                                             resource->id, users->str);
}

bool authoring_check_unused(const authoring_catalog *catalog, GHashTable *leaving, GError **error) {
    for (guint i = 0; i < catalog->resources->len; i++) {
        const authoring_resource *resource = catalog->resources->pdata[i];
        if (g_hash_table_contains(leaving, resource->id) && !check_unused(resource, leaving, error)) {
            return false;
        }
    }
    return true;
}

bool authoring_remove(const char *folder, const char *const *ids, GError **error) {
    g_autoptr(authoring_lock) lock = authoring_lock_folder(folder, NULL, error);
    g_autoptr(authoring_catalog) catalog = lock ? authoring_catalog_read(folder, error) : NULL;
    if (!catalog || !authoring_catalog_link(catalog, folder, NULL, error)) {
        return false;
    }
    g_autoptr(GHashTable) leaving = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *ids; ids++) {
        if (!authoring_catalog_get(catalog, *ids, error)) {
            return false;
        }
        g_hash_table_add(leaving, (char *)*ids);
    }
    g_autoptr(GPtrArray) staying = g_ptr_array_new();
    for (guint i = 0; i < catalog->resources->len; i++) {
        authoring_resource *resource = catalog->resources->pdata[i];
        if (!g_hash_table_contains(leaving, resource->id)) {
            g_ptr_array_add(staying, resource);
        }
    }
    return authoring_check_unused(catalog, leaving, error) && save_catalog(folder, staying, catalog->digest, error);
}

/* Returns the digest of its new text, or null. */
static char *put_draft(authoring_change *change, const authoring_draft *draft, GError **error) {
    if (draft->expected && !authoring_check_unchanged(change->folder, draft->path, draft->expected, error)) {
        return NULL;
    }
    g_autoptr(GBytes) text = authoring_format(draft->tree, draft->kind, draft->path, error);
    if (text && g_str_equal(draft->kind, "profile")) {
        change->profile = g_bytes_ref(text);
    } else if (!text || !authoring_change_put_definition(change, draft->kind, draft->tree, error)) {
        return NULL;
    }
    return authoring_digest(text);
}

bool authoring_save_together(const char *folder, authoring_draft *drafts, size_t count, GError **error) {
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, NULL, error);
    g_autoptr(authoring_change) change = stage ? authoring_change_begin(folder, stage, NULL, error) : NULL;
    bool saved = change != NULL;
    for (size_t i = 0; saved && i < count; i++) {
        drafts[i].digest = put_draft(change, &drafts[i], error);
        saved = drafts[i].digest != NULL;
    }
    saved = saved && authoring_change_commit(change, error);
    for (size_t i = 0; !saved && i < count; i++) {
        g_clear_pointer(&drafts[i].digest, g_free);
    }
    return saved;
}
