/* The project's one history, edits of many at once, and reorganising the catalog. */
#include "authoring/folder.h"
#include "authoring/tree_merge.h"
#include "editor/workshop.h"

#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

static double number_of(const char *id, const char *field) {
    return ed_tree_number(ed_model_whole(model, ed_model_find(model, id)), field);
}

static void type(const char *field, double number) {
    g_autoptr(json_t) value = json_real(number);
    ED_ACT(model, ED_SET, .set = {field, value, true});
}

TEST(ids_are_in_natural_order) {
    const char *ids[] = {"music/a",      "sound/cave/drip", "sound/cave-2/drip", "sound/a",     "sound/step-01",
                         "sound/step-1", "sound/step-2",    "sound/step-10",     "sound/steps", "top",
                         "audio/a"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(ids); j++) {
            assert_that(CLAMP(ed_compare_ids(ids[i], ids[j]), -1, 1) == (i > j) - (i < j), "%s, %s", ids[i], ids[j]);
        }
    }
}

TEST(a_gesture_changes_all_that_are_selected_in_one_step) {
    set_field("gain", "0.25");
    SELECT("sound/", "audio/door");
    assert_int_equal(ed_model_count_together(model), 2);
    assert_true(g_hash_table_contains(model->mixed, "gain"));
    assert_false(g_hash_table_contains(model->mixed, "rate"));
    type("gain", 0.75);
    settle();
    type("gain", 0.6);
    type("gain", 0.5);
    DO(ED_SAVE);
    assert_false(g_hash_table_contains(model->mixed, "gain"));
    assert_near(number_in_file("content/sound/bell.json", "gain"), 0.5, 0);
    assert_near(number_in_file("content/sound/door.json", "gain"), 0.5, 0);
    DO(ED_UNDO);
    assert_near(number_of("sound/bell", "gain"), 1, 0);
    assert_near(number_of("sound/door", "gain"), 0.25, 0);
}

TEST(the_first_one_s_own_value_reaches_the_others_too) {
    set_field("gain", "0.25");
    SELECT("sound/bell", "sound/door");
    set_field("gain", "1");
    settle();
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(many_share_a_send_and_a_loop_but_not_their_lists_or_frames) {
    set_field("sends", "{\"ui\": 0.25}");
    SELECT("sound/bell", "sound/door");
    set_field("sends", "{\"music\": 1}");
    set_field("sends{0}", "0.5");
    set_field("loop.enabled", "true");
    set_field("variations[0].gain", "0.5");
    settle();
    assert_near(number_of("sound/door", "sends.music"), 0.5, 0);
    assert_near(number_of("sound/door", "sends.ui"), 0.25, 0);
    assert_near(number_of("sound/door", "variations[0].gain"), 1, 0);
    SELECT("sound/door");
    assert_true(json_is_true(ed_tree_get(model->current->draft, "loop.enabled")));
    assert_false(ed_document_is_invalid(model->current));
}

TEST(a_tempo_reaches_many_as_one_value) {
    SELECT("music/ruins");
    DO(ED_DUPLICATE, .text = "music/copy");
    set_field("tempo", "{\"numerator\": 961, \"denominator\": 2}");
    SELECT("music/copy", "music/ruins");
    assert_string_equal(model->current->id, "music/copy");
    set_field("tempo", "{\"numerator\": 963, \"denominator\": 2}");
    settle();
    assert_near(number_of("music/ruins", "tempo.numerator"), 963, 0);
    assert_near(number_of("music/ruins", "tempo.denominator"), 2, 0);
}

TEST(the_mixer_s_edits_wait_for_an_edit_of_many_and_all_take_effect) {
    SELECT("sound/bell", "sound/door");
    set_field("gain", "0.5");
    ED_ACT(model, ED_ADD_EFFECT, .index = 0);
    ED_ACT(model, ED_MIX, .setting = {"buses[1].gain", 0.75});
    ED_ACT(model, ED_MIX, .setting = {"buses[1].gain", 0.25});
    ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "paused", NULL});
    ED_ACT(model, ED_MIX, .setting = {"buses[2].gain", 0.5});
    ED_ACT(model, ED_SHOW_SNAPSHOT, .text = NULL);
    ED_ACT(model, ED_SHOW_BUS, .index = 3);
    assert_true(model->history.waiting.length > 0);
    DO(ED_ADD_SEND, .text = "music");
    assert_near(number_of("sound/door", "gain"), 0.5, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[0].effects[0].hz"), 1000, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[1].gain"), 0.25, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[2].gain"), 1, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[2].curves[0].points[1][1]"), 0.5, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[3].sends.music"), 0.25, 0);
    assert_int_equal(ed_tree_count(ed_model_whole(model, model->profile), "buses[3].curves"), 0);
    for (int step = 0; step < 4; step++) {
        DO(ED_UNDO);
    }
    assert_near(number_of(ED_PROFILE_ID, "buses[1].gain"), 1, 0);
    assert_near(number_of(ED_PROFILE_ID, "buses[0].effects[0].hz"), 1000, 0);
}

