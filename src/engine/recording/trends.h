/* Floats in few bytes, with no loss. Nearly all of a busy game's commands move voices, a little each tick. So a float
 * is stored as its residual: its distance from where the last two values of its kind were heading.
 *
 * Up to three floats are a byte with the lengths of their residuals, and then those. The lengths vary at random, and
 * are so written and read without a branch. */
#ifndef SG_ENGINE_RECORDING_TRENDS_H
#define SG_ENGINE_RECORDING_TRENDS_H

#include <stdint.h>
#include <string.h>

/* A residual has 0 to 4 bytes, but all four are written and read. */
enum { SG_RESIDUAL_BYTES = 4, SG_RESIDUAL_LENGTHS = SG_RESIDUAL_BYTES + 1 };

/* The bits of a float's last two values. */
typedef struct sg_trend {
    uint32_t last;
    uint32_t before;
} sg_trend;

/* A record's floats take one trend after another. */
typedef struct sg_trend_run {
    sg_trend *trends;
    uint32_t mask;
    uint32_t next;
} sg_trend_run;

static inline uint32_t sg_expected_bits(const sg_trend *trend) {
    return 2 * trend->last - trend->before;
}

/* It has its sign in the lowest bit, so that a small one of either sign is short. */
static inline uint32_t sg_residual_of(sg_trend_run *run, float number) {
    sg_trend *trend = &run->trends[run->next++ & run->mask];
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    const uint32_t step = bits - sg_expected_bits(trend);
    *trend = (sg_trend){bits, trend->last};
    return step << 1 ^ (0 - (step >> 31));
}

static inline float sg_float_of_residual(sg_trend_run *run, uint32_t residual) {
    sg_trend *trend = &run->trends[run->next++ & run->mask];
    const uint32_t bits = (residual >> 1 ^ (0 - (residual & 1))) + sg_expected_bits(trend);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    *trend = (sg_trend){bits, trend->last};
    return number;
}

static inline uint8_t *sg_put_floats(uint8_t *start, sg_trend_run *run, const float *numbers, uint32_t count) {
    uint8_t *at = start + 1;
    uint32_t lengths = 0;
    for (uint32_t i = 0, place = 1; i < count; i++, place *= SG_RESIDUAL_LENGTHS) {
        const uint32_t residual = sg_residual_of(run, numbers[i]);
        const uint32_t length =
            (uint32_t)((residual > 0) + (residual > 0xFF) + (residual > 0xFFFF) + (residual > 0xFFFFFF));
        for (uint32_t byte = 0; byte < SG_RESIDUAL_BYTES; byte++) {
            at[byte] = (uint8_t)(residual >> 8 * byte);
        }
        at += length;
        lengths += length * place;
    }
    *start = (uint8_t)lengths;
    return at;
}

static inline const uint8_t *sg_get_floats(const uint8_t *at, sg_trend_run *run, float *numbers, uint32_t count) {
    static const uint32_t masks[SG_RESIDUAL_LENGTHS] = {0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF};
    for (uint32_t i = 0, lengths = *at++; i < count; i++, lengths /= SG_RESIDUAL_LENGTHS) {
        const uint32_t bytes = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
        numbers[i] = sg_float_of_residual(run, bytes & masks[lengths % SG_RESIDUAL_LENGTHS]);
        at += lengths % SG_RESIDUAL_LENGTHS;
    }
    return at;
}

#endif
