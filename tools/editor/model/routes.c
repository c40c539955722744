#include "model/routes.h"

/* Past ED_THE_END for a name that no section has. */
static size_t place_of(const json_t *cue, const char *name) {
    int index = ed_tree_find(ed_tree_get(cue, "sections"), "name", name);
    return strcmp(name, "*") == 0 ? 0 : index >= 0 && index < ED_MOST_SECTIONS ? (size_t)index + 1 : SIZE_MAX;
}

static void add(ed_routes *routes, ed_route route) {
    if (route.from <= ED_THE_END && route.to <= ED_THE_END && (route.from || route.to)) {
        g_array_append_val(routes->all, route);
    }
}

static void add_rules(ed_routes *routes, const json_t *cue) {
    for (size_t i = 0; i < ed_tree_count(cue, "transitions"); i++) {
        const json_t *rule = json_array_get(ed_tree_get(cue, "transitions"), i);
        size_t to = place_of(cue, ed_tree_text(rule, "to"));
        size_t via = place_of(cue, ed_tree_text(rule, "via"));
        add(routes, (ed_route){place_of(cue, ed_tree_text(rule, "from")), via == SIZE_MAX ? to : via,
                               ed_tree_text(rule, "on")});
        add(routes, (ed_route){via, to, NULL});
    }
}

static void add_successors(ed_routes *routes, const json_t *cue, size_t number) {
    const json_t *section = json_array_get(ed_tree_get(cue, "sections"), number - 1);
    const json_t *next = ed_tree_get(section, "next");
    for (size_t i = 0; i < json_array_size(next); i++) {
        add(routes, (ed_route){number, place_of(cue, ed_tree_text(json_array_get(next, i), "")), NULL});
    }
    if (ed_tree_get(section, "passes") && json_array_size(next) == 0) {
        add(routes, (ed_route){number, ED_THE_END, NULL});
    }
}

static void visit(ed_routes *routes, size_t place, bool *seen) {
    if (place >= ED_THE_END || seen[place]) {
        return;
    }
    seen[place] = true;
    routes->places[routes->count++] = place;
    for (guint i = 0; i < routes->all->len; i++) {
        const ed_route *route = &g_array_index(routes->all, ed_route, i);
        if (route->from == place && place != 0 && route->to != 0) {
            visit(routes, route->to, seen);
        }
    }
}

static bool has_place(const ed_routes *routes, size_t place) {
    bool found = false;
    for (guint i = 0; i < routes->all->len; i++) {
        found |= g_array_index(routes->all, ed_route, i).from == place ||
                 g_array_index(routes->all, ed_route, i).to == place;
    }
    return found;
}

ed_routes ed_routes_of(const json_t *cue) {
    ed_routes routes = {.all = g_array_new(FALSE, FALSE, sizeof(ed_route))};
    size_t count = MIN(ed_tree_count(cue, "sections"), ED_MOST_SECTIONS);
    const char *initial = ed_section_of_state(cue, ed_tree_text(cue, "initial.state"));
    bool seen[ED_THE_END] = {0};
    for (size_t number = 1; number <= count; number++) {
        add_successors(&routes, cue, number);
    }
    add_rules(&routes, cue);
    visit(&routes, has_place(&routes, 0) ? 0 : SIZE_MAX, seen);
    visit(&routes, place_of(cue, initial), seen);
    for (size_t number = 1; number <= count; number++) {
        visit(&routes, number, seen);
    }
    if (has_place(&routes, ED_THE_END)) {
        routes.places[routes.count++] = ED_THE_END;
    }
    return routes;
}

void ed_routes_clear(ed_routes *routes) {
    g_array_unref(routes->all);
}
