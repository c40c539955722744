#include "faudio.h"

#include <FAPO.h>
#include <FAudioFX.h>
#include <glib.h>
#include <math.h>
#include <string.h>

void faudio_check(uint32_t result) {
    if (result != 0) {
        g_error("FAudio failed with %#x", result);
    }
}

static void keep_procedure(FAudioEngineCallEXT mix, FAudio *audio, float *output, void *user) {
    (void)audio;
    *output = 0;
    atomic_store(&((faudio *)user)->mix, mix);
}

void faudio_place(faudio *self, FAudioSourceVoice *voice, segue_vec3 position) {
    static const F3DAUDIO_LISTENER listener = {.OrientFront = {0, 0, 1}, .OrientTop = {0, 1, 0}};
    F3DAUDIO_DISTANCE_CURVE_POINT points[] = {{0, 1}, {1, 0}};
    F3DAUDIO_DISTANCE_CURVE curve = {points, G_N_ELEMENTS(points)};
    F3DAUDIO_EMITTER emitter = {.ChannelCount = 1, .pVolumeCurve = &curve, .CurveDistanceScaler = FAR};
    float matrix[2];
    F3DAUDIO_DSP_SETTINGS settings = {.pMatrixCoefficients = matrix, .SrcChannelCount = 1, .DstChannelCount = 2};
    emitter.Position = (F3DAUDIO_VECTOR){position.x, position.y, -position.z};
    F3DAudioCalculate(self->space, &listener, &emitter, F3DAUDIO_CALCULATE_MATRIX, &settings);
    FAudioVoice_SetOutputMatrix(voice, self->master, 1, 2, matrix, FAUDIO_COMMIT_NOW);
}

static void place(faudio *self, const segue_vec3 *positions) {
    for (size_t i = 0; i < self->voice_count; i++) {
        faudio_place(self, self->voices[i], positions[i]);
    }
}

void faudio_filter(FAudioSourceVoice *voice, double lowpass_hz) {
    const FAudioFilterParameters filter = {FAudioLowPassFilter, (float)(2 * sin(G_PI * lowpass_hz / RATE)),
                                           (float)G_SQRT2};
    faudio_check(FAudioVoice_SetFilterParameters(voice, &filter, FAUDIO_COMMIT_NOW));
}

/* The generic preset, with the scene's decay. */
static FAudioSubmixVoice *make_reverb(const faudio *self, const scene *stage) {
    FAudioFXReverbI3DL2Parameters preset = FAUDIOFX_I3DL2_PRESET_GENERIC;
    preset.DecayTime = stage->reverb.decay_s;
    preset.DecayHFRatio = scene_treble_ratio(stage);
    FAudioFXReverbParameters parameters;
    ReverbConvertI3DL2ToNative(&preset, &parameters);
    FAudioEffectDescriptor effect = {.InitialState = 1, .OutputChannels = 2};
    faudio_check(FAudioCreateReverb(&effect.pEffect, 0));
    FAudioSubmixVoice *voice = NULL;
    faudio_check(FAudio_CreateSubmixVoice(self->audio, &voice, 2, RATE, 0, 0, NULL, &(FAudioEffectChain){1, &effect}));
    effect.pEffect->Release(effect.pEffect);
    faudio_check(FAudioVoice_SetEffectParameters(voice, 0, &parameters, sizeof parameters, FAUDIO_COMMIT_NOW));
    faudio_check(FAudioVoice_SetVolume(voice, stage->reverb.send, FAUDIO_COMMIT_NOW));
    return voice;
}

