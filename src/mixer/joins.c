#include "mixer/joins.h"

#include "content/cue.h"

/* The same bar and beat of the same pass. A beat that the other's bar lacks becomes its next bar line. */
static uint64_t same_position(const sg_section_def *from, uint64_t beat, const sg_section_def *to) {
    sg_bar_beat place = sg_bar_beat_of(from, sg_beat_in_section(from, beat));
    uint32_t bar = SG_MIN(place.bar, sg_section_bars(to) - 1);
    uint64_t passed = sg_pass_end(to, sg_pass_of(from, beat)) - to->map.beats;
    return passed + sg_bar_start(to, bar) + SG_MIN(place.beat, sg_beats_in_bar(to, bar));
}

sg_entry_point sg_entry_between(const sg_music_def *cue, uint32_t from, uint64_t beat, uint32_t to,
                                uint32_t resume_bar) {
    const sg_section_def *section = &cue->sections[to];
    sg_entry entry = sg_cue_rule(cue, from, to)->entry;
    if (entry == SG_ENTRY_SAME_POSITION) {
        return (sg_entry_point){same_position(&cue->sections[from], beat, section), false};
    }
    if (entry == SG_ENTRY_RESUME && resume_bar > 0) {
        return (sg_entry_point){sg_bar_start(section, SG_MIN(resume_bar, sg_section_bars(section)) - 1), false};
    }
    return sg_start_of(section);
}

uint64_t sg_cursor_of_entry(const sg_section_def *section, uint32_t rate, sg_entry_point entry) {
    sg_passes passes = sg_passes_of(section, rate);
    uint64_t pass = sg_pass_of(section, entry.beat);
    uint64_t start = sg_pass_start(section, pass);
    sg_time into = sg_time_minus(sg_time_into(section, entry.beat), sg_time_into(section, start));
    uint64_t base = pass == 0 ? passes.pickup : sg_pass_cursor(&passes, pass);
    return entry.with_pickup ? 0 : base + sg_time_frame(into, rate) - (entry.beat != start);
}

sg_entry_point sg_entry_at_cursor(const sg_section_def *section, uint32_t rate, uint64_t cursor) {
    enum { ROUNDING = 2 };
    sg_passes passes = sg_passes_of(section, rate);
    if (cursor == 0 || cursor < passes.pickup) {
        return sg_start_of(section);
    }
    const sg_grid grid = {section, rate, {.section = 0}};
    uint64_t pass = sg_pass_at(&passes, 0, cursor);
    uint64_t into = cursor - (pass == 0 ? passes.pickup : sg_pass_cursor(&passes, pass));
    uint64_t frame = sg_grid_frame(&grid, sg_pass_start(section, pass)) + into;
    return (sg_entry_point){sg_grid_beat_from(&grid, frame - ROUNDING), false};
}

sg_visit sg_first_visit(const sg_music_def *cue, uint32_t section) {
    return (sg_visit){.origin = cue->sections[section].map.pickup, .section = section};
}

uint64_t sg_longest_pickup_after(const sg_music_def *cue, const sg_grid *grid) {
    uint64_t longest = 0;
    for (uint32_t i = 0; i < grid->section->next_count && !grid->visit.is_bridge && !grid->visit.is_brief; i++) {
        uint64_t pickup = sg_time_frame(cue->sections[grid->section->next[i].index].map.pickup, grid->rate);
        longest = SG_MAX(longest, pickup);
    }
    return longest;
}

sg_visit sg_visit_after(const sg_music_def *cue, const sg_grid *before, uint64_t beat, uint32_t section,
                        sg_entry_point entry, bool is_bridge) {
    const sg_section_def *entered = &cue->sections[section];
    sg_time time = sg_time_plus(before->visit.origin, sg_time_into(before->section, beat));
    sg_grid grid = {entered,
                    before->rate,
                    {.origin = sg_time_minus(time, sg_time_into(entered, entry.beat)),
                     .first_beat = before->visit.first_beat + beat - entry.beat,
                     .first_pass = sg_pass_of(entered, entry.beat),
                     .section = section,
                     .is_bridge = is_bridge}};
    uint64_t pickup = sg_longest_pickup_after(cue, &grid);
    if (pickup > 0 && entry.beat > 0) {
        uint64_t stay = sg_grid_frame(&grid, sg_grid_end(&grid)) - sg_grid_frame(&grid, entry.beat);
        grid.visit.is_brief = (double)stay < (double)pickup + SG_LEAST_NOTICE_SECONDS * grid.rate;
    }
    return grid.visit;
}

void sg_place_change(const sg_music_def *cue, const sg_grid *grid, sg_change *change, uint64_t least) {
    uint32_t from = grid->visit.section;
    const sg_rule_def *rule = change->rule = sg_cue_rule(cue, from, change->section);
    change->bridge = sg_rule_bridge(rule, from, change->section);
    bool with_pickup =
        change->bridge != SG_NONE || sg_entry_between(cue, from, 0, change->section, change->resume_bar).with_pickup;
    const sg_section_def *first = &cue->sections[change->bridge == SG_NONE ? change->section : change->bridge];
    uint64_t pickup = with_pickup ? sg_time_frame(first->map.pickup, grid->rate) : 0;
    double lead = rule->stinger ? cue->stingers[sg_cue_stinger(cue, rule->stinger_index, from)].pickup_beats : 0;
    /* The pickup that a cue starts with commits its section, as any other does. */
    if (grid->section->pickup_beats > 0 && (int64_t)(sg_grid_frame(grid, 0) - least) >= 0) {
        least = sg_grid_frame(grid, 0) + 1;
    }
    uint64_t beat = sg_grid_next(grid, rule->on, least + pickup);
    change->beat = lead > 0 ? SG_MAX(beat, sg_grid_next_with_pickup(grid, rule->on, least, lead)) : beat;
    if (change->beat > sg_grid_end(grid) && !sg_grid_is_ending(grid)) {
        change->beat = change->departs = SG_NEVER;
        return;
    }
    uint64_t stinger = sg_grid_frame_before(grid, change->beat, lead);
    uint64_t section = sg_grid_frame(grid, change->beat) - pickup;
    change->departs = SG_MIN(stinger, section);
}
