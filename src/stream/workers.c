/* The render thread cannot wake anyone, so rings have to be polled. One worker does that while any ring may drain, and
 * the others sleep until they are woken. The poller hands its job on before it reads a file, since the read may block.
 */
#include "stream/workers.h"

#include "base/error.h"

/* Steps that are taken for one stream before the emptiest is looked for again. */
enum { TURN = 8 };

/* A ring waits until an eighth of it is free, so that workers are woken seldom, and a decoder's tables are fetched into
 * the cache as seldom. Those that are awake by then take the rings that would soon be due along. */
static const float DUE = 7.0F / 8;
static const float NEARLY_DUE = 15.0F / 16;

typedef struct survey {
    sg_stream *emptiest; /* null if there is nothing to do now */
    bool any_active;
} survey;

static survey look_for_work(sg_workers *workers, float fullest) {
    survey found = {0};
    float least = SG_NO_WORK;
    unsigned round = atomic_load(&workers->round);
    sg_stream *end = workers->streams + atomic_load(&workers->extent);
    for (sg_stream *stream = workers->streams; stream < end; stream++) {
        float fill = sg_stream_fill(stream);
        found.any_active |= atomic_load(&stream->phase) != SG_STREAM_FREE;
        if (fill < least && fill <= fullest && !atomic_load(&stream->taken) &&
            atomic_load(&stream->waited_in) != round) {
            least = fill;
            found.emptiest = stream;
        }
    }
    return found;
}

/* Returns the steps that it took. */
static uint32_t take_turn(sg_workers *workers, sg_stream *stream) {
    uint32_t steps = 0;
    if (atomic_exchange(&stream->taken, true)) {
        return 0;
    }
    for (; steps < TURN && sg_stream_fill(stream) < SG_NO_WORK; steps++) {
        if (!sg_stream_step(stream, &workers->setting)) {
            atomic_store(&stream->waited_in, atomic_load(&workers->round));
            break;
        }
    }
    atomic_store(&stream->taken, false);
    return steps;
}

static void wake_all_but(sg_workers *workers, const sg_stream_worker *awake) {
    for (sg_stream_worker *worker = workers->items; worker < workers->items + SG_STREAM_WORKERS; worker++) {
        if (worker != awake) {
            sg_thread_wake(atomic_load(&worker->thread));
        }
    }
}

static sg_pace work(sg_stream_worker *worker) {
    sg_workers *workers = worker->workers;
    bool polled = atomic_load(&workers->poller) == worker;
    if (polled) {
        atomic_fetch_add(&workers->round, 1);
    }
    survey found = look_for_work(workers, polled ? DUE : NEARLY_DUE);
    if (polled && (found.emptiest || !found.any_active)) {
        atomic_store(&workers->poller, NULL);
        wake_all_but(workers, worker);
    }
    if (found.emptiest) {
        take_turn(workers, found.emptiest);
        return SG_BUSY;
    }
    sg_stream_worker *poller = NULL;
    bool polls = found.any_active && (polled || atomic_compare_exchange_strong(&workers->poller, &poller, worker));
    return polls ? SG_WAITING : SG_IDLE;
}

/* Workers wake each other, so none may be inside a step once the first is freed. */
static sg_pace step(void *user) {
    sg_stream_worker *worker = user;
    atomic_fetch_add(&worker->workers->stepping, 1);
    sg_pace pace = atomic_load(&worker->workers->stopping) ? SG_IDLE : work(worker);
    atomic_fetch_sub(&worker->workers->stepping, 1);
    return pace;
}

segue_status sg_workers_start(sg_workers *workers, segue_error *error) {
    workers->threaded = true;
    for (sg_stream_worker *worker = workers->items; worker < workers->items + SG_STREAM_WORKERS; worker++) {
        sg_thread *thread = NULL;
        worker->workers = workers;
        SG_TRY(sg_thread_start(workers->setting.heap, "streams", step, worker, &thread, error));
        atomic_store(&worker->thread, thread);
    }
    return SEGUE_OK;
}

void sg_workers_stop(sg_workers *workers) {
    atomic_store(&workers->stopping, true);
    while (atomic_load(&workers->stepping) > 0) {
        sg_nap();
    }
    for (sg_stream_worker *worker = workers->items; worker < workers->items + SG_STREAM_WORKERS; worker++) {
        sg_thread_stop(workers->setting.heap, atomic_load(&worker->thread));
    }
}

void sg_workers_wake(sg_workers *workers) {
    wake_all_but(workers, NULL);
}

bool sg_workers_run(sg_workers *workers, uint64_t *steps) {
    bool worked = false;
    if (workers->threaded) {
        return false;
    }
    atomic_fetch_add(&workers->round, 1);
    for (sg_stream *stream = NULL; *steps > 0 && (stream = look_for_work(workers, DUE).emptiest);) {
        uint64_t taken = take_turn(workers, stream);
        *steps -= SG_MIN(*steps, taken);
        worked |= taken > 0;
    }
    return worked;
}
