#include "content.h"
#include "figures.h"
#include "game/audio.h"

#include <stdio.h>
#include <string.h>

typedef struct part {
    const char *name;
    const char *title;
    void (*measure)(figures *results);
    void (*report)(const figures *results, GString *out);
} part;

static void note_setting(figures *results) {
    content empty = content_create();
    content_finish(&empty, 0, 0, 0);
    segue_engine *engine = content_open(&empty, SEGUE_WORK_OFFLINE);
    results->cpu = g_intern_string(stats_of(engine).cpu);
    segue_close(engine);
    content_remove(&empty);
}

static const part PARTS[] = {
    {"setting", "Setting", note_setting, report_setting},
    {"speed", "CPU time for each voice and frame, how many times Segue's that is, and bytes a sample", measure_speed,
     report_speed},
    {"reverb", "W6: a stereo reverb", measure_reverb, report_reverb},
    {"space", "W5: filters, sends and a reverb. W7: headphones", measure_space, report_space},
    {"curves", "W8: curves", measure_curves, report_curves},
    {"quality", "Sound quality of a pitched voice", measure_quality, report_quality},
    {"voices", "Other costs of voices", measure_voice_costs, report_voice_costs},
    {"sounds", "Sounds by their `load`", measure_sounds, report_sounds},
    {"streams", "Streams", measure_streams, report_streams},
    {"loading", "CPU time for content", measure_loading, report_loading},
    {"fit", "SuperTuxKart's sounds, as they load", measure_fit, report_fit},
    {"race", "A race with SuperTuxKart's audio", measure_race, report_race},
    {"targets", "Targets", NULL, report_targets},
};

static const part *find_part(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        if (PARTS[i].measure && g_str_equal(PARTS[i].name, name)) {
            return &PARTS[i];
        }
    }
    return NULL;
}

static void run_part(const part *which, figures *results) {
    printf("%s\n\n", which->title);
    fflush(stdout);
    if (!game_folder && (which->measure == measure_fit || which->measure == measure_race)) {
        printf("It needs --game.\n\n");
        return;
    }
    if (which->measure) {
        which->measure(results);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    which->report(results, text);
    printf("%s\n", text->str);
}

/* The page has a pair of comments around each part's figures. */
static gboolean fill_in(const GMatchInfo *match, GString *page, gpointer results) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append_printf(page, "<!-- figures: %s -->\n", name);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        if (g_str_equal(PARTS[i].name, name)) {
            PARTS[i].report(results, page);
        }
    }
    g_string_append(page, "<!-- end -->");
    return FALSE;
}

static bool write_docs(const char *folder, figures *results, GError **error) {
    g_autofree char *page_path = g_build_filename(folder, "performance.md", NULL);
    g_autofree char *chart_path = g_build_filename(folder, "performance.svg", NULL);
    g_autofree char *old_page = NULL;
    if (!g_file_get_contents(page_path, &old_page, NULL, error)) {
        return false;
    }
    g_autoptr(GRegex) marked = g_regex_new("<!-- figures: (\\w+) -->.*?<!-- end -->", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *page = g_regex_replace_eval(marked, old_page, -1, 0, 0, fill_in, results, error);
    g_autofree char *chart = draw_chart(results);
    return page && g_file_set_contents(page_path, page, -1, error) && g_file_set_contents(chart_path, chart, -1, error);
}

static int complain(const char *message) {
    fprintf(stderr, "segue_bench: %s\n", message);
    return 1;
}

int main(int argc, char **argv) {
    figures results = {.rounds = 19};
    g_unsetenv("LD_PRELOAD"); /* another OpenAL is for this program, not for the commands that it times */
    g_autofree char *only = NULL;
    g_autofree char *docs = NULL;
    g_autofree char *plots = NULL;
    const GOptionEntry options[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &only,
         "Measure speed, reverb, space, curves, quality, voices, sounds, streams, loading, fit or race alone", "PART"},
        {"game", 0, 0, G_OPTION_ARG_FILENAME, &game_folder, "The data folder of SuperTuxKart", "DIR"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &results.rounds, "Take the best of this many rounds (19)", "N"},
        {"cpu", 0, 0, G_OPTION_ARG_STRING, &chosen_cpu, "Use these kernels instead of the fastest", "NAME"},
        {"docs", 0, 0, G_OPTION_ARG_FILENAME, &docs, "Rewrite the figures and the chart in this folder", "DIR"},
        {"plot-reverbs", 0, 0, G_OPTION_ARG_FILENAME, &plots, "Only draw the reverbs' responses, as SVG", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- measures Segue beside FAudio and OpenAL Soft");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        return complain(error->message);
    }
    if (argc > 1 || results.rounds < 1 || (only && (docs || !find_part(only))) || (docs && !game_folder)) {
        return complain("--only takes a part's name, --docs needs --game and all parts, and --rounds is at least 1");
    }
    if (plots) {
        g_autofree char *chart = draw_reverbs();
        return g_file_set_contents(plots, chart, -1, &error) ? 0 : complain(error->message);
    }
    for (const part *each = PARTS; each < PARTS + G_N_ELEMENTS(PARTS); each++) {
        if (!only || each == PARTS || each == find_part(only)) {
            run_part(each, &results);
        }
    }
    return docs && !write_docs(docs, &results, &error) ? complain(error->message) : 0;
}
