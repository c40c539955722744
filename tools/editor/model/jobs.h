/* Background work, on a capped number of threads. Results come back through the main loop. */
#ifndef EDITOR_MODEL_JOBS_H
#define EDITOR_MODEL_JOBS_H

#include <gio/gio.h>
#include <stdbool.h>

typedef struct ed_model ed_model;
typedef struct ed_job ed_job;
typedef struct ed_jobs ed_jobs;

/* Each lane has its own threads, so a long analysis never holds up a save. */
typedef enum ed_lane {
    ED_LANE_FILES, /* reading and writing documents, in order */
    ED_LANE_CHECKS,
    ED_LANE_FULL_CHECKS,
    ED_LANE_SURVEY,
    ED_LANE_LIBRARY,
    ED_LANE_ANALYSIS,
    ED_LANE_EDITS,   /* of many documents at once */
    ED_LANE_EXPORTS, /* which may be on a disk that does not answer */
    ED_LANE_COUNT
} ed_lane;

typedef struct ed_job_type {
    size_t size; /* of the struct that begins with the ed_job */
    ed_lane lane;
    void (*run)(ed_job *job);                     /* on a worker; sees nothing but the job */
    void (*finish)(ed_job *job, ed_model *model); /* on the window's thread, unless the job was dropped */
    void (*clear)(ed_job *job);
    bool always_runs; /* even when cancelled before its turn */
} ed_job_type;

struct ed_job {
    const ed_job_type *type;
    ed_jobs *jobs;
    char *folder;
    GCancellable *cancel;
    int thousandths; /* of the work done; atomic */
    bool dropped;
};

/* `settled` is called after each job has ended, dropped or not. */
ed_jobs *ed_jobs_new(ed_model *model, void (*settled)(ed_model *model));

/* Only once no job is left. */
void ed_jobs_free(ed_jobs *jobs);
guint ed_jobs_count(const ed_jobs *jobs);

/* Drops every job: none that was started so far will reach the model. */
void ed_jobs_drop_all(ed_jobs *jobs);

/* A zeroed job of that type, to fill in and start. */
void *ed_job_new(const ed_job_type *type, const char *folder);
ed_job *ed_job_start(ed_jobs *jobs, ed_job *job);

/* Cancels the job in `*slot`, if any, discards its result and empties the slot. */
void ed_job_drop(ed_job **slot);

/* Records progress from 0 to 1, and returns whether to go on. Fits segue_progress_fn, with the job as `user`. */
bool ed_job_advance(void *job, double done, const char *file);
double ed_job_progress(const ed_job *job);

#endif
