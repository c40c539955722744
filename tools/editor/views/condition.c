#include "views/condition.h"

#include "model/desk.h"
#include "model/units.h"
#include "views/paint.h"

#include <math.h>

enum { MOST_PADS = 5, BAND_HEIGHT = 22 };

typedef struct condition {
    ed_model *model;
    size_t item;
    GtkWidget *pads, *choice, *band, *entry; /* the first, the second, or the last two */
    size_t held;                             /* the end of the range that is being dragged */
    char parameter[];
} condition;

static char *field_of(const condition *view) {
    return g_strdup_printf("variations[%zu].when.%s", view->item, view->parameter);
}

/* Null while it holds for any value. */
static json_t *value_of(const condition *view) {
    g_autofree char *field = field_of(view);
    return ed_tree_get(ed_model_whole(view->model, view->model->current), field);
}

/* Takes the value. */
static void set(const condition *view, json_t *value, bool gesture) {
    g_autofree char *field = field_of(view);
    ED_ACT(view->model, ED_SET, .id = view->model->current->id, .set = {field, value, gesture});
    json_decref(value);
}

/* Labels. */

static bool has_label(const json_t *value, const char *label) {
    return strcmp(ed_tree_text(value, ""), label) == 0 || ed_tree_find(value, "", label) >= 0;
}

static void on_label(GObject *button, const condition *view) {
    const json_t *labels = ed_parameter_named(view->model, view->parameter).labels;
    g_autoptr(json_t) chosen = json_array();
    for (size_t i = 0; i < json_array_size(labels); i++) {
        const char *label = ed_tree_text(json_array_get(labels, i), "");
        if (has_label(value_of(view), label) != (strcmp(label, g_object_get_data(button, "label")) == 0)) {
            json_array_append_new(chosen, json_string(label));
        }
    }
    set(view, json_incref(json_array_size(chosen) > 1 ? chosen : json_array_get(chosen, 0)), false);
}

static GtkWidget *toggling(GtkWidget *button, condition *view, const char *label) {
    g_autofree char *name = g_strdup_printf("Variation %zu on %s", view->item + 1, label);
    g_object_set_data_full(G_OBJECT(button), "label", g_strdup(label), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_label), view);
    return ed_named(button, name, NULL);
}

static void offer_labels(void *user, GtkWidget *menu) {
    condition *view = user;
    const json_t *labels = ed_parameter_named(view->model, view->parameter).labels;
    for (size_t i = 0; i < json_array_size(labels); i++) {
        const char *label = ed_tree_text(json_array_get(labels, i), "");
        ed_set_style(toggling(ed_menu_item(menu, label), view, label), "accent", has_label(value_of(view), label));
    }
}

/* A range. */

static ed_scale scale_of(const condition *view) {
    ed_parameter parameter = ed_parameter_named(view->model, view->parameter);
    return (ed_scale){ED_EVEN, parameter.least, parameter.most, NULL};
}

static double end_of(const condition *view, size_t end) {
    const json_t *given = json_array_get(value_of(view), end);
    return json_is_number(given) ? json_number_value(given) : end ? scale_of(view).most : scale_of(view).least;
}

static double x_of(const condition *view, double value) {
    ed_scale scale = scale_of(view);
    return round(ED_BAND_MARGIN +
                 ed_scale_share(&scale, value) * (gtk_widget_get_width(view->band) - 2 * ED_BAND_MARGIN));
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer state) {
    const condition *view = state;
    double left = x_of(view, end_of(view, 0));
    double right = x_of(view, end_of(view, 1));
    ed_paint_ink(cairo, view->band, 0.07);
    ed_paint_rounded(cairo, ED_BAND_MARGIN, 4, width - 2 * ED_BAND_MARGIN, height - 8, 4);
    cairo_fill(cairo);
    ed_paint_layer(cairo, view->item, value_of(view) ? 0.45 : 0.15);
    cairo_rectangle(cairo, left, 4, right - left, height - 8);
    cairo_fill(cairo);
    ed_paint_layer(cairo, view->item, 1);
    ed_paint_rounded(cairo, left - 3, 2, 6, height - 4, 3);
    ed_paint_rounded(cairo, right - 3, 2, 6, height - 4, 3);
    cairo_fill(cairo);
    ed_paint_ink(cairo, view->band, 0.9);
    cairo_rectangle(cairo, x_of(view, ed_parameter_named(view->model, view->parameter).value) - 1, 0, 2, height);
    cairo_fill(cairo);
}

