#include "dsp/clip_private.h"

#include "base/numbers.h"
#include "dsp/dsp_private.h"
#include "dsp/oversample.h"

#include <math.h>
#include <string.h>

/* How far a lossy clip's ceiling is raised above a sample that passes it: 1 dB. */
#define HEADROOM 1.125F

enum {
    LINE = 64,
    LONGEST = (1 << 28) - (1 << 16), /* frames; it leaves a position room to be counted in oversampled samples */
    DRAIN = 32,                      /* the engine frames for which a filter may ring after the end */
    PIECE = 256,                     /* the frames that are taken in at once */
    STEP_FRAMES = 1 << 15,           /* and that one step works on */
    MOST_RISES = 600,                /* by HEADROOM, from SG_TINY to SG_HUGE */
    FASTEST_COPIED_RATE = 2,
};

/* A lossy clip's peak is known only at its end, and a copy in floats would treble its memory. So frames are rounded
 * under a ceiling that rises with the peak so far, and those before the last rise are scaled down afterwards. */
typedef struct rise {
    uint32_t frame;
    float ceiling; /* of the frames before that one, back to the rise before */
} rise;

struct sg_clip_maker {
    sg_heap *heap;
    const sg_dsp *dsp;
    sg_clip *clip;
    size_t added;
    float peak; /* of a fast clip; the ceiling of a lossy one */
    size_t rise_count;
    size_t next_rise;
    size_t next_copy;
    size_t done; /* frames that are scaled down, and then periods of the next copy */
    rise rises[MOST_RISES];
};

/* Layout. */

uint64_t sg_source_limit(const sg_clip_shape *shape) {
    if (shape->loop_end) {
        return shape->loop_end + sg_source_history(shape);
    }
    return sg_add(shape->frames, sg_scale_up(DRAIN, shape->source_rate, shape->engine_rate));
}

static uint64_t whole_lines(uint64_t bytes) {
    return (bytes + LINE - 1) / LINE * LINE;
}

/* The filter that keeps the most, and then as few as keep 16 kHz of output: at 48 kHz, every other one. A rate that
 * none of them serves is filtered as it plays. */
static void plan_copies(sg_clip *clip) {
    const sg_clip_shape *shape = &clip->source.shape;
    const uint64_t fastest = sg_scale_up((uint64_t)FASTEST_COPIED_RATE << 32, shape->source_rate, shape->engine_rate);
    const sg_filter last = sg_choose_oversampler(shape->source_rate, shape->engine_rate, fastest, true);
    size_t index = sg_choose_oversampler(shape->source_rate, shape->engine_rate, 0, true).index;
    for (bool enough = false; !enough && clip->copy_count < SG_MOST_COPIES;) {
        clip->copies[clip->copy_count++] =
            (sg_copy){.frames = (uint16_t)sg_oversampler_frames(index), .oversampler = (uint8_t)index};
        enough = last.halvings == 0 && index >= last.index;
        index = SG_MAX(index, 1) + (shape->engine_rate >= SG_FULL_RATE ? 2 : 1);
    }
}

static size_t copy_periods(const sg_clip *clip, const sg_copy *copy) {
    return (size_t)sg_source_limit(&clip->source.shape) / copy->frames + SG_MOST_PERIODS + 1;
}

/* Returns the size of a clip, and points it at its parts if `memory`, which begins with it, is given. */
static uint64_t lay_out(const sg_clip_shape *shape, sg_clip *clip, char *memory) {
    *clip = (sg_clip){.source = {.shape = *shape, .clip = clip},
                      .frames = shape->loop_end ? shape->loop_end : shape->frames,
                      .scale = sg_plain_scale(shape)};
    if (shape->fast) {
        plan_copies(clip);
    }
    uint64_t bytes = whole_lines(sizeof *clip);
    for (uint32_t channel = 0; channel < shape->channels; channel++) {
        clip->planes[channel] = clip->planes[SG_RIGHT] = memory ? memory + bytes : NULL;
        bytes += whole_lines(clip->frames * sg_sample_bytes(shape));
    }
    for (sg_copy *copy = clip->copies; copy < clip->copies + clip->copy_count; copy++) {
        copy->samples = memory ? (int16_t *)(void *)(memory + bytes) : NULL;
        bytes += whole_lines((uint64_t)copy_periods(clip, copy) * SG_PERIOD * shape->channels * sizeof(int16_t));
    }
    return bytes;
}

