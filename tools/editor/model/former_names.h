/* A catch names things as the game did. So that it still plays after a rename, each is noted among the user's files. */
#ifndef EDITOR_MODEL_FORMER_NAMES_H
#define EDITOR_MODEL_FORMER_NAMES_H

#include "model/model.h"

/* `kind` is "resource", "bus", "parameter", "label", "section" or "stinger". `names` has each new name under the old.
 */
void ed_note_renames(ed_model *model, const char *kind, json_t *names);

/* Under each kind and former name, the names that it was given. Blocks. */
json_t *ed_read_renames(const char *folder);

/* The name itself if it is a key of `present`, or else the one there that it has become; null if there is none. An undo
 * or a discarded draft needs no note of its own, since the old name is then present again. */
const char *ed_present_name(const json_t *renames, const char *kind, const char *name, const json_t *present);

#endif
