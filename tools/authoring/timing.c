#include "authoring/timing.h"

#include "authoring/beats.h"
#include "authoring/names.h"
#include "authoring/tail.h"
#include "authoring/work.h"

#include <math.h>

enum { SLOWEST = 10, FASTEST = 1000, LARGEST_TERM = 1000000000, MOST_MARKERS = 256 };

/* Two lengths that differ by a smaller share are the same: it is a sixth of a frame in ten hours. */
#define PRECISION 1e-10

/* Exporters round a bar line either way. */
#define SLACK_FRAMES 1

/* A tail that fills more of its bar is more likely a bar that was cut short. */
#define LONGEST_LIKELY_TAIL 0.9

/* In beats. A marker that was placed by hand is rarely exact. */
#define MARKER_SLACK 0.05

typedef struct fitting {
    const authoring_grid *grid;
    const authoring_source *stems;
    size_t count;
    const authoring_source *longest;
    const authoring_job *job;
    GArray *beats;
    guint loop_begin, loop_end; /* among the beats */
} fitting;

static const authoring_beat *beat_at(const fitting *fit, guint index) {
    return &g_array_index(fit->beats, authoring_beat, index);
}

static double seconds_of(const authoring_source *stem) {
    return (double)stem->info.frames / stem->info.rate;
}

static double frames_past(const authoring_beat *beat, uint64_t frame, uint32_t rate) {
    return (double)frame - floor(beat->start * rate + 0.5 + 1e-6);
}

/* How far the stem that reaches furthest goes past a beat, in its own frames. */
static double stems_past(const fitting *fit, guint beat) {
    double most = -INFINITY;
    for (const authoring_source *stem = fit->stems; stem < fit->stems + fit->count; stem++) {
        most = MAX(most, frames_past(beat_at(fit, beat), stem->info.frames, stem->info.rate));
    }
    return most;
}

static guint bar_line(const fitting *fit, uint32_t bar) {
    guint index = 0;
    while (index + 1 < fit->beats->len && beat_at(fit, index)->bar < bar) {
        index++;
    }
    return index;
}

static guint nearest_bar_line(const fitting *fit, double seconds) {
    guint best = 0;
    for (guint i = 0; i < fit->beats->len; i++) {
        const authoring_beat *beat = beat_at(fit, i);
        if (beat->beat == 0 && fabs(beat->start - seconds) < fabs(beat_at(fit, best)->start - seconds)) {
            best = i;
        }
    }
    return best;
}

static bool find_beats(fitting *fit, bool as_typed, double stretch, GError **error) {
    g_clear_pointer(&fit->beats, g_array_unref);
    fit->beats =
        authoring_find_beats(fit->grid, (authoring_tempo_reading){as_typed, stretch}, seconds_of(fit->longest), error);
    return fit->beats != NULL;
}

/* A MIDI file rounds its tempos to whole microseconds, which over many bars comes to several frames. Where the stems
 * miss a bar line by no more than that, they tell what the tempos really were. */
static bool fit_beats(fitting *fit, GError **error) {
    const authoring_midi *midi = fit->grid->tempo_map;
    if (!find_beats(fit, true, 1, error)) {
        return false;
    }
    double seconds = seconds_of(fit->longest);
    guint end = nearest_bar_line(fit, seconds);
    double doubt = midi && midi->tempos->len ? 1e-6 * beat_at(fit, end)->tick / midi->quarter_ticks : 0;
    if (fabs(stems_past(fit, end)) <= SLACK_FRAMES ||
        fabs(seconds - beat_at(fit, end)->start) > doubt + 0.5 / fit->longest->info.rate) {
        return true;
    }
    if (!find_beats(fit, false, 1, error)) {
        return false;
    }
    end = nearest_bar_line(fit, seconds);
    return fabs(stems_past(fit, end)) <= SLACK_FRAMES ||
           find_beats(fit, false, seconds / beat_at(fit, end)->start, error);
}

