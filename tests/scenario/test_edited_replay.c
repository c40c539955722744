/* A recording, replayed with a cue that has been edited since, sounds as the game would with that cue. */
#include "authoring/fixtures.h"
#include "support/studio.h"

enum { RATE = 8000, BAR = 2 * RATE };

static const char CUE[] =
    "{'version': 2, 'id': 'music/cue', 'tempo': {'numerator': 120}, 'sections': ["
    "{'name': 'calm', 'loop': {'bars': 2}, 'layers': [{'name': 'all', 'source': 'audio/calm'}]},"
    "{'name': 'fill', 'loop': {'bars': 2}, 'layers': [{'name': 'all', 'source': 'audio/fill'}]},"
    "{'name': 'fight', 'loop': {'bars': 2}, 'passes': 2, 'next': ['rest'], "
    "'layers': [{'name': 'all', 'source': 'audio/fight'}]},"
    "{'name': 'rest', 'loop': {'bars': 2}, 'layers': [{'name': 'all', 'source': 'audio/rest'}]}],"
    "'states': [{'name': 'calm'}, {'name': 'fight'}, {'name': 'truce', 'section': 'calm'}],"
    "'stingers': [{'name': 'hit', 'sound': 'sound/hit'}],"
    "'transitions': [{'from': 'calm', 'to': 'fight', 'via': 'fill'}, {'to': 'calm', 'entry': 'start'}]}";

/* Once it asks for a state while the bridge plays. */
static const char GAME[] = "# rate: 8000\n0s music music/cue\n1s state fight\n17s state truce\n19s intensity 0.5\n"
                           "23s state fight\n25s state calm\n26s stinger hit\n31s state fight\n40s end\n";

static const char *const EDITS[][2] = {{", 'via': 'fill'", ""},
                                       {"'via': 'fill'", "'via': 'rest'"},
                                       {"'entry': 'start'", "'via': 'fill'"},
                                       {"'entry': 'start'", "'entry': 'same_position'"},
                                       {"'entry': 'start'", "'entry': 'resume'"},
                                       {"'entry': 'start'", "'on': 'loop'"},
                                       {"'entry': 'start'", "'stinger': 'hit'"},
                                       {"'passes': 2", "'passes': 1"},
                                       {"'passes': 2, 'next': ['rest'], ", ""},
                                       {"['rest']", "['fill', 'rest']"},
                                       {"'name': 'rest', ", "'name': 'rest', 'passes': 1, 'next': ['fight'], "},
                                       {"'section': 'calm'", "'section': 'rest'"},
                                       {"'numerator': 120", "'numerator': 150"}};

/* With one text replaced by another, unless that is null. */
static void write_cue(const char *const *edit) {
    g_autoptr(GString) text = g_string_new(CUE);
    assert_true(!edit || g_string_replace(text, edit[0], edit[1], 1) == 1);
    write_text("content/music/cue.json", g_strdelimit(text->str, "'", '"'));
}

static int enter_game(void **state) {
    static const char *const stems[] = {"calm.wav", "fill.wav", "fight.wav", "rest.wav"};
    if (enter_content(state) != 0) {
        return 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        write_noise(stems[i], 2 * (size_t)BAR, 1, RATE, i);
        run_segue(0, "import", "content", stems[i]);
    }
    write_noise("hit.wav", 1000, 1, RATE, 9);
    run_segue(0, "import", "content", "hit.wav", "--as", "sound");
    run_segue(0, "import", "content", "calm.wav", "--as", "music", "--id", "music/cue");
    write_cue(NULL);
    return 0;
}

#define game_test(name) cmocka_unit_test_setup_teardown(name, enter_game, leave_scratch)

static void record(const char *game) {
    write_text("game", game);
    run_segue(0, "render", "content", "game", "-o", "game.wav", "--record", "recording");
}

static void assert_replay_is_as_the_game(const char *const *edit) {
    write_cue(edit);
    run_segue(0, "render", "content", "game", "-o", "game.wav");
    run_segue(0, "render", "content", "recording", "-o", "replay.wav");
    assert_same_file("game.wav", "replay.wav");
}

