/* A whole folder: its audio, the warnings, checking a part, progress and cancelling. */
#include "content/folder.h"
#include "dsp/clip.h"

#include <stdio.h>

#define CUE "music/ruins.json"

static int make_folder(void **state) {
    *state = example_folder();
    return 0;
}

static int destroy_folder(void **state) {
    memory_files_destroy(*state);
    return 0;
}

#define FOLDER_TEST(name)                                                                                              \
    static void name##_in(memory_files *folder);                                                                       \
    static void name(void **state) {                                                                                   \
        name##_in(*state);                                                                                             \
    }                                                                                                                  \
    static void name##_in(memory_files *folder)
#define folder_test(name) cmocka_unit_test_setup_teardown(name, make_folder, destroy_folder)

static void assert_clean(memory_files *folder) {
    findings found = validate(folder);
    assert_findings(&found, 0, "the folder");
    assert_ok(found.status);
}

static finding assert_warning(memory_files *folder, const char *code, const char *file, const char *field,
                              const char *words) {
    finding only = assert_only(folder, code, file, field, words);
    assert_false(only.is_error);
    return only;
}

/* Silence, but for one sample in each channel. */
static void put_click(memory_files *folder, const char *path, uint32_t channels, size_t frame, float value) {
    float *samples = must_allocate(SOURCE_FRAMES * channels * sizeof *samples);
    samples[frame * channels] = samples[frame * channels + channels - 1] = value;
    put_samples(folder, path, samples, SOURCE_FRAMES, channels, SOURCE_RATE);
}

FOLDER_TEST(each_source_is_decoded_once) {
    put_noise(folder, "audio/pads.wav", SOURCE_FRAMES, 2, SOURCE_RATE);
    put_noise(folder, "audio/door-1.wav", 20 * SOURCE_FRAMES, 1, SOURCE_RATE);
    assert_clean(folder);
    for (const memory_file *file = folder->newest; file->older != NULL && file->length > 60000; file = file->older) {
        assert_in_range(file->bytes_read, file->length, file->length * 3 / 2);
    }
}

FOLDER_TEST(one_pass_goes_on_past_wrong_fields) {
    edit(folder, EXAMPLE_SOUND, "'priority': 4", "'priority': 9");
    edit(folder, EXAMPLE_SOUND, "'sfx'", "'sxf'");
    edit(folder, EXAMPLE_SOUND, "'audio/door-2'", "'audio/door-22'");
    edit(folder, EXAMPLE_SOUND, "900", "9000");
    edit(folder, EXAMPLE_PROFILE, "true", "'yes'");
    edit(folder, EXAMPLE_CUE, "{", "");
    put_click(folder, "audio/band.wav", 1, 500, NAN);
    const char *const codes[] = {"wrong-type", "syntax",        "out-of-range", "unknown-name",
                                 "unknown-id", "loop-past-end", "bad-audio"};
    findings found = validate(folder);
    assert_findings(&found, SG_COUNT(codes), "the folder");
    for (size_t i = 0; i < SG_COUNT(codes); i++) {
        assert_string_equal(found.kept[i].code, codes[i]);
    }
}

FOLDER_TEST(a_bad_file_is_blamed_itself_and_once) {
    put_click(folder, "audio/drums.wav", 1, 7999, INFINITY);
    assert_only(folder, "bad-audio", "audio/drums.wav", "", "not finite");
    const memory_file *whole = memory_files_find(folder, "audio/pads.wav");
    memory_files_put(folder, "audio/drums.wav", whole->bytes, whole->length - 100);
    assert_only(folder, "ends-early", "audio/drums.wav", "", "ends early");
    memory_files_put_text(folder, "audio/drums.wav", "no audio at all");
    assert_only(folder, "bad-audio", "audio/drums.wav", "", "not audio");
    memory_files_put(folder, "audio/drums.wav", whole->bytes, whole->length)->broken = true;
    assert_only(folder, "unreadable-file", "audio/drums.wav", "", "");
    edit(folder, EXAMPLE_CATALOG, "drums.wav", "gone.wav");
    assert_only(folder, "missing-file", "audio/gone.wav", "", "'audio/drums'");
}

FOLDER_TEST(a_missing_definition_is_one_fault) {
    edit(folder, EXAMPLE_CATALOG, "ruins.json", "gone.json");
    assert_only(folder, "missing-file", "music/gone.json", "", "'music/ruins'");
}

