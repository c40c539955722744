#include "mixer/values.h"

#include <string.h>

static bool has_own(const sg_voice *voice, uint32_t place) {
    return voice->own_values >> place & 1;
}

/* After a value of its own has been cleared it glides back, and is the game's again once it is there. */
static const sg_glide *glide_of(const sg_voice *voice, const sg_context *context, uint32_t place, uint64_t time) {
    const sg_glide *game = &context->parameters.values[voice->followed[place]];
    const sg_glide *own = &voice->values[place];
    return has_own(voice, place) || (time < own->end && own->goal == game->goal) ? own : game;
}

static double seconds_old(const sg_voice *voice, const sg_context *context, uint64_t time) {
    uint64_t held_for = voice->phase == SG_VOICE_HELD ? context->now.clock - voice->held_since : 0;
    uint64_t since = voice->origin + held_for;
    return sg_voice_has_begun(voice) && time > since ? (double)(time - since) / context->rate : 0;
}

static inline void fill(const sg_voice *voice, const sg_context *context, uint64_t time, bool goals, float *values) {
    for (uint32_t place = 0; place < voice->followed_count; place++) {
        uint32_t parameter = voice->followed[place];
        if (parameter == SG_PARAMETER_AGE) {
            values[parameter] = (float)seconds_old(voice, context, time);
        } else if (sg_parameter_is_measured(parameter)) {
            values[parameter] = sg_measure(parameter, &voice->play.params, &context->listeners);
        } else {
            const sg_glide *glide = glide_of(voice, context, place, time);
            values[parameter] = goals ? glide->goal : sg_glide_at(glide, time);
        }
    }
}

void sg_voice_values(const sg_voice *voice, const sg_context *context, uint64_t time, float *values) {
    fill(voice, context, time, false, values);
}

void sg_voice_goals(const sg_voice *voice, const sg_context *context, float *values) {
    fill(voice, context, context->now.clock, true, values);
}

static inline void glide_to(sg_voice *voice, const sg_context *context, uint32_t place, float from, float to) {
    const sg_parameter_def *parameter = sg_parameter_at(context->profile, voice->followed[place]);
    voice->values[place] = sg_glide_between(parameter, context->rate, from, to, context->now.clock);
    voice->values_rest_from = SG_MAX(voice->values_rest_from, voice->values[place].end);
}

static float value_now(const sg_voice *voice, const sg_context *context, uint32_t place) {
    return sg_glide_at(glide_of(voice, context, place, context->now.clock), context->now.clock);
}

void sg_voice_set_value(sg_voice *voice, const sg_context *context, uint32_t parameter, float value) {
    uint32_t place = sg_voice_find_parameter(voice, parameter);
    if (place != SG_NONE) {
        bool glides = sg_parameter_at(context->profile, parameter)->glide_ms > 0;
        glide_to(voice, context, place, glides ? value_now(voice, context, place) : value, value);
        voice->own_values |= 1U << place;
    }
}

void sg_voice_clear_value(sg_voice *voice, const sg_context *context, uint32_t parameter) {
    uint32_t place = sg_voice_find_parameter(voice, parameter);
    if (place != SG_NONE) {
        glide_to(voice, context, place, value_now(voice, context, place), context->parameters.values[parameter].goal);
        voice->own_values &= ~(1U << place);
    }
}

static void follow_parameters_of(sg_voice *voice, const sg_tree *tree) {
    voice->followed_count = tree->parameter_count;
    memcpy(voice->followed, tree->parameters, sizeof voice->followed);
}

void sg_voice_take_values(sg_voice *voice, const sg_context *context) {
    follow_parameters_of(voice, voice->play.tree);
    for (uint32_t place = 0; place < voice->play.tree->parameter_count; place++) {
        voice->values[place] = (sg_glide){0};
    }
    for (uint32_t i = 0; i < voice->play.value_count; i++) {
        const sg_own_value *own = &voice->play.values[i];
        uint32_t place = sg_voice_find_parameter(voice, own->parameter);
        if (place != SG_NONE) {
            glide_to(voice, context, place, own->value, own->goal);
            voice->own_values |= 1U << place;
        }
    }
}

void sg_voice_keep_values(sg_voice *voice, const sg_tree *tree) {
    sg_glide kept[SG_MAX_FOLLOWED] = {0};
    uint32_t own_values = 0;
    for (uint32_t place = 0; place < tree->parameter_count; place++) {
        uint32_t before = sg_voice_find_parameter(voice, tree->parameters[place]);
        if (before != SG_NONE) {
            kept[place] = voice->values[before];
            own_values |= (uint32_t)has_own(voice, before) << place;
        }
    }
    memcpy(voice->values, kept, sizeof kept);
    voice->own_values = own_values;
    follow_parameters_of(voice, tree);
}

bool sg_voice_sees_change(const sg_voice *voice, const sg_context *context) {
    const sg_tree *tree = voice->play.tree;
    for (uint32_t place = 0; tree->has_curves && place < tree->parameter_count; place++) {
        uint32_t parameter = tree->parameters[place];
        if (!has_own(voice, place) && !sg_parameter_is_measured(parameter) &&
            sg_glide_moved_since(&context->parameters.values[parameter], voice->shaped_on + 1)) {
            return true;
        }
    }
    return false;
}

uint64_t sg_voice_next_shaping(const sg_voice *voice, const sg_context *context) {
    const sg_tree *tree = voice->play.tree;
    uint64_t shaped_for = voice->shaped_on + sg_shaping_step(context);
    bool ages = tree->last_age > 0 && seconds_old(voice, context, shaped_for) < tree->last_age;
    bool moving = tree->has_curves && (voice->values_rest_from > shaped_for || ages);
    return moving ? shaped_for : SG_NEVER;
}
