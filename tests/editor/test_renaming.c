/* Renaming resources, and all else that has a name. */
#include "editor/workshop.h"
#include "model/desk.h"

static void assert_file_has(const char *path, const char *part) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, part);
}

TEST(drafts_follow_a_rename_and_stay_drafts) {
    set_field("gain", "0.5");
    SELECT("audio/door");
    DO(ED_RENAME, .text = "audio/slam");
    assert_string_equal(model->current->id, "audio/slam");
    SELECT("sound/door");
    assert_string_equal(draft_text("variations[0].source"), "audio/slam");
    DO(ED_RENAME, .text = "sound/slam");
    assert_string_equal(draft_text("id"), "sound/slam");
    assert_near(draft_number("gain"), 0.5, 0);
    assert_null(ed_model_find(model, "sound/door"));
    assert_near(number_in_file("content/sound/slam.json", "gain"), 1, 0);
    DO(ED_SAVE);
    assert_near(number_in_file("content/sound/slam.json", "gain"), 0.5, 0);
    assert_string_equal(failures->str, "");
    DO(ED_RENAME, .text = "sound/bell");
    assert_contains(failures->str, "taken");
}

TEST(a_renamed_bus_breaks_nothing_before_the_save_or_after) {
    set_field("bus", "\"ui\"");
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"effects\"");
    set_field("buses[3].name", "\"menus\"");
    settle();
    assert_false(ed_document_is_invalid(ed_model_find(model, "sound/door")));
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_file_has("content/sound/door.json", "\"bus\": \"menus\"");
    assert_file_has("content/sound/bell.json", "\"bus\": \"effects\"");

    set_field("buses[3].name", "\"ui\"");
    DO(ED_SAVE);
    SELECT("sound/door");
    assert_string_equal(draft_text("bus"), "ui");
    assert_int_equal(ed_model_count_dirty(model), 0);
}

static void assert_only_the_door_names(const char *bus) {
    SELECT("sound/door");
    assert_string_equal(ed_tree_text(model->current->draft, "bus"), bus);
    SELECT("sound/bell");
    assert_null(ed_tree_get(model->current->draft, "bus"));
}

TEST(a_stinger_that_names_no_bus_gets_none_when_the_default_is_renamed_or_removed) {
    SELECT("music/ruins");
    set_field("stingers", "[{\"name\": \"hit\", \"sound\": \"sound/bell\"}]");
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].parent", "\"ui\"");
    set_field("buses[2].name", "\"effects\"");
    assert_only_the_door_names("effects");
    DO(ED_UNDO);
    SELECT(ED_PROFILE_ID);
    set_field("buses[2]", NULL);
    assert_only_the_door_names("ui");
}

TEST(a_renamed_group_is_followed) {
    set_field("group", "\"impacts\"");
    DO(ED_SAVE);
    SELECT(ED_PROFILE_ID);
    set_field("groups[1].name", "\"hits\"");
    DO(ED_SAVE);
    assert_file_has("content/sound/door.json", "\"group\": \"hits\"");
}

TEST(two_buses_can_change_names) {
    set_field("bus", "\"ui\"");
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"spare\"");
    set_field("buses[3].name", "\"sfx\"");
    set_field("buses[2].name", "\"ui\"");
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    SELECT("sound/door");
    assert_string_equal(draft_text("bus"), "sfx");
    assert_file_has("content/sound/bell.json", "\"bus\": \"ui\"");
}

TEST(a_name_that_is_taken_or_wrong_is_refused) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"ui\"");
    set_field("buses[2].name", "\"\"");
    settle();
    assert_contains(news->str, "“ui” is taken");
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(a_renamed_bus_is_saved_with_all_its_sounds_or_not_at_all) {
    set_field("gain", "\"loud\"");
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"effects\"");
    DO(ED_SAVE);
    assert_contains(failures->str, "sound/door: Gain");
    assert_int_equal(ed_model_count_dirty(model), 3);
    SELECT("sound/door");
    assert_string_equal(draft_text("bus"), "effects");
    set_field("gain", "0.5");
    DO(ED_SAVE);
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_file_has("content/sound/bell.json", "\"bus\": \"effects\"");
}

TEST(no_sound_is_saved_on_a_bus_that_the_profile_s_file_will_lack) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"effects\"");
    settle();
    change_file("content/profile.json", "limits.voices", 99);
    WAIT_UNTIL(model->profile->conflict == ED_FILE_CHANGED);
    DO(ED_SAVE);
    assert_int_equal(ed_model_count_dirty(model), 3);
    DO(ED_OVERWRITE);
    assert_int_equal(ed_model_count_dirty(model), 0);

    set_field("limits.voices", "\"many\"");
    SELECT("sound/door");
    DO(ED_SEND_SELECTED, .text = NULL);
    DO(ED_SAVE);
    assert_true(ed_document_is_dirty(ed_model_find(model, "sound/door")));
}

