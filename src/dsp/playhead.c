/* Nearly every block of a voice is steady: one rate, one filter, and gains that follow one line. It is added straight
 * to the mix. The others (a delayed start, a change of filter, a ramp that ends within the block) are put together in
 * a block of their own. */
#include "dsp/playhead.h"

#include "base/numbers.h"
#include "dsp/clip_private.h"
#include "dsp/dsp_private.h"

#include <math.h>
#include <string.h>

/* Further than any source is played, with room to count in signed frames. */
#define FARTHEST_FRAME ((uint64_t)1 << 62)

enum {
    PIECES = SG_BLOCK / SG_PIECE,
    AHEAD = 4,  /* how many voices ahead samples are prefetched */
    GROUP = 16, /* the voices whose pages are touched together */
};

/* The first two are unfiltered and have no ramp, so they can be mixed in batches. */
enum { PATH_FLOATS, PATH_SAMPLES, PATH_DIRECT, PATH_RESAMPLED, PATH_UNSTEADY, PATH_ENDED };

/* Position. */

static bool has_ended(const sg_playhead *head) {
    return head->frame >= head->limit;
}

static bool is_converted(const sg_playhead *head) {
    return head->filter.kind == SG_FILTER_POLYPHASE;
}

static uint32_t binary_phase(const sg_playhead *head) {
    return is_converted(head) ? (uint32_t)(((uint64_t)head->phase << 32) / head->access.engine_rate) : head->phase;
}

static void find_limit(sg_playhead *head) {
    const sg_clip_shape *shape = &head->access.source->shape;
    if (shape->loop_end) {
        head->limit = head->access.source->clip ? sg_source_limit(shape) : FARTHEST_FRAME;
    } else {
        uint64_t end = head->filter.kind == SG_FILTER_NONE ? shape->frames : sg_source_limit(shape);
        head->limit = SG_MIN(end, FARTHEST_FRAME);
    }
}

static void move_to(sg_playhead *head, uint64_t frame) {
    if (frame >= head->limit) {
        uint64_t period = head->access.source->shape.loop_end - head->access.source->shape.loop_begin;
        frame = head->limit - (period ? period - (frame - head->limit) % period : 0);
    }
    head->frame = frame;
}

/* By a distance below 2^31 frames, with 32 bits of fraction. */
static void move_by(sg_playhead *head, uint64_t distance) {
    distance += head->phase;
    head->phase = (uint32_t)distance;
    move_to(head, head->frame + (distance >> 32));
}

