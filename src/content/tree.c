#include "content/tree.h"

#include "base/maths.h"
#include "base/numbers.h"
#include "content/parameters.h"

#include <math.h>

/* A repeat has room for its turns at the lowest pitch that the content gives them, and an octave below that for the
 * game's rate. A part is also held for a block or so before and after it sounds. */
enum { RINGING_LEEWAY = 2, HELD_MS = 10 };

typedef struct extent {
    uint32_t parts;
    uint32_t streams;
    double seconds;
} extent;

uint32_t sg_tree_find_parameter(const sg_tree *tree, uint32_t parameter) {
    for (uint32_t place = 0; place < tree->parameter_count; place++) {
        if (tree->parameters[place] == parameter) {
            return place;
        }
    }
    return SG_NONE;
}

/* The count goes one past the limit, and stays there. */
static void note_parameter(sg_tree *tree, uint32_t parameter) {
    if (tree->parameter_count > SG_MAX_SOUND_PARAMETERS || sg_tree_find_parameter(tree, parameter) != SG_NONE) {
        return;
    }
    if (tree->parameter_count < SG_MAX_SOUND_PARAMETERS) {
        tree->parameters[tree->parameter_count] = (uint8_t)parameter;
    }
    tree->parameter_count++;
}

static void note_curves(sg_tree *tree, const sg_curve_def *curves, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        note_parameter(tree, curves[i].parameter_index);
        if (curves[i].parameter_index == SG_PARAMETER_AGE) {
            tree->last_age = SG_MAX(tree->last_age, curves[i].points[curves[i].point_count - 1].x);
        }
        tree->follows_place |=
            sg_parameter_is_measured(curves[i].parameter_index) && curves[i].parameter_index != SG_PARAMETER_AGE;
        tree->occludes &= curves[i].parameter_index != SG_PARAMETER_OCCLUSION;
        tree->has_curves = true;
    }
}

static bool plays_every_item(const sg_sound_def *sound) {
    return sound->pick == SG_PICK_ALL || sound->pick == SG_PICK_CHAIN;
}

static void note_node(sg_tree *tree, const sg_node *node) {
    const sg_item_def *item = node->item;
    const sg_sound_def *sound = node->sound;
    note_curves(tree, item->curves, item->curve_count);
    for (uint32_t i = 0; i < item->condition_count; i++) {
        note_parameter(tree, item->conditions[i].parameter_index);
        tree->has_conditions = true;
    }
    tree->is_plain &= item->delay_ms == 0 && item->marker_count == 0 && !sg_node_repeats(node);
    tree->endless |= sound ? sg_node_repeats(node) : node->shape->loop_end != 0;
    tree->has_inner_curves |= item->curve_count > 0;
    if (sound) {
        const bool filters = sound->lowpass_hz < SG_NO_LOWPASS || sound->highpass_hz > 0;
        note_curves(tree, sound->curves, sound->curve_count);
        tree->has_curves |= filters || sound->send_count > 0;
        tree->has_inner_curves |= node->parent && (filters || sound->curve_count > 0);
        tree->has_rounds |= sound->pick == SG_PICK_SHUFFLE || sound->pick == SG_PICK_SEQUENCE;
        tree->is_plain &= !plays_every_item(sound) || sound->variation_count == 1;
    }
}

static double lowest_semitones(const sg_curve_def *curves, uint32_t count) {
    double sum = 0;
    for (const sg_curve_def *curve = curves; count-- > 0; curve++) {
        double lowest = curve->points[0].y;
        for (uint32_t i = 1; i < curve->point_count; i++) {
            lowest = SG_MIN(lowest, curve->points[i].y);
        }
        sum += curve->target_kind == SG_TARGET_SEMITONES ? lowest : 0;
    }
    return sum;
}

/* That a node and those above it give. */
static double lowest_rate(const sg_node *node) {
    double rate = 1;
    double semitones = 0;
    for (; node; node = node->parent) {
        semitones += node->item->semitones + lowest_semitones(node->item->curves, node->item->curve_count);
        if (node->sound) {
            rate *= node->sound->rate;
            semitones +=
                lowest_semitones(node->sound->curves, node->sound->curve_count) - node->sound->random.semitones;
        }
    }
    return SG_CLAMP(rate * sg_exp2(semitones / 12), SG_MIN_RATE, SG_MAX_RATE);
}

static extent extent_of(const sg_node *node) {
    const sg_sound_def *sound = node->sound;
    extent whole = {0};
    if (!sound) {
        double seconds = (double)node->shape->frames / node->shape->source_rate / lowest_rate(node);
        whole = (extent){1, node->streamed != NULL, seconds};
    }
    for (uint32_t i = 0; sound && i < sound->variation_count; i++) {
        extent child = extent_of(&node->children[i]);
        bool every = plays_every_item(sound);
        whole.parts = every ? whole.parts + child.parts : SG_MAX(whole.parts, child.parts);
        whole.streams = every ? whole.streams + child.streams : SG_MAX(whole.streams, child.streams);
        whole.seconds =
            sound->pick == SG_PICK_CHAIN ? whole.seconds + child.seconds : SG_MAX(whole.seconds, child.seconds);
    }
    if (sound && sg_node_repeats(node)) {
        double turns = ceil((RINGING_LEEWAY * whole.seconds * 1000 + HELD_MS) / SG_MAX(sound->repeat.min_ms, 1)) + 2;
        whole.parts = 1 + (uint32_t)SG_MIN(whole.parts * turns, SG_MAX_PARTS);
    }
    whole.seconds += node->item->delay_ms / 1000;
    return whole;
}

bool sg_tree_measure(sg_tree *tree) {
    extent whole = extent_of(tree->nodes);
    *tree = (sg_tree){.nodes = tree->nodes,
                      .node_count = tree->node_count,
                      .most_parts = SG_MIN(whole.parts, SG_MAX_PARTS),
                      .most_streams = SG_MIN(whole.streams, SG_MAX_CHOSEN),
                      .last_age = -1,
                      .occludes = tree->nodes->sound->spatial.mode == SG_SPATIAL_POINT,
                      .is_plain = true};
    for (uint32_t i = 0; i < tree->node_count; i++) {
        note_node(tree, &tree->nodes[i]);
    }
    bool fits = tree->parameter_count <= SG_MAX_SOUND_PARAMETERS;
    tree->parameter_count = SG_MIN(tree->parameter_count, SG_MAX_SOUND_PARAMETERS);
    if (tree->occludes && sg_tree_find_parameter(tree, SG_PARAMETER_OCCLUSION) == SG_NONE) {
        tree->parameters[tree->parameter_count++] = SG_PARAMETER_OCCLUSION;
    }
    tree->has_curves |= tree->occludes;
    return fits;
}
