/* Opens an engine whose files lie under the link's drafts, and frees the link when that engine has closed. */
#include "segue/live.h"

#include "observer.h"
#include "server.h"
#include "sockets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_TOKEN_BYTES = 16, RANDOM_BYTES = 16, LAST_PORT = 65535 };

/* Three minutes of some 60 voices that move on every tick. */
static const size_t RECORD_BYTES = (size_t)16 << 20;

typedef struct sg_live {
    char *folder;
    sg_drafts drafts;
    sg_notice *notice;
    sg_mailbox mailbox;
    sg_server server;
    sg_observer observer;
} sg_live;

static segue_status fail(segue_error *error, segue_status status, const char *cause) {
    snprintf(error->message, sizeof error->message, "%s", cause);
    return status;
}

/* Lays the caller's struct, which may be null or of another release, over ours. */
static bool take_sized(void *ours, const void *theirs) {
    size_t size = *(size_t *)ours;
    size_t given = theirs ? *(const size_t *)theirs : size;
    if (theirs && given > sizeof size) {
        memcpy(ours, theirs, given < size ? given : size);
        *(size_t *)ours = size;
    }
    return given > sizeof size;
}

static void on_updated(void *user, uint64_t frame) {
    sg_observer_update(&((sg_live *)user)->observer, frame);
}

static void on_event(void *user, const segue_event *event) {
    sg_reporter_note(&((sg_live *)user)->observer.reporter, event);
}

static void hang_up(void *user) {
    sg_live *live = user;
    sg_notice_remove(live->notice);
    live->notice = NULL;
    sg_server_stop(&live->server);
    sg_observer_stop(&live->observer);
}

static void free_mailbox(sg_mailbox *box) {
    sg_reloader_free(&box->reloader);
    sg_buffer_free(&box->reports);
    sg_buffer_free(&box->answers);
    sg_buffer_free(&box->caught);
    sg_os_free_waker(box->waker);
    sg_os_free_mutex(box->mutex);
}

static void free_live(void *user) {
    sg_live *live = user;
    sg_notice_remove(live->notice);
    if (live->server.listener != SG_NO_HANDLE) {
        sg_os_close_socket(live->server.listener);
    }
    sg_os_end();
    free_mailbox(&live->mailbox);
    sg_reporter_free(&live->observer.reporter);
    sg_drafts_free(&live->drafts);
    free(live->folder);
    free(live);
}

static segue_status make_mailbox(sg_mailbox *box, segue_error *error) {
    box->mutex = sg_os_make_mutex();
    if (!box->mutex) {
        return fail(error, SEGUE_NO_MEMORY, "out of memory");
    }
    box->waker = sg_os_make_waker();
    return box->waker ? SEGUE_OK : fail(error, SEGUE_NO_MEMORY, "out of memory, or too many files are open");
}

static segue_status take_files(sg_live *live, const segue_config *config, segue_error *error) {
    segue_files *files = &live->drafts.beneath;
    files->size = sizeof *files;
    if (!sg_drafts_init(&live->drafts, config->profile)) {
        return fail(error, SEGUE_NO_MEMORY, "out of memory");
    }
    if (config->files || !config->content) {
        bool whole = take_sized(files, config->files) && files->open && files->read && files->seek && files->close;
        return whole ? SEGUE_OK
                     : fail(error, SEGUE_BAD_ARGUMENT,
                            "the config needs `content`, or `files` with their size, open, read, seek and close");
    }
    size_t bytes = strlen(config->content) + 1;
    live->folder = malloc(bytes);
    if (!live->folder) {
        return fail(error, SEGUE_NO_MEMORY, "out of memory");
    }
    segue_folder_files(memcpy(live->folder, config->content, bytes), files);
    return SEGUE_OK;
}

static segue_status take_token(sg_live *live, const char *token, segue_error *error) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (token) {
        size_t length = strlen(token);
        if (length < LEAST_TOKEN_BYTES || length > SG_MOST_TOKEN_BYTES || strspn(token, allowed) != length) {
            return fail(error, SEGUE_BAD_ARGUMENT, "a token must be 16 to 128 letters, digits, - and _");
        }
        memcpy(live->server.token, token, length);
        return SEGUE_OK;
    }
    unsigned char random[RANDOM_BYTES];
    if (!sg_os_random(random, sizeof random)) {
        return sg_os_fail(error, "no random bytes for its token");
    }
    for (size_t i = 0; i < sizeof random; i++) {
        snprintf(live->server.token + 2 * i, 3, "%02x", random[i]);
    }
    return SEGUE_OK;
}

