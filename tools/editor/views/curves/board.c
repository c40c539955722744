/* The curves of a document or of a bus: a list of them, and a graph of the one in focus under what it joins. */
#include "model/units.h"
#include "views/boards.h"
#include "views/curves/graph.h"
#include "views/mixer/mixer.h"

/* More at once would hold up the window, so the rest of the list follows frame by frame. */
enum { MOST_LISTED = 100, LISTED_AT_ONCE = 10 };

static const char *const SHAPES[][2] = {{"linear", "Straight"}, {"smooth", "Smooth"}, {"equal_power", "Equal power"}};

typedef struct board {
    ed_window *window;
    ed_curve_focus focus;
    GtkWidget *root, *list, *work, *hint, *graph, *owner, *parameter, *target, *shape, *at, *value;
    guint listed, growing;
} board;

static void refresh(void *state);

static void set_focus(board *view, const char *path) {
    g_strlcpy(view->focus.path, path, sizeof view->focus.path);
    view->focus.point = 0;
}

static void on_listed(GObject *button, board *view) {
    set_focus(view, g_object_get_data(button, "path"));
    refresh(view);
}

/* Makes a button bring the curve at `path` into focus. Takes the path. */
static void focus_on_click(board *view, GtkWidget *button, char *path) {
    g_object_set_data_full(G_OBJECT(button), "path", path, g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_listed), view);
}

static char *path_of_next(const ed_curve_owner *owner) {
    return g_strdup_printf("%s%scurves[%zu]", owner->path, *owner->path ? "." : "",
                           ed_tree_count(owner->tree, "curves"));
}

/* A bus follows only what the game sets. */
static GStrv list_parameters(const board *view) {
    const ed_model *model = view->focus.model;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(ed_parameters(model)); i++) {
        g_strv_builder_add(names, ed_tree_text(json_array_get(ed_parameters(model), i), "name"));
    }
    if (!view->focus.of_bus && model->current && model->current->kind == ED_SOUND) {
        g_strv_builder_add_many(names, "distance", "angle", "speed", "occlusion", NULL);
    }
    if (!view->focus.of_bus) {
        g_strv_builder_add(names, "age");
    }
    return g_strv_builder_end(names);
}

static void add_curve_on(void *user, const char *parameter) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    if (curves.owners->len > 0) {
        g_autofree char *path = path_of_next(curves.owners->pdata[0]);
        g_autoptr(json_t) curve = ed_level_curve(view->focus.model, curves.owners->pdata[0], parameter, "gain");
        set_focus(view, path);
        ED_ACT(view->focus.model, ED_SET, .id = curves.id, .set = {path, curve, false});
    }
}

static void make_curve_follow(void *user, const char *parameter) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus.path);
    if (curve) {
        g_autoptr(json_t) changed = ed_curve_following(view->focus.model, curve->tree, parameter);
        ED_ACT(view->focus.model, ED_SET, .id = curves.id, .set = {curve->path, changed, false});
    }
}

static void offer_new(void *user, GtkWidget *menu) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    g_auto(GStrv) names = list_parameters(view);
    for (GStrv name = names; *name && curves.owners->len > 0; name++) {
        g_autofree char *label = g_strconcat("On ", *name, NULL);
        char *path = path_of_next(curves.owners->pdata[0]);
        json_t *curve = ed_level_curve(view->focus.model, curves.owners->pdata[0], *name, "gain");
        focus_on_click(view, ed_menu_value(menu, label, view->focus.model, curves.id, path, curve), path);
    }
    ed_offer_new_parameter(menu, view->window, add_curve_on, view);
}

static void offer_parameters(void *user, GtkWidget *menu) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus.path);
    g_auto(GStrv) names = list_parameters(view);
    for (GStrv name = names; curve && *name; name++) {
        ed_menu_value(menu, *name, view->focus.model, curves.id, curve->path,
                      ed_curve_following(view->focus.model, curve->tree, *name));
    }
    ed_offer_new_parameter(menu, view->window, make_curve_follow, view);
}

static void offer_targets(void *user, GtkWidget *menu) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus.path);
    g_auto(GStrv) targets = curve ? ed_curve_targets(curve->owner) : NULL;
    for (GStrv target = targets; curve && *target; target++) {
        g_autofree char *label = ed_target_in_words(*target);
        bool is_held = strcmp(*target, ed_tree_text(curve->tree, "target")) == 0;
        ed_menu_value(
            menu, label, view->focus.model, curves.id, curve->path,
            is_held ? json_deep_copy(curve->tree)
                    : ed_level_curve(view->focus.model, curve->owner, ed_tree_text(curve->tree, "parameter"), *target));
    }
}

static void offer_shapes(void *user, GtkWidget *menu) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    g_autofree char *field = ed_path_join(view->focus.path, "shape");
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        ed_menu_value(menu, SHAPES[i][1], view->focus.model, curves.id, field, json_string(SHAPES[i][0]));
    }
}

