/* What a recording holds. tests/scenario/test_replay.c renders recordings. */
#include "engine/engine.h"
#include "support/studio.h"

#include <stdlib.h>

static studio *open_recording(size_t bytes, unsigned voices) {
    studio *s = studio_create((profile_spec){.voices = voices, .audible = 4});
    project_level(s->project, "hum", 1000, 0.01F, 0.01F);
    project_sound(s->project, "hum", (sound_spec){.loop_end = 1000, .point = true});
    s->config.record_bytes = bytes;
    studio_open(s);
    return s;
}

static sg_text save(studio *s, segue_status expected) {
    sg_text text = {.heap = &s->project->heap};
    assert_status(segue_save_recording(s->engine, keep_text, &text), expected);
    return text;
}

static size_t count_lines(const sg_text *text) {
    size_t count = 0;
    for (size_t at = 0; at < text->length; at++) {
        count += text->bytes[at] == '\n';
    }
    return count;
}

TEST(a_voice_that_moves_takes_under_nine_bytes_a_tick) {
    enum { VOICES = 100, BYTES = 1 << 17, TICKS = 400 };
    studio *s = open_recording(BYTES, VOICES);
    segue_voice voices[VOICES];
    for (size_t i = 0; i < VOICES; i++) {
        voices[i] = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    }
    for (size_t tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < VOICES; i++) {
            float angle = (float)i + (float)tick / 200;
            assert_ok(
                segue_set_voice_position(s->engine, voices[i], (segue_vec3){30 * cosf(angle), 2, 30 * sinf(angle)}));
        }
        studio_run(s, s->frames + TICK);
    }
    sg_text text = save(s, SEGUE_CHANGED);
    assert_in_range(count_lines(&text), BYTES / 9, VOICES * TICKS / 2 + BYTES / 9);
    assert_contains(text.bytes, "has lost its start: its commands are exact for the last ");
    assert_contains(text.bytes, "0f play sound/hum ");
    assert_contains(text.bytes, " as=v100\n");
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(every_float_reads_back_to_the_bit) {
    enum { COUNT = 1500 };
    studio *s = open_recording(1 << 16, 4);
    segue_voice voice = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    float numbers[COUNT] = {0.0F, -0.0F, 1, -0.1F, 1e9F, 999999936.0F, 3.4028235e38F, 1e-45F, 1e-12F, 16777216.0F};
    uint64_t seed = 1;
    for (size_t i = 10; i < COUNT; i++) {
        numbers[i] = ldexpf((float)random_below(&seed, 1 << 24) - (1 << 23), (int)random_below(&seed, 90) - 70);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(segue_set_voice_position(s->engine, voice, (segue_vec3){numbers[i], 0, 0}));
    }
    studio_run(s, TICK);
    sg_text text = save(s, SEGUE_OK);
    const char *line = text.bytes;
    for (size_t i = 0; i < COUNT; i++) {
        line = strstr(line, "set v1 at=") + strlen("set v1 at=");
        float read = (float)strtod(line, NULL);
        assert_memory_equal(&read, &numbers[i], sizeof read);
    }
    assert_contains(text.bytes, "at=1,0,0\n0f set v1 at=-0.1,0,0\n");
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(a_command_that_is_added_late_is_saved_on_its_frame) {
    studio *s = open_recording(4096, 4);
    segue_voice voice = studio_play(s, "sound/hum", OPTIONS(.flags = 0));
    for (size_t block = 1; block <= 3; block++) {
        studio_run(s, block * 128);
        assert_ok(segue_set_voice_gain(s->engine, voice, (float)block));
    }
    studio_run(s, TICK);
    sg_link_reclaim(&s->engine->control.link);
    sg_recorder_add(&s->engine->recorder, &(sg_command){SG_SET_PAN, .applied_on = 256, .value = 1});
    sg_recorder_add(&s->engine->recorder, &(sg_command){SG_SET_PAN, .applied_on = 128, .value = -1});
    sg_text text = save(s, SEGUE_OK);
    assert_contains(text.bytes, "128f set v1 gain=1\n128f set v1 pan=-1\n256f set v1 gain=2\n256f set v1 pan=1\n"
                                "384f set v1 gain=3\n800f end\n");
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(a_recording_outlasts_the_definitions_that_it_names) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "hit", 100, 0.1F, 0.1F);
    project_sound(s->project, "hit", (sound_spec){0});
    s->config.record_bytes = 4096;
    studio_open_empty(s);
    segue_lease lease;
    assert_ok(segue_load(s->engine, (const char *[]){"sound/hit"}, 1, &lease));
    studio_play(s, "sound/hit", OPTIONS(.flags = 0));
    assert_ok(segue_release_lease(s->engine, lease));
    studio_run(s, 4 * TICK);
    assert_status(segue_play(s->engine, "sound/hit", NULL, NULL), SEGUE_NOT_LOADED);
    sg_text text = save(s, SEGUE_OK);
    assert_contains(text.bytes, "0f play sound/hit ");
    sg_text_free(&text);
    studio_destroy(s);
}

