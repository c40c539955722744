#include "preview/replay.h"

#include "cli/scenario/live.h"
#include "cli/scenario/prepare.h"

enum { NAP_MICROSECONDS = 4000, PATIENCE_SECONDS = 30 };

struct ed_replay {
    ed_replay_order order;     /* with its own copies of the strings */
    int has_begun, is_stopped; /* atomic */
    GError *error;
    GError *left_out; /* the first command that failed */
};

/* A run asks whether it is interrupted without saying which run it is. */
static _Thread_local ed_replay *this_replay;

static bool is_stopped(void) {
    return g_atomic_int_get(&this_replay->is_stopped);
}

/* The profiler shows what was refused or starved. */
static void ignore_warning(G_GNUC_UNUSED const char *format, ...) {
}

/* An edit may have left no room for a line of the music, which must not end the rest. */
static void note_failure(const GError *failure) {
    if (!this_replay->left_out) {
        this_replay->left_out = g_error_copy(failure);
    }
}

static bool wait_to_begin(ed_replay *replay, live_run *run) {
    g_autoptr(GTimer) timer = g_timer_new();
    while (!g_atomic_int_get(&replay->has_begun) && !is_stopped()) {
        if (g_timer_elapsed(timer, NULL) > PATIENCE_SECONDS) {
            return scenario_fail(&replay->error, SEGUE_NOT_READY, "the editor could not link to its own replay");
        }
        if (!live_update(run, &replay->error)) {
            return false;
        }
        g_usleep(NAP_MICROSECONDS);
    }
    return !is_stopped();
}

static void play(ed_replay *replay) {
    const ed_replay_order *order = &replay->order;
    g_autoptr(scenario_script) scenario = scenario_parse(order->path, order->scenario, 0, &replay->error);
    if (!scenario) {
        return;
    }
    const segue_live_config link = {.size = sizeof link, .name = "Replay", .token = order->token};
    const session_options options = {.content = order->folder,
                                     .output = order->output,
                                     .link = &link,
                                     .rate = scenario->rate,
                                     .speakers = scenario->speakers,
                                     .warn = ignore_warning,
                                     .forgive = note_failure};
    g_autoptr(scenario_session) session = session_open(&options, &replay->error);
    live_run run = {.session = session, .interrupted = is_stopped, .waits_for_device = true};
    if (session && wait_to_begin(replay, &run) && session_adopt(session, scenario, &replay->error) &&
        live_play_scenario(&run, &replay->error)) {
        live_finish(&run, &replay->error);
    }
}

static void free_replay(ed_replay *replay) {
    g_free((char *)replay->order.folder);
    g_free((char *)replay->order.path);
    g_free((char *)replay->order.token);
    g_clear_error(&replay->error);
    g_clear_error(&replay->left_out);
    g_free(replay);
}

static gboolean free_when_idle(gpointer data) {
    ed_replay *replay = data;
    const GError *error = replay->error ? replay->error : replay->left_out;
    replay->order.ended(replay->order.user, replay, error ? error->message : NULL);
    free_replay(replay);
    return G_SOURCE_REMOVE;
}

static gpointer run_thread(gpointer replay) {
    this_replay = replay;
    play(replay);
    g_idle_add_full(G_PRIORITY_DEFAULT, free_when_idle, replay, NULL);
    return NULL;
}

ed_replay *ed_replay_open(const ed_replay_order *order, GError **error) {
    ed_replay *replay = g_new0(ed_replay, 1);
    replay->order =
        (ed_replay_order){g_strdup(order->folder), g_strdup(order->path), order->scenario, g_strdup(order->token),
                          order->output,           order->ended,          order->user};
    GThread *thread = g_thread_try_new("replay", run_thread, replay, error);
    if (!thread) {
        g_string_free(order->scenario, TRUE);
        free_replay(replay);
        return NULL;
    }
    g_thread_unref(thread);
    return replay;
}

void ed_replay_begin(ed_replay *replay) {
    g_atomic_int_set(&replay->has_begun, 1);
}

void ed_replay_stop(ed_replay *replay) {
    g_atomic_int_set(&replay->is_stopped, 1);
}
