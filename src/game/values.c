#include "game/values.h"

#include "control/retune.h"
#include "mixer/value_commands.h"

#include <string.h>

/* When a command that is sent now takes effect, at the soonest, on the mixer's clock. */
static uint64_t next_clock(sg_control *control) {
    const sg_snapshot *now = sg_link_snapshot(&control->link);
    return now->clock + (SG_MAX(now->frame, control->held_until) - now->frame);
}

static sg_setting *setting_of_owner(const sg_game *game, uint32_t owner, uint32_t parameter) {
    const sg_owners *owners = &game->emitters.owners;
    return owner == SG_NONE ? NULL : sg_setting_find(&owners->settings, owners->items[owner].first_setting, parameter);
}

static sg_setting *setting_of_emitter(const sg_game *game, const sg_emitter *emitter, uint32_t parameter) {
    return sg_setting_find(&game->emitters.owners.settings, emitter->first_setting, parameter);
}

static segue_status make_room(sg_game *game) {
    return sg_logged(game->control, sg_owners_make_room_for_values(&game->emitters.owners, 1, &game->control->error));
}

static void send_value(sg_game *game, sg_command_type type, uint32_t target, uint32_t parameter, float value) {
    sg_command *command = sg_link_send(&game->control->link, type, target);
    command->parameter = parameter;
    command->value = value;
}

segue_status sg_game_set_value(sg_game *game, uint32_t parameter, float value) {
    sg_control *control = game->control;
    if (control->values[parameter] == value) {
        return SEGUE_OK;
    }
    SG_TRY(sg_need_room(control, 1));
    send_value(game, SG_SET_PARAMETER, 0, parameter, value);
    control->values[parameter] = value;
    sg_parameters_set(&game->glides, control->profile, control->rate, next_clock(control), parameter, value);
    return SEGUE_OK;
}

/* Voices. */

static sg_value_list *sent_to(const sg_game *game, const sg_emitter *emitter) {
    return &game->emitters.sent_values[emitter->slot];
}

/* Here and below, a null `value` stands for the game's. */
static inline bool is_change(const sg_game *game, const sg_emitter *emitter, uint32_t parameter, const float *value) {
    const float *sent = sg_value_list_find(sent_to(game, emitter), parameter);
    if (sent) {
        return !value || *sent != *value;
    }
    return value && sg_tree_find_parameter(sg_slot_tree(&game->control->slots[emitter->slot]), parameter) != SG_NONE;
}

static inline void tell(sg_game *game, const sg_emitter *emitter, uint32_t parameter, const float *value) {
    send_value(game, value ? SG_SET_VOICE_VALUE : SG_CLEAR_VOICE_VALUE, emitter->slot, parameter, value ? *value : 0);
    sg_value_list_put(sent_to(game, emitter), parameter, value);
}

static segue_status tell_voice(sg_game *game, const sg_emitter *emitter, uint32_t parameter, const float *value) {
    if (is_change(game, emitter, parameter, value)) {
        SG_TRY(sg_need_room(game->control, 1));
        tell(game, emitter, parameter, value);
    }
    return SEGUE_OK;
}

segue_status sg_emitter_set_value(sg_game *game, sg_emitter *emitter, uint32_t parameter, float value) {
    sg_setting *setting = setting_of_emitter(game, emitter, parameter);
    SG_TRY(setting ? SEGUE_OK : make_room(game));
    SG_TRY(tell_voice(game, emitter, parameter, &value));
    setting = setting ? setting : sg_setting_add(&game->emitters.owners.settings, &emitter->first_setting, parameter);
    setting->glide.goal = value;
    return SEGUE_OK;
}

segue_status sg_emitter_clear_value(sg_game *game, sg_emitter *emitter, uint32_t parameter) {
    const sg_setting *wider = setting_of_owner(game, emitter->owner, parameter);
    SG_TRY(tell_voice(game, emitter, parameter, wider ? &wider->glide.goal : NULL));
    sg_setting_remove(&game->emitters.owners.settings, &emitter->first_setting, parameter);
    return SEGUE_OK;
}

/* Owners. */

/* Counts the commands that an owner's value takes, and sends them if asked to. */
static inline uint32_t visit_voices(sg_game *game, uint32_t owner, uint32_t parameter, const float *value, bool send) {
    const sg_emitters *emitters = &game->emitters;
    uint32_t count = 0;
    for (uint32_t slot = emitters->owners.items[owner].first_emitter; slot != SG_NONE;
         slot = emitters->items[slot].next_of_owner) {
        const sg_emitter *emitter = &emitters->items[slot];
        bool needed = !setting_of_emitter(game, emitter, parameter) && is_change(game, emitter, parameter, value);
        if (needed && send) {
            tell(game, emitter, parameter, value);
        }
        count += needed;
    }
    return count;
}

