#include "views/curves/graph.h"

#include "model/units.h"
#include "views/paint.h"

#include <math.h>

enum { GRAB_PIXELS = 10, MOST_POINTS = 64, STEP_PIXELS = 3 };

typedef struct axes {
    ed_scale across, up;
    double width, height; /* of the plotted range */
} axes;

typedef struct graph {
    ed_curve_focus *focus;
    GtkWidget *area;
    bool is_held;
    axes held; /* which stand still during a drag */
} graph;

ed_curves ed_curves_in_focus(const ed_curve_focus *focus) {
    return ed_curves_of(focus->model, focus->of_bus ? focus->model->profile : focus->model->current);
}

char *ed_target_in_words(const char *target) {
    static const char *const words[][2] = {
        {"gain", "Gain"},           {"semitones", "Pitch"},       {"pan", "Pan"},
        {"lowpass_hz", "Low-pass"}, {"highpass_hz", "High-pass"}, {"spread", "Spread"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (strcmp(target, words[i][0]) == 0) {
            return g_strdup(words[i][1]);
        }
    }
    return g_str_has_prefix(target, "send:") ? g_strconcat("Send to ", target + strlen("send:"), NULL)
                                             : g_strdup(target);
}

static double coordinate(const json_t *curve, size_t point, size_t axis) {
    return json_number_value(json_array_get(json_array_get(ed_tree_get(curve, "points"), point), axis));
}

/* Hundreds could neither be told apart nor drawn in time, so they go by the timeline's pages of lanes. */
static bool are_kin(const ed_curve *a, const ed_curve *b) {
    return a->owner->lane / ED_MOST_LAYERS == b->owner->lane / ED_MOST_LAYERS &&
           json_equal(ed_tree_get(a->tree, "parameter"), ed_tree_get(b->tree, "parameter")) &&
           json_equal(ed_tree_get(a->tree, "target"), ed_tree_get(b->tree, "target"));
}

static ed_scale usual_scale(const char *target) {
    static const struct {
        const char *ending;
        double least, most;
    } ranges[] = {{"semitones", -12, 12}, {"pan", -1, 1},       {"gain_db", -24, 24}, {"threshold_db", -60, 0},
                  {"_db", 0, 24},         {"ratio", 1, 20},     {"ms", 1, 500},       {"decay_s", 0.1, 10},
                  {".q", 0.1, 10},        {"feedback", 0, 0.99}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges) && !g_str_has_prefix(target, "send:"); i++) {
        if (g_str_has_suffix(target, ranges[i].ending)) {
            return (ed_scale){ED_EVEN, ranges[i].least, ranges[i].most, NULL};
        }
    }
    return ed_target_is_frequency(target) ? (ed_scale){ED_OCTAVES, 10, 20000, NULL} : (ed_scale){ED_EVEN, 0, 1, NULL};
}

static void widen(ed_scale *scale, double value) {
    if (scale->taper == ED_EVEN) {
        scale->least = fmin(scale->least, value);
        scale->most = fmax(scale->most, value);
    }
}

static axes axes_of(const graph *view, const ed_curves *curves, const ed_curve *curve) {
    if (view->is_held) {
        return view->held;
    }
    ed_parameter parameter = ed_parameter_named(view->focus->model, ed_tree_text(curve->tree, "parameter"));
    axes frame = {{ED_EVEN, parameter.least, parameter.most, NULL},
                  usual_scale(ed_tree_text(curve->tree, "target")),
                  MAX(gtk_widget_get_width(view->area) - ED_GRAPH_LEFT - ED_GRAPH_RIGHT, 1),
                  MAX(gtk_widget_get_height(view->area) - ED_GRAPH_TOP - ED_GRAPH_BOTTOM, 1)};
    for (guint i = 0; i < curves->all->len; i++) {
        const ed_curve *other = curves->all->pdata[i];
        for (size_t point = 0; are_kin(curve, other) && point < ed_tree_count(other->tree, "points"); point++) {
            widen(&frame.across, coordinate(other->tree, point, 0));
            widen(&frame.up, coordinate(other->tree, point, 1));
        }
    }
    return frame;
}

static double x_of(const axes *frame, double value) {
    return ED_GRAPH_LEFT + frame->width * ed_scale_share(&frame->across, value);
}

static double y_of(const axes *frame, double value) {
    return ED_GRAPH_TOP + frame->height * (1 - ed_scale_share(&frame->up, value));
}

