/* The preview: an engine of its own on a thread of its own. Commands go in through a bounded queue, and only the
 * latest status comes back, so the window's thread never waits for it. */
#ifndef EDITOR_PREVIEW_PREVIEW_H
#define EDITOR_PREVIEW_PREVIEW_H

#include "preview/command.h"
#include "preview/status.h"

typedef struct ed_preview ed_preview;

/* Both are called from the main loop. */
typedef struct ed_preview_listener {
    void *user;
    void (*report)(void *user, ed_status *status); /* takes the status */
    void (*quiet)(void *user);                     /* after ed_preview_close, once the renderer has stopped */
} ed_preview_listener;

/* Null, with the cause in `error`, when no thread can be started. */
ed_preview *ed_preview_open(const char *folder, const segue_output *output, ed_preview_listener listener,
                            GError **error);

/* Copies the command. False when the queue is full. */
bool ed_preview_send(ed_preview *preview, const ed_command *command);

/* Returns at once. No more reports arrive, and the preview frees itself when it is quiet. */
void ed_preview_close(ed_preview *preview);

#endif