/* The sections that the recording enters, each with its second. */
static void assert_sections(const char *expected) {
    run_segue(0, "render", "content", "recording", "-o", "replay.wav", "--trace", "trace");
    g_autofree char *trace = read_text("trace");
    g_auto(GStrv) lines = g_strsplit(trace, "\n", -1);
    g_autoptr(GString) found = g_string_new(NULL);
    for (GStrv line = lines; **line; line++) {
        g_autoptr(json_t) event = json_loads(*line, 0, NULL);
        if (g_str_equal(authoring_text_of(event, "event"), "section")) {
            g_string_append_printf(found, "%s%s %.0f", found->len ? ", " : "", authoring_text_of(event, "section"),
                                   json_number_value(json_object_get(event, "frame")) / RATE);
        }
    }
    assert_string_equal(found->str, expected);
}

TEST(an_edited_cue_answers_the_requests_of_the_game) {
    record(GAME);
    assert_replay_is_as_the_game(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        assert_replay_is_as_the_game(EDITS[i]);
    }
}

/* The digest is in users' recordings: if it changed, they would no longer replay as they were made. */
TEST(a_recording_holds_the_course_of_its_cue_and_the_requests) {
    record(GAME);
    g_autofree char *recording = read_text("recording");
    assert_contains(recording, " state=calm course=5313954669661467836\n");
    assert_contains(recording, " deck 0 goal calm state=truce\n");
}

static void add_other_cue(void) {
    g_autofree char *cue = read_text("content/music/cue.json");
    run_segue(0, "import", "content", "calm.wav", "--as", "music", "--id", "music/other");
    write_text("content/music/other.json", cue);
    edit_text("content/music/other.json", "music/cue", "music/other");
}

TEST(music_starts_though_an_edited_cue_holds_its_streams) {
    add_other_cue();
    write_text("content/profile.json", "{\"version\": 1, \"limits\": {\"streams\": 3}}");
    write_cue(EDITS[0]);
    record("# rate: 8000\n0s music music/cue\n0.5s state fight\n1s music music/other force\n2s state fight\n9s end\n");
    assert_sections("calm 0, calm 1, fill 3, fight 7");
    write_cue(NULL);
    assert_sections("calm 0, calm 1, fill 3, fight 7");
}

TEST(a_cue_that_is_queued_behind_an_edited_one_keeps_its_requests) {
    add_other_cue();
    write_cue((const char *[]){"'numerator': 120", "'numerator': 160"});
    record("# rate: 8000\n0s music music/cue\n0.1s music music/other on=loop\n3.5s state fight\n24s end\n");
    assert_sections("calm 0, calm 3, fill 5, fight 9, rest 17");
    write_cue(NULL);
    assert_sections("calm 0, calm 4, fill 6, fight 10, rest 18");
}

static void assert_replay_ends(const char *game) {
    write_cue((const char *[]){"'numerator': 120", "'numerator': 160"});
    record(game);
    write_cue(NULL);
    assert_sections("calm 0");
    g_autofree char *trace = read_text("trace");
    assert_contains(trace, "\"reason\": \"stopped\"");
    assert_replay_is_as_the_game(NULL);
}

TEST(a_stop_of_music_that_has_yet_to_begin_reaches_what_is_heard) {
    add_other_cue();
    assert_replay_ends(
        "# rate: 8000\n0s music music/cue\n0.1s music music/other on=loop\n3.5s music-stop on=bar\n9s end\n");
    assert_replay_ends("# rate: 8000\n0s music music/cue\n0.1s music music/other on=loop\n"
                       "3.3s music music/cue on=loop\n3.6s music-stop\n9s end\n");
}

TEST(a_stop_reaches_music_that_an_edit_has_let_begin) {
    add_other_cue();
    record("# rate: 8000\n0s music music/cue\n0.1s music music/other on=loop\n3.5s music-stop\n9s end\n");
    assert_replay_is_as_the_game((const char *[]){"'numerator': 120", "'numerator': 160"});
    assert_sections("calm 0, calm 3");
}

TEST(a_bridge_that_was_late_in_the_game_is_as_late_in_the_replay) {
    add_other_cue();
    record("# rate: 8000\n0s music music/cue\n0.1s music music/other on=loop\n4.9s stall audio/fill 4s\n"
           "5s state fight\n18s end\n");
    assert_sections("calm 0, calm 4, fill 10, fight 14");
    assert_replay_is_as_the_game(NULL);
}

TEST(a_cue_whose_first_section_is_gone_begins_in_its_state) {
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=8000 section=brawl origin=0 state=fight "
                            "course=1\n9s end\n");
    assert_sections("fight 0, rest 8");
}

