/* The link of one engine. It has no thread: each segue_update does a bounded share of its work, with calls that never
 * wait, so whatever a client does or fails to do costs the game next to nothing. */
#ifndef SEGUE_LIVE_SERVER_H
#define SEGUE_LIVE_SERVER_H

#include "catcher.h"
#include "client.h"
#include "drafts.h"
#include "reloader.h"
#include "report.h"

enum { SG_MOST_CLIENTS = 8, SG_MOST_TOKEN_BYTES = 128, SG_MOST_NAME_BYTES = 128 };

typedef struct sg_live {
    segue_engine *engine;
    char name[SG_MOST_NAME_BYTES + 1];
    char token[SG_MOST_TOKEN_BYTES + 1]; /* zero from its end on */
    char *folder;
    sg_drafts drafts;
    sg_os_handle listener;
    sg_notice *notice;
    uint64_t accepted_at;

    sg_client clients[SG_MOST_CLIENTS];
    uint32_t client_count;
    uint64_t served_at;
    uint64_t served_frame;
    bool is_watched;
    bool records_always; /* and not only while it is watched */
    sg_client *editor;   /* whose drafts are heard; or null */
    sg_reloader reloader;
    sg_reporter reporter;
    sg_catcher catcher;
    sg_client *catching_for; /* null if it has left */
    uint64_t caught_at;
} sg_live;

/* The observer's functions. */
void sg_live_update(void *user);
void sg_live_note(void *user, const segue_event *event);
void sg_live_hang_up(void *user);

#endif
