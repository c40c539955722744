/* Which voices are mixed, and what becomes of the rest. */
#include "base/numbers.h"
#include "support/studio.h"

#include <math.h>
#include <string.h>

static studio *open_with_sounds(profile_spec profile) {
    studio *s = studio_create(profile);
    project_level(s->project, "left", SECOND, 0.125F, 0);
    project_level(s->project, "right", SECOND, 0, 0.125F);
    project_source(s->project, "count", tagged_signal(1007, 0), 1007, 2, SECOND);
    project_sound(s->project, "left", (sound_spec){.group = "few"});
    project_sound(s->project, "right", (sound_spec){.group = "few"});
    project_sound(s->project, "alarm", (sound_spec){.source = "right", .group = "few", .priority = 7});
    project_sound(s->project, "count", (sound_spec){.group = "few", .loop_end = 1007});
    project_sound(s->project, "hum", (sound_spec){.source = "left", .loop_end = 100});
    project_sound(s->project, "far", (sound_spec){.source = "left", .point = true});
    studio_open(s);
    return s;
}

static segue_voice_state state_of(const studio *s, segue_voice voice) {
    segue_voice_info info = SEGUE_INIT(segue_voice_info);
    assert_ok(segue_get_voice_info(s->engine, voice, &info));
    return info.state;
}

static void play_and_expect(studio *s, const char *id, float left, float right) {
    studio_play(s, id, OPTIONS(.flags = 0));
    studio_run(s, s->frames + TICK);
    assert_levels(s, s->frames - TICK + SETTLED, s->frames, left, right);
}

TEST(the_newest_one_shot_steals_but_not_from_a_higher_priority) {
    studio *s = open_with_sounds((profile_spec){0});
    play_and_expect(s, "sound/right", 0, 0.125F);
    play_and_expect(s, "sound/left", 0.125F, 0);
    play_and_expect(s, "sound/alarm", 0, 0.125F);
    play_and_expect(s, "sound/left", 0, 0.125F);
    assert_int_equal(studio_count(s, SEGUE_EVENT_VOICE_END), 3);
    assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, 2)->reason, SEGUE_REASON_STOLEN);
    studio_destroy(s);
}

TEST(a_loop_that_loses_comes_back_where_it_would_have_been) {
    studio *s = open_with_sounds((profile_spec){0});
    segue_voice loop = studio_play(s, "sound/count", OPTIONS(.flags = 0));
    studio_run(s, TICK);
    play_and_expect(s, "sound/alarm", 0, 0.125F);
    assert_int_equal(state_of(s, loop), SEGUE_VOICE_LOST_TO_GROUP);
    studio_run(s, SECOND + 3 * TICK);
    assert_int_equal(state_of(s, loop), SEGUE_VOICE_AUDIBLE);
    assert_int_equal(tagged_frame(studio_left(s, s->frames - 1)), (s->frames - 1) % 1007);
    studio_destroy(s);
}

TEST(a_one_shot_that_is_too_quiet_ends_when_it_would_have) {
    studio *s = open_with_sounds((profile_spec){0});
    segue_play_options options = OPTIONS(.position = {50, 0, 0});
    options.rate = 2;
    segue_voice distant = studio_play(s, "sound/far", options);
    segue_voice muted = studio_play(s, "sound/left", OPTIONS(.flags = 0));
    studio_run(s, TICK);
    assert_int_equal(state_of(s, distant), SEGUE_VOICE_OUT_OF_RANGE);
    assert_ok(segue_set_volume(s->engine, "sfx", 0));
    studio_run(s, 3 * (size_t)TICK);
    assert_int_equal(state_of(s, muted), SEGUE_VOICE_BUS_MUTED);
    assert_int_equal(studio_stats(s).voices_virtual, 2);
    studio_run(s, SECOND);
    assert_in_range(studio_event(s, SEGUE_EVENT_VOICE_END, 0)->frame, SECOND / 2,
                    SECOND / 2 + 32); /* the filter drains */
    assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, 1)->reason, SEGUE_REASON_FINISHED);
    studio_destroy(s);
}

