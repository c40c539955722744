/* An engine with what a game would keep beside it, and the steps that every way of running commands shares. */
#ifndef CLI_SCENARIO_SESSION_H
#define CLI_SCENARIO_SESSION_H

#include "authoring/stack.h"
#include "cli/scenario/files.h"
#include "cli/scenario/loudness.h"
#include "cli/scenario/scenario.h"
#include "cli/scenario/slow_disk.h"
#include "segue/segue.h"

enum { TICK_RATE = 60, MAX_STEMS = 256 };

typedef enum session_result {
    RESULT_TRACE,
    RESULT_STATS,
    RESULT_RECORDING,
    RESULT_AUDIO,
    RESULT_PLOT,
    RESULT_COUNT
} session_result;

typedef void (*session_warn_fn)(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct session_options {
    const char *content;
    char **with;                   /* null, or the packages that are laid over it */
    const segue_output *output;    /* null: offline */
    const segue_live_config *link; /* null: no live link */
    uint32_t rate;
    segue_speakers speakers;
    bool has_speakers; /* they were given, so a recording's own do not count */
    char *cpu;
    char *log;                   /* channels, with commas between them */
    char *results[RESULT_COUNT]; /* the path of each that is wanted */
    segue_log_fn print_log;
    session_warn_fn warn;
    void (*forgive)(const GError *failure); /* null, or told of a failure that would otherwise end the run */
} session_options;

typedef void (*session_event_fn)(void *user, const segue_event *event);

struct scenario_session {
    segue_engine *engine;
    const scenario_script *scenario; /* null in the console */
    uint32_t rate;
    uint64_t now;    /* scenario time */
    uint64_t origin; /* the render frame at which it began */
    uint64_t end;    /* events after this time are left out */
    authoring_stack *content;
    slow_disk *disk;
    segue_mounts *mounts;
    GString *mount_lines; /* for the recording, since the engine knows nothing of mounts */
    GHashTable *voices;   /* from names to handles */
    GHashTable *ducks;
    GHashTable *saves;  /* the files that commands checked so far will write */
    GHashTable *loaded; /* the IDs that stay loaded until the end */
    GHashTable *needed; /* from each ID that is yet to be loaded to the first command that needs it */
    GArray *events;     /* polled and not yet reported */
    segue_log_fn print_log;
    session_warn_fn warn;
    void (*forgive)(const GError *failure);
    session_event_fn on_event;
    void *on_event_user;
    output_file results[RESULT_COUNT + MAX_STEMS]; /* the stems follow the others */
    const loudness_meter *loudness;                /* of a render; else null */
    double engine_seconds;
};

/* Opens the engine and the results. */
scenario_session *session_open(const session_options *options, GError **error);

/* Drops the results, unless they were published. */
void session_close(scenario_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scenario_session, session_close)

/* Moves scenario time on to `frame`, and updates the engine with that frame's tick. */
bool session_update(scenario_session *session, uint64_t frame, GError **error);

/* Runs the commands that are due now and moves `next` past them. A refusal is a warning, unless it had to succeed. */
bool session_run_due(scenario_session *session, const scenario_command **next, const scenario_command *last,
                     GError **error);

/* Passes the events so far to the trace and to `on_event`. Apart from updating, so that it can be left untimed. */
void session_report_events(scenario_session *session);

/* Writes the statistics and the recording, and publishes every result. */
bool session_publish(scenario_session *session, GError **error);

/* Whether an engine call succeeded; if not, the error is the engine's own message. */
bool session_did(scenario_session *session, segue_status status, GError **error);

/* Loads definitions and waits for them. After a failure there is no lease to release. */
bool session_load(scenario_session *session, const char *const *ids, size_t count, segue_lease *lease, GError **error);

/* Scenario time stands still in a call that blocks, so a stall would never end: lift them all around such a call. */
void session_lift_stalls(scenario_session *session, bool lifted);

/* Waits for a lease, through any stall. */
bool session_wait(scenario_session *session, segue_lease lease, GError **error);

/* A command's path, made absolute. Free it with g_free. */
char *session_path(const scenario_session *session, const char *path);

/* Puts the scenario's name and the command's line in front of an error. */
void session_locate_error(const scenario_session *session, const scenario_command *command, GError **error);

/* Turns a render frame into scenario time. */
uint64_t session_time_of(const scenario_session *session, uint64_t frame);

segue_stats session_stats(const scenario_session *session);

/* The CPU time of the calling thread. */
double thread_seconds(void);

#endif