FAudioSourceVoice *faudio_make_voice(const faudio *self, const clip_format *clip, bool filtered, bool sends) {
    FAudioWaveFormatEx format = {.wFormatTag =
                                     clip->sample_bytes == sizeof(float) ? FAUDIO_FORMAT_IEEE_FLOAT : FAUDIO_FORMAT_PCM,
                                 .nChannels = (uint16_t)clip->channels,
                                 .nSamplesPerSec = clip->rate,
                                 .nAvgBytesPerSec = clip->rate * clip->channels * clip->sample_bytes,
                                 .nBlockAlign = (uint16_t)(clip->channels * clip->sample_bytes),
                                 .wBitsPerSample = (uint16_t)(8 * clip->sample_bytes)};
    FAudioSendDescriptor targets[] = {{0, self->master}, {0, self->reverb}};
    FAudioSourceVoice *voice = NULL;
    faudio_check(FAudio_CreateSourceVoice(self->audio, &voice, &format, filtered ? FAUDIO_VOICE_USEFILTER : 0,
                                          FAUDIO_DEFAULT_FREQ_RATIO, NULL, &(FAudioVoiceSends){sends ? 2 : 1, targets},
                                          NULL));
    return voice;
}

static FAudioSourceVoice *start_voice(const faudio *self, const scene *stage, const scene_voice *wanted) {
    const clip_format *clip = &stage->format;
    FAudioBuffer buffer = {.AudioBytes = (uint32_t)scene_clip_bytes(stage),
                           .pAudioData = stage->clips[wanted->clip],
                           .PlayBegin = wanted->from_frame,
                           .PlayLength = clip->frames - wanted->from_frame,
                           .LoopLength = clip->frames,
                           .LoopCount = FAUDIO_LOOP_INFINITE};
    FAudioSourceVoice *voice = faudio_make_voice(self, clip, stage->filtered, self->reverb != NULL);
    if (stage->filtered) {
        faudio_filter(voice, LOWPASS_HZ);
    }
    faudio_check(FAudioSourceVoice_SubmitSourceBuffer(voice, &buffer, NULL));
    faudio_check(FAudioSourceVoice_SetFrequencyRatio(voice, wanted->rate, FAUDIO_COMMIT_NOW));
    faudio_check(FAudioVoice_SetVolume(voice, wanted->gain, FAUDIO_COMMIT_NOW));
    faudio_check(FAudioSourceVoice_Start(voice, 0, FAUDIO_COMMIT_NOW));
    return voice;
}

faudio *faudio_open(const scene *stage) {
    faudio *self = g_new0(faudio, 1);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    faudio_check(FAudioCreate(&self->audio, 0, FAUDIO_DEFAULT_PROCESSOR));
    FAudio_SetEngineProcedureEXT(self->audio, keep_procedure, self);
    faudio_check(FAudio_CreateMasteringVoice(self->audio, &self->master, 2, RATE, 0, 0, NULL));
    while (!atomic_load(&self->mix)) {
        g_usleep(1000);
    }
    F3DAudioInitialize(SPEAKER_STEREO, 343, self->space);
    self->reverb = stage->reverb.send > 0 ? make_reverb(self, stage) : NULL;
    self->voice_count = stage->voice_count;
    self->voices = g_new0(FAudioSourceVoice *, stage->voice_count);
    return self;
}

static void *open_faudio(const scene *stage) {
    faudio *self = faudio_open(stage);
    for (size_t i = 0; i < stage->voice_count; i++) {
        self->voices[i] = start_voice(self, stage, &stage->voices[i]);
    }
    if (stage->format.channels == 1) {
        place(self, scene_positions(stage, 0));
    }
    return self;
}

static void update(void *mixer, const scene *stage, uint64_t tick) {
    if (stage->moving) {
        place(mixer, scene_positions(stage, tick));
    }
}

static void render(void *mixer, float *samples) {
    faudio *self = mixer;
    memset(samples, 0, sizeof(float) * 2 * MOST_CALL_FRAMES);
    FAudioEngineCallEXT mix = atomic_load(&self->mix);
    mix(self->audio, samples);
}

static void close_faudio(void *mixer) {
    faudio *self = mixer;
    for (size_t i = 0; i < self->voice_count; i++) {
        g_clear_pointer(&self->voices[i], FAudioVoice_DestroyVoice);
    }
    if (self->reverb) {
        FAudioVoice_DestroyVoice(self->reverb);
    }
    FAudioVoice_DestroyVoice(self->master);
    FAudio_Release(self->audio);
    g_free(self->voices);
    g_free(self);
}

const contestant faudio_contestant = {"FAudio, linear", MOST_CALL_FRAMES, true,        open_faudio,
                                      update,           render,           close_faudio};
