#include "music/plans.h"

#include "control/slots.h"

/* More than can sound and wait for two boundaries, so that a storm of requests cannot take every voice. */
enum { VOICES_A_STINGER = 32 };

void sg_send_goal(sg_play *play, sg_control *control) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_command *command = sg_link_send(&control->link, SG_NOTE_GOAL, play->slot);
    play->direction.sent_state = play->direction.state;
    command->goal.section = cue->sections[sg_play_goal(play)].name;
    command->goal.state = cue->states[play->direction.state].name;
}

void sg_send_change(sg_play *play, sg_control *control, uint32_t from, uint32_t to, uint32_t resume_bar) {
    sg_direction *direction = &play->direction;
    sg_command *command = sg_link_send(&control->link, SG_PLAN_CHANGE, play->slot);
    command->change.from = from;
    command->change.to = direction->planned = to;
    command->change.resume_bar = resume_bar;
    command->change.sequence = direction->state_sequence;
    command->change.from_name = sg_play_cue(play)->sections[from].name;
    command->change.to_name = sg_play_cue(play)->sections[to].name;
    direction->plans++;
}

void sg_send_supply(sg_play *play, sg_control *control, sg_deck_streams *deck, uint32_t after) {
    static const sg_command_type types[] = {[SG_USE_SUCCESSOR] = SG_SUPPLY_SUCCESSOR,
                                            [SG_USE_CHANGE] = SG_SUPPLY_CHANGE,
                                            [SG_USE_DESTINATION] = SG_SUPPLY_DESTINATION};
    const sg_section_def *sections = sg_play_cue(play)->sections;
    sg_command *command = sg_link_send(&control->link, types[deck->use], play->slot);
    deck->lent = true;
    command->supply.deck = &deck->deck;
    command->supply.cursor = deck->deck.cursor;
    command->supply.turn = deck->deck.turn;
    command->supply.is_bridge = deck->is_bridge;
    command->supply.after = after;
    command->supply.name = sections[deck->deck.section].name;
    command->supply.after_name = sections[after].name;
}

void sg_send_tail(sg_play *play, sg_control *control, sg_deck_streams *deck, const sg_deck_spec *spec) {
    sg_command *command = sg_link_send(&control->link, SG_SUPPLY_TAIL, play->slot);
    deck->lent = true;
    command->tail.deck = &deck->deck;
    command->tail.cue = sg_play_cue(play);
    command->tail.visit = *spec->visit;
    command->tail.last_pass = spec->last_pass;
}

void sg_send_intensity(sg_play *play, sg_control *control, float intensity) {
    sg_command *command = sg_link_send(&control->link, SG_SET_INTENSITY, play->slot);
    command->intensity.value = play->direction.sent_intensity = intensity;
    command->intensity.sequence = play->direction.intensity_sequence;
}

void sg_send_mute(sg_play *play, sg_control *control, uint32_t section, uint16_t mask) {
    sg_command *command = sg_link_send(&control->link, SG_MUTE_LAYERS, play->slot);
    command->mute.section = section;
    command->mute.mask = play->direction.sent_muted[section] = mask;
    command->mute.name = sg_play_cue(play)->sections[section].name;
}

static segue_status admit_stinger(const sg_play *play, sg_control *control, uint32_t stinger) {
    const char *name = sg_play_cue(play)->stingers[stinger].name;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < control->slot_handles.capacity; slot++) {
        count += control->slots[slot].stinger == name;
    }
    if (count >= VOICES_A_STINGER) {
        return sg_fail(&control->error, SEGUE_OVERLAP, "stinger %s is waiting %u times already", name, count);
    }
    SG_TRY(sg_slots_check_match(control, play->revision->stingers[stinger], &(sg_play_command){.stinger = NULL}));
    return sg_slots_check(control, play->revision->stingers[stinger]);
}

segue_status sg_send_stinger(sg_play *play, sg_control *control, uint32_t stinger, segue_boundary on,
                             const uint64_t *seed) {
    const sg_stinger_def *definition = &sg_play_cue(play)->stingers[stinger];
    segue_status status = admit_stinger(play, control, stinger);
    if (status != SEGUE_OK) {
        segue_event event = sg_play_event(play, SEGUE_EVENT_STINGER, sg_next_frame(control));
        event.name = definition->name;
        event.status = status;
        control->refusals[status]++;
        sg_emit(control, &event);
        return status;
    }
    sg_revision *sound = play->revision->stingers[stinger];
    sg_play_command command = {.stinger = definition,
                               .bus = sg_play_cue(play)->bus_index,
                               .routed = !sound->document->sound.bus,
                               .params = {.gain = 1, .rate = 1},
                               .track = (uint16_t)play->slot,
                               .on = (uint8_t)on};
    command.seed = seed ? *seed : sg_draw_seed_for(control, sound, &command);
    sg_slot *slot = &control->slots[sg_slots_play(control, sound, &command)];
    slot->stinger = definition->name;
    slot->music_id = sg_music_item_name(&play->item);
    slot->music = play->handle;
    slot->cue = sg_revision_hold(play->revision);
    return SEGUE_OK;
}
