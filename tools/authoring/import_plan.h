/* Inside the library: the steps of an import, in their order. */
#ifndef AUTHORING_IMPORT_PLAN_H
#define AUTHORING_IMPORT_PLAN_H

#include "authoring/change.h"
#include "authoring/import.h"
#include "authoring/work.h"

typedef struct import_file {
    char *path; /* as the caller would write it */
    uint64_t bytes;
    char *id;
    char *definition_id; /* null when no definition is asked for */
    char *section;       /* of a stem; may be null */
    char *staged;        /* its copy */
    segue_audio_info info;
    bool replaces;
    uint32_t old_rate; /* of the audio that it replaces, if that can be read; else 0 */
} import_file;

typedef struct import_plan {
    const char *folder;
    const authoring_import_request *request;
    const authoring_job *job;
    GPtrArray *files;   /* of import_file */
    GPtrArray *results; /* of authoring_imported */
} import_plan;

/* Finds the files that the request names, and gives each its IDs. Returns an array of import_file, or null. */
GPtrArray *import_gather(const import_plan *plan, GError **error);

/* Puts the definitions that were asked for into the change. */
bool import_define(const import_plan *plan, authoring_change *change, GError **error);

/* Checks what the change would make of the new definitions, and of those whose audio it replaces. */
bool import_check(const import_plan *plan, authoring_change *change, authoring_phase phase, GError **error);

/* Adds one of the results, and takes over `summary`. */
void import_record(const import_plan *plan, authoring_outcome outcome, const char *kind, const char *id, char *summary);

#endif
