/* Pictures of effects: the filters' curve over the bus's spectrum, a compressor's law beside its reduction over time,
 * and the decay of a reverb or a delay. */
#include "model/live.h"
#include "views/mixer/mixer.h"

#include <math.h>

enum { WIDTH = 340, HEIGHT = 112, HISTORY = 128, MOST_BANDS = 16, DECIBELS = 24, FLOOR = -60 };

static const ed_scale FREQUENCIES = {ED_OCTAVES, 20, 20000, NULL};

typedef struct plot {
    ed_model *model;
    size_t effect;
    GtkWidget *area;
    void (*draw)(const struct plot *view, cairo_t *cairo, double width, double height);
    float history[HISTORY]; /* of the reduction, oldest first */
    bool was_sounding;
} plot;

static char *path_of(const plot *view, size_t effect) {
    return g_strdup_printf("buses[%zu].effects[%zu]", ed_shown_bus(view->model), effect);
}

static double number_of(const plot *view, const char *key) {
    g_autofree char *field =
        g_strdup_printf("buses[%zu].effects[%zu].%s", ed_shown_bus(view->model), view->effect, key);
    return ed_mixed_value(view->model, field);
}

static const char *bus_name(const plot *view) {
    return ed_tree_text(json_array_get(ed_buses(view->model), ed_shown_bus(view->model)), "name");
}

static void rule(const plot *view, cairo_t *cairo, cairo_rectangle_t line, const char *label) {
    ed_paint_ink(cairo, view->area, 0.1);
    cairo_rectangle(cairo, round(line.x), round(line.y), line.width, line.height);
    cairo_fill(cairo);
    ed_paint_ink(cairo, view->area, 0.5);
    ed_paint_text(cairo, view->area, label, line.x + 4, line.y + line.height - 8, 0);
}

static double y_of_gain(double decibels, double height) {
    return height / 2 * (1 - CLAMP(decibels, -2 * DECIBELS, 2 * DECIBELS) / DECIBELS * 0.9);
}

static void trace_bands(cairo_t *cairo, const ed_band *bands, size_t count, double width, double height) {
    for (int x = 0; x <= (int)width; x += 2) {
        double decibels = 0;
        for (size_t i = 0; i < count; i++) {
            decibels += ed_band_response(&bands[i], FREQUENCIES.least * pow(1000, x / width));
        }
        cairo_line_to(cairo, x, y_of_gain(decibels, height));
    }
}

static void draw_spectrum(const plot *view, cairo_t *cairo, double width, double height) {
    const ed_status *status = ed_live_is_heard(view->model) ? NULL : view->model->audition.status;
    cairo_move_to(cairo, 0, height);
    for (size_t i = 0; status && i < ED_SPECTRUM_BANDS; i++) {
        double share = 1 + 20 * log10(fmax(status->spectrum[i], 1e-4)) / 80;
        cairo_line_to(cairo, width * ((double)i + 0.5) / ED_SPECTRUM_BANDS, height * (1 - share));
    }
    cairo_line_to(cairo, width, height);
    ed_paint_ink(cairo, view->area, 0.13);
    cairo_fill(cairo);
}

