/* Each reduces its argument to a short interval, and sums a Taylor series there. */
#include "base/maths.h"

#include "base/numbers.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define LN_2 0.69314718055994530942
#define ROOT_2 1.41421356237309504880

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

static double nearest_whole(double x) {
    return (double)(int32_t)(x + copysign(0.5, x));
}

static double polynomial(const double *coefficients, size_t count, double x) {
    double sum = coefficients[count - 1];
    for (size_t i = count - 1; i-- > 0;) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

/* In pairs of terms that do not wait for each other, since every curve on pitch waits for this. */
static double exponential(double x) {
    const double square = x * x;
    const double fourth = square * square;
    const double low = (1 + x) + square * (1.0 / 2 + x * (1.0 / 6));
    const double high = (1.0 / 24 + x * (1.0 / 120)) + square * (1.0 / 720 + x * (1.0 / 5040));
    return low + fourth * (high + fourth * (1.0 / 40320));
}

double sg_exp2(double x) {
    x = SG_CLAMP(x, -1000, 1000);
    double whole = nearest_whole(x);
    uint64_t bits = (uint64_t)((int32_t)whole + EXPONENT_BIAS) << MANTISSA_BITS;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power * exponential((x - whole) * LN_2);
}

double sg_log2(double x) {
    static const double series[] = {2, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11};
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < ROOT_2 / 2) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent + ratio * polynomial(series, SG_COUNT(series), ratio * ratio) / LN_2;
}

double sg_sin(double angle) {
    static const double series[] = {
        1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
    double half_turns = nearest_whole(angle / SG_PI);
    double rest = angle - half_turns * SG_PI;
    double sine = rest * polynomial(series, SG_COUNT(series), rest * rest);
    return (int32_t)half_turns % 2 ? -sine : sine;
}

double sg_cos(double angle) {
    return sg_sin(SG_PI / 2 - angle);
}

/* For 0 to 1. Halving the angle twice brings it below 0.2. */
static double arc_tangent(double x) {
    static const double series[] = {4, -4.0 / 3, 4.0 / 5, -4.0 / 7, 4.0 / 9, -4.0 / 11, 4.0 / 13};
    x /= 1 + sqrt(1 + x * x);
    x /= 1 + sqrt(1 + x * x);
    return x * polynomial(series, SG_COUNT(series), x * x);
}

double sg_atan2(double y, double x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    bool steep = fabs(y) > fabs(x);
    double angle = steep ? SG_PI / 2 - arc_tangent(fabs(x / y)) : arc_tangent(fabs(y / x));
    angle = x < 0 ? SG_PI - angle : angle;
    return y < 0 ? -angle : angle;
}
