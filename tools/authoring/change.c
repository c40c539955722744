#include "authoring/change.h"

#include "authoring/disk.h"
#include "authoring/switch.h"

/* A file on its way from the stage into the folder. */
typedef struct arrival {
    authoring_resource *resource;
    char *staged;
    char *target;
    char *old_path;      /* of the file that it replaces, if no other entry names that; else null */
    bool keeps_old_name; /* it has the old file's ending, so it can take that one's place */
    bool is_there;       /* the folder had these very bytes at the target already */
} arrival;

static void free_arrival(void *memory) {
    arrival *file = memory;
    g_free(file->staged);
    g_free(file->target);
    g_free(file->old_path);
    g_free(file);
}

void authoring_change_free(authoring_change *change) {
    if (change) {
        g_ptr_array_unref(change->arrivals);
        g_hash_table_unref(change->path_users);
        g_hash_table_unref(change->new_stems);
        g_bytes_unref(change->profile);
        authoring_catalog_free(change->catalog);
        authoring_unlock(change->lock);
        g_free(change);
    }
}

static unsigned count_users(const authoring_change *change, const char *path) {
    const unsigned *users = g_hash_table_lookup(change->path_users, path);
    return users ? *users : 0;
}

static void claim_path(authoring_change *change, const char *path) {
    unsigned users = count_users(change, path) + 1;
    g_hash_table_insert(change->path_users, g_strdup(path), g_memdup2(&users, sizeof users));
}

authoring_change *authoring_change_begin(const char *folder, authoring_stage *stage, const authoring_job *job,
                                         GError **error) {
    g_autoptr(authoring_lock) lock = authoring_lock_folder(folder, job, error);
    if (lock) {
        authoring_settle_switch(folder);
    }
    authoring_catalog *catalog = lock ? authoring_catalog_read(folder, error) : NULL;
    if (!catalog) {
        return NULL;
    }
    authoring_change *change = g_new(authoring_change, 1);
    *change = (authoring_change){.folder = folder,
                                 .stage = stage,
                                 .lock = g_steal_pointer(&lock),
                                 .catalog = catalog,
                                 .path_users = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                 .new_stems = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                 .arrivals = g_ptr_array_new_with_free_func(free_arrival)};
    claim_path(change, AUTHORING_MANIFEST_FILE);
    for (guint i = 0; i < change->catalog->resources->len; i++) {
        claim_path(change, ((authoring_resource *)change->catalog->resources->pdata[i])->path);
    }
    return change;
}

/* STEM.ENDING, or else STEM_2.ENDING and so on, which no ID would ask for. A file that the catalog does not know is
 * never overwritten; one with the right bytes, such as a killed import leaves, is taken as it is. */
static char *choose_path(const authoring_change *change, arrival *file, const char *stem, const char *ending) {
    for (unsigned number = 1;; number++) {
        g_autofree char *path =
            number == 1 ? g_strconcat(stem, ending, NULL) : g_strdup_printf("%s_%u%s", stem, number, ending);
        g_autofree char *target = g_build_filename(change->folder, path, NULL);
        if (count_users(change, path) > 0) {
            continue;
        }
        file->is_there = authoring_exists(target);
        if (!file->is_there || (!file->keeps_old_name && authoring_same_bytes(change->folder, path, file->staged))) {
            file->target = g_steal_pointer(&target);
            return g_steal_pointer(&path);
        }
    }
}

static char *without_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && dot != path && !strchr(dot, '/') ? g_strndup(path, (gsize)(dot - path)) : g_strdup(path);
}

