/* A channel strip: the filters, the panning and the sends between one source and the buses.
 *
 * Most voices have none, and their playheads pan straight into their bus. One that needs more is played into a row of
 * its own, at its level, and a strip takes it from there. A stereo source has two rows, which are panned already. */
#ifndef SG_MIXER_STRIP_H
#define SG_MIXER_STRIP_H

#include "dsp/binaural.h"
#include "dsp/playhead.h"
#include "mixer/panning.h"
#include "mixer/treatment.h"

typedef enum sg_panner { SG_PAN_FRONT, SG_PAN_SURROUND, SG_PAN_BINAURAL } sg_panner;

/* The gains of a mono row. Those of the speakers always hold its panning, since sends go by them. On headphones a
 * `binaural` share of the direct sound goes by the harmonics instead. */
typedef struct sg_strip_gains {
    float speakers[SG_MAX_CHANNELS];
    float binaural;
    float sends[SG_MAX_SENDS];
    sg_heading direction; /* for the harmonics */
} sg_strip_gains;

typedef struct sg_strip {
    sg_playhead *head;        /* null for music, and while its filters ring on after their source */
    struct sg_strip **holder; /* what points to it, which is cleared when it is taken back */
    uint16_t bus;
    uint8_t sides;
    uint8_t panner;
    uint8_t blocks;  /* that its gains will still move for */
    uint8_t sending; /* a bit for each send that is heard, or is to be */
    bool listed;
    uint16_t send_buses[SG_MAX_SENDS];
    sg_strip_gains gains;
    sg_butterworth filters[SG_CUTOFF_KINDS];
    sg_treatment goal;
    sg_heading heading;
} sg_strip;

/* What strips need to know of the engine. */
typedef struct sg_strip_setup {
    uint32_t rate;
    uint32_t channels;
    uint32_t ramp_blocks;
} sg_strip_setup;

/* Sets where it is to go in the next few milliseconds, or with `at_once` where it is. */
void sg_strip_aim(sg_strip *strip, const sg_strip_setup *setup, const sg_treatment *treatment, sg_panner panner,
                  sg_heading direction, bool at_once);

/* Of one that moves: its gains at the end of this block. sg_strip_arrive moves it there once the block is mixed. */
sg_strip_gains sg_strip_next_gains(const sg_strip *strip, const sg_strip_setup *setup);
void sg_strip_arrive(sg_strip *strip, const sg_strip_setup *setup, const sg_strip_gains *gains);

/* It does nothing that a playhead cannot do alone. */
static inline bool sg_strip_is_idle(const sg_strip *strip) {
    return !sg_butterworth_is_present(&strip->filters[SG_LOW_PASS]) && strip->panner == SG_PAN_FRONT &&
           !sg_butterworth_is_present(&strip->filters[SG_HIGH_PASS]) && strip->blocks == 0 &&
           sg_treatment_is_none(&strip->goal);
}

static inline bool sg_strip_rings(const sg_strip *strip) {
    return sg_butterworth_rings(&strip->filters[SG_LOW_PASS]) || sg_butterworth_rings(&strip->filters[SG_HIGH_PASS]);
}

#endif
