/* Builds WAV files chunk by chunk. */
#ifndef TESTS_SOURCE_WAV_FILES_H
#define TESTS_SOURCE_WAV_FILES_H

#include "support/bytes.h"

enum { WAV_PCM = 1, WAV_MS_ADPCM = 2, WAV_FLOAT = 3, WAV_IMA_ADPCM = 0x11 };

/* Where the size of the data chunk stands after a plain fmt chunk. */
enum { WAV_DATA_SIZE_AT = 40 };

typedef struct wav_format {
    uint32_t tag;
    uint32_t channels;
    uint32_t rate;
    uint32_t bits;
    uint32_t block_bytes; /* 0 for what the bits need */
    bool is_extensible;
} wav_format;

/* The RIFF header, whose size stays 0 since nothing may rely on it, and the fmt chunk. */
bytes wav_begin(wav_format format);

/* Uses up the body. */
void wav_add_chunk(bytes *file, const char *id, bytes body);
void wav_add_loop(bytes *file, uint32_t first_frame, uint32_t last_frame);

/* A chunk that is all zeros but for one number. */
void wav_add_number(bytes *file, const char *id, size_t length, size_t offset, uint64_t value, size_t width);

/* Seeded samples, or ADPCM blocks of up to 256 bytes with possible headers. */
bytes wav_noise(wav_format format, size_t blocks);

/* A whole file of those. */
bytes wav_of_noise(wav_format format, size_t blocks);

#endif
