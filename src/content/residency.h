/* What a sound keeps in memory of one of its sources. Loading and validation both ask here, so they agree. */
#ifndef SG_CONTENT_RESIDENCY_H
#define SG_CONTENT_RESIDENCY_H

#include "content/usage.h"
#include "dsp/clip.h"
#include "source/cutter.h"

typedef struct sg_residency {
    sg_cut_points cut;
    sg_clip_shape shape; /* of what the cut gives */
    bool streamed;
    uint32_t head_frames; /* of a streamed source: those that stay in memory, so that it starts on time */
} sg_residency;

/* For a usage that fits the source. */
sg_residency sg_residency_of(const sg_usage *usage, const segue_audio_info *source, uint32_t engine_rate);

/* What counts against `resident_mib`, or SG_NEVER for a clip that is too long to be played. */
uint64_t sg_residency_bytes(const sg_residency *residency);

/* What it takes beside that while it loads. */
uint64_t sg_residency_scratch_bytes(const sg_residency *residency);

/* An order for sorting. Sounds share their memory of a source where it gives 0. */
int sg_residency_compare(const sg_residency *a, const sg_residency *b);

#endif
