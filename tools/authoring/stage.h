/* Inside the library: a hidden folder in which files are made whole before they take their places. Its owner holds a
 * lock on it, so one that a killed process left is known for what it is, and the next stage sweeps it away. */
#ifndef AUTHORING_STAGE_H
#define AUTHORING_STAGE_H

#include "authoring/lock.h"

typedef struct authoring_stage {
    char *path;
    authoring_lock *lock;
    unsigned files;
} authoring_stage;

/* Takes the lock of `parent` for a moment, so the caller must not hold it. */
authoring_stage *authoring_stage_new(const char *parent, const authoring_job *job, GError **error);

/* The path for one more file. */
char *authoring_stage_file(authoring_stage *stage);

/* Removes whatever is left in it. */
void authoring_stage_free(authoring_stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_stage, authoring_stage_free)

#endif
