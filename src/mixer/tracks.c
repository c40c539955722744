#include "mixer/tracks.h"

#include "mixer/renderer.h"
#include "mixer/schedule.h"
#include "mixer/track_shaping.h"

bool sg_tracks_init(sg_tracks *tracks, sg_heap *heap, sg_context *context, sg_voices *voices) {
    uint32_t capacity = sg_track_capacity(context->profile);
    tracks->slots = SG_NEW(heap, sg_track, capacity);
    tracks->started = SG_NEW(heap, sg_track *, capacity);
    tracks->queue.not_before = tracks->lead_ended_at = SG_NEVER;
    for (uint32_t slot = 0; tracks->slots && slot < capacity; slot++) {
        tracks->slots[slot] = (sg_track){.context = context, .voices = voices, .slot = slot};
    }
    return tracks->slots && tracks->started;
}

void sg_tracks_free(sg_tracks *tracks, sg_heap *heap) {
    sg_free(heap, tracks->slots);
    sg_free(heap, tracks->started);
}

static void clear_queue(sg_tracks *tracks) {
    tracks->queue.track = NULL;
    tracks->queue.not_before = SG_NEVER;
}

static void cancel_queue(sg_tracks *tracks) {
    if (tracks->queue.track) {
        sg_track_end(tracks->queue.track, 0, SEGUE_REASON_NONE);
    }
    clear_queue(tracks);
}

static void take_lead(sg_tracks *tracks, sg_track *track, uint32_t fade, uint32_t offset, segue_reason reason) {
    tracks->lead = track;
    tracks->started[tracks->started_count++] = track;
    sg_track_start(track, fade, offset, reason);
}

/* What is still fading out behind the lead goes with it. A track that is being parked finishes its own fade. */
static void replace_started(sg_tracks *tracks, uint32_t fade) {
    for (uint32_t i = 0; i < tracks->started_count; i++) {
        sg_track *track = tracks->started[i];
        sg_track_stop(track, track->pausing ? UINT32_MAX : fade, SEGUE_REASON_REPLACED);
    }
}

void sg_apply_start_track(sg_renderer *renderer, const sg_command *command) {
    sg_tracks *tracks = &renderer->tracks;
    sg_track *track = sg_track_of(renderer, command);
    cancel_queue(tracks);
    /* An ending that is over rings on under what follows, unless it is told to fade. */
    if (tracks->lead && !(sg_track_has_ended(tracks->lead) && !tracks->lead->pausing && command->start.fade_out == 0)) {
        replace_started(tracks, SG_MAX(command->start.fade_out, track->context->declick));
    }
    sg_track_load(track, command->start.setup);
    take_lead(tracks, track, command->start.fade, 0, SEGUE_REASON_PLAY);
}

static void queue_track(sg_tracks *tracks, sg_track *track, const sg_command *command) {
    cancel_queue(tracks);
    if (track) {
        sg_track_load(track, command->start.setup);
    }
    tracks->queue.track = track;
    tracks->queue.not_before = command->start.not_before;
    tracks->queue.on = command->start.on;
    tracks->queue.fade = command->start.fade;
    tracks->queue.fade_out = command->start.fade_out;
}

void sg_apply_queue_track(sg_renderer *renderer, const sg_command *command) {
    queue_track(&renderer->tracks, sg_track_of(renderer, command), command);
}

void sg_apply_give_way(sg_renderer *renderer, const sg_command *command) {
    queue_track(&renderer->tracks, NULL, command);
}

void sg_apply_cancel_queue(sg_renderer *renderer, const sg_command *command) {
    (void)command;
    cancel_queue(&renderer->tracks);
}

void sg_apply_stop_track(sg_renderer *renderer, const sg_command *command) {
    sg_tracks *tracks = &renderer->tracks;
    sg_track *track = sg_track_of(renderer, command);
    if (command->stop.on != SEGUE_ON_NOW && track == tracks->lead && track->setup->cue && !track->pausing) {
        uint64_t not_before = renderer->context.now.clock + renderer->context.look_ahead;
        const sg_command gap = {
            .start = {.not_before = not_before, .fade_out = command->stop.fade, .on = command->stop.on}};
        queue_track(tracks, NULL, &gap);
        track->abandoned = true;
        return;
    }
    sg_track_stop(track, SG_MAX(command->stop.fade, renderer->context.declick), command->stop.reason);
    tracks->lead = tracks->lead == track ? NULL : tracks->lead;
}

void sg_apply_pause_track(sg_renderer *renderer, const sg_command *command) {
    sg_track_pause(sg_track_of(renderer, command), SG_MAX(command->frames, renderer->context.declick));
}

void sg_apply_resume_track(sg_renderer *renderer, const sg_command *command) {
    sg_track_resume(sg_track_of(renderer, command), SG_MAX(command->frames, renderer->context.declick));
}

