/* What the game's parameters make of a sound, by its curves and by the conditions of its items. */
#include "base/numbers.h"
#include "support/sounds.h"
#include "support/studio.h"
#include "support/tones.h"

#include <math.h>

#define LOOPED(source) "'variations': ['audio/" source "'], 'loop': {'enabled': true}, "

/* The sources "1" to "4" have as many eighths as their level, and "tone" is at 1 kHz. */
static studio *create(void) {
    studio *s = studio_create(
        (profile_spec){.parameters = "{\"name\": \"x\"}, {\"name\": \"y\"}, {\"name\": \"slow\", \"glide_ms\": 1000},"
                                     "{\"name\": \"language\", \"labels\": [\"en\", \"de\", \"fr\"]},"
                                     "{\"name\": \"mood\", \"labels\": [\"sad\", \"calm\", \"glad\"], \"default\": "
                                     "\"calm\"}"});
    for (int blip = 1; blip <= 4; blip++) {
        project_level(s->project, (char[]){(char)('0' + blip), '\0'}, 200, (float)blip / 8, (float)blip / 8);
    }
    project_source(s->project, "tone", sine_signal(SECOND, 1000, SECOND, 0.5), SECOND, 1, SECOND);
    return s;
}

static void set(studio *s, const char *name, float value) {
    assert_ok(segue_set_parameter(s->engine, name, value, NULL));
}

static float level_at(studio *s, float x) {
    set(s, "x", x);
    studio_run(s, s->frames + TICK);
    return studio_left(s, s->frames - 1);
}

static void assert_tone(studio *s, double hertz, double amplitude) {
    enum { FRAMES = 4800 };
    static float left[FRAMES];
    studio_run(s, s->frames + TICK + FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        left[i] = studio_left(s, s->frames - FRAMES + i);
    }
    tone found = fit_tone(left, 0, FRAMES, hertz / SECOND);
    assert_near(found.amplitude, amplitude, amplitude / 100);
    assert_true(found.residue_db < -60);
}

TEST(each_shape_runs_between_its_points_and_is_level_outside_them) {
    const struct {
        const char *shape;
        double rising; /* a quarter of the way */
        double falling;
    } shapes[] = {
        {"linear", 0.25, 0.75}, {"smooth", 5.0 / 32, 27.0 / 32}, {"equal_power", sin(acos(-1) / 8), cos(acos(-1) / 8)}};
    for (size_t i = 0; i < SG_COUNT(shapes); i++) {
        studio *s = create();
        char fields[300];
        snprintf(fields, sizeof fields,
                 LOOPED("4") "'curves': [{'parameter': 'x', 'target': 'gain', 'shape': '%s', "
                             "'points': [[0.1, 0], [0.5, 1], [0.9, 0]]}]",
                 shapes[i].shape);
        project_sound_of(s->project, "a", fields);
        studio_open(s);
        studio_play(s, "sound/a", OPTIONS(.flags = 0));
        assert_near(level_at(s, 0.2F), shapes[i].rising / 2, 1e-5);
        assert_near(level_at(s, 0.05F), 0, 0);
        assert_near(level_at(s, 0.5F), 0.5, 1e-5);
        assert_near(level_at(s, 0.6F), shapes[i].falling / 2, 1e-5);
        assert_near(level_at(s, 1), 0, 0);
        studio_destroy(s);
    }
}

TEST(gains_multiply_and_semitones_add_through_items_and_sounds) {
    studio *s = create();
    project_sound_of(s->project, "inner",
                     LOOPED("tone") "'curves': [{'parameter': 'x', 'target': 'gain', 'points': [[0, 1], [1, 0.5]]},"
                                    "{'parameter': 'x', 'target': 'semitones', 'points': [[0, 0], [1, 12]]}]");
    project_sound_of(s->project, "a",
                     "'variations': [{'source': 'sound/inner', 'curves': [{'parameter': 'y', 'target': 'semitones', "
                     "'points': [[0, 0], [1, -5]]}]}], 'curves': [{'parameter': 'y', 'target': 'gain', 'points': "
                     "[[0, 1], [1, 0.25]]}, {'parameter': 'y', 'target': 'pan', 'points': [[0, -1]]}]");
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.flags = 0));
    assert_tone(s, 1000, 0.5);
    set(s, "x", 1);
    assert_tone(s, 2000, 0.25);
    set(s, "y", 1);
    assert_tone(s, 1000 * exp2(7.0 / 12), 0.0625);
    assert_near(studio_right(s, s->frames - 1), 0, 1e-6);
    studio_destroy(s);
}

