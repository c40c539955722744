/* The kernels for one instruction set, and the filter tables that they share. Every set gives the same bytes. */
#ifndef SG_DSP_DSP_H
#define SG_DSP_DSP_H

#include "base/heap.h"

#include <string.h>

enum { SG_BLOCK = 128 };

/* One block of stereo. */
typedef struct sg_block {
    _Alignas(64) float left[SG_BLOCK];
    float right[SG_BLOCK];
} sg_block;

/* The channels in the order of a WAV file. Stereo has the first two, and 5.1 the first six. */
enum {
    SG_FRONT_LEFT,
    SG_FRONT_RIGHT,
    SG_CENTRE,
    SG_LFE,
    SG_BACK_LEFT,
    SG_BACK_RIGHT,
    SG_SIDE_LEFT,
    SG_SIDE_RIGHT,
    SG_MAX_CHANNELS
};

/* Skips the LFE, which is silent and stays so. */
static inline uint32_t sg_next_channel(uint32_t channel) {
    return channel + 1 == SG_LFE ? channel + 2 : channel + 1;
}

/* One block of as many channels as the engine has. The planes past those are never read. */
typedef union sg_planes {
    sg_block front;
    float channels[SG_MAX_CHANNELS][SG_BLOCK];
} sg_planes;

static inline sg_planes *sg_clear_planes(sg_planes *planes, uint32_t channels) {
    return memset(planes, 0, channels * sizeof planes->channels[0]);
}

#define SG_TINY 0x1p-50F
#define SG_HUGE 0x1p50F

/* Zero for what is tiny or no number, and a limit on what is huge. The product of two such values is neither denormal,
 * which is slow, nor infinite. */
static inline float sg_sanitize(float value) {
    float limited = value > SG_HUGE ? SG_HUGE : value < -SG_HUGE ? -SG_HUGE : value;
    return value >= SG_TINY || value <= -SG_TINY ? limited : 0;
}

/* Immutable once made, so any thread may use it. */
typedef struct sg_dsp sg_dsp;

/* `cpu` names a set; null picks the fastest that this processor runs. */
segue_status sg_dsp_create(sg_heap *heap, const char *cpu, sg_dsp **dsp, segue_error *error);
const char *sg_dsp_name(const sg_dsp *dsp);
void sg_dsp_destroy(sg_heap *heap, sg_dsp *dsp);

/* The largest magnitude and the sum of squares seen so far. */
typedef struct sg_signal_level {
    float peak;
    float energy;
} sg_signal_level;

/* Adds `from`, sanitized, to `to` and measures what was added. `gains` has one gain for each frame, or is null for
 * `gain`.
 */
void sg_add_planes(const sg_dsp *dsp, const sg_planes *from, uint32_t channels, const float *gains, float gain,
                   sg_planes *to, sg_signal_level *level);

#endif