TEST(a_rename_is_not_saved_while_a_file_keeps_the_old_name) {
    set_field("bus", "\"ui\"");
    DO(ED_SAVE);
    SELECT(ED_PROFILE_ID);
    set_field("buses[3].name", "\"menus\"");
    SELECT("sound/door");
    DO(ED_REVERT);
    DO(ED_SAVE);
    assert_contains(failures->str, "sound/door.json still uses a name that has left the profile");
    assert_true(ed_document_is_dirty(model->profile));
    set_field("bus", "\"menus\"");
    DO(ED_SAVE);
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(a_renamed_parameter_is_followed_and_undone_in_one_step) {
    SELECT(ED_PROFILE_ID);
    DO(ED_APPEND, .text = "parameters");
    SELECT("sound/door");
    set_field("curves", "[{\"parameter\": \"parameter-1\", \"target\": \"gain\", \"points\": [[0, 0], [1, 1]]}]");
    SELECT(ED_PROFILE_ID);
    set_field("parameters[0].name", "\"pace\"");
    SELECT("sound/door");
    assert_string_equal(draft_text("curves[0].parameter"), "pace");
    DO(ED_UNDO);
    assert_string_equal(draft_text("curves[0].parameter"), "parameter-1");
    assert_false(ed_document_is_invalid(model->current));
}

TEST(a_renamed_label_is_followed_in_conditions_and_in_its_parameter) {
    SELECT(ED_PROFILE_ID);
    set_field("parameters",
              "[{\"name\": \"surface\", \"labels\": [\"grass\", \"snow\", \"wood\"], \"default\": \"snow\"},"
              "{\"name\": \"weather\", \"labels\": [\"sun\", \"snow\"]}]");
    SELECT("sound/bell");
    set_field("variations[0].when", "{\"surface\": [\"snow\", \"wood\"]}");
    SELECT("sound/door");
    set_field("variations[0].when", "{\"surface\": \"snow\", \"weather\": \"snow\"}");
    DO(ED_SAVE);
    start_model(segue_silent_output(), "content");
    SELECT(ED_PROFILE_ID);
    set_field("parameters[0].labels", "[\"mud\", \"grass\", \"ice\", \"wood\"]");
    settle();
    assert_string_equal(draft_text("parameters[0].default"), "ice");
    set_field("parameters[0].labels", "[\"mud\", \"grass\", \"thin ice\", \"wood\"]");
    settle();
    assert_contains(news->str, "The labels stay as they were");
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    SELECT("sound/door");
    assert_string_equal(draft_text("variations[0].when.surface"), "ice");
    assert_string_equal(draft_text("variations[0].when.weather"), "snow");
    SELECT("sound/bell");
    assert_string_equal(draft_text("variations[0].when.surface[0]"), "ice");
    assert_string_equal(draft_text("variations[0].when.surface[1]"), "wood");
    DO(ED_UNDO);
    assert_string_equal(draft_text("variations[0].when.surface[0]"), "snow");
    assert_null(ed_problems_error(model->problems));
}

#define ON_SURFACE(points) "[{\"parameter\": \"surface\", \"target\": \"gain\", \"points\": " points "}]"

static void assert_points(const char *id, const char *field, const char *json) {
    g_autoptr(json_t) wanted = json_loads(json, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *points = ed_tree_get(ed_tree_get(ed_model_find(model, id)->draft, field), "[0].points");
    assert_that(json_equal(points, wanted), "%s has %s", id, json_dumps(points, 0));
}

TEST(each_label_keeps_its_value_on_a_curve_when_labels_move_or_go) {
    SELECT(ED_PROFILE_ID);
    set_field("parameters", "[{\"name\": \"surface\", \"labels\": [\"grass\", \"snow\", \"wood\"]}]");
    set_field("buses[2].curves", ON_SURFACE("[[0, 1], [1, 0.25], [2, 0.75]]"));
    SELECT("sound/door");
    set_field("variations[0].curves", ON_SURFACE("[[0, 0], [2, 1]]"));
    set_field("curves", "[{\"parameter\": \"occlusion\", \"target\": \"gain\", \"points\": [[0, 1], [1, 0]]}]");
    DO(ED_SAVE);
    start_model(segue_silent_output(), "content");
    SELECT(ED_PROFILE_ID);
    static const char *const cases[][3] = {
        {"[\"wood\", \"grass\", \"snow\"]", "[[0, 1], [1, 0], [2, 0.5]]", "[[0, 0.75], [1, 1], [2, 0.25]]"},
        {"[\"wood\", \"snow\", \"grass\"]", "[[0, 1], [2, 0]]", "[[0, 0.75], [1, 0.25], [2, 1]]"},
        {"[\"snow\", \"wood\"]", "[[0, 0.5], [1, 1]]", "[[0, 0.25], [1, 0.75]]"},
        {"[\"mud\", \"grass\", \"ice\", \"wood\"]", "[[1, 0], [3, 1]]", "[[1, 1], [2, 0.25], [3, 0.75]]"},
        {"[\"grass\", \"snow\", \"wood\", \"mud\"]", "[[0, 0], [2, 1]]", "[[0, 1], [1, 0.25], [2, 0.75]]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        set_field("parameters[0].labels", cases[i][0]);
        settle();
        assert_points("sound/door", "variations[0].curves", cases[i][1]);
        assert_points("sound/door", "curves", "[[0, 1], [1, 0]]");
        assert_points(ED_PROFILE_ID, "buses[2].curves", cases[i][2]);
        assert_null(ed_problems_error(model->problems));
        DO(ED_UNDO);
        assert_int_equal(ed_model_count_dirty(model), 0);
    }
}

#define CURVE_ON(target) "{\"parameter\": \"occlusion\", \"target\": \"" target "\", \"points\": [[0, 1]]}"

TEST(curves_follow_a_renamed_effect_number_or_send_and_go_with_it) {
    set_field("sends", "{\"ui\": 0.5}");
    set_field("variations[0].curves", "[" CURVE_ON("send:ui") "]");
    set_field("sends{0}.$", "\"voice\"");
    assert_string_equal(draft_text("variations[0].curves[0].target"), "send:voice");
    set_field("sends{0}", "0.25");
    assert_non_null(ed_tree_get(model->current->draft, "variations[0].curves[0]"));
    set_field("sends{0}", NULL);
    assert_null(ed_tree_get(model->current->draft, "variations[0].curves[0]"));
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].effects",
              "[{\"type\": \"custom\", \"name\": \"own\", \"function\": \"f\", \"numbers\": {\"a\": 1}},"
              "{\"type\": \"lowpass\", \"name\": \"own2\", \"hz\": 500}]");
    set_field("buses[2].curves", "[" CURVE_ON("own.a") "," CURVE_ON("own2.q") "]");
    set_field("buses[2].effects[0].name", "\"radio\"");
    set_field("buses[2].effects[0].numbers{0}.$", "\"hiss\"");
    assert_string_equal(draft_text("buses[2].curves[0].target"), "radio.hiss");
    assert_string_equal(draft_text("buses[2].curves[1].target"), "own2.q");
    set_field("buses[2].effects[0]", NULL);
    settle();
    assert_string_equal(draft_text("buses[2].curves[0].target"), "own2.q");
    assert_null(ed_problems_error(model->problems));
}

TEST(a_mute_and_the_snapshot_that_is_shown_outlast_a_rename) {
    DO(ED_TOGGLE_BUS_MUTE, .text = "sfx");
    DO(ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "under", NULL});
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"effects\"");
    set_field("parameters[0].name", "\"underwater\"");
    settle();
    assert_true(ed_bus_is_silenced(model, "effects"));
    assert_string_equal(model->desk.snapshot, "underwater");
}

