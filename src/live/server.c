#include "server.h"

#include "sockets.h"

#include <string.h>

enum {
    CATCH_EVERY_MS = 1000,
    STRANGER_PATIENCE_MS = 5000,
    CLIENT_PATIENCE_MS = 30000, /* a machine that has gone away closes nothing */
    REQUESTS_A_ROUND = 128,
    REST_MS = 2,         /* after a round of work, so that no client can take a core from the game */
    REPORT_DUE_MS = 115, /* after the last: their period, and most of a game's frame */
    LOOK_AGAIN_MS = 25
};

/* Null stands for any file. */
static void note_change(sg_server *server, const char *path) {
    sg_os_lock(server->mailbox->mutex);
    sg_reloader_note(&server->mailbox->reloader, path);
    sg_os_unlock(server->mailbox->mutex);
}

static void order_reload(sg_server *server, uint32_t number) {
    sg_mailbox *box = server->mailbox;
    sg_os_lock(box->mutex);
    sg_reloader_apply(&box->reloader, number);
    atomic_store(&box->has_orders, true);
    sg_os_unlock(box->mutex);
}

static void go_back_to_files(sg_server *server) {
    sg_mailbox *box = server->mailbox;
    sg_drafts_forget_all(server->drafts);
    sg_os_lock(box->mutex);
    sg_buffer_free(&box->answers);
    sg_reloader_abandon(&box->reloader);
    atomic_store(&box->has_orders, true);
    sg_os_unlock(box->mutex);
}

static void drop(sg_server *server, sg_client *client) {
    if (server->editor == client) {
        server->editor = NULL;
        go_back_to_files(server);
    }
    if (server->catching_for == client) {
        server->catching_for = NULL;
    }
    sg_client_close(client);
}

/* Requests. */

/* It takes as long wherever the two differ. */
static bool is_token(const sg_server *server, const char *given) {
    size_t length = strlen(given);
    unsigned difference = length > SG_MOST_TOKEN_BYTES;
    for (size_t i = 0; i < sizeof server->token; i++) {
        difference |= (unsigned char)(server->token[i] ^ (i < length ? given[i] : '\0'));
    }
    return difference == 0;
}

static bool admit(const sg_server *server, sg_client *client, const sg_client_request *request) {
    client->is_admitted = request->type == SG_REQUEST_GREETING && is_token(server, request->text);
    if (client->is_admitted) {
        sg_put_count(&client->queued, "{\"type\":\"hello\",\"version\":", SG_LIVE_VERSION);
        sg_put_text(&client->queued, ",\"name\":", server->name);
        sg_put(&client->queued, "}\n");
    }
    return client->is_admitted;
}

/* Gives null, or why not. The catalog says which files are content, so it stays the game's own. */
static const char *put_draft(sg_server *server, const sg_client_request *request) {
    if (strcmp(request->text, "catalog.json") == 0) {
        return "the catalog is read from the game's own files";
    }
    segue_status status = sg_drafts_put(server->drafts, request->text, request->bytes, request->number);
    if (status != SEGUE_OK) {
        return status == SEGUE_TOO_LARGE ? "a game takes at most 16384 drafts, of 64 MiB together"
                                         : "the game is out of memory";
    }
    note_change(server, request->text);
    return NULL;
}

static const char *edit(sg_server *server, sg_client *client, const sg_client_request *request) {
    if (server->editor && server->editor != client) {
        return "another editor is changing this game";
    }
    server->editor = client;
    if (request->type == SG_REQUEST_DRAFT) {
        return put_draft(server, request);
    }
    if (request->type == SG_REQUEST_FORGET) {
        sg_drafts_forget(server->drafts, request->text);
        note_change(server, request->text);
    } else if (request->type == SG_REQUEST_REREAD) {
        note_change(server, NULL);
    } else {
        order_reload(server, request->number);
    }
    return NULL;
}