uint64_t sg_clip_bytes(const sg_clip_shape *shape) {
    sg_clip plan;
    return shape->frames > LONGEST ? SG_NEVER : lay_out(shape, &plan, NULL);
}

uint64_t sg_clip_scratch_bytes(const sg_clip_shape *shape) {
    (void)shape;
    return sizeof(sg_clip_maker);
}

sg_clip_maker *sg_clip_maker_create(sg_heap *heap, const sg_dsp *dsp, const sg_clip_shape *shape) {
    uint64_t bytes = sg_clip_bytes(shape);
    sg_clip *clip = bytes < SIZE_MAX ? sg_alloc(heap, 1, (size_t)bytes) : NULL;
    sg_clip_maker *maker = clip ? SG_NEW(heap, sg_clip_maker, 1) : NULL;
    if (!maker) {
        sg_free(heap, clip);
        return NULL;
    }
    lay_out(shape, clip, (char *)clip);
    maker->heap = heap;
    maker->dsp = dsp;
    maker->clip = clip;
    return maker;
}

/* Taking frames in. */

typedef struct piece {
    float planes[SG_SIDES][PIECE]; /* sanitized, and silent past its frames */
    size_t frames;
} piece;

static int16_t *samples_of(const sg_clip *clip, size_t channel) {
    return (int16_t *)(void *)clip->planes[channel];
}

static void store_rounded(const sg_clip_maker *maker, const piece *from, size_t first, float gain) {
    for (size_t channel = 0; channel < maker->clip->source.shape.channels; channel++) {
        int16_t rounded[PIECE];
        maker->dsp->kernels.round_floats(from->planes[channel], PIECE, gain, rounded);
        memcpy(samples_of(maker->clip, channel) + maker->added + first, rounded + first,
               (from->frames - first) * sizeof(int16_t));
    }
}

/* The ceiling rises at the very frame that passes it, so the clip does not depend on how its frames were cut up. */
static void store_lossy(sg_clip_maker *maker, const piece *from, float peak) {
    store_rounded(maker, from, 0, maker->peak > 0 ? INT16_MAX / maker->peak : 0);
    for (size_t i = 0; peak > maker->peak; i++) {
        float magnitude = SG_MAX(fabsf(from->planes[SG_LEFT][i]), fabsf(from->planes[SG_RIGHT][i]));
        if (magnitude > maker->peak) {
            maker->rises[maker->rise_count++] = (rise){(uint32_t)(maker->added + i), maker->peak};
            maker->peak = magnitude * HEADROOM;
            maker->clip->scale = maker->peak / INT16_MAX;
            store_rounded(maker, from, i, INT16_MAX / maker->peak);
        }
    }
}

static void store(sg_clip_maker *maker, const piece *from) {
    const sg_clip_shape *shape = &maker->clip->source.shape;
    float peak = 0;
    for (size_t channel = 0; (shape->fast || shape->depth == SG_DEPTH_LOSSY) && channel < shape->channels; channel++) {
        float own = maker->dsp->kernels.peak_of_floats(from->planes[channel], PIECE);
        peak = SG_MAX(peak, own);
    }
    if (shape->depth == SG_DEPTH_LOSSY) {
        store_lossy(maker, from, peak);
    } else if (shape->depth == SG_DEPTH_16) {
        store_rounded(maker, from, 0, SG_Q15_ONE);
    } else {
        for (size_t channel = 0; channel < shape->channels; channel++) {
            memcpy(maker->clip->planes[channel] + maker->added * sizeof(float), from->planes[channel],
                   from->frames * sizeof(float));
        }
    }
    maker->peak = SG_MAX(maker->peak, peak);
    maker->added += from->frames;
}