/* By any number of output frames, at the present rate. */
static void play_on(sg_playhead *head, uint64_t frames) {
    if (is_converted(head)) {
        const uint32_t from = head->access.source_rate;
        const uint32_t to = head->access.engine_rate;
        move_to(head, sg_add(head->frame, sg_scale_biased(frames, from, to, head->phase)));
        head->phase = (uint32_t)((frames % to * from + head->phase) % to);
        return;
    }
    const uint64_t few = frames % (1U << 16);
    const uint64_t many = frames - few;
    const uint64_t fraction = (head->step & UINT32_MAX) * (many & UINT32_MAX);
    uint64_t whole = sg_add(sg_multiply(head->step, many >> 32), (head->step >> 32) * (many & UINT32_MAX));
    move_to(head, sg_add(head->frame, sg_add(whole, fraction >> 32)));
    move_by(head, (fraction & UINT32_MAX) + head->step * few);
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

static bool same_filter(sg_filter a, sg_filter b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static void choose_filter(sg_playhead *head, uint64_t step) {
    const bool was_unfiltered = head->filter.kind == SG_FILTER_NONE;
    head->phase = binary_phase(head);
    head->filter = sg_filter_for_step(head->access.source, step);
    sg_use_filter(&head->access, head->filter);
    if (was_unfiltered) {
        find_limit(head);
    }
}

static uint64_t step_before(const sg_playhead *head, int32_t pieces) {
    return head->last_step - (uint64_t)(head->glide * SG_MAX(pieces, 0));
}

/* One block of a glide. */
typedef struct pace {
    uint64_t step;
    sg_bend bend;
} pace;

static uint64_t distance_of(pace block) {
    return sg_bent_distance(block.step, block.bend, PIECES);
}

/* Takes the next block's steps from the glide, and changes to a filter that serves them all. */
static inline pace glide_for_block(sg_playhead *head) {
    const int32_t left = head->glide_pieces;
    const pace next = {step_before(head, left - 1), {head->glide, (uint32_t)SG_CLAMP(left - 1, 0, PIECES - 1)}};
    head->glide_pieces = (uint16_t)SG_MAX(left - PIECES, 0);
    head->step = step_before(head, head->glide_pieces);
    head->gliding = head->glide_pieces > 0;
    if (!head->keeps_filter) {
        head->gliding |= next.step > head->step;
        choose_filter(head, SG_MAX(next.step, head->step));
    }
    return next;
}

/* Passes over the delay or the glide, as far as `frames` go. Returns the frames that are left. */
static uint64_t skip_unsteady(sg_playhead *head, uint64_t frames) {
    frames -= head->delay;
    head->delay = 0;
    for (; frames >= SG_BLOCK && head->gliding && !has_ended(head); frames -= SG_BLOCK) {
        move_by(head, distance_of(glide_for_block(head)));
    }
    return frames;
}

/* Gain. */

static float gain_now(const sg_playhead *head, int side) {
    return head->gain[side] - head->slope[side] * (float)head->ramp_frames;
}

static float slope_now(const sg_playhead *head, int side) {
    return head->ramp_frames ? head->slope[side] : 0;
}

static bool ramp_ends_in_block(const sg_playhead *head) {
    return head->ramp_frames && head->ramp_frames < SG_BLOCK;
}

/* Everything that the next block needs but its position. */
static void prepare(sg_playhead *head) {
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        head->cursor.gain[side] = gain_now(head, side) * head->scale;
        head->cursor.slope[side] = slope_now(head, side) * head->scale;
    }
    if (has_ended(head)) {
        head->path = PATH_ENDED;
    } else if (head->delay || head->gliding || ramp_ends_in_block(head)) {
        head->path = PATH_UNSTEADY;
    } else if (head->scale == 0) {
        head->path = PATH_RESAMPLED;
    } else if (head->filter.kind != SG_FILTER_NONE || head->ramp_frames) {
        head->path = PATH_DIRECT;
    } else {
        head->path = head->access.sample_bytes == sizeof(float) ? PATH_FLOATS : PATH_SAMPLES;
    }
}

static float aim(sg_playhead *head) {
    return sg_aim_cursor(&head->access, head->filter, head->frame, head->phase, head->step, &head->cursor);
}

static void finish_move(sg_playhead *head, uint64_t frames) {
    head->ramp_frames -= (uint32_t)SG_MIN(frames, head->ramp_frames);
    head->scale = aim(head);
    prepare(head);
}

/* Control. */

void sg_playhead_start(sg_playhead *head, const sg_source *source, uint64_t source_frame, uint32_t delay, float rate,
                       float left, float right) {
    *head = (sg_playhead){.access = sg_access_to(source),
                          .delay = (uint8_t)delay,
                          .rate = playable(rate),
                          .gain = {sg_sanitize(left), sg_sanitize(right)}};
    head->step = step_of(head->rate, unit_step(head));
    head->filter = rate == 1 ? sg_filter_for_rate_one(&source->shape) : sg_filter_for_step(source, head->step);
    sg_use_filter(&head->access, head->filter);
    find_limit(head);
    move_to(head, source_frame);
    finish_move(head, 0);
}

/* The rows of a polyphase table are four times as quick as what lies between them, and are close enough when they are
 * for 44.1 kHz. */
static void set_converted_phase(sg_playhead *head, double fraction) {
    const uint32_t parts = head->access.engine_rate;
    const uint32_t grain = sg_common_divisor(head->access.source_rate, parts);
    uint32_t phase = (uint32_t)(fraction * parts / grain + 0.5) * grain;
    if (!is_converted(head) || fabs(phase - fraction * parts) > parts / 256.0) {
        phase = (uint32_t)(fraction * parts + 0.5);
        head->filter = sg_choose_polyphase(&head->access.source->shape, true);
        find_limit(head);
    }
    head->phase = phase % parts;
    move_to(head, head->frame + phase / parts);
}

void sg_playhead_start_between(sg_playhead *head, const sg_source *source, double position, float rate) {
    const double slack = rate == 1 ? 1e-4 : 0;
    position = SG_MAX(position, 0);
    const uint64_t frame = (uint64_t)(position + slack);
    const double fraction = position - (double)frame;
    sg_playhead_start(head, source, frame, 0, rate, 0, 0);
    if (fraction <= slack || has_ended(head)) {
        return;
    }
    if (rate == 1) {
        set_converted_phase(head, fraction);
    } else {
        head->phase = (uint32_t)(fraction * 0x1p32);
    }
    finish_move(head, 0);
}

void sg_playhead_set_source(sg_playhead *head, const sg_source *source) {
    if (head->filter.kind == SG_FILTER_COPY) { /* the filter that made the copy sounds the same */
        head->filter = (sg_filter){.kind = SG_FILTER_OVERSAMPLER, .index = head->access.copy.oversampler};
    }
    head->access = sg_access_to(source);
    find_limit(head);
    move_to(head, head->frame);
    finish_move(head, 0);
}

void sg_playhead_ramp_gains(sg_playhead *head, float left, float right, uint32_t frames) {
    const float targets[SG_SIDES] = {sg_sanitize(left), sg_sanitize(right)};
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        head->slope[side] = frames ? sg_sanitize((targets[side] - gain_now(head, side)) / (float)frames) : 0;
        head->gain[side] = targets[side];
    }
    head->ramp_frames = frames;
    prepare(head);
}

