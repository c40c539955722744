/* A game's recording, given to `segue render`, makes the samples that the game heard. */
#include "cli/run.h"
#include "support/random_game.h"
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

static void assert_replay_matches(const studio *s, size_t latency) {
    g_autofree char *wav = NULL;
    size_t length = 0;
    size_t frames = (s->config.output ? atomic_load(&s->speaker.frames) : s->frames) - latency;
    write_folder(s->project);
    run_segue(0, "render", "content", "recording", "-o", "replay.wav");
    assert_true(g_file_get_contents("replay.wav", &wav, &length, NULL));
    assert_in_range(length - frames * sizeof(float[2]), 44, 128);
    const char *replayed = wav + length - frames * sizeof(float[2]);
    const char *heard = (const char *)(s->samples + 2 * latency);
    for (size_t at = 0; at < frames * sizeof(float[2]); at++) {
        assert_that(replayed[at] == heard[at], "the replay differs on frame %zu", at / sizeof(float[2]));
    }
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
    studio *s = studio_create((profile_spec){.voices = 12, .audible = 5, .limiter = true});
    random_game_write_content(s->project);
    s->config.rate = 44100;
    s->config.tick_rate = 35;
    s->config.look_ahead = 0.03;
    s->config.queue_window = 0.3;
    s->config.record_bytes = 1 << 20;
    if (threads) {
        studio_use_threads(s, (size_t)(TICKS + 2) * TICK);
    }
    studio_open(s);
    random_game game = {.engine = s->engine, .seed = seed};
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

TEST(an_offline_game_replays_exactly) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        assert_true(record_and_replay(seed, false));
    }
}

TEST(a_game_with_real_threads_and_another_tick_rate_replays_exactly) {
    uint64_t began_at = sg_now();
    for (uint64_t seed = 100, exact = 0; exact < 3; seed++) {
        exact += record_and_replay(seed, true);
        assert_patience(began_at, "runs in which no stream starves");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_bus_of_any_name_is_recorded_as_one_word),
                                       scratch_test(an_offline_game_replays_exactly),
                                       scratch_test(a_game_with_real_threads_and_another_tick_rate_replays_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
