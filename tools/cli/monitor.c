#include "cli/command.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/scenario/files.h"
#include "link/client.h"
#include "link/tables.h"

#define CLEAR_SCREEN "\033[H\033[J"

enum { TICK_MILLISECONDS = 100, PATIENCE_SECONDS = 10 };
enum { OTHER_LINES = 4 }; /* than the tables': the load, which may wrap, the music and the cursor's */

typedef struct monitor {
    gboolean as_json;
    double seconds; /* to watch for; negative: until Ctrl-C */
    output_file caught;
    link_client *client;
    link_history *history;
    char *name; /* null until the game has greeted */
    GTimer *timer;
    double shown_at;
    bool is_catching, is_done;
    GError *error;
} monitor;

/* Showing. */

static void print_cells(const char *const *cells, const long *widths, int text_columns) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < LINK_COLUMNS; i++) {
        const char *cell = cells[i] ? cells[i] : "";
        int padding = (int)(widths[i] - g_utf8_strlen(cell, -1));
        bool is_text = i < text_columns;
        g_string_append_printf(line, "  %*s%s%*s", is_text ? 0 : padding, "", cell, is_text ? padding : 0, "");
    }
    cli_print("%s", g_strchomp(line->str));
}

static void print_table(const link_form *form, const GArray *rows, guint most) {
    long widths[LINK_COLUMNS] = {0};
    guint count = rows->len <= most + 1 ? rows->len : most;
    for (int i = 0; i < LINK_COLUMNS; i++) {
        widths[i] = form->headings[i] ? g_utf8_strlen(form->headings[i], -1) : 0;
        for (guint row = 0; row < count; row++) {
            const char *cell = g_array_index(rows, link_row, row).cells[i];
            widths[i] = MAX(widths[i], cell ? g_utf8_strlen(cell, -1) : 0);
        }
    }
    cli_print("%s", form->title);
    print_cells(form->headings, widths, form->text_columns);
    for (guint row = 0; row < count; row++) {
        print_cells((const char *const *)g_array_index(rows, link_row, row).cells, widths, form->text_columns);
    }
    if (count < rows->len) {
        cli_print("  and %u more", rows->len - count);
    }
}

/* With its title, its headings, and the line that counts what is left out. */
static guint lines_of(const GArray *rows, guint most) {
    return rows->len == 0 ? 0 : 2 + MIN(rows->len, most + 1);
}

/* Every table is cut to the same number of rows, and where one each is too many, the last tables are left out. */
static void print_tables(GArray *const *tables, guint lines) {
    guint most = 1;
    for (bool grows = true; grows; most += grows) {
        guint needed = 0;
        guint longest = 0;
        for (link_topic topic = 0; topic < LINK_TOPIC_COUNT; topic++) {
            needed += lines_of(tables[topic], most + 1);
            longest = MAX(longest, tables[topic]->len);
        }
        grows = needed <= lines && most < longest;
    }
    for (link_topic topic = 0; topic < LINK_TOPIC_COUNT && lines_of(tables[topic], most) <= lines; topic++) {
        lines -= lines_of(tables[topic], most);
        if (tables[topic]->len > 0) {
            print_table(link_form_of(topic), tables[topic], most);
        }
    }
}

static void print_figures(const monitor *watching) {
    const json_t *report = watching->history->latest;
    bool is_terminal = system_is_terminal(stdout);
    g_autofree char *time = link_describe_time(link_history_end(watching->history));
    g_autofree char *load = link_describe_load(report);
    g_autofree char *music = link_describe_music(report);
    fputs(is_terminal ? CLEAR_SCREEN : "\n", stdout);
    cli_print("%s at %s · %s", watching->name, time, load);
    cli_print("%s", music);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (link_topic topic = 0; topic < LINK_TOPIC_COUNT; topic++) {
        g_ptr_array_add(tables, link_table(topic, watching->history, report));
    }
    guint lines = system_terminal_lines();
    print_tables((GArray *const *)tables->pdata, lines > OTHER_LINES ? lines - OTHER_LINES : G_MAXUINT);
}

/* Listening. */

