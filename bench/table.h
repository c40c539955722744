#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <glib.h>

/* Markdown, padded so that it also reads well on a terminal. Each line of `rows` has cells separated by tabs, and the
 * first line is the heading. */
void append_table(GString *out, const char *rows);

#endif