static bool take_own_loop(fitting *fit, const segue_audio_info *stem) {
    fit->loop_begin = nearest_bar_line(fit, (double)stem->loop_begin / stem->rate);
    fit->loop_end = nearest_bar_line(fit, (double)stem->loop_end / stem->rate);
    return stem->has_loop && fit->loop_begin < fit->loop_end &&
           fabs(frames_past(beat_at(fit, fit->loop_begin), stem->loop_begin, stem->rate)) <= SLACK_FRAMES &&
           fabs(frames_past(beat_at(fit, fit->loop_end), stem->loop_end, stem->rate)) <= SLACK_FRAMES;
}

static void warn_about_part_bar(const fitting *fit) {
    const authoring_beat *end = beat_at(fit, fit->loop_end);
    double share =
        (seconds_of(fit->longest) - end->start) / (beat_at(fit, bar_line(fit, end->bar + 1))->start - end->start);
    if (stems_past(fit, fit->loop_end) > SLACK_FRAMES && share > LONGEST_LIKELY_TAIL) {
        authoring_report(fit->job, false, "part-bar", fit->longest->id,
                         "it is %.3f bars long, and all that follows bar %u was taken as a tail; if bar %u belongs to "
                         "the loop, check the tempo, the meter and the pickup",
                         end->bar + share, end->bar, end->bar + 1);
    }
}

static void warn_about_loud_tail(const fitting *fit, const authoring_stems *stems) {
    const authoring_beat *end = beat_at(fit, fit->loop_end);
    double seconds = seconds_of(fit->longest);
    if (authoring_tail_stays_loud(stems, end->start, seconds)) {
        authoring_report(fit->job, false, "loud-tail", fit->longest->id,
                         "the %.2f s after bar %u were taken as a tail, but do not die away, and will sound over what "
                         "follows; if they belong to the loop, check the tempo and the bars, or else export the whole "
                         "decay",
                         seconds - end->start, end->bar);
    }
}

/* What the grid says; or else a stem's own loop where that lies on bar lines; or else up to the usual end; or else all
 * the whole bars. */
static void find_loop(fitting *fit, uint32_t usual_end) {
    const authoring_grid *grid = fit->grid;
    for (size_t i = 0; i < fit->count && !grid->intro_bars && !grid->bars; i++) {
        if (take_own_loop(fit, &fit->stems[i].info)) {
            return;
        }
    }
    fit->loop_begin = bar_line(fit, grid->intro_bars);
    fit->loop_end = bar_line(fit, usual_end);
    if (!grid->bars && usual_end > grid->intro_bars && beat_at(fit, fit->loop_end)->bar == usual_end &&
        stems_past(fit, fit->loop_end) >= -SLACK_FRAMES) {
        return;
    }
    fit->loop_end = bar_line(fit, grid->intro_bars + MAX(grid->bars, 1));
    for (guint i = fit->loop_end; !grid->bars && i < fit->beats->len; i++) {
        if (beat_at(fit, i)->beat == 0 && stems_past(fit, i) >= -SLACK_FRAMES) {
            fit->loop_end = i;
        }
    }
    if (!grid->bars) {
        warn_about_part_bar(fit);
    }
}

/* The simplest fraction that is as good as the number, by continued fractions. */
static authoring_fraction simplest_fraction(double value) {
    double before[2] = {1, 0};
    double best[2] = {floor(value), 1};
    for (double rest = value; fabs(best[0] / best[1] - value) > value * PRECISION;) {
        rest = 1 / (rest - floor(rest));
        double next[2] = {floor(rest) * best[0] + before[0], floor(rest) * best[1] + before[1]};
        if (next[0] > LARGEST_TERM) {
            break;
        }
        memcpy(before, best, sizeof best);
        memcpy(best, next, sizeof best);
    }
    return (authoring_fraction){(uint32_t)best[0], (uint32_t)best[1]};
}

static json_t *fraction_tree(authoring_fraction value) {
    return json_pack("{sI sI}", "numerator", (json_int_t)value.numerator, "denominator", (json_int_t)value.denominator);
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= a * PRECISION;
}

