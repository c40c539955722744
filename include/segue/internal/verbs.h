/* The verbs of scenarios that the engine describes and carries out itself, by its table of commands. This header is for
 * Segue's own tools, which link the engine statically. It is not installed, and may change in any release. */
#ifndef SEGUE_INTERNAL_VERBS_H
#define SEGUE_INTERNAL_VERBS_H

#include "segue/sound.h"

enum { SEGUE_MAX_WORDS = 24 };

/* What one word of a line stands for, and the member of segue_word_value that holds it. */
typedef enum segue_word_type {
    SEGUE_WORD_VOICE,     /* handle: one that an earlier line has named */
    SEGUE_WORD_NEW_VOICE, /* handle: receives it */
    SEGUE_WORD_DUCK,      /* handle */
    SEGUE_WORD_NEW_DUCK,  /* handle: receives it, in place of the duck that had the name */
    SEGUE_WORD_LISTENER,  /* integer */
    SEGUE_WORD_BUS,       /* name */
    SEGUE_WORD_SOUND,     /* name: of one that is loaded */
    SEGUE_WORD_NAME,      /* name */
    SEGUE_WORD_CHOICE,    /* name: one of those in its placeholder, which has `|` between them */
    SEGUE_WORD_PARAMETER, /* name; a record has its index in the profile as `integer` */
    SEGUE_WORD_SETTING,   /* numbers[0]: of the parameter before it, written as its label if it has labels */
    SEGUE_WORD_FLAG,      /* none: it is given or not */
    SEGUE_WORD_REQUIRED,  /* the flag that makes a refusal of the line fail the run */
    SEGUE_WORD_NUMBER,    /* numbers[0] */
    SEGUE_WORD_VECTOR,    /* numbers */
    SEGUE_WORD_INTEGER,   /* integer */
    SEGUE_WORD_DURATION,  /* integer: frames of the engine */
    SEGUE_WORD_TIME,      /* integer: a render frame, at most `most` seconds after the line's own */
    SEGUE_WORD_FRAME,     /* integer: of a source */
    SEGUE_WORD_PARAMETERS /* parameters */
} segue_word_type;

typedef struct segue_word {
    segue_word_type type;
    const char *key;         /* of an optional `key=value` or a flag; null for a value that its place explains */
    const char *placeholder; /* what stands for the value in the help */
    double least;            /* the range of a number; if `most` is infinite, it must be above `least` */
    double most;             /* for an integer, 0 leaves it open */
    const char *excludes;    /* the key of a word that cannot be given with it, or null */
} segue_word;

/* All zero is a word that was left out. */
typedef struct segue_word_value {
    bool given;
    union {
        float numbers[3];
        uint64_t integer;
        const char *name;
        uint64_t *handle;
        struct {
            const segue_parameter_value *items;
            size_t count;
        } parameters;
    };
} segue_word_value;

/* What it points to lasts as long as the program. */
typedef struct segue_verb {
    size_t id;
    const char *name;
    const char *summary; /* null for one that only recordings use */
    size_t word_count;
    const segue_word *words[SEGUE_MAX_WORDS];
} segue_verb;

/* Takes an index from 0, and is false past the last. */
bool segue_inspect_verb(size_t index, segue_verb *verb);

/* Carries out a line of the verb with that `id`, given a value for each of its words. */
segue_status segue_run_verb(segue_engine *engine, size_t id, const segue_word_value *values);

#endif
