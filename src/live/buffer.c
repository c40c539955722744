#include "buffer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 32, MOST_ESCAPE = 6 };

bool sg_buffer_reserve(sg_buffer *buffer, size_t count) {
    if (!buffer->failed && count > buffer->capacity - buffer->length) {
        size_t capacity = buffer->length + (count > buffer->length ? count : buffer->length);
        char *bytes = realloc(buffer->bytes, capacity);
        buffer->failed = !bytes;
        buffer->bytes = bytes ? bytes : buffer->bytes;
        buffer->capacity = bytes ? capacity : buffer->capacity;
    }
    return !buffer->failed;
}

void sg_buffer_add(sg_buffer *buffer, const char *bytes, size_t count) {
    if (count > 0 && sg_buffer_reserve(buffer, count)) {
        memcpy(buffer->bytes + buffer->length, bytes, count);
        buffer->length += count;
    }
}

void sg_buffer_free(sg_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (sg_buffer){0};
}

void sg_put(sg_buffer *buffer, const char *json) {
    sg_buffer_add(buffer, json, strlen(json));
}

void sg_put_end(sg_buffer *buffer, const char *json) {
    buffer->length -= buffer->length > 0 && buffer->bytes[buffer->length - 1] == ',';
    sg_put(buffer, json);
}

/* Where a value of at most `most` bytes goes, or null. */
static char *begin_value(sg_buffer *buffer, const char *before, size_t most) {
    if (!sg_buffer_reserve(buffer, strlen(before) + most)) {
        return NULL;
    }
    char *at = buffer->bytes + buffer->length;
    while (*before) {
        *at++ = *before++;
    }
    return at;
}

void sg_put_text(sg_buffer *buffer, const char *before, const char *text) {
    if (!text) {
        sg_put(buffer, before);
        sg_put(buffer, "null");
        return;
    }
    char *at = begin_value(buffer, before, MOST_ESCAPE * strlen(text) + 2);
    if (!at) {
        return;
    }
    for (*at++ = '"'; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= ' ' && byte != '"' && byte != '\\') {
            *at++ = *text;
            continue;
        }
        const char escape[MOST_ESCAPE] = {'\\', 'u', '0', '0', (char)('0' + byte / 16), "0123456789abcdef"[byte % 16]};
        memcpy(at, escape, sizeof escape);
        at += sizeof escape;
    }
    *at++ = '"';
    buffer->length = (size_t)(at - buffer->bytes);
}

static void put_digits(sg_buffer *buffer, const char *before, bool negative, uint64_t digits, unsigned decimals) {
    char backwards[MOST_DIGITS];
    char *at = begin_value(buffer, before, sizeof backwards);
    unsigned count = 0;
    if (!at) {
        return;
    }
    for (; digits > 0 || count <= decimals; digits /= 10) {
        backwards[count++] = (char)('0' + digits % 10);
    }
    *at = '-';
    for (at += negative; count-- > 0;) {
        *at++ = backwards[count];
        *at = '.';
        at += count == decimals && decimals > 0;
    }
    buffer->length = (size_t)(at - buffer->bytes);
}

void sg_put_count(sg_buffer *buffer, const char *before, uint64_t count) {
    put_digits(buffer, before, false, count, 0);
}

/* What is too large, or no number, is held to a size that every reader takes. */
void sg_put_number(sg_buffer *buffer, const char *before, double number, unsigned decimals) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    double scaled = (number < 0 ? -number : number) * scales[decimals] + 0.5;
    put_digits(buffer, before, number < 0, (uint64_t)(scaled < 1e18 ? scaled : 1e18), decimals);
}

void sg_put_refusal(sg_buffer *buffer, const char *request, const char *cause) {
    sg_put_text(buffer, "{\"type\":\"refused\",\"request\":", request);
    sg_put_text(buffer, ",\"failure\":", cause);
    sg_put(buffer, "}\n");
}
