/* Tempos, meters and markers from a DAW's MIDI file. */
#include "authoring/fixtures.h"
#include "authoring/midi.h"
#include "support/bytes.h"

#define import_cue(status, ...) run_segue(status, "import", "content", "--as", "cue", __VA_ARGS__)
#define CUE "content/music/theme.json"
#define MIDI "theme/theme.mid"
#define ADD(track, delta, text) add_event(track, delta, text, sizeof(text) - 1)

enum { QUARTER = 480, RATE = 8000 };

static void add_big_endian(bytes *to, size_t value, size_t width) {
    while (width-- > 0) {
        bytes_add_number(to, value >> 8 * width, 1);
    }
}

static void add_quantity(bytes *to, size_t value) {
    for (int shift = 21; shift > 0; shift -= 7) {
        if (value >> shift) {
            bytes_add_number(to, value >> shift | 0x80, 1);
        }
    }
    bytes_add_number(to, value & 0x7f, 1);
}

static void add_event(bytes *track, size_t delta, const char *data, size_t length) {
    add_quantity(track, delta);
    bytes_add(track, data, length);
}

static void add_tempo(bytes *track, size_t delta, size_t microseconds) {
    ADD(track, delta, "\xff\x51\x03");
    add_big_endian(track, microseconds, 3);
}

static void add_meter(bytes *track, size_t delta, char beats, char power) {
    add_event(track, delta, (char[]){'\xff', 0x58, 4, beats, power, 24, 8}, 7);
}

static void add_marker(bytes *track, size_t delta, const char *name) {
    ADD(track, delta, "\xff\x06");
    add_quantity(track, strlen(name));
    bytes_add_text(track, name);
}

/* Uses up the tracks. */
static bytes midi_file(bytes *tracks, size_t count) {
    bytes file = bytes_of("MThd");
    add_big_endian(&file, 6, 4);
    add_big_endian(&file, count > 1, 2);
    add_big_endian(&file, count, 2);
    add_big_endian(&file, QUARTER, 2);
    for (size_t i = 0; i < count; i++) {
        ADD(&tracks[i], 0, "\xff\x2f\x00");
        bytes_add_text(&file, "MTrk");
        add_big_endian(&file, tracks[i].length, 4);
        bytes_join(&file, tracks[i]);
        tracks[i] = (bytes){0};
    }
    return file;
}

static void write_midi(const char *path, bytes *tracks, size_t count) {
    bytes file = midi_file(tracks, count);
    write_bytes(path, file.data, file.length);
    free(file.data);
}

static void write_tempo(const char *path, size_t microseconds) {
    bytes track = {0};
    add_tempo(&track, 0, microseconds);
    write_midi(path, &track, 1);
}

static void write_stem(const char *path, double seconds) {
    write_noise(path, (size_t)round(seconds * RATE), 1, RATE, 1);
}

/* Compact, with ' for ", without the usual denominators, and "" for a field that is not there. */
static void assert_section_field(size_t index, const char *field, const char *expected) {
    g_autoptr(json_t) cue = authoring_read(NULL, "music", CUE, NULL, NULL);
    const json_t *value = json_object_get(json_array_get(json_object_get(cue, "sections"), index), field);
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    g_autoptr(GString) brief = g_string_new(text ? g_strdelimit(text, "\"", '\'') : "");
    g_string_replace(brief, ",'denominator':1}", "}", 0);
    g_string_replace(brief, ",'denominator':4}", "}", 0);
    assert_string_equal(brief->str, expected);
}

static bytes export_of_a_daw(void) {
    bytes tracks[2] = {{0}};
    ADD(&tracks[0], 0, "\xff\x00\x00");
    ADD(&tracks[0], 0, "\xff\x02\x82\x2c");
    bytes_add(&tracks[0], NULL, 300);
    add_tempo(&tracks[0], 0, 461538);
    add_meter(&tracks[0], 0, 4, 2);
    add_meter(&tracks[0], 4 * QUARTER, 6, 3);
    add_tempo(&tracks[0], 0, 600000);
    ADD(&tracks[1], 0, "\xf0\x05\x7e\x7f\x09\x01\xf7");
    ADD(&tracks[1], 0, "\x90\x3c\x40");
    ADD(&tracks[1], QUARTER, "\x3c\x00");
    add_marker(&tracks[1], 0, "T\xfcr zu");
    add_marker(&tracks[1], 4 * QUARTER, "Höhepunkt");
    add_marker(&tracks[1], 2 * QUARTER, "End");
    return midi_file(tracks, 2);
}

