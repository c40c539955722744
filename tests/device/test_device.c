/* The device library on a real sound server, through the public API. */
#include "scenario/stage.h"

#include "segue/segue.h"
#include "support/signals.h"
#include "support/sound_server.h"

static sound_server *server;

static segue_status open_on_device(segue_engine **engine, segue_error *error) {
    segue_config config = segue_default_config();
    config.output = segue_device_output();
    config.log_to_stderr = false;
    return segue_open(&config, engine, error);
}

static segue_engine *open_with(const char *sound) {
    segue_engine *engine = NULL;
    segue_lease lease;
    assert_ok(open_on_device(&engine, NULL));
    assert_ok(segue_load(engine, &sound, 1, &lease));
    assert_ok(segue_wait_lease(engine, lease));
    return engine;
}

static segue_stats update(segue_engine *engine) {
    segue_stats stats = SEGUE_INIT(segue_stats);
    assert_ok(segue_update(engine, 0));
    assert_ok(segue_get_stats(engine, &stats));
    return stats;
}

static bool was_reported(segue_engine *engine, segue_event_type type) {
    segue_event event = SEGUE_INIT(segue_event);
    while (segue_poll_event(engine, &event)) {
        if (event.type == type) {
            return true;
        }
    }
    return false;
}

/* Returns the first frame of the hum that is heard, after checking that half a second follows it without a fault. */
static long hear_hum(void) {
    sound_capture capture = sound_server_listen(server, RATE / 2);
    long first = tagged_frame(capture.samples[0]);
    for (long i = 0; i < RATE / 2; i++) {
        assert_int_equal(tagged_frame(capture.samples[2 * i]), (first + i) % HUM_FRAMES);
        assert_true(capture.samples[2 * i + 1] == HUM_TAG);
    }
    g_free(capture.samples);
    return first;
}

TEST(no_device_is_an_error_that_says_so) {
    segue_engine *engine = NULL;
    segue_error error = SEGUE_INIT(segue_error);
    assert_status(open_on_device(&engine, &error), SEGUE_NO_DEVICE);
    assert_null(engine);
    assert_contains(error.message, "no audio device");
}

TEST(a_lost_device_is_reported_and_reopens_with_its_voices) {
    sound_server_start(server);
    segue_engine *engine = open_with("sound/hum");
    segue_voice voice;
    assert_int_equal(update(engine).output, SEGUE_OUTPUT_READY);
    assert_true(update(engine).output_latency > 0);
    assert_ok(segue_play(engine, "sound/hum", NULL, &voice));
    update(engine);
    assert_int_equal(hear_hum(), 0);

    sound_server_kill(server);
    g_autoptr(GTimer) timer = g_timer_new();
    while (update(engine).output != SEGUE_OUTPUT_LOST || !was_reported(engine, SEGUE_EVENT_OUTPUT_LOST)) {
        assert_that(g_timer_elapsed(timer, NULL) < 60, "the loss was never reported");
        g_usleep(1000);
    }
    assert_status(segue_reopen_output(engine, NULL), SEGUE_NO_DEVICE);
    assert_int_equal(update(engine).voices, 1);

    sound_server_start(server);
    assert_ok(segue_reopen_output(engine, NULL));
    assert_int_equal(update(engine).output, SEGUE_OUTPUT_READY);
    assert_true(hear_hum() >= RATE / 2);
    assert_ok(segue_stop_voice(engine, voice, 0));
    segue_close(engine);
    sound_server_kill(server);
}

TEST(closing_plays_out_what_was_rendered) {
    sound_server_start(server);
    segue_engine *engine = open_with("sound/noise");
    assert_ok(segue_play(engine, "sound/noise", NULL, NULL));
    for (uint64_t last = update(engine).frame + NOISE_FRAMES + RATE / 100; update(engine).frame < last;) {
        g_usleep(1000);
    }
    segue_close(engine);
    g_autofree float *noise = noise_signal(NOISE_FRAMES, 2, 1);
    sound_capture capture = sound_server_listen(server, NOISE_FRAMES);
    assert_same_frames(capture.samples, noise, NOISE_FRAMES);
    g_free(capture.samples);
    sound_server_kill(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        staged_test(no_device_is_an_error_that_says_so),
        staged_test(a_lost_device_is_reported_and_reopens_with_its_voices),
        staged_test(closing_plays_out_what_was_rendered),
    };
    server = sound_server_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sound_server_free(server);
    return failures;
}
