#include "mixer/voice.h"

#include "mixer/level.h"
#include "mixer/parts.h"
#include "mixer/values.h"

static sg_voice_status *status_of(const sg_voice *voice, const sg_context *context) {
    return &context->link->voices[voice->slot];
}

static void show_state(const sg_voice *voice, const sg_context *context) {
    segue_voice_state state = sg_voice_has_begun(voice) ? (segue_voice_state)voice->verdict : SEGUE_VOICE_WAITING;
    state = voice->starved ? SEGUE_VOICE_STARVED : state;
    state = voice->pauses ? SEGUE_VOICE_PAUSED : state;
    state = voice->stopping ? SEGUE_VOICE_STOPPING : state;
    atomic_store_explicit(&status_of(voice, context)->state, state, memory_order_relaxed);
}

/* A virtual voice has no ramps, but ranks otherwise once its gain has faded. */
static void await_gain(sg_voice *voice, uint64_t now) {
    uint64_t end = voice->envelope.fades[SG_FADE_GAIN].end;
    voice->settles_at = end > now ? end : SG_NEVER;
}

/* Position. */

/* The position that the game sees is that of the newest part which is playing. */
static void show_motion(const sg_voice *voice, const sg_context *context, uint64_t now) {
    const sg_part *shown = NULL;
    for (const sg_part *part = voice->parts; part; part = part->next) {
        shown = part->phase == SG_PART_PLAYING && (!shown || part->start > shown->start) ? part : shown;
    }
    if (shown) {
        double speed = sg_playhead_speed_at(shown->head, shown->rate);
        double frame = sg_playhead_steady_position(shown->head) - shown->slice.lead;
        bool held = voice->phase == SG_VOICE_HELD;
        sg_status_set_motion(status_of(voice, context),
                             (sg_motion){(uint32_t)(shown->chosen.node - voice->play.tree->nodes), now,
                                         held ? (double)sg_part_frame(shown) : frame, held ? 0 : speed});
    }
}

/* Its playheads stand at `now`, and something about them has changed. */
static void replan(sg_voice *voice, const sg_context *context, uint64_t now) {
    sg_parts_plan(voice, now);
    uint64_t shaping = sg_voice_next_shaping(voice, context);
    voice->wakes_at = SG_MIN(voice->wakes_at, shaping);
    voice->ends_at = voice->phase == SG_VOICE_HELD || voice->seeking ? SG_NEVER : voice->ends_at;
    show_motion(voice, context, now);
}

void sg_voice_catch_up(sg_voice *voice, const sg_context *context) {
    if (voice->phase != SG_VOICE_UNMIXED) {
        return;
    }
    for (sg_part *part = voice->parts; part; part = part->next) {
        if (sg_part_sounds(part)) {
            sg_playhead_skip(part->head, context->now.clock - voice->due);
        }
    }
    voice->due = context->now.clock;
}

void sg_voice_follow_rate(sg_voice *voice, const sg_context *context) {
    sg_voice_catch_up(voice, context);
    for (sg_part *part = voice->parts; part; part = part->next) {
        if (part->phase == SG_PART_PLAYING) {
            part->rate = sg_parts_rate(voice, part);
            sg_playhead_ramp_rate(part->head, part->rate, context->declick);
        }
    }
    replan(voice, context, context->now.clock);
}

/* Commands. */

void sg_voice_init(sg_voice *voice, sg_context *context, const sg_play_command *play) {
    uint64_t frame = context->now.frame;
    *voice = (sg_voice){.phase = SG_VOICE_SCHEDULED,
                        .slot = voice->slot,
                        .changed = voice->changed,
                        .values = voice->values,
                        .wakes_at = SG_NEVER,
                        .marker_at = SG_NEVER,
                        .play = *play,
                        .envelope.fades = {{.to = play->params.gain}, {.to = 1}, {.to = 1}},
                        .due = context->now.clock + (play->start_frame > frame ? play->start_frame - frame : 0),
                        .ends_at = SG_NEVER,
                        .settles_at = SG_NEVER,
                        .stops_at = SG_NEVER,
                        .unheard = true,
                        .doppler = 1,
                        .drift = 1};
    sg_voice_take_values(voice, context);
    sg_parts_choose(voice, context);
}

