/* A run through most of the engine, whose output has the same hash with every kernel on every platform. It is made
 * plain, and then with every effect on each kind of speakers. It needs no test framework and no threads, so that
 * WebAssembly can run it too. */
#include "base/numbers.h"
#include "segue/segue.h"
#include "support/effects.h"
#include "support/signals.h"

#include <inttypes.h>
#include <stdio.h>

static const uint64_t PINNED = 0x24B27C2CA052A7B0U;
static const uint64_t PINNED_WITH_EFFECTS = 0xA223FF9A55545D0BU;

enum { TICKS = 300, TICKS_WITH_EFFECTS = 80, TICK = 800, LOOPS = 24 };

static project *write_project(void) {
    project *made = project_create((profile_spec){.audible = 20, .streams = 5, .limiter = true});
    project_source(made, "hum", noise_signal(7001, 1, 1), 7001, 1, 48000);
    project_source(made, "wind", noise_signal(5003, 2, 2), 5003, 2, 44100);
    project_source(made, "hit", noise_signal(3000, 1, 3), 3000, 1, 22050);
    project_source(made, "theme", noise_signal(30000, 2, 4), 30000, 2, 44100);
    project_source(made, "cue-a-0", noise_signal(41506, 2, 5), 41506, 2, 44100);
    project_source(made, "cue-a-1", noise_signal(41506, 1, 6), 41506, 1, 44100);
    project_source(made, "cue-b-0", noise_signal(45177, 2, 7), 45177, 2, 48000);
    project_source(made, "cue-b-1", noise_signal(45177, 2, 8), 45177, 2, 48000);
    project_sound(made, "hum", (sound_spec){.loop_end = 7000, .point = true});
    project_sound(made, "wind", (sound_spec){.loop_end = 5003});
    project_sound(made, "hit", (sound_spec){.second_source = "hum", .priority = 5});
    project_sound(made, "rain", (sound_spec){.source = "theme", .loop_end = 29999, .priority = 6, .load = "streamed"});
    project_sound_of(
        made, "drips",
        "'pick': 'shuffle', 'random': {'gain_db': 3, 'semitones': 4}, 'repeat': {'min_ms': 30, 'max_ms': 80},"
        "'variations': ['audio/hit', 'audio/hum', {'source': 'audio/wind', 'end_frame': 2000}]");
    project_sound_of(
        made, "chain",
        "'pick': 'chain', 'priority': 7, 'variations': ['audio/hit', 'audio/wind', 'sound/drips'],"
        "'curves': [{'parameter': 'age', 'target': 'semitones', 'points': [[0, -3], [2, 5]], 'shape': 'equal_power'}]");
    project_track(made, "theme", 777, 29001);
    project_cue(made, "cue",
                (cue_spec){.tempo_numerator = 255, .layers = 2, .layered = true, .fade_ms = 120, .stinger = "hit"});
    return made;
}

static void play_sounds(segue_engine *engine, unsigned tick) {
    segue_play_options options = segue_default_play_options();
    options.rate = 0.25F + (float)(tick % 30) / 8;
    options.pan = (float)(tick % 9) / 4 - 1;
    if (tick < LOOPS) {
        options.owner = tick + 1;
        segue_play(engine, tick % 3 ? "sound/hum" : "sound/wind", &options, NULL);
    } else if (tick % 7 == 0) {
        options.start_frame = (uint64_t)tick * TICK + 1001;
        segue_play(engine, "sound/hit", &options, NULL);
    }
    for (unsigned owner = 1; owner <= LOOPS; owner++) {
        segue_move_owner(engine, owner, (segue_vec3){(float)((tick + 11 * owner) % 200) / 8 - 12, 1, -2});
    }
}

static void steer_a_stream(segue_engine *engine, unsigned tick, segue_voice *voice) {
    segue_play_options options = segue_default_play_options();
    options.fade = 0.3;
    if (tick == 30) {
        segue_play(engine, "sound/rain", &options, voice);
        options.owner = LOOPS + 1;
        segue_play(engine, "sound/chain", &options, NULL);
    } else if (tick == 100 || tick == 120) {
        (tick == 100 ? segue_pause_voice : segue_resume_voice)(engine, *voice, 0.1);
    } else if (tick == 150) {
        segue_seek_voice(engine, *voice, 12345);
        segue_set_voice_rate(engine, *voice, 7);
        segue_fade_voice_gain(engine, *voice, 0.25F, 1);
    }
}

static void play_music(segue_engine *engine, unsigned tick) {
    segue_music_options options = {.size = sizeof options, .force = true, .fade = 0.25};
    segue_duck duck;
    if (tick == 0 || tick == 60) {
        segue_request_music(engine, tick ? "music/cue" : "music/theme", &options, NULL);
    } else if (tick == 90) {
        segue_set_music_intensity(engine, SEGUE_CURRENT_MUSIC, 0.7F);
        segue_set_music_state(engine, SEGUE_CURRENT_MUSIC, "b");
    } else if (tick == 200) {
        segue_begin_duck(engine, "sfx", 0.3F, 0.5, &duck);
    }
}

