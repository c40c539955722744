/* A block is filtered whole, with silence on both sides, and what runs past its end is kept and added to the next. So
 * an output holds two short rows and no history of the harmonics, and costs nothing once those have been played. */
#include "dsp/binaural.h"

#include "base/numbers.h"
#include "dsp/dsp_private.h"
#include "dsp/sinc.h"

#include <math.h>

static const char *const KEMAR[SG_HARMONICS] = {
#include "dsp/kemar.inc"
};

enum {
    STEP = SG_WEIGHED_FRAMES,
    REACH = 16,                /* of the sinc that brings a head to another rate, in frames of the lower rate */
    LONGEST_REACH = REACH * 8, /* in taps of the head */
};

struct sg_binaural {
    _Alignas(64) float input[SG_HARMONICS][STEP + SG_BLOCK + STEP];
    uint64_t head; /* a digest */
    uint32_t rate;
    uint32_t taps;   /* a multiple of SG_SPAN */
    uint32_t frames; /* that a block becomes; a multiple of STEP */
    bool fed;        /* there is input */
    float *filters;  /* last tap first */
    float *sums;     /* the even harmonics, and then the odd ones */
    float *tails;    /* the same for each output, from the next block on */
    uint32_t *tail_frames;
    _Alignas(64) float memory[];
};

/* These are Schmidt's semi-normalised harmonics about the axis through the ears. */
void sg_harmonics(float right, float up, float ahead, float *gains) {
    const float square = right * right;
    const float twice[] = {ahead * ahead - up * up, 2 * ahead * up};
    const float narrowing = 0.61237244F * (5 * square - 1);
    const float all[SG_HARMONICS] = {1,
                                     1.5F * square - 0.5F,
                                     ahead,
                                     up,
                                     narrowing * ahead,
                                     narrowing * up,
                                     0.8660254F * twice[0],
                                     0.8660254F * twice[1],
                                     0.7905694F * (twice[0] * ahead - twice[1] * up),
                                     0.7905694F * (twice[0] * up + twice[1] * ahead),
                                     right,
                                     right * (2.5F * square - 1.5F),
                                     1.7320508F * right * ahead,
                                     1.7320508F * right * up,
                                     1.9364917F * right * twice[0],
                                     1.9364917F * right * twice[1]};
    memcpy(gains, all, sizeof all);
}

static float tap_of(const char *text, size_t tap) {
    int32_t bits = 0;
    for (const char *digit = text + 4 * tap; digit < text + 4 * tap + 4; digit++) {
        bits = 16 * bits + (*digit <= '9' ? *digit - '0' : *digit - 'a' + 10);
    }
    return (float)(bits > INT16_MAX ? bits - 65536 : bits) / SG_HEAD_ONE;
}

static void convert_tap(sg_binaural *binaural, float (*head)[SG_HEAD_TAPS], uint32_t tap) {
    const double ratio = (double)SG_HEAD_RATE / binaural->rate;
    const int32_t reach = (int32_t)SG_CLAMP(REACH * ratio, REACH, LONGEST_REACH);
    const double whole = floor(tap * ratio);
    float sinc[2 * LONGEST_REACH];
    sg_sinc_taps(0.5 / SG_MAX(ratio, 1), reach, tap * ratio - whole, (uint32_t)reach, sinc);
    for (size_t harmonic = 0; harmonic < SG_HARMONICS; harmonic++) {
        double sum = 0;
        for (int32_t i = 0, at = (int32_t)whole + 1 - reach; i < 2 * reach; i++, at++) {
            sum += at >= 0 && at < SG_HEAD_TAPS ? (double)head[harmonic][at] * sinc[i] : 0;
        }
        binaural->filters[(harmonic + 1) * binaural->taps - 1 - tap] = sg_sanitize((float)(sum * ratio));
    }
}