/* As a recording begins that has lost its start. */
TEST(an_edited_cue_goes_on_from_where_the_old_one_stood) {
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=80000 section=fight origin=0 state=fight "
                            "course=1\n0f deck 0 goal fight state=fight\n9s end\n");
    assert_sections("fight 0, rest 2");
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=8000 section=rest origin=0 state=fight "
                            "course=1\n0f deck 0 goal fight state=fight\n9s end\n");
    assert_sections("rest 0");
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=8000 section=fill origin=0 kind=1 state=calm "
                            "course=1\n0f deck 0 goal fight state=fight\n9s end\n");
    assert_sections("fill 0, fight 3");
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=8000 section=fight origin=0 pass=3 state=fight "
                            "course=1\n9s end\n");
    assert_sections("fight 0, rest 8");
}

TEST(a_recording_without_the_course_never_stalls) {
    write_text("recording", "# rate: 8000\n0f deck 0 start music/cue at=0 section=calm origin=0\n"
                            "1s deck 0 change fight from=calm\n1s deck 0 supply fill at=0 bridge=1\n"
                            "1s deck 0 then fight at=0\n6.1s deck 0 follow rest at=0 after=fight\n24s end\n");
    assert_sections("calm 0, fill 2, fight 6, rest 14");
    write_cue(EDITS[0]);
    assert_sections("calm 0, fight 4, rest 12");
    write_cue((const char *[]){"'name': 'rest', ", "'name': 'rest', 'passes': 1, 'next': ['calm'], "});
    assert_sections("calm 0, fill 2, fight 6, rest 14, calm 18");
}

static void reload(studio *s) {
    segue_lease lease;
    assert_ok(segue_reload(s->engine, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
}

TEST(an_edited_cue_begins_again_when_its_stems_are_exported_in_another_tempo) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "cue-a-0", 2 * (size_t)SECOND, 0.5F, 0.5F);
    project_level(s->project, "cue-b-0", 2 * (size_t)SECOND, 0.5F, 0.5F);
    project_cue(s->project, "cue", (cue_spec){0});
    studio_open(s);
    assert_ok(segue_replay_deck(s->engine, (const char *[]){"0", "start", "music/cue", "section=a", "course=1"}, 5));
    studio_run(s, TICK);
    project_level(s->project, "cue-b-0", SECOND, 0.25F, 0.25F);
    project_cue(s->project, "cue", (cue_spec){.tempo_numerator = 240});
    reload(s);
    assert_ok(segue_replay_deck(s->engine, (const char *[]){"0", "goal", "b"}, 3));
    studio_run(s, SECOND);
    assert_levels(s, SECOND / 2, SECOND, 0.25F, 0.25F);
    studio_destroy(s);
}

TEST(new_numbers_are_heard_in_music_that_is_being_replayed) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "cue-a-0", 2 * (size_t)SECOND, 0.5F, 0.5F);
    project_cue(s->project, "cue", (cue_spec){.sections = 1});
    studio_open(s);
    assert_ok(segue_replay_deck(s->engine, (const char *[]){"0", "start", "music/cue", "section=a"}, 4));
    studio_run(s, 4 * (size_t)TICK);
    assert_levels(s, SETTLED, s->frames, 0.5F, 0.5F);
    g_autoptr(GString) cue = g_string_new(project_file(s->project, "music/cue")->bytes);
    assert_int_equal(g_string_replace(cue, "\"gain\": 1", "\"gain\": 0.5", 1), 1);
    project_put(s->project, "music/cue", "music", cue->str, cue->len);
    reload(s);
    studio_run(s, 8 * (size_t)TICK);
    assert_levels(s, 6 * (size_t)TICK, s->frames, 0.25F, 0.25F);
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(an_edited_cue_answers_the_requests_of_the_game),
        game_test(a_recording_holds_the_course_of_its_cue_and_the_requests),
        game_test(music_starts_though_an_edited_cue_holds_its_streams),
        game_test(a_cue_that_is_queued_behind_an_edited_one_keeps_its_requests),
        game_test(a_stop_of_music_that_has_yet_to_begin_reaches_what_is_heard),
        game_test(a_stop_reaches_music_that_an_edit_has_let_begin),
        game_test(a_bridge_that_was_late_in_the_game_is_as_late_in_the_replay),
        game_test(a_cue_whose_first_section_is_gone_begins_in_its_state),
        game_test(an_edited_cue_goes_on_from_where_the_old_one_stood),
        game_test(a_recording_without_the_course_never_stalls),
        cmocka_unit_test(an_edited_cue_begins_again_when_its_stems_are_exported_in_another_tempo),
        cmocka_unit_test(new_numbers_are_heard_in_music_that_is_being_replayed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
