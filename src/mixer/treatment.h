/* The filters and the sends of a sound or of music, as its fields and its curves give them. */
#ifndef SG_MIXER_TREATMENT_H
#define SG_MIXER_TREATMENT_H

#include "base/numbers.h"
#include "content/definitions.h"
#include "dsp/butterworth.h"
#include "mixer/ramp.h"

/* All zeros for none. */
typedef struct sg_treatment {
    float hertz[SG_CUTOFF_KINDS]; /* 0 for a filter that is absent */
    float sends[SG_MAX_SENDS];
    uint16_t buses[SG_MAX_SENDS];
} sg_treatment;

static inline sg_treatment sg_treatment_sending(const sg_send_def *sends, uint32_t count) {
    sg_treatment treatment = {0};
    for (uint32_t i = 0; i < count; i++) {
        treatment.sends[i] = (float)sends[i].gain;
        treatment.buses[i] = (uint16_t)sends[i].bus_index;
    }
    return treatment;
}

/* Of several filters the narrowest holds. */
static inline void sg_treat_with_filters(sg_treatment *treatment, double lowpass_hz, double highpass_hz) {
    float *hertz = treatment->hertz;
    if (lowpass_hz > 0 && (float)lowpass_hz < SG_NO_LOWPASS &&
        (hertz[SG_LOW_PASS] == 0 || lowpass_hz < hertz[SG_LOW_PASS])) {
        hertz[SG_LOW_PASS] = (float)lowpass_hz;
    }
    hertz[SG_HIGH_PASS] = SG_MAX(hertz[SG_HIGH_PASS], highpass_hz > 0 ? (float)SG_MAX(highpass_hz, 1) : 0);
}

/* Takes the value of a curve, if its target is a filter or a send. */
static inline void sg_treat_with_curve(sg_treatment *treatment, const sg_curve_def *curve, double value) {
    if (curve->target_kind == SG_TARGET_LOWPASS) {
        sg_treat_with_filters(treatment, SG_MAX(value, SG_LOWEST_LOWPASS), 0);
    } else if (curve->target_kind == SG_TARGET_HIGHPASS) {
        sg_treat_with_filters(treatment, 0, value);
    }
    for (uint32_t i = 0; curve->target_kind == SG_TARGET_SEND && i < SG_MAX_SENDS; i++) {
        const double send = treatment->sends[i] * (treatment->buses[i] == curve->target_index ? value : 1);
        treatment->sends[i] = send < SG_TINY_GAIN ? 0 : (float)SG_MIN(send, SG_MAX_GAIN * SG_MAX_GAIN);
    }
}

static inline bool sg_treatment_is_none(const sg_treatment *treatment) {
    float sum = treatment->hertz[SG_LOW_PASS] + treatment->hertz[SG_HIGH_PASS];
    for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
        sum += treatment->sends[i];
    }
    return sum == 0;
}

static inline bool sg_same_treatment(const sg_treatment *a, const sg_treatment *b) {
    bool same = a->hertz[SG_LOW_PASS] == b->hertz[SG_LOW_PASS] && a->hertz[SG_HIGH_PASS] == b->hertz[SG_HIGH_PASS];
    for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
        same = same && a->sends[i] == b->sends[i] && a->buses[i] == b->buses[i];
    }
    return same;
}

#endif
