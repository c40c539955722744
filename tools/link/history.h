/* A game's reports of the last minutes. Times are the game's own: the seconds of sound since its engine opened. */
#ifndef LINK_HISTORY_H
#define LINK_HISTORY_H

#include "authoring/document.h"

enum { LINK_HISTORY_SECONDS = 180 };

/* The places in the items of a report's lists. */
enum { LINK_BUS_NAME, LINK_BUS_PARENT, LINK_BUS_GAIN, LINK_BUS_PEAK, LINK_BUS_RMS };
enum {
    LINK_VOICE_SOUND,
    LINK_VOICE_BUS,
    LINK_VOICE_STATE,
    LINK_VOICE_GAIN,
    LINK_VOICE_RIGHT,
    LINK_VOICE_UP,
    LINK_VOICE_AHEAD,
    LINK_VOICE_RANGE
};

/* What a timeline shows of one report. Here and below the strings are interned, so their addresses tell them apart. */
typedef struct link_moment {
    double time;
    double peak; /* of the root bus */
    guint audible, virtual;
    guint unheard;
    char *music;    /* its section, or else its ID; empty in silence */
    GBytes *report; /* of a few each second; else null */
    json_t *costs;
} link_moment;

/* A sound that was refused, stolen, made virtual or starved, or that failed. */
typedef struct link_unheard {
    double time;
    char *sound, *fate, *why, *message;
} link_unheard;

typedef struct link_history {
    GArray *moments; /* oldest first, as are `unheard` */
    GArray *unheard;
    json_t *latest; /* with what only earlier reports had; null before the first */
    double kept_at; /* the time of the latest whole report among the moments */
} link_history;

link_history *link_history_new(void);
void link_history_free(link_history *history);

void link_history_add(link_history *history, json_t *report, GBytes *text);

/* The time of the oldest moment and of the newest; 0 without any. */
double link_history_begin(const link_history *history);
double link_history_end(const link_history *history);

/* A new reference to the whole report nearest that time, or with infinity to the latest. Null before the first. */
json_t *link_history_at(const link_history *history, double time);

/* One place of an item of a report's list: "" or 0 where there is none. */
const char *link_text(const json_t *item, size_t place);
double link_number(const json_t *item, size_t place);

double link_root_peak(const json_t *report);

/* How many seconds a catch would hold at most, if it were taken now. */
double link_history_catchable(const link_history *history);

/* In words; null for a state in which a voice is not virtual. */
const char *link_why_virtual(const char *state);

#endif