TEST(a_file_beside_the_stems_gives_tempos_meters_and_markers) {
    bytes file = export_of_a_daw();
    write_bytes(MIDI, file.data, file.length);
    free(file.data);
    write_stem("theme/all.wav", 4 * 60.0 / 130 + 1.8 + 0.5);
    assert_contains(import_cue(0, "theme/all.wav").err, "\"end\" was left out");
    assert_field(CUE, "tempo", "{'numerator':130}");
    assert_section_field(0, "loop", "{'bars':2}");
    assert_section_field(0, "tail", "true");
    assert_section_field(0, "changes", "[{'bar':2,'tempo':{'numerator':200},'meter':{'numerator':6,'denominator':8}}]");
    assert_section_field(0, "markers", "[{'name':'tur-zu','bar':1,'beat':2},{'name':'hohepunkt','bar':2,'beat':3}]");
    assert_validates("content");
}

TEST(the_steps_of_a_ritardando_add_up_in_each_beat) {
    enum { STEPS = 8 * 60 };
    bytes track = {0};
    double seconds = 0;
    for (size_t step = 0; step < STEPS; step++) {
        add_tempo(&track, step ? QUARTER / 60 : 0, 500003 + 977 * step);
        seconds += (500003 + 977 * (double)step) * 1e-6 / 60;
    }
    write_midi("map.mid", &track, 1);
    write_stem("theme/all.wav", seconds);
    assert_contains(import_cue(0, "theme", "--tempo-map", "map.mid").out, "bars 1 to 2 loop, 7 changes)");
    assert_validates("content");
}

TEST(the_stems_tell_what_a_rounded_tempo_was) {
    /* All three are 461,538 microseconds to a MIDI file, and several frames apart after 100 bars. */
    const double quarters[] = {60.0 / 130, 0.461538, 0.4615376};
    for (size_t i = 0; i < G_N_ELEMENTS(quarters); i++) {
        write_tempo(MIDI, 461538);
        write_noise("theme/all.wav", (size_t)round(400 * quarters[i] * 24000), 1, 24000, 1);
        g_autofree char *id = g_strdup_printf("music/%zu", i);
        assert_contains(import_cue(0, "theme", "--id", id).out, "bars 1 to 100 loop)");
    }
}

TEST(each_section_has_its_own_file) {
    write_tempo("theme/a/a.MID", 500000);
    write_tempo("theme/a/drums.mid", 500000);
    write_tempo("theme/b/b.midi", 400000);
    write_stem("theme/a/all.wav", 2);
    write_stem("theme/b/all.wav", 3.2);
    write_stem("theme/c/all.wav", 4);
    assert_contains(import_cue(2, "theme").err, "needs a tempo, or a MIDI file beside the stems of c");
    assert_string_equal(import_cue(0, "theme", "--tempo", "60").err, "");
    assert_field(CUE, "tempo", "{'numerator':120}");
    assert_section_field(1, "tempo", "{'numerator':150}");
    assert_section_field(2, "tempo", "{'numerator':60}");
    write_tempo("theme/a/old.mid", 510000);
    assert_contains(import_cue(1, "theme", "--replace").err, "old.mid differ in their tempos");
}

TEST(a_pickup_is_found_wherever_the_file_begins) {
    const size_t first_bar_lines[] = {QUARTER, QUARTER, 4 * QUARTER, 0};
    write_stem("theme/all.wav", 0.5 + 2 + 1.5);
    for (size_t i = 0; i < G_N_ELEMENTS(first_bar_lines); i++) {
        bytes track = {0};
        size_t lead = first_bar_lines[i] ? first_bar_lines[i] - QUARTER : 0;
        add_meter(&track, 0, i == 0 ? 1 : 4, 2);
        ADD(&track, lead, "\x90\x3c\x40");
        add_marker(&track, first_bar_lines[i] - lead, "one");
        if (i == 0) {
            add_meter(&track, 0, 4, 2);
        }
        add_meter(&track, 4 * QUARTER, 3, 2);
        write_midi(MIDI, &track, 1);
        run_result result = import_cue(0, "theme", "--pickup-beats", "1", "--tempo-map", MIDI, "--replace");
        assert_int_equal(strstr(result.err, "[map-without-pickup]") != NULL, i >= 2);
        assert_contains(result.out, "bars 1 to 2 loop, a pickup, 1 change, 1 marker)");
        assert_section_field(0, "changes", "[{'bar':2,'meter':{'numerator':3}}]");
        assert_section_field(0, "markers", "[{'name':'one','bar':1}]");
    }
}

TEST(a_pickup_at_another_tempo_keeps_its_length) {
    bytes track = {0};
    add_tempo(&track, 0, 750000);
    add_tempo(&track, QUARTER, 500000);
    write_midi(MIDI, &track, 1);
    write_stem("theme/all.wav", 0.75 + 2);
    import_cue(0, "theme", "--pickup-beats", "1");
    assert_section_field(0, "pickup_beats", "1.5");
    assert_section_field(0, "tail", "");
}

