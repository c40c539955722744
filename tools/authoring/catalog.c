#include "authoring/catalog.h"

#include "authoring/disk.h"
#include "authoring/document.h"

typedef struct linking {
    authoring_catalog *catalog;
    authoring_resource *user;
} linking;

static void free_resource(void *memory) {
    authoring_resource *resource = memory;
    g_free(resource->id);
    g_free(resource->kind);
    g_free(resource->path);
    g_ptr_array_unref(resource->uses);
    g_ptr_array_unref(resource->used_by);
    g_free(resource);
}

void authoring_catalog_free(authoring_catalog *catalog) {
    if (catalog) {
        g_hash_table_unref(catalog->by_id);
        g_ptr_array_unref(catalog->resources);
        g_free(catalog->digest);
        g_free(catalog);
    }
}

authoring_resource *authoring_catalog_add(authoring_catalog *catalog, const char *id, const char *kind,
                                          const char *path) {
    authoring_resource *resource = g_new(authoring_resource, 1);
    *resource =
        (authoring_resource){g_strdup(id), g_strdup(kind), g_strdup(path), g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(catalog->resources, resource);
    g_hash_table_insert(catalog->by_id, resource->id, resource);
    return resource;
}

static int compare_ids(const void *left, const void *right) {
    return strcmp((*(authoring_resource *const *)left)->id, (*(authoring_resource *const *)right)->id);
}

bool authoring_has_catalog(const char *folder) {
    g_autofree char *file = g_build_filename(folder, AUTHORING_CATALOG_FILE, NULL);
    return authoring_exists(file) || g_file_test(folder, G_FILE_TEST_IS_REGULAR);
}

authoring_catalog *authoring_catalog_read(const char *folder, GError **error) {
    if (!authoring_has_catalog(folder)) {
        authoring_fail(error, AUTHORING_ERROR_NOT_FOUND,
                       "%s is no content folder: it has no " AUTHORING_CATALOG_FILE " (`segue init` makes one)",
                       folder);
        return NULL;
    }
    g_autoptr(authoring_catalog) catalog = g_new0(authoring_catalog, 1);
    catalog->resources = g_ptr_array_new_with_free_func(free_resource);
    catalog->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) tree = authoring_read_checked(folder, "catalog", AUTHORING_CATALOG_FILE, &catalog->digest, error);
    if (!tree) {
        return NULL;
    }
    const json_t *entries = json_object_get(tree, "resources");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        authoring_catalog_add(catalog, authoring_text_of(entry, "id"), authoring_text_of(entry, "kind"),
                              authoring_text_of(entry, "path"));
    }
    g_ptr_array_sort(catalog->resources, compare_ids);
    return g_steal_pointer(&catalog);
}

GBytes *authoring_catalog_text(const GPtrArray *resources, GError **error) {
    json_t *entries = json_array();
    for (guint i = 0; i < resources->len; i++) {
        const authoring_resource *resource = resources->pdata[i];
        json_array_append_new(
            entries, json_pack("{ss ss ss}", "id", resource->id, "kind", resource->kind, "path", resource->path));
    }
    g_autoptr(json_t) tree = json_pack("{si so}", "version", 1, "resources", entries);
    return authoring_format(tree, "catalog", AUTHORING_CATALOG_FILE, error);
}

static void link_reference(void *user, const char *id, const char *field G_GNUC_UNUSED) {
    linking *link = user;
    authoring_resource *used = authoring_catalog_find(link->catalog, id);
    if (used && (used->used_by->len == 0 || used->used_by->pdata[used->used_by->len - 1] != link->user)) {
        g_ptr_array_add(used->used_by, link->user);
        g_ptr_array_add(link->user->uses, used);
    }
}

void authoring_catalog_link_text(authoring_catalog *catalog, authoring_resource *definition, GBytes *text) {
    segue_document document = authoring_as_document(text, definition->kind, definition->path);
    segue_list_references(&document, link_reference, &(linking){catalog, definition}, NULL);
}

void authoring_catalog_link_one(authoring_catalog *catalog, const char *folder, authoring_resource *definition,
                                GError **error) {
    g_autoptr(GBytes) text = authoring_read_text(folder, definition->kind, definition->path, error);
    if (text) {
        authoring_catalog_link_text(catalog, definition, text);
    }
}

bool authoring_catalog_link(authoring_catalog *catalog, const char *folder, const authoring_job *job, GError **error) {
    authoring_phase phase = {.job = job, .to = 1, .total = catalog->resources->len};
    for (guint i = 0; i < catalog->resources->len; i++) {
        authoring_resource *resource = catalog->resources->pdata[i];
        if (!authoring_advance(&phase, 1, resource->path, error)) {
            return false;
        }
        if (authoring_is_definition(resource)) {
            authoring_catalog_link_one(catalog, folder, resource, NULL);
        }
    }
    return true;
}

authoring_resource *authoring_catalog_find(const authoring_catalog *catalog, const char *id) {
    return g_hash_table_lookup(catalog->by_id, id);
}

authoring_resource *authoring_catalog_get(const authoring_catalog *catalog, const char *id, GError **error) {
    authoring_resource *resource = authoring_catalog_find(catalog, id);
    if (!resource) {
        authoring_fail(error, AUTHORING_ERROR_NOT_FOUND, AUTHORING_CATALOG_FILE " has no resource \"%s\"", id);
    }
    return resource;
}

bool authoring_is_definition(const authoring_resource *resource) {
    return !g_str_equal(resource->kind, AUTHORING_SOURCE_KIND);
}
