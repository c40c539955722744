#include "content/references.h"

#include "content/catalog.h"
#include "content/check.h"
#include "content/check_curves.h"
#include "content/cue.h"
#include "content/defaults.h"
#include "content/nearest.h"

static void walk(const sg_field *field, const sg_location *location, char *base, sg_reference_fn each, void *user);

static void walk_items(const sg_field *list, const sg_location *location, char *base, sg_reference_fn each,
                       void *user) {
    bool is_bare = list->bare_offset && SG_MEMBER(bool, base, list->bare_offset);
    for (uint32_t i = 0; i < SG_MEMBER(uint32_t, base, list->count_offset); i++) {
        char *item = sg_items_of(list, base) + i * list->item_size;
        if (list->type == SG_FIELD_MAP) {
            const sg_location *entry = SG_AT_KEY(location, SG_MEMBER(const char *, item, list->fields->offset));
            walk(list->fields, entry, item, each, user);
            walk(list->fields + 1, entry, item, each, user);
        } else {
            walk(list->fields, is_bare ? location : SG_AT_INDEX(location, i), item, each, user);
        }
    }
}

static void walk(const sg_field *field, const sg_location *location, char *base, sg_reference_fn each, void *user) {
    if (field->type == SG_FIELD_EITHER) {
        field = sg_variant_held(field, base);
    }
    if (!field) {
        return;
    }
    if (field->type == SG_FIELD_RECORD) {
        bool is_bare = field->bare_offset && SG_MEMBER(bool, base, field->bare_offset);
        for (const sg_field *inner = field->fields; inner->type; inner++) {
            walk(inner, is_bare ? location : SG_AT_KEY(location, inner->key), base + field->offset, each, user);
        }
    } else if (field->type == SG_FIELD_LIST || field->type == SG_FIELD_MAP) {
        walk_items(field, location, base, each, user);
    } else if (field->names != SG_NAMES_NOTHING) {
        each(user, &(sg_reference){field, location, &SG_MEMBER(const char *, base, field->offset),
                                   field->index_offset ? &SG_MEMBER(uint32_t, base, field->index_offset) : NULL, base});
    }
}

void sg_each_reference(sg_document *document, sg_report *report, sg_reference_fn each, void *user) {
    walk(sg_schema_of(document), SG_IN_FILE(report, document->file), (char *)document, each, user);
}

void sg_report_unknown_name(const sg_location *location, const char *unknown, sg_name_list names) {
    sg_nearest nearest = sg_nearest_to(unknown);
    sg_phrase known = {""};
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = SG_MEMBER(const char *, names.items, i *names.item_size);
        if (!sg_is_read(name)) {
            return; /* that may be the one, and it has been reported */
        }
        sg_nearest_offer(&nearest, name);
        sg_phrase_add(&known, "%s\"%s\"", i > 0 ? ", " : ", only ", name);
    }
    sg_report_problem(location, &(sg_problem){.code = "unknown-name", .suggestion = nearest.best},
                      "the %s has no %s %s%s%s", names.owner, names.noun, sg_quoted(unknown).text, known.text,
                      sg_did_you_mean(nearest.best).text);
}

/* False if the reference names something that is not there. */
static bool resolve_name(const sg_reference *reference, sg_name_list names) {
    const char *name = *reference->name;
    bool names_one =
        sg_is_read(name) && (reference->field->spelling != SG_SPELL_NAME_OR_ANY || strcmp(name, SG_ANY_SECTION) != 0);
    uint32_t index = names_one ? sg_find_named(names.items, names.count, names.item_size, name) : SG_NONE;
    if (reference->index) {
        *reference->index = index;
    }
    if (names_one && index == SG_NONE) {
        sg_report_unknown_name(reference->location, name, names);
        return false;
    }
    return true;
}

static sg_name_list names_within(const sg_document *document, sg_name_kind named) {
    const sg_music_def *cue = &document->music;
    switch (named) {
    case SG_NAMES_PARENT:
        return SG_NAME_LIST("bus", "profile", document->profile.buses, document->profile.bus_count);
    case SG_NAMES_SECTION:
        return SG_NAME_LIST("section", "cue", cue->sections, cue->section_count);
    case SG_NAMES_STATE:
        return SG_NAME_LIST("state", "cue", cue->states, cue->state_count);
    case SG_NAMES_STINGER:
        return SG_NAME_LIST("stinger", "cue", cue->stingers, cue->stinger_count);
    default:
        return SG_NAME_LIST("layout", "table", document->table.layouts, document->table.layout_count);
    }
}

