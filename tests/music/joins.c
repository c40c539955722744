/* How sections are joined: tails, pickups, bridges, playlists and endings, to the frame and under a slow disk. */
#include "score.h"

#include <stdio.h>

#include <math.h>

/* Frame numbers here are small products of constants. */
/* NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result) */

static void stall(const studio *s, const char *id, bool stalled) {
    atomic_store(&project_file(s->project, id)->stalled, stalled);
}

TEST(a_tail_longer_than_its_loop_rings_under_several_passes_and_holds_no_change_back) {
    enum { A = 3 * BAR + 100 };
    studio *s = score_create();
    score_stem(s, "a", A);
    score_stem(s, "b", BAR);
    score_stem(s, "c", BAR);
    score_start(s, PART("a", 1, ", 'tail': true") "," PART("b", 1, "") "," PART("c", 1, ""), CUT);
    ask_at(s, 4 * BAR + BEAT, "b");
    ask_at(s, 5 * BAR + BEAT, "c");
    studio_run(s, 8 * BAR);
    ASSERT_SUM(s, 0, 8 * BAR, {"a", 0, 0, A}, {"a", BAR, 0, A}, {"a", 2 * BAR, 0, A}, {"a", 3 * BAR, 0, A},
               {"a", 4 * BAR, 0, A}, {"b", 5 * BAR, 0, BAR}, {"c", 6 * BAR, 0, BAR}, {"c", 7 * BAR, 0, BAR});
    assert_int_equal(studio_event(s, SEGUE_EVENT_TAIL, 4)->number, A - BAR);
    assert_true(studio_count(s, SEGUE_EVENT_DEFERRED) == 0 && studio_stats(s).streams == 1);
    studio_destroy(s);
}

TEST(leaving_in_mid_loop_fades_the_tails_too) {
    studio *s = score_create();
    score_stem(s, "a", 2 * BAR - 10);
    score_stem(s, "b", BAR);
    score_start(s, PART("a", 1, ", 'tail': true") "," PART("b", 1, ""),
                "'transitions': [{'on': 'beat', 'fade_out_ms': 10}]");
    ask_at(s, BAR + TICK, "b");
    studio_run(s, 2 * BAR);
    ASSERT_SUM(s, BAR + BEAT + 480, 2 * BAR, {"b", BAR + BEAT, 0, BAR});
    studio_destroy(s);
}

TEST(a_cue_begins_with_its_pickup_and_enters_its_section_on_the_bar_line) {
    studio *s = score_create();
    score_stem(s, "a", BEAT / 2 + BAR);
    score_start(s, PART("a", 1, ", 'pickup_beats': 0.5"), CUT);
    studio_run(s, TICK);
    assert_int_equal(studio_music(s).bar, 0);
    studio_run(s, 2 * BAR);
    ASSERT_SUM(s, 0, 2 * BAR, {"a", 0, 0, BEAT / 2 + BAR}, {"a", BEAT / 2 + BAR, BEAT / 2, BAR + BEAT / 2});
    assert_entered(s, 0, "a", BEAT / 2);
    assert_true(studio_event(s, SEGUE_EVENT_BEAT, 0)->frame == BEAT / 2 && studio_music(s).pass == 2);
    assert_int_equal(studio_event(s, SEGUE_EVENT_PICKUP, 0)->number, BEAT / 2);
    studio_destroy(s);
}

TEST(a_cue_enters_the_section_whose_pickup_it_began_with) {
    studio *s = score_create();
    score_stem(s, "a", 2 * BEAT + BAR);
    score_stem(s, "b", BAR);
    score_start(s, PART("a", 1, ", 'pickup_beats': 2") "," PART("b", 1, ""), CUT);
    ask_at(s, TICK, "b");
    studio_run(s, 2 * BAR);
    assert_entered(s, 0, "a", 2 * BEAT);
    assert_entered(s, 1, "b", 2 * BEAT + BAR);
    assert_int_equal(studio_count(s, SEGUE_EVENT_DEFERRED), 0);
    studio_destroy(s);
}

