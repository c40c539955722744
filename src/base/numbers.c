#include "base/numbers.h"

#include <string.h>

uint64_t sg_digest(uint64_t digest, const void *bytes, size_t count) {
    const char *next = bytes;
    uint64_t word = 0;
    for (; count >= sizeof word; next += sizeof word, count -= sizeof word) {
        memcpy(&word, next, sizeof word);
        digest = sg_scramble(digest ^ word);
    }
    if (count == 0) {
        return digest;
    }
    word = (uint64_t)count << 56;
    memcpy(&word, next, count);
    return sg_scramble(digest ^ word);
}
