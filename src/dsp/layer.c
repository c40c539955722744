#include "dsp/layer.h"

#include "base/numbers.h"
#include "dsp/converter.h"
#include "dsp/sinc.h"

#include <math.h>

/* A layer's sample rate over the highest tone that the interpolator in kernels.h is to keep clean. */
#define OVERSAMPLING 6.3

enum {
    LONGEST = 1 << 28, /* frames; it leaves a position room to be multiplied by a density */
    DRAIN = 32,        /* the engine frames for which a filter may ring after the end */
    SPREAD = 6,        /* the samples of a pitched layer that its equaliser and interpolator reach */
    FULL_BAND_RATE = 44100,
    HIGHEST_CLEAN_TONE = 18000,
};

/* Frequencies in the output, in hertz. The last two shrink in proportion with an engine rate below the full band. */
enum {
    WIDEST_CUTOFF = 19000,    /* at rate 1 */
    NARROWEST_CUTOFF = 16500, /* at the rate where a layer takes over */
    LOWEST_ALIAS = 18000,     /* at the rate where it hands over */
};

static uint64_t engine_frames(const sg_clip_shape *shape, uint64_t source_frames) {
    return sg_scale_up(source_frames, shape->engine_rate, shape->source_rate);
}

static uint64_t loop_frames(const sg_clip_shape *shape) {
    return shape->loop_end - shape->loop_begin;
}

static void add_exact_layer(sg_clip *clip) {
    const sg_clip_shape *shape = &clip->shape;
    double cutoff = sg_converter_cutoff(shape->source_rate, shape->engine_rate);
    clip->layers[clip->layer_count++] = (sg_layer){
        .density = SG_PERIOD, .sample_bytes = sizeof(float), .scale = {1, 1}, .exact = true, .cutoff = cutoff};
    clip->margin = sg_sinc_reach(cutoff) + 1;
}

static void add_pitched_layers(sg_clip *clip) {
    const sg_clip_shape *shape = &clip->shape;
    double shrink = SG_MIN(1.0, (double)shape->engine_rate / FULL_BAND_RATE);
    double hertz =
        SG_MIN(WIDEST_CUTOFF, sg_converter_cutoff(shape->source_rate, shape->engine_rate) * shape->source_rate);
    double top_rate = 0;
    while (top_rate < SG_FASTEST_RATE) {
        top_rate = (shape->engine_rate - LOWEST_ALIAS * shrink) / (hertz * SG_SINC_STOP);
        sg_layer *layer = &clip->layers[clip->layer_count++];
        layer->cutoff = hertz / shape->source_rate;
        double sample_rate = OVERSAMPLING * SG_MIN(hertz, HIGHEST_CLEAN_TONE);
        layer->density = (uint32_t)ceil(sample_rate * SG_PERIOD / shape->source_rate);
        layer->sample_bytes = shape->channels * (uint32_t)sizeof(int16_t);
        layer->top_rate = (float)SG_MIN(top_rate, SG_FASTEST_RATE);
        uint64_t margin = sg_sinc_reach(layer->cutoff) + SPREAD * SG_PERIOD / layer->density + 1;
        clip->margin = SG_MAX(clip->margin, margin);
        hertz = NARROWEST_CUTOFF * shrink / top_rate;
    }
}

static void measure_layer(const sg_clip *clip, sg_layer *layer) {
    const sg_clip_shape *shape = &clip->shape;
    bool filtered = !layer->exact || shape->source_rate != shape->engine_rate;
    uint64_t drain = filtered ? sg_scale_up(DRAIN, shape->source_rate, shape->engine_rate) : 0;
    uint64_t limit = shape->loop_end ? shape->loop_end + clip->margin : shape->frames + drain;
    if (layer->exact) {
        layer->limit = engine_frames(shape, limit) << 32;
        layer->period = engine_frames(shape, loop_frames(shape)) << 32;
        layer->length = engine_frames(shape, limit) + SG_BLOCK;
    } else {
        double block = ceil((double)layer->top_rate * SG_BLOCK * shape->source_rate / shape->engine_rate);
        layer->limit = limit << 32;
        layer->period = loop_frames(shape) << 32;
        layer->length = sg_scale_up(limit + (uint64_t)block, layer->density, SG_PERIOD) + SPREAD;
    }
}

bool sg_plan_layers(const sg_clip_shape *shape, sg_clip *clip) {
    if (shape->frames > LONGEST || engine_frames(shape, shape->frames) > LONGEST) {
        return false;
    }
    *clip = (sg_clip){.shape = *shape, .unit_step = 0x1p32 * shape->source_rate / shape->engine_rate};
    if (loop_frames(shape) * shape->engine_rate % shape->source_rate == 0) {
        add_exact_layer(clip);
    }
    add_pitched_layers(clip);
    for (size_t i = 0; i < clip->layer_count; i++) {
        measure_layer(clip, &clip->layers[i]);
    }
    return true;
}