/* A round step that leaves about `count` of them. */
static double tick_step(const ed_scale *scale, double count) {
    double rough = fmax(scale->most - scale->least, 1e-9) / fmax(count, 1);
    double power = pow(10, floor(log10(rough)));
    return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

static void draw_tick(const graph *view, cairo_t *cairo, const axes *frame, bool across, double value,
                      const char *word) {
    g_autofree char *text = word ? g_strdup(word) : g_strdup_printf("%g", ed_round_figures(value, 6));
    double at = round(across ? x_of(frame, value) : y_of(frame, value));
    ed_paint_ink(cairo, view->area, 0.09);
    if (across) {
        cairo_rectangle(cairo, at, ED_GRAPH_TOP, 1, frame->height);
    } else {
        cairo_rectangle(cairo, ED_GRAPH_LEFT, at, frame->width, 1);
    }
    cairo_fill(cairo);
    ed_paint_ink(cairo, view->area, 0.55);
    ed_paint_text(cairo, view->area, text, across ? at : ED_GRAPH_LEFT - 8,
                  across ? ED_GRAPH_TOP + frame->height + 13 : at,
                  across && at < ED_GRAPH_LEFT + frame->width - 10 ? 0.5
                  : across                                         ? 0.7
                                                                   : 1);
}

static void draw_grid(const graph *view, cairo_t *cairo, const axes *frame, const json_t *labels) {
    double step = fmax(tick_step(&frame->across, frame->width / 80), labels ? 1 : 0);
    for (long i = lround(ceil(frame->across.least / step)); (double)i * step <= frame->across.most + step / 1e6; i++) {
        const char *label = json_string_value(json_array_get(labels, (size_t)lround((double)i * step)));
        draw_tick(view, cairo, frame, true, (double)i * step, label);
    }
    for (int power = 2; frame->up.taper == ED_OCTAVES && power <= 4; power++) {
        draw_tick(view, cairo, frame, false, pow(10, power), power == 2 ? "100" : power == 3 ? "1k" : "10k");
    }
    step = tick_step(&frame->up, frame->height / 30);
    for (long i = lround(ceil(frame->up.least / step));
         frame->up.taper == ED_EVEN && (double)i * step <= frame->up.most + step / 1e6; i++) {
        draw_tick(view, cairo, frame, false, (double)i * step, NULL);
    }
}

static void trace(cairo_t *cairo, const axes *frame, const json_t *curve) {
    size_t point = 0;
    for (int x = 0; x < frame->width + STEP_PIXELS; x += STEP_PIXELS) {
        double at = frame->across.least + (frame->across.most - frame->across.least) * fmin(x / frame->width, 1);
        for (; point < ed_tree_count(curve, "points") && coordinate(curve, point, 0) <= at; point++) {
            cairo_line_to(cairo, x_of(frame, coordinate(curve, point, 0)), y_of(frame, coordinate(curve, point, 1)));
        }
        cairo_line_to(cairo, x_of(frame, at), y_of(frame, ed_curve_value(curve, at)));
    }
}

static void paint_owner(const graph *view, cairo_t *cairo, const ed_curve *curve, double alpha) {
    if (curve->owner->lane < 0) {
        ed_paint_themed(cairo, view->area, "accent_color", alpha);
    } else {
        ed_paint_layer(cairo, (size_t)curve->owner->lane, alpha);
    }
}

static void disc(cairo_t *cairo, double x, double y, double radius) {
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
}

static void draw_curve(const graph *view, cairo_t *cairo, const axes *frame, const ed_curve *curve, bool in_focus) {
    cairo_move_to(cairo, ED_GRAPH_LEFT, y_of(frame, 0));
    trace(cairo, frame, curve->tree);
    cairo_line_to(cairo, ED_GRAPH_LEFT + frame->width, y_of(frame, 0));
    paint_owner(view, cairo, curve, in_focus ? 0.18 : 0.06);
    cairo_fill(cairo);
    paint_owner(view, cairo, curve, in_focus ? 1 : 0.55);
    cairo_set_line_width(cairo, in_focus ? 2.5 : 1.5);
    trace(cairo, frame, curve->tree);
    cairo_stroke(cairo);
    for (size_t i = 0; i < ed_tree_count(curve->tree, "points"); i++) {
        disc(cairo, x_of(frame, coordinate(curve->tree, i, 0)), y_of(frame, coordinate(curve->tree, i, 1)),
             !in_focus                 ? 3
             : i == view->focus->point ? 6.5
                                       : 4.5);
    }
    cairo_fill(cairo);
}

static char *describe_value(const char *target, double value) {
    if (strcmp(target, "gain") == 0 || g_str_has_prefix(target, "send:")) {
        return value > 0 ? g_strdup_printf("%.1f dB", round(200 * log10(value)) / 10 + 0.0) : g_strdup("silent");
    }
    const char *unit = ed_target_is_frequency(target) ? " Hz" : strcmp(target, "semitones") == 0 ? " st" : "";
    return g_strdup_printf("%g%s", ed_round_figures(value, 3), unit);
}

/* A ring rides on each curve, where the parameter stands now. */
static void draw_present(const graph *view, cairo_t *cairo, const axes *frame, const ed_curves *curves,
                         const ed_curve *curve) {
    const ed_model *model = view->focus->model;
    const char *name = ed_tree_text(curve->tree, "parameter");
    double now = ed_parameter_named(model, name).value;
    double x = round(x_of(frame, now));
    ed_paint_ink(cairo, view->area, 0.7);
    cairo_rectangle(cairo, x, ED_GRAPH_TOP, 1, frame->height);
    cairo_fill(cairo);
    for (guint i = 0; i < curves->all->len; i++) {
        const ed_curve *other = curves->all->pdata[i];
        if (are_kin(curve, other)) {
            disc(cairo, x + 0.5, y_of(frame, ed_curve_value(other->tree, now)), other == curve ? 8.5 : 4);
        }
    }
    cairo_set_line_width(cairo, 1.5);
    cairo_stroke(cairo);
    double value = ed_curve_value(curve->tree, now);
    g_autofree char *text = describe_value(ed_tree_text(curve->tree, "target"), value);
    bool is_right = x > ED_GRAPH_LEFT + frame->width / 2;
    double y = y_of(frame, value);
    ed_paint_tag(cairo, view->area, text, x + (is_right ? -18 : 18), y + (y > ED_GRAPH_TOP + 30 ? -16 : 18), is_right);
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer state) {
    graph *view = state;
    g_auto(ed_curves) curves = ed_curves_in_focus(view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus->path);
    ed_paint_ink(cairo, view->area, gtk_widget_has_visible_focus(view->area) ? 0.08 : 0.04);
    ed_paint_rounded(cairo, 0, 0, width, height, 8);
    cairo_fill(cairo);
    if (!curve) {
        return;
    }
    axes frame = axes_of(view, &curves, curve);
    draw_grid(view, cairo, &frame,
              ed_parameter_named(view->focus->model, ed_tree_text(curve->tree, "parameter")).labels);
    for (guint i = 0; i < curves.all->len; i++) {
        if (curves.all->pdata[i] != curve && are_kin(curve, curves.all->pdata[i])) {
            draw_curve(view, cairo, &frame, curves.all->pdata[i], false);
        }
    }
    draw_curve(view, cairo, &frame, curve, true);
    draw_present(view, cairo, &frame, &curves, curve);
}

/* Takes the points. */
static void set_points(const ed_curve_focus *focus, const ed_curves *curves, json_t *points) {
    g_autofree char *id = g_strdup(curves->id);
    g_autofree char *field = ed_path_join(focus->path, "points");
    ED_ACT(focus->model, ED_SET, .id = id, .set = {field, points, true});
    json_decref(points);
}

void ed_move_point(const ed_curve_focus *focus, double x, double y) {
    g_auto(ed_curves) curves = ed_curves_in_focus(focus);
    const ed_curve *curve = ed_curves_find(&curves, focus->path);
    size_t count = curve ? ed_tree_count(curve->tree, "points") : 0;
    if (focus->point >= count) {
        return;
    }
    if ((focus->point > 0 && x <= coordinate(curve->tree, focus->point - 1, 0)) ||
        (focus->point + 1 < count && x >= coordinate(curve->tree, focus->point + 1, 0))) {
        x = coordinate(curve->tree, focus->point, 0);
    }
    json_t *points = json_deep_copy(ed_tree_get(curve->tree, "points"));
    json_array_set_new(points, focus->point, json_pack("[ff]", x, y));
    set_points(focus, &curves, points);
}

static double across_at(const graph *view, const axes *frame, const ed_curve *curve, double x) {
    double value = ed_scale_value(&frame->across, (x - ED_GRAPH_LEFT) / frame->width);
    return ed_parameter_named(view->focus->model, ed_tree_text(curve->tree, "parameter")).labels ? round(value) : value;
}

static double up_at(const axes *frame, double y) {
    return ed_scale_value(&frame->up, 1 - (y - ED_GRAPH_TOP) / frame->height);
}

static bool grab(graph *view, const axes *frame, const ed_curve *curve, double x, double y) {
    for (size_t i = 0; i < ed_tree_count(curve->tree, "points"); i++) {
        if (hypot(x - x_of(frame, coordinate(curve->tree, i, 0)), y - y_of(frame, coordinate(curve->tree, i, 1))) <=
            GRAB_PIXELS) {
            g_strlcpy(view->focus->path, curve->path, sizeof view->focus->path);
            view->focus->point = i;
            return true;
        }
    }
    return false;
}

static void add_point(graph *view, const ed_curves *curves, const ed_curve *curve, double x, double y) {
    json_t *points = json_deep_copy(ed_tree_get(curve->tree, "points"));
    size_t index = 0;
    while (index < json_array_size(points) && coordinate(curve->tree, index, 0) < x) {
        index++;
    }
    if (index < json_array_size(points) && coordinate(curve->tree, index, 0) == x) {
        json_array_remove(points, index);
    }
    if (json_array_size(points) < MOST_POINTS) {
        json_array_insert_new(points, index, json_pack("[ff]", x, y));
        view->focus->point = index;
    }
    set_points(view->focus, curves, points);
}

static void remove_point(graph *view, const ed_curves *curves) {
    json_t *points = json_deep_copy(ed_tree_get(ed_curves_find(curves, view->focus->path)->tree, "points"));
    if (json_array_size(points) > 1) {
        json_array_remove(points, view->focus->point);
    }
    view->focus->point -= view->focus->point > 0;
    set_points(view->focus, curves, points);
}

static void on_press(GtkGestureSingle *drag, double x, double y, graph *view) {
    ED_ACT(view->focus->model, ED_END_GESTURE);
    g_auto(ed_curves) curves = ed_curves_in_focus(view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus->path);
    if (!curve) {
        return;
    }
    axes frame = axes_of(view, &curves, curve);
    bool has_point = grab(view, &frame, curve, x, y);
    for (guint i = 0; i < curves.all->len && !has_point; i++) {
        has_point = are_kin(curve, curves.all->pdata[i]) && grab(view, &frame, curves.all->pdata[i], x, y);
    }
    view->held = frame;
    view->is_held = gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_PRIMARY;
    if (!view->is_held && has_point) {
        remove_point(view, &curves);
    } else if (view->is_held && !has_point) {
        add_point(view, &curves, curve, across_at(view, &frame, curve, x), up_at(&frame, y));
    }
    gtk_widget_grab_focus(view->area);
    view->focus->moved(view->focus->user);
}

static void on_drag(GtkGestureDrag *drag, double dx, double dy, graph *view) {
    g_auto(ed_curves) curves = ed_curves_in_focus(view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus->path);
    double x = 0;
    double y = 0;
    if (curve && view->is_held && (dx != 0 || dy != 0) && gtk_gesture_drag_get_start_point(drag, &x, &y)) {
        ed_move_point(view->focus, across_at(view, &view->held, curve, x + dx), up_at(&view->held, y + dy));
    }
}

static void on_release(graph *view) {
    view->is_held = false;
    ED_ACT(view->focus->model, ED_END_GESTURE);
    gtk_widget_queue_draw(view->area);
}

/* Only the coordinate that the key is for changes, so the other is not rounded. */
static void nudge(graph *view, const axes *frame, const ed_curve *curve, int right, int up) {
    double x = coordinate(curve->tree, view->focus->point, 0);
    double y = coordinate(curve->tree, view->focus->point, 1);
    ed_move_point(view->focus, right ? across_at(view, frame, curve, x_of(frame, x) + right * frame->width / 50) : x,
                  up ? up_at(frame, y_of(frame, y) - up * frame->height / 50) : y);
}

static gboolean on_key(graph *view, guint key, G_GNUC_UNUSED guint code, GdkModifierType modifiers) {
    g_auto(ed_curves) curves = ed_curves_in_focus(view->focus);
    const ed_curve *curve = ed_curves_find(&curves, view->focus->path);
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (!curve || (!right && !up && key != GDK_KEY_Delete && key != GDK_KEY_Insert)) {
        return FALSE;
    }
    axes frame = axes_of(view, &curves, curve);
    double now = ed_parameter_named(view->focus->model, ed_tree_text(curve->tree, "parameter")).value;
    if (key == GDK_KEY_Delete) {
        remove_point(view, &curves);
    } else if (key == GDK_KEY_Insert) {
        add_point(view, &curves, curve, now, ed_round_figures(ed_curve_value(curve->tree, now), 4));
    } else if (up || modifiers & GDK_SHIFT_MASK) {
        nudge(view, &frame, curve, right, up);
    } else {
        view->focus->point = (size_t)MAX((long)view->focus->point + right, 0);
    }
    view->focus->moved(view->focus->user);
    return TRUE;
}

GtkWidget *ed_graph_new(ed_curve_focus *focus) {
    GtkWidget *area = ed_named(ed_expanding(ed_canvas(200, 150, NULL, NULL)), "Curve",
                               "Drag a point. Click to add one, and right-click to remove one");
    graph *view = ed_state_new(area, sizeof *view);
    *view = (graph){.focus = focus, .area = area};
    g_object_set(area, "focusable", TRUE, "vexpand", TRUE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    GtkGesture *drag = g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), view);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_release), view);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), view);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(area, keys);
    return area;
}