FOLDER_TEST(the_variations_of_a_loop_share_a_rate_and_all_hold_it) {
    put_noise(folder, "audio/door-2.wav", 899, 1, SOURCE_RATE);
    assert_string_equal(
        assert_only(folder, "loop-past-end", "sound/door.json", "loop.end_frame", "door-2.wav").suggestion, "899");
    put_noise(folder, "audio/door-2.wav", 900, 1, 44100);
    assert_only(folder, "rates-differ", "sound/door.json", "variations[1]", "44100 Hz");
    edit(folder, EXAMPLE_SOUND, "true, 'begin_frame': 100, 'end_frame': 900",
         "false, 'begin_frame': 0, 'end_frame': 0");
    assert_clean(folder);
}

FOLDER_TEST(a_peak_over_full_scale_is_a_warning) {
    put_click(folder, "audio/door-2.wav", 1, 5000, -1);
    assert_clean(folder);
    put_click(folder, "audio/door-2.wav", 1, 5000, -2);
    assert_warning(
        folder, "peak-over-full-scale", "audio/door-2.wav", "",
        "'audio/door-2' peaks 6 dB over full scale, 0.625 s in; export it quieter, or play it at a gain of 0.5");
    edit(folder, EXAMPLE_SOUND, "'gain': 0.9", "'gain': 0.5");
    assert_clean(folder);
}

FOLDER_TEST(slight_peaks_pass_and_moderate_ones_share_a_warning) {
    edit(folder, EXAMPLE_SOUND, "'gain': 0.9", "'gain': 1.0");
    put_click(folder, "audio/door-1.wav", 1, 5000, 1.001F);
    assert_clean(folder);
    put_click(folder, "audio/door-1.wav", 1, 5000, 1.1F);
    assert_warning(folder, "peak-over-full-scale", "audio/door-1.wav", "", "peaks 0.8 dB over");
    put_click(folder, "audio/door-2.wav", 1, 5000, 1.3F);
    assert_warning(folder, "peak-over-full-scale", "audio/door-2.wav", "",
                   "2 sources play a little over full scale, most of all 'audio/door-2' (2.3 dB), 'audio/door-1' (0.8");
}

static void put_sine(memory_files *folder, const char *path, double hertz) {
    put_samples(folder, path, sine_signal(SOURCE_FRAMES, hertz, SOURCE_RATE, 0.5), SOURCE_FRAMES, 1, SOURCE_RATE);
}

FOLDER_TEST(a_seam_that_jumps_is_a_warning) {
    put_sine(folder, "audio/door-2.wav", 100);
    put_sine(folder, "audio/band.wav", 100);
    put_sine(folder, "audio/harbour.wav", 125);
    assert_clean(folder);
    edit(folder, EXAMPLE_SOUND, "900", "920");
    assert_warning(folder, "seam-jumps", "sound/door.json", "loop",
                   "from 0.115 s back to 0.013 s (from frame 919 to frame 100)");
    put_noise(folder, "audio/door-2.wav", SOURCE_FRAMES, 1, SOURCE_RATE);
    put_sine(folder, "audio/band.wav", 100.5);
    assert_warning(folder, "seam-jumps", CUE, "sections[1].loop", "audio/band.wav");
    assert_warning(folder, "seam-jumps", CUE, "sections[1].loop", "the loop of 'fight'");
    put_sine(folder, "audio/band.wav", 100);
    edit(folder, EXAMPLE_TRACK, "8000", "7984");
    assert_warning(folder, "seam-jumps", "music/harbour.json", "loop", "to frame 2048");
}

FOLDER_TEST(a_bridge_has_no_seam) {
    put_sine(folder, "audio/band.wav", 100.5);
    edit(folder, EXAMPLE_CUE, "'section': 'fight'", "'section': 'calm'");
    edit(folder, EXAMPLE_CUE, "'stinger': null", "'via': 'fight'");
    findings found = validate(folder);
    for (size_t i = 0; i < found.count; i++) {
        assert_string_not_equal(found.kept[i].code, "seam-jumps");
    }
}

FOLDER_TEST(a_stereo_point_sound_is_a_warning) {
    put_noise(folder, "audio/door-1.wav", SOURCE_FRAMES, 2, SOURCE_RATE);
    assert_warning(folder, "stereo-point", "sound/door.json", "variations[0]", "mean of both channels");
}

FOLDER_TEST(an_unused_source_is_a_warning) {
    edit(folder, EXAMPLE_SOUND, ", 'audio/door-2'", "");
    assert_warning(folder, "unused-source", "audio/door-2.wav", "", "'audio/door-2'");
}

