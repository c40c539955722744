#include "content/cue.h"

#include <string.h>

/* As in the table of fields. */
enum { USUAL_FADE_OUT_MS = 500 };

float sg_layer_gain(const sg_layer_def *layer, float intensity) {
    /* As floats, so that an intensity which is typed as a point's own gives exactly that point's gain. */
    const sg_curve_point *above = layer->curve;
    const sg_curve_point *last = layer->curve + layer->point_count - 1;
    while (above < last && (float)above->intensity < intensity) {
        above++;
    }
    if (above == layer->curve || (float)above->intensity <= intensity) {
        return (float)above->gain;
    }
    const sg_curve_point *below = above - 1;
    double share = ((double)intensity - below->intensity) / (above->intensity - below->intensity);
    return (float)(below->gain + share * (above->gain - below->gain));
}

static const sg_rule_def USUAL_RULE = {.on = SEGUE_ON_BAR,
                                       .fade_out_ms = USUAL_FADE_OUT_MS,
                                       .stinger_index = SG_NONE,
                                       .via_index = SG_NONE,
                                       .from_index = SG_NONE,
                                       .to_index = SG_NONE};

static int rank_of(const sg_rule_def *rule) {
    return rule == &USUAL_RULE ? -1 : 2 * (rule->from_index != SG_NONE) + (rule->to_index != SG_NONE);
}

/* `rule`, if it is for that change and more specific than `best`. */
static const sg_rule_def *better(const sg_rule_def *best, const sg_rule_def *rule, uint32_t from, uint32_t to) {
    bool applies = (rule->from_index == SG_NONE || rule->from_index == from) &&
                   (rule->to_index == SG_NONE || rule->to_index == to);
    return applies && rank_of(rule) > rank_of(best) ? rule : best;
}

const sg_rule_def *sg_cue_rule(const sg_music_def *cue, uint32_t from, uint32_t to) {
    const sg_rule_def *best = &USUAL_RULE;
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        best = better(best, &cue->transitions[i], from, to);
    }
    return best;
}

void sg_cue_rules_from(const sg_music_def *cue, uint32_t from, const sg_rule_def **rules) {
    for (uint32_t to = 0; to < SG_MAX_SECTIONS; to++) {
        rules[to] = &USUAL_RULE;
    }
    for (const sg_rule_def *rule = cue->transitions; rule < cue->transitions + cue->transition_count; rule++) {
        bool to_any = rule->to_index == SG_NONE;
        for (uint32_t to = to_any ? 0 : rule->to_index; to < (to_any ? cue->section_count : rule->to_index + 1); to++) {
            rules[to] = better(rules[to], rule, from, to);
        }
    }
}

uint32_t sg_rule_bridge(const sg_rule_def *rule, uint32_t from, uint32_t to) {
    return rule->via_index == from || rule->via_index == to ? SG_NONE : rule->via_index;
}

static uint64_t bit_of(uint32_t section) {
    return section == SG_NONE ? 0 : 1ULL << section;
}

uint64_t sg_cue_destinations(const sg_music_def *cue) {
    uint64_t sections = 0;
    for (uint32_t i = 0; i < cue->state_count; i++) {
        sections |= bit_of(cue->states[i].section_index);
    }
    return sections;
}

uint64_t sg_cue_reached(const sg_music_def *cue) {
    uint64_t reached = sg_cue_destinations(cue);
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        for (uint32_t i = 0; i < cue->section_count; i++) {
            for (uint32_t j = 0; j < cue->sections[i].next_count && reached >> i & 1; j++) {
                reached |= bit_of(cue->sections[i].next[j].index);
            }
        }
    }
    return reached;
}

uint32_t sg_cue_state_of(const sg_music_def *cue, uint32_t section) {
    for (uint32_t i = 0; i < cue->state_count; i++) {
        if (cue->states[i].section_index == section) {
            return i;
        }
    }
    return SG_NONE;
}

