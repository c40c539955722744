/* Distance, motion, listeners, and the speakers. */
#include "base/maths.h"
#include "base/numbers.h"
#include "mixer/panning.h"
#include "support/mix.h"
#include "support/sounds.h"
#include "support/studio.h"

#define SPATIAL(fields) "'loop': {'enabled': true}, 'variations': ['audio/a'], 'spatial': {'mode': 'point', " fields "}"
#define EVEN SPATIAL("'rolloff': 'none', 'max_distance': 200")

static const segue_vec3 AHEAD = {0, 0, -1};
static const segue_vec3 UP = {0, 1, 0};

/* Its source stays at 1. */
static studio *opened(const char *fields) {
    studio *s = studio_create((profile_spec){0});
    float *samples = must_allocate(SECOND * sizeof *samples);
    for (size_t i = 0; i < SECOND; i++) {
        samples[i] = 1;
    }
    project_source(s->project, "a", samples, SECOND, 1, SECOND);
    project_sound_of(s->project, "a", fields);
    studio_open(s);
    return s;
}

static void assert_settles_at(studio *s, double left, double right) {
    studio_run(s, s->frames + 2 * (size_t)TICK);
    assert_near(studio_left(s, s->frames - 1), left, 1e-5);
    assert_near(studio_right(s, s->frames - 1), right, 1e-5);
}

TEST(each_law_falls_as_it_says_and_is_silent_from_the_farther_distance) {
    static const struct {
        const char *fields;
        double at_10, at_19;
    } laws[] = {{SPATIAL("'min_distance': 2, 'max_distance': 20"), 100.0 / 324, 1.0 / 324},
                {SPATIAL("'min_distance': 2, 'max_distance': 20, 'rolloff': 'linear'"), 10.0 / 18, 1.0 / 18},
                {SPATIAL("'min_distance': 2, 'max_distance': 20, 'rolloff': 'none'"), 1, 1},
                {SPATIAL("'min_distance': 2, 'max_distance': 20, 'rolloff': 'inverse', 'rolloff_factor': 2"), 1.0 / 9,
                 1.0 / 36}};
    for (size_t i = 0; i < SG_COUNT(laws); i++) {
        const double levels[][2] = {{2, 1}, {10, laws[i].at_10}, {19, laws[i].at_19}, {20, 0}};
        studio *s = opened(laws[i].fields);
        studio_play(s, "sound/a", OPTIONS(.owner = 1));
        for (size_t step = 0; step < SG_COUNT(levels); step++) {
            segue_move_owner(s->engine, 1, (segue_vec3){(float)levels[step][0], 0, 0});
            assert_settles_at(s, 0, levels[step][1]);
        }
        studio_destroy(s);
    }
}

TEST(a_play_can_bring_its_own_distances) {
    studio *s = opened(SPATIAL("'rolloff': 'linear'"));
    studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {60, 0, 0}, .min_distance = 20, .max_distance = 100));
    studio_play(s, "sound/a", OPTIONS(.owner = 2, .position = {-20, 0, 0}, .min_distance = 10));
    assert_settles_at(s, 0.5, 0.5);
    assert_status(segue_play(s->engine, "sound/a", &OPTIONS(.owner = 1, .min_distance = 5, .max_distance = 5), NULL),
                  SEGUE_BAD_ARGUMENT);
    assert_status(segue_play(s->engine, "sound/a", &OPTIONS(.owner = 1, .velocity.y = NAN), NULL), SEGUE_BAD_ARGUMENT);
    studio_destroy(s);
}

TEST(spread_and_its_curves_add_up_and_take_the_direction_away) {
    studio *s = opened(SPATIAL("'rolloff': 'none', 'spread': 0.25") ", 'curves': [{'parameter': 'distance', 'target': "
                                                                    "'spread', 'points': [[2, 1], [6, 0]]}]");
    studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {5, 0, 0}));
    assert_settles_at(s, 0.5, sqrt(0.75));
    segue_move_owner(s->engine, 1, (segue_vec3){2, 0, 0});
    assert_settles_at(s, sqrt(0.5), sqrt(0.5));
    studio_destroy(s);
}

TEST(curves_follow_the_angle_and_the_speed_which_an_owner_keeps) {
    studio *s = opened(EVEN ", 'curves': [{'parameter': 'angle', 'target': 'gain', 'points': [[0, 1], [180, 0]]},"
                            "{'parameter': 'speed', 'target': 'gain', 'points': [[0, 1], [10, 0]]}]");
    assert_status(segue_set_owner_velocity(s->engine, 1, (segue_vec3){0, 3, 4}), SEGUE_OK);
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {5, 0, 0}));
    assert_settles_at(s, 0, 0.5);
    assert_status(segue_set_owner_forward(s->engine, 1, (segue_vec3){-7, 7, 0}), SEGUE_OK);
    assert_settles_at(s, 0, 0.375);
    segue_move_owner(s->engine, 1, (segue_vec3){-5, 0, 0});
    assert_settles_at(s, 0.125, 0);
    assert_status(segue_set_voice_forward(s->engine, voice, (segue_vec3){1, 0, 0}), SEGUE_OK);
    assert_status(segue_set_voice_velocity(s->engine, voice, (segue_vec3){0}), SEGUE_OK);
    assert_settles_at(s, 1, 0);
    studio_destroy(s);
}

