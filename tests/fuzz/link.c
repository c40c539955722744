/* What a game sends to the tools' end of the live link, and the tables that are made of it. The game is a socket of
 * this process. */
#include "fuzz/fuzz.h"
#include "link/client.h"
#include "link/tables.h"
#include "support/examples.h"

#include <gio/gio.h>
#include <math.h>

typedef struct watcher {
    link_history *history;
    bool has_ended;
} watcher;

static void require_text(char *text) {
    fuzz_require(g_utf8_validate(text, -1, NULL));
    g_free(text);
}

static void on_greeted(void *user G_GNUC_UNUSED, const char *name) {
    require_text(g_strdup(name));
}

static void on_reported(void *user, json_t *report, GBytes *text) {
    link_history_add(((watcher *)user)->history, report, text);
}

static void on_applied(void *user G_GNUC_UNUSED, guint32 number G_GNUC_UNUSED, const char *failure) {
    require_text(g_strdup(failure ? failure : ""));
}

static void on_caught(void *user G_GNUC_UNUSED, GBytes *scenario, const char *failure) {
    fuzz_require(!scenario != !failure);
}

static void on_ended(void *user, const char *cause) {
    fuzz_require(*cause && !((watcher *)user)->has_ended);
    ((watcher *)user)->has_ended = true;
}

static void show(const link_history *history, double time) {
    json_t *report = link_history_at(history, time);
    for (link_topic topic = 0; topic < LINK_TOPIC_COUNT; topic++) {
        g_autoptr(GArray) rows = link_table(topic, history, report);
        for (size_t i = 0; i < (size_t)rows->len * LINK_COLUMNS; i++) {
            const char *cell = g_array_index(rows, link_row, i / LINK_COLUMNS).cells[i % LINK_COLUMNS];
            fuzz_require(!cell || g_utf8_validate(cell, -1, NULL));
        }
    }
    require_text(link_describe_load(report));
    require_text(link_describe_music(report));
    json_decref(report);
}

static GSocket *listen_here(link_game **game) {
    GSocket *listener = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    g_autoptr(GSocketAddress) wanted = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    fuzz_require(listener && g_socket_bind(listener, wanted, FALSE, NULL) && g_socket_listen(listener, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(listener, NULL);
    g_autofree char *place = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    *game = link_game_new("game", place, "token");
    g_socket_set_blocking(listener, FALSE);
    return listener;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static GSocket *listener;
    static link_game *game;
    listener = listener ? listener : listen_here(&game);
    watcher seen = {link_history_new(), false};
    link_client *client = link_client_new(game, (link_listener){.user = &seen,
                                                                .greeted = on_greeted,
                                                                .reported = on_reported,
                                                                .applied = on_applied,
                                                                .caught = on_caught,
                                                                .ended = on_ended});
    g_autoptr(GSocket) accepted = NULL;
    while (!(accepted = g_socket_accept(listener, NULL, NULL))) {
        g_main_context_iteration(NULL, FALSE);
    }
    g_socket_send_with_blocking(accepted, (const char *)data, size, FALSE, NULL, NULL);
    g_socket_shutdown(accepted, FALSE, TRUE, NULL);
    while (!seen.has_ended) {
        g_main_context_iteration(NULL, TRUE);
    }
    link_client_free(client);
    show(seen.history, INFINITY);
    show(seen.history, link_history_begin(seen.history));
    link_history_free(seen.history);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    char *session = with_double_quotes(
        "{'type':'hello','version':1,'name':'game'}\n"
        "{'type':'report','time':1.5,'audible':1,'virtual':1,'memory':9,'resident':1,'paused':true,'music':{'id':'m',"
        "'section':'a','next':'b','bar':1,'beat':2,'intensity':0.5},'buses':[['master',null,1,0.5,0.1],['sfx','master',"
        "1,0,0]],'compressors':[['sfx',0,3]],'unheard_count':2,'unheard':[['s','refused','cooldown','s: too soon'],"
        "['s','stolen','too_quiet',null]],'voices':[['s','sfx','audible',1],['s','sfx','bus_muted',0,1,2,3,30]],"
        "'voice_count':3,'parameters':[['p',1,'snow'],['q',0.5,null]],'streams':[['a',0.5,0]],'costs':[[null,null,0.1],"
        "['sfx',null,0.1],['sfx','eq',0.1]]}\n"
        "{'type':'refused','request':'edit','failure':'no'}\n{'type':'applied','number':1,'failure':null}\n"
        "{'type':'caught','bytes':7}\n0f end\n{'type':'refused','request':'catch','failure':'no'}\n"
        "{'type':'report','time':200,'unheard':[['t','starved','starved','']]}\n");
    add(bytes_of(session));
    free(session);
}
