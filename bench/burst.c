/* The slowest block: one in which many sounds start, a cue changes its section, and a reload arrives. */
#include "content.h"
#include "figures.h"

#include "support/signals.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 128, LOOPS = 56, LAYERS = 8, BLOCKS_TIMED = 16, BURSTS = 15 };

enum { BEATS_A_MINUTE = 300, BAR_FRAMES = 4 * 60 * RATE / BEATS_A_MINUTE };

static void add_cue(content *folder) {
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int i = 0; i < LAYERS; i++) {
        g_autofree char *stem = g_strdup_printf("stem-%d", i);
        g_autofree float *samples = noise_signal(BAR_FRAMES, 2, (uint64_t)i);
        bytes wav = wav_of(samples, BAR_FRAMES, 2, RATE, sizeof *samples);
        content_add(folder, "audio-source", stem, "wav", wav.data, wav.length);
        free(wav.data);
        g_string_append_printf(layers, "%s{\"name\": \"%s\", \"source\": \"%s\"}", i ? "," : "", stem, stem);
    }
    content_add_definition(folder, "music", "cue",
                           "\"version\": 2, \"gain\": 0.1, \"tempo\": {\"numerator\": %d}, \"sections\": ["
                           "{\"name\": \"a\", \"loop\": {\"bars\": 1}, \"layers\": [%s]},"
                           "{\"name\": \"b\", \"loop\": {\"bars\": 1}, \"layers\": [%s]}],"
                           "\"transitions\": [{\"on\": \"beat\", \"fade_out_ms\": 100}]",
                           BEATS_A_MINUTE, layers->str, layers->str);
}

/* Every sound and the reverb differ from one round to the next. The first sounds are loops. */
static void write_content(content *folder, const scene *stage, int round) {
    g_string_truncate(folder->entries, 0);
    folder->filtered = true;
    folder->reverb = USUAL_REVERB;
    folder->reverb.send += 0.1F * (float)(round % 2);
    folder->reverb.size += 0.1F * (float)(round % 2);
    for (size_t i = 0; i < stage->clip_count; i++) {
        const size_t frames = RATE / 2;
        bytes wav = wav_of(stage->clips[i], frames, 1, RATE, sizeof(int16_t));
        content_add_sound(folder, i, &(sound_file){"wav", wav, 1, i < LOOPS ? frames : 0, NULL});
        free(wav.data);
    }
    add_cue(folder);
    content_finish(folder, 0, 0, 4 * LAYERS);
}

static double render_block(segue_engine *engine) {
    float samples[2 * BLOCK];
    must(engine, segue_update(engine, 0));
    const double began = cpu_seconds();
    segue_render(engine, samples, BLOCK);
    return cpu_seconds() - began;
}

static void play_voices(segue_engine *engine, const scene *stage, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        char sound[32];
        g_snprintf(sound, sizeof sound, "sound-%zu", i);
        play_voice(engine, stage, i, sound);
    }
}

static segue_music_info music_of(segue_engine *engine) {
    segue_music_info info = SEGUE_INIT(segue_music_info);
    must(engine, segue_get_music_info(engine, &info));
    return info;
}

static void reload(segue_engine *engine) {
    segue_lease lease;
    must(engine, segue_reload(engine, &lease));
    must(engine, segue_wait_lease(engine, lease));
    must(engine, segue_release_lease(engine, lease));
}

/* Asks for a section, and renders up to the block in which it begins. */
static void approach_change(segue_engine *engine, segue_music music, const char *section) {
    must(engine, segue_set_music_state(engine, music, section));
    while (g_strcmp0(music_of(engine).next_section, section) != 0 ||
           stats_of(engine).frame + BLOCK <= music_of(engine).next_frame) {
        render_block(engine);
    }
}

static double time_burst(segue_engine *engine, const scene *stage, const char *section) {
    const bool was_there = g_str_equal(music_of(engine).section, section);
    double slowest = 0;
    reload(engine);
    play_voices(engine, stage, LOOPS, BURST);
    for (int block = 0; block < BLOCKS_TIMED; block++) {
        slowest = fmax(slowest, render_block(engine));
    }
    if (was_there || !g_str_equal(music_of(engine).section, section) || stats_of(engine).voices != LOOPS + BURST) {
        g_error("the sounds have not started with the change of section");
    }
    return slowest;
}

void measure_burst(figures *results) {
    scene *stage = scene_of_workload(W4, LOOPS + BURST);
    for (size_t i = 0; i < stage->voice_count; i++) {
        stage->voices[i].from_frame = 0;
    }
    content folder = content_create();
    write_content(&folder, stage, 0);
    segue_engine *engine = content_open(&folder, SEGUE_WORK_IN_UPDATE);
    segue_music music;
    must(engine, segue_request_music(engine, "cue", NULL, &music));
    play_voices(engine, stage, 0, LOOPS);
    double slowest[BURSTS];
    for (int round = 0; round < BURSTS; round++) {
        while (stats_of(engine).voices > LOOPS || !music_of(engine).started) {
            render_block(engine);
        }
        write_content(&folder, stage, round + 1);
        approach_change(engine, music, round % 2 ? "a" : "b");
        slowest[round] = time_burst(engine, stage, round % 2 ? "a" : "b");
    }
    qsort(slowest, BURSTS, sizeof *slowest, ascending);
    results->burst_seconds = slowest[BURSTS / 2];
    segue_close(engine);
    content_remove(&folder);
    scene_free(stage);
}