FOLDER_TEST(layers_are_summed_sample_by_sample) {
    put_click(folder, "audio/pads.wav", 1, 5000, 1);
    put_click(folder, "audio/drums.wav", 1, 5001, 1);
    assert_clean(folder);
    put_click(folder, "audio/drums.wav", 1, 5000, -1);
    assert_clean(folder);
    put_click(folder, "audio/drums.wav", 1, 5000, 0.25F);
    assert_clean(folder);
    put_click(folder, "audio/drums.wav", 1, 5000, 1);
    assert_warning(folder, "layers-over-full-scale", CUE, "sections[0].layers",
                   "at intensity 0.75 the layers of 'calm' sum to 1.6, which is 4.082 dB over full scale, 0.625 s in");
    put_click(folder, "audio/drums.wav", 2, 5000, 1);
    assert_warning(folder, "layers-over-full-scale", CUE, "sections[0].layers", "sum to 1.366");
    edit(folder, EXAMPLE_CUE, "'gain': 0.8", "'gain': 0.58");
    assert_clean(folder);
}

FOLDER_TEST(the_loudest_intensity_may_lie_in_the_middle) {
    put_click(folder, "audio/pads.wav", 1, 100, 1);
    put_click(folder, "audio/drums.wav", 1, 100, 1);
    edit(folder, EXAMPLE_CUE, "{ 'intensity': 0.0, 'gain': 1.0 }",
         "{ 'intensity': 0.5, 'gain': 1.0 }, { 'intensity': 0.6, 'gain': 0.0 }");
    assert_warning(folder, "layers-over-full-scale", CUE, "sections[0].layers", "at intensity 0.5 ");
}

/* Appends a `bext` chunk, whose time reference lies 338 bytes in. */
static void stamp(memory_files *folder, const char *path, uint8_t start_time) {
    const uint8_t chunk[8 + 602] = {'b', 'e', 'x', 't', 602 % 256, 602 / 256, [8 + 338] = start_time};
    put_noise(folder, path, SOURCE_FRAMES, 1, SOURCE_RATE);
    const memory_file *file = memory_files_find(folder, path);
    char *bytes = memcpy(must_allocate(file->length + sizeof chunk), file->bytes, file->length);
    memcpy(bytes + file->length, chunk, sizeof chunk);
    memory_files_put(folder, path, bytes, file->length + sizeof chunk);
    free(bytes);
}

FOLDER_TEST(different_start_times_are_a_warning) {
    stamp(folder, "audio/pads.wav", 100);
    stamp(folder, "audio/band.wav", 7);
    assert_clean(folder);
    stamp(folder, "audio/drums.wav", 100);
    assert_clean(folder);
    stamp(folder, "audio/drums.wav", 200);
    assert_warning(folder, "start-times-differ", CUE, "sections[0].layers[1].source", "frame 200");
}

static void set_limit(memory_files *folder, const char *key, uint64_t value) {
    char old[64];
    char new[64];
    snprintf(old, sizeof old, "'%s': %s", key, strcmp(key, "streams") == 0 ? "4" : "256");
    snprintf(new, sizeof new, "'%s': %u", key, (unsigned)value);
    char *text = replaced(example_text(EXAMPLE_PROFILE), old, new);
    memory_files_put_text(folder, "profile.json", text);
    free(text);
}

static void assert_needs_mib(memory_files *folder, uint64_t bytes) {
    uint64_t mib = sg_scale_up(bytes, 1, 1 << 20);
    set_limit(folder, "resident_mib", mib - 1);
    finding only = assert_warning(folder, "over-resident-limit", "profile.json", "limits.resident_mib", "MiB");
    assert_int_equal(strtoul(only.suggestion, NULL, 10), mib);
    set_limit(folder, "resident_mib", mib);
    assert_clean(folder);
}

FOLDER_TEST(sounds_share_a_clip_only_with_the_same_loop) {
    enum { FRAMES = 400000 };
    put_noise(folder, "audio/door-1.wav", FRAMES, 1, SOURCE_RATE);
    put_noise(folder, "audio/door-2.wav", FRAMES, 1, SOURCE_RATE);
    uint64_t plain = sg_clip_bytes(&(sg_clip_shape){FRAMES, 0, 0, 1, SOURCE_RATE, 48000, SG_DEPTH_FLOAT, false});
    uint64_t looped = sg_clip_bytes(&(sg_clip_shape){FRAMES, 100, 90000, 1, SOURCE_RATE, 48000, SG_DEPTH_FLOAT, false});
    edit(folder, EXAMPLE_SOUND, "900", "90000");
    edit(folder, EXAMPLE_SOUND, "'variations'", "'load': 'decoded', 'variations'");
    edit(folder, EXAMPLE_STINGER, "'variations'", "'load': 'decoded', 'variations'");
    assert_needs_mib(folder, plain + 2 * looped);
    edit(folder, EXAMPLE_SOUND, "true, 'begin_frame': 100, 'end_frame': 90000",
         "false, 'begin_frame': 0, 'end_frame': 0");
    assert_needs_mib(folder, 2 * plain);
}

