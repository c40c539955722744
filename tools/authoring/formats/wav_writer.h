/* Inside the library: writes a WAV file whose length is known beforehand. Writing fails with errno set. */
#ifndef AUTHORING_FORMATS_WAV_WRITER_H
#define AUTHORING_FORMATS_WAV_WRITER_H

#include "segue/analysis.h"

#include <jansson.h>
#include <stdio.h>

/* With the loop, the start time and a cue point for each of `markers`, which may be null. `bits` is 16 or 24 for
 * integers, and 32 for float. Past 4 GiB it is RF64. `lossy_codec` is null, or what the samples were decoded from. */
bool authoring_write_wav_header(FILE *file, const segue_audio_info *info, const char *lossy_codec,
                                const json_t *markers);

/* Whether a file that has just been opened was written with a `lossy_codec`. */
bool authoring_wav_was_lossy(const segue_files *files, void *file);

/* Integer samples must be exact in their bits. */
bool authoring_write_wav_samples(FILE *file, const segue_audio_info *info, const float *samples, size_t frames);

#endif