static bool set_tempo(const fitting *fit, const authoring_beat *beat, json_t *owner, GError **error) {
    authoring_fraction given = fit->grid->tempo;
    double tempo = 60 / beat->seconds;
    if (tempo < SLOWEST * (1 - PRECISION) || tempo > FASTEST * (1 + PRECISION)) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID,
                              "%s: bar %u has %.4g beats a minute in %u/%u, but a tempo is from %d to %d; change it in "
                              "the DAW",
                              fit->grid->tempo_map ? fit->grid->tempo_map->path : fit->longest->id, beat->bar + 1,
                              tempo, beat->meter.numerator, beat->meter.denominator, SLOWEST, FASTEST);
    }
    bool is_given = is_near(tempo, (double)given.numerator / given.denominator);
    json_object_set_new(owner, "tempo", fraction_tree(is_given ? given : simplest_fraction(tempo)));
    return true;
}

static json_t *place_of(const authoring_beat *beat) {
    return json_pack("{si so*}", "bar", (int)beat->bar + 1, "beat", beat->beat ? json_integer(beat->beat + 1) : NULL);
}

static void set_list(json_t *section, const char *key, json_t *list) {
    if (json_array_size(list) > 0) {
        json_object_set(section, key, list);
    }
}

static bool set_changes(const fitting *fit, json_t *section, GError **error) {
    g_autoptr(json_t) changes = json_array();
    for (guint i = 1; i < fit->loop_end; i++) {
        const authoring_beat *beat = beat_at(fit, i);
        bool same_tempo = is_near(beat->seconds, beat[-1].seconds);
        bool same_meter = authoring_same_terms(beat->meter, beat[-1].meter);
        if (same_tempo && same_meter) {
            continue;
        }
        json_t *change = place_of(beat);
        json_array_append_new(changes, change);
        if (!same_tempo && !set_tempo(fit, beat, change, error)) {
            return false;
        }
        if (!same_meter) {
            json_object_set_new(change, "meter", fraction_tree(beat->meter));
        }
    }
    set_list(section, "changes", changes);
    return true;
}

char *authoring_marker_name(const char *text) {
    return text && *text ? authoring_slug(text) : g_strdup("marker");
}

static void add_marker(const fitting *fit, const authoring_midi_event *marker, guint index, json_t *markers) {
    const char *path = fit->grid->tempo_map->path;
    const authoring_beat *beat = beat_at(fit, index);
    g_autofree char *name = authoring_marker_name(marker->text);
    double off = (marker->tick - beat->tick) / beat->ticks;
    if (index == fit->loop_end || off < -0.5) {
        authoring_report(fit->job, false, "marker-left-out", path, "the marker \"%s\" was left out, since it lies %s",
                         name, index > 0 ? "after the section's last beat" : "before bar 1");
        return;
    }
    if (fabs(off) > MARKER_SLACK) {
        authoring_report(fit->job, false, "marker-moved", path,
                         "the marker \"%s\" lies between beats, and was moved to beat %u of bar %u", name,
                         beat->beat + 1, beat->bar + 1);
    }
    json_t *entry = json_pack("{ss}", "name", name);
    json_object_update_new(entry, place_of(beat));
    /* Every track of a file may repeat the markers. */
    for (size_t i = 0; i < json_array_size(markers) && entry; i++) {
        if (json_equal(json_array_get(markers, i), entry)) {
            g_clear_pointer(&entry, json_decref);
        }
    }
    json_array_append_new(markers, entry);
}

