#include "mixer/beats.h"

#include "content/cue.h"
#include "mixer/renderer.h"
#include "mixer/schedule.h"

void sg_ramp_layers(const sg_track *track, sg_deck *deck, uint32_t mask, uint32_t frames) {
    bool unheard = deck == track->arrival.deck && deck->from >= track->position.transport;
    for (uint32_t layer = 0; layer < deck->layer_count; layer++) {
        if (mask >> layer & 1) {
            bool muted = (uint32_t)track->muted[deck->section] >> layer & 1;
            float gain = muted ? 0 : sg_layer_gain(deck->numbers[layer], track->position.intensity);
            sg_ramp_to(&deck->layers[layer], gain, unheard ? 0 : frames);
        }
    }
}

void sg_apply_intensity(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    uint32_t kept = 0;
    if (track->intensity_count > 0) {
        uint64_t beat =
            sg_grid_next(&track->grid, track->setup->cue->layer_change.on, track->intensities[0].not_before);
        kept = sg_grid_frame(&track->grid, beat) < sg_track_earliest_frame(track);
    }
    track->intensities[kept] =
        (sg_intensity_change){command->intensity.value, sg_track_earliest_frame(track), command->intensity.sequence};
    track->intensity_count = kept + 1;
}

void sg_apply_mute_layers(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    uint32_t changed = track->muted[command->mute.section] ^ command->mute.mask;
    track->muted[command->mute.section] = (uint16_t)command->mute.mask;
    for (sg_deck *deck = track->decks; deck; deck = deck->older) {
        if (deck->section == command->mute.section && deck->fade.to != 0) {
            sg_ramp_layers(track, deck, changed, sg_track_has_sounded(track) ? track->context->declick : 0);
        }
    }
}

static void change_intensity(sg_track *track, const sg_beat *beat) {
    const sg_music_def *cue = track->setup->cue;
    const uint32_t ramp_ms = (track->numbers->section_count > 0 ? track->numbers : cue)->layer_change.ramp_ms;
    const sg_intensity_change *next = track->intensities;
    while (track->intensity_count > 0 && sg_is_boundary(beat->boundaries, cue->layer_change.on) &&
           beat->transport >= next->not_before) {
        track->position.intensity = next->value;
        for (sg_deck *deck = track->decks; deck; deck = deck->older) {
            sg_ramp_layers(track, deck, UINT32_MAX, sg_frames_in(ramp_ms, track->context->rate));
        }
        sg_track_notify(track, beat->offset, (sg_notification){.type = SG_INTENSITY_CHANGED, .number = next->sequence});
        track->intensities[0] = track->intensities[1];
        track->intensity_count--;
    }
}

static void notify_markers(const sg_track *track, uint32_t offset) {
    const sg_section_def *section = track->grid.section;
    uint32_t beat = sg_beat_in_section(section, track->next_beat);
    for (uint32_t i = 0; i < section->marker_count; i++) {
        if (section->markers[i].beat_in_section == beat) {
            sg_track_notify(track, offset, (sg_notification){.type = SG_MARKER_PASSED, .number = i});
        }
    }
}

static void notify_tail(const sg_track *track, uint32_t offset) {
    const sg_deck *deck = track->deck;
    if (deck && sg_track_at_loop_end(track)) {
        uint64_t pass = sg_pass_of(track->grid.section, track->next_beat - 1);
        uint32_t lane = (uint32_t)(pass % deck->passes.lanes);
        uint64_t left = sg_lane_at(&deck->passes, &deck->grid, pass, lane, track->position.transport).left;
        if (left > 0) {
            sg_track_notify(track, offset, (sg_notification){.type = SG_TAIL_BEGAN, .number = left});
        }
    }
}

/* A beat on which one section gives way to another is a bar line or a marker if it is one in either. */
static sg_beat describe_beat(const sg_track *track, uint32_t offset) {
    const sg_arrival *arrival = &track->arrival;
    sg_beat beat = {.track = track->slot,
                    .offset = offset,
                    .transport = track->position.transport,
                    .boundaries = sg_grid_boundaries(&track->grid, track->next_beat)};
    if (arrival->deck && arrival->beat == track->next_beat) {
        beat.boundaries |= sg_grid_boundaries(&arrival->deck->grid, arrival->entry_beat) & ~(1U << SEGUE_ON_LOOP);
        beat.changes_section = arrival->rule != NULL;
    }
    return beat;
}

void sg_pass_beat(sg_track *track, uint32_t offset) {
    const sg_beat beat = describe_beat(track, offset);
    bool has_ended = track->next_beat >= sg_grid_end(&track->grid);
    notify_tail(track, offset);
    if (!track->stopping) {
        change_intensity(track, &beat);
    }
    if (track->arrival.deck && track->arrival.beat == track->next_beat) {
        if (!track->stopping && !has_ended && !sg_track_at_loop_end(track)) {
            notify_markers(track, offset);
        }
        sg_arrive(track, offset);
        has_ended = false;
    } else if (track->next_beat == 0 && sg_track_has_sounded(track) && !track->stopping) {
        sg_track_notify(track, offset, (sg_notification){.type = SG_SECTION_ENTERED});
    }
    if (!track->stopping && !has_ended) {
        sg_track_notify(track, offset, (sg_notification){.type = SG_BEAT_PASSED, .number = track->next_beat});
        notify_markers(track, offset);
    }
    if (!track->stopping) {
        sg_start_cued(track->voices, track->context, &beat);
    }
    track->next_beat_frame = sg_grid_frame(&track->grid, ++track->next_beat);
}

static uint64_t pickup_frame(const sg_track *track, const sg_voice *voice) {
    double beats = voice->play.stinger->pickup_beats;
    if (voice->play.on != SEGUE_ON_NOW) {
        return sg_next_boundary(track, voice->play.on, SG_MAX(voice->due, track->position.transport), beats);
    }
    return track->arrival.rule ? sg_grid_frame_before(&track->grid, track->arrival.beat, beats) : SG_NEVER;
}

uint64_t sg_start_pickups(sg_track *track, uint32_t offset) {
    uint64_t next = SG_NEVER;
    if (!track->has_pickups) {
        return next;
    }
    track->has_pickups = false;
    for (uint32_t i = 0; i < track->voices->live_count; i++) {
        sg_voice *voice = track->voices->live[i];
        if (!sg_waits_with_pickup(voice, track->slot)) {
            continue;
        }
        uint64_t frame = pickup_frame(track, voice);
        if (frame <= track->position.transport) {
            sg_start_cued_voice(track->voices, voice, track->context, offset);
        } else {
            next = SG_MIN(next, frame);
            track->has_pickups = true;
        }
    }
    return next;
}
