/* Every instruction set against the plain C, and the plain C against the bytes that it gives everywhere. */
#include "rig.h"

#include "dsp/dsp_private.h"
#include "dsp/limiter.h"
#include "dsp/loudness.h"

#include <float.h>

enum { ROUNDS = 300, MOST_STEP = 4, SAMPLES = 2 * (MOST_STEP * SG_BLOCK + 8) };

static float random_unit(uint64_t *seed) {
    return (float)random_below(seed, 1 << 24) / (1 << 23) - 1;
}

static void fill_floats(uint64_t *seed, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = random_unit(seed);
    }
}

static void fill_block(uint64_t *seed, sg_block *block) {
    fill_floats(seed, block->left, SG_BLOCK);
    fill_floats(seed, block->right, SG_BLOCK);
}

static sg_cursor random_cursor(uint64_t *seed, const void *left, const void *right, bool sloped) {
    sg_cursor cursor = {.samples = {left, right}};
    cursor.step = (uint64_t)random_below(seed, MOST_STEP) << 32;
    cursor.step += random_below(seed, UINT32_MAX);
    cursor.phase = random_below(seed, 2) ? random_below(seed, UINT32_MAX) : 0;
    fill_floats(seed, cursor.gain, SG_SIDES);
    fill_floats(seed, cursor.slope, sloped ? SG_SIDES : 0);
    return cursor;
}

