/* An output that renders on a thread of its own, as far as the test allows, and that can be lost. */
#ifndef TESTS_SUPPORT_SPEAKER_H
#define TESTS_SUPPORT_SPEAKER_H

#include "base/thread.h"
#include "segue/output.h"

typedef struct speaker {
    segue_output output;
    float *samples; /* where all that it renders goes, or null */
    atomic_size_t allowed;
    atomic_size_t frames;
    atomic_bool lost;
    void (*render)(segue_engine *engine, float *samples, size_t frames);

    sg_heap heap;
    segue_engine *engine;
    sg_thread *thread;
    uint64_t seed;
} speaker;

void speaker_init(speaker *made, float *samples);
void speaker_allow(speaker *playing, size_t frames);

#endif
