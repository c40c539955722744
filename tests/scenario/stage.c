#include "scenario/stage.h"

#include "support/signals.h"

#include <jansson.h>

static const char profile[] =
    "{'version': 1, 'buses': [{'name': 'master', 'parent': null, 'gain': 1}],"
    " 'groups': [{'name': 'all', 'max_voices': 2048, 'max_audible': 256}],"
    " 'limits': {'voices': 2048, 'audible_voices': 256, 'streams': 4, 'resident_mib': 256}, 'limiter': true}";

static const char cue[] =
    "{'version': 2, 'id': 'music/cue', 'bus': 'master', 'priority': 6, 'gain': 1,"
    " 'tempo': {'numerator': 120, 'denominator': 1}, 'meter': {'numerator': 4, 'denominator': 4},"
    " 'initial': {'state': 'calm', 'intensity': 0}, 'layer_change': {'on': 'beat', 'ramp_ms': 500},"
    " 'sections': [{'name': 'calm', 'loop': {'intro_bars': 0, 'bars': 1}, 'layers': [{'name': 'pad',"
    "   'source': 'audio/calm', 'curve': [{'intensity': 0, 'gain': 0.25}, {'intensity': 1, 'gain': 0.75}]}]},"
    "  {'name': 'fight', 'loop': {'intro_bars': 0, 'bars': 1}, 'layers': [{'name': 'drums',"
    "   'source': 'audio/fight', 'curve': [{'intensity': 0, 'gain': 1}]}]}],"
    " 'states': [{'name': 'calm', 'section': 'calm'}, {'name': 'fight', 'section': 'fight'}],"
    " 'transitions': [{'from': '*', 'to': '*', 'on': 'bar', 'entry': 'start', 'fade_out_ms': 100, 'fade_in_ms': 0,"
    "   'stinger': null}],"
    " 'stingers': [{'name': 'hit', 'sound': 'sound/noise', 'on': 'beat', 'max_overlap': 1}]}";

static const char table[] = "{'version': 1, 'id': 'tracks/main', 'default_layout': 'pc', 'layouts': [{'name': 'pc',"
                            " 'cd_track_path': 'Track{nn}.wav',"
                            " 'tracks': [{'file': 'THEME.WAV', 'bus': 'master', 'gain': 1, 'loop': 'none'}]}]}";

/* The documents here have single quotes, which a C string holds more legibly. */
static void write_json(const char *path, const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    write_text(path, json);
}

/* Returns the path for the resource's file. */
static char *add_resource(GString *entries, const char *id, const char *kind, const char *ending) {
    g_string_append_printf(entries, "%s{'id': '%s', 'kind': '%s', 'path': '%s%s'}", entries->len ? "," : "", id, kind,
                           id, ending);
    return g_strconcat("content/", id, ending, NULL);
}

static void add_definition(GString *entries, const char *id, const char *kind, const char *text) {
    g_autofree char *path = add_resource(entries, id, kind, ".json");
    write_json(path, text);
}

/* Frees the samples. */
static void add_source(GString *entries, const char *id, float *samples, size_t frames) {
    g_autofree char *path = add_resource(entries, id, "audio-source", ".wav");
    size_t length = 0;
    char *wav = float_wav(samples, frames, 2, RATE, &length);
    write_bytes(path, wav, length);
    free(wav);
    free(samples);
}

static void add_sound(GString *entries, const char *name, int loop_frames) {
    g_autofree char *id = g_strconcat("sound/", name, NULL);
    g_autofree char *text = g_strdup_printf(
        "{'version': 1, 'id': '%s', 'bus': 'master', 'group': 'all', 'priority': 4, 'gain': 1, 'rate': 1,"
        " 'spatial': {'mode': 'none', 'min_distance': 1, 'max_distance': 2},"
        " 'loop': {'enabled': %s, 'begin_frame': 0, 'end_frame': %d},"
        " 'policy': {'cooldown_ms': 0, 'suppress_while_active': false}, 'variations': ['audio/%s']}",
        id, loop_frames ? "true" : "false", loop_frames, name);
    add_definition(entries, id, "sound", text);
}

static void add_track(GString *entries, const char *name) {
    g_autofree char *id = g_strconcat("music/", name, NULL);
    g_autofree char *text =
        g_strdup_printf("{'version': 1, 'id': '%s', 'source': 'audio/%s', 'bus': 'master', 'priority': 6, 'gain': 1,"
                        " 'loop': {'enabled': false, 'begin_frame': 0, 'end_frame': 0}}",
                        id, name);
    add_definition(entries, id, "music", text);
}

int enter_stage(void **state) {
    int status = enter_scratch(state);
    g_autoptr(GString) entries = g_string_new(NULL);
    add_source(entries, "audio/noise", noise_signal(NOISE_FRAMES, 2, 1), NOISE_FRAMES);
    add_source(entries, "audio/hum", tagged_signal(HUM_FRAMES, HUM_TAG), HUM_FRAMES);
    add_source(entries, "audio/track", tagged_signal(TRACK_FRAMES, TRACK_TAG), TRACK_FRAMES);
    add_source(entries, "audio/calm", noise_signal(BAR, 2, 2), BAR);
    add_source(entries, "audio/fight", noise_signal(BAR, 2, 3), BAR);
    add_definition(entries, "audio/broken", "audio-source", "no audio at all");
    add_sound(entries, "noise", 0);
    add_sound(entries, "hum", HUM_FRAMES);
    add_sound(entries, "broken", 0);
    add_track(entries, "track");
    add_track(entries, "broken");
    add_definition(entries, "music/cue", "music", cue);
    add_definition(entries, "tracks/main", "track-table", table);
    g_autofree char *catalog = g_strdup_printf("{'version': 1, 'resources': [%s]}", entries->str);
    write_json("content/catalog.json", catalog);
    write_json("content/profile.json", profile);
    return status;
}

stereo_audio read_rendered(const char *path) {
    enum { HEADER_BYTES = 58 };
    g_autofree char *bytes = NULL;
    gsize length = 0;
    assert_that(g_file_get_contents(path, &bytes, &length, NULL) && length >= HEADER_BYTES, "%s is no WAV file", path);
    assert_memory_equal(bytes + HEADER_BYTES - 8, "data", 4);
    length -= HEADER_BYTES;
    return (stereo_audio){g_memdup2(bytes + HEADER_BYTES, length), length / (2 * sizeof(float))};
}

stereo_audio render_scenario(const char *text) {
    write_text("walk", text);
    run_segue(0, "render", "content", "walk", "-o", "out.wav", "--trace", "out.jsonl", "--stats", "out.json");
    return read_rendered("out.wav");
}

void assert_same_frames(const float *actual, const float *expected, size_t frames) {
    for (size_t i = 0; i < 2 * frames; i++) {
        assert_that(actual[i] == expected[i], "frame %zu is %.9g, not %.9g", i / 2, actual[i], expected[i]);
    }
}

char *traced(const char *path, const char *event, const char *field) {
    g_autofree char *text = read_text(path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    GString *values = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        json_t *object = json_loads(*line, 0, NULL);
        assert_that(object, "%s is no JSON", *line);
        const json_t *value = json_object_get(object, field);
        if (g_strcmp0(json_string_value(json_object_get(object, "event")), event) == 0) {
            g_autofree char *number = g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
            g_string_append_printf(values, "%s%s", values->len ? " " : "",
                                   json_is_string(value) ? json_string_value(value) : number);
        }
        json_decref(object);
    }
    return g_string_free(values, FALSE);
}
