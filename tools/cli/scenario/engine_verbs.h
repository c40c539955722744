/* The verbs that the engine describes and carries out itself, so that a new one needs no code here. */
#ifndef CLI_SCENARIO_ENGINE_VERBS_H
#define CLI_SCENARIO_ENGINE_VERBS_H

#include "cli/scenario/command.h"

/* Appends each to an array of scenario_verb. What they point to lasts as long as the program. */
void add_engine_verbs(GArray *verbs);

/* What a line of such a verb gives for its word with this index. Handles and parameters are left to the run,
 * and a setting is still its text, in `name`. */
segue_word_value engine_word_value(const scenario_command *command, size_t word);

#endif
