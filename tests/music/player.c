/* The player's decisions, over every combination of state. */
#include "music/player.h"
#include "support/test.h"

enum { NEW_PLAY = 99, TRACKS = 3 };

static bool same_pick(sg_pick a, sg_pick b) {
    return a.play == b.play && a.track == b.track;
}

static bool same_programme(const sg_programme *a, const sg_programme *b) {
    return same_pick(a->current, b->current) && same_pick(a->queued, b->queued) && a->forced == b->forced;
}

static bool is_empty(const sg_programme *programme) {
    return !programme->current.play && !programme->queued.play;
}

static bool is_sound(const sg_programme *programme) {
    bool queues_itself = programme->queued.play && programme->queued.track == programme->current.track;
    return !queues_itself && !(programme->forced && (programme->queued.play || !programme->current.play));
}

/* What every state that the player can reach has in common. */
static bool is_valid(const sg_player *player) {
    return is_sound(&player->live) && is_sound(&player->aside) &&
           is_empty(&player->aside) == (player->pause <= SG_PARKED_LIVE) &&
           !(sg_player_silent(player) && is_empty(&player->live));
}

static sg_programme programme_number(unsigned number, uint64_t first_play) {
    uint64_t current = number % (TRACKS + 1);
    uint64_t queued = number / (TRACKS + 1) % (TRACKS + 1);
    return (sg_programme){{current ? first_play : 0, current}, {queued ? first_play + 1 : 0, queued}, number >= 16};
}

static void for_each_state(void (*check)(const sg_player *)) {
    unsigned count = 0;
    for (unsigned number = 0; number < 32 * 32 * 4; number++) {
        sg_player player = {programme_number(number % 32, 1), programme_number(number / 32 % 32, 3),
                            (sg_pause)(number / 1024)};
        if (is_valid(&player)) {
            check(&player);
            count++;
        }
    }
    assert_int_equal(count, 16 + 15 + 16 * 15 + 15 * 15);
}

static segue_reason outcome_by_the_table(const sg_programme *live, uint64_t track, bool force) {
    if (!live->current.play) {
        return SEGUE_REASON_PLAY;
    }
    if (live->current.track == track) {
        return SEGUE_REASON_SAME;
    }
    return !force && !live->forced ? SEGUE_REASON_QUEUED : SEGUE_REASON_PLAY;
}

static void check_request(const sg_player *before, sg_pick pick, bool force) {
    segue_reason outcome = outcome_by_the_table(&before->live, pick.track, force);
    sg_player after = sg_player_request(*before, pick, force);
    sg_pick queued = before->live.queued.track == pick.track ? before->live.queued : pick;
    assert_int_equal(sg_player_decide(before, pick.track, force), outcome);
    assert_true(is_valid(&after) && after.live.forced == force);
    assert_true(same_pick(after.live.current, outcome == SEGUE_REASON_PLAY ? pick : before->live.current));
    assert_true(same_pick(after.live.queued, outcome == SEGUE_REASON_QUEUED ? queued : (sg_pick){0}));
    assert_int_equal(sg_player_silent(&after), outcome != SEGUE_REASON_PLAY && sg_player_silent(before));
    assert_int_equal(!sg_player_parked(&after), !sg_player_parked(before));
    if (sg_player_parked(before) && (outcome == SEGUE_REASON_PLAY || before->pause != SG_PARKED_LIVE)) {
        assert_true(same_programme(sg_player_parked(&after), sg_player_parked(before)));
    }
}

static void check_requests(const sg_player *before) {
    for (uint64_t choice = 0; choice < 2 * (uint64_t)TRACKS; choice++) {
        check_request(before, (sg_pick){NEW_PLAY, 1 + choice / 2}, choice % 2);
    }
}

static void check_pause(const sg_player *before) {
    sg_player after = sg_player_pause(*before);
    const sg_programme *parked = sg_player_parked(before) ? sg_player_parked(before) : &before->live;
    assert_true(is_valid(&after) && same_programme(&after.live, &before->live));
    assert_int_equal(sg_player_silent(&after), !is_empty(&before->live));
    assert_true(is_empty(parked) ? !sg_player_parked(&after) : same_programme(sg_player_parked(&after), parked));
}

