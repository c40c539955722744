/* Joining two sets of changes that were made to one document. */
#ifndef AUTHORING_TREE_MERGE_H
#define AUTHORING_TREE_MERGE_H

#include "authoring/document.h"

/* Whether it is an object whose members change one by one. A fraction, such as a tempo, is one value. */
bool authoring_has_members(const json_t *tree);

/* A new tree: `ours`, with what `theirs` has changed in `base`. Null where the two have changed one value differently.
 * The items of a list are known by their names, their sources or their texts. */
json_t *authoring_merge_trees(json_t *base, json_t *ours, json_t *theirs);

#endif
