#include "disc/shelf.h"

#include "source/wav_files.h"

memory_files *shelf;
segue_mounts *mounts;
segue_files mounted;

void unmount_all(void) {
    segue_destroy_mounts(mounts);
    assert_ok(segue_create_mounts(&shelf->files, NULL, &mounts, NULL));
    mounted = SEGUE_INIT(segue_files);
    segue_mounted_files(mounts, &mounted);
}

int fill_shelf(void **state) {
    (void)state;
    shelf = listed_memory_files();
    mounts = NULL;
    unmount_all();
    return 0;
}

int clear_shelf(void **state) {
    (void)state;
    int left_open = atomic_load(&shelf->open_count);
    segue_destroy_mounts(mounts);
    memory_files_destroy(shelf);
    return left_open;
}

void must_mount(const char *path) {
    segue_error error = SEGUE_INIT(segue_error);
    assert_that(segue_mount(mounts, path, &error) == SEGUE_OK, "%s", error.message);
}

bytes cd_sectors(size_t sectors, int tag) {
    bytes audio = {0};
    for (size_t frame = 0; frame < sectors * SECTOR_FRAMES; frame++) {
        bytes_add_number(&audio, frame % 32768, 2);
        bytes_add_number(&audio, (uint16_t)tag, 2);
    }
    return audio;
}

bytes cd_wav(size_t sectors, int tag) {
    bytes file = wav_begin((wav_format){WAV_PCM, 2, 44100, 16, 0, false});
    wav_add_chunk(&file, "data", cd_sectors(sectors, tag));
    return file;
}

void assert_plays(const char *path, size_t first_sector, size_t sectors, int tag) {
    decoded track = decode_path(&mounted, path, false);
    assert_that(track.status == SEGUE_OK, "%s", track.error.message);
    assert_int_equal(track.info.rate, 44100);
    assert_int_equal(track.frames, sectors * SECTOR_FRAMES);
    assert_int_equal(track.info.frames, track.frames);
    for (size_t frame = 0; frame < track.frames; frame++) {
        assert_near(track.samples[2 * frame] * 32768, (first_sector * SECTOR_FRAMES + frame) % 32768, 0);
        assert_near(track.samples[2 * frame + 1] * 32768, tag, 0);
    }
    assert_path_seeks(&mounted, path, &track, 0);
    free(track.samples);
}

void assert_origin(const char *path, const char *origin) {
    sg_file file;
    segue_error error = SEGUE_INIT(segue_error);
    assert_that(sg_file_open(&file, &mounted, path, &error) == SEGUE_OK, "%s", error.message);
    assert_string_equal(sg_file_origin(&file), origin);
    sg_file_close(&file);
}

void assert_miss(const char *path, segue_status status, const char *message) {
    decoded track = decode_path(&mounted, path, true);
    assert_contains(track.error.message, message);
    assert_status(track.opening, status);
}
