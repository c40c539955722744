#include "cli/scenario/session.h"

#include "cli/scenario/overwrites.h"
#include "cli/scenario/results.h"

#include <string.h>
#include <time.h>

/* Untouched pages cost nothing, so a short recording does not pay for this. */
#define RECORDING_BYTES ((size_t)64 << 20)

/* With a recording of its own, a catch reaches back to before anybody connected. */
#define CATCH_BYTES ((size_t)4 << 20)

bool session_did(scenario_session *session, segue_status status, GError **error) {
    return status == SEGUE_OK || scenario_fail(error, status, "%s", segue_last_error(session->engine));
}

typedef struct log_line {
    segue_log_level level;
    const char *channel;
    char *text;
} log_line;

/* The engine logs why it refuses a call, and so does a command, with its line. So while this thread runs a command,
 * what it logs is held here. */
static _Thread_local GArray *held_lines;

static void take_log_line(void *user, segue_log_level level, const char *channel, const char *text) {
    const scenario_session *session = user;
    if (held_lines) {
        log_line line = {level, channel, g_strdup(text)};
        g_array_append_val(held_lines, line);
    } else {
        session->print_log(NULL, level, channel, text);
    }
}

static void release_log_lines(const scenario_session *session, const GError *refusal) {
    g_autoptr(GArray) lines = g_steal_pointer(&held_lines);
    const char *cause = segue_last_error(session->engine);
    bool is_told = refusal && *cause && strstr(refusal->message, cause);
    for (guint i = 0; i < lines->len; i++) {
        const log_line *line = &g_array_index(lines, log_line, i);
        if (!is_told || !strstr(line->text, cause)) {
            session->print_log(NULL, line->level, line->channel, line->text);
        }
        g_free(line->text);
    }
}

static bool open_engine(scenario_session *session, const session_options *options, GError **error) {
    segue_config config = segue_default_config();
    config.files = slow_disk_files(session->disk);
    config.output = options->output;
    config.work = options->output ? SEGUE_WORK_THREADS : SEGUE_WORK_OFFLINE;
    config.rate = options->rate;
    config.tick_rate = TICK_RATE;
    config.speakers = options->speakers;
    config.cpu = options->cpu;
    config.log_to_stderr = false;
    config.log = options->print_log ? take_log_line : NULL;
    config.log_user = session;
    config.record_bytes = options->results[RESULT_RECORDING] ? RECORDING_BYTES : 0;
    if (options->link && config.record_bytes == 0) {
        config.record_bytes = CATCH_BYTES;
    }
    segue_error cause = SEGUE_INIT(segue_error);
    segue_status status = segue_create_mounts(NULL, NULL, &session->mounts, &cause);
    if (status == SEGUE_OK) {
        status = options->link ? segue_open_live(&config, options->link, &session->engine, &cause)
                               : segue_open(&config, &session->engine, &cause);
    }
    if (status == SEGUE_OK) {
        return true;
    }
    bool blames_content = status != SEGUE_NO_DEVICE && status != SEGUE_UNSUPPORTED;
    return scenario_fail(error, status, "%s%s%s", blames_content ? options->content : "", blames_content ? ": " : "",
                         cause.message);
}

static bool switch_logs_on(scenario_session *session, const char *channels, GError **error) {
    g_auto(GStrv) names = g_strsplit(channels ? channels : "", ",", -1);
    for (char **name = names; *name; name++) {
        if (!session_did(session, segue_set_log_level(session->engine, *name, SEGUE_LOG_INFO), error)) {
            return false;
        }
    }
    return true;
}

static void clear_event(void *event) {
    g_free((char *)((segue_event *)event)->message);
}

static GHashTable *new_name_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

scenario_session *session_open(const session_options *options, GError **error) {
    g_autoptr(GError) cause = NULL;
    authoring_stack *content = authoring_stack_new(options->content, (const char *const *)options->with, &cause);
    if (!content) {
        g_set_error_literal(error, SCENARIO_ERROR, SEGUE_BAD_CONTENT, cause->message);
        return NULL;
    }
    g_autoptr(scenario_session) opened = g_new(scenario_session, 1);
    *opened = (scenario_session){.rate = options->rate,
                                 .print_log = options->print_log,
                                 .end = UINT64_MAX,
                                 .warn = options->warn,
                                 .forgive = options->forgive,
                                 .content = content,
                                 .disk = slow_disk_new(&content->files),
                                 .mount_lines = g_string_new(NULL),
                                 .voices = new_name_table(),
                                 .ducks = new_name_table(),
                                 .saves = new_name_table(),
                                 .loaded = new_name_table(),
                                 .needed = g_hash_table_new(g_str_hash, g_str_equal),
                                 .events = g_array_new(FALSE, FALSE, sizeof(segue_event))};
    g_array_set_clear_func(opened->events, clear_event);
    bool is_open = open_engine(opened, options, error) && switch_logs_on(opened, options->log, error);
    for (size_t i = 0; is_open && i < RESULT_COUNT; i++) {
        is_open = output_open(&opened->results[i], options->results[i], error);
    }
    return is_open && spare_content(opened, error) ? g_steal_pointer(&opened) : NULL;
}

