/* Opening, updating and closing an engine. */
#ifndef SEGUE_ENGINE_H
#define SEGUE_ENGINE_H

#include "segue/base.h"
#include "segue/files.h"
#include "segue/log.h"
#include "segue/output.h"

/* Who reads and decodes. */
typedef enum segue_work {
    SEGUE_WORK_THREADS,   /* worker threads; in a build without threads, the same as SEGUE_WORK_IN_UPDATE */
    SEGUE_WORK_IN_UPDATE, /* segue_update does a share each time */
    SEGUE_WORK_OFFLINE    /* all of it is done in segue_update and before each block, so nothing is ever late */
} segue_work;

/* Everything that it points to is copied by segue_open, except what the `user` pointers lead to. */
typedef struct segue_config {
    size_t size;
    const char *content;              /* the content folder or package; "content" by default */
    const segue_files *files;         /* read through these instead of from `content` */
    const char *profile;              /* JSON text to use instead of profile.json */
    const segue_output *output;       /* null: the game calls segue_render */
    const segue_allocator *allocator; /* null: malloc */
    segue_work work;
    uint32_t rate;        /* 8,000 to 192,000 frames a second; 48,000 by default */
    uint32_t tick_rate;   /* the game's ticks a second, up to 1,000,000; 0: cooldowns follow the system's clock */
    uint32_t owners;      /* how many owners can be known at once; 0: as many as are needed */
    uint32_t requests;    /* how many requests the outbox holds; 0: the profile's `voices` */
    bool step_sounds;     /* whether one-shots play in a single step of a paused game */
    uint64_t seed;        /* starts the sequence for plays that bring no seed */
    double look_ahead;    /* the least notice for a change on the beat, up to 2 s; 0.05 by default */
    double queue_window;  /* how long a soft music request waits at least, up to an hour; 2 by default */
    size_t record_bytes;  /* memory for a recording of the latest minutes (replay.h); 0: none */
    const char *cpu;      /* "scalar", "ssse3", "avx2", "avx512", "neon", "wasm"; null: fastest. Same bytes in all */
    bool log_to_stderr;   /* true by default */
    const char *log_file; /* lines are appended to it */
    segue_log_fn log;
    void *log_user;
    segue_speakers speakers; /* stereo by default */
} segue_config;

/* Fills `config`, made with SEGUE_INIT, with the defaults: the folder "content", 48 kHz, worker threads, and a game
 * that calls segue_render. Nothing is written past its `size`. Any thread; never blocks. */
SEGUE_API void segue_default_config_into(segue_config *config);

/* The same defaults as a value. It is inline because only the program knows how large its own struct is.
 * Any thread; never blocks. */
static inline segue_config segue_default_config(void) {
    segue_config config = SEGUE_INIT(segue_config);
    segue_default_config_into(&config);
    return config;
}

/* Reads the catalog and the profile, and starts the workers and the output. A null config means the defaults.
 * Any thread; blocks. */
SEGUE_API segue_status segue_open(const segue_config *config, segue_engine **engine, segue_error *error);

/* Call once a frame: takes the renderer's notifications, finishes loads, delivers the outbox and moves the music on.
 * `tick` is the game's own, and is ignored unless the config gave a tick rate. Fails only with the cause for which a
 * required request was refused, after doing all its work. Control thread; never blocks when workers are threads. */
SEGUE_API segue_status segue_update(segue_engine *engine, uint64_t tick);

/* Holds back whatever is asked for from now on until the first block at or after render frame `frame`, at most two
 * seconds ahead. A game that runs ahead of its sound uses it to make several calls take effect together, on a known
 * frame. Control thread; never blocks. */
SEGUE_API segue_status segue_hold_until(segue_engine *engine, uint64_t frame);

/* The cause of this engine's latest failure, valid until its next call. Control thread; never blocks. */
SEGUE_API const char *segue_last_error(const segue_engine *engine);

/* Stops everything and frees the engine; null is ignored. A game that calls segue_render stops doing so first.
 * Control thread; blocks. */
SEGUE_API void segue_close(segue_engine *engine);

#endif
