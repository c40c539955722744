#include "mixer/schedule.h"

#include "mixer/beats.h"
#include "mixer/renderer.h"
#include "mixer/track_shaping.h"

void sg_add_deck(sg_track *track, sg_deck *deck, const sg_grid *grid, uint64_t from, uint32_t fade_in) {
    sg_deck_schedule(deck, grid, from, fade_in);
    if (grid) {
        sg_track_tune_deck(track, deck);
        sg_ramp_layers(track, deck, UINT32_MAX, 0);
    }
    deck->older = track->decks;
    track->decks = deck;
}

static void refuse(const sg_track *track, sg_deck *deck, uint32_t offset) {
    sg_track_notify(track, offset, (sg_notification){.type = SG_DECK_RETURNED, .deck = deck});
}

static void return_supply(sg_track *track, sg_supply supply, uint32_t offset) {
    if (!track->supplies[supply]) {
        return;
    }
    if (supply == SG_FOR_CHANGE) {
        sg_drop_change_stinger(track->voices, track->context, track->slot, offset);
    }
    refuse(track, track->supplies[supply], offset);
    track->supplies[supply] = NULL;
}

static sg_entry_point entry_of(const sg_track *track, const sg_deck *deck) {
    return sg_entry_at_cursor(&track->setup->cue->sections[deck->section], track->grid.rate, deck->cursor);
}

/* How long before its boundary a deck begins to sound. */
static uint64_t pickup_of(const sg_deck *deck) {
    return deck->passes.pickup - SG_MIN(deck->cursor, deck->passes.pickup);
}

/* The end of a visit. */

static uint64_t end_frame(const sg_track *track) {
    return sg_grid_frame(&track->grid, sg_grid_end(&track->grid));
}

static bool leads_on(const sg_track *track) {
    uint64_t end = sg_grid_end(&track->grid);
    return end != SG_NEVER && end >= track->next_beat && !sg_grid_is_ending(&track->grid);
}

static uint64_t before_end(const sg_track *track, uint64_t frames) {
    uint64_t end = end_frame(track);
    return end - SG_MIN(frames, end);
}

/* Until the successor has come it may be any of them, so the longest pickup counts. */
static uint64_t successor_departs(const sg_track *track) {
    const sg_deck *deck = track->supplies[SG_FOR_END];
    if (!leads_on(track)) {
        return SG_NEVER;
    }
    return before_end(track, deck ? pickup_of(deck) : sg_longest_pickup_after(track->setup->cue, &track->grid));
}

uint32_t sg_successor(const sg_track *track) {
    const sg_deck *deck =
        track->arrival.deck && !track->arrival.rule ? track->arrival.deck : track->supplies[SG_FOR_END];
    return deck ? deck->section : SG_NONE;
}

/* Changes. */

static void notify_deferred(const sg_track *track, uint32_t offset, segue_reason reason) {
    sg_track_notify(track, offset,
                    (sg_notification){.type = SG_CHANGE_DEFERRED, .reason = reason, .number = track->change.sequence});
}

static bool fits_change(const sg_track *track, sg_supply supply, const sg_deck *deck) {
    const sg_change *change = &track->change;
    if (!change->rule || change->beat == SG_NEVER || track->arrival.deck) {
        return false;
    }
    if (change->bridge != SG_NONE && supply == SG_FOR_CHANGE) {
        return deck->section == change->bridge && deck->cursor == 0;
    }
    sg_entry_point wanted = sg_entry_of(track->setup->cue, &track->grid, change);
    sg_entry_point ready = entry_of(track, deck);
    return (supply == SG_FOR_CHANGE || change->bridge != SG_NONE) && deck->section == change->section &&
           ready.beat == wanted.beat && ready.with_pickup == wanted.with_pickup;
}

/* Once the successor has departed, or is bound to, the change has to wait for it. */
static void place_change(sg_track *track, uint64_t least, uint32_t offset) {
    sg_change *change = &track->change;
    sg_place_change(track->setup->cue, &track->grid, change, least);
    if (track->arrival.deck || successor_departs(track) < least) {
        change->beat = change->departs = SG_NEVER;
    }
    for (sg_supply supply = SG_FOR_CHANGE; supply <= SG_FOR_DESTINATION; supply++) {
        if (track->supplies[supply] && !fits_change(track, supply, track->supplies[supply])) {
            return_supply(track, supply, offset);
        }
    }
}

static void drop_change(sg_track *track, uint32_t offset) {
    return_supply(track, SG_FOR_CHANGE, offset);
    return_supply(track, SG_FOR_DESTINATION, offset);
    track->change.rule = NULL;
}

/* A change outranks the successor, and so has to be decided before that one's pickup. */
static uint64_t change_departs(const sg_track *track) {
    const sg_change *change = &track->change;
    if (!change->rule || change->beat == SG_NEVER) {
        return SG_NEVER;
    }
    uint64_t successor = successor_departs(track);
    return SG_MIN(change->departs, successor);
}