float sg_playhead_gain(const sg_playhead *head, int side) {
    return gain_now(head, side);
}

void sg_playhead_pan_left(sg_playhead *head, float left, float right) {
    head->gain[SG_RIGHT] = sg_sanitize(head->gain[SG_LEFT] * right);
    head->gain[SG_LEFT] = sg_sanitize(head->gain[SG_LEFT] * left);
    head->slope[SG_RIGHT] = sg_sanitize(head->slope[SG_LEFT] * right);
    head->slope[SG_LEFT] = sg_sanitize(head->slope[SG_LEFT] * left);
    prepare(head);
}

void sg_playhead_ramp_rate(sg_playhead *head, float rate, uint32_t frames) {
    rate = playable(rate);
    if (rate == head->rate || has_ended(head)) {
        return;
    }
    const double unit = unit_step(head);
    head->rate = rate;
    head->last_step = step_of(rate, unit);
    if (head->delay) { /* nothing has been heard yet */
        head->step = head->last_step;
        choose_filter(head, head->step);
        finish_move(head, 0);
        return;
    }
    /* The first piece is at the present step, and the last at the new one. */
    head->glide_pieces = (uint16_t)SG_CLAMP(frames / SG_PIECE, 2, UINT16_MAX);
    head->glide = ((int64_t)head->last_step - (int64_t)head->step) / (head->glide_pieces - 1);
    head->keeps_filter = same_filter(head->filter, sg_filter_for_step(head->access.source, head->last_step));
    head->gliding = true;
    head->path = PATH_UNSTEADY;
}

void sg_playhead_skip(sg_playhead *head, uint64_t frames) {
    if (frames) {
        play_on(head, skip_unsteady(head, frames));
        finish_move(head, frames);
    }
}

uint64_t sg_playhead_frame(const sg_playhead *head) {
    const sg_source *source = head->access.source;
    return source->clip ? SG_MIN(sg_fold_frame(&source->shape, head->frame), source->shape.frames) : head->frame;
}

