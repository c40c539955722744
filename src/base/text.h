/* Text that grows as it is written, and numbers in it that read back the same in every locale. */
#ifndef SG_BASE_TEXT_H
#define SG_BASE_TEXT_H

#include "base/error.h"
#include "base/heap.h"

/* Start with {.heap = heap}, or with no heap and a buffer that it must fit. Running out of memory is remembered, so
 * that only the end needs a check. */
typedef struct sg_text {
    sg_heap *heap;
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} sg_text;

void sg_text_append(sg_text *text, const char *bytes, size_t count);
void sg_text_print(sg_text *text, const char *format, ...) SG_PRINTF(2);

/* A JSON string in its quotes, or null. */
void sg_text_quote(sg_text *text, const char *string);

/* Hands the text over unless memory ran out, and frees it. */
segue_status sg_text_deliver(sg_text *text, segue_text_fn write, void *user, segue_error *error);
void sg_text_free(sg_text *text);

typedef struct sg_numeral {
    char text[32];
} sg_numeral;

/* The shortest digits that read back as the same finite value, such as "0.8", "30" or "1e-07". */
sg_numeral sg_double_numeral(double value);
sg_numeral sg_float_numeral(float value);

/* Reads all of `text` as a decimal number with a point. False unless it is one, and finite. */
bool sg_read_double(const char *text, double *value);

/* The decimal that a float was most likely written as: 0.3, and not 0.30000001192092896. */
double sg_float_as_decimal(float value);

#endif