void sg_clip_maker_add(sg_clip_maker *maker, const float *interleaved, size_t frames) {
    const size_t channels = maker->clip->source.shape.channels;
    frames = SG_MIN(frames, (size_t)maker->clip->frames - maker->added);
    for (size_t done = 0; done < frames; done += PIECE) {
        piece next = {.frames = SG_MIN(PIECE, frames - done)};
        const float *from = interleaved + done * channels;
        if (channels == 1) {
            memcpy(next.planes[0], from, next.frames * sizeof(float));
        }
        for (size_t i = 0; channels == 2 && i < next.frames; i++) {
            next.planes[SG_LEFT][i] = from[2 * i];
            next.planes[SG_RIGHT][i] = from[2 * i + 1];
        }
        for (size_t channel = 0; channel < channels; channel++) {
            maker->dsp->kernels.sanitize_floats(next.planes[channel], PIECE);
        }
        store(maker, &next);
    }
}

/* Finishing. */

static void scale_down(sg_clip_maker *maker) {
    const size_t until = maker->done + STEP_FRAMES;
    while (maker->next_rise < maker->rise_count && maker->done < until) {
        const rise *next = &maker->rises[maker->next_rise];
        const size_t end = SG_MIN(next->frame, until);
        const float gain = next->ceiling / maker->peak;
        for (size_t channel = 0; channel < maker->clip->source.shape.channels; channel++) {
            int16_t *samples = samples_of(maker->clip, channel);
            for (size_t i = maker->done; i < end; i++) {
                float value = (float)samples[i] * gain;
                samples[i] = (int16_t)(value + copysignf(0.5F, value));
            }
        }
        maker->done = end;
        maker->next_rise += end == next->frame;
    }
    maker->done = maker->next_rise < maker->rise_count ? maker->done : 0;
}

static void fill_copy(sg_clip_maker *maker) {
    const sg_access access = sg_access_to(&maker->clip->source);
    sg_copy *copy = &maker->clip->copies[maker->next_copy];
    const sg_filter filter = {.kind = SG_FILTER_OVERSAMPLER, .index = copy->oversampler};
    const size_t total = copy_periods(maker->clip, copy);
    const size_t until = SG_MIN(total, maker->done + STEP_FRAMES / SG_PERIOD);
    while (maker->done < until) {
        int16_t planes[SG_SIDES][SG_MOST_PERIODS * SG_PERIOD];
        const size_t first = SG_MIN(maker->done, total - SG_MOST_PERIODS);
        int16_t *out = copy->samples + first * SG_PERIOD * access.channels;
        for (uint32_t channel = 0; channel < access.channels; channel++) {
            float scale = sg_oversample(maker->dsp, &access, channel, filter, first * copy->frames, SG_MOST_PERIODS,
                                        SG_MAX(maker->peak, SG_TINY), access.channels == 1 ? out : planes[channel]);
            copy->scale = scale / SG_Q15_ONE;
        }
        if (access.channels == 2) {
            sg_interleave(planes[SG_LEFT], planes[SG_RIGHT], SG_COUNT(planes[0]), out);
        }
        maker->done = first + SG_MOST_PERIODS;
    }
    if (maker->done == total) {
        maker->next_copy++;
        maker->done = 0;
    }
}

bool sg_clip_maker_step(sg_clip_maker *maker, sg_clip **clip) {
    if (maker->next_rise < maker->rise_count) {
        scale_down(maker);
    } else if (maker->next_copy < maker->clip->copy_count) {
        fill_copy(maker);
    }
    if (maker->next_rise == maker->rise_count && maker->next_copy == maker->clip->copy_count) {
        *clip = maker->clip;
        maker->clip = NULL;
    }
    return true;
}

void sg_clip_maker_destroy(sg_clip_maker *maker) {
    if (maker) {
        sg_free(maker->heap, maker->clip);
        sg_free(maker->heap, maker);
    }
}

const sg_source *sg_clip_source(const sg_clip *clip) {
    return &clip->source;
}

void sg_clip_destroy(sg_heap *heap, sg_clip *clip) {
    sg_free(heap, clip);
}
