#include "base/numbers.h"
#include "disc/images.h"
#include "fuzz/fuzz.h"
#include "fuzz/play.h"
#include "source/wav_files.h"

#include <string.h>

/* An image is nearly all zeros, where a change would be wasted. So an input holds only the first KEPT bytes of each
 * sector from the first descriptor on, after one byte that picks the sectors' form and how much is cut off. */
enum { FIRST_SECTOR = 16, KEPT = 256, MOST_SECTORS = 30 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    static uint8_t image[MOST_SECTORS * RAW_SECTOR];
    size_t stride = data[0] % 2 ? RAW_SECTOR : ISO_SECTOR;
    size_t length = FIRST_SECTOR * stride;
    memset(image, 0, sizeof image);
    for (size_t at = 1; at < size && length < MOST_SECTORS * stride; at += KEPT, length += stride) {
        memcpy(image + length + (stride == RAW_SECTOR ? 24 : 0), data + at, SG_MIN(KEPT, size - at));
    }
    memory_files *folder = listed_memory_files();
    memory_files_put(folder, "a.iso", image, length - data[0] / 2U * 37);
    play_mounted(folder, "a.iso", (const char *const[]){"music/a.wav", "Music/größe.wav", "music/long.wav", NULL});
    return 0;
}

void fuzz_seeds(seed_fn add) {
    const wav_format format = {WAV_PCM, 2, 44100, 16, 0, false};
    for (uint8_t form = 0; form < 2; form++) {
        const iso_file files[] = {{"A.WAV;1", wav_of_noise(format, 9), u"Größe.ogg;1", NULL},
                                  {"B.WAV;1", wav_of_noise(format, 900), NULL, "Long.wav"}};
        bytes image = iso_image(files, SG_COUNT(files));
        bytes seed = {0};
        bytes_add(&seed, &form, 1);
        for (size_t at = FIRST_SECTOR * ISO_SECTOR; at < image.length; at += ISO_SECTOR) {
            bytes_add(&seed, image.data + at, KEPT);
        }
        free(image.data);
        add(seed);
    }
}