TEST(audio_from_the_games_memory_is_left_out_and_hides_no_other_doubt) {
    studio *s = open_recording(4096, 4);
    int16_t samples[2000] = {0};
    segue_clip clip = {sizeof clip,   samples,        sizeof samples,     SEGUE_CLIP_INT16,
                       .channels = 1, .rate = SECOND, .like = "sound/hum"};
    segue_lease lease;
    assert_ok(segue_load_clip(s->engine, "sound/mine", &clip, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
    assert_ok(segue_set_voice_gain(s->engine, studio_play(s, "sound/mine", OPTIONS(.flags = 0)), 2));
    assert_ok(segue_set_voice_gain(s->engine, studio_play(s, "sound/hum", OPTIONS(.flags = 0)), 3));
    studio_run(s, TICK);
    sg_text text = save(s, SEGUE_CHANGED);
    assert_contains(text.bytes, "audio from the game's memory");
    assert_contains(text.bytes, "0f set v1 gain=3\n");
    assert_true(!strstr(text.bytes, "sound/mine") && !strstr(text.bytes, "gain=2"));
    sg_text_free(&text);
    project_sound(s->project, "hum", (sound_spec){.loop_end = 500, .point = true});
    assert_ok(segue_reload(s->engine, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
    studio_run(s, 2 * TICK);
    text = save(s, SEGUE_CHANGED);
    assert_contains(text.bytes, "content was reloaded; it played audio from the game");
    sg_text_free(&text);
    studio_destroy(s);
}

/* By the time that the renderer takes the value, the voice's sound has been unloaded. */
TEST(a_value_for_a_voice_that_has_just_ended_is_left_out) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "tap", 100, 0.5F, 0.5F);
    project_sound(s->project, "tap", (sound_spec){.point = true});
    s->config.record_bytes = 4096;
    studio_open_empty(s);
    segue_lease lease;
    assert_ok(segue_load(s->engine, NULL, 0, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
    segue_voice voice = studio_play(s, "sound/tap", OPTIONS(.flags = 0));
    assert_ok(segue_release_lease(s->engine, lease));
    segue_render(s->engine, (float[2 * TICK]){0}, TICK);
    assert_ok(segue_set_parameter(s->engine, "occlusion", 1, &(segue_scope){.voice = voice}));
    studio_run(s, TICK);
    sg_text text = save(s, SEGUE_OK);
    assert_null(strstr(text.bytes, "occlusion"));
    sg_text_free(&text);
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_voice_that_moves_takes_under_nine_bytes_a_tick),
        cmocka_unit_test(every_float_reads_back_to_the_bit),
        cmocka_unit_test(a_command_that_is_added_late_is_saved_on_its_frame),
        cmocka_unit_test(a_recording_outlasts_the_definitions_that_it_names),
        cmocka_unit_test(audio_from_the_games_memory_is_left_out_and_hides_no_other_doubt),
        cmocka_unit_test(a_value_for_a_voice_that_has_just_ended_is_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
