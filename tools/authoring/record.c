#include "authoring/record.h"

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

const char *authoring_recorded_kind(const authoring_record *record, const char *id) {
    const char *kind = authoring_text_of(json_object_get(record->entries, id), "kind");
    return kind ? kind : "profile";
}

json_t *authoring_record_state(const authoring_record *record, const char *folder, const authoring_catalog *catalog,
                               const char *id) {
    const char *kind = authoring_recorded_kind(record, id);
    const authoring_resource *resource = authoring_catalog_find(catalog, id);
    const char *path = g_str_equal(kind, "profile") ? id : resource ? resource->path : NULL;
    g_autoptr(GBytes) text =
        path && !g_str_equal(kind, AUTHORING_SOURCE_KIND) ? authoring_read_text(folder, kind, path, NULL) : NULL;
    if (text) {
        return json_stringn_nocheck(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    }
    g_autofree char *digest = path ? authoring_file_digest(folder, path, &(authoring_phase){0}, NULL) : NULL;
    return json_string(digest);
}

void authoring_record_outcome(authoring_record *record, const char *folder, const authoring_catalog *catalog) {
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach(record->entries, id, entry) {
        if (json_object_get(entry, "kept")) {
            json_object_set_new(record->left, id, authoring_record_state(record, folder, catalog, id));
        }
    }
    if (record->profile) {
        json_object_set_new(record->left, AUTHORING_PROFILE_FILE,
                            authoring_record_state(record, folder, catalog, AUTHORING_PROFILE_FILE));
    }
}
