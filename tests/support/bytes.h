/* Builds the bytes of a file. Start with {0}, and free `data` at the end. */
#ifndef TESTS_SUPPORT_BYTES_H
#define TESTS_SUPPORT_BYTES_H

#include "support/memory_files.h"

typedef struct bytes {
    uint8_t *data;
    size_t length;
    size_t capacity;
} bytes;

bytes bytes_of(const char *text);

/* Null adds zeros. */
void bytes_add(bytes *to, const void *data, size_t length);
void bytes_add_text(bytes *to, const char *text);

/* A little-endian number that is `width` bytes wide, at the end or over what is there. */
void bytes_add_number(bytes *to, uint64_t value, size_t width);
void bytes_set_number(bytes *to, size_t offset, uint64_t value, size_t width);

void bytes_remove(bytes *from, size_t offset, size_t length);

/* Both use up the bytes. */
void bytes_join(bytes *to, bytes more);
memory_file *memory_files_take(memory_files *folder, const char *path, bytes file);

#endif
