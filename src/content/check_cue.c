#include "content/check.h"
#include "content/cue.h"

#include <math.h>

static void check_curve(const sg_location *location, sg_layer_def *layer) {
    for (uint32_t i = 1; i < layer->point_count; i++) {
        double before = layer->curve[i - 1].intensity;
        if (layer->curve[i].intensity <= before) {
            sg_report_error(SG_AT_KEY(SG_AT_ITEM(location, "curve", i), "intensity"), "bad-curve",
                            "found %s after %s, but intensities must rise from point to point",
                            sg_double_numeral(layer->curve[i].intensity).text, sg_double_numeral(before).text);
            layer->curve[i].intensity = NAN;
        }
    }
}

/* False if some rule is unread or repeated, so that it cannot be told which one a pair has. */
static bool check_rules_differ(const sg_location *file, const sg_music_def *cue) {
    enum { ANY = SG_MAX_SECTIONS };
    uint16_t taken_by[ANY + 1][ANY + 1] = {{0}}; /* a rule's number, from 1 */
    bool sound = true;
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        const sg_rule_def *rule = &cue->transitions[i];
        uint16_t *earlier = &taken_by[SG_MIN(rule->from_index, ANY)][SG_MIN(rule->to_index, ANY)];
        if (!sg_is_read(rule->from) || !sg_is_read(rule->to)) {
            sound = false;
        } else if (*earlier) {
            sg_report_error(SG_AT_ITEM(file, "transitions", i), "duplicate",
                            "transitions[%u] is already the rule from \"%s\" to \"%s\"; keep one of the two",
                            *earlier - 1U, rule->from, rule->to);
            sound = false;
        } else {
            *earlier = (uint16_t)(i + 1);
        }
    }
    return sound;
}

static void check_entry(const sg_location *location, sg_rule_def *rule, const sg_section_def *old,
                        const sg_section_def *new) {
    if (rule->entry == SG_ENTRY_SAME_POSITION &&
        (old->loop.intro_bars != new->loop.intro_bars || old->loop.bars != new->loop.bars)) {
        sg_report_error(
            SG_AT_KEY(location, "entry"), "loops-differ",
            "\"same_position\" needs equal loops, but \"%s\" has %u intro bars and %u bars, and \"%s\" has %u and "
            "%u; make them equal, or enter at \"start\"",
            old->name, old->loop.intro_bars, old->loop.bars, new->name, new->loop.intro_bars, new->loop.bars);
        rule->entry = (sg_entry)SG_NONE;
    }
}

static double seconds_of(const sg_section_def *section, uint32_t passes) {
    return sg_time_seconds(sg_time_plus(section->map.intro, sg_time_times(section->map.loop, passes)));
}

static void report_long_pickup(const sg_location *location, const sg_section_def *before, uint32_t passes,
                               const sg_section_def *after) {
    sg_report_error(location, "pickup-too-long",
                    "the pickup of \"%s\" lasts %s s, too long to sound over \"%s\", whose %u bars last %s s; shorten "
                    "the pickup, or lengthen \"%s\"",
                    after->name, sg_rounded(sg_time_seconds(after->map.pickup)).text, before->name,
                    before->loop.intro_bars + passes * before->loop.bars, sg_rounded(seconds_of(before, passes)).text,
                    before->name);
}

static void check_pair(const sg_location *file, sg_music_def *cue, const sg_rule_def *found, uint32_t from, uint32_t to,
                       bool can_happen) {
    const sg_section_def *new = &cue->sections[to];
    if (!found->from || !sg_is_mapped(&cue->sections[from]) || !sg_is_mapped(new) ||
        !(can_happen || (found->from_index == from && found->to_index == to))) {
        return;
    }
    uint32_t index = (uint32_t)(found - cue->transitions);
    const sg_location *location = SG_AT_ITEM(file, "transitions", index);
    check_entry(location, &cue->transitions[index], &cue->sections[from], new);
    uint32_t via = sg_rule_bridge(found, from, to);
    if (via != SG_NONE && sg_is_mapped(&cue->sections[via]) && found->entry != SG_ENTRY_SAME_POSITION &&
        sg_time_seconds(new->map.pickup) > seconds_of(&cue->sections[via], 1) + 1e-9) {
        report_long_pickup(SG_AT_KEY(location, "via"), &cue->sections[via], 1, new);
        cue->transitions[index].via_index = SG_NONE;
    }
}

