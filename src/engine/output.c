#include "engine/engine.h"

#include <string.h>

const char *segue_speakers_name(segue_speakers speakers) {
    return (unsigned)speakers < SG_SPEAKER_LAYOUTS ? sg_speakers_name(speakers) : NULL;
}

uint32_t segue_count_channels(const segue_engine *engine) {
    return engine ? engine->renderer.channels : 2;
}

segue_status segue_set_speakers(segue_engine *engine, segue_speakers speakers) {
    SG_REQUIRE(engine, segue_speakers_name(speakers), "`speakers` is no segue_speakers");
    sg_control *control = &engine->control;
    if (sg_output_channels(speakers) != engine->renderer.channels) {
        return sg_logged(control, sg_fail(&control->error, SEGUE_UNSUPPORTED,
                                          "%s needs a new engine, since this one's output has %u channels",
                                          sg_speakers_name(speakers), engine->renderer.channels));
    }
    if (engine->renderer.channels == 2) {
        SG_TRY(sg_need_room(control, 1));
        sg_link_send(&control->link, SG_SET_SPEAKERS, 0)->speakers = speakers;
    }
    return sg_finish(engine, SEGUE_OK);
}

void segue_render(segue_engine *engine, float *samples, size_t frames) {
    if (!samples) {
        return;
    }
    if (!engine) {
        memset(samples, 0, frames * sizeof(float[2]));
    } else if (engine->work != SEGUE_WORK_OFFLINE) {
        sg_render_for_output(engine, samples, frames);
    } else {
        sg_game_count_frames(&engine->game, frames);
        /* One block at a time, each with full rings. */
        for (size_t done = 0, step = 0; done < frames; done += step) {
            step = SG_MIN(frames - done, SG_BLOCK);
            if (step > engine->renderer.spare_frames) {
                sg_streams_work(&engine->control.streams);
            }
            sg_render(&engine->renderer, samples + engine->renderer.channels * done, step);
        }
    }
}

static void close_stream(segue_engine *engine) {
    if (engine->output_state != SEGUE_OUTPUT_NONE) {
        engine->output.close(engine->output.user, engine->output_stream);
        engine->output_state = SEGUE_OUTPUT_NONE;
        engine->output_latency = 0;
    }
}

/* A lost output that may yet come back is kept until another has opened, so that a game which tries too early is not
 * left silent for good. */
segue_status sg_open_output(segue_engine *engine, const segue_output *output) {
    sg_control *control = &engine->control;
    segue_output chosen = SEGUE_INIT(segue_output);
    SG_REQUIRE(engine, SG_TAKE_SIZED(&chosen, output) && chosen.open && chosen.state && chosen.close,
               "an output needs its size, open, state and close");
    if (engine->output_state != SEGUE_OUTPUT_LOST || !engine->output.recovers) {
        close_stream(engine);
        engine->output = chosen;
    }
    sg_silence_stop(engine);
    void *stream = NULL;
    uint32_t latency = 0;
    segue_status status = chosen.open(chosen.user, engine, control->rate, &stream, &latency, &control->error);
    if (status != SEGUE_OK) {
        sg_log_print(&control->log, SG_CHANNEL_DEVICE, SEGUE_LOG_INFO, "no output: %s", control->error.message);
        return status;
    }
    close_stream(engine);
    engine->output = chosen;
    engine->output_stream = stream;
    engine->output_latency = latency;
    engine->output_state = SEGUE_OUTPUT_WAITING;
    sg_log_print(&control->log, SG_CHANNEL_DEVICE, SEGUE_LOG_INFO, "opened at %u Hz, with a latency of %u frames",
                 control->rate, latency);
    sg_update_output(engine);
    return SEGUE_OK;
}

void sg_close_output(segue_engine *engine) {
    close_stream(engine);
    sg_silence_stop(engine);
}

/* Remembered until it is sent, so that a full queue delays it but cannot lose it. */
static void send_suspension(segue_engine *engine) {
    if (engine->output_suspended != engine->game.suspended && sg_link_has_room_for_music(&engine->control.link)) {
        engine->output_suspended = engine->game.suspended;
        sg_link_send(&engine->control.link, engine->output_suspended ? SG_SUSPEND : SG_WAKE, 0);
    }
}

static void follow_stream(segue_engine *engine) {
    const segue_output *output = &engine->output;
    segue_output_state state = output->state(output->user, engine->output_stream);
    bool lost = state == SEGUE_OUTPUT_NONE || state == SEGUE_OUTPUT_LOST;
    if (lost != (engine->output_state == SEGUE_OUTPUT_LOST)) {
        segue_event event =
            sg_event(lost ? SEGUE_EVENT_OUTPUT_LOST : SEGUE_EVENT_OUTPUT_BACK, sg_next_frame(&engine->control), NULL);
        sg_emit(&engine->control, &event);
        sg_silence_update(engine, lost);
    }
    engine->output_state = lost ? SEGUE_OUTPUT_LOST : state;
    if (output->latency && !lost) {
        engine->output_latency = output->latency(output->user, engine->output_stream);
    }
}

static bool lacks_output(const segue_engine *engine) {
    return engine->output_state == SEGUE_OUTPUT_NONE || engine->output_state == SEGUE_OUTPUT_LOST;
}

void sg_update_output(segue_engine *engine) {
    send_suspension(engine);
    if (!lacks_output(engine) || (engine->output_state == SEGUE_OUTPUT_LOST && engine->output.recovers)) {
        follow_stream(engine);
    }
    if (engine->output.size && lacks_output(engine)) {
        sg_silence_update(engine, true);
    }
}

segue_status segue_reopen_output(segue_engine *engine, const segue_output *output) {
    SG_REQUIRE(engine, engine->work != SEGUE_WORK_OFFLINE, "an offline engine can have no output");
    SG_REQUIRE(engine, output || engine->output.size, "the engine has had no output to open again");
    return sg_finish(engine, sg_open_output(engine, output ? output : &engine->output));
}

static segue_status set_suspended(segue_engine *engine, bool suspended) {
    SG_REQUIRE_ENGINE(engine);
    sg_log_print(&engine->control.log, SG_CHANNEL_DEVICE, SEGUE_LOG_INFO, suspended ? "suspend" : "wake");
    engine->game.suspended = suspended;
    send_suspension(engine);
    return sg_finish(engine, SEGUE_OK);
}

segue_status segue_suspend(segue_engine *engine) {
    return set_suspended(engine, true);
}

segue_status segue_wake(segue_engine *engine) {
    return set_suspended(engine, false);
}
