/* Threads and time: all that the runtime asks of the operating system, beside files. */
#ifndef SG_BASE_THREAD_H
#define SG_BASE_THREAD_H

#include "base/heap.h"

/* False in a build without threads, where starting one fails. */
bool sg_has_threads(void);

/* What a step of work leaves behind, from least to most eager. */
typedef enum sg_pace {
    SG_IDLE,    /* nothing until the next wake */
    SG_WAITING, /* try again shortly: the render thread and a slow file cannot wake anyone */
    SG_BUSY     /* it did something, and may do more */
} sg_pace;

typedef sg_pace (*sg_step_fn)(void *user);

/* A thread that takes steps until it is stopped. */
typedef struct sg_thread sg_thread;

/* `purpose` names it in the error. */
segue_status sg_thread_start(sg_heap *heap, const char *purpose, sg_step_fn step, void *user, sg_thread **thread,
                             segue_error *error);

/* These two ignore null, so that callers need not know whether their work has a thread. */
void sg_thread_wake(sg_thread *thread);
void sg_thread_stop(sg_heap *heap, sg_thread *thread);

/* Nanoseconds of a monotonic clock, which is read without entering the kernel. */
uint64_t sg_now(void);

/* Sleeps for about a millisecond. */
void sg_nap(void);

#endif