TEST(two_voices_of_about_one_loudness_do_not_swap) {
    studio *s = open_with_sounds((profile_spec){.audible = 1});
    segue_voice first = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    for (int tick = 0; tick < 20; tick++) {
        studio_run(s, s->frames + TICK);
        assert_ok(segue_set_voice_gain(s->engine, first, tick % 2 ? 0.9F : 1.1F));
    }
    assert_int_equal(state_of(s, first), SEGUE_VOICE_LOST_TO_LIMIT);
    assert_int_equal(studio_count(s, SEGUE_EVENT_VOICE_AUDIBLE), 0);
    assert_ok(segue_set_voice_gain(s->engine, first, 2));
    studio_run(s, s->frames + TICK);
    assert_int_equal(state_of(s, first), SEGUE_VOICE_AUDIBLE);
    studio_destroy(s);
}

TEST(exactly_the_loudest_of_many_are_mixed) {
    enum { VOICES = 200, AUDIBLE = 37 };
    studio *s = open_with_sounds((profile_spec){.voices = VOICES, .audible = AUDIBLE});
    segue_voice voices[VOICES];
    for (unsigned i = 0; i < VOICES; i++) {
        segue_play_options options = OPTIONS(.flags = 0);
        options.gain = (float)(1 + i * 77 % VOICES) / VOICES;
        voices[i] = studio_play(s, "sound/hum", options);
    }
    assert_status(segue_play(s->engine, "sound/left", NULL, NULL), SEGUE_VOICES_FULL);
    studio_run(s, TICK);
    for (unsigned i = 0; i < VOICES; i++) {
        assert_int_equal(state_of(s, voices[i]) == SEGUE_VOICE_AUDIBLE, i * 77 % VOICES >= VOICES - AUDIBLE);
    }
    studio_destroy(s);
}

/* Among the voices that the engine lists: the gain of the quietest that is mixed, and of the loudest that lost. */
typedef struct margin {
    float winner, loser;
} margin;

static margin margin_of(const studio *s, const char *group, segue_voice_state loss) {
    margin found = {.winner = 16};
    segue_voice_info info = SEGUE_INIT(segue_voice_info);
    for (size_t i = 0; segue_inspect_voice(s->engine, i, &info); i++) {
        if (!group || strcmp(info.group, group) == 0) {
            found.winner = info.state == SEGUE_VOICE_AUDIBLE ? fminf(found.winner, info.gain) : found.winner;
            found.loser = info.state == loss ? fmaxf(found.loser, info.gain) : found.loser;
        }
    }
    return found;
}

TEST(however_gains_wander_no_loser_is_much_louder_than_a_winner) {
    enum { VOICES = 12, AUDIBLE = 4 };
    studio *s = open_with_sounds((profile_spec){.audible = AUDIBLE});
    segue_voice voices[VOICES];
    for (unsigned i = 0; i < VOICES; i++) {
        voices[i] = studio_play(s, i % 3 ? "sound/hum" : "sound/count", OPTIONS(.flags = 0));
    }
    for (uint64_t step = 1; step <= 1000; step++) {
        uint64_t chance = sg_scramble(step);
        assert_ok(segue_set_voice_gain(s->engine, voices[chance % VOICES], (float)(1 + (chance >> 32) % 100) / 50));
        studio_run(s, s->frames + TICK);
        margin overall = margin_of(s, NULL, SEGUE_VOICE_LOST_TO_LIMIT);
        margin few = margin_of(s, "few", SEGUE_VOICE_LOST_TO_GROUP);
        assert_true(overall.loser > 0 && 0.8F * overall.loser <= overall.winner);
        assert_true(few.loser > 0 && 0.8F * few.loser <= few.winner);
        assert_int_equal(studio_stats(s).voices_audible, AUDIBLE);
    }
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_newest_one_shot_steals_but_not_from_a_higher_priority),
                                       cmocka_unit_test(a_loop_that_loses_comes_back_where_it_would_have_been),
                                       cmocka_unit_test(a_one_shot_that_is_too_quiet_ends_when_it_would_have),
                                       cmocka_unit_test(two_voices_of_about_one_loudness_do_not_swap),
                                       cmocka_unit_test(exactly_the_loudest_of_many_are_mixed),
                                       cmocka_unit_test(however_gains_wander_no_loser_is_much_louder_than_a_winner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
