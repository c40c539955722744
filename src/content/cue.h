/* What a checked cue means: its grid, curves and rules. Pure functions, safe on the render thread. */
#ifndef SG_CONTENT_CUE_H
#define SG_CONTENT_CUE_H

#include "base/numbers.h"
#include "content/definitions.h"

/* The frame of beat `beat` at `rate`: from the index itself, so that no error adds up. */
static inline uint64_t sg_beat_frame(sg_fraction tempo, uint32_t rate, uint64_t beat) {
    return sg_scale_nearest(beat, 60ULL * rate * tempo.denominator, tempo.numerator);
}

float sg_layer_gain(const sg_layer_def *layer, float intensity);

/* The most specific rule from one section to another, or null. */
const sg_rule_def *sg_cue_rule(const sg_music_def *cue, uint32_t from, uint32_t to);

/* Whether some state leads to the section. */
bool sg_cue_reaches(const sg_music_def *cue, uint32_t section);

/* Of the sections that states lead to, the one with most layers other than `except`; SG_NONE if there is none. */
uint32_t sg_cue_widest(const sg_music_def *cue, uint32_t except);

/* The stream instances that a cue needs: the layers of its two widest sections. */
uint32_t sg_cue_streams(const sg_music_def *cue);

/* The frame, at `rate`, at which `bars` bars have passed. */
uint64_t sg_bar_frame(const sg_music_def *cue, uint32_t rate, uint32_t bars);

/* A digest of the names of its sections, layers and states and of where states lead, alike on every platform. */
uint64_t sg_cue_structure(const sg_music_def *cue);

/* The index of the item with this name, or SG_NONE, in any list whose items begin with their name. */
uint32_t sg_find_named(const void *items, uint32_t count, size_t item_size, const char *name);
#define SG_FIND_NAMED(items, count, name) sg_find_named(items, count, sizeof *(items), name)

#endif
