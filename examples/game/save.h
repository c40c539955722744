/* A saved game: one line of the game's own, then Segue's text. Both functions give a line to show the player. */
#ifndef LANTERN_SAVE_H
#define LANTERN_SAVE_H

#include "world.h"

const char *save_game(const struct world *world, const char *path);
const char *load_game(struct world *world, const char *path);

#endif