static project *write_project_with_effects(void) {
    project *made = write_project();
    project_effects(made);
    project_treated_sounds(made);
    project_treat_music(made, "music/theme");
    project_treat_music(made, "music/cue");
    return made;
}

static void use_space(segue_engine *engine, unsigned tick, segue_speakers speakers) {
    const float turn = (float)(tick % 40) / 2 - 10;
    segue_play_options options = segue_default_play_options();
    options.owner = 2 * LOOPS + tick % 3;
    if (tick < 3 || tick % 25 == 0) {
        segue_play(engine, tick < 3 ? "sound/siren" : "sound/splash", &options, NULL);
    }
    segue_move_owner(engine, options.owner, (segue_vec3){turn, (float)(tick % 3), 4 - (float)tick / 10});
    segue_set_owner_velocity(engine, options.owner, (segue_vec3){2 * turn, 0, -6});
    segue_set_owner_forward(engine, options.owner, (segue_vec3){1, 0, turn});
    if (tick % 20 == 10) {
        segue_set_parameter(engine, "wind", (float)(tick % 3) / 2, NULL);
        segue_set_parameter(engine, "occlusion", (float)(tick % 7) / 6, NULL);
    } else if (tick == 55) {
        segue_set_listener_by_index(engine, 1, (segue_vec3){8, 0, 0}, (segue_vec3){-1, 0, 1}, (segue_vec3){0, 1, 0});
        segue_set_listener_velocity(engine, 1, (segue_vec3){5, 0, 1});
    } else if (speakers == SEGUE_SPEAKERS_HEADPHONES && (tick == 40 || tick == 60)) {
        segue_set_speakers(engine, tick == 40 ? SEGUE_SPEAKERS_STEREO : speakers);
    }
}

/* The hash, or 0 if these kernels are not on this platform. Only the run in stereo is plain. */
static uint64_t run(const project *made, const char *cpu, segue_speakers speakers) {
    static float samples[8 * TICK];
    const bool plain = speakers == SEGUE_SPEAKERS_STEREO;
    segue_config config = segue_default_config();
    segue_engine *engine = NULL;
    segue_voice streamed = {0};
    uint64_t hash = 0;
    config.files = &made->folder->files;
    config.work = SEGUE_WORK_IN_UPDATE;
    config.cpu = cpu;
    config.speakers = speakers;
    if (segue_open(&config, &engine, NULL) == SEGUE_OK && segue_load_all(engine) == SEGUE_OK) {
        segue_set_log_level(engine, "game", SEGUE_LOG_ERROR);
        for (unsigned tick = 0; tick < (plain ? TICKS : TICKS_WITH_EFFECTS); tick++) {
            play_sounds(engine, tick);
            steer_a_stream(engine, tick, &streamed);
            play_music(engine, tick);
            if (!plain) {
                use_space(engine, tick, speakers);
            }
            segue_update(engine, tick);
            segue_render(engine, samples, TICK);
            hash = sg_digest(hash, samples, sizeof(float[TICK]) * segue_count_channels(engine));
        }
    }
    segue_close(engine);
    return hash;
}

static bool is_pinned(const char *cpu, const char *which, uint64_t hash, uint64_t pinned) {
    printf("%s: %016" PRIx64 " %s%s\n", cpu, hash, which, hash == pinned ? "" : ", which is not the pinned hash");
    return hash == pinned;
}

static uint64_t run_on_all_speakers(const project *made, const char *cpu) {
    const uint64_t hashes[] = {run(made, cpu, SEGUE_SPEAKERS_HEADPHONES), run(made, cpu, SEGUE_SPEAKERS_MONO),
                               run(made, cpu, SEGUE_SPEAKERS_5_1), run(made, cpu, SEGUE_SPEAKERS_7_1)};
    for (size_t i = 0; i < SG_COUNT(hashes); i++) {
        if (hashes[i] == 0) {
            return 0;
        }
    }
    return sg_digest(0, hashes, sizeof hashes);
}

int main(void) {
    static const char *const kernels[] = {"scalar", "ssse3", "avx2", "avx512", "neon", "wasm"};
    project *made = write_project();
    project *with_effects = write_project_with_effects();
    unsigned passed = 0;
    unsigned failed = 0;
    for (size_t i = 0; i < SG_COUNT(kernels); i++) {
        uint64_t hash = run(made, kernels[i], SEGUE_SPEAKERS_STEREO);
        if (hash != 0) {
            bool same = is_pinned(kernels[i], "plain", hash, PINNED);
            hash = run_on_all_speakers(with_effects, kernels[i]);
            same &= is_pinned(kernels[i], "with effects", hash, PINNED_WITH_EFFECTS);
            *(same ? &passed : &failed) += 1;
        }
    }
    project_destroy(made);
    project_destroy(with_effects);
    return failed > 0 || passed == 0;
}