TEST(a_pickup_commits_its_change_a_look_ahead_before_it_sounds) {
    for (size_t late = 0; late < 2; late++) {
        studio *s = score_create();
        score_stem(s, "a", BAR);
        score_stem(s, "b", BEAT + BAR);
        score_start(s, PART("a", 1, "") "," PART("b", 1, ", 'pickup_beats': 1"), CUT);
        ask_at(s, TICK, "b");
        ask_at(s, BAR - BEAT - LOOK_AHEAD - 128 + 256 * late, "a");
        studio_run(s, 2 * BAR + TICK);
        assert_int_equal(studio_count(s, SEGUE_EVENT_SECTION), late ? 3 : 1);
        ASSERT_SUM(s, 0, BAR, {"a", 0, 0, BAR}, {"b", BAR - BEAT, 0, late * BEAT});
        studio_destroy(s);
    }
}

static studio *start_bridged(void) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "b", BAR + BAR);
    score_stem(s, "c", BAR);
    score_stem(s, "fill", BEAT + BAR + 500);
    score_start(s,
                PART("a", 1, "") "," PART("b", 1, ", 'pickup_beats': 4") "," PART("c", 1, "") "," PART(
                    "fill", 1, ", 'pickup_beats': 1, 'tail': true"),
                "'transitions': [{'fade_out_ms': 0}, {'from': 'a', 'via': 'fill', 'fade_out_ms': 0}]");
    return s;
}

TEST(a_bridge_and_its_destination_have_their_pickups) {
    studio *s = start_bridged();
    ask_at(s, TICK, "b");
    studio_run(s, BEAT);
    assert_string_equal(studio_music(s).next_via, "fill");
    studio_run(s, 3 * BAR);
    ASSERT_SUM(s, 0, 3 * BAR, {"a", 0, 0, BAR}, {"fill", BAR - BEAT, 0, BEAT + BAR + 500}, {"b", BAR, 0, 2 * BAR});
    assert_entered(s, 1, "fill", BAR);
    assert_entered(s, 2, "b", 2 * BAR);
    studio_destroy(s);
}

TEST(a_request_on_a_bridge_replaces_its_destination) {
    studio *s = start_bridged();
    ask_at(s, TICK, "c");
    ask_at(s, BAR + BEAT, "a");
    studio_run(s, 4 * BAR);
    assert_entered(s, 2, "a", 2 * BAR);
    assert_true(studio_count(s, SEGUE_EVENT_SECTION) == 3 && studio_stats(s).streams == 1);
    studio_destroy(s);
}

TEST(a_bridge_waits_until_its_destination_is_ready) {
    studio *s = start_bridged();
    stall(s, "audio/c", true);
    ask_at(s, TICK, "c");
    studio_run(s, BAR + BEAT);
    stall(s, "audio/c", false);
    studio_run(s, 4 * BAR);
    assert_entered(s, 1, "fill", 2 * BAR);
    assert_entered(s, 2, "c", 3 * BAR);
    assert_int_equal(studio_count(s, SEGUE_EVENT_STARVED), 0);
    studio_destroy(s);
}

static studio *create_playlist(void) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "b", BEAT + BAR);
    score_stem(s, "c", BAR);
    return s;
}

#define PLAYLIST                                                                                                       \
    PART("a", 1, ", 'passes': 2, 'next': ['b']") "," PART("b", 1, ", 'pickup_beats': 1") "," PART("c", 1, "")

TEST(a_missing_successor_holds_the_cue_before_its_pickup) {
    studio *s = create_playlist();
    score_start(s, PLAYLIST, CUT);
    stall(s, "audio/b", true);
    studio_run(s, 3 * BAR);
    stall(s, "audio/b", false);
    studio_run(s, 5 * BAR);
    size_t held = studio_stats(s).starved_frames;
    assert_entered(s, 1, "b", 2 * BAR + held);
    ASSERT_SUM(s, 2 * BAR - BEAT + held + 256, 3 * BAR + held, {"a", BAR + held, 0, BAR},
               {"b", 2 * BAR - BEAT + held, 0, BEAT + BAR});
    studio_destroy(s);
}

