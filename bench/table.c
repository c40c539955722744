#include "table.h"

#include <string.h>

enum { MOST_COLUMNS = 8 };

void append_table(GString *out, const char *rows) {
    g_auto(GStrv) lines = g_strsplit(rows, "\n", 0);
    size_t widths[MOST_COLUMNS] = {0};
    for (char **line = lines; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", MOST_COLUMNS);
        for (size_t i = 0; cells[i]; i++) {
            widths[i] = MAX(widths[i], strlen(cells[i]));
        }
    }
    for (char **line = lines; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", MOST_COLUMNS);
        for (size_t i = 0; cells[i]; i++) {
            g_string_append_printf(out, "| %-*s ", (int)widths[i], cells[i]);
        }
        for (size_t i = 0; line == lines && cells[i]; i++) {
            g_autofree char *rule = g_strnfill(widths[i] + 2, '-');
            g_string_append_printf(out, "%s|%s", i ? "" : "|\n", rule);
        }
        g_string_append(out, "|\n");
    }
}
