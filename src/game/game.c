#include "game/game.h"

#include "game/admission.h"
#include "game/values.h"

#include <inttypes.h>

bool sg_game_init(sg_game *game, sg_control *control, sg_music *music, const segue_config *config) {
    uint32_t voices = control->profile->limits.voices;
    game->control = control;
    game->music = music;
    game->world.id = sg_handle_key(&game->world);
    game->sound_key = sg_handle_key(&game->sound_key);
    game->parameter_key = sg_handle_key(&game->parameter_key);
    sg_parameters_init(&game->glides, control->profile);
    game->clock = config->tick_rate                    ? SG_CLOCK_GAME
                  : config->work == SEGUE_WORK_OFFLINE ? SG_CLOCK_RENDER
                                                       : SG_CLOCK_SYSTEM;
    const uint32_t rates[] = {
        [SG_CLOCK_GAME] = config->tick_rate, [SG_CLOCK_RENDER] = control->rate, [SG_CLOCK_SYSTEM] = 1000};
    game->tick_rate = rates[game->clock];
    game->step_sounds = config->step_sounds;
    game->outbox.capacity = config->requests ? config->requests : voices;
    game->outbox.requests = SG_NEW(control->heap, sg_play_request, game->outbox.capacity);
    return game->outbox.requests && sg_emitters_init(&game->emitters, control, config->owners);
}

void sg_game_free(sg_game *game) {
    if (game->control) {
        sg_free(game->control->heap, game->outbox.requests);
        sg_emitters_free(&game->emitters);
    }
}

uint64_t sg_game_tick(const sg_game *game) {
    return game->clock == SG_CLOCK_SYSTEM ? sg_now() / 1000000 : game->tick;
}

static segue_status deliver(sg_game *game, const sg_play_request *request) {
    segue_error *error = &game->control->error;
    const char *id = request->sound->id;
    const sg_revision *sound = request->sound->current;
    segue_status status = SEGUE_OK;
    if (request->world.id != game->world.id) {
        status = sg_fail(error, SEGUE_STALE, "%s: the request is from an earlier world", id);
    } else if (!sg_outbox_claim_number(&game->outbox, request->number)) {
        status = sg_fail(error, SEGUE_DUPLICATE, "%s: request %" PRIu64 " has been seen before", id, request->number);
    } else if (request->owner_gone && sound && sound->tree.endless) {
        status = sg_fail(error, SEGUE_STALE, "%s: the loop's owner was destroyed before it could start", id);
    }
    return status == SEGUE_OK ? sg_admit(game, request, NULL) : sg_reject_play(game, request, status);
}

static segue_status deliver_outbox(sg_game *game, segue_error *cause) {
    segue_status result = SEGUE_OK;
    for (uint32_t i = 0; i < game->outbox.count; i++) {
        const sg_play_request *request = &game->outbox.requests[i];
        segue_status status = deliver(game, request);
        if (status != SEGUE_OK && result == SEGUE_OK && request->options.flags & SEGUE_PLAY_REQUIRED) {
            result = sg_fail(cause, status, "%s", game->control->error.message);
        }
    }
    game->outbox.count = 0;
    return result;
}

segue_status sg_game_update(sg_game *game, uint64_t tick) {
    segue_error cause;
    if (game->clock == SG_CLOCK_GAME) {
        game->tick = tick;
    }
    segue_status status = deliver_outbox(game, &cause);
    sg_lines_advance(game);
    sg_game_resend_values(game);
    sg_emitters_follow_owners(&game->emitters);
    sg_emitters_send_pauses(&game->emitters);
    game->stepping = false;
    return status == SEGUE_OK ? SEGUE_OK : sg_fail(&game->control->error, status, "%s", cause.message);
}

segue_status sg_game_post(sg_game *game, const sg_play_request *request) {
    sg_outbox *outbox = &game->outbox;
    if (outbox->count == outbox->capacity) {
        return sg_reject_play(game, request,
                              sg_fail(&game->control->error, SEGUE_QUEUE_FULL,
                                      "%s: the outbox holds %u requests already", request->sound->id,
                                      outbox->capacity));
    }
    outbox->requests[outbox->count++] = *request;
    return SEGUE_OK;
}

segue_status sg_game_add_owner(sg_game *game, uint64_t id, segue_vec3 position) {
    sg_owners *owners = &game->emitters.owners;
    SG_TRY(sg_logged(game->control,
                     sg_owners_make_room(owners, true, false, SG_NONE, sg_game_tick(game), &game->control->error)));
    sg_owner_place(owners, sg_owner_add(owners, id), position);
    return SEGUE_OK;
}