static void check_resume(const sg_player *before) {
    sg_player after = sg_player_resume(*before);
    assert_true(is_valid(&after) && !sg_player_parked(&after));
    assert_true(same_programme(&after.live, sg_player_parked(before) ? sg_player_parked(before) : &before->live));
}

static void check_stop(const sg_player *before) {
    sg_player after = sg_player_stop(*before);
    assert_true(is_valid(&after) && is_empty(&after.live) && same_programme(&after.aside, &before->aside));
    assert_int_equal(sg_player_parked(&after) != NULL, before->pause >= SG_PARKED_ASIDE);
}

static void check_levels(const sg_player *before) {
    sg_player without_music = sg_player_enter_level(*before, (sg_pick){0}, false);
    assert_true(is_valid(&without_music) && !sg_player_parked(&without_music) && !without_music.live.forced);
    assert_true(before->live.forced ? is_empty(&without_music.live)
                                    : same_programme(&without_music.live, &before->live));
    for (uint64_t track = 1; track <= TRACKS; track++) {
        sg_player after = sg_player_enter_level(*before, (sg_pick){NEW_PLAY, track}, true);
        assert_true(is_valid(&after) && !sg_player_parked(&after) && !after.live.forced && !after.live.queued.play);
        assert_int_equal(after.live.current.play,
                         before->live.current.track == track ? before->live.current.play : NEW_PLAY);
    }
}

static void check_ends(const sg_player *before) {
    for (uint64_t play = 1; play <= 4; play++) {
        sg_player after = sg_player_drop(*before, play);
        assert_true(is_valid(&after));
        for (uint64_t other = 1; other <= 4; other++) {
            assert_int_equal(sg_player_wants(&after, other), other != play && sg_player_wants(before, other));
        }
        assert_int_equal(sg_player_silent(&after), sg_player_silent(before) && !is_empty(&after.live));
    }
}

static void check_promotion(const sg_player *before) {
    sg_player after = sg_player_promote(*before, 2);
    sg_programme expected = before->live.queued.play ? (sg_programme){.current = before->live.queued} : before->live;
    assert_true(is_valid(&after) && same_programme(&after.live, &expected) && after.pause == before->pause);
}

/* A track that cannot be prepared leaves things as they were before it was asked for, but for the emptied queue. */
static void check_failure(const sg_player *before) {
    if (before->live.current.play && before->pause <= SG_PARKED_ASIDE) {
        sg_player asked = sg_player_request(*before, (sg_pick){NEW_PLAY, TRACKS + 1}, true);
        sg_player after = sg_player_fall_back(asked, before->live.current, before->live.forced);
        assert_true(is_valid(&after) && after.pause == before->pause && after.live.forced == before->live.forced);
        assert_true(same_pick(after.live.current, before->live.current));
    }
}

#define EVERY_STATE(name, check)                                                                                       \
    TEST(name) {                                                                                                       \
        for_each_state(check);                                                                                         \
    }

EVERY_STATE(requests_follow_the_table, check_requests)
EVERY_STATE(a_pause_never_overwrites_what_is_parked, check_pause)
EVERY_STATE(resume_brings_back_what_is_parked, check_resume)
EVERY_STATE(stop_forgets_only_what_is_live, check_stop)
EVERY_STATE(a_level_ends_any_pause_and_clears_the_mark, check_levels)
EVERY_STATE(an_end_removes_only_its_own_play, check_ends)
EVERY_STATE(the_queued_track_starts_as_a_soft_one, check_promotion)
EVERY_STATE(a_failure_falls_back, check_failure)

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(requests_follow_the_table),
                                       cmocka_unit_test(a_pause_never_overwrites_what_is_parked),
                                       cmocka_unit_test(resume_brings_back_what_is_parked),
                                       cmocka_unit_test(stop_forgets_only_what_is_live),
                                       cmocka_unit_test(a_level_ends_any_pause_and_clears_the_mark),
                                       cmocka_unit_test(an_end_removes_only_its_own_play),
                                       cmocka_unit_test(the_queued_track_starts_as_a_soft_one),
                                       cmocka_unit_test(a_failure_falls_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
