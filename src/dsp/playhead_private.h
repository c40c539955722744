/* What moving a playhead and mixing it share. Most of it is inline, since it runs for each voice and block. */
#ifndef SG_DSP_PLAYHEAD_PRIVATE_H
#define SG_DSP_PLAYHEAD_PRIVATE_H

#include "base/numbers.h"
#include "dsp/playhead.h"

#include <string.h>

enum { SG_PIECES = SG_BLOCK / SG_PIECE };

/* How its next block is mixed. The first two are unfiltered and have no ramp, so they can be mixed in batches. */
enum { SG_PATH_FLOATS, SG_PATH_SAMPLES, SG_PATH_DIRECT, SG_PATH_RESAMPLED, SG_PATH_UNSTEADY, SG_PATH_ENDED };

/* Moves on by any number of output frames, at the present rate. */
void sg_head_play_on(sg_playhead *head, uint64_t frames);

void sg_head_choose_filter(sg_playhead *head, uint64_t step);

/* Works out everything that the next block needs but its position. */
void sg_head_prepare(sg_playhead *head);

/* Follows a move of so many output frames with its ramp, and gets the next block ready. */
void sg_head_finish_move(sg_playhead *head, uint64_t frames);

static inline bool sg_head_has_ended(const sg_playhead *head) {
    return head->frame >= head->limit;
}

static inline bool sg_head_is_converted(const sg_playhead *head) {
    return head->filter.kind == SG_FILTER_POLYPHASE;
}

static inline uint32_t sg_head_binary_phase(const sg_playhead *head) {
    return sg_head_is_converted(head) ? (uint32_t)(((uint64_t)head->phase << 32) / head->access.engine_rate)
                                      : head->phase;
}

static inline void sg_head_move_to(sg_playhead *head, uint64_t frame) {
    if (frame >= head->limit) {
        uint64_t period = head->access.source->shape.loop_end - head->access.source->shape.loop_begin;
        frame = head->limit - (period ? period - (frame - head->limit) % period : 0);
    }
    head->frame = frame;
}

/* By a distance below 2^31 frames, with 32 bits of fraction. */
static inline void sg_head_move_by(sg_playhead *head, uint64_t distance) {
    distance += head->phase;
    head->phase = (uint32_t)distance;
    sg_head_move_to(head, head->frame + (distance >> 32));
}

static inline bool sg_same_filter(sg_filter a, sg_filter b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline uint64_t sg_head_step_before(const sg_playhead *head, int32_t pieces) {
    return head->last_step - (uint64_t)(head->glide * SG_MAX(pieces, 0));
}

/* One block of a glide. */
typedef struct sg_block_step {
    uint64_t step;
    sg_bend bend;
} sg_block_step;

static inline uint64_t sg_block_distance(sg_block_step block) {
    return sg_bent_distance(block.step, block.bend, SG_PIECES);
}

/* Takes the next block's steps from the glide, and changes to a filter that serves them all. */
static inline sg_block_step sg_head_glide_for_block(sg_playhead *head) {
    const int32_t left = head->glide_pieces;
    const sg_block_step next = {sg_head_step_before(head, left - 1),
                                {head->glide, (uint32_t)SG_CLAMP(left - 1, 0, SG_PIECES - 1)}};
    head->glide_pieces = (uint16_t)SG_MAX(left - SG_PIECES, 0);
    head->step = sg_head_step_before(head, head->glide_pieces);
    head->gliding = head->glide_pieces > 0;
    if (!head->keeps_filter) {
        head->gliding |= next.step > head->step;
        sg_head_choose_filter(head, SG_MAX(next.step, head->step));
    }
    return next;
}

static inline float sg_head_gain_now(const sg_playhead *head, int side) {
    return head->gain[side] - head->slope[side] * (float)head->ramp_frames;
}

static inline float sg_head_slope_now(const sg_playhead *head, int side) {
    return head->ramp_frames ? head->slope[side] : 0;
}

static inline bool sg_head_ramp_ends_in_block(const sg_playhead *head) {
    return head->ramp_frames && head->ramp_frames < SG_BLOCK;
}

static inline float sg_head_aim(sg_playhead *head) {
    return sg_aim_cursor(&head->access, head->filter, head->frame, head->phase, head->step, &head->cursor);
}

#endif
