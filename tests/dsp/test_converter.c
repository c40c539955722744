#include "rig.h"

#include "dsp/converter.h"

enum { FRAMES = 1500, MOST_REACH = 2048 };

static const uint32_t RATES[][2] = {{44100, 48000}, {48000, 44100}, {96000, 48000}, {22050, 48000},  {44101, 48000},
                                    {8000, 192000}, {192000, 8000}, {191999, 8000}, {48000, 191999}, {11025, 48000}};

static size_t source_frames(const uint32_t *rates) {
    return (size_t)FRAMES * rates[0] / rates[1] + 2 * MOST_REACH;
}

static void convert_tone(const sg_converter *converter, const uint32_t *rates, double hertz, float *out) {
    float *source = sine_signal(source_frames(rates), hertz, rates[0], 1);
    sg_convert(converter, source + MOST_REACH, 0, out, FRAMES);
    free(source);
}

TEST(conversion_is_clean_flat_and_on_time) {
    static const double SHARES[] = {0.02, 0.2, 0.45, 0.7, 0.82, 0.89}; /* of the lower rate's band */
    for (size_t i = 0; i < SG_COUNT(RATES); i++) {
        size_t before = atomic_load(&heap.bytes.now);
        sg_converter *converter = sg_converter_create(&heap, dsp, RATES[i][0], RATES[i][1]);
        assert_true(atomic_load(&heap.bytes.now) - before <= 128 * 1024);
        assert_true(sg_converter_reach(converter) <= MOST_REACH);
        for (size_t t = 0; t < SG_COUNT(SHARES); t++) {
            double hertz = SHARES[t] * SG_MIN(RATES[i][0], RATES[i][1]) / 2;
            float out[FRAMES];
            convert_tone(converter, RATES[i], hertz, out);
            tone found = fit_tone(out, 0, FRAMES, hertz / RATES[i][1]);
            assert_that(found.residue_db < -100, "%g Hz from %u leaves %.1f dB", hertz, RATES[i][0], found.residue_db);
            assert_near(20 * log10(found.amplitude), 0, 0.01);
            assert_near(sin(found.phase - 2 * acos(-1) * hertz * MOST_REACH / RATES[i][0]), 0, 1e-5);
        }
        sg_converter_destroy(&heap, converter);
    }
}

TEST(what_the_new_rate_cannot_hold_is_removed) {
    static const uint32_t DOWN[] = {96000, 44100};
    sg_converter *converter = sg_converter_create(&heap, dsp, DOWN[0], DOWN[1]);
    for (int hertz = 22100; hertz < 48000; hertz += 2111) {
        float out[FRAMES];
        convert_tone(converter, DOWN, hertz, out);
        assert_that(level_db(out, 0, FRAMES) < -97, "%d Hz folds back", hertz);
    }
    sg_converter_destroy(&heap, converter);
}

/* Each piece is given no more source than its reach asks for, so that the sanitizer sees any read past it. */
TEST(pieces_of_any_size_give_the_same_bytes) {
    for (size_t i = 0; i < SG_COUNT(RATES); i++) {
        uint64_t from = RATES[i][0];
        uint64_t to = RATES[i][1];
        sg_converter *converter = sg_converter_create(&heap, dsp, RATES[i][0], RATES[i][1]);
        size_t reach = sg_converter_reach(converter);
        float *source = noise_signal(source_frames(RATES[i]), 1, 1);
        float whole[FRAMES];
        float pieces[FRAMES];
        sg_convert(converter, source + reach, 0, whole, FRAMES);
        for (size_t done = 0, count = 1; done < FRAMES; done += count, count = SG_MIN(count + 7, FRAMES - done)) {
            size_t first = (size_t)(done * from / to);
            size_t bytes = ((size_t)((done + count - 1) * from / to) - first + 2 * reach + 1) * sizeof(float);
            float *window = memcpy(must_allocate(bytes), source + first, bytes);
            sg_convert(converter, window + reach, (uint32_t)(done * from % to), pieces + done, count);
            free(window);
        }
        assert_memory_equal(pieces, whole, sizeof whole);
        free(source);
        sg_converter_destroy(&heap, converter);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversion_is_clean_flat_and_on_time),
        cmocka_unit_test(what_the_new_rate_cannot_hold_is_removed),
        cmocka_unit_test(pieces_of_any_size_give_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
