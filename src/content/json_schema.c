/* Draft 7, which every editor of text knows. What it has no keyword for begins with "x-"; docs/content.md lists those.
 * Each schema opens with its title, so that all else can be written with a comma before it. */
#include "content/json_schema.h"

#include "content/schema.h"

static void write_schema(sg_text *text, const sg_field *field);

/* Nothing for null. */
static void write_string(sg_text *text, const char *keyword, const char *value) {
    if (value) {
        sg_text_print(text, ",\"%s\":", keyword);
        sg_text_quote(text, value);
    }
}

static void write_type(sg_text *text, const sg_field *field, const char *type) {
    if (field->null_label || field->bare_offset) {
        sg_text_print(text, ",\"type\":[\"%s\",\"%s\"]", type, field->null_label ? "null" : "string");
    } else {
        write_string(text, "type", type);
    }
}

static void write_range(sg_text *text, const sg_field *field, const char *least, const char *most) {
    sg_text_print(text, ",\"%s\":%s,\"%s\":%s", least, sg_double_numeral(field->least).text, most,
                  sg_double_numeral(field->most).text);
}

static void write_choices(sg_text *text, const sg_field *field, const char *keyword, const sg_choice *choices) {
    const char *quote = field->type == SG_FIELD_WHOLE ? "" : "\"";
    sg_text_print(text, ",\"%s\":[", keyword);
    for (const sg_choice *choice = choices; choice->name; choice++) {
        sg_text_print(text, "%s%s%s%s", choice == choices ? "" : ",", quote, choice->name, quote);
    }
    for (const sg_choice *choice = choices; choice->name; choice++) {
        sg_text_print(text, choice == choices ? "],\"x-labels\":[" : ",");
        sg_text_quote(text, choice->label);
    }
    sg_text_print(text, "]");
}

static void write_text(sg_text *text, const sg_field *field) {
    static const char *const lists[SG_NAMES_RESOURCE + 1] = {
        [SG_NAMES_PARENT] = "buses",     [SG_NAMES_SECTION] = "sections",     [SG_NAMES_STATE] = "states",
        [SG_NAMES_STINGER] = "stingers", [SG_NAMES_LAYOUT] = "layouts",       [SG_NAMES_BUS] = "buses",
        [SG_NAMES_GROUP] = "groups",     [SG_NAMES_PARAMETER] = "parameters", [SG_NAMES_CONDITION] = "parameters"};
    sg_spelling_rule rule = sg_spelling_rule_of(field->spelling);
    write_type(text, field, "string");
    write_string(text, "pattern", rule.pattern);
    sg_text_print(text, ",\"maxLength\":%d", rule.most_bytes);
    write_string(text, "x-names", lists[field->names]);
    write_string(text, "x-resource", field->names == SG_NAMES_RESOURCE ? sg_kind_name(field->kind) : NULL);
    write_string(text, "x-or-resource", field->or_sound ? sg_kind_name(SG_KIND_SOUND) : NULL);
    if (field->offers) {
        write_choices(text, field, "examples", field->offers);
    }
    write_string(text, "x-any", field->spelling == SG_SPELL_NAME_OR_ANY ? SG_ANY_SECTION : NULL);
}

static void write_record(sg_text *text, const sg_field *record) {
    write_type(text, record, "object");
    sg_text_print(text, ",\"additionalProperties\":false,\"required\":[");
    const char *joint = "";
    for (const sg_field *field = record->fields; field->type; field++) {
        if (!sg_is_optional(field)) {
            sg_text_print(text, "%s\"%s\"", joint, field->key);
            joint = ",";
        }
    }
    for (const sg_field *field = record->fields; field->type; field++) {
        sg_text_print(text, "%s\"%s\":", field == record->fields ? "],\"properties\":{" : ",", field->key);
        write_schema(text, field);
    }
    sg_text_print(text, "}");
}

