/* Writes a package as one file, which the engine's source/archive.c reads. docs/packages.md has the layout. */
#include "segue/internal/archive.h"
#include "authoring/disk.h"
#include "authoring/manifest.h"
#include "authoring/packing/encode.h"
#include "authoring/packing/packing.h"
#include "system/files.h"

#include <glib/gstdio.h>

typedef struct writer {
    const char *name; /* of what is being written, for errors */
    FILE *file;
    GString *block;
    uint64_t blocks;
    authoring_phase phase;
} writer;

typedef struct slot {
    uint64_t hash;
    uint64_t offset;
} slot;

static bool end_block(writer *out, GError **error) {
    pack_append_number(out->block, segue_adler_32((const uint8_t *)out->block->str, out->block->len) ^ out->blocks++,
                       SEGUE_ARCHIVE_CHECK_BYTES);
    bool written = fwrite(out->block->str, 1, out->block->len, out->file) == out->block->len;
    g_string_truncate(out->block, 0);
    return written || authoring_fail_errno(error, "write", out->name);
}

static bool put(void *user, const void *bytes, size_t count, uint64_t length G_GNUC_UNUSED, GError **error) {
    writer *out = user;
    for (size_t done = 0; done < count;) {
        size_t piece = MIN(count - done, SEGUE_ARCHIVE_PAYLOAD_BYTES - out->block->len);
        g_string_append_len(out->block, (const char *)bytes + done, (gssize)piece);
        done += piece;
        if (out->block->len == SEGUE_ARCHIVE_PAYLOAD_BYTES && !end_block(out, error)) {
            return false;
        }
    }
    return authoring_advance(&out->phase, (double)count, out->name, error);
}

/* The documents come first, so that a browser has them all with its first requests. */
static GArray *list_entries(const json_t *manifest) {
    GArray *entries = g_array_new(false, false, sizeof(authoring_manifest_entry));
    for (int wants_documents = 1; wants_documents >= 0; wants_documents--) {
        for (size_t i = 0; i < json_array_size(json_object_get(manifest, "files")); i++) {
            authoring_manifest_entry entry = authoring_manifest_at(manifest, i);
            if (g_str_has_suffix(entry.path, ".json") == wants_documents) {
                g_array_append_val(entries, entry);
            }
        }
    }
    g_autoptr(GBytes) text = authoring_manifest_text(manifest);
    authoring_manifest_entry last = {.path = AUTHORING_MANIFEST_FILE, .size = g_bytes_get_size(text)};
    return g_array_append_val(entries, last);
}

static GString *make_index(const GArray *entries, uint64_t *file_bytes) {
    size_t count = 2 * (size_t)entries->len;
    slot *slots = g_new0(slot, count);
    uint64_t offset = SEGUE_ARCHIVE_HEADER_BYTES + count * SEGUE_ARCHIVE_SLOT_BYTES;
    for (guint i = 0; i < entries->len; i++) {
        authoring_manifest_entry entry = g_array_index(entries, authoring_manifest_entry, i);
        size_t at = segue_fnv_1a(entry.path) % count;
        while (slots[at].offset != 0) {
            at = (at + 1) % count;
        }
        slots[at] = (slot){segue_fnv_1a(entry.path), offset};
        offset += SEGUE_ARCHIVE_RECORD_BYTES + strlen(entry.path) + entry.size;
    }
    *file_bytes =
        offset + (offset + SEGUE_ARCHIVE_PAYLOAD_BYTES - 1) / SEGUE_ARCHIVE_PAYLOAD_BYTES * SEGUE_ARCHIVE_CHECK_BYTES;
    GString *index = g_string_new(SEGUE_ARCHIVE_SIGNATURE);
    pack_append_number(index, SEGUE_ARCHIVE_VERSION, 4);
    pack_append_number(index, count, 4);
    pack_append_number(index, *file_bytes, 8);
    for (size_t i = 0; i < count; i++) {
        pack_append_number(index, slots[i].hash, 8);
        pack_append_number(index, slots[i].offset, 8);
    }
    g_free(slots);
    return index;
}

static bool put_record(writer *out, const char *package, authoring_manifest_entry entry, GError **error) {
    g_autoptr(GString) record = g_string_new(NULL);
    pack_append_number(record, entry.size, 8);
    pack_append_number(record, strlen(entry.path), 2);
    g_string_append(record, entry.path);
    out->name = entry.path;
    return put(out, record->str, record->len, 0, error) && authoring_read_pieces(package, entry.path, put, out, error);
}

bool pack_write_archive(const char *package, const json_t *manifest, const char *target, authoring_phase phase,
                        uint64_t *bytes, GError **error) {
    g_autoptr(GArray) entries = list_entries(manifest);
    g_autoptr(GString) index = make_index(entries, bytes);
    g_autoptr(GString) block = g_string_new(NULL);
    writer out = {"the package's index", system_create(target), block, 0, phase};
    if (!out.file) {
        return authoring_fail_errno(error, "write", out.name);
    }
    out.phase.total = (double)*bytes;
    bool going = put(&out, index->str, index->len, 0, error);
    for (guint i = 0; going && i < entries->len; i++) {
        going = put_record(&out, package, g_array_index(entries, authoring_manifest_entry, i), error);
    }
    going = going && (block->len == 0 || end_block(&out, error));
    return (fclose(out.file) == 0 || (going && authoring_fail_errno(error, "write", out.name))) && going;
}

bool pack_is_archive(const char *path) {
    char start[sizeof SEGUE_ARCHIVE_SIGNATURE - 1];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    size_t got = fread(start, 1, sizeof start, file);
    bool is = !ferror(file) && memcmp(start, SEGUE_ARCHIVE_SIGNATURE, got) == 0;
    fclose(file);
    return is;
}
