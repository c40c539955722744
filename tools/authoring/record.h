/* What a change to a content folder has replaced, so that it can be put back. */
#ifndef AUTHORING_RECORD_H
#define AUTHORING_RECORD_H

#include "authoring/catalog.h"
#include "authoring/document.h"
#include "authoring/stage.h"

typedef struct authoring_record {
    json_t *entries; /* by ID: null where there was no resource, or else its "kind" and its "path" or a "kept" file */
    GBytes *profile; /* null unless that was replaced */
    json_t *left;    /* by ID, or AUTHORING_PROFILE_FILE: what took a replaced file's place; of audio, its digest */
    char *store;     /* the folder in which replaced files are kept until the record is freed */
    authoring_stage *stage;
    GError *failure; /* why a file could not be kept */
} authoring_record;

authoring_record *authoring_record_new(const char *store);

/* Notes that there was no resource of that ID. */
void authoring_record_absence(authoring_record *record, const char *id);

/* Notes that the resource had the bytes of `file`, which is anywhere on the system. */
void authoring_record_contents(authoring_record *record, const char *id, const char *kind, const char *file);

/* Keeps the file of a resource that is about to be replaced, if it has one. */
void authoring_record_file(authoring_record *record, const char *folder, const authoring_resource *resource);

/* Both take a key of `left`. The state is what `left` would hold for the file as it is now, or null if there is none.
 */
const char *authoring_recorded_kind(const authoring_record *record, const char *id);
json_t *authoring_record_state(const authoring_record *record, const char *folder, const authoring_catalog *catalog,
                               const char *id);

/* Notes what has taken the place of the files that were kept, once the change is made. */
void authoring_record_outcome(authoring_record *record, const char *folder, const authoring_catalog *catalog);

/* Makes the folder as the record has it, and returns the record of that change, or null. A resource that leaves the
 * catalog leaves its file, and a document keeps what has been saved in it since. Fails with AUTHORING_ERROR_IN_USE when
 * a resource that stays refers to one, or to a name, that leaves, and with AUTHORING_ERROR_CONFLICT where a later
 * change would be lost. */
authoring_record *authoring_restore(const char *folder, const authoring_record *record, GError **error);

void authoring_record_free(authoring_record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_record, authoring_record_free)

#endif
