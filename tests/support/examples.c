#include "support/examples.h"

#include "base/numbers.h"
#include "support/signals.h"

#include <stdlib.h>
#include <string.h>

static const char catalog[] = "{\n"
                              "  'version': 1,\n"
                              "  'resources': [\n"
                              "    { 'id': 'audio/band', 'kind': 'audio-source', 'path': 'audio/band.wav' },\n"
                              "    { 'id': 'audio/door-1', 'kind': 'audio-source', 'path': 'audio/door-1.wav' },\n"
                              "    { 'id': 'audio/door-2', 'kind': 'audio-source', 'path': 'audio/door-2.wav' },\n"
                              "    { 'id': 'audio/drums', 'kind': 'audio-source', 'path': 'audio/drums.wav' },\n"
                              "    { 'id': 'audio/harbour', 'kind': 'audio-source', 'path': 'audio/harbour.wav' },\n"
                              "    { 'id': 'audio/pads', 'kind': 'audio-source', 'path': 'audio/pads.wav' },\n"
                              "    { 'id': 'music/harbour', 'kind': 'music', 'path': 'music/harbour.json' },\n"
                              "    { 'id': 'music/ruins', 'kind': 'music', 'path': 'music/ruins.json' },\n"
                              "    { 'id': 'sound/door', 'kind': 'sound', 'path': 'sound/door.json' },\n"
                              "    { 'id': 'sound/hit', 'kind': 'sound', 'path': 'sound/hit.json' },\n"
                              "    { 'id': 'tracks/main', 'kind': 'track-table', 'path': 'tracks/main.json' }\n"
                              "  ]\n"
                              "}\n";

static const char profile[] =
    "{\n"
    "  'version': 1,\n"
    "  'buses': [\n"
    "    { 'name': 'steps', 'parent': 'sfx', 'gain': 0.7 },\n"
    "    { 'name': 'master', 'parent': null, 'gain': 1.0 },\n"
    "    { 'name': 'music', 'parent': 'master', 'gain': 1.0 },\n"
    "    { 'name': 'sfx', 'parent': 'master', 'gain': 0.5 }\n"
    "  ],\n"
    "  'groups': [\n"
    "    { 'name': 'default', 'max_voices': 1024, 'max_audible': 256 },\n"
    "    { 'name': 'impacts', 'max_voices': 32, 'max_audible': 8 }\n"
    "  ],\n"
    "  'limits': { 'voices': 1024, 'audible_voices': 256, 'streams': 4, 'resident_mib': 256 },\n"
    "  'limiter': true\n"
    "}\n";

static const char sound[] = "{\n"
                            "  'version': 1,\n"
                            "  'id': 'sound/door',\n"
                            "  'bus': 'sfx',\n"
                            "  'group': 'impacts',\n"
                            "  'priority': 4,\n"
                            "  'gain': 0.9,\n"
                            "  'rate': 1.0,\n"
                            "  'spatial': { 'mode': 'point', 'min_distance': 2.0, 'max_distance': 30.0 },\n"
                            "  'loop': { 'enabled': true, 'begin_frame': 100, 'end_frame': 900 },\n"
                            "  'policy': { 'cooldown_ms': 50, 'suppress_while_active': false },\n"
                            "  'variations': [ 'audio/door-1', 'audio/door-2' ]\n"
                            "}\n";

static const char stinger[] = "{\n"
                              "  'version': 1,\n"
                              "  'id': 'sound/hit',\n"
                              "  'bus': 'music',\n"
                              "  'group': 'default',\n"
                              "  'priority': 7,\n"
                              "  'gain': 1.0,\n"
                              "  'rate': 0.25,\n"
                              "  'spatial': { 'mode': 'none', 'min_distance': 0.0, 'max_distance': 1.0 },\n"
                              "  'loop': { 'enabled': false, 'begin_frame': 0, 'end_frame': 0 },\n"
                              "  'policy': { 'cooldown_ms': 0, 'suppress_while_active': true },\n"
                              "  'variations': [ 'audio/door-1' ]\n"
                              "}\n";

static const char track[] = "{\n"
                            "  'version': 1,\n"
                            "  'id': 'music/harbour',\n"
                            "  'source': 'audio/harbour',\n"
                            "  'bus': 'music',\n"
                            "  'priority': 6,\n"
                            "  'gain': 0.7,\n"
                            "  'loop': { 'enabled': true, 'begin_frame': 2048, 'end_frame': 8000 }\n"
                            "}\n";

