#include "model/curves.h"

#include "model/units.h"

#include <math.h>

enum { LOWEST_HERTZ = 10, HIGHEST_HERTZ = 20000 };

static void free_owner(gpointer owner) {
    g_free(((ed_curve_owner *)owner)->path);
    g_free(owner);
}

static void free_curve(gpointer curve) {
    g_free(((ed_curve *)curve)->path);
    g_free(curve);
}

/* Takes the path. */
static void add_owner(ed_curves *curves, const json_t *root, char *path, const char *title_key, int lane) {
    const json_t *tree = ed_tree_get(root, path);
    const json_t *list = ed_tree_get(tree, "curves");
    if (!json_is_array(list)) {
        g_free(path);
        return;
    }
    const char *title = *path ? ed_tree_text(tree, title_key) : "";
    ed_curve_owner *owner = g_new(ed_curve_owner, 1);
    *owner = (ed_curve_owner){path, lane >= 0 && strrchr(title, '/') ? strrchr(title, '/') + 1 : title, tree,
                              ed_tree_get(ed_tree_get(tree, "semitones") ? root : tree, "sends"), lane};
    g_ptr_array_add(curves->owners, owner);
    for (size_t i = 0; i < json_array_size(list); i++) {
        ed_curve *curve = g_new(ed_curve, 1);
        *curve =
            (ed_curve){g_strdup_printf("%s%scurves[%zu]", path, *path ? "." : "", i), json_array_get(list, i), owner};
        g_ptr_array_add(curves->all, curve);
    }
}

ed_curves ed_curves_of(const ed_model *model, ed_document *document) {
    const json_t *root = ed_model_whole(model, document);
    ed_curves curves = {document ? document->id : "", g_ptr_array_new_with_free_func(free_owner),
                        g_ptr_array_new_with_free_func(free_curve)};
    add_owner(&curves, root, document == model->profile ? ed_path_index("buses", ed_shown_bus(model)) : g_strdup(""),
              "", -1);
    for (size_t i = 0; i < ed_tree_count(root, "variations"); i++) {
        add_owner(&curves, root, ed_path_index("variations", i), "source", (int)i);
    }
    g_autofree char *layers = g_strdup_printf("sections[%zu].layers", model->section);
    for (size_t i = 0; i < ed_tree_count(root, layers); i++) {
        add_owner(&curves, root, ed_path_index(layers, i), "name", (int)i);
    }
    return curves;
}

void ed_curves_clear(ed_curves *curves) {
    g_ptr_array_unref(curves->all);
    g_ptr_array_unref(curves->owners);
}

const ed_curve *ed_curves_find(const ed_curves *curves, const char *path) {
    for (guint i = 0; i < curves->all->len; i++) {
        if (g_strcmp0(((ed_curve *)curves->all->pdata[i])->path, path) == 0) {
            return curves->all->pdata[i];
        }
    }
    return NULL;
}

double ed_gain_at_distance(const json_t *sound, double distance) {
    const char *law = ed_tree_text(sound, "spatial.rolloff");
    double closest = ed_tree_number(sound, "spatial.min_distance");
    double farthest = ed_tree_number(sound, "spatial.max_distance");
    double beyond = fmax(distance - closest, 0);
    if (distance >= farthest) {
        return 0;
    }
    if (strcmp(law, "inverse") == 0) {
        double fade = fmin(10 * (1 - distance / farthest), 1);
        return beyond > 0 ? fade * closest / (closest + ed_tree_number(sound, "spatial.rolloff_factor") * beyond)
                          : fade;
    }
    double nearness = beyond > 0 && strcmp(law, "none") != 0 ? 1 - beyond / (farthest - closest) : 1;
    return strcmp(law, "squared") == 0 ? nearness * nearness : nearness;
}

bool ed_target_is_frequency(const char *target) {
    return g_str_has_suffix(target, "_hz") || g_str_has_suffix(target, ".hz");
}

static double bend(const char *shape, double share, bool rising) {
    if (strcmp(shape, "equal_power") == 0) {
        return rising ? sin(share * G_PI_2) : 1 - cos(share * G_PI_2);
    }
    return strcmp(shape, "smooth") == 0 ? share * share * (3 - 2 * share) : share;
}

