#include "content/reference.h"

#include "content/wording.h"
#include "support/test.h"

static const char INTRODUCTION[] =
    "# Fields\n\n"
    "<!-- Written from src/content/fields by `ninja -C build/release segue_field_reference`. -->\n\n"
    "Every field of every document. [Content](content.md), [cues](cues.md) and [track tables](track-tables.md) have\n"
    "examples, and the rules that tie fields together. A field with a default may be left out. A *name* is made of\n"
    "`a-z`, `0-9` and `-`, and an *ID* of names joined by `/`. A *word* may also have `A-Z` and `_`.\n";

static sg_phrase joined(const char *path, const char *joint, const char *key) {
    sg_phrase phrase = {""};
    sg_phrase_add(&phrase, "%s%s%s", path, *path ? joint : "", key);
    return phrase;
}

static void write_offers(sg_text *text, const sg_choice *offers) {
    for (const sg_choice *offer = offers; offer->name; offer++) {
        sg_text_print(text, "%s`%s%s`", offer == offers ? "" : ", ",
                      offer->value == SG_TARGET_EFFECT ? "EFFECT.FIELD" : offer->name,
                      offer->value == SG_TARGET_SEND ? "BUS" : "");
    }
}

static void write_value(sg_text *text, const sg_field *field) {
    static const char *const targets[SG_NAMES_RESOURCE] = {
        [SG_NAMES_PARENT] = "a bus",      [SG_NAMES_SECTION] = "a section",    [SG_NAMES_STATE] = "a state",
        [SG_NAMES_STINGER] = "a stinger", [SG_NAMES_LAYOUT] = "a layout",      [SG_NAMES_BUS] = "a bus",
        [SG_NAMES_GROUP] = "a group",     [SG_NAMES_PARAMETER] = "a parameter"};
    static const char *const spellings[] = {[SG_SPELL_LABEL] = "any printable text",
                                            [SG_SPELL_NAME] = "a name",
                                            [SG_SPELL_WORD] = "a word",
                                            [SG_SPELL_ID] = "an ID",
                                            [SG_SPELL_PATH] = "a path",
                                            [SG_SPELL_TRACK_PATH] = "a path",
                                            [SG_SPELL_HEAD] = "a filter, in hexadecimal digits"};
    if (field->names == SG_NAMES_RESOURCE) {
        sg_text_print(text, "%s%s ID", sg_kind_name(field->kind), field->or_sound ? " or sound" : "");
    } else if (field->names == SG_NAMES_CURVE_TARGET) {
        write_offers(text, field->offers);
    } else if (field->type == SG_FIELD_MAP) {
        sg_text_print(text, "an object: for each %s, ", field->fields->key);
        write_value(text, field->fields + 1);
    } else if (field->type == SG_FIELD_TEXT) {
        const char *noun = targets[field->names] ? targets[field->names] : spellings[field->spelling];
        assert_non_null(noun);
        sg_text_print(text, "%s%s%s", noun, field->spelling == SG_SPELL_NAME_OR_ANY ? ", or `\"*\"` for any" : "",
                      field->null_label ? ", or null" : "");
    } else if (field->type == SG_FIELD_LIST) {
        sg_text_print(text, "%.0f to %.0f%s", field->least, field->most, field->unique ? " different" : "");
        sg_text_print(text, " items%s", field->fields->null_label ? ", each of which may be null" : "");
    } else if (field->type == SG_FIELD_RECORD) {
        sg_text_print(text, "an object");
    } else if (field->type == SG_FIELD_REAL && field->least <= -SG_MAX_VALUE) {
        sg_text_print(text, "a number");
    } else if (field->most >= SG_MAX_VALUE && field->most != UINT32_MAX) {
        sg_text_print(text, "a %snumber from %.0f", field->type == SG_FIELD_REAL ? "" : "whole ", field->least);
    } else {
        sg_text_print(text, "%s", sg_describe_allowed(field).text);
    }
}

static bool has_rows(const sg_field *field) {
    return (field->type == SG_FIELD_EITHER ? field->fields : field)->type == SG_FIELD_RECORD;
}

static void write_row(sg_text *text, const sg_field *field, const char *path) {
    sg_text_print(text, "| `%s` | ", path);
    write_value(text, field);
    if (field->type == SG_FIELD_LIST && field->fields->bare_offset) {
        sg_text_print(text, ", each an object or just its `%s`", field->fields->fields->key);
    } else if (field->type == SG_FIELD_LIST && !has_rows(field->fields)) {
        sg_text_print(text, "%s: ", field->bare_offset ? ", or one without brackets" : "");
        write_value(text, field->fields);
    }
    if (field->default_words || !field->default_json) {
        sg_text_print(text, " | %s", field->default_words ? field->default_words : "*required*");
    } else {
        sg_text_print(text, " | `%s`", field->default_json);
    }
    sg_text_print(text, " | %s |\n", field->help);
}

/* The variants of a value have rows in common, which stand once. */
static bool is_in_earlier_variant(const sg_field *variants, const sg_field *variant, const char *key) {
    while (variants < variant && !sg_field_named(variants->fields, key)) {
        variants++;
    }
    return variants < variant;
}

static void write_rows(sg_text *text, const sg_field *whole, const char *path) {
    if (whole->type == SG_FIELD_LIST) {
        write_rows(text, whole->fields, joined(path, "", "[]").text);
        return;
    }
    if (!has_rows(whole) || (whole->type == SG_FIELD_EITHER && sg_are_tagged(whole->fields))) {
        return;
    }
    bool has_variants = whole->type == SG_FIELD_EITHER;
    const sg_field *variants = has_variants ? whole->fields : whole;
    for (const sg_field *variant = variants; has_variants ? variant->type : variant == variants; variant++) {
        for (const sg_field *field = variant->fields; field && field->type; field++) {
            sg_field shown = *field;
            shown.default_words = has_variants && field == variant->fields ? "*one of these*" : field->default_words;
            if (!field->ignored && !is_in_earlier_variant(variants, variant, field->key)) {
                write_row(text, &shown, joined(path, ".", field->key).text);
                write_rows(text, field, joined(path, ".", field->key).text);
            }
        }
    }
}

static void write_table(sg_text *text, const char *marks, const sg_field *record) {
    sg_text_print(text, "\n%s %s\n\n%s.\n\n| field | value | default | meaning |\n|---|---|---|---|\n", marks,
                  record->label, record->help);
    write_rows(text, record, "");
}

static void write_effects(sg_text *text) {
    const sg_field *buses = sg_field_named(sg_versions_of(SG_KIND_PROFILE)->fields, "buses");
    sg_text_print(text, "\n## Effects\n\nThe items of a bus's `effects`. [Effects](effects.md) explains them.\n");
    for (const sg_field *type = sg_field_named(buses->fields->fields, "effects")->fields->fields; type->type; type++) {
        write_table(text, "###", type);
    }
}

void write_field_reference(sg_text *text) {
    static const sg_kind kinds[] = {SG_KIND_CATALOG, SG_KIND_PROFILE, SG_KIND_SOUND, SG_KIND_MUSIC,
                                    SG_KIND_TRACK_TABLE};
    sg_text_print(text, "%s", INTRODUCTION);
    for (size_t i = 0; i < SG_COUNT(kinds); i++) {
        for (const sg_field *version = sg_versions_of(kinds[i]); version->type; version++) {
            write_table(text, "##", version);
        }
    }
    write_effects(text);
}
