/* The way in for a player of scenarios: the CALL rows of the table of commands, and the music's `deck` lines. */
#include "engine/engine.h"

#include "engine/parameter.h"
#include "music/replay.h"

#include <float.h>

#define AS_NAME(index) (values[index].name)
#define AS_NUMBER(index) (values[index].numbers[0])
#define AS_VECTOR(index) ((segue_vec3){values[index].numbers[0], values[index].numbers[1], values[index].numbers[2]})
#define AS_INTEGER(index) (values[index].integer)
#define AS_SECONDS(index) ((double)values[index].integer / engine->control.rate)

#define COMMAND(...)
#define CALL(type, target, word, handler, summary, call, ...)                                                          \
    static segue_status call_##type(segue_engine *engine, segue_voice voice, const char *bus,                          \
                                    const sg_value *values) {                                                          \
        (void)voice, (void)bus, (void)values;                                                                          \
        return call;                                                                                                   \
    }
#include "mixer/commands.inc"

static const struct {
    sg_command_type type;
    const char *summary;
    segue_status (*call)(segue_engine *engine, segue_voice voice, const char *bus, const sg_value *values);
} CALLS[] = {
#define COMMAND(...)
#define CALL(type, target, word, handler, summary, ...) {type, summary, call_##type},
#include "mixer/commands.inc"
};

/* The verb, then the voice or bus if there is one, then the arguments. */
static bool describe_word(size_t command, size_t word, segue_word_info *info) {
    const sg_form *form = sg_form_of(CALLS[command].type);
    sg_command_target target = sg_target_of(CALLS[command].type);
    size_t first_argument = target == SG_TO_ENGINE ? 1 : 2;
    if (word == 0) {
        *info = (segue_word_info){.type = SEGUE_WORD_VERB, .key = form->word, .help = CALLS[command].summary};
    } else if (word < first_argument) {
        *info = target == SG_TO_BUS ? (segue_word_info){.type = SEGUE_WORD_BUS, .help = "BUS"}
                                    : (segue_word_info){.type = SEGUE_WORD_VOICE, .help = "NAME"};
    } else if (word - first_argument < form->argument_count) {
        const sg_argument *argument = &form->arguments[word - first_argument];
        *info = (segue_word_info){.type = argument->type,
                                  .key = argument->key,
                                  .help = argument->placeholder,
                                  .least = argument->least,
                                  .most = argument->most};
    } else {
        return false;
    }
    info->size = sizeof *info;
    return true;
}

bool segue_inspect_command(size_t command, size_t word, segue_word_info *info) {
    segue_word_info ours;
    return command < SG_COUNT(CALLS) && describe_word(command, word, &ours) && SG_GIVE_SIZED(info, &ours);
}

static size_t numbers_in(segue_word_type type) {
    return type == SEGUE_WORD_VECTOR ? 3 : 1;
}

static segue_status take_value(segue_engine *engine, segue_word_type type, const double *numbers, sg_value *value) {
    if (type != SEGUE_WORD_NUMBER && type != SEGUE_WORD_VECTOR) {
        SG_REQUIRE(engine, sg_within(*numbers, 0, 0x1p53), "a whole number must be from 0 to 2^53");
        value->integer = (uint64_t)*numbers;
        return SEGUE_OK;
    }
    for (size_t i = 0; i < numbers_in(type); i++) {
        SG_REQUIRE(engine, sg_within(numbers[i], -FLT_MAX, FLT_MAX), "a number must be finite");
        value->numbers[i] = (float)numbers[i];
    }
    return SEGUE_OK;
}

segue_status segue_run_command(segue_engine *engine, size_t command, segue_voice voice, const char *bus,
                               const double *numbers, size_t count, const char *const *names, size_t name_count) {
    SG_REQUIRE(engine, command < SG_COUNT(CALLS), "there is no command of that number");
    const sg_form *form = sg_form_of(CALLS[command].type);
    sg_value values[SG_MAX_ARGUMENTS];
    size_t taken = 0;
    size_t named = 0;
    for (uint32_t i = 0; i < form->argument_count; i++) {
        segue_word_type type = form->arguments[i].type;
        if (type == SEGUE_WORD_NAME) {
            SG_REQUIRE(engine, names && named < name_count, "\"%s\" takes more names", form->word);
            values[i].name = names[named++];
            continue;
        }
        SG_REQUIRE(engine, numbers && taken + numbers_in(type) <= count, "\"%s\" takes more numbers", form->word);
        SG_TRY(take_value(engine, type, numbers + taken, &values[i]));
        taken += numbers_in(type);
    }
    SG_REQUIRE(engine, taken == count && named == name_count, "\"%s\" takes fewer values", form->word);
    return CALLS[command].call(engine, voice, bus, values);
}

segue_status segue_replay_deck(segue_engine *engine, const char *const *words, size_t count) {
    SG_REQUIRE(engine, words, "the words are null");
    for (size_t i = 0; i < count; i++) {
        SG_REQUIRE(engine, words[i], "a word is null");
    }
    sg_catch_up(engine);
    return sg_finish(engine, sg_replay_deck_command(&engine->music, words, count));
}