/* The beat on which a section begins is none that a change could have had. */
static bool is_late(const sg_track *track) {
    uint64_t now = track->position.transport;
    uint64_t soonest = sg_grid_next(&track->grid, track->change.rule->on, now);
    return (soonest == 0 ? sg_grid_next(&track->grid, track->change.rule->on, sg_grid_frame(&track->grid, 0) + 1)
                         : soonest) < track->change.beat;
}

void sg_apply_plan_change(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    track->plans++;
    if (command->change.from != track->grid.visit.section || track->grid.visit.is_bridge || sg_track_has_ended(track) ||
        (track->arrival.deck && track->arrival.rule) || change_departs(track) < sg_track_earliest_frame(track)) {
        return;
    }
    drop_change(track, 0);
    if (command->change.to != command->change.from) {
        track->change = (sg_change){.section = command->change.to,
                                    .resume_bar = command->change.resume_bar,
                                    .sequence = command->change.sequence};
        place_change(track, sg_track_earliest_frame(track), 0);
        if (is_late(track)) {
            notify_deferred(track, 0, SEGUE_REASON_LATE);
        }
    }
}

/* Supplies. */

void sg_apply_supply_change(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    sg_supply supply = command->type == SG_SUPPLY_CHANGE ? SG_FOR_CHANGE : SG_FOR_DESTINATION;
    if (track->supplies[supply] || track->arrival.deck) {
        refuse(track, command->supply.deck, 0);
        if (supply == SG_FOR_CHANGE && !track->supplies[supply] && !track->arrival.rule) {
            sg_drop_change_stinger(track->voices, track->context, track->slot, 0);
        }
        return;
    }
    track->supplies[supply] = command->supply.deck;
    if (!fits_change(track, supply, command->supply.deck)) {
        return_supply(track, supply, 0);
    }
}

/* In a bridge the game may choose another destination, until either is within the look-ahead of its first sound. */
void sg_apply_supply_successor(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    sg_deck *deck = command->supply.deck;
    const sg_deck *earlier = track->supplies[SG_FOR_END];
    if (command->supply.after != track->grid.visit.section || !leads_on(track) || track->arrival.deck ||
        (earlier && before_end(track, SG_MAX(pickup_of(earlier), pickup_of(deck))) < sg_track_earliest_frame(track))) {
        refuse(track, deck, 0);
        return;
    }
    return_supply(track, SG_FOR_END, 0);
    track->supplies[SG_FOR_END] = deck;
}

void sg_apply_supply_tail(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    sg_grid grid = sg_grid_of(track->setup->cue, &command->tail.visit, track->grid.rate);
    sg_add_deck(track, command->tail.deck, &grid, track->position.transport, 0);
    sg_deck_end_with(command->tail.deck, command->tail.last_pass);
}

/* Departure. */

/* Why the pending change cannot go, if it cannot. Two sections at most sound in full, so one that is fading holds it
 * back, but a tail does not. */
static segue_reason cause_of_delay(const sg_track *track) {
    const sg_change *change = &track->change;
    if (track->fading_until > sg_grid_frame(&track->grid, change->beat)) {
        return SEGUE_REASON_OVERLAP;
    }
    bool ready = track->supplies[SG_FOR_CHANGE] && (change->bridge == SG_NONE || track->supplies[SG_FOR_DESTINATION]);
    return ready ? SEGUE_REASON_NONE : SEGUE_REASON_NOT_READY;
}

static bool change_will_go(const sg_track *track) {
    return change_departs(track) != SG_NEVER && !cause_of_delay(track);
}

static sg_grid grid_after(const sg_track *track, const sg_deck *deck, uint64_t beat, bool is_bridge) {
    const sg_music_def *cue = track->setup->cue;
    sg_visit visit = sg_visit_after(cue, &track->grid, beat, deck->section, entry_of(track, deck), is_bridge);
    visit.turn = deck->turn;
    return sg_grid_of(cue, &visit, track->grid.rate);
}

static void launch(sg_track *track, sg_supply supply, uint64_t beat, const sg_rule_def *rule) {
    sg_deck *deck = track->supplies[supply];
    sg_grid grid = grid_after(track, deck, beat, rule && track->change.bridge != SG_NONE);
    uint64_t boundary = sg_grid_frame(&track->grid, beat);
    uint64_t from = boundary - SG_MIN(pickup_of(deck), boundary - track->position.transport);
    track->supplies[supply] = NULL;
    track->arrival = (sg_arrival){deck, rule, beat, entry_of(track, deck).beat};
    sg_add_deck(track, deck, &grid, from,
                rule ? sg_frames_in(sg_track_tuned_rule(track, rule)->fade_in_ms, grid.rate) : 0);
}

static void try_change(sg_track *track, uint32_t offset, uint64_t exit) {
    sg_change *change = &track->change;
    uint64_t now = track->position.transport;
    if (change_departs(track) > now || exit <= sg_grid_frame(&track->grid, change->beat)) {
        return;
    }
    segue_reason reason = now > change->departs ? SEGUE_REASON_LATE : cause_of_delay(track);
    if (reason) {
        notify_deferred(track, offset, reason);
        place_change(track, now + 1, offset);
    } else {
        launch(track, SG_FOR_CHANGE, change->beat, change->rule);
    }
}

