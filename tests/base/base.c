#include "base/handles.h"
#include "base/map.h"
#include "base/sized.h"
#include "base/text.h"
#include "support/signals.h"
#include "support/test.h"

TEST(scaling_is_exact_and_saturates) {
    assert_int_equal(sg_scale_nearest(5, 1, 2), 3);
    assert_int_equal(sg_scale_nearest(4, 1, 3), 1);
    assert_int_equal(sg_scale_up(101, 60, 1000), 7);
    assert_int_equal(sg_scale_down(UINT64_MAX, UINT32_MAX, UINT32_MAX), UINT64_MAX);
    assert_int_equal(sg_scale_down(1ULL << 63, 3, 4), 3ULL << 61);
    assert_int_equal(sg_scale_down(1ULL << 63, 5, 2), SG_NEVER);
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        uint64_t value = random_below(&seed, UINT32_MAX);
        uint64_t numerator = random_below(&seed, INT32_MAX);
        uint32_t denominator = 1 + random_below(&seed, 1000000);
        assert_int_equal(sg_scale_nearest(value, numerator, denominator),
                         (2 * value * numerator + denominator) / (2ULL * denominator));
    }
}

TEST(numerals_are_shortest_and_read_back) {
    assert_string_equal(sg_double_numeral(0.8).text, "0.8");
    assert_string_equal(sg_double_numeral(30).text, "30");
    assert_string_equal(sg_float_numeral(0.3F).text, "0.3");
    uint64_t seed = 2;
    for (int i = 0; i < 10000; i++) {
        float value = ldexpf((float)random_below(&seed, 1 << 24), (int)random_below(&seed, 200) - 120);
        double back = 0;
        assert_true(sg_read_double(sg_float_numeral(-value).text, &back) && (float)back == -value);
    }
    static const char *const wrong[] = {"", "-", ".", "1,5", "nan", "inf", "1e999", "1e", "0x10", "1 "};
    for (size_t i = 0; i < SG_COUNT(wrong); i++) {
        assert_false(sg_read_double(wrong[i], &(double){0}));
    }
}

TEST(text_in_a_fixed_buffer_fails_instead_of_growing) {
    char buffer[16];
    sg_text text = {.bytes = buffer, .capacity = sizeof buffer};
    sg_text_quote(&text, "a\"\n");
    assert_string_equal(buffer, "\"a\\\"\\u000a\"");
    sg_text_print(&text, "%s", "too much");
    assert_true(text.failed && text.length == 11);
}

TEST(a_long_message_is_cut_between_characters) {
    static char letters[3001];
    segue_error error = SEGUE_INIT(segue_error);
    for (size_t i = 0; i < 3000; i += 3) {
        memcpy(letters + i, "\xE9\x9F\xB3", 4);
    }
    sg_set_message(&error, "%s", letters);
    assert_true(strlen(error.message) > 2000 && strlen(error.message) % 3 == 0);
}

TEST(the_map_agrees_with_an_array) {
    enum { KEYS = 64 };
    uint32_t values[KEYS] = {0};
    sg_heap heap;
    sg_map map = {0};
    uint64_t seed = 3;
    sg_heap_init(&heap, NULL);
    assert_true(sg_map_reserve(&map, &heap, KEYS));
    for (uint32_t step = 1; step < 20000; step++) {
        uint64_t key = random_below(&seed, KEYS);
        assert_int_equal(sg_map_get(&map, key << 40), values[key] ? values[key] : SG_NONE);
        values[key] = values[key] ? 0 : step;
        if (values[key]) {
            sg_map_put(&map, key << 40, step);
        } else {
            sg_map_remove(&map, key << 40);
        }
    }
    sg_map_free(&map, &heap);
    assert_int_equal(atomic_load(&heap.bytes.now), 0);
}

TEST(a_handle_turns_stale_and_fits_no_other_table) {
    sg_heap heap;
    sg_handles ours = {0};
    sg_handles theirs = {0};
    sg_heap_init(&heap, NULL);
    assert_that(sg_handles_reserve(&ours, &heap, 1) && sg_handles_reserve(&theirs, &heap, 1), "no memory");
    uint64_t handle = sg_handle_of(&ours, sg_handles_take(&ours));
    sg_handles_take(&theirs);
    assert_int_equal(sg_handles_find(&ours, handle), 0);
    assert_int_equal(sg_handles_find(&theirs, handle), SG_NONE);
    assert_int_equal(sg_handles_find(&ours, 0), SG_NONE);
    sg_handles_give_back(&ours, 0);
    assert_int_equal(sg_handles_take(&ours), 0);
    assert_int_equal(sg_handles_find(&ours, handle), SG_NONE);
    assert_null(sg_alloc(&heap, SIZE_MAX / 2, 3));
    sg_handles_free(&ours, &heap);
    sg_handles_free(&theirs, &heap);
}

TEST(an_older_struct_keeps_our_defaults_and_is_not_overrun) {
    struct {
        size_t size;
        uint64_t first, second;
    } ours = {sizeof ours, 1, 2}, theirs = {sizeof ours - sizeof(uint64_t), 3, 4};
    assert_true(SG_TAKE_SIZED(&ours, &theirs) && ours.first == 3 && ours.second == 2);
    assert_true(SG_GIVE_SIZED(&theirs, &ours) && theirs.second == 4);
    theirs.size = 0;
    assert_false(SG_TAKE_SIZED(&ours, &theirs));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scaling_is_exact_and_saturates),
                                       cmocka_unit_test(numerals_are_shortest_and_read_back),
                                       cmocka_unit_test(text_in_a_fixed_buffer_fails_instead_of_growing),
                                       cmocka_unit_test(a_long_message_is_cut_between_characters),
                                       cmocka_unit_test(the_map_agrees_with_an_array),
                                       cmocka_unit_test(a_handle_turns_stale_and_fits_no_other_table),
                                       cmocka_unit_test(an_older_struct_keeps_our_defaults_and_is_not_overrun)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
