#include "threads.h"

#include <stdlib.h>
#include <windows.h>

struct sg_os_thread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

struct sg_os_mutex {
    SRWLOCK own;
};

static DWORD WINAPI enter(void *user) {
    const sg_os_thread *thread = user;
    thread->run(thread->user);
    return 0;
}

sg_os_thread *sg_os_start(void (*run)(void *user), void *user) {
    sg_os_thread *made = malloc(sizeof *made);
    if (made) {
        *made = (sg_os_thread){.run = run, .user = user};
        made->handle = CreateThread(NULL, 0, enter, made, 0, NULL);
        if (made->handle) {
            return made;
        }
    }
    free(made);
    return NULL;
}

void sg_os_join(sg_os_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

sg_os_mutex *sg_os_make_mutex(void) {
    sg_os_mutex *made = malloc(sizeof *made);
    if (made) {
        InitializeSRWLock(&made->own);
    }
    return made;
}

void sg_os_free_mutex(sg_os_mutex *mutex) {
    free(mutex);
}

void sg_os_lock(sg_os_mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->own);
}

bool sg_os_try_lock(sg_os_mutex *mutex) {
    return TryAcquireSRWLockExclusive(&mutex->own);
}

void sg_os_unlock(sg_os_mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->own);
}