/* An owner has at most every voice, so they need counting only when the queue is nearly full. */
static inline segue_status tell_voices(sg_game *game, uint32_t owner, uint32_t parameter, const float *value) {
    if (!sg_link_has_room(&game->control->link, game->emitters.capacity)) {
        uint32_t count = visit_voices(game, owner, parameter, value, false);
        SG_TRY(count > 0 ? sg_need_room(game->control, count) : SEGUE_OK);
    }
    visit_voices(game, owner, parameter, value, true);
    return SEGUE_OK;
}

segue_status sg_owner_set_value(sg_game *game, uint64_t id, uint32_t parameter, float value) {
    sg_control *control = game->control;
    sg_owners *owners = &game->emitters.owners;
    uint32_t owner = sg_owner_find(owners, id);
    sg_setting *setting = setting_of_owner(game, owner, parameter);
    if (setting && setting->glide.goal == value) {
        return SEGUE_OK;
    }
    SG_TRY(setting ? SEGUE_OK : make_room(game));
    if (owner == SG_NONE) {
        SG_TRY(
            sg_logged(control, sg_owners_make_room(owners, true, false, SG_NONE, sg_game_tick(game), &control->error)));
        owner = sg_owner_add(owners, id);
    }
    SG_TRY(tell_voices(game, owner, parameter, &value));
    if (!setting) {
        setting = sg_setting_add(&owners->settings, &owners->items[owner].first_setting, parameter);
        setting->glide = game->glides.values[parameter];
    }
    const sg_parameter_def *definition = sg_parameter_at(control->profile, parameter);
    uint64_t now = definition->glide_ms > 0 ? next_clock(control) : 0;
    setting->glide =
        sg_glide_between(definition, control->rate, now > 0 ? sg_glide_at(&setting->glide, now) : value, value, now);
    return SEGUE_OK;
}

segue_status sg_owner_clear_value(sg_game *game, uint64_t id, uint32_t parameter) {
    sg_owners *owners = &game->emitters.owners;
    uint32_t owner = sg_owner_find(owners, id);
    if (setting_of_owner(game, owner, parameter)) {
        SG_TRY(tell_voices(game, owner, parameter, NULL));
        sg_setting_remove(&owners->settings, &owners->items[owner].first_setting, parameter);
    }
    return SEGUE_OK;
}

/* Reading. */

bool sg_owner_value(const sg_game *game, uint32_t owner, uint32_t parameter, float *value) {
    const sg_setting *setting = setting_of_owner(game, owner, parameter);
    *value = setting ? setting->glide.goal : game->control->values[parameter];
    return setting != NULL;
}

/* A voice that outlives its owner keeps the values that it was sent. */
bool sg_emitter_value(const sg_game *game, const sg_emitter *emitter, uint32_t parameter, float *value) {
    const sg_setting *setting = setting_of_emitter(game, emitter, parameter);
    const float *sent = sg_value_list_find(sent_to(game, emitter), parameter);
    if (setting || sent) {
        *value = setting ? setting->glide.goal : *sent;
    } else {
        sg_owner_value(game, emitter->owner, parameter, value);
    }
    return setting != NULL;
}

/* Plays. */

void sg_gather_values(sg_game *game, const sg_tree *tree, const sg_value_list *own, uint32_t owner,
                      sg_starting_values *values) {
    values->goals.count = values->gliding.count = 0;
    for (uint32_t place = 0; place < tree->parameter_count; place++) {
        uint32_t parameter = tree->parameters[place];
        const float *given = sg_value_list_find(own, parameter);
        const sg_setting *setting = given ? NULL : setting_of_owner(game, owner, parameter);
        sg_value_list_put(&values->goals, parameter, setting ? &setting->glide.goal : given);
        uint64_t now = setting ? next_clock(game->control) : 0;
        if (setting && now < setting->glide.end) {
            sg_value_list_put(&values->gliding, parameter, &(float){sg_glide_at(&setting->glide, now)});
        }
    }
}

void sg_emitter_take_values(sg_game *game, sg_emitter *emitter, const sg_value_list *own,
                            const sg_starting_values *values) {
    sg_value_list *sent = sent_to(game, emitter);
    for (sent->count = 0; sent->count < values->goals.count; sent->count++) {
        sent->items[sent->count] = values->goals.items[sent->count];
    }
    for (const sg_own_value *each = own->items; each < own->items + own->count; each++) {
        sg_setting *setting = sg_setting_add(&game->emitters.owners.settings, &emitter->first_setting, each->parameter);
        setting->glide.goal = each->goal;
    }
    for (uint32_t i = 0; i < values->gliding.count; i++) {
        send_value(game, SG_JOIN_GLIDE, emitter->slot, values->gliding.items[i].parameter,
                   values->gliding.items[i].goal);
    }
}