static void on_owner(GObject *item, board *view) {
    g_autofree char *from = g_strdup(view->focus.path);
    set_focus(view, g_object_get_data(item, "to"));
    ED_ACT(view->focus.model, ED_MOVE_CURVE, .id = view->focus.model->current->id,
           .curve = {from, g_object_get_data(item, "owner")});
}

static const char *title_of(const ed_curve_owner *owner) {
    return *owner->title ? owner->title : "the whole";
}

static void offer_owners(void *user, GtkWidget *menu) {
    board *view = user;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus.path);
    for (guint i = 0; curve && i < curves.owners->len; i++) {
        const ed_curve_owner *owner = curves.owners->pdata[i];
        g_autofree char *label = g_strconcat("Of ", title_of(owner), NULL);
        GtkWidget *item = ed_menu_item(menu, label);
        ed_set_style(item, "accent", owner == curve->owner);
        if (owner != curve->owner) {
            g_object_set_data_full(G_OBJECT(item), "owner", g_strdup(owner->path), g_free);
            g_object_set_data_full(G_OBJECT(item), "to", path_of_next(owner), g_free);
            g_signal_connect(item, "clicked", G_CALLBACK(on_owner), view);
        }
    }
}

static void on_remove(board *view) {
    ed_model *model = view->focus.model;
    ED_ACT(model, ED_SET, .id = view->focus.of_bus ? ED_PROFILE_ID : model->current->id,
           .set = {view->focus.path, NULL, false});
}

static json_t *point_in_focus(const board *view, const ed_curves *curves) {
    const ed_curve *curve = ed_curves_find(curves, view->focus.path);
    return json_array_get(curve ? ed_tree_get(curve->tree, "points") : NULL, view->focus.point);
}

static void type_coordinate(board *view, bool across, const char *text) {
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    const json_t *point = point_in_focus(view, &curves);
    g_autoptr(json_t) typed = ed_unit_parse(ED_UNIT_NUMBER, text, 0);
    if (json_is_number(typed)) {
        ed_move_point(&view->focus, across ? json_number_value(typed) : ed_tree_number(point, "[0]"),
                      across ? ed_tree_number(point, "[1]") : json_number_value(typed));
        ED_ACT(view->focus.model, ED_END_GESTURE);
    }
}

static void on_at(void *view, const char *text) {
    type_coordinate(view, true, text);
}

static void on_value(void *view, const char *text) {
    type_coordinate(view, false, text);
}

static char *describe(const ed_curve *curve) {
    g_autofree char *target = ed_target_in_words(ed_tree_text(curve->tree, "target"));
    return g_strdup_printf("%s by %s", target, ed_tree_text(curve->tree, "parameter"));
}

static void add_listed(board *view, const ed_curve *curve) {
    g_autofree char *text = describe(curve);
    g_autofree char *name = g_strconcat(text, *curve->owner->title ? " of " : "", curve->owner->title, NULL);
    GtkWidget *words = ED_COLUMN(0, NULL, ed_label(text, NULL),
                                 *curve->owner->title ? ed_label(curve->owner->title, "dim-label caption") : NULL);
    GtkWidget *content = ED_ROW(
        8, NULL, curve->owner->lane < 0 ? ed_canvas(4, 0, NULL, NULL) : ed_layer_swatch((size_t)curve->owner->lane),
        ed_centred(words));
    GtkWidget *button =
        ed_named(ed_styled(g_object_new(GTK_TYPE_BUTTON, "child", content, NULL), "flat tab listed"), name, NULL);
    focus_on_click(view, button, g_strdup(curve->path));
    ed_append(view->list, button);
}

static gboolean grow(G_GNUC_UNUSED GtkWidget *list, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state);

static void show_list(board *view, const ed_curves *curves) {
    GString *all = g_string_new(NULL);
    guint count = MIN(curves->all->len, MOST_LISTED);
    for (guint i = 0; i < count; i++) {
        const ed_curve *curve = curves->all->pdata[i];
        g_autofree char *text = describe(curve);
        g_string_append_printf(all, "%s %s %s\n", curve->path, text, curve->owner->title);
    }
    if (ed_differs(view->list, g_string_free(all, FALSE))) {
        ed_empty(view->list);
        view->listed = 0;
    }
    for (guint end = MIN(view->listed + LISTED_AT_ONCE, count); view->listed < end; view->listed++) {
        add_listed(view, curves->all->pdata[view->listed]);
    }
    if (view->listed < count && !view->growing) {
        view->growing = gtk_widget_add_tick_callback(view->list, grow, view, NULL);
    }
    for (GtkWidget *each = gtk_widget_get_first_child(view->list); each; each = gtk_widget_get_next_sibling(each)) {
        ed_set_pressed(each, "chosen", strcmp(g_object_get_data(G_OBJECT(each), "path"), view->focus.path) == 0);
    }
}

static gboolean grow(G_GNUC_UNUSED GtkWidget *list, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state) {
    board *view = state;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    view->growing = 0;
    show_list(view, &curves);
    return G_SOURCE_REMOVE;
}

