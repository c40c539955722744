/* Joining two sets of changes that were made to one document. */
#ifndef EDITOR_MODEL_MERGING_H
#define EDITOR_MODEL_MERGING_H

#include "model/tree.h"

/* A new tree: `ours`, with what `theirs` has changed in `base`. Null where the two have changed one value differently.
 * The items of a list are known by their names, their sources or their texts. */
json_t *ed_merge(json_t *base, json_t *ours, json_t *theirs);

#endif