uint64_t sg_playhead_unrolled_frame(const sg_playhead *head) {
    return head->frame;
}

double sg_playhead_time_to(const sg_playhead *head, uint64_t frame) {
    const sg_source *source = head->access.source;
    const uint64_t now = source->clip ? sg_fold_frame(&source->shape, head->frame) : head->frame;
    double distance = (frame >= now ? (double)(frame - now) : -(double)(now - frame)) * 0x1p32 - binary_phase(head);
    double time = distance >= 0 ? head->delay : 0;
    sg_playhead later = *head;
    while (later.gliding && distance > 0) {
        const pace next = glide_for_block(&later);
        for (uint32_t piece = 0; piece < PIECES; piece++) {
            const double step = (double)sg_bent_step(next.step, next.bend, piece);
            if (distance <= step * SG_PIECE) {
                return time + distance / step;
            }
            distance -= step * SG_PIECE;
            time += SG_PIECE;
        }
    }
    return time + distance / (is_converted(&later) ? unit_step(&later) : (double)later.step);
}

double sg_playhead_steady_position(const sg_playhead *head) {
    const double pieces = head->gliding ? head->glide_pieces : 0;
    const double lag = (double)head->glide * pieces * (pieces - 1) / 2 * SG_PIECE + (double)head->step * head->delay;
    return (double)sg_playhead_frame(head) + (binary_phase(head) - lag) * 0x1p-32;
}

uint64_t sg_playhead_reach(const sg_playhead *head, uint32_t frames) {
    uint64_t step = head->step;
    uint32_t reach = sg_filter_reach(head->filter);
    if (head->gliding) {
        step = SG_MAX(step, head->last_step);
        reach = SG_MAX(reach, sg_filter_reach(sg_filter_for_step(head->access.source, step)));
    }
    uint64_t blocks = ((uint64_t)frames + SG_BLOCK - 1) / SG_BLOCK;
    return sg_scale_up(step, blocks, (uint32_t)(((uint64_t)1 << 32) / SG_BLOCK)) + reach;
}

/* The fewest frames after which a steady playhead has ended. The estimate is exact unless doubles round it. */
static uint64_t frames_to_end(const sg_playhead *head) {
    const sg_clip_shape *shape = &head->access.source->shape;
    const double unit = is_converted(head) ? shape->engine_rate : 0x1p32;
    const double step = is_converted(head) ? shape->source_rate : (double)head->step;
    const double estimate = ((double)(head->limit - head->frame) * unit - head->phase) / step;
    if (estimate > 0x1p50) {
        return SG_NEVER;
    }
    for (uint64_t frames = (uint64_t)SG_MAX(estimate - 0.5, 0);; frames++) {
        sg_playhead later = *head;
        play_on(&later, frames);
        if (has_ended(&later)) {
            return frames;
        }
    }
}

uint64_t sg_playhead_frames_left(const sg_playhead *head) {
    if (head->access.source->shape.loop_end || has_ended(head)) {
        return has_ended(head) ? 0 : SG_NEVER;
    }
    sg_playhead later = *head;
    uint64_t unsteady = SG_NEVER - skip_unsteady(&later, SG_NEVER);
    return sg_add(unsteady, frames_to_end(&later));
}

/* Mixing. */

static sg_stretch next_stretch(const sg_playhead *head, uint32_t frames) {
    return (sg_stretch){
        .frame = head->frame, .phase = binary_phase(head), .frames = frames, .step = head->step, .gain = {1, 1}};
}

static void follow_ramp(const sg_playhead *head, sg_stretch *stretch) {
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        stretch->gain[side] = gain_now(head, side);
        stretch->slope[side] = slope_now(head, side);
    }
}

/* Two filters differ in the highest frequencies, and by their ripple, so a block fades from the filter of `before`.
 * That filter can follow the block's steps only if it is for a pitched voice, and not a much slower one. Otherwise it
 * fades out over the first piece, at its own rate. */
