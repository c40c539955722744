#include "content/parameters.h"

#include "base/maths.h"
#include "base/numbers.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* No octave reaches down to 0 Hz, so a curve of frequencies starts from here. */
enum { LOWEST_HERTZ = 10 };

const sg_parameter_def sg_own_parameters[SG_OWN_PARAMETERS] = {[SG_PARAMETER_DISTANCE] = {"distance", .max = FLT_MAX},
                                                               [SG_PARAMETER_SPEED] = {"speed", .max = FLT_MAX},
                                                               [SG_PARAMETER_AGE] = {"age", .max = FLT_MAX},
                                                               [SG_PARAMETER_ANGLE] = {"angle", .max = 180},
                                                               [SG_PARAMETER_OCCLUSION] = {"occlusion", .max = 1}};

uint32_t sg_parameter_named(const sg_profile *profile, const char *name) {
    for (uint32_t index = 0; index < sg_parameter_count(profile); index++) {
        if (strcmp(sg_parameter_at(profile, index)->name, name) == 0 && !sg_parameter_at(profile, index)->removed) {
            return index;
        }
    }
    return SG_NONE;
}

/* A rising and a falling curve of equal power are a sine and a cosine, whose squares add up to 1. */
static double bend(sg_curve_shape shape, double share, bool rising) {
    if (shape == SG_SHAPE_EQUAL_POWER) {
        return rising ? sg_sin(share * SG_PI / 2) : 1 - sg_cos(share * SG_PI / 2);
    }
    return shape == SG_SHAPE_SMOOTH ? share * share * (3 - 2 * share) : share;
}

double sg_curve_at(const sg_curve_def *curve, double x) {
    const sg_point *to = curve->points;
    const sg_point *last = to + curve->point_count - 1;
    if (x <= to->x || x >= last->x) {
        return x <= to->x ? to->y : last->y;
    }
    while (to->x < x) {
        to++;
    }
    const sg_point *from = to - 1;
    if (from->y == to->y) {
        return to->y;
    }
    double share = bend(curve->shape, (x - from->x) / (to->x - from->x), to->y > from->y);
    if (curve->in_octaves) {
        double start = SG_MAX(from->y, LOWEST_HERTZ);
        return start * sg_exp2(share * sg_log2(SG_MAX(to->y, LOWEST_HERTZ) / start));
    }
    return from->y + (to->y - from->y) * share;
}

/* In floats, so that a value which is written as the end of the range lies on it. */
bool sg_condition_holds(const sg_condition_def *condition, float value) {
    if (condition->label_count > 0) {
        uint32_t label = (uint32_t)value % SG_MAX_LABELS;
        return condition->label_bits[label / 64] >> label % 64 & 1;
    }
    return value >= (float)condition->least && value <= (float)condition->most;
}
