#include "link/client.h"

#include <gio/gnetworking.h>

enum { VERSION = 1, READ_BYTES = 1 << 17, MOST_LINE_BYTES = 1 << 22, MOST_CATCH_BYTES = 1 << 28, PING_SECONDS = 5 };

/* A reference-counted box, so that it outlasts a callback that frees it. */
struct link_client {
    link_listener listener;
    bool is_greeted, has_ended;
    GCancellable *cancel;
    GSocketConnection *connection;
    GSource *reading, *writing;
    guint ping_timer;
    GString *input, *output;
    size_t awaited_bytes; /* of a catch, which come before the next line */
    guint32 applies;
    char *refusal; /* of an edit since the latest answer */
};

static void stop_source(GSource **source) {
    if (*source) {
        g_source_destroy(*source);
        g_clear_pointer(source, g_source_unref);
    }
}

static void stop(link_client *client) {
    client->has_ended = true;
    g_cancellable_cancel(client->cancel);
    g_clear_handle_id(&client->ping_timer, g_source_remove);
    stop_source(&client->reading);
    stop_source(&client->writing);
    if (client->connection) {
        g_socket_close(g_socket_connection_get_socket(client->connection), NULL);
    }
    g_clear_object(&client->connection);
}

static void end(link_client *client, const char *cause) {
    if (!client->has_ended) {
        stop(client);
        client->listener.ended(client->listener.user, cause);
    }
}

static void clear(gpointer data) {
    link_client *client = data;
    g_object_unref(client->cancel);
    g_string_free(client->input, TRUE);
    g_string_free(client->output, TRUE);
    g_free(client->refusal);
}

void link_client_free(link_client *client) {
    stop(client);
    g_rc_box_release_full(client, clear);
}

static GSource *watch(link_client *client, GIOCondition condition, GSocketSourceFunc ready) {
    GSource *source = g_socket_create_source(g_socket_connection_get_socket(client->connection), condition, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(ready), client, NULL);
    g_source_attach(source, NULL);
    return source;
}

/* Sending. A failure is left for the reading side to find, after what the game said last. */

static gboolean on_writable(GSocket *socket, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    link_client *client = data;
    g_autoptr(GError) error = NULL;
    gssize sent = g_socket_send_with_blocking(socket, client->output->str, client->output->len, FALSE, NULL, &error);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
        g_string_erase(client->output, 0, sent);
    }
    if (client->output->len == 0) {
        stop_source(&client->writing);
    }
    return G_SOURCE_CONTINUE;
}

/* At once, since the main loop may be about to draw. */
static void flush(link_client *client) {
    if (client->connection && !client->writing) {
        client->writing = watch(client, G_IO_OUT, on_writable);
        on_writable(g_socket_connection_get_socket(client->connection), G_IO_OUT, client);
    }
}

void link_client_draft(link_client *client, const char *path, GBytes *text) {
    gsize length = 0;
    const char *bytes = text ? g_bytes_get_data(text, &length) : NULL;
    if (text) {
        g_string_append_printf(client->output, "draft %zu %s\n", length, path);
        g_string_append_len(client->output, bytes, (gssize)length);
    } else {
        g_string_append_printf(client->output, "forget %s\n", path);
    }
}

void link_client_reread(link_client *client) {
    g_string_append(client->output, "reread\n");
}

guint32 link_client_apply(link_client *client) {
    g_string_append_printf(client->output, "apply %u\n", ++client->applies);
    flush(client);
    return client->applies;
}

void link_client_catch(link_client *client, unsigned seconds) {
    g_string_append_printf(client->output, "catch %u\n", seconds);
    flush(client);
}

void link_client_want_loudness(link_client *client, bool wanted) {
    g_string_append_printf(client->output, "loudness %d\n", wanted);
    flush(client);
}

static gboolean ping(gpointer data) {
    link_client *client = data;
    g_string_append(client->output, "ping\n");
    flush(client);
    return G_SOURCE_CONTINUE;
}

/* Receiving. */

static void take_greeting(link_client *client, const json_t *message) {
    const char *name = authoring_text_of(message, "name");
    if (json_integer_value(json_object_get(message, "version")) != VERSION || !name) {
        end(client, "the game has another version of Segue's live link");
        return;
    }
    client->is_greeted = true;
    client->listener.greeted(client->listener.user, name);
}

/* A refused edit is told at once, since no answer may follow, and again by the answer that does. */
static void take_answer(link_client *client, const char *type, const json_t *message) {
    const link_listener *listener = &client->listener;
    const char *failure = authoring_text_of(message, "failure");
    g_autofree char *refusal = g_steal_pointer(&client->refusal);
    guint32 number = (guint32)json_integer_value(json_object_get(message, "number"));
    if (g_str_equal(type, "refused")) {
        client->refusal = g_strdup(failure);
        number = client->applies;
    }
    if (listener->applied) {
        listener->applied(listener->user, number, failure ? failure : refusal);
    }
}