static segue_status post_notice(sg_live *live, const segue_live_config *config, segue_error *error) {
    char name[64];
    sg_buffer text = {0};
    snprintf(name, sizeof name, "%lu-%u.json", (unsigned long)sg_os_process(), (unsigned)config->port);
    sg_put_text(&text, "{\"name\":", live->server.name);
    sg_put_count(&text, ",\"process\":", sg_os_process());
    sg_put_text(&text, ",\"address\":", config->address);
    sg_put_count(&text, ",\"port\":", config->port);
    sg_put_text(&text, ",\"token\":", live->server.token);
    sg_put(&text, "}\n");
    segue_status status = text.failed ? fail(error, SEGUE_NO_MEMORY, "out of memory")
                                      : sg_notice_post(name, text.bytes, text.length, &live->notice, error);
    sg_buffer_free(&text);
    return status;
}

/* A token that was chosen is known without the notice, which a console or a service may have nowhere to put. */
static segue_status start_listening(sg_live *live, segue_live_config config, segue_error *error) {
    const char *inherited = getenv("SEGUE_LIVE_TOKEN");
    if (!config.token && inherited && *inherited) {
        config.token = inherited;
    }
    config.address = config.address ? config.address : "127.0.0.1";
    snprintf(live->server.name, sizeof live->server.name, "%s", config.name ? config.name : "game");
    segue_status status = config.port <= LAST_PORT ? take_token(live, config.token, error)
                                                   : fail(error, SEGUE_BAD_ARGUMENT, "`port` must be at most 65535");
    bool can_be_found = config.token && config.port > 0;
    if (status == SEGUE_OK) {
        status = sg_socket_listen(config.address, &config.port, &live->server.listener, error);
    }
    if (status != SEGUE_OK) {
        return status;
    }
    status = post_notice(live, &config, error);
    return can_be_found ? SEGUE_OK : status;
}

static segue_status open_engine(sg_live *live, segue_config config, segue_error *error) {
    const segue_files files = sg_drafts_files(&live->drafts);
    const segue_observer observer = {.size = sizeof observer,
                                     .user = live,
                                     .updated = on_updated,
                                     .event = on_event,
                                     .closing = hang_up,
                                     .closed = free_live,
                                     .records_when_watched = config.record_bytes == 0};
    live->observer.records_always = !observer.records_when_watched;
    config.files = &files;
    config.profile = NULL;
    config.record_bytes = config.record_bytes ? config.record_bytes : RECORD_BYTES;
    segue_status status = segue_open(&config, &live->observer.engine, error);
    if (status == SEGUE_OK && !sg_server_start(&live->server)) {
        segue_close(live->observer.engine);
        return fail(error, SEGUE_NO_THREAD, "cannot start a thread for the live link");
    }
    return status == SEGUE_OK ? segue_observe(live->observer.engine, &observer) : status;
}

static segue_status report(segue_error *error, segue_status status, const char *subject, const char *cause) {
    if (error) {
        snprintf(error->message, sizeof error->message, "%.200s%s%.1800s", subject, *subject ? ": " : "", cause);
    }
    return status;
}

segue_status segue_open_live(const segue_config *config, const segue_live_config *live, segue_engine **engine,
                             segue_error *error) {
    segue_config settings = segue_default_config();
    segue_live_config wanted = SEGUE_INIT(segue_live_config);
    segue_error cause = SEGUE_INIT(segue_error);
    const char *subject = "the live link";
    if (!engine) {
        return report(error, SEGUE_BAD_ARGUMENT, subject, "there is nowhere to put the engine");
    }
    *engine = NULL;
    if (!take_sized(&settings, config) || !take_sized(&wanted, live)) {
        return report(error, SEGUE_BAD_ARGUMENT, subject,
                      "a config's size is not set: make it with its defaults function or SEGUE_INIT");
    }
    sg_live *made = calloc(1, sizeof *made);
    if (!made || !sg_os_begin()) {
        free(made);
        return report(error, SEGUE_NO_MEMORY, subject, "out of memory");
    }
    made->server = (sg_server){.listener = SG_NO_HANDLE, .drafts = &made->drafts, .mailbox = &made->mailbox};
    made->observer.mailbox = &made->mailbox;
    segue_status status = take_files(made, &settings, &cause);
    status = status == SEGUE_OK ? make_mailbox(&made->mailbox, &cause) : status;
    status = status == SEGUE_OK ? start_listening(made, wanted, &cause) : status;
    if (status == SEGUE_OK) {
        status = open_engine(made, settings, &cause);
        bool blames_content = status == SEGUE_NOT_FOUND || status == SEGUE_FILE_ERROR || status == SEGUE_BAD_CONTENT;
        subject = blames_content && made->folder ? settings.content : "";
    }
    if (status != SEGUE_OK) {
        free_live(made);
        return report(error, status, subject, cause.message);
    }
    *engine = made->observer.engine;
    return SEGUE_OK;
}
