/* The render thread. Nothing that it calls allocates, locks, logs or waits. */
#ifndef SG_MIXER_RENDERER_H
#define SG_MIXER_RENDERER_H

#include "dsp/limiter.h"
#include "dsp/loudness.h"
#include "mixer/tracks.h"

typedef struct sg_renderer {
    sg_planes mix;
    sg_planes faded_mix;
    sg_buses buses;
    sg_limiter *limiter;
    sg_tracks tracks;
    sg_voices voices;
    sg_loudness loudness;
    sg_context context;
    uint32_t spare_frames;
    uint32_t channels; /* of the output */
    sg_ramp awake;
    float spare[SG_MAX_CHANNELS * SG_BLOCK]; /* the end of a block that the host has not asked for yet */
} sg_renderer;

bool sg_renderer_init(sg_renderer *renderer, sg_heap *heap, sg_graph *graph, const sg_dsp *dsp, sg_link *link,
                      uint32_t rate, segue_speakers speakers);
void sg_renderer_free(sg_renderer *renderer, sg_heap *heap);

static inline sg_track *sg_track_of(sg_renderer *renderer, const sg_command *command) {
    return &renderer->tracks.slots[command->target];
}

/* The handlers, each beside the part that it changes. Rows that share one declare it twice. */
/* NOLINTBEGIN(readability-redundant-declaration) */
#define COMMAND(type, target, word, handler, ...) void handler(sg_renderer *renderer, const sg_command *command);
#include "mixer/commands.inc"
/* NOLINTEND(readability-redundant-declaration) */

/* Writes interleaved frames. It mixes whole blocks only, so the result does not depend on `frames`. */
void sg_render(sg_renderer *renderer, float *samples, size_t frames);

#endif