static void take_line(link_client *client, const char *line, size_t length) {
    const link_listener *listener = &client->listener;
    char *text = g_utf8_make_valid(line, (gssize)length);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(json_t) message = json_loads(text, 0, NULL);
    const char *type = authoring_text_of(message, "type");
    json_int_t awaited = json_integer_value(json_object_get(message, "bytes"));
    if (!type || awaited < 0 || awaited > MOST_CATCH_BYTES) {
        end(client, "what answers there is no game of Segue's");
    } else if (!client->is_greeted) {
        take_greeting(client, message);
    } else if (g_str_equal(type, "report")) {
        listener->reported(listener->user, message, bytes);
    } else if (g_str_equal(type, "caught")) {
        client->awaited_bytes = (size_t)awaited;
    } else if (g_strcmp0(authoring_text_of(message, "request"), "catch") == 0) {
        const char *failure = authoring_text_of(message, "failure");
        listener->caught(listener->user, NULL, failure ? failure : "the game refused");
    } else if (g_str_equal(type, "applied") || g_str_equal(type, "refused")) {
        take_answer(client, type, message);
    }
}

/* The scenario keeps the memory that it arrived in. */
static void take_catch(link_client *client) {
    GString *whole = client->input;
    client->input = g_string_new_len(whole->str + client->awaited_bytes, (gssize)(whole->len - client->awaited_bytes));
    g_autoptr(GBytes) scenario = g_string_free_to_bytes(g_string_truncate(whole, client->awaited_bytes));
    client->awaited_bytes = 0;
    client->listener.caught(client->listener.user, scenario, NULL);
}

/* Whether it took anything. */
static bool take_next(link_client *client) {
    GString *input = client->input;
    if (client->awaited_bytes > 0) {
        bool is_whole = input->len >= client->awaited_bytes;
        if (is_whole) {
            take_catch(client);
        }
        return is_whole;
    }
    const char *newline = memchr(input->str, '\n', input->len);
    if (newline) {
        take_line(client, input->str, (size_t)(newline - input->str));
        g_string_erase(input, 0, newline + 1 - input->str);
    } else if (input->len > MOST_LINE_BYTES) {
        end(client, "what answers there is no game of Segue's");
    }
    return newline != NULL;
}

static gboolean on_readable(GSocket *socket, G_GNUC_UNUSED GIOCondition condition, gpointer data) {
    link_client *client = g_rc_box_acquire(data);
    g_autoptr(GError) error = NULL;
    size_t length = client->input->len;
    g_string_set_size(client->input, length + READ_BYTES);
    gssize got = g_socket_receive_with_blocking(socket, client->input->str + length, READ_BYTES, FALSE, NULL, &error);
    g_string_truncate(client->input, length + (size_t)MAX(got, 0));
    while (!client->has_ended && take_next(client)) {
    }
    if (got <= 0 && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
        end(client, client->is_greeted ? "the game has closed the link"
                                       : "the game did not let this in: the token is wrong, or it has 8 clients");
    }
    g_rc_box_release_full(client, clear);
    return G_SOURCE_CONTINUE;
}

static void on_connected(GObject *connector, GAsyncResult *result, gpointer data) {
    link_client *client = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocketConnection) connection =
        g_socket_client_connect_to_host_finish(G_SOCKET_CLIENT(connector), result, &error);
    if (!connection) {
        end(client, error->message);
    } else if (!client->has_ended) {
        client->connection = g_steal_pointer(&connection);
        g_socket_set_option(g_socket_connection_get_socket(client->connection), IPPROTO_TCP, TCP_NODELAY, 1, NULL);
        client->reading = watch(client, G_IO_IN, on_readable);
        client->ping_timer = g_timeout_add_seconds(PING_SECONDS, ping, client);
        flush(client);
    }
    g_rc_box_release_full(client, clear);
}

link_client *link_client_new(const link_game *game, link_listener listener) {
    link_client *client = g_rc_box_new(link_client);
    *client = (link_client){
        .listener = listener, .cancel = g_cancellable_new(), .input = g_string_new(NULL), .output = g_string_new(NULL)};
    g_string_printf(client->output, "segue-live %d %s\n", VERSION, game->token);
    /* The token goes to the game alone, whatever proxy the desktop has. */
    g_autoptr(GSocketClient) connector = g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_socket_client_connect_to_host_async(connector, game->place, 0, client->cancel, on_connected,
                                          g_rc_box_acquire(client));
    return client;
}
