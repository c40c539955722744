#include "authoring/defaults.h"
#include "authoring/fixtures.h"
#include "authoring/names.h"

static void assert_made(char *made, const char *expected) {
    assert_string_equal(made, expected);
    g_free(made);
}

TEST(an_id_comes_from_a_name_in_any_script) {
    static const char *const cases[][2] = {
        {"Door Slam 01.WAV", "audio/door-slam-01"},
        {"Wood/step 1.wav", "audio/wood/step-1"},
        {"  __hit--(final) .flac", "audio/hit-final"},
        {"v1.2/take 1.5", "audio/v1-2/take-1-5"},
        {"T\u00fcr Stra\u00dfe.wav", "audio/tur-strasse"},
        {"Tu\u0308r.wav", "audio/tur"},
        {"Łódź.wav", "audio/lodz"},
        {"Дверь ЁЖ.ogg", "audio/dver-ezh"},
        {"Πόρτα.wav", "audio/porta"},
        {"扉 ２.wav", "audio/u6249-2"},
        {"かが.wav", "audio/u304bu304c"},
        {"caf\xe9 2.wav", "audio/caf-2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_made(authoring_id_from_file("audio", cases[i][0]), cases[i][1]);
    }
}

TEST(any_character_gives_an_id) {
    for (gunichar character = 1; character < 0x20000; character += character < 0x3100 ? 1 : 61) {
        char name[8] = {0};
        g_unichar_to_utf8(character, name);
        g_autofree char *slug = authoring_slug(name);
        assert_that(authoring_is_id(slug) && !strchr(slug, '/'), "U+%04X gives \"%s\"", character, slug);
    }
}

TEST(long_names_and_symbols_stay_apart) {
    g_autofree char *stem = g_strnfill(200, 'a');
    g_autofree char *longer = g_strconcat(stem, "b", NULL);
    const char *const pairs[][2] = {{stem, longer}, {"🚪", "🔔"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *first = authoring_id_from_file("audio", pairs[i][0]);
        g_autofree char *second = authoring_id_from_file("audio", pairs[i][1]);
        assert_true(authoring_is_id(first) && authoring_is_id(second));
        assert_string_not_equal(first, second);
    }
}

TEST(variations_share_the_id_without_its_number) {
    assert_made(authoring_without_number("sound/step-12"), "sound/step");
    assert_made(authoring_without_number("sound/step3"), "sound/step");
    assert_made(authoring_without_number("sound/steps/1"), "sound/steps");
    assert_made(authoring_without_number("sound/808"), "sound/808");
    assert_made(authoring_without_number("sound/door"), "sound/door");
}

TEST(a_tempo_is_an_exact_fraction) {
    static const struct {
        const char *text;
        authoring_fraction tempo;
    } good[] = {{"120", {120, 1}},     {"127.5", {255, 2}}, {"127,50", {255, 2}},   {"800/6", {400, 3}},
                {"90.05", {1801, 20}}, {"10", {10, 1}},     {"1000.000", {1000, 1}}};
    authoring_fraction tempo;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_true(authoring_parse_tempo(good[i].text, &tempo, NULL));
        assert_memory_equal(&tempo, &good[i].tempo, sizeof tempo);
    }
    for (const char *const *bad = STRINGS("", "9.99", "1000.1", "-120", "12o", "120.", "1/0", "133.333333",
                                          "120.0000000000000000000001", "99999999999");
         *bad; bad++) {
        assert_that(!authoring_parse_tempo(*bad, &tempo, NULL), "\"%s\" was taken", *bad);
    }
}

TEST(a_meter_is_beats_over_a_note) {
    authoring_fraction meter;
    assert_true(authoring_parse_meter("6/8", &meter, NULL));
    assert_true(meter.numerator == 6 && meter.denominator == 8);
    for (const char *const *bad = STRINGS("4", "4/3", "0/4", "33/4", "4/0", "4/64", "4/4/4"); *bad; bad++) {
        assert_that(!authoring_parse_meter(*bad, &meter, NULL), "\"%s\" was taken", *bad);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_comes_from_a_name_in_any_script),
        cmocka_unit_test(any_character_gives_an_id),
        cmocka_unit_test(long_names_and_symbols_stay_apart),
        cmocka_unit_test(variations_share_the_id_without_its_number),
        cmocka_unit_test(a_tempo_is_an_exact_fraction),
        cmocka_unit_test(a_meter_is_beats_over_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