double ed_curve_value(const json_t *curve, double x) {
    const json_t *points = ed_tree_get(curve, "points");
    size_t next = 0;
    while (next < json_array_size(points) && ed_tree_number(json_array_get(points, next), "[0]") <= x) {
        next++;
    }
    const json_t *from = json_array_get(points, next ? next - 1 : 0);
    const json_t *to = json_array_get(points, next);
    double start = ed_tree_number(from, "[1]");
    double end = ed_tree_number(to, "[1]");
    if (!to || from == to || start == end) {
        return start;
    }
    double share = (x - ed_tree_number(from, "[0]")) / (ed_tree_number(to, "[0]") - ed_tree_number(from, "[0]"));
    share = bend(ed_tree_text(curve, "shape"), share, end > start);
    if (ed_target_is_frequency(ed_tree_text(curve, "target"))) {
        return fmax(start, LOWEST_HERTZ) * pow(fmax(end, LOWEST_HERTZ) / fmax(start, LOWEST_HERTZ), share);
    }
    return start + (end - start) * share;
}

static void add_numbers(GStrvBuilder *targets, const char *effect, json_t *numbers) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(numbers, key, value) {
        g_autofree char *target = g_strconcat(effect, ".", key, NULL);
        if (json_is_number(value) && *effect) {
            g_strv_builder_add(targets, target);
        }
    }
}

GStrv ed_curve_targets(const ed_curve_owner *owner) {
    g_autoptr(GStrvBuilder) targets = g_strv_builder_new();
    const json_t *sends = owner->sends;
    const json_t *effects = ed_tree_get(owner->tree, "effects");
    g_strv_builder_add(targets, "gain");
    if (ed_tree_get(owner->tree, "variations") || ed_tree_get(owner->tree, "semitones")) {
        g_strv_builder_add_many(targets, "semitones", "pan", "lowpass_hz", "highpass_hz", "spread", NULL);
    } else if (ed_tree_get(owner->tree, "lowpass_hz")) {
        g_strv_builder_add_many(targets, "lowpass_hz", "highpass_hz", NULL);
    }
    for (size_t i = 0; i < json_object_size(sends); i++) {
        g_autofree char *target = g_strconcat("send:", ed_tree_key(sends, i), NULL);
        g_strv_builder_add(targets, target);
    }
    for (size_t i = 0; i < json_array_size(effects); i++) {
        json_t *effect = json_array_get(effects, i);
        add_numbers(targets, ed_tree_text(effect, "name"), effect);
        add_numbers(targets, ed_tree_text(effect, "name"), ed_tree_get(effect, "numbers"));
    }
    return g_strv_builder_end(targets);
}

static double neutral_of(const ed_curve_owner *owner, const char *target) {
    const char *dot = strrchr(target, '.');
    if (strcmp(target, "gain") == 0 || g_str_has_prefix(target, "send:")) {
        return 1;
    }
    if (!dot) {
        return strcmp(target, "lowpass_hz") == 0    ? HIGHEST_HERTZ
               : strcmp(target, "highpass_hz") == 0 ? LOWEST_HERTZ
                                                    : 0;
    }
    g_autofree char *name = g_strndup(target, (gsize)(dot - target));
    const json_t *effects = ed_tree_get(owner->tree, "effects");
    const json_t *effect = json_array_get(effects, (size_t)ed_tree_find(effects, "name", name));
    return ed_tree_number(ed_tree_get(effect, "numbers") ? ed_tree_get(effect, "numbers") : effect, dot + 1);
}

json_t *ed_level_curve(const ed_model *model, const ed_curve_owner *owner, const char *parameter, const char *target) {
    ed_parameter range = ed_parameter_named(model, parameter);
    double level = neutral_of(owner, target);
    return json_pack("{ss ss ss s[[ff][ff]]}", "parameter", parameter, "target", target, "shape", "linear", "points",
                     range.least, level, range.most > range.least ? range.most : range.least + 1, level);
}

json_t *ed_curve_following(const ed_model *model, const json_t *curve, const char *parameter) {
    ed_parameter from = ed_parameter_named(model, ed_tree_text(curve, "parameter"));
    ed_parameter to = ed_parameter_named(model, parameter);
    json_t *copy = json_deep_copy(curve);
    ed_tree_set(copy, "parameter", json_string(parameter));
    for (size_t i = 0; i < ed_tree_count(copy, "points") && from.most > from.least && to.most > to.least; i++) {
        json_t *point = json_array_get(ed_tree_get(copy, "points"), i);
        double share = (ed_tree_number(point, "[0]") - from.least) / (from.most - from.least);
        json_array_set_new(point, 0, json_real(ed_round_figures(to.least + share * (to.most - to.least), 6)));
    }
    return copy;
}
