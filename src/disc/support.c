#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *sg_disc_allocate(const sg_disc_host *host, size_t bytes) {
    void *memory = host->allocator.allocate ? host->allocator.allocate(host->allocator.user, bytes) : malloc(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void sg_disc_release(const sg_disc_host *host, void *memory) {
    if (!host->allocator.allocate) {
        free(memory);
    } else if (memory) {
        host->allocator.release(host->allocator.user, memory);
    }
}

void sg_disc_say(segue_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char text[sizeof error->message + 1] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = (size_t)sg_disc_least(strlen(text), sizeof error->message - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--;
    }
    memcpy(error->message, text, length);
    error->message[length] = '\0';
}
