/* The weighting of ITU-R BS.1770. */
#include "dsp/loudness.h"
#include "rig.h"

#include <math.h>

/* Of a sine at full scale in one channel, once the filters have settled. */
static double lufs_of(double hertz, uint32_t rate, uint32_t channel, uint32_t channels) {
    enum { SETTLING = 50, BLOCKS = 750 };
    sg_loudness meter;
    sg_planes mix = {0};
    double sum = 0;
    sg_loudness_init(&meter, dsp, rate);
    for (uint32_t block = 0; block < SETTLING + BLOCKS; block++) {
        for (uint32_t i = 0; i < SG_BLOCK; i++) {
            mix.channels[channel][i] = (float)sin(2 * acos(-1) * hertz * (block * SG_BLOCK + i) / rate);
        }
        double squares = sg_loudness_run(&meter, &mix, channels);
        sum += block < SETTLING ? 0 : squares;
    }
    return 10 * log10(sum / (BLOCKS * SG_BLOCK)) - 0.691;
}

TEST(the_reference_tone_reads_the_same_at_any_rate) {
    assert_near(lufs_of(997, 48000, 0, 2), -3.01, 0.01);
    assert_near(lufs_of(997, 44100, 1, 2), -3.01, 0.02);
    assert_near(lufs_of(997, 96000, 0, 1), -3.01, 0.03);
}

TEST(the_highs_count_more_and_the_lows_less) {
    assert_near(lufs_of(10000, 48000, 0, 2), -3.70 + 4.04, 0.02);
    assert_near(lufs_of(38.135, 48000, 0, 2), -3.70 - 5.97, 0.05);
    assert_near(lufs_of(38.4, 192000, 0, 2), lufs_of(38.4, 48000, 0, 2), 0.1);
}

TEST(the_speakers_at_the_sides_count_more) {
    assert_near(lufs_of(997, 48000, 2, 6), -3.01, 0.01);
    assert_near(lufs_of(997, 48000, 4, 6), -1.52, 0.01);
    assert_near(lufs_of(997, 48000, 4, 8), -3.01, 0.01);
    assert_near(lufs_of(997, 48000, 7, 8), -1.52, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_tone_reads_the_same_at_any_rate),
        cmocka_unit_test(the_highs_count_more_and_the_lows_less),
        cmocka_unit_test(the_speakers_at_the_sides_count_more),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
