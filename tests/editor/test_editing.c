/* Drafts: undo, problems and their cures, and what an edit brings with it. */
#include "editor/workshop.h"
#include "model/timeline.h"

static void type(const char *field, const char *text) {
    g_autoptr(json_t) value = json_string(text);
    ED_ACT(model, ED_SET, .set = {field, value, true});
}

static const ed_problem *the_error(void) {
    const ed_problem *problem = ed_problems_error(model->current->problems);
    assert_that(problem, "the document has no error");
    return problem;
}

static void assert_valid(void) {
    settle();
    const ed_problem *problem = ed_problems_error(model->problems);
    assert_that(!problem, "%s: %s", problem->field, problem->message);
}

TEST(undo_goes_back_to_clean_and_redo_forward) {
    set_field("gain", "0.5");
    set_field("priority", "7");
    DO(ED_UNDO);
    assert_near(draft_number("priority"), 4, 0);
    assert_true(ed_document_is_dirty(model->current));
    DO(ED_UNDO);
    assert_false(ed_document_is_dirty(model->current));
    DO(ED_UNDO);
    DO(ED_REDO);
    assert_near(draft_number("gain"), 0.5, 0);
    set_field("rate", "2");
    DO(ED_REDO);
    assert_near(draft_number("priority"), 4, 0);
}

TEST(undo_reaches_past_a_save_and_shows_its_document) {
    set_field("gain", "0.5");
    DO(ED_SAVE);
    SELECT("sound/bell");
    DO(ED_UNDO);
    assert_string_equal(model->current->id, "sound/door");
    assert_near(draft_number("gain"), 1, 0);
    assert_true(ed_document_is_dirty(model->current));
}

TEST(typing_the_saved_value_again_leaves_it_clean) {
    set_field("priority", "5");
    set_field("priority", "4");
    assert_false(ed_document_is_dirty(model->current));
}

TEST(a_drag_is_one_step_and_stays_within_the_audio) {
    ED_ACT(model, ED_MOVE_LOOP, .loop = {100.4, RATE});
    ED_ACT(model, ED_MOVE_LOOP, .loop = {2 * RATE, RATE});
    assert_near(draft_number("loop.begin_frame"), RATE - 1, 0);
    ED_ACT(model, ED_MOVE_LOOP, .loop = {200.4, RATE});
    ED_ACT(model, ED_END_GESTURE);
    ED_ACT(model, ED_MOVE_LOOP, .loop = {200, -5});
    assert_near(draft_number("loop.end_frame"), 201, 0);
    assert_valid();
    DO(ED_UNDO);
    assert_near(draft_number("loop.begin_frame"), 200, 0);
    assert_near(draft_number("loop.end_frame"), RATE, 0);
    DO(ED_UNDO);
    assert_false(ed_document_is_dirty(model->current));
}

TEST(the_loop_switch_sets_frames_that_are_valid) {
    set_field("loop.enabled", "true");
    assert_near(ed_timeline_of(model).loop_end, RATE, 0);
    assert_valid();
    set_field("loop.enabled", "false");
    assert_false(ed_document_is_dirty(model->current));
}

TEST(a_cue_s_handles_snap_to_bars) {
    SELECT("music/ruins");
    ED_ACT(model, ED_MOVE_LOOP, .loop = {0.7 * BAR, 2 * BAR});
    assert_near(draft_number("sections[0].loop.intro_bars"), 1, 0);
    assert_near(draft_number("sections[0].loop.bars"), 1, 0);
    assert_near(ed_timeline_of(model).loop_begin, BAR, 0);
    assert_valid();
}

TEST(a_wrong_value_is_reported_at_its_field_and_never_saved) {
    set_field("spatial.max_distance", "\"far\"");
    DO(ED_SAVE);
    assert_string_equal(the_error()->field, "spatial.max_distance");
    assert_contains(failures->str, "Spatial › max distance");
    assert_near(number_in_file("content/sound/door.json", "spatial.max_distance"), 30, 0);
    SELECT("sound/bell");
    assert_true(ed_document_is_invalid(ed_model_find(model, "sound/door")));
    assert_false(ed_document_is_invalid(model->current));
}

