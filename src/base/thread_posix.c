#include "base/thread.h"

#include "base/error.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum { SECOND = 1000000000, RETRY = SECOND / 100, NAP = SECOND / 1000 };

struct sg_thread {
    pthread_t id;
    pthread_mutex_t mutex;
    pthread_cond_t signal;
    bool woken;
    atomic_bool stopping;
    sg_step_fn step;
    void *user;
};

bool sg_has_threads(void) {
    return true;
}

static void sleep_for(long nanoseconds) {
    nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
}

/* A plain sleep, since a timed wait follows the wall clock on some systems and would hang when that is set back. */
static void wait_to_retry(sg_thread *thread) {
    pthread_mutex_lock(&thread->mutex);
    bool woken = thread->woken;
    thread->woken = false;
    pthread_mutex_unlock(&thread->mutex);
    sleep_for(woken ? NAP : RETRY);
}

static void wait_for_wake(sg_thread *thread) {
    pthread_mutex_lock(&thread->mutex);
    while (!thread->woken && !atomic_load(&thread->stopping)) {
        pthread_cond_wait(&thread->signal, &thread->mutex);
    }
    thread->woken = false;
    pthread_mutex_unlock(&thread->mutex);
}

static void *run(void *user) {
    sg_thread *thread = user;
    while (!atomic_load(&thread->stopping)) {
        sg_pace pace = thread->step(thread->user);
        if (pace == SG_IDLE) {
            wait_for_wake(thread);
        } else if (pace == SG_WAITING) {
            wait_to_retry(thread);
        }
    }
    return NULL;
}

static void destroy(sg_heap *heap, sg_thread *thread) {
    pthread_cond_destroy(&thread->signal);
    pthread_mutex_destroy(&thread->mutex);
    sg_free(heap, thread);
}

segue_status sg_thread_start(sg_heap *heap, const char *purpose, sg_step_fn step, void *user, sg_thread **thread,
                             segue_error *error) {
    sg_thread *made = SG_NEW(heap, sg_thread, 1);
    if (!made) {
        return sg_no_memory(error);
    }
    made->step = step;
    made->user = user;
    pthread_mutex_init(&made->mutex, NULL);
    pthread_cond_init(&made->signal, NULL);
    int failure = pthread_create(&made->id, NULL, run, made);
    if (failure) {
        destroy(heap, made);
        return sg_fail(error, SEGUE_NO_THREAD, "cannot start a thread for %s: %s", purpose, strerror(failure));
    }
    *thread = made;
    return SEGUE_OK;
}

void sg_thread_wake(sg_thread *thread) {
    if (thread) {
        pthread_mutex_lock(&thread->mutex);
        thread->woken = true;
        pthread_cond_signal(&thread->signal);
        pthread_mutex_unlock(&thread->mutex);
    }
}

void sg_thread_stop(sg_heap *heap, sg_thread *thread) {
    if (thread) {
        atomic_store(&thread->stopping, true);
        sg_thread_wake(thread);
        pthread_join(thread->id, NULL);
        destroy(heap, thread);
    }
}

uint64_t sg_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

void sg_nap(void) {
    sleep_for(NAP);
}
