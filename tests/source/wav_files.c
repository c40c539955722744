#include "source/wav_files.h"

#include "support/signals.h"

static uint32_t block_bytes(wav_format format) {
    return format.block_bytes ? format.block_bytes : (format.bits + 7) / 8 * format.channels;
}

static void add_extension(bytes *body, wav_format format) {
    static const int16_t predictors[] = {256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232};
    uint32_t each = format.channels ? block_bytes(format) / format.channels : 0;
    if (format.is_extensible) {
        bytes_add_number(body, 22, 2);
        bytes_add_number(body, format.bits, 6);
        bytes_add_number(body, format.tag, 4);
        bytes_add(body, "\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71", 12);
    } else if (format.tag == WAV_IMA_ADPCM) {
        bytes_add_number(body, 2, 2);
        bytes_add_number(body, (each - 4) * 2 + 1, 2);
    } else if (format.tag == WAV_MS_ADPCM) {
        bytes_add_number(body, 32, 2);
        bytes_add_number(body, (each - 7) * 2 + 2, 2);
        bytes_add_number(body, 7, 2);
        for (size_t at = 0; at < 14; at++) {
            bytes_add_number(body, (uint16_t)predictors[at], 2);
        }
    }
}

bytes wav_begin(wav_format format) {
    bytes body = {0};
    bytes_add_number(&body, format.is_extensible ? 0xFFFE : format.tag, 2);
    bytes_add_number(&body, format.channels, 2);
    bytes_add_number(&body, format.rate, 4);
    bytes_add_number(&body, format.rate * block_bytes(format), 4);
    bytes_add_number(&body, block_bytes(format), 2);
    bytes_add_number(&body, format.bits, 2);
    add_extension(&body, format);
    bytes file = {0};
    bytes_add(&file, "RIFF\0\0\0\0WAVE", 12);
    wav_add_chunk(&file, "fmt ", body);
    return file;
}

void wav_add_chunk(bytes *file, const char *id, bytes body) {
    bytes_add_text(file, id);
    bytes_add_number(file, body.length, 4);
    bytes_add(&body, NULL, body.length % 2);
    bytes_join(file, body);
}

void wav_add_number(bytes *file, const char *id, size_t length, size_t offset, uint64_t value, size_t width) {
    bytes body = {0};
    bytes_add(&body, NULL, length);
    bytes_set_number(&body, offset, value, width);
    wav_add_chunk(file, id, body);
}

void wav_add_loop(bytes *file, uint32_t first_frame, uint32_t last_frame) {
    wav_add_number(file, "smpl", 60, 28, 1, 4);
    bytes_set_number(file, file->length - 16, first_frame | (uint64_t)last_frame << 32, 8);
}

static void tame_header(uint8_t *block, wav_format format) {
    for (size_t channel = 0; channel < format.channels; channel++) {
        if (format.tag == WAV_IMA_ADPCM) {
            block[4 * channel + 2] %= 89;
            block[4 * channel + 3] = 0;
        } else if (format.tag == WAV_MS_ADPCM) {
            block[channel] %= 7;
            block[format.channels + 2 * channel + 1] = 1;
        } else if (format.tag == WAV_FLOAT) {
            block[(channel + 1) * format.bits / 8 - 1] &= 0xBF;
        }
    }
}

bytes wav_noise(wav_format format, size_t blocks) {
    uint64_t seed = 1;
    bytes data = {0};
    for (size_t block = 0; block < blocks; block++) {
        uint8_t noise[256] = {0};
        for (size_t at = 0; at < block_bytes(format); at++) {
            noise[at] = (uint8_t)random_below(&seed, 256);
        }
        tame_header(noise, format);
        bytes_add(&data, noise, block_bytes(format));
    }
    return data;
}

bytes wav_of_noise(wav_format format, size_t blocks) {
    bytes file = wav_begin(format);
    wav_add_chunk(&file, "data", wav_noise(format, blocks));
    return file;
}