static void fail(monitor *watching, const char *what, const char *cause) {
    if (!watching->is_done) {
        g_set_error(&watching->error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", what, cause);
    }
    watching->is_done = true;
}

static void on_greeted(void *user, const char *name) {
    monitor *watching = user;
    watching->name = g_strdup(name);
    g_timer_start(watching->timer);
}

static void on_reported(void *user, json_t *report, GBytes *text) {
    monitor *watching = user;
    bool is_first = !watching->history->latest;
    if (watching->as_json) {
        json_dumpf(report, stdout, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
        putchar('\n');
    }
    link_history_add(watching->history, report, text);
    if (!watching->as_json && (is_first || link_history_end(watching->history) >= watching->shown_at + 1)) {
        watching->shown_at = link_history_end(watching->history);
        print_figures(watching);
    }
    watching->is_done |= fflush(stdout) != 0;
}

static void on_caught(void *user, GBytes *scenario, const char *failure) {
    monitor *watching = user;
    if (failure) {
        fail(watching, "nothing was caught", failure);
        return;
    }
    write_to_file(watching->caught.file, g_bytes_get_data(scenario, NULL), g_bytes_get_size(scenario));
    if (outputs_commit(&watching->caught, 1, &watching->error)) {
        cli_note("caught in %s", watching->caught.path);
    }
    watching->is_done = true;
}

static void on_ended(void *user, const char *cause) {
    monitor *watching = user;
    if (!watching->name || watching->caught.file) {
        fail(watching, watching->name ? "nothing was caught" : "cannot connect", cause);
    } else if (!watching->is_done) {
        cli_note("%s", cause);
        watching->is_done = true;
    }
}

static gboolean tick(gpointer user) {
    monitor *watching = user;
    double elapsed = g_timer_elapsed(watching->timer, NULL);
    bool has_run_out = watching->history->latest && watching->seconds >= 0 && elapsed >= watching->seconds;
    if (!watching->history->latest && (system_interrupted() || elapsed > PATIENCE_SECONDS)) {
        fail(watching, "cannot connect", "the game does not answer; it does so only in segue_update");
    } else if ((system_interrupted() || has_run_out) && !watching->is_catching) {
        watching->is_catching = watching->caught.file != NULL;
        watching->is_done |= !watching->is_catching;
        if (watching->is_catching) {
            link_client_catch(watching->client, LINK_HISTORY_SECONDS);
        }
    }
    return G_SOURCE_CONTINUE;
}

static int watch(monitor *watching, const link_game *game) {
    watching->history = link_history_new();
    watching->timer = g_timer_new();
    system_catch_interrupts();
    watching->client =
        link_client_new(game, (link_listener){watching, on_greeted, on_reported, NULL, on_caught, on_ended});
    guint ticker = g_timeout_add(TICK_MILLISECONDS, tick, watching);
    while (!watching->is_done) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_source_remove(ticker);
    link_client_free(watching->client);
    link_history_free(watching->history);
    g_timer_destroy(watching->timer);
    g_free(watching->name);
    return watching->error ? cli_fail("%s", watching->error->message) : CLI_DONE;
}

/* Choosing. */

static bool is_called(const link_game *game, const char *wanted) {
    g_autofree char *process = g_strdup_printf("%" G_GINT64_FORMAT, game->process);
    return !wanted || g_str_equal(wanted, game->name) || g_str_equal(wanted, process) ||
           g_str_equal(wanted, game->place);
}

static void print_games(const GPtrArray *games, void (*print)(const char *format, ...) G_GNUC_PRINTF(1, 2)) {
    for (guint i = 0; i < games->len; i++) {
        const link_game *game = games->pdata[i];
        print("%" G_GINT64_FORMAT ": %s (%s)", game->process, game->name, game->place);
    }
}

/* Null after saying why there is none. */
static link_game *choose_game(const GPtrArray *games, const char *wanted) {
    const char *token = g_getenv(LINK_TOKEN_VARIABLE);
    g_autoptr(GPtrArray) called = g_ptr_array_new();
    for (guint i = 0; i < games->len; i++) {
        if (is_called(games->pdata[i], wanted)) {
            g_ptr_array_add(called, games->pdata[i]);
        }
    }
    if (called->len == 1) {
        return g_atomic_rc_box_acquire(called->pdata[0]);
    }
    if (called->len > 1) {
        cli_fail("%u games are running; name one by its number:", called->len);
        print_games(called, cli_note);
    } else if (wanted && strchr(wanted, ':') && token && *token) {
        return link_game_new(wanted, wanted, token);
    } else if (wanted && strchr(wanted, ':')) {
        cli_fail("%s is none of your games on this machine, so give its token in " LINK_TOKEN_VARIABLE, wanted);
    } else {
        cli_fail("no game%s%s is running with the live link; `segue play DIR --live` starts one",
                 wanted ? " called " : "", wanted ? wanted : "");
    }
    return NULL;
}

static int run(char **argv) {
    monitor watching = {.seconds = -G_MAXDOUBLE};
    gboolean lists = FALSE;
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        {"list", 0, 0, G_OPTION_ARG_NONE, &lists, "Only list the running games", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &watching.as_json, "Write each report as a line of JSON", NULL},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &watching.seconds, "Leave after so long, and not on Ctrl-C", "N"},
        {"catch", 0, 0, G_OPTION_ARG_FILENAME, &out, "On leaving, write the last minutes as a scenario", "OUT"},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(&cli_monitor_command, options, argv);
    if (!operands) {
        return CLI_USAGE;
    }
    if (!(watching.seconds >= 0) && watching.seconds != -G_MAXDOUBLE) {
        return cli_usage_error(&cli_monitor_command, "--seconds is %g; it must be 0 or more", watching.seconds);
    }
    g_autoptr(GPtrArray) games = link_find_games();
    if (lists) {
        print_games(games, cli_print);
        return CLI_DONE;
    }
    g_autoptr(link_game) game = choose_game(games, operands[0]);
    int status = CLI_FAILED;
    if (game) {
        status = output_open(&watching.caught, out, &watching.error) ? watch(&watching, game)
                                                                     : cli_fail("%s", watching.error->message);
    }
    output_close(&watching.caught);
    g_clear_error(&watching.error);
    return status;
}

const cli_command cli_monitor_command = {
    .name = "monitor",
    .operands = "[GAME]",
    .summary = "shows what a running game's audio is doing",
    .details = "The game must have opened the live link. GAME is its name or its number in --list, and is needed only\n"
               "if several run. For one on another machine it is ADDRESS:PORT, with the token in SEGUE_LIVE_TOKEN.",
    .example = "  segue monitor\n"
               "  segue monitor lantern --catch fight.scenario\n"
               "  segue monitor --json --seconds 10",
    .run = run,
};
