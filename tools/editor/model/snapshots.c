/* A snapshot's curves, read and written as the values that they lead to. */
#include "model/mixing.h"

#include <math.h>

enum { MOST_GAIN = 16 };

/* Where a number lies in a profile. */
typedef struct place {
    json_t *bus, *effect; /* the second is null for a gain or a send, which a curve multiplies */
    const char *key;
    bool is_send;
} place;

static place place_of(const json_t *profile, const char *field) {
    const char *effects = strstr(field, ".effects[");
    const char *brace = strrchr(field, '{');
    g_autofree char *bus = g_strndup(field, strcspn(field, "."));
    g_autofree char *effect = effects ? g_strndup(field, (gsize)(strchr(effects, ']') + 1 - field)) : NULL;
    g_autofree char *map = brace ? g_strndup(field, (gsize)(brace - field)) : NULL;
    const char *key =
        map ? ed_tree_key(ed_tree_get(profile, map), g_ascii_strtoull(brace + 1, NULL, 10)) : strrchr(field, '.') + 1;
    return (place){ed_tree_get(profile, bus), effect ? ed_tree_get(profile, effect) : NULL, key ? key : "",
                   map && !effect};
}

static char *target_of(const place *at) {
    if (at->effect) {
        return g_strconcat(ed_tree_text(at->effect, "name"), ".", at->key, NULL);
    }
    return g_strconcat(at->is_send ? "send:" : "", at->key, NULL);
}

