/* From an empty folder to footsteps on two surfaces, and an engine of three layers that follows a slider, in the real
 * window. Each file is a tone of its own, so the tape tells what was heard. */
#include "editor/desktop.h"
#include "editor/tape.h"
#include "model/curves.h"
#include "views/condition.h"
#include "views/curves/graph.h"
#include "views/picture.h"

#include <glib/gstdio.h>

static const double LEVEL = 0.25;

static void make_a_sound(const char *folder, guint files, const char *id) {
    choose("ctrl+shift+i", folder);
    WAIT_UNTIL(ed_model_count_selected(model, ED_SOURCE) == files && ed_model_is_idle(model));
    click("New Sound");
    submit_text("ID", id);
    WAIT_UNTIL(current_is(id));
}

/* Plays the sound to its end, and returns the frequency that was heard, by its crossings of zero. */
static long hear_a_step(void) {
    size_t from = tape_length();
    uint32_t plays = model->audition.plays;
    press("space");
    WAIT_UNTIL(model->audition.plays > plays && !model->audition.running);
    g_autoptr(GArray) heard = tape_channel(0, from);
    double crossings = 0;
    double sounding = 0;
    for (guint i = 1; i < heard->len; i++) {
        crossings += g_array_index(heard, float, i - 1) < 0 && g_array_index(heard, float, i) >= 0;
        sounding += g_array_index(heard, float, i - 1) != 0 || g_array_index(heard, float, i) != 0;
    }
    return lround(crossings * RATE / sounding / 100) * 100;
}

TEST(footsteps_follow_the_surface) {
    write_tone("exports/steps/Grass 1.wav", RATE / 5, 500, LEVEL);
    write_tone("exports/steps/Grass 2.wav", RATE / 5, 600, LEVEL);
    write_tone("exports/steps/Snow 1.wav", RATE / 5, 1000, LEVEL);
    write_tone("exports/steps/Snow 2.wav", RATE / 5, 1200, LEVEL);
    g_mkdir("content", 0700);
    open_window(tape_output());
    choose("ctrl+shift+n", "content");
    WAIT_UNTIL(model->folder && ed_model_is_idle(model));
    make_a_sound("exports/steps", 4, "sound/steps");
    click("Presets");
    click("Choose by a Label…");
    WAIT_UNTIL(strcmp(text_of("Labels"), "grass, snow") == 0);
    press("Return");
    click("surface grass");
    assert_int_equal(hear_a_step() + hear_a_step(), 500 + 600);
    click("surface snow");
    assert_int_equal(hear_a_step() + hear_a_step(), 1000 + 1200);
}

TEST(a_lane_is_trimmed_delayed_and_marked) {
    int width = gtk_widget_get_width(find("Waveform"));
    int lane = (gtk_widget_get_height(find("Waveform")) - ED_RULER_HEIGHT) / 4;
    int quarter = (width - 2 * ED_SIDE_MARGIN) / 4;
    int third = ED_RULER_HEIGHT + 2 * lane;
    drag("Waveform", width - ED_SIDE_MARGIN - 1, width - ED_SIDE_MARGIN - 1 - 2 * quarter, third + lane / 2);
    assert_near(draft_number("variations[2].end_frame"), RATE / 10.0, 50);
    drag("Waveform", ED_SIDE_MARGIN + 1, ED_SIDE_MARGIN + 1 + quarter, ED_RULER_HEIGHT + lane / 2);
    assert_near(draft_number("variations[0].begin_frame"), RATE / 20.0, 50);
    press("ctrl+z");
    drag("Waveform", quarter, 2 * quarter, third + ED_GRIP_HEIGHT / 2);
    assert_near(draft_number("variations[2].delay_ms"), 50, 1);
    right_click("Waveform");
    click("Add a Marker Here");
    right_click("Waveform");
    submit_text("Name of the marker", "toe");
    WAIT_UNTIL(strcmp(draft_text("variations[1].markers[0].name"), "toe") == 0);
    assert_near(draft_number("variations[1].markers[0].frame"), RATE / 8.0, 50);
    screenshot("lanes");
    click("Lane 4");
    click("grass");
    WAIT_UNTIL(strcmp(draft_text("variations[3].when.surface"), "grass") == 0);
    assert_int_equal(hear_a_step(), 1000);
    drag_onto("sound/steps", "Waveform");
    assert_int_equal(ed_tree_count(model->current->draft, "variations"), 4);
}

