/* The console of `segue play`: scenario commands, without their times, as they are typed. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "cli/scenario/live.h"

/* Reads standard input until `end`, its own end or Ctrl-C. A wrong line is reported and ends nothing. */
bool cli_run_console(live_run *live, GError **error);

#endif
