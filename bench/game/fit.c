/* The memory and time that a real game's sounds take to load, beside libvorbis's time for the samples that are kept. */
#include "../figures.h"
#include "audio.h"

#include "content/residency.h"

#include <math.h>

enum { ROUNDS = 7 };

static const char AMBIENCE[] = "tracks/cave/beneath_the_rabbit_hole.ogg";

static size_t frames_kept(const clip_format *format) {
    const segue_audio_info info = {.frames = format->frames, .rate = format->rate, .channels = format->channels};
    const sg_residency residency = sg_residency_of(&(sg_usage){.rate = 1}, &info, RATE);
    return residency.streamed ? (size_t)residency.head_frames : format->frames;
}

static double time_libvorbis(const GPtrArray *paths, double *pcm_bytes) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    const double began = process_seconds();
    *pcm_bytes = 0;
    for (guint i = 0; i < paths->len; i++) {
        OggVorbis_File file;
        const clip_format format = game_open(paths->pdata[i], &file);
        const size_t frames = frames_kept(&format);
        g_ptr_array_add(kept, g_new(int16_t, frames * format.channels));
        game_read(&file, kept->pdata[i], frames);
        ov_clear(&file);
        *pcm_bytes += (double)format.frames * format.channels * format.sample_bytes;
    }
    return process_seconds() - began;
}

static double time_segue(const content *folder, double *growth) {
    segue_engine *engine = content_open_unloaded(folder, SEGUE_WORK_THREADS);
    const double unloaded = (double)stats_of(engine).memory_bytes;
    const double began = process_seconds();
    must(engine, segue_load_all(engine));
    const double seconds = process_seconds() - began;
    *growth = (double)stats_of(engine).memory_bytes_peak - unloaded;
    segue_close(engine);
    return seconds;
}

static game_load measure_load(const GPtrArray *paths) {
    game_load load = {.sounds = paths->len, .seconds = INFINITY, .codec_seconds = INFINITY};
    content folder = content_create();
    for (size_t i = 0; i < paths->len; i++) {
        g_autofree char *id = g_strdup_printf("sound-%zu", i);
        game_add_source(&folder, i, paths->pdata[i]);
        content_add_definition(&folder, "sound", id, "\"version\": 1, \"variations\": [\"audio-%zu\"]", i);
    }
    content_finish(&folder, 0, 0, 0);
    for (int round = 0; round < ROUNDS; round++) {
        load.seconds = fmin(load.seconds, time_segue(&folder, &load.bytes));
        load.codec_seconds = fmin(load.codec_seconds, time_libvorbis(paths, &load.pcm_bytes));
    }
    content_remove(&folder);
    return load;
}

void measure_fit(figures *results) {
    g_autoptr(GPtrArray) sounds = game_list_sounds();
    g_autoptr(GPtrArray) ambience = g_ptr_array_new();
    g_ptr_array_add(ambience, (char *)AMBIENCE);
    results->game_loads[GAME_SOUNDS] = measure_load(sounds);
    results->game_loads[GAME_AMBIENCE] = measure_load(ambience);
}
