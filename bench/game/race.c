/* Each mixer plays the race flat out, as it does the other workloads, and then by the clock. There it has its threads,
 * and wakes to cold caches for each call, as in a game. */
#include "../figures.h"
#include "script.h"

#include "support/tones.h"

#include <math.h>

enum { SECONDS = 20, FRAMES = SECONDS * RATE, ROUNDS = 5 };

typedef struct run {
    const racer *driver;
    const contestant *who;
    bool paced;
    float *left;  /* receives one side */
    double share; /* of a core */
    double bytes; /* the most that were held */
} run;

static void play(run *race) {
    _Alignas(64) float samples[2 * MOST_CALL_FRAMES] = {0};
    const size_t before = malloc_bytes();
    const size_t call_frames = race->who->call_frames;
    void *self = race->driver->open(race->who, race->paced);
    const gint64 started_at = g_get_monotonic_time();
    const double began = process_seconds();
    race_tick tick = {0};
    for (uint64_t frame = 0, ticks = 0; frame < FRAMES; frame += call_frames) {
        if (race->paced) {
            g_usleep((gulong)MAX(started_at + (gint64)(frame * G_USEC_PER_SEC / RATE) - g_get_monotonic_time(), 0));
        }
        if (ticks * RATE <= frame * TICKS_A_SECOND) {
            race_script(ticks++, &tick);
            race->driver->update(self, &tick);
        }
        if (frame % RATE < call_frames) {
            race->bytes = fmax(race->bytes, (double)malloc_bytes() - (double)before);
        }
        race->driver->render(self, samples);
        for (size_t i = 0; i < call_frames; i++) {
            race->left[frame + i] = samples[2 * i];
        }
    }
    race->share = (process_seconds() - began) / SECONDS;
    race->driver->close(self);
}

static void *open_nothing(G_GNUC_UNUSED const contestant *who, G_GNUC_UNUSED bool paced) {
    return NULL;
}

static void ignore(G_GNUC_UNUSED void *self, G_GNUC_UNUSED const race_tick *tick) {
}

static void stay_silent(G_GNUC_UNUSED void *self, float *samples) {
    samples[0] = 0;
}

static run play_checked(int who, bool paced) {
    g_autofree float *left = g_new0(float, FRAMES);
    run race = {who == SEGUE ? &segue_racer : &peer_racer, contestants[who], paced, left, 0, 0};
    play(&race);
    if (!(fabs(level_db(left, FRAMES / 2, FRAMES) + 18) < 8)) {
        g_error("%s plays the race at %.1f dB", race.who->name, level_db(left, FRAMES / 2, FRAMES));
    }
    race.left = NULL;
    return race;
}

void measure_race(figures *results) {
    for (int turn = 0; turn < ROUNDS * CONTESTANTS; turn++) {
        race_cost *cost = &results->race[turn % CONTESTANTS];
        cost->share = fmin(turn < CONTESTANTS ? INFINITY : cost->share, play_checked(turn % CONTESTANTS, false).share);
    }
    for (int who = 0; who < CONTESTANTS; who++) {
        const run race = play_checked(who, true);
        results->race[who].paced_share = race.share;
        results->race[who].bytes = race.bytes;
    }
    g_autofree float *left = g_new0(float, FRAMES);
    run empty = {&(racer){open_nothing, ignore, stay_silent, g_free}, &segue_contestant, true, left, 0, 0};
    play(&empty);
    results->race_overhead = empty.share;
}
