#include "cli/console.h"

#include "cli/print.h"
#include "cli/progress.h"
#include "cli/scenario/values.h"
#include "system/process.h"

#include <string.h>

#define WIPE_LINE "\r\033[K"

enum { MAX_LINE_BYTES = 65536, FRAME_MS = 5, SECONDS_AFTER_PIPE = 2, USAGE_WIDTH = 44 };

typedef struct cli_console {
    live_run *live;
    GString *line;
    bool is_terminal;
    bool needs_prompt;
    bool input_ended;
    bool ended;
} cli_console;

static void print_verb(const scenario_verb *verb) {
    if (!verb->summary) {
        return;
    }
    g_autofree char *usage = verb_usage(verb);
    if (strlen(usage) >= USAGE_WIDTH) {
        cli_print("%s", usage);
        *usage = '\0';
    }
    cli_print("%-*s%s", USAGE_WIDTH, usage, verb->summary);
}

static void print_help(const char *topic) {
    const scenario_verb *verb = topic ? verb_find(topic) : NULL;
    if (verb) {
        print_verb(verb);
        return;
    }
    for (size_t i = 0; verb_at(i); i++) {
        print_verb(verb_at(i));
    }
    cli_print("%-*s%s", USAGE_WIDTH, "list", "name what there is to play");
    cli_print("%-*s%s", USAGE_WIDTH, "help [COMMAND]", "show this");
}

static void print_definitions(segue_engine *engine) {
    segue_resource_info info = SEGUE_INIT(segue_resource_info);
    for (size_t i = 0; segue_inspect_resource(engine, i, &info); i++) {
        if (strcmp(info.kind, "audio-source") != 0) {
            cli_print("%-12s%s", info.kind, info.id);
        }
    }
}

static bool run_words(cli_console *console, word_list words, GError **error) {
    word_list rest = words;
    const char *first = word_list_take(&rest);
    uint64_t time = 0;
    if (!first) {
        return true;
    }
    if (strcmp(first, "help") == 0) {
        print_help(word_list_take(&rest));
    } else if (strcmp(first, "list") == 0) {
        print_definitions(console->live->session->engine);
    } else if (strcmp(first, "quit") == 0 || strcmp(first, "exit") == 0) {
        console->ended = true;
    } else if (parse_time(first, console->live->session->rate, MAX_SCENARIO_SECONDS, &time, NULL)) {
        return scenario_fail(
            error, SEGUE_BAD_CONTENT,
            "commands run as they are typed, so leave the time out; `segue play DIR -` reads a scenario");
    } else {
        return live_run_command(console->live, words, &console->ended, error);
    }
    return true;
}

static void run_line(cli_console *console) {
    g_autoptr(GError) error = NULL;
    word_list words;
    if (console->line->len > MAX_LINE_BYTES) {
        cli_fail("the line is longer than the limit of %d bytes", MAX_LINE_BYTES);
    } else if (!split_words(console->line->str, &words, &error) || !run_words(console, words, &error)) {
        cli_fail("%s", error->message);
    }
    g_string_truncate(console->line, 0);
    console->needs_prompt = true;
}

/* Waits for a game frame's time at most. */
static void take_input(cli_console *console) {
    char bytes[SYSTEM_INPUT_BYTES];
    size_t count = 0;
    if (!system_read_input(FRAME_MS, bytes, &count)) {
        return;
    }
    for (size_t i = 0; i < count && !console->ended; i++) {
        if (bytes[i] == '\n') {
            run_line(console);
        } else if (console->line->len <= MAX_LINE_BYTES) {
            g_string_append_c(console->line, bytes[i]);
        }
    }
    if (count == 0) {
        console->input_ended = true;
        run_line(console);
    }
}

/* Null for an event that is not worth a line. */
static char *describe_outcome(const segue_event *event) {
    switch (event->type) {
    case SEGUE_EVENT_PLAY:
        return event->status == SEGUE_OK ? g_strconcat("plays ", event->name, NULL)
                                         : g_strconcat("refused: ", segue_status_name(event->status), NULL);
    case SEGUE_EVENT_MUSIC_REQUEST:
        return event->reason == SEGUE_REASON_QUEUED ? g_strdup("queued behind the current track") : NULL;
    case SEGUE_EVENT_MUSIC_START:
        return g_strdup("started");
    case SEGUE_EVENT_MUSIC_END:
        return g_strdup("ended");
    case SEGUE_EVENT_SECTION:
        return g_strconcat("section ", event->name, NULL);
    default:
        return NULL;
    }
}

static void print_outcome(void *user, const segue_event *event) {
    cli_console *console = user;
    g_autofree char *outcome = describe_outcome(event);
    if (outcome) {
        if (console->is_terminal) {
            fputs(WIPE_LINE, stderr);
        }
        cli_print("%s: %s", event->id, outcome);
        console->needs_prompt = true;
    }
}

static bool run_console(cli_console *console, GError **error) {
    while (!console->ended && !console->input_ended && !system_interrupted()) {
        if (!live_update(console->live, error)) {
            return false;
        }
        fflush(stdout);
        if (console->is_terminal && console->needs_prompt) {
            fputs("segue> ", stderr);
        }
        console->needs_prompt = false;
        take_input(console);
    }
    if (console->is_terminal && !console->ended) {
        fputc('\n', stderr);
    }
    /* A pipe ends as soon as its last command is read, before that has been heard. */
    return console->is_terminal || console->ended || live_wait_for_silence(console->live, SECONDS_AFTER_PIPE, error);
}

bool cli_run_console(live_run *live, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    cli_console console = {.live = live, .line = line, .is_terminal = system_is_terminal(stdin), .needs_prompt = true};
    if (console.is_terminal) {
        cli_note(
            "Type commands such as `play ID` and `music ID`. `list` names the IDs, `help` the rest; Ctrl-D leaves.");
    }
    live->waits_for_device = true;
    live->session->on_event = print_outcome;
    live->session->on_event_user = &console;
    bool succeeded = run_console(&console, error);
    live->session->on_event = NULL;
    return succeeded;
}
