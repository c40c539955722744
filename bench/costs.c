/* What a voice costs besides its mixing. */
#include "content.h"
#include "figures.h"

#include <math.h>

enum { BLOCK = 128, BURST_BLOCKS = 8 };

/* Nanoseconds for each frame of the whole scene, which is used up. */
static double time_scene(const figures *results, scene *stage, size_t audible) {
    player self = player_open(&segue_contestant, stage);
    double best = INFINITY;
    for (int round = 0; round < results->rounds; round++) {
        best = fmin(best, player_time(&self, RATE) * (double)stage->voice_count);
    }
    segue_stats stats = stats_of(self.mixer);
    if (stats.voices != stage->voice_count || stats.voices_audible != audible) {
        g_error("%u voices are audible instead of %zu", stats.voices_audible, audible);
    }
    segue_close(self.mixer);
    scene_free(stage);
    return best;
}

static double time_out_of_range(const figures *results, bool moving) {
    scene *stage = scene_of_workload(W2, CROWD_VOICES[MANY]);
    stage->moving = moving;
    scene_place(stage, 2 * FAR);
    return time_scene(results, stage, 0) / (double)CROWD_VOICES[MANY];
}

/* What W2 costs more with voices at that share of the gain, which move too, and for which there are no places. */
static double time_surplus(const figures *results, float share) {
    size_t places = CROWD_VOICES[USUAL];
    scene *crowded = scene_of_workload(W2, CROWD_VOICES[MANY]);
    crowded->audible_count = places;
    for (size_t i = places; i < crowded->voice_count; i++) {
        crowded->voices[i].gain *= share;
    }
    double extra = time_scene(results, crowded, places) - time_scene(results, scene_of_workload(W2, places), places);
    return extra / (double)(CROWD_VOICES[MANY] - places);
}

static double slowest_block(segue_engine *engine) {
    double slowest = 0;
    for (int block = 0; block < BURST_BLOCKS; block++) {
        float samples[2 * BLOCK];
        double began = cpu_seconds();
        segue_render(engine, samples, BLOCK);
        slowest = fmax(slowest, cpu_seconds() - began);
    }
    return slowest;
}

static void time_bursts(figures *results) {
    scene *stage = scene_of_workload(W2, BURST);
    segue_engine *engine = open_scene(stage, false);
    char sounds[BURST][16];
    for (size_t i = 0; i < BURST; i++) {
        g_snprintf(sounds[i], sizeof sounds[i], "sound-%zu", stage->voices[i].clip);
    }
    results->play_seconds = results->burst_seconds = INFINITY;
    for (int round = 0; round < results->rounds; round++) {
        double began = cpu_seconds();
        for (size_t i = 0; i < BURST; i++) {
            play_voice(engine, stage, i, sounds[i]);
        }
        results->play_seconds = fmin(results->play_seconds, (cpu_seconds() - began) / BURST);
        must(engine, segue_update(engine, 0));
        results->burst_seconds = fmin(results->burst_seconds, slowest_block(engine));
        while (stats_of(engine).voices) {
            slowest_block(engine);
            must(engine, segue_update(engine, 0));
        }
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
    results->still_virtual = time_out_of_range(results, false);
    results->moving_virtual = time_out_of_range(results, true);
    results->outranked_virtual = time_surplus(results, 0.25F);
    results->contending_virtual = time_surplus(results, 1);
    time_bursts(results);

    const uint32_t voices = 4096;
    segue_stats smaller = stats_with_room_for(voices);
    results->voice_bytes = (double)(stats_with_room_for(2 * voices).memory_bytes - smaller.memory_bytes) / voices;
    results->clip_bytes = (double)smaller.resident_bytes / MOST_CLIPS;
}
