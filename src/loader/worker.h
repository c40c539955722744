/* The loader's thread: takes jobs from the control thread, works through them, and hands them back.
 *
 * A reload may lack the room for a sound's new audio beside its old, which the game can play until the reload hands
 * over. It then goes in rounds. In the first, the sound gets a stand-in: a revision that streams the new file and takes
 * no room. Handing that over frees the old audio, unless it is sounding, and the next round decodes the new. So no play
 * fails meanwhile, and `resident_mib` holds throughout. */
#ifndef SG_LOADER_WORKER_H
#define SG_LOADER_WORKER_H

#include "base/thread.h"
#include "loader/build.h"

typedef struct sg_job_item {
    sg_resource *resource;
    sg_revision *revision; /* held, once it is made */
    bool settled;          /* a reload's next round has nothing to do for it */
} sg_job_item;

/* Between sg_worker_submit and sg_worker_collect it is the worker's, but for the two atomics. */
typedef struct sg_job {
    struct sg_job *next;
    atomic_int stage;
    atomic_int cancelled; /* a word of its own, since compilers read the flags below as one word */
    bool urgent;          /* music, which does not wait behind a level */
    bool reloads;         /* its items are found by the worker, and each succeeds or fails alone */
    bool everything;      /* a reload also takes the definitions that are not loaded yet */
    bool unfinished;      /* a reload needs another round */
    uint32_t round;
    sg_game_audio *game_audio; /* for a job that loads a clip; the control thread frees it */
    char *edited;              /* for a reload of some documents only (edits.h); else null */
    sg_job_item *items;
    uint32_t count;
    uint32_t done;
    sg_index *index; /* the catalog as a reload found it; the one before is then the control thread's to free */
    const sg_profile_revision *profile; /* the newest, once a reload has read it */
    segue_status status;
    segue_error error;
    sg_builder builder;
} sg_job;

typedef struct sg_worker {
    sg_store store;
    _Atomic(sg_job *) submitted; /* newest first, as is `finished` */
    _Atomic(sg_job *) finished;
    atomic_bool sweep_wanted;
    sg_job *active;
    sg_job **active_end; /* the last one's `next`; null before the first */
    sg_thread *thread;
} sg_worker;

/* One short step. `user` is the worker. */
sg_pace sg_worker_step(void *user);

/* Control thread. */
void sg_worker_submit(sg_worker *worker, sg_job *job);

/* Control thread: starts an unfinished reload's next round. */
void sg_worker_resubmit(sg_worker *worker, sg_job *job);

/* Control thread: the jobs that have finished, oldest first, linked by `next`. */
sg_job *sg_worker_collect(sg_worker *worker);

/* Control thread: lets go of a revision, which the worker frees if that was its last holder. Null is ignored. */
void sg_worker_release(sg_worker *worker, sg_revision *revision);

#endif