TEST(a_voice_starts_at_its_curves_value_and_follows_a_glide_in_a_line) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     LOOPED("4") "'curves': [{'parameter': 'slow', 'target': 'gain', 'points': [[0, 0], [1, 1]]}]");
    studio_open(s);
    studio_run(s, 1280);
    set(s, "slow", 1);
    studio_run(s, 1280 + 12800);
    studio_play(s, "sound/a", OPTIONS(.flags = 0));
    studio_run(s, 2 * SECOND);
    for (size_t frame = 1280 + 12800; frame < s->frames; frame++) {
        assert_near(studio_left(s, frame), 0.5 * fmin((double)(frame - 1280) / SECOND, 1), 0.003);
        assert_true(frame == 1280 + 12800 || fabsf(studio_left(s, frame) - studio_left(s, frame - 1)) < 3e-5F);
    }
    studio_destroy(s);
}

/* The number of the source that is heard, or 0 if the play is refused. */
static int heard_with(studio *s, const char *language, const char *mood, float x) {
    const segue_parameter_value values[] = {
        {.name = "language", .label = language}, {.name = "mood", .label = mood}, {.name = "x", .value = x}};
    segue_status status = segue_play(s->engine, "sound/a", &OPTIONS(.parameters = values, .parameter_count = 3), NULL);
    assert_true(status == SEGUE_OK || status == SEGUE_NO_MATCH);
    studio_run(s, s->frames + 1280);
    int heard = (int)lroundf(8 * studio_left(s, s->frames - 1200));
    assert_int_equal(heard == 0, status == SEGUE_NO_MATCH);
    return heard;
}

TEST(all_conditions_must_hold_and_only_labels_fall_back) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     "'variations': [{'source': 'audio/1', 'when': {'mood': 'calm', 'x': [0, 0.3]}},"
                     "{'source': 'audio/2', 'when': {'mood': ['sad', 'glad'], 'x': [0.3, 0.7]}}]");
    studio_open(s);
    assert_int_equal(heard_with(s, "en", "calm", 0.3F), 1);
    assert_int_equal(heard_with(s, "en", "sad", 0.3F), 2);
    assert_int_equal(heard_with(s, "en", "glad", 0.7F), 2);
    assert_int_equal(heard_with(s, "en", "sad", 0.1F), 1);
    assert_int_equal(heard_with(s, "en", "calm", 0.5F), 0);
    assert_int_equal(heard_with(s, "en", "glad", 0.8F), 0);
    studio_destroy(s);
}

TEST(a_line_that_lacks_a_translation_keeps_its_mood) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     "'variations': [{'source': 'audio/1', 'when': {'language': 'en', 'mood': 'calm'}},"
                     "{'source': 'audio/2', 'when': {'language': 'en', 'mood': 'sad'}},"
                     "{'source': 'audio/3', 'when': {'language': 'de', 'mood': 'sad'}}]");
    studio_open(s);
    for (int round = 0; round < 4; round++) {
        assert_int_equal(heard_with(s, "de", "sad", 0), 3);
        assert_int_equal(heard_with(s, "fr", "sad", 0), 2);
        assert_int_equal(heard_with(s, "de", "calm", 0), 1);
        assert_int_equal(heard_with(s, "fr", "glad", 0), 1);
    }
    studio_destroy(s);
}

TEST(each_turn_of_a_repeat_chooses_by_the_values_of_its_time) {
    studio *s = create();
    project_sound_of(s->project, "a",
                     "'repeat': {'min_ms': 100, 'max_ms': 100}, 'variations': [{'source': 'audio/1', 'when': {'x': "
                     "[0, 0.2]}}, {'source': 'audio/2', 'when': {'x': [0.8, 1]}}]");
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.flags = 0));
    const float values[] = {0, 1, 0.5F, 0};
    const float levels[] = {0.125F, 0.25F, 0, 0.125F};
    for (size_t turn = 0; turn < SG_COUNT(values); turn++) {
        set(s, "x", values[turn]);
        studio_run(s, turn * SECOND / 10 + TICK);
        assert_near(studio_left(s, turn * SECOND / 10 + 100), levels[turn], 1e-6);
    }
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_runs_between_its_points_and_is_level_outside_them),
        cmocka_unit_test(gains_multiply_and_semitones_add_through_items_and_sounds),
        cmocka_unit_test(a_voice_starts_at_its_curves_value_and_follows_a_glide_in_a_line),
        cmocka_unit_test(all_conditions_must_hold_and_only_labels_fall_back),
        cmocka_unit_test(a_line_that_lacks_a_translation_keeps_its_mood),
        cmocka_unit_test(each_turn_of_a_repeat_chooses_by_the_values_of_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
