/* Brings changed drafts to the engine, with one reload at a time. What changes meanwhile waits for the next, so a
 * dragged fader never builds up a queue. */
#ifndef SEGUE_LIVE_RELOADER_H
#define SEGUE_LIVE_RELOADER_H

#include "buffer.h"
#include "segue/internal/observe.h"

enum { SG_MOST_NAMED_PATHS = 256 };

/* All zero has nothing to do. */
typedef struct sg_reloader {
    char *paths[SG_MOST_NAMED_PATHS];
    size_t count;
    bool everything;
    bool is_due;
    bool is_repeating; /* a reload that ran out of memory */
    uint32_t asked;    /* the number of the latest `apply` */
    uint32_t serving;  /* and of the one that `lease` follows */
    segue_lease lease;
} sg_reloader;

/* A null `path` stands for any file. */
void sg_reloader_note(sg_reloader *reloader, const char *path);
void sg_reloader_apply(sg_reloader *reloader, uint32_t number);

bool sg_reloader_is_busy(const sg_reloader *reloader);

/* Writes how a reload has ended to `answers`, unless that is null. */
void sg_reloader_update(sg_reloader *reloader, segue_engine *engine, sg_buffer *answers);

void sg_reloader_free(sg_reloader *reloader);

#endif
