/* A game's recording, given to `segue render`, makes the samples that the game heard. */
#include "cli/run.h"
#include "support/random_game.h"
#include "support/sounds.h"
#include "support/studio.h"

enum { TICKS = 700 };

static void write_folder(const project *made) {
    for (const memory_file *file = atomic_load(&made->folder->newest); file; file = file->older) {
        g_autofree char *path = g_build_filename("content", file->path, NULL);
        if (file == project_file(made, file->path)) {
            write_bytes(path, file->bytes, file->length);
        }
    }
}

/* Renders the file "recording", which begins on frame `first` of the run, and compares all but `skipped` frames. */
static void assert_replay_matches_from(const studio *s, size_t latency, size_t first, size_t skipped) {
    g_autofree char *wav = NULL;
    size_t length = 0;
    size_t frames = (s->config.output ? atomic_load(&s->speaker.frames) : s->frames) - latency - first;
    write_folder(s->project);
    assert_null(strstr(run_segue(0, "render", "content", "recording", "-o", "replay.wav").err, "recording:"));
    assert_true(g_file_get_contents("replay.wav", &wav, &length, NULL));
    assert_in_range(length - frames * sizeof(float[2]), 44, 128);
    const char *replayed = wav + length - frames * sizeof(float[2]);
    const char *heard = (const char *)(s->samples + 2 * (first + latency));
    for (size_t at = MIN(skipped, frames) * sizeof(float[2]); at < frames * sizeof(float[2]); at++) {
        assert_that(replayed[at] == heard[at], "the replay differs on frame %zu", at / sizeof(float[2]));
    }
}

static void assert_replay_matches(const studio *s, size_t latency) {
    assert_replay_matches_from(s, latency, 0, 0);
}

/* As if every cue had been edited since. */
static void assert_redirected_replay_goes_on(void) {
    g_autofree char *recording = read_text("recording");
    g_autoptr(GRegex) course = g_regex_new("course=\\d+", 0, 0, NULL);
    g_autofree char *edited = g_regex_replace_literal(course, recording, -1, 0, "course=1", 0, NULL);
    write_text("edited", edited);
    assert_null(
        strstr(run_segue(0, "render", "content", "edited", "-o", "edited.wav", "--trace", "trace").err, "edited:"));
    g_autofree char *trace = read_text("trace");
    assert_null(strstr(trace, "\"starved\""));
}

/* So that a busy machine rarely starves a stream, the game waits for its workers as a real one's time would. */
static void wait_for_runway(const studio *s) {
    segue_stream_info stream = SEGUE_INIT(segue_stream_info);
    for (size_t i = 0, naps = 0; s->config.output && naps < 50 && segue_inspect_stream(s->engine, i, &stream);) {
        if (stream.runway > 0 && stream.runway < 0.1) {
            sg_nap();
            naps++;
        } else {
            i++;
        }
    }
}

/* False if the recording says that it cannot promise the same samples. */
static bool record_and_replay(uint64_t seed, bool threads) {
    bool has_suite = seed % 2;
    studio *s = studio_create(
        (profile_spec){.voices = 12, .audible = 5, .streams = has_suite * RANDOM_SUITE_STREAMS, .limiter = true});
    random_game game = {.seed = seed};
    random_game_write_content(s->project);
    if (has_suite) {
        random_game_add_suite(&game, s->project);
    }
    s->config.rate = 44100;
    s->config.tick_rate = 35;
    s->config.look_ahead = 0.03;
    s->config.queue_window = 0.3;
    s->config.record_bytes = 1 << 20;
    if (threads) {
        studio_use_threads(s, (size_t)(TICKS + 2) * TICK);
    }
    studio_open(s);
    game.engine = s->engine;
    for (int tick = 0; tick < TICKS; tick++) {
        random_game_tick(&game);
        wait_for_runway(s);
        studio_run(s, s->frames + TICK);
    }
    if (threads) {
        /* Once the output has been replaced, its old thread is gone and the count of its frames stands still. */
        speaker_allow(&s->speaker, 0);
        assert_ok(segue_reopen_output(s->engine, NULL));
    }
    sg_text text = {.heap = &s->project->heap};
    bool exact = segue_save_recording(s->engine, keep_text, &text) == SEGUE_OK;
    write_text("recording", text.bytes);
    assert_int_equal(strstr(text.bytes, "cannot promise") == NULL, exact);
    if (exact) {
        assert_replay_matches(s, studio_stats(s).limiter_latency);
    }
    sg_text_free(&text);
    studio_destroy(s);
    return exact;
}

