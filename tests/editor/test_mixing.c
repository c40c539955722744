/* The mixer's and the sandbox's actions, by what is heard. */
#include "editor/tape.h"
#include "model/mixing.h"
#include "support/signals.h"

enum { MASTER, MUSIC, SFX, UI, VOICE };

static size_t preset(const ed_effect_preset *presets, const char *title) {
    size_t index = 0;
    while (strcmp(presets[index].title, title) != 0) {
        index++;
    }
    return index;
}

static void add_effect(size_t bus, const char *title) {
    ED_ACT(model, ED_SHOW_BUS, .index = bus);
    ED_ACT(model, ED_ADD_EFFECT, .index = preset(ed_effect_presets(), title));
}

static void mix(const char *field, double value) {
    ED_ACT(model, ED_MIX, .setting = {field, value});
}

static void assert_valid(void) {
    SELECT(ED_PROFILE_ID);
    const ed_problem *error = ed_problems_error(model->problems);
    assert_that(!error, "%s: %s", error->field, error->message);
}

/* The door loops a tone of 1 kHz at half of full scale. */
static void loop_a_tone(void) {
    write_tone("content/audio/door.wav", 5 * RATE, 1000, 0.5);
    start_model(tape_output(), "content");
    SELECT("sound/door");
    set_field("loop.enabled", "true");
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(1000, 0.5);
}

static void assert_falls_smoothly(size_t from, double least) {
    g_autoptr(GArray) heard = tape_channel(0, from);
    for (guint i = 1; i < heard->len; i++) {
        double step = g_array_index(heard, float, i - 1) - g_array_index(heard, float, i);
        assert_that(g_array_index(heard, float, i) > least - 1e-4 && step > -1e-6 && step < 1e-3,
                    "frame %u is %g, after a step of %g", i, g_array_index(heard, float, i), step);
    }
}

TEST(levels_are_dragged_with_no_gap_and_no_new_play) {
    start_model(tape_output(), "content");
    SELECT("sound/door");
    set_field("loop.enabled", "true");
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(0, 0.5);
    size_t from = tape_length();
    for (int step = 1; step <= 50; step++) {
        g_autoptr(json_t) gain = json_real(1 - step / 100.0);
        mix("buses[2].gain", json_number_value(gain));
        ED_ACT(model, ED_SET, .set = {"gain", gain, true});
        size_t sent = tape_length();
        WAIT_UNTIL(tape_length() > sent);
    }
    WAIT_FOR_TONE(0, 0.125);
    settle();
    assert_falls_smoothly(from, 0.125);
    assert_int_equal(model->audition.plays, 1);
}

TEST(the_music_s_level_is_dragged_with_no_gap_in_the_sandbox_too) {
    start_model(tape_output(), "content");
    SELECT("music/ruins");
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(0, 0.375);
    size_t from = tape_length();
    set_field("gain", "0.5");
    WAIT_FOR_TONE(0, 0.1875);
    settle();
    assert_falls_smoothly(from, 0.1875);
    assert_int_equal(model->audition.plays, 1);
    ED_ACT(model, ED_STOP);
    WAIT_FOR_TONE(0, 0);
    ED_ACT(model, ED_ADD_TO_SANDBOX, .list = (const char *[]){"music/ruins", NULL});
    WAIT_FOR_TONE(0, 0.1875);
    from = tape_length();
    set_field("gain", "0.25");
    WAIT_FOR_TONE(0, 0.09375);
    assert_falls_smoothly(from, 0.09375);
}

