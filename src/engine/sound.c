#include "engine/engine.h"

#include "engine/parameter.h"
#include "game/admission.h"

#include <float.h>

static segue_status check_params(segue_engine *engine, const segue_play_options *params) {
    SG_REQUIRE(engine, sg_within(params->gain, 0, 16), "a gain must be from 0 to 16");
    SG_REQUIRE(engine, sg_within(params->rate, FLT_MIN, FLT_MAX), "a rate must be finite and above 0");
    SG_REQUIRE(engine, sg_within(params->pan, -1, 1), "a pan must be from -1 to 1");
    SG_REQUIRE(engine, sg_is_finite_vector(params->position), "a position must be finite");
    SG_REQUIRE(engine, sg_is_finite_vector(params->velocity) && sg_is_finite_vector(params->forward),
               "a velocity and a direction must be finite");
    SG_REQUIRE(engine, sg_within(params->min_distance, 0, FLT_MAX) && sg_within(params->max_distance, 0, FLT_MAX),
               "a distance must be finite, and at least 0");
    SG_REQUIRE(engine, params->max_distance == 0 || params->min_distance < params->max_distance,
               "`max_distance` must be greater than `min_distance`");
    return SEGUE_OK;
}

segue_status sg_take_play_options(segue_engine *engine, const segue_play_options *given, segue_play_options *options) {
    *options = segue_default_play_options();
    SG_REQUIRE(engine, SG_TAKE_SIZED(options, given), "the options are wrong: " SG_NO_SIZE);
    const segue_vec3 at = options->position;
    SG_TRY(check_params(engine, options));
    SG_REQUIRE(engine, (unsigned)options->on <= SEGUE_ON_MARKER, "`on` is no segue_boundary");
    SG_REQUIRE(engine, options->flags < 2 * SEGUE_PLAY_HAS_SEED, "there are flags that this version does not know");
    SG_REQUIRE(engine, !options->on || !options->start_frame, "a play starts on a frame or on a boundary, not both");
    SG_REQUIRE(engine, options->start_frame <= sg_next_frame(&engine->control) + 2ULL * engine->control.rate,
               "a start can be scheduled at most two seconds ahead");
    SG_REQUIRE(engine, options->from_frame <= UINT32_MAX, "`from_frame` is past the end of any sound");
    SG_REQUIRE(engine, !options->feed.id || !options->from_frame, "a feed has no `from_frame`");
    SG_TRY(sg_fade_frames(engine, options->fade, &(uint32_t){0}));
    options->flags |= (options->owner ? SEGUE_PLAY_HAS_OWNER : 0U) | (options->seed ? SEGUE_PLAY_HAS_SEED : 0U) |
                      (at.x != 0 || at.y != 0 || at.z != 0 ? SEGUE_PLAY_HAS_POSITION : 0U);
    return SEGUE_OK;
}

segue_status segue_play(segue_engine *engine, const char *id, const segue_play_options *options, segue_voice *voice) {
    sg_play_request request = {0};
    if (voice) {
        *voice = (segue_voice){0};
    }
    SG_TRY(sg_take_play_options(engine, options, &request.options));
    SG_TRY(sg_take_play_parameters(engine, &request));
    SG_TRY(sg_logged(&engine->control,
                     sg_loader_find_sound(&engine->control.loader, id, &request.sound, &engine->control.error)));
    return sg_finish(engine, sg_admit(&engine->game, &request, voice));
}

