/* The calls of segue/space.h. */
#include "engine/engine.h"

#include "segue/space.h"

static segue_status check_listener(segue_engine *engine, uint32_t index) {
    SG_REQUIRE(engine, index < SEGUE_MAX_LISTENERS, "a listener's index must be from 0 to 3");
    return SEGUE_OK;
}

static bool has_listener(const segue_engine *engine, uint32_t index) {
    return engine->control.listeners.present >> index & 1;
}

segue_status segue_set_listener_by_index(segue_engine *engine, uint32_t index, segue_vec3 position, segue_vec3 forward,
                                         segue_vec3 up) {
    SG_TRY(check_listener(engine, index));
    sg_listener *known = &engine->control.listeners.items[index];
    sg_listener listener = {.position = position, .velocity = known->velocity};
    SG_REQUIRE(engine, sg_is_finite_vector(position) && sg_is_finite_vector(forward) && sg_is_finite_vector(up),
               "the listener's position and directions must be finite");
    SG_REQUIRE(engine, sg_listener_face(&listener, forward, up),
               "the listener's forward and up must have a length, and not be parallel");
    engine->listener_axes[index].forward = forward;
    engine->listener_axes[index].up = up;
    if (has_listener(engine, index) && sg_same_vector(position, known->position) &&
        sg_same_vector(listener.right, known->right) && sg_same_vector(listener.ahead, known->ahead)) {
        return SEGUE_OK;
    }
    SG_TRY(sg_need_room(&engine->control, 1));
    sg_command *command = sg_link_send(&engine->control.link, SG_SET_LISTENER, index);
    command->listener.placed = *known = listener;
    command->listener.forward = forward;
    command->listener.up = up;
    engine->control.listeners.present |= 1U << index;
    return sg_finish(engine, SEGUE_OK);
}

segue_status sg_change_listener(segue_engine *engine, uint32_t index, const segue_vec3 *position,
                                const segue_vec3 *forward, const segue_vec3 *up) {
    SG_TRY(check_listener(engine, index));
    segue_vec3 old_position = {0};
    segue_vec3 old_forward = {0, 0, -1};
    segue_vec3 old_up = {0, 1, 0};
    if (has_listener(engine, index) && !sg_is_zero(engine->listener_axes[index].up)) {
        old_position = engine->control.listeners.items[index].position;
        old_forward = engine->listener_axes[index].forward;
        old_up = engine->listener_axes[index].up;
    }
    return segue_set_listener_by_index(engine, index, position ? *position : old_position,
                                       forward ? *forward : old_forward, up ? *up : old_up);
}

segue_status segue_set_listener(segue_engine *engine, segue_vec3 position, segue_vec3 forward, segue_vec3 up) {
    return segue_set_listener_by_index(engine, 0, position, forward, up);
}

segue_status segue_set_listener_velocity(segue_engine *engine, uint32_t index, segue_vec3 velocity) {
    SG_TRY(check_listener(engine, index));
    SG_REQUIRE(engine, has_listener(engine, index), "there is no such listener: segue_set_listener_by_index adds one");
    SG_REQUIRE(engine, sg_is_finite_vector(velocity), "a velocity must be finite");
    sg_listener *known = &engine->control.listeners.items[index];
    if (sg_same_vector(velocity, known->velocity)) {
        return SEGUE_OK;
    }
    SG_TRY(sg_need_room(&engine->control, 1));
    sg_link_send(&engine->control.link, SG_SET_LISTENER_VELOCITY, index)->position = known->velocity = velocity;
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_remove_listener(segue_engine *engine, uint32_t index) {
    SG_TRY(check_listener(engine, index));
    SG_REQUIRE(engine, index > 0, "the listener with the index 0 cannot be removed");
    if (!has_listener(engine, index)) {
        return SEGUE_OK;
    }
    SG_TRY(sg_need_room(&engine->control, 1));
    sg_link_send(&engine->control.link, SG_REMOVE_LISTENER, index);
    sg_listeners_remove(&engine->control.listeners, index);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_set_voice_velocity(segue_engine *engine, segue_voice voice, segue_vec3 velocity) {
    sg_emitter *emitter = NULL;
    SG_TRY(sg_send_to_voice(engine, voice, &(sg_command){SG_SET_VELOCITY, .position = velocity}, &emitter));
    emitter->params.velocity = velocity;
    return SEGUE_OK;
}

segue_status segue_set_voice_forward(segue_engine *engine, segue_voice voice, segue_vec3 forward) {
    sg_emitter *emitter = NULL;
    SG_TRY(sg_send_to_voice(engine, voice, &(sg_command){SG_SET_FORWARD, .position = forward}, &emitter));
    emitter->params.forward = forward;
    return SEGUE_OK;
}

segue_status segue_set_owner_velocity(segue_engine *engine, uint64_t owner, segue_vec3 velocity) {
    SG_REQUIRE(engine, sg_is_finite_vector(velocity), "a velocity must be finite");
    sg_owner *found = NULL;
    SG_TRY(sg_game_steer_owner(&engine->game, owner, &found));
    found->velocity = velocity;
    found->has_velocity = true;
    return SEGUE_OK;
}

segue_status segue_set_owner_forward(segue_engine *engine, uint64_t owner, segue_vec3 forward) {
    SG_REQUIRE(engine, sg_is_finite_vector(forward), "a direction must be finite");
    sg_owner *found = NULL;
    SG_TRY(sg_game_steer_owner(&engine->game, owner, &found));
    found->forward = forward;
    found->has_forward = true;
    return SEGUE_OK;
}
