/* What a bus asks of an effect. The graph (mixer/graph.h) owns the memory, the curves and the fades between graphs; an
 * effect knows only its numbers and its samples. */
#ifndef SG_DSP_EFFECTS_EFFECT_H
#define SG_DSP_EFFECTS_EFFECT_H

#include "dsp/dsp.h"

typedef enum sg_effect_type {
    SG_EFFECT_LOWPASS,
    SG_EFFECT_HIGHPASS,
    SG_EFFECT_EQ,
    SG_EFFECT_COMPRESSOR,
    SG_EFFECT_REVERB,
    SG_EFFECT_DELAY,
    SG_EFFECT_DISTORTION,
    SG_EFFECT_CUSTOM /* the game's function, which the graph calls itself */
} sg_effect_type;

typedef enum sg_eq_shape { SG_EQ_PEAK, SG_EQ_LOW_SHELF, SG_EQ_HIGH_SHELF } sg_eq_shape;

/* Where each type keeps its numbers. Their ranges and defaults are in content/fields/effects.h. */
enum { SG_FILTER_HZ, SG_FILTER_Q, SG_FILTER_GAIN_DB /* of an equaliser */ };
enum {
    SG_COMPRESSOR_THRESHOLD_DB,
    SG_COMPRESSOR_RATIO,
    SG_COMPRESSOR_ATTACK_MS,
    SG_COMPRESSOR_RELEASE_MS,
    SG_COMPRESSOR_KNEE_DB,
    SG_COMPRESSOR_MAKEUP_DB
};
enum { SG_REVERB_DECAY_S, SG_REVERB_DAMPING, SG_REVERB_SIZE, SG_REVERB_PREDELAY_MS, SG_REVERB_WET, SG_REVERB_DRY };
enum { SG_DELAY_MS, SG_DELAY_FEEDBACK, SG_DELAY_WET, SG_DELAY_DRY };
enum { SG_DISTORTION_DRIVE_DB, SG_DISTORTION_WET, SG_DISTORTION_DRY };
enum { SG_EFFECT_NUMBERS = 8, SG_LONGEST_DELAY_MS = 4000, SG_LONGEST_PREDELAY_MS = 500 };

/* What is fixed for an effect's life. */
typedef struct sg_effect_setup {
    const sg_dsp *dsp;
    uint32_t rate;
    uint32_t channels; /* 2, 6 or 8: a mono output is folded down after the buses */
    sg_eq_shape shape;
} sg_effect_setup;

/* Numbers are finite and within their fields' ranges. A frequency may still be past half the rate, so an effect
 * limits it. */
typedef struct sg_effect_class {
    /* The bytes of its state, which has room for any numbers: so a reload can change them and keep the tail. */
    size_t (*size)(const sg_effect_setup *setup);

    /* Off the render thread, on zeroed memory that is aligned to 64 bytes. */
    void (*init)(void *state, const sg_effect_setup *setup);

    /* Gives the numbers for the end of the next block: before the first, and then only when one has changed. The graph
     * spreads a jump over several blocks, and the effect moves within each, with no step. With `at_once` it is at rest
     * and takes them as they are. */
    void (*set)(void *state, const float *numbers, bool at_once);

    /* Works on one block in place, and leaves the LFE silent. `audio` is sanitized (sg_sanitize), and may be all zero.
     * `key` is what a compressor listens to: `audio` itself, or another bus. Returns whether it had sound, or has a
     * tail or anything else that changes with time. After false it is at rest: it is not called until there is sound or
     * a key again. */
    bool (*process)(void *state, sg_planes *audio, const sg_planes *key);
} sg_effect_class;

/* Of any type but SG_EFFECT_CUSTOM. */
const sg_effect_class *sg_effect_class_of(sg_effect_type type);

#endif
