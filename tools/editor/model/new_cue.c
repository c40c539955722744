#include "model/new_cue.h"

#include "authoring/import_plan.h"
#include "authoring/midi.h"
#include "authoring/names.h"

#include <math.h>

enum { USUAL_TEMPO = 120, USUAL_BEATS = 4 };

char *ed_common_words(const char *const *ids, size_t count) {
    size_t length = strlen(ids[0]);
    for (size_t i = 1; i < count; i++) {
        while (length > 0 && !(strncmp(ids[0], ids[i], length) == 0 && strchr("/-", ids[0][length]) &&
                               strchr("/-", ids[i][length]))) {
            length--;
        }
    }
    return g_strndup(ids[0], length);
}

uint32_t ed_beats_in_a_bar(const authoring_grid *grid) {
    return grid->meter.numerator ? grid->meter.numerator : USUAL_BEATS;
}

/* A stem that misses a bar line by a hair has reached it. */
static double whole_bars(const authoring_grid *grid, const authoring_source *stem) {
    double beats = (double)stem->info.frames / stem->info.rate / 60 * grid->tempo.numerator / grid->tempo.denominator;
    return floor((beats - grid->pickup_beats + 0.01) / ed_beats_in_a_bar(grid));
}

static bool has_own_folder(const authoring_source *stem) {
    return strchr(stem->id, '/') != strrchr(stem->id, '/');
}

/* Stems that were given no folder of their own can only be told apart by their MIDI files or their bars. */
static bool play_together(const authoring_grid *grid, const authoring_source *a, const authoring_source *b) {
    g_autofree char *first = g_path_get_dirname(a->id);
    g_autofree char *second = g_path_get_dirname(b->id);
    if (strcmp(first, second) != 0 || has_own_folder(a) || grid->tempo_map) {
        return strcmp(first, second) == 0;
    }
    return a->tempo_map == b->tempo_map && (a->tempo_map || grid->bars || whole_bars(grid, a) == whole_bars(grid, b));
}

/* After the stems' own folder, or else after what their names share. */
static char *name_section(const char *const *ids, size_t count, GPtrArray *taken) {
    g_autofree char *folder = g_path_get_dirname(ids[0]);
    g_autofree char *common = ed_common_words(ids, count);
    const char *last_parts[] = {strrchr(folder, '/'), strrchr(common, '/')};
    for (size_t i = 0; i < G_N_ELEMENTS(last_parts); i++) {
        if (last_parts[i] && !g_ptr_array_find_with_equal_func(taken, last_parts[i] + 1, g_str_equal, NULL)) {
            return g_strdup(last_parts[i] + 1);
        }
    }
    return g_strdup_printf("section-%u", taken->len + 1);
}

/* Stems that play together make a section. Where that is all of them, it keeps the default name. */
static void sort_into_sections(const authoring_grid *grid, authoring_source *stems, size_t count, GPtrArray *names) {
    for (size_t first = 0; first < count; first++) {
        if (stems[first].section) {
            continue;
        }
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (size_t i = first; i < count; i++) {
            if (play_together(grid, &stems[first], &stems[i])) {
                g_ptr_array_add(ids, (char *)stems[i].id);
            }
        }
        if (ids->len == count) {
            return;
        }
        char *name = name_section((const char *const *)ids->pdata, ids->len, names);
        g_ptr_array_add(names, name);
        for (size_t i = first; i < count; i++) {
            stems[i].section = play_together(grid, &stems[first], &stems[i]) ? name : stems[i].section;
        }
    }
}

static void free_map(gpointer map) {
    g_clear_pointer(&map, authoring_midi_free);
}

/* A folder that is imported whole gives the IDs its name. */
static bool came_with_folder(const authoring_source *stem, const char *origin) {
    g_autofree char *name = authoring_folder_name(origin);
    g_autofree char *slug = authoring_slug(name);
    g_autofree char *folder = g_path_get_dirname(stem->id);
    return has_own_folder(stem) && g_str_equal(strrchr(folder, '/') + 1, slug);
}

/* As with the command, stems that were imported one by one may lie among anything, so their folder is searched only
 * for want of a tempo. `maps` keeps what each folder holds. */
static bool find_tempo_maps(const ed_cue_request *request, GHashTable *maps, GError **error) {
    for (authoring_source *stem = request->stems; stem < request->stems + request->count; stem++) {
        const char *origin = authoring_text_of(json_object_get(request->origins, stem->id), "path");
        if (!origin || (request->grid.tempo.numerator && !came_with_folder(stem, origin))) {
            continue;
        }
        g_autofree char *folder = g_path_get_dirname(origin);
        if (!g_hash_table_contains(maps, folder)) {
            g_autoptr(authoring_midi) best = NULL;
            if (!authoring_weigh_midi_in(&best, folder, error)) {
                return false;
            }
            g_hash_table_insert(maps, g_strdup(folder), g_steal_pointer(&best));
        }
        stem->tempo_map = g_hash_table_lookup(maps, folder);
    }
    return true;
}

json_t *ed_new_cue(const ed_cue_request *request, GError **error) {
    g_autoptr(authoring_midi) named = request->midi_path ? authoring_read_midi(request->midi_path, error) : NULL;
    g_autoptr(GHashTable) maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_map);
    if (request->midi_path ? !named : !find_tempo_maps(request, maps, error)) {
        return NULL;
    }
    authoring_stems stems = {.sources = request->stems,
                             .count = request->count,
                             .grid = request->grid,
                             .job = request->job,
                             .files = request->files};
    stems.grid.tempo_map = named;
    for (size_t i = 0; i < stems.count && !named && !stems.grid.tempo.numerator; i++) {
        if (!stems.sources[i].tempo_map) {
            stems.grid.tempo = (authoring_fraction){USUAL_TEMPO, 1};
        }
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    sort_into_sections(&stems.grid, request->stems, stems.count, names);
    json_t *cue = authoring_new_cue(request->id, &stems, error);
    if (cue) {
        import_warn_if_overruled(cue, 0, &stems);
    }
    return cue;
}
