/* One source that a voice plays. Most voices have one part; layers, chains and repeats have several. A part knows how
 * it sounds: its curves, its place and its gains. When it starts and ends is for parts.c. */
#ifndef SG_MIXER_PART_H
#define SG_MIXER_PART_H

#include "dsp/playhead.h"
#include "dsp/slice.h"
#include "mixer/choice.h"
#include "mixer/strips.h"
#include "stream/reader.h"

/* What the curves above a part make of it. */
typedef struct sg_shaping {
    float gain;
    float rate;
    float pan;
    float spread;
} sg_shaping;

typedef enum sg_part_phase {
    SG_PART_WAITING, /* for the parts before it in a chain */
    SG_PART_DUE,     /* at `start`; a repeat stays so, from turn to turn */
    SG_PART_PLAYING,
    SG_PART_MAKING_WAY /* fading out until `start`, since its repeat has no room for it */
} sg_part_phase;

/* What a move reads comes first. */
typedef struct sg_part {
    struct sg_part *next; /* of its voice, oldest first; or of the free ones */
    sg_playhead *head;
    sg_strip *strip; /* while it is mixed and needs one; else null */
    sg_strips *strips;
    sg_part_phase phase;
    bool stereo;
    bool joined;    /* it starts on the very end of another */
    bool running;   /* a repeat that has had its first turn */
    bool awaited;   /* it has yet to tell its end to a part that follows it */
    uint8_t number; /* in its choice */
    float gain;     /* all but the voice's envelope */
    sg_heading direction;
    uint8_t panner;
    bool treated;        /* it has a filter or a send */
    bool strip_outdated; /* its strip has yet to be told of a change */
    sg_shaping shaping;
    sg_chosen chosen;
    sg_treatment treatment;

    uint32_t turn; /* tells the choices of one voice apart */
    float rate;
    double start;      /* as an age of its voice, in frames */
    sg_reader *reader; /* or null */
    sg_slice slice;    /* what it plays if it joins another part, has markers or is released; else it has no `whole` */
    uint32_t marker;   /* the next one, and the frame of the slice on which it comes */
    uint64_t marker_frame;
} sg_part;

static inline bool sg_part_sounds(const sg_part *part) {
    return part->phase == SG_PART_PLAYING || part->phase == SG_PART_MAKING_WAY;
}

static inline const sg_source *sg_part_source(const sg_part *part) {
    return part->reader ? &part->reader->source : part->chosen.node->in_memory;
}

/* The frame of its source at which its next block begins. */
static inline uint64_t sg_part_frame(const sg_part *part) {
    uint64_t frame = sg_playhead_frame(part->head);
    return frame - SG_MIN(frame, part->slice.lead);
}

/* Reads its filters, its sends and its curves at these values, one for each parameter of the profile. */
void sg_part_shape(sg_part *part, const sg_tree *tree, const float *values);
void sg_part_treat(sg_part *part, const sg_treatment *treatment);

/* Works out its gain and direction. False if it sounds as it did. A stinger has no listeners, and is heard as the
 * music is. */
bool sg_part_place(sg_part *part, const sg_sound_def *sound, const sg_voice_params *params,
                   const sg_listeners *listeners);

/* Ramps its playhead to its gain times `level`, and aims its strip. */
void sg_part_ramp(sg_part *part, float level, uint32_t frames);

#endif
