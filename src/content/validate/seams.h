/* Watches, as a source is decoded, whether the waveform jumps where a loop goes from its end to its beginning. */
#ifndef SG_CONTENT_VALIDATE_SEAMS_H
#define SG_CONTENT_VALIDATE_SEAMS_H

#include "content/arena.h"
#include "content/validate/survey.h"

/* Gives each playable source the seams of all the loops that fit it. False when there is no memory. */
bool sg_seams_gather(sg_survey *survey, sg_arena *arena);

/* Takes the source's next frames, the first of which is frame `at`. */
void sg_seams_watch(const sg_surveyed *source, const float *samples, uint64_t at, size_t frames);

/* After the last frame. */
void sg_seams_report(const sg_surveyed *source, sg_report *report);

#endif
