/* Inside the library: content as it is when some parameters keep to a few of their labels.
 *
 * The profile gets each such parameter's `only`, which is what makes the engine keep to them. Sounds merely lose the
 * items that can then never be chosen, so what is left plays by the same rules as before. */
#ifndef AUTHORING_NARROW_H
#define AUTHORING_NARROW_H

#include "authoring/catalog.h"
#include "authoring/document.h"

typedef struct authoring_narrowing {
    const char *folder;
    const authoring_catalog *catalog;
    json_t *profile;     /* with its `only` */
    GHashTable *answers; /* whether a sound always has something to play, under "ID PARAMETER LABEL" */
    GError *unread;      /* of the first sound that could not be read, after which its results are not to be trusted */
} authoring_narrowing;

/* `choices` are such as "language=de,fr", and end with null. The folder and the catalog must outlive it. */
authoring_narrowing *authoring_narrowing_new(const char *folder, const authoring_catalog *catalog,
                                             const char *const *choices, GError **error);

/* Null if it cannot be read, or is wrong. */
json_t *authoring_narrowing_read(authoring_narrowing *narrowing, const authoring_resource *sound);

/* Takes from a sound the items that cannot be chosen. If that is all of them it keeps the first, and returns false. */
bool authoring_narrow_sound(authoring_narrowing *narrowing, json_t *sound);

void authoring_narrowing_free(authoring_narrowing *narrowing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_narrowing, authoring_narrowing_free)

#endif
