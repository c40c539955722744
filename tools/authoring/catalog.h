/* A content folder's catalog as the tools see it: every resource, and who uses what. */
#ifndef AUTHORING_CATALOG_H
#define AUTHORING_CATALOG_H

#include "authoring/job.h"

#define AUTHORING_CATALOG_FILE "catalog.json"
#define AUTHORING_PROFILE_FILE "profile.json"
#define AUTHORING_MANIFEST_FILE "manifest.json"
#define AUTHORING_SOURCE_KIND "audio-source"

typedef struct authoring_resource {
    char *id;
    char *kind; /* "audio-source", "sound", "music" or "track-table" */
    char *path; /* relative to the folder */
    /* Of authoring_resource, each once, and empty until authoring_catalog_link. `used_by` is sorted by ID. */
    GPtrArray *uses;
    GPtrArray *used_by;
} authoring_resource;

typedef struct authoring_catalog {
    GPtrArray *resources; /* of authoring_resource; sorted by ID when read */
    GHashTable *by_id;
    char *digest; /* of the file that was read */
} authoring_catalog;

/* Whether there is one to be read. Any file is taken for a package, which says for itself what is wrong with it. */
bool authoring_has_catalog(const char *folder);

/* Reads and checks catalog.json alone. */
authoring_catalog *authoring_catalog_read(const char *folder, GError **error);

/* Reads every definition to fill in `uses` and `used_by`. One that cannot be read uses nothing. Fails only when it is
 * cancelled. */
bool authoring_catalog_link(authoring_catalog *catalog, const char *folder, const authoring_job *job, GError **error);

/* The same for one definition, at most once. It sets `error` if the file cannot be read. */
void authoring_catalog_link_one(authoring_catalog *catalog, const char *folder, authoring_resource *definition,
                                GError **error);

/* The same, with a text in place of its file. */
void authoring_catalog_link_text(authoring_catalog *catalog, authoring_resource *definition, GBytes *text);

/* Enters a resource in memory, at the end. */
authoring_resource *authoring_catalog_add(authoring_catalog *catalog, const char *id, const char *kind,
                                          const char *path);

/* The canonical catalog of an array of authoring_resource. */
GBytes *authoring_catalog_text(const GPtrArray *resources, GError **error);

/* Null if there is none. */
authoring_resource *authoring_catalog_find(const authoring_catalog *catalog, const char *id);

/* The same, failing where there is none. */
authoring_resource *authoring_catalog_get(const authoring_catalog *catalog, const char *id, GError **error);

/* Whether it is a JSON document, and not audio. */
bool authoring_is_definition(const authoring_resource *resource);

void authoring_catalog_free(authoring_catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_catalog, authoring_catalog_free)

#endif
