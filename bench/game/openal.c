/* OpenAL Soft in the race. Its low-pass is a shelf, and only the direct sound goes through it. */
#include "../openal.h"
#include "peer.h"

#include <glib.h>

static ALuint filter;

static void *open_peer(const contestant *who, const scene *stage) {
    openal *self = openal_open(stage, who == &openal_sinc_contestant ? OPENAL_SINC_NAME : OPENAL_LINEAR_NAME);
    alGenFilters(1, &filter);
    alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    return self;
}

static void load(void *mixer, const peer_clip *clip) {
    const clip_format *format = &clip->format;
    alBufferData(((openal *)mixer)->buffers[clip->number],
                 format->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, clip->samples,
                 (ALsizei)(format->frames * format->channels * format->sample_bytes), (ALsizei)format->rate);
}

static void queue(void *mixer, size_t voice, const peer_clip *clip, bool loops, bool spatial) {
    const openal *self = mixer;
    const ALuint source = self->sources[voice];
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (state == AL_PLAYING) {
        alSourceQueueBuffers(source, 1, &self->buffers[clip->number]);
        return;
    }
    alSourcei(source, AL_BUFFER, AL_NONE);
    alSourceQueueBuffers(source, 1, &self->buffers[clip->number]);
    alSourcei(source, AL_LOOPING, loops);
    alSourcei(source, AL_DIRECT_FILTER, AL_FILTER_NULL);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, spatial ? (ALint)self->reverb_slot : 0, 0, AL_FILTER_NULL);
    alSourcePlay(source);
}

static size_t count_queued(void *mixer, size_t voice) {
    const ALuint source = ((openal *)mixer)->sources[voice];
    ALuint finished[MUSIC_BUFFERS];
    ALint count = 0;
    alGetSourcei(source, AL_BUFFERS_PROCESSED, &count);
    if (count > 0) {
        alSourceUnqueueBuffers(source, count, finished);
    }
    alGetSourcei(source, AL_BUFFERS_QUEUED, &count);
    return (size_t)count;
}

static void set(void *mixer, size_t voice, const peer_setting *setting) {
    const ALuint source = ((openal *)mixer)->sources[voice];
    alSourcef(source, AL_GAIN, setting->gain);
    alSourcef(source, AL_PITCH, setting->rate);
    if (setting->position) {
        alSource3f(source, AL_POSITION, setting->position->x, setting->position->y, setting->position->z);
        alFilterf(filter, AL_LOWPASS_GAINHF, setting->lowpass_hz / 20000);
        alSourcei(source, AL_DIRECT_FILTER, (ALint)filter);
    }
}

static void defer(bool deferring) {
    (deferring ? alDeferUpdatesSOFT : alProcessUpdatesSOFT)();
    if (alGetError() != AL_NO_ERROR) {
        g_error("OpenAL Soft cannot play the race");
    }
}

const peer openal_peer = {open_peer, load, queue, count_queued, set, defer};