static void fade_from(const sg_dsp *dsp, const sg_playhead *before, sg_stretch stretch, sg_block *block) {
    const bool was_pitched = before->filter.kind == SG_FILTER_OVERSAMPLER || before->filter.kind == SG_FILTER_COPY;
    const uint64_t fastest = SG_MAX(stretch.step, sg_bent_step(stretch.step, stretch.bend, PIECES));
    if (!was_pitched || fastest > before->step + before->step / SG_STEP_LEEWAY) {
        stretch = next_stretch(before, SG_PIECE);
    }
    const int frames = (int)stretch.frames;
    const float rise = 1 / (float)frames;
    for (int i = 0; i < frames; i++) {
        block->left[i] *= (float)i * rise;
        block->right[i] *= (float)i * rise;
    }
    stretch.slope[SG_LEFT] = stretch.slope[SG_RIGHT] = -rise;
    sg_resample(dsp, &before->access, before->filter, &stretch, &before->cursor, block);
}

static void add_with_gain(const sg_playhead *head, int side, const float *from, float *restrict to) {
    const float ramp_frames = (float)head->ramp_frames;
    for (int i = head->delay; i < SG_BLOCK; i++) {
        float to_come = ramp_frames - (float)i;
        to_come = (to_come + fabsf(to_come)) / 2; /* at least 0, in a form that compilers vectorise */
        to[i] += from[i - head->delay] * (head->gain[side] - head->slope[side] * to_come);
    }
}

static void mix_unsteady(const sg_dsp *dsp, sg_playhead *head, const sg_cursor *upcoming, sg_block *out) {
    const sg_playhead before = *head;
    sg_stretch stretch = next_stretch(head, SG_BLOCK);
    const pace next = before.gliding ? glide_for_block(head) : (pace){.step = head->step};
    stretch.step = next.step;
    stretch.bend = next.bend;
    const bool kept_filter = same_filter(before.filter, head->filter);
    if (kept_filter && !head->delay && !ramp_ends_in_block(head)) {
        follow_ramp(head, &stretch);
        sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, out);
    } else {
        sg_block own = {{0}, {0}};
        sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, &own);
        if (!kept_filter) {
            fade_from(dsp, &before, stretch, &own);
        }
        add_with_gain(head, SG_LEFT, own.left, out->left);
        add_with_gain(head, SG_RIGHT, own.right, out->right);
    }
    if (before.gliding) {
        move_by(head, distance_of(next));
    } else {
        play_on(head, SG_BLOCK - (uint64_t)head->delay);
    }
    head->delay = 0;
    finish_move(head, SG_BLOCK);
}

/* The usual block of a voice whose pitch follows a curve. */
static void mix_gliding(const sg_dsp *dsp, sg_playhead *head, const sg_cursor *upcoming, sg_block *out) {
    const pace next = glide_for_block(head);
    sg_stretch stretch = next_stretch(head, SG_BLOCK);
    stretch.step = next.step;
    stretch.bend = next.bend;
    follow_ramp(head, &stretch);
    sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, out);
    move_by(head, distance_of(next));
    finish_move(head, SG_BLOCK);
}

static inline void pass_block(sg_playhead *head) {
    if (is_converted(head)) {
        const uint32_t parts = head->phase + SG_BLOCK * head->access.source_rate;
        head->phase = parts % head->access.engine_rate;
        move_to(head, head->frame + parts / head->access.engine_rate);
    } else {
        move_by(head, head->step * SG_BLOCK);
    }
    float scale = head->scale;
    if (head->filter.kind == SG_FILTER_COPY) {
        sg_move_in_copy(&head->access, head->frame, head->phase, &head->cursor);
    } else if (head->path <= PATH_SAMPLES && head->frame + SG_BLOCK <= head->access.frames) {
        sg_move_in_planes(&head->access, head->frame, &head->cursor);
    } else {
        scale = aim(head);
    }
    if (head->ramp_frames || scale != head->scale || has_ended(head)) {
        head->ramp_frames -= SG_MIN(SG_BLOCK, head->ramp_frames);
        head->scale = scale;
        prepare(head);
    }
}

