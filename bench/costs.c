/* What a voice costs besides its mixing. */
#include "content.h"
#include "figures.h"

#include <math.h>

static scene *out_of_range(bool moving) {
    scene *stage = scene_of_workload(W4, CROWD_VOICES[MANY]);
    stage->moving = moving;
    scene_place(stage, 2 * FAR);
    return stage;
}

/* W4 with more voices at that share of the gain, which move too, and for which there are no places. */
static scene *with_surplus(float share) {
    scene *stage = scene_of_workload(W4, CROWD_VOICES[MANY]);
    stage->audible_count = CROWD_VOICES[USUAL];
    for (size_t i = stage->audible_count; i < stage->voice_count; i++) {
        stage->voices[i].gain *= share;
    }
    return stage;
}

static void check_and_close(segue_engine *engine, size_t voices, size_t audible) {
    segue_stats stats = stats_of(engine);
    if (stats.voices != voices || stats.voices_audible != audible) {
        g_error("%u voices are audible instead of %zu", stats.voices_audible, audible);
    }
    segue_close(engine);
}

static void time_virtual_voices(figures *results) {
    scene *stages[VOICE_KINDS] = {scene_of_workload(W4, CROWD_VOICES[USUAL]), out_of_range(false), out_of_range(true),
                                  with_surplus(0.25F), with_surplus(1)};
    player players[VOICE_KINDS];
    double *cost = results->voice_cost;
    for (int kind = 0; kind < VOICE_KINDS; kind++) {
        players[kind] = player_open(&segue_contestant, stages[kind]);
    }
    time_in_turns(players, VOICE_KINDS, 4 * results->rounds, cost);
    for (int kind = 0; kind < VOICE_KINDS; kind++) {
        size_t voices = stages[kind]->voice_count;
        size_t mixed = kind == STILL || kind == MOVING ? 0 : CROWD_VOICES[USUAL];
        if (kind != MIXED) {
            cost[kind] = (cost[kind] * (double)voices - cost[MIXED] * (double)mixed) / (double)(voices - mixed);
        }
        check_and_close(players[kind].mixer, voices, mixed);
        scene_free(stages[kind]);
    }
}

static void time_plays(figures *results) {
    scene *stage = scene_of_workload(W4, BURST);
    segue_engine *engine = open_scene(stage, false);
    char sounds[BURST][16];
    for (size_t i = 0; i < BURST; i++) {
        g_snprintf(sounds[i], sizeof sounds[i], "sound-%zu", stage->voices[i].clip);
    }
    results->play_seconds = INFINITY;
    for (int round = 0; round < results->rounds; round++) {
        double began = cpu_seconds();
        for (size_t i = 0; i < BURST; i++) {
            play_voice(engine, stage, i, sounds[i]);
        }
        results->play_seconds = fmin(results->play_seconds, (cpu_seconds() - began) / BURST);
        do {
            player_run(&(player){&segue_contestant, stage, engine, 0, 0}, CALL_FRAMES, NULL);
        } while (stats_of(engine).voices);
    }
    segue_close(engine);
    scene_free(stage);
}

static segue_stats stats_with_room_for(size_t voices) {
    scene *stage = scene_of_workload(W1, voices);
    segue_engine *engine = open_scene(stage, true);
    segue_stats stats = stats_of(engine);
    segue_close(engine);
    scene_free(stage);
    return stats;
}

void measure_voice_costs(figures *results) {
    time_virtual_voices(results);
    time_plays(results);
    measure_burst(results);

    const uint32_t voices = 4096;
    segue_stats smaller = stats_with_room_for(voices);
    results->voice_bytes = (double)(stats_with_room_for(2 * voices).memory_bytes - smaller.memory_bytes) / voices;
}
