/* The editor's end of the live link: the games that run, the one that hears the drafts, what it has reported, and the
 * catches. Changes are announced as ED_CHANGED_GAME, and reports as ED_CHANGED_STATUS. Drafts belong to their
 * documents, and the link only sends copies, so a link that drops loses none. */
#ifndef EDITOR_MODEL_LIVE_H
#define EDITOR_MODEL_LIVE_H

#include "link/client.h"
#include "link/history.h"
#include "link/loudness.h"
#include "model/model.h"
#include "preview/replay.h"

typedef struct ed_live {
    GPtrArray *games;     /* of link_game: those that run on this machine, and `elsewhere` */
    link_game *elsewhere; /* the latest that the user has named; or null */
    GPtrArray *catches;   /* the paths of this folder's, newest first */
    GFileMonitor *notices;
    ed_job *search;

    char *token;         /* of the game to link to whenever it is there; or null */
    link_client *client; /* null unless it is linked, or about to be */
    bool is_linked;
    char *name;
    char *failure; /* why the game has not taken the latest edits; or null */

    GHashTable *sent; /* the tree that the game was last given for each path */
    guint sending;    /* a source, while more remain than one turn may take */
    bool must_reread;
    gint64 started_at;       /* when the editor ran the game, or 0 for one that may have run since any time */
    gint64 changed_at;       /* when the folder was opened, or its files last changed */
    guint32 asked, answered; /* they are equal once the game has dealt with every edit */

    link_history *history; /* of the latest game, also after it has gone; or null */
    char *history_token;
    double moment;               /* that the profiler shows; infinity for the latest */
    GArray *buses, *compressors; /* as in an ed_status; their names are the latest report's */
    bool wants_loudness;
    link_loudness loudness;

    bool is_catching;
    ed_job *retelling; /* of a catch, which is replayed next */
    ed_replay *replay;
    char *replay_token; /* of the latest */
} ed_live;

/* Whether the meters to show are the game's, since the preview is silent. */
bool ed_live_is_heard(const ed_model *model);

/* For the model's own files. */

/* live.c */
ed_live *ed_live_new(void);
void ed_live_free(ed_live *live);
void ed_live_act(ed_model *model, const ed_action *action);
void ed_live_follow(ed_model *model, unsigned changes);
void ed_live_close(ed_model *model); /* with the folder */
void ed_live_search(ed_model *model);

/* Leaves any game, and gives a new token: the game that has it is linked to when it appears. */
const char *ed_live_expect(ed_model *model);

/* live_drafts.c */
void ed_live_send(ed_model *model);
void ed_live_files_changed(ed_model *model);

/* catches.c */
char *ed_catches_folder(const char *folder);
GPtrArray *ed_list_catches(const char *folder); /* blocks */
void ed_catch(ed_model *model);
void ed_keep_catch(void *user, GBytes *scenario, const char *failure);
void ed_replay_catch(ed_model *model, const char *path);
void ed_stop_replay(ed_model *model);

#endif