static bool set_markers(const fitting *fit, json_t *section, GError **error) {
    const authoring_midi *midi = fit->grid->tempo_map;
    g_autoptr(json_t) markers = json_array();
    guint index = 0;
    for (guint i = 0; midi && i < midi->markers->len && json_array_size(markers) <= MOST_MARKERS; i++) {
        const authoring_midi_event *marker = &g_array_index(midi->markers, authoring_midi_event, i);
        while (index < fit->loop_end && marker->tick > beat_at(fit, index)->tick + beat_at(fit, index)->ticks / 2) {
            index++;
        }
        add_marker(fit, marker, index, markers);
    }
    set_list(section, "markers", markers);
    return !midi || json_array_size(markers) <= MOST_MARKERS ||
           authoring_fail(error, AUTHORING_ERROR_INVALID, "%s: it has more than the %d markers that a section holds",
                          midi->path, MOST_MARKERS);
}

/* A pickup has the tempo of the first beat, so one that had another counts as more beats or fewer. */
static void set_pickup(const fitting *fit, json_t *section) {
    const authoring_beat *first = beat_at(fit, 0);
    double given = fit->grid->pickup_beats;
    double beats = first->start / first->seconds;
    if (given > 0) {
        json_object_set_new(section, "pickup_beats", json_real(is_near(given, beats) ? given : beats));
    }
    if (!authoring_map_has_pickup(fit->grid)) {
        authoring_report(fit->job, false, "map-without-pickup", fit->grid->tempo_map->path,
                         "its bars show that it does not begin with the pickup, so bar 1 was taken to be its %s; to be "
                         "sure, export it from where the stems begin",
                         first->tick > 0 ? "first after the pickup's notes" : "first");
    }
}

static json_t *describe(const fitting *fit, GError **error) {
    const authoring_beat *first = beat_at(fit, 0);
    uint32_t intro_bars = beat_at(fit, fit->loop_begin)->bar;
    g_autoptr(json_t) section =
        json_pack("{s{so* si} so}", "loop", "intro_bars", intro_bars ? json_integer(intro_bars) : NULL, "bars",
                  (int)(beat_at(fit, fit->loop_end)->bar - intro_bars), "meter", fraction_tree(first->meter));
    set_pickup(fit, section);
    if (stems_past(fit, fit->loop_end) > SLACK_FRAMES) {
        json_object_set_new(section, "tail", json_true());
    }
    bool right =
        set_tempo(fit, first, section, error) && set_changes(fit, section, error) && set_markers(fit, section, error);
    return right ? g_steal_pointer(&section) : NULL;
}

/* A DAW exports a pickup as a short first bar. */
static bool settle_pickup(authoring_grid *grid, const authoring_job *job, GError **error) {
    double given = grid->pickup_beats;
    grid->pickup_beats = MAX(given, 0);
    authoring_short_bar first = authoring_find_short_bar(grid);
    if (given > 0 && !first.fits) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID,
                              "%s: it begins with a pickup of %g beat%s, and one of %g would shift every bar line; "
                              "leave the pickup out, or export the file from where the stems begin",
                              grid->tempo_map->path, first.beats, first.beats == 1 ? "" : "s", given);
    }
    if (given == 0 && first.is_pickup) {
        grid->pickup_beats = first.beats;
    } else if (given == 0 && first.beats > 0) {
        authoring_report(job, false, "short-first-bar", grid->tempo_map->path,
                         "its short first bar was taken as bar 1; if that is a pickup, give %g as the pickup's beats",
                         first.beats);
    }
    return true;
}

json_t *authoring_time_section(const authoring_stems *stems, uint32_t usual_end, GError **error) {
    authoring_grid grid = stems->grid;
    const authoring_source *sources = stems->sources;
    fitting fit = {.grid = &grid, .stems = sources, .count = stems->count, .longest = sources, .job = stems->job};
    for (size_t i = 1; i < stems->count; i++) {
        fit.longest = seconds_of(&sources[i]) > seconds_of(fit.longest) ? &sources[i] : fit.longest;
    }
    if (!settle_pickup(&grid, stems->job, error) || !fit_beats(&fit, error)) {
        return NULL;
    }
    find_loop(&fit, usual_end);
    json_t *section = describe(&fit, error);
    if (section) {
        warn_about_loud_tail(&fit, stems);
    }
    g_array_unref(fit.beats);
    return section;
}
