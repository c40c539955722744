/* Which variations a play picks, how it varies them, and repeats. */
#include "base/numbers.h"
#include "support/sounds.h"
#include "support/studio.h"

enum { GAP = 256, BLIPS = 4, SLOWLY = 480 };

#define ALL_BLIPS "'variations': ['audio/1', 'audio/2', 'audio/3', 'audio/4']"

/* The sources "1" to "4" are short, and their levels are as many eighths. */
static studio *create(void) {
    studio *s = studio_create((profile_spec){0});
    for (int blip = 1; blip <= BLIPS; blip++) {
        project_level(s->project, (char[]){(char)('0' + blip), '\0'}, 100, (float)blip / 8, (float)blip / 8);
    }
    return s;
}

static int blip_at(const studio *s, size_t frame) {
    return (int)lroundf(8 * studio_left(s, frame + 50));
}

static int play_blip(studio *s, const char *id, segue_play_options options) {
    studio_play(s, id, options);
    studio_run(s, s->frames + GAP);
    return blip_at(s, s->frames - GAP);
}

static void assert_shuffled(const int *heard, size_t count) {
    unsigned orders_seen[1 << 2 * BLIPS] = {0};
    unsigned orders = 0;
    for (size_t round = 0; round < count; round += BLIPS) {
        unsigned blips = 0;
        unsigned order = 0;
        for (size_t i = round; i < round + BLIPS; i++) {
            assert_true(heard[i] > 0 && (i == 0 || heard[i] != heard[i - 1]));
            blips |= 1U << heard[i];
            order = order * BLIPS + (unsigned)heard[i] - 1;
        }
        assert_int_equal(blips, 0x1E);
        orders += orders_seen[order]++ == 0;
    }
    assert_true(orders > 12);
}

TEST(a_shuffle_has_one_round_wherever_it_is_played_and_its_seeds_replay_it) {
    int heard[400];
    studio *s = create();
    project_sound_of(s->project, "a", "'pick': 'shuffle', " ALL_BLIPS);
    project_sound_of(s->project, "outer", "'pick': 'sequence', 'variations': ['sound/a', 'sound/a']");
    studio_open(s);
    for (size_t i = 0; i < SG_COUNT(heard); i++) {
        heard[i] = play_blip(s, i % 3 ? "sound/a" : "sound/outer", OPTIONS(.owner = 1));
    }
    assert_shuffled(heard, SG_COUNT(heard));
    for (size_t i = 0; i < SG_COUNT(heard); i++) {
        segue_event first = *studio_event(s, SEGUE_EVENT_PLAY, i);
        assert_int_equal(play_blip(s, first.id, OPTIONS(.seed = first.seed)), heard[i]);
    }
    studio_destroy(s);
}

TEST(a_sequence_goes_in_turn_and_a_seed_bypasses_it) {
    studio *s = create();
    unsigned seeded = 0;
    project_sound_of(s->project, "a", "'pick': 'sequence', " ALL_BLIPS);
    studio_open(s);
    for (uint64_t i = 0; i < 40; i++) {
        assert_int_equal(play_blip(s, "sound/a", OPTIONS(.owner = 1)), 1 + i % BLIPS);
        seeded |= 1U << play_blip(s, "sound/a", OPTIONS(.seed = i + 1));
    }
    assert_int_equal(seeded, 0x1E);
    studio_destroy(s);
}

TEST(a_sequence_gives_all_its_items_to_plays_under_two_conditions) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     "'pick': 'sequence', 'variations': [{'source': 'audio/1', 'when': {'surface': 'grass'}},"
                     "{'source': 'audio/2', 'when': {'surface': 'grass'}}, {'source': 'audio/3', 'when': {'surface': "
                     "'snow'}}, {'source': 'audio/4', 'when': {'surface': 'snow'}}]");
    studio_open(s);
    for (int i = 0; i < 12; i++) {
        assert_ok(segue_set_parameter(s->engine, "surface", (float)(i % 2), NULL));
        assert_int_equal(play_blip(s, "sound/a", OPTIONS(.owner = 1)), 1 + i % 2 * 2 + i / 2 % 2);
    }
    studio_destroy(s);
}