FOLDER_TEST(a_long_sound_counts_against_the_budget_only_if_it_is_decoded) {
    enum { FRAMES = 600000 };
    put_noise(folder, "audio/door-2.wav", FRAMES, 1, SOURCE_RATE);
    edit(folder, EXAMPLE_SOUND, "true, 'begin_frame': 100, 'end_frame': 900", "false");
    set_limit(folder, "resident_mib", 1);
    assert_clean(folder);
    edit(folder, EXAMPLE_SOUND, "'variations'", "'load': 'decoded', 'variations'");
    assert_needs_mib(folder, FRAMES * sizeof(float));
}

FOLDER_TEST(a_change_of_music_that_would_leave_a_gap_is_a_warning) {
    edit(folder, EXAMPLE_CUE, "'section': 'fight'", "'section': 'calm'");
    edit(folder, EXAMPLE_CUE, "'from': '*'", "'via': 'fight', 'from': '*'");
    set_limit(folder, "streams", 3);
    assert_clean(folder);
    set_limit(folder, "streams", 2);
    finding only = assert_warning(folder, "streams-between-music", "profile.json", "limits.streams",
                                  "'music/ruins' and 'music/harbour'");
    assert_string_equal(only.suggestion, "3");
}

static findings validate_id(memory_files *folder, const char *id, bool headers_only) {
    return validate_with(folder, (segue_validation){.ids = &id, .id_count = 1, .headers_only = headers_only});
}

FOLDER_TEST(ids_take_in_what_they_refer_to_and_no_more) {
    edit(folder, EXAMPLE_SOUND, "0.9", "99");
    assert_ok(validate_id(folder, "music/ruins", false).status);
    assert_int_equal(memory_files_find(folder, "sound/door.json")->bytes_read, 0);
    assert_int_equal(validate_id(folder, "tracks/main", false).count, 0);
    put_click(folder, "audio/door-1.wav", 1, 7000, NAN);
    assert_string_equal(validate_id(folder, "music/ruins", false).kept->file, "audio/door-1.wav");
    assert_int_equal(validate_id(folder, "music/ruins", true).count, 0);
    assert_string_equal(validate_id(folder, "sound/door", true).kept->field, "gain");
    assert_string_equal(validate_id(folder, "sound/none", true).kept->code, "unknown-id");
}

typedef struct watcher {
    double done;
    int calls;
    int patience;
} watcher;

static bool watch(void *user, double done, const char *file) {
    watcher *so_far = user;
    assert_non_null(file);
    assert_true(done >= so_far->done && done <= 1);
    so_far->done = done;
    return ++so_far->calls != so_far->patience;
}

FOLDER_TEST(progress_rises_to_one_and_can_cancel_at_any_step) {
    watcher whole = {0};
    segue_validation request = {sizeof request, &folder->files, .progress = watch, .user = &whole};
    assert_ok(segue_validate(&request, NULL));
    assert_near(whole.done, 1, 0);
    for (int patience = 1; patience <= whole.calls; patience++) {
        watcher impatient = {.patience = patience};
        request.user = &impatient;
        assert_status(segue_validate(&request, NULL), SEGUE_CANCELLED);
        assert_int_equal(impatient.calls, patience);
        assert_int_equal(folder->open_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(each_source_is_decoded_once),
        folder_test(one_pass_goes_on_past_wrong_fields),
        folder_test(a_bad_file_is_blamed_itself_and_once),
        folder_test(a_missing_definition_is_one_fault),
        folder_test(the_variations_of_a_loop_share_a_rate_and_all_hold_it),
        folder_test(a_peak_over_full_scale_is_a_warning),
        folder_test(slight_peaks_pass_and_moderate_ones_share_a_warning),
        folder_test(a_seam_that_jumps_is_a_warning),
        folder_test(a_bridge_has_no_seam),
        folder_test(a_stereo_point_sound_is_a_warning),
        folder_test(an_unused_source_is_a_warning),
        folder_test(layers_are_summed_sample_by_sample),
        folder_test(the_loudest_intensity_may_lie_in_the_middle),
        folder_test(different_start_times_are_a_warning),
        folder_test(sounds_share_a_clip_only_with_the_same_loop),
        folder_test(a_long_sound_counts_against_the_budget_only_if_it_is_decoded),
        folder_test(a_change_of_music_that_would_leave_a_gap_is_a_warning),
        folder_test(ids_take_in_what_they_refer_to_and_no_more),
        folder_test(progress_rises_to_one_and_can_cancel_at_any_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
