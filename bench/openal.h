/* OpenAL Soft on a loopback device, with no limiter, and with HRTF and a send only where a scene has them. */
#ifndef BENCH_OPENAL_H
#define BENCH_OPENAL_H

#include "contestant.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

typedef struct openal {
    ALCdevice *device;
    ALCcontext *context;
    ALuint buffers[MOST_CLIPS];
    ALsizei buffer_count;
    ALuint *sources;
    ALsizei source_count;
    ALuint reverb_slot; /* or 0 */
} openal;

#define OPENAL_LINEAR_NAME "Linear"
#define OPENAL_SINC_NAME "23rd order Sinc"

/* It has a buffer for each clip of the scene and a source for each voice, but they are empty. */
openal *openal_open(const scene *stage, const char *resampler_name);

#endif
