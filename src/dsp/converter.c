/* A polyphase filter. It has a row of taps for every phase where they fit, and else interpolates between two rows. */
#include "dsp/converter.h"

#include "base/numbers.h"
#include "dsp/dsp_private.h"
#include "dsp/sinc.h"

#include <math.h>

enum { MOST_TAPS_IN_ALL = 31 * 1024, REACH = 60 /* frames of the lower rate */ };

struct sg_converter {
    const sg_kernels *kernels;
    uint32_t common; /* the rates' greatest common divisor, by which `from` and `to` are divided */
    uint32_t from;
    uint32_t to;
    uint32_t phases; /* there is one more row than this */
    uint32_t reach;
    _Alignas(64) float rows[];
};

sg_converter *sg_converter_create(sg_heap *heap, const sg_dsp *dsp, uint32_t from_rate, uint32_t to_rate) {
    double lower_rate = (double)SG_MIN(from_rate, to_rate) / from_rate;
    double width = REACH / lower_rate;
    double cutoff = lower_rate / 2 - SG_SINC_SLOPE / width;
    uint32_t common = sg_common_divisor(from_rate, to_rate);
    size_t taps = SG_LANES * (size_t)ceil(2 * width / SG_LANES);
    size_t phases = SG_MIN(to_rate / common, MOST_TAPS_IN_ALL / taps - 1);
    sg_converter *converter = sg_alloc(heap, 1, sizeof *converter + (phases + 1) * taps * sizeof(float));
    if (!converter) {
        return NULL;
    }
    converter->kernels = &dsp->kernels;
    converter->common = common;
    converter->from = from_rate / common;
    converter->to = to_rate / common;
    converter->phases = (uint32_t)phases;
    converter->reach = (uint32_t)taps / 2;
    for (size_t row = 0; row <= phases; row++) {
        sg_sinc_taps(cutoff, width, (double)row / (double)phases, converter->reach, converter->rows + row * taps);
    }
    return converter;
}

void sg_converter_destroy(sg_heap *heap, sg_converter *converter) {
    sg_free(heap, converter);
}

uint32_t sg_converter_reach(const sg_converter *converter) {
    return converter->reach;
}

static inline void apply_rows(const sg_converter *converter, const uint32_t *rows, const float *const *windows,
                              float *out) {
    size_t taps = 2 * (size_t)converter->reach;
    const float *weights[SG_BATCH];
    float sums[SG_BATCH][SG_LANES];
    for (size_t i = 0; i < SG_BATCH; i++) {
        weights[i] = converter->rows + rows[i] * taps;
    }
    converter->kernels->dot_batch(weights, windows, taps, sums);
    for (size_t i = 0; i < SG_BATCH; i++) {
        out[i] = sg_sum_lanes(sums[i]);
    }
}

static void apply_between_rows(const sg_converter *converter, const uint32_t *phases, const float *const *windows,
                               float *out) {
    uint32_t below[SG_BATCH];
    uint32_t above[SG_BATCH];
    float upper[SG_BATCH];
    for (size_t i = 0; i < SG_BATCH; i++) {
        below[i] = phases[i] * converter->phases / converter->to;
        above[i] = below[i] + 1;
    }
    apply_rows(converter, below, windows, out);
    apply_rows(converter, above, windows, upper);
    for (size_t i = 0; i < SG_BATCH; i++) {
        out[i] += (upper[i] - out[i]) * ((float)(phases[i] * converter->phases % converter->to) / (float)converter->to);
    }
}

/* Frames that wait to be worked out together. */
typedef struct batch {
    const float *windows[SG_BATCH];
    uint32_t phases[SG_BATCH];
    float *outs[SG_BATCH];
    size_t count;
} batch;

static inline void finish_batch(const sg_converter *converter, batch *frames) {
    float results[SG_BATCH];
    if (converter->phases == converter->to) {
        apply_rows(converter, frames->phases, frames->windows, results);
    } else {
        apply_between_rows(converter, frames->phases, frames->windows, results);
    }
    for (size_t i = 0; i < SG_BATCH; i++) {
        *frames->outs[i] = results[i];
    }
    frames->count = 0;
}

static inline void add_frame(const sg_converter *converter, batch *frames, const float *window, uint32_t phase,
                             float *out) {
    frames->windows[frames->count] = window;
    frames->phases[frames->count] = phase;
    frames->outs[frames->count] = out;
    if (++frames->count == SG_BATCH) {
        finish_batch(converter, frames);
    }
}

/* The rows are too many for the first cache, so the frames go phase by phase, and each row is fetched once. */
void sg_convert(const sg_converter *converter, const float *source, uint32_t phase, float *out, size_t frames) {
    const uint32_t from = converter->from;
    const uint32_t to = converter->to;
    const uint32_t whole_step = from / to;
    const uint32_t phase_step = from % to;
    const float *window = source + 1 - converter->reach;
    batch waiting = {0};
    phase /= converter->common;
    for (size_t first = 0; first < SG_MIN(frames, to); first++) {
        for (size_t frame = first, ahead = 0; frame < frames; frame += to, ahead += from) {
            add_frame(converter, &waiting, window + ahead, phase, out + frame);
        }
        const bool carries = phase + phase_step >= to;
        window += whole_step + carries;
        phase += phase_step - (carries ? to : 0);
    }
    while (waiting.count > 0) { /* a short last batch repeats its first frame */
        add_frame(converter, &waiting, waiting.windows[0], waiting.phases[0], waiting.outs[0]);
    }
}
