#include "loader/worker.h"

#include "loader/edits.h"

/* A sound that has grown may need the room that the first round frees of others, and then a stand-in of its own. */
enum { RELOAD_ROUNDS = 3 };

static void push(_Atomic(sg_job *) *stack, sg_job *job) {
    job->next = atomic_load(stack);
    while (!atomic_compare_exchange_weak(stack, &job->next, job)) {
    }
}

static sg_job *take_oldest_first(_Atomic(sg_job *) *stack) {
    sg_job *reversed = NULL;
    for (sg_job *job = atomic_load(stack) ? atomic_exchange(stack, NULL) : NULL, *next = NULL; job; job = next) {
        next = job->next;
        job->next = reversed;
        reversed = job;
    }
    return reversed;
}

void sg_worker_submit(sg_worker *worker, sg_job *job) {
    job->done = 0;
    job->status = SEGUE_OK;
    job->error.size = sizeof job->error;
    atomic_store(&job->cancelled, false);
    atomic_store(&job->stage, SEGUE_STAGE_READING);
    push(&worker->submitted, job);
    sg_thread_wake(worker->thread);
}

void sg_worker_resubmit(sg_worker *worker, sg_job *job) {
    job->done = 0;
    job->unfinished = false;
    job->round++;
    push(&worker->submitted, job);
    sg_thread_wake(worker->thread);
}

sg_job *sg_worker_collect(sg_worker *worker) {
    return take_oldest_first(&worker->finished);
}

void sg_worker_release(sg_worker *worker, sg_revision *revision) {
    if (revision && atomic_fetch_sub(&revision->holders, 1) == 1) {
        atomic_store(&worker->sweep_wanted, true);
        sg_thread_wake(worker->thread);
    }
}

/* Urgent jobs pass the others, but nothing passes a reload: what is asked for after it sees the new files. */
static void admit(sg_worker *worker, sg_job *job) {
    sg_job **place = job->urgent || !worker->active_end ? &worker->active : worker->active_end;
    for (sg_job **link = place; *link; link = &(*link)->next) {
        if ((*link)->urgent || (*link)->reloads) {
            place = &(*link)->next;
        }
    }
    job->next = *place;
    *place = job;
    worker->active_end = job->next ? worker->active_end : &job->next;
}

static segue_status begin_reload(sg_store *store, sg_job *job) {
    SG_TRY(sg_index_read(&store->names, store->files, store->index, &job->index, &job->error));
    store->index = job->index ? job->index : store->index;
    store->epoch++;
    job->items = SG_NEW(store->heap, sg_job_item, store->index->count);
    if (!job->items) {
        return sg_no_memory(&job->error);
    }
    for (const sg_index_entry *entry = store->index->entries; entry < store->index->entries + store->index->count;
         entry++) {
        if (entry->listed && entry->kind != SG_KIND_AUDIO_SOURCE && (job->everything || entry->resource->newest)) {
            job->items[job->count++].resource = entry->resource;
        }
    }
    segue_status status = store->keeps_profile ? SEGUE_OK : sg_profile_read(store, NULL, &job->error);
    job->profile = store->profiles;
    return status;
}

/* A reload goes on past a failure, and reports the first. */
static void fail_item(sg_store *store, sg_job *job, segue_status status, const segue_error *error) {
    sg_builder_abandon(&job->builder, store, true);
    if (job->status == SEGUE_OK) {
        job->status = sg_fail(&job->error, status, "%s", error->message);
    }
    job->done = job->reloads ? job->done + 1 : job->count;
}

static void finish_item(sg_job *job, bool settled) {
    job->items[job->done++].settled = settled;
    job->unfinished |= !settled;
}

static segue_status build_item(sg_store *store, sg_job *job) {
    sg_job_item *item = &job->items[job->done];
    sg_builder *builder = &job->builder;
    segue_error error;
    error.size = sizeof error;
    error.message[0] = '\0';
    builder->game_audio = job->game_audio;
    builder->makes_stand_ins = job->reloads && job->round + 1 < RELOAD_ROUNDS;
    builder->replaces_stand_ins = job->round > 0;
    segue_status status = sg_builder_step(builder, store, item->resource, &item->revision, &error);
    if (status == SEGUE_TOO_LARGE && builder->makes_stand_ins) {
        sg_builder_abandon(builder, store, false);
        finish_item(job, false);
    } else if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        item->settled = true;
        fail_item(store, job, status, &error);
    } else if (item->revision) {
        finish_item(job, !(builder->makes_stand_ins && item->revision->stands_in));
    } else if ((int)builder->main.stage > atomic_load(&job->stage)) {
        atomic_store(&job->stage, (int)builder->main.stage);
    }
    return status;
}

/* False if a file would make it wait. */
static bool advance(sg_store *store, sg_job *job) {
    if (job->reloads && !job->items) {
        bool is_partial = job->edited && !sg_edits_hold(job->edited, "catalog.json");
        job->status = is_partial ? sg_edits_begin(store, job) : begin_reload(store, job);
        return true;
    }
    while (job->done < job->count && job->items[job->done].settled) {
        job->done++;
    }
    return job->done == job->count || build_item(store, job) != SEGUE_NOT_READY;
}

static void hand_back(sg_worker *worker, sg_job *job) {
    sg_builder_abandon(&job->builder, &worker->store, false);
    if (job->reloads) {
        worker->store.budget.reserved = 0;
    }
    if (worker->store.has_unheld) {
        atomic_store(&worker->sweep_wanted, true);
    }
    push(&worker->finished, job);
}

/* A reload runs alone, so that no other job sees the catalog change under it. */
static sg_pace work(sg_worker *worker) {
    for (sg_job **link = &worker->active; *link && (link == &worker->active || !(*link)->reloads);
         link = &(*link)->next) {
        sg_job *job = *link;
        bool cancelled = atomic_load(&job->cancelled);
        if (cancelled || advance(&worker->store, job)) {
            if (cancelled || job->done == job->count) {
                *link = job->next;
                worker->active_end = job->next ? worker->active_end : link;
                hand_back(worker, job);
            }
            return SG_BUSY;
        }
        if (job->reloads) {
            break;
        }
    }
    return worker->active ? SG_WAITING : SG_IDLE;
}

sg_pace sg_worker_step(void *user) {
    sg_worker *worker = user;
    for (sg_job *job = take_oldest_first(&worker->submitted), *next = NULL; job; job = next) {
        next = job->next;
        admit(worker, job);
    }
    /* A sweep visits every revision, so it waits for a lull; only a load that is short of room sweeps sooner. */
    bool reload_next = worker->active && worker->active->reloads && !worker->active->items;
    if ((!worker->active || reload_next) && atomic_exchange(&worker->sweep_wanted, false)) {
        sg_store_sweep(&worker->store);
        return SG_BUSY;
    }
    return work(worker);
}
