/* The figures of a voice, over the whole range of rates, tones and ways to hold a source. */
#include "rig.h"

enum { SETTLED = 4 * SG_BLOCK, FRAMES = 12 * SG_BLOCK, RATE_STEPS = 12 };

#define CLEAN_DB (-84.0)

typedef struct route {
    uint32_t source_rate;
    uint32_t engine_rate;
} route;

static const route ROUTES[] = {{48000, 48000}, {44100, 48000}, {48000, 44100}, {44100, 44100},
                               {32000, 48000}, {22050, 48000}, {96000, 48000}, {48000, 96000}};

static const holding FLOATS = {SG_DEPTH_FLOAT, false};

static sg_clip *tone_clip(route way, holding how, double hertz, double amplitude, double fastest) {
    size_t frames = (size_t)((fastest + 0.5) * FRAMES * way.source_rate / way.engine_rate);
    return clip_of((sg_clip_shape){frames, 0, 0, 1, way.source_rate, way.engine_rate, how.depth, how.fast},
                   sine_signal(frames, hertz, way.source_rate, amplitude));
}

static double tolerance_db(double hertz) {
    return hertz <= 4000 ? 0.02 : hertz <= 10000 ? 0.1 : 2.5;
}

static void check_tone(const sg_clip *clip, double hertz, float rate) {
    const sg_clip_shape *shape = &sg_clip_source(clip)->shape;
    const double heard = hertz * rate;
    float *out = play_left(clip, 0, rate, FRAMES);
    tone found = fit_tone(out, SETTLED, FRAMES, heard / shape->engine_rate);
    double rest = found.residue_db + 20 * log10(found.amplitude); /* a tone may be turned down, but must stay alone */
    if (heard >= shape->engine_rate - 18000) {
        rest = level_db(out, SETTLED, FRAMES);
    } else if (hertz <= 15000 && heard < 16000) {
        rest = found.residue_db;
        assert_near(found.phase, 0, 1e-3);
        assert_that(fabs(20 * log10(found.amplitude)) < (tolerance_db(SG_MAX(hertz, heard))),
                    "%g Hz of %u at rate %g into %u, fast %d, has gain %g", hertz, shape->source_rate, rate,
                    shape->engine_rate, shape->fast, found.amplitude);
    } else if (rest < CLEAN_DB + 4) {
        rest = CLEAN_DB - 1;
    }
    assert_that(!(rest >= CLEAN_DB), "%g Hz of %u at rate %g into %u, depth %d, fast %d, leaves %.1f dB", hertz,
                shape->source_rate, rate, shape->engine_rate, shape->depth, shape->fast, rest);
    free(out);
}

TEST(every_tone_is_clean_flat_and_on_time_at_every_rate) {
    static const double TONES[] = {211, 997, 4001, 6101, 8191, 9973, 10691, 12289, 14983, 17989, 18397, 19501, 21701};
    for (size_t n = 0; n < HOLDINGS * SG_COUNT(ROUTES); n++) {
        const route way = ROUTES[n / HOLDINGS];
        for (size_t i = 0; i < SG_COUNT(TONES) && TONES[i] < 0.455 * way.source_rate; i++) {
            sg_clip *clip = tone_clip(way, EVERY_HOLDING[n % HOLDINGS], TONES[i], 0.9999, 4);
            for (int step = 0; step < RATE_STEPS; step++) {
                double between = (double)((n + i) % 7) / 7;
                check_tone(clip, TONES[i], (float)(0.2501 * pow(16, (step + between) / RATE_STEPS)));
            }
            sg_clip_destroy(&heap, clip);
        }
    }
}

static bool same_filter(const sg_source *source, float rate, float other) {
    const double unit = 0x1p32 * source->shape.source_rate / source->shape.engine_rate;
    const sg_access access = sg_access_to(source);
    sg_filter filters[] = {sg_filter_for_step(&access, (uint64_t)(rate * unit)),
                           sg_filter_for_step(&access, (uint64_t)(other * unit))};
    return memcmp(&filters[0], &filters[1], sizeof filters[0]) == 0;
}

