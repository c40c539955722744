#include "content/buses.h"

#include "content/cue.h"
#include "content/parameters.h"
#include "content/references.h"

/* The tree. */

/* Whether going up from this bus leads back to it, past no bus that is listed earlier: true once for each circle. */
static bool heads_a_circle(const sg_profile *profile, uint32_t bus) {
    uint32_t above = profile->buses[bus].parent_index;
    for (uint32_t step = 0; step < profile->bus_count && above != SG_NONE && above > bus; step++) {
        above = profile->buses[above].parent_index;
    }
    return above == bus;
}

/* False if parents go round in a circle. */
static bool check_tree(const sg_location *file, const sg_profile *profile) {
    const sg_bus_def *root = NULL;
    bool open = true;
    for (uint32_t i = 0; i < profile->bus_count; i++) {
        const sg_bus_def *bus = &profile->buses[i];
        const sg_location *location = SG_AT_KEY(SG_AT_ITEM(file, "buses", i), "parent");
        if (!bus->parent && root) {
            sg_report_error(location, "bus-tree",
                            "\"%s\" and \"%s\" both have no parent, but buses form one tree with one root", root->name,
                            bus->name);
        } else if (!bus->parent) {
            root = bus;
        } else if (heads_a_circle(profile, i)) {
            open = false;
            sg_report_error(
                location, "bus-tree",
                "\"%s\" leads back to itself through \"%s\", but every bus must lead to one root, whose parent is "
                "null",
                bus->name, bus->parent);
        }
    }
    return open;
}

/* The graph. */

typedef enum edge { NO_EDGE, TO_PARENT, BY_SEND, AS_KEY } edge;

/* `which` is then the number of the send, or of the effect. */
static edge edge_between(const sg_profile *profile, uint32_t from, uint32_t to, uint32_t *which) {
    const sg_bus_def *source = &profile->buses[from];
    const sg_bus_def *target = &profile->buses[to];
    if (source->parent_index == to) {
        return TO_PARENT;
    }
    for (*which = 0; *which < source->send_count; ++*which) {
        if (sg_is_read(source->sends[*which].bus) && source->sends[*which].bus_index == to) {
            return BY_SEND;
        }
    }
    for (*which = 0; *which < target->effect_count; ++*which) {
        if (sg_is_read(target->effects[*which].key) && target->effects[*which].key_index == from) {
            return AS_KEY;
        }
    }
    return NO_EDGE;
}

/* A search against the flow of the sound. A bus that is met again while it is still on the path closes a loop. */
typedef struct search {
    const sg_profile *profile;
    const sg_profile *before; /* whose edges count too; or null */
    bool has_loop;
    const sg_location *file; /* null: loops are not reported */
    uint32_t order[SG_MAX_BUSES];
    uint32_t sorted;
    uint32_t path[SG_MAX_BUSES];
    uint32_t depth;
    enum { UNSEEN, ON_PATH, SORTED } states[SG_MAX_BUSES];
} search;

static void blame_edge(const search *work, uint32_t from, uint32_t to, const char *loop) {
    uint32_t which = 0;
    bool sends = edge_between(work->profile, from, to, &which) == BY_SEND;
    const sg_location *bus = SG_AT_ITEM(work->file, "buses", sends ? from : to);
    const sg_location *list = SG_AT_KEY(bus, sends ? "sends" : "effects");
    sg_report_error(sends ? SG_AT_KEY(list, work->profile->buses[to].name) : SG_AT_KEY(SG_AT_INDEX(list, which), "key"),
                    "bus-loop", "sound would go round in a loop: %s; remove a send or a key", loop);
}

static void report_loop(const search *work, uint32_t first) {
    static const char *const verbs[] = {[TO_PARENT] = "feeds", [BY_SEND] = "sends to", [AS_KEY] = "is the key of"};
    const sg_profile *profile = work->profile;
    sg_phrase loop = {""};
    sg_phrase_add(&loop, "\"%s\"", profile->buses[first].name);
    uint32_t blamed[2] = {first, first};
    uint32_t from = first;
    uint32_t at = work->depth;
    do {
        uint32_t to = work->path[--at];
        uint32_t which = 0;
        edge kind = edge_between(profile, from, to, &which);
        sg_phrase_add(&loop, "%s %s \"%s\"", from == first ? "" : ", which", verbs[kind], profile->buses[to].name);
        if (kind != TO_PARENT) {
            blamed[0] = from;
            blamed[1] = to;
        }
        from = to;
    } while (from != first);
    blame_edge(work, blamed[0], blamed[1], loop.text);
}

