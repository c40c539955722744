#include "content/read.h"

#include "content/arena.h"
#include "content/defaults.h"
#include "content/nearest.h"
#include "content/wording.h"

#include <math.h>

typedef struct tree_reader {
    sg_arena *arena;
    const json_t *document;
    bool out_of_memory;
} tree_reader;

/* Each of the readers below stores a value in `base`, and says whether it was right. Null `json` leaves it unread. */
static bool read_value(tree_reader *reader, const sg_field *field, const sg_location *location, json_t *json,
                       void *base);

/* How to write a tempo that was given as a plain number; or nothing. */
static sg_phrase advise_on_tempo(const sg_location *location, const json_t *json) {
    enum { FASTEST = 1000, MOST_MINUTES = 1000 };
    sg_phrase advice = {""};
    bool is_numerator = location->key && strcmp(location->key, "numerator") == 0 && !sg_json_is_whole(json);
    const char *key = is_numerator ? location->outer->key : location->key;
    double tempo = json_number_value(json);
    bool is_tempo = key && strcmp(key, "tempo") == 0 && tempo >= 1 && tempo <= FASTEST;
    for (uint32_t minutes = 1; is_tempo && minutes <= MOST_MINUTES && !*advice.text; minutes++) {
        uint32_t beats = (uint32_t)(tempo * minutes + 0.5);
        if (fabs(tempo * minutes - beats) < 1e-6) {
            sg_phrase_add(&advice, "; a tempo of %s is %u/%u, written { \"numerator\": %u, \"denominator\": %u }",
                          sg_rounded(tempo).text, beats, minutes, beats, minutes);
        }
    }
    return advice;
}

static void report_wrong_value(const sg_field *field, const sg_location *location, const json_t *json, const char *code,
                               const char *suggestion) {
    bool is_label_on_curve = json_is_string(json) && field->key && strcmp(field->key, "x") == 0;
    sg_report_problem(location, &(sg_problem){.code = code, .suggestion = suggestion},
                      "found %s, but it must be %s%s%s", sg_describe_found(json).text,
                      is_label_on_curve ? "a number; a curve takes a label by its place in the parameter's list, from 0"
                                        : sg_describe_allowed(field).text,
                      sg_did_you_mean(suggestion).text, advise_on_tempo(location, json).text);
}

static bool has_type(const sg_field *field, json_t *json) {
    switch (field->type) {
    case SG_FIELD_FLAG:
        return json_is_boolean(json);
    case SG_FIELD_REAL:
        return json_is_number(json);
    case SG_FIELD_CHOICE:
    case SG_FIELD_TEXT:
        return json_is_string(json);
    case SG_FIELD_RECORD:
    case SG_FIELD_MAP:
        return json_is_object(json) || sg_is_bare(field, json);
    case SG_FIELD_EITHER:
        return field->fields->type == SG_FIELD_RECORD ? json_is_object(json) : !!sg_variant_of(field->fields, json);
    case SG_FIELD_PAIR:
        return json_array_size(json) == 2;
    case SG_FIELD_LIST:
        return json_is_array(json) || sg_is_bare(field, json);
    default:
        return sg_json_is_whole(json);
    }
}

/* NaN leaves it unread. A field that is no number stays zero. */
static void store_number(const sg_field *field, double number, void *base) {
    if (field->type == SG_FIELD_REAL) {
        SG_MEMBER(double, base, field->offset) = number;
    } else if (field->type == SG_FIELD_FRAME) {
        SG_MEMBER(uint64_t, base, field->offset) = isnan(number) ? SG_NEVER : (uint64_t)number;
    } else if (field->type == SG_FIELD_WHOLE || field->type == SG_FIELD_CHOICE) {
        SG_MEMBER(uint32_t, base, field->offset) = isnan(number) ? SG_NONE : (uint32_t)number;
    }
}

static bool read_number(const sg_field *field, const sg_location *location, const json_t *json, void *base) {
    double number = json_number_value(json) + 0.0; /* turns -0 into 0 */
    bool right =
        json && number >= field->least && number <= field->most && (!field->choices || sg_choice_of(field, number));
    if (json && !right) {
        report_wrong_value(field, location, json, "out-of-range", NULL);
    }
    store_number(field, right ? number : (double)NAN, base);
    return right;
}

