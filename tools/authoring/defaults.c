#include "authoring/defaults.h"

#include "authoring/names.h"

#include <math.h>

enum { SOUND_PRIORITY = 4, MUSIC_PRIORITY = 6, LAYER_RAMP_MS = 250, SECTION_FADE_MS = 500 };

/* How far, in frames, an exported file may be from a bar line that falls between two. */
#define BAR_LINE_SLACK 1.0

json_t *authoring_default_profile(void) {
    return json_loads("{\"version\": 1, \"buses\": ["
                      "{\"name\": \"master\", \"parent\": null, \"gain\": 1.0},"
                      "{\"name\": \"music\", \"parent\": \"master\", \"gain\": 1.0},"
                      "{\"name\": \"sfx\", \"parent\": \"master\", \"gain\": 1.0},"
                      "{\"name\": \"ui\", \"parent\": \"master\", \"gain\": 1.0}], \"groups\": ["
                      "{\"name\": \"default\", \"max_voices\": 1024, \"max_audible\": 256},"
                      "{\"name\": \"impacts\", \"max_voices\": 32, \"max_audible\": 8}], \"limits\":"
                      "{\"voices\": 1024, \"audible_voices\": 256, \"streams\": 4, \"resident_mib\": 256},"
                      "\"limiter\": true}",
                      0, NULL);
}

static bool has_named(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_strcmp0(authoring_text_of(json_array_get(list, i), "name"), name) == 0) {
            return true;
        }
    }
    return false;
}

/* `wanted` if the profile's list has it; or else the first that has no parent, which any group lacks. */
static const char *pick_name(const json_t *profile, const char *list_name, const char *wanted) {
    const json_t *list = json_object_get(profile, list_name);
    if (has_named(list, wanted)) {
        return wanted;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (authoring_text_of(entry, "name") && !authoring_text_of(entry, "parent")) {
            return authoring_text_of(entry, "name");
        }
    }
    return wanted;
}

bool authoring_share_a_loop(const authoring_source *sources, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const segue_audio_info *info = &sources[i].info;
        if (!info->has_loop || info->rate != sources->info.rate || info->loop_begin != sources->info.loop_begin ||
            info->loop_end != sources->info.loop_end) {
            return false;
        }
    }
    return count > 0;
}

static json_t *frame_loop(const authoring_source *sources, size_t count) {
    bool loops = authoring_share_a_loop(sources, count);
    return json_pack("{sb sI sI}", "enabled", loops, "begin_frame", (json_int_t)(loops ? sources->info.loop_begin : 0),
                     "end_frame", (json_int_t)(loops ? sources->info.loop_end : 0));
}

json_t *authoring_default_sound(const json_t *profile, const char *id, const authoring_source *sources, size_t count) {
    json_t *variations = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(variations, json_string(sources[i].id));
    }
    json_t *spatial = json_pack("{ss sf sf}", "mode", "none", "min_distance", 1.0, "max_distance", 30.0);
    json_t *policy = json_pack("{si sb}", "cooldown_ms", 0, "suppress_while_active", false);
    return json_pack("{si ss ss ss si sf sf so so so so}", "version", 1, "id", id, "bus",
                     pick_name(profile, "buses", "sfx"), "group", pick_name(profile, "groups", "default"), "priority",
                     SOUND_PRIORITY, "gain", 1.0, "rate", 1.0, "spatial", spatial, "loop", frame_loop(sources, count),
                     "policy", policy, "variations", variations);
}

json_t *authoring_default_music(const json_t *profile, const char *id, const authoring_source *source) {
    return json_pack("{si ss ss ss si sf so}", "version", 1, "id", id, "source", source->id, "bus",
                     pick_name(profile, "buses", "music"), "priority", MUSIC_PRIORITY, "gain", 1.0, "loop",
                     frame_loop(source, 1));
}

static json_t *fraction(authoring_fraction value) {
    return json_pack("{sI sI}", "numerator", (json_int_t)value.numerator, "denominator", (json_int_t)value.denominator);
}

static double term(const json_t *cue, const char *field, const char *part) {
    return json_number_value(json_object_get(json_object_get(cue, field), part));
}

