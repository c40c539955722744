/* Writes Ogg Vorbis, which keeps the whole demo small enough for a web page. */
#ifndef DEMO_ENCODE_H
#define DEMO_ENCODE_H

#include "synth.h"

#include <stdbool.h>

/* Writes `frames` frames, going round the tape if it is shorter. False, with errno set, on failure. */
bool write_vorbis(const char *path, const struct tape *tape, size_t frames, bool mono);

#endif
