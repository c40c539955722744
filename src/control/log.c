#include "control/log.h"

#include "source/file.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static const char *const CHANNELS[SG_CHANNEL_COUNT] = {"music", "voice", "stream", "load", "device", "game"};

segue_status sg_log_open(sg_log *log, const segue_config *config, segue_error *error) {
    log->to_stderr = config->log_to_stderr;
    log->callback = config->log;
    log->user = config->log_user;
    if (config->log_file && !(log->file = sg_open_for_append(config->log_file))) {
        return sg_fail(error, SEGUE_FILE_ERROR, "%s: cannot open the log: %s", config->log_file, strerror(errno));
    }
    if (log->file) {
        /* Unbuffered, so that a crash loses no line and the first one allocates nothing. */
        setvbuf(log->file, NULL, _IONBF, 0);
    }
    return sg_log_set_level(log, "all", SEGUE_LOG_WARNING, error);
}

void sg_log_close(sg_log *log) {
    if (log->file) {
        fclose(log->file);
    }
}

segue_status sg_log_set_level(sg_log *log, const char *channel, segue_log_level level, segue_error *error) {
    bool found = false;
    for (size_t i = 0; i < SG_CHANNEL_COUNT; i++) {
        if (strcmp(channel, CHANNELS[i]) == 0 || strcmp(channel, "all") == 0) {
            log->levels[i] = level;
            found = true;
        }
    }
    return found ? SEGUE_OK
                 : sg_fail(error, SEGUE_NOT_FOUND,
                           "no log channel is named \"%s\"; there are music, voice, stream, load, device, game and all",
                           channel);
}

/* A file's name must not start a new line, or drive the terminal. */
static void make_plain(char *line) {
    for (; *line; line++) {
        if ((unsigned char)*line < ' ' || *line == '\x7f') {
            *line = ' ';
        }
    }
}

void sg_log_print(const sg_log *log, sg_log_channel channel, segue_log_level level, const char *format, ...) {
    if (!sg_log_wants(log, channel, level)) {
        return;
    }
    const char *severity = level == SEGUE_LOG_ERROR ? "error: " : level == SEGUE_LOG_WARNING ? "warning: " : "";
    char line[4096];
    size_t tag = (size_t)snprintf(line, sizeof line, "[%s] %s", CHANNELS[channel], severity);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + tag, sizeof line - tag, format, arguments);
    va_end(arguments);
    make_plain(line);
    if (log->to_stderr) {
        fprintf(stderr, "%s\n", line);
    }
    if (log->file) {
        fprintf(log->file, "%s\n", line);
    }
    if (log->callback) {
        log->callback(log->user, level, CHANNELS[channel], line);
    }
}

/* FNV-1a, and never 0. */
static uint32_t hash_of(sg_mistake kind, const char *subject) {
    uint32_t hash = 2166136261U + (uint32_t)kind;
    for (; *subject; subject++) {
        hash = (hash ^ (unsigned char)*subject) * 16777619U;
    }
    return hash ? hash : 1;
}

bool sg_log_first_time(sg_log *log, sg_mistake kind, const char *subject) {
    _Static_assert(SG_MISTAKE_COUNT * (SG_MISTAKES_OF_A_KIND + 1) < SG_MISTAKE_CELLS, "a search ends at an empty cell");
    if (!sg_log_wants(log, SG_CHANNEL_GAME, SEGUE_LOG_WARNING) || log->mistake_counts[kind] > SG_MISTAKES_OF_A_KIND) {
        return false;
    }
    uint32_t hash = hash_of(kind, subject);
    uint32_t cell = hash % SG_MISTAKE_CELLS;
    while (log->mistakes[cell] && log->mistakes[cell] != hash) {
        cell = (cell + 1) % SG_MISTAKE_CELLS;
    }
    if (log->mistakes[cell]) {
        return false;
    }
    log->mistakes[cell] = hash;
    if (log->mistake_counts[kind]++ == SG_MISTAKES_OF_A_KIND) {
        sg_log_print(log, SG_CHANNEL_GAME, SEGUE_LOG_WARNING,
                     "%d mistakes of one kind have been logged, and the next line is the last of them",
                     SG_MISTAKES_OF_A_KIND);
    }
    return true;
}

/* Cooldowns, voice limits, pauses and handles that have ended are all part of an ordinary game. */
static sg_mistake mistake_of(segue_status status) {
    switch (status) {
    case SEGUE_NOT_FOUND:
        return SG_MISTAKE_NAME;
    case SEGUE_BAD_ARGUMENT:
        return SG_MISTAKE_ARGUMENT;
    case SEGUE_NOT_LOADED:
        return SG_MISTAKE_NOT_LOADED;
    case SEGUE_NEEDS_OWNER:
        return SG_MISTAKE_NO_OWNER;
    case SEGUE_QUEUE_FULL:
    case SEGUE_OWNERS_FULL:
    case SEGUE_TOO_LARGE:
    case SEGUE_NO_MEMORY:
        return SG_MISTAKE_FULL;
    default:
        return SG_MISTAKE_COUNT;
    }
}

segue_status sg_log_mistake(sg_log *log, segue_status status, const char *message) {
    sg_mistake kind = mistake_of(status);
    if (kind != SG_MISTAKE_COUNT && sg_log_first_time(log, kind, message)) {
        sg_log_print(log, SG_CHANNEL_GAME, SEGUE_LOG_WARNING, "%s", message);
    }
    return status;
}
