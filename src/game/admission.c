#include "game/admission.h"

#include "game/values.h"
#include "music/position.h"

/* One play on its way through the checks. */
typedef struct play_ticket {
    const segue_play_options *options;
    const sg_value_list *own_values;
    sg_starting_values *values;
    sg_revision *revision;
    const sg_sound_def *sound;
    uint64_t tick;
    uint32_t owner;  /* SG_NONE for one that is not known yet */
    uint32_t policy; /* SG_NONE if there is none yet */
    bool has_policy;
    bool endless;
    bool waits; /* for the game to resume */
    sg_feed_entry *fed;
    sg_play_command play;
} play_ticket;

static bool flagged(const play_ticket *ticket, uint32_t flags) {
    return ticket->options->flags & flags;
}

static segue_status check_pause(const sg_game *game, play_ticket *ticket) {
    bool gameplay_paused = game->paused && !flagged(ticket, SEGUE_PLAY_UI | SEGUE_PLAY_ALWAYS);
    if (ticket->endless) {
        ticket->waits = gameplay_paused;
        return SEGUE_OK;
    }
    if (game->suspended && !flagged(ticket, SEGUE_PLAY_ALWAYS)) {
        return sg_fail(&game->control->error, SEGUE_PAUSED, "%s: the output is suspended", ticket->sound->id);
    }
    if (sg_game_route_paused(game, ticket->sound->bus_index) && !flagged(ticket, SEGUE_PLAY_ALWAYS)) {
        return sg_fail(&game->control->error, SEGUE_PAUSED, "%s: its bus is paused", ticket->sound->id);
    }
    if (gameplay_paused && !(game->stepping && game->step_sounds)) {
        return sg_fail(&game->control->error, SEGUE_PAUSED, "%s: the game is paused", ticket->sound->id);
    }
    return SEGUE_OK;
}

static segue_status check_policy(sg_game *game, play_ticket *ticket) {
    sg_owners *owners = &game->emitters.owners;
    const sg_sound_def *sound = ticket->sound;
    ticket->owner = flagged(ticket, SEGUE_PLAY_HAS_OWNER) ? sg_owner_find(owners, ticket->options->owner) : SG_NOBODY;
    ticket->has_policy =
        (sound->policy.cooldown_ms > 0 || sound->policy.suppress_while_active) && !flagged(ticket, SEGUE_PLAY_ALWAYS);
    if (ticket->has_policy || ticket->owner == SG_NONE) {
        ticket->tick = sg_game_tick(game);
    }
    if (ticket->has_policy && ticket->owner != SG_NONE) {
        ticket->policy = sg_policy_find(owners, ticket->owner, ticket->revision->resource->number, ticket->tick);
    }
    const sg_policy *policy = ticket->policy == SG_NONE ? NULL : &owners->policies[ticket->policy];
    if (policy && sg_policy_in_cooldown(policy, ticket->tick)) {
        return sg_fail(&game->control->error, SEGUE_COOLDOWN, "%s: within its cooldown of %u ms", sound->id,
                       sound->policy.cooldown_ms);
    }
    if (policy && policy->active > 0 && sound->policy.suppress_while_active) {
        return sg_fail(&game->control->error, SEGUE_ACTIVE, "%s: an earlier play of it is still active", sound->id);
    }
    return sg_owners_make_room(owners, ticket->owner == SG_NONE, ticket->has_policy && !policy, ticket->owner,
                               ticket->tick, &game->control->error);
}

static segue_status check_feed(sg_control *control, play_ticket *ticket) {
    if (!ticket->options->feed.id) {
        return SEGUE_OK;
    }
    ticket->fed = sg_feeds_find(&control->feeds, ticket->options->feed);
    if (!ticket->fed) {
        return sg_fail(&control->error, SEGUE_STALE, "%s: the feed is closed, or is not this engine's",
                       ticket->sound->id);
    }
    return ticket->fed->has_voice
               ? sg_fail(&control->error, SEGUE_ACTIVE, "%s: the feed has a voice already", ticket->sound->id)
               : SEGUE_OK;
}

/* Without a position, a velocity or a direction of its own, it has its owner's. */
static sg_voice_params params_of(const sg_game *game, const play_ticket *ticket) {
    const segue_play_options *options = ticket->options;
    const sg_owner *owner = &game->emitters.owners.items[ticket->owner == SG_NONE ? SG_NOBODY : ticket->owner];
    return (sg_voice_params){.position = flagged(ticket, SEGUE_PLAY_HAS_POSITION) ? options->position : owner->position,
                             .gain = options->gain,
                             .rate = options->rate,
                             .pan = options->pan,
                             .min_distance = options->min_distance,
                             .max_distance = options->max_distance,
                             .velocity = sg_is_zero(options->velocity) ? owner->velocity : options->velocity,
                             .forward = sg_is_zero(options->forward) ? owner->forward : options->forward};
}

/* All of the command but its seed. */
static void draft_play(sg_game *game, play_ticket *ticket) {
    const segue_play_options *options = ticket->options;
    sg_gather_values(game, &ticket->revision->tree, ticket->own_values, ticket->owner, ticket->values);
    ticket->play = (sg_play_command){.values = ticket->values->goals.items,
                                     .value_count = ticket->values->goals.count,
                                     .feed = ticket->fed ? &ticket->fed->feed : NULL,
                                     .start_frame = options->start_frame,
                                     .from_frame = options->from_frame,
                                     .params = params_of(game, ticket),
                                     .fade = (uint32_t)llround(options->fade * game->control->rate),
                                     .on = (uint8_t)options->on};
}

