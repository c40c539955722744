/* A build without FLAC. */
#include "source/decoding.h"

TEST(a_codec_that_is_left_out_is_named) {
    assert_refused(bytes_of("fLaC"), SEGUE_UNSUPPORTED, "is FLAC, which this build of Segue leaves out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_codec_that_is_left_out_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
