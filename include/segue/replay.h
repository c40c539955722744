/* Recording a run as a scenario, from which `segue render` makes the same samples. */
#ifndef SEGUE_REPLAY_H
#define SEGUE_REPLAY_H

#include "segue/base.h"

/* Writes the run so far, for an engine opened with `record_bytes`. SEGUE_CHANGED means that it was written but cannot
 * promise the same samples (a stream starved, content was reloaded, the memory ran out), which its text says too.
 * Control thread; never blocks. */
SEGUE_API segue_status segue_save_recording(segue_engine *engine, segue_text_fn write, void *user);

/* Carries out one `deck` command of a recording, given as the `count` words after "deck". These commands drive the
 * music directly, so do not mix them with requests to the player. Control thread; blocks while streams fill. */
SEGUE_API segue_status segue_replay_deck(segue_engine *engine, const char *const *words, size_t count);

#endif
