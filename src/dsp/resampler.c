#include "dsp/resampler.h"

#include "base/numbers.h"
#include "dsp/clip_private.h"
#include "dsp/dsp_private.h"
#include "dsp/excerpt.h"
#include "dsp/kernels/pragmas.h"
#include "dsp/oversample.h"
#include "dsp/slice.h"

enum { TAPS = 4, MOST_SAMPLES = SG_MOST_PERIODS * SG_PERIOD };

sg_access sg_access_to(const sg_source *source) {
    const sg_clip_shape *shape = &source->shape;
    sg_access access = {.source = source,
                        .scale = sg_source_scale(source),
                        .source_rate = shape->source_rate,
                        .engine_rate = shape->engine_rate,
                        .channels = (uint8_t)shape->channels,
                        .sample_bytes = (uint8_t)sg_sample_bytes(shape),
                        .loops = shape->loop_end != 0};
    if (source->clip) {
        access.planes[SG_LEFT] = source->clip->planes[SG_LEFT];
        access.planes[SG_RIGHT] = source->clip->planes[SG_RIGHT];
        access.frames = (uint32_t)source->clip->frames;
        access.copy_count = (uint8_t)source->clip->copy_count;
    }
    return access;
}

sg_filter sg_filter_for_rate_one(const sg_clip_shape *shape) {
    return shape->source_rate == shape->engine_rate ? (sg_filter){.kind = SG_FILTER_NONE}
                                                    : sg_choose_polyphase(shape, false);
}

sg_filter sg_filter_for_step(const sg_access *access, uint64_t step) {
    for (uint8_t i = 0; i < access->copy_count; i++) {
        sg_filter wanted = sg_choose_oversampler(access->source_rate, access->engine_rate, step, true);
        if (wanted.halvings == 0 && wanted.index <= access->source->clip->copies[i].oversampler) {
            return (sg_filter){.kind = SG_FILTER_COPY, .index = i};
        }
    }
    return sg_choose_oversampler(access->source_rate, access->engine_rate, step, false);
}

uint32_t sg_filter_reach(sg_filter filter) {
    if (filter.kind == SG_FILTER_POLYPHASE) {
        return (sg_polyphase_reach(filter.index) + 2 * SG_SPAN) << filter.halvings;
    }
    if (filter.kind == SG_FILTER_OVERSAMPLER) { /* the fewest periods, and the taps of the last */
        return ((SG_FEWEST_PERIODS + 2) * sg_oversampler_frames(filter.index) + 2 * SG_SPAN) << filter.halvings;
    }
    return 0;
}

/* A filter's reach, and that of the halvings before it, stay within 24 times the step that it is for. */
uint32_t sg_source_history(const sg_clip_shape *shape) {
    return 64 + (uint32_t)sg_scale_up(24 * (uint64_t)SG_FASTEST_RATE, shape->source_rate, shape->engine_rate);
}

void sg_use_filter(sg_access *access, sg_filter filter) {
    if (filter.kind == SG_FILTER_COPY) {
        access->copy = access->source->clip->copies[filter.index];
    }
}

float sg_aim_cursor(const sg_access *access, sg_filter filter, uint64_t frame, uint32_t phase, uint64_t step,
                    sg_cursor *cursor) {
    if (filter.kind == SG_FILTER_COPY) {
        cursor->step = sg_in_samples(step, access->copy.frames);
        cursor->filtered = false;
        cursor->stride = (uint16_t)(cursor->step * SG_LANES * access->channels * sizeof(int16_t) >> 32);
        sg_move_in_copy(access, frame, phase, cursor);
        return access->copy.scale;
    }
    if (frame >= access->frames && access->frames > 0) {
        frame = sg_fold_frame(&access->source->shape, frame);
    }
    if (frame >= access->frames) {
        cursor->samples[SG_LEFT] = cursor->samples[SG_RIGHT] = access->source;
        cursor->stride = 0;
        return 0;
    }
    const size_t size = access->sample_bytes;
    cursor->filtered = filter.kind != SG_FILTER_NONE;
    if (cursor->filtered) { /* with room for the filter's taps on either side */
        sg_move_in_planes(access, frame - SG_MIN(frame, SG_SPAN), cursor);
        cursor->stride = (uint16_t)(((step * SG_LANES >> 32) + 5) * size);
        return 0;
    }
    sg_move_in_planes(access, frame, cursor);
    cursor->stride = (uint16_t)(SG_LANES * size);
    return frame + SG_BLOCK <= access->frames ? access->scale : 0;
}

static void set_gains(sg_cursor *cursor, const sg_stretch *stretch, const float *scales) {
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        cursor->gain[side] = stretch->gain[side] * scales[side];
        cursor->slope[side] = stretch->slope[side] * scales[side];
    }
}

static void mix_unfiltered(const sg_dsp *dsp, const sg_access *access, const sg_stretch *stretch,
                           const sg_cursor *upcoming, sg_block *out) {
    union {
        float floats[SG_BLOCK];
        int16_t samples[SG_BLOCK];
    } room[SG_SIDES];
    const float scale = access->scale;
    sg_cursor cursor;
    for (uint32_t channel = 0; channel < access->channels; channel++) {
        cursor.samples[channel] = cursor.samples[SG_RIGHT] =
            sg_access_frames(access, channel, (int64_t)stretch->frame, stretch->frames, &room[channel]);
    }
    set_gains(&cursor, stretch, (const float[]){scale, scale});
    sg_mix_kernel *mix = access->sample_bytes == sizeof(float) ? dsp->kernels.mix_floats : dsp->kernels.mix_samples;
    mix(&cursor, upcoming, out, 0, stretch->frames);
}