static double rate_of(studio *s, segue_voice voice) {
    segue_voice_info infos[] = {SEGUE_INIT(segue_voice_info), SEGUE_INIT(segue_voice_info)};
    for (size_t i = 0; i < 2; i++) {
        studio_run(s, s->frames + 3200);
        assert_status(segue_get_voice_info(s->engine, voice, &infos[i]), SEGUE_OK);
    }
    double rate = (double)((infos[1].position + SECOND - infos[0].position) % SECOND) / 3200;
    assert_near(infos[1].rate, rate, 0.001);
    return rate;
}

TEST(doppler_follows_given_velocities_alone_and_is_bounded) {
    studio *s = opened(SPATIAL("'max_distance': 200, 'doppler': 2"));
    segue_voice voice = studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {50, 0, 0}, .velocity.x = -34.3F));
    assert_near(rate_of(s, voice), 1.25, 0.001);
    assert_status(segue_set_listener_velocity(s->engine, 0, (segue_vec3){-34.3F, 99, 0}), SEGUE_OK);
    assert_near(rate_of(s, voice), 1, 0.001);
    segue_move_owner(s->engine, 1, (segue_vec3){150, 0, 0});
    assert_near(rate_of(s, voice), 1, 0.001);
    segue_set_listener_velocity(s->engine, 0, (segue_vec3){0});
    segue_set_owner_velocity(s->engine, 1, (segue_vec3){-FLT_MAX, 0, 0});
    assert_near(rate_of(s, voice), 4, 0.001);
    segue_set_owner_velocity(s->engine, 1, (segue_vec3){FLT_MAX, 0, 0});
    assert_near(rate_of(s, voice), 0.25, 0.001);
    studio_destroy(s);
}

TEST(the_nearest_listener_hears_each_voice) {
    studio *s = opened(SPATIAL("'rolloff': 'none'"));
    studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {20, 0, 0}));
    assert_settles_at(s, 0, 1);
    assert_status(segue_set_listener_velocity(s->engine, 3, UP), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_listener_by_index(s->engine, 3, (segue_vec3){25, 0, 0}, AHEAD, UP), SEGUE_OK);
    assert_settles_at(s, 1, 0);
    studio_play(s, "sound/a", OPTIONS(.owner = 2, .position = {10, 0, 0}));
    assert_settles_at(s, 1, 1);
    assert_status(segue_remove_listener(s->engine, 3), SEGUE_OK);
    assert_settles_at(s, 0, 2);
    assert_status(segue_remove_listener(s->engine, 0), SEGUE_BAD_ARGUMENT);
    assert_status(segue_set_listener_by_index(s->engine, SEGUE_MAX_LISTENERS, UP, AHEAD, UP), SEGUE_BAD_ARGUMENT);
    studio_destroy(s);
}

TEST(surround_keeps_its_power_and_moves_smoothly_all_around) {
    for (uint32_t channels = 6; channels <= 8; channels += 2) {
        float before[8];
        sg_pan_around((sg_heading){0}, channels, before);
        for (int step = 0; step <= 4000; step++) {
            const double length = SG_MIN(step / 2000.0, 1);
            float gains[8];
            double power = 0;
            sg_pan_around((sg_heading){(float)(length * sin(step / 300.0)), 0, (float)(length * cos(step / 300.0))},
                          channels, gains);
            for (uint32_t i = 0; i < channels; i++) {
                assert_near(gains[i], before[i], 0.03);
                power += gains[i] * gains[i];
                before[i] = gains[i];
            }
            assert_near(power, 1, 1e-5);
            assert_near(gains[3], 0, 0);
        }
    }
}

enum { LENGTH = 2048 };

/* What one full-scale sample from there gives, from malloc, with `channels` for each frame. */
static float *impulse_from(segue_vec3 place, segue_speakers speakers, uint32_t rate) {
    studio *s = studio_create((profile_spec){0});
    float *out = must_allocate(sizeof(float) * 8 * LENGTH);
    float *click = must_allocate(sizeof *click);
    *click = 1;
    project_source(s->project, "a", click, 1, 1, rate);
    project_sound_of(s->project, "a", "'variations': ['audio/a'], 'spatial': {'mode': 'point', 'rolloff': 'none'}");
    s->config.speakers = speakers;
    s->config.rate = rate;
    studio_open(s);
    studio_play(s, "sound/a", OPTIONS(.position = place, .start_frame = 120));
    segue_render(s->engine, out, LENGTH);
    studio_destroy(s);
    return out;
}

static segue_vec3 random_direction(uint64_t *seed) {
    float axes[3];
    for (size_t i = 0; i < 3; i++) {
        axes[i] = (float)random_below(seed, 401) / 100 - 2;
    }
    return (segue_vec3){axes[0], axes[1], axes[2]};
}

