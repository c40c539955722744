#include "dsp/loudness.h"

#include "base/maths.h"
#include "dsp/kernels/pragmas.h"

#include <math.h>

/* The standard gives its filters for 48 kHz alone. These are the analogue ones that they come from. */
static const double SHELF_HZ = 1681.974450955533;
static const double SHELF_Q = 0.7071752369554196;
static const double SHELF_GAIN = 1.584864701130855;
static const double SHELF_BAND_GAIN = 1.258720930232562;
static const double PASS_HZ = 38.13547087602444;
static const double PASS_Q = 0.5003270373238773;

static const double SURROUND_WEIGHT = 1.41;

static double warp(double hertz, uint32_t rate) {
    return sg_tan(SG_PI * hertz / rate);
}

/* Returns what the zeros are to be divided by. */
static double place_poles(double k, double q, double *poles) {
    double whole = 1 + k / q + k * k;
    poles[0] = 2 * (k * k - 1) / whole;
    poles[1] = (1 - k / q + k * k) / whole;
    return whole;
}

void sg_loudness_init(sg_loudness *meter, uint32_t rate) {
    *meter = (sg_loudness){0};
    double k = warp(SHELF_HZ, rate);
    double whole = place_poles(k, SHELF_Q, meter->shelf_poles);
    double direct = meter->shelf_direct = (SHELF_GAIN + SHELF_BAND_GAIN * k / SHELF_Q + k * k) / whole;
    meter->shelf_inputs[0] = 2 * (k * k - SHELF_GAIN) / whole - meter->shelf_poles[0] * direct;
    meter->shelf_inputs[1] =
        (SHELF_GAIN - SHELF_BAND_GAIN * k / SHELF_Q + k * k) / whole - meter->shelf_poles[1] * direct;
    place_poles(warp(PASS_HZ, rate), PASS_Q, meter->pass_poles);
    meter->pass_inputs[0] = -2 - meter->pass_poles[0];
    meter->pass_inputs[1] = 1 - meter->pass_poles[1];
}

/* Each frame waits for the one before, so two channels take no longer than one. Compilers see that they fit one vector
 * only if they lie side by side, and their loop is not unrolled first. */
static double run_pair(sg_loudness *meter, uint32_t pair, const float *first, const float *second) {
    const sg_loudness by = *meter;
    double in[SG_BLOCK][2];
    double held[4][2];
    double sums[2] = {0, 0};
    memcpy(held, meter->memory[pair], sizeof held);
    for (uint32_t i = 0; i < SG_BLOCK; i++) {
        in[i][0] = first[i];
        in[i][1] = second[i];
    }
    for (uint32_t i = 0; i < SG_BLOCK; i++) {
        NOT_UNROLLED for (int side = 0; side < 2; side++) {
            const double shelf = held[0][side];
            const double pass = held[2][side];
            const double shelved = by.shelf_direct * in[i][side] + shelf;
            const double out = shelved + pass;
            held[0][side] = by.shelf_inputs[0] * in[i][side] + held[1][side] - by.shelf_poles[0] * shelf;
            held[1][side] = by.shelf_inputs[1] * in[i][side] - by.shelf_poles[1] * shelf;
            held[2][side] = by.pass_inputs[0] * shelved + held[3][side] - by.pass_poles[0] * pass;
            held[3][side] = by.pass_inputs[1] * shelved - by.pass_poles[1] * pass;
            sums[side] += out * out;
        }
    }
    for (int place = 0; place < 4; place++) {
        for (int side = 0; side < 2; side++) {
            meter->memory[pair][place][side] = fabs(held[place][side]) > SG_TINY ? held[place][side] : 0;
        }
    }
    return sums[0] + sums[1];
}

/* The centre's partner is the LFE, which is silent. The last pair of 5.1 and of 7.1 stands at the sides. */
double sg_loudness_run(sg_loudness *meter, const sg_planes *mix, uint32_t channels) {
    static const float silence[SG_BLOCK];
    double sum = 0;
    for (uint32_t first = 0; first < channels; first += 2) {
        double weight = first > 0 && first + 2 == channels ? SURROUND_WEIGHT : 1;
        sum += weight *
               run_pair(meter, first / 2, mix->channels[first], channels > 1 ? mix->channels[first + 1] : silence);
    }
    return sum;
}