/* Only a sound's own beginning can be trusted to rise from silence. */
static void fade_in(sg_voice *voice, const sg_context *context, uint64_t start) {
    if (voice->play.fade > 0 || voice->play.from_frame > 0 || voice->play.feed) {
        voice->envelope.fades[SG_FADE_IN_OUT] = (sg_fade){0};
        sg_envelope_fade(&voice->envelope, SG_FADE_IN_OUT, start, 1, SG_MAX(voice->play.fade, context->declick));
    }
}

void sg_voice_begin(sg_voice *voice, sg_context *context, uint32_t offset) {
    uint64_t now = context->now.clock;
    voice->phase = SG_VOICE_NEW;
    voice->origin = voice->due = now + offset;
    voice->shaped_on = now;
    fade_in(voice, context, voice->due);
    sg_level_shift(voice, context);
    if (!voice->play.tree->is_plain && voice->play.tree->has_curves) {
        sg_level_shape(voice, context, now);
    }
    if (!voice->play.tree->is_plain) {
        sg_level_place(voice, context);
    }
    sg_parts_advance(voice, context);
    sg_level_rank(voice, now);
    replan(voice, context, now);
}

static bool follow_values(sg_voice *voice, const sg_context *context) {
    bool retuned = sg_level_shape(voice, context, context->now.clock + sg_shaping_step(context));
    uint64_t shaping = sg_voice_next_shaping(voice, context);
    voice->wakes_at = SG_MIN(voice->wakes_at, shaping);
    return retuned;
}

bool sg_voice_refresh(sg_voice *voice, const sg_context *context) {
    const sg_tree *tree = voice->play.tree;
    bool retuned = voice->retuned;
    bool gain_changed = voice->gain_changed;
    if (tree->has_curves && (voice->reshaped || tree->follows_place)) {
        retuned |= follow_values(voice, context);
    }
    if (retuned || sg_has_doppler(voice->play.sound)) {
        retuned |= sg_level_shift(voice, context);
    }
    voice->retuned = voice->gain_changed = voice->reshaped = false;
    if (retuned) {
        sg_voice_follow_rate(voice, context);
    }
    if (!sg_level_place(voice, context) && !gain_changed) {
        return retuned;
    }
    sg_level_rank(voice, context->now.clock);
    if (sg_voice_is_mixed(voice)) {
        sg_level_follow(voice, context, context->now.clock, true);
    } else if (gain_changed) {
        await_gain(voice, context->now.clock);
    }
    return true;
}

void sg_voice_wake(sg_voice *voice, sg_context *context) {
    uint64_t now = context->now.clock;
    voice->reshaped |= sg_voice_next_shaping(voice, context) <= now;
    if (voice->reshaped) {
        sg_voice_refresh(voice, context);
    }
    sg_voice_catch_up(voice, context);
    if (!voice->play.tree->is_plain) {
        sg_parts_advance(voice, context);
        sg_level_place(voice, context);
        sg_level_rank(voice, now);
    }
    replan(voice, context, now);
}

void sg_voice_pass_markers(sg_voice *voice, sg_context *context) {
    sg_voice_catch_up(voice, context);
    sg_parts_pass_markers(voice, context);
    replan(voice, context, context->now.clock);
}

void sg_voice_retune(sg_voice *voice, const sg_tree *tree) {
    sg_voice_keep_values(voice, tree);
    sg_parts_retune(voice, tree);
    voice->play.tree = tree;
    voice->play.sound = tree->nodes->sound;
    voice->retuned = voice->gain_changed = voice->reshaped = true;
}

void sg_voice_release(sg_voice *voice, const sg_context *context) {
    sg_voice_catch_up(voice, context);
    sg_parts_release(voice);
    if (sg_voice_has_begun(voice)) {
        replan(voice, context, context->now.clock);
        voice->wakes_at = 0;
    }
}

/* A start that is still to come is put off by as long as the pause lasts. */
void sg_voice_pause(sg_voice *voice, const sg_context *context, uint8_t cause, bool paused, uint32_t fade) {
    uint8_t before = voice->pauses;
    voice->pauses = (uint8_t)(paused ? before | cause : before & ~cause);
    if (paused || (before && !voice->pauses)) {
        voice->pause_fade = fade;
    }
    if (!sg_voice_has_begun(voice) && !before) {
        voice->held_since = context->now.clock;
    } else if (!sg_voice_has_begun(voice) && !voice->pauses) {
        voice->due += voice->phase == SG_VOICE_SCHEDULED ? context->now.clock - voice->held_since : 0;
        voice->play.fade = SG_MAX(voice->play.fade, fade);
    }
    show_state(voice, context);
}

