/* Turns a stretch of a source into output frames. It keeps no state: all that a block needs is read from the source
 * again, so a voice can start, jump or come back from being virtual anywhere, and a filter adds no delay. */
#ifndef SG_DSP_RESAMPLER_H
#define SG_DSP_RESAMPLER_H

#include "dsp/cursor.h"
#include "dsp/dsp.h"
#include "dsp/source.h"

#define SG_SLOWEST_RATE 0.0625F
#define SG_FASTEST_RATE 16.0F

/* A filter has room for steps that pass those it was chosen for by one part in this many. */
enum { SG_STEP_LEEWAY = 16 };

typedef enum sg_filter_kind {
    SG_FILTER_NONE,        /* rate 1, at the engine's sample rate */
    SG_FILTER_POLYPHASE,   /* rate 1, at another */
    SG_FILTER_OVERSAMPLER, /* any other rate */
    SG_FILTER_COPY,        /* the same, done already as a fast clip was made */
} sg_filter_kind;

typedef struct sg_filter {
    uint8_t kind;
    uint8_t index;     /* of the table or the copy */
    uint8_t halvings;  /* see sg_open_excerpt */
    bool between_rows; /* see polyphase.h */
} sg_filter;

/* All that one oversampler would make of a fast clip as it plays, up to a block past sg_source_limit. */
typedef struct sg_copy {
    int16_t *samples; /* interleaved */
    float scale;      /* from the interpolator's sum to full scale */
    uint16_t frames;  /* of a period */
    uint8_t oversampler;
} sg_copy;

/* What each block needs to know of a source. A playhead keeps it, since with many different clips every look at one
 * would be a miss in the caches and the page table. */
typedef struct sg_access {
    const sg_source *source;
    const char *planes[SG_SIDES];
    uint32_t frames; /* in those: 0 unless it is a clip */
    float scale;     /* from a sample to full scale */
    uint32_t source_rate;
    uint32_t engine_rate;
    uint8_t channels;
    uint8_t sample_bytes;
    bool loops;
    uint8_t copy_count;
    sg_copy copy; /* the one in use */
} sg_access;

sg_access sg_access_to(const sg_source *source);

/* Comes before any use of that filter with the access. */
void sg_use_filter(sg_access *access, sg_filter filter);

/* At most a block. Phases and steps count source frames, with 32 bits of fraction. */
typedef struct sg_stretch {
    uint64_t frame;
    uint32_t phase;
    uint32_t frames; /* a multiple of SG_PIECE */
    uint64_t step;
    sg_bend bend;         /* only for a whole block of an oversampler or a copy */
    float gain[SG_SIDES]; /* of the first frame */
    float slope[SG_SIDES];
} sg_stretch;

sg_filter sg_filter_for_rate_one(const sg_clip_shape *shape);

/* For stretches whose steps are at most `step`. */
sg_filter sg_filter_for_step(const sg_access *access, uint64_t step);

/* The most frames that a filter reads past the end of a stretch. It grows with the step that the filter is for. */
uint32_t sg_filter_reach(sg_filter filter);

/* From frames to the samples of an oversampler whose period is `frames` long. */
static inline uint64_t sg_in_samples(uint64_t position, uint32_t frames) {
    return position * SG_PERIOD / frames;
}

/* Points a cursor at what a block from this position reads. If a kernel can mix those samples as they lie, it returns
 * their scale. Otherwise it returns 0, and the cursor serves only to prefetch them. */
float sg_aim_cursor(const sg_access *access, sg_filter filter, uint64_t frame, uint32_t phase, uint64_t step,
                    sg_cursor *cursor);

/* The part of that which changes while a copy is read at one step. */
static inline void sg_move_in_copy(const sg_access *access, uint64_t frame, uint32_t phase, sg_cursor *cursor) {
    const uint64_t sample = sg_in_samples(frame << 32 | phase, access->copy.frames);
    const int16_t *taps = access->copy.samples + (size_t)(sample >> 32) * access->channels;
    cursor->phase = (uint32_t)sample;
    cursor->samples[SG_LEFT] = taps;
    cursor->samples[SG_RIGHT] = (const char *)taps + cursor->stride / 2;
}

/* And while a clip is read, at a frame that it holds. */
static inline void sg_move_in_planes(const sg_access *access, uint64_t frame, sg_cursor *cursor) {
    const size_t offset = (size_t)frame * access->sample_bytes;
    cursor->samples[SG_LEFT] = access->planes[SG_LEFT] + offset;
    cursor->samples[SG_RIGHT] = access->planes[SG_RIGHT] + offset;
}

/* Adds a stretch to the start of `out`, and meanwhile prefetches for `upcoming`. */
void sg_resample(const sg_dsp *dsp, const sg_access *access, sg_filter filter, const sg_stretch *stretch,
                 const sg_cursor *upcoming, sg_block *out);

#endif
