/* Setting parameters, and which value holds where. */
#include "support/sounds.h"
#include "support/studio.h"

#include <math.h>

#define OWNER(id) (&(segue_scope){.owner = (id), .has_owner = true})
#define VOICE(handle) (&(segue_scope){.voice = (handle)})
#define WITH(...)                                                                                                      \
    .parameters = (segue_parameter_value[]){__VA_ARGS__},                                                              \
    .parameter_count = sizeof((segue_parameter_value[]){__VA_ARGS__}) / sizeof(segue_parameter_value)

/* "sound/wind" and "sound/night" are as loud as their parameters, and "sound/step" is 0.25 on grass and 0.5 on snow. */
static studio *open_studio(void) {
    studio *s =
        studio_create((profile_spec){.parameters = "{\"name\": \"wind\"}, {\"name\": \"night\", \"glide_ms\": 1000},"
                                                   "{\"name\": \"rpm\", \"min\": 800, \"max\": 8000, \"default\": 900},"
                                                   "{\"name\": \"surface\", \"labels\": [\"grass\", \"snow\"]}"});
    project_level(s->project, "one", 1000, 1, 1);
    project_level(s->project, "grass", SECOND, 0.25F, 0.25F);
    project_level(s->project, "snow", SECOND, 0.5F, 0.5F);
    project_sound_of(s->project, "wind",
                     "'variations': ['audio/one'], 'loop': {'enabled': true, 'end_frame': 1000}, 'curves': "
                     "[{'parameter': 'wind', 'target': 'gain', 'points': [[0, 0], [1, 1]]}]");
    project_sound_of(s->project, "night",
                     "'variations': ['audio/one'], 'loop': {'enabled': true, 'end_frame': 1000}, 'curves': "
                     "[{'parameter': 'night', 'target': 'gain', 'points': [[0, 0], [1, 1]]}]");
    project_sound_of(s->project, "step",
                     "'variations': [{'source': 'audio/grass', 'when': {'surface': 'grass'}}, "
                     "{'source': 'audio/snow', 'when': {'surface': 'snow'}}]");
    s->config.record_bytes = 1 << 16;
    studio_open(s);
    return s;
}

static void assert_settles_at(studio *s, float level) {
    studio_run(s, s->frames + 2 * TICK);
    assert_near(studio_left(s, s->frames - 1), level, 1e-5);
}

static segue_parameter_info info_of(studio *s, const char *name, const segue_scope *scope) {
    segue_parameter_info info = SEGUE_INIT(segue_parameter_info);
    assert_ok(segue_get_parameter_info(s->engine, name, scope, &info));
    return info;
}

TEST(the_narrowest_value_holds_and_clearing_it_uncovers_the_next) {
    studio *s = open_studio();
    segue_voice voice = studio_play(s, "sound/wind", OPTIONS(.flags = SEGUE_PLAY_HAS_OWNER));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.2F, NULL));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.9F, OWNER(2)));
    assert_settles_at(s, 0.2F);
    assert_ok(segue_set_parameter(s->engine, "wind", 0.4F, OWNER(0)));
    assert_settles_at(s, 0.4F);
    assert_ok(segue_set_parameter(s->engine, "wind", 0.6F, VOICE(voice)));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.5F, OWNER(0)));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.3F, NULL));
    assert_settles_at(s, 0.6F);
    assert_true(info_of(s, "wind", VOICE(voice)).is_own);
    assert_ok(segue_clear_parameter(s->engine, "wind", VOICE(voice)));
    assert_settles_at(s, 0.5F);
    assert_false(info_of(s, "wind", VOICE(voice)).is_own);
    assert_near(info_of(s, "wind", VOICE(voice)).value, 0.5F, 0);
    assert_ok(segue_clear_parameter(s->engine, "wind", OWNER(0)));
    assert_settles_at(s, 0.3F);
    assert_ok(segue_clear_parameter(s->engine, "wind", NULL));
    assert_settles_at(s, 0);
    studio_destroy(s);
}

