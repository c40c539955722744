/* Plays a catch on a thread of its own, as a game with the live link. So drafts reach it, and the profiler watches it,
 * just as they do a real one. */
#ifndef EDITOR_PREVIEW_REPLAY_H
#define EDITOR_PREVIEW_REPLAY_H

#include "segue/output.h"

#include <glib.h>

typedef struct ed_replay ed_replay;

typedef struct ed_replay_order {
    const char *folder;
    const char *path;  /* of the catch */
    GString *scenario; /* its text, which is taken over */
    const char *token;
    const segue_output *output;
    /* On the main loop, once it is quiet, and just before it is freed. `failure` is null if there was none. */
    void (*ended)(void *user, ed_replay *replay, const char *failure);
    void *user;
} ed_replay_order;

/* It opens its link, and then waits for ed_replay_begin, so that the drafts are there from its first sound. */
ed_replay *ed_replay_open(const ed_replay_order *order, GError **error);
void ed_replay_begin(ed_replay *replay);
void ed_replay_stop(ed_replay *replay);

#endif
