/* The values that a scenario's words stand for. They read alike in every locale. */
#ifndef CLI_SCENARIO_VALUES_H
#define CLI_SCENARIO_VALUES_H

#include "cli/scenario/command.h"

enum { HOUR = 3600, MAX_SCENARIO_SECONDS = 24 * HOUR };

/* Reads "2.5s", "250ms" or "120000f", rounded to the nearest frame, and refuses more than `most` seconds. */
bool parse_time(const char *text, uint32_t rate, double most, uint64_t *frames, GError **error);

/* Reads a field's value into its place in the command. A list is split where it lies. */
bool parse_value(const verb_field *field, char *text, uint32_t rate, scenario_command *command, GError **error);

#endif
