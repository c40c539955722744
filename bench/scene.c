#include "scene.h"

#include "support/signals.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

/* Irregular, yet evenly spread over 0 to 1 for any count, so that scenes of all sizes are alike. */
static double spread(size_t index, double irrational) {
    return fmod((double)(index + 1) * irrational, 1);
}

static scene *new_scene(uint32_t channels, size_t clip_count, size_t voice_count) {
    scene *stage = g_new(scene, 1);
    *stage = (scene){.channels = channels, .clip_count = clip_count, .voice_count = voice_count};
    stage->audible_count = voice_count;
    stage->voices = g_new0(scene_voice, voice_count);
    stage->orbits = g_new0(segue_vec3, TICKS_A_SECOND * voice_count);
    scene_place(stage, 4);
    return stage;
}

scene *scene_of_workload(workload kind, size_t voice_count) {
    scene *stage = new_scene(kind == W3 ? 2 : 1, MIN(MOST_CLIPS, voice_count), voice_count);
    stage->moving = kind == W2;
    for (size_t i = 0; i < stage->clip_count; i++) {
        stage->clips[i] = noise_signal(CLIP_FRAMES, stage->channels, i + 1);
    }
    for (size_t i = 0; i < voice_count; i++) {
        stage->voices[i] = (scene_voice){
            .clip = i % MOST_CLIPS,
            .from_frame = (uint32_t)(CLIP_FRAMES * spread(i, sqrt(2))),
            .gain = (float)((0.5 + 0.5 * spread(i, sqrt(3))) / sqrt((double)voice_count)),
            .rate = kind == W1 ? 1 : (float)(0.5 + 1.5 * spread(i, (sqrt(5) - 1) / 2)),
        };
    }
    return stage;
}

scene *scene_of_tone(double hertz, float rate) {
    scene *stage = new_scene(1, 1, 1);
    stage->clips[0] = sine_signal(CLIP_FRAMES, hertz, RATE, 1);
    stage->voices[0] = (scene_voice){.gain = 0.5F, .rate = rate};
    return stage;
}

void scene_place(scene *stage, float distance) {
    for (size_t tick = 0; tick < TICKS_A_SECOND; tick++) {
        for (size_t i = 0; i < stage->voice_count; i++) {
            double angle = 2 * G_PI * (spread(i, sqrt(7)) + (double)tick / TICKS_A_SECOND);
            double radius = distance * (1 + 0.4 * sin(angle + (double)i));
            stage->orbits[tick * stage->voice_count + i] =
                (segue_vec3){(float)(radius * cos(angle)), 0, (float)(radius * sin(angle))};
        }
    }
}

const segue_vec3 *scene_positions(const scene *stage, uint64_t tick) {
    return stage->orbits + tick % TICKS_A_SECOND * stage->voice_count;
}

void scene_free(scene *stage) {
    for (size_t i = 0; i < stage->clip_count; i++) {
        free(stage->clips[i]);
    }
    g_free(stage->voices);
    g_free(stage->orbits);
    g_free(stage);
}
