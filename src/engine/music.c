/* Each call first takes the renderer's notifications, so that it decides on what is playing now. */
#include "engine/engine.h"

#include "music/director.h"
#include "music/position.h"
#include "music/requests.h"
#include "music/saves.h"

static segue_status take_options(segue_engine *engine, const segue_music_options *given, sg_music_request *request,
                                 segue_music *music) {
    segue_music_options options = SEGUE_INIT(segue_music_options);
    if (music) {
        *music = (segue_music){0};
    }
    SG_REQUIRE(engine, SG_TAKE_SIZED(&options, given), "the options are wrong: " SG_NO_SIZE);
    SG_REQUIRE(engine, options.from_frame < 1ULL << 40, "`from_frame` is past the end of any track");
    SG_REQUIRE(engine, (unsigned)options.on <= SEGUE_ON_MARKER, "`on` is no segue_boundary");
    SG_REQUIRE(engine, !engine->music.replaying, "a recording is driving the music");
    *request = (sg_music_request){.force = options.force, .from_frame = options.from_frame, .on = options.on};
    sg_catch_up(engine);
    return sg_fade_frames(engine, options.fade, &request->fade);
}

/* Offline the definition is there at once, so the game's next call can be checked against it. */
static segue_status request(segue_engine *engine, const sg_music_request *request, segue_music *music) {
    sg_play *play = NULL;
    SG_TRY(sg_request_music(&engine->music, request, &play));
    if (music) {
        *music = play->handle;
    }
    sg_music_advance(&engine->music);
    sg_load_if_offline(engine);
    return sg_finish_music(engine, SEGUE_OK);
}

segue_status segue_request_music(segue_engine *engine, const char *id, const segue_music_options *options,
                                 segue_music *music) {
    sg_music_request wanted;
    SG_TRY(take_options(engine, options, &wanted, music));
    SG_TRY(sg_logged(&engine->control, sg_music_item_of_id(&engine->music, id, &wanted.item)));
    return request(engine, &wanted, music);
}

segue_status segue_request_track(segue_engine *engine, uint32_t number, const segue_music_options *options,
                                 segue_music *music) {
    sg_music_request wanted;
    SG_TRY(take_options(engine, options, &wanted, music));
    segue_status status = sg_music_item_of_number(&engine->music, number, &wanted.item);
    if (status == SEGUE_OK) {
        return request(engine, &wanted, music);
    }
    segue_event event = sg_event(SEGUE_EVENT_MUSIC_REQUEST, sg_next_frame(&engine->control), NULL);
    event.track = (int32_t)SG_MIN(number, INT32_MAX);
    event.reason = SEGUE_REASON_FAILED;
    event.status = status;
    event.message = engine->control.error.message;
    sg_emit(&engine->control, &event);
    return status;
}

segue_status segue_use_track_table(segue_engine *engine, const char *id, const char *layout, const segue_files *files) {
    segue_files chosen = SEGUE_INIT(segue_files);
    SG_REQUIRE(engine, SG_TAKE_SIZED(&chosen, files) && chosen.open && chosen.read && chosen.seek && chosen.close,
               "the files need their size, open, read, seek and close");
    sg_catch_up(engine);
    return sg_logged(&engine->control, sg_music_use_table(&engine->music, id, layout, &chosen));
}

static segue_status transport(segue_engine *engine, void (*change)(sg_music *, uint32_t), double fade) {
    uint32_t frames = 0;
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    sg_catch_up(engine);
    change(&engine->music, frames);
    return sg_finish_music(engine, SEGUE_OK);
}

segue_status segue_stop_music(segue_engine *engine, double fade) {
    return segue_stop_music_on(engine, SEGUE_ON_NOW, fade);
}

segue_status segue_stop_music_on(segue_engine *engine, segue_boundary on, double fade) {
    uint32_t frames = 0;
    SG_REQUIRE(engine, (unsigned)on <= SEGUE_ON_MARKER, "`on` is no segue_boundary");
    SG_TRY(sg_fade_frames(engine, fade, &frames));
    sg_catch_up(engine);
    sg_music_stop(&engine->music, frames, on);
    return sg_finish_music(engine, SEGUE_OK);
}

segue_status segue_pause_music(segue_engine *engine, double fade) {
    return transport(engine, sg_music_pause, fade);
}

segue_status segue_resume_music(segue_engine *engine, double fade) {
    return transport(engine, sg_music_resume, fade);
}

static segue_status find(segue_engine *engine, segue_music music, sg_play **play) {
    sg_catch_up(engine);
    return sg_music_find(&engine->music, music, play);
}

segue_status segue_set_music_state(segue_engine *engine, segue_music music, const char *state) {
    sg_play *play = NULL;
    SG_REQUIRE(engine, state, "the state's name is null");
    SG_TRY(find(engine, music, &play));
    return sg_logged(&engine->control, sg_direct_state(play, &engine->control, state, ++engine->music.sequence));
}

segue_status segue_set_music_intensity(segue_engine *engine, segue_music music, float intensity) {
    sg_play *play = NULL;
    SG_REQUIRE(engine, sg_within(intensity, 0, 1), "an intensity must be from 0 to 1");
    SG_TRY(find(engine, music, &play));
    return sg_logged(&engine->control,
                     sg_direct_intensity(play, &engine->control, intensity, ++engine->music.sequence));
}

segue_status segue_play_music_stinger(segue_engine *engine, segue_music music, const char *stinger) {
    sg_play *play = NULL;
    SG_REQUIRE(engine, stinger, "the stinger's name is null");
    SG_TRY(find(engine, music, &play));
    return sg_finish(engine, sg_logged(&engine->control, sg_direct_stinger(play, &engine->control, stinger)));
}

segue_status segue_mute_music_layer(segue_engine *engine, segue_music music, const char *section, const char *layer,
                                    bool muted) {
    sg_play *play = NULL;
    SG_REQUIRE(engine, section && layer, "the section's or the layer's name is null");
    SG_TRY(find(engine, music, &play));
    return sg_logged(&engine->control, sg_direct_mute(play, &engine->control, section, layer, muted));
}

segue_status segue_get_music_info(segue_engine *engine, segue_music_info *info) {
    SG_REQUIRE_ENGINE(engine);
    sg_catch_up(engine);
    segue_music_info now = sg_music_describe(&engine->music);
    return SG_ANSWER(engine, info, &now);
}

segue_status segue_save_music(segue_engine *engine, segue_text_fn write, void *user) {
    SG_REQUIRE(engine, write, "there is nowhere to write");
    sg_text text = {.heap = &engine->heap};
    sg_catch_up(engine);
    sg_music_save(&engine->music, &text);
    return sg_text_deliver(&text, write, user, &engine->control.error);
}

static segue_status restore(segue_engine *engine, const char *text, size_t length, bool exactly) {
    SG_REQUIRE(engine, text, "the text is null");
    SG_REQUIRE(engine, !engine->music.replaying, "a recording is driving the music");
    sg_report report = {.error = &engine->control.error};
    sg_document *document = NULL;
    SG_TRY(sg_document_parse(&engine->heap, SG_KIND_SAVE, "the saved game", text, length, &report, &document));
    sg_catch_up(engine);
    segue_status status = sg_music_restore(&engine->music, &document->save, exactly);
    sg_document_free(document);
    return sg_finish_music(engine, status);
}

segue_status segue_restore_music(segue_engine *engine, const char *text, size_t length) {
    return restore(engine, text, length, false);
}

segue_status segue_restore_music_exactly(segue_engine *engine, const char *text, size_t length) {
    return restore(engine, text, length, true);
}
