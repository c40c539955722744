/* The program's own streams, interrupts and threads, where systems differ. */
#ifndef SYSTEM_PROCESS_H
#define SYSTEM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* For the start of a command. Its standard streams then carry bytes as they are, a terminal takes UTF-8 and escape
 * sequences, and a write past the limit of a file's size fails like any other. */
void system_prepare_streams(void);

bool system_is_terminal(FILE *stream);

/* Of the terminal that the standard output goes to; 0 if that is not known. */
unsigned system_terminal_lines(void);

enum { SYSTEM_INPUT_BYTES = 4096 };

/* Waits that long at most for standard input, and is false if nothing came. A count of 0 is its end. */
bool system_read_input(int milliseconds, char bytes[SYSTEM_INPUT_BYTES], size_t *count);

/* From now on the first Ctrl-C, or request to end, only sets system_interrupted and makes a read of the terminal fail.
 * A second one ends the program. */
void system_catch_interrupts(void);

bool system_interrupted(void);

/* Where the environment now says that the user's programs keep their state, or null. */
const char *system_state_folder(void);

/* Bytes that nobody can guess, at most 256. */
bool system_random(unsigned char *bytes, size_t count);

/* Makes the calling thread give way to the others. */
void system_lower_priority(void);

#endif
