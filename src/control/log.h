/* The log's channels, and where its lines go. Only the control thread logs. */
#ifndef SG_CONTROL_LOG_H
#define SG_CONTROL_LOG_H

#include "base/error.h"
#include "segue/engine.h"

#include <stdio.h>

typedef enum sg_channel {
    SG_CHANNEL_MUSIC,
    SG_CHANNEL_VOICE,
    SG_CHANNEL_STREAM,
    SG_CHANNEL_LOAD,
    SG_CHANNEL_DEVICE,
    SG_CHANNEL_COUNT
} sg_channel;

typedef struct sg_log {
    segue_log_level levels[SG_CHANNEL_COUNT];
    bool to_stderr;
    FILE *file;
    segue_log_fn callback;
    void *user;
} sg_log;

segue_status sg_log_open(sg_log *log, const segue_config *config, segue_error *error);
void sg_log_close(sg_log *log);
segue_status sg_log_set_level(sg_log *log, const char *channel, segue_log_level level, segue_error *error);

static inline bool sg_log_wants(const sg_log *log, sg_channel channel, segue_log_level level) {
    return level <= log->levels[channel];
}

void sg_log_print(const sg_log *log, sg_channel channel, segue_log_level level, const char *format, ...) SG_PRINTF(4);

#endif