void sg_voice_seek(sg_voice *voice, const sg_context *context, uint64_t frame) {
    voice->play.from_frame = frame;
    if (sg_voice_is_mixed(voice)) {
        voice->seeking = true;
        voice->ends_at = SG_NEVER;
    } else if (sg_voice_has_begun(voice)) {
        voice->unheard = false;
        voice->envelope.fades[SG_FADE_PRESENCE] = (sg_fade){0};
        voice->due = context->now.clock;
        sg_parts_seek(voice);
        replan(voice, context, context->now.clock);
    }
}

void sg_voice_end(sg_voice *voice, sg_context *context, uint32_t offset, segue_reason reason) {
    voice->phase = SG_VOICE_FREE;
    sg_parts_free(voice, context);
    sg_notify(context, offset,
              (sg_notification){.type = SG_VOICE_ENDED,
                                .subject = voice->slot,
                                .reason = reason,
                                .number = reason == SEGUE_REASON_STOLEN ? voice->verdict : 0});
}

void sg_voice_stop(sg_voice *voice, sg_context *context, uint32_t fade, segue_reason reason) {
    uint64_t now = context->now.clock;
    bool falling_silent = (voice->phase == SG_VOICE_LEAVING && !voice->seeking) || voice->pauses;
    fade = falling_silent ? context->declick : SG_MAX(fade, context->declick);
    if (!sg_voice_is_mixed(voice)) {
        sg_voice_end(voice, context, voice->phase == SG_VOICE_NEW ? (uint32_t)(voice->due - now) : 0, reason);
    } else if (now + fade < voice->stops_at) {
        voice->stopping = voice->stopping ? voice->stopping : reason;
        voice->stops_at = now + fade;
        sg_envelope_fade(&voice->envelope, SG_FADE_IN_OUT, now, 0, fade);
        sg_level_follow(voice, context, now, false);
        show_state(voice, context);
    }
}

/* Phases. */

static bool is_halted(const sg_voice *voice) {
    return voice->pauses || voice->starved || voice->seeking;
}

static void hold(sg_voice *voice, const sg_context *context, uint64_t now) {
    voice->phase = SG_VOICE_HELD;
    voice->held_since = now;
    replan(voice, context, now);
}

static void go_on(sg_voice *voice, sg_context *context) {
    uint64_t now = context->now.clock;
    sg_envelope_delay(&voice->envelope, voice->held_since, now - voice->held_since);
    voice->stops_at = sg_add(voice->stops_at, now - voice->held_since);
    voice->origin += now - voice->held_since;
    voice->phase = SG_VOICE_UNMIXED;
    voice->due = now;
    await_gain(voice, now);
    sg_voice_wake(voice, context);
}

static void fade_presence(sg_voice *voice, const sg_context *context, float to, uint32_t frames) {
    sg_envelope_fade(&voice->envelope, SG_FADE_PRESENCE, context->now.clock, to, frames);
    sg_level_follow(voice, context, context->now.clock, false);
}

static void enter_mix(sg_voice *voice, const sg_context *context, uint32_t fade) {
    uint64_t now = context->now.clock;
    sg_voice_catch_up(voice, context);
    voice->phase = SG_VOICE_MIXED;
    if (!voice->unheard) {
        fade_presence(voice, context, 1, fade);
        return;
    }
    voice->unheard = false;
    sg_level_jump(voice, now);
    if (now < voice->envelope.steady_from) {
        sg_level_follow(voice, context, now, false);
    }
}

/* Time stops only between blocks, so the fade before a halt ends there too: no frame passes unheard. */
static void leave_mix(sg_voice *voice, const sg_context *context, uint32_t fade) {
    uint32_t frames = is_halted(voice) ? (fade + SG_BLOCK - 1) / SG_BLOCK * SG_BLOCK : fade;
    if (voice->phase == SG_VOICE_MIXED || context->now.clock + frames < voice->envelope.fades[SG_FADE_PRESENCE].end) {
        voice->phase = SG_VOICE_LEAVING;
        fade_presence(voice, context, 0, frames);
    }
}

