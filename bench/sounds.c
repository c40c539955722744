/* What each value of a sound's `load` costs. The engine works offline, so that all decoding is on the timing thread. */
#include "content.h"
#include "figures.h"

#include "support/encoders.h"
#include "support/signals.h"

#include <math.h>

enum { SOUNDS = 32, SOURCE_RATE = 44100, SOUND_FRAMES = 10 * SOURCE_RATE, ROUNDS = 5 };

static content sounds_of(const char *load, int format, const bytes *file) {
    content folder = content_create();
    for (size_t i = 0; i < SOUNDS; i++) {
        content_add_sound(&folder, i, &(sound_file){format == WAV ? "wav" : "ogg", *file, 1, SOUND_FRAMES, load});
    }
    content_finish(&folder, 0, 0, 0);
    return folder;
}

static void time_playing(segue_engine *engine, sound_cost *cost) {
    scene *stage = scene_of_workload(W2, SOUNDS);
    player self = {&segue_contestant, stage, engine, 0, 0};
    size_t silent = malloc_bytes();
    for (size_t i = 0; i < SOUNDS; i++) {
        g_autofree char *sound = g_strdup_printf("sound-%zu", i);
        play_voice(engine, stage, i, sound);
    }
    cost->playing = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        cost->playing = fmin(cost->playing, player_time(&self, 2 * RATE));
    }
    cost->voice_bytes = fmax((double)malloc_bytes() - (double)silent, 0) / SOUNDS;
    if (stats_of(engine).voices_audible != SOUNDS) {
        g_error("not every sound is playing");
    }
    scene_free(stage);
}

/* The CPU time and the peak memory of opening and loading a folder. */
static void time_loading(const content *folder, double *seconds, double *memory) {
    *seconds = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double began = cpu_seconds();
        segue_engine *engine = content_open(folder, SEGUE_WORK_OFFLINE);
        *seconds = fmin(*seconds, cpu_seconds() - began);
        *memory = (double)stats_of(engine).memory_bytes_peak;
        segue_close(engine);
    }
}

void measure_sounds(figures *results) {
    const double samples = (double)SOUNDS * SOUND_FRAMES;
    g_autofree float *noise = noise_signal(SOUND_FRAMES, 1, 1);
    g_autofree int16_t *pcm = rounded_to_16_bits(noise, SOUND_FRAMES);
    bytes files[FORMATS] = {wav_of(pcm, SOUND_FRAMES, 1, SOURCE_RATE, sizeof *pcm),
                            encode_vorbis(&(recording){noise, SOUND_FRAMES, 1, SOURCE_RATE, .serial = 1})};
    content empty = content_create();
    content_finish(&empty, 0, 0, 0);
    time_loading(&empty, &results->engine_seconds, &results->engine_bytes);
    content_remove(&empty);
    for (int format = WAV; format < FORMATS; format++) {
        for (int load = 0; load < LOADS; load++) {
            sound_cost *cost = &results->sounds[format][load];
            content folder = sounds_of(LOAD_NAMES[load], format, &files[format]);
            time_loading(&folder, &cost->loading, &cost->bytes);
            cost->loading = (cost->loading - results->engine_seconds) * 1e9 / samples;
            cost->bytes = (cost->bytes - results->engine_bytes) / samples;
            segue_engine *engine = content_open(&folder, SEGUE_WORK_OFFLINE);
            time_playing(engine, cost);
            segue_close(engine);
            content_remove(&folder);
        }
        free(files[format].data);
    }
}