/* False ends the connection. */
static bool obey(sg_server *server, sg_client *client, const sg_client_request *request) {
    if (!client->is_admitted) {
        return admit(server, client, request);
    }
    if (request->type == SG_REQUEST_CATCH) {
        client->wants_catch = true;
        client->catch_seconds = request->number;
    } else if (request->type == SG_REQUEST_LOUDNESS) {
        client->wants_loudness = request->number > 0;
    } else if (request->type != SG_REQUEST_PING && request->type != SG_REQUEST_GREETING) {
        const char *cause = edit(server, client, request);
        if (cause) {
            sg_put_refusal(&client->queued, "edit", cause);
        }
    }
    return true;
}

static bool listen_to(sg_server *server, sg_client *client, uint64_t now) {
    if (!sg_client_receive(client)) {
        return false;
    }
    sg_client_request request;
    for (int count = 0; count < REQUESTS_A_ROUND; count++) {
        segue_status status = sg_client_take(client, &request);
        if (status == SEGUE_NOT_READY) {
            break;
        }
        if (status != SEGUE_OK || !obey(server, client, &request)) {
            return false;
        }
        client->heard_at = now;
    }
    return true;
}

static bool is_silent(const sg_client *client, uint64_t now) {
    return now - client->heard_at >= (client->is_admitted ? CLIENT_PATIENCE_MS : STRANGER_PATIENCE_MS);
}

/* Newcomers. */

/* The stranger who has waited longest makes way, so that idle connections cannot keep the editor out. */
static sg_client *find_room(sg_server *server) {
    sg_client *stranger = NULL;
    for (sg_client *client = server->clients; client < server->clients + SG_MOST_CLIENTS; client++) {
        if (!client->is_open) {
            return client;
        }
        if (!client->is_admitted && (!stranger || client->heard_at < stranger->heard_at)) {
            stranger = client;
        }
    }
    if (stranger) {
        drop(server, stranger);
    }
    return stranger;
}

static void accept_clients(sg_server *server, uint64_t now) {
    for (int count = 0; count < SG_MOST_CLIENTS; count++) {
        sg_os_handle socket = sg_socket_accept(server->listener);
        if (socket == SG_NO_HANDLE) {
            return;
        }
        sg_client *client = find_room(server);
        if (!client) {
            sg_os_close_socket(socket);
            continue;
        }
        *client = (sg_client){.is_open = true, .socket = socket, .heard_at = now};
        if (!listen_to(server, client, now)) {
            drop(server, client);
        }
    }
}

/* The exchange with the game, under the mailbox's mutex. */

static void order_catch(sg_server *server, sg_mailbox *box, sg_client *client, uint64_t now) {
    if (client->wants_catch && server->is_watched && !server->is_catching && client->caught.length == 0 &&
        now - server->caught_at >= CATCH_EVERY_MS) {
        client->wants_catch = false;
        server->is_catching = box->wants_catch = true;
        server->catching_for = client;
        server->caught_at = now;
        box->catch_seconds = client->catch_seconds;
        atomic_store(&box->has_orders, true);
    }
}

static void leave_orders(sg_server *server, sg_mailbox *box, uint64_t now) {
    bool has_clients = false;
    bool wants_loudness = false;
    for (sg_client *client = server->clients; client < server->clients + SG_MOST_CLIENTS; client++) {
        has_clients |= client->is_admitted;
        wants_loudness |= client->wants_loudness;
        order_catch(server, box, client, now);
    }
    if (has_clients != box->has_clients || wants_loudness != box->wants_loudness) {
        box->has_clients = has_clients;
        box->wants_loudness = wants_loudness;
        atomic_store(&box->has_orders, true);
    }
}

static void take_catch(sg_server *server, sg_mailbox *box) {
    sg_client *client = server->catching_for;
    if (client && box->caught.length > 0) {
        client->caught = box->caught;
        box->caught = (sg_buffer){0};
    } else if (client) {
        sg_put_refusal(&client->queued, "catch", "the game is out of memory");
    }
    sg_buffer_free(&box->caught);
    server->is_catching = box->has_catch = false;
    server->catching_for = NULL;
}

