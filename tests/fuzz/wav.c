#include "base/numbers.h"
#include "fuzz/fuzz.h"
#include "fuzz/play.h"
#include "segue/analysis.h"
#include "source/wav_files.h"

#include <string.h>

static void take_point(void *count, uint32_t id, uint64_t frame, const char *label) {
    (void)id;
    fuzz_require(++*(int *)count <= 4096 && frame <= UINT32_MAX && strlen(label) < 1024);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play_file(data, size);
    memory_files *folder = memory_files_create();
    memory_files_put(folder, "audio", data, size);
    segue_list_cue_points(&folder->files, "audio", take_point, &(int){0}, NULL);
    fuzz_require(folder->open_count == 0);
    memory_files_destroy(folder);
    return 0;
}

static void add_cue_points(bytes *file) {
    static const char *const kinds[] = {"labl", "ltxt", "note"};
    bytes points = {0};
    bytes list = bytes_of("adtl");
    bytes_add_number(&points, SG_COUNT(kinds), 4);
    for (size_t id = 0; id < SG_COUNT(kinds); id++) {
        bytes_add_number(&points, id, 8);
        bytes_add(&points, NULL, 16);
        bytes entry = {0};
        bytes_add_number(&entry, id, 4);
        bytes_add_text(&entry, "a label of odd length");
        wav_add_chunk(&list, kinds[id], entry);
    }
    wav_add_chunk(file, "cue ", points);
    wav_add_chunk(file, "LIST", list);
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
        add_cue_points(&file);
        add(file);
    }
}