static int find_curve(const place *at, const char *parameter) {
    const json_t *curves = ed_tree_get(at->bus, "curves");
    g_autofree char *target = target_of(at);
    for (size_t i = 0; parameter && i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        if (strcmp(ed_tree_text(curve, "parameter"), parameter) == 0 &&
            strcmp(ed_tree_text(curve, "target"), target) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static json_t *curve_of(const place *at, const char *parameter) {
    return json_array_get(ed_tree_get(at->bus, "curves"), (size_t)find_curve(at, parameter));
}

static json_t *last_point(const json_t *curve) {
    return json_array_get(ed_tree_get(curve, "points"), ed_tree_count(curve, "points") - 1);
}

/* A level that a snapshot has raised from silence is written as it is there, and that snapshot's curve begins below 1.
 * This is the first point of such a curve, while its snapshot is off; or null. */
static json_t *resting_point(const ed_model *model, const place *at) {
    const json_t *curves = at->effect ? NULL : ed_tree_get(at->bus, "curves");
    g_autofree char *target = target_of(at);
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        json_t *first = ed_tree_get(curve, "points[0]");
        if (strcmp(ed_tree_text(curve, "target"), target) != 0 || ed_tree_number(first, "[1]") == 1 ||
            ed_tree_count(curve, "points") != 2 || ed_tree_number(first, "[0]") != 0) {
            continue;
        }
        const ed_parameter snapshot = ed_parameter_named(model, ed_tree_text(curve, "parameter"));
        if (!snapshot.labels && snapshot.least == 0 && snapshot.most == 1 && snapshot.value == 0) {
            return first;
        }
    }
    return NULL;
}

static double resting_share(const ed_model *model, const place *at) {
    const json_t *point = resting_point(model, at);
    return point ? ed_tree_number(point, "[1]") : 1;
}

double ed_mixed_value(const ed_model *model, const char *field) {
    const json_t *profile = ed_model_whole(model, model->profile);
    place at = place_of(profile, field);
    const json_t *end = last_point(curve_of(&at, model->desk.snapshot));
    double resting = ed_tree_number(profile, field) * resting_share(model, &at);
    if (!end) {
        return resting;
    }
    return ed_tree_number(end, "[1]") * (at.effect ? 1 : resting);
}

bool ed_is_in_snapshot(const ed_model *model, const char *field) {
    place at = place_of(ed_model_whole(model, model->profile), field);
    return curve_of(&at, model->desk.snapshot);
}

bool ed_is_snapshot(const ed_model *model, const json_t *parameter) {
    ed_parameter range = ed_parameter_named(model, ed_tree_text(parameter, "name"));
    if (range.labels || range.least != 0 || range.most != 1) {
        return false;
    }
    bool is_followed = false;
    for (size_t i = 0; i < json_array_size(ed_buses(model)); i++) {
        const json_t *curves = ed_tree_get(json_array_get(ed_buses(model), i), "curves");
        is_followed |= ed_tree_find(curves, "parameter", ed_tree_text(parameter, "name")) >= 0;
    }
    return is_followed || ed_tree_number(parameter, "glide_ms") > 0;
}

void ed_name_effect(const json_t *effects, json_t *effect) {
    const char *type = ed_tree_text(effect, "type");
    for (int number = 1; !*ed_tree_text(effect, "name"); number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s-%d", type, number) : g_strdup(type);
        if (ed_tree_find(effects, "name", name) < 0) {
            ed_tree_set(effect, "name", json_string(name));
        }
    }
}

/* A snapshot that changes nothing of a number has no curve on it. */
static void aim(const place *at, const char *snapshot, double neutral, double goal) {
    json_t *curves = ed_tree_get(at->bus, "curves");
    if (at->effect) {
        ed_name_effect(ed_tree_get(at->bus, "effects"), at->effect);
    }
    if (!curve_of(at, snapshot)) {
        g_autofree char *target = target_of(at);
        json_array_append_new(
            curves, json_pack("{ss ss s[[ff]]}", "parameter", snapshot, "target", target, "points", 0.0, neutral));
    }
    json_t *curve = curve_of(at, snapshot);
    if (ed_tree_number(last_point(curve), "[0]") < 1) {
        json_array_append_new(ed_tree_get(curve, "points"), json_pack("[ff]", 1.0, goal));
    }
    json_array_set_new(last_point(curve), 1, json_real(goal));
    if (ed_tree_count(curve, "points") == 2 && goal == neutral && ed_tree_number(curve, "points[0][1]") == neutral) {
        json_array_remove(curves, (size_t)find_curve(at, snapshot));
    }
}

/* A curve replaces an effect's number, so one that starts from the number has to move with it. */
static void move_starts(const place *at, double from, double to) {
    const json_t *curves = ed_tree_get(at->bus, "curves");
    g_autofree char *target = target_of(at);
    for (size_t i = 0; i < json_array_size(curves); i++) {
        json_t *curve = json_array_get(curves, i);
        if (strcmp(ed_tree_text(curve, "target"), target) == 0 && ed_tree_number(curve, "points[0][1]") == from) {
            ed_tree_set(curve, "points[0][1]", json_real(to));
        }
    }
}

static double share_of(double value, double whole) {
    return fmin(round(value / whole * 1e5) / 1e5, MOST_GAIN);
}

static void set_level(const ed_model *model, json_t *profile, const char *field, double value) {
    const place at = place_of(profile, field);
    json_t *point = resting_point(model, &at);
    if (point && ed_tree_number(profile, field) > 0) {
        json_array_set_new(point, 1, json_real(share_of(value, ed_tree_number(profile, field))));
    } else {
        json_array_set_new(point, 1, json_real(1));
        ed_tree_set(profile, field, json_real(value));
    }
}

static bool scale_level(const ed_model *model, json_t *profile, const char *field, double value) {
    const char *snapshot = model->desk.snapshot;
    const place at = place_of(profile, field);
    const json_t *own = curve_of(&at, snapshot);
    const double written = ed_tree_number(profile, field);
    const double share = resting_share(model, &at);
    if (share == 0 || (written == 0 && value == 0)) {
        return value == 0;
    }
    if (written == 0 || (ed_tree_count(own, "points") == 2 && ed_tree_number(own, "points[0][1]") == 0)) {
        ed_tree_set(profile, field, json_real(fmin(value / share, MOST_GAIN)));
        aim(&at, snapshot, 0, 1);
        ed_tree_set(curve_of(&at, snapshot), "points[0][1]", json_real(0));
    } else {
        aim(&at, snapshot, 1, share_of(value, written * share));
    }
    return true;
}

bool ed_mix_into(const ed_model *model, json_t *profile, const char *field, double value) {
    const place at = place_of(profile, field);
    const double written = ed_tree_number(profile, field);
    if (!json_is_number(ed_tree_get(profile, field))) {
        return true;
    }
    if (at.effect && model->desk.snapshot) {
        aim(&at, model->desk.snapshot, written, value);
    } else if (at.effect) {
        move_starts(&at, written, value);
        ed_tree_set(profile, field, json_real(value));
    } else if (model->desk.snapshot) {
        return scale_level(model, profile, field, value);
    } else {
        set_level(model, profile, field, value);
    }
    return true;
}

void ed_drop_curves(json_t *bus, const char *key, const char *prefix, bool whole_word) {
    json_t *curves = ed_tree_get(bus, "curves");
    for (size_t i = json_array_size(curves); i-- > 0;) {
        const char *text = ed_tree_text(json_array_get(curves, i), key);
        if (whole_word ? strcmp(text, prefix) == 0 : g_str_has_prefix(text, prefix)) {
            json_array_remove(curves, i);
        }
    }
}
