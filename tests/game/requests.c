/* The outbox, policy and owners. */
#include "support/studio.h"

static studio *open_with_sounds(uint32_t owners, uint32_t requests, uint32_t tick_rate) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "tick", 100, 0.125F, 0);
    project_level(s->project, "cry", 4000, 0, 0.25F);
    project_sound(s->project, "tick", (sound_spec){.second_source = "cry"});
    project_sound(s->project, "cry", (sound_spec){.point = true});
    project_sound(s->project, "hum", (sound_spec){.source = "tick", .loop_end = 100});
    project_sound(s->project, "cool", (sound_spec){.source = "tick", .cooldown_ms = 101, .group = "few"});
    project_sound(s->project, "alone", (sound_spec){.source = "cry", .suppress = true});
    s->config.owners = owners;
    s->config.requests = requests;
    s->config.tick_rate = tick_rate;
    studio_open(s);
    return s;
}

static segue_status post(const studio *s, const char *id, uint64_t number, segue_play_options options) {
    segue_sound sound;
    assert_ok(segue_find_sound(s->engine, id, &sound));
    return segue_post(s->engine, segue_current_world(s->engine), number, sound, &options);
}

static segue_status play(const studio *s, const char *id, uint64_t owner) {
    return segue_play(s->engine, id, &OPTIONS(.owner = owner), NULL);
}

static void assert_outcome(const studio *s, size_t nth, uint64_t number, segue_status status) {
    assert_int_equal(studio_event(s, SEGUE_EVENT_PLAY, nth)->number, number);
    assert_status(studio_event(s, SEGUE_EVENT_PLAY, nth)->status, status);
}

TEST(each_request_is_delivered_once_in_frames_with_no_tick_or_many) {
    static const uint64_t ticks_in_frame[] = {0, 5, 0, 0, 1, 3, 0};
    studio *s = open_with_sounds(0, 0, 60);
    uint64_t tick = 0;
    for (size_t frame = 0; frame < sizeof ticks_in_frame / sizeof *ticks_in_frame; frame++) {
        for (uint64_t i = 0; i < ticks_in_frame[frame]; i++) {
            assert_ok(post(s, "sound/tick", tick++, OPTIONS(.flags = 0)));
        }
        assert_ok(segue_update(s->engine, tick));
        studio_keep_events(s);
        assert_int_equal(studio_count(s, SEGUE_EVENT_PLAY), tick);
    }
    for (size_t number = 0; number < tick; number++) {
        assert_outcome(s, number, number, SEGUE_OK);
    }
    assert_int_equal(studio_stats(s).voices, 9);
    studio_destroy(s);
}

TEST(duplicate_and_stale_requests_make_no_voice) {
    static const uint64_t numbers[] = {7, 5, 7, 70000, 7, 69999, 5, UINT64_MAX, UINT64_MAX};
    static const bool is_new[] = {true, true, false, true, false, true, false, true, false};
    studio *s = open_with_sounds(0, 0, 60);
    for (size_t i = 0; i < sizeof is_new; i++) {
        assert_ok(post(s, "sound/tick", numbers[i], OPTIONS(.flags = 0)));
        assert_ok(studio_update(s));
        assert_outcome(s, i, numbers[i], is_new[i] ? SEGUE_OK : SEGUE_DUPLICATE);
    }
    assert_ok(post(s, "sound/tick", 8, OPTIONS(.flags = 0)));
    assert_ok(segue_restart_game(s->engine, false));
    assert_ok(post(s, "sound/tick", 7, OPTIONS(.flags = 0)));
    assert_ok(studio_update(s));
    assert_outcome(s, 9, 8, SEGUE_STALE);
    assert_outcome(s, 10, 7, SEGUE_OK);
    assert_true(studio_stats(s).voices == 6 && segue_count_refusals(s->engine, SEGUE_DUPLICATE) == 4);
    studio_destroy(s);
}

TEST(a_required_request_that_fails_is_an_error_and_the_rest_still_play) {
    studio *s = open_with_sounds(0, 2, 60);
    assert_ok(post(s, "sound/hum", 1, OPTIONS(.flags = SEGUE_PLAY_REQUIRED)));
    assert_ok(post(s, "sound/tick", 2, OPTIONS(.flags = 0)));
    assert_status(post(s, "sound/tick", 3, OPTIONS(.flags = 0)), SEGUE_QUEUE_FULL);
    assert_status(studio_update(s), SEGUE_NEEDS_OWNER);
    assert_contains(segue_last_error(s->engine), "sound/hum");
    assert_contains(s->log.bytes, "[voice] error: a required sound was refused");
    assert_outcome(s, 2, 2, SEGUE_OK);
    assert_ok(studio_update(s));
    studio_destroy(s);
}