static void resolve_inner(void *document, const sg_reference *reference) {
    sg_name_kind named = reference->field->names;
    if (sg_is_named_within(named) && !resolve_name(reference, names_within(document, named))) {
        *reference->name = SG_UNREAD;
    } else if (named == SG_NAMES_CURVE_TARGET) {
        sg_check_curve(reference);
    } else if (named == SG_NAMES_PARAMETER || named == SG_NAMES_CONDITION) {
        *reference->index = SG_NONE;
    }
}

typedef struct resolve_context {
    const char *id;
    const sg_catalog *catalog;
    const sg_profile *profile; /* null if it could not be read */
    const sg_report *report;
} resolve_context;

static void resolve_resource(const resolve_context *context, const sg_reference *reference) {
    const char *id = *reference->name;
    sg_kind kind = reference->field->kind;
    bool or_sound = reference->field->or_sound;
    const char *other = or_sound ? " or sound" : "";
    const sg_catalog_entry *entry = sg_catalog_find(context->catalog, id);
    if (!entry) {
        const char *nearest = sg_catalog_suggest(context->catalog, kind, id, context->report->errors);
        if (!nearest && or_sound) {
            nearest = sg_catalog_suggest(context->catalog, SG_KIND_SOUND, id, context->report->errors);
        }
        sg_report_problem(reference->location, &(sg_problem){.code = "unknown-id", .suggestion = nearest},
                          "the catalog has no %s%s \"%s\"%s", sg_kind_name(kind), other, id,
                          sg_did_you_mean(nearest).text);
    } else if (entry->kind != kind && !(or_sound && entry->kind == SG_KIND_SOUND) && (uint32_t)entry->kind != SG_NONE) {
        sg_report_error(reference->location, "wrong-kind",
                        "\"%s\" is of the kind %s, but this field takes the kind %s%s", id, sg_kind_name(entry->kind),
                        sg_kind_name(kind), other);
    }
}

static void resolve_outer(void *user, const sg_reference *reference) {
    const resolve_context *context = user;
    const sg_profile *profile = context->profile;
    sg_name_kind kind = reference->field->names;
    const char *name = *reference->name;
    if (!name) {
        if (!reference->field->preferred || !profile) {
            return;
        }
        name = sg_default_name(reference->field, profile);
    }
    if (!sg_is_read(name)) {
        return;
    }
    const sg_reference named = {reference->field, reference->location, &name, reference->index, reference->holder};
    if (kind == SG_NAMES_BUS && profile) {
        resolve_name(&named, SG_NAME_LIST("bus", "profile", profile->buses, profile->bus_count));
    } else if (kind == SG_NAMES_GROUP && profile) {
        resolve_name(&named, SG_NAME_LIST("group", "profile", profile->groups, profile->group_count));
    } else if ((kind == SG_NAMES_PARAMETER || kind == SG_NAMES_CONDITION) && profile) {
        sg_resolve_parameter(reference, profile);
    } else if (kind == SG_NAMES_CURVE_TARGET && profile) {
        sg_resolve_send(reference, profile);
    } else if (kind == SG_NAMES_RESOURCE) {
        resolve_resource(context, &named);
    } else if (kind == SG_NAMES_ITSELF && strcmp(name, context->id) != 0) {
        sg_report_problem(reference->location, &(sg_problem){.code = "wrong-id", .suggestion = context->id},
                          "found \"%s\", but the catalog lists this file as \"%s\"; the two must be equal", name,
                          context->id);
    }
}

void sg_resolve_within(sg_document *document, sg_report *report) {
    sg_each_reference(document, report, resolve_inner, document);
    if (document->kind == SG_KIND_PROFILE) {
        sg_check_parameters(SG_IN_FILE(report, document->file), &document->profile);
        sg_each_reference(document, report, resolve_outer, &(resolve_context){.profile = &document->profile});
    }
}

segue_status sg_document_link(sg_document *document, const char *id, const sg_catalog *catalog,
                              const sg_profile *profile, sg_report *report) {
    uint32_t errors = report->errors;
    sg_each_reference(document, report, resolve_outer, &(resolve_context){id, catalog, profile, report});
    return report->errors == errors ? SEGUE_OK : SEGUE_BAD_CONTENT;
}