TEST(a_misspelt_name_has_a_cure) {
    set_field("bus", "\"sfz\"");
    set_field("gian", "0.5");
    set_field("gain", NULL);
    settle();
    for (int i = 0; i < 2; i++) {
        DO(ED_CURE, .problem = the_error());
    }
    assert_string_equal(draft_text("bus"), "sfx");
    assert_near(draft_number("gain"), 0.5, 0);
    assert_valid();
}

TEST(more_streams_are_cured_in_the_profile_and_saved_with_the_cue) {
    change_file("content/profile.json", "limits.streams", 4);
    start_model(model->output, "content");
    SELECT("music/ruins");
    DO(ED_APPEND, .text = "sections");
    set_field("sections[2].layers[2]", "{\"name\": \"band\", \"source\": \"audio/ruins/fight/band\","
                                       " \"curve\": [{\"intensity\": 0, \"gain\": 0.5}]}");
    settle();
    g_autofree char *cure = ed_model_describe_cure(model, the_error());
    assert_string_equal(cure, "Allow 5 Streams");
    g_autofree char *message = ed_model_describe_problem(model, the_error());
    assert_true(g_str_has_suffix(message, "but the profile has 4"));
    DO(ED_CURE, .problem = the_error());
    assert_valid();
    DO(ED_SAVE);
    assert_near(number_in_file("content/profile.json", "limits.streams"), 5, 0);
    assert_int_equal(ed_model_count_dirty(model), 0);
}

TEST(a_rename_is_followed_even_through_another_s_name) {
    SELECT("music/ruins");
    type("sections[0].name", "fight");
    type("sections[0].name", "fight-over");
    type("states[0].name", "explore");
    assert_string_equal(draft_text("states[0].section"), "fight-over");
    assert_string_equal(draft_text("states[1].section"), "fight");
    assert_string_equal(draft_text("initial.state"), "explore");
    assert_valid();
}

TEST(a_name_that_is_taken_is_refused) {
    SELECT("music/ruins");
    set_field("sections[0].name", "\"fight\"");
    assert_contains(news->str, "“fight” is taken");
    set_field("sections[0].name", "\"rest\"");
    assert_string_equal(draft_text("states[0].section"), "rest");
    assert_string_equal(draft_text("states[1].section"), "fight");
    assert_valid();
}

TEST(a_name_is_spelt_as_a_cue_needs_it_before_its_uses_follow) {
    SELECT("music/ruins");
    set_field("sections[0].name", "\"Fight\"");
    set_field("sections[0].name", "\"\"");
    assert_string_equal(draft_text("sections[0].name"), "calm");
    set_field("sections[0].name", "\"Boss Fight\"");
    assert_string_equal(draft_text("states[0].section"), "boss-fight");
    assert_valid();
}

TEST(the_cure_of_a_name_takes_its_uses_along) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("content/music/ruins.json", &text, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(text, "\"calm\"", -1);
    g_autofree char *wrong = g_strjoinv("\"Calm\"", parts);
    write_text("content/music/ruins.json", wrong);
    start_model(segue_silent_output(), "content");
    SELECT("music/ruins");
    assert_string_equal(the_error()->field, "sections[0].name");
    DO(ED_CURE, .problem = the_error());
    assert_string_equal(draft_text("sections[0].name"), "calm");
    assert_string_equal(ed_tree_text(ed_model_whole(model, model->current), "states[0].section"), "calm");
}

TEST(an_item_counts_the_frames_of_its_own_source) {
    set_field("variations", "[\"audio/door\", {\"source\": \"audio/bell\"}]");
    settle();
    ed_model_find(model, "audio/bell")->audio.rate = 44100;
    assert_int_equal(ed_rate_of_field(model, "variations[0].end_frame"), RATE);
    assert_int_equal(ed_rate_of_field(model, "variations[1].markers[0].frame"), 44100);
    assert_int_equal(ed_rate_of_field(model, "loop.end_frame"), RATE);
}