TEST(a_cooldown_is_counted_in_the_games_ticks_for_each_owner) {
    studio *s = open_with_sounds(0, 0, 35);
    assert_ok(segue_update(s->engine, 1000));
    assert_ok(play(s, "sound/cool", 1));
    assert_ok(segue_update(s->engine, 1003));
    assert_status(play(s, "sound/cool", 1), SEGUE_COOLDOWN);
    assert_ok(play(s, "sound/cool", 2));
    assert_ok(segue_update(s->engine, 1004));
    assert_ok(play(s, "sound/cool", 1));
    assert_ok(segue_update(s->engine, 0));
    assert_ok(play(s, "sound/cool", 1));
    studio_destroy(s);
}

TEST(a_refusal_leaves_no_cooldown_or_owner) {
    studio *s = open_with_sounds(1, 0, 60);
    for (int i = 0; i < 4; i++) {
        studio_play(s, "sound/cool", OPTIONS(.flags = SEGUE_PLAY_ALWAYS));
    }
    assert_status(play(s, "sound/cool", 1), SEGUE_GROUP_FULL);
    assert_status(play(s, "sound/cool", 0), SEGUE_GROUP_FULL);
    studio_run(s, TICK);
    assert_ok(play(s, "sound/cool", 2));
    assert_ok(play(s, "sound/cool", 0));
    studio_destroy(s);
}

TEST(suppression_lasts_while_a_play_is_pending_or_sounding) {
    studio *s = open_with_sounds(0, 0, 60);
    studio_play(s, "sound/alone", OPTIONS(.start_frame = 2000));
    assert_status(play(s, "sound/alone", 0), SEGUE_ACTIVE);
    studio_run(s, 5600);
    assert_status(play(s, "sound/alone", 0), SEGUE_ACTIVE);
    studio_run(s, 6400);
    assert_ok(play(s, "sound/alone", 0));
    studio_destroy(s);
}

TEST(a_full_owner_table_is_a_status_until_nothing_refers_to_an_entry) {
    studio *s = open_with_sounds(3, 0, 60);
    assert_ok(play(s, "sound/hum", 7));
    assert_ok(play(s, "sound/cool", 7 + (1ULL << 63)));
    assert_ok(segue_move_owner(s->engine, 0, (segue_vec3){1, 0, 0}));
    studio_run(s, 6 * (size_t)TICK);
    assert_status(play(s, "sound/tick", 9), SEGUE_OWNERS_FULL);
    assert_status(segue_move_owner(s->engine, 9, (segue_vec3){0}), SEGUE_OWNERS_FULL);
    studio_run(s, 7 * (size_t)TICK);
    assert_ok(play(s, "sound/hum", 9));
    assert_status(play(s, "sound/hum", 10), SEGUE_OWNERS_FULL);
    assert_ok(segue_destroy_owner(s->engine, 0));
    assert_ok(play(s, "sound/hum", 10));
    studio_destroy(s);
}

TEST(owners_and_their_cooldowns_grow_with_the_game) {
    enum { OWNERS = 20000 };
    studio *s = open_with_sounds(0, 0, 60);
    assert_ok(play(s, "sound/cry", 1));
    for (uint64_t owner = 1; owner <= OWNERS; owner++) {
        assert_ok(segue_move_owner(s->engine, owner, (segue_vec3){1, 0, 0}));
    }
    studio_run(s, 4000);
    assert_levels(s, TICK + SETTLED, 4000, 0, 0.125F);
    float samples[2 * 256];
    assert_ok(segue_update(s->engine, 0));
    for (uint64_t owner = 1; owner <= OWNERS; owner++) {
        assert_ok(play(s, "sound/cool", owner));
        segue_render(s->engine, samples, 256);
        assert_ok(segue_update(s->engine, 0));
    }
    for (uint64_t owner = 1; owner <= OWNERS; owner++) {
        assert_status(play(s, "sound/cool", owner), SEGUE_COOLDOWN);
    }
    studio_destroy(s);
}