static void write_either(sg_text *text, const sg_field *either) {
    for (const sg_field *variant = either->fields; variant->type; variant++) {
        sg_text_print(text, variant == either->fields ? ",\"anyOf\":[" : ",");
        write_schema(text, variant);
    }
    sg_text_print(text, either->null_label ? ",{\"type\":\"null\"}]" : "]");
}

static void write_list(sg_text *text, const sg_field *list) {
    bool is_a_resource = list->bare_offset && list->fields->names == SG_NAMES_RESOURCE;
    write_type(text, list, "array");
    write_string(text, "x-resource", is_a_resource ? sg_kind_name(list->fields->kind) : NULL);
    write_range(text, list, "minItems", "maxItems");
    sg_text_print(text, "%s,\"items\":", list->unique ? ",\"uniqueItems\":true" : "");
    write_schema(text, list->fields);
}

static void write_map(sg_text *text, const sg_field *map) {
    write_type(text, map, "object");
    write_range(text, map, "minProperties", "maxProperties");
    sg_text_print(text, ",\"propertyNames\":");
    write_schema(text, map->fields);
    sg_text_print(text, ",\"additionalProperties\":");
    write_schema(text, map->fields + 1);
}

static void write_pair(sg_text *text, const sg_field *pair) {
    write_type(text, pair, "array");
    for (int i = 0; i < 2; i++) {
        sg_text_print(text, i == 0 ? ",\"minItems\":2,\"maxItems\":2,\"items\":[" : ",");
        write_schema(text, pair->fields + i);
    }
    sg_text_print(text, "]");
}

static void write_constraints(sg_text *text, const sg_field *field) {
    if (field->choices) {
        write_choices(text, field, "enum", field->choices);
        return;
    }
    switch (field->type) {
    case SG_FIELD_VERSION:
        sg_text_print(text, ",\"const\":%.0f", field->least);
        break;
    case SG_FIELD_FLAG:
        write_type(text, field, "boolean");
        break;
    case SG_FIELD_TEXT:
        write_text(text, field);
        break;
    case SG_FIELD_RECORD:
        write_record(text, field);
        break;
    case SG_FIELD_EITHER:
        write_either(text, field);
        break;
    case SG_FIELD_LIST:
        write_list(text, field);
        break;
    case SG_FIELD_MAP:
        write_map(text, field);
        break;
    case SG_FIELD_PAIR:
        write_pair(text, field);
        break;
    default:
        write_type(text, field, field->type == SG_FIELD_REAL ? "number" : "integer");
        write_range(text, field, "minimum", "maximum");
    }
}

static void write_pages(sg_text *text, const sg_field *field) {
    for (const char *const *page = field->pages; page && *page; page++) {
        sg_text_print(text, page == field->pages ? ",\"x-pages\":[" : ",");
        sg_text_quote(text, *page);
        sg_text_print(text, "%s", page[1] ? "" : "]");
    }
    if (field->page > 0) {
        sg_text_print(text, ",\"x-page\":%u", field->page);
    }
}

static void write_schema(sg_text *text, const sg_field *field) {
    sg_text_print(text, "{\"title\":");
    sg_text_quote(text, field->label);
    write_string(text, "description", field->help);
    if (field->default_json) {
        sg_text_print(text, ",\"default\":%s", field->default_json);
    }
    if (field->ignored) {
        sg_text_print(text, ",\"deprecated\":true");
    }
    write_string(text, "x-default", field->default_words);
    write_string(text, "x-null", field->null_label);
    write_string(text, "x-unit", field->unit);
    write_string(text, "x-view", field->view);
    write_pages(text, field);
    write_constraints(text, field);
    sg_text_print(text, "}");
}

void sg_write_json_schema(sg_kind first, sg_kind last, sg_text *text) {
    const char *joint = "{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"anyOf\":[";
    for (sg_kind kind = first; kind <= last; kind++) {
        for (const sg_field *version = sg_versions_of(kind); version->type; version++) {
            sg_text_print(text, "%s", joint);
            write_schema(text, version);
            joint = ",";
        }
    }
    sg_text_print(text, "]}");
}
