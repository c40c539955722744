/* A mixer, driven as a game would drive it. Whatever fails ends the program. */
#ifndef BENCH_CONTESTANT_H
#define BENCH_CONTESTANT_H

#include "scene.h"

enum { CALL_FRAMES = 256, MOST_CALL_FRAMES = 480 };

typedef struct contestant {
    const char *name;
    size_t call_frames;
    bool borrows_clips;                /* so that the game must keep them */
    void *(*open)(const scene *stage); /* every voice is playing when it returns */
    void (*update)(void *mixer, const scene *stage, uint64_t tick);
    void (*render)(void *mixer, float *samples);
    void (*close)(void *mixer);
} contestant;

extern const contestant segue_contestant;
extern const contestant faudio_contestant;
extern const contestant openal_linear_contestant;
extern const contestant openal_sinc_contestant;

/* Of the library that was loaded, which need not be the one that was built against. */
const char *openal_version(void);

enum { SEGUE, FAUDIO, OPENAL_LINEAR, OPENAL_SINC, CONTESTANTS };

extern const contestant *const contestants[CONTESTANTS];

/* One contestant at work on a scene. */
typedef struct player {
    const contestant *who;
    const scene *stage;
    void *mixer;
    uint64_t frame;
    uint64_t tick;
} player;

player player_open(const contestant *who, const scene *stage);

/* Updates 60 times a second and renders `frames`, a whole number of calls. `left`, unless null, receives one side. */
void player_run(player *self, size_t frames, float *left);

/* The CPU time of player_run, in nanoseconds for each voice and frame. */
double player_time(player *self, size_t frames);

/* The CPU time of this thread. */
double cpu_seconds(void);

/* And that of all of them. */
double process_seconds(void);

/* For qsort, of doubles. */
int ascending(const void *left, const void *right);

/* What this process holds from malloc. */
size_t malloc_bytes(void);

#endif
