/* What the live link needs of the operating system, beside the sockets that all have alike. */
#ifndef SEGUE_LIVE_OS_H
#define SEGUE_LIVE_OS_H

#include "segue/base.h"

/* A socket or a file of the system's. */
typedef intptr_t sg_os_handle;
enum { SG_NO_HANDLE = -1 };

/* Around every use of sockets. */
bool sg_os_begin(void);
void sg_os_end(void);

/* Keeps a socket from blocking, and from passing to the game's child processes. */
bool sg_os_prepare(sg_os_handle socket);

/* Lets a game that restarts have its port again at once, and nobody else have it meanwhile. */
void sg_os_claim_port(sg_os_handle socket);
void sg_os_close_socket(sg_os_handle socket);

/* Each moves as many bytes as it can without waiting, and gives their number, or -1 once the connection has ended. */
ptrdiff_t sg_os_send(sg_os_handle socket, const char *bytes, size_t count);
ptrdiff_t sg_os_receive(sg_os_handle socket, char *bytes, size_t count);

/* Ends another thread's wait for sockets; or its next, if it is not waiting. */
typedef struct sg_os_waker sg_os_waker;

/* Null on failure, which sg_os_free_waker ignores. */
sg_os_waker *sg_os_make_waker(void);
void sg_os_free_waker(sg_os_waker *waker);
void sg_os_wake(sg_os_waker *waker);

enum { SG_OS_MOST_SOCKETS = 16, SG_OS_FOREVER = INT32_MAX };

/* Until a socket has something to be read or accepted, or has ended. False if the time ran out first. */
bool sg_os_wait(sg_os_waker *waker, const sg_os_handle *sockets, size_t count, uint32_t milliseconds);
void sg_os_sleep(uint32_t milliseconds);

/* Writes why the latest of these calls, or of the system's, failed, after `what`. Returns SEGUE_FILE_ERROR. */
segue_status sg_os_fail(segue_error *error, const char *what);

uint64_t sg_os_milliseconds(void);
uint64_t sg_os_process(void);
bool sg_os_random(unsigned char *bytes, size_t count);

/* A file by which the user's tools find the game. Only the user can read it, and it is held open so that they can tell
 * when its game has crashed. */
typedef struct sg_notice sg_notice;

segue_status sg_notice_post(const char *name, const char *text, size_t length, sg_notice **notice, segue_error *error);

/* Null is ignored. */
void sg_notice_remove(sg_notice *notice);

#endif
