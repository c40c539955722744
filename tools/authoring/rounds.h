/* Leaving out a document's defaults takes rounds of filling them in, which a caller may be able to spare. */
#ifndef AUTHORING_ROUNDS_H
#define AUTHORING_ROUNDS_H

#include "authoring/document.h"

/* Returns a document with its defaults, borrowed until the next call. */
typedef const json_t *(*authoring_fill_fn)(void *user, const json_t *document);

/* As authoring_without_defaults. The last call of `fill` is for a document that means the same as the result. */
json_t *authoring_shorten_in_rounds(const json_t *whole, const json_t *like, authoring_fill_fn fill, void *user);

#endif
