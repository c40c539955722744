#include "model/recipes.h"

#include "authoring/names.h"
#include "model/desk.h"
#include "model/parts.h"
#include "model/units.h"

#include <math.h>

enum { SNAPSHOT_GLIDE_MS = 300, ENGINE_GLIDE_MS = 100, MOST_LAYERS = 32, ENGINE_SEMITONES = 4 };

static json_t *items_of(const ed_model *model) {
    return ed_tree_get(ed_model_whole(model, model->current), "variations");
}

/* The words of an item's ID, without its number: "audio/steps/grass-2" has audio, steps and grass. */
static GStrv words_of(const json_t *item) {
    g_autofree char *id = authoring_without_number(ed_tree_text(item, "source"));
    return g_strsplit_set(id, "/-", -1);
}

static bool has_word(const json_t *item, const char *word) {
    g_auto(GStrv) words = words_of(item);
    g_autofree char *lower = g_ascii_strdown(word, -1);
    g_autofree char *id = g_strdelimit(g_strconcat("-", ed_tree_text(item, "source"), "-", NULL), "/", '-');
    g_autofree char *phrase = g_strdelimit(g_strconcat("-", lower, "-", NULL), "_", '-');
    return g_strv_contains((const char *const *)words, lower) || strstr(id, phrase);
}

static bool all_have(const json_t *items, const char *word) {
    size_t count = 0;
    while (count < json_array_size(items) && has_word(json_array_get(items, count), word)) {
        count++;
    }
    return count == json_array_size(items);
}

/* For each item, the first word of its ID that sets it apart from another. */
static char *guess_labels(const json_t *items) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (size_t i = 0; i < json_array_size(items); i++) {
        g_auto(GStrv) words = words_of(json_array_get(items, i));
        GStrv word = *words ? words + 1 : words;
        while (*word && all_have(items, *word)) {
            word++;
        }
        if (*word && !g_ptr_array_find_with_equal_func(labels, *word, g_str_equal, NULL)) {
            g_ptr_array_add(labels, g_strdup(*word));
        }
    }
    return g_strjoinv(", ", (GStrv)labels->pdata);
}

char *ed_recipe_name(const ed_model *model, ed_recipe_kind kind) {
    if (kind == ED_RECIPE_CHOICE || kind == ED_RECIPE_ENGINE) {
        return g_strdup(kind == ED_RECIPE_CHOICE ? "surface" : "rpm");
    }
    const char *stem = kind == ED_RECIPE_SNAPSHOT ? "snapshot" : "parameter";
    char *name = g_strdup(stem);
    for (int number = 2; ed_parameter_named(model, name).is_known; number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d", stem, number);
    }
    return name;
}

char *ed_recipe_values(const ed_model *model, ed_recipe_kind kind, const char *name) {
    ed_parameter known = ed_parameter_named(model, name);
    if (kind == ED_RECIPE_CHOICE) {
        return guess_labels(items_of(model));
    }
    if (known.is_known && !known.labels) {
        return g_strdup_printf("%g to %g", known.least, known.most);
    }
    return g_strdup(kind == ED_RECIPE_ENGINE ? "800 to 8000" : "0 to 1");
}

/* Two numbers, or a list of labels. */
static json_t *values_of(const ed_recipe *recipe) {
    json_t *values = ed_unit_parse(ED_UNIT_CONDITION, recipe->values ? recipe->values : "0 to 1", 0);
    return json_is_string(values) ? json_pack("[o]", values) : values;
}

static bool is_word(const char *text) {
    return *text && strlen(text) < 65 && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")];
}

static const char *fault_of_values(const ed_recipe *recipe, const json_t *values) {
    bool is_range = json_is_number(json_array_get(values, 0));
    if (is_range ? ed_tree_number(values, "[0]") >= ed_tree_number(values, "[1]") : recipe->kind == ED_RECIPE_ENGINE) {
        return "Give a range from the least to the most, such as 800 to 8000.";
    }
    bool are_words = !is_range;
    for (size_t i = 0; i < json_array_size(values) && are_words; i++) {
        are_words = is_word(json_string_value(json_array_get(values, i)));
    }
    return are_words || (is_range && recipe->kind != ED_RECIPE_CHOICE)
               ? NULL
               : "Give labels with commas, such as grass, snow.";
}

bool ed_recipe_needs_new_parameter(ed_recipe_kind kind) {
    return kind == ED_RECIPE_SNAPSHOT || kind == ED_RECIPE_PARAMETER;
}

