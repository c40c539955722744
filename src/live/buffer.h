/* Bytes that grow, and JSON written into them. Reports are made on the game's thread, so numbers are written here and
 * not by printf, which is slow and follows the locale. */
#ifndef SEGUE_LIVE_BUFFER_H
#define SEGUE_LIVE_BUFFER_H

#include "segue/base.h"

/* All zero is empty. Running out of memory is remembered, so that only the end needs a check. */
typedef struct sg_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} sg_buffer;

/* Makes room for `count` more bytes, and says whether there is. */
bool sg_buffer_reserve(sg_buffer *buffer, size_t count);
void sg_buffer_add(sg_buffer *buffer, const char *bytes, size_t count);
void sg_buffer_free(sg_buffer *buffer);

/* Each of these writes `before` as it is, and then a JSON value. A null `text` is null. */
void sg_put_text(sg_buffer *buffer, const char *before, const char *text);
void sg_put_count(sg_buffer *buffer, const char *before, uint64_t count);
void sg_put_number(sg_buffer *buffer, const char *before, double number, unsigned decimals);

void sg_put(sg_buffer *buffer, const char *json);

/* The whole line. */
void sg_put_refusal(sg_buffer *buffer, const char *request, const char *cause);

/* Ends a list or an object whose items were each followed by a comma. */
void sg_put_end(sg_buffer *buffer, const char *json);

#endif
