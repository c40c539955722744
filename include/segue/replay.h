/* Recording a run as a scenario, from which `segue render` makes the same samples. */
#ifndef SEGUE_REPLAY_H
#define SEGUE_REPLAY_H

#include "segue/base.h"

/* Writes the run so far, or the latest part that fits in the `record_bytes` that the engine was opened with.
 * SEGUE_CHANGED means that it was written but cannot promise the same samples (it has lost its start, a stream starved,
 * content was reloaded), which its text says too. It takes time and memory in proportion to that text.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_save_recording(segue_engine *engine, segue_text_fn write, void *user);

/* segue_save_recording in two steps, so that the long one can be left to another thread. */
typedef struct segue_recording segue_recording;

/* Copies about the last `seconds` of the recording, or with 0 all of it. Destroy the copy before the engine closes.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_copy_recording(segue_engine *engine, double seconds, segue_recording **recording);

/* Writes the copy as a scenario, and gives SEGUE_OK or SEGUE_CHANGED as segue_save_recording does.
 * Any thread; blocks. */
SEGUE_API segue_status segue_write_recording(segue_recording *recording, segue_text_fn write, void *user,
                                             segue_error *error);

/* Null is ignored. Any thread; never blocks. */
SEGUE_API void segue_destroy_recording(segue_recording *recording);

/* Carries out one `deck` command of a recording, given as the `count` words after "deck". These commands drive the
 * music directly, so do not mix them with requests to the player. Control thread; blocks while streams fill. */
SEGUE_API segue_status segue_replay_deck(segue_engine *engine, const char *const *words, size_t count);

#endif