static bool leads_to(const sg_profile *profile, uint32_t from, uint32_t to) {
    return profile && SG_MAX(from, to) < profile->bus_count && edge_between(profile, from, to, &(uint32_t){0});
}

static void visit(search *work, uint32_t bus) {
    work->states[bus] = ON_PATH;
    work->path[work->depth++] = bus;
    for (uint32_t from = 0; from < work->profile->bus_count; from++) {
        if (work->states[from] == SORTED ||
            !(leads_to(work->profile, from, bus) || leads_to(work->before, from, bus))) {
            continue;
        }
        work->has_loop |= work->states[from] == ON_PATH;
        if (work->states[from] == UNSEEN) {
            visit(work, from);
        } else if (work->file) {
            report_loop(work, from);
            work->file = NULL; /* one wrong send can close many loops */
        }
    }
    work->depth--;
    work->states[bus] = SORTED;
    work->order[work->sorted++] = bus;
}

/* From the root, so that the children of a bus are summed in the order of their numbers. */
static void sort(search *work) {
    for (int roots = 1; roots >= 0; roots--) {
        for (uint32_t bus = 0; bus < work->profile->bus_count; bus++) {
            if (work->states[bus] == UNSEEN && (!roots || work->profile->buses[bus].parent_index == SG_NONE)) {
                visit(work, bus);
            }
        }
    }
}

void sg_sort_buses(const sg_profile *profile, const sg_profile *before, uint32_t *order) {
    search work = {.profile = profile, .before = before};
    sort(&work);
    if (work.has_loop) {
        work = (search){.profile = profile};
        sort(&work);
    }
    memcpy(order, work.order, profile->bus_count * sizeof *order);
}

/* Effects and curves. */

static const sg_field *variant_of(const sg_effect_def *effect) {
    const sg_field *buses = sg_field_named(sg_versions_of(SG_KIND_PROFILE)->fields, "buses");
    return sg_variant_held(sg_field_named(buses->fields->fields, "effects")->fields, effect);
}

const char *sg_effect_word(const sg_effect_def *effect) {
    return variant_of(effect)->key;
}

/* Null for a custom effect's, and past the last. */
static const sg_field *number_field(const sg_effect_def *effect, uint32_t number) {
    const sg_field *field = variant_of(effect)->fields;
    while (field->type && field->offset != offsetof(sg_effect_def, numbers) + number * sizeof(double)) {
        field++;
    }
    return field->type == SG_FIELD_REAL ? field : NULL;
}

sg_number_range sg_effect_range(const sg_effect_def *effect, uint32_t number) {
    const sg_field *field = number_field(effect, number);
    if (field && strcmp(field->key, "hz") == 0) {
        return (sg_number_range){10, 20000, true};
    }
    return (sg_number_range){field ? field->least : -SG_MAX_VALUE, field ? field->most : SG_MAX_VALUE, false};
}

static uint32_t name_numbers(const sg_effect_def *effect, const char **names) {
    uint32_t count = 0;
    for (; count < effect->named_count; count++) {
        names[count] = effect->named[count].name;
    }
    for (; count < SG_EFFECT_NUMBERS && number_field(effect, count); count++) {
        names[count] = number_field(effect, count)->key;
    }
    return count;
}

static void check_values(const sg_location *location, const sg_curve_def *curve, const sg_field *field) {
    for (uint32_t i = 0; field && i < curve->point_count; i++) {
        double value = curve->points[i].y;
        if (value < field->least || value > field->most) {
            sg_report_error(SG_AT_INDEX(SG_AT_ITEM(location, "points", i), 1), "out-of-range",
                            "found %s, but \"%s\" must be a number from %s to %s", sg_double_numeral(value).text,
                            curve->target, sg_double_numeral(field->least).text, sg_double_numeral(field->most).text);
        }
    }
}

/* Reports an unknown one, which is then SG_NONE. */
static uint32_t find_effect(const sg_location *location, const sg_bus_def *bus, const char *name) {
    const char *names[SG_MAX_EFFECTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < bus->effect_count; i++) {
        const char *own = bus->effects[i].name;
        if (sg_is_read(own) && strcmp(own, name) == 0) {
            return i;
        }
        if (own) {
            names[count++] = own;
        }
    }
    sg_report_unknown_name(location, name, SG_NAME_LIST("effect named", "bus", names, count));
    return SG_NONE;
}

