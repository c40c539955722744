/* Writes a package as a folder: its audio, its documents, and last its manifest. */
#include "authoring/disk.h"
#include "authoring/manifest.h"
#include "authoring/packing/packing.h"

/* The share of the progress at which the audio is done. */
#define STAGED_AT 0.9

typedef struct writing {
    const pack_plan *plan;
    const char *package;
    GHashTable *sources;
    GHashTable *renamed; /* from the path of an encoded file to that in the package */
    json_t *manifest;
    authoring_account *account;
} writing;

static const struct {
    const char *format;
    const char *ending;
} CODECS[] = {[AUTHORING_FLAC] = {"flac", ".flac"},
              [AUTHORING_VORBIS] = {"vorbis", ".ogg"},
              [AUTHORING_OPUS] = {"opus", ".opus"}};

/* As the file systems of players see it, which mostly ignore case. */
static char *place_of(const char *path) {
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    return g_utf8_casefold(plain, -1);
}

static void take_with_folders(GHashTable *taken, const char *path) {
    g_autofree char *place = place_of(path);
    for (char *end = place + strlen(place); end && end > place; end = strrchr(place, G_DIR_SEPARATOR)) {
        *end = '\0';
        g_hash_table_add(taken, g_strdup(place));
    }
}

/* "door.wav" becomes "door.ogg", or "door-2.ogg" where that is another's. */
static void rename_encoded(writing *work, const GPtrArray *paths) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++) {
        take_with_folders(taken, paths->pdata[i]);
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const pack_source *source = g_hash_table_lookup(work->sources, path);
        if (!source || source->codec == AUTHORING_COPY) {
            continue;
        }
        const char *dot = strrchr(path, '.');
        g_autofree char *stem = dot && !strchr(dot, '/') ? g_strndup(path, (gsize)(dot - path)) : g_strdup(path);
        char *name = g_strconcat(stem, CODECS[source->codec].ending, NULL);
        for (unsigned number = 2; !g_str_equal(name, path) && !g_hash_table_add(taken, place_of(name)); number++) {
            g_free(name);
            name = g_strdup_printf("%s-%u%s", stem, number, CODECS[source->codec].ending);
        }
        g_hash_table_insert(work->renamed, (char *)path, name);
    }
}

static const char *packed_path(const writing *work, const char *path) {
    const char *renamed = g_hash_table_lookup(work->renamed, path);
    return renamed ? renamed : path;
}

static void add_to(authoring_share *share, uint64_t bytes, uint64_t bytes_before) {
    *share = (authoring_share){share->files + 1, share->bytes + bytes, share->bytes_before + bytes_before};
}

static void rank(authoring_account *account, const pack_source *source) {
    const size_t room = G_N_ELEMENTS(account->largest);
    size_t at = account->largest_count;
    account->largest_count = MIN(at + 1, room);
    for (; at > 0 && account->largest[at - 1].bytes < source->bytes; at--) {
        if (at < room) {
            account->largest[at] = account->largest[at - 1];
        }
    }
    if (at < room) {
        account->largest[at] =
            (authoring_large_source){.format = source->codec ? CODECS[source->codec].format : source->info.format,
                                     .bytes = source->bytes,
                                     .seconds = (double)source->info.frames / source->info.rate};
        g_strlcpy(account->largest[at].id, source->resource->id, sizeof account->largest[at].id);
    }
}

static bool place_source(writing *work, const pack_source *source, GError **error) {
    authoring_account *account = work->account;
    add_to(source->is_music ? &account->music : &account->sounds, source->bytes, source->bytes_before);
    add_to(&account->whole, source->bytes, source->bytes_before);
    ++*(source->codec                           ? &account->encoded
        : source->is_lossy || source->was_lossy ? &account->lossy
                                                : &account->lossless);
    account->from_cache += source->codec && source->from_cache;
    rank(account, source);
    const char *path = packed_path(work, source->resource->path);
    g_autofree char *target = g_build_filename(work->package, path, NULL);
    authoring_manifest_add(work->manifest, (authoring_manifest_entry){path, source->bytes, source->digest});
    return authoring_prepare_place(work->package, path, error) &&
           (system_rename(source->staged, target) || authoring_fail_errno(error, "write", path));
}

