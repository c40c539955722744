#include "mixer/track_shaping.h"

#include "content/cue.h"
#include "mixer/beats.h"
#include "mixer/renderer.h"

#include <string.h>

static void aim_strip(sg_track *track, const sg_treatment *treatment, bool at_once) {
    if (!sg_same_treatment(treatment, &track->strip.goal)) {
        sg_strip_aim(&track->strip, &track->voices->strips.console->setup, treatment, SG_PAN_FRONT, (sg_heading){0},
                     at_once);
    }
}

/* What has been silent takes its values at once. */
static void follow_numbers(sg_track *track, bool at_once) {
    const sg_music_def *music = track->numbers;
    const sg_context *context = track->context;
    sg_treatment treatment = sg_treatment_sending(music->sends, music->send_count);
    double gain = music->gain;
    sg_treat_with_filters(&treatment, music->lowpass_hz, music->highpass_hz);
    track->curves_due = context->now.clock + 1;
    for (uint32_t i = 0; i < music->curve_count; i++) {
        const sg_curve_def *curve = &music->curves[i];
        double value = sg_music_curve_at(curve, context, track->position.transport, &track->curves_due);
        gain *= curve->target_kind == SG_TARGET_GAIN ? value : 1;
        sg_treat_with_curve(&treatment, curve, value);
    }
    float goal = sg_sanitize((float)SG_MIN(gain, SG_MAX_GAIN * SG_MAX_GAIN));
    if (goal != track->gain.to) {
        sg_ramp_to(&track->gain, goal, at_once ? 0 : context->declick);
    }
    aim_strip(track, &treatment, at_once && !sg_strip_rings(&track->strip));
}

sg_block *sg_track_output(sg_track *track, sg_buses *buses) {
    const sg_context *context = track->context;
    if (track->heard_until <= context->now.clock) {
        if (track->numbers && context->parameters.rest_from >= track->curves_due) {
            follow_numbers(track, track->heard_until < SG_MAX(context->now.clock, 1));
        }
        track->heard_until = context->now.clock + SG_BLOCK;
    }
    return sg_strip_is_idle(&track->strip) ? sg_bus_input(buses, track->setup->bus) : &track->unfiltered;
}

void sg_track_run_strip(sg_track *track, sg_buses *buses) {
    sg_strip *strip = &track->strip;
    if (sg_strip_is_idle(strip) || (track->heard_until <= track->context->now.clock && !sg_strip_rings(strip))) {
        return;
    }
    sg_strips_mix_stereo(&track->voices->strips, strip, &track->unfiltered, buses);
    memset(&track->unfiltered, 0, sizeof track->unfiltered);
    if (!track->setup) {
        sg_strips_ring_out(&track->voices->strips, strip);
    }
}

/* New numbers. Sections, layers and rules are known by their names, and one that has gone keeps its old numbers. */

uint32_t sg_track_tune_deck(const sg_track *track, sg_deck *deck) {
    const sg_music_def *cue = track->numbers;
    const sg_section_def *own = deck->grid.section;
    const uint32_t found = SG_FIND_NAMED(cue->sections, cue->section_count, own->name);
    const sg_section_def *section = found == SG_NONE ? own : &cue->sections[found];
    uint32_t changed = 0;
    for (uint32_t i = 0; i < deck->layer_count; i++) {
        const uint32_t index = SG_FIND_NAMED(section->layers, section->layer_count, own->layers[i].name);
        const sg_layer_def *layer = index == SG_NONE ? &own->layers[i] : &section->layers[index];
        changed |= (uint32_t)(sg_layer_gain(layer, track->position.intensity) != deck->layers[i].to) << i;
        deck->numbers[i] = layer;
    }
    return changed;
}

const sg_rule_def *sg_track_tuned_rule(const sg_track *track, const sg_rule_def *rule) {
    const sg_music_def *cue = track->numbers;
    for (uint32_t i = 0; rule->from && i < cue->transition_count; i++) {
        if (strcmp(cue->transitions[i].from, rule->from) == 0 && strcmp(cue->transitions[i].to, rule->to) == 0) {
            return &cue->transitions[i];
        }
    }
    return rule;
}

void sg_apply_retune_track(sg_renderer *renderer, const sg_command *command) {
    sg_track *track = sg_track_of(renderer, command);
    if (!track->setup) {
        return;
    }
    track->numbers = command->numbers;
    track->curves_due = 0;
    for (sg_deck *deck = track->decks; deck && track->setup->cue; deck = deck->older) {
        sg_ramp_layers(track, deck, sg_track_tune_deck(track, deck),
                       sg_track_has_sounded(track) ? track->context->declick : 0);
        deck->curves_due = deck->curves_due == SG_NEVER ? SG_NEVER : 0;
    }
}
