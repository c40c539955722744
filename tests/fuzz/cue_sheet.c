#include "disc/shelf.h"
#include "fuzz/fuzz.h"
#include "fuzz/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t sectors[4 * RAW_SECTOR + 1];
    static bytes wav;
    if (!wav.data) {
        wav = cd_wav(3, 1);
    }
    memory_files *folder = listed_memory_files();
    memory_files_put(folder, "cd/a.cue", data, size);
    memory_files_put(folder, "cd/a.bin", sectors, sizeof sectors);
    memory_files_put(folder, "cd/ü/b.ogg", wav.data, wav.length);
    play_mounted(folder, "cd/a.cue", (const char *const[]){"cd:01:", "cd:02:a.wav", "cd:03:", NULL});
    return 0;
}

void fuzz_seeds(seed_fn add) {
    add(bytes_of("FILE \"A.BIN\" BINARY\r\n TRACK 01 MODE1/2048\r\n  INDEX 01 00:00:00\r\n TRACK 02 AUDIO\r\n"
                 "  INDEX 00 00:00:01\r\n  INDEX 01 00:00:02\r\n TRACK 03 CDG\r\n  INDEX 01 00:00:03\r\n"));
    add(bytes_of("\uFEFFREM x\nfile .\\Ü\\b.wav WAVE\ntrack 1 audio\nindex 1 0:0:1\ntrack 2 audio\nindex 0 0:0:2\n"
                 "FILE C:\\..\\a.bin MOTOROLA\nPREGAP 0:2:0\nindex 1 0:0:1\n"));
    const uint16_t unicode[] = u"\uFEFFTITLE 🎵\nFILE a.bin\nTRACK 1 AUDIO\nINDEX 1 0:0:0";
    bytes seed = {0};
    bytes_add(&seed, unicode, sizeof unicode);
    add(seed);
}
