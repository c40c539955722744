#include "control/log.h"

#include "source/file.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static const char *const CHANNELS[SG_CHANNEL_COUNT] = {"music", "voice", "stream", "load", "device"};

segue_status sg_log_open(sg_log *log, const segue_config *config, segue_error *error) {
    *log = (sg_log){.to_stderr = config->log_to_stderr, .callback = config->log, .user = config->log_user};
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
                           "no log channel is named \"%s\"; there are music, voice, stream, load, device and all",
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

void sg_log_print(const sg_log *log, sg_channel channel, segue_log_level level, const char *format, ...) {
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