void sg_tracks_cue_voice(sg_tracks *tracks, sg_voice *voice) {
    sg_track *lead = tracks->lead;
    const sg_track *own = &tracks->slots[voice->play.track];
    if (voice->play.stinger && own != lead) {
        sg_voices_drop(own->voices, voice, own->context, 0, SEGUE_REASON_STOPPED);
    } else if (lead &&
               (voice->play.stinger || (voice->play.on != SEGUE_ON_NOW && lead->setup->cue && !lead->pausing))) {
        sg_cue_voice(voice, lead->slot, sg_track_earliest_frame(lead));
        lead->has_pickups |= sg_waits_with_pickup(voice, lead->slot);
    }
}

/* A cue that was asked for on a boundary of another starts early by its pickup, so that its first bar lands there. */
static sg_yield yield_to_queue(const sg_tracks *tracks) {
    const sg_track *next = tracks->queue.track;
    bool on_boundary = tracks->queue.on != SEGUE_ON_NOW && tracks->lead->setup->cue;
    bool leads_in = on_boundary && next && next->setup->cue && next->next_beat == 0;
    return (sg_yield){tracks->lead->pausing ? SG_NEVER : tracks->queue.not_before,
                      on_boundary ? tracks->queue.on : SEGUE_ON_LOOP,
                      leads_in ? next->next_beat_frame - next->position.transport : 0};
}

/* Without a fade the lead is cut on its loop's end, so that a queued track follows as its next pass would have. */
static void give_way(sg_tracks *tracks, sg_buses *buses, uint32_t offset, uint64_t notice) {
    sg_track *lead = tracks->lead;
    uint32_t fade = tracks->queue.fade_out;
    bool may_cut = tracks->queue.track && tracks->queue.on == SEGUE_ON_NOW;
    sg_track_notify(lead, offset,
                    (sg_notification){.type = SG_TRACK_GAVE_WAY, .number = lead->context->now.clock + offset});
    lead->exit = (sg_exit){.at = lead->position.transport + notice,
                           .fade = may_cut ? fade : SG_MAX(fade, lead->context->declick),
                           .reason = lead->abandoned ? SEGUE_REASON_STOPPED : SEGUE_REASON_REPLACED,
                           .fades_tails = lead->abandoned && fade > 0};
    sg_track_mix(lead, buses, offset, NULL);
}

/* Returns the offset from which there is no lead, or SG_BLOCK. */
static uint32_t mix_lead(sg_tracks *tracks, sg_buses *buses, uint32_t offset) {
    sg_track *lead = tracks->lead;
    const sg_yield yield = yield_to_queue(tracks);
    uint32_t reached = sg_track_mix(lead, buses, offset, &yield);
    if (lead->setup && reached == SG_BLOCK) {
        return SG_BLOCK;
    }
    if (lead->setup) {
        give_way(tracks, buses, reached, yield.notice);
    }
    tracks->lead = NULL;
    tracks->lead_ended_at = lead->context->now.clock + reached;
    return reached;
}

/* A start in mid-track ramps in from silence, but where it follows the last track's last frame, the join is exact. */
static uint32_t queued_fade(const sg_tracks *tracks, uint64_t start) {
    const sg_track *track = tracks->queue.track;
    bool would_click = track->position.transport != 0 && start != tracks->lead_ended_at;
    return SG_MAX(tracks->queue.fade, would_click ? track->context->declick : 0);
}

void sg_tracks_mix(sg_tracks *tracks, const sg_context *context, sg_buses *buses) {
    for (uint32_t i = 0; i < tracks->started_count; i++) {
        if (tracks->started[i] != tracks->lead) {
            sg_track_mix(tracks->started[i], buses, 0, NULL);
        }
    }
    uint64_t clock = context->now.clock;
    uint64_t vacant = clock + (tracks->lead ? mix_lead(tracks, buses, 0) : 0);
    uint64_t start = SG_MAX(vacant, tracks->queue.not_before);
    if (tracks->queue.track && start < clock + SG_BLOCK) {
        take_lead(tracks, tracks->queue.track, queued_fade(tracks, start), (uint32_t)(start - clock),
                  SEGUE_REASON_QUEUED);
        clear_queue(tracks);
        mix_lead(tracks, buses, (uint32_t)(start - clock));
    }
}

void sg_tracks_finish_block(sg_tracks *tracks, sg_buses *buses) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tracks->started_count; i++) {
        sg_track_run_strip(tracks->started[i], buses);
        if (tracks->started[i]->setup) {
            tracks->started[kept++] = tracks->started[i];
        }
    }
    tracks->started_count = kept;
}

void sg_tracks_describe(const sg_tracks *tracks, sg_snapshot *snapshot) {
    const sg_track *lead = tracks->lead;
    snapshot->lead.serial = 0;
    if (lead) {
        snapshot->lead = (sg_lead){.serial = lead->setup->serial,
                                   .position = lead->position,
                                   .change = lead->change,
                                   .entered_at = lead->entered_at,
                                   .has_ended = sg_track_has_ended(lead),
                                   .successor = sg_successor(lead),
                                   .plans = lead->plans,
                                   .entries = lead->entries,
                                   .starved = sg_track_starved(lead),
                                   .departed = lead->arrival.deck || lead->abandoned};
    }
}
