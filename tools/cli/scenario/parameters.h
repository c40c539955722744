/* The values of parameters, as lines give them. */
#ifndef CLI_SCENARIO_PARAMETERS_H
#define CLI_SCENARIO_PARAMETERS_H

#include "cli/scenario/session.h"

enum { MAX_PLAY_VALUES = 16 };

/* Reads a number, or one of the parameter's labels. */
bool read_setting(scenario_session *session, const char *name, const char *text, segue_parameter_value *setting,
                  GError **error);

/* Reads the words of a play's `with`, each NAME:VALUE, into room for MAX_PLAY_VALUES. */
bool read_play_values(scenario_session *session, word_list pairs, segue_parameter_value *values, GError **error);

#endif
