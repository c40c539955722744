#include "openal.h"

#include <glib.h>
#include <string.h>

static ALint find_resampler(const char *name) {
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); i++) {
        if (g_str_equal(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i), name)) {
            return i;
        }
    }
    g_error("OpenAL Soft has no resampler \"%s\"", name);
}

static void open_device(openal *self, const scene *stage) {
    const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, RATE},
        {ALC_HRTF_SOFT, stage->headphones},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
        {ALC_MAX_AUXILIARY_SENDS, stage->reverb.send > 0},
        {ALC_MONO_SOURCES, self->source_count},
        {ALC_STEREO_SOURCES, self->source_count},
        {0, 0},
    };
    self->device = alcLoopbackOpenDeviceSOFT(NULL);
    self->context = self->device ? alcCreateContext(self->device, attributes[0]) : NULL;
    if (!self->context || !alcMakeContextCurrent(self->context)) {
        g_error("OpenAL Soft gives no loopback device");
    }
    ALCint has_hrtf = ALC_FALSE;
    alcGetIntegerv(self->device, ALC_HRTF_SOFT, 1, &has_hrtf);
    if (stage->headphones && !has_hrtf) {
        g_error("OpenAL Soft has no HRTF");
    }
    alDistanceModel(AL_LINEAR_DISTANCE_CLAMPED);
}

/* Nothing but the damping takes treble away. The rest is as the generic preset has it, with full diffusion. */
static ALuint make_reverb(const scene *stage) {
    ALuint effect = 0;
    ALuint slot = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
    alEffectf(effect, AL_EAXREVERB_DECAY_TIME, stage->reverb.decay_s);
    alEffectf(effect, AL_EAXREVERB_DECAY_HFRATIO, scene_treble_ratio(stage));
    alEffectf(effect, AL_EAXREVERB_DENSITY, MIN(0.25F + 1.5F * stage->reverb.size, 1));
    alEffectf(effect, AL_EAXREVERB_GAINHF, 1);
    alEffectf(effect, AL_EAXREVERB_AIR_ABSORPTION_GAINHF, 1);
    alEffecti(effect, AL_EAXREVERB_DECAY_HFLIMIT, AL_FALSE);
    alGenAuxiliaryEffectSlots(1, &slot);
    alAuxiliaryEffectSloti(slot, AL_EFFECTSLOT_EFFECT, (ALint)effect);
    alAuxiliaryEffectSlotf(slot, AL_EFFECTSLOT_GAIN, stage->reverb.send);
    alDeleteEffects(1, &effect);
    return slot;
}

/* Its low-pass is a shelf. The send is left unfiltered, which saves it a second one. */
static void filter_sources(const openal *self) {
    ALuint filter = 0;
    alGenFilters(1, &filter);
    alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(filter, AL_LOWPASS_GAINHF, 0.1F);
    for (ALsizei i = 0; i < self->source_count; i++) {
        alSourcei(self->sources[i], AL_DIRECT_FILTER, (ALint)filter);
    }
    alDeleteFilters(1, &filter);
}

static void place(const openal *self, const segue_vec3 *positions) {
    alDeferUpdatesSOFT();
    for (ALsizei i = 0; i < self->source_count; i++) {
        alSource3f(self->sources[i], AL_POSITION, positions[i].x, positions[i].y, positions[i].z);
    }
    alProcessUpdatesSOFT();
}

openal *openal_open(const scene *stage, const char *resampler_name) {
    openal *self = g_new0(openal, 1);
    self->buffer_count = (ALsizei)stage->clip_count;
    self->source_count = (ALsizei)stage->voice_count;
    self->sources = g_new0(ALuint, stage->voice_count);
    open_device(self, stage);
    self->reverb_slot = stage->reverb.send > 0 ? make_reverb(stage) : 0;
    alGenBuffers(self->buffer_count, self->buffers);
    ALint resampler = find_resampler(resampler_name);
    alGenSources(self->source_count, self->sources);
    for (size_t i = 0; i < stage->voice_count; i++) {
        alSourcei(self->sources[i], AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcef(self->sources[i], AL_REFERENCE_DISTANCE, NEAR);
        alSourcef(self->sources[i], AL_MAX_DISTANCE, FAR);
        if (self->reverb_slot) {
            alSource3i(self->sources[i], AL_AUXILIARY_SEND_FILTER, (ALint)self->reverb_slot, 0, AL_FILTER_NULL);
        }
    }
    return self;
}

static void *open_with(const scene *stage, const char *resampler_name) {
    static const ALenum LAYOUTS[2][2] = {{AL_FORMAT_MONO16, AL_FORMAT_STEREO16},
                                         {AL_FORMAT_MONO_FLOAT32, AL_FORMAT_STEREO_FLOAT32}};
    openal *self = openal_open(stage, resampler_name);
    for (size_t i = 0; i < stage->clip_count; i++) {
        alBufferData(self->buffers[i], LAYOUTS[stage->format.sample_bytes == sizeof(float)][stage->format.channels - 1],
                     stage->clips[i], (ALsizei)scene_clip_bytes(stage), (ALsizei)stage->format.rate);
    }
    for (size_t i = 0; i < stage->voice_count; i++) {
        const scene_voice *voice = &stage->voices[i];
        alSourcei(self->sources[i], AL_BUFFER, (ALint)self->buffers[voice->clip]);
        alSourcei(self->sources[i], AL_LOOPING, AL_TRUE);
        alSourcei(self->sources[i], AL_SAMPLE_OFFSET, (ALint)voice->from_frame);
        alSourcef(self->sources[i], AL_GAIN, voice->gain);
        alSourcef(self->sources[i], AL_PITCH, voice->rate);
    }
    if (stage->filtered) {
        filter_sources(self);
    }
    if (stage->format.channels == 1) {
        place(self, scene_positions(stage, 0));
    }
    alSourcePlayv(self->source_count, self->sources);
    if (alGetError() != AL_NO_ERROR) {
        g_error("OpenAL Soft cannot play %zu voices", stage->voice_count);
    }
    return self;
}

static void *open_linear(const scene *stage) {
    return open_with(stage, OPENAL_LINEAR_NAME);
}

static void *open_sinc(const scene *stage) {
    return open_with(stage, OPENAL_SINC_NAME);
}

static void update(void *mixer, const scene *stage, uint64_t tick) {
    const openal *self = mixer;
    if (stage->moving) {
        alcMakeContextCurrent(self->context);
        place(self, scene_positions(stage, tick));
    }
}

static void render(void *mixer, float *samples) {
    alcRenderSamplesSOFT(((openal *)mixer)->device, samples, CALL_FRAMES);
}

static void close_openal(void *mixer) {
    openal *self = mixer;
    alcMakeContextCurrent(self->context);
    alDeleteSources(self->source_count, self->sources);
    alDeleteAuxiliaryEffectSlots(self->reverb_slot ? 1 : 0, &self->reverb_slot);
    alDeleteBuffers(self->buffer_count, self->buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(self->context);
    alcCloseDevice(self->device);
    g_free(self->sources);
    g_free(self);
}

const char *openal_version(void) {
    scene *stage = scene_of_impulse(0);
    openal *self = open_linear(stage);
    const char *version = g_intern_string(strrchr(alGetString(AL_VERSION), ' ') + 1);
    close_openal(self);
    scene_free(stage);
    return version;
}

const contestant openal_linear_contestant = {
    "OpenAL Soft, linear", CALL_FRAMES, false, open_linear, update, render, close_openal,
};
const contestant openal_sinc_contestant = {
    "OpenAL Soft, 24-point sinc", CALL_FRAMES, false, open_sinc, update, render, close_openal,
};