TEST(the_last_of_as_many_rounds_as_a_play_may_have_keeps_its_order) {
    studio *s = create();
    project_level(s->project, "0", 100, 0, 0);
    project_sound_of(s->project, "four", "'pick': 'shuffle', 'variations': ['audio/0','audio/0','audio/0','audio/0']");
    project_sound_of(s->project, "three", "'pick': 'all', 'variations': ['sound/four', 'sound/four', 'sound/four']");
    project_sound_of(s->project, "last", "'pick': 'sequence', " ALL_BLIPS);
    project_sound_of(s->project, "a",
                     "'pick': 'all', 'variations': ['sound/three', 'sound/three', 'sound/three', 'sound/three', "
                     "'sound/three', 'sound/three', 'sound/three', 'sound/last']");
    studio_open(s);
    for (int i = 0; i < 12; i++) {
        assert_int_equal(play_blip(s, "sound/a", OPTIONS(.owner = 1)), 1 + i % BLIPS);
    }
    studio_destroy(s);
}

TEST(weights_set_the_odds) {
    studio *s = create();
    int heavy = 0;
    project_sound_of(s->project, "a", "'variations': ['audio/1', {'source': 'audio/2', 'weight': 3}]");
    studio_open(s);
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        heavy += play_blip(s, "sound/a", OPTIONS(.seed = seed)) == 2;
    }
    assert_in_range(heavy, 1440, 1560);
    studio_destroy(s);
}

TEST(an_item_holds_within_its_range_and_otherwise_the_play_is_refused) {
    studio *s = create();
    project_sound_of(s->project, "far", "'variations': [{'source': 'audio/2', 'when': {'distance': [5, 9]}}]");
    project_sound_of(s->project, "a",
                     "'variations': [{'source': 'audio/1', 'when': {'distance': [0, 2]}}, 'sound/far']");
    studio_open(s);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(play_blip(s, "sound/a", OPTIONS(.position = {2, 0, 0})), 1);
        assert_int_equal(play_blip(s, "sound/a", OPTIONS(.position = {5, 0, 0})), 2);
    }
    assert_status(segue_play(s->engine, "sound/a", &OPTIONS(.position = {3, 0, 0}), NULL), SEGUE_NO_MATCH);
    assert_int_equal(studio_stats(s).voices, 0);
    studio_destroy(s);
}

TEST(random_gains_fill_their_range_and_multiply_through_sounds) {
    studio *s = create();
    float least = 1;
    float most = 0;
    project_sound_of(s->project, "inner", "'gain': 0.5, 'random': {'gain_db': 6}, 'variations': ['audio/4']");
    project_sound_of(s->project, "a", "'gain': 2, 'variations': [{'source': 'sound/inner', 'gain': 0.5}]");
    studio_open(s);
    for (uint64_t seed = 1; seed <= 300; seed++) {
        play_blip(s, "sound/a", OPTIONS(.seed = seed));
        least = fminf(least, studio_left(s, s->frames - GAP));
        most = fmaxf(most, studio_left(s, s->frames - GAP));
    }
    assert_near(20 * log10f(most / 0.25F), 5.9, 0.101);
    assert_near(20 * log10f(least / 0.25F), -5.9, 0.101);
    studio_destroy(s);
}

TEST(a_repeat_keeps_its_time_and_its_shuffle_through_a_pause_and_while_virtual) {
    int heard[400];
    studio *s = create();
    project_sound_of(s->project, "inner", "'pick': 'shuffle', " ALL_BLIPS);
    project_sound_of(s->project, "a", "'repeat': {'min_ms': 10, 'max_ms': 10}, 'variations': ['sound/inner']");
    studio_open(s);
    assert_status(segue_play(s->engine, "sound/a", NULL, NULL), SEGUE_NEEDS_OWNER);
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.start_frame = 7));
    studio_run(s, SG_COUNT(heard) * SLOWLY);
    for (size_t i = 0; i < SG_COUNT(heard); i++) {
        heard[i] = blip_at(s, 7 + i * SLOWLY);
        assert_true(studio_left(s, 6 + i * SLOWLY) == 0 && studio_left(s, 7 + i * SLOWLY) > 0);
    }
    assert_shuffled(heard, SG_COUNT(heard));
    assert_ok(segue_set_voice_gain(s->engine, voice, 0));
    studio_run(s, 204800);
    assert_ok(segue_pause_voice(s->engine, voice, 0));
    studio_run(s, 204800 + 1280);
    assert_ok(segue_resume_voice(s->engine, voice, 0));
    assert_ok(segue_set_voice_gain(s->engine, voice, 1));
    studio_run(s, 220000);
    assert_true(studio_left(s, 1286 + 440 * SLOWLY) == 0 && studio_left(s, 1287 + 440 * SLOWLY) > 0);
    studio_destroy(s);
}

