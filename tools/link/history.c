#include "link/history.h"

#include <math.h>

enum { MOST_MOMENTS = 12 * LINK_HISTORY_SECONDS, MOST_UNHEARD = 20000 };

/* A whole report of a busy game is large, so only one in this time is kept, and as its text. */
static const double SECONDS_BETWEEN_KEPT = 0.35;

const char *link_text(const json_t *item, size_t place) {
    const char *text = json_string_value(json_array_get(item, place));
    return text ? text : "";
}

double link_number(const json_t *item, size_t place) {
    return json_number_value(json_array_get(item, place));
}

const char *link_why_virtual(const char *state) {
    static const char *const causes[][2] = {{"out_of_range", "farther away than it can be heard"},
                                            {"bus_muted", "its bus, or one above it, is silent"},
                                            {"too_quiet", "too quiet to hear"},
                                            {"lost_to_group", "others of its group took all its audible voices"},
                                            {"lost_to_limit", "others took all the profile’s audible voices"}};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        if (g_str_equal(state, causes[i][0])) {
            return causes[i][1];
        }
    }
    return NULL;
}

static void clear_moment(gpointer data) {
    link_moment *moment = data;
    g_ref_string_release(moment->music);
    g_bytes_unref(moment->report);
    json_decref(moment->costs);
}

static void clear_unheard(gpointer data) {
    link_unheard *unheard = data;
    g_ref_string_release(unheard->sound);
    g_ref_string_release(unheard->fate);
    g_ref_string_release(unheard->why);
    g_ref_string_release(unheard->message);
}

link_history *link_history_new(void) {
    link_history *history = g_new(link_history, 1);
    *history = (link_history){.moments = g_array_new(FALSE, FALSE, sizeof(link_moment)),
                              .unheard = g_array_new(FALSE, FALSE, sizeof(link_unheard)),
                              .kept_at = -INFINITY};
    g_array_set_clear_func(history->moments, clear_moment);
    g_array_set_clear_func(history->unheard, clear_unheard);
    return history;
}

void link_history_free(link_history *history) {
    g_array_unref(history->moments);
    g_array_unref(history->unheard);
    json_decref(history->latest);
    g_free(history);
}

static guint count_in(const json_t *report, const char *key) {
    return (guint)json_integer_value(json_object_get(report, key));
}

double link_root_peak(const json_t *report) {
    const json_t *buses = json_object_get(report, "buses");
    for (size_t i = 0; i < json_array_size(buses); i++) {
        if (!*link_text(json_array_get(buses, i), LINK_BUS_PARENT)) {
            return link_number(json_array_get(buses, i), LINK_BUS_PEAK);
        }
    }
    return 0;
}

double link_history_catchable(const link_history *history) {
    double seconds = link_history_end(history) - json_number_value(json_object_get(history->latest, "recorded_from"));
    return CLAMP(seconds, 0, LINK_HISTORY_SECONDS);
}

static link_moment sum_up(const json_t *report) {
    const json_t *music = json_object_get(report, "music");
    const char *section = authoring_text_of(music, json_object_get(music, "section") ? "section" : "id");
    return (link_moment){.time = json_number_value(json_object_get(report, "time")),
                         .peak = link_root_peak(report),
                         .audible = count_in(report, "audible"),
                         .virtual = count_in(report, "virtual"),
                         .unheard = count_in(report, "unheard_count"),
                         .music = g_ref_string_new_intern(section ? section : "")};
}

static void add_one(link_history *history, double time, const char *sound, const char *fate, const char *why,
                    const char *message) {
    link_unheard unheard = {time, g_ref_string_new_intern(sound), g_ref_string_new_intern(fate),
                            g_ref_string_new_intern(why), g_ref_string_new_intern(message)};
    g_array_append_val(history->unheard, unheard);
}

/* Whatever turned virtual before the link was made has no event. */
static void add_virtual_voices(link_history *history, const json_t *voices, double time) {
    for (size_t i = 0; i < json_array_size(voices); i++) {
        const json_t *voice = json_array_get(voices, i);
        if (link_why_virtual(link_text(voice, LINK_VOICE_STATE))) {
            add_one(history, time, link_text(voice, LINK_VOICE_SOUND), "virtual", link_text(voice, LINK_VOICE_STATE),
                    "");
        }
    }
}

static void add_unheard(link_history *history, const json_t *items, double time) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        add_one(history, time, link_text(item, 0), link_text(item, 1), link_text(item, 2), link_text(item, 3));
    }
}

/* The items of both arrays begin with their time. */
static void forget(GArray *items, double before, guint most) {
    guint size = g_array_get_element_size(items);
    guint count = items->len - MIN(items->len, most);
    while (count < items->len && *(const double *)(const void *)(items->data + (size_t)count * size) < before) {
        count++;
    }
    g_array_remove_range(items, 0, count);
}

static void carry_over(json_t *report, const json_t *earlier) {
    static const char *const keys[] = {"voices", "voice_count", "parameters", "streams", "costs"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!json_object_get(report, keys[i]) && json_object_get(earlier, keys[i])) {
            json_object_set(report, keys[i], json_object_get(earlier, keys[i]));
        }
    }
}

void link_history_add(link_history *history, json_t *report, GBytes *text) {
    link_moment moment = sum_up(report);
    if (json_object_get(report, "voices") && moment.time >= history->kept_at + SECONDS_BETWEEN_KEPT) {
        moment.report = g_bytes_ref(text);
        history->kept_at = moment.time;
    }
    if (!json_object_get(history->latest, "voices")) {
        add_virtual_voices(history, json_object_get(report, "voices"), moment.time);
    }
    carry_over(report, history->latest);
    json_decref(history->latest);
    history->latest = json_incref(report);
    moment.costs = json_incref(json_object_get(report, "costs"));
    g_array_append_val(history->moments, moment);
    add_unheard(history, json_object_get(report, "unheard"), moment.time);
    forget(history->moments, moment.time - LINK_HISTORY_SECONDS, MOST_MOMENTS);
    forget(history->unheard, moment.time - LINK_HISTORY_SECONDS, MOST_UNHEARD);
}

double link_history_begin(const link_history *history) {
    return history->moments->len > 0 ? g_array_index(history->moments, link_moment, 0).time : 0;
}

double link_history_end(const link_history *history) {
    guint count = history->moments->len;
    return count > 0 ? g_array_index(history->moments, link_moment, count - 1).time : 0;
}

json_t *link_history_at(const link_history *history, double time) {
    const link_moment *nearest = NULL;
    for (guint i = 0; isfinite(time) && i < history->moments->len; i++) {
        const link_moment *moment = &g_array_index(history->moments, link_moment, i);
        if (moment->report && (!nearest || fabs(moment->time - time) < fabs(nearest->time - time))) {
            nearest = moment;
        }
    }
    if (!nearest) {
        return json_incref(history->latest);
    }
    json_t *report = json_loadb(g_bytes_get_data(nearest->report, NULL), g_bytes_get_size(nearest->report), 0, NULL);
    json_object_set(report, "costs", nearest->costs);
    return report;
}
