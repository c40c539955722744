#include "source/archive.h"

#include "base/numbers.h"
#include "segue/internal/archive.h"
#include "source/input.h"

#include <inttypes.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, VERSION_AT = 8, SLOTS_AT = 12, LENGTH_AT = 16, LONGEST_PATH = 1024 };

/* Half of the slots are free, so even among a million paths a search ends within a hundred. */
enum { LONGEST_SEARCH = 1024 };

/* Offsets count the blocks' payloads alone, unless they are said to be stored ones. */
typedef struct member {
    sg_heap *heap;
    const segue_files *host;
    void *handle;
    uint64_t stored_length;
    uint64_t stored_position; /* of the host's file; SG_NEVER if that is not known */
    uint64_t begin;
    uint64_t length;
    uint64_t position;
    uint64_t block; /* the one in `bytes`, or SG_NEVER */
    size_t filled;
    uint8_t bytes[SEGUE_ARCHIVE_BLOCK_BYTES];
} member;

#define refuse(error, ...) sg_fail(error, SEGUE_BAD_CONTENT, __VA_ARGS__)

static segue_status move_to(member *file, uint64_t block, segue_error *error) {
    uint64_t stored = SG_MIN(sg_multiply(block, SEGUE_ARCHIVE_BLOCK_BYTES), file->stored_length);
    if (stored != file->stored_position) {
        file->stored_position = SG_NEVER;
        SG_TRY(file->host->seek(file->host->user, file->handle, stored, error));
        file->stored_position = stored;
    }
    return SEGUE_OK;
}

static segue_status fetch(member *file, uint64_t block, segue_error *error) {
    file->block = SG_NEVER;
    file->filled = 0;
    SG_TRY(move_to(file, block, error));
    uint64_t stored = file->stored_position;
    size_t wanted = (size_t)SG_MIN(file->stored_length - stored, SEGUE_ARCHIVE_BLOCK_BYTES);
    file->stored_position = SG_NEVER;
    SG_TRY(file->host->read(file->host->user, file->handle, file->bytes, wanted, &file->filled, error));
    file->stored_position = stored + file->filled;
    return SEGUE_OK;
}

/* With its number in the sum, a block that is sound but in another's place fails too. */
static segue_status accept(member *file, uint64_t block, segue_error *error) {
    size_t payload = file->filled - SG_MIN(file->filled, SEGUE_ARCHIVE_CHECK_BYTES);
    if (payload == 0 ||
        (segue_adler_32(file->bytes, payload) ^ (uint32_t)block) != sg_little_32(file->bytes + payload)) {
        return refuse(error, "the package is damaged: the block at byte %" PRIu64 " fails its checksum",
                      block * SEGUE_ARCHIVE_BLOCK_BYTES);
    }
    file->block = block;
    file->filled = payload;
    return SEGUE_OK;
}

static segue_status check_within(const member *file, uint64_t offset, uint64_t bytes, segue_error *error) {
    uint64_t rest = file->stored_length % SEGUE_ARCHIVE_BLOCK_BYTES;
    uint64_t payload = file->stored_length / SEGUE_ARCHIVE_BLOCK_BYTES * SEGUE_ARCHIVE_PAYLOAD_BYTES + rest -
                       SG_MIN(rest, SEGUE_ARCHIVE_CHECK_BYTES);
    return sg_add(offset, bytes) <= payload ? SEGUE_OK
                                            : refuse(error, "the package is damaged: its index points past its end");
}

static segue_status read_at(member *file, uint64_t offset, void *buffer, size_t bytes, segue_error *error) {
    SG_TRY(check_within(file, offset, bytes, error));
    for (size_t done = 0; done < bytes;) {
        uint64_t block = (offset + done) / SEGUE_ARCHIVE_PAYLOAD_BYTES;
        size_t at = (size_t)((offset + done) % SEGUE_ARCHIVE_PAYLOAD_BYTES);
        if (block != file->block) {
            SG_TRY(fetch(file, block, error));
            SG_TRY(accept(file, block, error));
        }
        if (at >= file->filled) {
            return refuse(error, "the package became shorter while it was read");
        }
        size_t count = SG_MIN(bytes - done, file->filled - at);
        memcpy((char *)buffer + done, file->bytes + at, count);
        done += count;
    }
    return SEGUE_OK;
}

static segue_status check_signature(const member *file, segue_error *error) {
    if (file->filled == 0) {
        return refuse(error, "the package is empty");
    }
    if (memcmp(file->bytes, SEGUE_ARCHIVE_SIGNATURE, SG_MIN(file->filled, SIGNATURE_BYTES)) != 0) {
        return refuse(error, "this is neither a folder nor a package: it %s",
                      memcmp(file->bytes, "version http", 12) == 0 ? "is a Git LFS pointer"
                      : memcmp(file->bytes + 1, "SEGUE", 5) == 0   ? "was changed by being copied as text"
                                                                   : "does not begin as a .segue file does");
    }
    return file->filled >= SEGUE_ARCHIVE_HEADER_BYTES ? SEGUE_OK
                                                      : refuse(error, "the package is cut off, within its header");
}

