/* A moving position in a source, with a rate and a gain for each side: all that the inner loops know of a voice. */
#ifndef SG_DSP_PLAYHEAD_H
#define SG_DSP_PLAYHEAD_H

#include "dsp/clip.h"
#include "dsp/resampler.h"

/* A plain value, which may be copied. Its fields belong to this folder; it is declared here so that the mixer can keep
 * playheads side by side. */
typedef struct sg_playhead {
    sg_cursor cursor; /* the next block, ready for a kernel or for prefetching */
    sg_access access;
    uint64_t frame;
    uint64_t limit; /* the frame at which it ends, or goes back by a loop */
    uint64_t step;  /* source frames for each output frame, with 32 bits of fraction */
    uint32_t phase; /* 32 bits of fraction; for a polyphase filter, parts of the engine's rate, which never drift */
    sg_filter filter;
    uint32_t ramp_frames;  /* still to come */
    uint16_t glide_pieces; /* still to come */
    bool gliding;          /* those, or a change to the filter for the rate at which they ended */
    uint8_t path;          /* the way that the next block is mixed */
    float scale;           /* of the cursor's samples; 0 if they need filtering or gathering first */
    float gain[SG_SIDES];  /* where the ramp ends */
    float slope[SG_SIDES];
    float rate;        /* where the glide ends */
    bool keeps_filter; /* the one that it has serves the whole glide, and is right for its end */
    uint8_t delay;
    uint64_t last_step; /* of the glide */
    int64_t glide;      /* for each piece */
} sg_playhead;

/* Starts at a source frame, at full gain, after `delay` (below SG_BLOCK) frames of silence. `rate` is kept between
 * SG_SLOWEST_RATE and SG_FASTEST_RATE. A frame past a loop's end counts along the loop, unrolled. */
void sg_playhead_start(sg_playhead *head, const sg_source *source, uint64_t source_frame, uint32_t delay, float rate,
                       float left, float right);

/* The same from a position that may lie between two frames, with no delay and with gains of 0. At rate 1, one within
 * 0.0001 of a frame is that frame. */
void sg_playhead_start_between(sg_playhead *head, const sg_source *source, double position, float rate);

/* The source frames for each output frame at a rate. */
static inline double sg_playhead_speed_at(const sg_playhead *head, float rate) {
    return (double)rate * head->access.source_rate / head->access.engine_rate;
}

/* Goes on from sg_playhead_unrolled_frame, with the same phase, rate and ramps, in a source that has the same samples
 * around there: a slice (slice.h) of its source that has no lead, or its own slice with another end. */
void sg_playhead_set_source(sg_playhead *head, const sg_source *source);

/* Ramps linearly from the current gains, which the next frame still has, over `frames`; 0 sets them at once. */
void sg_playhead_ramp_gains(sg_playhead *head, float left, float right, uint32_t frames);

/* The gain of the next frame. */
float sg_playhead_gain(const sg_playhead *head, int side);

/* Gives the two sides these shares of the left side's gain and ramp. */
void sg_playhead_pan_left(sg_playhead *head, float left, float right);

/* Glides from the current rate over `frames`, at most 10 ms. Once the rate has left 1 the playhead stays filtered. */
void sg_playhead_ramp_rate(sg_playhead *head, float rate, uint32_t frames);

/* Moves on, ramps included, to exactly where mixing that many frames, a multiple of SG_BLOCK, would have left it. It
 * takes constant time, and reads nothing. */
void sg_playhead_skip(sg_playhead *head, uint64_t frames);

/* The whole source frame at which the next block begins: within the source for a clip, and else with its loop unrolled.
 */
uint64_t sg_playhead_frame(const sg_playhead *head);

/* The same frame as a slice counts it. For a clip this may be in a later pass of its loop. */
uint64_t sg_playhead_unrolled_frame(const sg_playhead *head);

/* The output frames, from the start of the next block, until it stands at `frame`, counted on from sg_playhead_frame
 * with no loop. The delay and any glide are included. It is 0 or less for a frame that has been passed. */
double sg_playhead_time_to(const sg_playhead *head, uint64_t frame);

/* Where it would stand now if it had no delay and no glide to come, and yet came to the same places after them. It is
 * counted as sg_playhead_frame is, and may be below 0. */
double sg_playhead_steady_position(const sg_playhead *head);

/* How far past sg_playhead_frame the next `frames` of output can read, the filter and any glide included. */
uint64_t sg_playhead_reach(const sg_playhead *head, uint32_t frames);

/* The frames until it has played to its end if nothing more is changed, the delay included; SG_NEVER for a loop, or a
 * source that has no end. */
uint64_t sg_playhead_frames_left(const sg_playhead *head);

/* Adds one block of each playhead to `out`, in their order, and moves them on. One that has ended adds silence. */
void sg_mix_playheads(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, sg_block *out);

/* The same for just one of them, which is to be processed further. Those after it are prefetched. */
void sg_mix_playhead_apart(const sg_dsp *dsp, sg_playhead *const *heads, size_t count, size_t index, sg_block *out);

#endif
