/* What the commands for voices do on the render thread. A command reaches its handler only while its voice lasts. */
#include "mixer/renderer.h"

static sg_voice *voice_of(sg_renderer *renderer, const sg_command *command) {
    return &renderer->voices.slots[command->target];
}

static sg_voice *changed_voice(sg_renderer *renderer, const sg_command *command) {
    return sg_voices_change(&renderer->voices, voice_of(renderer, command));
}

void sg_apply_play(sg_renderer *renderer, const sg_command *command) {
    sg_voice *voice = sg_voices_add(&renderer->voices, &renderer->context, command->target, &command->play);
    if (renderer->buses.items[command->play.bus].route_paused) {
        sg_voices_pause(&renderer->voices, voice, &renderer->context, SG_PAUSED_WITH_BUS, true, 0);
    }
    sg_tracks_cue_voice(&renderer->tracks, voice);
}

void sg_apply_gain(sg_renderer *renderer, const sg_command *command) {
    sg_voice *voice = changed_voice(renderer, command);
    uint64_t now = voice->phase == SG_VOICE_HELD ? voice->held_since : renderer->context.now.clock;
    voice->play.params.gain = command->value;
    voice->gain_changed = true;
    sg_envelope_fade(&voice->envelope, SG_FADE_GAIN, now, command->value, command->frames);
}

void sg_apply_rate(sg_renderer *renderer, const sg_command *command) {
    sg_voice *voice = changed_voice(renderer, command);
    voice->play.params.rate = command->value;
    voice->retuned = true;
}

void sg_apply_pan(sg_renderer *renderer, const sg_command *command) {
    changed_voice(renderer, command)->play.params.pan = command->value;
}

void sg_apply_position(sg_renderer *renderer, const sg_command *command) {
    changed_voice(renderer, command)->play.params.position = command->position;
}

void sg_apply_velocity(sg_renderer *renderer, const sg_command *command) {
    changed_voice(renderer, command)->play.params.velocity = command->position;
}

void sg_apply_forward(sg_renderer *renderer, const sg_command *command) {
    changed_voice(renderer, command)->play.params.forward = command->position;
}

void sg_apply_stop(sg_renderer *renderer, const sg_command *command) {
    sg_voice_stop(voice_of(renderer, command), &renderer->context, command->frames, SEGUE_REASON_STOPPED);
    renderer->voices.needs_ranking = renderer->voices.needs_listing = true;
}

void sg_apply_pause_voice(sg_renderer *renderer, const sg_command *command) {
    sg_voices_pause(&renderer->voices, voice_of(renderer, command), &renderer->context, SG_PAUSED_ALONE, true,
                    command->frames);
}

void sg_apply_resume_voice(sg_renderer *renderer, const sg_command *command) {
    sg_voices_pause(&renderer->voices, voice_of(renderer, command), &renderer->context, SG_PAUSED_ALONE, false,
                    command->frames);
}

void sg_apply_seek(sg_renderer *renderer, const sg_command *command) {
    sg_voice_seek(voice_of(renderer, command), &renderer->context, command->frame);
    renderer->voices.needs_ranking = true;
}

void sg_apply_release(sg_renderer *renderer, const sg_command *command) {
    sg_voice_release(voice_of(renderer, command), &renderer->context);
    renderer->voices.next_alarm = 0;
}

void sg_apply_retune(sg_renderer *renderer, const sg_command *command) {
    sg_voice_retune(changed_voice(renderer, command), command->play.tree);
    sg_notify(&renderer->context, 0, (sg_notification){.type = SG_VOICE_RETUNED, .subject = command->target});
    renderer->voices.needs_ranking = true;
}

void sg_apply_withhold(sg_renderer *renderer, const sg_command *command) {
    voice_of(renderer, command)->withheld = true;
}

void sg_apply_deliver(sg_renderer *renderer, const sg_command *command) {
    voice_of(renderer, command)->withheld = false;
}

void sg_apply_listener(sg_renderer *renderer, const sg_command *command) {
    renderer->context.listeners.items[command->target] = command->listener.placed;
    renderer->context.listeners.present |= 1U << command->target;
    renderer->voices.listener_moved = true;
}

void sg_apply_listener_velocity(sg_renderer *renderer, const sg_command *command) {
    renderer->context.listeners.items[command->target].velocity = command->position;
    renderer->voices.listener_moved = true;
}

void sg_apply_remove_listener(sg_renderer *renderer, const sg_command *command) {
    sg_listeners_remove(&renderer->context.listeners, command->target);
    renderer->voices.listener_moved = true;
}
