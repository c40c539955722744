/* FAudio in the race. A voice has one format, so each play makes its own. */
#include "../faudio.h"
#include "peer.h"

#include <glib.h>

static void *open_peer(G_GNUC_UNUSED const contestant *who, const scene *stage) {
    return faudio_open(stage);
}

/* It plays from the game's own memory. */
static void load(G_GNUC_UNUSED void *mixer, G_GNUC_UNUSED const peer_clip *clip) {
}

static void queue(void *mixer, size_t voice, const peer_clip *clip, bool loops, bool spatial) {
    faudio *self = mixer;
    const clip_format *format = &clip->format;
    const FAudioBuffer buffer = {.AudioBytes = format->frames * format->channels * format->sample_bytes,
                                 .pAudioData = (const uint8_t *)clip->samples,
                                 .LoopCount = loops ? FAUDIO_LOOP_INFINITE : 0};
    if (!self->voices[voice]) {
        self->voices[voice] = faudio_make_voice(self, format, spatial, spatial);
        faudio_check(FAudioSourceVoice_Start(self->voices[voice], 0, FAUDIO_COMMIT_NOW));
    }
    faudio_check(FAudioSourceVoice_SubmitSourceBuffer(self->voices[voice], &buffer, NULL));
}

static size_t count_queued(void *mixer, size_t voice) {
    FAudioSourceVoice **source = &((faudio *)mixer)->voices[voice];
    FAudioVoiceState state = {0};
    if (*source) {
        FAudioSourceVoice_GetState(*source, &state, FAUDIO_VOICE_NOSAMPLESPLAYED);
    }
    if (state.BuffersQueued == 0) {
        g_clear_pointer(source, FAudioVoice_DestroyVoice);
    }
    return state.BuffersQueued;
}

/* Its filter reaches a sixth of the sample rate, so all cutoffs are halved. */
static void set(void *mixer, size_t voice, const peer_setting *setting) {
    FAudioSourceVoice *source = ((faudio *)mixer)->voices[voice];
    faudio_check(FAudioVoice_SetVolume(source, setting->gain, FAUDIO_COMMIT_NOW));
    faudio_check(FAudioSourceVoice_SetFrequencyRatio(source, setting->rate, FAUDIO_COMMIT_NOW));
    if (setting->position) {
        faudio_place(mixer, source, *setting->position);
        faudio_filter(source, setting->lowpass_hz / 2);
    }
}

static void defer(G_GNUC_UNUSED bool deferring) {
}

const peer faudio_peer = {open_peer, load, queue, count_queued, set, defer};
