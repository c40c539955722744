#include "dsp/playhead_private.h"

#include "dsp/clip_private.h"
#include "dsp/dsp_private.h"

#include <math.h>

/* Further than any source is played, with room to count in signed frames. */
#define FARTHEST_FRAME ((uint64_t)1 << 62)

/* Position. */

static void find_limit(sg_playhead *head) {
    const sg_clip_shape *shape = &head->access.source->shape;
    if (shape->loop_end) {
        head->limit = head->access.source->clip ? sg_source_limit(shape) : FARTHEST_FRAME;
    } else {
        uint64_t end = head->filter.kind == SG_FILTER_NONE ? shape->frames : sg_source_limit(shape);
        head->limit = SG_MIN(end, FARTHEST_FRAME);
    }
}

void sg_head_play_on(sg_playhead *head, uint64_t frames) {
    if (sg_head_is_converted(head)) {
        const uint32_t from = head->access.source_rate;
        const uint32_t to = head->access.engine_rate;
        sg_head_move_to(head, sg_add(head->frame, sg_scale_biased(frames, from, to, head->phase)));
        head->phase = (uint32_t)((frames % to * from + head->phase) % to);
        return;
    }
    const uint64_t few = frames % (1U << 16);
    const uint64_t many = frames - few;
    const uint64_t fraction = (head->step & UINT32_MAX) * (many & UINT32_MAX);
    uint64_t whole = sg_add(sg_multiply(head->step, many >> 32), (head->step >> 32) * (many & UINT32_MAX));
    sg_head_move_to(head, sg_add(head->frame, sg_add(whole, fraction >> 32)));
    sg_head_move_by(head, (fraction & UINT32_MAX) + head->step * few);
}

/* Rate. */

static double unit_step(const sg_playhead *head) {
    return 0x1p32 * head->access.source_rate / head->access.engine_rate;
}

static uint64_t step_of(float rate, double unit) {
    return (uint64_t)(int64_t)(rate * unit + 0.5);
}

static float playable(float rate) {
    return rate > SG_SLOWEST_RATE ? SG_MIN(rate, SG_FASTEST_RATE) : SG_SLOWEST_RATE;
}

void sg_head_choose_filter(sg_playhead *head, uint64_t step) {
    const bool was_unfiltered = head->filter.kind == SG_FILTER_NONE;
    head->phase = sg_head_binary_phase(head);
    head->filter = sg_filter_for_step(&head->access, step);
    sg_use_filter(&head->access, head->filter);
    if (was_unfiltered) {
        find_limit(head);
    }
}

/* Passes over the delay or the glide, as far as `frames` go. Returns the frames that are left. */
static uint64_t skip_unsteady(sg_playhead *head, uint64_t frames) {
    frames -= head->delay;
    head->delay = 0;
    for (; frames >= SG_BLOCK && head->gliding && !sg_head_has_ended(head); frames -= SG_BLOCK) {
        sg_head_move_by(head, sg_block_distance(sg_head_glide_for_block(head)));
    }
    return frames;
}

/* The next block. */

static inline void set_cursor_gains(sg_playhead *head, int side, float gain, float slope) {
    head->cursor.gain[side] = gain * head->scale;
    head->cursor.slope[side] = slope * head->scale;
}

static inline void choose_path(sg_playhead *head) {
    if (sg_head_has_ended(head)) {
        head->path = SG_PATH_ENDED;
    } else if (head->delay || head->gliding || sg_head_ramp_ends_in_block(head)) {
        head->path = SG_PATH_UNSTEADY;
    } else if (head->scale == 0) {
        head->path = SG_PATH_RESAMPLED;
    } else if (head->filter.kind != SG_FILTER_NONE || head->ramp_frames) {
        head->path = SG_PATH_DIRECT;
    } else {
        head->path = head->access.sample_bytes == sizeof(float) ? SG_PATH_FLOATS : SG_PATH_SAMPLES;
    }
}

void sg_head_prepare(sg_playhead *head) {
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        set_cursor_gains(head, side, sg_head_gain_now(head, side), sg_head_slope_now(head, side));
    }
    choose_path(head);
}

void sg_head_finish_move(sg_playhead *head, uint64_t frames) {
    head->ramp_frames -= (uint32_t)SG_MIN(frames, head->ramp_frames);
    head->scale = sg_head_aim(head);
    sg_head_prepare(head);
}

/* Control. */

