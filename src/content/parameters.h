/* What parameters, curves and conditions mean. All of it is pure, so any thread may ask. */
#ifndef SG_CONTENT_PARAMETERS_H
#define SG_CONTENT_PARAMETERS_H

#include "base/numbers.h"
#include "content/definitions.h"

static inline uint32_t sg_parameter_count(const sg_profile *profile) {
    return SG_OWN_PARAMETERS + profile->parameter_count;
}

/* Those that every profile has. */
extern const sg_parameter_def sg_own_parameters[SG_OWN_PARAMETERS];

static inline const sg_parameter_def *sg_parameter_at(const sg_profile *profile, uint32_t index) {
    return index < SG_OWN_PARAMETERS ? &sg_own_parameters[index] : &profile->parameters[index - SG_OWN_PARAMETERS];
}

/* SG_NONE if there is none. */
uint32_t sg_parameter_named(const sg_profile *profile, const char *name);

/* The engine works these out for each voice. */
static inline bool sg_parameter_is_measured(uint32_t index) {
    return index < SG_PARAMETER_OCCLUSION;
}

/* The nearest value that the parameter can have. A label that its `only` leaves out gives the one it starts at. */
static inline float sg_parameter_clamp(const sg_parameter_def *parameter, float value) {
    double kept = SG_CLAMP(value, parameter->min, parameter->max);
    if (parameter->label_count == 0) {
        return (float)kept;
    }
    uint32_t label = (uint32_t)(kept + 0.5) % SG_MAX_LABELS;
    return parameter->absent_bits[label / 64] >> label % 64 & 1 ? (float)parameter->initial : (float)label;
}

double sg_curve_at(const sg_curve_def *curve, double x);

bool sg_condition_holds(const sg_condition_def *condition, float value);

#endif