TEST(a_bar_that_a_new_meter_cuts_short_gets_its_own) {
    bytes track = {0};
    add_meter(&track, 4 * QUARTER + 3 * QUARTER / 2, 4, 2);
    write_midi(MIDI, &track, 1);
    write_stem("theme/all.wav", 2 + 0.75 + 2);
    import_cue(0, "theme");
    assert_section_field(0, "changes",
                         "[{'bar':2,'tempo':{'numerator':240},'meter':{'numerator':3,'denominator':8}},"
                         "{'bar':3,'tempo':{'numerator':120},'meter':{'numerator':4}}]");
}

TEST(a_reimport_takes_a_new_tempo_only_on_request) {
    write_tempo(MIDI, 500000);
    write_stem("theme/all.wav", 2);
    import_cue(0, "theme");
    assert_string_equal(import_cue(0, "theme", "--replace").err, "");
    write_tempo(MIDI, 600000);
    write_stem("theme/all.wav", 2.4);
    assert_contains(import_cue(0, "theme", "--replace").err, "[tempo-kept]");
    assert_section_field(0, "tempo", "");
    import_cue(0, "theme", "--replace", "--tempo-map", MIDI);
    assert_section_field(0, "tempo", "{'numerator':100}");
}

#define HEADER "MThd\0\0\0\6"
#define TRACK(length) HEADER "\0\0\0\1\0\140MTrk\0\0\0" length
#define BAD(text, cause)                                                                                               \
    { text, sizeof(text) - 1, cause }

TEST(a_bad_file_is_refused_with_its_cause) {
    static const struct {
        const char *data;
        size_t length;
        const char *cause;
    } cases[] = {BAD("", "is empty"),
                 BAD("words", "no standard MIDI file"),
                 BAD(HEADER "\0\2\0\1\0\140", "neither format 0 nor format 1"),
                 BAD(HEADER "\0\1\0\1\347\50", "SMPTE"),
                 BAD(HEADER "\0\1\0\1\0\0", "0 ticks"),
                 BAD(HEADER "\0\1\0\0\0\140", "No tracks"),
                 BAD(TRACK("\11") "\0\377\121", "cut off"),
                 BAD(TRACK("\3") "\0\74\100", "running status"),
                 BAD(TRACK("\4") "\0\377\121\0", "a tempo has the wrong length"),
                 BAD(TRACK("\7") "\0\377\121\3\0\0\0", "a tempo is 0"),
                 BAD(TRACK("\7") "\0\377\121\3\377\377\377", "bar 1 has 3.576 beats a minute"),
                 BAD(TRACK("\10") "\0\377\130\4\0\2\30\10", "a meter has 0 beats"),
                 BAD(TRACK("\10") "\0\377\130\4\5\6\30\10", "bar 1 is 5/64 long")};
    write_stem("theme/all.wav", 2);
    g_autofree char *before = snapshot("content");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_bytes(MIDI, cases[i].data, cases[i].length);
        run_result result = import_cue(1, "theme");
        assert_contains(result.err, MIDI);
        assert_contains(result.err, cases[i].cause);
    }
    assert_contains(import_cue(1, "theme", "--tempo-map", "gone.mid").err, "gone.mid");
    assert_unchanged("content", before);
}

TEST(no_damage_to_a_file_goes_unanswered) {
    bytes file = export_of_a_daw();
    for (size_t i = 0; i < 4 * file.length; i++) {
        size_t place = i / 4;
        uint8_t kept = file.data[place];
        file.data[place] = (uint8_t[]){kept, 0, 0x81, 0xff}[i % 4];
        write_bytes(MIDI, file.data, i % 4 ? file.length : place);
        file.data[place] = kept;
        g_autoptr(GError) error = NULL;
        g_autoptr(authoring_midi) midi = authoring_read_midi(MIDI, &error);
        assert_true(midi ? i % 4 && !error : g_str_has_prefix(error->message, MIDI));
    }
    free(file.data);
}

TEST(a_new_tempo_map_keeps_a_loop_with_a_tail_and_tells_of_any_other_change) {
    write_tempo(MIDI, 500000);
    write_stem("theme/all.wav", 9);
    import_cue(0, "theme", "--bars", "2");
    import_cue(0, "theme", "--replace", "--tempo-map", MIDI);
    assert_section_field(0, "loop", "{'bars':2}");
    write_stem("theme/all.wav", 2);
    assert_contains(import_cue(0, "theme", "--replace", "--tempo-map", MIDI).err, "[bars-changed]");
    assert_section_field(0, "loop", "{'bars':1}");
}

