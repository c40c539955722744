/* Reads the notation of score.h and plays it. */
#ifndef DEMO_SEQUENCER_H
#define DEMO_SEQUENCER_H

#include "score.h"

void record_part(struct tape *tape, const struct part *part);

#endif
