#include "content/numbering.h"

#include "content/arena.h"
#include "content/cue.h"
#include "content/parameters.h"
#include "content/references.h"

enum { MOST = 256 };
_Static_assert(+SG_MAX_BUSES <= +MOST && +SG_MAX_GROUPS <= +MOST && +SG_MAX_PARAMETERS <= +MOST, "a number is a byte");

/* One of the three lists. Its items begin with their names. */
typedef struct list_change {
    sg_name_list written;
    sg_name_list before; /* the engine's */
    const uint8_t *numbers_before;
    uint32_t written_before;
    uint32_t most;
} list_change;

static uint32_t number_before(const list_change *list, uint32_t item) {
    const char *name = SG_MEMBER(const char *, list->written.items, item * list->written.item_size);
    return sg_find_named(list->before.items, list->before.count, list->before.item_size, name);
}

/* A new name in the very place of one that has gone is taken for the same thing, renamed. Returns how many numbers are
 * in use. */
static uint32_t give_numbers(const list_change *list, uint8_t *numbers) {
    bool taken[MOST] = {false};
    bool known[MOST] = {false};
    uint32_t count = list->before.count;
    for (uint32_t item = 0; item < list->written.count; item++) {
        uint32_t number = number_before(list, item);
        if (number != SG_NONE) {
            numbers[item] = (uint8_t)number;
            taken[number] = known[item] = true;
        }
    }
    for (uint32_t item = 0; item < SG_MIN(list->written.count, list->written_before); item++) {
        if (!known[item] && !taken[list->numbers_before[item]]) {
            numbers[item] = list->numbers_before[item];
            taken[numbers[item]] = known[item] = true;
        }
    }
    for (uint32_t item = 0, spare = 0; item < list->written.count; item++) {
        while (taken[spare] && spare + 1 < list->most) {
            spare++;
        }
        if (!known[item]) {
            numbers[item] = (uint8_t)(count < list->most ? count++ : spare);
            taken[numbers[item]] = true;
        }
    }
    return count;
}

#define LIST_CHANGE(items, count, limit)                                                                               \
    (&(list_change){SG_NAME_LIST(NULL, NULL, written->items, written->count),                                          \
                    SG_NAME_LIST(NULL, NULL, old->items, old->count), before->numbering.items,                         \
                    before->written->profile.count, limit})

/* A removed bus keeps its place in the tree and its gain. Nothing that is still there leads to one, so they close no
 * loop; but once numbers are used again a parent may be another bus than it was, and only the root is safe. */
static void place_buses(sg_profile *profile, const sg_profile *written, const sg_profile *old, const uint8_t *numbers) {
    uint32_t root = 0;
    for (uint32_t i = 0; i < written->bus_count; i++) {
        root = written->buses[i].parent ? root : numbers[i];
    }
    for (uint32_t i = 0; i < old->bus_count; i++) {
        const sg_bus_def *bus = &old->buses[i];
        bool stays = bus->parent && profile->bus_count < SG_MAX_BUSES;
        profile->buses[i] = (sg_bus_def){
            .name = bus->name, .gain = bus->gain, .parent_index = stays ? bus->parent_index : root, .removed = true};
    }
    for (uint32_t i = 0; i < written->bus_count; i++) {
        profile->buses[numbers[i]] = written->buses[i];
    }
    for (sg_bus_def *bus = profile->buses; bus < profile->buses + profile->bus_count; bus++) {
        bus->parent = bus->parent_index == SG_NONE ? NULL : profile->buses[bus->parent_index].name;
    }
}

static void place_others(sg_profile *profile, const sg_profile *written, const sg_profile *old,
                         const sg_numbering *numbering) {
    for (uint32_t i = 0; i < old->group_count; i++) {
        profile->groups[i] = old->groups[i];
    }
    for (uint32_t i = 0; i < written->group_count; i++) {
        profile->groups[numbering->groups[i]] = written->groups[i];
    }
    for (uint32_t i = 0; i < old->parameter_count; i++) {
        const sg_parameter_def *gone = &old->parameters[i];
        profile->parameters[i] = (sg_parameter_def){
            .name = gone->name, .min = gone->min, .max = gone->max, .initial = gone->initial, .removed = true};
    }
    for (uint32_t i = 0; i < written->parameter_count; i++) {
        profile->parameters[numbering->parameters[i]] = written->parameters[i];
    }
}