authoring_resource *authoring_change_put_file(authoring_change *change, const char *id, const char *kind,
                                              const char *staged, const char *ending) {
    arrival *file = g_new0(arrival, 1);
    file->staged = g_strdup(staged);
    file->resource = authoring_catalog_find(change->catalog, id);
    const char *new_stem = g_hash_table_lookup(change->new_stems, file->resource);
    g_autofree char *old_stem = file->resource ? without_ending(file->resource->path) : g_strdup(id);
    const char *stem = new_stem ? new_stem : old_stem;
    if (change->record && file->resource) {
        authoring_record_file(change->record, change->folder, file->resource);
    } else if (change->record) {
        authoring_record_absence(change->record, id);
    }
    if (!file->resource) {
        file->resource = authoring_catalog_add(change->catalog, id, kind, NULL);
    } else {
        g_autofree char *old = g_build_filename(change->folder, file->resource->path, NULL);
        authoring_copy_permissions(old, staged);
    }
    if (file->resource->path && count_users(change, file->resource->path) == 1) {
        file->old_path = g_steal_pointer(&file->resource->path);
        file->keeps_old_name = !new_stem && g_ascii_strcasecmp(file->old_path + strlen(stem), ending) == 0;
    }
    g_free(file->resource->path);
    file->resource->path = choose_path(change, file, stem, ending);
    claim_path(change, file->resource->path);
    g_ptr_array_add(change->arrivals, file);
    return file->resource;
}

authoring_resource *authoring_change_put_definition(authoring_change *change, const char *kind,
                                                    const json_t *definition, GError **error) {
    const char *id = authoring_text_of(definition, "id");
    g_autoptr(GBytes) text = authoring_format(definition, kind, id ? id : kind, error);
    if (!text) {
        return NULL;
    }
    g_autofree char *staged = authoring_stage_file(change->stage);
    return authoring_write_file(staged, text, id, error) ? authoring_change_put_file(change, id, kind, staged, ".json")
                                                         : NULL;
}

/* "audio/door.wav" and "audio/door_2.wav" are, for audio/door. */
static bool is_named_after_id(const authoring_resource *resource) {
    g_autofree char *stem = without_ending(resource->path);
    if (!g_str_has_prefix(stem, resource->id)) {
        return false;
    }
    const char *rest = stem + strlen(resource->id);
    return !*rest || (*rest == '_' && g_ascii_string_to_unsigned(rest + 1, 10, 2, G_MAXUINT, NULL, NULL));
}

void authoring_change_rename(authoring_change *change, authoring_resource *resource, const char *id) {
    if (is_named_after_id(resource)) {
        g_hash_table_insert(change->new_stems, resource, g_strdup(id));
    }
    if (authoring_catalog_find(change->catalog, resource->id) == resource) {
        g_hash_table_remove(change->catalog->by_id, resource->id);
    }
    g_free(resource->id);
    resource->id = g_strdup(id);
    g_hash_table_replace(change->catalog->by_id, resource->id, resource);
    change->changes_entries = true;
}

bool authoring_change_move_file(authoring_change *change, authoring_resource *resource, GError **error) {
    g_autofree char *old = g_build_filename(change->folder, resource->path, NULL);
    if (!g_hash_table_contains(change->new_stems, resource) || !g_file_test(old, G_FILE_TEST_IS_REGULAR) ||
        !authoring_is_within(old, change->folder)) {
        return true;
    }
    g_autofree char *stem = without_ending(resource->path);
    g_autofree char *ending = g_strdup(resource->path + strlen(stem));
    g_autofree char *staged = authoring_stage_file(change->stage);
    return authoring_link_or_copy(old, staged, error) &&
           authoring_change_put_file(change, resource->id, resource->kind, staged, ending);
}

/* Its own inverse. */
static void swap_kept_names(const authoring_change *change) {
    for (guint i = 0; i < change->arrivals->len; i++) {
        arrival *file = change->arrivals->pdata[i];
        if (file->keeps_old_name) {
            char *path = file->resource->path;
            file->resource->path = file->old_path;
            file->old_path = path;
        }
    }
}

/* Files have the names that they will end up with, since those are what problems are reported under. */
authoring_overlay *authoring_change_preview(const authoring_change *change, GError **error) {
    swap_kept_names(change);
    g_autoptr(GBytes) catalog = authoring_catalog_text(change->catalog->resources, error);
    swap_kept_names(change);
    if (!catalog) {
        return NULL;
    }
    authoring_overlay *overlay = authoring_overlay_new(change->folder);
    authoring_overlay_put(overlay, AUTHORING_CATALOG_FILE, catalog);
    if (change->profile) {
        authoring_overlay_put(overlay, AUTHORING_PROFILE_FILE, change->profile);
    }
    for (guint i = 0; i < change->arrivals->len; i++) {
        const arrival *file = change->arrivals->pdata[i];
        authoring_overlay_put_file(overlay, file->keeps_old_name ? file->old_path : file->resource->path, file->staged);
    }
    return overlay;
}

