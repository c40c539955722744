/* What the server's thread and the game's pass to each other. The game looks in only when there is something to take or
 * to leave, and if the server has the mutex then, it comes back at its next update. */
#ifndef SEGUE_LIVE_MAILBOX_H
#define SEGUE_LIVE_MAILBOX_H

#include "os.h"
#include "reloader.h"
#include "threads.h"

#include <stdatomic.h>

typedef struct sg_mailbox {
    sg_os_mutex *mutex;     /* of all that is not atomic. The server never holds it over a call to a socket */
    sg_os_waker *waker;     /* of the server */
    atomic_bool has_orders; /* which the game has yet to carry out */

    /* From the server. */
    bool has_clients;
    bool wants_loudness;
    bool wants_catch;
    uint32_t catch_seconds;
    sg_reloader reloader;

    /* From the game. */
    bool is_watched;
    sg_buffer reports;
    uint64_t reported_at; /* milliseconds */
    sg_buffer answers;    /* for the editor */
    bool has_catch;
    sg_buffer caught; /* a scenario or a refusal; empty if memory ran out */
} sg_mailbox;

#endif
