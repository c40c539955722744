/* What to look out for in saving a profile that has lost a bus, a group, a parameter or a label. */
#ifndef EDITOR_MODEL_DROPPED_NAMES_H
#define EDITOR_MODEL_DROPPED_NAMES_H

#include "model/jobs.h"
#include "model/tree.h"

/* Whether the draft lacks a name that the profile has, or has it in another place. A null profile has none. */
bool ed_drops_a_name(const json_t *profile, const json_t *draft);

/* Names a file that has no draft, and that saving the drafts would leave with an unknown name. Null if there is none.
 * Blocks. */
char *ed_find_left_behind(ed_job *job, json_t *drafts);

#endif