/* One end cannot pass the other, and the whole range is no condition. */
static void on_drag(GtkGestureDrag *drag, double dx, G_GNUC_UNUSED double dy, const condition *view) {
    double x = 0;
    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    ed_scale scale = scale_of(view);
    double value =
        ed_scale_value(&scale, (x + dx - ED_BAND_MARGIN) / (gtk_widget_get_width(view->band) - 2 * ED_BAND_MARGIN));
    double least = view->held ? end_of(view, 0) : fmin(value, end_of(view, 1));
    double most = view->held ? fmax(value, least) : end_of(view, 1);
    set(view, least > scale.least || most < scale.most ? json_pack("[ff]", least, most) : NULL, true);
}

static void on_press(condition *view, double x) {
    view->held = 2 * x > x_of(view, end_of(view, 0)) + x_of(view, end_of(view, 1));
    ED_ACT(view->model, ED_END_GESTURE);
}

static void on_typed(void *user, const char *text) {
    const condition *view = user;
    g_autoptr(json_t) range = ed_unit_parse(ED_UNIT_CONDITION, text, 0);
    if (json_is_number(json_array_get(range, 0))) {
        set(view, json_incref(range), false);
    } else if (!*text || strcmp(text, "any") == 0) {
        set(view, NULL, false);
    } else {
        gtk_widget_error_bell(view->entry);
    }
}

static void build_range(condition *view, GtkWidget *root) {
    g_autofree char *name = g_strdup_printf("Range of variation %zu", view->item + 1);
    g_autofree char *entry_name = g_strconcat(name, " value", NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    view->band = ed_named(ed_canvas(120, BAND_HEIGHT, draw, view), name, "Drag an end of the range in which it plays");
    view->entry = ed_text_new(entry_name, 12, NULL, on_typed, view);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_press), view);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
    gtk_widget_add_controller(view->band, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(view->band, "ew-resize");
    ed_append(root, ed_centred(ed_expanding(view->band)));
    ed_append(root, view->entry);
}

GtkWidget *ed_condition_new(ed_model *model, size_t item, const char *parameter) {
    GtkWidget *root = ed_expanding(ED_ROW(4, NULL, NULL));
    condition *view = ed_state_new(root, sizeof *view + strlen(parameter) + 1);
    const json_t *labels = ed_parameter_named(model, parameter).labels;
    *view = (condition){.model = model, .item = item};
    memcpy(view->parameter, parameter, strlen(parameter) + 1);
    if (!labels) {
        build_range(view, root);
    } else if (json_array_size(labels) > MOST_PADS) {
        g_autofree char *name = g_strdup_printf("Labels of variation %zu", item + 1);
        ed_append(root, view->choice = ed_choice_new(name, offer_labels, view));
    } else {
        ed_append(root, view->pads = ED_ROW(4, NULL, NULL));
        ed_append(root, ed_label("any", "dim-label caption"));
        for (size_t i = 0; i < json_array_size(labels); i++) {
            const char *label = ed_tree_text(json_array_get(labels, i), "");
            GtkWidget *pad = g_object_new(GTK_TYPE_BUTTON, "child", ed_label(label, NULL), NULL);
            ed_append(view->pads, ed_centred(toggling(ed_styled(pad, "pad small"), view, label)));
        }
    }
    return root;
}

void ed_condition_show(GtkWidget *widget) {
    const condition *view = g_object_get_data(G_OBJECT(widget), "state");
    const json_t *value = value_of(view);
    g_autofree char *text = value ? ed_unit_format(ED_UNIT_CONDITION, value, 0) : g_strdup("any");
    if (view->band) {
        ed_text_show(view->entry, text);
        gtk_widget_queue_draw(view->band);
    } else if (view->choice) {
        ed_choice_show(view->choice, text);
    } else {
        gtk_widget_set_visible(gtk_widget_get_next_sibling(view->pads), !value);
        for (GtkWidget *pad = gtk_widget_get_first_child(view->pads); pad; pad = gtk_widget_get_next_sibling(pad)) {
            ed_set_pressed(pad, "chosen", has_label(value, g_object_get_data(G_OBJECT(pad), "label")));
        }
    }
}