TEST(a_bus_of_any_name_is_recorded_as_one_word) {
    studio *s = studio_create((profile_spec){0});
    g_autoptr(GString) profile = g_string_new(project_file(s->project, "profile.json")->bytes);
    sg_text text = {.heap = &s->project->heap};
    g_string_replace(profile, "master", "the game's #1 mix", 0);
    memory_files_put_text(s->project->folder, "profile.json", profile->str);
    random_game_write_content(s->project);
    s->config.record_bytes = 4096;
    studio_open(s);
    studio_play(s, "sound/hit", OPTIONS(.flags = 0));
    assert_ok(segue_set_volume(s->engine, "the game's #1 mix", 0.3F));
    studio_run(s, TICK);
    assert_ok(segue_save_recording(s->engine, keep_text, &text));
    write_text("recording", text.bytes);
    assert_replay_matches(s, 0);
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(the_games_pause_cuts_a_voices_slow_one_short_in_the_replay_too) {
    studio *s = studio_create((profile_spec){0});
    sg_text text = {.heap = &s->project->heap};
    random_game_write_content(s->project);
    s->config.record_bytes = 4096;
    studio_open(s);
    segue_voice voice = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    studio_run(s, TICK);
    assert_ok(segue_pause_voice(s->engine, voice, 1));
    studio_run(s, 2 * (size_t)TICK);
    assert_ok(segue_pause_game(s->engine));
    studio_run(s, 4 * (size_t)TICK);
    assert_ok(segue_save_recording(s->engine, keep_text, &text));
    write_text("recording", text.bytes);
    assert_replay_matches(s, 0);
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(an_offline_game_replays_exactly) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        assert_true(record_and_replay(seed, false));
        assert_redirected_replay_goes_on();
    }
}

TEST(a_game_with_real_threads_and_another_tick_rate_replays_exactly) {
    uint64_t began_at = sg_now();
    for (uint64_t seed = 100, exact = 0; exact < 3; seed++) {
        exact += record_and_replay(seed, true);
        assert_patience(began_at, "runs in which no stream starves");
    }
}

/* Saves a recording that has lost its start, and returns the frame of the run on which it says that it begins. */
static size_t save_latest(studio *s) {
    sg_text text = {.heap = &s->project->heap};
    assert_status(segue_save_recording(s->engine, keep_text, &text), SEGUE_CHANGED);
    assert_contains(text.bytes, "has lost its start");
    write_text("recording", text.bytes);
    size_t first = g_ascii_strtoull(strstr(text.bytes, "from frame ") + strlen("from frame "), NULL, 10);
    sg_text_free(&text);
    return first;
}

/* A game with a loop that is heard, and one that is not but fills the recording in under two seconds. */
typedef struct long_game {
    studio *s;
    segue_voice heard;
    segue_voice filler;
    uint64_t seed;
} long_game;

static long_game begin_long_game(void) {
    enum { BAR = 2 * SECOND };
    static const char *const sources[] = {"cue-a-0", "cue-a-1", "cue-b-0", "cue-b-1", "theme", "next"};
    studio *s = studio_create((profile_spec){.streams = 6});
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        project_source(s->project, sources[i], noise_signal(BAR, 1, i), BAR, 1, SECOND);
    }
    project_source(s->project, "hum", noise_signal(7001, 1, 9), 7001, 1, SECOND);
    project_sound(s->project, "hum", (sound_spec){.loop_end = 7001, .point = true});
    project_cue(s->project, "cue", (cue_spec){.layers = 2, .layered = true});
    project_track(s->project, "theme", 0, BAR);
    project_track(s->project, "next", 0, BAR);
    s->config.record_bytes = 4096;
    s->config.queue_window = 5;
    studio_open(s);
    return (long_game){s, studio_play(s, "sound/hum", OPTIONS(.flags = 0)),
                       studio_play(s, "sound/hum", OPTIONS(.position = {0, 100, 0})), 1};
}

static void play_until(long_game *game, double seconds) {
    while ((double)game->s->frames < seconds * SECOND) {
        for (int i = 0; i < 4; i++) {
            segue_vec3 far = {(float)random_below(&game->seed, 1000), 100, 0};
            assert_ok(segue_set_voice_position(game->s->engine, game->filler, far));
        }
        studio_run(game->s, game->s->frames + TICK);
    }
}

