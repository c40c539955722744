#include "engine/engine.h"

#include "engine/parameter.h"
#include "music/requests.h"

segue_status segue_find_sound(segue_engine *engine, const char *id, segue_sound *sound) {
    SG_REQUIRE(engine, sound, "there is nowhere to put the sound");
    sg_resource *resource = NULL;
    *sound = (segue_sound){0};
    SG_TRY(sg_logged(&engine->control,
                     sg_loader_find_sound(&engine->control.loader, id, &resource, &engine->control.error)));
    sound->id = resource->number ^ engine->game.sound_key;
    return SEGUE_OK;
}

segue_world segue_current_world(const segue_engine *engine) {
    return engine ? engine->game.world : (segue_world){0};
}

segue_status segue_post(segue_engine *engine, segue_world world, uint64_t number, segue_sound sound,
                        const segue_play_options *options) {
    sg_play_request request = {.world = world, .number = number};
    SG_TRY(sg_take_play_options(engine, options, &request.options));
    SG_TRY(sg_take_play_parameters(engine, &request));
    request.sound = sg_loader_sound_at(&engine->control.loader, sound.id ^ engine->game.sound_key);
    if (!request.sound) {
        sg_set_message(&engine->control.error, "the sound is not one that this engine has looked up");
        sg_logged(&engine->control, SEGUE_BAD_ARGUMENT);
        return SEGUE_STALE;
    }
    return sg_game_post(&engine->game, &request);
}

segue_status segue_move_owner(segue_engine *engine, uint64_t owner, segue_vec3 position) {
    SG_REQUIRE(engine, sg_is_finite_vector(position), "a position must be finite");
    return sg_game_move_owner(&engine->game, owner, position);
}

segue_status segue_destroy_owner(segue_engine *engine, uint64_t owner) {
    SG_REQUIRE_ENGINE(engine);
    sg_game_destroy_owner(&engine->game, owner);
    return sg_finish(engine, SEGUE_OK);
}

static segue_status find_ready_lease(segue_engine *engine, segue_lease handle, sg_lease **lease) {
    if (!handle.id) {
        return SEGUE_OK;
    }
    SG_TRY(sg_lease_find(&engine->control.loader, handle, lease, &engine->control.error));
    return sg_lease_poll(*lease, &engine->control.error);
}

segue_status segue_enter_level(segue_engine *engine, const segue_level *level) {
    segue_level next = SEGUE_INIT(segue_level);
    SG_REQUIRE(engine, SG_TAKE_SIZED(&next, level), "the level is wrong: " SG_NO_SIZE);
    SG_REQUIRE(engine, !engine->music.replaying, "a recording is driving the music");
    sg_music_request request = {.force = !next.soft};
    sg_lease *lease = NULL;
    sg_catch_up(engine);
    SG_TRY(sg_fade_frames(engine, next.fade, &request.fade));
    SG_TRY(find_ready_lease(engine, next.lease, &lease));
    SG_TRY(next.music ? sg_logged(&engine->control, sg_music_item_of_id(&engine->music, next.music, &request.item))
                      : SEGUE_OK);
    SG_TRY(sg_music_enter_level(&engine->music, next.music ? &request : NULL, request.fade));
    sg_game_new_world(&engine->game);
    if (lease != engine->game.level) {
        sg_lease_release(&engine->control.loader, engine->game.level);
        engine->game.level = lease;
    }
    return sg_finish_music(engine, SEGUE_OK);
}

segue_status segue_pause_game(segue_engine *engine) {
    SG_REQUIRE_ENGINE(engine);
    sg_game_pause(&engine->game);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_step_game(segue_engine *engine) {
    SG_REQUIRE_ENGINE(engine);
    engine->game.stepping = engine->game.paused;
    return SEGUE_OK;
}

segue_status segue_resume_game(segue_engine *engine) {
    SG_REQUIRE_ENGINE(engine);
    sg_game_resume(&engine->game);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_restart_game(segue_engine *engine, bool music_too) {
    SG_REQUIRE_ENGINE(engine);
    sg_catch_up(engine);
    SG_TRY(music_too ? sg_music_restart(&engine->music) : SEGUE_OK);
    sg_game_new_world(&engine->game);
    sg_game_resume(&engine->game);
    return sg_finish_music(engine, SEGUE_OK);
}