TEST(edits_of_a_cue_wait_for_a_rename_and_reach_what_was_shown) {
    SELECT("music/ruins");
    ED_ACT(model, ED_RENAME, .text = "music/temple");
    ED_ACT(model, ED_SET_PASSES, .index = 2);
    ED_ACT(model, ED_TOGGLE_NEXT, .text = "fight");
    ED_ACT(model, ED_SHOW_SECTION, .index = 1);
    assert_true(model->history.waiting.length > 0);
    DO(ED_SET_PASSES, .index = 3);
    assert_near(number_of("music/temple", "sections[0].passes"), 2, 0);
    assert_string_equal(draft_text("sections[0].next[0]"), "fight");
    assert_near(number_of("music/temple", "sections[1].passes"), 3, 0);
}

TEST(a_curve_moves_to_another_owner_in_one_step) {
    DO(ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_OCCLUSION, NULL, NULL});
    DO(ED_MOVE_CURVE, .curve = {"curves[0]", "variations[0]"});
    assert_string_equal(draft_text("variations[0].curves[0].target"), "gain");
    assert_int_equal(ed_tree_count(model->current->draft, "curves"), 1);
    DO(ED_UNDO);
    assert_int_equal(ed_tree_count(model->current->draft, "curves"), 2);
}

TEST(many_become_points_and_are_reverted_together) {
    SELECT("sound/");
    set_field("spatial.mode", "\"point\"");
    settle();
    assert_string_equal(draft_text("spatial.rolloff"), "inverse");
    assert_string_equal(ed_tree_text(ed_model_find(model, "sound/door")->draft, "spatial.rolloff"), "inverse");
    DO(ED_REVERT);
    assert_int_equal(ed_model_count_dirty(model), 0);
    DO(ED_UNDO);
    assert_int_equal(ed_model_count_dirty(model), 2);
}

TEST(undo_leaves_what_another_program_has_changed_since) {
    set_field("gain", "0.5");
    DO(ED_SAVE);
    change_file("content/sound/door.json", "priority", 1);
    WAIT_UNTIL(draft_number("priority") == 1);
    DO(ED_UNDO);
    assert_near(draft_number("gain"), 1, 0);
    assert_near(draft_number("priority"), 1, 0);
}

TEST(undo_leaves_another_program_s_change_within_a_list) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[1].gain", "0.5");
    set_field("buses[2].gain", "0.5");
    DO(ED_SAVE);
    change_file("content/profile.json", "buses[3].gain", 0.25);
    WAIT_UNTIL(draft_number("buses[3].gain") == 0.25);
    DO(ED_UNDO);
    assert_near(draft_number("buses[2].gain"), 1, 0);
    assert_near(draft_number("buses[3].gain"), 0.25, 0);
    DO(ED_SAVE);
    change_file("content/profile.json", "buses[1].gain", 0.75);
    WAIT_UNTIL(draft_number("buses[1].gain") == 0.75);
    DO(ED_UNDO);
    assert_near(draft_number("buses[1].gain"), 0.75, 0);
    assert_contains(news->str, "stays as it is");
}

/* Each letter is a label. Gives "" for a clash. */
static void assert_merges(const char *base, const char *ours, const char *theirs, const char *expected) {
    const char *letters[] = {base, ours, theirs};
    g_autoptr(json_t) lists = json_pack("[[][][]]");
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++) {
        for (const char *letter = letters[i]; *letter; letter++) {
            json_array_append_new(json_array_get(lists, i), json_stringn(letter, 1));
        }
    }
    g_autoptr(json_t) merged =
        authoring_merge_trees(json_array_get(lists, 0), json_array_get(lists, 1), json_array_get(lists, 2));
    g_autoptr(GString) result = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(merged); i++) {
        g_string_append(result, json_string_value(json_array_get(merged, i)));
    }
    assert_string_equal(result->str, expected);
}

