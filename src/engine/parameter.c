#include "engine/parameter.h"

#include "content/nearest.h"
#include "engine/engine.h"
#include "game/values.h"

static segue_status refuse_name(segue_engine *engine, const char *name) {
    const sg_profile *profile = engine->control.profile;
    sg_nearest nearest = sg_nearest_to(name);
    for (uint32_t index = SG_PARAMETER_OCCLUSION; index < sg_parameter_count(profile); index++) {
        if (!sg_parameter_at(profile, index)->removed) {
            sg_nearest_offer(&nearest, sg_parameter_at(profile, index)->name);
        }
    }
    return sg_logged(&engine->control,
                     sg_fail(&engine->control.error, SEGUE_NOT_FOUND, "the profile has no parameter \"%.200s\"%s%s%s",
                             name, nearest.best ? "; did you mean \"" : "", nearest.best ? nearest.best : "",
                             nearest.best ? "\"?" : ""));
}

static segue_status find_named(segue_engine *engine, const char *name, uint32_t *index) {
    SG_REQUIRE(engine, name, "the parameter's name is null");
    *index = sg_parameter_named(engine->control.profile, name);
    SG_TRY(*index == SG_NONE ? refuse_name(engine, name) : SEGUE_OK);
    SG_REQUIRE(engine, !sg_parameter_is_measured(*index),
               "the engine measures \"%s\" for each voice, so a game cannot set it", name);
    return SEGUE_OK;
}

static segue_status refuse_label(segue_engine *engine, const sg_parameter_def *parameter, const char *label) {
    segue_error *error = &engine->control.error;
    sg_nearest nearest = sg_nearest_to(label);
    char listed[400] = "";
    sg_text list = {.bytes = listed, .capacity = sizeof listed};
    for (uint32_t i = 0; i < parameter->label_count; i++) {
        sg_nearest_offer(&nearest, parameter->labels[i]);
        sg_text_print(&list, "%s%s", i > 0 ? ", " : "", parameter->labels[i]);
    }
    if (parameter->label_count == 0) {
        sg_set_message(error, "the parameter \"%s\" takes a number from %s to %s, and no label such as \"%.200s\"",
                       parameter->name, sg_double_numeral(parameter->min).text, sg_double_numeral(parameter->max).text,
                       label);
    } else if (nearest.best) {
        sg_set_message(error, "the parameter \"%s\" has no label \"%.200s\"; did you mean \"%s\"?", parameter->name,
                       label, nearest.best);
    } else {
        sg_set_message(error, "the parameter \"%s\" has no label \"%.200s\"; it has %s%s", parameter->name, label,
                       listed, list.failed ? " and more" : "");
    }
    return sg_logged(&engine->control, SEGUE_NOT_FOUND);
}

static segue_status find_label(segue_engine *engine, uint32_t index, const char *label, float *value) {
    SG_REQUIRE(engine, label, "the label is null");
    const sg_parameter_def *parameter = sg_parameter_at(engine->control.profile, index);
    for (uint32_t i = 0; i < parameter->label_count; i++) {
        if (strcmp(parameter->labels[i], label) == 0) {
            *value = (float)i;
            return SEGUE_OK;
        }
    }
    return refuse_label(engine, parameter, label);
}

static segue_status keep_in_range(segue_engine *engine, uint32_t index, float *value) {
    const sg_parameter_def *parameter = sg_parameter_at(engine->control.profile, index);
    SG_REQUIRE(engine, isfinite(*value), "the value of \"%s\" must be finite", parameter->name);
    *value = sg_parameter_clamp(parameter, *value);
    return SEGUE_OK;
}

/* Leaves `emitter` null for an owner. A scope with nothing in it has the voice of a play that was refused. */
static segue_status find_scope(segue_engine *engine, const segue_scope *scope, sg_emitter **emitter) {
    bool has_owner = scope->owner || scope->has_owner;
    SG_REQUIRE(engine, !has_owner || !scope->voice.id, "a scope has a voice or an owner, not both");
    if (!has_owner && !scope->voice.id) {
        return sg_fail(&engine->control.error, SEGUE_STALE, "the scope has no voice, and owner 0 needs `has_owner`");
    }
    return has_owner ? SEGUE_OK : sg_emitter_find(&engine->game.emitters, scope->voice, emitter);
}

static segue_status set(segue_engine *engine, uint32_t index, float value, const segue_scope *scope) {
    sg_emitter *emitter = NULL;
    SG_TRY(keep_in_range(engine, index, &value));
    if (!scope) {
        return sg_finish(engine, sg_game_set_value(&engine->game, index, value));
    }
    SG_TRY(find_scope(engine, scope, &emitter));
    return sg_finish(engine, emitter ? sg_emitter_set_value(&engine->game, emitter, index, value)
                                     : sg_owner_set_value(&engine->game, scope->owner, index, value));
}

segue_status segue_set_parameter(segue_engine *engine, const char *name, float value, const segue_scope *scope) {
    uint32_t index = 0;
    SG_TRY(find_named(engine, name, &index));
    return set(engine, index, value, scope);
}

segue_status segue_set_parameter_label(segue_engine *engine, const char *name, const char *label,
                                       const segue_scope *scope) {
    uint32_t index = 0;
    float value = 0;
    SG_TRY(find_named(engine, name, &index));
    SG_TRY(find_label(engine, index, label, &value));
    return set(engine, index, value, scope);
}

