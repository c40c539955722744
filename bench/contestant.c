#include "contestant.h"

#include <malloc.h>
#include <time.h>

player player_open(const contestant *who, const scene *stage) {
    return (player){who, stage, who->open(stage), 0, 0};
}

void player_run(player *self, size_t frames, float *left) {
    _Alignas(64) float samples[2 * MOST_CALL_FRAMES];
    for (uint64_t end = self->frame + frames; self->frame < end; self->frame += self->who->call_frames) {
        if (self->tick * RATE <= self->frame * TICKS_A_SECOND) {
            self->who->update(self->mixer, self->stage, self->tick++);
        }
        self->who->render(self->mixer, samples);
        for (size_t i = 0; left && i < self->who->call_frames; i++) {
            *left++ = samples[2 * i];
        }
    }
}

double player_time(player *self, size_t frames) {
    double began = cpu_seconds();
    player_run(self, frames, NULL);
    return (cpu_seconds() - began) * 1e9 / (double)(frames * self->stage->voice_count);
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double cpu_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double process_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

size_t malloc_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
