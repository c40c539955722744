#include "authoring/rename.h"

#include "authoring/change.h"
#include "authoring/disk.h"
#include "authoring/names.h"

typedef struct renaming {
    authoring_change *change;
    const authoring_renames *renames;
    GHashTable *renamed; /* the resources that have new IDs */
    size_t followers;
} renaming;

static bool mentions_old_name(const authoring_renames *renames, GBytes *text) {
    gsize length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    for (int kind = 0; kind < AUTHORING_NAME_KINDS; kind++) {
        json_t *names = renames->names[kind];
        for (void *each = json_object_iter(names); each; each = json_object_iter_next(names, each)) {
            g_autofree char *quoted = g_strconcat("\"", json_object_iter_key(each), "\"", NULL);
            if (g_strstr_len(bytes, (gssize)length, quoted)) {
                return true;
            }
        }
    }
    return false;
}

/* A wrong document cannot be rewritten, so it stops the rename if it might hold a reference, and only then. */
static bool follow_in_definition(renaming *work, authoring_resource *resource, GError **error) {
    const char *folder = work->change->folder;
    g_autofree char *whole_path = g_build_filename(folder, resource->path, NULL);
    if (!authoring_exists(whole_path)) {
        return true;
    }
    g_autoptr(GBytes) text = authoring_read_text(folder, resource->kind, resource->path, error);
    if (!text) {
        return false;
    }
    g_autoptr(json_t) tree = authoring_parse(text, resource->path, NULL);
    g_autoptr(json_t) followed = tree ? authoring_follow_renames(work->renames, resource->kind, tree) : NULL;
    bool is_renamed = g_hash_table_contains(work->renamed, resource);
    segue_document document = authoring_as_document(text, resource->kind, resource->path);
    segue_error cause = SEGUE_INIT(segue_error);
    if (segue_check_document(&document, NULL, NULL, &cause) != SEGUE_OK) {
        return !(followed || is_renamed || mentions_old_name(work->renames, text)) ||
               authoring_fail(error, AUTHORING_ERROR_INVALID, "%s; mend it first, so that it can follow the rename",
                              cause.message);
    }
    if (!followed && !is_renamed) {
        return true;
    }
    json_t *definition = followed ? followed : tree;
    json_object_set_new(definition, "id", json_string(resource->id));
    work->followers += !is_renamed;
    return authoring_change_put_definition(work->change, resource->kind, definition, error) != NULL;
}

static bool follow_and_commit(renaming *work, const authoring_job *job, GError **error) {
    const GPtrArray *resources = work->change->catalog->resources;
    authoring_phase phase = {.job = job, .to = 1, .total = resources->len};
    for (guint i = 0; i < resources->len; i++) {
        authoring_resource *resource = resources->pdata[i];
        if (!authoring_advance(&phase, 1, resource->path, error) ||
            !(authoring_is_definition(resource) ? follow_in_definition(work, resource, error)
                                                : authoring_change_move_file(work->change, resource, error))) {
            return false;
        }
    }
    return authoring_change_commit(work->change, error);
}

static char *without_final_slash(const char *name) {
    return g_strndup(name, strlen(name) - (g_str_has_suffix(name, "/") ? 1 : 0));
}

/* Enters the new ID of each resource that the old name stands for. */
static bool choose_ids(const authoring_catalog *catalog, const char *old_name, const char *new_name, json_t *ids,
                       GError **error) {
    g_autofree char *from = without_final_slash(old_name);
    g_autofree char *to = without_final_slash(new_name);
    if (!authoring_check_id(to, error)) {
        return false;
    }
    if (authoring_catalog_find(catalog, old_name)) {
        g_autofree char *last_part = g_path_get_basename(old_name);
        g_autofree char *id = g_strconcat(new_name, g_str_has_suffix(new_name, "/") ? last_part : "", NULL);
        json_object_set_new(ids, old_name, json_string(id));
        return true;
    }
    for (guint i = 0; i < catalog->resources->len; i++) {
        const char *id = ((const authoring_resource *)catalog->resources->pdata[i])->id;
        if (g_str_has_prefix(id, from) && id[strlen(from)] == '/') {
            json_object_set_new(ids, id, json_sprintf("%s%s", to, id + strlen(from)));
        }
    }
    return json_object_size(ids) > 0 ||
           authoring_fail(error, AUTHORING_ERROR_NOT_FOUND,
                          AUTHORING_CATALOG_FILE " has no resource \"%s\", and none in a folder of that name", from);
}

static bool check_ids(const authoring_catalog *catalog, json_t *ids, GError **error) {
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (void *each = json_object_iter(ids); each; each = json_object_iter_next(ids, each)) {
        const char *id = json_string_value(json_object_iter_value(each));
        if (!authoring_is_id(id)) {
            return authoring_check_id(id, error);
        }
        if (!authoring_catalog_get(catalog, json_object_iter_key(each), error)) {
            return false;
        }
        if (!g_hash_table_add(given, (char *)id) || g_str_equal(id, json_object_iter_key(each)) ||
            (authoring_catalog_find(catalog, id) && !json_object_get(ids, id))) {
            g_ptr_array_add(taken, (char *)id);
        }
    }
    g_autofree char *list = authoring_join(taken);
    return taken->len == 0 || authoring_fail(error, AUTHORING_ERROR_TAKEN, "the ID%s %s %s taken; nothing was renamed",
                                             taken->len == 1 ? "" : "s", list, taken->len == 1 ? "is" : "are");
}

