#include "music/director.h"

#include "content/cue.h"
#include "content/nearest.h"
#include "content/report.h"
#include "music/plans.h"
#include "music/recovery.h"
#include "music/wanted_decks.h"

#include <string.h>

static segue_status no_such(const sg_play *play, sg_control *control, const char *what, const char *name) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_nearest nearest = sg_nearest_to(name);
    for (uint32_t i = 0; cue && strcmp(what, "state") == 0 && i < cue->state_count; i++) {
        sg_nearest_offer(&nearest, cue->states[i].name);
    }
    for (uint32_t i = 0; cue && strcmp(what, "stinger") == 0 && i < cue->stinger_count; i++) {
        sg_nearest_offer(&nearest, cue->stingers[i].name);
    }
    return sg_fail(&control->error, SEGUE_NOT_FOUND, "%s has no %s named \"%s\"%s", sg_music_item_name(&play->item),
                   what, name, sg_did_you_mean(nearest.best).text);
}

/* With the status that the same call gets once the tail has rung out. */
static segue_status too_late(const sg_music_def *cue, segue_error *error, const char *state) {
    return sg_fail(error, SEGUE_NOT_FOUND,
                   "%s is past the last bar line of its ending, too late for the state \"%s\"; request the music again",
                   cue->id, state);
}

static segue_status remember(char *early, const sg_play *play, sg_control *control, const char *what,
                             const char *name) {
    if (strlen(name) > SG_MAX_NAME) {
        return no_such(play, control, what, name);
    }
    memcpy(early, name, strlen(name) + 1);
    return SEGUE_OK;
}

static bool is_unstarted(const sg_play *play) {
    return play->phase == SG_PLAY_IDLE && !play->has_played && !play->is_exact;
}

segue_status sg_direct_state(sg_play *play, sg_control *control, const char *state, uint64_t sequence) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_direction *direction = &play->direction;
    if (!sg_play_loaded(play)) {
        direction->state_sequence = sequence;
        return remember(direction->early_state, play, control, "state", state);
    }
    uint32_t index = cue ? SG_FIND_NAMED(cue->states, cue->state_count, state) : SG_NONE;
    if (index == SG_NONE) {
        return no_such(play, control, "state", state);
    }
    if (index != direction->state) {
        const sg_lead *lead = &sg_link_snapshot(&control->link)->lead;
        if (play->phase == SG_PLAY_SOUNDING && lead->serial == play->handle.id && lead->has_ended) {
            return too_late(cue, &control->error, state);
        }
        sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_INFO, "state music=%s state=%s", cue->id, state);
        direction->state = index;
        direction->state_sequence = sequence;
    }
    if (is_unstarted(play) && play->history.home != sg_play_goal(play)) {
        sg_play_close_streams(play, control);
        sg_play_begin_in(play, sg_play_goal(play));
    }
    return SEGUE_OK;
}

segue_status sg_direct_intensity(sg_play *play, sg_control *control, float intensity, uint64_t sequence) {
    if (sg_play_loaded(play) && !sg_play_cue(play)) {
        return sg_fail(&control->error, SEGUE_NOT_FOUND, "%s is no cue, and has no intensity",
                       sg_music_item_name(&play->item));
    }
    play->direction.intensity = intensity;
    play->direction.intensity_sequence = sequence;
    if (is_unstarted(play)) {
        play->position.intensity = intensity;
    }
    return SEGUE_OK;
}

segue_status sg_direct_stinger(sg_play *play, sg_control *control, const char *stinger) {
    const sg_music_def *cue = sg_play_cue(play);
    sg_direction *direction = &play->direction;
    uint32_t index = cue ? SG_FIND_NAMED(cue->stingers, cue->stinger_count, stinger) : SG_NONE;
    if (index == SG_NONE && sg_play_loaded(play)) {
        return no_such(play, control, "stinger", stinger);
    }
    if (cue && play->phase == SG_PLAY_SOUNDING) {
        index = sg_cue_stinger(cue, index, play->position.visit.section);
        return sg_send_stinger(play, control, index, cue->stingers[index].on, NULL);
    }
    if (direction->early_stinger_count == SG_EARLY_STINGERS) {
        return sg_fail(&control->error, SEGUE_QUEUE_FULL, "%d stingers are waiting already for %s to start",
                       SG_EARLY_STINGERS, sg_music_item_name(&play->item));
    }
    SG_TRY(remember(direction->early_stingers[direction->early_stinger_count], play, control, "stinger", stinger));
    direction->early_stinger_count++;
    return SEGUE_OK;
}

