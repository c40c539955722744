#include "control/words.h"

#include "content/parameters.h"

#include <string.h>

void sg_write_name(const char *name, sg_text *text) {
    size_t length = strlen(name);
    if (length > 0 && strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-") == length) {
        sg_text_append(text, name, length);
        return;
    }
    sg_text_print(text, "'");
    for (; *name; name++) {
        sg_text_print(text, *name == '\'' ? "'\\%c'" : "%c", *name);
    }
    sg_text_print(text, "'");
}

static void write_decimal(uint64_t digits, int decimals, bool negative, sg_text *text) {
    char numeral[32];
    char *first = numeral + sizeof numeral;
    for (int written = 0; digits > 0 || written <= decimals; written++, digits /= 10) {
        if (written == decimals && decimals > 0) {
            *--first = '.';
        }
        *--first = (char)('0' + digits % 10);
    }
    if (negative) {
        *--first = '-';
    }
    sg_text_append(text, first, (size_t)(numeral + sizeof numeral - first));
}

void sg_write_integer(uint64_t integer, sg_text *text) {
    write_decimal(integer, 0, false, text);
}

/* A recording has millions of floats, and the game waits while it is saved, so those of ordinary size go without
 * printf. The digits and the power of ten are exact as doubles, so their quotient is what a reader will get. */
void sg_write_float(float number, sg_text *text) {
    double size = fabsf(number);
    double scale = 1;
    for (int decimals = 0; size < 1e9 && decimals <= 12; decimals++) {
        uint64_t digits = (uint64_t)(size * scale + 0.5); /* NOLINT(bugprone-incorrect-roundings): it is checked */
        if ((float)((double)digits / scale) == (float)size) {
            write_decimal(digits, decimals, signbit(number), text);
            return;
        }
        scale *= 10;
    }
    sg_text_print(text, "%s", sg_float_numeral(number).text);
}

static void write_setting(const sg_parameter_def *parameter, float value, sg_text *text) {
    if (parameter->label_count > 0) {
        sg_write_name(parameter->labels[(uint32_t)sg_parameter_clamp(parameter, value)], text);
    } else {
        sg_write_float(value, text);
    }
}

void sg_write_value(segue_word_type type, const segue_word_value *value, const sg_profile *profile, sg_text *text) {
    if (sg_is_name(type)) {
        sg_write_name(value->name, text);
    } else if (type == SEGUE_WORD_PARAMETER) {
        sg_write_name(sg_parameter_at(profile, (uint32_t)value->integer)->name, text);
    } else if (type == SEGUE_WORD_SETTING) {
        write_setting(sg_parameter_at(profile, (uint32_t)value[-1].integer), value->numbers[0], text);
    } else if (sg_floats_in(type) > 0) {
        for (size_t i = 0; i < sg_floats_in(type); i++) {
            sg_text_append(text, ",", i > 0 ? 1 : 0);
            sg_write_float(value->numbers[i], text);
        }
    } else if (type != SEGUE_WORD_FLAG) {
        sg_write_integer(value->integer, text);
        sg_text_append(text, "f", type == SEGUE_WORD_INTEGER ? 0 : 1);
    }
}

void sg_write_key(const segue_word *word, sg_text *text) {
    sg_text_append(text, " ", 1);
    if (word->key) {
        sg_text_append(text, word->key, strlen(word->key));
        sg_text_append(text, "=", word->type == SEGUE_WORD_FLAG ? 0 : 1);
    }
}

void sg_write_values(const sg_form *form, const segue_word_value *values, const sg_profile *profile, sg_text *text) {
    for (uint32_t i = 0; i < form->argument_count; i++) {
        if (values[i].given) {
            sg_write_key(&form->arguments[i], text);
            sg_write_value(form->arguments[i].type, &values[i], profile, text);
        }
    }
}