TEST(the_figures_hold_on_both_sides_of_each_change_of_filter) {
    for (size_t n = 0; n < 2 * SG_COUNT(ROUTES); n++) {
        const route way = ROUTES[n / 2];
        const holding how = {SG_DEPTH_16, n % 2};
        sg_clip *sample = tone_clip(way, how, 1000, 1, 0);
        for (int step = 250; step < 4000; step++) {
            const float edge[] = {(float)step / 1000, (float)(step + 1) / 1000};
            const double tones[] = {15980 / edge[1], (way.engine_rate - 17990.0) / edge[0]};
            for (size_t t = 0;
                 t < 2 && !same_filter(sg_clip_source(sample), edge[0], edge[1]) && tones[t] < 0.455 * way.source_rate;
                 t++) {
                sg_clip *clip = tone_clip(way, how, tones[t], 0.9999, edge[1]);
                check_tone(clip, tones[t], edge[0]);
                check_tone(clip, tones[t], edge[1]);
                sg_clip_destroy(&heap, clip);
            }
        }
        sg_clip_destroy(&heap, sample);
    }
}

TEST(a_quiet_or_a_loud_clip_is_as_clean) {
    static const double AMPLITUDES[] = {1e-9, 0.001, 1000};
    for (size_t i = 0; i < HOLDINGS * SG_COUNT(AMPLITUDES); i++) {
        const double amplitude = AMPLITUDES[i / HOLDINGS];
        if (EVERY_HOLDING[i % HOLDINGS].depth == SG_DEPTH_16) {
            continue;
        }
        sg_clip *clip = tone_clip(ROUTES[0], EVERY_HOLDING[i % HOLDINGS], 4001, amplitude, 2);
        float *out = play_left(clip, 0, 1.37F, FRAMES);
        tone found = fit_tone(out, SETTLED, FRAMES, 4001.0 * 1.37F / 48000);
        assert_true(found.residue_db < CLEAN_DB);
        assert_near(found.amplitude / amplitude, 1, 0.012);
        free(out);
        sg_clip_destroy(&heap, clip);
    }
}

/* A period of 12 frames repeats its rounding too, so the filter must treat it exactly as it does a loud copy. */
TEST(a_quiet_passage_of_16_bits_gets_no_more_noise_than_a_loud_one) {
    float *outs[2];
    for (size_t loud = 0; loud < 2; loud++) {
        float *samples = sine_signal(12, 4000, 48000, 20);
        for (size_t i = 0; i < 12; i++) {
            samples[i] = rintf(samples[i]) * (loud ? 1024.0F : 1) / 32768;
        }
        sg_clip *clip = clip_of((sg_clip_shape){12, 0, 12, 1, 48000, 48000, SG_DEPTH_16, false}, samples);
        outs[loud] = play_left(clip, 0, 0.93F, FRAMES);
        sg_clip_destroy(&heap, clip);
    }
    for (size_t i = 0; i < FRAMES; i++) {
        assert_near(1024 * outs[0][i], outs[1][i], 6e-5);
    }
    free(outs[0]);
    free(outs[1]);
}

TEST(the_harshest_full_scale_signal_does_not_overflow) {
    static const float RATES[] = {0.3F, 1, 1.1F, 1.5F, 2, 3.9F, 9};
    enum { LENGTH = 4000 };
    for (size_t n = 0; n < 2 * SG_COUNT(ROUTES); n++) {
        sg_clip *clips[2];
        for (size_t soft = 0; soft < 2; soft++) {
            float *samples = noise_signal(LENGTH, 1, n + 1);
            for (size_t i = 0; i < LENGTH; i++) {
                samples[i] = (samples[i] < 0 ? -32768.0F : 32764.0F) / 32768 / (soft ? 4.0F : 1);
            }
            const route way = ROUTES[n / 2];
            clips[soft] = clip_of(
                (sg_clip_shape){LENGTH, 0, LENGTH, 1, way.source_rate, way.engine_rate, SG_DEPTH_16, n % 2}, samples);
        }
        for (size_t r = 0; r < SG_COUNT(RATES); r++) {
            float *loud = play_left(clips[0], 0, RATES[r], FRAMES);
            float *soft = play_left(clips[1], 0, RATES[r], FRAMES);
            for (size_t i = 0; i < FRAMES; i++) {
                assert_near(loud[i], 4 * soft[i], 3e-4);
            }
            free(loud);
            free(soft);
        }
        sg_clip_destroy(&heap, clips[0]);
        sg_clip_destroy(&heap, clips[1]);
    }
}

