#include "base/maths.h"
#include "support/test.h"

TEST(each_function_agrees_with_libm) {
    for (int step = -2000; step <= 2000; step++) {
        double x = step * 0.0173;
        assert_near(sg_exp2(x) / exp2(x), 1, 1e-9);
        assert_near(sg_log2(exp2(x)), x, 1e-9);
        assert_near(sg_sin(x), sin(x), 1e-9);
        assert_near(sg_cos(x), cos(x), 1e-9);
        assert_near(sg_atan2(3 * sin(x), 3 * cos(x)), atan2(sin(x), cos(x)), 1e-9);
        assert_near(20 * log10(sg_from_decibels(x)), x, 1e-8);
    }
}

/* So that a curve which rests at no change leaves a voice exact. */
TEST(whole_powers_of_two_are_exact) {
    for (int power = -60; power <= 60; power++) {
        assert_true(sg_exp2(power) == ldexp(1, power) && sg_log2(ldexp(1, power)) == power);
    }
    assert_near(sg_from_decibels(-20), 0.1, 1e-10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_function_agrees_with_libm),
                                       cmocka_unit_test(whole_powers_of_two_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
