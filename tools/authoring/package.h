/* Packages: content folders that hold just what a game ships, with a manifest of their files. */
#ifndef AUTHORING_PACKAGE_H
#define AUTHORING_PACKAGE_H

#include "authoring/job.h"

typedef struct authoring_package_size {
    size_t files; /* without the manifest */
    uint64_t bytes;
} authoring_package_size;

/* Validates `roots` (which ends with null; null means every definition) and all that they refer to, and writes them to
 * `out`. That must be new, empty or a package, which stays whole until the new one takes its place in one step. */
bool authoring_pack(const char *folder, const char *out, const char *const *roots, const authoring_job *job,
                    authoring_package_size *size, GError **error);

/* Reports each file that is missing, altered or not in the manifest, and fails if there is any. */
bool authoring_verify(const char *package, const authoring_job *job, authoring_package_size *size, GError **error);

#endif
