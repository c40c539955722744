#include "link/tables.h"

#include <math.h>

static const link_form FORMS[] = {
    [LINK_UNHEARD] = {"Not Heard",
                      "Every sound that the game asked for was heard",
                      {"Sound", "Why", "Times", "Last"},
                      2},
    [LINK_VOICES] = {"Voices", "No sound is playing", {"Sound", "State", "Voices", "Gain"}, 2},
    [LINK_BUSES] = {"Buses", "No report yet", {"Bus and effects", "Gain", "Peak", "CPU"}, 1},
    [LINK_PARAMETERS] = {"Parameters", "No report yet", {"Parameter", "Value"}, 1},
    [LINK_STREAMS] = {"Streams", "Nothing is streaming", {"Source", "Read ahead", "Starved"}, 1}};

const link_form *link_form_of(link_topic topic) {
    return &FORMS[topic];
}

char *link_describe_time(double seconds) {
    long whole = (long)CLAMP(seconds, 0, 1e9);
    return g_strdup_printf("%ld:%02ld", whole / 60, whole % 60);
}

static char *decibels(double gain) {
    double level = gain > 0 ? round(200 * log10(gain)) / 10 : 0;
    return gain > 0 ? g_strdup_printf("%s%.1f dB", level < 0 ? "−" : "", fabs(level)) : g_strdup("silent");
}

static char *percent(double share) {
    return g_strdup_printf("%.2f%%", 100 * share);
}

static char *capitalised(char *text) {
    text[0] = g_ascii_toupper(text[0]);
    return text;
}

static void add(GArray *rows, link_row row) {
    g_array_append_val(rows, row);
}

static int by_cells(gconstpointer left, gconstpointer right) {
    const link_row *a = left;
    const link_row *b = right;
    int order = strcmp(a->cells[0], b->cells[0]);
    return order != 0 ? order : strcmp(a->cells[1], b->cells[1]);
}

/* What was not heard. */

static char *describe_fate(const link_unheard *unheard) {
    const char *cause = link_why_virtual(unheard->why);
    size_t named = strlen(unheard->sound);
    if (*unheard->message) {
        bool repeats_id = g_str_has_prefix(unheard->message, unheard->sound) && unheard->message[named] == ':';
        cause = unheard->message + (repeats_id ? named + strspn(unheard->message + named, ": ") : 0);
    } else if (g_str_equal(unheard->fate, "starved")) {
        cause = "its file did not deliver in time";
    } else if (!cause) {
        cause = g_str_equal(unheard->fate, "stolen") ? "others took its voice" : unheard->why;
    }
    return capitalised(g_strdup_printf("%s: %s", unheard->fate, cause));
}

static guint hash_kind(gconstpointer data) {
    const link_unheard *unheard = data;
    return g_direct_hash(unheard->sound) * 31 + g_direct_hash(unheard->why);
}

static gboolean same_kind(gconstpointer left, gconstpointer right) {
    const link_unheard *a = left;
    const link_unheard *b = right;
    return a->sound == b->sound && a->fate == b->fate && a->why == b->why;
}

static void list_unheard(GArray *rows, const link_history *history, double until) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(hash_kind, same_kind, NULL, g_free);
    for (guint i = history->unheard->len; i-- > 0;) {
        link_unheard *unheard = &g_array_index(history->unheard, link_unheard, i);
        guint *count = g_hash_table_lookup(counts, unheard);
        if (count) {
            ++*count;
        } else if (unheard->time <= until) {
            g_hash_table_insert(counts, unheard, g_memdup2(&(guint){1}, sizeof(guint)));
        }
    }
    GHashTableIter each;
    gpointer key = NULL;
    gpointer count = NULL;
    for (g_hash_table_iter_init(&each, counts); g_hash_table_iter_next(&each, &key, &count);) {
        const link_unheard *latest = key;
        add(rows, (link_row){{g_strdup(latest->sound), describe_fate(latest), g_strdup_printf("%u", *(guint *)count),
                              link_describe_time(latest->time)}});
    }
    g_array_sort(rows, by_cells);
}

/* Voices. Those of one sound and state share a row, with the gain of the loudest. */

static int by_sound_and_state(gconstpointer left, gconstpointer right) {
    const json_t *a = *(json_t *const *)left;
    const json_t *b = *(json_t *const *)right;
    int order = strcmp(link_text(a, LINK_VOICE_SOUND), link_text(b, LINK_VOICE_SOUND));
    return order != 0 ? order : strcmp(link_text(a, LINK_VOICE_STATE), link_text(b, LINK_VOICE_STATE));
}

static char *describe_state(const json_t *voice) {
    const char *state = link_text(voice, LINK_VOICE_STATE);
    return link_why_virtual(state) ? g_strconcat("Virtual: ", link_why_virtual(state), NULL)
                                   : capitalised(g_strconcat(state, " on ", link_text(voice, LINK_VOICE_BUS), NULL));
}

