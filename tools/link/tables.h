/* A report in words, for a terminal or a window. */
#ifndef LINK_TABLES_H
#define LINK_TABLES_H

#include "link/history.h"

typedef enum link_topic {
    LINK_UNHEARD,
    LINK_VOICES,
    LINK_BUSES,
    LINK_PARAMETERS,
    LINK_STREAMS,
    LINK_TOPIC_COUNT
} link_topic;

enum { LINK_COLUMNS = 4 };

/* A cell that is not used is null. */
typedef struct link_row {
    char *cells[LINK_COLUMNS];
} link_row;

typedef struct link_form {
    const char *title;
    const char *when_empty;
    const char *headings[LINK_COLUMNS];
    int text_columns; /* those after them hold figures */
} link_form;

const link_form *link_form_of(link_topic topic);

/* An array of link_row for a report of the history, which may be null. What was not heard counts up to its time. */
GArray *link_table(link_topic topic, const link_history *history, const json_t *report);

/* "Sounds: 12 audible, 3 virtual · CPU 0.80% ...", and "music/ruins · calm · bar 3, beat 2 · next: fight". */
char *link_describe_load(const json_t *report);
char *link_describe_music(const json_t *report);

/* "2:05" */
char *link_describe_time(double seconds);

#endif
