#include "support/tones.h"

#include <math.h>

#define TURN 6.28318530717958647692

tone fit_tone(const float *samples, size_t from, size_t to, double cycles) {
    double ss = 0;
    double sc = 0;
    double sy = 0;
    double cy = 0;
    double yy = 0;
    for (size_t i = from; i < to; i++) {
        double s = sin(TURN * cycles * (double)i);
        double c = cos(TURN * cycles * (double)i);
        ss += s * s;
        sc += s * c;
        sy += s * samples[i];
        cy += c * samples[i];
        yy += (double)samples[i] * samples[i];
    }
    double cc = (double)(to - from) - ss;
    double sine = (sy * cc - cy * sc) / (ss * cc - sc * sc);
    double cosine = (cy * ss - sy * sc) / (ss * cc - sc * sc);
    double fitted = sine * sy + cosine * cy;
    return (tone){hypot(sine, cosine), atan2(cosine, sine), 10 * log10(fabs(yy - fitted) / fitted)};
}

double level_db(const float *samples, size_t from, size_t to) {
    double energy = 0;
    for (size_t i = from; i < to; i++) {
        energy += (double)samples[i] * samples[i];
    }
    return 10 * log10(2 * energy / (double)(to - from));
}