segue_status segue_set_parameter_by_handle(segue_engine *engine, segue_parameter parameter, float value,
                                           const segue_scope *scope) {
    SG_REQUIRE_ENGINE(engine);
    uint64_t index = parameter.id ^ engine->game.parameter_key;
    SG_REQUIRE(engine, index >= SG_PARAMETER_OCCLUSION && index < sg_parameter_count(engine->control.profile),
               "the parameter is not one that this engine has looked up");
    const sg_parameter_def *found = sg_parameter_at(engine->control.profile, (uint32_t)index);
    return found->removed ? refuse_name(engine, found->name) : set(engine, (uint32_t)index, value, scope);
}

segue_status segue_clear_parameter(segue_engine *engine, const char *name, const segue_scope *scope) {
    uint32_t index = 0;
    sg_emitter *emitter = NULL;
    SG_TRY(find_named(engine, name, &index));
    if (!scope) {
        return set(engine, index, (float)sg_parameter_at(engine->control.profile, index)->initial, NULL);
    }
    SG_TRY(find_scope(engine, scope, &emitter));
    return sg_finish(engine, emitter ? sg_emitter_clear_value(&engine->game, emitter, index)
                                     : sg_owner_clear_value(&engine->game, scope->owner, index));
}

segue_status segue_find_parameter(segue_engine *engine, const char *name, segue_parameter *parameter) {
    SG_REQUIRE(engine, parameter, "there is nowhere to put the parameter");
    uint32_t index = 0;
    *parameter = (segue_parameter){0};
    SG_TRY(find_named(engine, name, &index));
    parameter->id = index ^ engine->game.parameter_key;
    return SEGUE_OK;
}

segue_status segue_find_label(segue_engine *engine, const char *name, const char *label, float *value) {
    SG_REQUIRE(engine, value, "there is nowhere to put the value");
    uint32_t index = 0;
    SG_TRY(find_named(engine, name, &index));
    return find_label(engine, index, label, value);
}

static segue_parameter_info describe(const segue_engine *engine, uint32_t index, float value, bool is_own) {
    const sg_parameter_def *parameter = sg_parameter_at(engine->control.profile, index);
    return (segue_parameter_info){.size = sizeof(segue_parameter_info),
                                  .name = parameter->name,
                                  .value = value,
                                  .label = parameter->label_count > 0 ? parameter->labels[(uint32_t)value] : NULL,
                                  .is_own = is_own,
                                  .min = (float)parameter->min,
                                  .max = (float)parameter->max,
                                  .default_value = (float)parameter->initial,
                                  .glide = parameter->glide_ms / 1000,
                                  .labels = parameter->labels,
                                  .label_count = parameter->label_count};
}

segue_status segue_get_parameter_info(segue_engine *engine, const char *name, const segue_scope *scope,
                                      segue_parameter_info *info) {
    uint32_t index = 0;
    sg_emitter *emitter = NULL;
    SG_TRY(find_named(engine, name, &index));
    SG_TRY(scope ? find_scope(engine, scope, &emitter) : SEGUE_OK);
    const sg_game *game = &engine->game;
    float value = engine->control.values[index];
    bool is_own = true;
    if (scope) {
        is_own = emitter ? sg_emitter_value(game, emitter, index, &value)
                         : sg_owner_value(game, sg_owner_find(&game->emitters.owners, scope->owner), index, &value);
    }
    segue_parameter_info ours = describe(engine, index, value, is_own);
    return SG_ANSWER(engine, info, &ours);
}

bool segue_inspect_parameter(segue_engine *engine, size_t index, segue_parameter_info *info) {
    for (uint32_t each = SG_PARAMETER_OCCLUSION; engine && each < sg_parameter_count(engine->control.profile); each++) {
        if (!sg_parameter_at(engine->control.profile, each)->removed && index-- == 0) {
            segue_parameter_info ours = describe(engine, each, engine->control.values[each], true);
            return SG_GIVE_SIZED(info, &ours);
        }
    }
    return false;
}

segue_status sg_take_play_parameters(segue_engine *engine, sg_play_request *request) {
    const segue_parameter_value *given = request->options.parameters;
    size_t count = request->options.parameter_count;
    sg_value_list *list = &request->values;
    request->options.parameters = NULL;
    request->options.parameter_count = 0;
    SG_REQUIRE(engine, given || count == 0, "the play's `parameters` are null");
    SG_REQUIRE(engine, count <= SG_MAX_SOUND_PARAMETERS, "a play can have at most %d values of its own",
               SG_MAX_SOUND_PARAMETERS);
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        float value = given[i].value;
        SG_TRY(find_named(engine, given[i].name, &index));
        SG_TRY(given[i].label ? find_label(engine, index, given[i].label, &value)
                              : keep_in_range(engine, index, &value));
        sg_value_list_put(list, index, &value);
    }
    return SEGUE_OK;
}

segue_status sg_replay_join(segue_engine *engine, segue_voice voice, const char *name, float value) {
    sg_command command = {SG_JOIN_GLIDE, .value = value};
    SG_TRY(find_named(engine, name, &command.parameter));
    return sg_send_to_voice(engine, voice, &command, NULL);
}

static segue_status send_to_engine(segue_engine *engine, const sg_command *command) {
    SG_TRY(sg_check_command(command, engine->control.profile, &engine->control.error));
    SG_TRY(sg_need_room(&engine->control, 1));
    *sg_link_send(&engine->control.link, command->type, 0) = *command;
    return sg_finish(engine, SEGUE_OK);
}

segue_status sg_replay_glide(segue_engine *engine, const char *name, float slope, double seconds) {
    sg_command command = {SG_RESUME_GLIDE, .value = slope};
    SG_TRY(find_named(engine, name, &command.parameter));
    SG_TRY(sg_fade_frames(engine, seconds, &command.frames));
    return send_to_engine(engine, &command);
}

segue_status sg_replay_under_way(segue_engine *engine) {
    return send_to_engine(engine, &(sg_command){.type = SG_UNDER_WAY});
}
