/* A command as a word and a list of plain values, by the table in mixer/commands.inc. Whatever checks, stores, sends
 * or prints commands works on this form, and so knows none of them by name. */
#ifndef SG_CONTROL_FORMS_H
#define SG_CONTROL_FORMS_H

#include "mixer/commands.h"
#include "segue/internal/verbs.h"

enum { SG_MAX_ARGUMENTS = 20, SG_LONGEST_FADE_SECONDS = 3600 };

typedef struct sg_form {
    const char *word; /* null for a command that is not recorded */
    const segue_word *arguments;
    uint32_t argument_count;
    sg_command_target target;
} sg_form;

/* Null for SEGUE_ON_NOW. */
const char *sg_boundary_word(uint8_t on);

/* False for a word that names none. */
bool sg_boundary_named(const char *word, segue_boundary *on);

extern const sg_form sg_forms[SG_COMMAND_COUNT];

#define COMMAND(...)
#define VERB(form, ...) extern const sg_form form;
#include "mixer/commands.inc"

static inline const sg_form *sg_form_of(sg_command_type type) {
    return &sg_forms[type];
}

/* The word that names a command's target in its line; null for the engine and the music. */
const segue_word *sg_target_word(sg_command_target target);

static inline bool sg_is_name(segue_word_type type) {
    return type == SEGUE_WORD_NAME || type == SEGUE_WORD_SOUND || type == SEGUE_WORD_BUS || type == SEGUE_WORD_CHOICE;
}

static inline uint32_t sg_floats_in(segue_word_type type) {
    if (type == SEGUE_WORD_VECTOR) {
        return 3;
    }
    return type == SEGUE_WORD_NUMBER || type == SEGUE_WORD_SETTING ? 1 : 0;
}

/* Fills in a value for each argument. Names point into whatever the command does. */
void sg_read_values(const sg_command *command, const sg_profile *profile, segue_word_value *values);

/* Refuses a command that has a number out of its range, or one that is not finite. */
segue_status sg_check_command(const sg_command *command, const sg_profile *profile, segue_error *error);

#endif