static bool write_text(const writing *work, const char *path, GBytes *text, GError **error) {
    g_autofree char *target = g_build_filename(work->package, path, NULL);
    return authoring_prepare_place(work->package, path, error) && authoring_write_file(target, text, path, error);
}

static bool write_document(writing *work, const char *path, GBytes *text, GError **error) {
    size_t bytes = g_bytes_get_size(text);
    g_autofree char *digest = authoring_digest(text);
    add_to(&work->account->documents, bytes, bytes);
    add_to(&work->account->whole, bytes, bytes);
    authoring_manifest_add(work->manifest, (authoring_manifest_entry){path, bytes, digest});
    return write_text(work, path, text, error);
}

static bool write_catalog(writing *work, GError **error) {
    const GPtrArray *resources = work->plan->resources;
    g_autoptr(GPtrArray) packed = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < resources->len; i++) {
        authoring_resource *copy = g_memdup2(resources->pdata[i], sizeof *copy);
        copy->path = (char *)packed_path(work, copy->path);
        g_ptr_array_add(packed, copy);
    }
    g_autoptr(GBytes) text = authoring_catalog_text(packed, error);
    return text && write_document(work, AUTHORING_CATALOG_FILE, text, error);
}

static bool write_one(writing *work, const char *path, GError **error) {
    const pack_source *source = g_hash_table_lookup(work->sources, path);
    if (source) {
        return place_source(work, source, error);
    }
    GBytes *rewritten = g_hash_table_lookup(work->plan->rewritten, path);
    g_autoptr(GBytes) text =
        rewritten ? g_bytes_ref(rewritten) : authoring_read_text(work->plan->folder, "sound", path, error);
    return text && write_document(work, path, text, error);
}

/* A lossy source is held in another way than its master, so what fitted the profile's memory may not now. */
static bool check_encoded(const writing *work, GError **error) {
    const pack_plan *plan = work->plan;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < plan->resources->len; i++) {
        g_ptr_array_add(ids, ((authoring_resource *)plan->resources->pdata[i])->id);
    }
    segue_files files = authoring_files(work->package);
    authoring_phase phase = {.job = plan->job, .from = PACK_WRITTEN_AT, .to = PACK_WRITTEN_AT};
    g_autoptr(GPtrArray) found = authoring_validate(&files, ids, true, phase, error);
    for (guint i = 0; found && i < found->len; i++) {
        const segue_diagnostic *each = found->pdata[i];
        if (each->is_error) {
            return authoring_fail(error, AUTHORING_ERROR_INVALID, "once it is encoded, %s: %s; nothing was packed",
                                  each->file, each->message);
        }
    }
    return found != NULL;
}

static bool write_all(writing *work, GError **error) {
    g_autoptr(GPtrArray) paths = authoring_sorted_keys(work->plan->stamps);
    authoring_phase phase = {.job = work->plan->job, .from = STAGED_AT, .to = PACK_WRITTEN_AT, .total = paths->len};
    rename_encoded(work, paths);
    bool going = write_catalog(work, error);
    for (guint i = 0; going && i < paths->len; i++) {
        going = authoring_advance(&phase, 1, paths->pdata[i], error) && write_one(work, paths->pdata[i], error);
    }
    g_autoptr(GBytes) manifest = authoring_manifest_text(work->manifest);
    work->account->whole.bytes += g_bytes_get_size(manifest);
    return going && (work->account->encoded == 0 || check_encoded(work, error)) &&
           write_text(work, AUTHORING_MANIFEST_FILE, manifest, error);
}

json_t *pack_write_contents(const pack_plan *plan, authoring_stage *stage, const char *package,
                            authoring_account *account, GError **error) {
    g_autoptr(GHashTable) sources = pack_find_sources(plan, error);
    g_autoptr(GHashTable) renamed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(json_t) manifest = authoring_manifest_new();
    authoring_phase phase = {.job = plan->job, .from = plan->progress, .to = STAGED_AT};
    *account = (authoring_account){0};
    bool written = sources && pack_stage_sources(plan, sources, stage, phase, error) &&
                   write_all(&(writing){plan, package, sources, renamed, manifest, account}, error);
    return written ? g_steal_pointer(&manifest) : NULL;
}
