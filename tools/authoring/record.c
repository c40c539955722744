#include "authoring/record.h"

#include "authoring/change.h"
#include "authoring/disk.h"
#include "authoring/folder.h"
#include "authoring/names.h"

authoring_record *authoring_record_new(const char *store) {
    authoring_record *record = g_new(authoring_record, 1);
    *record = (authoring_record){.entries = json_object(), .left = json_object(), .store = g_strdup(store)};
    return record;
}

void authoring_record_free(authoring_record *record) {
    if (record) {
        json_decref(record->entries);
        json_decref(record->left);
        g_bytes_unref(record->profile);
        authoring_stage_free(record->stage);
        g_clear_error(&record->failure);
        g_free(record->store);
        g_free(record);
    }
}

void authoring_record_absence(authoring_record *record, const char *id) {
    json_object_set_new(record->entries, id, json_null());
}

void authoring_record_contents(authoring_record *record, const char *id, const char *kind, const char *file) {
    json_object_set_new(record->entries, id, json_pack("{ss so}", "kind", kind, "kept", json_string_nocheck(file)));
}

void authoring_record_file(authoring_record *record, const char *folder, const authoring_resource *resource) {
    g_autofree char *file = g_build_filename(folder, resource->path, NULL);
    if (record->failure || !g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        return;
    }
    if (!record->stage) {
        g_mkdir_with_parents(record->store, 0700);
        record->stage = authoring_stage_new(record->store, NULL, &record->failure);
    }
    g_autofree char *stem = record->stage ? authoring_stage_file(record->stage) : NULL;
    g_autofree char *kept = stem ? g_strconcat(stem, ".", authoring_ending(file), NULL) : NULL;
    g_autofree char *real = authoring_resolve(file);
    if (kept && authoring_link_or_copy(real, kept, &record->failure)) {
        authoring_record_contents(record, resource->id, resource->kind, kept);
    }
}

/* Null where there is no such file. */
static json_t *digest_of(const char *folder, const authoring_catalog *catalog, const char *id) {
    const authoring_resource *resource = authoring_catalog_find(catalog, id);
    const char *path = g_str_equal(id, AUTHORING_PROFILE_FILE) ? id : resource ? resource->path : NULL;
    g_autofree char *digest = path ? authoring_file_digest(folder, path, &(authoring_phase){0}, NULL) : NULL;
    return json_string(digest);
}

void authoring_record_outcome(authoring_record *record, const char *folder, const authoring_catalog *catalog) {
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach(record->entries, id, entry) {
        if (json_object_get(entry, "kept")) {
            json_object_set_new(record->left, id, digest_of(folder, catalog, id));
        }
    }
    if (record->profile) {
        json_object_set_new(record->left, AUTHORING_PROFILE_FILE, digest_of(folder, catalog, AUTHORING_PROFILE_FILE));
    }
}

void authoring_record_save(authoring_record *record, const char *id, const char *digest) {
    if (json_object_get(record->left, id)) {
        json_object_set_new(record->left, id, json_string(digest));
    }
}

static bool check_left(const authoring_change *change, json_t *left, GError **error) {
    const char *id = NULL;
    json_t *expected = NULL;
    json_object_foreach(left, id, expected) {
        g_autoptr(json_t) digest = digest_of(change->folder, change->catalog, id);
        if (digest && !json_equal(digest, expected)) {
            return authoring_fail(error, AUTHORING_ERROR_CONFLICT,
                                  "another program has changed %s since; it was not overwritten", id);
        }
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

static bool put_back(authoring_change *change, const char *id, const json_t *entry, GError **error) {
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
    return authoring_copy(NULL, kept, staged, NULL, &(authoring_phase){.to = 1, .total = 1}, error) &&
           authoring_change_put_file(change, id, kind, staged, ending);
}

/* A definition that is put back refers to what its earlier text does. */
static void link_as_restored(authoring_change *change, const json_t *entries) {
    for (guint i = 0; i < change->catalog->resources->len; i++) {
        authoring_resource *resource = change->catalog->resources->pdata[i];
        const char *kept = authoring_text_of(json_object_get(entries, resource->id), "kept");
        g_autoptr(GBytes) text =
            authoring_is_definition(resource)
                ? authoring_read_text(kept ? NULL : change->folder, resource->kind, kept ? kept : resource->path, NULL)
                : NULL;
        if (text) {
            authoring_catalog_link_text(change->catalog, resource, text);
        }
    }
}

authoring_record *authoring_restore(const char *folder, const authoring_record *record, GError **error) {
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, NULL, error);
    g_autoptr(authoring_change) change = stage ? authoring_change_begin(folder, stage, NULL, error) : NULL;
    if (!change || !check_left(change, record->left, error)) {
        return NULL;
    }
    g_autoptr(authoring_record) inverse = authoring_record_new(record->store);
    change->record = inverse;
    change->changes_entries = true;
    change->profile = record->profile ? g_bytes_ref(record->profile) : NULL;
    g_autoptr(GHashTable) leaving = g_hash_table_new(g_str_hash, g_str_equal);
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach(record->entries, id, entry) {
        if (json_is_null(entry)) {
            g_hash_table_add(leaving, (char *)id);
        } else if (!put_back(change, id, entry, error)) {
            return NULL;
        }
    }
    if (g_hash_table_size(leaving) > 0) {
        link_as_restored(change, record->entries);
    }
    return take_out(change, leaving, error) && authoring_change_commit(change, error) ? g_steal_pointer(&inverse)
                                                                                      : NULL;
}