TEST(a_filter_sounds_as_it_is_drawn) {
    static const char *const shapes[] = {"\"peak\"", "\"low_shelf\"", "\"high_shelf\""};
    loop_a_tone();
    SELECT(ED_PROFILE_ID);
    add_effect(SFX, "Equaliser");
    ED_ACT(model, ED_MOVE_BAND, .band = {0, 1500, -12});
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        set_field("buses[2].effects[0].shape", shapes[i]);
        ed_band band = ed_band_at(model, "buses[2].effects[0]");
        assert_true(ed_band_response(&band, 1000) < -1);
        WAIT_FOR_TONE(1000, 0.5 * pow(10, ed_band_response(&band, 1000) / 20));
    }
    ED_ACT(model, ED_REMOVE_EFFECT, .index = 0);
    add_effect(SFX, "High-pass");
    mix("buses[2].effects[0].hz", 2000);
    ed_band band = ed_band_at(model, "buses[2].effects[0]");
    assert_near(ed_band_response(&band, 1000), -12.3, 0.1);
    WAIT_FOR_TONE(1000, 0.121);
}

TEST(loudness_and_reduction_are_measured) {
    loop_a_tone();
    WAIT_UNTIL(fabs(model->audition.status->loudness.overall + 6.0) < 0.3);
    assert_near(model->audition.status->loudness.true_peak, -6, 0.2);
    add_effect(SFX, "Equaliser");
    add_effect(SFX, "Compressor");
    WAIT_UNTIL(fabs(ed_heard_reduction(model, "sfx", 1) - 8) < 0.1);
    WAIT_FOR_TONE(1000, 0.2);
    ED_ACT(model, ED_RESET_LOUDNESS);
    WAIT_UNTIL(fabs(model->audition.status->loudness.overall + 14) < 0.3);
}

TEST(a_snapshot_is_made_by_moving_faders_and_leaves_the_mix_alone) {
    loop_a_tone();
    mix("buses[2].gain", 0.5);
    ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "underwater", NULL});
    mix("buses[2].gain", 0.25);
    add_effect(SFX, "Low-pass");
    WAIT_FOR_TONE(1000, 0.125 * sqrt(0.5));
    assert_near(ed_mixed_value(model, "buses[2].effects[0].hz"), 1000, 0);
    ED_ACT(model, ED_SHOW_SNAPSHOT, .text = NULL);
    WAIT_FOR_TONE(1000, 0.25);
    assert_near(ed_mixed_value(model, "buses[2].gain"), 0.5, 0);
    mix("buses[2].effects[0].hz", 9000);
    assert_valid();
    assert_near(draft_number("buses[2].curves[1].points[0][1]"), 9000, 0);

    ED_ACT(model, ED_SHOW_SNAPSHOT, .text = "underwater");
    mix("buses[2].gain", 0.5);
    assert_false(ed_is_in_snapshot(model, "buses[2].gain"));
    DO(ED_REMOVE_SNAPSHOT);
    assert_null(model->desk.snapshot);
    assert_int_equal(ed_tree_count(ed_buses(model), "[2].curves"), 0);
}

TEST(a_snapshot_raises_what_is_silent_in_the_mix_and_leaves_it_so) {
    loop_a_tone();
    mix("buses[2].gain", 0);
    ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "cave", NULL});
    mix("buses[2].gain", 0.001);
    mix("buses[2].gain", 0.5);
    WAIT_FOR_TONE(1000, 0.25);
    ED_ACT(model, ED_SHOW_BUS, .index = UI);
    ED_ACT(model, ED_ADD_SEND, .text = NULL);
    assert_near(ed_mixed_value(model, "buses[3].sends{0}"), 0.25, 0);
    ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, "other", NULL});
    mix("buses[2].gain", 0.5);
    assert_contains(news->str, "Only another snapshot raises this");
    ED_ACT(model, ED_SHOW_SNAPSHOT, .text = NULL);
    WAIT_FOR_TONE(1000, 0);
    assert_near(ed_mixed_value(model, "buses[2].gain"), 0, 0);
    assert_near(ed_mixed_value(model, "buses[3].sends{0}"), 0, 0);
    mix("buses[2].gain", 0.125);
    WAIT_FOR_TONE(1000, 0.0625);
    assert_near(ed_mixed_value(model, "buses[2].gain"), 0.125, 0);
    ED_ACT(model, ED_SHOW_SNAPSHOT, .text = "cave");
    assert_near(ed_mixed_value(model, "buses[2].gain"), 0.5, 0);
    DO(ED_REMOVE_SNAPSHOT);
    assert_valid();
    assert_near(draft_number("buses[2].gain"), 0.125, 0);
    assert_int_equal(json_object_size(ed_tree_get(ed_buses(model), "[3].sends")), 0);
}

