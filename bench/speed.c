/* The contestants take turns, round after round, so that whatever else the machine does falls on them alike. */
#include "figures.h"

#include "support/tones.h"

#include <math.h>

enum { ROUND_FRAMES = 19200 }; /* a whole number of ticks, and of everyone's calls */

const contestant *const contestants[CONTESTANTS] = {
    &segue_contestant,
    &faudio_contestant,
    &openal_linear_contestant,
    &openal_sinc_contestant,
};

/* The output's level against that of all the voices' gains. Pan and distance laws differ, but not with the crowd. */
static double relative_level(player *self) {
    const size_t frames = 3 * ROUND_FRAMES;
    g_autofree float *left = g_new(float, frames);
    player_run(self, frames, left);
    double power = 0;
    for (size_t i = 0; i < self->stage->voice_count; i++) {
        power += pow(self->stage->voices[i].gain, 2) / 24; /* the clips' noise, against a full-scale sine */
    }
    return level_db(left, frames - RATE, frames) - 10 * log10(power);
}

static void check_level(player *self, double *level_of_few, int crowd) {
    double level = relative_level(self);
    if (crowd == FEW) {
        *level_of_few = level;
    }
    if (!(level > -8 && fabs(level - *level_of_few) < 0.75)) {
        g_error("%s does not mix all of %zu voices: its level is %.1f dB, and %.1f dB with a few", self->who->name,
                self->stage->voice_count, level, *level_of_few);
    }
}

static void race(figures *results, workload kind, int crowd, double *levels_of_few) {
    scene *stage = scene_of_workload(kind, CROWD_VOICES[crowd]);
    double *best = results->speed[kind][crowd];
    player players[CONTESTANTS];
    for (int who = 0; who < CONTESTANTS; who++) {
        size_t before = malloc_bytes();
        players[who] = player_open(contestants[who], stage);
        check_level(&players[who], &levels_of_few[who], crowd);
        double held = ((double)malloc_bytes() - (double)before) / (double)(stage->clip_count * scene_clip_bytes(stage));
        results->memory[kind][crowd][who] = (held + contestants[who]->borrows_clips) * stage->format.sample_bytes;
        best[who] = INFINITY;
    }
    for (int round = 0; round < results->rounds; round++) {
        for (int who = 0; who < CONTESTANTS; who++) {
            best[who] = fmin(best[who], player_time(&players[who], (crowd == FEW ? 4 : 1) * (size_t)ROUND_FRAMES));
        }
    }
    for (int who = 0; who < CONTESTANTS; who++) {
        contestants[who]->close(players[who].mixer);
    }
    scene_free(stage);
}

void time_in_turns(player *players, size_t count, int rounds, double *best) {
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            double time = player_time(&players[i], ROUND_FRAMES * CROWD_VOICES[MANY] / players[i].stage->voice_count);
            best[i] = round == 0 ? time : fmin(best[i], time);
        }
    }
}

static double measure_growth(int rounds) {
    scene *usual = scene_of_workload(W4, CROWD_VOICES[USUAL]);
    scene *many = scene_of_workload(W4, CROWD_VOICES[MANY]);
    player players[] = {player_open(&segue_contestant, usual), player_open(&segue_contestant, many)};
    double best[] = {0, 0};
    time_in_turns(players, 2, rounds, best);
    segue_contestant.close(players[0].mixer);
    segue_contestant.close(players[1].mixer);
    scene_free(usual);
    scene_free(many);
    return best[1] / best[0];
}

void measure_speed(figures *results) {
    results->crowd_growth = measure_growth(results->rounds);
    for (workload kind = W1; kind < WORKLOADS; kind++) {
        double levels_of_few[CONTESTANTS];
        for (int crowd = FEW; crowd < CROWDS; crowd++) {
            race(results, kind, crowd, levels_of_few);
        }
    }
}
