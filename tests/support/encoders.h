/* Compressed files of interleaved samples. Link segue_test_encoders, which exists where all three codecs are on. */
#ifndef TESTS_SUPPORT_ENCODERS_H
#define TESTS_SUPPORT_ENCODERS_H

#include "support/bytes.h"

typedef struct recording {
    const float *samples;
    size_t frames;
    uint32_t channels;
    uint32_t rate;               /* Opus is always at 48,000 */
    const char *const *comments; /* such as "LOOPSTART=100"; null, or ending with null */
    uint32_t bits;               /* of FLAC; 0 is 16 */
    bytes notes;                 /* of an Ogg file, on its master */
    int serial;                  /* of an Ogg stream */
} recording;

/* In blocks of FLAC_BLOCK frames. */
enum { FLAC_BLOCK = 1024 };
bytes encode_flac(const recording *audio);

/* Notes on a master of that rate and length, with an edge a third of the way in. */
bytes master_notes(uint32_t rate, uint32_t frames, uint32_t channels);

bytes encode_vorbis(const recording *audio);
bytes encode_opus(const recording *audio);

#endif
