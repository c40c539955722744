/* The low-pass, the high-pass and the equaliser: one state-variable filter with trapezoidal integrators, whose input,
 * band-pass and low-pass are mixed to give each shape. Its state means the same whatever the cut-off, so it stays quiet
 * and stable under sweeps that make a biquad ring. Doubles keep a low cut-off exact at a high rate. */
#include "dsp/effects/common.h"

/* At these ends of the range a high-pass and a low-pass are absent, and cost nothing. */
enum { LOWEST_HZ = 10, HIGHEST_HZ = 20000 };

typedef struct tuning {
    double gain;             /* of the integrators: the tangent of half the cut-off's angle */
    double damping;          /* 1 / q */
    double input, band, low; /* their shares of the output; the band-pass has a peak of 1 */
} tuning;

/* The next state and the output, each as weights of the state and the input. A frame then waits for only one product
 * and two sums of the frame before. */
typedef struct weights {
    double band[3], low[3], out[3];
} weights;

typedef struct memory {
    double band, low;
} memory;

typedef struct filter {
    sg_effect_setup setup;
    tuning now;
    tuning next;
    bool moving;
    bool is_eq;
    memory channels[SG_MAX_CHANNELS];
} filter;

static size_t size(const sg_effect_setup *setup) {
    (void)setup;
    return sizeof(filter);
}

static void init(void *state, const sg_effect_setup *setup) {
    ((filter *)state)->setup = *setup;
}

/* One that passes its input. */
static tuning tune(const filter *self, const float *numbers) {
    double angle = SG_PI * SG_CLAMP(numbers[SG_FILTER_HZ], LOWEST_HZ, 0.47 * self->setup.rate) / self->setup.rate;
    return (tuning){sg_tan(angle), 1.0 / numbers[SG_FILTER_Q], 1, 0, 0};
}

static void aim(filter *self, tuning next, bool at_once) {
    self->next = next;
    self->now = at_once ? next : self->now;
    self->moving = !at_once;
}

static void set_lowpass(void *state, const float *numbers, bool at_once) {
    tuning next = tune(state, numbers);
    if (numbers[SG_FILTER_HZ] < HIGHEST_HZ) {
        next.input = 0;
        next.low = 1;
    }
    aim(state, next, at_once);
}

static void set_highpass(void *state, const float *numbers, bool at_once) {
    tuning next = tune(state, numbers);
    if (numbers[SG_FILTER_HZ] > LOWEST_HZ) {
        next.band = -1;
        next.low = -1;
    }
    aim(state, next, at_once);
}

/* A cut mirrors a boost, and a shelf has half of its decibels at its frequency. */
static void set_eq(void *state, const float *numbers, bool at_once) {
    filter *self = state;
    self->is_eq = true;
    tuning next = tune(self, numbers);
    double half = sg_from_decibels(numbers[SG_FILTER_GAIN_DB] / 2.0);
    double whole = half * half;
    switch (self->setup.shape) {
    case SG_EQ_PEAK:
        next.damping /= half;
        next.band = whole - 1;
        break;
    case SG_EQ_LOW_SHELF:
        next.gain /= sqrt(half);
        next.band = half - 1;
        next.low = whole - 1;
        break;
    case SG_EQ_HIGH_SHELF:
        next.gain *= sqrt(half);
        next.input = whole;
        next.band = half - whole;
        next.low = 1 - whole;
        break;
    }
    aim(state, next, at_once);
}

static weights weigh(const tuning *at) {
    double a = 1 / (1 + at->gain * (at->gain + at->damping));
    double b = at->gain * a;
    double c = at->gain * b;
    double band = at->band * at->damping;
    return (weights){
        {2 * a - 1, -2 * b, 2 * b},
        {2 * b, 1 - 2 * c, 2 * c},
        {band * a + at->low * b, at->low * (1 - c) - band * b, at->input + band * b + at->low * c},
    };
}

static inline double apply(const double *row, memory held, double in) {
    return row[2] * in + row[0] * held.band + row[1] * held.low;
}

static inline float step(const weights *by, memory *held, float in) {
    memory before = *held;
    *held = (memory){apply(by->band, before, in), apply(by->low, before, in)};
    return (float)apply(by->out, before, in);
}

static void run_steady(filter *self, sg_planes *audio) {
    const weights by = weigh(&self->now);
    for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
        memory held = self->channels[channel];
        for (uint32_t i = 0; i < SG_BLOCK; i++) {
            audio->channels[channel][i] = step(&by, &held, audio->channels[channel][i]);
        }
        self->channels[channel] = held;
    }
}

/* Tunes for every frame: the cut-off and q move evenly in octaves.
 *
 * A narrow band of an equaliser holds up to q times its input, of which its output shows only 1 / q. Widening it would
 * let that out as a blast, so its state shrinks as q does. */
static void run_moving(filter *self, sg_planes *audio) {
    tuning at = self->now;
    const tuning by_frame = {sg_exp2(sg_log2(self->next.gain / at.gain) / SG_BLOCK),
                             sg_exp2(sg_log2(self->next.damping / at.damping) / SG_BLOCK),
                             (self->next.input - at.input) / SG_BLOCK, (self->next.band - at.band) / SG_BLOCK,
                             (self->next.low - at.low) / SG_BLOCK};
    const double kept = self->is_eq ? SG_MIN(1 / by_frame.damping, 1) : 1;
    for (uint32_t i = 0; i < SG_BLOCK; i++) {
        at = (tuning){at.gain * by_frame.gain, at.damping * by_frame.damping, at.input + by_frame.input,
                      at.band + by_frame.band, at.low + by_frame.low};
        const weights by = weigh(&at);
        for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
            memory *held = &self->channels[channel];
            *held = (memory){held->band * kept, held->low * (at.damping < 1 ? kept : 1)};
            audio->channels[channel][i] = step(&by, held, audio->channels[channel][i]);
        }
    }
    aim(self, self->next, true);
}

static bool process(void *state, sg_planes *audio, const sg_planes *key) {
    (void)key;
    filter *self = state;
    bool active = !sg_is_silent(&self->setup, audio);
    const bool present = self->moving || self->now.input != 1 || self->now.band != 0 || self->now.low != 0;
    if (present) {
        (self->moving ? run_moving : run_steady)(self, audio);
        for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
            memory *held = &self->channels[channel];
            double left = fabs(held->band) + fabs(held->low);
            *held = left < SG_TINY ? (memory){0, 0} : *held;
            active |= left >= SG_INAUDIBLE / 16; /* an equaliser may boost it that much */
        }
    }
    if (!active || !present) {
        memset(self->channels, 0, sizeof self->channels);
    }
    return active;
}

const sg_effect_class sg_lowpass_class = {size, init, set_lowpass, process};
const sg_effect_class sg_highpass_class = {size, init, set_highpass, process};
const sg_effect_class sg_eq_class = {size, init, set_eq, process};
