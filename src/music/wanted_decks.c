#include "music/wanted_decks.h"

#include "content/cue.h"

sg_deck_spec sg_deck_to_play(const sg_music_def *cue, const sg_music_position *position, uint32_t rate) {
    const sg_visit *visit = &position->visit;
    sg_grid grid = sg_grid_of(cue, visit, rate);
    return (sg_deck_spec){.use = SG_USE_PLAYING,
                          .section = visit->section,
                          .turn = visit->turn,
                          .is_bridge = visit->is_bridge,
                          .visit = visit,
                          .last_pass = sg_grid_last_pass(&grid),
                          .transport = position->transport};
}

static sg_deck_spec spec_to_enter(const sg_play *play, const sg_grid *grid, sg_deck_use use, uint32_t section,
                                  sg_entry_point entry) {
    const sg_music_def *cue = sg_play_cue(play);
    return (sg_deck_spec){.use = use,
                          .section = section,
                          .turn = sg_cue_history_turn(&play->history, cue, grid, section, entry),
                          .cursor = sg_cursor_of_entry(&cue->sections[section], grid->rate, entry)};
}

/* A bridge leads to wherever the game wants to be by now. A play that starts in the middle of the pickup joins it. */
static void spec_of_successor(const sg_play *play, const sg_grid *grid, uint64_t transport, sg_deck_specs *specs) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_cue_history *history = &play->history;
    uint32_t playing = grid->visit.section;
    uint64_t end = sg_grid_end(grid);
    if (end == SG_NEVER || sg_grid_is_ending(grid) || sg_grid_frame(grid, end) < transport) {
        return;
    }
    uint32_t section = sg_play_goal(play);
    sg_entry_point entry;
    if (grid->visit.is_bridge) {
        entry = sg_entry_between(cue, history->crossing.section, history->crossing.beat, section,
                                 history->sections[section].resume_bar);
    } else {
        section = sg_cue_next(cue, playing, history->seed, history->sections[playing].rounds);
        entry = sg_start_of(&cue->sections[section]);
        entry.with_pickup &= !grid->visit.is_brief;
    }
    sg_deck_spec spec = spec_to_enter(play, grid, SG_USE_SUCCESSOR, section, entry);
    uint64_t pickup = entry.with_pickup ? sg_time_frame(cue->sections[section].map.pickup, grid->rate) : 0;
    spec.cursor += pickup - SG_MIN(pickup, sg_grid_frame(grid, end) - transport);
    specs->items[specs->count++] = spec;
}

sg_deck_specs sg_decks_to_start(const sg_play *play, uint32_t rate) {
    const sg_music_def *cue = sg_play_cue(play);
    const sg_cue_history *history = &play->history;
    uint64_t transport = play->position.transport;
    sg_grid grid = sg_grid_of(cue, &play->position.visit, rate);
    sg_deck_specs specs = {{sg_deck_to_play(cue, &play->position, rate)}, 1};
    if (sg_cue_history_rings(history, cue, rate, transport)) {
        const sg_visit *visit = &history->tail.visit;
        specs.items[specs.count++] =
            (sg_deck_spec){SG_USE_TAIL,    visit->section,          visit->turn, visit->is_bridge,
                           .visit = visit, history->tail.last_pass, transport};
    }
    uint64_t end = sg_grid_end(&grid);
    uint64_t soon = transport + sg_longest_pickup_after(cue, &grid) + (uint64_t)(SG_LEAST_NOTICE_SECONDS * rate);
    if (grid.visit.is_bridge || (end != SG_NEVER && sg_grid_frame(&grid, end) < soon)) {
        spec_of_successor(play, &grid, transport, &specs);
    }
    return specs;
}

sg_deck_specs sg_decks_to_go_on(const sg_play *play, uint32_t rate, uint64_t transport, const sg_change *change) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_grid grid = sg_grid_of(cue, &play->position.visit, rate);
    sg_deck_specs specs = {.count = 0};
    spec_of_successor(play, &grid, transport, &specs);
    if (!change || change->beat == SG_NEVER) {
        return specs;
    }
    bool bridged = change->bridge != SG_NONE;
    if (bridged) {
        sg_deck_spec *bridge = &specs.items[specs.count++];
        *bridge =
            spec_to_enter(play, &grid, SG_USE_CHANGE, change->bridge, sg_start_of(&cue->sections[change->bridge]));
        bridge->is_bridge = true;
    }
    specs.items[specs.count++] = spec_to_enter(play, &grid, bridged ? SG_USE_DESTINATION : SG_USE_CHANGE,
                                               change->section, sg_entry_of(cue, &grid, change));
    return specs;
}

/* The renderer hands back a change's deck if it does not fit, and until then no other is prepared in its place. */
static bool grants(const sg_deck_streams *deck, const sg_deck_spec *spec) {
    if (deck->use != spec->use) {
        return false;
    }
    if (deck->lent) {
        return spec->use != SG_USE_SUCCESSOR || deck->deck.section == spec->section;
    }
    return deck->deck.section == spec->section && deck->is_bridge == spec->is_bridge &&
           deck->deck.cursor <= spec->cursor && (spec->use != SG_USE_SUCCESSOR || deck->deck.turn == spec->turn);
}

sg_deck_streams *sg_deck_for(const sg_play *play, const sg_deck_spec *spec) {
    sg_deck_streams *deck = play->decks;
    while (deck && !grants(deck, spec)) {
        deck = deck->next;
    }
    return deck;
}

void sg_close_other_decks(sg_play *play, sg_control *control, const sg_deck_specs *specs) {
    for (sg_deck_streams *deck = play->decks, *next = NULL; deck; deck = next) {
        bool kept = deck->lent;
        next = deck->next;
        for (uint32_t i = 0; i < specs->count; i++) {
            kept |= sg_deck_for(play, &specs->items[i]) == deck;
        }
        if (!kept) {
            sg_play_close_deck(play, control, deck);
        }
    }
}

uint32_t sg_streams_to_open(const sg_play *play, const sg_control *control, const sg_deck_specs *specs) {
    uint32_t needed = 0;
    for (const sg_deck_spec *spec = specs->items; spec < specs->items + specs->count; spec++) {
        if (!sg_deck_for(play, spec)) {
            sg_stems stems;
            sg_find_stems(control->loader.index, play->revision, spec->section, &stems);
            needed += sg_streams_for(&stems, spec);
        }
    }
    return needed;
}
