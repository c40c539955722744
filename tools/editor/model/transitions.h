/* How a cue's sections lead to each other. Where a section is given by a number, that counts from 1, and 0 is any. */
#ifndef EDITOR_MODEL_TRANSITIONS_H
#define EDITOR_MODEL_TRANSITIONS_H

#include "model/timeline.h"

/* "*" for any. */
const char *ed_section_name(const json_t *cue, size_t number);

/* The rule that a change follows, as a new tree with every field. `is_own` may be null. */
json_t *ed_rule_for(const json_t *cue, size_t from, size_t to, bool *is_own);

/* The name of the section that a state leads to, or "". */
const char *ed_section_of_state(const json_t *cue, const char *state);

/* Whether a state leads to a section; and whether that or `next` does, so that a change can begin there. */
bool ed_section_has_state(const json_t *cue, const char *name);
bool ed_section_can_be_left(const json_t *cue, const char *name);

/* Turns "any" into sections whose change follows the same rule, if there are such. False where there are no two. */
bool ed_find_example(const json_t *cue, size_t *from, size_t *to);

/* In the shown section, for a change by `rule` to the section `to`: the frames to start at, and to ask at. */
typedef struct ed_approach {
    double start, request;
} ed_approach;

ed_approach ed_approach_to(const ed_timeline *timeline, const json_t *cue, const json_t *rule, size_t to);

void ed_transitions_act(ed_model *model, const ed_action *action);

#endif
