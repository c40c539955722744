/* The link's part of each segue_update: reloads, reports and catches. It touches no socket, since one call to the
 * system can take longer than all the rest of an update. */
#ifndef SEGUE_LIVE_OBSERVER_H
#define SEGUE_LIVE_OBSERVER_H

#include "catcher.h"
#include "mailbox.h"
#include "report.h"

typedef struct sg_observer {
    segue_engine *engine;
    sg_mailbox *mailbox;
    bool records_always; /* and not only while it is watched */
    bool is_watched;
    bool has_report; /* that is not in the mailbox yet */
    sg_reporter reporter;
    sg_catcher catcher;
} sg_observer;

void sg_observer_update(sg_observer *observer, uint64_t frame);

/* Waits for a catch that is being written, which needs the engine's memory. */
void sg_observer_stop(sg_observer *observer);

#endif
