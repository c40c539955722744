/* Here any thread may call cubeb, so the host is the caller's own. */
#include "device/host.h"

#include <time.h>

segue_status sg_host_open(sg_host **host) {
    *host = NULL;
    return SEGUE_OK;
}

void sg_host_call(sg_host *host, void (*call)(void *user), void *user) {
    (void)host;
    call(user);
}

void sg_host_close(sg_host *host) {
    (void)host;
}

void sg_host_sleep_a_millisecond(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}
