/* The log's channels, and where its lines go. Only the control thread logs. */
#ifndef SG_CONTROL_LOG_H
#define SG_CONTROL_LOG_H

#include "base/error.h"
#include "segue/engine.h"

#include <stdio.h>

typedef enum sg_log_channel {
    SG_CHANNEL_MUSIC,
    SG_CHANNEL_VOICE,
    SG_CHANNEL_STREAM,
    SG_CHANNEL_LOAD,
    SG_CHANNEL_DEVICE,
    SG_CHANNEL_GAME,
    SG_CHANNEL_COUNT
} sg_log_channel;

/* Mistakes are remembered by a hash. Each kind has its own allowance, so a flood of one hides none of another. */
typedef enum sg_mistake {
    SG_MISTAKE_NAME,
    SG_MISTAKE_ARGUMENT,
    SG_MISTAKE_NOT_LOADED,
    SG_MISTAKE_NO_OWNER,
    SG_MISTAKE_FULL,
    SG_MISTAKE_POSITION,
    SG_MISTAKE_COUNT
} sg_mistake;

enum { SG_MISTAKES_OF_A_KIND = 1000, SG_MISTAKE_CELLS = 8192 };

typedef struct sg_log {
    segue_log_level levels[SG_CHANNEL_COUNT];
    bool to_stderr;
    FILE *file;
    segue_log_fn callback;
    void *user;
    uint32_t mistake_counts[SG_MISTAKE_COUNT];
    uint32_t mistakes[SG_MISTAKE_CELLS]; /* 0 in an empty cell */
} sg_log;

/* `log` is zeroed. */
segue_status sg_log_open(sg_log *log, const segue_config *config, segue_error *error);
void sg_log_close(sg_log *log);
segue_status sg_log_set_level(sg_log *log, const char *channel, segue_log_level level, segue_error *error);

static inline bool sg_log_wants(const sg_log *log, sg_log_channel channel, segue_log_level level) {
    return level <= log->levels[channel];
}

void sg_log_print(const sg_log *log, sg_log_channel channel, segue_log_level level, const char *format, ...)
    SG_PRINTF(4);

/* Whether a mistake about `subject` is to be logged, which is so the first time only: a game repeats it every frame. */
bool sg_log_first_time(sg_log *log, sg_mistake kind, const char *subject);

/* Logs a failed call's message once, if its status means a mistake of the game's, and passes the status on. */
segue_status sg_log_mistake(sg_log *log, segue_status status, const char *message);

#endif
