/* Measures what the live link costs a game, and how long an edit takes from the editor's model to the game's output. */
#include "model/live.h"

#include "../content.h"
#include "../contestant.h"
#include "dsp/loudness.h"

#include <math.h>
#include <stdio.h>

enum { WARM_UP_ROUNDS = 75, ROUNDS = 20, ROUND_FRAMES = 2 * RATE, EDITS = 40, MANY_SOUNDS = 10000 };
enum { PLAIN, OPEN, WATCHED, WAYS };

static segue_status open_live(const segue_config *config, segue_engine **engine, segue_error *error) {
    return segue_open_live(config, NULL, engine, error);
}

static gboolean keep_waking(G_GNUC_UNUSED gpointer unused) {
    return G_SOURCE_CONTINUE;
}

/* The cost. The game runs many times as fast as it would, so its client reads only between the rounds: else that
 * would take the game's caches as many times as often. */

typedef struct race {
    player players[WAYS];
    double whole; /* of the plain one, at best */
    double updates[WAYS];
    bool is_greeted;
    guint reports;
} race;

static void on_greeted(void *user, G_GNUC_UNUSED const char *name) {
    ((race *)user)->is_greeted = true;
}

static void on_reported(void *user, G_GNUC_UNUSED json_t *report, G_GNUC_UNUSED GBytes *text) {
    ((race *)user)->reports++;
}

static void on_ended(G_GNUC_UNUSED void *user, const char *cause) {
    g_error("%s", cause);
}

/* The link works within updates. They are timed apart from the mix, whose time differs by more than the link's from one
 * engine to the next, with where its clips lie in memory. */
static double update_seconds;

static void timed_update(void *engine, const scene *stage, uint64_t tick) {
    double began = cpu_seconds();
    segue_contestant.update(engine, stage, tick);
    update_seconds += cpu_seconds() - began;
}

/* Both in microseconds for each second of sound. */
typedef struct round_time {
    double whole, updates;
} round_time;

static round_time run_round(player *each) {
    update_seconds = 0;
    double whole = player_time(each, ROUND_FRAMES) * (double)each->stage->voice_count * RATE / 1e3;
    while (g_main_context_iteration(NULL, FALSE)) {
    }
    return (round_time){whole, update_seconds * 1e6 * RATE / ROUND_FRAMES};
}

/* With many voices the warm-up fills the recording, which then has to drop a command for each that it takes. */
static void run_race(race *run) {
    for (int round = 0; !run->is_greeted || round < WARM_UP_ROUNDS; round++) {
        run_round(&run->players[WATCHED]);
    }
    run->reports = 0;
    for (int turn = 0; turn < ROUNDS * WAYS; turn++) {
        round_time time = run_round(&run->players[turn % WAYS]);
        run->updates[turn % WAYS] = turn < WAYS ? time.updates : fmin(run->updates[turn % WAYS], time.updates);
        run->whole = turn % WAYS == PLAIN ? fmin(run->whole, time.whole) : run->whole;
    }
}

static void measure_cost(size_t voices, bool has_effects) {
    scene *stage = scene_of_workload(W4, voices);
    stage->filtered = has_effects;
    stage->reverb = has_effects ? USUAL_REVERB : stage->reverb;
    contestant timed = segue_contestant;
    timed.update = timed_update;
    race run = {.players[PLAIN] = player_open(&timed, stage), .whole = INFINITY};
    open_engine = open_live;
    run.players[WATCHED] = player_open(&timed, stage);
    g_autoptr(GPtrArray) games = link_find_games();
    run.players[OPEN] = player_open(&timed, stage);
    open_engine = segue_open;
    link_client *client =
        link_client_new(games->pdata[0], (link_listener){&run, on_greeted, on_reported, NULL, NULL, on_ended});
    run_race(&run);
    link_client_free(client);
    printf("%s, %zu voices: %.0f µs for a second of sound; %u reports\n", has_effects ? "W5" : "W4", voices, run.whole,
           run.reports);
    for (int way = OPEN; way < WAYS; way++) {
        double more = run.updates[way] - run.updates[PLAIN];
        printf("  %s: %+.0f µs, %+.1f%%\n", way == OPEN ? "open" : "connected", more, 100 * more / run.whole);
    }
    for (int way = 0; way < WAYS; way++) {
        segue_contestant.close(run.players[way].mixer);
    }
    scene_free(stage);
}

/* The one part of the link that runs with the mix, and only while a client shows loudness. */
static void measure_loudness(void) {
    static sg_planes mix = {{{1}, {1}}};
    sg_loudness meter;
    double best = INFINITY;
    sg_loudness_init(&meter, RATE);
    for (int round = 0; round < ROUNDS; round++) {
        const double began = cpu_seconds();
        for (int block = 0; block < RATE / SG_BLOCK; block++) {
            sg_loudness_run(&meter, &mix, 2);
        }
        best = fmin(best, cpu_seconds() - began);
    }
    printf("loudness: %.0f µs more for a second of sound\n", best * 1e6);
}

/* The time from an edit to its sound. The game updates 60 times a second, and renders by the clock. */

typedef struct stage_game {
    segue_engine *engine;
    int is_over;               /* atomic */
    _Atomic gint64 changed_at; /* when its level last began to move */
    _Atomic gint64 steady_at;  /* and came to rest */
} stage_game;

static void sleep_until(gint64 time) {
    g_usleep((gulong)MAX(time - g_get_monotonic_time(), 0));
}