TEST(a_point_is_as_loud_on_all_speakers) {
    uint64_t seed = 1;
    for (unsigned round = 0; round < 50; round++) {
        const segue_speakers speakers = (segue_speakers)SG_MIN(round / 5, SEGUE_SPEAKERS_HEADPHONES);
        float *out = impulse_from(random_direction(&seed), speakers, SECOND);
        double energy = 0;
        for (size_t i = 0; i < 8 * (size_t)LENGTH; i++) {
            energy += out[i] * out[i];
        }
        assert_near(10 * log10(energy), 0, speakers == SEGUE_SPEAKERS_HEADPHONES ? 2.5 : 0.001);
        free(out);
    }
}

typedef struct cue {
    double decibels; /* against a centred point in stereo */
    double phase;
} cue;

static cue ear_at(const float *out, size_t side, double cycles) {
    double sums[2] = {0};
    for (size_t i = 0; i < LENGTH; i++) {
        sums[0] += out[2 * i + side] * cos(2 * SG_PI * cycles * (double)i);
        sums[1] += out[2 * i + side] * sin(2 * SG_PI * cycles * (double)i);
    }
    return (cue){20 * log10(hypot(sums[0], sums[1]) * sqrt(2)), atan2(sums[1], sums[0])};
}

TEST(headphones_give_the_cues_of_a_head_at_any_rate) {
    static const uint32_t rates[] = {22050, 44100, 48000, 192000};
    for (size_t i = 0; i < SG_COUNT(rates); i++) {
        const double rate = rates[i];
        float *right = impulse_from((segue_vec3){5, 0, 0}, SEGUE_SPEAKERS_HEADPHONES, rates[i]);
        float *ahead = impulse_from((segue_vec3){0, 0, -5}, SEGUE_SPEAKERS_HEADPHONES, rates[i]);
        float *above = impulse_from((segue_vec3){0, 5, 0}, SEGUE_SPEAKERS_HEADPHONES, rates[i]);
        double lag = remainder(ear_at(right, 0, 500 / rate).phase - ear_at(right, 1, 500 / rate).phase, 2 * SG_PI);
        assert_near(lag / (2 * SG_PI * 500), 0.00075, 0.0001);
        assert_near(ear_at(right, 1, 4000 / rate).decibels - ear_at(right, 0, 4000 / rate).decibels, 11, 3);
        assert_near(ear_at(ahead, 0, 100 / rate).decibels, 0, 0.5);
        assert_near(ear_at(ahead, 0, 3000 / rate).decibels, ear_at(ahead, 1, 3000 / rate).decibels, 1e-4);
        assert_true(ear_at(above, 0, 8000 / rate).decibels > ear_at(ahead, 0, 8000 / rate).decibels + 6);
        free(right);
        free(ahead);
        free(above);
    }
}

TEST(a_point_at_the_listener_is_hardly_coloured_on_headphones) {
    float *out = impulse_from((segue_vec3){0}, SEGUE_SPEAKERS_HEADPHONES, SECOND);
    for (int hertz = 100; hertz < 16000; hertz += 100) {
        assert_near(ear_at(out, 0, (double)hertz / SECOND).decibels, -1, 2.5);
    }
    free(out);
}

TEST(switching_to_headphones_and_back_is_smooth_and_restores_stereo) {
    studio *s = opened(EVEN);
    studio_play(s, "sound/a", OPTIONS(.owner = 1, .position = {3, 0, -4}));
    assert_settles_at(s, sqrt(0.2), sqrt(0.8));
    assert_status(segue_set_speakers(s->engine, SEGUE_SPEAKERS_HEADPHONES), SEGUE_OK);
    studio_run(s, s->frames + 2 * (size_t)TICK);
    assert_near(studio_left(s, s->frames - 1), sqrt(0.5), 0.05);
    assert_status(segue_set_speakers(s->engine, SEGUE_SPEAKERS_STEREO), SEGUE_OK);
    assert_settles_at(s, sqrt(0.2), sqrt(0.8));
    for (size_t i = 2; i < 2 * s->frames; i++) {
        assert_near(s->samples[i], s->samples[i - 2], 0.01);
    }
    studio_destroy(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_law_falls_as_it_says_and_is_silent_from_the_farther_distance),
        cmocka_unit_test(a_play_can_bring_its_own_distances),
        cmocka_unit_test(spread_and_its_curves_add_up_and_take_the_direction_away),
        cmocka_unit_test(curves_follow_the_angle_and_the_speed_which_an_owner_keeps),
        cmocka_unit_test(doppler_follows_given_velocities_alone_and_is_bounded),
        cmocka_unit_test(the_nearest_listener_hears_each_voice),
        cmocka_unit_test(surround_keeps_its_power_and_moves_smoothly_all_around),
        cmocka_unit_test(a_point_is_as_loud_on_all_speakers),
        cmocka_unit_test(headphones_give_the_cues_of_a_head_at_any_rate),
        cmocka_unit_test(a_point_at_the_listener_is_hardly_coloured_on_headphones),
        cmocka_unit_test(switching_to_headphones_and_back_is_smooth_and_restores_stereo)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
