/* All that a recording is written from, apart from the engine, which goes on meanwhile. */
#ifndef SG_ENGINE_RECORDING_COPY_H
#define SG_ENGINE_RECORDING_COPY_H

#include "content/report.h"
#include "engine/recording/journal.h"
#include "engine/recording/summary.h"
#include "segue/replay.h"

struct segue_recording {
    sg_heap *heap;
    sg_journal journal;
    sg_summary summary;
    sg_profile profile; /* only its limits, the names of its buses, and its parameters */
    uint32_t rate;
    segue_speakers speakers;
    bool own_profile;
    uint64_t begin; /* it starts on this frame of the run, or at the first checkpoint after that */
    uint64_t end;
    sg_phrase doubts; /* why a replay may differ, as far as the engine knows; it may be empty */
};

#endif