void sg_playhead_start(sg_playhead *head, const sg_source *source, uint64_t source_frame, uint32_t delay, float rate,
                       float left, float right) {
    *head = (sg_playhead){.access = sg_access_to(source),
                          .delay = (uint8_t)delay,
                          .rate = playable(rate),
                          .gain = {sg_sanitize(left), sg_sanitize(right)}};
    head->step = step_of(head->rate, unit_step(head));
    head->filter = rate == 1 ? sg_filter_for_rate_one(&source->shape) : sg_filter_for_step(&head->access, head->step);
    sg_use_filter(&head->access, head->filter);
    find_limit(head);
    sg_head_move_to(head, source_frame);
    sg_head_finish_move(head, 0);
}

/* The rows of a polyphase table are four times as quick as what lies between them, and are close enough when they are
 * for 44.1 kHz. */
static void set_converted_phase(sg_playhead *head, double fraction) {
    const uint32_t parts = head->access.engine_rate;
    const uint32_t grain = sg_common_divisor(head->access.source_rate, parts);
    uint32_t phase = (uint32_t)(fraction * parts / grain + 0.5) * grain;
    if (!sg_head_is_converted(head) || fabs(phase - fraction * parts) > parts / 256.0) {
        phase = (uint32_t)(fraction * parts + 0.5);
        head->filter = sg_choose_polyphase(&head->access.source->shape, true);
        find_limit(head);
    }
    head->phase = phase % parts;
    sg_head_move_to(head, head->frame + phase / parts);
}

void sg_playhead_start_between(sg_playhead *head, const sg_source *source, double position, float rate) {
    const double slack = rate == 1 ? 1e-4 : 0;
    position = SG_MAX(position, 0);
    const uint64_t frame = (uint64_t)(position + slack);
    const double fraction = position - (double)frame;
    sg_playhead_start(head, source, frame, 0, rate, 0, 0);
    if (fraction <= slack || sg_head_has_ended(head)) {
        return;
    }
    if (rate == 1) {
        set_converted_phase(head, fraction);
    } else {
        head->phase = (uint32_t)(fraction * 0x1p32);
    }
    sg_head_finish_move(head, 0);
}

void sg_playhead_set_source(sg_playhead *head, const sg_source *source) {
    if (head->filter.kind == SG_FILTER_COPY) { /* the filter that made the copy sounds the same */
        head->filter = (sg_filter){.kind = SG_FILTER_OVERSAMPLER, .index = head->access.copy.oversampler};
    }
    head->access = sg_access_to(source);
    find_limit(head);
    sg_head_move_to(head, head->frame);
    sg_head_finish_move(head, 0);
}

static inline void ramp_side(sg_playhead *head, int side, float gain, uint32_t frames) {
    const float slope = frames ? sg_sanitize((gain - sg_head_gain_now(head, side)) / (float)frames) : 0;
    head->gain[side] = gain;
    head->slope[side] = slope;
    set_cursor_gains(head, side, gain - slope * (float)frames, slope);
}

void sg_playhead_ramp_gains(sg_playhead *head, float left, float right, uint32_t frames) {
    ramp_side(head, SG_LEFT, sg_sanitize(left), frames);
    ramp_side(head, SG_RIGHT, sg_sanitize(right), frames);
    head->ramp_frames = frames;
    choose_path(head);
}

float sg_playhead_gain(const sg_playhead *head, int side) {
    return sg_head_gain_now(head, side);
}

void sg_playhead_pan_left(sg_playhead *head, float left, float right) {
    head->gain[SG_RIGHT] = sg_sanitize(head->gain[SG_LEFT] * right);
    head->gain[SG_LEFT] = sg_sanitize(head->gain[SG_LEFT] * left);
    head->slope[SG_RIGHT] = sg_sanitize(head->slope[SG_LEFT] * right);
    head->slope[SG_LEFT] = sg_sanitize(head->slope[SG_LEFT] * left);
    sg_head_prepare(head);
}

