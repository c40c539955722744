/* Writes the last minutes as a scenario. That can take a second, so the game's thread only copies the recording, and a
 * thread that lasts as long as the work does the rest. */
#ifndef SEGUE_LIVE_CATCHER_H
#define SEGUE_LIVE_CATCHER_H

#include "buffer.h"
#include "segue/replay.h"
#include "threads.h"

#include <stdatomic.h>

/* All zero is at rest. */
typedef struct sg_catcher {
    atomic_bool is_done;
    sg_os_thread *thread; /* null at rest */
    segue_recording *recording;
    sg_buffer answer; /* a line, and the scenario */
} sg_catcher;

/* If it cannot, it writes why to `refusal`, as a line for the client. */
bool sg_catcher_begin(sg_catcher *catcher, segue_engine *engine, uint32_t seconds, sg_buffer *refusal);

bool sg_catcher_is_done(const sg_catcher *catcher);

/* Waits for the thread, which takes no time once it is done, and hands its answer over. That is empty if memory ran
 * out. */
sg_buffer sg_catcher_finish(sg_catcher *catcher);

#endif
