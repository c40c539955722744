/* A cue's changes, to the frame. */
#include "base/thread.h"
#include "support/studio.h"

#include <stdio.h>

enum { BEAT = 6000, BAR = 4 * BEAT, LOOK_AHEAD = 2400 };

/* Sections a, b and c of one bar, whose first layers count their frames and are tagged 1/8, 2/8 and 3/8. */
static studio *start_cue_with(cue_spec cue, segue_work work) {
    studio *s = studio_create((profile_spec){0});
    s->config.work = work;
    for (unsigned section = 0; section < 3; section++) {
        char name[32];
        snprintf(name, sizeof name, "cue-%c-0", 'a' + section);
        project_source(s->project, name, tagged_signal(BAR, (float)(section + 1) / 8), BAR, 2, SECOND);
        snprintf(name, sizeof name, "cue-%c-1", 'a' + section);
        project_level(s->project, name, BAR, 0, 0.5F);
    }
    project_level(s->project, "hit", 2 * BEAT + 1, 0, 1);
    project_sound(s->project, "hit", (sound_spec){0});
    project_level(s->project, "jingle", BAR, 0, 1);
    project_track(s->project, "jingle", 0, 0);
    cue.tempo_numerator = 480;
    cue.sections = 3;
    project_cue(s->project, "cue", cue);
    studio_open(s);
    studio_request(s, "music/cue", false);
    return s;
}

static studio *start_cue(cue_spec cue) {
    return start_cue_with(cue, SEGUE_WORK_OFFLINE);
}

static void ask_at(studio *s, size_t frame, const char *state) {
    studio_run(s, frame);
    assert_ok(segue_set_music_state(s->engine, SEGUE_CURRENT_MUSIC, state));
}

static void assert_section(const studio *s, size_t nth, const char *name, size_t frame) {
    assert_string_equal(studio_event(s, SEGUE_EVENT_SECTION, nth)->name, name);
    assert_int_equal(studio_event(s, SEGUE_EVENT_SECTION, nth)->frame, frame);
}

TEST(a_change_is_shown_while_pending_and_cuts_on_its_bar) {
    studio *s = start_cue((cue_spec){0});
    ask_at(s, 1280, "b");
    studio_run(s, BEAT + BEAT / 2);
    segue_music_info info = studio_music(s);
    assert_true(info.bar == 1 && info.beat == 2 && info.next_bar == 1 && info.next_beat == 1 && info.next_frame == BAR);
    assert_near(info.fraction, 0.5, 128.0 / BEAT);
    assert_string_equal(info.next_section, "b");
    studio_run(s, BAR + TICK);
    assert_true(tagged_frame(studio_left(s, BAR - 1)) == BAR - 1 && studio_right(s, BAR - 1) == 0.125F);
    assert_true(tagged_frame(studio_left(s, BAR)) == 0 && studio_right(s, BAR) == 0.25F);
    assert_int_equal(studio_event(s, SEGUE_EVENT_SECTION, 1)->number, info.sequence);
    assert_int_equal(studio_stats(s).streams, 1);
    studio_destroy(s);
}

TEST(a_request_replaces_the_pending_one_until_the_look_ahead) {
    studio *s = start_cue((cue_spec){.layers = 2, .layered = true});
    ask_at(s, 1280, "b");
    ask_at(s, BAR - LOOK_AHEAD - 128, "c");
    ask_at(s, BAR - LOOK_AHEAD + 128, "a");
    studio_run(s, 3 * (size_t)BAR);
    assert_section(s, 1, "c", BAR);
    assert_section(s, 2, "a", 2 * (size_t)BAR);
    assert_int_equal(studio_count(s, SEGUE_EVENT_DEFERRED), 0);
    studio_destroy(s);
}

TEST(a_state_asked_for_before_the_start_picks_the_first_section) {
    studio *s = start_cue((cue_spec){0});
    assert_ok(segue_set_music_state(s->engine, SEGUE_CURRENT_MUSIC, "c"));
    assert_status(segue_set_music_state(s->engine, SEGUE_CURRENT_MUSIC, "d"), SEGUE_NOT_FOUND);
    studio_run(s, TICK);
    assert_section(s, 0, "c", 0);
    studio_destroy(s);
}

static bool has_full_streams(const studio *s) {
    segue_stream_info stream = SEGUE_INIT(segue_stream_info);
    size_t count = 0;
    while (segue_inspect_stream(s->engine, count, &stream) && stream.runway > 0.5) {
        count++;
    }
    return count > 0 && count == studio_stats(s).streams;
}