static segue_status read_header(member *file, uint32_t *slots, segue_error *error) {
    SG_TRY(fetch(file, 0, error));
    SG_TRY(check_signature(file, error));
    uint32_t version = sg_little_32(file->bytes + VERSION_AT);
    uint64_t stated = sg_little_64(file->bytes + LENGTH_AT);
    if (version != SEGUE_ARCHIVE_VERSION) {
        return refuse(error, "the package is damaged or newer: its version is %" PRIu32 ", and this release reads %d",
                      version, SEGUE_ARCHIVE_VERSION);
    }
    /* The length is believed once its block has been checked, if that is all there. */
    if (SG_MIN(stated, SEGUE_ARCHIVE_BLOCK_BYTES) == file->filled) {
        SG_TRY(accept(file, 0, error));
    }
    if (stated != file->stored_length) {
        return refuse(error, "the package is %s: it has %" PRIu64 " bytes, and should have %" PRIu64,
                      stated > file->stored_length ? "cut off" : "damaged", file->stored_length, stated);
    }
    *slots = sg_little_32(file->bytes + SLOTS_AT);
    return check_within(file, SEGUE_ARCHIVE_HEADER_BYTES, (uint64_t)*slots * SEGUE_ARCHIVE_SLOT_BYTES, error);
}

/* Takes the record at `offset` if it is that of `path`. */
static segue_status try_record(member *file, uint64_t offset, const char *path, segue_error *error) {
    uint8_t record[SEGUE_ARCHIVE_RECORD_BYTES];
    char name[LONGEST_PATH];
    SG_TRY(read_at(file, offset, record, sizeof record, error));
    size_t name_bytes = sg_little_16(record + 8);
    if (name_bytes != strlen(path) || name_bytes > sizeof name) {
        return SEGUE_OK;
    }
    SG_TRY(read_at(file, offset + SEGUE_ARCHIVE_RECORD_BYTES, name, name_bytes, error));
    if (memcmp(name, path, name_bytes) == 0) {
        file->begin = offset + SEGUE_ARCHIVE_RECORD_BYTES + name_bytes;
        file->length = sg_little_64(record);
    }
    return check_within(file, file->begin, file->length, error);
}

static segue_status find(member *file, const char *path, segue_error *error) {
    uint32_t slots = 0;
    SG_TRY(read_header(file, &slots, error));
    uint64_t hash = segue_fnv_1a(path);
    for (uint32_t tries = 0; tries < slots && file->begin == 0; tries++) {
        if (tries == LONGEST_SEARCH) {
            return refuse(error, "the package is damaged: its index has no free slot among %d", LONGEST_SEARCH);
        }
        uint8_t slot[SEGUE_ARCHIVE_SLOT_BYTES];
        SG_TRY(read_at(file, SEGUE_ARCHIVE_HEADER_BYTES + (hash % slots + tries) % slots * SEGUE_ARCHIVE_SLOT_BYTES,
                       slot, sizeof slot, error));
        if (sg_little_64(slot + 8) == 0) {
            break;
        }
        if (sg_little_64(slot) == hash) {
            SG_TRY(try_record(file, sg_little_64(slot + 8), path, error));
        }
    }
    return file->begin > 0 ? SEGUE_OK : sg_fail(error, SEGUE_NOT_FOUND, "no such file in the package");
}

static void close_member(void *user, void *opened) {
    (void)user;
    member *file = opened;
    file->host->close(file->host->user, file->handle);
    sg_free(file->heap, file);
}

segue_status sg_archive_open(const sg_archive *archive, const char *path, void **file, uint64_t *length,
                             segue_error *error) {
    member *opened = SG_NEW(archive->heap, member, 1);
    if (!opened) {
        return sg_no_memory(error);
    }
    const segue_files *host = archive->host;
    opened->heap = archive->heap;
    opened->host = host;
    segue_status status = host->open(host->user, archive->path, &opened->handle, &opened->stored_length, error);
    if (status != SEGUE_OK) {
        sg_free(archive->heap, opened);
        return status;
    }
    status = find(opened, path, error);
    if (status != SEGUE_OK) {
        close_member(NULL, opened);
        return status;
    }
    *file = opened;
    *length = opened->length;
    return SEGUE_OK;
}

static segue_status read_member(void *user, void *opened, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    (void)user;
    member *file = opened;
    size_t count = (size_t)SG_MIN(bytes, file->length - file->position);
    *got = 0;
    SG_TRY(read_at(file, file->begin + file->position, buffer, count, error));
    file->position += count;
    *got = count;
    return SEGUE_OK;
}

/* The host's file moves at once, so that its `ready` speaks of the new place. */
static segue_status seek_member(void *user, void *opened, uint64_t offset, segue_error *error) {
    (void)user;
    member *file = opened;
    file->position = SG_MIN(offset, file->length);
    uint64_t block = (file->begin + file->position) / SEGUE_ARCHIVE_PAYLOAD_BYTES;
    return move_to(file, block + (block == file->block), error);
}

static bool is_ready(void *user, void *opened) {
    (void)user;
    const member *file = opened;
    return !file->host->ready || file->host->ready(file->host->user, file->handle);
}

const segue_files sg_archive_files = {
    .size = sizeof(segue_files), .read = read_member, .seek = seek_member, .close = close_member, .ready = is_ready};
