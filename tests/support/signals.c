#include "support/signals.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float COUNTER_SCALE = 8388608.0F;

void *must_allocate(size_t bytes) {
    void *memory = calloc(SG_MAX(bytes, 1), 1);
    if (!memory) {
        abort();
    }
    return memory;
}

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = sg_scramble(*seed);
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

float *noise_signal(size_t frames, uint32_t channels, uint64_t seed) {
    float *samples = must_allocate(frames * channels * sizeof(float));
    for (size_t i = 0; i < frames * channels; i++) {
        samples[i] = (float)random_below(&seed, 1U << 16) / 131072.0F - 0.25F;
    }
    return samples;
}

float *sine_signal(size_t frames, double hertz, uint32_t rate, double amplitude) {
    float *samples = must_allocate(frames * sizeof(float));
    for (size_t i = 0; i < frames; i++) {
        samples[i] = (float)(amplitude * sin(2 * acos(-1) * hertz * (double)i / rate));
    }
    return samples;
}

float *tagged_signal(size_t frames, float tag) {
    float *samples = must_allocate(frames * 2 * sizeof(float));
    for (size_t i = 0; i < frames; i++) {
        samples[2 * i] = (float)(i + 1) / COUNTER_SCALE;
        samples[2 * i + 1] = tag;
    }
    return samples;
}

long tagged_frame(float left) {
    return lrintf(left * COUNTER_SCALE) - 1;
}

char *float_wav(const float *samples, size_t frames, uint32_t channels, uint32_t rate, size_t *length) {
    uint32_t frame_bytes = channels * 4;
    uint32_t data_bytes = (uint32_t)frames * frame_bytes;
    struct {
        char riff[4];
        uint32_t riff_bytes;
        char wave_fmt[8];
        uint32_t fmt_bytes;
        uint16_t format, channels;
        uint32_t rate, bytes_a_second;
        uint16_t frame_bytes, bits;
        char data[4];
        uint32_t data_bytes;
    } header = {
        {0}, 36 + data_bytes, {0}, 16, 3, (uint16_t)channels, rate, rate * frame_bytes, (uint16_t)frame_bytes, 32,
        {0}, data_bytes};
    memcpy(header.riff, "RIFF", sizeof header.riff);
    memcpy(header.wave_fmt, "WAVEfmt ", sizeof header.wave_fmt);
    memcpy(header.data, "data", sizeof header.data);
    *length = sizeof header + data_bytes;
    char *wav = must_allocate(*length);
    memcpy(wav, &header, sizeof header);
    memcpy(wav + sizeof header, samples, data_bytes);
    return wav;
}