static bool save_catalog(authoring_change *change, GError **error) {
    authoring_catalog *catalog = change->catalog;
    g_autoptr(GBytes) text = authoring_catalog_text(catalog->resources, error);
    g_autoptr(GBytes) profile = g_steal_pointer(&change->profile);
    if (!text || !authoring_flush_disk(change->folder, error) ||
        !authoring_check_unchanged(change->folder, AUTHORING_CATALOG_FILE, catalog->digest, error) ||
        !(profile ? authoring_switch(change->folder, text, profile, error)
                  : authoring_save_locked(change->folder, AUTHORING_CATALOG_FILE, text, NULL, error))) {
        return false;
    }
    g_free(catalog->digest);
    catalog->digest = authoring_digest(text);
    return true;
}

static bool move_in(const authoring_change *change, const arrival *file, GError **error) {
    return file->is_there ||
           (authoring_prepare_place(change->folder, file->resource->path, error) &&
            (system_rename(file->staged, file->target) || authoring_fail_errno(error, "write", file->target)));
}

static void move_out(const authoring_change *change, guint count) {
    for (guint i = 0; i < count; i++) {
        const arrival *file = change->arrivals->pdata[i];
        if (!file->is_there) {
            authoring_remove_file(change->folder, file->resource->path);
        }
    }
}

/* Gives a replacement its old name as a second one, and returns the path that is then to spare. */
static char *take_old_place(const authoring_change *change, const arrival *file) {
    g_autofree char *old = g_build_filename(change->folder, file->old_path, NULL);
    if (!file->keeps_old_name || !authoring_link_or_copy(file->target, file->staged, NULL) ||
        !system_rename(file->staged, old)) {
        return g_strdup(file->old_path);
    }
    char *spare = file->resource->path;
    file->resource->path = g_strdup(file->old_path);
    return spare;
}

/* Only a matter of names: whichever step fails, the catalog names the new files. */
static void tidy_replacements(authoring_change *change) {
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func(g_free);
    bool paths_change = false;
    for (guint i = 0; i < change->arrivals->len; i++) {
        const arrival *file = change->arrivals->pdata[i];
        if (file->old_path) {
            g_ptr_array_add(spare, take_old_place(change, file));
            paths_change |= file->keeps_old_name;
        }
    }
    if (!paths_change || save_catalog(change, NULL)) {
        for (guint i = 0; i < spare->len; i++) {
            authoring_remove_file(change->folder, spare->pdata[i]);
        }
    }
}

/* Where one file takes another's place and nothing else changes, its own rename is the one step. */
static bool replace_alone(const authoring_change *change, const arrival *file, GError **error) {
    g_autofree char *old = g_build_filename(change->folder, file->old_path, NULL);
    g_free(file->resource->path);
    file->resource->path = g_strdup(file->old_path);
    return authoring_prepare_place(change->folder, file->old_path, error) &&
           authoring_flush_disk(change->folder, error) &&
           (system_rename(file->staged, old) || authoring_fail_errno(error, "write", old));
}

static bool commit(authoring_change *change, GError **error) {
    if (change->arrivals->len == 1 && !change->changes_entries && !change->profile) {
        const arrival *only = change->arrivals->pdata[0];
        if (only->keeps_old_name) {
            return replace_alone(change, only, error);
        }
    }
    guint moved = 0;
    while (moved < change->arrivals->len && move_in(change, change->arrivals->pdata[moved], error)) {
        moved++;
    }
    if (moved < change->arrivals->len || !save_catalog(change, error)) {
        move_out(change, moved);
        return false;
    }
    tidy_replacements(change);
    return true;
}

bool authoring_change_commit(authoring_change *change, GError **error) {
    if (change->record && change->profile) {
        change->record->profile = authoring_read_text(change->folder, "profile", AUTHORING_PROFILE_FILE, NULL);
    }
    bool done = commit(change, error);
    if (done && change->record) {
        authoring_record_outcome(change->record, change->folder, change->catalog);
    }
    return done;
}
