/* What the device library needs of the operating system. */
#ifndef SEGUE_DEVICE_HOST_H
#define SEGUE_DEVICE_HOST_H

#include "segue/base.h"

/* A place from which cubeb may be called, whichever thread the game is on. */
typedef struct sg_host sg_host;

/* SEGUE_NO_MEMORY or SEGUE_NO_THREAD on failure. */
segue_status sg_host_open(sg_host **host);

/* Returns once `call` has. */
void sg_host_call(sg_host *host, void (*call)(void *user), void *user);

void sg_host_close(sg_host *host);

void sg_host_sleep_a_millisecond(void);

#endif
