/* The way in for a player of scenarios: the verbs of the table of commands, and the music's `deck` lines. */
#include "engine/engine.h"

#include "engine/parameter.h"
#include "music/replay.h"

#include <string.h>

/* What the rows' calls are made of. */

static segue_vec3 vector_of(const segue_word_value *value) {
    return (segue_vec3){value->numbers[0], value->numbers[1], value->numbers[2]};
}

static double seconds_of(const segue_engine *engine, const segue_word_value *value) {
    return (double)value->integer / engine->control.rate;
}

static segue_speakers speakers_named(const char *name) {
    segue_speakers speakers = 0;
    while ((int)speakers < SG_SPEAKER_LAYOUTS && strcmp(sg_speakers_name(speakers), name) != 0) {
        speakers++;
    }
    return speakers;
}

/* The origin matters only to an owner. Recordings give it for any sound, which must not warn of a position. */
static const segue_play_options *placed(segue_play_options *options) {
    options->flags &= options->flags & SEGUE_PLAY_HAS_OWNER ? ~0U : ~(uint32_t)SEGUE_PLAY_HAS_POSITION;
    return options;
}

/* A name stays with its earlier voice if the play is refused. */
static segue_status play_as(segue_engine *engine, const char *id, segue_play_options *options, uint64_t *handle) {
    segue_voice voice = {0};
    SG_TRY(segue_play(engine, id, placed(options), handle ? &voice : NULL));
    if (handle) {
        *handle = voice.id;
    }
    return SEGUE_OK;
}

/* A duck takes the place of an earlier one of its name, which nothing could end otherwise. */
static segue_status duck_as(segue_engine *engine, const char *bus, float gain, double fade, uint64_t *handle) {
    segue_duck duck = {*handle};
    segue_end_duck(engine, duck, fade);
    SG_TRY(segue_begin_duck(engine, bus, gain, fade, &duck));
    *handle = duck.id;
    return SEGUE_OK;
}

/* Null for the whole game. */
static const segue_scope *scope_of(const segue_word_value *owner, const segue_word_value *voice, segue_scope *scope) {
    *scope = (segue_scope){{voice->given ? *voice->handle : 0}, owner->integer, owner->given};
    return owner->given || voice->given ? scope : NULL;
}

#define AS_VOICE ((segue_voice){*subject->handle})
#define AS_DUCK ((segue_duck){*subject->handle})
#define AS_HANDLE (subject->handle)
#define AS_BUS (subject->name)
#define AS_LISTENER ((uint32_t)subject->integer)
#define AS_NAME(index) (values[index].name)
#define AS_NUMBER(index) (values[index].numbers[0])
#define AS_VECTOR(index) vector_of(&values[index])
#define AS_INTEGER(index) (values[index].integer)
#define AS_SECONDS(index) seconds_of(engine, &values[index])
#define AS_SCOPE(index) scope_of(&values[index], &values[(index) + 1], &(segue_scope){0})
#define VECTOR_OR_NULL(index) (values[index].given ? (const segue_vec3[]){AS_VECTOR(index)} : NULL)
#define IF_GIVEN(call) (values->given ? (call) : SEGUE_OK)

/* An option is taken by its member's type. One that is left out is zero, but for a number, which keeps its default. */

static void take_number(const segue_engine *engine, const segue_word_value *value, float *number) {
    (void)engine;
    *number = value->given ? value->numbers[0] : *number;
}

static void take_vector(const segue_engine *engine, const segue_word_value *value, segue_vec3 *vector) {
    (void)engine;
    *vector = vector_of(value);
}

static void take_integer(const segue_engine *engine, const segue_word_value *value, uint64_t *integer) {
    (void)engine;
    *integer = value->integer;
}

static void take_seconds(const segue_engine *engine, const segue_word_value *value, double *seconds) {
    *seconds = seconds_of(engine, value);
}

static void take_boundary(const segue_engine *engine, const segue_word_value *value, segue_boundary *on) {
    (void)engine;
    if (value->given) {
        sg_boundary_named(value->name, on);
    }
}

/* clang-format off */
#define OPTION(member, ...)                                                                                            \
    _Generic(&options.member, float *: take_number, segue_vec3 *: take_vector, uint64_t *: take_integer,               \
             double *: take_seconds, segue_boundary *: take_boundary)(engine, next, &options.member);                  \
    __VA_ARGS__
