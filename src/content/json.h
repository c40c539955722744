/* Between text and Jansson's trees, alike in every locale. Every number in a tree is a real. */
#ifndef SG_CONTENT_JSON_H
#define SG_CONTENT_JSON_H

#include "content/report.h"

#include <jansson.h>
#include <math.h>

/* Parses a user's text within bounds of time, memory and stack, and reports what is wrong with it. The caller releases
 * the tree. */
segue_status sg_json_parse(const sg_location *file, const char *text, size_t length, json_t **tree);

/* Parses text that needs no bounds. Null if it is wrong, or there is no memory. */
json_t *sg_json_load(const char *text, size_t length);

/* Appends a tree, on one line. */
void sg_json_dump(const json_t *tree, sg_text *text);

static inline bool sg_json_is_whole(const json_t *json) {
    return json_is_number(json) && json_number_value(json) == floor(json_number_value(json));
}

#endif
