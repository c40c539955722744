/* What we read of FLAC and Ogg files ourselves, and our use of the codec libraries. */
#include "fuzz/fuzz.h"
#include "fuzz/play.h"
#include "support/encoders.h"
#include "support/signals.h"

#include <ogg/ogg.h>
#include <string.h>

/* Hardly any changed Ogg page would get past its checksum. */
static void mend_checksums(uint8_t *data, size_t size) {
    enum { HEADER = 27 };
    while (size > HEADER && memcmp(data, "OggS", 4) == 0 && size >= (size_t)HEADER + data[HEADER - 1]) {
        ogg_page page = {data, HEADER + data[HEADER - 1], data + HEADER + data[HEADER - 1], 0};
        for (long at = HEADER; at < page.header_len; at++) {
            page.body_len += data[at];
        }
        size_t length = (size_t)page.header_len + (size_t)page.body_len;
        if (length > size) {
            return;
        }
        ogg_page_checksum_set(&page);
        data += length;
        size -= length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes file = {0};
    bytes_add(&file, data, size);
    mend_checksums(file.data, size);
    play_file(file.data, size);
    free(file.data);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    const char *const comments[] = {"LOOPSTART=10", "LOOP_END=0:00.01", "LoopLength=20", NULL};
    float *samples = sine_signal(5000, 440, 48000, 0.5);
    for (uint32_t channels = 1; channels <= 2; channels++) {
        recording audio = {samples, 2500, channels, 48000, .comments = comments};
        add(encode_flac(&audio));
        add(encode_vorbis(&audio));
        add(encode_opus(&audio));
        /* As `segue pack` encodes masters of 48 and of 9.6 kHz. */
        audio.notes = master_notes(48000, 2500, channels);
        add(encode_vorbis(&audio));
        free(audio.notes.data);
        audio.notes = master_notes(9600, 500, channels);
        add(encode_opus(&audio));
        free(audio.notes.data);
    }
    /* Faults in Vorbis's codebooks, after some of which a second attempt to decode crashes the library. */
    for (size_t at = 500; at < 3000; at += 125) {
        bytes file = encode_vorbis(&(recording){samples, 2500, 1, 48000, .comments = comments});
        file.data[at] ^= 1;
        add(file);
    }
    free(samples);
}