TEST(rate_one_is_transparent_between_any_sample_rates) {
    static const route WAYS[] = {{44100, 48000}, {22050, 48000}, {32000, 48000}, {11025, 48000},  {44101, 48000},
                                 {48000, 44100}, {96000, 48000}, {96000, 44100}, {192000, 48000}, {192000, 44100},
                                 {48000, 32000}, {48000, 8000},  {8000, 192000}, {192000, 8000},  {191999, 8000}};
    static const double SHARES[] = {0.02, 0.2, 0.45, 0.7, 0.82, 0.89}; /* of the lower rate's band */
    for (size_t n = 0; n < SG_COUNT(WAYS) * SG_COUNT(SHARES); n++) {
        const route way = WAYS[n / SG_COUNT(SHARES)];
        const double hertz = SHARES[n % SG_COUNT(SHARES)] * SG_MIN(way.source_rate, way.engine_rate) / 2;
        sg_clip *clip = tone_clip(way, FLOATS, hertz, 1, 2);
        float *out = play_left(clip, 0, 1, 2 * FRAMES);
        tone found = fit_tone(out, 2 * SETTLED, 2 * FRAMES, hertz / way.engine_rate);
        assert_that(found.residue_db < -100, "%g Hz of %u into %u leaves %.1f dB", hertz, way.source_rate,
                    way.engine_rate, found.residue_db);
        assert_near(20 * log10(found.amplitude), 0, SHARES[n % SG_COUNT(SHARES)] < 0.85 ? 0.01 : 0.6);
        assert_near(found.phase, 0, 1e-5);
        free(out);
        sg_clip_destroy(&heap, clip);
    }
}

TEST(at_rate_one_nothing_folds_back_into_the_flat_band) {
    static const route WAYS[] = {{96000, 48000}, {96000, 44100}, {64000, 48000}, {192000, 16000}};
    for (const route *way = WAYS; way < WAYS + SG_COUNT(WAYS); way++) {
        for (uint32_t hertz = way->engine_rate * 56 / 100; hertz < way->source_rate / 2; hertz += 1511) {
            sg_clip *clip = tone_clip(*way, FLOATS, hertz, 1, 1);
            float *out = play_left(clip, 0, 1, FRAMES);
            assert_that(level_db(out, SETTLED, FRAMES) < -97, "%u Hz of %u folds back", hertz, way->source_rate);
            free(out);
            sg_clip_destroy(&heap, clip);
        }
    }
}

TEST(the_farthest_rates_work_between_the_most_distant_sample_rates) {
    static const route FAR[] = {{8000, 192000},   {192000, 8000}, {8000, 8000},
                                {192000, 192000}, {8001, 11025},  {48000, 48000}};
    static const float RATES[] = {0.0625F, 0.25F, 0.9F, 2.3F, 4, 7.7F, 16};
    for (size_t n = 0; n < HOLDINGS * SG_COUNT(FAR); n++) {
        const route way = FAR[n / HOLDINGS];
        const size_t frames = way.source_rate / 8;
        const double cycles = 19.0 / (double)frames;
        const sg_clip_shape shape = {frames, 0, frames, 1, way.source_rate, way.engine_rate, SG_DEPTH_16, false};
        sg_clip *clip = clip_of(held_as(shape, EVERY_HOLDING[n % HOLDINGS]), sine_signal(frames, cycles, 1, 0.9999));
        for (size_t i = 0; i < SG_COUNT(RATES); i++) {
            float *out = play_left(clip, 3 * frames + frames / 76, RATES[i], FRAMES);
            tone found = fit_tone(out, 0, FRAMES, cycles * RATES[i] * way.source_rate / way.engine_rate);
            assert_that(found.residue_db < CLEAN_DB, "%u at rate %g into %u leaves %.1f dB", way.source_rate, RATES[i],
                        way.engine_rate, found.residue_db);
            assert_near(found.amplitude, 1, 0.02);
            free(out);
        }
        sg_clip_destroy(&heap, clip);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tone_is_clean_flat_and_on_time_at_every_rate),
        cmocka_unit_test(the_figures_hold_on_both_sides_of_each_change_of_filter),
        cmocka_unit_test(a_quiet_or_a_loud_clip_is_as_clean),
        cmocka_unit_test(a_quiet_passage_of_16_bits_gets_no_more_noise_than_a_loud_one),
        cmocka_unit_test(the_harshest_full_scale_signal_does_not_overflow),
        cmocka_unit_test(rate_one_is_transparent_between_any_sample_rates),
        cmocka_unit_test(at_rate_one_nothing_folds_back_into_the_flat_band),
        cmocka_unit_test(the_farthest_rates_work_between_the_most_distant_sample_rates),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