TEST(a_change_outranks_the_successor_until_that_is_committed) {
    for (size_t late = 0; late < 2; late++) {
        studio *s = create_playlist();
        score_start(s, PLAYLIST, CUT);
        ask_at(s, 2 * BAR - BEAT - LOOK_AHEAD - 128 + 256 * late, "c");
        studio_run(s, 4 * BAR);
        ASSERT_SUM(s, BAR, 3 * BAR, {"a", BAR, 0, BAR}, {"b", 2 * BAR - BEAT, 0, late * (BEAT + BAR)},
                   {"c", (2 + late) * BAR, 0, BAR});
        assert_entered(s, 1 + late, "c", (2 + late) * BAR);
        studio_destroy(s);
    }
}

TEST(takes_never_repeat_from_one_visit_to_the_next_and_may_differ_in_form) {
    studio *s = score_create();
    float *mono = must_allocate(sizeof(float[BAR / 2]));
    for (size_t frame = 0; frame < BAR / 2; frame++) {
        mono[frame] = 0.5F;
    }
    project_source(s->project, "x", mono, BAR / 2, 1, SECOND / 2);
    project_level(s->project, "y", BAR, 0.25F, 0);
    project_level(s->project, "z", BAR / 4, 0.125F, 0);
    score_start(s,
                "{'name': 'a', 'loop': {'bars': 1}, 'passes': 2, 'next': ['a'], 'layers': [{'name': 'tune', 'source': "
                "['audio/x', 'audio/y', 'audio/z']}]}",
                CUT);
    studio_run(s, 30 * BAR);
    for (size_t pass = 1; pass < 30; pass++) {
        float level = studio_left(s, pass * BAR + 1000);
        assert_true(fabsf(level - studio_left(s, pass * BAR - BAR + 1000)) > 0.05F);
        assert_near(studio_left(s, pass * BAR + BAR / 2), level == 0.125F ? 0 : level, 1e-4);
        assert_near(studio_right(s, pass * BAR + 1000), level > 0.3F ? 0.5 * sqrt(0.5) : 0, 1e-4);
    }
    studio_destroy(s);
}

static studio *start_ending(void) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "end", 6 * BAR + BEAT);
    score_stem(s, "other", BAR);
    project_track(s->project, "other", 0, 0);
    score_start(s, PART("end", 5, ", 'tail': true, 'passes': 1") "," PART("a", 1, ""), CUT);
    studio_run(s, TICK);
    return s;
}

TEST(queued_music_starts_on_an_endings_last_bar_line_under_its_tail) {
    studio *s = start_ending();
    studio_request(s, "music/other", false);
    studio_run(s, 7 * BAR);
    ASSERT_SUM(s, 0, 7 * BAR, {"end", 0, 0, 6 * BAR + BEAT}, {"other", 5 * BAR, 0, BAR});
    const segue_event *end = studio_event(s, SEGUE_EVENT_MUSIC_END, 1);
    assert_true(end->frame == 6 * BAR + BEAT && end->reason == SEGUE_REASON_FINISHED);
    assert_int_equal(studio_count(s, SEGUE_EVENT_BEAT), 20);
    studio_destroy(s);
}

TEST(a_cue_that_is_asked_for_under_its_last_tail_begins_again) {
    enum { ASKED = 960 * 128 };
    studio *s = start_ending();
    studio_run(s, ASKED);
    studio_request(s, "music/cue", false);
    studio_run(s, 7 * BAR);
    ASSERT_SUM(s, 0, 7 * BAR, {"end", 0, 0, 6 * BAR + BEAT}, {"end", ASKED, 0, 6 * BAR});
    assert_int_equal(studio_event(s, SEGUE_EVENT_MUSIC_END, 0)->reason, SEGUE_REASON_FINISHED);
    assert_string_equal(studio_music(s).section, "end");
    studio_destroy(s);
}

