#include "music/history.h"

void sg_cue_history_enter(sg_cue_history *history, const sg_grid *left, const sg_music_position *now, bool requested) {
    const sg_section_def *section = left->section;
    sg_section_memory *memory = &history->sections[left->visit.section];
    uint64_t beat = sg_grid_beat_from(left, now->transport);
    uint64_t pass = beat == 0 ? 0 : sg_pass_of(section, beat - 1);
    bool at_loop_end = beat == sg_pass_end(section, pass) && beat <= sg_grid_end(left);
    memory->turns = left->visit.turn + (uint32_t)SG_MIN(pass, sg_grid_last_pass(left)) + 1;
    if (!left->visit.is_bridge) {
        memory->rounds += !requested;
        memory->resume_bar = sg_bar_beat_of(section, sg_beat_in_section(section, beat)).bar + 1;
    }
    if (at_loop_end && section->tail_seconds > 0) {
        history->tail.visit = left->visit;
        history->tail.last_pass = pass;
        history->tail.may_ring = true;
    }
    history->tail.may_ring &= at_loop_end;
    if (now->visit.is_bridge) {
        history->crossing.section = left->visit.section;
        history->crossing.beat = beat;
    } else if (requested || left->visit.is_bridge) {
        history->home = now->visit.section;
    }
}

uint32_t sg_cue_history_turn(const sg_cue_history *history, const sg_music_def *cue, const sg_grid *playing,
                             uint32_t section, sg_entry_point entry) {
    bool has_takes = false;
    for (uint32_t layer = 0; layer < cue->sections[section].layer_count; layer++) {
        has_takes |= cue->sections[section].layers[layer].source_count > 1;
    }
    uint32_t played = section == playing->visit.section ? playing->visit.turn + (uint32_t)sg_grid_last_pass(playing) + 1
                                                        : history->sections[section].turns;
    return has_takes ? played - (uint32_t)sg_pass_of(&cue->sections[section], entry.beat) : 0;
}

bool sg_cue_history_rings(const sg_cue_history *history, const sg_music_def *cue, uint32_t rate, uint64_t transport) {
    if (!history->tail.may_ring) {
        return false;
    }
    sg_grid grid = sg_grid_of(cue, &history->tail.visit, rate);
    uint64_t left_on = sg_grid_frame(&grid, sg_pass_end(grid.section, history->tail.last_pass));
    return (double)(transport - left_on) < grid.section->tail_seconds * rate;
}
