/* The gain is a line across each short segment, and both of its ends are low enough for every sample in the segment.
 * After an overshoot it is held for longer than half a cycle of the lowest note, so a steady tone gets a steady gain.
 */
#include "dsp/limiter.h"

#include "base/numbers.h"

#include <math.h>

enum {
    SEGMENT = 16,
    SEGMENTS_AHEAD = 4,
    LATENCY = SEGMENTS_AHEAD * SEGMENT,
    SEGMENTS = SG_BLOCK / SEGMENT,
    HOLD_MS = 60,
    RELEASE_MS = 250,
};

/* Far enough below 1 that no rounding passes it. */
#define CEILING 0.999F

/* A peak that needs no more than this much of the gain above the present one renews the hold. */
#define NEARLY 1.02F

struct sg_limiter {
    sg_planes blocks[2]; /* the newest and the one before it, in turn */
    const sg_dsp *dsp;
    size_t newest;
    uint32_t channels;
    bool enabled;
    atomic_bool delays;
    float gain;
    float rise; /* for each segment of the release */
    uint32_t hold_left;
    uint32_t hold_segments;
    uint32_t release_segments;
};

sg_limiter *sg_limiter_create(sg_heap *heap, const sg_dsp *dsp, uint32_t rate, uint32_t channels, bool enabled) {
    sg_limiter *limiter = SG_NEW(heap, sg_limiter, 1);
    if (limiter) {
        limiter->dsp = dsp;
        limiter->channels = channels;
        limiter->enabled = enabled;
        atomic_init(&limiter->delays, enabled);
        limiter->gain = 1;
        limiter->hold_segments = rate * HOLD_MS / (1000 * SEGMENT);
        limiter->release_segments = rate * RELEASE_MS / (1000 * SEGMENT);
    }
    return limiter;
}

void sg_limiter_destroy(sg_heap *heap, sg_limiter *limiter) {
    sg_free(heap, limiter);
}

void sg_limiter_enable(sg_limiter *limiter, bool enabled) {
    limiter->enabled = enabled;
}

uint32_t sg_limiter_latency(const sg_limiter *limiter) {
    return atomic_load(&limiter->delays) ? LATENCY : 0;
}

static void interleave(const sg_planes *block, size_t channels, size_t from, size_t frames, float *restrict out) {
    if (channels == 2) { /* which compilers turn into vector code */
        for (size_t i = 0; i < frames; i++) {
            out[2 * i] = block->front.left[from + i];
            out[2 * i + 1] = block->front.right[from + i];
        }
        return;
    }
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < frames; i++) {
            out[channels * i + channel] = block->channels[channel][from + i];
        }
    }
}

static float gain_allowed(const float *segment, size_t channels) {
    float peak = 0;
    for (size_t i = 0; i < channels * SEGMENT; i++) {
        peak = SG_MAX(peak, fabsf(segment[i]));
    }
    return peak > 1 ? CEILING / peak : 1;
}

/* The gain at the end of a segment, given what it and the segments ahead allow. */
static float next_gain(sg_limiter *limiter, const float *allowed) {
    float gain = SG_MIN(limiter->hold_left ? limiter->gain : limiter->gain + limiter->rise, allowed[0]);
    bool pressed = false;
    for (size_t ahead = 1; ahead <= SEGMENTS_AHEAD; ahead++) {
        float excess = SG_MAX(limiter->gain - allowed[ahead], 0);
        gain = SG_MIN(gain, allowed[ahead] + excess * (float)(ahead - 1) / (float)ahead);
        pressed = pressed || (allowed[ahead] < 1 && allowed[ahead] <= gain * NEARLY);
    }
    if (pressed) {
        limiter->hold_left = limiter->hold_segments;
        limiter->rise = (1 - gain) / (float)limiter->release_segments;
    } else if (limiter->hold_left) {
        limiter->hold_left--;
    }
    return gain;
}

static uint32_t turn_down(sg_limiter *limiter, float *out) {
    size_t channels = limiter->channels;
    float pending[SG_MAX_CHANNELS * LATENCY];
    float allowed[SEGMENTS + SEGMENTS_AHEAD];
    interleave(&limiter->blocks[limiter->newest], channels, SG_BLOCK - LATENCY, LATENCY, pending);
    for (size_t i = 0; i < SG_COUNT(allowed); i++) {
        const float *segment =
            i < SEGMENTS ? out + channels * SEGMENT * i : pending + channels * SEGMENT * (i - SEGMENTS);
        allowed[i] = limiter->enabled ? gain_allowed(segment, channels) : 1;
    }
    uint32_t turned_down = 0;
    for (size_t segment = 0; segment < SEGMENTS; segment++) {
        float from = limiter->gain;
        limiter->gain = next_gain(limiter, allowed + segment);
        for (int i = 0; i < SEGMENT; i++) {
            float gain = from + (limiter->gain - from) * ((float)i / SEGMENT);
            for (size_t channel = 0; channel < channels; channel++) {
                *out++ *= gain;
            }
            turned_down += gain < 1;
        }
    }
    return turned_down;
}

/* Looking ahead begins by going back in time, which would be a step. */
static void fade_to_delayed(const sg_planes *direct, size_t channels, float *out) {
    for (size_t i = 0; i < SG_BLOCK; i++) {
        for (size_t channel = 0; channel < channels; channel++, out++) {
            *out += (direct->channels[channel][i] - *out) * (1 - (float)i / SG_BLOCK);
        }
    }
}

uint32_t sg_limiter_run(sg_limiter *limiter, const sg_planes *mix, float *out) {
    uint32_t channels = limiter->channels;
    const sg_planes *previous = &limiter->blocks[limiter->newest];
    limiter->newest ^= 1;
    sg_planes *newest = sg_clear_planes(&limiter->blocks[limiter->newest], channels);
    sg_signal_level level = {0};
    sg_add_planes(limiter->dsp, mix, channels, NULL, 1, newest, &level);
    bool delays = atomic_load_explicit(&limiter->delays, memory_order_relaxed);
    if (!limiter->enabled && !delays) {
        interleave(newest, channels, 0, SG_BLOCK, out);
        return 0;
    }
    interleave(previous, channels, SG_BLOCK - LATENCY, LATENCY, out);
    interleave(newest, channels, 0, SG_BLOCK - LATENCY, out + (size_t)channels * LATENCY);
    if (!delays) {
        fade_to_delayed(newest, channels, out);
        atomic_store(&limiter->delays, true);
    }
    return level.peak > 1 || limiter->gain < 1 ? turn_down(limiter, out) : 0;
}