segue_status sg_direct_mute(sg_play *play, sg_control *control, const char *section, const char *layer, bool muted) {
    const sg_music_def *cue = sg_play_cue(play);
    if (!sg_play_loaded(play)) {
        return sg_fail(&control->error, SEGUE_NOT_READY, "%s is still loading", sg_music_item_name(&play->item));
    }
    uint32_t index = cue ? SG_FIND_NAMED(cue->sections, cue->section_count, section) : SG_NONE;
    if (index == SG_NONE) {
        return no_such(play, control, "section", section);
    }
    uint32_t bit = SG_FIND_NAMED(cue->sections[index].layers, cue->sections[index].layer_count, layer);
    if (bit == SG_NONE) {
        return no_such(play, control, "layer", layer);
    }
    uint16_t *mask = &play->direction.muted[index];
    *mask = (uint16_t)((*mask & ~(1U << bit)) | (uint32_t)muted << bit);
    return SEGUE_OK;
}

static void send_wishes(sg_play *play, sg_control *control, const sg_music_def *cue) {
    sg_direction *direction = &play->direction;
    if (direction->state != direction->sent_state) {
        sg_send_goal(play, control);
    }
    if (direction->intensity != direction->sent_intensity) {
        sg_send_intensity(play, control, direction->intensity);
    }
    for (uint32_t section = 0; section < cue->section_count; section++) {
        if (direction->muted[section] != direction->sent_muted[section]) {
            sg_send_mute(play, control, section, direction->muted[section]);
        }
    }
}

static void send_early_stingers(sg_play *play, sg_control *control) {
    for (uint32_t i = 0; i < play->direction.early_stinger_count; i++) {
        if (sg_direct_stinger(play, control, play->direction.early_stingers[i]) != SEGUE_OK) {
            sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING, "%s", control->error.message);
        }
    }
    play->direction.early_stinger_count = 0;
}

/* How the cue stands in the renderer, or will once that has begun it. */
static sg_lead lead_of(const sg_play *play, sg_control *control) {
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    return now->lead.serial == play->handle.id ? now->lead : (sg_lead){.position = play->position};
}

static sg_handshake handshake_of(const sg_play *play, const sg_lead *lead) {
    if (lead->entries != play->direction.entries) {
        return SG_ENTERED;
    }
    if (lead->departed) {
        return SG_DEPARTED;
    }
    if (lead->plans != play->direction.plans) {
        return SG_PROPOSED;
    }
    return lead->change.rule ? SG_PLACED : SG_SETTLED;
}

static bool must_wait(sg_handshake handshake) {
    return handshake == SG_DEPARTED || handshake == SG_ENTERED;
}

/* The renderer may pass an ending's last bar line while a request is on its way. The old state then still holds. */
static void give_up_state(sg_play *play, sg_control *control) {
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t goal = sg_play_goal(play);
    if (goal == play->history.home || goal == play->position.visit.section) {
        return;
    }
    uint32_t held = sg_play_held_state(play);
    if (held != play->direction.state) {
        segue_error cause = SEGUE_INIT(segue_error);
        too_late(cue, &cause, cue->states[play->direction.state].name);
        sg_log_print(&control->log, SG_CHANNEL_MUSIC, SEGUE_LOG_WARNING, "%s", cause.message);
        play->direction.state = held;
    }
}

/* One plan is in flight at a time, however fast the game asks. One that was refused is sent again. */
static void send_plan(sg_play *play, sg_control *control, const sg_lead *lead) {
    uint32_t playing = play->position.visit.section;
    uint32_t goal = sg_play_goal(play);
    sg_handshake handshake = handshake_of(play, lead);
    uint32_t heading = handshake == SG_PLACED ? lead->change.section : playing;
    if (handshake == SG_PROPOSED || play->position.visit.is_bridge) {
        return;
    }
    if (lead->has_ended) {
        give_up_state(play, control);
        return;
    }
    if (goal == playing && handshake == SG_SETTLED) {
        play->history.home = goal;
    }
    uint32_t wanted = goal == play->history.home ? playing : goal;
    if (wanted != heading) {
        sg_send_change(play, control, playing, wanted, play->history.sections[wanted].resume_bar);
    }
}

