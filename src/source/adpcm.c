/* The two 4-bit ADPCM encodings of WAV. A block begins with each channel's state, which holds its first samples. */
#include "base/numbers.h"
#include "source/wav.h"

enum { IMA_HEADER = 4, IMA_GROUP = 4, MS_HEADER = 7, MS_LEAST_STEP = 16 };

static const int16_t ima_steps[] = {
    7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
    31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
    130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
    544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
    2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
    9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
static const int16_t ima_step_changes[] = {-1, -1, -1, -1, 2, 4, 6, 8};
static const int16_t ms_step_factors[] = {230, 230, 230, 230, 307, 409, 512, 614,
                                          768, 614, 512, 409, 307, 230, 230, 230};

static int16_t saturate(int64_t value) {
    return (int16_t)SG_CLAMP(value, INT16_MIN, INT16_MAX);
}

uint32_t sg_adpcm_frames(const sg_wav_layout *layout, uint32_t bytes) {
    uint32_t each = bytes / layout->channels;
    if (layout->encoding == SG_MS_ADPCM) {
        return each < MS_HEADER ? 0 : 2 * bytes / layout->channels - 2 * MS_HEADER + 2;
    }
    /* Two channels take turns in groups, so only whole groups count. */
    uint32_t usable = layout->channels == 1 ? each : each / IMA_GROUP * IMA_GROUP;
    return each < IMA_HEADER ? 0 : 2 * (usable - IMA_HEADER) + 1;
}

static bool decode_ima(const uint8_t *block, size_t channel, size_t channels, size_t frames, int16_t *samples) {
    const int last_index = (int)SG_COUNT(ima_steps) - 1;
    int16_t sample = (int16_t)sg_little_16(block + channel * IMA_HEADER);
    int index = block[channel * IMA_HEADER + 2];
    if (index > last_index) {
        return false;
    }
    samples[channel] = sample;
    const uint8_t *codes = block + channels * IMA_HEADER + channel * IMA_GROUP;
    for (size_t at = 0; at + 1 < frames; at++) {
        size_t byte = at / 2;
        int code = codes[byte / IMA_GROUP * IMA_GROUP * channels + byte % IMA_GROUP] >> (at % 2 * 4) & 15;
        int step = ima_steps[index];
        int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) + (code & 4 ? step : 0);
        sample = saturate(code & 8 ? sample - change : sample + change);
        index = SG_CLAMP(index + ima_step_changes[code & 7], 0, last_index);
        samples[(at + 1) * channels + channel] = sample;
    }
    return true;
}

static bool decode_ms(const sg_wav_layout *layout, const uint8_t *block, size_t channel, size_t frames,
                      int16_t *samples) {
    size_t channels = layout->channels;
    if (block[channel] >= layout->predictor_count) {
        return false;
    }
    const int16_t *weights = layout->predictors[block[channel]];
    const uint8_t *fields = block + channels + 2 * channel;
    int64_t step = (int16_t)sg_little_16(fields);
    for (size_t frame = 0; frame < SG_MIN(frames, 2); frame++) {
        samples[frame * channels + channel] = (int16_t)sg_little_16(fields + (2 - frame) * 2 * channels);
    }
    for (size_t at = 2 * channels + channel; at < frames * channels; at += channels) {
        size_t nibble = at - 2 * channels;
        int code = block[channels * MS_HEADER + nibble / 2] >> (nibble % 2 ? 0 : 4) & 15;
        int64_t guess = (int64_t)samples[at - channels] * weights[0] + (int64_t)samples[at - 2 * channels] * weights[1];
        samples[at] = saturate((guess >> 8) + (code < 8 ? code : code - 16) * step);
        step = SG_CLAMP(step * ms_step_factors[code] / 256, MS_LEAST_STEP, INT32_MAX);
    }
    return true;
}

bool sg_adpcm_decode(const sg_wav_layout *layout, const uint8_t *block, size_t frames, int16_t *samples) {
    bool sound = true;
    for (size_t channel = 0; channel < layout->channels && sound; channel++) {
        sound = layout->encoding == SG_MS_ADPCM ? decode_ms(layout, block, channel, frames, samples)
                                                : decode_ima(block, channel, layout->channels, frames, samples);
    }
    return sound;
}