static void list_voices(GArray *rows, const json_t *report) {
    const json_t *voices = json_object_get(report, "voices");
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(voices); i++) {
        g_ptr_array_add(sorted, json_array_get(voices, i));
    }
    g_ptr_array_sort(sorted, by_sound_and_state);
    for (guint first = 0, next = 0; first < sorted->len; first = next) {
        double gain = 0;
        for (; next < sorted->len && by_sound_and_state(&sorted->pdata[first], &sorted->pdata[next]) == 0; next++) {
            gain = fmax(gain, link_number(sorted->pdata[next], LINK_VOICE_GAIN));
        }
        add(rows,
            (link_row){{g_strdup(link_text(sorted->pdata[first], LINK_VOICE_SOUND)),
                        describe_state(sorted->pdata[first]), g_strdup_printf("%u", next - first), decibels(gain)}});
    }
    json_int_t more = MAX(json_integer_value(json_object_get(report, "voice_count")), 0) - sorted->len;
    if (more > 0) {
        add(rows, (link_row){{g_strdup("…"), g_strdup("Not listed"), g_strdup_printf("%lld", (long long)more)}});
    }
}

/* The rest. */

static void list_buses(GArray *rows, const json_t *report) {
    const json_t *buses = json_object_get(report, "buses");
    const json_t *costs = json_object_get(report, "costs");
    for (size_t i = 0; i < json_array_size(buses); i++) {
        const json_t *bus = json_array_get(buses, i);
        guint row = rows->len;
        add(rows, (link_row){{g_strdup(link_text(bus, LINK_BUS_NAME)), decibels(link_number(bus, LINK_BUS_GAIN)),
                              decibels(link_number(bus, LINK_BUS_PEAK))}});
        for (size_t j = 0; j < json_array_size(costs); j++) {
            const json_t *cost = json_array_get(costs, j);
            char **own = &g_array_index(rows, link_row, row).cells[3];
            if (!g_str_equal(link_text(cost, 0), link_text(bus, LINK_BUS_NAME))) {
                continue;
            }
            if (*link_text(cost, 1)) {
                add(rows,
                    (link_row){{g_strconcat("    ", link_text(cost, 1), NULL), [3] = percent(link_number(cost, 2))}});
            } else if (!*own) {
                *own = percent(link_number(cost, 2));
            }
        }
    }
}

static void list_parameters(GArray *rows, const json_t *parameters) {
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *parameter = json_array_get(parameters, i);
        const char *label = link_text(parameter, 2);
        add(rows, (link_row){{g_strdup(link_text(parameter, 0)),
                              *label ? g_strdup(label) : g_strdup_printf("%g", link_number(parameter, 1))}});
    }
}

static void list_streams(GArray *rows, const json_t *streams) {
    for (size_t i = 0; i < json_array_size(streams); i++) {
        const json_t *stream = json_array_get(streams, i);
        add(rows, (link_row){{g_strdup(link_text(stream, 0)), g_strdup_printf("%.2f s", link_number(stream, 1)),
                              g_strdup_printf("%.0f", link_number(stream, 2))}});
    }
}

static void clear_row(gpointer data) {
    for (size_t i = 0; i < LINK_COLUMNS; i++) {
        g_free(((link_row *)data)->cells[i]);
    }
}

GArray *link_table(link_topic topic, const link_history *history, const json_t *report) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(link_row));
    g_array_set_clear_func(rows, clear_row);
    if (topic == LINK_UNHEARD) {
        list_unheard(rows, history, json_number_value(json_object_get(report, "time")));
    } else if (topic == LINK_VOICES) {
        list_voices(rows, report);
    } else if (topic == LINK_BUSES) {
        list_buses(rows, report);
    } else if (topic == LINK_PARAMETERS) {
        list_parameters(rows, json_object_get(report, "parameters"));
    } else {
        list_streams(rows, json_object_get(report, "streams"));
    }
    return rows;
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

char *link_describe_load(const json_t *report) {
    const json_t *whole = json_array_get(json_object_get(report, "costs"), 0);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Sounds: %.0f audible, %.0f virtual", number_in(report, "audible"),
                    number_in(report, "virtual"));
    if (whole) {
        g_string_append_printf(text, " · CPU %.2f%%", 100 * link_number(whole, 2));
    }
    g_string_append_printf(text, " · %.1f MiB, of which sounds %.1f", number_in(report, "memory") / (1 << 20),
                           number_in(report, "resident") / (1 << 20));
    g_string_append(text, json_object_get(report, "paused") ? " · paused" : "");
    g_string_append(text, json_object_get(report, "suspended") ? " · suspended" : "");
    return g_string_free(text, FALSE);
}

char *link_describe_music(const json_t *report) {
    const json_t *music = json_object_get(report, "music");
    const char *id = authoring_text_of(music, "id");
    const char *section = authoring_text_of(music, "section");
    const char *next = authoring_text_of(music, "next");
    GString *text = g_string_new(id ? id : "No music");
    if (section) {
        g_string_append_printf(text, " · %s · bar %.0f, beat %.0f · intensity %.2f", section, number_in(music, "bar"),
                               number_in(music, "beat"), number_in(music, "intensity"));
    }
    if (next) {
        g_string_append_printf(text, " · next: %s", next);
    }
    g_string_append(text, json_object_get(music, "paused") ? " · paused" : "");
    return g_string_free(text, FALSE);
}
