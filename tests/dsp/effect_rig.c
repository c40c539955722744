#include "effect_rig.h"

#include "base/maths.h"

audio audio_for(const effect_case *effect, double seconds) {
    const uint32_t rate = effect->rate ? effect->rate : 48000;
    const size_t frames = ((size_t)(seconds * rate) / SG_BLOCK + 1) * SG_BLOCK;
    audio sound = {.count = effect->channels ? effect->channels : 2};
    for (uint32_t channel = 0; channel < sound.count; channel++) {
        sound.channels[channel] = (response){must_allocate(frames * sizeof(float)), frames, rate};
    }
    return sound;
}

void audio_free(audio *sound) {
    for (uint32_t channel = 0; channel < sound->count; channel++) {
        free(sound->channels[channel].samples);
    }
}

void add_noise(audio *sound, double from, double to) {
    for (uint32_t side = 0; side < 2; side++) {
        response part = part_of(sound->channels[side], from, to);
        float *noise = noise_signal(part.frames, 1, side + 1);
        memcpy(part.samples, noise, part.frames * sizeof(float));
        free(noise);
    }
}

void add_tone(audio *sound, double hertz, double amplitude, double from, double to) {
    for (uint32_t side = 0; side < 2; side++) {
        response part = part_of(sound->channels[side], from, to);
        for (size_t i = 0; i < part.frames; i++) {
            part.samples[i] += (float)(amplitude * cos(2 * SG_PI * hertz * (double)i / part.rate));
        }
    }
}

/* Returns whether there is any sound. */
static bool read_block(const audio *sound, size_t at, sg_planes *block) {
    bool sounding = false;
    for (uint32_t channel = 0; channel < sound->count; channel++) {
        for (size_t i = 0; i < SG_BLOCK; i++) {
            block->channels[channel][i] = sg_sanitize(sound->channels[channel].samples[at + i]);
            sounding |= block->channels[channel][i] != 0;
        }
    }
    return sounding;
}

void run_effect(const effect_case *effect, audio *sound, const audio *key) {
    const sg_effect_setup setup = {effect->dsp ? effect->dsp : dsp, sound->channels[0].rate, sound->count,
                                   effect->shape};
    const sg_effect_class *class = sg_effect_class_of(effect->type);
    void *state = sg_alloc(&heap, 1, class->size(&setup));
    class->init(state, &setup);
    effect_case now = *effect;
    bool active = false;
    for (size_t at = 0; at < sound->channels[0].frames; at += SG_BLOCK) {
        if (effect->sweep) {
            effect->sweep(now.numbers, (double)at / setup.rate, effect->context);
        }
        if (effect->sweep || at == 0) {
            class->set(state, now.numbers, !active);
        }
        sg_planes block;
        sg_planes keyed;
        active |= read_block(sound, at, &block);
        active |= key && read_block(key, at, &keyed);
        if (active) {
            active = class->process(state, &block, key ? &keyed : &block);
            sound->rest_seconds = active ? INFINITY : (double)(at + SG_BLOCK) / setup.rate;
        }
        for (uint32_t channel = 0; channel < sound->count; channel++) {
            memcpy(sound->channels[channel].samples + at, block.channels[channel], sizeof block.channels[0]);
        }
    }
    sg_free(&heap, state);
}

audio impulse_response(const effect_case *effect, double seconds) {
    audio sound = audio_for(effect, seconds);
    sound.channels[0].samples[0] = sound.channels[1].samples[0] = 1;
    run_effect(effect, &sound, NULL);
    return sound;
}

double peak_of(response part) {
    double peak = 0;
    for (size_t i = 0; i < part.frames; i++) {
        assert_that(isfinite(part.samples[i]), "frame %zu is not finite", i);
        peak = SG_MAX(peak, fabsf(part.samples[i]));
    }
    return peak;
}
