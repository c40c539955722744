#include "model/relabelling.h"

#include "model/curves.h"
#include "model/units.h"

#include <math.h>

json_t *ed_former_places(const json_t *before, const json_t *after, const json_t *names) {
    g_autoptr(json_t) by_name = json_object();
    g_autoptr(json_t) places = json_array();
    bool has_moved = false;
    for (size_t i = 0; i < json_array_size(before); i++) {
        const char *name = ed_tree_text(json_array_get(before, i), "");
        name = authoring_text_of(names, name) ? authoring_text_of(names, name) : name;
        json_object_set_new(by_name, name, json_real((double)i));
        has_moved |= strcmp(name, ed_tree_text(json_array_get(after, i), "")) != 0;
    }
    for (size_t i = 0; i < json_array_size(after); i++) {
        json_t *place = json_object_get(by_name, ed_tree_text(json_array_get(after, i), ""));
        json_array_append(places, place ? place : json_null());
    }
    return has_moved ? g_steal_pointer(&places) : NULL;
}

/* Whether a curve with just the points `first` and `last` passes through all between. */
static bool spans(const json_t *curve, json_t *points, size_t first, size_t last) {
    g_autoptr(json_t) trial = json_copy((json_t *)curve);
    json_object_set_new(trial, "points",
                        json_pack("[OO]", json_array_get(points, first), json_array_get(points, last)));
    bool passes = true;
    for (size_t i = first + 1; passes && i < last; i++) {
        const json_t *point = json_array_get(points, i);
        double y = ed_tree_number(point, "[1]");
        passes = fabs(ed_curve_value(trial, ed_tree_number(point, "[0]")) - y) <= 1e-7 * fmax(fabs(y), 1);
    }
    return passes;
}

/* A parameter may have more labels than a curve may have points, so only those stay that say something. */
static void move_points_of(json_t *curve, const json_t *places) {
    g_autoptr(json_t) all = json_array();
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        if (json_is_number(place)) {
            double y = ed_round_figures(ed_curve_value(curve, json_number_value(place)), 9);
            json_array_append_new(all, json_pack("[ff]", (double)i, y));
        }
    }
    g_autoptr(json_t) kept = json_array();
    for (size_t i = 0, latest = 0; i < json_array_size(all); i++) {
        if (i == 0 || i + 1 == json_array_size(all) || !spans(curve, all, latest, i + 1)) {
            json_array_append(kept, json_array_get(all, i));
            latest = i;
        }
    }
    if (json_array_size(kept) > 0) {
        json_object_set(curve, "points", kept);
    }
}

void ed_move_points(json_t *tree, const char *parameter, const json_t *places) {
    if (g_strcmp0(authoring_text_of(tree, "parameter"), parameter) == 0 && ed_tree_count(tree, "points") > 1) {
        move_points_of(tree, places);
    }
    for (size_t i = 0; i < json_array_size(tree); i++) {
        ed_move_points(json_array_get(tree, i), parameter, places);
    }
    for (void *each = json_object_iter(tree); each; each = json_object_iter_next(tree, each)) {
        ed_move_points(json_object_iter_value(each), parameter, places);
    }
}
