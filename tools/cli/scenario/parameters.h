/* Parameters: their verbs, and the `with` of a play. */
#ifndef CLI_SCENARIO_PARAMETERS_H
#define CLI_SCENARIO_PARAMETERS_H

#include "cli/scenario/session.h"

enum { MAX_PLAY_VALUES = 16 };

/* Reads the words of a play's `with`, each NAME:VALUE, into room for MAX_PLAY_VALUES. */
bool read_play_values(scenario_session *session, word_list pairs, segue_parameter_value *values, GError **error);

bool check_parameter(scenario_session *session, scenario_command *command, GError **error);
bool check_clear_parameter(scenario_session *session, scenario_command *command, GError **error);
bool run_parameter(scenario_session *session, const scenario_command *command, GError **error);
bool run_clear_parameter(scenario_session *session, const scenario_command *command, GError **error);

#endif