TEST(labels_and_a_range_decide_which_variation_plays) {
    click("Variations");
    click("Variation 4 on snow");
    assert_int_equal(ed_tree_count(model->current->draft, "variations[3].when.surface"), 2);
    screenshot("variations");
    click("Condition");
    click("New Parameter…");
    fill_in("Range, or labels with commas", "0 to 10");
    submit_text("Name", "pace");
    WAIT_UNTIL(find("Range of variation 3"));
    int width = gtk_widget_get_width(find("Range of variation 3"));
    drag("Range of variation 3", width - ED_BAND_MARGIN, width / 2, 10);
    assert_near(draft_number("variations[2].when.pace[0]"), 0, 0);
    assert_near(draft_number("variations[2].when.pace[1]"), 5, 0.1);
    submit_text("Range of variation 4 value", "6 to 10");
    submit_text("Parameter pace value", "8");
    assert_int_equal(hear_a_step() + hear_a_step(), 2 * 1200);
    submit_text("Parameter pace value", "2");
    assert_int_equal(hear_a_step() + hear_a_step(), 2 * 1000);
    click("Pick");
    click("one at random");
    submit_text("Weight of variation 2", "3");
    assert_near(draft_number("variations[1].weight"), 3, 0);
    int tenth = (gtk_widget_get_width(find("Waveform")) - 2 * ED_SIDE_MARGIN) / 10;
    click_at("Waveform", ED_SIDE_MARGIN + 7 * tenth, 10);
    press("Menu");
    click("Start Again From Here");
    WAIT_UNTIL(find("Release"));
    assert_near(draft_number("repeat.min_ms"), 175, 3);
    click_at("Waveform", ED_SIDE_MARGIN + tenth, 10);
    press("Menu");
    click("Fade In Until Here");
    assert_near(draft_number("fade_in_ms"), 25, 1);
    screenshot("ranges");
}

TEST(an_engine_of_three_layers_follows_a_slider) {
    write_tone("exports/engine/high.wav", RATE, 3000, LEVEL);
    write_tone("exports/engine/low.wav", RATE, 500, LEVEL);
    write_tone("exports/engine/mid.wav", RATE, 1200, LEVEL);
    make_a_sound("exports/engine", 3, "sound/engine");
    click("Presets");
    click("Cross-fade as an Engine…");
    WAIT_UNTIL(find("Range"));
    press("Return");
    click("Curves");
    press("space");
    WAIT_FOR_TONE(500 * exp2(-4.0 / 12), LEVEL);
    uint32_t plays = model->audition.plays;
    drag("Parameter rpm", 2, gtk_widget_get_width(find("Parameter rpm")) + 20, 2);
    WAIT_FOR_TONE(3000 * exp2(4.0 / 12), LEVEL);
    submit_text("Parameter rpm value", "2600");
    WAIT_FOR_TONE(500 * exp2(-2.0 / 12), LEVEL * sqrt(0.5));
    WAIT_FOR_TONE(1200 * exp2(-2.0 / 12), LEVEL * sqrt(0.5));
    click("Gain by rpm of mid");
    screenshot("sound");

    submit_text("Parameter rpm value", "4400");
    WAIT_FOR_TONE(1200, LEVEL);
    GtkWidget *graph = find("Curve");
    int middle = (gtk_widget_get_width(graph) + ED_GRAPH_LEFT - ED_GRAPH_RIGHT) / 2;
    int half = (gtk_widget_get_height(graph) + ED_GRAPH_TOP - ED_GRAPH_BOTTOM) / 2;
    drag_between("Curve", middle, ED_GRAPH_TOP, middle, half);
    assert_near(draft_number("variations[1].curves[0].points[1][1]"), 0.5, 0.02);
    submit_text("Point at", "4400");
    WAIT_FOR_TONE(1200, LEVEL * draft_number("variations[1].curves[0].points[1][1]"));
    assert_int_equal(model->audition.plays, plays);
}

