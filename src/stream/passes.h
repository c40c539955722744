/* How a section's loop is laid along a ring.
 *
 * A pass of the loop starts on its beat's frame, so it is one frame longer or shorter depending on the beat at which
 * the section was entered, which nobody knows when the ring is filled. So each pass is given its greatest length, and
 * the renderer steps over the frame that it does not need. */
#ifndef SG_STREAM_PASSES_H
#define SG_STREAM_PASSES_H

#include "base/numbers.h"
#include "content/definitions.h"

typedef struct sg_passes {
    sg_fraction tempo;
    uint32_t rate;
    uint32_t beats_a_bar;
    uint32_t intro_beats;
    uint32_t loop_beats;
    uint64_t first_frames; /* the intro and the loop */
    uint64_t later_frames;
} sg_passes;

static inline sg_passes sg_passes_of(const sg_music_def *cue, uint32_t section, uint32_t rate) {
    sg_passes passes = {.tempo = cue->tempo, .rate = rate, .beats_a_bar = cue->meter.numerator};
    passes.intro_beats = cue->sections[section].loop.intro_bars * passes.beats_a_bar;
    passes.loop_beats = cue->sections[section].loop.bars * passes.beats_a_bar;
    uint64_t minute = 60ULL * rate * cue->tempo.denominator;
    passes.first_frames = sg_scale_up(passes.intro_beats + passes.loop_beats, minute, cue->tempo.numerator);
    passes.later_frames = sg_scale_up(passes.loop_beats, minute, cue->tempo.numerator);
    return passes;
}

#endif