bool ed_recipe_has_parameter(ed_recipe_kind kind) {
    return ed_recipe_needs_new_parameter(kind) || kind == ED_RECIPE_CHOICE || kind == ED_RECIPE_ENGINE;
}

char *ed_recipe_complaint(const ed_model *model, const ed_recipe *recipe) {
    if (!ed_recipe_has_parameter(recipe->kind)) {
        return NULL;
    }
    ed_parameter known = ed_parameter_named(model, recipe->name);
    g_autoptr(json_t) values = values_of(recipe);
    size_t items = json_array_size(items_of(model));
    if (!is_word(recipe->name)) {
        return g_strdup("Use letters, digits, hyphens and underscores in the name.");
    }
    if (known.is_known &&
        (ed_recipe_needs_new_parameter(recipe->kind) || !known.labels != (recipe->kind == ED_RECIPE_ENGINE))) {
        return g_strdup_printf("There is another parameter named %s.", recipe->name);
    }
    if (recipe->kind == ED_RECIPE_ENGINE && (items < 2 || items > MOST_LAYERS)) {
        return g_strdup_printf("It takes 2 to %d variations, which become its layers.", MOST_LAYERS);
    }
    return g_strdup(fault_of_values(recipe, values));
}

static bool holds(const json_t *list, const json_t *value) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), value)) {
            return true;
        }
    }
    return false;
}

/* A parameter that is there already only gains labels or range. The engine's own need no declaring. */
static void declare(ed_model *model, const ed_recipe *recipe, const json_t *values) {
    json_t *profile = json_deep_copy(ed_model_whole(model, model->profile));
    json_t *parameters = ed_tree_get(profile, "parameters");
    ed_parameter known = ed_parameter_named(model, recipe->name);
    if (!known.is_known) {
        double glide = recipe->kind == ED_RECIPE_SNAPSHOT ? SNAPSHOT_GLIDE_MS : 0;
        json_array_append_new(parameters, json_pack("{ss s[] sf}", "name", recipe->name, "labels", "glide_ms",
                                                    recipe->kind == ED_RECIPE_ENGINE ? ENGINE_GLIDE_MS : glide));
        known = (ed_parameter){.least = INFINITY, .most = -INFINITY};
    }
    json_t *declared = json_array_get(parameters, (size_t)ed_tree_find(parameters, "name", recipe->name));
    if (declared && json_is_number(json_array_get(values, 0)) && recipe->kind != ED_RECIPE_SNAPSHOT) {
        ed_tree_set(declared, "min", json_real(fmin(known.least, ed_tree_number(values, "[0]"))));
        ed_tree_set(declared, "max", json_real(fmax(known.most, ed_tree_number(values, "[1]"))));
    }
    for (size_t i = 0; json_is_string(json_array_get(values, i)); i++) {
        if (!holds(ed_tree_get(declared, "labels"), json_array_get(values, i))) {
            json_array_append(ed_tree_get(declared, "labels"), json_array_get(values, i));
        }
    }
    ed_commit(model, model->profile, ed_tree_adopt(profile), NULL);
}

/* Takes the points. It replaces a curve between the same two, so a recipe can be followed twice. */
static void put_curve(json_t *owner, const char *parameter, const char *target, const char *shape, json_t *points) {
    json_t *curves = ed_tree_get(owner, "curves");
    for (size_t i = json_array_size(curves); i-- > 0;) {
        const json_t *curve = json_array_get(curves, i);
        if (strcmp(ed_tree_text(curve, "parameter"), parameter) == 0 &&
            strcmp(ed_tree_text(curve, "target"), target) == 0) {
            json_array_remove(curves, i);
        }
    }
    json_array_append_new(
        curves, json_pack("{ss ss ss so}", "parameter", parameter, "target", target, "shape", shape, "points", points));
}

static void put_line(json_t *sound, const char *parameter, const char *target, const double ends[4]) {
    put_curve(sound, parameter, target, "linear", json_pack("[[ff][ff]]", ends[0], ends[1], ends[2], ends[3]));
}

static void label_items(ed_model *model, json_t *sound, const char *name, const json_t *labels) {
    const json_t *items = ed_tree_get(sound, "variations");
    size_t left = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        size_t label = 0;
        while (label < json_array_size(labels) && !has_word(item, json_string_value(json_array_get(labels, label)))) {
            label++;
        }
        left += json_object_set(ed_tree_get(item, "when"), name, json_array_get(labels, label)) != 0;
    }
    if (left > 0) {
        ed_show_message(model, NULL, "%zu of them had no label in its name: choose one in its lane’s menu", left);
    }
}

