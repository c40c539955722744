/* A catch, told again in the names of today. What there is no more is left out, and the rest plays. */
#ifndef EDITOR_MODEL_RETELLING_H
#define EDITOR_MODEL_RETELLING_H

#include "model/tree.h"

typedef struct ed_retelling {
    json_t *resources; /* under each ID, for music its definition, and for any other true */
    json_t *profile;   /* whole */
    json_t *renames;   /* as from ed_read_renames */
    json_t *missing;   /* gains a key for each name that is left out */
} ed_retelling;

/* Lines keep their numbers. It cuts `text` up. */
GString *ed_retell(const ed_retelling *names, char *text);

#endif
