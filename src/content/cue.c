#include "content/cue.h"

#include <string.h>

float sg_layer_gain(const sg_layer_def *layer, float intensity) {
    /* As floats, so that an intensity which is typed as a point's own gives exactly that point's gain. */
    const sg_curve_point *above = layer->curve;
    const sg_curve_point *last = layer->curve + layer->point_count - 1;
    while (above < last && (float)above->intensity < intensity) {
        above++;
    }
    if (above == layer->curve || (float)above->intensity <= intensity) {
        return (float)above->gain;
    }
    const sg_curve_point *below = above - 1;
    double share = ((double)intensity - below->intensity) / (above->intensity - below->intensity);
    return (float)(below->gain + share * (above->gain - below->gain));
}

const sg_rule_def *sg_cue_rule(const sg_music_def *cue, uint32_t from, uint32_t to) {
    const sg_rule_def *best = NULL;
    int best_rank = -1;
    for (uint32_t i = 0; i < cue->transition_count; i++) {
        const sg_rule_def *rule = &cue->transitions[i];
        bool names_from = rule->from_index != SG_NONE;
        bool names_to = rule->to_index != SG_NONE;
        int rank = 2 * names_from + names_to;
        if ((!names_from || rule->from_index == from) && (!names_to || rule->to_index == to) && rank > best_rank) {
            best = rule;
            best_rank = rank;
        }
    }
    return best;
}

bool sg_cue_reaches(const sg_music_def *cue, uint32_t section) {
    for (uint32_t i = 0; i < cue->state_count; i++) {
        if (cue->states[i].section_index == section) {
            return true;
        }
    }
    return false;
}

uint32_t sg_cue_widest(const sg_music_def *cue, uint32_t except) {
    uint32_t widest = SG_NONE;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        if (i != except && sg_cue_reaches(cue, i) &&
            (widest == SG_NONE || cue->sections[i].layer_count > cue->sections[widest].layer_count)) {
            widest = i;
        }
    }
    return widest;
}

uint32_t sg_cue_streams(const sg_music_def *cue) {
    uint32_t first = sg_cue_widest(cue, SG_NONE);
    uint32_t second = sg_cue_widest(cue, first);
    return (first == SG_NONE ? 0 : cue->sections[first].layer_count) +
           (second == SG_NONE ? 0 : cue->sections[second].layer_count);
}

uint64_t sg_bar_frame(const sg_music_def *cue, uint32_t rate, uint32_t bars) {
    return sg_beat_frame(cue->tempo, rate, (uint64_t)bars * cue->meter.numerator);
}

/* The role keeps a layer from being taken for a section of the same name. */
static uint64_t digest_name(uint64_t digest, char role, const char *name) {
    return sg_digest(sg_digest(digest, &role, 1), name, strlen(name) + 1);
}

uint64_t sg_cue_structure(const sg_music_def *cue) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < cue->section_count; i++) {
        digest = digest_name(digest, 'S', cue->sections[i].name);
        for (uint32_t j = 0; j < cue->sections[i].layer_count; j++) {
            digest = digest_name(digest, 'L', cue->sections[i].layers[j].name);
        }
    }
    for (uint32_t i = 0; i < cue->state_count; i++) {
        digest = digest_name(digest_name(digest, 'F', cue->states[i].name), 'T', cue->states[i].section);
    }
    return digest;
}

uint32_t sg_find_named(const void *items, uint32_t count, size_t item_size, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * item_size;
        if (strcmp(*(const char *const *)item, name) == 0) {
            return i;
        }
    }
    return SG_NONE;
}