static gpointer run_game(gpointer data) {
    stage_game *game = data;
    for (gint64 next = g_get_monotonic_time(); !g_atomic_int_get(&game->is_over);
         sleep_until(next += G_USEC_PER_SEC / TICKS_A_SECOND)) {
        must(game->engine, segue_update(game->engine, 0));
    }
    return NULL;
}

static gpointer run_output(gpointer data) {
    stage_game *game = data;
    float samples[2 * CALL_FRAMES];
    float level = 0;
    bool was_moving = false;
    for (gint64 next = g_get_monotonic_time(); !g_atomic_int_get(&game->is_over);
         sleep_until(next += (gint64)G_USEC_PER_SEC * CALL_FRAMES / RATE)) {
        segue_render(game->engine, samples, CALL_FRAMES);
        bool is_moving = fabsf(samples[2 * CALL_FRAMES - 1] - level) > 1e-5F;
        level = samples[2 * CALL_FRAMES - 1];
        if (is_moving != was_moving) {
            *(is_moving ? &game->changed_at : &game->steady_at) = g_get_monotonic_time();
        }
        was_moving = is_moving;
    }
    return NULL;
}

#define RUN_UNTIL(condition)                                                                                           \
    while (!(condition)) {                                                                                             \
        g_main_context_iteration(NULL, TRUE);                                                                          \
    }

static void time_edits(ed_model *model, stage_game *game, const char *id, const char *field) {
    double first[EDITS];
    double whole[EDITS];
    for (int i = 0; i < EDITS; i++) {
        gint64 rest = i % 4 == 0 ? G_USEC_PER_SEC / 3 : 0; /* after which the game asks for edits less often */
        gint64 began = g_get_monotonic_time() + rest + g_random_int_range(0, G_USEC_PER_SEC / TICKS_A_SECOND);
        sleep_until(began);
        g_autoptr(json_t) gain = json_real(i % 2 ? 1 : 0.5);
        ED_ACT(model, ED_SET, .id = id, .set = {field, gain, true});
        RUN_UNTIL(game->steady_at > began);
        first[i] = (double)(game->changed_at - began) / 1e3;
        whole[i] = (double)(game->steady_at - began) / 1e3;
    }
    qsort(first, EDITS, sizeof *first, ascending);
    qsort(whole, EDITS, sizeof *whole, ascending);
    printf("  %s of %s: begins after %.0f ms, at worst %.0f; is whole after %.0f, at worst %.0f\n", field, id,
           first[EDITS / 2], first[EDITS - 1], whole[EDITS / 2], whole[EDITS - 1]);
}

static content make_sounds(size_t count) {
    content sounds = content_create();
    float level[2 * CALL_FRAMES];
    for (size_t i = 0; i < G_N_ELEMENTS(level); i++) {
        level[i] = 0.25F;
    }
    bytes wav = wav_of(level, CALL_FRAMES, 2, RATE, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        content_add_sound(&sounds, i, &(sound_file){"wav", wav, 2, CALL_FRAMES, NULL});
    }
    free(wav.data);
    content_finish(&sounds, 0, 0, 0);
    return sounds;
}

static void ignore_changes(G_GNUC_UNUSED void *user, G_GNUC_UNUSED unsigned changes) {
}

static void print_failure(G_GNUC_UNUSED void *user, const char *news, const char *failure) {
    g_printerr("%s %s\n", news, failure ? failure : "");
}

static void measure_delay(size_t count) {
    content sounds = make_sounds(count);
    open_engine = open_live;
    stage_game game = {.engine = content_open(&sounds, SEGUE_WORK_THREADS)};
    must(game.engine, segue_play(game.engine, "sound-0", NULL, &(segue_voice){0}));
    GThread *threads[] = {g_thread_new("game", run_game, &game), g_thread_new("output", run_output, &game)};
    ed_model *model = ed_model_new(segue_silent_output(), (ed_listener){NULL, ignore_changes, print_failure});
    ED_ACT(model, ED_OPEN_FOLDER, .text = sounds.folder);
    RUN_UNTIL(model->live->games->len > 0);
    ED_ACT(model, ED_SELECT, .list = (const char *[]){"sound-0", NULL});
    ED_ACT(model, ED_LINK, .text = ((const link_game *)model->live->games->pdata[0])->place);
    RUN_UNTIL(model->live->is_linked && ed_model_is_idle(model));
    printf("%zu sounds loaded\n", count);
    time_edits(model, &game, "sound-0", "gain");
    time_edits(model, &game, ED_PROFILE_ID, "buses[2].gain");
    ED_ACT(model, ED_QUIT);
    ED_ACT(model, ED_ANSWER, .answer = ED_DISCARD);
    RUN_UNTIL(model->ended);
    ed_model_free(model);
    g_atomic_int_set(&game.is_over, 1);
    g_thread_join(threads[0]);
    g_thread_join(threads[1]);
    segue_close(game.engine);
    content_remove(&sounds);
}

/* `segue-live-bench cost` or `delay` measures only that. */
int main(int argc, char **argv) {
    content home = content_create();
    const char *variables[] = {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_setenv(variables[i], home.folder, TRUE);
    }
    g_timeout_add(10, keep_waking, NULL);
    if (argc < 2 || g_str_equal(argv[1], "cost")) {
        for (int scenes = 0; scenes < 4; scenes++) {
            measure_cost(scenes % 2 ? 256 : 32, scenes >= 2);
        }
        measure_loudness();
    }
    if (argc < 2 || g_str_equal(argv[1], "delay")) {
        measure_delay(20);
        measure_delay(MANY_SOUNDS);
    }
    content_remove(&home);
    return 0;
}
