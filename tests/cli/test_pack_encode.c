/* `pack --encode`: what is encoded, how exactly it plays, and the cache. */
#include "authoring/disk.h"
#include "authoring/fixtures.h"
#include "support/bytes.h"
#include "support/signals.h"

#include <glib/gstdio.h>

#define pack(status, out, codec) run_segue(status, "pack", "content", "-o", out, "--cache", "cache", "--encode", codec)

/* As 16-bit WAV. The tones fit a tenth of a second; the hiss and the offset give a codec something to get wrong. */
static void add_source(const char *name, size_t frames, uint32_t rate) {
    bytes file = bytes_of("RIFF....WAVEfmt ");
    const uint32_t format[] = {16, 1 | 1 << 16, rate, 2 * rate, 2 | 16 << 16};
    for (size_t i = 0; i < G_N_ELEMENTS(format); i++) {
        bytes_add_number(&file, format[i], 4);
    }
    bytes_add_text(&file, "data");
    bytes_add_number(&file, 2 * frames, 4);
    uint64_t seed = frames;
    for (size_t at = 0; at < frames; at++) {
        double turn = 2 * G_PI * (double)at / rate;
        bytes_add_number(
            &file, (uint64_t)lround(3000 + 9000 * cos(100 * turn) + 3000 * cos(700 * turn)) + random_below(&seed, 16),
            2);
    }
    g_autofree char *path = g_strconcat(name, ".wav", NULL);
    write_bytes(path, file.data, file.length);
    free(file.data);
    run_segue(0, "import", "content", path);
}

/* `fields` has ' for ". */
static void define(const char *kind, const char *name, const char *fields) {
    g_autofree char *text =
        g_strdup_printf("{'version': %d, 'id': '%s/%s', %s}", strstr(fields, "sections") ? 2 : 1, kind, name, fields);
    g_autoptr(json_t) definition = json_loads(g_strdelimit(text, "'", '"'), 0, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = authoring_add("content", kind, definition, &error);
    assert_done(path);
}

static bool keep_samples(void *samples, const segue_audio_info *info, const float *piece, size_t frames) {
    return g_array_append_vals(samples, piece, (guint)(frames * info->channels)) != NULL;
}

static GArray *decode(const char *folder, const char *path, segue_audio_info *info) {
    GArray *samples = g_array_new(false, false, sizeof(float));
    segue_files files = authoring_files(folder);
    *info = SEGUE_INIT(segue_audio_info);
    assert_ok(segue_analyse_audio(&files, path, keep_samples, samples, info, NULL));
    return samples;
}

static GArray *decode_source(const char *folder, const char *id, segue_audio_info *info) {
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(folder, NULL);
    return decode(folder, authoring_catalog_find(catalog, id)->path, info);
}

static float largest_difference(const GArray *left, const GArray *right, size_t begin, size_t end) {
    float largest = 0;
    assert_int_equal(left->len, right->len);
    for (size_t at = begin; at < MIN(end, left->len); at++) {
        largest = fmaxf(largest, fabsf(g_array_index(left, float, at) - g_array_index(right, float, at)));
    }
    return largest;
}

/* Of the package's source from its master, in those frames. */
static float error_in(const char *id, const char *format, size_t begin, size_t end) {
    segue_audio_info before;
    segue_audio_info after;
    g_autoptr(GArray) master = decode_source("content", id, &before);
    g_autoptr(GArray) packed = decode_source("package", id, &after);
    assert_string_equal(after.format, format);
    assert_int_equal(after.rate, before.rate);
    return largest_difference(master, packed, begin, end);
}

static void assert_seam(const char *id, const char *format, size_t frame) {
    assert_near(error_in(id, format, frame - MIN(frame, 2), frame + 2), 0, 2e-5);
}

static GArray *render(const char *folder, const char *scenario) {
    write_text("run.scenario", scenario);
    run_segue(0, "render", folder, "run.scenario", "-o", "out.wav");
    return decode(NULL, "out.wav", &(segue_audio_info){0});
}

TEST(every_rate_keeps_its_length_and_its_place_in_time) {
    const uint32_t rates[] = {8000, 22050, 35467, 44100, 48000, 96000, 192000};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autofree char *name = g_strdup_printf("at-%u", rates[i]);
        g_autofree char *fields = g_strdup_printf("'source': 'audio/%s', 'loop': {'enabled': true}", name);
        add_source(name, rates[i] + i, rates[i]);
        define("music", name, fields);
    }
    for (const char *const *codec = STRINGS("vorbis", "opus"); *codec; codec++) {
        pack(0, "package", *codec);
        run_segue(0, "verify", "package");
        for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
            g_autofree char *id = g_strdup_printf("audio/at-%u", rates[i]);
            assert_near(error_in(id, *codec, 0, SIZE_MAX), 0, 0.04);
            assert_seam(id, *codec, 0);
            assert_seam(id, *codec, rates[i] + i);
        }
    }
}