TEST(an_ending_answers_until_its_last_bar_line) {
    static const size_t asked[] = {5 * BAR - BEAT, 5 * BAR - TICK, 5 * BAR + TICK};
    for (size_t i = 0; i < 3; i++) {
        studio *s = start_ending();
        studio_run(s, asked[i]);
        assert_int_equal(segue_set_music_state(s->engine, SEGUE_CURRENT_MUSIC, "a"),
                         i < 2 ? SEGUE_OK : SEGUE_NOT_FOUND);
        assert_int_equal(s->log.bytes && strstr(s->log.bytes, "too late for the state \"a\""), i == 2);
        assert_string_equal(studio_music(s).state, i < 2 ? "a" : "end");
        studio_run(s, 7 * BAR);
        assert_int_equal(studio_count(s, SEGUE_EVENT_MUSIC_END), i == 2);
        if (i < 2) {
            assert_entered(s, 1, "a", (5 + i) * BAR);
        }
        studio_destroy(s);
    }
}

TEST(a_section_resumes_on_the_bar_line_where_it_was_left_with_no_pickup) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "b", BEAT + 3 * BAR);
    score_start(s, PART("a", 1, "") "," PART("b", 3, ", 'pickup_beats': 1"),
                "'transitions': [{'entry': 'resume', 'fade_out_ms': 0}]");
    ask_at(s, TICK, "b");
    ask_at(s, 2 * BAR + TICK, "a");
    ask_at(s, 3 * BAR + TICK, "b");
    studio_run(s, 6 * BAR);
    ASSERT_SUM(s, 0, 6 * BAR, {"a", 0, 0, BAR}, {"b", BAR - BEAT, 0, BEAT + 2 * BAR}, {"a", 3 * BAR, 0, BAR},
               {"b", 4 * BAR, BEAT + 2 * BAR, BEAT + 3 * BAR}, {"b", 5 * BAR, BEAT, BEAT + BAR});
    studio_destroy(s);
}

TEST(the_same_position_in_a_shorter_bar_is_its_next_bar_line) {
    studio *s = score_create();
    score_stem(s, "a", 2 * BAR);
    score_stem(s, "b", 6 * BEAT + 700);
    score_start(s, PART("a", 2, "") "," PART("b", 2, ", 'meter': {'numerator': 3}, 'tail': true"),
                "'transitions': [{'on': 'beat', 'entry': 'same_position', 'fade_out_ms': 0}]");
    ask_at(s, 2 * BAR + 2 * BEAT + TICK, "b");
    studio_run(s, 4 * BAR);
    ASSERT_SUM(s, 2 * BAR + 3 * BEAT, 4 * BAR, {"b", 2 * BAR + 3 * BEAT, 3 * BEAT, 6 * BEAT + 700},
               {"b", 2 * BAR + 6 * BEAT, 0, 6 * BEAT});
    studio_destroy(s);
}

TEST(a_stinger_leads_in_and_suits_the_section_and_the_cues_bus) {
    static const char sound[] = "{\"version\": 1, \"id\": \"sound/hit\", \"variations\": [\"audio/hit\"]}";
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "b", BAR);
    project_level(s->project, "hit", 100, 0, 0.5F);
    project_put(s->project, "sound/hit", "sound", sound, strlen(sound));
    score_start(s, PART("a", 1, "") "," PART("b", 1, ", 'tempo': {'numerator': 960}"),
                "'transitions': [{'stinger': 'hit'}], 'stingers': [{'name': 'hit', 'sound': 'sound/hit', "
                "'pickup_beats': 1, 'by_section': [{'section': 'b', 'stinger': 'swell'}]}, {'name': 'swell', "
                "'sound': 'sound/hit', 'on': 'bar', 'pickup_beats': 0.5}]");
    assert_ok(segue_set_volume(s->engine, "sfx", 0));
    ask_at(s, TICK, "b");
    studio_run(s, BAR + TICK);
    assert_ok(segue_play_music_stinger(s->engine, SEGUE_CURRENT_MUSIC, "hit"));
    studio_run(s, 2 * BAR);
    assert_true(studio_right(s, BAR - BEAT - 1) == 0 && studio_right(s, BAR - BEAT) == 0.5F);
    assert_string_equal(studio_event(s, SEGUE_EVENT_STINGER, 1)->name, "swell");
    assert_int_equal(studio_event(s, SEGUE_EVENT_STINGER, 1)->frame, BAR + BAR / 2 - BEAT / 4);
    studio_destroy(s);
}

