/* The sockets of a link, served by a thread that sleeps until a client or the game has something for it. So whatever a
 * client does or fails to do, the game has no part in it. It never calls the engine. */
#ifndef SEGUE_LIVE_SERVER_H
#define SEGUE_LIVE_SERVER_H

#include "client.h"
#include "drafts.h"
#include "mailbox.h"

enum { SG_MOST_CLIENTS = 8, SG_MOST_TOKEN_BYTES = 128, SG_MOST_NAME_BYTES = 128 };

typedef struct sg_server {
    char name[SG_MOST_NAME_BYTES + 1];
    char token[SG_MOST_TOKEN_BYTES + 1]; /* zero from its end on */
    sg_os_handle listener;
    sg_drafts *drafts;
    sg_mailbox *mailbox;
    sg_os_thread *thread;
    atomic_bool is_stopping;

    /* The rest is the thread's own. */
    sg_client clients[SG_MOST_CLIENTS];
    sg_client *editor; /* whose drafts are heard; or null */
    bool is_watched;   /* as the game last said */
    uint64_t reported_at;
    bool is_catching;
    sg_client *catching_for; /* null if it has left */
    uint64_t caught_at;
} sg_server;

/* For a zeroed server with the members before `thread` filled in. */
bool sg_server_start(sg_server *server);

/* Hangs up on every client. */
void sg_server_stop(sg_server *server);

#endif