static void mix_converted(const sg_dsp *dsp, const sg_access *access, sg_filter filter, const sg_stretch *stretch,
                          const sg_cursor *upcoming, sg_block *out) {
    _Alignas(64) float converted[SG_SIDES][SG_BLOCK];
    sg_cursor cursor;
    for (uint32_t channel = 0; channel < access->channels; channel++) {
        sg_convert_channel(dsp, access, channel, filter, stretch, converted[channel]);
        cursor.samples[channel] = cursor.samples[SG_RIGHT] = converted[channel];
    }
    set_gains(&cursor, stretch, (const float[]){1, 1});
    dsp->kernels.mix_floats(&cursor, upcoming, out, 0, stretch->frames);
}

static sg_bend bend_in_samples(sg_bend bend, uint32_t frames) {
    return (sg_bend){bend.count ? bend.change * SG_PERIOD / frames : 0, bend.count};
}

SPECIALISED void interpolate(const sg_dsp *dsp, const sg_cursor *cursor, uint32_t channels, sg_bend bend,
                             uint32_t frames, const sg_cursor *upcoming, sg_block *out) {
    const sg_kernels *kernels = &dsp->kernels;
    if (bend.count) {
        (channels == 1 ? kernels->mix_bent_mono : kernels->mix_bent_stereo)(cursor, bend, upcoming, out);
    } else {
        (channels == 1 ? kernels->mix_pitched_mono : kernels->mix_pitched_stereo)(cursor, upcoming, out, 0, frames);
    }
}

static void mix_copy(const sg_dsp *dsp, const sg_access *access, const sg_stretch *stretch, const sg_cursor *upcoming,
                     sg_block *out) {
    const sg_copy *copy = &access->copy;
    sg_cursor cursor = {.step = sg_in_samples(stretch->step, copy->frames)};
    sg_move_in_copy(access, stretch->frame, stretch->phase, &cursor);
    set_gains(&cursor, stretch, (const float[]){copy->scale, copy->scale});
    interpolate(dsp, &cursor, access->channels, bend_in_samples(stretch->bend, copy->frames), stretch->frames, upcoming,
                out);
}

/* The periods are counted from the stretch's own first frame. So no sample is made in vain, and a loop that has gone
 * back gives the same bytes as one that is unrolled. */
SPECIALISED void mix_oversampled(const sg_dsp *dsp, const sg_access *access, sg_filter filter,
                                 const sg_stretch *stretch, uint32_t channels, const sg_cursor *upcoming,
                                 sg_block *out) {
    _Alignas(64) int16_t planes[SG_SIDES][MOST_SAMPLES];
    _Alignas(64) int16_t interleaved[SG_SIDES * MOST_SAMPLES];
    const uint32_t frames = dsp->oversamplers[filter.index].matrix.frames << filter.halvings;
    const uint64_t position = sg_in_samples(stretch->phase, frames);
    const uint64_t step = sg_in_samples(stretch->step, frames);
    const sg_bend bend = bend_in_samples(stretch->bend, frames);
    const uint64_t last = position + (bend.count ? sg_bent_distance(step, bend, SG_BLOCK / SG_PIECE) -
                                                       sg_bent_step(step, bend, bend.count)
                                                 : step * (stretch->frames - 1));
    const size_t periods = SG_MAX(((size_t)(last >> 32) + TAPS - 1) / SG_PERIOD + 1, SG_FEWEST_PERIODS);
    float scales[SG_SIDES];
    for (uint32_t channel = 0; channel < channels; channel++) {
        float scale = sg_oversample(dsp, access, channel, filter, stretch->frame, periods, 0, planes[channel]);
        scales[channel] = scales[SG_RIGHT] = scale / SG_Q15_ONE;
    }
    if (channels == 2) {
        sg_interleave(planes[SG_LEFT], planes[SG_RIGHT], periods * SG_PERIOD, interleaved);
    }
    sg_cursor cursor;
    cursor.samples[0] = (channels == 1 ? planes[0] : interleaved) + (size_t)(position >> 32) * channels;
    cursor.phase = (uint32_t)position;
    cursor.step = step;
    set_gains(&cursor, stretch, scales);
    interpolate(dsp, &cursor, channels, bend, stretch->frames, upcoming, out);
}

void sg_resample(const sg_dsp *dsp, const sg_access *access, sg_filter filter, const sg_stretch *stretch,
                 const sg_cursor *upcoming, sg_block *out) {
    switch ((sg_filter_kind)filter.kind) {
    case SG_FILTER_NONE:
        mix_unfiltered(dsp, access, stretch, upcoming, out);
        break;
    case SG_FILTER_POLYPHASE:
        mix_converted(dsp, access, filter, stretch, upcoming, out);
        break;
    case SG_FILTER_OVERSAMPLER:
        if (access->channels == 1) {
            mix_oversampled(dsp, access, filter, stretch, 1, upcoming, out);
        } else {
            mix_oversampled(dsp, access, filter, stretch, 2, upcoming, out);
        }
        break;
    case SG_FILTER_COPY:
        mix_copy(dsp, access, stretch, upcoming, out);
        break;
    }
}
