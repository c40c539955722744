#include "mixer/part.h"

#include "base/maths.h"
#include "content/parameters.h"

/* What a wall does where a sound has no curve on `occlusion`, at 1. */
#define OCCLUDED_DECIBELS (-8.0)
#define OCCLUDED_OCTAVES 3.5 /* down from no low-pass, to 1.8 kHz */

/* Undoes what folding two equal sides down to mono adds. */
#define MONO_POINT_GAIN 0.94280904F

typedef struct sums {
    double gain;
    double semitones;
    double pan;
    double spread;
    sg_treatment treatment;
} sums;

static void add_curves(sums *sum, const sg_curve_def *curves, uint32_t count, const float *values) {
    for (const sg_curve_def *curve = curves; count-- > 0; curve++) {
        double value = sg_curve_at(curve, values[curve->parameter_index]);
        if (curve->target_kind == SG_TARGET_GAIN) {
            sum->gain *= value;
        } else if (curve->target_kind == SG_TARGET_SEMITONES) {
            sum->semitones += value;
        } else if (curve->target_kind == SG_TARGET_PAN) {
            sum->pan += value;
        } else if (curve->target_kind == SG_TARGET_SPREAD) {
            sum->spread += value;
        } else {
            sg_treat_with_curve(&sum->treatment, curve, value);
        }
    }
}

void sg_part_shape(sg_part *part, const sg_tree *tree, const float *values) {
    const sg_sound_def *outermost = tree->nodes->sound;
    sums sum = {.gain = 1, .treatment = sg_treatment_sending(outermost->sends, outermost->send_count)};
    for (const sg_node *node = tree->has_inner_curves ? part->chosen.node : tree->nodes; node; node = node->parent) {
        add_curves(&sum, node->item->curves, node->item->curve_count, values);
        if (node->sound) {
            add_curves(&sum, node->sound->curves, node->sound->curve_count, values);
            sg_treat_with_filters(&sum.treatment, node->sound->lowpass_hz, node->sound->highpass_hz);
        }
    }
    if (tree->occludes && values[SG_PARAMETER_OCCLUSION] > 0) {
        double occlusion = values[SG_PARAMETER_OCCLUSION];
        sum.gain *= sg_from_decibels(OCCLUDED_DECIBELS * occlusion);
        sg_treat_with_filters(&sum.treatment, SG_NO_LOWPASS * sg_exp2(-OCCLUDED_OCTAVES * occlusion), 0);
    }
    part->shaping = (sg_shaping){(float)SG_MIN(sum.gain, SG_MAX_GAIN * SG_MAX_GAIN),
                                 sum.semitones == 0 ? 1 : (float)sg_exp2(SG_CLAMP(sum.semitones, -240, 240) / 12),
                                 (float)sum.pan, (float)sum.spread};
    sg_part_treat(part, &sum.treatment);
}

void sg_part_treat(sg_part *part, const sg_treatment *treatment) {
    part->strip_outdated |= !sg_same_treatment(&part->treatment, treatment);
    part->treatment = *treatment;
    part->treated = !sg_treatment_is_none(treatment);
}

/* A curve on `pan` pushes a point sideways, and the rest of its direction gives way. */
static sg_heading steer(sg_heading direction, float sharpness, float push) {
    float right = SG_CLAMP(direction.right * sharpness + push, -1, 1);
    float rest = direction.up * direction.up + direction.ahead * direction.ahead;
    if (push != 0 && rest * sharpness * sharpness > 1 - right * right) {
        sharpness = sqrtf((1 - right * right) / rest);
    }
    return (sg_heading){right, direction.up * sharpness, direction.ahead * sharpness};
}

static sg_panner panner_for(segue_speakers speakers) {
    if (speakers == SEGUE_SPEAKERS_STEREO || speakers == SEGUE_SPEAKERS_MONO) {
        return SG_PAN_FRONT;
    }
    return speakers == SEGUE_SPEAKERS_HEADPHONES ? SG_PAN_BINAURAL : SG_PAN_SURROUND;
}

bool sg_part_place(sg_part *part, const sg_sound_def *sound, const sg_voice_params *params,
                   const sg_listeners *listeners) {
    const segue_speakers speakers = part->strips->speakers;
    const bool point = listeners && sound->spatial.mode == SG_SPATIAL_POINT;
    const sg_panner panner = point ? panner_for(speakers) : SG_PAN_FRONT;
    const segue_vec3 position = {params->position.x + part->chosen.offset.x, params->position.y,
                                 params->position.z + part->chosen.offset.z};
    const sg_bearing bearing = listeners ? sg_bearing_of(sound, params, position, listeners, panner != SG_PAN_FRONT)
                                         : (sg_bearing){.distance_gain = 1};
    const float spread = point ? (float)sound->spatial.spread + part->shaping.spread : 0;
    sg_heading direction = steer(bearing.direction, 1 - SG_MIN(spread, 1), part->shaping.pan);
    float gain = part->chosen.gain * part->shaping.gain * bearing.distance_gain;
    if (point && speakers == SEGUE_SPEAKERS_MONO) {
        direction.right = 0;
        gain *= MONO_POINT_GAIN;
    }
    const bool turned = direction.right != part->direction.right || direction.up != part->direction.up ||
                        direction.ahead != part->direction.ahead || panner != part->panner;
    const bool changed = turned || gain != part->gain || part->strip_outdated;
    part->gain = gain;
    part->direction = direction;
    part->panner = (uint8_t)panner;
    part->strip_outdated |= turned && part->strip;
    return changed;
}

/* The strip takes over the panning where the playhead has it, and leaves that the level. True if it is silent. */
static bool take_strip(sg_part *part) {
    sg_strip *strip = sg_strips_take(part->strips, &part->strip, part->head, part->stereo ? 2 : 1);
    const float left = sg_playhead_gain(part->head, SG_LEFT);
    const float right = sg_playhead_gain(part->head, SG_RIGHT);
    const float level = sqrtf(left * left + right * right);
    if (!part->stereo && level > 0) {
        strip->gains.speakers[SG_FRONT_LEFT] = left / level;
        strip->gains.speakers[SG_FRONT_RIGHT] = right / level;
        strip->gains.direction = part->direction;
        sg_playhead_ramp_gains(part->head, level, 0, 0);
    }
    part->strip_outdated = true;
    return level == 0;
}

static void aim_strip(sg_part *part, bool at_once) {
    at_once |= !part->strip && take_strip(part);
    if (part->strip_outdated) {
        sg_strip_aim(part->strip, &part->strips->console->setup, &part->treatment,
                     part->stereo ? SG_PAN_FRONT : (sg_panner)part->panner, part->direction, at_once);
    }
}

void sg_part_ramp(sg_part *part, float level, uint32_t frames) {
    float gain = part->gain * level;
    gain = fabsf(gain) < SG_TINY_GAIN ? 0 : gain;
    if (part->strip || part->treated || part->panner != SG_PAN_FRONT) {
        aim_strip(part, frames == 0);
    }
    part->strip_outdated = false;
    sg_sides sides =
        part->strip && !part->stereo ? (sg_sides){gain, 0} : sg_pan(part->stereo, part->direction.right, gain);
    sg_playhead_ramp_gains(part->head, sides.left, sides.right, frames);
}
