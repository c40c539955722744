/* The control thread's heartbeat. */
#include "engine/engine.h"

#include "control/retune.h"

/* A step decodes at most 2,048 frames, so this is a millisecond or two of a game's frame. */
enum { LOAD_STEPS_AN_UPDATE = 32 };

static void receive(segue_engine *engine, const sg_notification *notification) {
    switch (notification->type) {
    case SG_VOICE_ENDED:
        engine->recorder.stream_failed |= notification->reason == SEGUE_REASON_ERROR;
        sg_emitter_remove(&engine->game.emitters, notification->subject);
        sg_slots_receive(&engine->control, notification);
        break;
    case SG_STINGER_STARTED:
    case SG_VOICE_LATE:
    case SG_VOICE_VIRTUAL:
    case SG_VOICE_AUDIBLE:
    case SG_VOICE_RETUNED:
    case SG_VOICE_MARKER:
    case SG_VOICE_STARVED:
    case SG_VOICE_RECOVERED:
        sg_slots_receive(&engine->control, notification);
        break;
    case SG_VOICE_WAITS:
    case SG_VOICE_GOES_ON:
        sg_recorder_add(&engine->recorder,
                        &(sg_command){.type = notification->type == SG_VOICE_WAITS ? SG_WITHHOLD : SG_DELIVER,
                                      .target = notification->subject,
                                      .applied_on = notification->frame});
        break;
    case SG_DUCK_ENDED:
        sg_handles_give_back(&engine->ducks, notification->subject);
        break;
    case SG_TRACK_STARTED:
    case SG_TRACK_GAVE_WAY:
    case SG_TRACK_ENDED:
    case SG_TRACK_STARVED:
    case SG_TRACK_RECOVERED:
    case SG_CHANGE_DEFERRED:
    case SG_SECTION_ENTERED:
    case SG_DECK_RETURNED:
    case SG_LANES_RETURNED:
    case SG_BEAT_PASSED:
    case SG_MARKER_PASSED:
    case SG_PICKUP_BEGAN:
    case SG_TAIL_BEGAN:
    case SG_INTENSITY_CHANGED:
        engine->recorder.stream_failed |=
            notification->type == SG_TRACK_ENDED && notification->reason == SEGUE_REASON_ERROR;
        engine->recorder.starved |= notification->type == SG_TRACK_STARVED;
        sg_music_receive(&engine->music, notification);
        break;
    }
}

void sg_catch_up(segue_engine *engine) {
    sg_notification notification;
    while (sg_link_receive(&engine->control.link, &notification)) {
        receive(engine, &notification);
    }
    sg_loader_publish(&engine->control.loader);
}

void sg_load_if_offline(segue_engine *engine) {
    if (engine->work == SEGUE_WORK_OFFLINE) {
        sg_loader_finish(&engine->control.loader);
    }
}

segue_status sg_finish_music(segue_engine *engine, segue_status status) {
    if (status == SEGUE_OK) {
        sg_music_advance(&engine->music);
    }
    return sg_finish(engine, status);
}

/* Without threads each step of the music may have work for the workers, whose result lets it take the next. */
static void work_and_advance_music(segue_engine *engine) {
    sg_control *control = &engine->control;
    bool offline = engine->work == SEGUE_WORK_OFFLINE;
    uint64_t frame = sg_link_snapshot(&control->link)->frame;
    uint64_t steps = offline ? SG_NEVER : sg_streams_share(&control->streams, frame);
    engine->music.updates++;
    sg_loader_work(&control->loader, offline ? 0 : LOAD_STEPS_AN_UPDATE);
    do {
        sg_loader_publish(&control->loader);
        sg_music_advance(&engine->music);
    } while (sg_workers_run(&control->streams.workers, &steps) ||
             (offline && sg_loader_work(&control->loader, SG_NEVER)));
}

segue_status segue_update(segue_engine *engine, uint64_t tick) {
    SG_REQUIRE_ENGINE(engine);
    sg_catch_up(engine);
    sg_recorder_update(&engine->recorder, &engine->music);
    sg_update_output(engine);
    sg_warn_of_missing_effects(engine);
    work_and_advance_music(engine);
    if (engine->observer.updated) {
        engine->observer.updated(engine->observer.user, sg_link_snapshot(&engine->control.link)->frame);
    }
    sg_retune_voices(&engine->control);
    return sg_finish(engine, sg_game_update(&engine->game, tick));
}

segue_status segue_hold_until(segue_engine *engine, uint64_t frame) {
    SG_REQUIRE(engine, frame <= sg_link_snapshot(&engine->control.link)->frame + 2ULL * engine->control.rate,
               "commands can be held for at most two seconds");
    SG_TRY(sg_need_room(&engine->control, 1));
    sg_link_send(&engine->control.link, SG_HOLD_UNTIL, 0)->frame = frame;
    engine->control.held_until = SG_MAX(engine->control.held_until, (frame + SG_BLOCK - 1) / SG_BLOCK * SG_BLOCK);
    return sg_finish(engine, SEGUE_OK);
}

const char *segue_last_error(const segue_engine *engine) {
    return engine ? engine->control.error.message : "the engine is null";
}

segue_status segue_set_log_level(segue_engine *engine, const char *channel, segue_log_level level) {
    SG_REQUIRE(engine, channel && (unsigned)level <= SEGUE_LOG_DEBUG, "it needs a channel and a segue_log_level");
    return sg_log_set_level(&engine->control.log, channel, level, &engine->control.error);
}

bool segue_poll_event(segue_engine *engine, segue_event *event) {
    segue_event next;
    return engine && event && event->size > sizeof(size_t) && sg_trace_take(&engine->control.trace, &next) &&
           SG_GIVE_SIZED(event, &next);
}

segue_status sg_fade_frames(segue_engine *engine, double seconds, uint32_t *frames) {
    SG_REQUIRE(engine, sg_within(seconds, 0, SG_LONGEST_FADE_SECONDS), "a fade must be from 0 to %d seconds",
               SG_LONGEST_FADE_SECONDS);
    *frames = (uint32_t)llround(seconds * engine->control.rate);
    return SEGUE_OK;
}
