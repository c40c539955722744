/* Changes a document by the table of fields, for libFuzzer. Changed bytes are hardly ever JSON, let alone a valid
 * document; and this way a new field is fuzzed from the day that it has a row. Documents may follow one another. */
#include "base/numbers.h"
#include "content/schema.h"
#include "support/signals.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

#define ONE_OF(seed, array) (array)[random_below(seed, SG_COUNT(array))]

static bool one_in(uint64_t *seed, uint32_t count) {
    return random_below(seed, count) == 0;
}

static json_t *new_number(uint64_t *seed, const sg_field *field, double old) {
    const double share = random_below(seed, 1000) / 999.0;
    const double values[] = {field->least,
                             field->most,
                             0,
                             1,
                             2,
                             3,
                             1e-9,
                             share,
                             share,
                             old + 1,
                             old - 1,
                             old * 2,
                             old / 2,
                             -old,
                             16 * share,
                             100 * share,
                             1000 * share,
                             5000 * share,
                             300,
                             4300,
                             field->least + share * (field->most - field->least)};
    double value = ONE_OF(seed, values);
    value = one_in(seed, 30) ? value : SG_CLAMP(value, field->least, field->most);
    value = field->type == SG_FIELD_REAL ? value : floor(value);
    return fabs(value) < 1e15 && value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

/* Those of the random game's content. */
static const char *new_name(uint64_t *seed, const sg_field *field) {
    static const char *const sources[] = {"audio/hit",    "audio/hum",     "audio/wind",       "audio/theme",
                                          "audio/jingle", "audio/suite-a", "audio/suite-take", "audio/suite-fill"};
    static const char *const sounds[] = {"sound/hit", "sound/hum",   "sound/rain", "sound/line", "sound/step",
                                         "sound/gun", "sound/motor", "sound/surf", "sound/tune", "sound/lift"};
    static const char *const parameters[] = {"wind",  "rpm", "surface", "distance",
                                             "speed", "age", "angle",   "occlusion"};
    static const char *const targets[] = {
        "gain",        "gain",   "gain",      "semitones",      "semitones",     "pan",       "lowpass_hz",
        "highpass_hz", "spread", "send:cave", "echo.ms",        "echo.feedback", "room.size", "room.predelay_ms",
        "duck.ratio",  "thin.q", "band.hz",   "radio.drive_db", "muffle.hz",     "own.by"};
    static const char *const buses[] = {"master", "music", "sfx", "cave", "a"};
    static const char *const sections[] = {"a", "b", "c", "fill", "a", "b", "*"};
    static const char *const others[] = {"a", "b", "c", "hit", "0", "grass", "snow", "few", "default", "fill", "echo"};
    switch (field->names) {
    case SG_NAMES_RESOURCE:
        return field->kind == SG_KIND_SOUND || (field->or_sound && one_in(seed, 2)) ? ONE_OF(seed, sounds)
                                                                                    : ONE_OF(seed, sources);
    case SG_NAMES_PARAMETER:
    case SG_NAMES_CONDITION:
        return ONE_OF(seed, parameters);
    case SG_NAMES_CURVE_TARGET:
        return ONE_OF(seed, targets);
    case SG_NAMES_PARENT:
    case SG_NAMES_BUS:
        return ONE_OF(seed, buses);
    case SG_NAMES_SECTION:
        return ONE_OF(seed, sections);
    default:
        return ONE_OF(seed, others);
    }
}

static const sg_field *any_field(uint64_t *seed, const sg_field *fields) {
    uint32_t count = 0;
    while (fields[count].type) {
        count++;
    }
    return &fields[random_below(seed, count)];
}

/* Each of these gives a new reference. `old` is null for a value that is made afresh, and may be of any shape. */
static json_t *changed(uint64_t *seed, const sg_field *field, json_t *old);

static json_t *new_choice(uint64_t *seed, const sg_field *field) {
    uint32_t count = 0;
    while (field->choices[count].name) {
        count++;
    }
    const sg_choice *choice = &field->choices[random_below(seed, count)];
    return field->type == SG_FIELD_CHOICE ? json_string(choice->name) : json_integer(choice->value);
}

static json_t *new_record(uint64_t *seed, const sg_field *record) {
    json_t *object = json_object();
    for (const sg_field *field = record->fields; field->type; field++) {
        if (!sg_is_optional(field) || one_in(seed, 8)) {
            json_object_set_new(object, field->key, changed(seed, field, NULL));
        }
    }
    return object;
}

/* A list that is there is the likeliest to be picked, since most of a document lies in its lists. */
static json_t *changed_record(uint64_t *seed, const sg_field *record, json_t *old) {
    json_t *object = json_is_string(old) ? json_pack("{sO}", record->fields->key, old) : json_incref(old);
    const sg_field *field = any_field(seed, record->fields);
    for (uint32_t tries = random_below(seed, 2) * 12; tries > 0; tries--) {
        field = json_array_size(json_object_get(object, field->key)) > 0 ? field : any_field(seed, record->fields);
    }
    if (sg_is_optional(field) && one_in(seed, 10)) {
        json_object_del(object, field->key);
    } else if (field->names != SG_NAMES_ITSELF) {
        json_object_set_new(object, field->key, changed(seed, field, json_object_get(object, field->key)));
    }
    return object;
}

static json_t *changed_list(uint64_t *seed, const sg_field *list, json_t *old) {
    json_t *items = json_is_array(old) ? json_incref(old) : json_is_string(old) ? json_pack("[O]", old) : json_array();
    size_t count = json_array_size(items);
    size_t index = random_below(seed, (uint32_t)SG_MAX(count, 1));
    uint32_t way = count > 0 ? random_below(seed, 10) : 0;
    if (way == 0) {
        for (uint32_t added = count == 0 && one_in(seed, 2) ? 2 : 1; added > 0; added--) {
            json_array_append_new(items, changed(seed, list->fields, NULL));
        }
    } else if (way == 1) {
        json_array_remove(items, index);
    } else if (way == 2) {
        for (uint32_t copies = one_in(seed, 8) ? 15 : 1; copies > 0; copies--) {
            json_array_append_new(items, json_deep_copy(json_array_get(items, index)));
        }
    } else {
        json_array_set_new(items, index, changed(seed, list->fields, json_array_get(items, index)));
    }
    return items;
}

static json_t *changed_map(uint64_t *seed, const sg_field *map, json_t *old) {
    json_t *object = json_is_object(old) ? json_incref(old) : json_object();
    const char *key = new_name(seed, map->fields);
    json_object_set_new(object, key, changed(seed, map->fields + 1, json_object_get(object, key)));
    return object;
}

static json_t *changed_pair(uint64_t *seed, const sg_field *pair, json_t *old) {
    json_t *numbers = json_array_size(old) == 2 ? json_incref(old) : json_pack("[ii]", (int)random_below(seed, 2), 1);
    uint32_t index = random_below(seed, 2);
    json_array_set_new(numbers, index, changed(seed, pair->fields + index, json_array_get(numbers, index)));
    return numbers;
}

static json_t *changed(uint64_t *seed, const sg_field *field, json_t *old) {
    const sg_field *variant = field->type == SG_FIELD_EITHER && old ? sg_variant_of(field->fields, old) : NULL;
    if (field->null_label && one_in(seed, 6)) {
        return json_null();
    }
    switch (field->type) {
    case SG_FIELD_VERSION:
        return json_integer((json_int_t)field->least);
    case SG_FIELD_FLAG:
        return json_boolean(!json_is_true(old));
    case SG_FIELD_TEXT:
        return json_string(new_name(seed, field));
    case SG_FIELD_RECORD:
        return json_is_object(old) || json_is_string(old) ? changed_record(seed, field, old) : new_record(seed, field);
    case SG_FIELD_PAIR:
        return changed_pair(seed, field, old);
    case SG_FIELD_LIST:
        return changed_list(seed, field, old);
    case SG_FIELD_MAP:
        return changed_map(seed, field, old);
    case SG_FIELD_EITHER:
        return variant ? changed(seed, variant, old) : changed(seed, any_field(seed, field->fields), NULL);
    default:
        return field->choices ? new_choice(seed, field) : new_number(seed, field, json_number_value(old));
    }
}

/* Each version of each kind has a key that tells it. A save has a "music", and a profile may lack its "buses". */
static const sg_field *schema_of(const json_t *document) {
    for (sg_kind kind = SG_KIND_SOUND; kind <= SG_KIND_VOLUMES; kind++) {
        for (const sg_field *version = sg_versions_of(kind); version->type; version++) {
            if (json_object_get(document, version->key)) {
                return version;
            }
        }
    }
    return sg_versions_of(SG_KIND_PROFILE);
}

/* One of the first few documents, and where it lies. Null if there is none. */
static json_t *pick_document(uint64_t *seed, const char *text, size_t size, size_t *begin, size_t *end) {
    json_t *picked = NULL;
    for (uint32_t seen = 1, at = 0; at < size && seen < 4; at++) {
        json_error_t read;
        bool may_begin = text[at] == '{' && (at <= 1 || text[at - 1] == '\n');
        json_t *document = may_begin ? json_loadb(text + at, size - at, JSON_DISABLE_EOF_CHECK, &read) : NULL;
        if (document && one_in(seed, seen++)) {
            json_decref(picked);
            picked = json_incref(document);
            *begin = at;
            *end = at + (size_t)read.position;
        }
        json_decref(document);
    }
    return picked;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    uint64_t state = sg_scramble(seed);
    size_t begin = 0;
    size_t end = 0;
    json_t *document = one_in(&state, 16) ? NULL : pick_document(&state, (const char *)data, size, &begin, &end);
    if (!document) {
        return LLVMFuzzerMutate(data, size, most);
    }
    json_decref(changed(&state, schema_of(document), document));
    char *text = json_dumps(document, JSON_COMPACT);
    size_t length = strlen(text);
    if (size - (end - begin) + length <= most) {
        memmove(data + begin + length, data + end, size - end);
        memcpy(data + begin, text, length); // NOLINT(bugprone-not-null-terminated-result): it is no string
        size = size - (end - begin) + length;
    }
    free(text);
    json_decref(document);
    return size;
}