static void resolve_effect_curve(const sg_location *location, const sg_bus_def *bus, sg_curve_def *curve) {
    const char *key = strrchr(curve->target, '.') + 1;
    sg_phrase name = {""};
    sg_phrase_add(&name, "%.*s", (int)(key - 1 - curve->target), curve->target);
    curve->target_index = find_effect(SG_AT_KEY(location, "target"), bus, name.text);
    if (curve->target_index == SG_NONE) {
        return;
    }
    const sg_effect_def *effect = &bus->effects[curve->target_index];
    const char *keys[SG_EFFECT_NUMBERS];
    uint32_t count = name_numbers(effect, keys);
    curve->target_field = SG_FIND_NAMED(keys, count, key);
    if (curve->target_field == SG_NONE) {
        sg_report_unknown_name(SG_AT_KEY(location, "target"), key, SG_NAME_LIST("number", "effect", keys, count));
        return;
    }
    curve->in_octaves = sg_effect_range(effect, curve->target_field).in_octaves;
    check_values(location, curve, number_field(effect, curve->target_field));
}

static void check_curve(const sg_location *location, const sg_bus_def *bus, sg_curve_def *curve) {
    if (sg_is_read(curve->parameter) && sg_parameter_is_measured(curve->parameter_index)) {
        sg_report_error(SG_AT_KEY(location, "parameter"), "bad-curve",
                        "\"%s\" is measured for each voice, so a bus cannot follow it; put the curve on a sound",
                        curve->parameter);
    }
    if (sg_is_read(curve->target) && curve->target_kind == SG_TARGET_EFFECT) {
        resolve_effect_curve(location, bus, curve);
    }
}

static void check_effect(const sg_location *location, sg_bus_def *bus, uint32_t index) {
    sg_effect_def *effect = &bus->effects[index];
    for (uint32_t i = 0; i < effect->named_count; i++) {
        effect->numbers[i] = effect->named[i].value;
    }
    for (uint32_t i = 0; i < index && sg_is_read(effect->name); i++) {
        if (bus->effects[i].name && strcmp(bus->effects[i].name, effect->name) == 0) {
            sg_report_error(SG_AT_KEY(location, "name"), "duplicate",
                            "\"%s\" is already the name of effects[%u]; each must be different", effect->name, i);
            return;
        }
    }
}

void sg_check_sends(const sg_location *location, const sg_send_def *sends, uint32_t send_count,
                    const sg_curve_def *curves, uint32_t curve_count) {
    for (uint32_t i = 0; i < send_count; i++) {
        if (!sg_is_read(sends[i].bus)) {
            return;
        }
    }
    for (uint32_t i = 0; i < curve_count; i++) {
        if (curves[i].target_kind != SG_TARGET_SEND || curves[i].target_index == SG_NONE) {
            continue;
        }
        const char *bus = curves[i].target + strlen(SG_SEND_PREFIX);
        if (SG_FIND_NAMED(sends, send_count, bus) == SG_NONE) {
            sg_report_warning(SG_AT_KEY(SG_AT_ITEM(location, "curves", i), "target"), "no-send",
                              "a curve multiplies a send, and there is none to \"%s\"; add \"sends\": {\"%s\": 1}", bus,
                              bus);
        }
    }
}

void sg_check_buses(const sg_location *file, sg_profile *profile) {
    if (check_tree(file, profile)) {
        sort(&(search){.profile = profile, .file = file});
    }
    for (uint32_t index = 0; index < profile->bus_count; index++) {
        sg_bus_def *bus = &profile->buses[index];
        const sg_location *location = SG_AT_ITEM(file, "buses", index);
        for (uint32_t i = 0; i < bus->effect_count; i++) {
            check_effect(SG_AT_ITEM(location, "effects", i), bus, i);
        }
        for (uint32_t i = 0; i < bus->curve_count; i++) {
            check_curve(SG_AT_ITEM(location, "curves", i), bus, &bus->curves[i]);
        }
        sg_check_sends(location, bus->sends, bus->send_count, bus->curves, bus->curve_count);
    }
}