/* At 48 kHz this loop is 4,801.09 frames. Rounded, it would be 12 frames out by the end, and the higher tone 60
 * degrees. */
TEST(a_loop_that_opus_makes_fractional_does_not_drift) {
    add_source("a", 44100, 44100);
    define("music", "a", "'source': 'audio/a', 'loop': {'enabled': true, 'begin_frame': 1000, 'end_frame': 5411}");
    define("sound", "a",
           "'variations': ['audio/a'], 'loop': {'enabled': true, 'begin_frame': 1000, 'end_frame': 5411}");
    pack(0, "package", "opus");
    for (const char *const *scenario = STRINGS("0s music music/a\n14s end", "0s play sound/a owner=1\n14s end");
         *scenario; scenario++) {
        g_autoptr(GArray) master = render("content", *scenario);
        g_autoptr(GArray) packed = render("package", *scenario);
        assert_near(largest_difference(master, packed, 0, SIZE_MAX), 0, 0.03);
    }
}

TEST(the_seams_of_cues_chains_and_inner_sounds_are_the_masters_own) {
    for (const char *const *name = STRINGS("stem", "link", "inner"); *name; name++) {
        add_source(*name, 66150, 44100);
    }
    define("music", "cue",
           "'tempo': {'numerator': 480}, 'sections': [{'name': 'a', 'loop': {'intro_bars': 1, 'bars': 1}, "
           "'changes': [{'bar': 2, 'tempo': {'numerator': 300}}], 'layers': [{'name': 'a', 'source': 'audio/stem'}]}]");
    define("sound", "chain",
           "'pick': 'chain', 'variations': [{'source': 'audio/link', 'end_frame': 9000}, 'audio/link']");
    define("sound", "inner", "'variations': ['audio/inner']");
    define("sound", "outer", "'variations': ['sound/inner'], 'loop': {'enabled': true, 'begin_frame': 30000}");
    pack(0, "package", "opus:24");
    assert_seam("audio/stem", "opus", 22050);
    assert_seam("audio/stem", "opus", 22050 + 35280);
    assert_seam("audio/link", "opus", 9000);
    assert_seam("audio/inner", "opus", 30000);
    assert_true(error_in("audio/inner", "opus", 9000, 9100) > 1e-3);
}

static goffset size_of(const char *path) {
    GStatBuf facts;
    assert_int_equal(g_stat(path, &facts), 0);
    return facts.st_size;
}

TEST(a_definition_asks_for_more_quality_or_for_none_lost) {
    for (const char *const *name = STRINGS("plain", "better", "exact"); *name; name++) {
        add_source(*name, 48000, 48000);
    }
    write_noise("float.wav", 48000, 1, 48000, 1);
    run_segue(0, "import", "content", "float.wav");
    define("sound", "all", "'variations': ['audio/plain', 'audio/better', 'audio/exact', 'audio/float']");
    define("music", "better", "'source': 'audio/better', 'quality': 'high'");
    define("sound", "inner", "'variations': ['audio/exact', 'audio/float']");
    define("sound", "exact", "'variations': ['sound/inner'], 'quality': 'lossless'");
    pack(0, "package", "opus:64");
    assert_true(size_of("package/audio/better.opus") > size_of("package/audio/plain.opus") * 3 / 2);
    assert_true(error_in("audio/exact", "flac", 0, SIZE_MAX) == 0);
    assert_same_file("package/audio/float.wav", "content/audio/float.wav");
}