void session_close(scenario_session *session) {
    segue_close(session->engine);
    segue_destroy_mounts(session->mounts);
    slow_disk_free(session->disk);
    authoring_stack_free(session->content);
    for (size_t i = 0; i < G_N_ELEMENTS(session->results); i++) {
        output_close(&session->results[i]);
    }
    g_string_free(session->mount_lines, TRUE);
    g_hash_table_unref(session->voices);
    g_hash_table_unref(session->ducks);
    g_hash_table_unref(session->saves);
    g_hash_table_unref(session->loaded);
    g_hash_table_unref(session->needed);
    g_array_unref(session->events);
    g_free(session);
}

uint64_t session_time_of(const scenario_session *session, uint64_t frame) {
    return frame - MIN(frame, session->origin);
}

static void collect_events(scenario_session *session) {
    segue_event event = SEGUE_INIT(segue_event);
    while (segue_poll_event(session->engine, &event)) {
        event.frame = session_time_of(session, event.frame);
        if (event.frame <= session->end) {
            event.message = g_strdup(event.message);
            g_array_append_val(session->events, event);
        }
    }
}

void session_report_events(scenario_session *session) {
    for (guint i = 0; i < session->events->len; i++) {
        const segue_event *event = &g_array_index(session->events, segue_event, i);
        trace_event(session->results[RESULT_TRACE].file, event);
        if (session->on_event) {
            session->on_event(session->on_event_user, event);
        }
    }
    g_array_set_size(session->events, 0);
}

bool session_update(scenario_session *session, uint64_t frame, GError **error) {
    session->now = frame;
    slow_disk_set_time(session->disk, frame);
    bool updated = session_did(session, segue_update(session->engine, frame * TICK_RATE / session->rate), error);
    collect_events(session);
    return updated;
}

static bool run_command(scenario_session *session, const scenario_command *command, GError **error) {
    g_autoptr(GError) refusal = NULL;
    held_lines = g_array_new(FALSE, FALSE, sizeof(log_line));
    bool done = command->verb->run(session, command, &refusal);
    release_log_lines(session, refusal);
    collect_events(session);
    if (done) {
        return true;
    }
    session_locate_error(session, command, &refusal);
    bool had_to_succeed = (command->verb->traits & VERB_MUST_SUCCEED) || (command->given & GIVEN_REQUIRED);
    if (had_to_succeed && session->forgive) {
        session->forgive(refusal);
    } else if (had_to_succeed || refusal->code == SEGUE_NO_MEMORY) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    session->warn("%s", refusal->message);
    session_report_events(session);
    trace_refusal(session->results[RESULT_TRACE].file, command, (segue_status)refusal->code);
    return true;
}

bool session_run_due(scenario_session *session, const scenario_command **next, const scenario_command *last,
                     GError **error) {
    const scenario_command *first = *next;
    for (; *next != last && (*next)->frame <= session->now; (*next)++) {
        if (!run_command(session, *next, error)) {
            return false;
        }
    }
    return *next == first || session_update(session, session->now, error);
}

bool session_publish(scenario_session *session, GError **error) {
    session_report_events(session);
    write_stats(session->results[RESULT_STATS].file, session);
    return write_recording(session->results[RESULT_RECORDING].file, session, error) &&
           outputs_commit(session->results, G_N_ELEMENTS(session->results), error);
}

void session_lift_stalls(scenario_session *session, bool lifted) {
    slow_disk_set_time(session->disk, lifted ? UINT64_MAX : session->now);
}

bool session_wait(scenario_session *session, segue_lease lease, GError **error) {
    segue_status status = segue_poll_lease(session->engine, lease, NULL);
    if (status == SEGUE_NOT_READY) {
        session_lift_stalls(session, true);
        status = segue_wait_lease(session->engine, lease);
        session_lift_stalls(session, false);
    }
    return session_did(session, status, error);
}

bool session_load(scenario_session *session, const char *const *ids, size_t count, segue_lease *lease, GError **error) {
    if (!session_did(session, segue_load(session->engine, ids, count, lease), error)) {
        return false;
    }
    if (!session_wait(session, *lease, error)) {
        segue_release_lease(session->engine, *lease);
        return false;
    }
    return true;
}

char *session_path(const scenario_session *session, const char *path) {
    g_autofree char *folder = g_canonicalize_filename(session->scenario ? session->scenario->folder : ".", NULL);
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

void session_locate_error(const scenario_session *session, const scenario_command *command, GError **error) {
    if (session->scenario) {
        g_prefix_error(error, "%s:%u: ", session->scenario->name, command->line);
    }
}

segue_stats session_stats(const scenario_session *session) {
    segue_stats stats = SEGUE_INIT(segue_stats);
    segue_get_stats(session->engine, &stats);
    return stats;
}

double thread_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
