#include "content/stream_need.h"

#include "content/cue.h"

#include <math.h>

static uint32_t times_within(double seconds, double period) {
    return seconds > 0 && period > 0 ? (uint32_t)SG_MIN(ceil(seconds / period), SG_MAX_STREAMS) : 0;
}

uint32_t sg_section_lanes(const sg_section_def *section, uint32_t passes) {
    uint32_t lanes = 1 + times_within(section->tail_seconds, sg_time_seconds(section->map.loop));
    return passes > 0 ? SG_MIN(lanes, passes) : lanes;
}

static uint32_t width(const sg_music_def *cue, uint32_t index) {
    const sg_section_def *section = index == SG_NONE ? NULL : &cue->sections[index];
    return section ? section->layer_count * sg_section_lanes(section, section->passes) : 0;
}

static uint32_t wider(const sg_music_def *cue, uint32_t first, uint32_t second) {
    return width(cue, second) > width(cue, first) ? second : first;
}

static uint32_t widest_next(const sg_music_def *cue, const sg_section_def *section) {
    uint32_t widest = SG_NONE;
    for (uint32_t i = 0; i < section->next_count; i++) {
        widest = wider(cue, widest, section->next[i].index);
    }
    return widest;
}

/* A section that is resumed may be left again after its last bar, and any other after its loop. */
static double shortest_stay(const sg_section_def *section, bool resumed) {
    uint32_t last_bar = sg_bar_start(section, sg_section_bars(section) - 1);
    sg_time rest = sg_time_minus(sg_beat_time(section, section->map.beats), sg_beat_time(section, last_bar));
    return sg_time_seconds(resumed ? rest : section->map.loop);
}

/* A tail outlasts a section only if that is left at its loop's end too, which takes at least the shortest stay. */
static uint32_t streams_of_tails(const sg_music_def *cue, uint64_t reached) {
    bool resumes = false;
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        uint32_t via = cue->transitions[i].via_index;
        resumes |= cue->transitions[i].entry == SG_ENTRY_RESUME;
        reached |= via == SG_NONE ? 0 : 1ULL << via;
    }
    double shortest = INFINITY;
    double longest_tail = 0;
    uint32_t widest_tail = 0;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        const sg_section_def *section = &cue->sections[i];
        if (reached >> i & 1 && sg_is_mapped(section)) {
            shortest = SG_MIN(shortest, shortest_stay(section, resumes));
            longest_tail = SG_MAX(longest_tail, section->tail_seconds);
            widest_tail = SG_MAX(widest_tail, section->layer_count * (sg_section_lanes(section, 0) - 1));
        }
    }
    return times_within(longest_tail, shortest) * widest_tail;
}

static sg_stream_need need_at_rest(const sg_music_def *cue, uint32_t playing) {
    uint32_t next = widest_next(cue, &cue->sections[playing]);
    return (sg_stream_need){width(cue, playing) + width(cue, next), playing, next, SG_NONE, SG_NONE, 0};
}

/* The other section may also be one that has been left, and is fading out. */
static sg_stream_need need_with(const sg_music_def *cue, sg_stream_need need, uint32_t other, const sg_rule_def *rule) {
    if (other != need.playing) {
        need.other = other;
        need.bridge = sg_rule_bridge(rule, need.playing, other);
        need.streams += width(cue, other) + (need.bridge == SG_NONE ? 0 : cue->sections[need.bridge].layer_count);
    }
    return need;
}

sg_stream_need sg_cue_stream_need(const sg_music_def *cue) {
    uint64_t reached = sg_cue_reached(cue);
    uint64_t wanted = sg_cue_destinations(cue);
    sg_stream_need most = {0, SG_NONE, SG_NONE, SG_NONE, SG_NONE, 0};
    for (uint32_t playing = 0; playing < cue->section_count; playing++) {
        const sg_stream_need at_rest = need_at_rest(cue, playing);
        const sg_rule_def *rules[SG_MAX_SECTIONS];
        sg_cue_rules_from(cue, playing, rules);
        for (uint32_t other = 0; other < cue->section_count && reached >> playing & 1; other++) {
            if (other == playing || (wanted >> other & 1) || (wanted >> playing & reached >> other & 1)) {
                sg_stream_need need = need_with(cue, at_rest, other, rules[other]);
                bool leads = need.streams == most.streams && width(cue, playing) > width(cue, most.playing);
                most = need.streams > most.streams || leads ? need : most;
            }
        }
    }
    most.tails = most.next != SG_NONE || most.other != SG_NONE ? streams_of_tails(cue, reached) : 0;
    most.streams += most.tails;
    return most;
}

uint32_t sg_cue_streams_at_rest(const sg_music_def *cue) {
    uint64_t reached = sg_cue_reached(cue);
    uint32_t most = 0;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        most = SG_MAX(most, reached >> i & 1 ? need_at_rest(cue, i).streams : 0);
    }
    return most;
}
