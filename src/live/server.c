#include "server.h"

#include "sockets.h"

#include <string.h>

enum {
    ACCEPT_EVERY_MS = 200,
    CATCH_EVERY_MS = 1000,
    STRANGER_PATIENCE_MS = 5000,
    CLIENT_PATIENCE_MS = 30000, /* a machine that has gone away closes nothing */
    REQUESTS_AN_UPDATE = 128,
    ROUNDS_A_SECOND = 40, /* more than the meters give readings, so that no peak is missed */
    EDITING_FOR_MS = 250  /* after the editor's latest request */
};

/* Without its editor, the game goes back to its files. */
static void drop(sg_live *live, sg_client *client) {
    if (live->editor == client) {
        live->editor = NULL;
        sg_drafts_forget_all(&live->drafts);
        sg_reloader_note(&live->reloader, NULL);
        sg_reloader_apply(&live->reloader, 0);
    }
    if (live->catching_for == client) {
        live->catching_for = NULL;
    }
    sg_client_close(client);
    live->client_count--;
}

static void refuse(sg_client *client, const char *request, const char *cause) {
    sg_put_text(&client->queued, "{\"type\":\"refused\",\"request\":", request);
    sg_put_text(&client->queued, ",\"failure\":", cause);
    sg_put(&client->queued, "}\n");
}

/* Requests. */

/* It takes as long wherever the two differ. */
static bool is_token(const sg_live *live, const char *given) {
    size_t length = strlen(given);
    unsigned difference = length > SG_MOST_TOKEN_BYTES;
    for (size_t i = 0; i < sizeof live->token; i++) {
        difference |= (unsigned char)(live->token[i] ^ (i < length ? given[i] : '\0'));
    }
    return difference == 0;
}

static bool admit(const sg_live *live, sg_client *client, const sg_client_request *request) {
    client->is_admitted = request->type == SG_REQUEST_GREETING && is_token(live, request->text);
    if (client->is_admitted) {
        sg_put_count(&client->queued, "{\"type\":\"hello\",\"version\":", SG_LIVE_VERSION);
        sg_put_text(&client->queued, ",\"name\":", live->name);
        sg_put(&client->queued, "}\n");
    }
    return client->is_admitted;
}

/* Gives null, or why not. The catalog says which files are content, so it stays the game's own. */
static const char *put_draft(sg_live *live, const sg_client_request *request) {
    if (strcmp(request->text, "catalog.json") == 0) {
        return "the catalog is read from the game's own files";
    }
    segue_status status = sg_drafts_put(&live->drafts, request->text, request->bytes, request->number);
    if (status != SEGUE_OK) {
        return status == SEGUE_TOO_LARGE ? "a game takes at most 16384 drafts, of 64 MiB together"
                                         : "the game is out of memory";
    }
    sg_reloader_note(&live->reloader, request->text);
    return NULL;
}

static const char *edit(sg_live *live, sg_client *client, const sg_client_request *request) {
    if (live->editor && live->editor != client) {
        return "another editor is changing this game";
    }
    live->editor = client;
    if (request->type == SG_REQUEST_DRAFT) {
        return put_draft(live, request);
    }
    if (request->type == SG_REQUEST_FORGET) {
        sg_drafts_forget(&live->drafts, request->text);
        sg_reloader_note(&live->reloader, request->text);
    } else if (request->type == SG_REQUEST_REREAD) {
        sg_reloader_note(&live->reloader, NULL);
    } else {
        sg_reloader_apply(&live->reloader, request->number);
    }
    return NULL;
}

/* False ends the connection. */
static bool obey(sg_live *live, sg_client *client, const sg_client_request *request) {
    if (!client->is_admitted) {
        return admit(live, client, request);
    }
    if (request->type == SG_REQUEST_CATCH) {
        client->wants_catch = true;
        client->catch_seconds = request->number;
    } else if (request->type == SG_REQUEST_LOUDNESS) {
        client->wants_loudness = request->number > 0;
    } else if (request->type != SG_REQUEST_PING && request->type != SG_REQUEST_GREETING) {
        const char *cause = edit(live, client, request);
        if (cause) {
            refuse(client, "edit", cause);
        }
    }
    return true;
}

static bool listen_to(sg_live *live, sg_client *client, uint64_t now) {
    if (!sg_client_receive(client)) {
        return false;
    }
    sg_client_request request;
    for (int count = 0; count < REQUESTS_AN_UPDATE; count++) {
        segue_status status = sg_client_take(client, &request);
        if (status == SEGUE_NOT_READY) {
            break;
        }
        if (status != SEGUE_OK || !obey(live, client, &request)) {
            return false;
        }
        client->heard_at = now;
    }
    return now - client->heard_at < (client->is_admitted ? CLIENT_PATIENCE_MS : STRANGER_PATIENCE_MS);
}

/* Newcomers. */

/* The stranger who has waited longest makes way, so that idle connections cannot keep the editor out. */
static sg_client *find_room(sg_live *live) {
    sg_client *stranger = NULL;
    for (sg_client *client = live->clients; client < live->clients + SG_MOST_CLIENTS; client++) {
        if (!client->is_open) {
            return client;
        }
        if (!client->is_admitted && (!stranger || client->heard_at < stranger->heard_at)) {
            stranger = client;
        }
    }
    if (stranger) {
        drop(live, stranger);
    }
    return stranger;
}

