/* Inside the library: fits a section to its stems. */
#ifndef AUTHORING_TIMING_H
#define AUTHORING_TIMING_H

#include "authoring/new_cue.h"

/* Returns the fields of a section that concern time, or null: `loop`, `tempo` and `meter`, and as needed `changes`,
 * `markers`, `pickup_beats` and `tail`. The stems are that section's, at least one, and their grid has a tempo and a
 * meter. Unless it has bars too, the loop ends with bar `usual_end` if that is not 0 and the stems reach it. */
json_t *authoring_time_section(const authoring_stems *stems, uint32_t usual_end, GError **error);

/* What a MIDI file's marker is called in a cue. */
char *authoring_marker_name(const char *text);

#endif
