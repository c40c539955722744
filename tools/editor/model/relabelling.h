/* A curve's point gives a label by its place in the list, so the points must follow when the labels change places. */
#ifndef EDITOR_MODEL_RELABELLING_H
#define EDITOR_MODEL_RELABELLING_H

#include "model/tree.h"

/* For each of the labels `after`, its place `before`, or null for a new one. `names` has new names under old ones.
 * Null if every label keeps its place. */
json_t *ed_former_places(const json_t *before, const json_t *after, const json_t *names);

/* Changes the curves on that parameter, anywhere in a tree, so that each label keeps its value. A new label lies
 * between its neighbours. */
void ed_move_points(json_t *tree, const char *parameter, const json_t *places);

#endif
