/* Fills in the layers that layer.c plans. */
#include "dsp/clip.h"

#include "base/numbers.h"
#include "dsp/converter.h"
#include "dsp/layer.h"
#include "dsp/oversampler.h"

#include <math.h>
#include <string.h>

enum {
    LINE = 64,
    EQUALISER_REACH = 2,
    EARLY = 1 + EQUALISER_REACH, /* the samples before time 0 that go into a pitched layer */
    Q15_ONE = 1 << 15,
};

/* The buffers for one channel at a time. */
typedef struct workshop {
    sg_heap *heap;
    const sg_dsp *dsp;
    sg_clip *clip;
    size_t frames;   /* of each channel's source, its margins included */
    float *source;   /* every channel, one after the other */
    float *filtered; /* one channel of one pitched layer */
} workshop;

static uint64_t whole_lines(uint64_t bytes) {
    return (bytes + LINE - 1) / LINE * LINE;
}

static uint64_t plane_bytes(const sg_layer *layer) {
    return whole_lines(layer->length * layer->sample_bytes);
}

static uint32_t plane_count(const sg_clip *clip, const sg_layer *layer) {
    return layer->exact ? clip->shape.channels : 1;
}

uint64_t sg_clip_bytes(const sg_clip_shape *shape) {
    sg_clip plan;
    if (!sg_plan_layers(shape, &plan)) {
        return SG_NEVER;
    }
    uint64_t bytes = whole_lines(sizeof plan);
    for (size_t i = 0; i < plan.layer_count; i++) {
        bytes += plane_count(&plan, &plan.layers[i]) * plane_bytes(&plan.layers[i]);
    }
    return bytes;
}

static void place_layers(sg_clip *clip) {
    char *next = (char *)clip + whole_lines(sizeof *clip);
    for (sg_layer *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++) {
        layer->samples[SG_LEFT] = next;
        layer->samples[SG_RIGHT] = next + (plane_count(clip, layer) - 1) * plane_bytes(layer);
        next = layer->samples[SG_RIGHT] + plane_bytes(layer);
    }
}

/* The samples that carry sound: all of a loop's, and otherwise those that are not heard from the limit on. */
static size_t sounding_samples(const sg_layer *layer) {
    return (size_t)(layer->period ? layer->length : (layer->limit >> 32) * layer->density / SG_PERIOD);
}

static size_t source_frames_needed(const sg_clip *clip) {
    uint64_t most = 0;
    for (const sg_layer *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++) {
        uint64_t frames = layer->exact
                              ? sg_scale_up(sounding_samples(layer), clip->shape.source_rate, clip->shape.engine_rate)
                              : sg_scale_up(sounding_samples(layer), SG_PERIOD, layer->density);
        most = SG_MAX(most, frames);
    }
    return (size_t)(most + 2 * clip->margin + SG_OVERSAMPLER_SLACK);
}

static float *source_of(const workshop *shop, size_t channel) {
    return shop->source + channel * shop->frames + shop->clip->margin;
}

/* One channel as it is heard: silence before it, and after it silence or its loop over and over. */
static void unroll(const workshop *shop, const float *samples, size_t channel) {
    const sg_clip_shape *shape = &shop->clip->shape;
    float *source = source_of(shop, channel);
    size_t end = (size_t)(shape->loop_end ? shape->loop_end : shape->frames);
    for (size_t i = 0; i < end; i++) {
        source[i] = sg_tame(samples[i * shape->channels + channel]);
    }
    for (size_t i = end; shape->loop_end && i < shop->frames - shop->clip->margin; i++) {
        source[i] = source[i - (shape->loop_end - shape->loop_begin)];
    }
}

static bool fill_exact(const workshop *shop, sg_layer *layer) {
    const sg_clip_shape *shape = &shop->clip->shape;
    size_t count = sounding_samples(layer);
    if (shape->source_rate == shape->engine_rate) {
        for (size_t channel = 0; channel < shape->channels; channel++) {
            memcpy(layer->samples[channel], source_of(shop, channel), count * sizeof(float));
        }
        return true;
    }
    sg_converter *converter = sg_converter_create(shop->heap, shop->dsp, shape->source_rate, shape->engine_rate);
    if (!converter) {
        return false;
    }
    for (size_t channel = 0; channel < shape->channels; channel++) {
        sg_convert(converter, source_of(shop, channel), 0, (float *)(void *)layer->samples[channel], count);
    }
    sg_converter_destroy(shop->heap, converter);
    return true;
}