TEST(a_repeat_that_outruns_its_parts_fades_the_oldest_and_rings_out_on_release) {
    studio *s = create();
    project_level(s->project, "long", SECOND, 0.01F, 0.01F);
    project_sound_of(s->project, "a", "'repeat': {'min_ms': 10, 'max_ms': 10}, 'variations': ['audio/long']");
    studio_open(s);
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.seed = 1));
    studio_run(s, 200 * SLOWLY);
    assert_ok(segue_release_voice(s->engine, voice));
    studio_run(s, 4 * (size_t)SECOND);
    for (size_t frame = 1; frame < 200 * SLOWLY; frame++) {
        float step = studio_left(s, frame) - studio_left(s, frame - 1);
        assert_near(step, frame % SLOWLY ? 0 : 0.01, 0.01 / 200);
    }
    assert_near(studio_left(s, 199 * SLOWLY + 300), 0.62, 0.011);
    assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, 0)->frame, 199 * SLOWLY + SECOND);
    studio_destroy(s);
}

TEST(a_repeat_that_is_released_between_turns_ends_without_going_virtual) {
    studio *s = create();
    project_level(s->project, "short", 100, 0.5F, 0.5F);
    project_sound_of(s->project, "a", "'repeat': {'min_ms': 500}, 'variations': ['audio/short']");
    studio_open(s);
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.seed = 1));
    studio_run(s, SECOND / 4);
    assert_ok(segue_release_voice(s->engine, voice));
    studio_run(s, SECOND);
    assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, 0)->reason, SEGUE_REASON_FINISHED);
    assert_int_equal(studio_count(s, SEGUE_EVENT_VOICE_VIRTUAL), 0);
    studio_destroy(s);
}

TEST(a_repeat_has_room_for_turns_that_are_slowed_or_come_several_to_a_block) {
    static const char *const fields[] = {
        "'repeat': {'min_ms': 1}, 'variations': ['audio/short']",
        "'repeat': {'min_ms': 100}, 'variations': [{'source': 'audio/long', 'semitones': -12}], 'curves': "
        "[{'parameter': 'wind', 'target': 'semitones', 'points': [[0, -24], [1, 0]]}]"};
    static const double overlapping[] = {2, 8};
    for (size_t i = 0; i < SG_COUNT(fields); i++) {
        studio *s = create();
        project_level(s->project, "short", 96, 0.1F, 0.1F);
        project_level(s->project, "long", SECOND / 10, 0.1F, 0.1F);
        project_sound_of(s->project, "a", fields[i]);
        studio_open(s);
        studio_play(s, "sound/a", OPTIONS(.seed = 1));
        studio_run(s, 2 * (size_t)SECOND);
        for (size_t frame = SECOND; frame < s->frames; frame++) {
            if (frame % (SECOND / 10) < SECOND / 10 - 32) { /* a pitched turn's end rings, and its start does not */
                assert_near(studio_left(s, frame), 0.1 * overlapping[i], 0.02);
            }
        }
        studio_destroy(s);
    }
}

