#include "model/transitions.h"

#include "model/parts.h"

#include <math.h>

/* How much is heard before a transition's first sound, in seconds. */
static const double LEAD = 2;

static json_t *section_named(const json_t *cue, const char *name) {
    const json_t *sections = ed_tree_get(cue, "sections");
    return json_array_get(sections, (size_t)ed_tree_find(sections, "name", name));
}

const char *ed_section_name(const json_t *cue, size_t number) {
    return number ? ed_tree_text(json_array_get(ed_tree_get(cue, "sections"), number - 1), "name") : "*";
}

static int find_rule(const json_t *cue, size_t from, size_t to) {
    const json_t *rules = ed_tree_get(cue, "transitions");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        if (strcmp(ed_tree_text(json_array_get(rules, i), "from"), ed_section_name(cue, from)) == 0 &&
            strcmp(ed_tree_text(json_array_get(rules, i), "to"), ed_section_name(cue, to)) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static int find_holding_rule(const json_t *cue, size_t from, size_t to) {
    int found = find_rule(cue, from, to);
    found = found >= 0 ? found : find_rule(cue, from, 0);
    found = found >= 0 ? found : find_rule(cue, 0, to);
    return found >= 0 ? found : find_rule(cue, 0, 0);
}

json_t *ed_rule_for(const json_t *cue, size_t from, size_t to, bool *is_own) {
    const json_t *rule = json_array_get(ed_tree_get(cue, "transitions"), (size_t)find_holding_rule(cue, from, to));
    if (is_own) {
        *is_own = find_rule(cue, from, to) >= 0;
    }
    if (rule) {
        return json_deep_copy(rule);
    }
    g_autoptr(json_t) bare = json_pack("{si s[{}]}", "version", 2, "transitions");
    g_autoptr(json_t) whole = authoring_with_defaults(bare, "music", NULL);
    return json_incref(ed_tree_get(whole, "transitions[0]"));
}

const char *ed_section_of_state(const json_t *cue, const char *state) {
    const json_t *states = ed_tree_get(cue, "states");
    return ed_tree_text(json_array_get(states, (size_t)ed_tree_find(states, "name", state)), "section");
}

bool ed_section_has_state(const json_t *cue, const char *name) {
    return ed_tree_find(ed_tree_get(cue, "states"), "section", name) >= 0;
}

bool ed_section_can_be_left(const json_t *cue, const char *name) {
    bool is_reached = ed_section_has_state(cue, name);
    for (size_t i = 0; i < ed_tree_count(cue, "sections") && !is_reached; i++) {
        is_reached = ed_tree_find(ed_tree_get(json_array_get(ed_tree_get(cue, "sections"), i), "next"), "", name) >= 0;
    }
    return is_reached;
}

bool ed_find_example(const json_t *cue, size_t *from, size_t *to) {
    size_t count = ed_tree_count(cue, "sections");
    size_t wanted[] = {*from, *to};
    int rule = find_holding_rule(cue, *from, *to);
    bool found = false;
    for (size_t i = 0; i < count * count; i++) {
        size_t pair[] = {wanted[0] ? wanted[0] : i / count + 1, wanted[1] ? wanted[1] : i % count + 1};
        bool is_same = pair[0] != pair[1] && find_holding_rule(cue, pair[0], pair[1]) == rule;
        if (pair[0] == pair[1] || (found && !is_same) || !ed_section_has_state(cue, ed_section_name(cue, pair[1])) ||
            !ed_section_can_be_left(cue, ed_section_name(cue, pair[0]))) {
            continue;
        }
        *from = pair[0];
        *to = pair[1];
        found = true;
        if (is_same) {
            break;
        }
    }
    return found;
}

/* The seconds by which a transition's first sound comes before its boundary. */
static double notice_for(const ed_timeline *timeline, const json_t *cue, const json_t *rule, size_t to) {
    const json_t *via = section_named(cue, ed_tree_text(rule, "via"));
    const json_t *entered = via ? via : section_named(cue, ed_section_name(cue, to));
    const json_t *stingers = ed_tree_get(cue, "stingers");
    const json_t *stinger =
        json_array_get(stingers, (size_t)ed_tree_find(stingers, "name", ed_tree_text(rule, "stinger")));
    bool has_pickup = via || strcmp(ed_tree_text(rule, "entry"), "same_position") != 0;
    return fmax(has_pickup ? authoring_first_position(cue, entered).start : 0,
                ed_tree_number(stinger, "pickup_beats") * timeline->first_beat.seconds);
}

/* The first that leaves room for the lead, or else the last. */
static double marker_after(const ed_timeline *timeline, double least) {
    const json_t *markers = ed_tree_get(timeline->section, "markers");
    double first = timeline->loop_end;
    double last = -1;
    for (size_t i = 0; i < json_array_size(markers); i++) {
        const json_t *marker = json_array_get(markers, i);
        double frame = ed_timeline_place(timeline, marker);
        first = frame >= least ? fmin(first, frame) : first;
        last = fmax(last, frame);
    }
    return first == timeline->loop_end && last > 0 ? last : first;
}

/* A bar or a beat is taken from inside the loop where there is room, since a loop's end sounds otherwise. */
ed_approach ed_approach_to(const ed_timeline *timeline, const json_t *cue, const json_t *rule, size_t to) {
    const char *on = ed_tree_text(rule, "on");
    double notice = notice_for(timeline, cue, rule, to) * timeline->rate;
    double least = notice + LEAD * timeline->rate;
    double boundary = strcmp(on, "marker") == 0 ? marker_after(timeline, least) : timeline->loop_end;
    if (strcmp(on, "bar") == 0 || strcmp(on, "beat") == 0) {
        uint32_t last_bar = ed_timeline_nearest_bar(timeline, timeline->loop_end) - 1;
        uint32_t bar = MAX(MIN(ed_timeline_beat(timeline, least - 2).bar + 1, last_bar), 2);
        boundary = fmin(ed_timeline_frame(timeline, bar, strcmp(on, "beat") == 0 ? 2 : 1), timeline->loop_end);
    }
    authoring_position before = ed_timeline_beat(timeline, boundary - 4);
    double earlier =
        ed_timeline_frame(timeline, before.bar, strcmp(on, "bar") == 0 || strcmp(on, "loop") == 0 ? 1 : before.beat);
    double request = fmax(earlier - notice, 0);
    double start = ed_timeline_beat(timeline, fmax(boundary - least, 0)).start * timeline->rate;
    return (ed_approach){boundary - least <= start - 2 ? 0 : round(start), request};
}

/* A change that followed a wider rule gets its own, which starts out the same. */
static void set_rule(const ed_model *model, json_t *cue, const char *key, const json_t *value) {
    const ed_desk *desk = &model->desk;
    json_t *rules = ed_tree_get(cue, "transitions");
    if (!*key) {
        json_array_remove(rules, (size_t)find_rule(cue, desk->from, desk->to));
        return;
    }
    if (find_rule(cue, desk->from, desk->to) < 0) {
        json_t *rule = ed_rule_for(cue, desk->from, desk->to, NULL);
        ed_tree_set(rule, "from", json_string(ed_section_name(cue, desk->from)));
        ed_tree_set(rule, "to", json_string(ed_section_name(cue, desk->to)));
        json_array_append_new(rules, rule);
    }
    ed_tree_set(json_array_get(rules, (size_t)find_rule(cue, desk->from, desk->to)), key, json_deep_copy(value));
}

/* Only a section that ends can be followed. */
static void toggle_next(json_t *section, const char *name) {
    json_t *next = ed_tree_get(section, "next");
    if (json_array_remove(next, (size_t)ed_tree_find(next, "", name)) != 0) {
        json_array_append_new(next, json_string(name));
    }
    if (!ed_tree_get(section, "passes")) {
        ed_tree_set(section, "passes", json_real(1));
    }
}

static void set_passes(json_t *section, size_t passes) {
    ed_tree_set(section, "passes", passes ? json_real((double)passes) : NULL);
    if (!passes) {
        ed_tree_set(section, "next", json_array());
    }
}

/* A cue keeps at least one state, and begins in one that it has. */
static void toggle_state(json_t *cue, const char *section) {
    json_t *states = ed_tree_get(cue, "states");
    if (!ed_section_has_state(cue, section)) {
        g_autofree char *name = g_strconcat(section, ed_tree_find(states, "name", section) < 0 ? "" : "-state", NULL);
        json_array_append_new(states, json_pack("{ss ss}", "name", name, "section", section));
        return;
    }
    while (json_array_size(states) > 1 && ed_section_has_state(cue, section)) {
        json_array_remove(states, (size_t)ed_tree_find(states, "section", section));
    }
    if (ed_tree_find(states, "name", ed_tree_text(cue, "initial.state")) < 0) {
        ed_tree_set(cue, "initial.state", json_string(ed_tree_text(states, "[0].name")));
    }
}

static void edit_cue(ed_model *model, const ed_action *action) {
    json_t *cue = json_deep_copy(ed_model_whole(model, model->current));
    json_t *section = json_array_get(ed_tree_get(cue, "sections"), model->section);
    if (action->type == ED_SET_RULE) {
        model->audition.has_new_rule = model->audition.running;
        set_rule(model, cue, action->set.field, action->set.value);
    } else if (action->type == ED_TOGGLE_NEXT) {
        toggle_next(section, action->text);
    } else if (action->type == ED_SET_PASSES) {
        set_passes(section, action->index);
    } else {
        toggle_state(cue, ed_tree_text(section, "name"));
    }
    bool is_gesture = action->type == ED_SET_RULE && action->set.gesture;
    ed_commit(model, model->current, ed_tree_adopt(cue), is_gesture ? action->set.field : NULL);
}

void ed_transitions_act(ed_model *model, const ed_action *action) {
    switch (action->type) {
    case ED_SHOW_RULE:
        model->desk.from = action->pair.first;
        model->desk.to = action->pair.second;
        ed_announce(model, ED_CHANGED_CONTROLS);
        break;
    case ED_SET_RULE:
    case ED_TOGGLE_NEXT:
    case ED_SET_PASSES:
    case ED_TOGGLE_STATE:
        if (ed_shown_section(model)) {
            edit_cue(model, action);
        }
        break;
    default:
        break;
    }
}