segue_status sg_send_to_voice(segue_engine *engine, segue_voice voice, const sg_command *command,
                              sg_emitter **emitter) {
    SG_REQUIRE_ENGINE(engine);
    sg_control *control = &engine->control;
    sg_emitter *found = NULL;
    SG_TRY(sg_emitter_find(&engine->game.emitters, voice, &found));
    SG_TRY(sg_check_command(command, control->profile, &control->error));
    SG_TRY(sg_need_room(control, 1));
    sg_command *sent = sg_link_send(&control->link, command->type, found->slot);
    *sent = *command;
    sent->target = found->slot;
    if (emitter) {
        *emitter = found;
    }
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_set_voice_gain(segue_engine *engine, segue_voice voice, float gain) {
    return segue_fade_voice_gain(engine, voice, gain, 0);
}

segue_status segue_fade_voice_gain(segue_engine *engine, segue_voice voice, float gain, double fade) {
    sg_command command = {SG_SET_GAIN, .value = gain};
    sg_emitter *emitter = NULL;
    SG_TRY(sg_fade_frames(engine, fade, &command.frames));
    SG_TRY(sg_send_to_voice(engine, voice, &command, &emitter));
    emitter->params.gain = gain;
    return SEGUE_OK;
}

segue_status segue_set_voice_rate(segue_engine *engine, segue_voice voice, float rate) {
    sg_emitter *emitter = NULL;
    SG_TRY(sg_send_to_voice(engine, voice, &(sg_command){SG_SET_RATE, .value = rate}, &emitter));
    emitter->params.rate = rate;
    return SEGUE_OK;
}

segue_status segue_set_voice_pan(segue_engine *engine, segue_voice voice, float pan) {
    sg_emitter *emitter = NULL;
    SG_TRY(sg_send_to_voice(engine, voice, &(sg_command){SG_SET_PAN, .value = pan}, &emitter));
    emitter->params.pan = pan;
    return SEGUE_OK;
}

segue_status segue_set_voice_position(segue_engine *engine, segue_voice voice, segue_vec3 position) {
    sg_emitter *emitter = NULL;
    SG_TRY(sg_send_to_voice(engine, voice, &(sg_command){SG_SET_POSITION, .position = position}, &emitter));
    emitter->params.position = position;
    if (!emitter->position_checked) {
        sg_emitter_check_position(&engine->game.emitters, emitter);
    }
    return SEGUE_OK;
}

static segue_status set_paused(segue_engine *engine, segue_voice voice, bool paused, double fade) {
    uint32_t frames = 0;
    sg_emitter *emitter = NULL;
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    SG_TRY(sg_emitter_find(&engine->game.emitters, voice, &emitter));
    sg_emitter_pause(&engine->game.emitters, emitter, &emitter->paused_alone, paused, frames);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_pause_voice(segue_engine *engine, segue_voice voice, double fade) {
    return set_paused(engine, voice, true, fade);
}

segue_status segue_resume_voice(segue_engine *engine, segue_voice voice, double fade) {
    return set_paused(engine, voice, false, fade);
}

segue_status segue_seek_voice(segue_engine *engine, segue_voice voice, uint64_t frame) {
    sg_emitter *emitter = NULL;
    SG_REQUIRE(engine, frame <= UINT32_MAX, "the frame is past the end of any sound");
    SG_TRY(sg_emitter_find(&engine->game.emitters, voice, &emitter));
    SG_REQUIRE(engine, !sg_slots_feed(&engine->control, emitter->slot), "a voice that the game feeds cannot seek");
    return sg_send_to_voice(engine, voice, &(sg_command){SG_SEEK, .frame = frame}, NULL);
}

segue_status segue_release_voice(segue_engine *engine, segue_voice voice) {
    return sg_send_to_voice(engine, voice, &(sg_command){.type = SG_RELEASE}, NULL);
}

segue_status segue_stop_voice(segue_engine *engine, segue_voice voice, double fade) {
    uint32_t frames = 0;
    sg_emitter *emitter = NULL;
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    SG_TRY(sg_emitter_find(&engine->game.emitters, voice, &emitter));
    sg_emitter_stop(&engine->game.emitters, emitter, frames);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_stop_all_voices(segue_engine *engine, double fade) {
    uint32_t frames = 0;
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    sg_game_stop_all(&engine->game, frames);
    return sg_finish(engine, SEGUE_OK);
}
