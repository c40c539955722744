/* A hall: a network of eight delay lines that feed each other. */
#ifndef DEMO_REVERB_H
#define DEMO_REVERB_H

#include "synth.h"

#include <stdbool.h>

/* Adds the hall's answer to the tape, `amount` times as loud, with its tail folded in. False without memory. */
bool add_reverb(struct tape *tape, double amount);

#endif
