#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A file is a number that JavaScript chose. Opening gives null and reading -1 on failure, with the cause in `message`.
 * Offsets are doubles, which JavaScript counts in. */
void *IMPORT(host_open)(const char *path, char *message, size_t room);
double IMPORT(host_length)(void *file);
int IMPORT(host_read)(void *file, void *buffer, size_t bytes, char *message, size_t room);
void IMPORT(host_seek)(void *file, double offset);
bool IMPORT(host_ready)(void *user, void *file);
void IMPORT(host_close)(void *user, void *file);

static segue_status open_file(void *user, const char *path, void **file, uint64_t *length, segue_error *error) {
    (void)user;
    *file = host_open(path, error->message, sizeof error->message);
    if (*file == NULL) {
        return SEGUE_NOT_FOUND;
    }
    *length = (uint64_t)host_length(*file);
    return SEGUE_OK;
}

static segue_status read_file(void *user, void *file, void *buffer, size_t bytes, size_t *got, segue_error *error) {
    (void)user;
    int count = host_read(file, buffer, bytes, error->message, sizeof error->message);
    *got = count < 0 ? 0 : (size_t)count;
    /* Every file is in memory by now, so all that can fail is decoding it. */
    return count < 0 ? SEGUE_BAD_AUDIO : SEGUE_OK;
}

static segue_status seek_file(void *user, void *file, uint64_t offset, segue_error *error) {
    (void)user;
    (void)error;
    host_seek(file, (double)offset);
    return SEGUE_OK;
}

segue_files host_files(void) {
    return (segue_files){.size = sizeof(segue_files),
                         .open = open_file,
                         .read = read_file,
                         .seek = seek_file,
                         .close = host_close,
                         .ready = host_ready};
}

void host_reply_format(const char *format, ...) {
    char text[sizeof(segue_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    host_reply(NULL, text, strlen(text));
}