static void compare_mixes(uint64_t *seed, sg_mix_kernel *reference, sg_mix_kernel *kernel, const sg_cursor *cursor) {
    size_t at = 16 * (size_t)random_below(seed, 4);
    size_t frames = SG_BLOCK - at - 16 * (size_t)random_below(seed, 4);
    sg_block expected;
    fill_block(seed, &expected);
    sg_block actual = expected;
    reference(cursor, cursor, &expected, at, frames);
    kernel(cursor, cursor, &actual, at, frames);
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void fill_samples(uint64_t *seed, int16_t *samples) {
    bool extreme = random_below(seed, 2);
    for (size_t i = 0; i < SAMPLES; i++) {
        int32_t value = (int32_t)random_below(seed, 2 * INT16_MAX + 1) - INT16_MAX;
        samples[i] = (int16_t)(!extreme ? value : value < 0 ? -INT16_MAX : INT16_MAX);
    }
}

static void compare_pitched(uint64_t *seed, const sg_kernels *kernels) {
    int16_t samples[SAMPLES];
    fill_samples(seed, samples);
    sg_cursor cursor = random_cursor(seed, samples, samples, random_below(seed, 2));
    compare_mixes(seed, sg_scalar_kernels.mix_pitched_mono, kernels->mix_pitched_mono, &cursor);
    compare_mixes(seed, sg_scalar_kernels.mix_pitched_stereo, kernels->mix_pitched_stereo, &cursor);

    const int64_t last_step = (int64_t)random_cursor(seed, NULL, NULL, false).step;
    const sg_bend bend = {(last_step - (int64_t)cursor.step) / 7, 1 + random_below(seed, 7)};
    sg_block blocks[2] = {0};
    const sg_kernels *sets[] = {&sg_scalar_kernels, kernels};
    for (size_t i = 0; i < 2; i++) {
        sets[i]->mix_bent_mono(&cursor, bend, &cursor, &blocks[i]);
        sets[i]->mix_bent_stereo(&cursor, bend, &cursor, &blocks[i]);
    }
    assert_memory_equal(&blocks[0], &blocks[1], sizeof blocks[0]);
}

static void compare_unfiltered(uint64_t *seed, const sg_kernels *kernels) {
    int16_t samples[SAMPLES];
    float values[2 * SG_BLOCK];
    fill_samples(seed, samples);
    fill_floats(seed, values, SG_COUNT(values));
    sg_cursor cursors[SG_BATCH];
    const sg_cursor *batch[SG_BATCH];
    bool stereo = random_below(seed, 2);
    for (size_t i = 0; i < SG_BATCH; i++) {
        cursors[i] = random_cursor(seed, samples + i, samples + (stereo ? 3 * i : i), false);
        batch[i] = &cursors[i];
    }
    sg_block expected;
    fill_block(seed, &expected);
    sg_block actual = expected;
    sg_scalar_kernels.mix_samples_batch(batch, batch, &expected);
    kernels->mix_samples_batch(batch, batch, &actual);
    for (size_t i = 0; i < SG_BATCH; i++) {
        cursors[i] = random_cursor(seed, values + i, values + (stereo ? 3 * i : i), false);
    }
    sg_scalar_kernels.mix_floats_batch(batch, batch, &expected);
    kernels->mix_floats_batch(batch, batch, &actual);
    assert_memory_equal(&actual, &expected, sizeof actual);
    sg_cursor sloped = random_cursor(seed, samples + 1, samples + 7, true);
    compare_mixes(seed, sg_scalar_kernels.mix_samples, kernels->mix_samples, &sloped);
    sloped = random_cursor(seed, values + 1, values + 7, true);
    compare_mixes(seed, sg_scalar_kernels.mix_floats, kernels->mix_floats, &sloped);
}

static void compare_add_side(uint64_t *seed, const sg_kernels *kernels) {
    const float odd[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MIN / 4, -0.0F, SG_TINY, -SG_TINY / 2, SG_HUGE};
    sg_block input;
    fill_block(seed, &input);
    for (size_t i = 0; i < SG_COUNT(odd); i++) {
        input.left[random_below(seed, SG_BLOCK)] = odd[i];
        input.right[random_below(seed, SG_BLOCK)] = odd[i];
    }
    float results[2][SG_BLOCK + 2 * SG_LANES] = {{0}};
    const sg_kernels *sets[] = {&sg_scalar_kernels, kernels};
    for (size_t i = 0; i < 2; i++) {
        sets[i]->add_side(input.left, input.right, results[i], results[i] + SG_BLOCK, results[i] + SG_BLOCK + SG_LANES);
    }
    assert_memory_equal(results[0], results[1], sizeof results[0]);
    for (size_t i = 0; i < SG_COUNT(results[0]); i++) {
        assert_true(results[0][i] == 0 || isnormal(results[0][i]));
    }
}

static void compare_dot_products(uint64_t *seed, const sg_kernels *kernels) {
    float values[SAMPLES];
    fill_floats(seed, values, SAMPLES);
    const float *rows[SG_BATCH] = {values, values + 8, values + 64, values};
    const float *windows[SG_BATCH] = {values + 1, values + 2, values + 3, values + 101};
    size_t taps = SG_LANES * (1 + (size_t)random_below(seed, 100));
    float expected[SG_BATCH][SG_LANES];
    float actual[SG_BATCH][SG_LANES];
    sg_scalar_kernels.dot_batch(rows, windows, taps, expected);
    kernels->dot_batch(rows, windows, taps, actual);
    assert_memory_equal(actual, expected, sizeof actual);
}

static void compare_filters(uint64_t *seed, const sg_kernels *kernels) {
    int16_t samples[SAMPLES];
    fill_samples(seed, samples);
    const sg_oversampler *filter = &dsp->oversamplers[random_below(seed, SG_OVERSAMPLERS)];
    const size_t periods = SG_FEWEST_PERIODS + random_below(seed, SG_MOST_PERIODS - SG_FEWEST_PERIODS + 1);
    const sg_phase_table *table = &dsp->polyphase[random_below(seed, SG_POLYPHASE_TABLES)];
    const sg_cursor way = random_cursor(seed, NULL, NULL, false);
    int16_t oversampled[2][SG_MOST_PERIODS * SG_PERIOD] = {{0}};
    float converted[2][SG_BLOCK];
    const sg_kernels *sets[] = {&sg_scalar_kernels, kernels};
    for (size_t i = 0; i < 2; i++) {
        sets[i]->oversample(&filter->matrix, samples, periods, 1 / filter->bound, oversampled[i]);
        sets[i]->convert(table, samples, way.phase, way.step, SG_BLOCK, way.gain[0], converted[i]);
    }
    assert_memory_equal(oversampled[0], oversampled[1], sizeof oversampled[0]);
    assert_memory_equal(converted[0], converted[1], sizeof converted[0]);
}

static void compare_energies(uint64_t *seed, const sg_kernels *kernels) {
    sg_loudness meter;
    float in[SG_BLOCK];
    float states[2][SG_LEAP_STATES];
    float energies[2][SG_LANES];
    sg_loudness_init(&meter, dsp, 48000);
    fill_floats(seed, in, SG_BLOCK);
    fill_floats(seed, states[0], SG_LEAP_STATES);
    memcpy(states[1], states[0], sizeof states[0]);
    sg_scalar_kernels.filtered_energy(&meter.weighting, in, states[0], energies[0]);
    kernels->filtered_energy(&meter.weighting, in, states[1], energies[1]);
    assert_memory_equal(states[0], states[1], sizeof states[0]);
    assert_memory_equal(energies[0], energies[1], sizeof energies[0]);
}

static void compare_rounding(uint64_t *seed, const sg_kernels *kernels) {
    float values[2][SG_BLOCK] = {
        {NAN, INFINITY, -FLT_MAX, SG_TINY / 2, 0.5F / 32768, 1.5F / 32768, -2.5F / 32768, 1, -1}};
    fill_floats(seed, values[0] + SG_SPAN, SG_BLOCK - SG_SPAN);
    memcpy(values[1], values[0], sizeof values[0]);
    int16_t rounded[2][SG_BLOCK];
    const sg_kernels *sets[] = {&sg_scalar_kernels, kernels};
    for (size_t i = 0; i < 2; i++) {
        sets[i]->sanitize_floats(values[i], SG_BLOCK);
        sets[i]->round_floats(values[i], SG_BLOCK, 32768, rounded[i]);
        assert_true(sets[i]->peak_of_floats(values[i], SG_BLOCK) == SG_HUGE);
        assert_int_equal(sets[i]->peak_of_samples(rounded[i], SG_BLOCK), 32768);
    }
    assert_memory_equal(values[0], values[1], sizeof values[0]);
    assert_memory_equal(rounded[0], rounded[1], sizeof rounded[0]);
}

TEST(each_kernel_matches_the_reference) {
    uint64_t seed = 1;
    for (size_t rank = 0; sg_vector_kernels(rank).name; rank++) {
        const sg_kernels kernels = sg_vector_kernels(rank);
        for (int round = 0; round < ROUNDS; round++) {
            compare_pitched(&seed, &kernels);
            compare_unfiltered(&seed, &kernels);
            compare_add_side(&seed, &kernels);
            compare_dot_products(&seed, &kernels);
            compare_filters(&seed, &kernels);
            compare_energies(&seed, &kernels);
            compare_rounding(&seed, &kernels);
        }
    }
}

TEST(full_scale_taps_do_not_overflow_at_any_phase) {
    const int16_t samples[] = {INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX};
    for (uint32_t first = 0; first < 1 << 16; first += SG_BLOCK) {
        sg_cursor cursor = {{samples, samples}, 1 << 16, first << 16, 0, false, {0x1p-15F / INT16_MAX, 0}, {0, 0}};
        sg_block out = {{0}, {0}};
        sg_scalar_kernels.mix_pitched_mono(&cursor, &cursor, &out, 0, SG_BLOCK);
        for (size_t i = 0; i < SG_BLOCK; i++) {
            assert_near(out.left[i], 1, 1e-4);
        }
    }
}

enum { CLIPS = 7, HEADS = 43, BLOCKS = 60 };

static void change_at_random(uint64_t *seed, sg_playhead *head) {
    float left = random_unit(seed);
    float right = random_unit(seed);
    if (random_below(seed, 4)) {
        sg_playhead_ramp_gains(head, left, right, random_below(seed, 500));
    } else {
        sg_playhead_ramp_rate(head, 2.125F + 1.875F * left, random_below(seed, 480));
    }
}

static uint64_t digest_of_run(const sg_dsp *set) {
    static const sg_clip_shape SHAPES[CLIPS] = {{3000, 0, 3000, 1, 48000, 48000, SG_DEPTH_16, false},
                                                {3000, 0, 0, 2, 44101, 48000, SG_DEPTH_FLOAT, false},
                                                {3000, 100, 2001, 1, 44100, 48000, SG_DEPTH_LOSSY, false},
                                                {3000, 7, 2500, 2, 48000, 48000, SG_DEPTH_FLOAT, true},
                                                {3000, 7, 2500, 1, 22050, 48000, SG_DEPTH_16, true},
                                                {3000, 0, 2999, 2, 96000, 48000, SG_DEPTH_16, false},
                                                {3000, 0, 2999, 1, 192000, 32000, SG_DEPTH_16, false}};
    sg_clip *clips[CLIPS];
    for (size_t i = 0; i < CLIPS; i++) {
        float *samples = noise_signal(3000, SHAPES[i].channels, i + 1);
        clips[i] = make_clip(&heap, set, &SHAPES[i], samples, 3000);
        free(samples);
    }
    sg_playhead heads[HEADS];
    sg_playhead *list[HEADS];
    for (uint32_t i = 0; i < HEADS; i++) {
        sg_playhead_start(&heads[i], sg_clip_source(clips[i % CLIPS]), 17 * i, 2 * i, i % 3 ? 1 : 0.25F + (float)i / 7,
                          0.7F, 0.4F);
        list[i] = &heads[i];
    }
    sg_limiter *limiter = sg_limiter_create(&heap, set, 48000, 2, true);
    uint64_t seed = 1;
    uint64_t digest = 0;
    for (int block = 0; block < BLOCKS; block++) {
        sg_planes mix = {0};
        float out[2 * SG_BLOCK];
        change_at_random(&seed, &heads[random_below(&seed, HEADS)]);
        sg_mix_playheads(set, list, HEADS, &mix.front);
        sg_limiter_run(limiter, &mix, out);
        digest = sg_digest(digest, out, sizeof out);
    }
    sg_limiter_destroy(&heap, limiter);
    for (size_t i = 0; i < CLIPS; i++) {
        sg_clip_destroy(&heap, clips[i]);
    }
    return digest;
}

static void check_digest(const char *name) {
    sg_dsp *set = NULL;
    assert_ok(sg_dsp_create(&heap, name, &set, NULL));
    assert_string_equal(sg_dsp_name(set), name);
    uint64_t digest = digest_of_run(set);
    sg_dsp_destroy(&heap, set);
    assert_that(digest == 0xBFBBE4BCDE4B6752U, "%s gives %#llx", name, (unsigned long long)digest);
}

TEST(a_run_gives_the_same_bytes_on_every_platform) {
    check_digest("scalar");
    for (size_t rank = 0; sg_vector_kernels(rank).name; rank++) {
        check_digest(sg_vector_kernels(rank).name);
    }
}

TEST(an_unknown_set_is_refused_with_the_choices) {
    sg_dsp *set = NULL;
    segue_error error = {.size = sizeof error};
    assert_status(sg_dsp_create(&heap, "mmx", &set, &error), SEGUE_UNSUPPORTED);
    assert_contains(error.message, "\"mmx\"");
    assert_contains(error.message, sg_dsp_name(dsp));
}

TEST(a_block_is_added_and_measured) {
    sg_planes from = {{{0.5F, 0.25F}, {-1}}};
    sg_planes to = {{{1}, {0}}};
    sg_signal_level level = {0.125F, 1};
    sg_add_planes(dsp, &from, 2, NULL, 0.5F, &to, &level);
    assert_true(to.front.left[0] == 1.25F && to.front.left[1] == 0.125F && to.front.right[0] == -0.5F);
    assert_true(level.peak == 0.5F && level.energy == 1 + 0.0625F + 0.015625F + 0.25F);
    sg_add_planes(dsp, &from, 2, (const float[SG_BLOCK]){0, 4}, 7, &to, &level);
    assert_true(to.front.left[0] == 1.25F && to.front.left[1] == 1.125F && level.peak == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_matches_the_reference),
        cmocka_unit_test(full_scale_taps_do_not_overflow_at_any_phase),
        cmocka_unit_test(a_run_gives_the_same_bytes_on_every_platform),
        cmocka_unit_test(an_unknown_set_is_refused_with_the_choices),
        cmocka_unit_test(a_block_is_added_and_measured),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