TEST(values_are_kept_in_range_and_listed_with_their_labels) {
    studio *s = open_studio();
    segue_parameter rpm;
    float snow = 0;
    assert_ok(segue_find_parameter(s->engine, "rpm", &rpm));
    assert_ok(segue_set_parameter_by_handle(s->engine, rpm, 1e20F, NULL));
    assert_ok(segue_find_label(s->engine, "surface", "snow", &snow));
    assert_ok(segue_set_parameter(s->engine, "surface", snow - 0.2F, NULL));
    segue_parameter_info info = SEGUE_INIT(segue_parameter_info);
    assert_true(segue_inspect_parameter(s->engine, 0, &info));
    assert_string_equal(info.name, "occlusion");
    assert_true(segue_inspect_parameter(s->engine, 3, &info));
    assert_true(info.value == 8000 && info.min == 800 && info.max == 8000 && info.default_value == 900 && !info.label);
    assert_true(segue_inspect_parameter(s->engine, 4, &info));
    assert_string_equal(info.label, "snow");
    assert_int_equal(info.label_count, 2);
    assert_string_equal(info.labels[0], "grass");
    assert_false(segue_inspect_parameter(s->engine, 5, &info));
    studio_destroy(s);
}

TEST(mistakes_name_their_cause_once) {
    studio *s = open_studio();
    for (int i = 0; i < 2; i++) {
        assert_status(segue_set_parameter(s->engine, "wnid", 1, NULL), SEGUE_NOT_FOUND);
    }
    assert_null(strstr(strstr(s->log.bytes, "did you mean \"wind\"?") + 1, "did you mean"));
    assert_status(segue_set_parameter_label(s->engine, "surface", "snwo", NULL), SEGUE_NOT_FOUND);
    assert_contains(s->log.bytes, "did you mean \"snow\"?");
    assert_status(segue_set_parameter_label(s->engine, "surface", "linoleum", NULL), SEGUE_NOT_FOUND);
    assert_contains(s->log.bytes, "it has grass, snow");
    assert_status(segue_set_parameter_label(s->engine, "rpm", "high", NULL), SEGUE_NOT_FOUND);
    assert_contains(s->log.bytes, "takes a number from 800 to 8000");
    assert_status(segue_set_parameter(s->engine, "distance", 1, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_parameter(s->engine, "wind", NAN, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_parameter(s->engine, NULL, 1, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_parameter(NULL, "wind", 1, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_parameter_by_handle(s->engine, (segue_parameter){0}, 1, NULL), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_parameter(s->engine, "wind", 1, VOICE((segue_voice){0})), SEGUE_STALE);
    assert_status(segue_play(s->engine, "sound/step", &OPTIONS(WITH({.name = "surfce"})), NULL), SEGUE_NOT_FOUND);
    assert_near(info_of(s, "wind", NULL).value, 0, 0);
    studio_destroy(s);
}

TEST(a_value_from_before_the_first_block_holds_at_once) {
    for (int way = 0; way < 3; way++) {
        studio *s = open_studio();
        segue_voice voice = studio_play(s, "sound/night", OPTIONS(.owner = 1));
        const segue_scope *scopes[] = {NULL, OWNER(1), VOICE(voice)};
        assert_ok(segue_set_parameter(s->engine, "night", 0.5F, scopes[way]));
        studio_run(s, 2 * TICK);
        assert_levels(s, 0, 2 * TICK, 0.5F, 0.5F);
        studio_destroy(s);
    }
}

TEST(a_later_play_joins_the_glide_of_its_owner) {
    studio *s = open_studio();
    studio_run(s, 12800);
    assert_ok(segue_set_parameter(s->engine, "night", 1, OWNER(1)));
    studio_run(s, 12800 + 19200);
    studio_play(s, "sound/night", OPTIONS(.owner = 1));
    studio_run(s, 2 * SECOND);
    assert_near(studio_left(s, 12800 + 19200), 0.4, 0.001);
    assert_near(studio_left(s, 12800 + 36000), 0.75, 0.006);
    assert_levels(s, 12800 + SECOND + SETTLED, 2 * SECOND, 1, 1);
    studio_destroy(s);
}

TEST(a_posted_request_keeps_a_copy_of_its_values) {
    studio *s = open_studio();
    segue_sound sound;
    char label[] = "snow";
    assert_ok(segue_find_sound(s->engine, "sound/step", &sound));
    assert_ok(segue_post(s->engine, segue_current_world(s->engine), 1, sound,
                         &OPTIONS(WITH({"surface", .label = label}, {"rpm", .value = 3000}))));
    label[0] = '\0';
    studio_run(s, TICK);
    assert_levels(s, 0, TICK, 0.5F, 0.5F);
    assert_near(info_of(s, "rpm", VOICE(studio_event(s, SEGUE_EVENT_PLAY, 0)->voice)).value, 3000, 0);
    studio_destroy(s);
}

TEST(the_last_request_of_an_owner_has_its_values_and_the_next_of_its_number_has_none) {
    studio *s = open_studio();
    segue_sound sound;
    assert_ok(segue_find_sound(s->engine, "sound/step", &sound));
    assert_ok(segue_set_parameter_label(s->engine, "surface", "snow", OWNER(7)));
    assert_ok(segue_post(s->engine, segue_current_world(s->engine), 1, sound, &OPTIONS(.owner = 7)));
    assert_ok(segue_destroy_owner(s->engine, 7));
    assert_settles_at(s, 0.5F);
    studio_play(s, "sound/step", OPTIONS(.owner = 7));
    assert_settles_at(s, 0.75F);
    studio_destroy(s);
}

TEST(an_owner_with_a_value_is_kept_until_the_world_ends_and_takes_no_more_memory) {
    studio *s = open_studio();
    uint64_t bytes = 0;
    for (int world = 0; world < 3; world++) {
        for (uint64_t owner = 1; owner <= 2000; owner++) {
            assert_ok(segue_set_parameter(s->engine, "rpm", (float)(1000 + owner), OWNER(owner)));
        }
        assert_near(info_of(s, "rpm", OWNER(1)).value, 1001, 0);
        assert_ok(segue_restart_game(s->engine, false));
        assert_near(info_of(s, "rpm", OWNER(1)).value, 900, 0);
        bytes = world == 0 ? studio_stats(s).memory_bytes : bytes;
    }
    assert_int_equal(studio_stats(s).memory_bytes, bytes);
    studio_destroy(s);
}

TEST(a_full_queue_changes_the_value_for_neither_thread) {
    studio *s = open_studio();
    segue_voice voice = studio_play(s, "sound/wind", OPTIONS(.owner = 1));
    studio_play(s, "sound/wind", OPTIONS(.owner = 1));
    assert_ok(segue_set_parameter(s->engine, "wind", 0.25F, OWNER(1)));
    for (int i = 0; segue_set_voice_gain(s->engine, voice, i % 2 ? 1 : 1.000001F) == SEGUE_OK; i++) {
    }
    const segue_scope *scopes[] = {NULL, OWNER(1), VOICE(voice)};
    for (size_t i = 0; i < 3; i++) {
        assert_status(segue_set_parameter(s->engine, "wind", 0.1F, scopes[i]), SEGUE_QUEUE_FULL);
        assert_near(info_of(s, "wind", scopes[i]).value, i == 0 ? 0 : 0.25, 0);
    }
    assert_status(segue_clear_parameter(s->engine, "wind", OWNER(1)), SEGUE_QUEUE_FULL);
    assert_settles_at(s, 0.5F);
    assert_ok(segue_set_parameter(s->engine, "wind", 0.1F, OWNER(1)));
    assert_settles_at(s, 0.2F);
    studio_destroy(s);
}

TEST(a_held_voice_whose_rate_changes_many_times_goes_on_at_the_last) {
    studio *s = open_studio();
    segue_voice voice = studio_play(s, "sound/step", OPTIONS(.flags = 0));
    assert_ok(segue_pause_voice(s->engine, voice, 0));
    for (int i = 0; i < 200; i++) {
        assert_ok(segue_set_voice_rate(s->engine, voice, i % 2 ? 2 : 2.5F));
        studio_run(s, s->frames + 128);
    }
    assert_ok(segue_resume_voice(s->engine, voice, 0));
    size_t resumed = s->frames;
    studio_run(s, resumed + SECOND);
    assert_near((double)(studio_event(s, SEGUE_EVENT_VOICE_END, 0)->frame - resumed), SECOND / 2.0, 500);
    studio_destroy(s);
}

TEST(a_reload_keeps_handles_and_labels_and_brings_values_to_new_curves) {
    studio *s = open_studio();
    segue_parameter rpm;
    segue_parameter night;
    assert_ok(segue_find_parameter(s->engine, "rpm", &rpm));
    assert_ok(segue_find_parameter(s->engine, "night", &night));
    assert_ok(segue_set_parameter_label(s->engine, "surface", "snow", OWNER(1)));
    assert_ok(segue_set_parameter(s->engine, "rpm", 6000, OWNER(1)));
    studio_play(s, "sound/wind", OPTIONS(.owner = 1));
    assert_settles_at(s, 0);
    project *other = project_create(
        (profile_spec){.parameters = "{\"name\": \"surface\", \"labels\": [\"snow\", \"ice\", \"grass\"]},"
                                     "{\"name\": \"rpm\", \"max\": 4000}"});
    memory_files_put_text(s->project->folder, "profile.json", project_file(other, "profile.json")->bytes);
    project_destroy(other);
    project_sound(s->project, "night", (sound_spec){.source = "one"});
    project_sound_of(s->project, "wind",
                     "'variations': ['audio/one'], 'loop': {'enabled': true, 'end_frame': 1000}, 'curves': "
                     "[{'parameter': 'rpm', 'target': 'gain', 'points': [[0, 0], [4000, 0.5]]}]");
    assert_ok(segue_reload(s->engine, NULL));
    assert_settles_at(s, 0.5F);
    assert_string_equal(info_of(s, "surface", OWNER(1)).label, "snow");
    assert_ok(segue_set_parameter_by_handle(s->engine, rpm, 2000, OWNER(1)));
    assert_settles_at(s, 0.25F);
    assert_status(segue_set_parameter_by_handle(s->engine, night, 1, NULL), SEGUE_NOT_FOUND);
    assert_false(segue_inspect_parameter(s->engine, 3, &SEGUE_INIT(segue_parameter_info)));
    studio_destroy(s);
}

TEST(the_description_and_the_recording_show_values_by_name) {
    studio *s = open_studio();
    assert_ok(segue_set_parameter(s->engine, "wind", 0.5F, NULL));
    assert_ok(segue_set_parameter_label(s->engine, "surface", "snow", OWNER(4)));
    studio_play(s, "sound/step", OPTIONS(.owner = 4));
    segue_voice voice = studio_play(s, "sound/wind", OPTIONS(WITH({"wind", .value = 0.125F})));
    studio_run(s, 128);
    sg_text text = {.heap = &s->project->heap};
    assert_ok(segue_describe_engine(s->engine, keep_text, &text));
    assert_contains(text.bytes, "parameters: occlusion 0, wind 0.5, night 0, rpm 900, surface grass\n"
                                "  owner 4: surface snow\n");
    assert_contains(text.bytes, "; wind 0.125\n");
    assert_ok(segue_clear_parameter(s->engine, "wind", VOICE(voice)));
    studio_run(s, TICK);
    assert_ok(segue_save_recording(s->engine, keep_text, &text));
    assert_contains(text.bytes, "0f parameter wind 0.5\n");
    assert_contains(text.bytes, " as=v1 with=surface:snow\n");
    assert_contains(text.bytes, "128f clear-parameter wind voice=v2\n");
    sg_text_free(&text);
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_narrowest_value_holds_and_clearing_it_uncovers_the_next),
        cmocka_unit_test(values_are_kept_in_range_and_listed_with_their_labels),
        cmocka_unit_test(mistakes_name_their_cause_once),
        cmocka_unit_test(a_value_from_before_the_first_block_holds_at_once),
        cmocka_unit_test(a_later_play_joins_the_glide_of_its_owner),
        cmocka_unit_test(a_posted_request_keeps_a_copy_of_its_values),
        cmocka_unit_test(the_last_request_of_an_owner_has_its_values_and_the_next_of_its_number_has_none),
        cmocka_unit_test(an_owner_with_a_value_is_kept_until_the_world_ends_and_takes_no_more_memory),
        cmocka_unit_test(a_full_queue_changes_the_value_for_neither_thread),
        cmocka_unit_test(a_held_voice_whose_rate_changes_many_times_goes_on_at_the_last),
        cmocka_unit_test(a_reload_keeps_handles_and_labels_and_brings_values_to_new_curves),
        cmocka_unit_test(the_description_and_the_recording_show_values_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
