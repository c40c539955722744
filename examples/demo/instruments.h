/* The demo's orchestra. */
#ifndef DEMO_INSTRUMENTS_H
#define DEMO_INSTRUMENTS_H

#include "synth.h"

extern const struct instrument PAD, STRINGS, BRASS, FLUTE, SUB_BASS, SYNTH_BASS, DRONE;
extern const struct instrument HARP, BELL, PIANO, WOODBLOCK;
extern const struct instrument KICK, SNARE, TOM, BOOM, HAT, SHAKER, CYMBAL, WIND;

#endif
