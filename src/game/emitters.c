#include "game/emitters.h"

bool sg_emitters_init(sg_emitters *emitters, sg_control *control, uint32_t owners) {
    emitters->control = control;
    emitters->capacity = control->profile->limits.voices;
    emitters->items = SG_NEW(control->heap, sg_emitter, emitters->capacity);
    emitters->sent_values = SG_NEW(control->heap, sg_value_list, emitters->capacity);
    return emitters->items && emitters->sent_values &&
           sg_owners_init(&emitters->owners, control->heap, owners, emitters->capacity);
}

void sg_emitters_free(sg_emitters *emitters) {
    if (emitters->control) {
        sg_free(emitters->control->heap, emitters->items);
        sg_free(emitters->control->heap, emitters->sent_values);
        sg_owners_free(&emitters->owners);
    }
}

const sg_emitter *sg_emitter_by_index(sg_emitters *emitters, size_t index) {
    struct sg_emitter_cursor *at = &emitters->cursor;
    if (index < at->earlier) {
        *at = (struct sg_emitter_cursor){0};
    }
    for (; at->slot < emitters->extent; at->slot++) {
        const sg_emitter *emitter = sg_emitter_at(emitters, at->slot);
        if (emitter && at->earlier == index) {
            return emitter;
        }
        at->earlier += emitter != NULL;
    }
    return NULL;
}

segue_status sg_emitter_find(sg_emitters *emitters, segue_voice voice, sg_emitter **emitter) {
    uint32_t index = sg_handles_find(&emitters->control->slot_handles, voice.id);
    if (index == SG_NONE || !sg_emitter_at(emitters, index)) {
        return sg_fail(&emitters->control->error, SEGUE_STALE, "the voice has ended, or is not this engine's");
    }
    *emitter = &emitters->items[index];
    return SEGUE_OK;
}

sg_emitter *sg_emitter_add(sg_emitters *emitters, const sg_emitter *model) {
    sg_emitter *emitter = &emitters->items[model->slot];
    *emitter = *model;
    emitters->extent = SG_MAX(emitters->extent, model->slot + 1);
    emitters->cursor.earlier += model->slot < emitters->cursor.slot;
    emitter->next_of_owner = emitter->first_setting = SG_NONE;
    if (emitter->owner != SG_NONE) {
        emitter->next_of_owner = emitters->owners.items[emitter->owner].first_emitter;
        emitters->owners.items[emitter->owner].first_emitter = emitter->slot;
    }
    if (emitter->policy != SG_NONE) {
        emitters->owners.policies[emitter->policy].active++;
    }
    return emitter;
}

void sg_emitter_stop(sg_emitters *emitters, sg_emitter *emitter, uint32_t fade) {
    emitter->stopping = true;
    sg_slots_stop(emitters->control, emitter->slot, fade);
}

static void send_pause(sg_emitters *emitters, sg_emitter *emitter) {
    sg_link *link = &emitters->control->link;
    emitter->pause_unsent = !sg_link_has_room(link, 1);
    emitters->pauses_unsent |= emitter->pause_unsent;
    if (!emitter->pause_unsent) {
        sg_command_type type = sg_emitter_is_paused(emitter) ? SG_PAUSE_VOICE : SG_RESUME_VOICE;
        sg_link_send(link, type, emitter->slot)->frames = emitter->pause_fade;
    }
}

/* A second pause is sent too, since its fade may be shorter. That holds even for one of the same kind, as which a
 * replay gives the game's pause. */
void sg_emitter_pause(sg_emitters *emitters, sg_emitter *emitter, bool *pause, bool paused, uint32_t fade) {
    bool changed = *pause != paused;
    *pause = paused;
    if (paused || (changed && !sg_emitter_is_paused(emitter))) {
        emitter->pause_fade = fade;
        send_pause(emitters, emitter);
    }
}

void sg_emitters_send_pauses(sg_emitters *emitters) {
    bool unsent = emitters->pauses_unsent;
    emitters->pauses_unsent = false;
    for (uint32_t slot = 0; unsent && slot < emitters->extent; slot++) {
        sg_emitter *emitter = sg_emitter_at(emitters, slot);
        if (emitter && emitter->pause_unsent) {
            send_pause(emitters, emitter);
        }
    }
}

