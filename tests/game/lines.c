/* Queues of lines. */
#include "support/sounds.h"
#include "support/studio.h"

enum { LINE = 10 * TICK };

/* "sound/hello" is 0.125 in English and 0.25 in German, and "sound/bye" is 0.5. */
static studio *open_studio(void) {
    studio *s = studio_create(
        (profile_spec){.voices = 4, .parameters = "{\"name\": \"language\", \"labels\": [\"en\", \"de\"]}"});
    project_level(s->project, "en", LINE - 100, 0.125F, 0.125F);
    project_level(s->project, "de", LINE - 100, 0.25F, 0.25F);
    project_level(s->project, "bye", LINE - 100, 0.5F, 0.5F);
    project_sound_of(s->project, "hello",
                     "'load': 'streamed', 'variations': [{'source': 'audio/en', 'when': {'language': 'en'}}, "
                     "{'source': 'audio/de', 'when': {'language': 'de'}}]");
    project_sound(s->project, "bye", (sound_spec){0});
    project_sound(s->project, "hum", (sound_spec){.source = "bye", .loop_end = 1000});
    project_sound(s->project, "near", (sound_spec){.source = "bye", .point = true});
    studio_open(s);
    return s;
}

static void queue(studio *s, const char *id, segue_play_options options) {
    assert_ok(segue_queue_line(s->engine, "talk", id, &options));
}

static segue_line_queue_info info_of(studio *s) {
    segue_line_queue_info info = SEGUE_INIT(segue_line_queue_info);
    assert_ok(segue_get_line_queue_info(s->engine, "talk", &info));
    return info;
}

static void assert_outcome(const studio *s, size_t nth, uint64_t tag, segue_status status) {
    assert_int_equal(studio_event(s, SEGUE_EVENT_PLAY, nth)->tag, tag);
    assert_status(studio_event(s, SEGUE_EVENT_PLAY, nth)->status, status);
}

TEST(lines_play_in_turn_in_the_language_of_their_start) {
    studio *s = open_studio();
    queue(s, "sound/hello", OPTIONS(.tag = 1));
    queue(s, "sound/bye", OPTIONS(.tag = 2));
    queue(s, "sound/hello", OPTIONS(.tag = 3));
    assert_int_equal(info_of(s).waiting, 2);
    studio_run(s, TICK);
    assert_int_equal(info_of(s).voice.id, studio_event(s, SEGUE_EVENT_PLAY, 0)->voice.id);
    assert_ok(segue_set_parameter_label(s->engine, "language", "de", NULL));
    studio_run(s, 4 * LINE);
    static const float levels[] = {0.125F, 0.5F, 0.25F};
    uint64_t end = 0;
    for (size_t i = 0; i < 3; i++) {
        uint64_t start = studio_event(s, SEGUE_EVENT_PLAY, i)->frame;
        assert_outcome(s, i, i + 1, SEGUE_OK);
        assert_in_range(start, end, end + TICK + 128);
        end = studio_event(s, SEGUE_EVENT_VOICE_END, i)->frame;
        assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, i)->tag, i + 1);
        assert_levels(s, start, end, levels[i], levels[i]);
    }
    assert_true(info_of(s).voice.id == 0 && info_of(s).waiting == 0);
    studio_destroy(s);
}

TEST(two_queues_play_side_by_side) {
    studio *s = open_studio();
    queue(s, "sound/hello", OPTIONS(.tag = 1));
    assert_ok(segue_queue_line(s->engine, "radio", "sound/bye", NULL));
    assert_ok(segue_queue_line(s->engine, "radio", "sound/bye", NULL));
    assert_ok(segue_clear_line_queue(s->engine, "talk"));
    studio_run(s, 2 * LINE);
    assert_levels(s, 0, LINE - 100, 0.625F, 0.625F);
    assert_levels(s, LINE + TICK, 2 * LINE - 200, 0.5F, 0.5F);
    studio_destroy(s);
}

TEST(a_skip_fades_before_the_next_line_and_a_clear_lets_that_finish) {
    studio *s = open_studio();
    queue(s, "sound/bye", OPTIONS(.tag = 1));
    queue(s, "sound/hello", OPTIONS(.tag = 2));
    queue(s, "sound/bye", OPTIONS(.tag = 3, .flags = SEGUE_PLAY_REQUIRED));
    studio_run(s, TICK);
    assert_ok(segue_skip_line(s->engine, "talk", 0.05));
    studio_run(s, 6 * TICK);
    assert_ok(segue_clear_line_queue(s->engine, "talk"));
    studio_run(s, 3 * LINE);
    assert_true(studio_event(s, SEGUE_EVENT_PLAY, 1)->frame >= TICK + 2400);
    assert_outcome(s, 2, 3, SEGUE_CANCELLED);
    assert_int_equal(studio_event(s, SEGUE_EVENT_VOICE_END, 1)->reason, SEGUE_REASON_FINISHED);
    assert_int_equal(s->log.length, 0);
    studio_destroy(s);
}