TEST(merged_labels_keep_the_places_that_either_side_gave_them) {
    assert_merges("a", "ab", "ac", "abc");
    assert_merges("ba", "bac", "ab", "abc");
    assert_merges("ba", "ab", "bac", "abc");
    assert_merges("ab", "abd", "ac", "acd");
    assert_merges("abc", "abcd", "ac", "acd");
    assert_merges("cd", "cde", "abc", "abce");
    assert_merges("abc", "bac", "acb", "");
}

TEST(sounds_keep_a_bus_s_new_name_where_the_profile_must) {
    SELECT(ED_PROFILE_ID);
    set_field("buses[2].name", "\"effects\"");
    settle();
    DO(ED_SAVE);
    change_file("content/profile.json", "buses[2].gain", 0.25);
    WAIT_UNTIL(draft_number("buses[2].gain") == 0.25);
    g_string_truncate(news, 0);
    DO(ED_UNDO);
    assert_contains(news->str, "stays as it is");
    assert_null(strstr(news->str, "Undid"));
    assert_string_equal(ed_tree_text(ed_model_find(model, "sound/door")->draft, "bus"), "effects");
    DO(ED_REDO);
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(a_move_onto_an_unlisted_draft_is_refused) {
    set_field("gain", "0.5");
    assert_true(authoring_remove("content", LIST("sound/door"), NULL));
    WAIT_UNTIL(!model->current->listed);
    SELECT("sound/bell");
    DO(ED_RENAME, .text = "sound/door");
    assert_contains(failures->str, "taken by a draft");
    assert_near(number_of("sound/door", "gain"), 0.5, 0);
}

TEST(a_removed_resource_comes_back_with_its_draft) {
    set_field("gain", "0.5");
    SELECT("sound/");
    DO(ED_REMOVE);
    assert_null(ed_model_find(model, "sound/bell"));
    assert_int_equal(ed_model_count_dirty(model), 0);
    DO(ED_UNDO);
    assert_int_equal(model->selection->len, 2);
    assert_near(number_of("sound/door", "gain"), 0.5, 0);
    DO(ED_REDO);
    assert_null(ed_model_find(model, "sound/door"));
    ED_ACT(model, ED_UNDO);
    DO(ED_UNDO);
    assert_near(number_of("sound/door", "gain"), 1, 0);
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_string_equal(failures->str, "");
}

TEST(what_only_a_draft_uses_is_not_removed) {
    write_level("exports/creak.wav", 100, 0.5F);
    DO(ED_IMPORT, .list = LIST("exports/creak.wav"));
    DO(ED_PUT, .id = "sound/door", .put = {"variations", LIST("audio/creak")});
    DO(ED_REMOVE);
    assert_contains(failures->str, "audio/creak is used by sound/door");
}

TEST(a_move_into_a_folder_is_undone_without_taking_its_others_along) {
    DO(ED_MOVE, .move = {LIST("audio/door", "audio/ruins/fight/"), "audio/ruins/calm/"});
    assert_string_equal(model->chosen->pdata[1], "audio/ruins/calm/fight/");
    assert_true(g_file_test("content/audio/ruins/calm/fight/band.wav", G_FILE_TEST_EXISTS));
    SELECT("sound/door");
    assert_string_equal(draft_text("variations[0].source"), "audio/ruins/calm/door");
    DO(ED_UNDO);
    assert_non_null(ed_model_find(model, "audio/ruins/calm/pads"));
    assert_non_null(ed_model_find(model, "audio/ruins/fight/band"));
    SELECT("sound/door");
    assert_string_equal(draft_text("variations[0].source"), "audio/door");
    assert_int_equal(ed_model_count_dirty(model), 0);
    assert_string_equal(failures->str, "");
}

TEST(two_of_one_name_are_not_moved_together) {
    SELECT("audio/ruins/calm/pads");
    DO(ED_RENAME, .text = "audio/ruins/calm/band");
    DO(ED_MOVE, .move = {LIST("audio/ruins/calm/band", "audio/ruins/fight/band"), "audio/"});
    assert_contains(failures->str, "audio/band is taken");
    assert_non_null(ed_model_find(model, "audio/ruins/fight/band"));
}

TEST(actions_in_a_burst_take_effect_in_their_order) {
    set_field("gain", "0.5");
    ED_ACT(model, ED_RENAME, .text = "sound/gate");
    set_field("rate", "2");
    ED_ACT(model, ED_SAVE);
    ED_ACT(model, ED_UNDO);
    ED_ACT(model, ED_UNDO);
    ED_ACT(model, ED_UNDO);
    DO(ED_SAVE);
    assert_string_equal(failures->str, "");
    assert_near(number_in_file("content/sound/door.json", "gain"), 1, 0);
    assert_near(number_in_file("content/sound/door.json", "rate"), 1, 0);
    for (int i = 0; i < 3; i++) {
        ED_ACT(model, ED_REDO);
    }
    DO(ED_SAVE);
    assert_near(number_in_file("content/sound/gate.json", "gain"), 0.5, 0);
    assert_near(number_in_file("content/sound/gate.json", "rate"), 2, 0);
}

TEST(a_rename_does_not_hide_another_program_s_change) {
    set_field("gain", "0.5");
    change_file("content/sound/door.json", "priority", 1);
    DO(ED_RENAME, .text = "sound/gate");
    DO(ED_SAVE);
    assert_int_equal(model->current->conflict, ED_FILE_CHANGED);
    assert_near(number_in_file("content/sound/gate.json", "priority"), 1, 0);
}

TEST(an_import_and_a_new_sound_are_undone_and_redone) {
    write_level("exports/creak.wav", 100, 0.5F);
    DO(ED_IMPORT, .list = LIST("exports/creak.wav"));
    DO(ED_NEW, .definition = {.kind = ED_SOUND, .id = "sound/creak"});
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "sound/creak"));
    DO(ED_UNDO);
    assert_null(ed_model_find(model, "audio/creak"));
    DO(ED_REDO);
    DO(ED_REDO);
    assert_string_equal(draft_text("variations[0].source"), "audio/creak");
    assert_false(ed_document_is_invalid(model->current));
}