/* This band is filled in, and the line is that of all the bus's bands together. */
static void draw_filter(const plot *view, cairo_t *cairo, double width, double height) {
    ed_band bands[MOST_BANDS];
    for (size_t i = 0; i < MOST_BANDS; i++) {
        g_autofree char *path = path_of(view, i);
        bands[i] = ed_band_at(view->model, path);
    }
    const ed_band *own = &bands[view->effect];
    draw_spectrum(view, cairo, width, height);
    static const char *const labels[] = {"100", "1k", "10k"};
    for (int i = 0; i < 3; i++) {
        rule(view, cairo, (cairo_rectangle_t){width * ed_scale_share(&FREQUENCIES, pow(10, i + 2)), 0, 1, height},
             labels[i]);
    }
    rule(view, cairo, (cairo_rectangle_t){0, y_of_gain(12, height), width, 1}, "+12");
    rule(view, cairo, (cairo_rectangle_t){0, y_of_gain(-12, height), width, 1}, "-12");
    cairo_move_to(cairo, 0, height / 2);
    trace_bands(cairo, own, 1, width, height);
    cairo_line_to(cairo, width, height / 2);
    ed_paint_layer(cairo, 0, 0.22);
    cairo_fill(cairo);
    trace_bands(cairo, bands, MOST_BANDS, width, height);
    ed_paint_layer(cairo, 0, 1);
    cairo_stroke(cairo);
    cairo_arc(cairo, width * ed_scale_share(&FREQUENCIES, own->hz), y_of_gain(own->gain_db, height), 5, 0, 2 * G_PI);
    cairo_fill(cairo);
}

static void draw_law(const plot *view, cairo_t *cairo, double side) {
    double threshold = number_of(view, "threshold_db");
    double knee = fmax(number_of(view, "knee_db"), 1e-6);
    double share = 1 - 1 / fmax(number_of(view, "ratio"), 1);
    cairo_move_to(cairo, 0, side);
    cairo_line_to(cairo, side, 0);
    ed_paint_ink(cairo, view->area, 0.12);
    cairo_stroke(cairo);
    for (int level = FLOOR; level <= 0; level++) {
        double into_knee = fmax(level - threshold + knee / 2, 0);
        double within = fmin(into_knee, knee);
        double reduction = share * (within * within / (2 * knee) + into_knee - within);
        cairo_line_to(cairo, side * (1 - (double)level / FLOOR), side * (level - reduction) / FLOOR);
    }
    ed_paint_layer(cairo, 0, 1);
    cairo_stroke(cairo);
}

static void draw_compressor(const plot *view, cairo_t *cairo, double width, double height) {
    double side = fmin(height, width / 2);
    draw_law(view, cairo, side);
    rule(view, cairo, (cairo_rectangle_t){side, 0, 1, height}, "");
    cairo_move_to(cairo, side, 0);
    for (int i = 0; i < HISTORY; i++) {
        cairo_line_to(cairo, side + (width - side) * i / (HISTORY - 1), height * view->history[i] / DECIBELS);
    }
    cairo_line_to(cairo, width, 0);
    ed_paint_themed(cairo, view->area, "orange_3", 0.55);
    cairo_fill(cairo);
    rule(view, cairo, (cairo_rectangle_t){side, height / 4, width, 1}, "-6");
    rule(view, cairo, (cairo_rectangle_t){side, height / 2, width, 1}, "-12");
    g_autofree char *text = g_strdup_printf("Reduction %.1f dB", view->history[HISTORY - 1]);
    ed_paint_ink(cairo, view->area, 0.8);
    ed_paint_text(cairo, view->area, text, width - 8, height - 12, 1);
}

/* Returns the pixels in a second. */
static double draw_seconds(const plot *view, cairo_t *cairo, double needed, double width, double height) {
    double step = exp2(ceil(log2(fmax(needed, 0.1) / 4)));
    for (int i = 1; i < 4; i++) {
        g_autofree char *label = g_strdup_printf("%.3g s", i * step);
        rule(view, cairo, (cairo_rectangle_t){width * i / 4, 0, 1, height}, label);
    }
    return width / 4 / step;
}

/* From full level at the top to 60 dB below it. */
static void draw_reverb(const plot *view, cairo_t *cairo, double width, double height) {
    double start = number_of(view, "predelay_ms") / 1000;
    double end = start + number_of(view, "decay_s");
    double scale = draw_seconds(view, cairo, end, width, height);
    cairo_move_to(cairo, start * scale, height);
    cairo_line_to(cairo, start * scale, 8);
    cairo_line_to(cairo, end * scale, height);
    ed_paint_layer(cairo, 0, 0.22);
    cairo_fill_preserve(cairo);
    ed_paint_layer(cairo, 0, 1);
    cairo_stroke(cairo);
}

