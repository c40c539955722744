#include "cli/scenario/engine_verbs.h"
#include "cli/scenario/scenario.h"
#include "support/test.h"

static scenario_script *parse(const char *text, uint32_t rate) {
    g_autoptr(GError) error = NULL;
    scenario_script *scenario = scenario_parse("walk", g_string_new(text), rate, &error);
    assert_that(scenario, "%s", error->message);
    return scenario;
}

static void assert_refused(GString *text, const char *expected) {
    g_autoptr(GError) error = NULL;
    assert_null(scenario_parse("walk", text, 0, &error));
    assert_contains(error->message, expected);
}

static segue_word_value option(const scenario_command *play, const char *key) {
    segue_verb verb;
    assert_true(segue_inspect_verb(0, &verb));
    assert_string_equal(verb.name, play->verb->name);
    size_t word = 0;
    while (g_strcmp0(verb.words[word]->key, key) != 0) {
        assert_true(++word < verb.word_count);
    }
    return engine_word_value(play, word);
}

TEST(a_play_takes_every_option) {
    g_autoptr(scenario_script) scenario =
        parse("1s play sound/a as=v owner=18446744073709551615 at=4,-0.5,2e3 pan=-1 gain=1.1754944e-38 rate=0.7317 "
              "seed=0 start=1.5s from=44100f on=bar ui required always\n2s end",
              0);
    const scenario_command *play = scenario->commands;
    assert_int_equal(scenario->count, 1);
    assert_int_equal(scenario->end, 96000);
    assert_string_equal(play->id, "sound/a");
    assert_string_equal(play->name, "v");
    assert_true(option(play, "owner").integer == UINT64_MAX && option(play, "start").integer == 72000);
    assert_true(option(play, "seed").given && option(play, "seed").integer == 0);
    assert_int_equal(option(play, "from").integer, 44100);
    segue_word_value at = option(play, "at");
    assert_true(at.numbers[0] == 4 && at.numbers[1] == -0.5F && at.numbers[2] == 2000);
    assert_true(option(play, "pan").numbers[0] == -1 && option(play, "gain").numbers[0] == 1.1754944e-38F);
    assert_true(option(play, "rate").numbers[0] == 0.7317F);
    assert_string_equal(option(play, "on").name, "bar");
    assert_true(option(play, "ui").given && option(play, "always").given && play->given & GIVEN_REQUIRED);
    assert_false(option(play, "fade").given);
}

