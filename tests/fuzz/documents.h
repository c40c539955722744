/* What must hold for any bytes that are read as a document. */
#ifndef TESTS_FUZZ_DOCUMENTS_H
#define TESTS_FUZZ_DOCUMENTS_H

#include "content/document.h"
#include "fuzz/fuzz.h"
#include "support/examples.h"

#include <jansson.h>
#include <string.h>

/* Jansson makes a string only of valid UTF-8. */
static inline void require_printable(void *user, const segue_diagnostic *diagnostic) {
    (void)user;
    json_t *texts = json_pack("[sssss]", diagnostic->code, diagnostic->file, diagnostic->field, diagnostic->message,
                              diagnostic->suggestion);
    fuzz_require(texts && *diagnostic->message);
    json_decref(texts);
}

static inline sg_text rewrite(sg_heap *heap, sg_kind kind, const char *text, size_t length) {
    sg_report report = {.each = require_printable};
    sg_text canonical = {.heap = heap};
    segue_status status = sg_document_format(kind, "fuzzed", text, length, &report, &canonical);
    fuzz_require((status == SEGUE_OK) == (report.errors == 0));
    sg_text filled = {.heap = heap};
    sg_document_fill_defaults(kind, "fuzzed", text, length, NULL, &report, &filled);
    fuzz_require(status != SEGUE_OK || filled.bytes);
    sg_text_free(&filled);
    return canonical;
}

/* They are refused with a diagnostic, or else their canonical text is read and written back unchanged. */
static inline bool require_stable(sg_kind kind, const uint8_t *data, size_t length) {
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_text once = rewrite(&heap, kind, (const char *)data, length);
    const bool is_right = once.bytes != NULL;
    if (is_right) {
        sg_text twice = rewrite(&heap, kind, once.bytes, once.length);
        fuzz_require(twice.bytes && strcmp(once.bytes, twice.bytes) == 0);
        sg_text_free(&twice);
    }
    sg_text_free(&once);
    return is_right;
}

/* `seed` followed by an example's text. */
static inline bytes with_example(bytes seed, example_name name) {
    char *text = example_text(name);
    bytes_add(&seed, text, strlen(text));
    free(text);
    return seed;
}

#endif