uint32_t sg_cue_stinger(const sg_music_def *cue, uint32_t stinger, uint32_t section) {
    const sg_stinger_def *asked = &cue->stingers[stinger];
    for (uint32_t i = 0; i < asked->stand_in_count; i++) {
        if (asked->by_section[i].section_index == section) {
            return asked->by_section[i].stinger_index;
        }
    }
    return stinger;
}

static void shuffle(uint64_t seed, uint32_t round, uint32_t count, uint8_t *order) {
    seed = sg_scramble(seed) + round;
    for (uint32_t i = 0; i < count; i++) {
        seed = sg_scramble(seed);
        uint32_t place = (uint32_t)((seed >> 32) * (i + 1) >> 32);
        order[i] = order[place];
        order[place] = (uint8_t)i;
    }
}

/* A round that would begin as the one before it ended has its first two swapped. That leaves its own end as it was, so
 * no round depends on more than one other. Of two things, every round has to be alike. */
uint32_t sg_shuffled(uint64_t seed, uint32_t count, uint32_t index) {
    uint8_t order[SG_MAX_SECTIONS] = {0};
    uint8_t before[SG_MAX_SECTIONS] = {0};
    if (count < 2) {
        return 0;
    }
    uint32_t round = count > 2 ? index / count : 0;
    uint32_t place = index % count;
    shuffle(seed, round, count, order);
    if (round > 0 && place < 2) {
        shuffle(seed, round - 1, count, before);
        place ^= order[0] == before[count - 1];
    }
    return order[place];
}

uint32_t sg_cue_next(const sg_music_def *cue, uint32_t section, uint64_t seed, uint32_t round) {
    const sg_section_def *ending = &cue->sections[section];
    uint32_t count = ending->next_count;
    seed = sg_scramble(seed) + section;
    if (ending->pick == SG_NEXT_RANDOM) {
        return ending->next[(sg_scramble(sg_scramble(seed) + round) >> 32) * count >> 32].index;
    }
    return ending->next[ending->pick == SG_NEXT_SHUFFLE ? sg_shuffled(seed, count, round) : round % count].index;
}

bool sg_cue_has_choices(const sg_music_def *cue) {
    bool found = false;
    for (const sg_section_def *section = cue->sections; section < cue->sections + cue->section_count; section++) {
        found |= section->next_count > 1;
        for (uint32_t layer = 0; layer < section->layer_count; layer++) {
            found |= section->layers[layer].source_count > 1;
        }
    }
    return found;
}

/* The role keeps a layer from being taken for a section of the same name. */
static uint64_t digest_name(uint64_t digest, char role, const char *name) {
    return sg_digest(sg_digest(digest, &role, 1), name, strlen(name) + 1);
}

uint64_t sg_cue_structure(const sg_music_def *cue) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        digest = digest_name(digest, 'S', cue->sections[i].name);
        for (uint32_t j = 0; j < cue->sections[i].layer_count; j++) {
            digest = digest_name(digest, 'L', cue->sections[i].layers[j].name);
        }
    }
    for (uint32_t i = 0; i < cue->state_count; i++) {
        digest = digest_name(digest_name(digest, 'F', cue->states[i].name), 'T', cue->states[i].section);
    }
    return digest;
}

static uint64_t digest_span(uint64_t digest, const sg_span *span) {
    const uint64_t facts[] = {span->first_beat, span->meter.numerator, span->beat_length.seconds,
                              span->beat_length.fraction};
    return sg_digest(digest, facts, sizeof facts);
}

uint64_t sg_cue_timing(const sg_music_def *cue) {
    uint64_t digest = sg_cue_structure(cue);
    for (const sg_section_def *section = cue->sections; section < cue->sections + cue->section_count; section++) {
        const uint64_t facts[] = {section->loop.intro_bars,     section->loop.bars, section->map.pickup.seconds,
                                  section->map.pickup.fraction, section->passes,    section->pick};
        digest = digest_span(sg_digest(digest, facts, sizeof facts), &section->map.span);
        for (uint32_t i = 0; i < section->change_count; i++) {
            digest = digest_span(digest, &section->changes[i].span);
        }
        for (uint32_t i = 0; i < section->next_count; i++) {
            digest = digest_name(digest, 'N', section->next[i].name);
        }
    }
    return digest;
}