TEST(a_line_waits_out_a_pause_and_a_lack_of_voices) {
    studio *s = open_studio();
    segue_voice hums[4];
    for (size_t i = 0; i < 4; i++) {
        hums[i] = studio_play(s, "sound/hum", OPTIONS(.flags = SEGUE_PLAY_UI));
    }
    queue(s, "sound/bye", OPTIONS(.tag = 1));
    queue(s, "sound/bye", OPTIONS(.tag = 2, .flags = SEGUE_PLAY_UI));
    studio_run(s, 2 * TICK);
    assert_ok(segue_pause_game(s->engine));
    assert_ok(segue_stop_voice(s->engine, hums[0], 0));
    studio_run(s, LINE);
    assert_int_equal(studio_count(s, SEGUE_EVENT_PLAY), 4);
    assert_ok(segue_resume_game(s->engine));
    studio_run(s, 3 * LINE);
    assert_outcome(s, 4, 1, SEGUE_OK);
    assert_outcome(s, 5, 2, SEGUE_OK);
    studio_destroy(s);
}

TEST(lines_go_with_their_owner_and_their_world_and_with_a_stop_of_all) {
    studio *s = open_studio();
    queue(s, "sound/bye", OPTIONS(.tag = 1));
    queue(s, "sound/bye", OPTIONS(.tag = 2));
    queue(s, "sound/bye", OPTIONS(.tag = 3, .owner = 9));
    queue(s, "sound/bye", OPTIONS(.tag = 4, .flags = SEGUE_PLAY_UI));
    queue(s, "sound/bye", OPTIONS(.tag = 5, .flags = SEGUE_PLAY_UI));
    assert_ok(segue_destroy_owner(s->engine, 9));
    assert_ok(segue_restart_game(s->engine, false));
    studio_run(s, LINE + 2 * TICK);
    assert_ok(segue_stop_all_voices(s->engine, 0));
    studio_run(s, 2 * LINE);
    assert_outcome(s, 1, 3, SEGUE_STALE);
    assert_outcome(s, 2, 2, SEGUE_STALE);
    assert_outcome(s, 3, 4, SEGUE_OK);
    assert_true(studio_event(s, SEGUE_EVENT_PLAY, 3)->frame >= LINE - 100);
    assert_outcome(s, 4, 5, SEGUE_CANCELLED);
    studio_destroy(s);
}

TEST(a_line_is_spoken_where_its_owner_has_got_to) {
    studio *s = open_studio();
    queue(s, "sound/hello", OPTIONS(.tag = 1));
    queue(s, "sound/near", OPTIONS(.owner = 1, .position = {-1, 0, 0}));
    assert_ok(segue_move_owner(s->engine, 1, (segue_vec3){1, 0, 0}));
    studio_run(s, 2 * LINE);
    assert_true(studio_right(s, LINE * 3 / 2) > 0.4F && studio_left(s, LINE * 3 / 2) < 0.1F);
    studio_destroy(s);
}

TEST(what_cannot_be_a_line_is_refused) {
    studio *s = open_studio();
    for (int busy = 0; busy < 2; busy++) {
        assert_status(segue_queue_line(s->engine, "talk", "sound/hum", NULL), SEGUE_BAD_ARGUMENT);
        assert_status(segue_queue_line(s->engine, "talk", "sound/by", NULL), SEGUE_NOT_FOUND);
        assert_status(segue_queue_line(s->engine, "talk", "sound/bye", &OPTIONS(.start_frame = 9)), SEGUE_BAD_ARGUMENT);
        assert_status(segue_queue_line(s->engine, "", "sound/bye", NULL), SEGUE_BAD_ARGUMENT);
        queue(s, "sound/bye", OPTIONS(.tag = 1));
    }
    for (char name[] = "A"; name[0] < 'A' + 31; name[0]++) {
        assert_ok(segue_queue_line(s->engine, name, "sound/bye", NULL));
    }
    assert_status(segue_queue_line(s->engine, "one-more", "sound/bye", NULL), SEGUE_QUEUE_FULL);
    while (segue_queue_line(s->engine, "talk", "sound/bye", NULL) == SEGUE_OK) {
    }
    assert_contains(segue_last_error(s->engine), "256 lines are waiting");
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_play_in_turn_in_the_language_of_their_start),
        cmocka_unit_test(two_queues_play_side_by_side),
        cmocka_unit_test(a_skip_fades_before_the_next_line_and_a_clear_lets_that_finish),
        cmocka_unit_test(a_line_waits_out_a_pause_and_a_lack_of_voices),
        cmocka_unit_test(lines_go_with_their_owner_and_their_world_and_with_a_stop_of_all),
        cmocka_unit_test(a_line_is_spoken_where_its_owner_has_got_to),
        cmocka_unit_test(what_cannot_be_a_line_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
