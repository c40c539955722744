/* Drafts, heard in what the game is playing. */
#include "live/peer.h"

#include "base/thread.h"

#define LEVEL 0.25F
#define PROFILE(sfx)                                                                                                   \
    "{'version': 1, 'buses': [{'name': 'master'}, {'name': 'music'}, {'name': 'sfx', " sfx "}],"                       \
    " 'groups': [{'name': 'default'}, {'name': 'few'}], 'limits': {'voices': 64}, 'limiter': false}"
#define HUM(fields)                                                                                                    \
    "{'version': 1, 'id': 'sound/hum', 'variations': ['audio/hum'], 'loop': {'enabled': true}, " fields "}"

static studio *create_game(void) {
    static const char outer[] = "{\"version\": 1, \"id\": \"sound/outer\", \"variations\": [\"sound/hum\"]}";
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "hum", TICK, LEVEL, LEVEL);
    project_sound(s->project, "hum", (sound_spec){.loop_end = TICK});
    project_sound(s->project, "other", (sound_spec){.source = "hum"});
    project_put(s->project, "sound/outer", "sound", outer, sizeof outer - 1);
    return s;
}

static peer *join_game(studio *s, const char *playing) {
    studio_open_live(s, NULL);
    studio_play(s, playing, OPTIONS(.owner = 1));
    return peer_join(s);
}

static void assert_applied(peer *editor, float level) {
    assert_string_equal(peer_apply(editor), "");
    studio_run(editor->game, editor->game->frames + 4 * TICK);
    assert_near(level_now(editor->game), level, 1e-6);
}

static void await_level(studio *s, float level) {
    for (uint64_t began_at = sg_now(); fabsf(level_now(s) - level) > 1e-6F;) {
        run_a_tick(s, began_at);
    }
}

static size_t bytes_read(const studio *s, const char *id) {
    return atomic_load(&project_file(s->project, id)->bytes_read);
}

TEST(drafts_are_heard_in_what_sounds_until_their_editor_leaves) {
    studio *s = create_game();
    peer *editor = join_game(s, "sound/hum");
    peer_draft(editor, "sound/hum", HUM("'gain': 0.5"));
    assert_applied(editor, LEVEL / 2);
    peer_draft(editor, "profile.json", PROFILE("'gain': 0.25"));
    assert_applied(editor, LEVEL / 8);
    peer_send(editor, "forget sound/hum\n");
    assert_applied(editor, LEVEL / 4);
    peer_send(editor, "draft 1000 sound/hum\n{");
    peer_leave(editor);
    await_level(s, LEVEL);
    assert_int_equal(studio_count(s, SEGUE_EVENT_VOICE_END), 0);
    for (size_t frame = SETTLED; frame < s->frames; frame++) {
        assert_near(studio_left(s, frame), studio_left(s, frame - 1), 0.001);
    }
    studio_destroy(s);
}

static void await_cue_after(studio *s, uint32_t revision) {
    for (uint64_t began_at = sg_now(); studio_music(s).revision <= revision || !studio_music(s).started;) {
        run_a_tick(s, began_at);
    }
}

#define CUE(fields)                                                                                                    \
    "{'version': 2, 'id': 'music/cue', 'tempo': {'numerator': 120}, 'sections': ["                                     \
    "{'name': 'a', 'loop': {'bars': 4}, 'layers': [{'name': 'all', 'source': 'audio/cue-a-0'}]},"                      \
    "{'name': 'b', 'loop': {'bars': 4}, 'layers': [{'name': 'all', 'source': 'audio/cue-b-0'}]}], 'transitions': "     \
    "[{" fields "}]}"

TEST(a_playing_cue_begins_again_for_a_new_transition_but_not_for_a_new_fade) {
    studio *s = create_game();
    project_level(s->project, "cue-a-0", 8 * SECOND, LEVEL, LEVEL);
    project_level(s->project, "cue-b-0", 8 * SECOND, LEVEL / 2, LEVEL / 2);
    project_cue(s->project, "cue", (cue_spec){.bars = 4});
    studio_open_live(s, NULL);
    peer *editor = peer_join(s);
    peer_draft(editor, "music/cue", CUE("'from': '*', 'to': '*', 'on': 'loop'"));
    assert_string_equal(peer_apply(editor), "");
    const segue_music music = studio_request(s, "music/cue", false);
    await_level(s, LEVEL);
    const uint32_t revision = studio_music(s).revision;
    peer_draft(editor, "music/cue", CUE("'from': '*', 'to': '*', 'on': 'loop', 'fade_out_ms': 0"));
    assert_applied(editor, LEVEL);
    assert_int_equal(studio_music(s).revision, revision);

    peer_draft(editor, "music/cue", CUE("'from': '*', 'to': '*', 'on': 'beat', 'fade_out_ms': 0"));
    assert_string_equal(peer_apply(editor), "");
    await_cue_after(s, revision);
    await_level(s, LEVEL);
    assert_ok(segue_set_music_state(s->engine, music, "b"));
    const size_t asked_at = s->frames;
    await_level(s, LEVEL / 2);
    assert_true(s->frames - asked_at < SECOND);
    peer_leave(editor);
    studio_destroy(s);
}

