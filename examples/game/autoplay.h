/* A player for when there is none: it gathers sparks, and early on saves, leaves the window and loads. */
#ifndef LANTERN_AUTOPLAY_H
#define LANTERN_AUTOPLAY_H

#include "world.h"

/* Where it pushes the lantern. */
struct point autoplay_push(const struct world *world);

/* Sends SDL the keys and window events that are due at this tick of the clock, which runs on in the menu. */
void autoplay_act(uint64_t clock);

#endif
