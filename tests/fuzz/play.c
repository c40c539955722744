#include "fuzz/play.h"

#include "fuzz/fuzz.h"
#include "segue/disc.h"
#include "source/decoder.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 24, HEAP_LIMIT = 1 << 20 };

static void read_on(sg_decoder *decoder, uint64_t frame) {
    const segue_audio_info *info = sg_decoder_info(decoder);
    float samples[2 * SG_DECODE_STEP];
    for (int step = 0; step < MOST_STEPS; step++) {
        size_t got = 0;
        segue_status status = sg_decoder_read(decoder, samples, SG_DECODE_STEP, &got, NULL);
        frame += got;
        fuzz_require(got <= SG_DECODE_STEP && frame <= info->frames);
        if (got == 0) {
            fuzz_require(status != SEGUE_OK || frame == info->frames);
            return;
        }
        fuzz_require(status == SEGUE_OK && isfinite(samples[0]) && isfinite(samples[got * info->channels - 1]));
    }
}

static void play_twice(sg_decoder *decoder) {
    const segue_audio_info *info = sg_decoder_info(decoder);
    fuzz_require(info->frames > 0 && info->channels - 1 < 2 && info->rate >= 8000 && info->rate <= 192000);
    fuzz_require(!info->has_loop || (info->loop_begin < info->loop_end && info->loop_end <= info->frames));
    read_on(decoder, 0);
    if (sg_decoder_seek(decoder, info->frames / 2, NULL) == SEGUE_OK) {
        read_on(decoder, info->frames / 2);
    }
}

static void play(const segue_files *files, const char *path) {
    segue_error error = SEGUE_INIT(segue_error);
    sg_heap heap;
    sg_heap_init(&heap, NULL);
    sg_file file;
    sg_decoder *decoder = NULL;
    if (sg_file_open(&file, files, path, &error) == SEGUE_OK &&
        sg_decoder_open(&heap, &file, true, &decoder, &error) == SEGUE_OK) {
        play_twice(decoder);
    } else {
        fuzz_require(strncmp(error.message, path, strlen(path)) == 0);
    }
    sg_decoder_close(decoder);
    sg_file_close(&file);
    fuzz_require(atomic_load(&heap.bytes.now) == 0 && atomic_load(&heap.bytes.peak) < HEAP_LIMIT);
}

void play_file(const uint8_t *data, size_t size) {
    memory_files *folder = memory_files_create();
    memory_files_put(folder, "audio", data, size);
    play(&folder->files, "audio");
    memory_files_destroy(folder);
}

void play_mounted(memory_files *folder, const char *mount, const char *const *paths) {
    segue_mounts *mounts = NULL;
    segue_files files = SEGUE_INIT(segue_files);
    fuzz_require(segue_create_mounts(&folder->files, NULL, &mounts, NULL) == SEGUE_OK);
    segue_mounted_files(mounts, &files);
    if (segue_mount(mounts, mount, NULL) == SEGUE_OK) {
        for (; *paths; paths++) {
            play(&files, *paths);
        }
    }
    segue_destroy_mounts(mounts);
    fuzz_require(atomic_load(&folder->open_count) == 0);
    memory_files_destroy(folder);
}