/* The recording must begin between two times, and is the same to the sample once the restored sounds have ramped in. */
static void end_long_game(long_game *game, double seconds, double earliest, double latest) {
    play_until(game, seconds);
    size_t first = save_latest(game->s);
    assert_in_range(first, (size_t)(earliest * SECOND), (size_t)(latest * SECOND));
    assert_replay_matches_from(game->s, 0, first, SETTLED);
    studio_destroy(game->s);
}

TEST(a_lost_start_keeps_volumes_the_listener_ducks_and_loops) {
    long_game game = begin_long_game();
    segue_engine *engine = game.s->engine;
    segue_duck ducks[2];
    segue_voice stopped = studio_play(game.s, "sound/hum", OPTIONS(.flags = 0));
    assert_ok(segue_set_volume(engine, "master", 0.7F));
    assert_ok(segue_begin_duck(engine, "sfx", 0.3F, 0.5, &ducks[0]));
    assert_ok(segue_begin_duck(engine, "master", 0.6F, 0.5, &ducks[1]));
    play_until(&game, 1);
    assert_ok(segue_set_listener(engine, (segue_vec3){1, 0, 0}, (segue_vec3){1, 0, 1}, (segue_vec3){0, 1, 0}));
    assert_ok(segue_set_voice_gain(engine, game.heard, 0.8F));
    assert_ok(segue_set_voice_position(engine, game.heard, (segue_vec3){3, 0, 1}));
    assert_ok(segue_end_duck(engine, ducks[0], 0));
    assert_ok(segue_stop_voice(engine, stopped, 0));
    play_until(&game, 5.5);
    studio_play(game.s, "sound/hum", OPTIONS(.start_frame = game.s->frames + 999));
    assert_ok(segue_end_duck(engine, ducks[1], 0.1));
    assert_ok(segue_stop_voice(engine, game.heard, 0.2));
    end_long_game(&game, 6, 2, 5);
}

TEST(a_lost_start_keeps_a_cue_and_the_change_that_it_waits_for) {
    long_game game = begin_long_game();
    studio_request(game.s, "music/cue", false);
    assert_ok(segue_set_music_intensity(game.s->engine, SEGUE_CURRENT_MUSIC, 0.5F));
    assert_ok(segue_set_music_state(game.s->engine, SEGUE_CURRENT_MUSIC, "b"));
    play_until(&game, 2.1);
    assert_ok(segue_set_music_state(game.s->engine, SEGUE_CURRENT_MUSIC, "a"));
    end_long_game(&game, 4.6, 2.2, 3.9);
}

TEST(a_lost_start_keeps_a_queued_track_and_its_turn_after_a_suspension) {
    long_game game = begin_long_game();
    assert_ok(segue_suspend(game.s->engine));
    play_until(&game, 0.7);
    assert_ok(segue_wake(game.s->engine));
    studio_request(game.s, "music/theme", false);
    play_until(&game, 1);
    studio_request(game.s, "music/next", false);
    play_until(&game, 7);
    assert_int_equal(studio_count(game.s, SEGUE_EVENT_MUSIC_START), 2);
    end_long_game(&game, 7, 2, 6.5);
}

TEST(a_lost_start_keeps_paused_voices_and_buses_in_place) {
    long_game game = begin_long_game();
    segue_engine *engine = game.s->engine;
    assert_ok(segue_pause_voice(engine, game.heard, 0));
    play_until(&game, 0.3);
    assert_ok(segue_resume_voice(engine, game.heard, 0));
    assert_ok(segue_seek_voice(engine, game.heard, 5000));
    play_until(&game, 0.6);
    assert_ok(segue_pause_voice(engine, game.heard, 0.2));
    assert_ok(segue_pause_bus(engine, "music"));
    studio_request(game.s, "music/theme", false);
    play_until(&game, 4.2);
    assert_ok(segue_resume_voice(engine, game.heard, 0));
    assert_ok(segue_resume_bus(engine, "music"));
    end_long_game(&game, 4.5, 1, 4);
}

TEST(a_lost_start_keeps_paused_music_silent) {
    long_game game = begin_long_game();
    studio_request(game.s, "music/theme", false);
    play_until(&game, 1);
    assert_ok(segue_pause_music(game.s->engine, 0.5));
    end_long_game(&game, 5, 2, 4.5);
}

