/* Measures what the live link costs a game, and how long an edit takes from the editor's model to the game's output. */
#include "live.h"

#include "segue/live.h"

segue_status open_live(const segue_config *config, segue_engine **engine, segue_error *error) {
    return segue_open_live(config, NULL, engine, error);
}

void sleep_until(gint64 time) {
    g_usleep((gulong)MAX(time - g_get_monotonic_time(), 0));
}

static gboolean keep_waking(G_GNUC_UNUSED gpointer unused) {
    return G_SOURCE_CONTINUE;
}

static scene *with_effects(scene *stage) {
    stage->filtered = true;
    stage->reverb = USUAL_REVERB;
    return stage;
}

static scene *on_headphones(scene *stage) {
    stage->headphones = true;
    return stage;
}

/* `segue-live-bench cost` or `delay` measures only that. */
int main(int argc, char **argv) {
    content home = content_create();
    const char *variables[] = {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_setenv(variables[i], home.folder, TRUE);
    }
    if (argc < 2 || g_str_equal(argv[1], "cost")) {
        measure_cost("W4", scene_of_workload(W4, 256));
        measure_cost("W5", with_effects(scene_of_workload(W4, 256)));
        measure_cost("W7", on_headphones(scene_of_workload(W4, 64)));
        measure_cost("W4", scene_of_workload(W4, 32));
    }
    if (argc < 2 || g_str_equal(argv[1], "delay")) {
        g_timeout_add(10, keep_waking, NULL);
        measure_delay(20);
        measure_delay(10000);
    }
    content_remove(&home);
    return 0;
}
