/* The game's files, with an editor's drafts laid over some of their paths. The server's thread changes them while the
 * engine's workers read, and a draft that is open goes on being read as it was. Nothing is ever written to a file. */
#ifndef SEGUE_LIVE_DRAFTS_H
#define SEGUE_LIVE_DRAFTS_H

#include "segue/files.h"
#include "threads.h"

enum { SG_MOST_DRAFTS = 16384, SG_MOST_DRAFTS_MIB = 64 };

typedef struct sg_live_draft sg_live_draft;

typedef struct sg_drafts {
    segue_files beneath;
    sg_live_draft *own_profile; /* the config's, which lies between the two; or null */
    sg_os_mutex *mutex;         /* held only to look a path up, or to put one in */
    sg_live_draft **items;      /* by path */
    size_t count;
    size_t bytes;
} sg_drafts;

/* For zeroed drafts with `beneath` filled in. `profile` may be null. Free them after a failure too. */
bool sg_drafts_init(sg_drafts *drafts, const char *profile);
void sg_drafts_free(sg_drafts *drafts);

segue_files sg_drafts_files(sg_drafts *drafts);

/* SEGUE_TOO_LARGE past the limits above. */
segue_status sg_drafts_put(sg_drafts *drafts, const char *path, const char *bytes, size_t length);
void sg_drafts_forget(sg_drafts *drafts, const char *path);
void sg_drafts_forget_all(sg_drafts *drafts);

#endif