uint64_t sg_depart(sg_track *track, uint32_t offset, uint64_t exit) {
    uint64_t now = track->position.transport;
    if (!track->arrival.deck) {
        try_change(track, offset, exit);
    }
    if (!track->arrival.deck && track->supplies[SG_FOR_END] && successor_departs(track) <= now &&
        exit > end_frame(track)) {
        launch(track, SG_FOR_END, sg_grid_end(&track->grid), NULL);
    }
    if (track->arrival.deck) {
        return SG_NEVER;
    }
    uint64_t change = change_departs(track);
    uint64_t successor = successor_departs(track);
    return SG_MIN(change > now ? change : SG_NEVER, successor > now ? successor : SG_NEVER);
}

uint64_t sg_held_from(const sg_track *track, uint64_t exit) {
    bool lacks = track->setup->cue && leads_on(track) && !track->supplies[SG_FOR_END] && !track->arrival.deck &&
                 !track->stopping && !track->abandoned && exit > end_frame(track) && !change_will_go(track);
    return lacks ? successor_departs(track) : SG_NEVER;
}

/* Arrival. */

/* At its loop's end a section with a tail plays only that, and no tail is faded. Anywhere else all that sounds is. */
static void leave_by_rule(sg_track *track, const sg_rule_def *rule) {
    uint32_t fade = sg_frames_in(sg_track_tuned_rule(track, rule)->fade_out_ms, track->grid.rate);
    bool at_loop_end = sg_track_at_loop_end(track);
    for (sg_deck *deck = track->decks; deck; deck = deck->older) {
        bool is_current = deck == track->deck;
        if (is_current && at_loop_end && sg_track_can_ring_out(track)) {
            sg_deck_end_with(deck, sg_pass_of(track->grid.section, track->next_beat - 1));
        } else if (deck != track->arrival.deck && (is_current || !at_loop_end)) {
            sg_ramp_to(&deck->fade, 0, fade);
            track->fading_until = track->position.transport + fade;
        }
    }
}

void sg_arrive(sg_track *track, uint32_t offset) {
    const sg_arrival arrival = track->arrival;
    if (arrival.rule) {
        leave_by_rule(track, arrival.rule);
        track->sequence = track->change.sequence;
        track->change.rule = NULL;
        return_supply(track, SG_FOR_END, offset);
        track->supplies[SG_FOR_END] = track->supplies[SG_FOR_DESTINATION];
        track->supplies[SG_FOR_DESTINATION] = NULL;
    }
    track->arrival = (sg_arrival){0};
    track->deck = arrival.deck;
    track->grid = arrival.deck->grid;
    track->position.visit = track->grid.visit;
    track->next_beat = arrival.entry_beat;
    track->entries++;
    track->entered_at = track->position.transport;
    sg_track_notify(track, offset,
                    (sg_notification){.type = SG_SECTION_ENTERED,
                                      .deck = arrival.deck,
                                      .reason = arrival.rule ? SEGUE_REASON_PLAY : SEGUE_REASON_QUEUED,
                                      .number = track->sequence});
    /* A change that has had to wait is now one from this section, by the rule for that. */
    if (track->change.rule) {
        drop_change(track, offset);
        if (track->change.section != track->grid.visit.section) {
            place_change(track, sg_track_earliest_frame(track) + (track->context->look_ahead == 0), offset);
        }
    }
}

/* Foresight. */

/* The beat on which another visit is expected to take over, with its grid; or SG_NEVER. */
static uint64_t expect_arrival(const sg_track *track, sg_grid *after) {
    if (track->arrival.deck) {
        *after = track->arrival.deck->grid;
        return track->arrival.beat;
    }
    bool changes = change_will_go(track);
    const sg_deck *deck = track->supplies[changes ? SG_FOR_CHANGE : SG_FOR_END];
    uint64_t beat = changes ? track->change.beat : sg_grid_end(&track->grid);
    if (!deck) {
        return SG_NEVER;
    }
    *after = grid_after(track, deck, beat, changes && track->change.bridge != SG_NONE);
    return beat;
}

uint64_t sg_next_boundary(const sg_track *track, segue_boundary on, uint64_t least, double pickup_beats) {
    const sg_grid *grid = &track->grid;
    sg_grid after;
    uint64_t beat = sg_grid_next_with_pickup(grid, on, least, pickup_beats);
    uint64_t arrival = expect_arrival(track, &after);
    if (beat > arrival) {
        uint64_t entry = sg_grid_frame(grid, arrival) + (on == SEGUE_ON_LOOP);
        grid = &after;
        uint64_t entered = sg_grid_next(grid, on, entry);
        beat = sg_grid_next_with_pickup(grid, on, least, pickup_beats);
        beat = SG_MAX(beat, entered);
    }
    uint64_t frame = sg_grid_frame_before(grid, beat, pickup_beats);
    return (int64_t)(frame - least) < 0 ? least : frame;
}
