/* The parser of scenarios; recordings.c runs them. */
#include "cli/scenario/scenario.h"
#include "fuzz/fuzz.h"

#include <math.h>
#include <string.h>

static void require_sound_command(const scenario_command *command) {
    fuzz_require(command->verb->run);
    for (const verb_field *const *each = command->verb->fields; *each; each++) {
        const float *numbers = (const void *)((const char *)command + (*each)->offset);
        if ((*each)->type == FIELD_REAL) {
            fuzz_require(isfinite(*numbers) && *numbers >= (*each)->least && *numbers <= (*each)->most);
        } else if ((*each)->type == FIELD_VECTOR) {
            fuzz_require(isfinite(numbers[0]) && isfinite(numbers[1]) && isfinite(numbers[2]));
        }
    }
    fuzz_require(!command->id || g_utf8_validate(command->id, -1, NULL));
    fuzz_require(!command->name || g_utf8_validate(command->name, -1, NULL));
    for (word_list words = command->list; words.count > 0;) {
        fuzz_require(g_utf8_validate(word_list_take(&words), -1, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(scenario_script) scenario =
        scenario_parse("input", g_string_new_len((const char *)data, (gssize)size), 0, &error);
    if (!scenario) {
        fuzz_require(g_str_has_prefix(error->message, "input:"));
        return 0;
    }
    for (size_t i = 0; i < scenario->count; i++) {
        const scenario_command *command = &scenario->commands[i];
        fuzz_require(command->frame <= (i + 1 < scenario->count ? command[1].frame : scenario->end));
        require_sound_command(command);
    }
    return 0;
}

static const char *example_of(const verb_field *field) {
    static const char *const examples[] = {
        [FIELD_FLAG] = "",           [FIELD_TEXT] = "'a b'\\\"", [FIELD_LIST] = "a,\"ü\"",
        [FIELD_REST] = "a b # c",    [FIELD_INTEGER] = "7",      [FIELD_REAL] = "5e-1",
        [FIELD_VECTOR] = "1,-2,0.5", [FIELD_TIME] = "250ms",     [FIELD_FRAME] = "44100f"};
    return field->type == FIELD_CHOICE || field->type == FIELD_KEYWORD ? strrchr(field->placeholder, '|') + 1
                                                                       : examples[field->type];
}

/* One seed for each verb, with all of its words. */
void fuzz_seeds(seed_fn add) {
    for (size_t i = 0; verb_at(i); i++) {
        bytes seed = bytes_of("\uFEFF# rate: 44100\r\n1.5s ");
        bytes_add_text(&seed, verb_at(i)->name);
        for (const verb_field *const *field = verb_at(i)->fields; *field; field++) {
            bytes_add_text(&seed, " ");
            bytes_add_text(&seed, (*field)->key ? (*field)->key : "");
            bytes_add_text(&seed, (*field)->key && (*field)->type != FIELD_FLAG ? "=" : "");
            bytes_add_text(&seed, example_of(*field));
        }
        bytes_add_text(&seed, "\n120000f end\n");
        add(seed);
    }
}