static segue_status check(sg_game *game, const sg_resource *resource, bool takes_handle, play_ticket *ticket) {
    if (!resource->current || resource->current->document->kind != SG_KIND_SOUND) {
        return sg_fail(&game->control->error, SEGUE_NOT_LOADED, "%s is not loaded", resource->id);
    }
    ticket->revision = resource->current;
    ticket->sound = &resource->current->document->sound;
    SG_TRY(check_feed(game->control, ticket));
    ticket->endless = ticket->revision->tree.endless || ticket->fed;
    if (ticket->revision->tree.endless && !ticket->fed && !takes_handle && !flagged(ticket, SEGUE_PLAY_HAS_OWNER)) {
        return sg_fail(&game->control->error, SEGUE_NEEDS_OWNER,
                       "%s loops, so it needs an owner or a caller who takes its voice", resource->id);
    }
    SG_TRY(check_pause(game, ticket));
    SG_TRY(check_policy(game, ticket));
    draft_play(game, ticket);
    SG_TRY(sg_slots_check_match(game->control, ticket->revision, &ticket->play));
    SG_TRY(sg_slots_check(game->control, ticket->revision));
    SG_TRY(sg_need_room(game->control, 2 + ticket->values->gliding.count));
    return sg_owners_make_room_for_values(&game->emitters.owners, ticket->own_values->count, &game->control->error);
}

static void commit_owner(sg_game *game, play_ticket *ticket) {
    sg_owners *owners = &game->emitters.owners;
    if (ticket->owner == SG_NONE) {
        ticket->owner = sg_owner_add(owners, ticket->options->owner);
    }
    if (ticket->owner != SG_NOBODY && flagged(ticket, SEGUE_PLAY_HAS_POSITION)) {
        sg_owner_move(owners, ticket->owner, ticket->options->position);
    }
    if (ticket->has_policy && ticket->policy == SG_NONE) {
        ticket->policy = sg_policy_add(owners, ticket->owner, ticket->revision->resource->number);
    }
    if (ticket->has_policy) {
        uint64_t ticks = sg_scale_up(ticket->sound->policy.cooldown_ms, game->tick_rate, 1000);
        owners->policies[ticket->policy].started = ticket->tick;
        owners->policies[ticket->policy].ready = sg_add(ticket->tick, ticks);
    }
}

static sg_emitter *commit(sg_game *game, play_ticket *ticket) {
    const segue_play_options *options = ticket->options;
    const sg_owners *owners = &game->emitters.owners;
    commit_owner(game, ticket);
    sg_play_command *play = &ticket->play;
    play->seed =
        flagged(ticket, SEGUE_PLAY_HAS_SEED) ? options->seed : sg_draw_seed_for(game->control, ticket->revision, play);
    sg_emitter model = {.slot = sg_slots_play(game->control, ticket->revision, play),
                        .owner = ticket->owner == SG_NOBODY ? SG_NONE : ticket->owner,
                        .policy = ticket->policy,
                        .params = play->params,
                        .sound = ticket->revision,
                        .seed = play->seed,
                        .pausable = !flagged(ticket, SEGUE_PLAY_UI | SEGUE_PLAY_ALWAYS),
                        .endless = ticket->endless};
    game->control->slots[model.slot].tag = options->tag;
    sg_emitter *emitter = sg_emitter_add(&game->emitters, &model);
    sg_emitter_take_values(game, emitter, ticket->own_values, ticket->values);
    if (flagged(ticket, SEGUE_PLAY_HAS_POSITION) || owners->items[ticket->owner].placed) {
        sg_emitter_check_position(&game->emitters, emitter);
    }
    sg_emitter_pause(&game->emitters, emitter, &emitter->paused_with_game, ticket->waits, 0);
    return emitter;
}

segue_status sg_reject_play(sg_game *game, const sg_play_request *request, segue_status cause) {
    sg_control *control = game->control;
    segue_event event = sg_event(SEGUE_EVENT_PLAY, sg_next_frame(control), request->sound->id);
    event.status = cause;
    event.number = request->number;
    event.tag = request->options.tag;
    control->refusals[cause]++;
    sg_emit(control, &event);
    if (request->options.flags & SEGUE_PLAY_REQUIRED) {
        sg_log_print(&control->log, SG_CHANNEL_VOICE, SEGUE_LOG_ERROR, "a required sound was refused: %s",
                     control->error.message);
        return cause;
    }
    return sg_logged(control, cause);
}

segue_status sg_try_to_admit(sg_game *game, const sg_play_request *request, segue_voice *voice) {
    const segue_play_options *options = &request->options;
    sg_starting_values values;
    play_ticket ticket = {.options = options, .own_values = &request->values, .values = &values, .policy = SG_NONE};
    SG_TRY(check(game, request->sound, voice != NULL, &ticket));
    const sg_emitter *emitter = commit(game, &ticket);
    uint64_t frame = options->on ? sg_music_boundary_frame(game->music, options->on) : sg_next_frame(game->control);
    segue_event event = sg_event(SEGUE_EVENT_PLAY, SG_MAX(frame, options->start_frame), request->sound->id);
    event.voice = sg_slots_voice(game->control, emitter->slot);
    event.number = request->number;
    event.tag = request->options.tag;
    event.name = sg_slots_source(game->control, emitter->slot);
    event.seed = emitter->seed;
    event.bus = game->control->profile->buses[ticket.sound->bus_index].name;
    sg_emit(game->control, &event);
    if (voice) {
        *voice = event.voice;
    }
    return SEGUE_OK;
}

segue_status sg_admit(sg_game *game, const sg_play_request *request, segue_voice *voice) {
    segue_status status = sg_try_to_admit(game, request, voice);
    return status == SEGUE_OK ? SEGUE_OK : sg_reject_play(game, request, status);
}