/* clang-format on */
#define SETS(flag, ...)                                                                                                \
    options.flags |= (uint32_t)next->given * (flag);                                                                   \
    __VA_ARGS__
#define PARAMETERS(key)                                                                                                \
    options.parameters = next->parameters.items;                                                                       \
    options.parameter_count = next++->parameters.count;
#define ONLY_IF(condition, ...) __VA_ARGS__
#define NUMBER(...) next++;
#define VECTOR(...) next++;
#define INTEGER(...) next++;
#define DURATION(...) next++;
#define FRAME(...) next++;
#define TIME(...) next++;
#define NAME(...) next++;
#define SOUND(...) next++;
#define BUS(...) next++;
#define CHOICE(...) next++;
#define PARAMETER(...) next++;
#define SETTING(...) next++;
#define SCOPE next += 2;
#define FLAG(...) next++;
#define TEXT(...) next++;
#define REQUIRED(...) next++;

#define RUNNER(name, call, ...)                                                                                        \
    static segue_status name(segue_engine *engine, const segue_word_value *subject, const segue_word_value *values) {  \
        segue_play_options options = segue_default_play_options();                                                     \
        const segue_word_value *next = values;                                                                         \
        __VA_ARGS__(void) subject, (void)options, (void)next;                                                          \
        return call;                                                                                                   \
    }
#define COMMAND(...)
#define CALL(type, target, word, handler, summary, call, ...) RUNNER(run_##type, call, __VA_ARGS__)
#define VERB(form, word, summary, call, ...) RUNNER(run_##form, call, __VA_ARGS__)
#include "mixer/commands.inc"

static const struct {
    const sg_form *form;
    const char *summary;
    segue_status (*run)(segue_engine *engine, const segue_word_value *subject, const segue_word_value *values);
} ROWS[] = {
#define COMMAND(...)
#define CALL(type, target, word, handler, summary, ...) {&sg_forms[type], summary, run_##type},
#define VERB(form, word, summary, ...) {&(form), summary, run_##form},
#include "mixer/commands.inc"
};

/* A verb's ID is its first row. This is the row after its last. */
static size_t end_of_verb(size_t id) {
    size_t end = id + 1;
    while (end < SG_COUNT(ROWS) && strcmp(ROWS[end].form->word, ROWS[id].form->word) == 0) {
        end++;
    }
    return end;
}

/* Its words are the target's, if it has one, and then the arguments of each row. */
bool segue_inspect_verb(size_t index, segue_verb *verb) {
    size_t id = 0;
    for (; index > 0 && id < SG_COUNT(ROWS); index--) {
        id = end_of_verb(id);
    }
    if (id == SG_COUNT(ROWS)) {
        return false;
    }
    const segue_word *target = sg_target_word(ROWS[id].form->target);
    *verb = (segue_verb){id, ROWS[id].form->word, ROWS[id].summary, target != NULL, {target}};
    for (size_t row = id, end = end_of_verb(id); row < end; row++) {
        for (uint32_t i = 0; i < ROWS[row].form->argument_count; i++) {
            verb->words[verb->word_count++] = &ROWS[row].form->arguments[i];
        }
    }
    return true;
}

segue_status segue_run_verb(segue_engine *engine, size_t id, const segue_word_value *values) {
    SG_REQUIRE(engine, id < SG_COUNT(ROWS), "there is no such verb");
    const segue_word_value *subject = sg_target_word(ROWS[id].form->target) ? values++ : NULL;
    for (size_t row = id, end = end_of_verb(id); row < end; row++) {
        SG_TRY(ROWS[row].run(engine, subject, values));
        values += ROWS[row].form->argument_count;
    }
    return SEGUE_OK;
}

segue_status segue_replay_deck(segue_engine *engine, const char *const *words, size_t count) {
    SG_REQUIRE(engine, words, "the words are null");
    for (size_t i = 0; i < count; i++) {
        SG_REQUIRE(engine, words[i], "a word is null");
    }
    sg_catch_up(engine);
    return sg_finish(engine, sg_replay_deck_command(&engine->music, words, count));
}
