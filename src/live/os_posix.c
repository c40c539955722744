#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATH_BYTES = 4096 };

struct sg_os_waker {
    int pipe[2];
};

struct sg_notice {
    int file;
    char path[PATH_BYTES];
};

bool sg_os_begin(void) {
    return true;
}

void sg_os_end(void) {
}

bool sg_os_prepare(sg_os_handle socket) {
    return fcntl((int)socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl((int)socket, F_SETFL, O_NONBLOCK) == 0;
}

void sg_os_claim_port(sg_os_handle socket) {
    setsockopt((int)socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
}

void sg_os_close_socket(sg_os_handle socket) {
    close((int)socket);
}

static ptrdiff_t none_or_ended(void) {
    return errno == EAGAIN || errno == EINTR ? 0 : -1;
}

ptrdiff_t sg_os_send(sg_os_handle socket, const char *bytes, size_t count) {
    ssize_t sent = send((int)socket, bytes, count, MSG_NOSIGNAL);
    return sent >= 0 ? sent : none_or_ended();
}

ptrdiff_t sg_os_receive(sg_os_handle socket, char *bytes, size_t count) {
    ssize_t got = recv((int)socket, bytes, count, 0);
    if (got < 0) {
        return none_or_ended();
    }
    return got > 0 ? got : -1;
}

sg_os_waker *sg_os_make_waker(void) {
    sg_os_waker *waker = malloc(sizeof *waker);
    if (!waker || pipe(waker->pipe) != 0) {
        free(waker);
        return NULL;
    }
    sg_os_prepare(waker->pipe[0]);
    sg_os_prepare(waker->pipe[1]);
    return waker;
}

void sg_os_free_waker(sg_os_waker *waker) {
    if (waker) {
        close(waker->pipe[0]);
        close(waker->pipe[1]);
        free(waker);
    }
}

/* A pipe that is too full to take it wakes the thread as well. */
void sg_os_wake(sg_os_waker *waker) {
    (void)!write(waker->pipe[1], "", 1);
}

bool sg_os_wait(sg_os_waker *waker, const sg_os_handle *sockets, size_t count, uint32_t milliseconds) {
    struct pollfd files[1 + SG_OS_MOST_SOCKETS] = {{waker->pipe[0], POLLIN, 0}};
    char wakings[256];
    for (size_t i = 0; i < count; i++) {
        files[1 + i] = (struct pollfd){(int)sockets[i], POLLIN, 0};
    }
    const int ready = poll(files, (nfds_t)(1 + count), (int)milliseconds);
    if (files[0].revents) {
        (void)!read(waker->pipe[0], wakings, sizeof wakings);
    }
    return ready != 0;
}

void sg_os_sleep(uint32_t milliseconds) {
    poll(NULL, 0, (int)milliseconds);
}

segue_status sg_os_fail(segue_error *error, const char *what) {
    snprintf(error->message, sizeof error->message, "%.1800s: %s", what, strerror(errno));
    return SEGUE_FILE_ERROR;
}

uint64_t sg_os_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

uint64_t sg_os_process(void) {
    return (uint64_t)getpid();
}

bool sg_os_random(unsigned char *bytes, size_t count) {
    return getentropy(bytes, count) == 0;
}

static bool find_path(char *path, const char *name) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    int length = state && *state ? snprintf(path, PATH_BYTES, "%s/segue/live/%s", state, name)
                 : home          ? snprintf(path, PATH_BYTES, "%s/.local/state/segue/live/%s", home, name)
                                 : PATH_BYTES;
    return length < PATH_BYTES;
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

/* Tools delete a notice that is not locked, so it has its name only once it is. */
static bool write_locked(sg_notice *notice, const char *text, size_t length) {
    char draft[PATH_BYTES + sizeof ".new"];
    snprintf(draft, sizeof draft, "%s.new", notice->path);
    make_folders(draft);
    unlink(draft);
    notice->file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (notice->file < 0) {
        return false;
    }
    if (flock(notice->file, LOCK_EX) == 0 && write(notice->file, text, length) == (ssize_t)length &&
        rename(draft, notice->path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(draft);
    close(notice->file);
    errno = cause;
    return false;
}

segue_status sg_notice_post(const char *name, const char *text, size_t length, sg_notice **notice, segue_error *error) {
    sg_notice *made = malloc(sizeof *made);
    segue_status status = SEGUE_OK;
    if (!made) {
        snprintf(error->message, sizeof error->message, "out of memory");
        status = SEGUE_NO_MEMORY;
    } else if (!find_path(made->path, name)) {
        snprintf(error->message, sizeof error->message, "neither XDG_STATE_HOME nor HOME names a folder for its token");
        status = SEGUE_NOT_FOUND;
    } else if (!write_locked(made, text, length)) {
        status = sg_os_fail(error, made->path);
    } else {
        *notice = made;
        return SEGUE_OK;
    }
    free(made);
    return status;
}

void sg_notice_remove(sg_notice *notice) {
    if (notice) {
        unlink(notice->path);
        close(notice->file);
        free(notice);
    }
}
