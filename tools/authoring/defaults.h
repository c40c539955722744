/* Documents and their defaults, and ready documents that hold only what differs from them. Each is a new JSON tree. */
#ifndef AUTHORING_DEFAULTS_H
#define AUTHORING_DEFAULTS_H

#include "authoring/document.h"
#include "segue/analysis.h"

typedef struct authoring_midi authoring_midi; /* see midi.h */

typedef struct authoring_source {
    const char *id;
    segue_audio_info info;           /* from segue_probe_audio or segue_analyse_audio */
    const char *section;             /* in a cue, the section that it is a layer of; null means "main" */
    json_t *markers;                 /* of its item in a sound; may be null */
    const authoring_midi *tempo_map; /* of its section; may be null */
} authoring_source;

typedef struct authoring_fraction {
    uint32_t numerator;
    uint32_t denominator;
} authoring_fraction;

static inline bool authoring_same_terms(authoring_fraction a, authoring_fraction b) {
    return a.numerator == b.numerator && a.denominator == b.denominator;
}

/* What is known of a cue's stems. Whatever is not is zero. */
typedef struct authoring_grid {
    authoring_fraction tempo; /* beats a minute */
    authoring_fraction meter;
    uint32_t intro_bars;
    uint32_t bars; /* 0: as many as the stems hold after the intro */
    double pickup_beats;
    const authoring_midi *tempo_map; /* of every section */
} authoring_grid;

/* "127.5", "127,5" or "255/2", from 10 to 1,000, in lowest terms. */
bool authoring_parse_tempo(const char *text, authoring_fraction *tempo, GError **error);

/* "4/4", "6/8". */
bool authoring_parse_meter(const char *text, authoring_fraction *meter, GError **error);

/* "1", "1.5" or "1/3", from 0 to 64. */
bool authoring_parse_pickup(const char *text, double *beats, GError **error);

/* From `fewest` to 4,096. `name` is what the error calls the number. */
bool authoring_parse_bars(const char *name, const char *text, unsigned fewest, uint32_t *bars, GError **error);

/* Whether every file has loop points of its own, and the same ones. */
bool authoring_share_a_loop(const authoring_source *sources, size_t count);

/* A small profile that gives every definition the same defaults as this one. Null for null. */
json_t *authoring_outline_of(const json_t *profile);

/* A document, right or wrong, with the defaults that segue_fill_defaults gives; its numbers are reals. One of an
 * unknown version is only copied. `profile` may be null. */
json_t *authoring_with_defaults(const json_t *document, const char *kind, const json_t *profile);

/* The reverse: a document that means the same as `whole`, with only the fields that differ from their defaults and
 * those that `like` has too, so that a file keeps the fields that its author wrote. `profile` and `like` may be null.
 */
json_t *authoring_without_defaults(const json_t *whole, const char *kind, const json_t *profile, const json_t *like);

/* In full, to show what can be changed. */
json_t *authoring_default_profile(void);

/* Not spatial, with the sources as its variations, shuffled. It takes their own loop where all have the same one. */
json_t *authoring_default_sound(const char *id, const authoring_source *sources, size_t count);

/* Version 1, with the source's own loop if it has one. */
json_t *authoring_default_music(const char *id, const authoring_source *source);

/* One layout, whose numbers from 0 are the given music definitions (`music_ids` ends with null, and may be null). */
json_t *authoring_default_track_table(const char *id, const char *const *music_ids);

#endif
