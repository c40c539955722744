/* Brings changed drafts to the engine, with one reload at a time. What changes meanwhile waits for the next, so a
 * dragged fader never builds up a queue. */
#ifndef SEGUE_LIVE_RELOADER_H
#define SEGUE_LIVE_RELOADER_H

#include "buffer.h"
#include "segue/internal/observe.h"

enum { SG_MOST_NAMED_PATHS = 256 };

typedef struct sg_reload_order {
    uint32_t number; /* of an `apply` */
    bool is_awaited; /* its editor is still there */
} sg_reload_order;

/* All zero has nothing to do. */
typedef struct sg_reloader {
    char *paths[SG_MOST_NAMED_PATHS];
    size_t count;
    bool everything;
    bool is_due;
    bool is_repeating;       /* a reload that ran out of memory */
    sg_reload_order asked;   /* the latest */
    sg_reload_order serving; /* the one that `lease` follows */
    segue_lease lease;
} sg_reloader;

/* A null `path` stands for any file. */
void sg_reloader_note(sg_reloader *reloader, const char *path);
void sg_reloader_apply(sg_reloader *reloader, uint32_t number);

/* The editor has gone. Everything is read again, and the next editor is not told how this one's reloads end. */
void sg_reloader_abandon(sg_reloader *reloader);

bool sg_reloader_is_busy(const sg_reloader *reloader);

/* Writes how an awaited reload has ended to `answers`. */
void sg_reloader_update(sg_reloader *reloader, segue_engine *engine, sg_buffer *answers);

void sg_reloader_free(sg_reloader *reloader);

#endif