void sg_playhead_ramp_rate(sg_playhead *head, float rate, uint32_t frames) {
    rate = playable(rate);
    if (rate == head->rate || sg_head_has_ended(head)) {
        return;
    }
    const double unit = unit_step(head);
    head->rate = rate;
    head->last_step = step_of(rate, unit);
    if (head->delay) { /* nothing has been heard yet */
        head->step = head->last_step;
        sg_head_choose_filter(head, head->step);
        sg_head_finish_move(head, 0);
        return;
    }
    /* The first piece is at the present step, and the last at the new one. */
    head->glide_pieces = (uint16_t)SG_CLAMP(frames / SG_PIECE, 2, UINT16_MAX);
    head->glide = ((int64_t)head->last_step - (int64_t)head->step) / (head->glide_pieces - 1);
    head->keeps_filter = sg_same_filter(head->filter, sg_filter_for_step(&head->access, head->last_step));
    head->gliding = true;
    head->path = SG_PATH_UNSTEADY;
}

void sg_playhead_skip(sg_playhead *head, uint64_t frames) {
    if (frames) {
        sg_head_play_on(head, skip_unsteady(head, frames));
        sg_head_finish_move(head, frames);
    }
}

uint64_t sg_playhead_frame(const sg_playhead *head) {
    const sg_source *source = head->access.source;
    if (head->frame < head->access.frames || !source->clip) {
        return head->frame;
    }
    return SG_MIN(sg_fold_frame(&source->shape, head->frame), source->shape.frames);
}

uint64_t sg_playhead_unrolled_frame(const sg_playhead *head) {
    return head->frame;
}

double sg_playhead_time_to(const sg_playhead *head, uint64_t frame) {
    const sg_source *source = head->access.source;
    const uint64_t now = source->clip ? sg_fold_frame(&source->shape, head->frame) : head->frame;
    double distance =
        (frame >= now ? (double)(frame - now) : -(double)(now - frame)) * 0x1p32 - sg_head_binary_phase(head);
    double time = distance >= 0 ? head->delay : 0;
    sg_playhead later = *head;
    while (later.gliding && distance > 0) {
        const sg_block_step next = sg_head_glide_for_block(&later);
        for (uint32_t piece = 0; piece < SG_PIECES; piece++) {
            const double step = (double)sg_bent_step(next.step, next.bend, piece);
            if (distance <= step * SG_PIECE) {
                return time + distance / step;
            }
            distance -= step * SG_PIECE;
            time += SG_PIECE;
        }
    }
    return time + distance / (sg_head_is_converted(&later) ? unit_step(&later) : (double)later.step);
}

double sg_playhead_steady_position(const sg_playhead *head) {
    const double pieces = head->gliding ? head->glide_pieces : 0;
    const double lag = (double)head->glide * pieces * (pieces - 1) / 2 * SG_PIECE + (double)head->step * head->delay;
    return (double)sg_playhead_frame(head) + (sg_head_binary_phase(head) - lag) * 0x1p-32;
}

uint64_t sg_playhead_reach(const sg_playhead *head, uint32_t frames) {
    uint64_t step = head->step;
    uint32_t reach = sg_filter_reach(head->filter);
    if (head->gliding) {
        step = SG_MAX(step, head->last_step);
        reach = SG_MAX(reach, sg_filter_reach(sg_filter_for_step(&head->access, step)));
    }
    uint64_t blocks = ((uint64_t)frames + SG_BLOCK - 1) / SG_BLOCK;
    return sg_scale_up(step, blocks, (uint32_t)(((uint64_t)1 << 32) / SG_BLOCK)) + reach;
}

/* The fewest frames after which a steady playhead has ended. The estimate is exact unless doubles round it. */
static uint64_t frames_to_end(const sg_playhead *head) {
    const double unit = sg_head_is_converted(head) ? head->access.engine_rate : 0x1p32;
    const double step = sg_head_is_converted(head) ? head->access.source_rate : (double)head->step;
    const double estimate = ((double)(head->limit - head->frame) * unit - head->phase) / step;
    if (estimate > 0x1p50) {
        return SG_NEVER;
    }
    for (uint64_t frames = (uint64_t)SG_MAX(estimate - 0.5, 0);; frames++) {
        sg_playhead later = *head;
        sg_head_play_on(&later, frames);
        if (sg_head_has_ended(&later)) {
            return frames;
        }
    }
}

uint64_t sg_playhead_frames_left(const sg_playhead *head) {
    if (head->access.loops || sg_head_has_ended(head)) {
        return sg_head_has_ended(head) ? 0 : SG_NEVER;
    }
    sg_playhead later = *head;
    uint64_t unsteady = SG_NEVER - skip_unsteady(&later, SG_NEVER);
    return sg_add(unsteady, frames_to_end(&later));
}