/* Any call to the player, even the request itself, may find that the workers have been quick. */
TEST(a_state_picks_the_first_section_however_soon_the_streams_are_full) {
    studio *s = start_cue_with((cue_spec){0}, SEGUE_WORK_THREADS);
    for (uint64_t began = sg_now(); !has_full_streams(s); sg_nap()) {
        assert_patience(began, "the streams");
    }
    assert_ok(segue_resume_music(s->engine, 0));
    assert_ok(segue_set_music_state(s->engine, SEGUE_CURRENT_MUSIC, "c"));
    for (uint64_t began = sg_now(); studio_count(s, SEGUE_EVENT_SECTION) == 0; sg_nap()) {
        assert_patience(began, "the first section");
        studio_run(s, s->frames + 64);
    }
    assert_string_equal(studio_event(s, SEGUE_EVENT_SECTION, 0)->name, "c");
    studio_destroy(s);
}

TEST(a_state_that_is_set_while_a_cue_waits_its_turn_picks_the_first_section) {
    studio *s = start_cue((cue_spec){0});
    studio_request(s, "music/jingle", true);
    studio_request(s, "music/jingle", false);
    studio_run(s, TICK);
    segue_music cue = studio_request(s, "music/cue", false);
    studio_run(s, 10 * (size_t)TICK);
    assert_string_equal(studio_music(s).queued, "music/cue");
    assert_ok(segue_set_music_state(s->engine, cue, "c"));
    studio_run(s, 6 * (size_t)SECOND);
    assert_section(s, 0, "c", studio_event(s, SEGUE_EVENT_MUSIC_START, 1)->frame);
    studio_destroy(s);
}

TEST(a_slow_section_that_keeps_position_is_deferred_and_then_entered_in_step) {
    studio *s = start_cue((cue_spec){.on = "beat", .same_position = true});
    atomic_store(&project_file(s->project, "audio/cue-b-0")->stalled, true);
    ask_at(s, 1280, "b");
    studio_run(s, 6 * BEAT + TICK);
    atomic_store(&project_file(s->project, "audio/cue-b-0")->stalled, false);
    studio_run(s, 8 * (size_t)BEAT);
    assert_section(s, 1, "b", 7 * (size_t)BEAT);
    assert_int_equal(tagged_frame(studio_left(s, 7 * (size_t)BEAT)), 3 * BEAT);
    assert_int_equal(studio_count(s, SEGUE_EVENT_DEFERRED), 6);
    assert_int_equal(studio_event(s, SEGUE_EVENT_DEFERRED, 0)->reason, SEGUE_REASON_NOT_READY);
    studio_destroy(s);
}

TEST(a_third_section_waits_for_the_first_to_fade) {
    studio *s = start_cue((cue_spec){.on = "beat", .fade_ms = 300});
    ask_at(s, 1280, "b");
    ask_at(s, BEAT + TICK, "c");
    studio_run(s, 5 * (size_t)BEAT);
    assert_section(s, 2, "c", 4 * (size_t)BEAT);
    assert_int_equal(studio_event(s, SEGUE_EVENT_DEFERRED, 0)->reason, SEGUE_REASON_OVERLAP);
    assert_near(studio_right(s, BEAT + 7200), 0.1875, 1e-5);
    studio_destroy(s);
}

TEST(an_intensity_set_every_tick_still_lands_on_each_beat) {
    studio *s = start_cue((cue_spec){.layers = 2, .layered = true});
    studio_run(s, TICK);
    while (s->frames < BAR) {
        assert_ok(segue_set_music_intensity(s->engine, SEGUE_CURRENT_MUSIC, (float)s->frames / BAR));
        studio_run(s, s->frames + TICK);
    }
    for (size_t beat = 1; beat < 4; beat++) {
        const segue_event *change = studio_event(s, SEGUE_EVENT_INTENSITY, beat - 1);
        assert_int_equal(change->frame, beat * BEAT);
        assert_in_range(change->frame - (uint64_t)lrintf(change->intensity * BAR), LOOK_AHEAD, LOOK_AHEAD + TICK + 128);
        assert_near(studio_right(s, beat * BEAT + 480), 0.125 + change->intensity / 2, 1e-6);
    }
    studio_destroy(s);
}