static void show_curve(board *view, const ed_curves *curves, const ed_curve *curve) {
    g_autofree char *target = ed_target_in_words(ed_tree_text(curve->tree, "target"));
    g_autofree char *owner = g_strconcat("of ", title_of(curve->owner), NULL);
    view->focus.point = MIN(view->focus.point, MAX(ed_tree_count(curve->tree, "points"), 1) - 1);
    for (size_t axis = 0; axis < 2; axis++) {
        g_autofree char *text = ed_unit_format(ED_UNIT_NUMBER, json_array_get(point_in_focus(view, curves), axis), 0);
        ed_text_show(axis ? view->value : view->at, text);
    }
    ed_choice_show(view->target, target);
    ed_choice_show(view->owner, owner);
    ed_choice_show(view->parameter, ed_tree_text(curve->tree, "parameter"));
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        if (strcmp(ed_tree_text(curve->tree, "shape"), SHAPES[i][0]) == 0) {
            ed_choice_show(view->shape, SHAPES[i][1]);
        }
    }
    gtk_widget_set_visible(view->owner, curves->owners->len > 1);
    gtk_widget_queue_draw(view->graph);
}

static void refresh(void *state) {
    board *view = state;
    g_auto(ed_curves) curves = ed_curves_in_focus(&view->focus);
    if (curves.all->len > 0 && !ed_curves_find(&curves, view->focus.path)) {
        set_focus(view, ((ed_curve *)curves.all->pdata[0])->path);
    }
    const ed_curve *curve = ed_curves_find(&curves, view->focus.path);
    show_list(view, &curves);
    gtk_widget_set_visible(view->work, curve != NULL);
    gtk_widget_set_visible(view->hint, !curve);
    if (curve) {
        show_curve(view, &curves, curve);
    }
}

/* Only `age` moves by itself. */
static void refresh_age(void *state) {
    board *view = state;
    const ed_model *model = view->focus.model;
    const json_t *curve = ed_tree_get(ed_model_whole(model, model->current), view->focus.path);
    if (strcmp(ed_tree_text(curve, "parameter"), "age") == 0) {
        gtk_widget_queue_draw(view->graph);
    }
}

static GtkWidget *build_work(board *view) {
    GtkWidget *remove = ed_styled(ed_icon_button("user-trash-symbolic", "Remove this curve", NULL, NULL), "flat");
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), view);
    view->graph = ed_graph_new(&view->focus);
    view->target = ed_choice_new("Curve target", offer_targets, view);
    view->owner = ed_choice_new("Curve owner", offer_owners, view);
    view->parameter = ed_choice_new("Curve parameter", offer_parameters, view);
    view->shape = ed_choice_new("Curve shape", offer_shapes, view);
    view->at = ed_text_new("Point at", 6, "", on_at, view);
    view->value = ed_text_new("Point value", 6, "", on_value, view);
    return ED_COLUMN(6, NULL,
                     ED_ROW(6, NULL, view->target, view->owner, ed_label("follows", "dim-label"), view->parameter,
                            ed_spacer(), ED_ROW(0, "quiet", remove)),
                     view->graph,
                     ED_ROW(6, NULL, view->shape, ed_spacer(), ed_label("The point at", "field-name"), view->at,
                            ed_label("is", "field-name"), view->value));
}

static GtkWidget *build(ed_window *window, bool of_bus) {
    GtkWidget *root = ED_ROW(12, NULL, NULL);
    board *view = ed_state_new(root, sizeof *view);
    *view = (board){.window = window,
                    .focus = {.model = window->model, .of_bus = of_bus, .moved = refresh, .user = view},
                    .root = root,
                    .list = ED_COLUMN(2, NULL, NULL),
                    .hint = ed_paragraph("A curve makes the level, the pitch or a filter follow what the game says is "
                                         "happening. There is none yet.",
                                         "dim-label")};
    view->work = build_work(view);
    gtk_widget_set_valign(view->hint, GTK_ALIGN_START);
    GtkWidget *side = ED_COLUMN(4, NULL, ED_ROW(0, NULL, ed_menu_new("Add Curve", "Add Curve", offer_new, view)),
                                ed_scrolled(view->list));
    g_object_set(side, "width-request", 170, "hexpand", FALSE, NULL);
    ed_append(root, side);
    ed_append(root, view->work);
    ed_append(root, view->hint);
    ed_watch_shown(window, root, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    ed_watch_shown(window, root, ED_CHANGED_STATUS, refresh_age, view);
    return root;
}

GtkWidget *ed_curves_new(ed_window *window) {
    return build(window, false);
}

static void collect_of_bus(const ed_model *model, json_t *names) {
    ed_collect_parameters(model, json_array_get(ed_buses(model), ed_shown_bus(model)), names);
}

GtkWidget *ed_bus_curves_new(ed_window *window) {
    return ed_scrolled(ED_COLUMN(6, "board", build(window, true), ed_parameters_new(window, collect_of_bus)));
}
