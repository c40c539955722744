/* Threads and mutexes, since MSVC has no POSIX threads and macOS has none of C11's. */
#ifndef SEGUE_LIVE_THREADS_H
#define SEGUE_LIVE_THREADS_H

#include <stdbool.h>

typedef struct sg_os_thread sg_os_thread;
typedef struct sg_os_mutex sg_os_mutex;

/* Null on failure. */
sg_os_thread *sg_os_start(void (*run)(void *user), void *user);

/* Frees it too. */
void sg_os_join(sg_os_thread *thread);

/* Null on failure, which sg_os_free_mutex ignores. */
sg_os_mutex *sg_os_make_mutex(void);
void sg_os_free_mutex(sg_os_mutex *mutex);

void sg_os_lock(sg_os_mutex *mutex);
bool sg_os_try_lock(sg_os_mutex *mutex);
void sg_os_unlock(sg_os_mutex *mutex);

#endif