/* Lifts the treble by as much as the interpolator will lower it, to within 0.01 dB. Each result takes the place of the
 * first sample that it is made from. */
static void equalise(float *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float *near = samples + i;
        samples[i] = 1.67382F * near[2] - 0.38466F * (near[1] + near[3]) + 0.04775F * (near[0] + near[4]);
    }
}

/* Magnitudes order as their bits do, and compilers vectorise a search among integers. */
static float peak_of(const float *samples, size_t count) {
    int32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &samples[i], sizeof bits);
        most = SG_MAX(most, bits & INT32_MAX);
    }
    float peak;
    memcpy(&peak, &most, sizeof peak);
    return peak;
}

/* Returns the worth of one step. */
static float quantise(const float *samples, size_t count, int16_t *out, size_t stride) {
    float peak = peak_of(samples, count);
    if (peak < SG_TINY) {
        return 0;
    }
    float gain = INT16_MAX / peak;
    for (size_t i = 0; i < count; i++) {
        out[i * stride] = (int16_t)(samples[i] * gain + copysignf(0.5F, samples[i]));
    }
    return 1 / gain;
}

static bool fill_pitched(const workshop *shop, sg_layer *layer) {
    sg_oversampler *oversampler = sg_oversampler_create(shop->heap, shop->dsp, layer->density, EARLY, layer->cutoff);
    if (!oversampler) {
        return false;
    }
    size_t channels = shop->clip->shape.channels;
    size_t count = sounding_samples(layer);
    for (size_t channel = 0; channel < channels; channel++) {
        int16_t *out = (int16_t *)(void *)layer->samples[0] + channel;
        sg_oversample(oversampler, source_of(shop, channel), shop->filtered, count + 2 * EQUALISER_REACH);
        equalise(shop->filtered, count);
        layer->scale[channel] = quantise(shop->filtered, count, out, channels) / Q15_ONE;
    }
    layer->scale[SG_RIGHT] = layer->scale[channels - 1];
    sg_free(shop->heap, oversampler);
    return true;
}

static bool fill_layers(sg_heap *heap, const sg_dsp *dsp, sg_clip *clip, const float *samples) {
    const sg_layer *densest = &clip->layers[clip->layers[0].exact ? 1 : 0];
    workshop shop = {heap, dsp, clip, source_frames_needed(clip), NULL, NULL};
    shop.source = SG_NEW(heap, float, shop.frames * clip->shape.channels);
    shop.filtered = SG_NEW(heap, float, (size_t)sg_scale_up(shop.frames, densest->density, SG_PERIOD));
    bool filled = shop.source && shop.filtered;
    for (size_t channel = 0; filled && channel < clip->shape.channels; channel++) {
        unroll(&shop, samples, channel);
    }
    for (sg_layer *layer = clip->layers; filled && layer < clip->layers + clip->layer_count; layer++) {
        filled = layer->exact ? fill_exact(&shop, layer) : fill_pitched(&shop, layer);
    }
    sg_free(heap, shop.source);
    sg_free(heap, shop.filtered);
    return filled;
}

sg_clip *sg_clip_create(sg_heap *heap, const sg_dsp *dsp, const sg_clip_shape *shape, const float *samples) {
    uint64_t bytes = sg_clip_bytes(shape);
    sg_clip *clip = bytes < SIZE_MAX ? sg_alloc(heap, 1, (size_t)bytes) : NULL;
    if (!clip) {
        return NULL;
    }
    sg_plan_layers(shape, clip);
    place_layers(clip);
    if (!fill_layers(heap, dsp, clip, samples)) {
        sg_free(heap, clip);
        return NULL;
    }
    return clip;
}

void sg_clip_destroy(sg_heap *heap, sg_clip *clip) {
    sg_free(heap, clip);
}