TEST(turns_are_scattered_within_the_radius) {
    studio *s = create();
    unsigned sides = 0;
    project_sound_of(s->project, "a",
                     "'spatial': {'mode': 'point', 'min_distance': 5, 'max_distance': 6}, "
                     "'repeat': {'min_ms': 10, 'max_ms': 10, 'radius': 5}, 'variations': ['audio/4']");
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.seed = 1));
    studio_run(s, 100 * SLOWLY);
    for (size_t frame = 50; frame < s->frames; frame += SLOWLY) {
        assert_near(hypotf(studio_left(s, frame), studio_right(s, frame)), 0.5, 1e-6);
        sides |= (studio_left(s, frame) < 0.2F) + 2U * (studio_right(s, frame) < 0.2F);
    }
    assert_int_equal(sides, 3);
    studio_destroy(s);
}

TEST(a_voice_follows_its_distance_and_its_age) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     "'loop': {'enabled': true}, 'variations': ['audio/4'], 'curves': ["
                     "{'parameter': 'distance', 'target': 'gain', 'points': [[0, 1], [10, 0]]},"
                     "{'parameter': 'age', 'target': 'gain', 'points': [[0.5, 1], [1.5, 0.5]]}]");
    studio_open(s);
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.position = {0, 5, 0}));
    studio_run(s, 2 * (size_t)SECOND);
    for (size_t frame = 0; frame < s->frames; frame++) {
        assert_near(studio_left(s, frame), 0.25 * fmax(0.5, fmin(1, 1.25 - (double)frame / SECOND / 2)), 2e-4);
    }
    assert_ok(segue_set_voice_position(s->engine, voice, (segue_vec3){0}));
    studio_run(s, 3 * (size_t)SECOND);
    assert_levels(s, 2 * SECOND + SETTLED, s->frames, 0.25F, 0.25F);
    studio_destroy(s);
}

TEST(a_reload_brings_new_numbers_to_a_sounding_voice_which_keeps_its_structure) {
    studio *s = create();
    project_sound_of(s->project, "inner", "'loop': {'enabled': true}, 'variations': ['audio/2']");
    project_sound_of(s->project, "a", "'pick': 'all', 'variations': ['sound/inner']");
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.seed = 1));
    for (int gain = 2; gain <= 4; gain++) {
        char fields[256];
        snprintf(fields, sizeof fields,
                 "'pick': 'all', 'variations': ['audio/1', {'source': 'sound/inner', 'gain': %d}]", gain);
        studio_run(s, s->frames + 12800);
        project_sound_of(s->project, "inner", "'gain': 0.75, 'loop': {'enabled': true}, 'variations': ['audio/3']");
        project_sound_of(s->project, "a", fields);
        assert_ok(segue_reload(s->engine, NULL));
        studio_run(s, s->frames + 12800);
        assert_levels(s, s->frames - 12800 + SETTLED, s->frames, 0.1875F * (float)gain, 0.1875F * (float)gain);
    }
    for (size_t frame = 1; frame < s->frames; frame++) {
        assert_near(studio_left(s, frame), studio_left(s, frame - 1), 0.001);
    }
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shuffle_has_one_round_wherever_it_is_played_and_its_seeds_replay_it),
        cmocka_unit_test(a_sequence_goes_in_turn_and_a_seed_bypasses_it),
        cmocka_unit_test(a_sequence_gives_all_its_items_to_plays_under_two_conditions),
        cmocka_unit_test(the_last_of_as_many_rounds_as_a_play_may_have_keeps_its_order),
        cmocka_unit_test(weights_set_the_odds),
        cmocka_unit_test(an_item_holds_within_its_range_and_otherwise_the_play_is_refused),
        cmocka_unit_test(random_gains_fill_their_range_and_multiply_through_sounds),
        cmocka_unit_test(a_repeat_keeps_its_time_and_its_shuffle_through_a_pause_and_while_virtual),
        cmocka_unit_test(a_repeat_that_outruns_its_parts_fades_the_oldest_and_rings_out_on_release),
        cmocka_unit_test(a_repeat_that_is_released_between_turns_ends_without_going_virtual),
        cmocka_unit_test(a_repeat_has_room_for_turns_that_are_slowed_or_come_several_to_a_block),
        cmocka_unit_test(turns_are_scattered_within_the_radius),
        cmocka_unit_test(a_voice_follows_its_distance_and_its_age),
        cmocka_unit_test(a_reload_brings_new_numbers_to_a_sounding_voice_which_keeps_its_structure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