void sg_binaural_set_head(sg_binaural *binaural, const char *const *head) {
    float taps[SG_HARMONICS][SG_HEAD_TAPS];
    for (size_t harmonic = 0; harmonic < SG_HARMONICS; harmonic++) {
        for (size_t tap = 0; tap < SG_HEAD_TAPS; tap++) {
            taps[harmonic][tap] = tap_of((head ? head : KEMAR)[harmonic], tap);
        }
    }
    const uint64_t digest = sg_digest(0, taps, sizeof taps);
    for (uint32_t tap = 0; digest != binaural->head && tap < binaural->taps; tap++) {
        convert_tap(binaural, taps, tap);
    }
    binaural->head = digest;
}

static uint32_t round_up(uint64_t value, uint32_t unit) {
    return (uint32_t)((value + unit - 1) / unit * unit);
}

sg_binaural *sg_binaural_create(sg_heap *heap, uint32_t rate, uint32_t outputs) {
    const uint32_t taps = round_up(sg_scale_up(SG_HEAD_TAPS, rate, SG_HEAD_RATE), SG_SPAN);
    const uint32_t frames = round_up(SG_BLOCK + taps, STEP);
    const size_t floats = (size_t)SG_HARMONICS * taps + 2 * (size_t)frames + (size_t)outputs * 2 * taps;
    sg_binaural *binaural = sg_alloc(heap, 1, sizeof *binaural + floats * sizeof(float) + outputs * sizeof(uint32_t));
    if (binaural) {
        binaural->rate = rate;
        binaural->taps = taps;
        binaural->frames = frames;
        binaural->filters = binaural->memory;
        binaural->sums = binaural->filters + (size_t)SG_HARMONICS * taps;
        binaural->tails = binaural->sums + 2 * (size_t)frames;
        binaural->tail_frames = (uint32_t *)(void *)(binaural->memory + floats);
    }
    return binaural;
}

float *sg_binaural_input(sg_binaural *binaural, size_t harmonic) {
    binaural->fed = true;
    return binaural->input[harmonic] + STEP;
}

/* Only the taps that meet the block are run. */
static void filter_harmonic(sg_binaural *binaural, const sg_dsp *dsp, size_t harmonic) {
    float *block = binaural->input[harmonic] + STEP;
    const float *past_first_tap = binaural->filters + (harmonic + 1) * binaural->taps;
    float *sums = binaural->sums + (harmonic < SG_EVEN_HARMONICS ? 0 : binaural->frames);
    dsp->kernels.sanitize_floats(block, SG_BLOCK);
    for (size_t at = 0; at < binaural->frames; at += STEP) {
        const size_t first = at - SG_MIN(at, SG_BLOCK);
        const size_t end = SG_MIN(at + STEP, binaural->taps);
        dsp->kernels.correlate(block + at + 1 - end, past_first_tap - end, end - first, sums + at);
    }
    memset(block, 0, SG_BLOCK * sizeof *block);
}

bool sg_binaural_sounds(const sg_binaural *binaural, uint32_t output) {
    return binaural->fed || binaural->tail_frames[output] > 0;
}

void sg_binaural_play(sg_binaural *binaural, const sg_dsp *dsp, uint32_t output, sg_block *out) {
    float *const tails = binaural->tails + (size_t)output * 2 * binaural->taps;
    const size_t bytes = binaural->taps * sizeof(float);
    float *const even = binaural->sums;
    float *const odd = even + binaural->frames;
    memset(even, 0, 2 * (size_t)binaural->frames * sizeof(float));
    memcpy(even, tails, bytes);
    memcpy(odd, tails + binaural->taps, bytes);
    for (size_t harmonic = 0; binaural->fed && harmonic < SG_HARMONICS; harmonic++) {
        filter_harmonic(binaural, dsp, harmonic);
    }
    for (size_t i = 0; i < SG_BLOCK; i++) {
        out->left[i] += even[i] - odd[i];
        out->right[i] += even[i] + odd[i];
    }
    memcpy(tails, even + SG_BLOCK, bytes);
    memcpy(tails + binaural->taps, odd + SG_BLOCK, bytes);
    uint32_t *left = &binaural->tail_frames[output];
    *left = binaural->fed ? binaural->taps : *left - SG_MIN(*left, SG_BLOCK);
    binaural->fed = false;
}
