/* Making a content folder, and adding and removing its resources. Each change reads the catalog anew under the folder's
 * lock, so two writers never lose an entry. */
#ifndef AUTHORING_FOLDER_H
#define AUTHORING_FOLDER_H

#include "authoring/catalog.h"
#include "authoring/document.h"

/* Writes an empty catalog and the default profile, making the folder if need be. A folder that has a catalog is refused
 * with AUTHORING_ERROR_TAKEN; other files, a profile among them, are left as they are. */
bool authoring_init(const char *folder, GError **error);

/* Saves a new definition and enters it in the catalog under its own `id`. Returns its path in the folder, or null. */
char *authoring_add(const char *folder, const char *kind, const json_t *definition, GError **error);

/* Takes resources (`ids` ends with null) out of the catalog, and leaves their files. Fails with AUTHORING_ERROR_IN_USE,
 * naming the users, when any that stays refers to one of them. */
bool authoring_remove(const char *folder, const char *const *ids, GError **error);

/* That check alone, in a catalog that is linked, for a set of IDs. */
bool authoring_check_unused(const authoring_catalog *catalog, GHashTable *leaving, GError **error);

/* One of several documents that are saved together. */
typedef struct authoring_draft {
    const char *kind, *path;
    const json_t *tree;
    const char *expected; /* as for authoring_save */
    char *digest;         /* is set once all are saved */
} authoring_draft;

/* Saves definitions of the catalog, and the profile, all or none, even if the process is killed. */
bool authoring_save_together(const char *folder, authoring_draft *drafts, size_t count, GError **error);

#endif
