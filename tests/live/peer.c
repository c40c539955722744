#include "live/peer.h"

#include "base/thread.h"

#include <stdio.h>

#ifdef _WIN32
#include <ws2tcpip.h>
typedef SOCKET system_socket;
#else
#include <netdb.h>
#include <sys/socket.h>
typedef int system_socket;
#endif

enum { READ_BYTES = 1 << 16, PATH_BYTES = 256 };

void keep_notices_here(void) {
    putenv((char *)"XDG_STATE_HOME=.");
    putenv((char *)"LOCALAPPDATA=.");
    putenv((char *)"SEGUE_LIVE_TOKEN=");
}

void studio_open_live(studio *s, const segue_live_config *config) {
    segue_error error = SEGUE_INIT(segue_error);
    assert_that(segue_open_live(&s->config, config, &s->engine, &error) == SEGUE_OK, "%s", error.message);
    assert_that(segue_load_all(s->engine) == SEGUE_OK, "%s", segue_last_error(s->engine));
}

static void note_own(void *path, const char *name, bool is_folder) {
    if (!is_folder && strtoull(name, NULL, 10) == sg_os_process()) {
        snprintf(path, PATH_BYTES, "segue/live/%.200s", name);
    }
}

json_t *read_notice(char path[PATH_BYTES]) {
    char found[PATH_BYTES] = "";
    char text[1024];
    segue_files files = SEGUE_INIT(segue_files);
    segue_error error = SEGUE_INIT(segue_error);
    segue_folder_files(NULL, &files);
    files.list(files.user, "segue/live", note_own, found, &error);
    if (!*found) {
        return NULL;
    }
    void *file = NULL;
    size_t length = 0;
    assert_that(files.open(files.user, found, &file, &(uint64_t){0}, &error) == SEGUE_OK, "%s", error.message);
    assert_ok(files.read(files.user, file, text, sizeof text, &length, &error));
    files.close(files.user, file);
    if (path) {
        memcpy(path, found, sizeof found);
    }
    return json_loadb(text, length, 0, NULL);
}

void run_a_tick(studio *game, uint64_t began_at) {
    assert_patience(began_at, "the link");
    studio_run(game, game->frames + TICK);
    sg_nap();
}

float level_now(const studio *game) {
    return studio_left(game, game->frames - 1);
}

peer *peer_connect(studio *game, const char *address) {
    json_t *notice = read_notice(NULL);
    const struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *place = NULL;
    char port[16];
    snprintf(port, sizeof port, "%d", (int)json_integer_value(json_object_get(notice, "port")));
    json_decref(notice);
    assert_int_equal(getaddrinfo(address, port, &wanted, &place), 0);
    system_socket made = socket(place->ai_family, SOCK_STREAM, 0);
    bool is_connected = connect(made, place->ai_addr, (socklen_t)place->ai_addrlen) == 0;
    freeaddrinfo(place);
    if (!is_connected) {
        sg_os_close_socket((sg_os_handle)made);
        return NULL;
    }
    peer *client = must_allocate(sizeof *client);
    *client = (peer){.game = game, .socket = (sg_os_handle)made};
    assert_true(sg_os_prepare(client->socket));
    return client;
}

peer *peer_join(studio *game) {
    json_t *notice = read_notice(NULL);
    peer *client = peer_connect(game, json_string_value(json_object_get(notice, "address")));
    assert_that(client, "nothing listens");
    peer_send(client, "segue-live 1 ");
    peer_send(client, json_string_value(json_object_get(notice, "token")));
    peer_send(client, "\n");
    json_decref(notice);
    peer_await(client, "hello");
    return client;
}

void peer_leave(peer *client) {
    sg_os_close_socket(client->socket);
    sg_buffer_free(&client->received);
    json_decref(client->message);
    free(client);
}

void peer_send_bytes(peer *client, const char *bytes, size_t length) {
    for (uint64_t began_at = sg_now(); length > 0;) {
        ptrdiff_t sent = sg_os_send(client->socket, bytes, length);
        if (sent < 0) {
            return;
        }
        if (sent == 0) {
            run_a_tick(client->game, began_at);
        }
        bytes += sent;
        length -= (size_t)sent;
    }
}

void peer_send(peer *client, const char *text) {
    peer_send_bytes(client, text, strlen(text));
}

void peer_draft(peer *client, const char *path, const char *text) {
    char request[2048];
    snprintf(request, sizeof request, "draft %u %s\n%s", (unsigned)strlen(text), path, text);
    for (char *quote = request; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    peer_send(client, request);
}

static void receive(peer *client, uint64_t began_at) {
    sg_buffer *received = &client->received;
    assert_true(sg_buffer_reserve(received, READ_BYTES));
    ptrdiff_t got = sg_os_receive(client->socket, received->bytes + received->length, READ_BYTES);
    client->has_ended = got < 0;
    received->length += got > 0 ? (size_t)got : 0;
    if (got == 0) {
        run_a_tick(client->game, began_at);
    }
}

static void pass_over(peer *client, size_t length, uint64_t began_at) {
    sg_buffer *received = &client->received;
    while (received->length < length) {
        assert_that(!client->has_ended, "the game has hung up within a catch");
        receive(client, began_at);
    }
    memmove(received->bytes, received->bytes + length, received->length -= length);
}

const json_t *peer_await(peer *client, const char *type) {
    sg_buffer *received = &client->received;
    for (uint64_t began_at = sg_now();;) {
        const char *newline = received->length > 0 ? memchr(received->bytes, '\n', received->length) : NULL;
        if (!newline) {
            assert_that(!client->has_ended, "the game has hung up before any \"%s\"", type);
            receive(client, began_at);
            continue;
        }
        size_t length = (size_t)(newline + 1 - received->bytes);
        json_decref(client->message);
        client->message = json_loadb(received->bytes, length, 0, NULL);
        assert_that(client->message, "no JSON: %.*s", (int)length, received->bytes);
        pass_over(client, length, began_at);
        if (strcmp(json_string_value(json_object_get(client->message, "type")), type) == 0) {
            return client->message;
        }
        pass_over(client, (size_t)json_integer_value(json_object_get(client->message, "bytes")), began_at);
    }
}

const json_t *peer_await_list(peer *client, const char *key) {
    for (uint64_t began_at = sg_now(); json_array_size(json_object_get(peer_await(client, "report"), key)) == 0;) {
        assert_patience(began_at, key);
    }
    return json_object_get(client->message, key);
}

const char *peer_apply(peer *client) {
    peer_send(client, "apply 7\n");
    assert_int_equal(json_integer_value(json_object_get(peer_await(client, "applied"), "number")), 7);
    const char *failure = json_string_value(json_object_get(client->message, "failure"));
    return failure ? failure : "";
}

size_t peer_await_end(peer *client) {
    for (uint64_t began_at = sg_now(); !client->has_ended;) {
        receive(client, began_at);
    }
    return client->received.length;
}
