/* Documents as JSON trees, addressed by the paths that diagnostics use: "sections[0].loop.bars". A map's keys may
 * be any text, so its entries can be addressed by their places too: "sends{0}".
 *
 * Every number in a tree is a real, so that equal values compare equal. A tree that has been shared is never changed
 * again, which lets undo and other threads hold it without copying. */
#ifndef EDITOR_MODEL_TREE_H
#define EDITOR_MODEL_TREE_H

#include "authoring/document.h"

/* Takes any tree, and returns it with reals for its integers. Null unless it is an object. */
json_t *ed_tree_adopt(json_t *tree);

/* The value at a path, borrowed; null where there is none. */
json_t *ed_tree_get(const json_t *root, const char *path);

/* In a form, the path of a map's entry and then this stands for the entry's key. */
#define ED_ENTRY_KEY "$"

/* The key of the entry at that place in a map, or null. */
const char *ed_tree_key(const json_t *map, size_t place);

/* The path of the map, for the path of an entry's key, with the entry's place; null for any other path. */
char *ed_path_of_map(const char *path, size_t *place);

/* "" and 0 where the value is missing or of another type. */
const char *ed_tree_text(const json_t *root, const char *path);
double ed_tree_number(const json_t *root, const char *path);
size_t ed_tree_count(const json_t *root, const char *path);

/* Takes `value`, making the objects that lead to it. A null value removes what is there. */
void ed_tree_set(json_t *root, const char *path, json_t *value);

/* The index of the item of a list whose `key` has this text, or -1. */
int ed_tree_find(const json_t *list, const char *key, const char *text);

/* Changes in the object `target` the members that differ between `before` and `after`. Lists count as one value. */
void ed_tree_apply_difference(json_t *target, json_t *before, json_t *after);

/* Makes `*slot` a new reference to `tree`, which may be null. */
void ed_tree_hold(json_t **slot, json_t *tree);

/* "loop" and "bars" give "loop.bars"; either may be empty. */
char *ed_path_join(const char *path, const char *key);
char *ed_path_index(const char *path, size_t index);

/* "sections[0].loop.intro_bars" gives "Section “calm” › loop › intro bars". Items that have no name in `root`, which
 * may be null, are numbered. */
char *ed_path_in_words(const json_t *root, const char *path);

/* Whether `path` is `outer` or lies inside it. */
bool ed_path_within(const char *path, const char *outer);

#endif