/* From slow to fast, where the names say so. */
static int rank_of(const json_t *item) {
    static const char *const words[] = {"idle", "slow", "low", "lo",   "mid", "medium",
                                        "med",  "high", "hi",  "fast", "max"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (has_word(item, words[i])) {
            return (int)i;
        }
    }
    return -1;
}

static void sort_by_speed(json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (rank_of(json_array_get(items, i)) < 0) {
            return;
        }
    }
    for (size_t i = 1; i < json_array_size(items); i++) {
        g_autoptr(json_t) item = json_incref(json_array_get(items, i));
        size_t place = i;
        while (place > 0 && rank_of(json_array_get(items, place - 1)) > rank_of(item)) {
            place--;
        }
        json_array_remove(items, i);
        json_array_insert(items, place, item);
    }
}

/* Each layer is alone at its own value, and gives way to its neighbours at a steady power. */
static void cross_fade(json_t *sound, const char *name, double least, double most) {
    json_t *items = ed_tree_get(sound, "variations");
    size_t count = json_array_size(items);
    sort_by_speed(items);
    for (size_t i = 0; i < count; i++) {
        json_t *points = json_array();
        for (size_t at = i ? i - 1 : 0; at <= MIN(i + 1, count - 1); at++) {
            double value = least + (most - least) * (double)at / (double)(count - 1);
            json_array_append_new(points, json_pack("[ff]", ed_round_figures(value, 6), at == i ? 1.0 : 0.0));
        }
        put_curve(json_array_get(items, i), name, "gain", "equal_power", points);
    }
    put_line(sound, name, "semitones", (double[]){least, -ENGINE_SEMITONES, most, ENGINE_SEMITONES});
    ed_tree_set(sound, "pick", json_string("all"));
    ed_tree_set(sound, "loop.enabled", json_true());
}

/* Only a point has a direction and a distance, and only away from the listener. */
static void make_point(ed_model *model, json_t *sound) {
    if (strcmp(ed_tree_text(sound, "spatial.mode"), "point") != 0) {
        ed_tree_set(sound, "spatial.mode", json_string("point"));
        ed_tree_set(sound, "spatial.rolloff",
                    json_string(ed_tree_number(sound, "spatial.min_distance") > 0 ? "inverse" : "squared"));
    }
    if (model->audition.place.distance == 0) {
        ED_ACT(model, ED_PLACE, .place = {fmax(ed_tree_number(sound, "spatial.min_distance"), 0.1), 0});
    }
}

static void shape_sound(ed_model *model, const ed_recipe *recipe, const json_t *values) {
    json_t *sound = json_deep_copy(ed_model_whole(model, model->current));
    double far = ed_tree_number(sound, "spatial.max_distance");
    if (recipe->kind == ED_RECIPE_CONE) {
        make_point(model, sound);
        put_line(sound, "angle", "gain", (double[]){30, 1, 150, 0.25});
    } else if (recipe->kind == ED_RECIPE_AIR) {
        make_point(model, sound);
        put_line(sound, "distance", "lowpass_hz", (double[]){far / 20, 20000, far, 3000});
    } else if (recipe->kind == ED_RECIPE_OCCLUSION) {
        put_line(sound, "occlusion", "gain", (double[]){0, 1, 1, 0.4});
        put_line(sound, "occlusion", "lowpass_hz", (double[]){0, 20000, 1, 800});
    } else if (recipe->kind == ED_RECIPE_CHOICE) {
        label_items(model, sound, recipe->name, values);
    } else {
        cross_fade(sound, recipe->name, ed_tree_number(values, "[0]"), ed_tree_number(values, "[1]"));
    }
    ed_commit(model, model->current, ed_tree_adopt(sound), NULL);
}

void ed_recipes_act(ed_model *model, const ed_action *action) {
    if (action->type != ED_FOLLOW_RECIPE || !model->profile->draft) {
        return;
    }
    const ed_recipe *recipe = &action->recipe;
    g_autofree char *complaint = ed_recipe_complaint(model, recipe);
    if (complaint) {
        ed_show_message(model, NULL, "%s", complaint);
        return;
    }
    g_autoptr(json_t) values = values_of(recipe);
    if (ed_recipe_has_parameter(recipe->kind)) {
        declare(model, recipe, values);
    }
    if (recipe->kind == ED_RECIPE_SNAPSHOT) {
        ED_ACT(model, ED_SHOW_SNAPSHOT, .text = recipe->name);
    } else if (recipe->kind != ED_RECIPE_PARAMETER && items_of(model)) {
        shape_sound(model, recipe, values);
    }
}
