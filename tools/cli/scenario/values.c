#include "cli/scenario/values.h"

#include <math.h>
#include <string.h>

/* A product such as 0.005 * 44100 can fall just short of the half that it stands for. */
#define HALF_A_FRAME 0.5000001

/* Reads a plain decimal number, and returns what follows it; null if there is none that a float can hold. */
static const char *read_decimal(const char *text, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    bool is_plain = end > text && (size_t)(end - text) <= strspn(text, "0123456789+-.eE");
    return is_plain && fabs(*value) < 0x1.ffffffp127 ? end : NULL;
}

static bool refuse(const char *text, const char *wanted, GError **error) {
    return scenario_fail(error, SEGUE_BAD_CONTENT, "\"%.200s\" is not %s", text, wanted);
}

static bool refuse_decimal(const char *text, const char *wanted, GError **error) {
    g_autofree char *hinted =
        g_strconcat(wanted, strchr(text, ',') ? "; decimals take a point, not a comma" : "", NULL);
    return refuse(text, hinted, error);
}

bool parse_time(const char *text, uint32_t rate, double most, uint64_t *frames, GError **error) {
    double count = 0;
    const char *unit = read_decimal(text, &count);
    double exact = -1;
    if (g_strcmp0(unit, "f") == 0) {
        exact = count;
    } else if (g_strcmp0(unit, "s") == 0) {
        exact = count * rate;
    } else if (g_strcmp0(unit, "ms") == 0) {
        exact = count * rate / 1000;
    }
    if (exact < 0) {
        return refuse_decimal(text, "a time, such as 2.5s, 250ms or 120000f", error);
    }
    if (exact > most * rate) {
        return scenario_fail(error, SEGUE_TOO_LARGE, "%.200s is past the limit of %g s", text, most);
    }
    *frames = (uint64_t)(exact + HALF_A_FRAME);
    return true;
}

static bool parse_source_frame(const char *text, uint64_t *frame, GError **error) {
    char *unit = NULL;
    *frame = g_ascii_strtoull(text, &unit, 10);
    return (g_ascii_isdigit(*text) && strcmp(unit, "f") == 0 && *frame != G_MAXUINT64) ||
           refuse(text, "a frame of the source, such as 44100f", error);
}

static bool parse_real(const verb_field *field, const char *text, float *value, GError **error) {
    double number = 0;
    const char *rest = read_decimal(text, &number);
    if (!rest || *rest) {
        return refuse_decimal(text, "a number", error);
    }
    *value = (float)number;
    if (isinf(field->most) && *value <= field->least) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "%.200s is not above %g", text, field->least);
    }
    if (*value < field->least || *value > field->most) {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "%.200s is outside %g to %g", text, field->least, field->most);
    }
    return true;
}

static bool parse_integer(const verb_field *field, const char *text, uint64_t *value, GError **error) {
    guint64 most = field->most == 0 ? G_MAXUINT64 : (guint64)field->most;
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, most, &number, NULL)) {
        g_autofree char *wanted = g_strdup_printf("a whole number from 0 to %" G_GUINT64_FORMAT, most);
        return refuse(text, wanted, error);
    }
    *value = number;
    return true;
}

static bool parse_vector(const char *text, segue_vec3 *vector, GError **error) {
    static const char after[] = {',', ',', '\0'};
    double parts[3];
    const char *rest = text;
    for (size_t i = 0; i < 3; i++, rest++) {
        rest = read_decimal(rest, &parts[i]);
        if (!rest || *rest != after[i]) {
            return refuse(text, "three numbers with commas between them, such as 4,0,-2.5", error);
        }
    }
    *vector = (segue_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return true;
}

static bool parse_choice(const verb_field *field, const char *text, unsigned *choice, GError **error) {
    g_auto(GStrv) choices = g_strsplit(field->placeholder, "|", -1);
    for (*choice = 0; choices[*choice]; (*choice)++) {
        if (strcmp(text, choices[*choice]) == 0) {
            return true;
        }
    }
    g_autofree char *wanted = g_strconcat("one of ", field->placeholder, NULL);
    return refuse(text, wanted, error);
}

static word_list split_at_commas(char *text) {
    word_list list = {.first = text, .count = 1};
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        *comma = '\0';
        list.count++;
    }
    return list;
}

static bool parse_into(const verb_field *field, char *text, uint32_t rate, void *value, GError **error) {
    switch (field->type) {
    case FIELD_LIST:
        *(word_list *)value = split_at_commas(text);
        return true;
    case FIELD_CHOICE:
        return parse_choice(field, text, value, error);
    case FIELD_KEYWORD:
        *(const char **)value = text;
        return parse_choice(field, text, &(unsigned){0}, error);
    case FIELD_INTEGER:
        return parse_integer(field, text, value, error);
    case FIELD_REAL:
        return parse_real(field, text, value, error);
    case FIELD_VECTOR:
        return parse_vector(text, value, error);
    case FIELD_TIME:
        return parse_time(text, rate, field->most, value, error);
    case FIELD_FRAME:
        return parse_source_frame(text, value, error);
    default:
        *(const char **)value = text;
        return true;
    }
}

bool parse_value(const verb_field *field, char *text, uint32_t rate, scenario_command *command, GError **error) {
    if (*text == '\0') {
        return scenario_fail(error, SEGUE_BAD_CONTENT, "the value is empty");
    }
    return parse_into(field, text, rate, (char *)command + field->offset, error);
}
