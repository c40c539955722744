#include "music/deck_line.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* For each row, the offsets of its arguments' members. They begin with a blank, since C has no empty arrays. */
#define OPTION(member, ...) offsetof(sg_deck_line, member),
static const size_t *const MEMBERS[SG_COMMAND_COUNT] = {
#define COMMAND(...)
#define DECK(type, target, word, handler, replay, ...) [type] = (const size_t[]){0, __VA_ARGS__} + 1,
#include "mixer/commands.inc"
};

segue_status sg_refuse_deck_line(segue_error *error, const char *what, const char *word) {
    return sg_fail(error, SEGUE_BAD_ARGUMENT, "deck command: %s \"%.200s\"", what, word);
}

static bool read_integer(const char *text, uint64_t most, uint64_t *integer) {
    char *end = NULL;
    errno = 0;
    *integer = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && !*end && !errno && *integer <= most;
}

static bool read_value(const segue_word *argument, const char *text, segue_word_value *value) {
    value->given = true;
    if (sg_is_name(argument->type)) {
        value->name = text;
        return true;
    }
    if (argument->type == SEGUE_WORD_INTEGER) {
        return read_integer(text, argument->most > 0 ? (uint64_t)argument->most : UINT64_MAX, &value->integer);
    }
    double number = 0;
    bool is_in_range = sg_read_double(text, &number) && number >= argument->least && number <= argument->most;
    value->numbers[0] = is_in_range ? (float)number : 0;
    return is_in_range;
}

/* Whether `word`, which stands at `place` after the verb, gives that argument. */
static bool gives(const sg_form *form, uint32_t argument, const char *word, size_t place) {
    const char *key = form->arguments[argument].key;
    return key ? strncmp(word, key, strlen(key)) == 0 && word[strlen(key)] == '=' : place == argument;
}

static segue_status read_word(sg_deck_line *line, const char *word, size_t place, segue_error *error) {
    const sg_form *form = sg_form_of(line->type);
    for (uint32_t i = 0; i < form->argument_count; i++) {
        if (gives(form, i, word, place)) {
            const char *text = form->arguments[i].key ? strchr(word, '=') + 1 : word;
            void *member = (char *)line + MEMBERS[line->type][i];
            return read_value(&form->arguments[i], text, member)
                       ? SEGUE_OK
                       : sg_refuse_deck_line(error, "no number within its range:", word);
        }
    }
    return sg_refuse_deck_line(error, "its verb does not take", word);
}

static segue_status read_verb(const char *verb, sg_command_type *type, segue_error *error) {
    for (*type = 0; *type < SG_COMMAND_COUNT; ++*type) {
        if (MEMBERS[*type] && strcmp(sg_form_of(*type)->word, verb) == 0) {
            return SEGUE_OK;
        }
    }
    return sg_refuse_deck_line(error, "there is none called", verb);
}

segue_status sg_read_deck_line(const char *const *words, size_t count, uint32_t decks, sg_deck_line *line,
                               segue_error *error) {
    const char *number = count > 0 ? words[0] : "";
    uint64_t deck = 0;
    if (!read_integer(number, decks - 1, &deck)) {
        return sg_refuse_deck_line(error, "there is no deck", number);
    }
    memset(line, 0, sizeof *line);
    line->deck = (uint32_t)deck;
    SG_TRY(read_verb(count > 1 ? words[1] : "", &line->type, error));
    const sg_form *form = sg_form_of(line->type);
    if (count == 2 && form->argument_count > 0 && !form->arguments[0].key) {
        return sg_refuse_deck_line(error, "a name must follow", form->word);
    }
    for (size_t i = 2; i < count; i++) {
        SG_TRY(read_word(line, words[i], i - 2, error));
    }
    return SEGUE_OK;
}
