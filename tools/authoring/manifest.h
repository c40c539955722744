/* Inside the library: a package's manifest.json. */
#ifndef AUTHORING_MANIFEST_H
#define AUTHORING_MANIFEST_H

#include "authoring/document.h"
#include "authoring/package.h"

typedef struct authoring_manifest_entry {
    const char *path;
    uint64_t size;
    const char *sha256;
} authoring_manifest_entry;

/* One with no files yet. */
json_t *authoring_manifest_new(void);

void authoring_manifest_add(json_t *manifest, authoring_manifest_entry entry);

authoring_package_size authoring_manifest_size(const json_t *manifest);

/* Its strings are the manifest's. */
authoring_manifest_entry authoring_manifest_at(const json_t *manifest, size_t index);

GBytes *authoring_manifest_text(const json_t *manifest);

/* Fails unless the folder has a well-formed manifest of ours. */
json_t *authoring_manifest_read(const char *package, GError **error);

/* The paths of the files in a package that its manifest does not name, or null. */
GPtrArray *authoring_manifest_strays(const json_t *manifest, const char *package, GError **error);

#endif