#define STUNG_CUE(stem, stinger, fields)                                                                               \
    "{'version': 2, 'id': 'music/cue', 'tempo': {'numerator': 120}, " fields "'sections': [{'name': 'a', "             \
    "'loop': {'bars': 4}, 'layers': [{'name': 'all', 'source': 'audio/cue-" stem "-0'}]}], "                           \
    "'stingers': [{'name': 'hit', " stinger "}]}"

TEST(a_playing_cue_takes_up_another_stem_stinger_or_bus) {
    static const char *const drafts[] = {
        STUNG_CUE("b", "'sound': 'sound/hit', 'on': 'bar'", ""),
        STUNG_CUE("b", "'sound': 'sound/hit', 'on': 'beat'", ""),
        STUNG_CUE("b", "'sound': 'sound/other', 'on': 'beat'", ""),
        STUNG_CUE("b", "'sound': 'sound/other', 'on': 'beat'", "'layer_change': {'on': 'loop'}, "),
        STUNG_CUE("b", "'sound': 'sound/other', 'on': 'beat'", "'layer_change': {'on': 'loop'}, 'bus': 'master', ")};
    studio *s = create_game();
    project_sound(s->project, "hit", (sound_spec){.source = "hum"});
    project_level(s->project, "cue-a-0", 8 * SECOND, LEVEL, LEVEL);
    project_level(s->project, "cue-b-0", 8 * SECOND, LEVEL / 2, LEVEL / 2);
    project_cue(s->project, "cue", (cue_spec){.bars = 4});
    studio_open_live(s, NULL);
    peer *editor = peer_join(s);
    peer_draft(editor, "music/cue", STUNG_CUE("a", "'sound': 'sound/hit', 'on': 'bar'", ""));
    assert_string_equal(peer_apply(editor), "");
    studio_request(s, "music/cue", false);
    await_level(s, LEVEL);
    for (size_t i = 0; i < sizeof drafts / sizeof *drafts; i++) {
        const uint32_t revision = studio_music(s).revision;
        peer_draft(editor, "music/cue", drafts[i]);
        assert_string_equal(peer_apply(editor), "");
        await_cue_after(s, revision);
        await_level(s, LEVEL / 2);
    }
    peer_leave(editor);
    studio_destroy(s);
}

TEST(an_edit_reads_only_what_was_made_from_its_document) {
    studio *s = create_game();
    peer *editor = join_game(s, "sound/outer");
    size_t audio = bytes_read(s, "audio/hum");
    peer_draft(editor, "sound/hum", HUM("'gain': 0.5"));
    assert_applied(editor, LEVEL / 2);
    peer_draft(editor, "profile.json", PROFILE("'gain': 0.5"));
    assert_applied(editor, LEVEL / 4);
    size_t other = bytes_read(s, "sound/other");
    peer_draft(editor, "profile.json", PROFILE("'gain': 2"));
    peer_draft(editor, "sound/hum", HUM("'gain': 0.25"));
    assert_applied(editor, LEVEL / 2);
    assert_int_equal(bytes_read(s, "audio/hum"), audio);
    assert_int_equal(bytes_read(s, "sound/other"), other);

    project_level(s->project, "hum", TICK, 2 * LEVEL, 2 * LEVEL);
    peer_send(editor, "reread\n");
    assert_applied(editor, LEVEL / 2);
    assert_true(bytes_read(s, "audio/hum") > 0);
    peer_leave(editor);
    studio_destroy(s);
}

TEST(a_wrong_draft_is_named_and_is_taken_up_once_it_is_right) {
    studio *s = create_game();
    peer *editor = join_game(s, "sound/hum");
    peer_draft(editor, "sound/hum", HUM("'gain': 0.5, 'bus': 'new'"));
    const char *failure = peer_apply(editor);
    assert_contains(failure, "\"new\"");
    peer_draft(editor, "profile.json", "{");
    failure = peer_apply(editor);
    assert_contains(failure, "profile.json");
    assert_levels(s, SETTLED, s->frames, LEVEL, LEVEL);
    peer_draft(editor, "profile.json", PROFILE("'gain': 1}, {'name': 'new'"));
    assert_applied(editor, LEVEL / 2);
    peer_leave(editor);
    studio_destroy(s);
}