TEST(times_round_to_the_nearest_frame) {
    static const struct {
        const char *text;
        uint32_t rate;
        uint64_t frame;
    } cases[] = {{"2.5s end", 48000, 120000}, {"250ms end", 48000, 12000}, {"120000f end", 8000, 120000},
                 {"0.005s end", 44100, 221},  {"5ms end", 44100, 221},     {"0.00001s end", 48000, 0},
                 {"10.6f end", 48000, 11},    {"1e1s end", 48000, 480000}, {"86400s end", 192000, 16588800000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(scenario_script) scenario = parse(cases[i].text, cases[i].rate);
        assert_int_equal(scenario->end, cases[i].frame);
    }
}

TEST(a_leading_comment_gives_the_rate_unless_the_caller_does) {
    g_autoptr(scenario_script) recorded = parse("# A recording\n# rate: 44100\n1s end", 0);
    g_autoptr(scenario_script) overruled = parse("# rate: 44100\n1s end", 96000);
    g_autoptr(scenario_script) late = parse("0s pause\n# rate: 44100\n1s end", 0);
    g_autoptr(scenario_script) prose = parse("# rate: as fast as it goes\n1s end", 0);
    assert_int_equal(recorded->end, 44100);
    assert_int_equal(overruled->end, 96000);
    assert_int_equal(late->end, 48000);
    assert_int_equal(prose->end, 48000);
}

TEST(words_are_quoted_as_in_a_shell) {
    static const char *const cases[][2] = {
        {"'Game Disc.cue'", "Game Disc.cue"}, {"\"it's \\\"here\\\"\"", "it's \"here\""},
        {"Game\\ Disc", "Game Disc"},         {"'it'\\''s'", "it's"},
        {"a#b\t# it's a comment", "a#b"},     {"'#1'", "#1"},
        {"\"C:\\Games\"", "C:\\Games"},       {"ディスク.iso", "ディスク.iso"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("0s mount %s\n0s end", cases[i][0]);
        g_autoptr(scenario_script) scenario = parse(text, 0);
        assert_string_equal(scenario->commands[0].name, cases[i][1]);
    }
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char *const texts[] = {"\xEF\xBB\xBF# caf\xE9\r\n\r\n0.5s volume sfx 0.25\r\n1s end\r\n",
                                        "#\r\r0.5s volume sfx 0.25\r1s end",
                                        " \t\n\n\t0.5s\tvolume  sfx 0.25 \t\n1s end  \n\n# bye"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(scenario_script) scenario = parse(texts[i], 0);
        assert_int_equal(scenario->count, 1);
        assert_int_equal(scenario->commands[0].line, 3);
        assert_int_equal(scenario->commands[0].frame, 24000);
        assert_true(engine_word_value(scenario->commands, 1).numbers[0] == 0.25);
    }
}

TEST(a_wrong_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {{"1 pause", "\"1\" is not a time"},
                                           {"-1s pause", "is not a time"},
                                           {"0x10f pause", "is not a time"},
                                           {"1,5s pause", "not a comma"},
                                           {"86401s pause", "limit of 86400 s"},
                                           {"1s stop-all fade=3601s", "fade: 3601s is past the limit of 3600 s"},
                                           {"0.5s pause", "times never go back"},
                                           {"1s", "a command must follow"},
                                           {"1s paly sound/a", "no command \"paly\""},
                                           {"1s play", "missing \"ID\"; the form is: play ID [as=NAME]"},
                                           {"1s play a gian=1", "unexpected \"gian=1\""},
                                           {"1s play a gain", "unexpected \"gain\""},
                                           {"1s play a ui=1", "unexpected \"ui=1\""},
                                           {"1s play a gain=1 gain=1", "gain is given twice"},
                                           {"1s play a gain=nan", "gain: \"nan\" is not a number"},
                                           {"1s play a gain=0,5", "not a comma"},
                                           {"1s play a gain=17", "outside 0 to 16"},
                                           {"1s play a rate=0", "not above 0"},
                                           {"1s play a rate=1e39", "not a number"},
                                           {"1s play a as=", "as: the value is empty"},
                                           {"1s play a at=1,2", "three numbers"},
                                           {"1s play a at=1,2,3,4", "three numbers"},
                                           {"1s play a owner=18446744073709551616", "whole number"},
                                           {"1s play a on=tick", "one of beat|bar|loop"},
                                           {"1s music a from=1s", "a frame of the source"},
                                           {"1s track -1", "whole number from 0 to 2147483647"},
                                           {"1s volume sfx 1.5", "outside 0 to 1"},
                                           {"1s pause now", "unexpected \"now\""},
                                           {"1s mount 'game", "never closed"},
                                           {"1s mount caf\xE9", "not UTF-8"},
                                           {"1s\xC2\xA0pause", "U+00A0"},
                                           {"1s mount “My Game”", "U+201C"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("# A comment\n\n1s pause\n%s\n2s end\n", cases[i][0]);
        assert_refused(g_string_new(text), "walk:4: ");
        assert_refused(g_string_new(text), cases[i][1]);
    }
}

TEST(end_is_required_and_last) {
    assert_refused(g_string_new(""), "walk:1: the last command must be \"end\"");
    assert_refused(g_string_new("0s pause\n1s resume\n"), "walk:2: the last command must be \"end\"");
    assert_refused(g_string_new("1s end\n1s pause\n"), "walk:2: nothing may follow");
}

TEST(what_is_past_a_limit_or_no_text_is_refused) {
    GString *lines = g_string_set_size(g_string_new(NULL), MAX_SCENARIO_LINES + 1);
    memset(lines->str, '\n', lines->len);
    assert_refused(lines, "limit of 4000000 lines");
    assert_refused(g_string_new_len("\xFF\xFE"
                                    "1\0s\0",
                                    6),
                   "UTF-16");
    assert_refused(g_string_new("# rate: 7999\n1s end"), "walk:1: the rate");

    g_autoptr(GError) error = NULL;
    assert_null(scenario_read("/dev/zero", 0, &error));
    assert_contains(error->message, "/dev/zero: is larger than the limit of 256 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_play_takes_every_option),
        cmocka_unit_test(times_round_to_the_nearest_frame),
        cmocka_unit_test(a_leading_comment_gives_the_rate_unless_the_caller_does),
        cmocka_unit_test(words_are_quoted_as_in_a_shell),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_wrong_line_is_named_with_its_cause),
        cmocka_unit_test(end_is_required_and_last),
        cmocka_unit_test(what_is_past_a_limit_or_no_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
