#include "dsp/loudness.h"

#include "base/maths.h"
#include "dsp/dsp_private.h"

/* The standard gives its filters for 48 kHz alone. These are the analogue ones that they come from. */
static const double SHELF_HZ = 1681.974450955533;
static const double SHELF_Q = 0.7071752369554196;
static const double SHELF_GAIN = 1.584864701130855;
static const double SHELF_BAND_GAIN = 1.258720930232562;
static const double PASS_HZ = 38.13547087602444;
static const double PASS_Q = 0.5003270373238773;

static const double SURROUND_WEIGHT = 1.41;

/* A trapezoidal state-variable filter, as in effects/filter.c: floats hold its states well, however low its cut-off.
 * The last three are the shares of its outputs. */
typedef struct section {
    double hertz, q;
    double high, band, low;
} section;

static double step(const section *by, uint32_t rate, double *states, double in) {
    const double gain = sg_tan(SG_PI * by->hertz / rate);
    const double high = (in - (gain + 1 / by->q) * states[0] - states[1]) / (1 + gain * (gain + 1 / by->q));
    const double band = gain * high + states[0];
    const double low = gain * band + states[1];
    states[0] = gain * high + band;
    states[1] = gain * band + low;
    return by->high * high + by->band * band / by->q + by->low * low;
}

/* Each row is what the filters make of a 1 in that place. The standard's high-pass has a gain a little above 1. */
void sg_loudness_init(sg_loudness *meter, const sg_dsp *dsp, uint32_t rate) {
    const double gain = sg_tan(SG_PI * PASS_HZ / rate);
    const section shelf = {SHELF_HZ, SHELF_Q, SHELF_GAIN, SHELF_BAND_GAIN, 1};
    const section pass = {PASS_HZ, PASS_Q, 1 + gain * (gain + 1 / PASS_Q), 0, 0};
    *meter = (sg_loudness){.dsp = dsp};
    for (size_t row = 0; row < SG_LEAP_ROWS; row++) {
        double given[SG_LEAP_ROWS] = {0};
        double *states = given + SG_LANES;
        given[row] = 1;
        for (size_t i = 0; i < SG_LANES; i++) {
            meter->weighting.outputs[row * SG_LANES + i] =
                (float)step(&pass, rate, states + 2, step(&shelf, rate, states, given[i]));
        }
        for (size_t i = 0; i < SG_LEAP_STATES; i++) {
            meter->weighting.states[row * SG_LEAP_STATES + i] = (float)states[i];
        }
    }
}

/* The last pair of 5.1 and of 7.1 stands at the sides. */
double sg_loudness_run(sg_loudness *meter, const sg_planes *mix, uint32_t channels) {
    double sum = 0;
    for (uint32_t channel = 0; channel < channels; channel = sg_next_channel(channel)) {
        float *states = meter->states[channel];
        float energies[SG_LANES];
        meter->dsp->kernels.filtered_energy(&meter->weighting, mix->channels[channel], states, energies);
        for (size_t i = 0; i < SG_LEAP_STATES; i++) {
            states[i] = sg_sanitize(states[i]);
        }
        sum += (channel >= 2 && channel + 2 >= channels ? SURROUND_WEIGHT : 1) * sg_sum_lanes(energies);
    }
    return sum;
}