static void check_next(const sg_location *location, const sg_music_def *cue, const sg_section_def *section) {
    if (section->passes == 0 && section->next_count > 0 && sg_is_read(section->next[0].name)) {
        sg_report_error(SG_AT_KEY(location, "next"), "never-ends",
                        "\"%s\" loops for ever, so \"%s\" could never follow it; set \"passes\" to how often it plays",
                        section->name, section->next[0].name);
    }
    bool ends = section->passes > 0 && section->passes != SG_NONE && sg_is_mapped(section);
    for (uint32_t i = 0; ends && i < section->next_count; i++) {
        const sg_section_def *next = section->next[i].index == SG_NONE ? NULL : &cue->sections[section->next[i].index];
        if (next && sg_is_mapped(next) && next->pickup_beats > 0 &&
            sg_time_seconds(next->map.pickup) + SG_LEAST_NOTICE_SECONDS > seconds_of(section, section->passes)) {
            report_long_pickup(SG_AT_ITEM(location, "next", i), section, section->passes, next);
        }
    }
}

/* False if a wrong name leaves it open where a state, a rule or a section leads. */
static bool is_linked(const sg_music_def *cue) {
    bool linked = cue->state_count > 0;
    for (uint32_t i = 0; i < cue->state_count; i++) {
        linked &= cue->states[i].section_index != SG_NONE;
    }
    for (const sg_rule_def *rule = cue->transitions; rule < cue->transitions + cue->transition_count; rule++) {
        linked &= !rule->via || rule->via_index != SG_NONE;
    }
    for (const sg_section_def *section = cue->sections; section < cue->sections + cue->section_count; section++) {
        linked &= sg_is_read(section->name);
        for (uint32_t i = 0; i < section->next_count; i++) {
            linked &= section->next[i].index != SG_NONE;
        }
    }
    return linked;
}

static void check_reach(const sg_location *file, const sg_music_def *cue) {
    uint64_t heard = sg_cue_reached(cue);
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        heard |= cue->transitions[i].via ? 1ULL << cue->transitions[i].via_index : 0;
    }
    for (uint32_t i = 0; i < cue->section_count; i++) {
        if (!(heard >> i & 1)) {
            sg_report_warning(SG_AT_ITEM(file, "sections", i), "never-reached",
                              "nothing leads to \"%s\", so it is never heard; give it a state, or name it as a rule's "
                              "\"via\" or in a section's \"next\"",
                              cue->sections[i].name);
        }
    }
}

/* `from` is a section, or SG_NONE for any. */
static void check_on_marker(const sg_location *owner, const sg_music_def *cue, segue_boundary on, uint32_t from) {
    bool lacks_markers = on == SEGUE_ON_MARKER;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        lacks_markers &= cue->sections[i].marker_count == 0 || (from != SG_NONE && from != i);
    }
    if (lacks_markers) {
        sg_phrase where = from == SG_NONE ? (sg_phrase){"the cue"} : sg_quoted(cue->sections[from].name);
        sg_report_warning(SG_AT_KEY(owner, "on"), "no-markers",
                          "%s has no markers, so this waits for the loop's end; add some, or choose another boundary",
                          where.text);
    }
}

static void check_intent(const sg_location *file, const sg_music_def *cue) {
    if (!is_linked(cue)) {
        return;
    }
    check_reach(file, cue);
    check_on_marker(SG_AT_KEY(file, "layer_change"), cue, cue->layer_change.on, SG_NONE);
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        check_on_marker(SG_AT_ITEM(file, "transitions", i), cue, cue->transitions[i].on,
                        cue->transitions[i].from_index);
    }
    for (uint32_t i = 0; i < cue->stinger_count; i++) {
        check_on_marker(SG_AT_ITEM(file, "stingers", i), cue, cue->stingers[i].on, SG_NONE);
    }
}

void sg_check_cue(const sg_location *file, sg_music_def *cue) {
    sg_check_tempos(file, cue);
    for (uint32_t i = 0; i < cue->section_count; i++) {
        const sg_location *location = SG_AT_ITEM(file, "sections", i);
        for (uint32_t j = 0; j < cue->sections[i].layer_count; j++) {
            check_curve(SG_AT_ITEM(location, "layers", j), &cue->sections[i].layers[j]);
        }
        check_next(location, cue, &cue->sections[i]);
    }
    if (!check_rules_differ(file, cue)) {
        return;
    }
    check_intent(file, cue);
    uint64_t reached = sg_cue_reached(cue);
    uint64_t destinations = sg_cue_destinations(cue);
    for (uint32_t from = 0; from < cue->section_count; from++) {
        const sg_rule_def *rules[SG_MAX_SECTIONS];
        sg_cue_rules_from(cue, from, rules);
        for (uint32_t to = 0; to < cue->section_count; to++) {
            check_pair(file, cue, rules[to], from, to, from != to && (reached >> from & destinations >> to & 1));
        }
    }
}