static void draw_delay(const plot *view, cairo_t *cairo, double width, double height) {
    double step = fmax(number_of(view, "ms"), 1) / 1000;
    double fall = -20 * log10(CLAMP(number_of(view, "feedback"), 1e-3, 0.99));
    int count = (int)fmin(ceil(-FLOOR / fall), 40);
    double scale = draw_seconds(view, cairo, step * (count + 0.5), width, height);
    for (int i = 0; i < count; i++) {
        double length = (height - 28) * (1 - i * fall / -FLOOR); /* the seconds are written under them */
        cairo_rectangle(cairo, round(step * (i + 1) * scale) - 1, height - 20 - length, 3, length);
    }
    ed_paint_layer(cairo, 0, 1);
    cairo_fill(cairo);
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer state) {
    plot *view = state;
    ed_paint_rounded(cairo, 0, 0, width, height, 6);
    cairo_clip(cairo);
    ed_paint_ink(cairo, view->area, 0.05);
    cairo_paint(cairo);
    view->draw(view, cairo, width, height);
}

void ed_plot_show_levels(GtkWidget *area) {
    plot *view = g_object_get_data(G_OBJECT(area), "state");
    const segue_bus_info *heard = ed_heard_bus(view->model, bus_name(view));
    memmove(view->history, view->history + 1, sizeof view->history - sizeof *view->history);
    view->history[HISTORY - 1] = (float)ed_heard_reduction(view->model, bus_name(view), view->effect);
    bool is_sounding = (heard && heard->peak > 0) || view->history[HISTORY - 1] > 0;
    if ((is_sounding || view->was_sounding) && (view->draw == draw_filter || view->draw == draw_compressor)) {
        gtk_widget_queue_draw(area);
    }
    view->was_sounding = is_sounding;
}

static void on_drag(GtkGestureDrag *drag, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy, plot *view) {
    double x = 0;
    double y = 0;
    gtk_gesture_get_point(GTK_GESTURE(drag), gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &x, &y);
    double decibels = (1 - 2 * y / gtk_widget_get_height(view->area)) / 0.9 * DECIBELS;
    ED_ACT(view->model, ED_MOVE_BAND,
           .band = {view->effect, ed_scale_value(&FREQUENCIES, x / gtk_widget_get_width(view->area)),
                    round(CLAMP(decibels, -DECIBELS, DECIBELS) * 2) / 2 + 0.0});
}

static void on_drag_end(plot *view) {
    ED_ACT(view->model, ED_END_GESTURE);
}

GtkWidget *ed_plot_new(ed_model *model, size_t effect) {
    static const struct {
        const char *key, *name;
        void (*draw)(const plot *view, cairo_t *cairo, double width, double height);
    } kinds[] = {{"hz", "Filter curve", draw_filter},
                 {"ratio", "Reduction", draw_compressor},
                 {"decay_s", "Decay", draw_reverb},
                 {"feedback", "Echoes", draw_delay}};
    g_autofree char *path = path_of(&(plot){.model = model}, effect);
    const json_t *definition = ed_tree_get(ed_model_whole(model, model->profile), path);
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) && !json_object_get(definition, kinds[kind].key)) {
        kind++;
    }
    if (kind == G_N_ELEMENTS(kinds)) {
        return NULL;
    }
    GtkWidget *area = ed_named(ed_canvas(WIDTH, HEIGHT, NULL, NULL), kinds[kind].name, NULL);
    plot *view = ed_state_new(area, sizeof *view);
    *view = (plot){.model = model, .effect = effect, .area = area, .draw = kinds[kind].draw};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    if (view->draw == draw_filter) {
        GtkGesture *drag = gtk_gesture_drag_new();
        g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), view);
        g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
        g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), view);
        gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
        gtk_widget_set_cursor_from_name(area, "crosshair");
    }
    return area;
}