TEST(markers_are_events_on_each_pass_and_without_them_the_loops_end_serves) {
    studio *s = score_create();
    score_stem(s, "a", 2 * BAR);
    score_stem(s, "b", 2 * BAR);
    score_start(s, PART("a", 2, ", 'markers': [{'name': 'hit', 'bar': 1, 'beat': 2}]") "," PART("b", 2, ""),
                "'transitions': [{'on': 'marker', 'fade_out_ms': 0}]");
    ask_at(s, BAR, "b");
    ask_at(s, 2 * BAR + 2 * BEAT, "a");
    studio_run(s, 4 * BAR + BEAT + TICK);
    assert_entered(s, 1, "b", 2 * BAR + BEAT);
    assert_entered(s, 2, "a", 4 * BAR + BEAT);
    assert_int_equal(studio_event(s, SEGUE_EVENT_MARKER, 1)->frame, 2 * BAR + BEAT);
    assert_string_equal(studio_event(s, SEGUE_EVENT_MARKER, 0)->name, "hit");
    studio_destroy(s);
}

TEST(a_layer_follows_a_parameter) {
    studio *s = score_create();
    project_level(s->project, "a", BAR, 0.5F, 0);
    score_start(s,
                "{'name': 'a', 'loop': {'bars': 1}, 'layers': [{'name': 'all', 'source': 'audio/a', 'curves': "
                "[{'parameter': 'danger', 'target': 'gain', 'points': [[0, 0.25], [1, 1]]}]}]}",
                CUT);
    studio_run(s, BEAT);
    assert_ok(segue_set_parameter(s->engine, "danger", 1, NULL));
    studio_run(s, BAR);
    assert_levels(s, 0, BEAT, 0.125F, 0);
    assert_true(studio_left(s, BEAT + 128) > 0.125F && studio_left(s, BEAT + 128) < 0.5F);
    assert_levels(s, BEAT + SETTLED, BAR, 0.5F, 0);
    studio_destroy(s);
}

TEST(a_change_that_misses_an_endings_last_bar_line_takes_the_next_even_past_the_tail) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "end", BAR + BEAT);
    score_start(s, PART("end", 1, ", 'tail': true, 'passes': 1") "," PART("a", 1, ""), CUT);
    ask_at(s, BAR - TICK, "a");
    studio_run(s, 3 * BAR);
    ASSERT_SUM(s, 0, 3 * BAR, {"end", 0, 0, BAR + BEAT}, {"a", 2 * BAR, 0, BAR});
    studio_destroy(s);
}

TEST(a_playlist_resumes_in_its_states_section_with_all_its_passes) {
    studio *s = score_create();
    score_stem(s, "a", BAR);
    score_stem(s, "b", BAR);
    score_stem(s, "c", BAR);
    score_start(s, PART("a", 1, ", 'passes': 2, 'next': ['b']") "," PART("b", 1, "") "," PART("c", 1, ""),
                "'transitions': [{'entry': 'resume', 'fade_out_ms': 0}]");
    ask_at(s, 2 * BAR + TICK, "c");
    ask_at(s, 3 * BAR + TICK, "a");
    ask_at(s, 4 * BAR + TICK, "c");
    ask_at(s, 5 * BAR + TICK, "a");
    studio_run(s, 9 * BAR);
    assert_entered(s, 3, "a", 4 * BAR);
    assert_entered(s, 5, "a", 6 * BAR);
    assert_entered(s, 6, "b", 8 * BAR);
    studio_destroy(s);
}

