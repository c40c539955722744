/* Nearly every block of a voice is steady: one rate, one filter, and gains that follow one line. It is added straight
 * to the mix. The others (a delayed start, a change of filter, a ramp that ends within the block) are put together in
 * a block of their own. */
#include "dsp/dsp_private.h"
#include "dsp/playhead_private.h"

#include <math.h>

enum {
    AHEAD = 4,           /* how many voices ahead samples are prefetched */
    AHEAD_IN_BATCH = 16, /* where voices take so little time that memory could not keep up */
    GROUP = 16,          /* the voices whose pages are touched together */
};

static sg_stretch next_stretch(const sg_playhead *head, uint32_t frames) {
    return (sg_stretch){.frame = head->frame,
                        .phase = sg_head_binary_phase(head),
                        .frames = frames,
                        .step = head->step,
                        .gain = {1, 1}};
}

static void follow_ramp(const sg_playhead *head, sg_stretch *stretch) {
    for (int side = SG_LEFT; side < SG_SIDES; side++) {
        stretch->gain[side] = sg_head_gain_now(head, side);
        stretch->slope[side] = sg_head_slope_now(head, side);
    }
}

/* What a playhead was read with before its glide took it to another filter. */
typedef struct former {
    sg_filter filter;
    sg_copy copy;
    uint64_t step;
} former;

/* Two filters differ in the highest frequencies, and by their ripple, so a block fades from the former. That filter can
 * follow the block's steps only if it is for a pitched voice, and not a much slower one. Otherwise it fades out over
 * the first piece, at its own rate. */
static void fade_from(const sg_dsp *dsp, const sg_playhead *head, const former *before, sg_stretch stretch,
                      sg_block *block) {
    const bool was_pitched = before->filter.kind == SG_FILTER_OVERSAMPLER || before->filter.kind == SG_FILTER_COPY;
    const uint64_t fastest = SG_MAX(stretch.step, sg_bent_step(stretch.step, stretch.bend, SG_PIECES));
    if (!was_pitched || fastest > before->step + before->step / SG_STEP_LEEWAY) {
        stretch.frames = SG_PIECE;
        stretch.step = before->step;
        stretch.bend = (sg_bend){0};
    }
    const int frames = (int)stretch.frames;
    const float rise = 1 / (float)frames;
    for (int i = 0; i < frames; i++) {
        block->left[i] *= (float)i * rise;
        block->right[i] *= (float)i * rise;
    }
    stretch.slope[SG_LEFT] = stretch.slope[SG_RIGHT] = -rise;
    sg_access access = head->access;
    access.copy = before->copy;
    sg_resample(dsp, &access, before->filter, &stretch, &head->cursor, block);
}

static void add_with_gain(const sg_playhead *head, int side, const float *from, float *restrict to) {
    const float ramp_frames = (float)head->ramp_frames;
    for (int i = head->delay; i < SG_BLOCK; i++) {
        float to_come = ramp_frames - (float)i;
        to_come = (to_come + fabsf(to_come)) / 2; /* at least 0, in a form that compilers vectorise */
        to[i] += from[i - head->delay] * (head->gain[side] - head->slope[side] * to_come);
    }
}

static void mix_in_own_block(const sg_dsp *dsp, const sg_playhead *head, const former *before,
                             const sg_stretch *stretch, const sg_cursor *upcoming, sg_block *out) {
    sg_block own = {{0}, {0}};
    sg_resample(dsp, &head->access, head->filter, stretch, upcoming, &own);
    if (!sg_same_filter(before->filter, head->filter)) {
        fade_from(dsp, head, before, *stretch, &own);
    }
    add_with_gain(head, SG_LEFT, own.left, out->left);
    add_with_gain(head, SG_RIGHT, own.right, out->right);
}

