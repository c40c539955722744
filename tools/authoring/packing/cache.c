/* An entry is the encoded file after a digest of it and of its key. */
#include "authoring/packing/cache.h"

#include "authoring/work.h"

#include <glib/gstdio.h>
#include <utime.h>

#define ENDING ".encoded"

enum { DIGEST_BYTES = 64, KEPT_SECONDS = 30 * 24 * 3600 };

static char *entry_path(const char *cache, const char *key) {
    g_autofree char *name = g_strconcat(key, ENDING, NULL);
    return g_build_filename(cache, name, NULL);
}

static char *digest_of(const char *key, const void *bytes, size_t count) {
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), bytes, count);
}

GBytes *pack_cache_find(const char *cache, const char *key) {
    g_autofree char *path = entry_path(cache, key);
    char *data = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &data, &length, NULL)) {
        return NULL;
    }
    g_autoptr(GBytes) entry = g_bytes_new_take(data, length);
    g_autofree char *digest = length > DIGEST_BYTES ? digest_of(key, data + DIGEST_BYTES, length - DIGEST_BYTES) : NULL;
    if (!digest || memcmp(digest, data, DIGEST_BYTES) != 0) {
        return NULL;
    }
    g_utime(path, NULL);
    return g_bytes_new_from_bytes(entry, DIGEST_BYTES, length - DIGEST_BYTES);
}

bool pack_cache_keep(const char *cache, const char *key, GBytes *bytes, GError **error) {
    gsize length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    g_autofree char *path = entry_path(cache, key);
    g_autofree char *digest = digest_of(key, data, length);
    g_autoptr(GString) entry = g_string_append_len(g_string_new(digest), data, (gssize)length);
    if (g_mkdir_with_parents(cache, 0777) != 0) {
        return authoring_fail_errno(error, "make the folder", cache);
    }
    return g_file_set_contents_full(path, entry->str, (gssize)entry->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

/* The user may have named a folder that holds other things. A killed pack leaves a name with more after the ending. */
static bool is_entry(const char *name) {
    return strspn(name, "0123456789abcdef") == DIGEST_BYTES && g_str_has_prefix(name + DIGEST_BYTES, ENDING);
}

void pack_cache_sweep(const char *cache) {
    g_autoptr(GDir) listing = g_dir_open(cache, 0, NULL);
    gint64 oldest = g_get_real_time() / G_USEC_PER_SEC - KEPT_SECONDS;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(cache, name, NULL);
        GStatBuf facts;
        if (is_entry(name) && g_stat(path, &facts) == 0 && facts.st_mtime < oldest) {
            g_remove(path);
        }
    }
}
