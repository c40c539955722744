/* The rules for parameters, and for the curves and conditions of any document. Each passes over unread values. */
#ifndef SG_CONTENT_CHECK_CURVES_H
#define SG_CONTENT_CHECK_CURVES_H

#include "content/references.h"

/* Also settles each one's `max` and `initial`. */
void sg_check_parameters(const sg_location *file, sg_profile *profile);

/* For the target of a curve: works out its kind, and checks the points against that. */
void sg_check_curve(const sg_reference *target);

/* For linked music: of what the engine measures, it has only an age. */
void sg_check_music_curves(const sg_location *file, const sg_music_def *music);

/* Finds the bus, if the target is a send. */
void sg_resolve_send(const sg_reference *target, const sg_profile *profile);

/* Finds a parameter, and for a condition its labels too. */
void sg_resolve_parameter(const sg_reference *reference, const sg_profile *profile);

#endif
