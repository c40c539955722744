#include "control/forms.h"

#include "base/text.h"
#include "content/parameters.h"

#include <string.h>

/* Each row's arguments as an array. It begins with a blank, since C has no empty arrays. */
#define WORD(type, key, placeholder, least, most) {SEGUE_WORD_##type, key, placeholder, least, most, NULL},
#define NUMBER(key, placeholder, value, least, most) WORD(NUMBER, key, placeholder, least, most)
#define VECTOR(key, value) WORD(VECTOR, key, "X,Y,Z", 0, 0)
#define INTEGER(key, value) WORD(INTEGER, key, "N", 0, 0)
#define COUNT(key, value, most) WORD(INTEGER, key, "N", 0, most)
#define DURATION(key, value) WORD(DURATION, key, "D", 0, SG_LONGEST_FADE_SECONDS)
#define FRAME(key, value) WORD(FRAME, key, "FRAME", 0, 0)
#define TIME(key, value, seconds_ahead, excludes) {SEGUE_WORD_TIME, key, "TIME", 0, seconds_ahead, excludes},
#define NAME(key, value) WORD(NAME, key, "NAME", 0, 0)
#define SOUND(value) WORD(SOUND, NULL, "ID", 0, 0)
#define BUS(value) WORD(BUS, NULL, "BUS", 0, 0)
#define CHOICE(key, choices, value) WORD(CHOICE, key, choices, 0, 0)
#define PARAMETER(index) WORD(PARAMETER, NULL, "NAME", 0, 0)
#define SETTING(value) WORD(SETTING, NULL, "VALUE", -SG_MAX_VALUE, SG_MAX_VALUE)
#define FLAG(key, value) WORD(FLAG, key, NULL, 0, 0)
#define TEXT(placeholder) WORD(NAME, NULL, placeholder, 0, 0)
#define SCOPE {SEGUE_WORD_INTEGER, "owner", "N", .excludes = "voice"}, WORD(VOICE, "voice", "NAME", 0, 0)
#define REQUIRED(key) WORD(REQUIRED, key, NULL, 0, 0)
#define PARAMETERS(key) WORD(PARAMETERS, key, "NAME:VALUE,...", 0, 0)
#define ONLY_IF(condition, ...) __VA_ARGS__
#define OPTION(member, ...) __VA_ARGS__
#define SETS(flag, ...) __VA_ARGS__
#define ARGUMENTS(name, ...)                                                                                           \
    static const segue_word name[] = {{0}, __VA_ARGS__};                                                               \
    _Static_assert(SG_COUNT(name) - 1 <= SG_MAX_ARGUMENTS, "too many arguments");
