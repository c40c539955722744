/* What is looked up before a command runs, so that a wrong name fails before anything is heard. */
#ifndef CLI_SCENARIO_CHECKS_H
#define CLI_SCENARIO_CHECKS_H

#include "cli/scenario/session.h"

/* Whether the engine's log has every channel of a list with commas. */
bool check_log_channels(const char *channels, GError **error);

/* Where the handle of that name is kept, in a table of the session's that it is added to if need be. */
uint64_t *define_name(GHashTable *names, const char *name);

/* The checks that the verbs name. */
bool check_sound(scenario_session *session, scenario_command *command, GError **error);
bool check_voice(scenario_session *session, scenario_command *command, GError **error);
bool check_parameter(scenario_session *session, scenario_command *command, GError **error);
bool check_bus(scenario_session *session, scenario_command *command, GError **error);
bool check_duck(scenario_session *session, scenario_command *command, GError **error);
bool check_music(scenario_session *session, scenario_command *command, GError **error);
bool check_tracks(scenario_session *session, scenario_command *command, GError **error);
bool check_mount(scenario_session *session, scenario_command *command, GError **error);
bool check_level(scenario_session *session, scenario_command *command, GError **error);
bool check_save(scenario_session *session, scenario_command *command, GError **error);
bool check_load(scenario_session *session, scenario_command *command, GError **error);
bool check_stall(scenario_session *session, scenario_command *command, GError **error);
bool check_log(scenario_session *session, scenario_command *command, GError **error);

bool read_speakers(const char *name, segue_speakers *speakers, GError **error);

#endif
