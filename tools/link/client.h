/* A connection to a game's live link. It lives on the main loop's thread, and never waits. */
#ifndef LINK_CLIENT_H
#define LINK_CLIENT_H

#include "authoring/document.h"
#include "link/games.h"

typedef struct link_client link_client;

/* Each may free the client. `applied` may be null. */
typedef struct link_listener {
    void *user;
    void (*greeted)(void *user, const char *name);
    void (*reported)(void *user, json_t *report, GBytes *text);
    /* `failure` is null if the game took everything up to that link_client_apply. */
    void (*applied)(void *user, guint32 number, const char *failure);
    void (*caught)(void *user, GBytes *scenario, const char *failure); /* one of the two is null */
    void (*ended)(void *user, const char *cause);                      /* nothing follows it */
} link_listener;

link_client *link_client_new(const link_game *game, link_listener listener);

/* Leaves the game, which goes back to its files. The listener hears no more. */
void link_client_free(link_client *client);

/* Lays a draft over one of the game's documents, or with null `text` takes it away. */
void link_client_draft(link_client *client, const char *path, GBytes *text);

/* Says that the game's own files have changed. */
void link_client_reread(link_client *client);

/* Makes the game take up what those two have said. Returns the number that the answer will carry. */
guint32 link_client_apply(link_client *client);

void link_client_catch(link_client *client, unsigned seconds);

/* Measuring it takes the game some time, so reports have it only when they are asked to. */
void link_client_want_loudness(link_client *client, bool wanted);

#endif