/* A client that falls behind misses reports, and so its queue stays short. */
static void take_answers(sg_server *server, sg_mailbox *box) {
    for (sg_client *client = server->clients; client < server->clients + SG_MOST_CLIENTS; client++) {
        if (client->is_admitted && (client->queued.length == 0 || client->sent == client->sending.length)) {
            sg_buffer_add(&client->queued, box->reports.bytes, box->reports.length);
        }
    }
    if (server->editor) {
        sg_buffer_add(&server->editor->queued, box->answers.bytes, box->answers.length);
        server->editor->queued.failed |= box->answers.failed;
    }
    if (box->has_catch) {
        take_catch(server, box);
    }
    box->reports.length = box->answers.length = 0;
    box->answers.failed = false;
    server->is_watched = box->is_watched;
    server->reported_at = box->reported_at;
}

/* Rounds. */

/* A client is greeted only once the game is watching, so that it misses nothing that happens after. */
static bool speak_to(const sg_server *server, sg_client *client) {
    return !server->is_watched || sg_client_send(client);
}

static void serve(sg_server *server, bool has_input) {
    const uint64_t now = sg_os_milliseconds();
    sg_client *const end = server->clients + SG_MOST_CLIENTS;
    for (sg_client *client = server->clients; client < end; client++) {
        if (client->is_open && ((has_input && !listen_to(server, client, now)) || is_silent(client, now))) {
            drop(server, client);
        }
    }
    if (has_input) {
        accept_clients(server, now);
    }
    sg_os_lock(server->mailbox->mutex);
    take_answers(server, server->mailbox);
    leave_orders(server, server->mailbox, now);
    sg_os_unlock(server->mailbox->mutex);
    for (sg_client *client = server->clients; client < end; client++) {
        if (client->is_admitted && (sg_client_is_swamped(client) || !speak_to(server, client))) {
            drop(server, client);
        }
    }
}

static uint32_t time_to_next_report(const sg_server *server) {
    const uint64_t since = sg_os_milliseconds() - server->reported_at;
    return since < REPORT_DUE_MS - LOOK_AGAIN_MS ? (uint32_t)(REPORT_DUE_MS - since) : LOOK_AGAIN_MS;
}

/* False if it was only the time that ran out. */
static bool wait_for_work(const sg_server *server) {
    sg_os_handle sockets[1 + SG_MOST_CLIENTS] = {server->listener};
    size_t count = 1;
    for (const sg_client *client = server->clients; client < server->clients + SG_MOST_CLIENTS; client++) {
        if (sg_client_has_request(client) || (server->is_watched && sg_client_has_output(client))) {
            return true;
        }
        if (client->is_open) {
            sockets[count++] = client->socket;
        }
    }
    const bool is_alone = count == 1 && !server->is_watched;
    return sg_os_wait(server->mailbox->waker, sockets, count, is_alone ? SG_OS_FOREVER : time_to_next_report(server));
}

static void run(void *user) {
    sg_server *server = user;
    while (!atomic_load(&server->is_stopping)) {
        const bool has_work = wait_for_work(server);
        serve(server, has_work);
        if (has_work) {
            sg_os_sleep(REST_MS);
        }
    }
}

bool sg_server_start(sg_server *server) {
    server->thread = sg_os_start(run, server);
    return server->thread != NULL;
}

void sg_server_stop(sg_server *server) {
    atomic_store(&server->is_stopping, true);
    sg_os_wake(server->mailbox->waker);
    sg_os_join(server->thread);
    for (sg_client *client = server->clients; client < server->clients + SG_MOST_CLIENTS; client++) {
        if (client->is_open) {
            sg_client_close(client);
        }
    }
}