static void accept_clients(sg_live *live, uint64_t now) {
    live->accepted_at = now;
    for (int count = 0; count < SG_MOST_CLIENTS; count++) {
        sg_os_handle socket = sg_socket_accept(live->listener);
        if (socket == SG_NO_HANDLE) {
            return;
        }
        sg_client *client = find_room(live);
        if (!client) {
            sg_os_close_socket(socket);
            continue;
        }
        *client = (sg_client){.is_open = true, .socket = socket, .heard_at = now};
        live->client_count++;
        if (!listen_to(live, client, now)) {
            drop(live, client);
        }
    }
}

/* Answers. */

static void finish_catch(sg_live *live) {
    sg_buffer answer = sg_catcher_finish(&live->catcher);
    if (live->catching_for && answer.length > 0) {
        live->catching_for->caught = answer;
        return;
    }
    if (live->catching_for) {
        refuse(live->catching_for, "catch", "the game is out of memory");
    }
    sg_buffer_free(&answer);
}

static void begin_catch(sg_live *live, sg_client *client, uint64_t now) {
    const char *cause = sg_catcher_begin(&live->catcher, live->engine, client->catch_seconds);
    client->wants_catch = false;
    live->catching_for = client;
    live->caught_at = now;
    if (cause) {
        refuse(client, "catch", cause);
    }
}

/* A client that falls behind misses reports, and so its queue stays short. */
static bool speak_to(sg_live *live, sg_client *client, bool has_report, uint64_t now) {
    if (client->wants_catch && !live->catcher.is_working && client->caught.length == 0 &&
        now - live->caught_at >= CATCH_EVERY_MS) {
        begin_catch(live, client, now);
    }
    if (has_report && (client->queued.length == 0 || client->sent == client->sending.length)) {
        sg_buffer_add(&client->queued, live->reporter.line.bytes, live->reporter.line.length);
    }
    return sg_client_send(client);
}

static void serve_clients(sg_live *live, const segue_stats *stats, uint64_t now) {
    bool any_admitted = false;
    live->reporter.has_loudness = false;
    for (sg_client *client = live->clients; client < live->clients + SG_MOST_CLIENTS; client++) {
        if (client->is_open && !listen_to(live, client, now)) {
            drop(live, client);
        }
        any_admitted |= client->is_admitted;
        live->reporter.has_loudness |= client->wants_loudness;
    }
    if (any_admitted != live->is_watched && segue_set_watched(live->engine, any_admitted) == SEGUE_OK) {
        live->is_watched = any_admitted;
        sg_reporter_free(&live->reporter);
        live->reporter.records_always = live->records_always;
    }
    sg_reloader_update(&live->reloader, live->engine, live->editor ? &live->editor->queued : NULL);
    bool has_report = any_admitted && sg_reporter_update(&live->reporter, live->engine, stats, now);
    for (sg_client *client = live->clients; client < live->clients + SG_MOST_CLIENTS; client++) {
        if (client->is_admitted && !speak_to(live, client, has_report, now)) {
            drop(live, client);
        }
    }
}

/* Asking a socket costs a call to the system, so a game with a high frame rate would pay most for a quiet client.
 * Each update serves only while something is on its way. */
static bool is_round_due(const sg_live *live, const segue_stats *stats, uint64_t now) {
    bool is_due = live->reloader.is_due || live->reloader.lease.id ||
                  (live->editor && now - live->editor->heard_at < EDITING_FOR_MS) ||
                  stats->frame - live->served_frame >= stats->rate / ROUNDS_A_SECOND ||
                  now - live->served_at >= 1000 / ROUNDS_A_SECOND;
    for (const sg_client *client = live->clients; client < live->clients + SG_MOST_CLIENTS && !is_due; client++) {
        is_due = client->is_open && sg_client_is_busy(client);
    }
    return is_due;
}

void sg_live_update(void *user) {
    sg_live *live = user;
    uint64_t now = sg_os_milliseconds();
    if (now - live->accepted_at >= ACCEPT_EVERY_MS) {
        accept_clients(live, now);
    }
    if (live->catcher.is_working && atomic_load(&live->catcher.is_done)) {
        finish_catch(live);
    }
    if (live->client_count == 0 && !live->is_watched && !live->reloader.is_due && !live->reloader.lease.id) {
        return;
    }
    segue_stats stats = SEGUE_INIT(segue_stats);
    segue_get_stats(live->engine, &stats);
    if (is_round_due(live, &stats, now)) {
        live->served_frame = stats.frame;
        live->served_at = now;
        serve_clients(live, &stats, now);
    }
}

void sg_live_note(void *user, const segue_event *event) {
    sg_reporter_note(&((sg_live *)user)->reporter, event);
}

void sg_live_hang_up(void *user) {
    sg_live *live = user;
    sg_notice_remove(live->notice);
    live->notice = NULL;
    for (sg_client *client = live->clients; client < live->clients + SG_MOST_CLIENTS; client++) {
        if (client->is_open) {
            sg_client_close(client);
        }
    }
    live->catching_for = NULL;
    if (live->catcher.is_working) {
        finish_catch(live);
    }
}