static bool read_choice(const sg_field *field, const sg_location *location, const json_t *json, void *base) {
    SG_MEMBER(uint32_t, base, field->offset) = SG_NONE;
    if (!json) {
        return false;
    }
    sg_nearest nearest = sg_nearest_to(json_string_value(json));
    for (const sg_choice *choice = field->choices; choice->name; choice++) {
        if (strcmp(nearest.misspelt, choice->name) == 0) {
            SG_MEMBER(uint32_t, base, field->offset) = choice->value;
            return true;
        }
        sg_nearest_offer(&nearest, choice->name);
    }
    report_wrong_value(field, location, json, "unknown-choice", nearest.best);
    return false;
}

static bool read_text(tree_reader *reader, const sg_field *field, const sg_location *location, const json_t *json,
                      void *base) {
    SG_MEMBER(const char *, base, field->offset) = SG_UNREAD;
    if (!json) {
        return false;
    }
    sg_phrase corrected;
    bool right = sg_check_spelling(location, field->spelling, json_string_value(json), &corrected);
    /* Where a name is being given, its corrected form stands in, so that those who use that form are not blamed too. */
    if (right || field->names == SG_NAMES_NOTHING) {
        const char *copy = sg_arena_copy(reader->arena, right ? json_string_value(json) : corrected.text);
        SG_MEMBER(const char *, base, field->offset) = copy ? copy : SG_UNREAD;
        reader->out_of_memory |= !copy;
    }
    return right;
}

/* Reports the keys that are no field's. Returns a bit for each field that one of them is a misspelling of. */
static uint64_t report_unknown_fields(const sg_field *fields, const sg_location *location, json_t *object) {
    uint64_t misspelt = 0;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        const char *key = json_object_iter_key(each);
        if (sg_field_named(fields, key)) {
            continue;
        }
        const sg_field *meant = sg_field_nearest(fields, key);
        const char *suggestion = meant ? meant->key : NULL;
        misspelt |= meant ? 1ULL << (meant - fields) : 0;
        sg_report_problem(SG_AT_KEY(location, key), &(sg_problem){.code = "unknown-field", .suggestion = suggestion},
                          "there is no field %s here, only %s%s", sg_quoted(key).text,
                          sg_describe_keys(fields, " and ").text, sg_did_you_mean(suggestion).text);
    }
    return misspelt;
}

/* A default is read like any value, but in silence: one that is derived from a wrong value is left unread, and only
 * that value is blamed. */
static bool read_default(tree_reader *reader, const sg_field *field, const json_t *record, void *base) {
    if (!sg_has_default_value(field)) {
        store_number(field->type == SG_FIELD_EITHER ? field->fields : field, field->unset, base);
        return true;
    }
    json_t *value = sg_default_value(field, reader->document, record);
    reader->out_of_memory |= !value;
    bool right = read_value(reader, field, SG_IN_FILE(&(sg_report){0}, ""), value, base);
    json_decref(value);
    return right;
}

static bool read_record(tree_reader *reader, const sg_field *record, const sg_location *location, json_t *json,
                        void *base) {
    uint64_t misspelt = report_unknown_fields(record->fields, location, json);
    char *members = (char *)base + record->offset;
    bool right = true;
    for (const sg_field *field = record->fields; field->type; field++, misspelt >>= 1) {
        bool is_all = field == record->fields && sg_is_bare(record, json);
        const sg_location *inner = is_all ? location : SG_AT_KEY(location, field->key);
        json_t *value = is_all ? json : json_object_get(json, field->key);
        bool is_absent = json && !value && !(misspelt & 1);
        if (is_absent && sg_is_optional(field)) {
            right &= read_default(reader, field, json, members);
            continue;
        }
        if (is_absent) {
            sg_report_error(inner, "missing-field", "\"%s\" is missing; it must be %s", field->key,
                            sg_describe_allowed(field).text);
        }
        right &= read_value(reader, field, inner, value, members);
    }
    return json && !right && record->indivisible ? read_record(reader, record, location, NULL, base) : right;
}

