/* What a game would say about the current document: a pad on which a point stands around the listener, how its
 * level falls with the distance, and the parameters that it follows. */
#include "model/curves.h"
#include "views/bound.h"
#include "views/paint.h"

#include <math.h>

enum { PAD_SIZE = 104, ROLLOFF_WIDTH = 120, PAD_RADIUS = PAD_SIZE / 2 - 6, TURN_DEGREES = 15, DISTANCE_STEPS = 20 };

typedef struct placer {
    ed_model *model;
    GtkWidget *root, *pad, *rolloff, *parameters;
} placer;

static double limit_of(const ed_model *model, const char *field) {
    return fmax(ed_tree_number(ed_model_whole(model, model->current), field), 0);
}

/* The point of silence is at the rim. The square root leaves room for what is near, where most changes. */
static double radius_of(const ed_model *model, double distance) {
    return PAD_RADIUS * sqrt(fmin(distance / fmax(limit_of(model, "spatial.max_distance"), 1e-3), 1));
}

static void disc(cairo_t *cairo, double x, double y, double radius) {
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    cairo_fill(cairo);
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer state) {
    placer *view = state;
    const ed_audition *audition = &view->model->audition;
    double radius = radius_of(view->model, audition->place.distance);
    cairo_translate(cairo, width / 2.0, height / 2.0);
    ed_paint_ink(cairo, view->pad, gtk_widget_has_visible_focus(view->pad) ? 0.16 : 0.06);
    disc(cairo, 0, 0, PAD_RADIUS + 5);
    ed_paint_themed(cairo, view->pad, "accent_bg_color", 0.2);
    disc(cairo, 0, 0, PAD_RADIUS);
    disc(cairo, 0, 0, radius_of(view->model, limit_of(view->model, "spatial.min_distance")));
    ed_paint_ink(cairo, view->pad, 0.7);
    cairo_move_to(cairo, 0, -6);
    cairo_line_to(cairo, 4, 4);
    cairo_line_to(cairo, -4, 4);
    cairo_fill(cairo);
    cairo_rotate(cairo, audition->place.direction * G_PI / 180);
    cairo_translate(cairo, 0, -radius);
    cairo_rotate(cairo, audition->angle * G_PI / 180);
    ed_paint_themed(cairo, view->pad, "accent_color", 0.35);
    cairo_move_to(cairo, 0, 0);
    cairo_arc(cairo, 0, 0, 16, G_PI_2 - 0.5, G_PI_2 + 0.5);
    cairo_fill(cairo);
    ed_paint_themed(cairo, view->pad, "accent_color", 1);
    disc(cairo, 0, 0, 5);
}

static void draw_rolloff(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer state) {
    enum { TOP = 22, FOOT = 18, SIDE = 4 };
    const ed_model *model = ((placer *)state)->model;
    const json_t *sound = ed_model_whole(model, model->current);
    double reach = fmax(limit_of(model, "spatial.max_distance"), 1e-3);
    double distance = fmin(model->audition.place.distance, reach);
    double gain = ed_gain_at_distance(sound, distance);
    double base = height - FOOT;
    for (int x = SIDE; x <= width - SIDE; x++) {
        cairo_line_to(cairo, x,
                      base - (base - TOP) * ed_gain_at_distance(sound, reach * (x - SIDE) / (width - 2 * SIDE)));
    }
    ed_paint_themed(cairo, GTK_WIDGET(area), "accent_color", 1);
    cairo_set_line_width(cairo, 1.5);
    cairo_stroke_preserve(cairo);
    cairo_line_to(cairo, SIDE, base);
    ed_paint_themed(cairo, GTK_WIDGET(area), "accent_bg_color", 0.2);
    cairo_fill(cairo);
    ed_paint_ink(cairo, GTK_WIDGET(area), 0.9);
    disc(cairo, SIDE + distance / reach * (width - 2 * SIDE), base - (base - TOP) * gain, 3.5);
    g_autofree char *level =
        gain > 0 ? g_strdup_printf("%.1f dB", round(200 * log10(gain)) / 10 + 0.0) : g_strdup("silent");
    g_autofree char *end = g_strdup_printf("%g", reach);
    ed_paint_text(cairo, GTK_WIDGET(area), level, width - SIDE, TOP / 2.0, 1);
    ed_paint_ink(cairo, GTK_WIDGET(area), 0.55);
    ed_paint_text(cairo, GTK_WIDGET(area), "rolloff", SIDE, TOP / 2.0, 0);
    ed_paint_text(cairo, GTK_WIDGET(area), "0", SIDE, height - FOOT / 2.0, 0);
    ed_paint_text(cairo, GTK_WIDGET(area), end, width - SIDE, height - FOOT / 2.0, 1);
}

static void place(ed_model *model, double radius, double degrees) {
    ed_scale scale = {ED_SQUARED, 0, limit_of(model, "spatial.max_distance"), NULL};
    ED_ACT(model, ED_PLACE, .place = {ed_scale_value(&scale, radius / PAD_RADIUS), remainder(degrees, 360)});
}

static void on_drag(GtkGestureDrag *drag, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy, placer *view) {
    double x = 0;
    double y = 0;
    gtk_gesture_get_point(GTK_GESTURE(drag), gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &x, &y);
    x -= gtk_widget_get_width(view->pad) / 2.0;
    y -= gtk_widget_get_height(view->pad) / 2.0;
    place(view->model, hypot(x, y), atan2(x, -y) * 180 / G_PI);
}

static gboolean on_key(placer *view, guint key) {
    ed_place now = view->model->audition.place;
    int turn = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int out = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (turn || out) {
        place(view->model, radius_of(view->model, now.distance) + (double)out * PAD_RADIUS / DISTANCE_STEPS,
              now.direction + turn * TURN_DEGREES);
    }
    return turn || out;
}

static bool is_point(const ed_model *model) {
    return strcmp(ed_tree_text(ed_model_whole(model, model->current), "spatial.mode"), "point") == 0;
}

static void collect(const ed_model *model, json_t *names) {
    if (is_point(model)) {
        json_object_set_new(names, "distance", json_true());
    }
    if (is_point(model) && limit_of(model, "spatial.doppler") > 0) {
        json_object_set_new(names, "speed", json_true());
    }
    ed_collect_parameters(model, ed_model_whole(model, model->current), names);
}

static void refresh(void *state) {
    placer *view = state;
    gtk_widget_set_visible(view->pad, is_point(view->model));
    gtk_widget_set_visible(view->root, gtk_widget_get_visible(view->parameters));
    gtk_widget_set_visible(view->rolloff, is_point(view->model));
    gtk_widget_queue_draw(view->pad);
    gtk_widget_queue_draw(view->rolloff);
}

GtkWidget *ed_placer_new(ed_window *window) {
    GtkWidget *root = ED_ROW(20, "live", NULL);
    placer *view = ed_state_new(root, sizeof *view);
    *view = (placer){window->model, root, ed_canvas(PAD_SIZE, PAD_SIZE, draw, view),
                     ed_canvas(ROLLOFF_WIDTH, PAD_SIZE, draw_rolloff, view), ed_parameters_new(window, collect)};
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), view);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), view);
    gtk_widget_add_controller(view->pad, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(view->pad, keys);
    gtk_widget_set_focusable(view->pad, TRUE);
    ed_append(root,
              ed_centred(ed_named(view->pad, "Position", "Drag the sound around the listener, to hear it from there")));
    ed_append(root, ed_centred(ed_named(view->rolloff, "Level by distance",
                                        "How its level falls with the distance, before any curve")));
    ed_append(root, view->parameters);
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