static const char cue[] = "{\n"
                          "  'version': 2,\n"
                          "  'id': 'music/ruins',\n"
                          "  'bus': 'music',\n"
                          "  'priority': 6,\n"
                          "  'gain': 0.8,\n"
                          "  'tempo': { 'numerator': 480, 'denominator': 1 },\n"
                          "  'meter': { 'numerator': 4, 'denominator': 4 },\n"
                          "  'initial': { 'state': 'explore', 'intensity': 0.0 },\n"
                          "  'layer_change': { 'on': 'beat', 'ramp_ms': 250 },\n"
                          "  'sections': [\n"
                          "    {\n"
                          "      'name': 'calm',\n"
                          "      'loop': { 'intro_bars': 0, 'bars': 2 },\n"
                          "      'layers': [\n"
                          "        {\n"
                          "          'name': 'pads',\n"
                          "          'source': 'audio/pads',\n"
                          "          'curve': [\n"
                          "            { 'intensity': 0.0, 'gain': 1.0 }\n"
                          "          ]\n"
                          "        },\n"
                          "        {\n"
                          "          'name': 'drums',\n"
                          "          'source': 'audio/drums',\n"
                          "          'curve': [\n"
                          "            { 'intensity': 0.25, 'gain': 0.0 },\n"
                          "            { 'intensity': 0.75, 'gain': 1.0 }\n"
                          "          ]\n"
                          "        }\n"
                          "      ]\n"
                          "    },\n"
                          "    {\n"
                          "      'name': 'fight',\n"
                          "      'loop': { 'intro_bars': 1, 'bars': 1 },\n"
                          "      'layers': [\n"
                          "        {\n"
                          "          'name': 'band',\n"
                          "          'source': 'audio/band',\n"
                          "          'curve': [\n"
                          "            { 'intensity': 0.5, 'gain': 0.9 }\n"
                          "          ]\n"
                          "        }\n"
                          "      ]\n"
                          "    }\n"
                          "  ],\n"
                          "  'states': [\n"
                          "    { 'name': 'explore', 'section': 'calm' },\n"
                          "    { 'name': 'combat', 'section': 'fight' }\n"
                          "  ],\n"
                          "  'transitions': [\n"
                          "    { 'from': 'calm', 'to': 'fight', 'on': 'beat', 'entry': 'start',"
                          " 'fade_out_ms': 100, 'fade_in_ms': 0, 'stinger': 'hit' },\n"
                          "    { 'from': '*', 'to': '*', 'on': 'bar', 'entry': 'start',"
                          " 'fade_out_ms': 500, 'fade_in_ms': 20, 'stinger': null }\n"
                          "  ],\n"
                          "  'stingers': [\n"
                          "    { 'name': 'hit', 'sound': 'sound/hit', 'on': 'loop', 'max_overlap': 1 }\n"
                          "  ]\n"
                          "}\n";

static const char table[] = "{\n"
                            "  'version': 1,\n"
                            "  'id': 'tracks/main',\n"
                            "  'default_layout': 'us',\n"
                            "  'layouts': [\n"
                            "    {\n"
                            "      'name': 'us',\n"
                            "      'cd_track_path': 'MUSIC/Track{nn}.wav',\n"
                            "      'tracks': [\n"
                            "        { 'cd_track': 2, 'bus': 'music', 'gain': 1.0, 'loop': 'whole' },\n"
                            "        { 'file': 'MUSIC/JINGLE01.WAV', 'bus': 'sfx', 'gain': 0.5, 'loop': 'none' },\n"
                            "        null,\n"
                            "        { 'music': 'music/harbour' }\n"
                            "      ]\n"
                            "    },\n"
                            "    {\n"
                            "      'name': 'demo',\n"
                            "      'cd_track_path': 'unused',\n"
                            "      'tracks': []\n"
                            "    }\n"
                            "  ]\n"
                            "}\n";

static const char save[] = "{\n"
                           "  'version': 1,\n"
                           "  'music': 'music/ruins',\n"
                           "  'track': null,\n"
                           "  'structure': '0123456789abcdef',\n"
                           "  'state': 'combat',\n"
                           "  'section': 'fight',\n"
                           "  'intensity': 0.25,\n"
                           "  'forced': true\n"
                           "}\n";

static const char volumes[] = "{\n"
                              "  'version': 1,\n"
                              "  'volumes': [\n"
                              "    { 'bus': 'master', 'volume': 0.8 },\n"
                              "    { 'bus': 'music', 'volume': 0.0 }\n"
                              "  ]\n"
                              "}\n";

static const struct {
    const char *path;
    sg_kind kind;
    const char *text;
} examples[EXAMPLE_COUNT] = {
    [EXAMPLE_CATALOG] = {"catalog.json", SG_KIND_CATALOG, catalog},
    [EXAMPLE_PROFILE] = {"profile.json", SG_KIND_PROFILE, profile},
    [EXAMPLE_SOUND] = {"sound/door.json", SG_KIND_SOUND, sound},
    [EXAMPLE_STINGER] = {"sound/hit.json", SG_KIND_SOUND, stinger},
    [EXAMPLE_TRACK] = {"music/harbour.json", SG_KIND_MUSIC, track},
    [EXAMPLE_CUE] = {"music/ruins.json", SG_KIND_MUSIC, cue},
    [EXAMPLE_TABLE] = {"tracks/main.json", SG_KIND_TRACK_TABLE, table},
    [EXAMPLE_SAVE] = {"save", SG_KIND_SAVE, save},
    [EXAMPLE_VOLUMES] = {"volumes", SG_KIND_VOLUMES, volumes},
};

const char *example_path(example_name name) {
    return examples[name].path;
}

sg_kind example_kind(example_name name) {
    return examples[name].kind;
}

memory_files *example_folder(void) {
    static const char *const sources[] = {"audio/band.wav",  "audio/door-1.wav",  "audio/door-2.wav",
                                          "audio/drums.wav", "audio/harbour.wav", "audio/pads.wav"};
    memory_files *folder = memory_files_create();
    for (example_name name = 0; name < EXAMPLE_SAVE; name++) {
        char *text = example_text(name);
        memory_files_put_text(folder, example_path(name), text);
        free(text);
    }
    float *noise = noise_signal(SOURCE_FRAMES, 1, 1);
    for (size_t i = 0; i < SG_COUNT(sources); i++) {
        memory_files_put_wav(folder, sources[i], noise, SOURCE_FRAMES, 1, SOURCE_RATE);
    }
    free(noise);
    return folder;
}

char *example_text(example_name name) {
    return with_double_quotes(examples[name].text);
}

char *with_double_quotes(const char *text) {
    char *copy = must_allocate(strlen(text) + 1);
    for (size_t i = 0; text[i]; i++) {
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return copy;
}
