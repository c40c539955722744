/* What every contestant is asked to play: looping voices over one-second clips. */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "segue/sound.h"

enum {
    RATE = 48000,
    CLIP_FRAMES = RATE,
    MOST_CLIPS = 64,
    TICKS_A_SECOND = 60,
    NEAR = 1, /* the distances between which a voice fades out */
    FAR = 100,
};

typedef enum workload { W1, W2, W3, WORKLOADS } workload;

typedef struct scene_voice {
    size_t clip;
    uint32_t from_frame;
    float gain;
    float rate;
} scene_voice;

typedef struct scene {
    uint32_t channels; /* mono voices are spatial */
    size_t clip_count;
    float *clips[MOST_CLIPS];
    size_t voice_count;
    size_t audible_count; /* Segue makes the rest virtual */
    scene_voice *voices;
    bool moving;
    segue_vec3 *orbits; /* every voice's position at each tick of a second */
} scene;

scene *scene_of_workload(workload kind, size_t voice_count);

/* One voice that plays a full-scale sine. */
scene *scene_of_tone(double hertz, float rate);

/* Spreads the voices around the listener at about that distance. */
void scene_place(scene *stage, float distance);

const segue_vec3 *scene_positions(const scene *stage, uint64_t tick);
void scene_free(scene *stage);

#endif