/* The first value is set in every block, so also in the one on which the recording begins. */
TEST(a_lost_start_keeps_values_and_the_glides_of_the_game) {
    studio *s = studio_create((profile_spec){
        .parameters = "{\"name\": \"busy\", \"glide_ms\": 9000}, {\"name\": \"night\", \"glide_ms\": 7000},"
                      "{\"name\": \"wind\"}"});
    project_source(s->project, "hum", noise_signal(7001, 1, 9), 7001, 1, SECOND);
    project_sound_of(s->project, "hum",
                     "'variations': ['audio/hum'], 'loop': {'enabled': true, 'end_frame': 7001}, 'curves': "
                     "[{'parameter': 'wind', 'target': 'gain', 'points': [[0, 0], [1, 1]]}]");
    project_sound_of(s->project, "owl",
                     "'variations': ['audio/hum'], 'curves': "
                     "[{'parameter': 'night', 'target': 'gain', 'points': [[0, 0], [1, 1]]},"
                     "{'parameter': 'busy', 'target': 'pan', 'points': [[0, -1], [1, 1]]}]");
    s->config.record_bytes = 4096;
    studio_open(s);
    segue_play_options windy =
        OPTIONS(.parameters = &(segue_parameter_value){.name = "wind", .value = 0.25F}, .parameter_count = 1);
    segue_voice cleared = studio_play(s, "sound/hum", windy);
    studio_play(s, "sound/hum", windy);
    studio_play(s, "sound/hum", OPTIONS(.owner = 1));
    studio_run(s, 1280);
    assert_ok(segue_set_parameter(s->engine, "night", 1, NULL));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.125F, NULL));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.5F, &(segue_scope){.owner = 1}));
    assert_ok(segue_clear_parameter(s->engine, "wind", &(segue_scope){.voice = cleared}));
    for (size_t block = 10; block < 2000; block++) {
        assert_ok(segue_set_parameter(s->engine, "busy", 0.9F + (float)(block % 7) / 100, NULL));
        if (block == 1950) {
            studio_play(s, "sound/owl", OPTIONS(.flags = 0));
        }
        studio_run(s, s->frames + 128);
    }
    assert_replay_matches_from(s, 0, save_latest(s), SETTLED);
    studio_destroy(s);
}

TEST(any_game_replays_after_losing_its_start) {
    studio *s = studio_create((profile_spec){.voices = 12, .audible = 5, .streams = RANDOM_SUITE_STREAMS});
    random_game game = {.seed = 7};
    random_game_write_content(s->project);
    random_game_add_suite(&game, s->project);
    s->config.queue_window = 0.3;
    s->config.record_bytes = 2000;
    studio_open(s);
    game.engine = s->engine;
    for (int tick = 1; tick <= 2000; tick++) {
        random_game_tick(&game);
        studio_run(s, s->frames + TICK);
        if (tick >= 600 && tick % 200 == 0) {
            size_t first = save_latest(s);
            assert_in_range(first, 1, s->frames - 10 * TICK);
            assert_replay_matches_from(s, 0, first, SIZE_MAX);
            assert_redirected_replay_goes_on();
        }
    }
    studio_destroy(s);
}

int main(void) {
#ifdef __SANITIZE_THREAD__
    cmocka_set_test_filter("*real_threads*"); /* the others start none, and would take minutes */
#endif
    const struct CMUnitTest tests[] = {scratch_test(a_bus_of_any_name_is_recorded_as_one_word),
                                       scratch_test(the_games_pause_cuts_a_voices_slow_one_short_in_the_replay_too),
                                       scratch_test(an_offline_game_replays_exactly),
                                       scratch_test(a_game_with_real_threads_and_another_tick_rate_replays_exactly),
                                       scratch_test(a_lost_start_keeps_volumes_the_listener_ducks_and_loops),
                                       scratch_test(a_lost_start_keeps_a_cue_and_the_change_that_it_waits_for),
                                       scratch_test(a_lost_start_keeps_a_queued_track_and_its_turn_after_a_suspension),
                                       scratch_test(a_lost_start_keeps_paused_voices_and_buses_in_place),
                                       scratch_test(a_lost_start_keeps_paused_music_silent),
                                       scratch_test(a_lost_start_keeps_values_and_the_glides_of_the_game),
                                       scratch_test(any_game_replays_after_losing_its_start)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