static uint64_t digest_markers_and_takes(uint64_t digest, const sg_section_def *section) {
    for (uint32_t i = 0; i < section->marker_count; i++) {
        digest = sg_digest(digest, &section->markers[i].beat_in_section, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < section->layer_count; i++) {
        digest = sg_digest(digest, &section->layers[i].source_count, sizeof(uint32_t));
    }
    return digest;
}

static uint64_t digest_stinger(uint64_t digest, const sg_stinger_def *stinger) {
    digest = sg_digest(digest_name(digest, 'G', stinger->name), &stinger->pickup_beats, sizeof(double));
    for (uint32_t i = 0; i < stinger->stand_in_count; i++) {
        const uint32_t facts[] = {stinger->by_section[i].section_index, stinger->by_section[i].stinger_index};
        digest = sg_digest(digest, facts, sizeof facts);
    }
    return digest;
}

static uint64_t digest_course(const sg_music_def *cue, bool with_fades) {
    uint64_t digest = sg_cue_timing(cue);
    for (uint32_t i = 0; i < cue->section_count; i++) {
        digest = digest_markers_and_takes(digest, &cue->sections[i]);
    }
    for (const sg_rule_def *rule = cue->transitions; rule < cue->transitions + cue->transition_count; rule++) {
        const uint32_t facts[] = {rule->from_index,
                                  rule->to_index,
                                  rule->on,
                                  rule->entry,
                                  rule->via_index,
                                  rule->stinger_index,
                                  with_fades ? rule->fade_out_ms : 0};
        digest = sg_digest(digest, facts, sizeof facts);
    }
    for (uint32_t i = 0; i < cue->stinger_count; i++) {
        digest = digest_stinger(digest, &cue->stingers[i]);
    }
    return digest;
}

/* A fade counts, since it holds back the next change. */
uint64_t sg_cue_course(const sg_music_def *cue) {
    return digest_course(cue, true);
}

static uint64_t digest_stems_and_names(uint64_t digest, const sg_section_def *section) {
    for (const sg_layer_def *layer = section->layers; layer < section->layers + section->layer_count; layer++) {
        for (uint32_t i = 0; i < layer->source_count; i++) {
            digest = digest_name(digest, 'A', layer->sources[i]);
        }
    }
    for (uint32_t i = 0; i < section->marker_count; i++) {
        digest = digest_name(digest, 'M', section->markers[i].name);
    }
    return sg_digest(digest, &section->tail, sizeof section->tail);
}

/* All that a play goes on reading from the revision that it began with. */
static uint64_t digest_beyond_numbers(const sg_music_def *cue) {
    uint64_t digest = digest_name(digest_course(cue, false), 'B', cue->bus ? cue->bus : "");
    digest = sg_digest(digest, &cue->layer_change.on, sizeof cue->layer_change.on);
    for (uint32_t i = 0; i < cue->section_count; i++) {
        digest = digest_stems_and_names(digest, &cue->sections[i]);
    }
    for (uint32_t i = 0; i < cue->stinger_count; i++) {
        const uint32_t facts[] = {cue->stingers[i].on, cue->stingers[i].max_overlap};
        digest = sg_digest(digest_name(digest, 'O', cue->stingers[i].sound), facts, sizeof facts);
    }
    return digest;
}

bool sg_cues_differ_beyond_numbers(const sg_music_def *one, const sg_music_def *other) {
    return digest_beyond_numbers(one) != digest_beyond_numbers(other);
}

uint32_t sg_find_named(const void *items, uint32_t count, size_t item_size, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        if (strcmp(*(const char *const *)item, name) == 0) {
            return i;
        }
    }
    return SG_NONE;
}