TEST(a_send_and_a_filter_are_heard_as_they_are_set) {
    submit_text("Point value", "1");
    click("Routing");
    click("Add Send");
    click("To ui");
    WAIT_FOR_TONE(1200, 1.25 * LEVEL);
    submit_text("Send to ui value", "-6");
    WAIT_FOR_TONE(1200, 1.5 * LEVEL);
    click("Remove the send to ui");
    submit_text("Low-pass value", "1200");
    WAIT_FOR_TONE(1200, LEVEL * sqrt(0.5));
    click("Add Send");
    click("To a New Reverb");
    WAIT_UNTIL(ed_heard_bus(model, "reverb") && ed_heard_bus(model, "reverb")->peak > 0.005);
    screenshot("routing");
    press("ctrl+z ctrl+z");
    WAIT_FOR_TONE(1200, LEVEL);
    assert_int_equal(ed_tree_find(ed_buses(model), "name", "reverb"), -1);
    click("Curves");
}

TEST(presets_and_the_pad_put_it_in_space) {
    submit_text("Point value", "0.5");
    click_at("Curve", (gtk_widget_get_width(find("Curve")) + ED_GRAPH_LEFT - ED_GRAPH_RIGHT) / 2,
             (gtk_widget_get_height(find("Curve")) + ED_GRAPH_TOP - ED_GRAPH_BOTTOM) / 2);
    press("Up Right Delete");
    assert_near(draft_number("variations[1].curves[0].points[1][1]"), 0.52, 1e-6);
    assert_false(ed_tree_get(model->current->draft, "variations[1].curves[0].points[2]"));
    submit_text("Point value", "1");
    click("Presets");
    click("A Cone: Quieter from Behind");
    WAIT_FOR_TONE(1200, LEVEL * sqrt(0.5));
    submit_text("Parameter distance value", "28");
    WAIT_FOR_TONE(1200, LEVEL * sqrt(0.5) * ed_gain_at_distance(ed_model_whole(model, model->current), 28));
    submit_text("Parameter distance value", "1");
    submit_text("Parameter angle value", "180");
    WAIT_FOR_TONE(1200, LEVEL * sqrt(0.5) / 4);
    click("Presets");
    click("Air: Duller from Afar");
    click("Presets");
    click("Occlusion: Muffled by Walls");
    submit_text("Parameter occlusion value", "1");
    WAIT_UNTIL(tape_tone(1200) < LEVEL / 30);
    click_at("Position", -30, 52);
    WAIT_UNTIL(model->audition.status->voice.pan > 0.99);
    click("Low-pass by distance");
    screenshot("space");
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0 && ed_model_is_idle(model));
    assert_null(ed_problems_error(model->problems));
    assert_near(number_in_file("content/profile.json", "parameters[2].max"), 8000, 0);
}

TEST(a_new_parameter_gets_the_curve_that_it_was_made_for) {
    size_t count = ed_tree_count(model->current->draft, "curves");
    g_autofree char *end = g_strdup_printf("curves[%zu].points[1][0]", count);
    click("Add Curve");
    click("New Parameter…");
    fill_in("Range, or labels with commas", "0 to 50");
    submit_text("Name", "load");
    WAIT_UNTIL(find("Gain by load"));
    assert_near(draft_number(end), 50, 0);
    click("Curve parameter");
    click("New Parameter…");
    submit_text("Name", "wear");
    WAIT_UNTIL(find("Gain by wear"));
    assert_near(draft_number(end), 1, 0);
    assert_int_equal(ed_tree_count(model->current->draft, "curves"), count + 1);
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0 && ed_model_is_idle(model));
    close_window();
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footsteps_follow_the_surface),
        cmocka_unit_test(a_lane_is_trimmed_delayed_and_marked),
        cmocka_unit_test(labels_and_a_range_decide_which_variation_plays),
        cmocka_unit_test(an_engine_of_three_layers_follows_a_slider),
        cmocka_unit_test(a_send_and_a_filter_are_heard_as_they_are_set),
        cmocka_unit_test(presets_and_the_pad_put_it_in_space),
        cmocka_unit_test(a_new_parameter_gets_the_curve_that_it_was_made_for),
    };
    return cmocka_run_group_tests(tests, enter_desktop, leave_desktop);
}