void sg_emitter_end_policy(sg_emitters *emitters, sg_emitter *emitter) {
    if (emitter->policy != SG_NONE) {
        emitters->owners.policies[emitter->policy].active--;
        emitter->policy = SG_NONE;
    }
}

void sg_emitter_disown(sg_emitters *emitters, sg_emitter *emitter) {
    sg_emitter_end_policy(emitters, emitter);
    if (emitter->owner != SG_NONE) {
        uint32_t *link = &emitters->owners.items[emitter->owner].first_emitter;
        while (*link != emitter->slot) {
            link = &emitters->items[*link].next_of_owner;
        }
        *link = emitter->next_of_owner;
        emitter->owner = SG_NONE;
    }
}

void sg_emitter_remove(sg_emitters *emitters, uint32_t slot) {
    sg_emitter *emitter = sg_emitter_at(emitters, slot);
    if (emitter) {
        sg_emitter_disown(emitters, emitter);
        sg_settings_remove_all(&emitters->owners.settings, &emitter->first_setting);
        emitter->sound = NULL;
        emitters->cursor.earlier -= slot < emitters->cursor.slot;
    }
}

void sg_emitter_check_position(sg_emitters *emitters, sg_emitter *emitter) {
    sg_log *log = &emitters->control->log;
    const sg_sound_def *sound = &emitter->sound->document->sound;
    emitter->position_checked = true;
    if (sound->spatial.mode == SG_SPATIAL_NONE && sg_log_first_time(log, SG_MISTAKE_POSITION, sound->id)) {
        sg_log_print(log, SG_CHANNEL_GAME, SEGUE_LOG_WARNING,
                     "%s is not spatial, so its position is ignored: set its spatial.mode to \"point\" to place it",
                     sound->id);
    }
}

static inline bool move(sg_emitters *emitters, sg_emitter *emitter, segue_vec3 position) {
    sg_link *link = &emitters->control->link;
    if (!emitter->position_checked) {
        sg_emitter_check_position(emitters, emitter);
    }
    if (!sg_link_has_room(link, 1)) {
        return false;
    }
    sg_link_send(link, SG_SET_POSITION, emitter->slot)->position = position;
    emitter->params.position = position;
    return true;
}

static bool send_vector(sg_emitters *emitters, const sg_emitter *emitter, sg_command_type type, segue_vec3 *sent,
                        segue_vec3 vector) {
    sg_link *link = &emitters->control->link;
    if (!sg_same_vector(*sent, vector) && sg_link_has_room(link, 1)) {
        sg_link_send(link, type, emitter->slot)->position = *sent = vector;
    }
    return sg_same_vector(*sent, vector);
}

static bool steer(sg_emitters *emitters, sg_emitter *emitter, const sg_owner *owner) {
    sg_voice_params *params = &emitter->params;
    return (!owner->has_velocity ||
            send_vector(emitters, emitter, SG_SET_VELOCITY, &params->velocity, owner->velocity)) &&
           (!owner->has_forward || send_vector(emitters, emitter, SG_SET_FORWARD, &params->forward, owner->forward));
}

static inline bool follow_owner(sg_emitters *emitters, const sg_owner *owner) {
    for (uint32_t index = owner->first_emitter; index != SG_NONE; index = emitters->items[index].next_of_owner) {
        sg_emitter *emitter = &emitters->items[index];
        if (!sg_same_vector(owner->position, emitter->params.position) && !move(emitters, emitter, owner->position)) {
            return false;
        }
        if ((owner->has_velocity || owner->has_forward) && !steer(emitters, emitter, owner)) {
            return false;
        }
    }
    return true;
}

bool sg_emitter_follow_owner(sg_emitters *emitters, const sg_owner *owner) {
    return follow_owner(emitters, owner);
}

void sg_emitters_follow_owners(sg_emitters *emitters) {
    sg_owners *owners = &emitters->owners;
    sg_link *link = &emitters->control->link;
    const uint32_t first = link->commands.staged;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < owners->moved_count; i++) {
        sg_owner *owner = &owners->items[owners->moved[i]];
        owner->moved = waiting > 0 || !follow_owner(emitters, owner);
        if (owner->moved) {
            owners->moved[waiting++] = owners->moved[i];
        }
    }
    owners->moved_count = waiting;
    link->motion_first = first;
    link->motion_count = link->commands.staged - first;
}