#define COMMAND(type, target, word, handler, ...) ARGUMENTS(type##_ARGUMENTS, __VA_ARGS__)
#define VERB(form, word, summary, call, ...)                                                                           \
    ARGUMENTS(form##_arguments, __VA_ARGS__)                                                                           \
    const sg_form form = {word, form##_arguments + 1, SG_COUNT(form##_arguments) - 1, SG_TO_ENGINE};
#include "mixer/commands.inc"

const sg_form sg_forms[SG_COMMAND_COUNT] = {
#define COMMAND(type, target, word, handler, ...)                                                                      \
    [type] = {word, type##_ARGUMENTS + 1, SG_COUNT(type##_ARGUMENTS) - 1, target},
#include "mixer/commands.inc"
};

const segue_word *sg_target_word(sg_command_target target) {
    static const segue_word words[] = {
        [SG_TO_BUS] = {SEGUE_WORD_BUS, .placeholder = "BUS"},
        [SG_TO_LISTENER] = {SEGUE_WORD_LISTENER, "index", "N", .most = SEGUE_MAX_LISTENERS - 1},
        [SG_TO_NEW_DUCK] = {SEGUE_WORD_NEW_DUCK, .placeholder = "NAME"},
        [SG_TO_DUCK] = {SEGUE_WORD_DUCK, .placeholder = "NAME"},
        [SG_TO_NEW_VOICE] = {SEGUE_WORD_NEW_VOICE, "as", .placeholder = "NAME"},
        [SG_TO_VOICE] = {SEGUE_WORD_VOICE, .placeholder = "NAME"},
        [SG_TO_VOICE_VALUE] = {SEGUE_WORD_VOICE, "voice", .placeholder = "NAME"}};
    return (size_t)target < SG_COUNT(words) && words[target].placeholder ? &words[target] : NULL;
}

static const char *const BOUNDARY_WORDS[] = {[SEGUE_ON_NOW] = NULL,
                                             [SEGUE_ON_BEAT] = "beat",
                                             [SEGUE_ON_BAR] = "bar",
                                             [SEGUE_ON_LOOP] = "loop",
                                             [SEGUE_ON_MARKER] = "marker"};

const char *sg_boundary_word(uint8_t on) {
    return BOUNDARY_WORDS[on];
}

bool sg_boundary_named(const char *word, segue_boundary *on) {
    for (size_t i = 0; i < SG_COUNT(BOUNDARY_WORDS); i++) {
        if (BOUNDARY_WORDS[i] && strcmp(BOUNDARY_WORDS[i], word) == 0) {
            *on = (segue_boundary)i;
            return true;
        }
    }
    return false;
}

static segue_word_value of_vector(segue_vec3 vector) {
    return (segue_word_value){.given = true, .numbers = {vector.x, vector.y, vector.z}};
}

static segue_word_value of_frames(const char *key, uint64_t frames) {
    return (segue_word_value){.given = !key || frames != 0, .integer = frames};
}

static segue_word_value of_name(const char *name) {
    return (segue_word_value){.given = name != NULL, .name = name};
}

/* For each row, a function that evaluates its arguments. */
#undef NUMBER
#undef VECTOR
#undef INTEGER
#undef COUNT
#undef DURATION
#undef FRAME
#undef TIME
#undef NAME
#undef SOUND
#undef BUS
#undef CHOICE
#undef PARAMETER
#undef SETTING
#undef FLAG
#undef REQUIRED
#undef PARAMETERS
#undef ONLY_IF
#define NUMBER(key, placeholder, value, least, most) *values++ = (segue_word_value){.given = true, .numbers = {value}};
#define VECTOR(key, value) *values++ = of_vector(value);
#define INTEGER(key, value) *values++ = (segue_word_value){.given = true, .integer = (value)};
#define COUNT(key, value, most) INTEGER(key, value)
#define DURATION(key, value) *values++ = of_frames(key, value);
#define FRAME(key, value) *values++ = of_frames(key, value);
#define TIME(key, value, seconds_ahead, excludes) *values++ = of_frames(key, value);
#define NAME(key, value) *values++ = of_name(value);
#define SOUND(value) NAME(NULL, value)
#define BUS(value) NAME(NULL, value)
#define CHOICE(key, choices, value) NAME(key, value)
#define PARAMETER(index) INTEGER(NULL, index)
#define SETTING(value) NUMBER(NULL, NULL, value, 0, 0)
#define FLAG(key, value) *values++ = (segue_word_value){.given = (value)};
#define REQUIRED(key) FLAG(key, false)
#define PARAMETERS(key) FLAG(key, false)
#define ONLY_IF(condition, ...)                                                                                        \
    if (condition) {                                                                                                   \
        __VA_ARGS__                                                                                                    \
    } else {                                                                                                           \
        *values++ = (segue_word_value){0};                                                                             \
    }
#define COMMAND(type, target, word, handler, ...)                                                                      \
    static void read_##type(const sg_command *command, const sg_profile *profile, segue_word_value *values) {          \
        (void)command, (void)profile, (void)values;                                                                    \
        __VA_ARGS__                                                                                                    \
    }
#include "mixer/commands.inc"

void sg_read_values(const sg_command *command, const sg_profile *profile, segue_word_value *values) {
    static void (*const readers[])(const sg_command *, const sg_profile *, segue_word_value *) = {
#define COMMAND(type, ...) [type] = read_##type,
#include "mixer/commands.inc"
    };
    readers[command->type](command, profile, values);
}

static segue_status check_value(const char *name, const segue_word *argument, const float *numbers,
                                segue_error *error) {
    if (argument->type == SEGUE_WORD_VECTOR &&
        !(isfinite(numbers[0]) && isfinite(numbers[1]) && isfinite(numbers[2]))) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "a position or direction must be finite");
    }
    if (sg_floats_in(argument->type) != 1) {
        return SEGUE_OK;
    }
    if (isinf(argument->most) && !(isfinite(numbers[0]) && numbers[0] > argument->least)) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "the %s must be finite and above %s", name,
                       sg_double_numeral(argument->least).text);
    }
    if (!(numbers[0] >= argument->least && numbers[0] <= argument->most)) {
        return sg_fail(error, SEGUE_BAD_ARGUMENT, "the %s must be from %s to %s", name,
                       sg_double_numeral(argument->least).text, sg_double_numeral(argument->most).text);
    }
    return SEGUE_OK;
}

segue_status sg_check_command(const sg_command *command, const sg_profile *profile, segue_error *error) {
    const sg_form *form = sg_form_of(command->type);
    segue_word_value values[SG_MAX_ARGUMENTS];
    sg_read_values(command, profile, values);
    for (uint32_t i = 0; i < form->argument_count; i++) {
        const segue_word *argument = &form->arguments[i];
        SG_TRY(check_value(argument->key ? argument->key : form->word, argument, values[i].numbers, error));
    }
    return SEGUE_OK;
}
