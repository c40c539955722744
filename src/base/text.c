#include "base/text.h"

#include "base/numbers.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(sg_text *text, size_t count) {
    if (!text->failed && text->capacity - text->length <= count) {
        size_t capacity = 2 * (text->length + count) + 256;
        char *bytes = text->heap ? sg_resize(text->heap, text->bytes, capacity, 1) : NULL;
        text->failed = !bytes;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = capacity;
        }
    }
    return !text->failed;
}

void sg_text_append(sg_text *text, const char *bytes, size_t count) {
    if (make_room(text, count)) {
        memcpy(text->bytes + text->length, bytes, count);
        text->length += count;
        text->bytes[text->length] = '\0';
    }
}

void sg_text_print(sg_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (make_room(text, count)) {
        va_start(arguments, format);
        text->length += (size_t)vsnprintf(text->bytes + text->length, count + 1, format, arguments);
        va_end(arguments);
    }
}

void sg_text_quote(sg_text *text, const char *string) {
    if (!string) {
        sg_text_print(text, "null");
        return;
    }
    sg_text_append(text, "\"", 1);
    for (const char *next = string; *next; next++) {
        if (*next == '"' || *next == '\\') {
            sg_text_print(text, "\\%c", *next);
        } else if ((unsigned char)*next < ' ') {
            sg_text_print(text, "\\u%04x", (unsigned)*next);
        } else {
            sg_text_append(text, next, 1);
        }
    }
    sg_text_append(text, "\"", 1);
}

segue_status sg_text_deliver(sg_text *text, segue_text_fn write, void *user, segue_error *error) {
    bool whole = !text->failed;
    if (whole) {
        write(user, text->bytes ? text->bytes : "", text->length);
    }
    sg_text_free(text);
    return whole ? SEGUE_OK : sg_no_memory(error);
}

void sg_text_free(sg_text *text) {
    sg_free(text->heap, text->bytes);
    *text = (sg_text){.heap = text->heap};
}

/* The locale's decimal point may be a comma, or several bytes: it is whatever is no part of a number in C. */
static sg_numeral with_plain_point(const char *local) {
    sg_numeral numeral;
    size_t before = strspn(local, "0123456789+-e");
    size_t point = strcspn(local + before, "0123456789");
    (void)snprintf(numeral.text, sizeof numeral.text, "%.*s%s%s", (int)before, local, point ? "." : "",
                   local + before + point);
    return numeral;
}

static sg_numeral shortest_numeral(double value, bool single) {
    char local[40];
    /* %g drops trailing zeros, so any shorter form that reads back comes out of the first try. */
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        double back = strtod(local, NULL);
        if (single ? (float)back == (float)value : back == value) {
            break;
        }
    }
    return with_plain_point(local);
}

sg_numeral sg_double_numeral(double value) {
    return shortest_numeral(value, false);
}

sg_numeral sg_float_numeral(float value) {
    return shortest_numeral(value, true);
}

/* strtod wants the locale's point, so the number is handed to it without one: 1.25e3 as 125e1. */
bool sg_read_double(const char *text, double *value) {
    const char *digits = "0123456789";
    size_t sign = *text == '-' || *text == '+';
    size_t whole = sign + strspn(text + sign, digits);
    const char *fraction = text + whole + (text[whole] == '.');
    size_t decimals = strspn(fraction, digits);
    const char *rest = fraction + decimals;
    long exponent = 0;
    if ((*rest == 'e' || *rest == 'E') && strspn(rest + 1 + (rest[1] == '-' || rest[1] == '+'), digits) > 0) {
        char *end = NULL;
        exponent = strtol(rest + 1, &end, 10);
        rest = end;
    }
    char plain[400];
    if (*rest || whole + decimals == sign || whole + decimals > sizeof plain - 16) {
        return false;
    }
    exponent = SG_CLAMP(exponent, -9999, 9999) - (long)decimals;
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, text, (int)decimals, fraction, exponent);
    *value = strtod(plain, NULL);
    return isfinite(*value);
}

double sg_float_as_decimal(float value) {
    double decimal = 0;
    return sg_read_double(sg_float_numeral(value).text, &decimal) ? decimal : value;
}
