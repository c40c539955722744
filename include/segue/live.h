/* The live link, through which the editor and `segue monitor` reach a running game. Link Segue::live for it, in builds
 * for development. A game that does not make this call opens no socket. */
#ifndef SEGUE_LIVE_H
#define SEGUE_LIVE_H

#include "segue/engine.h"

/* SEGUE_INIT gives a link on this machine alone, which the user's own tools find by themselves. */
typedef struct segue_live_config {
    size_t size;
    const char *name;    /* by which tools list the game; null: "game" */
    const char *address; /* the IPv4 or IPv6 address to listen on, in numbers; null: 127.0.0.1 */
    uint32_t port;       /* 0: any that is free */
    /* What a client must know: 16 to 128 letters, digits, `-` and `_`. With null it is the environment's
     * SEGUE_LIVE_TOKEN, or else random. */
    const char *token;
} segue_live_config;

/* Call it in place of segue_open. The link has one thread for its sockets, does the rest within segue_update,
 * and ends with segue_close. Either config may be null. Any thread; blocks. */
SEGUE_API segue_status segue_open_live(const segue_config *config, const segue_live_config *live, segue_engine **engine,
                                       segue_error *error);

#endif