void sg_inherit_values(const sg_game *game, const sg_tree *tree, uint32_t owner, sg_value_list *own) {
    for (uint32_t place = 0; place < tree->parameter_count; place++) {
        const sg_setting *setting = setting_of_owner(game, owner, tree->parameters[place]);
        if (setting && !sg_value_list_find(own, setting->parameter)) {
            sg_value_list_put(own, setting->parameter, &setting->glide.goal);
        }
    }
}

/* Reloads. */

/* A label keeps its meaning wherever it has moved to. */
static float carried(const sg_game *game, const sg_profile *profile, uint32_t parameter, float value) {
    const sg_parameter_def *was = sg_parameter_at(game->control->profile, parameter);
    const sg_parameter_def *is = sg_parameter_at(profile, parameter);
    if (was->label_count == 0 || is->label_count == 0) {
        return sg_parameter_clamp(is, value);
    }
    for (uint32_t label = 0; label < is->label_count; label++) {
        if (strcmp(is->labels[label], was->labels[(uint32_t)value]) == 0) {
            return (float)label;
        }
    }
    return (float)is->initial;
}

static void carry_list(const sg_game *game, const sg_profile *profile, sg_value_list *list) {
    for (sg_own_value *each = list->items; each < list->items + list->count; each++) {
        each->value = each->goal = carried(game, profile, each->parameter, each->goal);
    }
}

static void carry_settings(const sg_game *game, const sg_profile *profile, uint32_t list) {
    for (sg_setting *each = NULL; list != SG_NONE; list = each->next) {
        each = &game->emitters.owners.settings.items[list];
        float value = carried(game, profile, each->parameter, each->glide.goal);
        each->glide = value == each->glide.goal ? each->glide : (sg_glide){.goal = value};
    }
}

void sg_game_carry_values(sg_game *game, const sg_profile *profile) {
    const sg_emitters *emitters = &game->emitters;
    for (uint32_t parameter = 0; parameter < sg_parameter_count(profile); parameter++) {
        if (game->glides.values[parameter].goal != game->control->values[parameter]) {
            game->glides.values[parameter] = (sg_glide){.goal = game->control->values[parameter]};
        }
    }
    for (uint32_t owner = 0; owner < emitters->owners.slots.capacity; owner++) {
        if (sg_handles_taken(&emitters->owners.slots, owner)) {
            carry_settings(game, profile, emitters->owners.items[owner].first_setting);
        }
    }
    for (uint32_t slot = 0; slot < emitters->extent; slot++) {
        if (sg_emitter_at(emitters, slot)) {
            carry_settings(game, profile, emitters->items[slot].first_setting);
            carry_list(game, profile, &emitters->sent_values[slot]);
        }
    }
    for (uint32_t i = 0; i < game->outbox.count; i++) {
        carry_list(game, profile, &game->outbox.requests[i].values);
    }
    for (uint32_t i = 0; i < game->lines.count; i++) {
        carry_list(game, profile, &game->lines.items[i].request.values);
    }
}

static void resend(sg_game *game, const sg_emitter *emitter) {
    const sg_tree *tree = sg_slot_tree(&game->control->slots[emitter->slot]);
    sg_value_list earlier = *sent_to(game, emitter);
    sent_to(game, emitter)->count = 0;
    for (uint32_t place = 0; place < tree->parameter_count; place++) {
        uint32_t parameter = tree->parameters[place];
        const sg_setting *setting = setting_of_emitter(game, emitter, parameter);
        setting = setting ? setting : setting_of_owner(game, emitter->owner, parameter);
        const float *value = setting ? &setting->glide.goal : sg_value_list_find(&earlier, parameter);
        if (value) {
            tell(game, emitter, parameter, value);
        }
    }
}

void sg_game_resend_values(sg_game *game) {
    if (game->reloads_resent != game->control->reloads_retuned) {
        game->reloads_resent = game->control->reloads_retuned;
        game->slots_to_resend = game->emitters.extent;
    }
    while (game->slots_to_resend > 0 && sg_link_has_room(&game->control->link, SG_MAX_FOLLOWED)) {
        const sg_emitter *emitter = sg_emitter_at(&game->emitters, --game->slots_to_resend);
        if (emitter) {
            resend(game, emitter);
        }
    }
}