TEST(a_second_language_is_undone_whole) {
    write_level("en/hello.wav", 100, 0.5F);
    write_level("de/hello.wav", 100, 0.25F);
    DO(ED_IMPORT_DIALOGUE, .dialogue = {LIST("en"), "en"});
    DO(ED_IMPORT_DIALOGUE, .dialogue = {LIST("de"), "de"});
    DO(ED_UNDO);
    assert_string_equal(failures->str, "");
    assert_null(ed_model_find(model, "audio/de/hello"));
    assert_int_equal(ed_tree_count(model->profile->draft, "parameters[0].labels"), 1);
    SELECT("sound/hello");
    assert_int_equal(ed_tree_count(model->current->draft, "variations"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(ids_are_in_natural_order),
        WORKSHOP_TEST(a_gesture_changes_all_that_are_selected_in_one_step),
        WORKSHOP_TEST(the_first_one_s_own_value_reaches_the_others_too),
        WORKSHOP_TEST(many_share_a_send_and_a_loop_but_not_their_lists_or_frames),
        WORKSHOP_TEST(a_tempo_reaches_many_as_one_value),
        WORKSHOP_TEST(the_mixer_s_edits_wait_for_an_edit_of_many_and_all_take_effect),
        WORKSHOP_TEST(edits_of_a_cue_wait_for_a_rename_and_reach_what_was_shown),
        WORKSHOP_TEST(a_curve_moves_to_another_owner_in_one_step),
        WORKSHOP_TEST(many_become_points_and_are_reverted_together),
        WORKSHOP_TEST(undo_leaves_what_another_program_has_changed_since),
        WORKSHOP_TEST(undo_leaves_another_program_s_change_within_a_list),
        WORKSHOP_TEST(merged_labels_keep_the_places_that_either_side_gave_them),
        WORKSHOP_TEST(sounds_keep_a_bus_s_new_name_where_the_profile_must),
        WORKSHOP_TEST(a_move_onto_an_unlisted_draft_is_refused),
        WORKSHOP_TEST(a_removed_resource_comes_back_with_its_draft),
        WORKSHOP_TEST(what_only_a_draft_uses_is_not_removed),
        WORKSHOP_TEST(a_move_into_a_folder_is_undone_without_taking_its_others_along),
        WORKSHOP_TEST(two_of_one_name_are_not_moved_together),
        WORKSHOP_TEST(actions_in_a_burst_take_effect_in_their_order),
        WORKSHOP_TEST(a_rename_does_not_hide_another_program_s_change),
        WORKSHOP_TEST(an_import_and_a_new_sound_are_undone_and_redone),
        WORKSHOP_TEST(a_second_language_is_undone_whole),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