TEST(the_log_names_the_take_that_is_heard) {
    studio *s = score_create();
    for (const char *name = "xyzb"; *name; name++) {
        score_stem(s, (char[]){*name, 0}, 2 * BAR);
    }
    score_start(s,
                "{'name': 'a', 'loop': {'bars': 2}, 'layers': [{'name': 'tune', 'source': ['audio/x', 'audio/y', "
                "'audio/z']}]}," PART("b", 1, ""),
                "'transitions': [{'entry': 'resume', 'fade_out_ms': 0}]");
    assert_ok(segue_set_log_level(s->engine, "music", SEGUE_LOG_INFO));
    ask_at(s, 4 * BAR + TICK, "b");
    ask_at(s, 5 * BAR + TICK, "a");
    studio_run(s, 10 * BAR);
    static const size_t begins[] = {2 * BAR, 4 * BAR, 6 * BAR, 7 * BAR, 9 * BAR};
    for (size_t i = 0; i < sizeof begins / sizeof *begins; i++) {
        char words[128];
        snprintf(words, sizeof words, "take frame=%u music=music/cue section=a layer=tune source=audio/",
                 (unsigned)begins[i]);
        assert_contains(s->log.bytes, words);
        const char take[] = {strstr(s->log.bytes, words)[strlen(words)], 0};
        const segue_event *event = studio_event(s, SEGUE_EVENT_TAKE, i + 1);
        assert_true(event->frame == begins[i] && event->name[strlen("audio/")] == *take);
        assert_string_equal(event->section, "a");
        assert_string_equal(event->layer, "tune");
        ASSERT_SUM(s, begins[i] + BEAT, begins[i] + BAR, {take, begins[i], i == 2 ? BAR : 0, 2 * BAR});
    }
    studio_destroy(s);
}

/* NOLINTEND(bugprone-implicit-widening-of-multiplication-result) */

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_that_misses_an_endings_last_bar_line_takes_the_next_even_past_the_tail),
        cmocka_unit_test(a_playlist_resumes_in_its_states_section_with_all_its_passes),
        cmocka_unit_test(the_log_names_the_take_that_is_heard),
        cmocka_unit_test(a_tail_longer_than_its_loop_rings_under_several_passes_and_holds_no_change_back),
        cmocka_unit_test(leaving_in_mid_loop_fades_the_tails_too),
        cmocka_unit_test(a_cue_begins_with_its_pickup_and_enters_its_section_on_the_bar_line),
        cmocka_unit_test(a_pickup_commits_its_change_a_look_ahead_before_it_sounds),
        cmocka_unit_test(a_bridge_and_its_destination_have_their_pickups),
        cmocka_unit_test(a_request_on_a_bridge_replaces_its_destination),
        cmocka_unit_test(a_bridge_waits_until_its_destination_is_ready),
        cmocka_unit_test(a_missing_successor_holds_the_cue_before_its_pickup),
        cmocka_unit_test(a_change_outranks_the_successor_until_that_is_committed),
        cmocka_unit_test(takes_never_repeat_from_one_visit_to_the_next_and_may_differ_in_form),
        cmocka_unit_test(queued_music_starts_on_an_endings_last_bar_line_under_its_tail),
        cmocka_unit_test(a_cue_that_is_asked_for_under_its_last_tail_begins_again),
        cmocka_unit_test(a_cue_enters_the_section_whose_pickup_it_began_with),
        cmocka_unit_test(an_ending_answers_until_its_last_bar_line),
        cmocka_unit_test(a_section_resumes_on_the_bar_line_where_it_was_left_with_no_pickup),
        cmocka_unit_test(the_same_position_in_a_shorter_bar_is_its_next_bar_line),
        cmocka_unit_test(a_stinger_leads_in_and_suits_the_section_and_the_cues_bus),
        cmocka_unit_test(markers_are_events_on_each_pass_and_without_them_the_loops_end_serves),
        cmocka_unit_test(a_layer_follows_a_parameter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