static void mix_unsteady(const sg_dsp *dsp, sg_playhead *head, const sg_cursor *upcoming, sg_block *out) {
    const former before = {head->filter, head->access.copy, head->step};
    const bool glides = head->gliding;
    sg_stretch stretch = next_stretch(head, SG_BLOCK);
    const sg_block_step next = glides ? sg_head_glide_for_block(head) : (sg_block_step){.step = head->step};
    stretch.step = next.step;
    stretch.bend = next.bend;
    if (sg_same_filter(before.filter, head->filter) && !head->delay && !sg_head_ramp_ends_in_block(head)) {
        follow_ramp(head, &stretch);
        sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, out);
    } else {
        mix_in_own_block(dsp, head, &before, &stretch, upcoming, out);
    }
    if (glides) {
        sg_head_move_by(head, sg_block_distance(next));
    } else {
        sg_head_play_on(head, SG_BLOCK - (uint64_t)head->delay);
    }
    head->delay = 0;
    sg_head_finish_move(head, SG_BLOCK);
}

static inline void pass_block(sg_playhead *head) {
    if (sg_head_is_converted(head)) {
        const uint32_t parts = head->phase + SG_BLOCK * head->access.source_rate;
        head->phase = parts % head->access.engine_rate;
        sg_head_move_to(head, head->frame + parts / head->access.engine_rate);
    } else {
        sg_head_move_by(head, head->step * SG_BLOCK);
    }
    float scale = head->scale;
    if (head->filter.kind == SG_FILTER_COPY) {
        sg_move_in_copy(&head->access, head->frame, head->phase, &head->cursor);
    } else if (head->path <= SG_PATH_SAMPLES && head->frame + SG_BLOCK <= head->access.frames) {
        sg_move_in_planes(&head->access, head->frame, &head->cursor);
    } else {
        scale = sg_head_aim(head);
    }
    if (head->ramp_frames || scale != head->scale || sg_head_has_ended(head)) {
        head->ramp_frames -= SG_MIN(SG_BLOCK, head->ramp_frames);
        head->scale = scale;
        sg_head_prepare(head);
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
    if (head->path == SG_PATH_UNSTEADY) {
        mix_unsteady(dsp, head, upcoming, out);
    } else if (head->path == SG_PATH_RESAMPLED) {
        sg_stretch stretch = next_stretch(head, SG_BLOCK);
        follow_ramp(head, &stretch);
        sg_resample(dsp, &head->access, head->filter, &stretch, upcoming, out);
        pass_block(head);
    } else if (head->path != SG_PATH_ENDED) {
        direct_kernel(dsp, head)(&head->cursor, upcoming, out, 0, SG_BLOCK);
        pass_block(head);
    }
}

/* Neighbours that play samples of one type as they lie share one pass over the block. It adds them in their order, so
 * the bytes do not depend on which voices could take part. */
static bool starts_batch(sg_playhead *const *heads, size_t count) {
    const int path = heads[0]->path;
    return path <= SG_PATH_SAMPLES && count >= SG_BATCH && heads[1]->path == path && heads[2]->path == path &&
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
static const sg_cursor *upcoming_after(sg_playhead *const *heads, size_t count, size_t index, size_t distance) {
    size_t ahead = index + SG_MIN(distance, count - 1);
    return &heads[ahead < count ? ahead : ahead - count]->cursor;
}

static inline void mix_in_turn(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, size_t index,
                               sg_block *out) {
    if (index % GROUP == 0) {
        touch_pages(heads, index + AHEAD, SG_MIN(index + AHEAD + GROUP, count));
    }
    mix_one(dsp, heads[index], upcoming_after(heads, count, index, AHEAD), out);
}

void sg_mix_playhead_apart(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, size_t index, sg_block *out) {
    mix_in_turn(dsp, heads, count, index, out);
}

void sg_mix_playheads(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, sg_block *out) {
    for (size_t i = 0; i < count;) {
        if (!starts_batch(heads + i, count - i)) {
            mix_in_turn(dsp, heads, count, i++, out);
            continue;
        }
        const sg_cursor *cursors[SG_BATCH];
        const sg_cursor *upcoming[SG_BATCH];
        for (size_t k = 0; k < SG_BATCH; k++) {
            cursors[k] = &heads[i + k]->cursor;
            upcoming[k] = upcoming_after(heads, count, i + k, AHEAD_IN_BATCH);
        }
        (heads[i]->path == SG_PATH_FLOATS ? dsp->kernels.mix_floats_batch
                                          : dsp->kernels.mix_samples_batch)(cursors, upcoming, out);
        for (size_t k = 0; k < SG_BATCH; k++) {
            pass_plain_block(heads[i++]);
        }
    }
}