double authoring_bars_in(const json_t *cue, uint32_t rate, uint64_t frames) {
    double bar_frames = 60.0 * rate * term(cue, "meter", "numerator") * term(cue, "tempo", "denominator") /
                        term(cue, "tempo", "numerator");
    if (!isnormal(bar_frames)) {
        return 0;
    }
    double bars = (double)frames / bar_frames;
    return fabs(round(bars) - bars) * bar_frames <= BAR_LINE_SLACK ? round(bars) : bars;
}

/* What the grid says; or else the stem's own loop where that lies on bar lines; or else all its whole bars. */
static json_t *bar_loop(const json_t *cue, const authoring_grid *grid, const segue_audio_info *stem) {
    double begin = authoring_bars_in(cue, stem->rate, stem->loop_begin);
    double end = authoring_bars_in(cue, stem->rate, stem->loop_end);
    if (grid->intro_bars || grid->bars || !stem->has_loop || begin != floor(begin) || end != floor(end)) {
        begin = grid->intro_bars;
        end = grid->bars ? begin + grid->bars : floor(authoring_bars_in(cue, stem->rate, stem->frames));
    }
    return json_pack("{sI sI}", "intro_bars", (json_int_t)begin, "bars", (json_int_t)MAX(end - begin, 1));
}

static char *section_name(const authoring_source *stem) {
    return authoring_slug(stem->section ? stem->section : "main");
}

static json_t *layer(const json_t *layers, const char *source_id) {
    g_autofree char *base = g_path_get_basename(source_id);
    g_autofree char *name = g_strdup(base);
    for (unsigned number = 2; has_named(layers, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", base, number);
    }
    return json_pack("{ss ss s[{sf sf}]}", "name", name, "source", source_id, "curve", "intensity", 0.0, "gain", 1.0);
}

static json_t *section_layers(const char *section, const authoring_source *stems, size_t count) {
    json_t *layers = json_array();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = section_name(&stems[i]);
        if (g_str_equal(name, section)) {
            json_array_append_new(layers, layer(layers, stems[i].id));
        }
    }
    return layers;
}

size_t authoring_add_sections(json_t *cue, const authoring_grid *grid, const authoring_source *stems, size_t count) {
    json_t *sections = json_object_get(cue, "sections");
    json_t *states = json_object_get(cue, "states");
    size_t before = json_array_size(sections);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = section_name(&stems[i]);
        if (has_named(sections, name)) {
            continue;
        }
        json_array_append_new(sections,
                              json_pack("{ss so so}", "name", name, "loop", bar_loop(cue, grid, &stems[i].info),
                                        "layers", section_layers(name, stems, count)));
        if (!has_named(states, name)) {
            json_array_append_new(states, json_pack("{ss ss}", "name", name, "section", name));
        }
    }
    return json_array_size(sections) - before;
}

json_t *authoring_default_cue(const json_t *profile, const char *id, const authoring_grid *grid,
                              const authoring_source *stems, size_t count) {
    g_autofree char *first = section_name(count ? stems : &(authoring_source){0});
    json_t *initial = json_pack("{ss sf}", "state", first, "intensity", 0.0);
    json_t *layer_change = json_pack("{ss si}", "on", "beat", "ramp_ms", LAYER_RAMP_MS);
    json_t *any_to_any = json_pack("{ss ss ss ss si si sn}", "from", "*", "to", "*", "on", "bar", "entry", "start",
                                   "fade_out_ms", SECTION_FADE_MS, "fade_in_ms", 0, "stinger");
    json_t *cue = json_pack("{si ss ss si sf so so so so s[] s[] s[o] s[]}", "version", 2, "id", id, "bus",
                            pick_name(profile, "buses", "music"), "priority", MUSIC_PRIORITY, "gain", 1.0, "tempo",
                            fraction(grid->tempo), "meter", fraction(grid->meter), "initial", initial, "layer_change",
                            layer_change, "sections", "states", "transitions", any_to_any, "stingers");
    authoring_add_sections(cue, grid, stems, count);
    return cue;
}

json_t *authoring_default_track_table(const char *id, const char *const *music_ids) {
    json_t *tracks = json_array();
    for (; music_ids && *music_ids; music_ids++) {
        json_array_append_new(tracks, json_pack("{ss}", "music", *music_ids));
    }
    return json_pack("{si ss ss s[{ss ss so}]}", "version", 1, "id", id, "default_layout", "default", "layouts", "name",
                     "default", "cd_track_path", "MUSIC/Track{nn}.wav", "tracks", tracks);
}