TEST(what_used_a_removed_bus_goes_to_its_parent_until_that_is_undone) {
    set_field("bus", "\"ui\"");
    set_field("sends", "{\"sfx\": 0.5}");
    SELECT(ED_PROFILE_ID);
    set_field("buses[2]", NULL);
    SELECT("sound/door");
    assert_string_equal(draft_text("bus"), "ui");
    assert_null(ed_problems_error(model->problems));
    SELECT("sound/bell");
    assert_string_equal(draft_text("bus"), "master");
    DO(ED_UNDO);
    SELECT("sound/bell");
    assert_string_equal(draft_text("bus"), "sfx");
    SELECT("sound/door");
    assert_near(draft_number("sends.sfx"), 0.5, 0);
    assert_int_equal(ed_model_count_dirty(model), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(drafts_follow_a_rename_and_stay_drafts),
        WORKSHOP_TEST(a_renamed_bus_breaks_nothing_before_the_save_or_after),
        WORKSHOP_TEST(a_renamed_group_is_followed),
        WORKSHOP_TEST(what_used_a_removed_bus_goes_to_its_parent_until_that_is_undone),
        WORKSHOP_TEST(a_stinger_that_names_no_bus_gets_none_when_the_default_is_renamed_or_removed),
        WORKSHOP_TEST(two_buses_can_change_names),
        WORKSHOP_TEST(a_name_that_is_taken_or_wrong_is_refused),
        WORKSHOP_TEST(a_renamed_bus_is_saved_with_all_its_sounds_or_not_at_all),
        WORKSHOP_TEST(no_sound_is_saved_on_a_bus_that_the_profile_s_file_will_lack),
        WORKSHOP_TEST(a_rename_is_not_saved_while_a_file_keeps_the_old_name),
        WORKSHOP_TEST(a_renamed_parameter_is_followed_and_undone_in_one_step),
        WORKSHOP_TEST(a_renamed_label_is_followed_in_conditions_and_in_its_parameter),
        WORKSHOP_TEST(each_label_keeps_its_value_on_a_curve_when_labels_move_or_go),
        WORKSHOP_TEST(curves_follow_a_renamed_effect_number_or_send_and_go_with_it),
        WORKSHOP_TEST(a_mute_and_the_snapshot_that_is_shown_outlast_a_rename),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
