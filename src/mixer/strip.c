#include "mixer/strip.h"

/* A send that a reload gives to another bus first fades out of the old one. */
static sg_strip_gains goal_of(const sg_strip *strip, const sg_strip_setup *setup) {
    sg_strip_gains goal = {.binaural = strip->panner == SG_PAN_BINAURAL ? 1.0F : 0.0F, .direction = strip->heading};
    if (strip->panner == SG_PAN_SURROUND) {
        sg_pan_around(strip->heading, setup->channels, goal.speakers);
    } else {
        const sg_sides sides = sg_pan(false, strip->heading.right, 1);
        goal.speakers[SG_FRONT_LEFT] = sides.left;
        goal.speakers[SG_FRONT_RIGHT] = sides.right;
    }
    for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
        goal.sends[i] = strip->send_buses[i] == strip->goal.buses[i] ? strip->goal.sends[i] : 0;
    }
    return goal;
}

static bool reroute_silent_sends(sg_strip *strip) {
    bool rerouted = false;
    for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
        if (strip->gains.sends[i] == 0 && strip->send_buses[i] != strip->goal.buses[i]) {
            strip->send_buses[i] = strip->goal.buses[i];
            rerouted = true;
        }
    }
    return rerouted;
}

static void note_sends(sg_strip *strip) {
    uint32_t sending = 0;
    for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
        sending |= (uint32_t)(strip->gains.sends[i] + strip->goal.sends[i] > 0) << i;
    }
    strip->sending = (uint8_t)sending;
}

void sg_strip_aim(sg_strip *strip, const sg_strip_setup *setup, const sg_treatment *treatment, sg_panner panner,
                  sg_heading direction, bool at_once) {
    for (sg_cutoff_kind pass = SG_LOW_PASS; pass < SG_CUTOFF_KINDS; pass++) {
        if (at_once || treatment->hertz[pass] != strip->goal.hertz[pass]) {
            sg_butterworth_tune(&strip->filters[pass], pass, treatment->hertz[pass], setup->rate, at_once);
        }
    }
    strip->goal = *treatment;
    strip->panner = (uint8_t)panner;
    strip->heading = direction;
    strip->blocks = at_once ? 0 : (uint8_t)setup->ramp_blocks;
    if (at_once) {
        memcpy(strip->send_buses, treatment->buses, sizeof strip->send_buses);
        strip->gains = goal_of(strip, setup);
    } else {
        reroute_silent_sends(strip);
    }
    note_sends(strip);
}

static float between(float from, float to, float share) {
    return sg_sanitize(from + (to - from) * share);
}

sg_strip_gains sg_strip_next_gains(const sg_strip *strip, const sg_strip_setup *setup) {
    const sg_strip_gains *now = &strip->gains;
    sg_strip_gains next = goal_of(strip, setup);
    if (strip->blocks > 1) {
        const float share = 1 / (float)strip->blocks;
        for (uint32_t channel = 0; channel < setup->channels; channel++) {
            next.speakers[channel] = between(now->speakers[channel], next.speakers[channel], share);
        }
        for (uint32_t i = 0; i < SG_MAX_SENDS; i++) {
            next.sends[i] = between(now->sends[i], next.sends[i], share);
        }
        next.binaural = between(now->binaural, next.binaural, share);
        next.direction = (sg_heading){between(now->direction.right, next.direction.right, share),
                                      between(now->direction.up, next.direction.up, share),
                                      between(now->direction.ahead, next.direction.ahead, share)};
    }
    return next;
}

void sg_strip_arrive(sg_strip *strip, const sg_strip_setup *setup, const sg_strip_gains *gains) {
    strip->gains = *gains;
    if (--strip->blocks == 0) {
        strip->blocks = reroute_silent_sends(strip) ? (uint8_t)setup->ramp_blocks : 0;
        note_sends(strip);
    }
}