static void report_unknown_tag(const sg_field *variants, const sg_location *location, const json_t *tag) {
    const sg_field *meant = json_is_string(tag) ? sg_field_nearest(variants, json_string_value(tag)) : NULL;
    const char *suggestion = meant ? meant->key : NULL;
    sg_report_problem(location, &(sg_problem){.code = "unknown-choice", .suggestion = suggestion},
                      "found %s, but it must be %s%s", sg_describe_found(tag).text,
                      sg_describe_keys(variants, " or ").text, sg_did_you_mean(suggestion).text);
}

static bool read_either(tree_reader *reader, const sg_field *either, const sg_location *location, json_t *json,
                        void *base) {
    const sg_field *variant = sg_variant_of(either->fields, json);
    const char *tag_key = sg_are_tagged(either->fields) ? either->fields->fields->key : NULL;
    const json_t *tag = tag_key ? json_object_get(json, tag_key) : NULL;
    if (tag && !variant) {
        report_unknown_tag(either->fields, SG_AT_KEY(location, tag_key), tag);
    } else if (json && !variant) {
        sg_report_error(location, "missing-field", "it must be %s", sg_describe_allowed(either).text);
    }
    return read_value(reader, variant ? variant : either->fields, location, variant ? json : NULL, base);
}

static bool read_pair(tree_reader *reader, const sg_field *pair, const sg_location *location, const json_t *json,
                      void *base) {
    bool right = true;
    for (uint32_t i = 0; i < 2; i++) {
        right &= read_value(reader, pair->fields + i, SG_AT_INDEX(location, i), json_array_get(json, i), base);
    }
    return right;
}

/* `seen` maps each text that has begun an item to that item's index. A repeated one is left unread. */
static void report_duplicate(tree_reader *reader, const sg_field *item, const sg_location *location, const char **text,
                             json_t *seen) {
    const json_t *first = json_object_get(seen, *text);
    if (first) {
        const sg_location *earlier = SG_AT_INDEX(location->outer, (uint32_t)json_integer_value(first));
        sg_report_error(item->fields ? SG_AT_KEY(location, item->fields->key) : location, "duplicate",
                        "%s is already in %s; each must be different", sg_quoted(*text).text,
                        sg_field_path(earlier).text);
        *text = SG_UNREAD;
    } else if (sg_is_read(*text)) {
        reader->out_of_memory |= json_object_set_new_nocheck(seen, *text, json_integer(location->index)) != 0;
    }
}

/* Gives a list or a map its items. With a wrong number of them, which is reported, the last is to be left unread. */
static bool make_items(tree_reader *reader, const sg_field *list, const sg_location *location, const json_t *json,
                       void *base) {
    size_t length = json_array_size(json) + json_object_size(json) + sg_is_bare(list, json);
    bool right = json && length >= (size_t)list->least && length <= (size_t)list->most;
    if (json && !right) {
        sg_report_error(location, "wrong-count", "found %zu items, but it must be %s", length,
                        sg_describe_allowed(list).text);
    }
    uint32_t count = (uint32_t)(right ? length : SG_CLAMP(length, 1U, (size_t)list->most));
    char *items = sg_arena_take(reader->arena, count * list->item_size);
    reader->out_of_memory |= !items;
    memcpy((char *)base + list->offset, &items, sizeof items);
    SG_MEMBER(uint32_t, base, list->count_offset) = items ? count : 0;
    return right;
}

static bool read_list(tree_reader *reader, const sg_field *list, const sg_location *location, json_t *json,
                      void *base) {
    bool right = make_items(reader, list, location, json, base);
    uint32_t count = SG_MEMBER(uint32_t, base, list->count_offset);
    if (count > 0 && sg_is_bare(list, json)) {
        return read_value(reader, list->fields, location, json, sg_items_of(list, base));
    }
    json_t *seen = list->unique ? json_object() : NULL;
    for (uint32_t i = 0; i < count && !reader->out_of_memory; i++) {
        void *item = sg_items_of(list, base) + i * list->item_size;
        read_value(reader, list->fields, SG_AT_INDEX(location, i),
                   right || i + 1 < count ? json_array_get(json, i) : NULL, item);
        if (list->unique) {
            report_duplicate(reader, list->fields, SG_AT_INDEX(location, i), item, seen);
        }
    }
    json_decref(seen);
    return right;
}

