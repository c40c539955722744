/* The values of a command as the words of a scenario. */
#ifndef SG_CONTROL_WORDS_H
#define SG_CONTROL_WORDS_H

#include "base/text.h"
#include "control/forms.h"

/* Appends the values that are given, each after a space. */
void sg_write_values(const sg_form *form, const segue_word_value *values, const sg_profile *profile, sg_text *text);

/* Appends a space, and the `key=` of a word that has one. */
void sg_write_key(const segue_word *word, sg_text *text);

/* `value` lies among its command's others, since a setting is written by the parameter before it. */
void sg_write_value(segue_word_type type, const segue_word_value *value, const sg_profile *profile, sg_text *text);

void sg_write_integer(uint64_t integer, sg_text *text);
void sg_write_float(float number, sg_text *text);

/* Appends a name, quoted as in a shell if it needs that. */
void sg_write_name(const char *name, sg_text *text);

#endif
