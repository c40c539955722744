/* Keeps sounding what a scene's sandbox lists: loads each, starts it, and starts it again after it has ended or has a
 * new structure. For the preview's thread alone. */
#ifndef EDITOR_PREVIEW_SANDBOX_H
#define EDITOR_PREVIEW_SANDBOX_H

#include "preview/stage.h"

typedef struct ed_sandbox {
    GHashTable *plays; /* by ID */
    segue_music music; /* its own play, if it has the music */
} ed_sandbox;

void ed_sandbox_init(ed_sandbox *sandbox);
void ed_sandbox_clear(ed_sandbox *sandbox);

/* For when the engine has gone, with all that it held. */
void ed_sandbox_forget(ed_sandbox *sandbox);

/* There is one music player, so the sandbox waits while `music_is_taken`. */
void ed_sandbox_update(ed_sandbox *sandbox, const ed_stage *stage, const json_t *wanted, bool music_is_taken);

void ed_sandbox_describe(const ed_sandbox *sandbox, ed_status *status);

#endif
