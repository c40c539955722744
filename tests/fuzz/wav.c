#include "base/numbers.h"
#include "fuzz/fuzz.h"
#include "fuzz/play.h"
#include "source/wav_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play_file(data, size);
    return 0;
}

void fuzz_seeds(seed_fn add) {
    const wav_format formats[] = {{WAV_PCM, 1, 8000, 8, 0, false},        {WAV_PCM, 2, 44100, 16, 0, false},
                                  {WAV_PCM, 2, 48000, 24, 0, true},       {WAV_PCM, 1, 96000, 32, 0, true},
                                  {WAV_FLOAT, 2, 48000, 32, 0, false},    {WAV_FLOAT, 1, 192000, 64, 0, true},
                                  {WAV_IMA_ADPCM, 1, 8000, 4, 32, false}, {WAV_IMA_ADPCM, 2, 8000, 4, 32, false},
                                  {WAV_MS_ADPCM, 1, 11025, 4, 32, false}, {WAV_MS_ADPCM, 2, 11025, 4, 32, false}};
    for (size_t at = 0; at < SG_COUNT(formats); at++) {
        add(wav_of_noise(formats[at], 5));
        bytes file = wav_begin(formats[at]);
        wav_add_number(&file, "ds64", 28, 8, 64, 8);
        wav_add_number(&file, "bext", 347, 338, 1000, 8);
        wav_add_number(&file, "fact", 4, 0, 100, 4);
        wav_add_chunk(&file, "data", wav_noise(formats[at], 4));
        wav_add_loop(&file, 1, 3);
        add(file);
    }
}