TEST(stingers_keep_to_their_overlap_and_outlast_the_games_pause) {
    studio *s = start_cue((cue_spec){.stinger = "hit"});
    for (size_t beat = 0; beat < 3; beat++) {
        studio_run(s, beat * BEAT + TICK);
        assert_ok(segue_play_music_stinger(s->engine, SEGUE_CURRENT_MUSIC, "hit"));
        assert_ok(segue_pause_game(s->engine));
        assert_ok(segue_stop_all_voices(s->engine, 0));
    }
    studio_run(s, BAR);
    assert_true(studio_right(s, BEAT - 1) == 0.125F && studio_right(s, BEAT) == 1.125F);
    assert_near(studio_right(s, 2 * (size_t)BEAT), 2.125, 0);
    assert_status(studio_event(s, SEGUE_EVENT_STINGER, 2)->status, SEGUE_OVERLAP);
    assert_int_equal(segue_count_refusals(s->engine, SEGUE_OVERLAP), 1);
    studio_destroy(s);
}

TEST(a_cancelled_change_takes_its_stinger_and_streams_with_it) {
    studio *s = start_cue((cue_spec){.stinger = "hit"});
    ask_at(s, 1280, "b");
    ask_at(s, BEAT, "a");
    studio_run(s, 2 * (size_t)BAR);
    assert_true(studio_count(s, SEGUE_EVENT_SECTION) == 1 && studio_count(s, SEGUE_EVENT_STINGER) == 0);
    assert_true(studio_stats(s).voices == 0 && studio_stats(s).streams == 1);
    studio_destroy(s);
}

TEST(a_sound_waits_for_the_bar_but_not_for_music_that_has_stopped) {
    studio *s = start_cue((cue_spec){0});
    studio_run(s, 1280);
    studio_play(s, "sound/hit", OPTIONS(.on = SEGUE_ON_BAR));
    studio_run(s, BAR + 3 * BEAT);
    assert_true(studio_right(s, BAR - 1) == 0.125F && studio_right(s, BAR) == 1.125F);
    assert_int_equal(studio_event(s, SEGUE_EVENT_PLAY, 0)->frame, BAR);
    studio_play(s, "sound/hit", OPTIONS(.on = SEGUE_ON_BAR));
    assert_ok(segue_stop_music(s->engine, 0));
    studio_run(s, s->frames + TICK);
    assert_levels(s, s->frames - TICK + SETTLED, s->frames, 0, 1);
    studio_destroy(s);
}

TEST(a_section_that_cannot_be_read_ends_the_cue_and_makes_its_handle_stale) {
    studio *s = start_cue((cue_spec){0});
    segue_music play = studio_music(s).music;
    atomic_store(&project_file(s->project, "audio/cue-b-0")->broken, true);
    ask_at(s, 1280, "b");
    studio_run(s, BEAT);
    assert_contains(studio_event(s, SEGUE_EVENT_MUSIC_END, 0)->message, "audio/cue-b-0");
    studio_request(s, "music/cue", false);
    assert_status(segue_set_music_state(s->engine, play, "c"), SEGUE_STALE);
    studio_destroy(s);
}

TEST(a_muted_layer_falls_silent_at_once_and_keeps_its_place) {
    studio *s = start_cue((cue_spec){.layers = 2});
    assert_ok(segue_mute_music_layer(s->engine, SEGUE_CURRENT_MUSIC, "a", "0", true));
    studio_run(s, TICK);
    assert_levels(s, 0, TICK, 0, 0.5F);
    assert_ok(segue_mute_music_layer(s->engine, SEGUE_CURRENT_MUSIC, "a", "0", false));
    studio_run(s, BEAT);
    assert_int_equal(tagged_frame(studio_left(s, BEAT - 1)), BEAT - 1);
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_is_shown_while_pending_and_cuts_on_its_bar),
        cmocka_unit_test(a_request_replaces_the_pending_one_until_the_look_ahead),
        cmocka_unit_test(a_state_asked_for_before_the_start_picks_the_first_section),
        cmocka_unit_test(a_state_picks_the_first_section_however_soon_the_streams_are_full),
        cmocka_unit_test(a_state_that_is_set_while_a_cue_waits_its_turn_picks_the_first_section),
        cmocka_unit_test(a_slow_section_that_keeps_position_is_deferred_and_then_entered_in_step),
        cmocka_unit_test(a_third_section_waits_for_the_first_to_fade),
        cmocka_unit_test(an_intensity_set_every_tick_still_lands_on_each_beat),
        cmocka_unit_test(stingers_keep_to_their_overlap_and_outlast_the_games_pause),
        cmocka_unit_test(a_cancelled_change_takes_its_stinger_and_streams_with_it),
        cmocka_unit_test(a_sound_waits_for_the_bar_but_not_for_music_that_has_stopped),
        cmocka_unit_test(a_section_that_cannot_be_read_ends_the_cue_and_makes_its_handle_stale),
        cmocka_unit_test(a_muted_layer_falls_silent_at_once_and_keeps_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
