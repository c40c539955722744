/* A studio with the live link, and clients that speak to it over real sockets, byte for byte as a test says. Whatever
 * waits runs the game meanwhile, a tick at a time. */
#ifndef TESTS_LIVE_PEER_H
#define TESTS_LIVE_PEER_H

#include "live/buffer.h"
#include "live/os.h"
#include "support/studio.h"

#include <jansson.h>

/* Has games put their notices under the working directory, and not the user's home. */
void keep_notices_here(void);

/* Opens the studio's engine with the link, and loads everything. `config` may be null. */
void studio_open_live(studio *s, const segue_live_config *config);

/* The notice of this process's one game, or null. `path`, unless null, gets where it is. */
json_t *read_notice(char path[256]);

typedef struct peer {
    studio *game;
    sg_os_handle socket;
    sg_buffer received; /* and not yet taken */
    bool has_ended;
    json_t *message; /* the latest that was awaited */
} peer;

/* Connects to the game's port at an address of this machine's own. Null if nothing listens there. */
peer *peer_connect(studio *game, const char *address);

/* Connects, gives the token, and waits for the greeting. */
peer *peer_join(studio *game);
void peer_leave(peer *client);

void peer_send_bytes(peer *client, const char *bytes, size_t length);
void peer_send(peer *client, const char *text);

/* `'` stands for `"`. */
void peer_draft(peer *client, const char *path, const char *text);

/* The next message of a type, which lasts until the next call. Others are passed over, catches too. */
const json_t *peer_await(peer *client, const char *type);

/* The next report that has something in this list. */
const json_t *peer_await_list(peer *client, const char *key);

/* Sends `apply`, and gives the failure that the answer names, or "". */
const char *peer_apply(peer *client);

/* Waits until the game has closed the connection, and gives how many bytes came before. */
size_t peer_await_end(peer *client);

/* Runs the game for a tick. Fails the test some minutes after `began_at`, a time from sg_now. */
void run_a_tick(studio *game, uint64_t began_at);

/* The level of the left side that the game last rendered. */
float level_now(const studio *game);

#endif
