/* Documents that leave fields out: they are shown whole, and gain only what an edit makes different. */
#include "authoring/defaults.h"
#include "editor/workshop.h"
#include "model/timeline.h"

static void open_as(const char *path, const char *text, const char *id) {
    assert_true(g_file_set_contents(path, text, -1, NULL));
    start_model(model->output, "content");
    SELECT(id);
}

static void assert_saved_as(const char *path, const char *expected) {
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    g_autofree char *json = g_strdelimit(g_strdup(expected), "'", '"');
    g_autoptr(json_t) wanted = json_loads(json, JSON_DECODE_INT_AS_REAL, NULL);
    g_autoptr(json_t) saved = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    assert_that(json_equal(saved, wanted), "saved as %s", json_dumps(saved, 0));
}

#define DOOR "content/sound/door.json"
#define BRIEF_DOOR "{\"version\": 1, \"id\": \"sound/door\", \"variations\": [\"audio/door\"], \"rate\": 1"

TEST(a_sound_gains_only_what_differs_and_keeps_what_it_had) {
    open_as(DOOR, BRIEF_DOOR "}", "sound/door");
    assert_string_equal(draft_text("bus"), "sfx");
    set_field("gain", "0.5");
    set_field("gain", "1");
    assert_false(ed_document_is_dirty(model->current));
    set_field("spatial.max_distance", "50");
    set_field("loop.enabled", "true");
    assert_near(ed_timeline_of(model).loop_end, RATE, 0);
    assert_saved_as(DOOR, BRIEF_DOOR ", 'spatial': {'max_distance': 50}, 'loop': {'enabled': true}}");
}

TEST(a_field_that_is_cleared_goes_back_to_its_default) {
    open_as(DOOR, BRIEF_DOOR ", \"priority\": 7}", "sound/door");
    set_field("priority", NULL);
    assert_near(draft_number("priority"), 4, 0);
    assert_saved_as(DOOR, BRIEF_DOOR "}");
}

TEST(an_edit_of_a_default_bus_writes_out_the_buses) {
    open_as("content/profile.json", "{\"version\": 1}", ED_PROFILE_ID);
    set_field("limits.resident_mib", "64");
    assert_saved_as("content/profile.json", "{'version': 1, 'limits': {'resident_mib': 64}}");
    set_field("buses[2].gain", "0.5");
    DO(ED_SAVE);
    assert_near(number_in_file("content/profile.json", "buses[2].gain"), 0.5, 0);
    assert_string_equal(draft_text("buses[5].name"), "ambience");
}

#define RUINS "content/music/ruins.json"
#define BRIEF_RUINS(name)                                                                                              \
    "{\"version\": 2, \"id\": \"music/ruins\", \"tempo\": {\"numerator\": 480}, \"sections\": [{\"name\": \"" name     \
    "\", \"loop\": {\"bars\": 2}, \"layers\": [{\"name\": \"band\", \"source\": \"audio/ruins/fight/band\"}]}]"

TEST(a_cue_s_default_rule_is_edited_and_its_states_keep_their_names) {
    open_as(RUINS, BRIEF_RUINS("fight") "}", "music/ruins");
    assert_near(ed_timeline_of(model).loop_end, 2 * BAR, 0);
    set_field("sections[0].name", "\"brawl\"");
    set_field("transitions[0].fade_out_ms", "0");
    assert_string_equal(draft_text("states[0].name"), "fight");
    assert_saved_as(RUINS,
                    BRIEF_RUINS("brawl") ", 'states': [{'name': 'fight', 'section': 'brawl'}],"
                                         "'transitions': [{'from': '*', 'to': '*', 'on': 'bar', 'entry': 'start', "
                                         "'via': null, 'fade_out_ms': 0, 'fade_in_ms': 0, 'stinger': null}]}");
}

static void parse_filled(void *tree, const char *text, size_t length) {
    *(json_t **)tree = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, NULL);
}

static json_t *parse_quoted(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return json_loads(json, 0, NULL);
}

static void assert_filled_as_by_the_runtime(const char *kind, const json_t *definition, const json_t *profile) {
    g_autoptr(GBytes) text = authoring_dump(definition);
    g_autoptr(GBytes) profile_text = authoring_dump(profile);
    segue_document document = authoring_as_document(text, kind, kind);
    segue_document whole_profile = authoring_as_document(profile_text, "profile", "profile");
    g_autoptr(json_t) expected = NULL;
    assert_int_equal(segue_fill_defaults(&document, &whole_profile, parse_filled, &expected, NULL), SEGUE_OK);
    g_autoptr(json_t) filled = authoring_with_defaults(definition, kind, profile);
    assert_that(json_equal(filled, expected), "a %s differs under %s", kind, json_dumps(profile, 0));
}

TEST(the_outline_of_a_profile_gives_the_defaults_that_all_of_it_does) {
    const char *const profiles[] = {
        "{'version': 1}",
        "{'version': 1, 'buses': [{'name': 'a'}, {'name': 'b'}, {'name': 'master'}], 'groups': [{'name': 'g'}, "
        "{'name': 'h'}]}",
        "{'version': 1, 'buses': [{'name': 'a'}, {'name': 'master'}, {'name': 'out', 'parent': null}]}",
        "{'version': 1, 'buses': [{'name': 'a', 'parent': 'b'}, {'name': 'b'}], 'groups': [{'name': 'g'}, {'name': "
        "'default'}]}",
        "{'version': 1, 'buses': [{'name': 'music', 'parent': 'b'}, {'name': 'master'}, {'name': 'b'}]}",
        "{'version': 1, 'buses': [{'name': 'master'}, {'name': 'b'}, {'name': 'sfx', 'parent': 'b'}]}"};
    const char *const definitions[][2] = {
        {"sound", "{'version': 1}"},
        {"music", "{'version': 1}"},
        {"music", "{'version': 2}"},
        {"track-table", "{'version': 1, 'layouts': [{'tracks': [{'file': 'a.wav'}]}]}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(definitions); j++) {
            g_autoptr(json_t) profile = parse_quoted(profiles[i]);
            g_autoptr(json_t) definition = parse_quoted(definitions[j][1]);
            assert_filled_as_by_the_runtime(definitions[j][0], definition, profile);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_sound_gains_only_what_differs_and_keeps_what_it_had),
        WORKSHOP_TEST(a_field_that_is_cleared_goes_back_to_its_default),
        WORKSHOP_TEST(an_edit_of_a_default_bus_writes_out_the_buses),
        WORKSHOP_TEST(a_cue_s_default_rule_is_edited_and_its_states_keep_their_names),
        WORKSHOP_TEST(the_outline_of_a_profile_gives_the_defaults_that_all_of_it_does),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