TEST(every_preset_and_removal_leaves_a_valid_profile) {
    for (size_t round = 0; round < 2; round++) {
        for (size_t i = 0; ed_effect_presets()[i].title; i++) {
            add_effect(round ? UI : MUSIC, ed_effect_presets()[i].title);
        }
        ED_ACT(model, ED_SET_ROOM, .pair = {preset(ed_effect_presets(), "Reverb"), preset(ed_rooms(), "Cave")});
        ED_ACT(model, ED_ADD_SEND, .text = round ? "reverb" : NULL);
        assert_valid();
        ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {ED_RECIPE_SNAPSHOT, round ? "b" : "a", NULL});
        if (round == 0) {
            ED_ACT(model, ED_SHOW_BUS, .index = VOICE);
            assert_string_equal(draft_text("buses[1].effects[4].key"), "voice");
            assert_near(draft_number("buses[1].effects[5].decay_s"), 3.5, 0);
            ED_ACT(model, ED_REMOVE_BUS);
            ED_ACT(model, ED_ADD_BUS, .index = 0);
            set_field("buses[6].name", "\"voice\"");
        }
    }
}

TEST(mute_and_solo_change_what_is_heard_and_no_draft) {
    loop_a_tone();
    ED_ACT(model, ED_TOGGLE_BUS_SOLO, .text = "music");
    WAIT_FOR_TONE(1000, 0);
    assert_false(ed_bus_is_silenced(model, "master"));
    ED_ACT(model, ED_TOGGLE_BUS_SOLO, .text = "sfx");
    WAIT_FOR_TONE(1000, 0.5);
    ED_ACT(model, ED_TOGGLE_BUS_MUTE, .text = "master");
    WAIT_FOR_TONE(1000, 0);
    assert_false(ed_document_is_dirty(model->profile));
    ED_ACT(model, ED_SHOW_BUS, .index = SFX);
    ED_ACT(model, ED_ADD_SEND, .text = NULL);
    assert_false(ed_bus_is_silenced(model, "reverb"));
    assert_true(ed_bus_is_silenced(model, "ui"));
}

TEST(the_sandbox_plays_sounds_and_music_together_whatever_is_selected) {
    write_tone("content/audio/bell.wav", 20 * RATE, 3000, 0.05);
    loop_a_tone();
    set_field("gain", "0.25");
    SELECT(ED_PROFILE_ID);
    ED_ACT(model, ED_STOP);
    ED_ACT(model, ED_ADD_TO_SANDBOX, .list = (const char *[]){"sound/door", "sound/bell", "music/ruins", NULL});
    ED_ACT(model, ED_READ_AHEAD, .text = "sound/bell"); /* as its row does */
    WAIT_FOR_TONE(3000, 0.05);
    WAIT_FOR_TONE(1000, 0.125);
    WAIT_FOR_TONE(0, 0.375);
    g_autoptr(json_t) fight = json_string("fight");
    ED_ACT(model, ED_DIRECT_SANDBOX, .id = "music/ruins", .set = {"state", fight, false});
    WAIT_FOR_TONE(0, 0.5);

    SELECT("audio/door");
    g_autoptr(json_t) gain = json_real(2);
    ED_ACT(model, ED_SET, .id = "sound/bell", .set = {"gain", gain, true});
    WAIT_FOR_TONE(3000, 0.1);
    ED_ACT(model, ED_TOGGLE_SANDBOX, .text = "sound/door");
    WAIT_FOR_TONE(1000, 0);
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(1000, 0.5);
    WAIT_FOR_TONE(0, 0.375 + 0.125);
    ED_ACT(model, ED_TOGGLE_SANDBOX, .text = NULL);
    WAIT_FOR_TONE(3000, 0);
    WAIT_FOR_TONE(0, 0);
}

