/* A soft clipper. Its harmonics reach far past half the rate, and would fold back as harsh, unrelated tones. So it runs
 * at four times the rate, and takes the curve's mean between samples in place of its value at them. The four phases of
 * the oversampled signal are kept as four blocks. */
#include "dsp/effects/common.h"
#include "dsp/sinc.h"

enum { PHASES = 4, TAPS = 24, LATENCY = TAPS - 1 };

#define CUTOFF 0.47 /* of the engine's rate */

/* A peak of this level keeps it at any drive, so that drive changes the tone more than the loudness. */
#define PIVOT 0.25

/* A block, after the end of the one before. */
typedef struct window {
    _Alignas(32) float samples[TAPS + SG_BLOCK];
} window;

typedef struct channel_state {
    window input;
    window driven; /* the last phase */
    window clipped[PHASES];
} channel_state;

typedef struct distortion {
    sg_effect_setup setup;
    sg_slope drive, wet, dry;
    float up[PHASES][TAPS];
    float down[PHASES][TAPS];
    channel_state channels[];
} distortion;

static size_t size(const sg_effect_setup *setup) {
    return sizeof(distortion) + setup->channels * sizeof(channel_state);
}

/* The second filter's middle lies between two taps, which with the mean's half a step makes LATENCY whole. */
static void init(void *state, const sg_effect_setup *setup) {
    enum { REACH = PHASES * TAPS / 2 };
    distortion *self = state;
    self->setup = *setup;
    float up[2 * REACH];
    float down[2 * REACH];
    sg_sinc_taps(CUTOFF / PHASES, REACH, 0, REACH, up);
    sg_sinc_taps(CUTOFF / PHASES, REACH, 0.5, REACH, down);
    for (uint32_t i = 0; i < 2 * REACH; i++) {
        self->up[i % PHASES][i / PHASES] = sg_sanitize(PHASES * up[i]);
        self->down[PHASES - 1 - i % PHASES][i / PHASES] = sg_sanitize(down[i]);
    }
}

static void set(void *state, const float *numbers, bool at_once) {
    distortion *self = state;
    double drive = sg_from_decibels(numbers[SG_DISTORTION_DRIVE_DB]);
    sg_aim(&self->drive, drive, at_once);
    sg_aim(&self->wet, numbers[SG_DISTORTION_WET] * sqrt(1 / (drive * drive) + PIVOT * PIVOT), at_once);
    sg_aim(&self->dry, numbers[SG_DISTORTION_DRY], at_once);
}

/* Returns where the next block goes. */
static float *slide(window *self) {
    memcpy(self->samples, self->samples + SG_BLOCK, TAPS * sizeof(float));
    return self->samples + TAPS;
}

static void run_channel(const distortion *self, channel_state *kept, float *samples) {
    const sg_effect_kernels *kernels = &self->setup.dsp->kernels.effects;
    const float *input = memcpy(slide(&kept->input), samples, SG_BLOCK * sizeof(float));
    float earlier[PHASES - 1][SG_BLOCK];
    float *driven[PHASES] = {earlier[0], earlier[1], earlier[2], slide(&kept->driven)};
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        float oversampled[SG_BLOCK] = {0};
        kernels->convolve(input, self->up[phase], TAPS, oversampled);
        kernels->blend(oversampled, self->drive, oversampled, sg_steady(0), driven[phase]);
        self->setup.dsp->kernels.sanitize_floats(driven[phase], SG_BLOCK);
    }
    float wet[SG_BLOCK] = {0};
    for (uint32_t phase = 0; phase < PHASES; phase++) {
        float *clipped = slide(&kept->clipped[phase]);
        kernels->saturate(phase > 0 ? driven[phase - 1] : driven[PHASES - 1] - 1, driven[phase], clipped);
        kernels->convolve(clipped, self->down[phase], TAPS, wet);
    }
    kernels->blend(input - LATENCY, self->dry, wet, self->wet, samples);
}

/* One silent block flushes both filters. */
static bool process(void *state, sg_planes *audio, const sg_planes *key) {
    (void)key;
    distortion *self = state;
    const bool silent = sg_is_silent(&self->setup, audio);
    for (uint32_t channel = 0; channel < self->setup.channels; channel = sg_next_channel(channel)) {
        run_channel(self, &self->channels[channel], audio->channels[channel]);
    }
    sg_take(&self->drive);
    sg_take(&self->wet);
    sg_take(&self->dry);
    return !silent;
}

const sg_effect_class sg_distortion_class = {size, init, set, process};
