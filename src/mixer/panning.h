/* Where a voice is for those who listen: the laws of distance, direction and motion. They are pure, so diagnostics on
 * the control thread give what the renderer uses. Sums are in doubles, where the square of any float still fits. */
#ifndef SG_MIXER_PANNING_H
#define SG_MIXER_PANNING_H

#include "base/numbers.h"
#include "content/definitions.h"
#include "segue/space.h"

#include <float.h>
#include <math.h>

/* What a game can change about a voice. Gain and rate are still to be multiplied by the definition's. */
typedef struct sg_voice_params {
    segue_vec3 position;
    float gain;
    float rate;
    float pan;
    float min_distance; /* this and the next are 0 for the definition's */
    float max_distance;
    segue_vec3 velocity;
    segue_vec3 forward; /* 0 for one that faces every way */
} sg_voice_params;

typedef struct sg_listener {
    segue_vec3 position;
    segue_vec3 right; /* these three have a length of 1, and are at right angles */
    segue_vec3 up;
    segue_vec3 ahead;
    segue_vec3 velocity;
} sg_listener;

typedef struct sg_listeners {
    uint32_t present; /* a bit for each; the first is always there */
    sg_listener items[SEGUE_MAX_LISTENERS];
} sg_listeners;

#define SG_DEFAULT_LISTENERS ((sg_listeners){1, {{.right = {1, 0, 0}, .up = {0, 1, 0}, .ahead = {0, 0, -1}}}})

/* As a listener sees it. Its length is 1 for a sharp point, and falls to 0 for one that is all around. */
typedef struct sg_heading {
    float right;
    float up;
    float ahead;
} sg_heading;

typedef struct sg_bearing {
    sg_heading direction; /* for a flat sound, just its pan */
    float distance_gain;
} sg_bearing;

static inline bool sg_same_vector(segue_vec3 a, segue_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool sg_is_zero(segue_vec3 vector) {
    return sg_same_vector(vector, (segue_vec3){0});
}

static inline void sg_listeners_remove(sg_listeners *listeners, uint32_t index) {
    listeners->present &= ~(1U << index);
    listeners->items[index].velocity = (segue_vec3){0};
}

/* Turns a listener. False where the two directions are parallel, or one has no length. */
bool sg_listener_face(sg_listener *listener, segue_vec3 forward, segue_vec3 up);

const sg_listener *sg_find_nearest(const sg_listeners *listeners, const segue_vec3 *position);

static inline const sg_listener *sg_nearest_listener(const sg_listeners *listeners, const segue_vec3 *position) {
    return listeners->present == 1 ? listeners->items : sg_find_nearest(listeners, position);
}

typedef struct sg_offset {
    double x, y, z;
} sg_offset;

static inline sg_offset sg_offset_from(const sg_listener *listener, segue_vec3 to) {
    const segue_vec3 from = listener->position;
    return (sg_offset){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static inline double sg_along(sg_offset offset, segue_vec3 axis) {
    return offset.x * axis.x + offset.y * axis.y + offset.z * axis.z;
}

static inline double sg_square_of(sg_offset offset) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

/* For a distance below `farthest`. */
static inline double sg_rolloff(const sg_sound_def *sound, double distance, double closest, double farthest) {
    const double beyond = SG_MAX(distance - closest, 0);
    if (sound->spatial.rolloff == SG_ROLLOFF_INVERSE) {
        const double fade = SG_MIN(10 * (1 - distance / farthest), 1);
        return beyond > 0 ? fade * closest / (closest + sound->spatial.rolloff_factor * beyond) : fade;
    }
    const double nearness =
        beyond > 0 && sound->spatial.rolloff != SG_ROLLOFF_NONE ? 1 - beyond / (farthest - closest) : 1;
    return sound->spatial.rolloff == SG_ROLLOFF_SQUARED ? nearness * nearness : nearness;
}

/* Of a voice, or a part of one, that is at `position`. Only with `around` is more of its direction found than how far
 * it is to the right, which is all that stereo needs. */
static inline sg_bearing sg_bearing_of(const sg_sound_def *sound, const sg_voice_params *params, segue_vec3 position,
                                       const sg_listeners *listeners, bool around) {
    if (sound->spatial.mode == SG_SPATIAL_NONE) {
        return (sg_bearing){{.right = params->pan}, 1};
    }
    const sg_listener *listener = sg_nearest_listener(listeners, &params->position);
    const sg_offset offset = sg_offset_from(listener, position);
    const double square = sg_square_of(offset);
    const double closest = params->min_distance > 0 ? params->min_distance : sound->spatial.min_distance;
    const double farthest = params->max_distance > 0 ? params->max_distance : sound->spatial.max_distance;
    if (square >= farthest * farthest) {
        return (sg_bearing){.distance_gain = 0};
    }
    const double distance = sqrt(square);
    const double radius = SG_MAX(SG_MAX(distance, closest), DBL_MIN);
    const double right = sg_along(offset, listener->right) / radius;
    return (sg_bearing){{(float)SG_CLAMP(right, -1, 1), around ? (float)(sg_along(offset, listener->up) / radius) : 0,
                         around ? (float)(sg_along(offset, listener->ahead) / radius) : 0},
                        (float)sg_rolloff(sound, distance, closest, farthest)};
}

/* The value of `distance`, `speed` or `angle` for a voice. */
float sg_measure(uint32_t parameter, const sg_voice_params *params, const sg_listeners *listeners);

/* What motion multiplies the rate of a point by, from a quarter to 4. */
float sg_doppler(const sg_sound_def *sound, const sg_voice_params *params, const sg_listeners *listeners,
                 double speed_of_sound);

static inline bool sg_has_doppler(const sg_sound_def *sound) {
    return sound->spatial.doppler > 0 && sound->spatial.mode == SG_SPATIAL_POINT;
}

typedef struct sg_sides {
    float left;
    float right;
} sg_sides;

static inline sg_sides sg_pan(bool stereo, float pan, float gain) {
    if (stereo) {
        return (sg_sides){gain * (1 - SG_MAX(pan, 0)), gain * (1 + SG_MIN(pan, 0))};
    }
    return (sg_sides){gain * sqrtf((1 - pan) / 2), gain * sqrtf((1 + pan) / 2)};
}

/* The gains of 6 or 8 channels, whose squares add up to 1. */
void sg_pan_around(sg_heading direction, uint32_t channels, float *gains);

static inline float sg_rate_of(const sg_sound_def *sound, const sg_voice_params *params, const sg_listeners *listeners,
                               double speed_of_sound) {
    double rate =
        sound->rate * params->rate * (sg_has_doppler(sound) ? sg_doppler(sound, params, listeners, speed_of_sound) : 1);
    return (float)SG_CLAMP(rate, SG_MIN_RATE, SG_MAX_RATE);
}

#endif