TEST(a_pickup_beyond_all_bounds_is_shown_at_the_limit) {
    SELECT("music/ruins");
    set_field("sections[0].pickup_beats", "1e20");
    settle();
    const authoring_position first = ed_timeline_of(model).first_beat;
    assert_near(first.start, 64 * first.seconds, 1e-9);
}

TEST(new_items_are_valid_and_removed_ones_leave_nothing_dangling) {
    DO(ED_APPEND, .text = "variations");
    assert_valid();
    SELECT("music/ruins");
    const char *lists[] = {"sections", "states", "stingers", "transitions", "sections[0].layers[0].curve"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        size_t before = ed_tree_count(ed_model_whole(model, model->current), lists[i]);
        ED_ACT(model, ED_APPEND, .text = lists[i]);
        assert_int_equal(ed_tree_count(ed_model_whole(model, model->current), lists[i]), before + 1);
        assert_valid();
    }
    set_field("transitions[0].stinger", "\"stinger-1\"");
    set_field("stingers[0]", NULL);
    set_field("sections[0]", NULL);
    assert_string_equal(draft_text("initial.state"), "fight");
    assert_valid();
    SELECT(ED_PROFILE_ID);
    DO(ED_APPEND, .text = "buses");
    DO(ED_APPEND, .text = "groups");
    assert_valid();
}

TEST(a_new_stinger_is_not_a_sound_that_loops) {
    SELECT("sound/bell");
    set_field("loop.enabled", "true");
    SELECT("music/ruins");
    DO(ED_APPEND, .text = "stingers");
    assert_string_equal(draft_text("stingers[0].sound"), "sound/door");
    assert_valid();
}

TEST(a_change_to_the_profile_marks_what_it_breaks) {
    SELECT("sound/bell");
    set_field("group", "\"impacts\"");
    DO(ED_SAVE);
    SELECT(ED_PROFILE_ID);
    set_field("groups[1]", NULL);
    settle();
    assert_true(ed_document_is_invalid(ed_model_find(model, "sound/bell")));
    DO(ED_UNDO);
    assert_false(ed_document_is_invalid(ed_model_find(model, "sound/bell")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(undo_goes_back_to_clean_and_redo_forward),
        WORKSHOP_TEST(undo_reaches_past_a_save_and_shows_its_document),
        WORKSHOP_TEST(typing_the_saved_value_again_leaves_it_clean),
        WORKSHOP_TEST(a_drag_is_one_step_and_stays_within_the_audio),
        WORKSHOP_TEST(the_loop_switch_sets_frames_that_are_valid),
        WORKSHOP_TEST(a_cue_s_handles_snap_to_bars),
        WORKSHOP_TEST(a_wrong_value_is_reported_at_its_field_and_never_saved),
        WORKSHOP_TEST(a_misspelt_name_has_a_cure),
        WORKSHOP_TEST(more_streams_are_cured_in_the_profile_and_saved_with_the_cue),
        WORKSHOP_TEST(a_rename_is_followed_even_through_another_s_name),
        WORKSHOP_TEST(a_name_that_is_taken_is_refused),
        WORKSHOP_TEST(a_name_is_spelt_as_a_cue_needs_it_before_its_uses_follow),
        WORKSHOP_TEST(the_cure_of_a_name_takes_its_uses_along),
        WORKSHOP_TEST(an_item_counts_the_frames_of_its_own_source),
        WORKSHOP_TEST(a_pickup_beyond_all_bounds_is_shown_at_the_limit),
        WORKSHOP_TEST(new_items_are_valid_and_removed_ones_leave_nothing_dangling),
        WORKSHOP_TEST(a_new_stinger_is_not_a_sound_that_loops),
        WORKSHOP_TEST(a_change_to_the_profile_marks_what_it_breaks),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
