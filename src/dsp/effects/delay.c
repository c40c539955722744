/* An echo. Its time is a whole number of frames, so repeats keep their treble; it changes by a crossfade, so they keep
 * their pitch. */
#include "dsp/effects/common.h"

enum { FADE_MS = 40 };

typedef struct delay {
    sg_effect_setup setup;
    sg_slope feedback, wet, dry;
    uint32_t frames, next_frames; /* which differ during a crossfade */
    uint32_t wanted_frames;
    uint32_t fade_frames, faded;
    uint32_t length, at; /* of each channel's ring */
    uint32_t written;    /* since it was last at rest. What is older counts as silence, so no ring is ever cleared. */
    uint32_t quiet;      /* frames since anything audible was written */
    _Alignas(64) float rings[];
} delay;

static uint32_t ring_length(const sg_effect_setup *setup) {
    return (sg_frames_of(setup, SG_LONGEST_DELAY_MS) / SG_BLOCK + 1) * SG_BLOCK;
}

static size_t size(const sg_effect_setup *setup) {
    return sizeof(delay) + sizeof(float) * ring_length(setup) * sg_without_lfe(setup->channels);
}

static void init(void *state, const sg_effect_setup *setup) {
    delay *self = state;
    self->setup = *setup;
    self->length = ring_length(setup);
    self->fade_frames = (sg_frames_of(setup, FADE_MS) / SG_BLOCK + 1) * SG_BLOCK;
}

static void rest(delay *self) {
    self->frames = self->next_frames = self->wanted_frames;
    self->faded = self->written = self->quiet = 0;
}

static void set(void *state, const float *numbers, bool at_once) {
    delay *self = state;
    self->wanted_frames = SG_MAX(sg_frames_of(&self->setup, numbers[SG_DELAY_MS]), 1);
    sg_aim(&self->feedback, numbers[SG_DELAY_FEEDBACK], at_once);
    sg_aim(&self->wet, numbers[SG_DELAY_WET], at_once);
    sg_aim(&self->dry, numbers[SG_DELAY_DRY], at_once);
    if (at_once) {
        rest(self);
    }
}

/* What was written `age` frames before this one of the block. */
static inline float read_delayed(const delay *self, const float *ring, uint32_t frame, uint32_t age) {
    uint32_t at = self->at + frame;
    return age > self->written + frame ? 0 : ring[at >= age ? at - age : at + self->length - age];
}

/* A held note whose period divides the time would build up a hundredfold. So what is fed back is exact up to full
 * scale, and then bends towards twice that. */
static inline float limit_feedback(float value) {
    float level = fabsf(value);
    return level < SG_TINY ? 0 : level <= 1 ? value : (2 - 1 / level) * (value / level);
}

static void run_channel(const delay *self, float *restrict ring, const float *in, float *restrict echo) {
    for (uint32_t i = 0; i < SG_BLOCK; i++) {
        echo[i] = read_delayed(self, ring, i, self->frames);
        if (self->next_frames != self->frames) {
            float progress = (float)(self->faded + i + 1) / (float)self->fade_frames;
            echo[i] +=
                (read_delayed(self, ring, i, self->next_frames) - echo[i]) * (progress * progress * (3 - 2 * progress));
        }
        ring[self->at + i] = in[i] + limit_feedback(echo[i] * sg_slope_at(self->feedback, i));
    }
}

static bool process(void *state, sg_planes *audio, const sg_planes *key) {
    (void)key;
    delay *self = state;
    const sg_kernels *kernels = &self->setup.dsp->kernels;
    const sg_slope wet = sg_take(&self->wet);
    const sg_slope dry = sg_take(&self->dry);
    bool quiet = sg_is_silent(&self->setup, audio);
    self->next_frames = self->faded == 0 ? self->wanted_frames : self->next_frames;
    for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
        float *ring = self->rings + (size_t)self->length * sg_without_lfe(channel);
        float *samples = audio->channels[channel];
        float echo[SG_BLOCK];
        run_channel(self, ring, samples, echo);
        quiet = quiet && sg_peak(&self->setup, ring + self->at) < SG_INAUDIBLE;
        kernels->effects.blend(samples, dry, echo, wet, samples);
    }
    sg_take(&self->feedback);
    self->at = (self->at + SG_BLOCK) % self->length;
    self->written = SG_MIN(self->written + SG_BLOCK, self->length);
    self->quiet = quiet ? self->quiet + SG_BLOCK : 0;
    if (self->next_frames != self->frames) {
        self->faded = (self->faded + SG_BLOCK) % self->fade_frames;
        self->frames = self->faded == 0 ? self->next_frames : self->frames;
    }
    if (self->quiet < SG_MAX(self->frames, self->next_frames)) {
        return true;
    }
    rest(self);
    return false;
}

const sg_effect_class sg_delay_class = {size, init, set, process};
