/* The loudness of a game by EBU R 128, from the sums in its reports. */
#ifndef LINK_LOUDNESS_H
#define LINK_LOUDNESS_H

#include "authoring/document.h"

/* A report comes for each tenth of a second. Levels are kept apart to a tenth of a decibel, from the gate at -70. */
enum { LINK_RECENT_REPORTS = 30, LINK_LOUDNESS_LEVELS = 1000 };

typedef struct link_sum {
    double seconds, energy;
} link_sum;

/* All zero has measured nothing. */
typedef struct link_loudness {
    link_sum sums[LINK_RECENT_REPORTS + 1]; /* a ring of the latest reports' */
    guint count;
    link_sum levels[LINK_LOUDNESS_LEVELS]; /* of the stretches of 400 ms that were so loud */
    double peak;                           /* of the root bus */
} link_loudness;

void link_loudness_add(link_loudness *meter, const json_t *report);

/* In LUFS, over the last three seconds and over all but the quiet parts. Silence is minus infinity. */
double link_loudness_recent(const link_loudness *meter);
double link_loudness_overall(const link_loudness *meter);

#endif