TEST(owners_that_come_and_go_take_no_more_memory) {
    studio *s = open_with_sounds(0, 0, 60);
    uint64_t before = studio_stats(s).memory_bytes;
    float samples[2 * 256];
    for (uint64_t owner = 1; owner <= 20000; owner++) {
        assert_ok(play(s, "sound/cool", owner));
        segue_render(s->engine, samples, 256);
        assert_ok(segue_update(s->engine, owner));
    }
    assert_true(studio_stats(s).memory_bytes <= before);
    studio_destroy(s);
}

TEST(offline_with_no_tick_rate_a_cooldown_follows_the_rendered_frames) {
    enum { COOLDOWN = 101 * SECOND / 1000 };
    studio *s = open_with_sounds(0, 0, 0);
    for (size_t round = 1; round <= 5; round++) {
        assert_ok(play(s, "sound/cool", 1));
        studio_run(s, round * COOLDOWN - 1);
        assert_status(play(s, "sound/cool", 1), SEGUE_COOLDOWN);
        studio_run(s, round * COOLDOWN);
    }
    studio_destroy(s);
}

TEST(a_destroyed_owners_loops_stop_and_its_one_shots_finish_where_it_was) {
    studio *s = open_with_sounds(0, 0, 60);
    assert_ok(play(s, "sound/hum", 1));
    assert_ok(play(s, "sound/cry", 1));
    studio_run(s, TICK);
    assert_ok(segue_move_owner(s->engine, 1, (segue_vec3){1, 0, 0}));
    assert_ok(post(s, "sound/hum", 1, OPTIONS(.owner = 1)));
    assert_ok(post(s, "sound/cry", 2, OPTIONS(.owner = 1)));
    assert_ok(segue_destroy_owner(s->engine, 1));
    studio_run(s, 4000);
    assert_levels(s, TICK + SETTLED, 4000, 0, 0.25F);
    assert_outcome(s, 2, 1, SEGUE_STALE);
    studio_destroy(s);
}

TEST(a_seed_picks_the_same_variation_on_every_platform) {
    char picked[17] = "";
    studio *s = open_with_sounds(0, 0, 60);
    for (uint64_t seed = 0; seed < 16; seed++) {
        studio_play(s, "sound/tick", OPTIONS(.seed = seed, .flags = SEGUE_PLAY_HAS_SEED));
        studio_keep_events(s);
        picked[seed] = studio_event(s, SEGUE_EVENT_PLAY, seed)->name[strlen("audio/")];
    }
    assert_string_equal(picked, "ccctttctccttcctc");
    studio_destroy(s);
}

TEST(voices_are_listed_by_index_while_they_come_and_go) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "hum", TICK, 0.01F, 0.01F);
    project_sound(s->project, "hum", (sound_spec){.loop_end = TICK});
    studio_open(s);
    segue_voice voices[16] = {{0}};
    size_t count = 0;
    uint64_t seed = 1;
    for (int step = 0; step < 100; step++) {
        segue_voice *voice = &voices[random_below(&seed, 16)];
        bool stops = segue_stop_voice(s->engine, *voice, 0) == SEGUE_OK;
        *voice = stops ? (segue_voice){0} : studio_play(s, "sound/hum", OPTIONS(.owner = 1));
        count = stops ? count - 1 : count + 1;
        studio_run(s, s->frames + TICK);
        segue_voice_info info = SEGUE_INIT(segue_voice_info);
        size_t index = random_below(&seed, 16);
        assert_int_equal(segue_inspect_voice(s->engine, index, &info), index < count);
    }
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_request_is_delivered_once_in_frames_with_no_tick_or_many),
        cmocka_unit_test(duplicate_and_stale_requests_make_no_voice),
        cmocka_unit_test(a_required_request_that_fails_is_an_error_and_the_rest_still_play),
        cmocka_unit_test(a_cooldown_is_counted_in_the_games_ticks_for_each_owner),
        cmocka_unit_test(a_refusal_leaves_no_cooldown_or_owner),
        cmocka_unit_test(suppression_lasts_while_a_play_is_pending_or_sounding),
        cmocka_unit_test(a_full_owner_table_is_a_status_until_nothing_refers_to_an_entry),
        cmocka_unit_test(owners_and_their_cooldowns_grow_with_the_game),
        cmocka_unit_test(owners_that_come_and_go_take_no_more_memory),
        cmocka_unit_test(offline_with_no_tick_rate_a_cooldown_follows_the_rendered_frames),
        cmocka_unit_test(a_destroyed_owners_loops_stop_and_its_one_shots_finish_where_it_was),
        cmocka_unit_test(a_seed_picks_the_same_variation_on_every_platform),
        cmocka_unit_test(voices_are_listed_by_index_while_they_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
