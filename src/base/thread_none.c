/* For builds without threads, in which segue_update does the workers' jobs. */
#include "base/thread.h"

#include "base/error.h"

#include <time.h>

bool sg_has_threads(void) {
    return false;
}

segue_status sg_thread_start(sg_heap *heap, const char *purpose, sg_step_fn step, void *user, sg_thread **thread,
                             segue_error *error) {
    (void)heap;
    (void)step;
    (void)user;
    (void)thread;
    return sg_fail(error, SEGUE_NO_THREAD, "cannot start a thread for %s: this build has none", purpose);
}

void sg_thread_wake(sg_thread *thread) {
    (void)thread;
}

void sg_thread_stop(sg_heap *heap, sg_thread *thread) {
    (void)heap;
    (void)thread;
}

uint64_t sg_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

/* With one thread, nothing could happen meanwhile. */
void sg_nap(void) {
}
