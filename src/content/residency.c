#include "content/residency.h"

#include "base/numbers.h"

#include <string.h>

/* `auto` streams a source only if it is both long and large. Each voice of a streamed sound needs a decoder of its own,
 * so whatever may be played many times at once is better decoded: an explosion at 96 kHz is large but short. */
enum { AUTO_DECODES_SECONDS = 10, AUTO_DECODES_BYTES = 2 << 20 };

enum { EDGE_FADE_MS = 5 };

/* How long a head plays at the definition's rate. A play at four times that rate still leaves its ring an eighth of a
 * second to fill, which an engine without threads needs when it is updated ten times a second. */
static const double HEAD_SECONDS = 0.5;

static uint64_t pcm_bytes(const sg_clip_shape *shape, uint64_t frames) {
    return sg_multiply(frames, shape->channels * (shape->depth == SG_DEPTH_FLOAT ? sizeof(float) : sizeof(int16_t)));
}

/* The mean of two 16-bit samples has 17 bits, so a lossless source that is mixed down needs floats to stay exact. One
 * with a blended seam needs them too, as it may pass full scale there. */
static sg_depth depth_of(const segue_audio_info *source, uint32_t channels, const sg_cut_points *cut) {
    if (source->bits == 0) {
        return SG_DEPTH_LOSSY;
    }
    return source->bits <= 16 && channels == source->channels && cut->blend == 0 ? SG_DEPTH_16 : SG_DEPTH_FLOAT;
}

/* The loop's last frames fade into its first, so each later pass goes on from after those. */
static void add_loop(sg_residency *residency, const sg_usage *usage, const segue_audio_info *source) {
    sg_loop_def loop = sg_usage_loop(usage, source->frames);
    if (!loop.enabled) {
        return;
    }
    uint64_t wanted = (uint64_t)(usage->crossfade_ms * source->rate / 1000 + 0.5);
    uint32_t blend = (uint32_t)SG_MIN(wanted, (loop.end_frame - loop.begin_frame) / 2);
    residency->shape.loop_begin = loop.begin_frame - usage->begin_frame + blend;
    residency->shape.loop_end = loop.end_frame - usage->begin_frame;
    if (blend > 0) {
        residency->cut.blend_from = residency->shape.loop_begin - blend;
        residency->cut.blend_end = residency->shape.loop_end;
        residency->cut.blend = blend;
    }
}

/* An edge that is cut into the audio would click. No fade reaches into a loop, or lies where a chain joins. */
static void add_edge_fades(sg_residency *residency, const sg_usage *usage, uint32_t rate) {
    const sg_clip_shape *shape = &residency->shape;
    uint64_t fade = SG_MIN(EDGE_FADE_MS * rate / 1000, shape->frames / 4);
    if (residency->cut.begin > 0 && !usage->joins_before) {
        residency->cut.fade_in = (uint16_t)(shape->loop_end ? SG_MIN(fade, shape->loop_begin) : fade);
    }
    if (residency->cut.end > 0 && !usage->joins_after) {
        residency->cut.fade_out = (uint16_t)SG_MIN(fade, shape->frames - shape->loop_end);
    }
}

static sg_residency shape_up(const sg_usage *usage, const segue_audio_info *source, uint32_t engine_rate) {
    uint64_t end = usage->end_frame ? usage->end_frame : source->frames;
    sg_residency residency = {.cut = {.begin = usage->begin_frame, .end = end < source->frames ? end : 0},
                              .shape = {.frames = end - usage->begin_frame,
                                        .channels = usage->mono ? 1 : source->channels,
                                        .source_rate = source->rate,
                                        .engine_rate = engine_rate,
                                        .fast = usage->load == SG_LOAD_FAST}};
    add_loop(&residency, usage, source);
    add_edge_fades(&residency, usage, source->rate);
    residency.shape.depth = depth_of(source, residency.shape.channels, &residency.cut);
    return residency;
}

static bool is_long_and_large(const sg_clip_shape *shape) {
    return shape->frames > (uint64_t)AUTO_DECODES_SECONDS * shape->source_rate &&
           pcm_bytes(shape, shape->frames) > AUTO_DECODES_BYTES;
}

sg_residency sg_residency_of(const sg_usage *usage, const segue_audio_info *source, uint32_t engine_rate) {
    sg_residency residency = shape_up(usage, source, engine_rate);
    sg_clip_shape *shape = &residency.shape;
    residency.streamed = !usage->repeated &&
                         (usage->load == SG_LOAD_STREAMED || (usage->load == SG_LOAD_AUTO && is_long_and_large(shape)));
    if (residency.streamed && shape->depth == SG_DEPTH_LOSSY) {
        /* Its peak is not known before it has all been decoded. */
        shape->depth = SG_DEPTH_FLOAT;
    }
    if (residency.streamed && usage->load == SG_LOAD_AUTO) {
        uint64_t wanted =
            (uint64_t)(HEAD_SECONDS * (usage->rate > 1 ? SG_MIN(usage->rate, SG_MAX_RATE) : 1) * source->rate);
        residency.head_frames = (uint32_t)SG_MIN(wanted, shape->loop_end ? shape->loop_end : shape->frames);
    }
    return residency;
}

uint64_t sg_residency_bytes(const sg_residency *residency) {
    const sg_clip_shape *shape = &residency->shape;
    return residency->streamed ? pcm_bytes(shape, residency->head_frames) : sg_clip_bytes(shape);
}

uint64_t sg_residency_scratch_bytes(const sg_residency *residency) {
    return residency->streamed ? 0 : sg_clip_scratch_bytes(&residency->shape);
}

typedef struct sort_key {
    uint64_t values[14];
} sort_key;

static sort_key key_of(const sg_residency *residency) {
    const sg_clip_shape *shape = &residency->shape;
    const sg_cut_points *cut = &residency->cut;
    return (sort_key){{shape->frames, shape->loop_begin, shape->loop_end, shape->channels, shape->source_rate,
                       shape->depth, shape->fast, residency->streamed, residency->head_frames, cut->begin, cut->end,
                       cut->blend, cut->fade_in, cut->fade_out}};
}

int sg_residency_compare(const sg_residency *a, const sg_residency *b) {
    return memcmp(key_of(a).values, key_of(b).values, sizeof(sort_key));
}
