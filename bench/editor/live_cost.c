/* What the link adds to an engine's time. The game runs by the clock, since a call that wakes to cold caches takes
 * several times as long as one in a tight loop, and the link's share is not the same in both. */
#include "live.h"

#include "base/thread.h"
#include "dsp/loudness.h"
#include "link/client.h"

#include <pthread.h>
#include <stdio.h>

enum { WARM_UP_SECONDS = 200, ROUNDS = 7, ROUND_SECONDS = 2 };
enum { PLAIN, OPEN, CONNECTED, WAYS };

/* Each in microseconds for a second of sound. The link's work within updates is told from theirs by a difference. That
 * would not do for the mix, whose time differs by more than the link's from one engine to the next, with where its
 * clips lie. So the one part that runs with the mix, the loudness meter, is timed as a second one beside it. */
enum { UPDATES, MIX, METER, OWN_THREAD, PARTS };

static struct race {
    player players[WAYS];
    sg_loudness meter;
    sg_planes metered;
    gint64 next_call;
    double *round; /* its parts */
    double rounds[WAYS][ROUNDS][PARTS];
    pthread_t client_thread;
    bool is_greeted;
    int is_over; /* atomic */
} race;

static void add_time(int part, uint64_t began) {
    race.round[part] += (double)(sg_now() - began) / 1e3 / ROUND_SECONDS;
}

static void timed_update(void *engine, const scene *stage, uint64_t tick) {
    const uint64_t began = sg_now();
    segue_contestant.update(engine, stage, tick);
    add_time(UPDATES, began);
}

static void paced_render(void *engine, float *samples) {
    sleep_until(race.next_call += (gint64)G_USEC_PER_SEC * CALL_FRAMES / RATE);
    uint64_t began = sg_now();
    segue_contestant.render(engine, samples);
    add_time(MIX, began);
    memcpy(&race.metered, samples, sizeof race.metered.front);
    began = sg_now();
    for (int block = 0; block < CALL_FRAMES / SG_BLOCK; block++) {
        sg_loudness_run(&race.meter, &race.metered, 2);
    }
    add_time(METER, began);
}

/* Of the threads that are neither the game's nor the client's. The engine's workers have nothing to do. */
static double seconds_of_other_threads(void) {
    clockid_t clock = 0;
    struct timespec client;
    pthread_getcpuclockid(race.client_thread, &clock);
    clock_gettime(clock, &client);
    return process_seconds() - cpu_seconds() - (double)client.tv_sec - (double)client.tv_nsec * 1e-9;
}

/* With many voices the warm-up fills the recording, which then has to drop a command for each that it takes. */
static gpointer run_game(G_GNUC_UNUSED gpointer unused) {
    contestant paced = segue_contestant;
    paced.update = timed_update;
    paced.render = paced_render;
    player_run(&race.players[CONNECTED], (size_t)WARM_UP_SECONDS * RATE, NULL);
    for (int turn = 0; turn < ROUNDS * WAYS; turn++) {
        player *each = &race.players[turn % WAYS];
        each->who = &segue_contestant;
        player_run(each, RATE / 5, NULL);
        each->who = &paced;
        race.round = race.rounds[turn % WAYS][turn / WAYS];
        race.next_call = g_get_monotonic_time();
        const double before = seconds_of_other_threads();
        player_run(each, (size_t)ROUND_SECONDS * RATE, NULL);
        race.round[OWN_THREAD] = (seconds_of_other_threads() - before) * 1e6 / ROUND_SECONDS;
    }
    g_atomic_int_set(&race.is_over, 1);
    g_main_context_wakeup(NULL);
    return NULL;
}

static double median_of(int way, int part) {
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        times[round] = race.rounds[way][round][part];
    }
    qsort(times, ROUNDS, sizeof *times, ascending);
    return times[ROUNDS / 2];
}

static void print_costs(const char *name, size_t voices) {
    const double whole = median_of(PLAIN, UPDATES) + median_of(PLAIN, MIX);
    const struct {
        const char *name;
        double more;
    } costs[] = {{"open", median_of(OPEN, UPDATES) - median_of(PLAIN, UPDATES)},
                 {"connected", median_of(CONNECTED, UPDATES) - median_of(PLAIN, UPDATES)},
                 {"loudness", median_of(CONNECTED, METER)},
                 {"its own thread", median_of(CONNECTED, OWN_THREAD)}};
    printf("%s, %zu voices: %.0f µs for a second of sound\n", name, voices, whole);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        printf("  %s: %+.0f µs, %+.1f%%\n", costs[i].name, costs[i].more, 100 * costs[i].more / whole);
    }
}

static void on_greeted(G_GNUC_UNUSED void *user, G_GNUC_UNUSED const char *name) {
    race.is_greeted = true;
}

static void on_reported(G_GNUC_UNUSED void *user, G_GNUC_UNUSED json_t *report, G_GNUC_UNUSED GBytes *text) {
}

static void on_ended(G_GNUC_UNUSED void *user, const char *cause) {
    g_error("%s", cause);
}

static link_client *open_players(const scene *stage) {
    race.players[PLAIN] = player_open(&segue_contestant, stage);
    open_engine = open_live;
    race.players[CONNECTED] = player_open(&segue_contestant, stage);
    g_autoptr(GPtrArray) games = link_find_games();
    race.players[OPEN] = player_open(&segue_contestant, stage);
    open_engine = segue_open;
    link_client *client =
        link_client_new(games->pdata[0], (link_listener){NULL, on_greeted, on_reported, NULL, NULL, on_ended});
    while (!race.is_greeted) {
        player_run(&race.players[CONNECTED], CALL_FRAMES, NULL);
        g_main_context_iteration(NULL, FALSE);
    }
    link_client_want_loudness(client, true);
    return client;
}

void measure_cost(const char *name, scene *stage) {
    sg_heap heap;
    sg_dsp *dsp = NULL;
    sg_heap_init(&heap, NULL);
    if (sg_dsp_create(&heap, NULL, &dsp, NULL) != SEGUE_OK) {
        g_error("out of memory");
    }
    race = (struct race){.client_thread = pthread_self()};
    sg_loudness_init(&race.meter, dsp, RATE);
    link_client *client = open_players(stage);
    GThread *game = g_thread_new("game", run_game, NULL);
    while (!g_atomic_int_get(&race.is_over)) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_thread_join(game);
    link_client_free(client);
    print_costs(name, stage->voice_count);
    for (int way = 0; way < WAYS; way++) {
        segue_contestant.close(race.players[way].mixer);
    }
    sg_dsp_destroy(&heap, dsp);
    scene_free(stage);
}
