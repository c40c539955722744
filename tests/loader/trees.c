/* Sounds inside sounds, and sources that are trimmed or cross-faded. */
#include "support/examples.h"
#include "support/studio.h"

#include <stdio.h>

enum { FRAMES = 30000, EDGE = 240 };

/* `fields` are written with ' for ". */
static void put_sound(const studio *s, const char *id, const char *fields) {
    char text[4096];
    snprintf(text, sizeof text, "{'version': 1, 'id': '%s', %s}", id, fields);
    char *json = with_double_quotes(text);
    project_put(s->project, id, "sound", json, strlen(json));
    free(json);
}

static segue_status reload(const studio *s) {
    segue_lease lease;
    assert_ok(segue_reload(s->engine, &lease));
    return segue_wait_lease(s->engine, lease);
}

/* Plays noise, as the sound's `audio/a`, for two seconds. */
static studio *play_noise(const char *load, const char *fields, uint64_t from_frame) {
    char all[512];
    studio *s = studio_create((profile_spec){0});
    snprintf(all, sizeof all, "'load': '%s', %s", load, fields);
    project_source(s->project, "a", noise_signal(FRAMES, 2, 1), FRAMES, 2, SECOND);
    put_sound(s, "sound/a", all);
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.from_frame = from_frame));
    studio_run(s, 2 * (size_t)SECOND);
    return s;
}

static studio *play_both_ways(const char *fields, uint64_t from_frame) {
    studio *decoded = play_noise("decoded", fields, from_frame);
    studio *streamed = play_noise("streamed", fields, from_frame);
    assert_int_equal(studio_stats(streamed).resident_bytes, 0);
    assert_memory_equal(decoded->samples, streamed->samples, sizeof(float[2 * SECOND][2]));
    studio_destroy(streamed);
    return decoded;
}

TEST(a_trim_is_exact_between_its_short_fades) {
    float *noise = noise_signal(FRAMES, 2, 1);
    studio *s = play_both_ways("'variations': [{'source': 'audio/a', 'begin_frame': 1000, 'end_frame': 9000}]", 0);
    for (size_t frame = 0; frame < 8000; frame++) {
        double gain = fmin(1, fmin((double)frame + 1, 8000 - (double)frame) / (EDGE + 1));
        assert_near(studio_left(s, frame), gain * noise[2 * (1000 + frame)], gain < 1 ? 1e-7 : 0);
    }
    assert_levels(s, 8000, SECOND, 0, 0);
    assert_in_range(studio_stats(s).resident_bytes, sizeof(float[8000][2]), sizeof(float[10000][2]));
    studio_destroy(s);
    free(noise);
}

TEST(cuts_that_join_in_a_chain_or_a_loop_are_not_faded) {
    float *noise = noise_signal(FRAMES, 2, 1);
    studio *s = play_both_ways("'pick': 'chain', 'variations': [{'source': 'audio/a', 'end_frame': 7001},"
                               "{'source': 'audio/a', 'begin_frame': 7001}]",
                               0);
    assert_memory_equal(s->samples, noise, sizeof(float[FRAMES][2]));
    studio_destroy(s);
    s = play_both_ways(
        "'loop': {'enabled': true}, 'variations': [{'source': 'audio/a', 'begin_frame': 100, 'end_frame': 9100}]", 0);
    assert_memory_equal(s->samples + 2 * (size_t)9000, noise + 2 * (size_t)100, sizeof(float[9000][2]));
    studio_destroy(s);
    free(noise);
}

TEST(a_cross_fade_is_equal_in_power_also_when_a_stream_starts_past_it) {
    enum { BLEND = 4800, PERIOD = FRAMES - BLEND };
    static const char fields[] = "'loop': {'enabled': true, 'crossfade_ms': 100}, 'variations': ['audio/a']";
    float *noise = noise_signal(FRAMES, 2, 1);
    studio *s = play_both_ways(fields, 0);
    assert_memory_equal(s->samples, noise, sizeof(float[PERIOD][2]));
    for (size_t i = 0; i < BLEND; i++) {
        double angle = acos(0) * ((double)i + 1) / (BLEND + 1);
        assert_near(studio_left(s, PERIOD + i), cos(angle) * noise[2 * (PERIOD + i)] + sin(angle) * noise[2 * i], 1e-6);
    }
    assert_memory_equal(s->samples + 2 * (size_t)FRAMES, s->samples + 2 * (size_t)BLEND, sizeof(float[PERIOD][2]));
    studio_destroy(s);
    studio_destroy(play_both_ways(fields, 20000));
    studio_destroy(play_both_ways(fields, FRAMES - 100));
    free(noise);
}