/* A one-shot that its owner asked for in its last tick still plays, where and as the owner last was. */
static void orphan(sg_game *game, sg_play_request *request, uint64_t id, uint32_t owner) {
    segue_play_options *options = &request->options;
    if (!(options->flags & SEGUE_PLAY_HAS_OWNER) || options->owner != id) {
        return;
    }
    if (owner != SG_NONE) {
        const sg_owner *last = &game->emitters.owners.items[owner];
        options->velocity = sg_is_zero(options->velocity) ? last->velocity : options->velocity;
        options->forward = sg_is_zero(options->forward) ? last->forward : options->forward;
    }
    request->owner_gone = true;
    if (owner != SG_NONE && !(options->flags & SEGUE_PLAY_HAS_POSITION)) {
        options->position = game->emitters.owners.items[owner].position;
        options->flags |= SEGUE_PLAY_HAS_POSITION;
    }
    if (request->sound->current) {
        sg_inherit_values(game, &request->sound->current->tree, owner, &request->values);
    }
}

static void let_go(sg_emitters *emitters, sg_emitter *emitter, bool stop) {
    sg_emitter_disown(emitters, emitter);
    if (stop) {
        sg_emitter_stop(emitters, emitter, 0);
    }
}

segue_status sg_game_steer_owner(sg_game *game, uint64_t id, sg_owner **owner) {
    sg_owners *owners = &game->emitters.owners;
    if (sg_owner_find(owners, id) == SG_NONE) {
        SG_TRY(sg_game_add_owner(game, id, (segue_vec3){0}));
        owners->items[sg_owner_find(owners, id)].placed = false;
    }
    uint32_t index = sg_owner_find(owners, id);
    *owner = &owners->items[index];
    sg_owner_move(owners, index, (*owner)->position);
    return SEGUE_OK;
}

void sg_game_destroy_owner(sg_game *game, uint64_t id) {
    sg_emitters *emitters = &game->emitters;
    uint32_t index = sg_owner_find(&emitters->owners, id);
    sg_owner *owner = index == SG_NONE ? NULL : &emitters->owners.items[index];
    for (uint32_t i = 0; i < game->outbox.count; i++) {
        orphan(game, &game->outbox.requests[i], id, index);
    }
    sg_lines_drop_owner(game, id);
    if (!owner) {
        return;
    }
    if (owner->moved) {
        sg_emitter_follow_owner(emitters, owner);
    }
    while (owner->first_emitter != SG_NONE) {
        sg_emitter *emitter = &emitters->items[owner->first_emitter];
        let_go(emitters, emitter, emitter->endless && !emitter->stopping);
    }
    sg_owner_forget(&emitters->owners, index);
}

void sg_game_stop_all(sg_game *game, uint32_t fade) {
    sg_lines_clear(game, NULL);
    for (uint32_t index = 0; index < game->emitters.extent; index++) {
        sg_emitter *emitter = sg_emitter_at(&game->emitters, index);
        if (emitter) {
            sg_emitter_stop(&game->emitters, emitter, fade);
        }
    }
}

static void set_paused(sg_game *game, bool paused) {
    game->paused = paused;
    for (uint32_t slot = 0; slot < game->emitters.extent; slot++) {
        sg_emitter *emitter = sg_emitter_at(&game->emitters, slot);
        if (emitter && emitter->pausable) {
            sg_emitter_pause(&game->emitters, emitter, &emitter->paused_with_game, paused, 0);
        }
    }
}

void sg_game_pause(sg_game *game) {
    set_paused(game, true);
}

void sg_game_resume(sg_game *game) {
    game->stepping = false;
    sg_emitters_follow_owners(&game->emitters);
    set_paused(game, false);
}

bool sg_game_route_paused(const sg_game *game, uint32_t bus) {
    while (bus != SG_NONE && !game->paused_buses[bus]) {
        bus = game->control->profile->buses[bus].parent_index;
    }
    return bus != SG_NONE;
}

/* A UI loop plays on, so it keeps the owner through which the game can stop it. */
void sg_game_new_world(sg_game *game) {
    sg_emitters *emitters = &game->emitters;
    sg_owners *owners = &emitters->owners;
    for (uint32_t index = 0; index < emitters->extent; index++) {
        sg_emitter *emitter = sg_emitter_at(emitters, index);
        if (emitter && emitter->endless && !emitter->pausable) {
            sg_emitter_end_policy(emitters, emitter);
        } else if (emitter) {
            let_go(emitters, emitter, emitter->endless || emitter->paused_with_game);
        }
    }
    for (uint32_t owner = 0; owner < owners->slots.capacity; owner++) {
        if (sg_handles_taken(&owners->slots, owner)) {
            sg_owner_forget(owners, owner);
        }
    }
    sg_lines_drop_world(game);
    sg_outbox_forget_numbers(&game->outbox);
    game->world.id += 1ULL << 32;
}
