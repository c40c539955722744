/* Measures what has become of a sine. */
#ifndef TESTS_SUPPORT_TONES_H
#define TESTS_SUPPORT_TONES_H

#include <stddef.h>

typedef struct tone {
    double amplitude;
    double phase;      /* radians, at sample 0 */
    double residue_db; /* all else, against the tone */
} tone;

/* The closest sine of `cycles` for each sample, over samples `from` to `to`. */
tone fit_tone(const float *samples, size_t from, size_t to, double cycles);

/* Against a sine of amplitude 1. */
double level_db(const float *samples, size_t from, size_t to);

#endif
