#include "support/bytes.h"

#include "support/signals.h"

#include <stdlib.h>
#include <string.h>

void bytes_add(bytes *to, const void *data, size_t length) {
    if (!to->data || length > to->capacity - to->length) {
        to->capacity = 2 * (to->length + length) + 1;
        uint8_t *grown = must_allocate(to->capacity);
        if (to->data) {
            memcpy(grown, to->data, to->length);
        }
        free(to->data);
        to->data = grown;
    }
    if (data) {
        memcpy(to->data + to->length, data, length);
    } else {
        memset(to->data + to->length, 0, length);
    }
    to->length += length;
}

void bytes_add_text(bytes *to, const char *text) {
    bytes_add(to, text, strlen(text));
}

bytes bytes_of(const char *text) {
    bytes file = {0};
    bytes_add_text(&file, text);
    return file;
}

void bytes_add_number(bytes *to, uint64_t value, size_t width) {
    bytes_add(to, NULL, width);
    bytes_set_number(to, to->length - width, value, width);
}

void bytes_set_number(bytes *to, size_t offset, uint64_t value, size_t width) {
    for (size_t at = 0; at < width; at++) {
        to->data[offset + at] = (uint8_t)(value >> 8 * at);
    }
}

void bytes_remove(bytes *from, size_t offset, size_t length) {
    memmove(from->data + offset, from->data + offset + length, from->length - offset - length);
    from->length -= length;
}

void bytes_join(bytes *to, bytes more) {
    bytes_add(to, more.data, more.length);
    free(more.data);
}

memory_file *memory_files_take(memory_files *folder, const char *path, bytes file) {
    bytes_add(&file, NULL, 0);
    memory_file *put = memory_files_put(folder, path, file.data, file.length);
    free(file.data);
    return put;
}
