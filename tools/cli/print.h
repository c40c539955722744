/* All that the command says. Each call writes one line, in which control characters and bytes that are no UTF-8 are
 * spelled out (\x1b), so that a file's name cannot drive the terminal. Any thread may call. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "segue/content.h"

#include <glib.h>
#include <stdio.h>

/* A result, on standard output. */
void cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A remark or a log line, on standard error. */
void cli_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* "segue: warning: ...", on standard error. */
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* "segue: error: ...", on standard error. Returns CLI_FAILED. */
int cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A segue_diagnostic_fn that writes "file: error: field: message [code]" to standard error. It ignores `user`. */
void cli_print_diagnostic(void *user, const segue_diagnostic *diagnostic);

/* The ending of a regular plural. */
const char *cli_plural(size_t count);

/* Where standard error is a terminal, draws a bar that the next line printed, or the program's end, wipes away. */
void cli_draw_bar(double done, const char *label);
void cli_clear_bar(void);

#endif
