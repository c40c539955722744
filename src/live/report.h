/* What a profiler is told, as a line of JSON ten times for each second of sound. docs/live.md describes it. */
#ifndef SEGUE_LIVE_REPORT_H
#define SEGUE_LIVE_REPORT_H

#include "buffer.h"
#include "segue/inspect.h"
#include "segue/internal/observe.h"

/* All zero has reported nothing yet. */
typedef struct sg_reporter {
    sg_buffer line;
    sg_buffer unheard; /* the items of that list since the latest report */
    uint32_t unheard_count;
    uint32_t voice_count;
    uint32_t reports;
    bool has_loudness;
    bool records_always;
    uint64_t recorded_from; /* the first frame that a catch can have */
    uint64_t reported_at;   /* milliseconds */
    uint64_t due_frame;
    uint64_t latest_frame; /* of an update */
} sg_reporter;

/* Keeps the event for the next report, if it tells of something that was not heard. */
void sg_reporter_note(sg_reporter *reporter, const segue_event *event);

/* Whether a report was due, and is now in `line`. */
bool sg_reporter_update(sg_reporter *reporter, segue_engine *engine, uint64_t frame);

/* Leaves it all zero. */
void sg_reporter_free(sg_reporter *reporter);

#endif