static authoring_renames *rename_resources(renaming *work, json_t *ids, GError **error) {
    authoring_catalog *catalog = work->change->catalog;
    g_autoptr(json_t) profile = authoring_read(work->change->folder, "profile", AUTHORING_PROFILE_FILE, NULL, NULL);
    g_autoptr(authoring_renames) renames = authoring_renames_new(profile);
    json_object_update(renames->names[AUTHORING_RESOURCE], ids);
    if (!check_ids(catalog, ids, error)) {
        return NULL;
    }
    for (guint i = 0; i < catalog->resources->len; i++) {
        authoring_resource *resource = catalog->resources->pdata[i];
        const char *id = authoring_text_of(ids, resource->id);
        if (id) {
            authoring_change_rename(work->change, resource, id);
            g_hash_table_add(work->renamed, resource);
        }
    }
    return g_steal_pointer(&renames);
}

static bool check_names(const json_t *profile, authoring_name_kind kind, const char *old_name, const char *new_name,
                        GError **error) {
    g_autoptr(GPtrArray) names = authoring_declared_names(profile, kind);
    g_autofree char *known = authoring_join(names);
    const char *noun = authoring_name_noun(kind);
    if (!g_ptr_array_find_with_equal_func(names, old_name, g_str_equal, NULL)) {
        return authoring_fail(error, AUTHORING_ERROR_NOT_FOUND, "the profile has no %s \"%s\"%s%s", noun, old_name,
                              *known ? ", only " : "", known);
    }
    if (g_ptr_array_find_with_equal_func(names, new_name, g_str_equal, NULL)) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN, "the profile has a %s \"%s\" already; nothing was renamed",
                              noun, new_name);
    }
    return g_utf8_validate(new_name, -1, NULL) ||
           authoring_fail(error, AUTHORING_ERROR_REQUEST, "the name \"%s\" is not UTF-8", new_name);
}

static void find_stingers(const authoring_change *change, json_t *stingers) {
    for (guint i = 0; i < change->catalog->resources->len; i++) {
        const authoring_resource *resource = change->catalog->resources->pdata[i];
        if (g_str_equal(resource->kind, "music")) {
            g_autoptr(json_t) music = authoring_read(change->folder, resource->kind, resource->path, NULL, NULL);
            authoring_note_stingers(stingers, music);
        }
    }
}

static authoring_renames *rename_in_profile(authoring_change *change, authoring_name_kind kind, const char *old_name,
                                            const char *new_name, GError **error) {
    g_autoptr(json_t) profile = authoring_read_checked(change->folder, "profile", AUTHORING_PROFILE_FILE, NULL, error);
    if (!profile || !check_names(profile, kind, old_name, new_name, error)) {
        return NULL;
    }
    g_autoptr(authoring_renames) renames = authoring_renames_of_one(profile, kind, old_name, new_name);
    if (kind == AUTHORING_BUS) {
        find_stingers(change, renames->stingers);
    }
    change->profile = authoring_format(renames->new_profile, "profile", AUTHORING_PROFILE_FILE, error);
    return change->profile ? g_steal_pointer(&renames) : NULL;
}

/* Either `ids` or else the rest says what to rename. */
typedef struct request {
    json_t *ids;
    authoring_name_kind kind;
    const char *old_name, *new_name;
} request;

static authoring_renames *carry_out(const char *folder, const request *wanted, const authoring_job *job,
                                    size_t *followers, GError **error) {
    g_autoptr(authoring_stage) stage = authoring_stage_new(folder, job, error);
    g_autoptr(authoring_change) change = stage ? authoring_change_begin(folder, stage, job, error) : NULL;
    if (!change) {
        return NULL;
    }
    g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) ids = wanted->ids ? json_incref(wanted->ids) : json_object();
    renaming work = {.change = change, .renamed = renamed};
    g_autoptr(authoring_renames) renames = NULL;
    if (wanted->kind != AUTHORING_RESOURCE) {
        renames = rename_in_profile(change, wanted->kind, wanted->old_name, wanted->new_name, error);
    } else if (!wanted->old_name || choose_ids(change->catalog, wanted->old_name, wanted->new_name, ids, error)) {
        renames = rename_resources(&work, ids, error);
    }
    work.renames = renames;
    if (!renames || !follow_and_commit(&work, job, error)) {
        return NULL;
    }
    *followers = work.followers;
    return g_steal_pointer(&renames);
}

authoring_renames *authoring_rename(const char *folder, authoring_name_kind kind, const char *old_name,
                                    const char *new_name, const authoring_job *job, size_t *followers, GError **error) {
    return carry_out(folder, &(request){NULL, kind, old_name, new_name}, job, followers, error);
}

authoring_renames *authoring_rename_ids(const char *folder, json_t *ids, const authoring_job *job, size_t *followers,
                                        GError **error) {
    return carry_out(folder, &(request){.ids = ids, .kind = AUTHORING_RESOURCE}, job, followers, error);
}
