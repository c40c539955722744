/* What is particular to the import of a cue: its MIDI files, and what is said of its sections. */
#include "authoring/disk.h"
#include "authoring/import_plan.h"
#include "authoring/midi.h"

static char *section_of(const import_file *file) {
    return authoring_section_name(&(authoring_source){.section = file->section});
}

static bool add_tempo_map(import_plan *plan, const char *section, const char *path, GError **error) {
    g_autofree gpointer name = NULL;
    authoring_midi *best = g_hash_table_lookup(plan->tempo_maps, section);
    g_hash_table_steal_extended(plan->tempo_maps, section, &name, NULL);
    bool agrees = authoring_weigh_midi(&best, path, error);
    if (best) {
        g_hash_table_insert(plan->tempo_maps, g_strdup(section), best);
    }
    return agrees;
}

static bool has_stems(const import_plan *plan, const char *section) {
    for (guint i = 0; i < plan->files->len; i++) {
        g_autofree char *name = section_of(plan->files->pdata[i]);
        if (g_str_equal(name, section)) {
            return true;
        }
    }
    return false;
}

static bool look_beside(import_plan *plan, const import_file *stem, const char *section, GError **error) {
    g_autofree char *folder = g_path_get_dirname(stem->path);
    authoring_midi *best = NULL;
    bool agree = authoring_weigh_midi_in(&best, folder, error);
    if (best) {
        g_hash_table_insert(plan->tempo_maps, g_strdup(section), best);
    }
    return agree;
}

bool import_find_tempo_maps(import_plan *plan, bool is_new, GError **error) {
    const authoring_grid *grid = &plan->request->grid;
    for (guint i = 0; !grid->tempo_map && i < plan->midi_files->len; i++) {
        const import_file *file = plan->midi_files->pdata[i];
        g_autofree char *section = section_of(file);
        if (!has_stems(plan, section)) {
            authoring_report(plan->job, false, "skipped", file->path, "skipped, since no stems lie beside it");
        } else if (!add_tempo_map(plan, section, file->path, error)) {
            return false;
        }
    }
    /* Stems that were named one by one may lie among anything, so their folder is searched only for want of a tempo. */
    for (guint i = 0; is_new && !grid->tempo_map && !grid->tempo.numerator && i < plan->files->len; i++) {
        const import_file *stem = plan->files->pdata[i];
        g_autofree char *section = section_of(stem);
        if (!g_hash_table_contains(plan->tempo_maps, section) && !look_beside(plan, stem, section, error)) {
            return false;
        }
        if (!g_hash_table_contains(plan->tempo_maps, section)) {
            return authoring_fail(error, AUTHORING_ERROR_REQUEST,
                                  "the new cue %s needs a tempo, or a MIDI file beside the stems of %s",
                                  stem->definition_id, section);
        }
    }
    return true;
}

const authoring_midi *import_tempo_map(const import_plan *plan, const import_file *file) {
    g_autofree char *section = section_of(file);
    return g_hash_table_lookup(plan->tempo_maps, section);
}

static void count_items(GString *summary, const char *noun, size_t count) {
    if (count > 0) {
        g_string_append_printf(summary, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
    }
}

static double value_of(authoring_fraction fraction) {
    return (double)fraction.numerator / fraction.denominator;
}

void import_describe_section(const json_t *cue, const json_t *section, GString *summary) {
    authoring_fraction meter = authoring_fraction_of_section(cue, section, "meter");
    const json_t *layers = json_object_get(section, "layers");
    const json_t *loop = json_object_get(section, "loop");
    double intro_bars = json_number_value(json_object_get(loop, "intro_bars"));
    g_string_append_printf(summary, "%ssection %s at %g in %u/%u: %zu layer%s, bars %.0f to %.0f loop",
                           summary->len ? "; " : "", authoring_text_of(section, "name"),
                           value_of(authoring_fraction_of_section(cue, section, "tempo")), meter.numerator,
                           meter.denominator, json_array_size(layers), json_array_size(layers) == 1 ? "" : "s",
                           intro_bars + 1, intro_bars + json_number_value(json_object_get(loop, "bars")));
    g_string_append(summary, json_object_get(section, "pickup_beats") ? ", a pickup" : "");
    g_string_append(summary, json_object_get(section, "tail") ? ", a tail" : "");
    count_items(summary, "change", json_array_size(json_object_get(section, "changes")));
    count_items(summary, "marker", json_array_size(json_object_get(section, "markers")));
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        size_t takes = json_array_size(json_object_get(layer, "source"));
        if (takes > 1) {
            g_string_append_printf(summary, ", %zu takes of %s", takes, authoring_text_of(layer, "name"));
        }
    }
}

void import_describe_sections(const json_t *cue, size_t first, GString *summary) {
    const json_t *sections = json_object_get(cue, "sections");
    for (size_t i = first; i < json_array_size(sections); i++) {
        import_describe_section(cue, json_array_get(sections, i), summary);
    }
}

const authoring_source *import_first_stem(const authoring_stems *stems, const json_t *section) {
    for (size_t i = 0; i < stems->count; i++) {
        g_autofree char *name = authoring_section_name(&stems->sources[i]);
        if (g_strcmp0(name, authoring_text_of(section, "name")) == 0) {
            return &stems->sources[i];
        }
    }
    return NULL;
}

/* An option is for the sections that have no MIDI file, so it is in vain only if none has taken it. */
static void warn_if_overruled(const json_t *cue, size_t first, const authoring_stems *stems, const char *key,
                              authoring_fraction given) {
    const json_t *sections = json_object_get(cue, "sections");
    const authoring_midi *midi = NULL;
    bool is_tempo = g_str_equal(key, "tempo");
    for (size_t i = first; given.numerator && i < json_array_size(sections); i++) {
        const authoring_source *stem = import_first_stem(stems, json_array_get(sections, i));
        authoring_fraction taken = authoring_fraction_of_section(cue, json_array_get(sections, i), key);
        if (stem && authoring_same_terms(taken, given)) {
            return;
        }
        midi = stem ? stem->tempo_map : midi;
    }
    midi = stems->grid.tempo_map ? stems->grid.tempo_map : midi;
    if (midi && given.numerator) {
        g_autofree char *text = is_tempo ? g_strdup_printf("%g", value_of(given))
                                         : g_strdup_printf("%u/%u", given.numerator, given.denominator);
        authoring_report(stems->job, false, "map-overrules", midi->path,
                         "its %s was taken, and not the %s that was given; if the file is wrong, export it again or "
                         "leave it out",
                         key, text);
    }
}

void import_warn_if_overruled(const json_t *cue, size_t first, const authoring_stems *stems) {
    warn_if_overruled(cue, first, stems, "tempo", stems->grid.tempo);
    warn_if_overruled(cue, first, stems, "meter", stems->grid.meter);
}
