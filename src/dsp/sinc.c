/* Series stand in for libm, whose last bits differ between platforms. */
#include "dsp/sinc.h"

#include <math.h>

#define PI 3.14159265358979323846
#define KAISER_BETA 10.06

enum { SERIES_TERMS = 22, LAST_POINT = SG_SINC_ZEROS * SG_SINC_DENSITY };

/* For angles from 0 to pi. */
static double sine(double angle) {
    double sum = 1;
    for (int k = SERIES_TERMS; k > 0; k--) {
        sum = 1 - sum * (angle * angle / (2 * k * (2 * k + 1)));
    }
    return angle * sum;
}

/* The modified Bessel function I0, of the root of `square`. */
static double bessel(double square) {
    double sum = 1;
    for (int k = SERIES_TERMS; k > 0; k--) {
        sum = 1 + sum * (square / (4 * k * k));
    }
    return sum;
}

void sg_sinc_init(sg_sinc *sinc) {
    double arch[SG_SINC_DENSITY];
    for (int i = 0; i < SG_SINC_DENSITY; i++) {
        arch[i] = sine(PI * i / SG_SINC_DENSITY);
    }
    const double middle = bessel(KAISER_BETA * KAISER_BETA);
    *sinc = (sg_sinc){.points = {[1] = 1}};
    for (int i = 1; i < LAST_POINT; i++) {
        double across = (double)i / LAST_POINT;
        double window = bessel(KAISER_BETA * KAISER_BETA * (1 - across * across)) / middle;
        double wave = i / SG_SINC_DENSITY % 2 ? -arch[i % SG_SINC_DENSITY] : arch[i % SG_SINC_DENSITY];
        sinc->points[i + 1] = (float)(window * wave * SG_SINC_DENSITY / (PI * i));
    }
    sinc->points[0] = sinc->points[2];
}

uint32_t sg_sinc_reach(double cutoff) {
    return 4 * (uint32_t)ceil(SG_SINC_ZEROS / (2 * cutoff) / 4);
}

/* The cubic through the four nearest points. */
static double value_at(const sg_sinc *sinc, double point) {
    if (point >= LAST_POINT) {
        return 0;
    }
    const float *near = sinc->points + (int)point;
    double t = point - (int)point;
    double outer = ((t + 1) * near[3] - (t - 2) * near[0]) * t * (t - 1);
    double inner = ((t - 1) * near[1] - t * near[2]) * (t + 1) * (t - 2);
    return outer * (1.0 / 6) + inner * 0.5;
}

void sg_sinc_taps(const sg_sinc *sinc, double cutoff, double fraction, float *taps, size_t stride) {
    int reach = (int)sg_sinc_reach(cutoff);
    for (int frame = 1 - reach; frame <= reach; frame++, taps += stride) {
        *taps = (float)(2 * cutoff * value_at(sinc, fabs(frame - fraction) * (2 * cutoff * SG_SINC_DENSITY)));
    }
}
