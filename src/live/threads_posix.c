#include "threads.h"

#include <pthread.h>
#include <stdlib.h>

struct sg_os_thread {
    pthread_t id;
    void (*run)(void *user);
    void *user;
};

struct sg_os_mutex {
    pthread_mutex_t own;
};

static void *enter(void *user) {
    const sg_os_thread *thread = user;
    thread->run(thread->user);
    return NULL;
}

sg_os_thread *sg_os_start(void (*run)(void *user), void *user) {
    sg_os_thread *made = malloc(sizeof *made);
    if (made) {
        *made = (sg_os_thread){.run = run, .user = user};
        if (pthread_create(&made->id, NULL, enter, made) == 0) {
            return made;
        }
    }
    free(made);
    return NULL;
}

void sg_os_join(sg_os_thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

sg_os_mutex *sg_os_make_mutex(void) {
    sg_os_mutex *made = malloc(sizeof *made);
    if (made) {
        pthread_mutex_init(&made->own, NULL);
    }
    return made;
}

void sg_os_free_mutex(sg_os_mutex *mutex) {
    if (mutex) {
        pthread_mutex_destroy(&mutex->own);
        free(mutex);
    }
}

void sg_os_lock(sg_os_mutex *mutex) {
    pthread_mutex_lock(&mutex->own);
}

bool sg_os_try_lock(sg_os_mutex *mutex) {
    return pthread_mutex_trylock(&mutex->own) == 0;
}

void sg_os_unlock(sg_os_mutex *mutex) {
    pthread_mutex_unlock(&mutex->own);
}
