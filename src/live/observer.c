#include "observer.h"

/* Only a game that runs far ahead of the clock makes so many before the server comes for them. */
enum { MOST_REPORT_BYTES = 1 << 20 };

static void follow_clients(sg_observer *observer, sg_mailbox *box) {
    if (box->has_clients != box->is_watched && segue_set_watched(observer->engine, box->has_clients) == SEGUE_OK) {
        observer->is_watched = box->is_watched = box->has_clients;
        observer->has_report = false;
        box->reports.length = 0;
        sg_reporter_free(&observer->reporter);
        observer->reporter.records_always = observer->records_always;
    }
    observer->reporter.has_loudness = box->wants_loudness;
}

static void follow_catch(sg_observer *observer, sg_mailbox *box) {
    if (sg_catcher_is_done(&observer->catcher)) {
        box->caught = sg_catcher_finish(&observer->catcher);
        box->has_catch = true;
    } else if (box->wants_catch) {
        box->wants_catch = false;
        box->has_catch = !sg_catcher_begin(&observer->catcher, observer->engine, box->catch_seconds, &box->caught);
    }
}

static void leave_report(sg_observer *observer, sg_mailbox *box) {
    const sg_reporter *reporter = &observer->reporter;
    if (observer->has_report && box->reports.length < MOST_REPORT_BYTES) {
        sg_buffer_add(&box->reports, reporter->line.bytes, reporter->line.length);
        box->reports.failed = false; /* a report is added whole or not at all */
        box->reported_at = reporter->reported_at;
    }
    observer->has_report = false;
}

/* Whether the server is to be woken. It comes for reports by its own clock, which spares the game that call. */
static bool exchange(sg_observer *observer, sg_mailbox *box) {
    const bool was_watched = box->is_watched;
    follow_clients(observer, box);
    sg_reloader_update(&box->reloader, observer->engine, &box->answers);
    follow_catch(observer, box);
    leave_report(observer, box);
    atomic_store(&box->has_orders, box->has_clients != box->is_watched || sg_reloader_is_busy(&box->reloader));
    return box->is_watched != was_watched || box->answers.length > 0 || box->answers.failed || box->has_catch;
}

void sg_observer_update(sg_observer *observer, uint64_t frame) {
    sg_mailbox *box = observer->mailbox;
    if (observer->is_watched && !observer->has_report) {
        observer->has_report = sg_reporter_update(&observer->reporter, observer->engine, frame);
    }
    bool is_due = observer->has_report || atomic_load(&box->has_orders) || sg_catcher_is_done(&observer->catcher);
    if (is_due && sg_os_try_lock(box->mutex)) {
        bool has_news = exchange(observer, box);
        sg_os_unlock(box->mutex);
        if (has_news) {
            sg_os_wake(box->waker);
        }
    }
}

void sg_observer_stop(sg_observer *observer) {
    if (observer->catcher.thread) {
        sg_buffer unwanted = sg_catcher_finish(&observer->catcher);
        sg_buffer_free(&unwanted);
    }
}
