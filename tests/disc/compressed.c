/* A whole CD in one compressed file. */
#include "base/numbers.h"
#include "disc/shelf.h"
#include "support/encoders.h"
#include "support/signals.h"

TEST(a_track_is_its_part_of_a_straight_decode) {
    bytes (*const encoders[])(const recording *) = {encode_flac, encode_vorbis, encode_opus};
    const char *const comments[] = {"LOOPSTART=1", "LOOPEND=9", NULL};
    const size_t starts[] = {0, 64000, 80000, 96000};
    const char *const paths[] = {"cd:01:", "cd:02:", "cd:03:"};
    float *samples = noise_signal(96000, 2, 1);
    memory_files_put_text(shelf, "cd.cue",
                          "FILE cd.wav WAVE\nTRACK 1 AUDIO\nINDEX 1 0:0:0\nTRACK 2 AUDIO\nINDEX 1 0:1:25\n"
                          "TRACK 3 AUDIO\nINDEX 1 0:1:50");
    must_mount("cd.cue");
    for (size_t at = 0; at < SG_COUNT(encoders); at++) {
        memory_files_take(shelf, "cd.ogg", encoders[at](&(recording){samples, 96000, 2, 48000, .comments = comments}));
        decoded whole = decode_path(&shelf->files, "cd.ogg", false);
        for (size_t number = 0; number < SG_COUNT(paths); number++) {
            decoded track = decode_path(&mounted, paths[number], false);
            assert_ok(track.status);
            assert_int_equal(track.frames, starts[number + 1] - starts[number]);
            assert_false(track.info.has_loop);
            for (size_t sample = 0; sample < 2 * track.frames; sample++) {
                assert_near(track.samples[sample], whole.samples[2 * starts[number] + sample], 1e-6);
            }
            assert_path_seeks(&mounted, paths[number], &track, 1e-6);
            free(track.samples);
        }
        free(whole.samples);
    }
    free(samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shelf_test(a_track_is_its_part_of_a_straight_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
