/* What a MIDI file says of time: its tempos, meters and markers. */
#ifndef AUTHORING_MIDI_H
#define AUTHORING_MIDI_H

#include "authoring/defaults.h"

typedef struct authoring_midi_event {
    double tick;
    uint32_t microseconds;    /* of a tempo: how long a quarter note lasts */
    authoring_fraction meter; /* of a meter */
    char *text;               /* of a marker, in UTF-8 */
} authoring_midi_event;

struct authoring_midi {
    char *path;
    unsigned quarter_ticks;
    GArray *tempos, *meters, *markers; /* of authoring_midi_event, each in the order of time */
    double first_note;                 /* its tick; infinite if there is none */
};

/* By the ending of its name. */
bool authoring_is_midi(const char *path);

/* Reads format 0 or 1. The error begins with `path`. */
authoring_midi *authoring_read_midi(const char *path, GError **error);

void authoring_midi_free(authoring_midi *midi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(authoring_midi, authoring_midi_free)

/* A DAW that exports a file for each track puts the same tempos in all of them. So each of these reads more files,
 * fails unless they agree with `*best`, which may be null, and leaves there the one with the most markers. */
bool authoring_weigh_midi(authoring_midi **best, const char *path, GError **error);
bool authoring_weigh_midi_in(authoring_midi **best, const char *folder, GError **error);

#endif