/* The same for a member of a batch, which has no filter and no ramp. */
static inline void pass_plain_block(sg_playhead *head) {
    if (head->frame + 2 * SG_BLOCK > head->access.frames) {
        pass_block(head);
        return;
    }
    head->frame += SG_BLOCK;
    sg_move_in_planes(&head->access, head->frame, &head->cursor);
}

static sg_mix_kernel *direct_kernel(const sg_dsp *dsp, const sg_playhead *head) {
    if (head->filter.kind == SG_FILTER_NONE) {
        return head->access.sample_bytes == sizeof(float) ? dsp->kernels.mix_floats : dsp->kernels.mix_samples;
    }
    return head->access.channels == 1 ? dsp->kernels.mix_pitched_mono : dsp->kernels.mix_pitched_stereo;
}

static void mix_one(const sg_dsp *dsp, sg_playhead *head, const sg_cursor *upcoming, sg_block *out) {
    if (head->path == PATH_UNSTEADY) {
        const bool only_glides = head->gliding && head->keeps_filter && !ramp_ends_in_block(head);
        (only_glides ? mix_gliding : mix_unsteady)(dsp, head, upcoming, out);
    } else if (head->path == PATH_RESAMPLED) {
        sg_stretch stretch = next_stretch(head, SG_BLOCK);
        follow_ramp(head, &stretch);
        sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, out);
        pass_block(head);
    } else if (head->path != PATH_ENDED) {
        direct_kernel(dsp, head)(&head->cursor, upcoming, out, 0, SG_BLOCK);
        pass_block(head);
    }
}

/* Neighbours that play samples of one type as they lie share one pass over the block. It adds them in their order, so
 * the bytes do not depend on which voices could take part. */
static bool starts_batch(sg_playhead *const *heads, size_t count) {
    const int path = heads[0]->path;
    return path <= PATH_SAMPLES && count >= SG_BATCH && heads[1]->path == path && heads[2]->path == path &&
           heads[3]->path == path;
}

/* With thousands of voices, each one's page has to be looked up anew in every block. The processor waits for a lone
 * look-up, but does neighbouring ones side by side. */
static void touch_pages(sg_playhead *const *heads, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        SG_PREFETCH(heads[i]->cursor.samples[0]);
    }
}

/* The last voices prefetch the next block of the first. */
static const sg_cursor *upcoming_after(sg_playhead *const *heads, size_t count, size_t index) {
    size_t ahead = index + SG_MIN(AHEAD, count - 1);
    return &heads[ahead < count ? ahead : ahead - count]->cursor;
}

void sg_mix_playhead_apart(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, size_t index, sg_block *out) {
    if (index % GROUP == 0) {
        touch_pages(heads, index + AHEAD, SG_MIN(index + AHEAD + GROUP, count));
    }
    mix_one(dsp, heads[index], upcoming_after(heads, count, index), out);
}

void sg_mix_playheads(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, sg_block *out) {
    for (size_t i = 0, touched = 0; i < count;) {
        if (i >= touched) {
            touch_pages(heads, touched + AHEAD, SG_MIN(touched + AHEAD + GROUP, count));
            touched += GROUP;
        }
        if (!starts_batch(heads + i, count - i)) {
            mix_one(dsp, heads[i], upcoming_after(heads, count, i), out);
            i++;
            continue;
        }
        const sg_cursor *cursors[SG_BATCH];
        const sg_cursor *upcoming[SG_BATCH];
        for (size_t k = 0; k < SG_BATCH; k++) {
            cursors[k] = &heads[i + k]->cursor;
            upcoming[k] = upcoming_after(heads, count, i + k);
        }
        (heads[i]->path == PATH_FLOATS ? dsp->kernels.mix_floats_batch : dsp->kernels.mix_samples_batch)(cursors,
                                                                                                         upcoming, out);
        for (size_t k = 0; k < SG_BATCH; k++) {
            pass_plain_block(heads[i++]);
        }
    }
}