enum { LOUD_FRAMES = 100 * RATE };

/* The bell plays the door, whose loop is loud for longer than a test waits, and then at a quarter of full scale. */
static void nest_a_loop(void) {
    size_t frames = LOUD_FRAMES + RATE;
    float *samples = must_allocate(2 * frames * sizeof *samples);
    for (size_t i = 0; i < 2 * frames; i++) {
        samples[i] = i / 2 < LOUD_FRAMES ? 0.5F : 0.25F;
    }
    write_wav("content/audio/door.wav", samples, frames);
    start_model(tape_output(), "content");
    SELECT("sound/door");
    set_field("loop.enabled", "true");
    SELECT("sound/bell");
    set_field("variations", "[\"sound/door\"]");
    settle();
}

static void set_in(const char *id, const char *field, double number) {
    g_autoptr(json_t) value = json_real(number);
    ED_ACT(model, ED_SET, .id = id, .set = {field, value, false});
}

TEST(a_trim_of_an_inner_loop_is_heard_and_its_level_needs_no_new_play) {
    nest_a_loop();
    ED_ACT(model, ED_PLAY);
    WAIT_FOR_TONE(0, 0.5);
    set_in("sound/door", "gain", 0.5);
    WAIT_FOR_TONE(0, 0.25);
    settle();
    assert_int_equal(model->audition.plays, 1);
    set_in("sound/door", "variations[0].begin_frame", LOUD_FRAMES);
    WAIT_UNTIL(model->audition.plays == 2);
    WAIT_FOR_TONE(0, 0.125);
}

TEST(the_sandbox_s_loops_and_music_take_up_a_new_structure) {
    nest_a_loop();
    set_in("sound/door", "gain", 0.5);
    ED_ACT(model, ED_ADD_TO_SANDBOX, .list = (const char *[]){"sound/door", "sound/bell", "music/ruins", NULL});
    WAIT_FOR_TONE(0, 0.25 + 0.25 + 0.375);
    set_in("sound/door", "variations[0].begin_frame", LOUD_FRAMES);
    WAIT_FOR_TONE(0, 0.125 + 0.125 + 0.375);
    SELECT("music/ruins");
    set_field("sections[0].layers[1]", NULL);
    WAIT_FOR_TONE(0, 0.125 + 0.125 + 0.125);
}

TEST(a_loop_that_is_switched_off_ends) {
    loop_a_tone();
    set_field("loop.enabled", "false");
    WAIT_UNTIL(!model->audition.running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(levels_are_dragged_with_no_gap_and_no_new_play),
        WORKSHOP_TEST(the_music_s_level_is_dragged_with_no_gap_in_the_sandbox_too),
        WORKSHOP_TEST(a_filter_sounds_as_it_is_drawn),
        WORKSHOP_TEST(loudness_and_reduction_are_measured),
        WORKSHOP_TEST(a_snapshot_is_made_by_moving_faders_and_leaves_the_mix_alone),
        WORKSHOP_TEST(a_snapshot_raises_what_is_silent_in_the_mix_and_leaves_it_so),
        WORKSHOP_TEST(every_preset_and_removal_leaves_a_valid_profile),
        WORKSHOP_TEST(mute_and_solo_change_what_is_heard_and_no_draft),
        WORKSHOP_TEST(the_sandbox_plays_sounds_and_music_together_whatever_is_selected),
        WORKSHOP_TEST(a_trim_of_an_inner_loop_is_heard_and_its_level_needs_no_new_play),
        WORKSHOP_TEST(the_sandbox_s_loops_and_music_take_up_a_new_structure),
        WORKSHOP_TEST(a_loop_that_is_switched_off_ends),
    };
    return cmocka_run_group_tests(tests, enter_private_home, leave_private_home);
}
