/* One line of a scenario as a value, and the grammar that it is read by. */
#ifndef CLI_SCENARIO_COMMAND_H
#define CLI_SCENARIO_COMMAND_H

#include "segue/internal/verbs.h"

#include <glib.h>

/* The errors of this folder. Their code is a segue_status. */
#define SCENARIO_ERROR (g_quark_from_static_string("segue-scenario"))

/* Sets `error`, and is false. */
#define scenario_fail(error, status, ...) (g_set_error(error, SCENARIO_ERROR, (int)(status), __VA_ARGS__), false)

typedef struct scenario_session scenario_session;
typedef struct scenario_verb scenario_verb;
typedef struct engine_verb engine_verb;

/* Words that lie one after another, each with its zero byte. */
typedef struct word_list {
    char *first;
    size_t count;
} word_list;

/* Which of a command's optional words were given. */
enum {
    GIVEN_NAME = 1 << 0,
    GIVEN_ID = 1 << 1,
    GIVEN_LIST = 1 << 2,
    GIVEN_FROM = 1 << 3,
    GIVEN_FADE = 1 << 4,
    GIVEN_FORWARD = 1 << 5,
    GIVEN_VELOCITY = 1 << 6,
    GIVEN_ON = 1 << 7,
    GIVEN_FORCE = 1 << 8,
    GIVEN_SOFT = 1 << 9,
    GIVEN_MUSIC = 1 << 10,
    GIVEN_EXACT = 1 << 11,
    GIVEN_REQUIRED = 1 << SEGUE_MAX_WORDS /* a verb of the engine's has the bits below this for its words */
};

/* Its strings point into the text that it was read from. Times and durations are frames. */
typedef struct scenario_command {
    const scenario_verb *verb;
    uint64_t frame;
    uint32_t line;
    uint32_t given;
    const char *id;   /* a resource, a bus or a parameter */
    const char *name; /* a voice, duck, state, stinger, level, layout, log channel or path */
    word_list list;
    uint64_t *handle; /* where the session keeps the voice or duck called `name`; set by the check */
    union {
        uint64_t packed[14]; /* the other values of a verb of the engine's (engine_verbs.h) */
        struct {
            uint64_t number; /* an owner or a track */
            uint64_t from;
            uint64_t duration;
            float real;
            unsigned choice;
            segue_vec3 at;
            segue_vec3 forward;
            segue_vec3 velocity;
        };
    };
} scenario_command;

typedef enum field_type {
    FIELD_FLAG,
    FIELD_TEXT,
    FIELD_LIST,    /* texts with commas between them */
    FIELD_REST,    /* every word that is left */
    FIELD_CHOICE,  /* one of the words of its placeholder, counted from 0 */
    FIELD_KEYWORD, /* the same, kept as text */
    FIELD_INTEGER,
    FIELD_REAL,
    FIELD_VECTOR,
    FIELD_TIME,
    FIELD_FRAME /* of a source, whose rate is not the engine's: frames are its only unit */
} field_type;

/* One word of a command: `key=VALUE`, a bare `key` for a flag, or with no key a value that its place explains. */
typedef struct verb_field {
    const char *key;
    const char *placeholder;
    field_type type;
    size_t offset; /* of its value in a command */
    uint32_t given;
    double least; /* the range of a number, or of a time in seconds; below an infinite `most`, `least` is left out */
    double most;  /* for an integer, 0 leaves it open */
} verb_field;

typedef bool (*command_check_fn)(scenario_session *session, scenario_command *command, GError **error);
typedef bool (*command_run_fn)(scenario_session *session, const scenario_command *command, GError **error);

enum {
    VERB_MUST_SUCCEED = 1, /* a refusal fails the run */
    VERB_OPENS_STREAMS = 2 /* its effect waits for a prefill */
};

struct scenario_verb {
    const char *name;
    const char *summary;                           /* null for one that only recordings use */
    command_check_fn check;                        /* looks its names up before anything runs; may be null */
    command_run_fn run;                            /* null for `end` */
    const verb_field *fields[SEGUE_MAX_WORDS + 1]; /* those with no key come first; null after the last */
    unsigned traits;
    const engine_verb *from_engine; /* if the engine describes it */
};

/* The verbs in the order of the help; null past the last. */
const scenario_verb *verb_at(size_t index);

/* Takes the first word off a list; null if it is empty. */
char *word_list_take(word_list *words);

/* The words as an array that ends with null. Free the array alone, with g_free. */
const char **word_list_array(word_list words);

/* Splits a line as a shell does, in place, and leaves out its comment. */
bool split_words(char *line, word_list *words, GError **error);

/* Reads a verb and what follows it into a zeroed command. */
bool command_parse(word_list words, uint32_t rate, scenario_command *command, GError **error);

/* Null if there is none of that name. */
const scenario_verb *verb_find(const char *name);

/* Such as "stop NAME [fade=D]". Free it with g_free. */
char *verb_usage(const scenario_verb *verb);

#endif
