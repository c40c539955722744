/* The functions of libm that bear on what is heard. Its own differ between platforms in their last bits, and these do
 * not: they use only the operations that IEEE 754 defines exactly. Each is good to about nine digits. */
#ifndef SG_BASE_MATHS_H
#define SG_BASE_MATHS_H

#define SG_PI 3.14159265358979323846

/* Exact for whole numbers. `x` is kept within -1000 to 1000. */
double sg_exp2(double x);

/* Exact for powers of two. `x` is above 0, and not denormal. */
double sg_log2(double x);

/* Of an angle of at most a million radians. */
double sg_sin(double angle);
double sg_cos(double angle);

static inline double sg_tan(double angle) {
    return sg_sin(angle) / sg_cos(angle);
}

/* From -pi to pi, and 0 at the origin. */
double sg_atan2(double y, double x);

static inline double sg_from_decibels(double decibels) {
    return sg_exp2(decibels * 0.16609640474436813);
}

#endif
