/* cmocka, with the headers that it needs first and a few assertions of ours. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "segue/base.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Declares a test that needs no cmocka state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka 1.1 does not tell the compiler or the analyser that a failure ends the test. */
#define assert_that(condition, ...)                                                                                    \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            print_error(__VA_ARGS__);                                                                                  \
            print_error("\n");                                                                                         \
            fail();                                                                                                    \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

#define assert_status(call, expected) assert_string_equal(segue_status_name(call), segue_status_name(expected))
#define assert_ok(call) assert_status(call, SEGUE_OK)
#define assert_contains(text, part) assert_that(strstr(text, part), "\"%s\" is not in \"%s\"", part, text)
#define assert_near(actual, expected, tolerance)                                                                       \
    assert_that(fabs((double)(actual) - (double)(expected)) <= (tolerance), "%.9g is not within %g of %.9g",           \
                (double)(actual), (double)(tolerance), (double)(expected))

#endif