TEST(what_is_lossy_or_would_not_shrink_is_copied_and_keeps_its_name) {
    add_source("a", 48000, 48000);
    add_source("tiny", 500, 48000);
    define("sound", "a", "'variations': ['audio/a', 'audio/tiny']");
    pack(0, "first", "vorbis:2,5");
    assert_same_file("first/audio/tiny.wav", "content/audio/tiny.wav");
    run_segue(0, "import", "content", "first/audio/a.ogg", "--id", "audio/lossy");
    assert_int_equal(g_rename("content/audio/lossy.ogg", "content/audio/A.ogg"), 0);
    edit_text("content/catalog.json", "lossy.ogg", "A.ogg");
    define("music", "lossy", "'source': 'audio/lossy'");
    run_result result = pack(0, "package", "vorbis:0");
    assert_contains(result.out, "1 encoded (0 from the cache), 1 lossy already, 1 kept lossless");
    assert_contains(result.out, "audio/lossy (vorbis, 1.0 s)");
    assert_same_file("package/audio/A.ogg", "first/audio/a.ogg");
    assert_true(size_of("package/audio/a-2.ogg") > 0);
    assert_validates("package");
}

TEST(the_cache_gives_the_same_bytes_and_never_stale_or_damaged_ones) {
    add_source("a", 44100, 44100);
    define("sound", "a", "'variations': ['audio/a']");
    assert_contains(pack(0, "first.segue", "opus").out, "(0 from the cache)");
    assert_contains(pack(0, "second.segue", "opus:128").out, "(1 from the cache)");
    assert_same_file("first.segue", "second.segue");
    g_autoptr(GPtrArray) entries = authoring_list_folder("cache", NULL);
    g_autofree char *entry = g_build_filename("cache", entries->pdata[0], NULL);
    write_noise(entry, 1000, 1, 8000, 1);
    assert_contains(pack(0, "second.segue", "opus").out, "(0 from the cache)");
    assert_same_file("first.segue", "second.segue");
    assert_contains(run_segue(0, "pack", "content", "-o", "second.segue", "--cache", "a.wav", "--encode", "opus").err,
                    "no-cache");
    assert_same_file("first.segue", "second.segue");
    edit_text("content/sound/a.json", "{", "{\"loop\": {\"enabled\": true},");
    assert_contains(pack(0, "second.segue", "opus").out, "(0 from the cache)");
    write_noise("content/audio/a.wav", 44100, 1, 44100, 1);
    assert_contains(pack(0, "second.segue", "opus").out, "(0 from the cache)");
}

TEST(a_wrong_encoding_is_wrong_usage) {
    for (const char *const *codec =
             STRINGS("mp3", "", "vorbis:11", "vorbis:", "vorbis:nan", "opus:5", "opus:64k", "flac:5");
         *codec; codec++) {
        pack(2, "package", *codec);
    }
    assert_false(authoring_exists("package"));
}

TEST(what_was_imported_from_mp3_is_encoded_again_only_on_request) {
    add_source("master", 48000, 48000);
    int status = -1;
    assert_true(
        g_spawn_command_line_sync("ffmpeg -v error -nostdin -i master.wav song.mp3", NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
    run_segue(0, "import", "content", "song.mp3");
    define("sound", "both", "'variations': ['audio/master', 'audio/song']");
    run_result result = pack(0, "package", "opus");
    assert_contains(result.out, "1 encoded (0 from the cache), 1 lossy already");
    assert_contains(result.err, "was-lossy");
    assert_true(error_in("audio/song", "wav", 0, SIZE_MAX) == 0);

    result = run_segue(0, "pack", "content", "-o", "package", "--cache", "cache", "--encode", "opus", "--encode-again");
    assert_null(strstr(result.err, "was-lossy"));
    assert_true(error_in("audio/song", "opus", 4800, 43200) < 0.1F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        content_test(every_rate_keeps_its_length_and_its_place_in_time),
        content_test(a_loop_that_opus_makes_fractional_does_not_drift),
        content_test(the_seams_of_cues_chains_and_inner_sounds_are_the_masters_own),
        content_test(what_was_imported_from_mp3_is_encoded_again_only_on_request),
        content_test(a_definition_asks_for_more_quality_or_for_none_lost),
        content_test(what_is_lossy_or_would_not_shrink_is_copied_and_keeps_its_name),
        content_test(the_cache_gives_the_same_bytes_and_never_stale_or_damaged_ones),
        content_test(a_wrong_encoding_is_wrong_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
