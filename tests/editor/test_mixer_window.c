/* The mixer and the sandbox, in the real window. */
#include "editor/desktop.h"
#include "editor/tape.h"
#include "model/mixing.h"

static double sfx_gain(void) {
    return ed_mixed_value(model, "buses[2].gain");
}

TEST(a_fader_is_heard_while_it_is_held_and_leaves_no_gap) {
    make_folder("content", RATE);
    write_tone("content/audio/bell.wav", RATE, 1000, 0.25);
    open_window(tape_output());
    DO(ED_OPEN_FOLDER, .text = "content");
    SELECT("sound/door");
    set_field("loop.enabled", "true");
    press("ctrl+2 space");
    WAIT_FOR_TONE(0, 0.5);
    WAIT_UNTIL(find("Fader sfx"));
    size_t from = tape_length();
    int height = gtk_widget_get_height(find("Fader sfx"));
    hold_at("Fader sfx", 2, height / 2);
    for (int step = 1; step <= 4; step++) {
        double before = sfx_gain();
        move_to("Fader sfx", 2, height / 2 + 6 * step);
        WAIT_UNTIL(sfx_gain() < before);
        WAIT_FOR_TONE(0, 0.5 * sfx_gain());
    }
    let_go();
    g_autoptr(GArray) heard = tape_channel(0, from);
    for (guint i = 0; i < heard->len; i++) {
        assert_true(g_array_index(heard, float, i) > 0.49 * sfx_gain());
    }
    press("ctrl+z");
    WAIT_FOR_TONE(0, 0.5);
    submit_text("Fader sfx value", "-6");
    WAIT_FOR_TONE(0, 0.25);
    WAIT_UNTIL(g_str_has_suffix(text_of("Hearing"), "with unsaved edits"));
    click("Mute bus sfx");
    WAIT_FOR_TONE(0, 0);
    click("Mute bus sfx");
    click("Stop");
}

TEST(the_sandbox_sets_a_sound_against_the_music) {
    click("Sandbox");
    click("Add to the sandbox");
    WAIT_UNTIL(find("Add music/ruins"));
    press("Escape");
    WAIT_UNTIL(!find("Add music/ruins"));
    click("Add to the sandbox");
    click("Add music/ruins");
    WAIT_UNTIL(find("Level of music/ruins"));
    drag_onto("sound/bell", "Sandbox list");
    WAIT_FOR_TONE(1000, 0.125);
    submit_text("Level of sound/bell value", "6");
    WAIT_FOR_TONE(1000, 0.25);
    WAIT_FOR_TONE(0, 0.375);
    click("State of music/ruins");
    click_item("fight");
    WAIT_FOR_TONE(0, 0.5);
    screenshot("sandbox");
}

TEST(effects_and_a_snapshot_are_made_with_the_mouse) {
    click("Effects");
    click("Bus music");
    click("Add Effect");
    click("Ducker");
    click("Listens to");
    click("Under sfx");
    WAIT_UNTIL(ed_heard_reduction(model, "music", 0) > 6);
    screenshot("ducker");
    click("Bus sfx");
    click("Add Send");
    click("To a New Reverb");
    click("Bus reverb");
    click("Room");
    click("Cathedral");
    WAIT_UNTIL(strcmp(text_of("Reverb Decay value"), "6") == 0);
    screenshot("reverb");

    click("New Snapshot…");
    submit_text("Name", "underwater");
    click("Bus sfx");
    click("Add Effect");
    click("Low-pass");
    drag("Filter curve", 200, 100, 50);
    submit_text("Fader music value", "-12");
    screenshot("mixer");
    assert_in_range(ed_mixed_value(model, "buses[2].effects[0].hz"), 100, 200);
    click("Bus Curves");
    screenshot("bus-curves");
    click("Done");
    WAIT_UNTIL(strcmp(text_of("Fader music value"), "0.0") == 0);
    /* A name that is left unfinished goes to the bus that it was typed for. */
    click("Effects");
    click("Bus ui");
    fill_in("Bus name", "menus");
    click("Bus sfx");
    WAIT_UNTIL(find("Bus menus"));
    assert_non_null(find("Bus sfx"));
    press("ctrl+s");
    WAIT_UNTIL(ed_model_count_dirty(model) == 0);
    assert_near(number_in_file("content/profile.json", "buses[1].curves[0].points[1][1]"), 0.251, 0.001);
    assert_near(number_in_file("content/profile.json", "buses[2].effects[0].hz"), 20000, 0);
    assert_near(number_in_file("content/sound/bell.json", "gain"), 1.995, 0.001);
    close_window();
}

/* Each test goes on from where the one before left the window. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fader_is_heard_while_it_is_held_and_leaves_no_gap),
        cmocka_unit_test(the_sandbox_sets_a_sound_against_the_music),
        cmocka_unit_test(effects_and_a_snapshot_are_made_with_the_mouse),
    };
    return cmocka_run_group_tests(tests, enter_desktop, leave_desktop);
}
