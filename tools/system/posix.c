/* What Linux and macOS share. */
#include "system/files.h"
#include "system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static system_kind kind_of(mode_t mode) {
    return S_ISREG(mode) ? SYSTEM_FILE : S_ISDIR(mode) ? SYSTEM_FOLDER : S_ISLNK(mode) ? SYSTEM_LINK : SYSTEM_OTHER;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static system_facts facts_of(const struct stat *status) {
    return (system_facts){.kind = kind_of(status->st_mode),
                          .device = (uint64_t)status->st_dev,
                          .number = status->st_ino,
                          .bytes = (uint64_t)status->st_size,
                          .changed = nanoseconds(status->st_ctim)};
}

bool system_look(const char *path, system_facts *facts) {
    struct stat status;
    bool found = stat(path, &status) == 0;
    *facts = found ? facts_of(&status) : (system_facts){0};
    return found;
}

bool system_look_at_stream(FILE *stream, system_facts *facts) {
    struct stat status;
    bool found = fstat(fileno(stream), &status) == 0;
    *facts = found ? facts_of(&status) : (system_facts){0};
    return found;
}

bool system_kind_of_name(const char *path, system_kind *kind) {
    struct stat status;
    bool found = lstat(path, &status) == 0;
    *kind = found ? kind_of(status.st_mode) : SYSTEM_OTHER;
    return found;
}

char *system_real_path(const char *path) {
    return realpath(path, NULL);
}

FILE *system_create(const char *path) {
    return fopen(path, "wbxe");
}

bool system_flush_file(FILE *stream) {
    return fflush(stream) == 0 && fsync(fileno(stream)) == 0;
}

bool system_rename(const char *path, const char *target) {
    return rename(path, target) == 0;
}

bool system_link(const char *path, const char *target) {
    return link(path, target) == 0;
}

bool system_symbolic_link(const char *destination, const char *path) {
    return symlink(destination, path) == 0;
}

bool system_remove(const char *path) {
    return remove(path) == 0;
}

void system_copy_permissions(const char *model, const char *path) {
    struct stat status;
    if (stat(model, &status) == 0) {
        /* Where neither is allowed, it stays in the group that it was made in. */
        (void)(chown(path, status.st_uid, status.st_gid) == 0 || chown(path, (uid_t)-1, status.st_gid) == 0);
        chmod(path, status.st_mode & 0777);
    }
}

size_t system_read_held(const char *path, char *bytes, size_t size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return 0;
    }
    bool is_stale = flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    ssize_t count = is_stale ? 0 : read(descriptor, bytes, size);
    if (is_stale) {
        unlink(path);
    }
    close(descriptor);
    return count > 0 ? (size_t)count : 0;
}

/* flock belongs to the open folder and not to the process, so it keeps threads apart too. */
bool system_try_lock(const char *folder, system_lock *lock) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    *lock = (system_lock){descriptor, flock(descriptor, LOCK_EX | LOCK_NB) == 0};
    if (!lock->is_real && errno == EWOULDBLOCK) {
        close(descriptor);
        errno = EAGAIN;
        return false;
    }
    return true;
}

void system_unlock(system_lock *lock) {
    close((int)lock->handle);
    lock->handle = -1;
}

void system_prepare_streams(void) {
    signal(SIGXFSZ, SIG_IGN);
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

unsigned system_terminal_lines(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return size.ws_row;
}

bool system_read_input(int milliseconds, char bytes[SYSTEM_INPUT_BYTES], size_t *count) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) <= 0) {
        return false;
    }
    ssize_t got = read(STDIN_FILENO, bytes, SYSTEM_INPUT_BYTES);
    *count = got > 0 ? (size_t)got : 0;
    return true;
}

const char *system_state_folder(void) {
    return getenv("XDG_STATE_HOME");
}

bool system_random(unsigned char *bytes, size_t count) {
    return getentropy(bytes, count) == 0;
}

static atomic_bool interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&interrupted, true);
}

void system_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool system_interrupted(void) {
    return atomic_load(&interrupted);
}
