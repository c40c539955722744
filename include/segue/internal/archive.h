/* What the reader and the writer of a `.segue` file agree on; docs/packages.md has the layout. This header is not
 * installed. */
#ifndef SEGUE_INTERNAL_ARCHIVE_H
#define SEGUE_INTERNAL_ARCHIVE_H

#include <stddef.h>
#include <stdint.h>

#define SEGUE_ARCHIVE_SIGNATURE "\x89SEGUE\r\n"

enum {
    SEGUE_ARCHIVE_VERSION = 1,
    SEGUE_ARCHIVE_BLOCK_BYTES = 4096,
    SEGUE_ARCHIVE_CHECK_BYTES = 4,
    SEGUE_ARCHIVE_PAYLOAD_BYTES = SEGUE_ARCHIVE_BLOCK_BYTES - SEGUE_ARCHIVE_CHECK_BYTES,
    SEGUE_ARCHIVE_HEADER_BYTES = 24,
    SEGUE_ARCHIVE_SLOT_BYTES = 16,
    SEGUE_ARCHIVE_RECORD_BYTES = 10
};

/* Of at most one block, whose sums cannot overflow. */
static inline uint32_t segue_adler_32(const uint8_t *bytes, size_t count) {
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t at = 0; at < count; at++) {
        low += bytes[at];
        high += low;
    }
    return high % 65521 << 16 | low % 65521;
}

static inline uint64_t segue_fnv_1a(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 0x100000001B3U;
    }
    return hash;
}

#endif