static void turn_virtual(sg_voice *voice, uint64_t now) {
    voice->phase = SG_VOICE_UNMIXED;
    voice->due = now;
    voice->unheard = false;
    voice->envelope.fades[SG_FADE_PRESENCE] = (sg_fade){0};
    await_gain(voice, now);
}

/* A repeat that is released between its turns has nothing left to be heard, and only its end to tell. */
static void tell_whether_virtual(sg_voice *voice, sg_context *context) {
    if (!voice->pauses && voice->ends_at > context->now.clock && voice->is_virtual == sg_voice_has_place(voice)) {
        voice->is_virtual = !voice->is_virtual;
        sg_notify(context, 0,
                  (sg_notification){.type = voice->is_virtual ? SG_VOICE_VIRTUAL : SG_VOICE_AUDIBLE,
                                    .subject = voice->slot,
                                    .number = voice->verdict});
    }
}

void sg_voice_settle(sg_voice *voice, sg_context *context) {
    bool halted = is_halted(voice);
    bool heard = !halted && sg_voice_has_place(voice);
    uint32_t fade = SG_MAX(voice->pause_fade, context->declick);
    tell_whether_virtual(voice, context);
    show_state(voice, context);
    if (voice->phase == SG_VOICE_HELD && !halted) {
        go_on(voice, context);
    }
    if (heard && voice->phase != SG_VOICE_MIXED) {
        enter_mix(voice, context, fade);
    } else if (!heard && sg_voice_is_mixed(voice)) {
        leave_mix(voice, context, voice->pauses && !voice->starved && !voice->seeking ? fade : context->declick);
    } else if (halted && voice->phase != SG_VOICE_HELD) {
        sg_voice_catch_up(voice, context);
        hold(voice, context, context->now.clock);
    } else if (!halted && !heard && voice->unheard) {
        turn_virtual(voice, context->now.clock);
    }
    voice->pause_fade = halted ? voice->pause_fade : 0;
}

void sg_voice_place(sg_voice *voice, sg_context *context, segue_voice_state state) {
    bool lost = state == SEGUE_VOICE_LOST_TO_GROUP || state == SEGUE_VOICE_LOST_TO_LIMIT;
    bool steady = voice->phase == (state == SEGUE_VOICE_AUDIBLE ? SG_VOICE_MIXED : SG_VOICE_UNMIXED);
    if (state == voice->verdict && steady && !is_halted(voice) && !voice->stopping) {
        return;
    }
    voice->verdict = (uint8_t)state;
    if (lost && (voice->stopping || !sg_play_is_endless(&voice->play))) {
        sg_voice_stop(voice, context, 0, SEGUE_REASON_STOLEN);
    } else if (!voice->play.readers) {
        sg_voice_settle(voice, context);
    }
}

/* It has faded out of the mix. */
static void fall_silent(sg_voice *voice, sg_context *context, uint64_t now) {
    if (voice->stops_at <= now + context->declick) {
        sg_voice_end(voice, context, SG_BLOCK, voice->stopping);
        return;
    }
    bool halted = is_halted(voice);
    if (voice->seeking) {
        voice->seeking = false;
        sg_parts_seek(voice);
    }
    if (halted) {
        hold(voice, context, now);
    } else {
        turn_virtual(voice, now);
    }
}

bool sg_voice_pass_time(sg_voice *voice, sg_context *context) {
    uint64_t block_end = context->now.clock + SG_BLOCK;
    uint64_t end = SG_MIN(voice->ends_at, voice->stops_at);
    if (end <= block_end) {
        uint32_t offset = (uint32_t)(end - context->now.clock);
        sg_voice_end(voice, context, offset, voice->stopping ? voice->stopping : SEGUE_REASON_FINISHED);
        return false;
    }
    float gain = voice->gain;
    bool was_seeking = voice->seeking;
    if (voice->envelope.fades[SG_FADE_GAIN].end <= block_end) {
        sg_level_rank(voice, block_end);
    }
    if (voice->phase == SG_VOICE_LEAVING && voice->envelope.fades[SG_FADE_PRESENCE].end <= block_end) {
        fall_silent(voice, context, block_end);
    } else if (sg_voice_is_mixed(voice)) {
        sg_level_follow(voice, context, block_end, false);
    } else {
        await_gain(voice, block_end);
    }
    return gain != voice->gain || was_seeking != voice->seeking;
}
