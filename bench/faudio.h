/* FAudio on SDL's dummy device, whose thread is kept from mixing so that the timing thread can. */
#ifndef BENCH_FAUDIO_H
#define BENCH_FAUDIO_H

#include "contestant.h"

#include <F3DAudio.h>
#include <FAudio.h>
#include <stdatomic.h>

typedef struct faudio {
    FAudio *audio;
    FAudioMasteringVoice *master;
    FAudioSubmixVoice *reverb; /* or null */
    F3DAUDIO_HANDLE space;
    _Atomic(FAudioEngineCallEXT) mix;
    FAudioSourceVoice **voices; /* null where there is none */
    size_t voice_count;
} faudio;

/* It has the scene's reverb, and room for its voices. */
faudio *faudio_open(const scene *stage);

void faudio_check(uint32_t result);

/* With `sends`, it goes to the reverb too. */
FAudioSourceVoice *faudio_make_voice(const faudio *self, const clip_format *clip, bool filtered, bool sends);

void faudio_place(faudio *self, FAudioSourceVoice *voice, segue_vec3 position);
void faudio_filter(FAudioSourceVoice *voice, double lowpass_hz);

#endif
