#include "preview/preview.h"

#include "preview/player.h"

enum {
    MOST_COMMANDS = 256,
    BUSY_WAIT = G_USEC_PER_SEC / 60,
    STILL_WAIT = G_USEC_PER_SEC / 2,
    REPORT_INTERVAL = G_USEC_PER_SEC / 32
};

struct ed_preview {
    char *folder;
    const segue_output *output;
    ed_preview_listener listener;
    GAsyncQueue *commands; /* the preview's own address in it means "close" */
    ed_status *latest;     /* atomic: the status that the window has not taken yet */
    bool closed;           /* the window's thread's */
};

static void free_command(gpointer data) {
    ed_command *command = data;
    ed_subject_hold(&command->subject, NULL);
    json_decref(command->scene);
    g_free((char *)command->text);
    g_free(command);
}

static gboolean hand_over(gpointer data) {
    ed_preview *preview = data;
    ed_status *status = g_atomic_pointer_exchange(&preview->latest, NULL);
    if (preview->closed) {
        ed_status_free(status);
    } else {
        preview->listener.report(preview->listener.user, status);
    }
    return G_SOURCE_REMOVE;
}

static void free_preview(ed_preview *preview) {
    g_async_queue_unref(preview->commands);
    g_free(preview->folder);
    g_free(preview);
}

/* Runs after every hand_over, since sources of one priority run in order. */
static gboolean free_when_idle(gpointer data) {
    ed_preview *preview = data;
    ed_preview_listener listener = preview->listener;
    free_preview(preview);
    listener.quiet(listener.user);
    return G_SOURCE_REMOVE;
}

/* Returns whether the preview has come to rest. */
static bool publish(ed_preview *preview, const ed_player *player) {
    ed_status *status = ed_player_status(player);
    bool still = ed_status_is_still(status);
    ed_status *unread = g_atomic_pointer_exchange(&preview->latest, status);
    if (unread) {
        ed_status_free(unread);
    } else {
        g_idle_add_full(G_PRIORITY_DEFAULT, hand_over, preview, NULL);
    }
    return still;
}

static gpointer run(gpointer data) {
    ed_preview *preview = data;
    ed_player *player = ed_player_new(preview->folder, preview->output);
    bool still = true;
    gint64 reported = 0;
    for (;;) {
        void *next = g_async_queue_timeout_pop(preview->commands, still ? STILL_WAIT : BUSY_WAIT);
        if (next == preview) {
            break;
        }
        if (next) {
            ed_player_run(player, next);
            free_command(next);
            still = false;
        }
        ed_player_update(player);
        if (g_get_monotonic_time() - reported >= REPORT_INTERVAL) {
            reported = g_get_monotonic_time();
            still = publish(preview, player);
        }
    }
    ed_player_free(player);
    g_idle_add_full(G_PRIORITY_DEFAULT, free_when_idle, preview, NULL);
    return NULL;
}

ed_preview *ed_preview_open(const char *folder, const segue_output *output, ed_preview_listener listener,
                            GError **error) {
    ed_preview *preview = g_new0(ed_preview, 1);
    *preview = (ed_preview){.folder = g_strdup(folder),
                            .output = output,
                            .listener = listener,
                            .commands = g_async_queue_new_full(free_command)};
    GThread *thread = g_thread_try_new("preview", run, preview, error);
    if (!thread) {
        free_preview(preview);
        return NULL;
    }
    g_thread_unref(thread);
    return preview;
}

bool ed_preview_send(ed_preview *preview, const ed_command *command) {
    if (g_async_queue_length(preview->commands) >= MOST_COMMANDS) {
        return false;
    }
    ed_command *copy = g_memdup2(command, sizeof *command);
    copy->subject = (ed_subject){0};
    ed_subject_hold(&copy->subject, &command->subject);
    json_incref(copy->scene);
    copy->text = g_strdup(command->text);
    g_async_queue_push(preview->commands, copy);
    return true;
}

void ed_preview_close(ed_preview *preview) {
    preview->closed = true;
    g_async_queue_push_front(preview->commands, preview);
}