static void write_markers(size_t ticks, const char *first, const char *second) {
    bytes track = {0};
    add_tempo(&track, 0, 500000);
    add_marker(&track, ticks, first);
    add_marker(&track, 4 * QUARTER, second);
    write_midi(MIDI, &track, 1);
}

TEST(a_reimport_follows_the_markers_and_keeps_those_that_the_file_does_not_name) {
    write_markers(0, "hit", "old");
    write_stem("theme/all.wav", 6);
    import_cue(0, "theme");
    assert_null(strstr(import_cue(0, "theme", "--replace").out, "changed"));
    write_markers(4 * QUARTER, "new", "hit");
    assert_contains(import_cue(0, "theme", "--replace").err, "the marker \"old\" of the section main is not in");
    assert_section_field(0, "markers", "[{'name':'new','bar':2},{'name':'hit','bar':3},{'name':'old','bar':2}]");
    assert_contains(import_cue(0, "theme", "--replace", "--bars", "2").err, "\"hit\" was left out");
    assert_section_field(0, "markers", "[{'name':'new','bar':2},{'name':'old','bar':2}]");
    assert_section_field(0, "loop", "{'bars':2}");
    assert_contains(import_cue(0, "theme", "--replace", "--bars", "1").err, "\"old\" was left out");
    assert_section_field(0, "markers", "");
}

static void write_short_bar(char beats) {
    bytes track = {0};
    add_tempo(&track, 0, 500000);
    add_meter(&track, 0, beats, 2);
    add_meter(&track, (size_t)beats * QUARTER, 4, 2);
    write_midi(MIDI, &track, 1);
    write_stem("theme/all.wav", 0.5 * beats + 4);
}

TEST(a_short_first_bar_is_the_pickup) {
    write_short_bar(1);
    assert_contains(import_cue(1, "theme", "--pickup-beats", "2").err, "a pickup of 1 beat, and one of 2");
    assert_contains(import_cue(0, "theme").out, "at 120 in 4/4: 1 layer, bars 1 to 2 loop, a pickup)");
    assert_section_field(0, "pickup_beats", "1.0");
    assert_contains(import_cue(0, "theme", "--replace", "--pickup-beats", "0").out, "in 1/4: 1 layer, bars 1 to 3");
    assert_contains(import_cue(0, "theme", "--replace", "--tempo-map", MIDI).out, "in 1/4: 1 layer, bars 1 to 3");
    write_short_bar(3);
    assert_contains(import_cue(0, "theme", "--id", "music/other").err, "if that is a pickup, give 3");
}

TEST(a_tempo_that_is_overruled_or_guessed_is_warned_of) {
    write_tempo(MIDI, 500000);
    write_stem("theme/all.wav", 2);
    assert_string_equal(import_cue(0, "theme", "--tempo", "120").err, "");
    run_result result = import_cue(0, "theme", "--tempo", "180", "--id", "music/overruled");
    assert_contains(result.err, "not the 180 that was given");
    assert_contains(result.out, "main at 120 in 4/4");
    write_midi(MIDI, &(bytes){0}, 1);
    assert_contains(import_cue(0, "theme", "--id", "music/guessed").err, "it has no tempo, so 120 was taken");
    assert_string_equal(import_cue(0, "theme", "--tempo", "240", "--id", "music/given").err, "");
}

TEST(a_file_has_at_most_16384_markers) {
    write_stem("theme/a.wav", 2);
    for (int past = 1; past >= 0; past--) {
        bytes track = {0};
        add_tempo(&track, 0, 500000);
        for (int count = 0; count < 16384 + past; count++) {
            add_marker(&track, 0, "hit");
        }
        write_midi(MIDI, &track, 1);
        assert_contains(import_cue(past, "theme").err, past ? "at most 16384 markers" : "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        content_test(a_new_tempo_map_keeps_a_loop_with_a_tail_and_tells_of_any_other_change),
        content_test(a_reimport_follows_the_markers_and_keeps_those_that_the_file_does_not_name),
        content_test(a_short_first_bar_is_the_pickup),
        content_test(a_tempo_that_is_overruled_or_guessed_is_warned_of),
        content_test(a_file_beside_the_stems_gives_tempos_meters_and_markers),
        content_test(the_steps_of_a_ritardando_add_up_in_each_beat),
        content_test(the_stems_tell_what_a_rounded_tempo_was),
        content_test(each_section_has_its_own_file),
        content_test(a_pickup_is_found_wherever_the_file_begins),
        content_test(a_pickup_at_another_tempo_keeps_its_length),
        content_test(a_bar_that_a_new_meter_cuts_short_gets_its_own),
        content_test(a_reimport_takes_a_new_tempo_only_on_request),
        content_test(a_bad_file_is_refused_with_its_cause),
        content_test(no_damage_to_a_file_goes_unanswered),
        content_test(a_file_has_at_most_16384_markers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