static studio *nested_studio(const char *outer, const char *inner) {
    studio *s = studio_create((profile_spec){0});
    project_level(s->project, "a", 4800, 0.5F, 0.25F);
    put_sound(s, "sound/outer", outer);
    put_sound(s, "sound/inner", inner);
    return s;
}

TEST(a_reload_of_an_inner_sound_reaches_the_outer_and_a_cycle_leaves_it) {
    studio *s = nested_studio("'loop': {'enabled': true}, 'variations': ['sound/inner']", "'variations': ['audio/a']");
    studio_open_empty(s);
    segue_lease lease;
    assert_ok(segue_load(s->engine, (const char *[]){"sound/outer"}, 1, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
    put_sound(s, "sound/inner", "'gain': 0.5, 'variations': ['audio/a']");
    assert_ok(reload(s));
    put_sound(s, "sound/inner", "'variations': ['sound/outer']");
    assert_status(reload(s), SEGUE_BAD_CONTENT);
    assert_contains(segue_last_error(s->engine), "sound/outer > sound/inner > sound/outer");
    studio_play(s, "sound/outer", OPTIONS(.owner = 1));
    studio_run(s, SECOND);
    assert_levels(s, SETTLED, SECOND, 0.25F, 0.125F);
    studio_destroy(s);
}

TEST(an_inner_sounds_fault_is_told_of_its_own_file) {
    studio *s =
        nested_studio("'variations': ['sound/inner']", "'variations': [{'source': 'audio/a', 'end_frame': 4801}]");
    studio_open_empty(s);
    segue_lease lease;
    assert_ok(segue_load(s->engine, (const char *[]){"sound/outer"}, 1, &lease));
    assert_status(segue_wait_lease(s->engine, lease), SEGUE_BAD_CONTENT);
    assert_contains(segue_last_error(s->engine), "sound/inner: variations[0].end_frame: found 4801");
    studio_destroy(s);
}

TEST(a_repeat_keeps_a_streamed_sound_in_memory_as_the_outermost_hears_it) {
    studio *s = nested_studio("'spatial': {'mode': 'point'}, 'repeat': {'min_ms': 200}, 'variations': ['sound/inner']",
                              "'load': 'streamed', 'variations': ['audio/a']");
    studio_open(s);
    assert_in_range(studio_stats(s).resident_bytes, sizeof(float[4800]), sizeof(float[6000]));
    studio_destroy(s);
}

TEST(a_length_follows_chains_pitch_and_delays) {
    studio *s = nested_studio(
        "'pick': 'chain', 'rate': 2, 'variations': ['audio/a', {'source': 'sound/inner', 'delay_ms': 1000}]",
        "'variations': [{'source': 'audio/a', 'semitones': -12}, {'source': 'audio/a', 'end_frame': 2400}]");
    studio_open(s);
    segue_sound_length length = SEGUE_INIT(segue_sound_length);
    assert_ok(segue_get_sound_length(s->engine, "sound/outer", &length));
    assert_near(length.seconds, 0.05 + 1 + 0.1, 1e-9);
    assert_near(length.shortest_seconds, 0.05 + 1 + 0.025, 1e-9);
    assert_true(length.frames == 9600 && length.rate == SECOND && !length.loops);
    studio_destroy(s);
}

TEST(a_clip_takes_a_sounds_settings_but_not_its_items) {
    static const float samples[] = {0.5F, 0.25F};
    studio *s =
        nested_studio("'gain': 0.5, 'repeat': {'min_ms': 200}, 'variations': [{'source': 'sound/inner', 'gain': 0}]",
                      "'variations': ['audio/a']");
    studio_open_empty(s);
    segue_lease lease;
    segue_clip clip = {sizeof clip, samples, sizeof samples, SEGUE_CLIP_FLOAT, 2, SECOND, .like = "sound/outer"};
    assert_ok(segue_load_clip(s->engine, "clip", &clip, &lease));
    assert_ok(segue_wait_lease(s->engine, lease));
    studio_play(s, "clip", OPTIONS(.flags = 0));
    studio_run(s, SECOND);
    assert_levels(s, 0, 1, 0.25F, 0.125F);
    assert_levels(s, 1, SECOND, 0, 0);
    studio_destroy(s);
}

TEST(markers_come_in_order_and_their_names_outlast_the_sound) {
    studio *s = nested_studio("'variations': ['sound/inner']",
                              "'variations': [{'source': 'audio/a', 'markers': [{'name': 'two', 'frame': 900},"
                              "{'name': 'one', 'frame': 10}]}]");
    studio_open(s);
    studio_play(s, "sound/outer", OPTIONS(.flags = 0));
    studio_run(s, SECOND);
    put_sound(s, "sound/inner", "'variations': ['audio/a']");
    assert_ok(reload(s));
    studio_run(s, SECOND + TICK);
    assert_string_equal(studio_event(s, SEGUE_EVENT_MARKER, 0)->name, "one");
    assert_string_equal(studio_event(s, SEGUE_EVENT_MARKER, 1)->name, "two");
    studio_destroy(s);
}

/* Sounds 2n and 2n + 1 have the same cut, and every third cut begins where the one before it does. */
TEST(the_cuts_of_one_source_are_shared_and_freed_in_any_order) {
    enum { CUTS = 60, LENGTH = 100 };
    studio *s = studio_create((profile_spec){0});
    char ids[2 * CUTS][16];
    segue_lease leases[2 * CUTS] = {{0}};
    project_level(s->project, "a", FRAMES, 0.5F, 0.5F);
    for (unsigned i = 0; i < 2 * CUTS; i++) {
        char fields[128];
        unsigned begin = (i / 2 - (i / 2 % 3 == 2)) * LENGTH;
        snprintf(ids[i], sizeof ids[i], "sound/%u", i);
        snprintf(fields, sizeof fields, "'variations': [{'source': 'audio/a', 'begin_frame': %u, 'end_frame': %u}]",
                 begin, (i / 2 + 1) * LENGTH);
        put_sound(s, ids[i], fields);
    }
    studio_open_empty(s);
    uint64_t seed = 1;
    for (int step = 0; step < 1000; step++) {
        uint32_t i = random_below(&seed, 2 * CUTS);
        uint64_t before = studio_stats(s).resident_bytes;
        if (leases[i].id) {
            assert_ok(segue_release_lease(s->engine, leases[i]));
            leases[i].id = 0;
        } else {
            assert_ok(segue_load(s->engine, (const char *[]){ids[i]}, 1, &leases[i]));
        }
        assert_ok(studio_update(s));
        assert_int_equal(studio_stats(s).resident_bytes == before, leases[i ^ 1].id != 0);
    }
    studio_destroy(s);
}

TEST(a_source_is_read_through_once_for_all_its_cuts) {
    enum { LONG = 10 * FRAMES };
    studio *s = studio_create((profile_spec){0});
    const memory_file *file = project_level(s->project, "a", LONG, 0.5F, 0.5F);
    char ids[10][16];
    for (unsigned i = 0; i < 10; i++) {
        char fields[128];
        snprintf(ids[i], sizeof ids[i], "sound/%u", i);
        snprintf(fields, sizeof fields, "'variations': [{'source': 'audio/a', 'begin_frame': %u, 'end_frame': %u}]",
                 i * FRAMES, i * FRAMES + 2 * TICK);
        put_sound(s, ids[i], fields);
    }
    studio_open(s);
    assert_ok(reload(s));
    assert_in_range(file->bytes_read, 2 * file->length, 3 * file->length);
    project_level(s->project, "a", LONG, 0.25F, 0.25F);
    assert_ok(reload(s));
    studio_play(s, "sound/9", OPTIONS(.flags = 0));
    studio_run(s, 2 * (size_t)TICK);
    assert_levels(s, SETTLED, TICK, 0.25F, 0.25F);
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trim_is_exact_between_its_short_fades),
        cmocka_unit_test(cuts_that_join_in_a_chain_or_a_loop_are_not_faded),
        cmocka_unit_test(a_cross_fade_is_equal_in_power_also_when_a_stream_starts_past_it),
        cmocka_unit_test(a_reload_of_an_inner_sound_reaches_the_outer_and_a_cycle_leaves_it),
        cmocka_unit_test(an_inner_sounds_fault_is_told_of_its_own_file),
        cmocka_unit_test(a_repeat_keeps_a_streamed_sound_in_memory_as_the_outermost_hears_it),
        cmocka_unit_test(a_length_follows_chains_pitch_and_delays),
        cmocka_unit_test(a_clip_takes_a_sounds_settings_but_not_its_items),
        cmocka_unit_test(markers_come_in_order_and_their_names_outlast_the_sound),
        cmocka_unit_test(the_cuts_of_one_source_are_shared_and_freed_in_any_order),
        cmocka_unit_test(a_source_is_read_through_once_for_all_its_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
