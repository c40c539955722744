#include "base/numbers.h"
#include "disc/shelf.h"
#include "support/faults.h"

#include <stdio.h>

static bytes theme_image(void) {
    return iso_image(&(iso_file){.name = "THEME.WAV;1", .content = cd_wav(10, 1)}, 1);
}

static void mount_image(bytes image) {
    memory_files_take(shelf, "game.img", image);
    unmount_all();
    must_mount("game.img");
}

TEST(every_form_of_sector_is_read) {
    const size_t forms[][2] = {{0, 2048}, {16, 2352}, {24, 2352}, {8, 2336}, {16, 2448}, {24, 2448}};
    for (size_t at = 0; at < SG_COUNT(forms); at++) {
        mount_image(in_raw_sectors(theme_image(), forms[at][0], forms[at][1]));
        assert_plays("music/Theme.wav", 0, 10, 1);
    }
}

TEST(long_names_are_found) {
    const iso_file files[] = {{"A.WAV;1", cd_wav(1, 1), u"Größe 🎵.wav;1", NULL},
                              {"B.WAV;1", cd_wav(1, 2), NULL, "A long name.wav"},
                              {"BARE.;1", cd_wav(1, 3), NULL, NULL}};
    mount_image(iso_image(files, SG_COUNT(files)));
    assert_plays("MUSIC/GRÖßE 🎵.WAV", 0, 1, 1);
    assert_plays("MUSIC/a long NAME.wav", 0, 1, 2);
    assert_plays("MUSIC/bare", 0, 1, 3);
    assert_miss("MUSIC", SEGUE_NOT_FOUND, "in game.img");
    assert_miss("MUSIC/A.WAV/A.WAV", SEGUE_NOT_FOUND, "in game.img");
}

TEST(a_directory_may_span_sectors) {
    char names[70][24];
    iso_file files[70];
    for (int at = 0; at < 70; at++) {
        snprintf(names[at], sizeof names[at], "TRACK%02d.WAV;1", at);
        files[at] = (iso_file){.name = names[at], .content = cd_wav(1, at)};
    }
    mount_image(iso_image(files, SG_COUNT(files)));
    assert_plays("MUSIC/Track69.wav", 0, 1, 69);
}

static bytes cut_after(size_t sectors) {
    bytes image = theme_image();
    image.length = sectors * ISO_SECTOR;
    return image;
}

TEST(a_cut_off_image_plays_as_far_as_it_goes) {
    mount_image(cut_after(ISO_FILES_SECTOR + 2));
    decoded track = decode_path(&mounted, "MUSIC/THEME.WAV", true);
    assert_status(track.status, SEGUE_ENDS_EARLY);
    assert_int_equal(track.frames, (2 * ISO_SECTOR - 44) / 4);
    free(track.samples);
    mount_image(cut_after(ISO_FILES_SECTOR));
    assert_miss("MUSIC/THEME.WAV", SEGUE_BAD_CONTENT, "game.img: the disc image ends early, before MUSIC/THEME.WAV");
    mount_image(cut_after(ISO_MUSIC_SECTOR));
    assert_miss("MUSIC/THEME.WAV", SEGUE_BAD_CONTENT, "ends early, before a directory; tried MUSIC/THEME.WAV");
}

TEST(a_broken_image_says_so_and_hides_no_other) {
    bytes image = theme_image();
    image.data[ISO_MUSIC_SECTOR * ISO_SECTOR + 32] = 200;
    mount_image(image);
    assert_miss("MUSIC/THEME.WAV", SEGUE_BAD_CONTENT, "game.img: a directory of the disc image is damaged");
    memory_files_take(shelf, "good.iso", theme_image());
    must_mount("good.iso");
    assert_plays("MUSIC/THEME.WAV", 0, 10, 1);
}

TEST(an_endless_directory_is_refused) {
    bytes image = theme_image();
    bytes_set_number(&image, ISO_ROOT_SECTOR * ISO_SECTOR + 2, image.length / ISO_SECTOR, 4);
    bytes_set_number(&image, ISO_ROOT_SECTOR * ISO_SECTOR + 10, UINT32_MAX, 4);
    bytes_add(&image, NULL, 5 << 20);
    mount_image(image);
    assert_miss("MUSIC/THEME.WAV", SEGUE_BAD_CONTENT, "limit of 4 MiB");
}

/* The bytes allocated, and the bytes read. */
static size_t cost_of_mounting_and_opening(size_t filler) {
    bytes image = theme_image();
    bytes_add(&image, NULL, filler);
    memory_file *stored = memory_files_take(shelf, "game.img", image);
    faults counter;
    faults_init(&counter, &shelf->files, SIZE_MAX);
    segue_mounts *counted = NULL;
    segue_files files = SEGUE_INIT(segue_files);
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    assert_ok(segue_create_mounts(&counter.files, &counter.allocator, &counted, NULL));
    assert_ok(segue_mount(counted, "game.img", NULL));
    segue_mounted_files(counted, &files);
    assert_ok(segue_probe_audio(&files, "MUSIC/THEME.WAV", &info, NULL));
    segue_destroy_mounts(counted);
    return counter.bytes + atomic_load(&stored->bytes_read);
}

TEST(a_large_image_costs_no_more_than_a_small_one) {
    assert_int_equal(cost_of_mounting_and_opening(8 << 20), cost_of_mounting_and_opening(0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shelf_test(every_form_of_sector_is_read),
        shelf_test(long_names_are_found),
        shelf_test(a_directory_may_span_sectors),
        shelf_test(a_cut_off_image_plays_as_far_as_it_goes),
        shelf_test(a_broken_image_says_so_and_hides_no_other),
        shelf_test(an_endless_directory_is_refused),
        shelf_test(a_large_image_costs_no_more_than_a_small_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
