/* Getting commands ready to run. */
#ifndef CLI_SCENARIO_PREPARE_H
#define CLI_SCENARIO_PREPARE_H

#include "cli/scenario/session.h"

/* Checks commands in their order, and loads the sounds and track tables that they name. */
bool session_prepare(scenario_session *session, scenario_command *commands, size_t count, GError **error);

/* Makes a scenario the session's own, and prepares all of it. */
bool session_adopt(scenario_session *session, scenario_script *scenario, GError **error);

#endif