/* A plan that replaces no other is hardly ever refused, so its decks are prepared without waiting for the answer, for
 * the boundary that it is likely to get. */
static sg_deck_specs list_specs(const sg_play *play, const sg_control *control, const sg_lead *lead, bool with_change) {
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t planned = play->direction.planned;
    sg_change change = lead->change;
    if (!change.rule && handshake_of(play, lead) == SG_PROPOSED && planned != play->position.visit.section) {
        sg_grid grid = sg_grid_of(cue, &play->position.visit, control->rate);
        change = (sg_change){.section = planned, .resume_bar = play->history.sections[planned].resume_bar};
        sg_place_change(cue, &grid, &change, lead->position.transport + control->look_ahead);
    }
    return sg_decks_to_go_on(play, control->rate, lead->position.transport,
                             with_change && change.rule ? &change : NULL);
}

uint32_t sg_direction_streams_needed(const sg_play *play, sg_control *control) {
    sg_lead lead = lead_of(play, control);
    if (!sg_play_cue(play) || must_wait(handshake_of(play, &lead))) {
        return 0;
    }
    sg_deck_specs specs = list_specs(play, control, &lead, true);
    return sg_streams_to_open(play, control, &specs);
}

static void supply(sg_play *play, sg_control *control, const sg_lead *lead, sg_deck_streams *deck) {
    const sg_music_def *cue = sg_play_cue(play);
    uint32_t playing = play->position.visit.section;
    if (deck->use == SG_USE_CHANGE) {
        uint32_t destination = lead->change.rule ? lead->change.section : play->direction.planned;
        const sg_rule_def *rule = sg_cue_rule(cue, playing, destination);
        if (rule->stinger) {
            sg_send_stinger(play, control, sg_cue_stinger(cue, rule->stinger_index, playing), SEGUE_ON_NOW, NULL);
        }
    }
    sg_send_supply(play, control, deck, playing);
}

/* Takes a deck one step toward being lent. False if it could not be opened, and so the less urgent ones must wait. */
static bool prepare(sg_play *play, sg_control *control, const sg_lead *lead, const sg_deck_spec *spec) {
    sg_deck_streams *deck = sg_deck_for(play, spec);
    sg_stems stems;
    if (!deck && !sg_find_stems(control->loader.index, play->revision, spec->section, &stems)) {
        sg_play_renew(play, control);
        return false;
    }
    if (!deck || deck->lent) {
        return deck || (sg_play_may_open(play, control) && sg_play_open_deck(play, control, spec));
    }
    sg_deck_streams_aim(deck, &sg_play_cue(play)->sections[spec->section], control->rate, spec->cursor);
    segue_status status = sg_deck_streams_poll(deck, &control->log, &play->error);
    if (status == SEGUE_OK) {
        supply(play, control, lead, deck);
    } else if (status != SEGUE_NOT_READY && !sg_play_retry_next_section(play, control, deck, status)) {
        play->failure = status;
        sg_play_stop(play, control, 0, SEGUE_REASON_ERROR);
        return false;
    }
    return true;
}

void sg_direct_start(sg_play *play, sg_control *control) {
    sg_deck_specs specs = sg_decks_to_start(play, control->rate);
    for (const sg_deck_spec *spec = specs.items + 1; spec < specs.items + specs.count; spec++) {
        if (spec->use == SG_USE_TAIL) {
            sg_send_tail(play, control, sg_deck_for(play, spec), spec);
        } else {
            sg_send_supply(play, control, sg_deck_for(play, spec), play->position.visit.section);
        }
    }
}

void sg_direct(sg_play *play, sg_control *control, bool follows_game) {
    if (follows_game) {
        send_wishes(play, control, sg_play_cue(play));
        send_early_stingers(play, control);
    }
    sg_lead lead = lead_of(play, control);
    if (must_wait(handshake_of(play, &lead))) {
        return;
    }
    if (follows_game && !play->paused) {
        send_plan(play, control, &lead);
    }
    sg_deck_specs specs = list_specs(play, control, &lead, follows_game);
    sg_close_other_decks(play, control, &specs);
    for (uint32_t i = 0; i < specs.count && prepare(play, control, &lead, &specs.items[i]); i++) {
    }
}
