/* The contestants take turns, round after round, so that whatever else the machine does falls on them alike. */
#include "figures.h"

#include "support/tones.h"

#include <math.h>

enum { ROUND_FRAMES = 19200 }; /* a whole number of ticks, and of everyone's calls */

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

/* One contestant's players, from the smallest crowd to the largest. */
static void open_players(const contestant *who, scene *const *stages, player *players) {
    double levels[CROWDS];
    for (int crowd = FEW; crowd < CROWDS; crowd++) {
        players[crowd] = player_open(who, stages[crowd]);
        levels[crowd] = relative_level(&players[crowd]);
        if (!(levels[crowd] > -8 && fabs(levels[crowd] - levels[FEW]) < 0.75)) {
            g_error("%s does not mix all of %zu voices: its level is %.1f dB, and %.1f dB with a few", who->name,
                    CROWD_VOICES[crowd], levels[crowd], levels[FEW]);
        }
    }
}

static void run_round(player (*players)[CROWDS], double (*best)[CONTESTANTS], bool first) {
    static const size_t LENGTHS[CROWDS] = {8 * ROUND_FRAMES, 2 * ROUND_FRAMES, ROUND_FRAMES};
    for (int crowd = FEW; crowd < CROWDS; crowd++) {
        for (int who = 0; who < CONTESTANTS; who++) {
            double time = player_time(&players[who][crowd], LENGTHS[crowd]);
            best[crowd][who] = first ? time : fmin(best[crowd][who], time);
        }
    }
}

static void race(figures *results, workload kind) {
    scene *stages[CROWDS];
    player players[CONTESTANTS][CROWDS];
    for (int crowd = FEW; crowd < CROWDS; crowd++) {
        stages[crowd] = scene_of_workload(kind, CROWD_VOICES[crowd]);
    }
    for (int who = 0; who < CONTESTANTS; who++) {
        open_players(contestants[who], stages, players[who]);
    }
    for (int round = 0; round < results->rounds; round++) {
        run_round(players, results->speed[kind], round == 0);
    }
    for (int crowd = FEW; crowd < CROWDS; crowd++) {
        for (int who = 0; who < CONTESTANTS; who++) {
            contestants[who]->close(players[who][crowd].mixer);
        }
        scene_free(stages[crowd]);
    }
}

void measure_speed(figures *results) {
    for (workload kind = W1; kind < WORKLOADS; kind++) {
        race(results, kind);
    }
}