bool sg_number_profile(sg_numbered_profile *made, const sg_numbered_profile *before) {
    sg_document blank = {0};
    const sg_numbered_profile nothing = {.written = &blank};
    before = before ? before : &nothing;
    const sg_profile *old = &before->profile;
    const sg_profile *written = &made->written->profile;
    sg_numbering *numbering = &made->numbering;
    sg_profile *profile = &made->profile;
    *profile = *written;
    profile->bus_count = give_numbers(LIST_CHANGE(buses, bus_count, SG_MAX_BUSES), numbering->buses);
    profile->group_count = give_numbers(LIST_CHANGE(groups, group_count, SG_MAX_GROUPS), numbering->groups);
    profile->parameter_count = give_numbers(
        LIST_CHANGE(parameters, parameter_count, SG_MAX_PARAMETERS - SG_OWN_PARAMETERS), numbering->parameters);
    sg_arena *arena = made->written->arena;
    profile->buses = sg_arena_take(arena, profile->bus_count * sizeof *profile->buses);
    profile->groups = sg_arena_take(arena, profile->group_count * sizeof *profile->groups);
    profile->parameters = sg_arena_take(arena, profile->parameter_count * sizeof *profile->parameters);
    if (!profile->buses || !profile->groups || !profile->parameters) {
        return false;
    }
    sg_renumber(made->written, numbering);
    place_buses(profile, written, old, numbering->buses);
    place_others(profile, written, old, numbering);
    return true;
}

typedef struct renumbering {
    const sg_numbering *numbering;
    uint64_t digest;
} renumbering;

static void translate(renumbering *work, uint32_t *index, const uint8_t *numbers, uint32_t first) {
    if (index && *index != SG_NONE && *index >= first) {
        *index = first + numbers[*index - first];
        work->digest = sg_digest(work->digest, index, sizeof *index);
    }
}

static void renumber_one(void *user, const sg_reference *reference) {
    renumbering *work = user;
    const sg_numbering *numbering = work->numbering;
    sg_name_kind named = reference->field->names;
    if (named == SG_NAMES_PARENT || named == SG_NAMES_BUS) {
        translate(work, reference->index, numbering->buses, 0);
    } else if (named == SG_NAMES_GROUP) {
        translate(work, reference->index, numbering->groups, 0);
    } else if (named == SG_NAMES_PARAMETER || named == SG_NAMES_CONDITION) {
        translate(work, reference->index, numbering->parameters, SG_OWN_PARAMETERS);
    } else if (named == SG_NAMES_CURVE_TARGET) {
        sg_curve_def *curve = reference->holder;
        translate(work, curve->target_kind == SG_TARGET_SEND ? &curve->target_index : NULL, numbering->buses, 0);
    }
    if (named == SG_NAMES_CONDITION) {
        const sg_condition_def *condition = reference->holder;
        work->digest = sg_digest(work->digest, condition->label_bits, sizeof condition->label_bits);
    }
}

void sg_renumber(sg_document *document, const sg_numbering *numbering) {
    renumbering work = {numbering, document->digest};
    sg_each_reference(document, &(sg_report){0}, renumber_one, &work);
    document->digest = work.digest;
}

float sg_carry_value(const sg_profile *before, const sg_profile *after, uint32_t parameter, float value) {
    const sg_parameter_def *was = parameter < sg_parameter_count(before) ? sg_parameter_at(before, parameter) : NULL;
    const sg_parameter_def *is = sg_parameter_at(after, parameter);
    if (!was || (!is->removed && value == (float)was->initial)) {
        return (float)is->initial;
    }
    if (was->label_count > 0 && is->label_count > 0) {
        const char *label = was->labels[(uint32_t)sg_parameter_clamp(was, value)];
        uint32_t number = SG_FIND_NAMED(is->labels, is->label_count, label);
        return number == SG_NONE ? (float)is->initial : (float)number;
    }
    return sg_parameter_clamp(is, value);
}