/* An entry whose value is wrong has its key left unread too, so that nothing more is said of it. */
static bool read_map(tree_reader *reader, const sg_field *map, const sg_location *location, json_t *json, void *base) {
    bool right = make_items(reader, map, location, json, base);
    void *entry = right ? json_object_iter(json) : NULL;
    for (uint32_t i = 0; i < SG_MEMBER(uint32_t, base, map->count_offset) && !reader->out_of_memory; i++) {
        void *item = sg_items_of(map, base) + i * map->item_size;
        const sg_location *inner = SG_AT_KEY(location, entry ? json_object_iter_key(entry) : "");
        bool has_value = read_value(reader, map->fields + 1, inner, json_object_iter_value(entry), item);
        json_t *key = has_value ? json_string(inner->key) : NULL;
        reader->out_of_memory |= has_value && !key;
        read_value(reader, map->fields, inner, key, item);
        json_decref(key);
        entry = json_object_iter_next(json, entry);
    }
    return right;
}

static bool read_value(tree_reader *reader, const sg_field *field, const sg_location *location, json_t *json,
                       void *base) {
    if (field->null_label && json_is_null(json)) {
        if (field->type == SG_FIELD_WHOLE) {
            SG_MEMBER(uint32_t, base, field->offset) = SG_NONE;
        }
        return true;
    }
    if (json && !has_type(field, json)) {
        report_wrong_value(field, location, json, "wrong-type", NULL);
        json = NULL;
    }
    if (sg_is_bare(field, json)) {
        SG_MEMBER(bool, base, field->bare_offset) = true;
    }
    switch (field->type) {
    case SG_FIELD_VERSION:
        return json != NULL;
    case SG_FIELD_FLAG:
        SG_MEMBER(bool, base, field->offset) = json_is_true(json);
        return json != NULL;
    case SG_FIELD_CHOICE:
        return read_choice(field, location, json, base);
    case SG_FIELD_TEXT:
        return read_text(reader, field, location, json, base);
    case SG_FIELD_RECORD:
        return read_record(reader, field, location, json, base);
    case SG_FIELD_EITHER:
        return read_either(reader, field, location, json, base);
    case SG_FIELD_LIST:
        return read_list(reader, field, location, json, base);
    case SG_FIELD_MAP:
        return read_map(reader, field, location, json, base);
    case SG_FIELD_PAIR:
        return read_pair(reader, field, location, json, base);
    default:
        return read_number(field, location, json, base);
    }
}

static void report_unknown_version(const sg_location *file, const json_t *object, sg_kind kind) {
    int newest = 0;
    while (sg_versions_of(kind)[newest].type) {
        newest++;
    }
    sg_report_error(SG_AT_KEY(file, "version"), "unknown-version",
                    "found version %s, but Segue %s reads a %s of version %s%d",
                    sg_describe_found(json_object_get(object, "version")).text, SEGUE_VERSION, sg_kind_name(kind),
                    newest > 1 ? "1 to " : "", newest);
}

const sg_field *sg_read_version(const sg_location *file, json_t *tree, sg_kind kind) {
    if (!json_is_object(tree)) {
        report_wrong_value(sg_versions_of(kind), file, tree, "wrong-type", NULL);
        return NULL;
    }
    const sg_field *schema = sg_version_of(kind, tree);
    if (!schema) {
        report_unknown_version(file, tree, kind);
    }
    return schema;
}

segue_status sg_read_tree(const sg_location *file, json_t *tree, sg_document *document) {
    const sg_field *schema = sg_read_version(file, tree, document->kind);
    if (!schema) {
        return SEGUE_BAD_CONTENT;
    }
    document->version = (uint32_t)schema->fields->least;
    tree_reader reader = {.arena = document->arena, .document = tree};
    read_record(&reader, schema, file, tree, document);
    return reader.out_of_memory ? SEGUE_NO_MEMORY : SEGUE_OK;
}
