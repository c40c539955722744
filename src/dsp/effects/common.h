/* What the effects share. */
#ifndef SG_DSP_EFFECTS_COMMON_H
#define SG_DSP_EFFECTS_COMMON_H

#include "base/maths.h"
#include "base/numbers.h"
#include "dsp/dsp_private.h"
#include "dsp/effects/effect.h"

#include <math.h>

/* 120 dB below full scale. A tail that stays under it has ended. */
#define SG_INAUDIBLE 0x1p-20F

#define SG_LOG2_E 1.4426950408889634

extern const sg_effect_class sg_lowpass_class;
extern const sg_effect_class sg_highpass_class;
extern const sg_effect_class sg_eq_class;
extern const sg_effect_class sg_compressor_class;
extern const sg_effect_class sg_reverb_class;
extern const sg_effect_class sg_delay_class;
extern const sg_effect_class sg_distortion_class;

/* The channels other than the LFE, and a channel's place among those. */
static inline uint32_t sg_without_lfe(uint32_t channels) {
    return channels > SG_LFE ? channels - 1 : channels;
}

static inline float sg_peak(const sg_effect_setup *setup, const float *block) {
    return setup->dsp->kernels.peak_of_floats(block, SG_BLOCK);
}

static inline bool sg_is_silent(const sg_effect_setup *setup, const sg_planes *audio) {
    for (uint32_t channel = 0; channel < setup->channels; channel = sg_next_channel(channel)) {
        if (sg_peak(setup, audio->channels[channel]) > 0) {
            return false;
        }
    }
    return true;
}

static inline sg_slope sg_steady(float value) {
    return (sg_slope){value, value};
}

static inline void sg_aim(sg_slope *slope, double value, bool at_once) {
    slope->to = sg_sanitize((float)value);
    slope->from = at_once ? slope->to : slope->from;
}

/* The slope for this block, after which it is level. */
static inline sg_slope sg_take(sg_slope *slope) {
    sg_slope taken = *slope;
    slope->from = slope->to;
    return taken;
}

static inline float sg_slope_at(sg_slope slope, uint32_t frame) {
    return slope.from + (slope.to - slope.from) * ((float)(int32_t)(frame + 1) / SG_BLOCK);
}

/* The nearest whole number of frames. */
static inline uint32_t sg_frames_of(const sg_effect_setup *setup, double milliseconds) {
    return (uint32_t)(milliseconds * setup->rate / 1000 + 0.5);
}

#endif