TEST(the_catalog_stays_the_games_own) {
    studio *s = create_game();
    memory_file *save = memory_files_put_text(s->project->folder, "saves/one", "{}");
    peer *editor = join_game(s, "sound/hum");
    peer_draft(editor, "catalog.json",
               "{'version': 1, 'resources': [{'id': 'sound/hum', 'kind': 'sound', 'path': 'saves/one'}]}");
    assert_contains(json_string_value(json_object_get(peer_await(editor, "refused"), "failure")), "catalog");
    peer_draft(editor, "saves/one", "changed");
    peer_send(editor, "reread\n");
    assert_applied(editor, LEVEL);
    assert_int_equal(atomic_load(&save->bytes_read), 0);
    assert_ptr_equal(memory_files_find(s->project->folder, "saves/one"), save);
    peer_leave(editor);
    studio_destroy(s);
}

TEST(one_editor_at_a_time_changes_a_game) {
    studio *s = create_game();
    peer *first = join_game(s, "sound/hum");
    peer *second = peer_join(s);
    peer_draft(first, "sound/hum", HUM("'gain': 0.5"));
    assert_applied(first, LEVEL / 2);
    peer_draft(second, "sound/hum", HUM("'gain': 2"));
    assert_contains(json_string_value(json_object_get(peer_await(second, "refused"), "failure")), "another editor");
    peer_leave(first);
    await_level(s, LEVEL);
    peer_draft(second, "sound/hum", HUM("'gain': 2"));
    assert_applied(second, 2 * LEVEL);
    studio_destroy(s);
    peer_await_end(second);
    peer_leave(second);
}

/* The game does not run between the one editor's going and the next one's request. */
TEST(an_editor_is_not_given_the_answers_of_the_one_before) {
    studio *s = create_game();
    peer *next = join_game(s, "sound/hum");
    peer *first = peer_join(s);
    peer_send(first, "apply 3\n");
    sg_os_sleep(50);
    assert_ok(studio_update(s));
    peer_send(first, "no request\n");
    char unwanted[256];
    for (uint64_t began_at = sg_now(); sg_os_receive(first->socket, unwanted, sizeof unwanted) >= 0; sg_nap()) {
        assert_patience(began_at, "the game to hang up");
    }
    peer_leave(first);
    peer_send(next, "apply 7\n");
    sg_os_sleep(50);
    assert_int_equal(json_integer_value(json_object_get(peer_await(next, "applied"), "number")), 7);
    peer_leave(next);
    studio_destroy(s);
}

TEST(a_profile_that_the_game_gave_can_be_edited_too) {
    studio *s = create_game();
    s->config.profile = "{\"version\": 1, \"buses\": [{\"name\": \"sfx\", \"gain\": 0.5}], \"limiter\": false}";
    peer *editor = join_game(s, "sound/hum");
    assert_applied(editor, LEVEL / 2);
    peer_draft(editor, "profile.json", "{'version': 1, 'buses': [{'name': 'sfx', 'gain': 2}], 'limiter': false}");
    assert_applied(editor, 2 * LEVEL);
    peer_leave(editor);
    await_level(s, LEVEL / 2);
    studio_destroy(s);
}

TEST(a_dragged_fader_ends_where_it_was_left_while_threads_read) {
    studio *s = create_game();
    s->config.work = SEGUE_WORK_THREADS;
    peer *editor = join_game(s, "sound/hum");
    for (int step = 0; step < 100; step++) {
        peer_draft(editor, "profile.json", step % 2 ? PROFILE("'gain': 0.5") : PROFILE("'gain': 0.6"));
        peer_send(editor, "apply 1\n");
        assert_ok(studio_update(s));
    }
    peer_send(editor, "apply 2\n");
    while (json_integer_value(json_object_get(peer_await(editor, "applied"), "number")) != 2) {
    }
    await_level(s, LEVEL / 2);
    peer_leave(editor);
    studio_destroy(s);
}

int main(void) {
    keep_notices_here();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drafts_are_heard_in_what_sounds_until_their_editor_leaves),
        cmocka_unit_test(a_playing_cue_begins_again_for_a_new_transition_but_not_for_a_new_fade),
        cmocka_unit_test(a_playing_cue_takes_up_another_stem_stinger_or_bus),
        cmocka_unit_test(an_edit_reads_only_what_was_made_from_its_document),
        cmocka_unit_test(a_wrong_draft_is_named_and_is_taken_up_once_it_is_right),
        cmocka_unit_test(the_catalog_stays_the_games_own),
        cmocka_unit_test(one_editor_at_a_time_changes_a_game),
        cmocka_unit_test(an_editor_is_not_given_the_answers_of_the_one_before),
        cmocka_unit_test(a_profile_that_the_game_gave_can_be_edited_too),
        cmocka_unit_test(a_dragged_fader_ends_where_it_was_left_while_threads_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
