#include "content/defaults.h"

#include "content/cue.h"

json_t *sg_default_value(const sg_field *field, const json_t *document, const json_t *record) {
    if (field->derive) {
        return field->derive(document, record);
    }
    return sg_json_load(field->default_json, strlen(field->default_json));
}

json_t *sg_grouped_value(const sg_field *schema, const json_t *document, const char *group, const char *key) {
    const json_t *record = json_object_get(document, group);
    json_t *given = json_object_get(record, key);
    const sg_field *field = sg_field_named(sg_field_named(schema->fields, group)->fields, key);
    return given ? json_incref(given) : sg_default_value(field, document, record);
}

const char *sg_default_name(const sg_field *field, const sg_profile *profile) {
    const char *preferred = field->preferred;
    if (field->names == SG_NAMES_GROUP) {
        bool is_there = SG_FIND_NAMED(profile->groups, profile->group_count, preferred) != SG_NONE;
        return is_there || profile->group_count == 0 ? preferred : profile->groups[0].name;
    }
    bool is_there = SG_FIND_NAMED(profile->buses, profile->bus_count, preferred) != SG_NONE;
    for (uint32_t i = 0; i < profile->bus_count && !is_there; i++) {
        if (!profile->buses[i].parent) {
            return profile->buses[i].name;
        }
    }
    return preferred;
}

typedef struct filling {
    const json_t *document; /* as it was written */
    const sg_profile *profile;
} filling;

/* Each returns false when there is no memory. */
static bool fill_value(const filling *work, const sg_field *field, json_t *value);

static bool add_default(const filling *work, const sg_field *field, json_t *record) {
    if (sg_has_default_value(field)) {
        return json_object_set_new(record, field->key, sg_default_value(field, work->document, record)) == 0;
    }
    if (field->preferred && work->profile) {
        return json_object_set_new(record, field->key, json_string(sg_default_name(field, work->profile))) == 0;
    }
    return true;
}

static bool fill_record(const filling *work, const sg_field *record, json_t *object) {
    bool filled = true;
    for (const sg_field *field = record->fields; field->type && filled; field++) {
        filled = (json_object_get(object, field->key) || add_default(work, field, object)) &&
                 fill_value(work, field, json_object_get(object, field->key));
    }
    return filled;
}

static bool fill_value(const filling *work, const sg_field *field, json_t *value) {
    const sg_field *variant = field->type == SG_FIELD_EITHER ? sg_variant_of(field->fields, value) : field;
    if (variant && variant->type == SG_FIELD_RECORD && json_is_object(value)) {
        return fill_record(work, variant, value);
    }
    bool filled = true;
    size_t count = field->type == SG_FIELD_LIST ? SG_MIN(json_array_size(value), (size_t)field->most) : 0;
    for (size_t i = 0; i < count && filled; i++) {
        json_t *item = json_array_get(value, i);
        if (field->fields->type == SG_FIELD_RECORD && sg_is_bare(field->fields, item)) {
            filled = json_array_set_new(value, i, json_pack("{sO}", field->fields->fields->key, item)) == 0;
        }
        filled = filled && fill_value(work, field->fields, json_array_get(value, i));
    }
    return filled;
}

json_t *sg_with_defaults(const sg_field *schema, const json_t *document, const sg_profile *profile) {
    json_t *copy = json_deep_copy(document);
    if (!fill_value(&(filling){document, profile}, schema, copy)) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}
