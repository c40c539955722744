/* segue info and segue tracks. */
#include "authoring/document.h"
#include "cli/run.h"
#include "disc/shelf.h"
#include "source/wav_files.h"
#include "support/examples.h"
#include "support/signals.h"

static void write_file(const char *path, bytes file) {
    write_bytes(path, file.data, file.length);
    free(file.data);
}

static json_t *parsed(run_result result) {
    json_t *value = json_loads(result.out, 0, NULL);
    assert_that(value, "no JSON: %s", result.out);
    return value;
}

/* By the definition of the unit, a full-scale tone of 997 Hz in one channel measures -3.01 LUFS. */
TEST(info_measures_a_tone) {
    float *tone = sine_signal(48000, 997, 48000, 0.1);
    size_t length = 0;
    char *wav = float_wav(tone, 48000, 1, 48000, &length);
    write_bytes("tone.snd", wav, length);
    g_autoptr(json_t) facts = parsed(run_segue(0, "info", "tone.snd", "--json"));
    assert_int_equal(json_integer_value(json_object_get(facts, "frames")), 48000);
    assert_near(json_real_value(json_object_get(facts, "peak")), 0.1, 1e-6);
    assert_near(json_real_value(json_object_get(facts, "loudness")), -23.01, 0.02);
    assert_true(json_is_null(json_object_get(facts, "loop")));
    assert_contains(run_segue(0, "info", "tone.snd").out, "frames    48000 (1.000 s)\npeak      0.1 (-20.0 dBFS)\n");
    write_bytes("cut.wav", wav, length - 1);
    assert_contains(run_segue(1, "info", "cut.wav").err, "cut.wav: ends early");
    free(wav);
    free(tone);
}

TEST(info_shows_the_loop_of_a_file_too_short_to_measure) {
    bytes file = cd_wav(1, 0);
    wav_add_loop(&file, 200, SECTOR_FRAMES);
    write_file("hum.wav", file);
    run_result result = run_segue(0, "info", "hum.wav", "--json");
    assert_contains(result.err, "one frame past");
    assert_contains(result.out, "\"loudness\": null");
    assert_contains(result.out, "\"begin_frame\": 200,\n    \"end_frame\": 588\n");
}

static void write_json(const char *path, const char *text) {
    char *json = with_double_quotes(text);
    write_text(path, json);
    free(json);
}

#define PLAYED "'bus': 'music', 'gain': 1, 'loop': 'none'"

static void write_game(void) {
    run_segue(0, "init", "content");
    write_json("content/catalog.json",
               "{'version': 1, 'resources': [{'id': 'tracks/main', 'kind': 'track-table', 'path': 'main.json'}]}");
    write_json("content/main.json", "{'version': 1, 'id': 'tracks/main', 'default_layout': 'us', 'layouts': ["
                                    "{'name': 'us', 'cd_track_path': 'Track{nn}.wav', 'tracks': ["
                                    "{'cd_track': 2, " PLAYED "}, {'file': 'MUSIC/A.WAV', " PLAYED "},"
                                    "null, {'music': 'music/credits'}]},"
                                    "{'name': 'eu', 'cd_track_path': 'Track{nn}.wav', 'tracks': ["
                                    "{'file': 'B.WAV', " PLAYED "}, {'file': 'C.WAV', " PLAYED "}]}]}");
    write_file("game/Music/a.flac", cd_wav(75, 1));
    write_file("cd.bin", cd_sectors(150, 1));
    write_text("cd.cue", "FILE CD.BIN BINARY\nTRACK 2 AUDIO\nINDEX 1 0:0:0\n");
    write_text("game/b.wav", "no audio");
}

TEST(tracks_shows_where_each_number_is_found) {
    write_game();
    assert_string_equal(run_segue(0, "tracks", "content", "tracks/main", "--mount", "game", "--mount", "cd.cue").out,
                        "  0  found    CD track 2: track 2 of cd.cue, in cd.bin (wav, 0:02)\n"
                        "  1  found    MUSIC/A.WAV: game/Music/a.flac (wav, 0:01)\n"
                        "  2  unused\n"
                        "  3  music    music/credits\n");
}

TEST(tracks_tells_what_is_wrong) {
    write_game();
    run_result result = run_segue(1, "tracks", "content", "tracks/main", "--layout", "eu", "--mount", "game", "--json");
    assert_contains(result.err, "2 tracks of layout \"eu\" cannot be played");
    assert_contains(result.out, "\"result\": \"broken\",\n      \"origin\": \"game/b.wav\"");
    assert_contains(result.out, "not found; tried C.WAV, C.ogg, C.flac, C.opus in game");
    json_decref(parsed(result));
    assert_contains(run_segue(1, "tracks", "content", "tracks/main", "--mount", "gone").err, "gone: no such file");
    assert_contains(run_segue(1, "tracks", "content", "tracks/main", "--layout", "jp").err, "it has us, eu");
    assert_contains(run_segue(1, "tracks", "content", "tracks/other").err, "no track table \"tracks/other\"");
    write_json("content/main.json", "{'version': 1}");
    assert_contains(run_segue(1, "tracks", "content", "tracks/main").err, "layouts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(info_measures_a_tone),
        scratch_test(info_shows_the_loop_of_a_file_too_short_to_measure),
        scratch_test(tracks_shows_where_each_number_is_found),
        scratch_test(tracks_tells_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
