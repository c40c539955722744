/* A meter for each bus: RMS solid, and the peak beyond it, which falls back slowly. Only so many are shown that the
 * problems under them stay in sight. */
#include "model/desk.h"
#include "views/paint.h"
#include "views/widgets.h"

#include <math.h>

enum { ROW_HEIGHT = 30, BAR_HEIGHT = 7, FLOOR_DECIBELS = -60, MOST_BUSES = 12 };

/* Of the scale, from one status to the next. */
static const double FALL = 0.02;

typedef struct meters {
    ed_model *model;
    GtkWidget *root, *area, *rest;
    double peaks[MOST_BUSES];
} meters;

static double share_of(float level) {
    return level > 0 ? fmax(1 - 20 * log10f(level) / FLOOR_DECIBELS, 0) : 0;
}

static guint count_buses(const ed_model *model) {
    return ed_heard_buses(model) ? MIN(ed_heard_buses(model)->len, MOST_BUSES) : 0;
}

static const segue_bus_info *bus_at(const ed_model *model, guint index) {
    return &g_array_index(ed_heard_buses(model), segue_bus_info, index);
}

static void draw_level(cairo_t *cairo, double y, int width, double share, double alpha) {
    cairo_pattern_t *scale = cairo_pattern_create_linear(0, 0, width, 0);
    cairo_pattern_add_color_stop_rgba(scale, 0.65, 0.18, 0.76, 0.49, alpha);
    cairo_pattern_add_color_stop_rgba(scale, 0.88, 0.96, 0.76, 0.07, alpha);
    cairo_pattern_add_color_stop_rgba(scale, 1, 0.93, 0.2, 0.23, alpha);
    cairo_set_source(cairo, scale);
    ed_paint_rounded(cairo, 0, y, fmin(share, 1) * width, BAR_HEIGHT, 2);
    cairo_fill(cairo);
    cairo_pattern_destroy(scale);
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height,
                 gpointer state) {
    meters *view = state;
    for (guint i = 0; i < count_buses(view->model); i++) {
        double top = i * ROW_HEIGHT;
        g_autofree char *peak =
            view->peaks[i] > 0 ? g_strdup_printf("%.0f dB", round((1 - view->peaks[i]) * FLOOR_DECIBELS) + 0.0) : NULL;
        ed_paint_ink(cairo, view->area, 1);
        ed_paint_text(cairo, view->area, bus_at(view->model, i)->name, 0, top + 8, 0);
        ed_paint_ink(cairo, view->area, 0.55);
        ed_paint_text(cairo, view->area,
                      bus_at(view->model, i)->volume == 0 ? "muted"
                      : peak                              ? peak
                                                          : "",
                      width, top + 8, 1);
        ed_paint_ink(cairo, view->area, 0.1);
        ed_paint_rounded(cairo, 0, top + 18, width, BAR_HEIGHT, 2);
        cairo_fill(cairo);
        draw_level(cairo, top + 18, width, view->peaks[i], 0.45);
        draw_level(cairo, top + 18, width, share_of(bus_at(view->model, i)->rms), 1);
    }
}

static void refresh(void *state) {
    meters *view = state;
    guint count = count_buses(view->model);
    for (guint i = 0; i < count; i++) {
        double share = share_of(bus_at(view->model, i)->peak);
        view->peaks[i] = share > 0 ? fmax(share, view->peaks[i] - FALL) : 0;
    }
    guint others = count > 0 ? ed_heard_buses(view->model)->len - count : 0;
    ed_print(view->rest, "and %u more in the mixer", others);
    gtk_widget_set_visible(view->rest, others > 0);
    gtk_widget_set_visible(view->root, count > 0);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(view->area), (int)count * ROW_HEIGHT);
    gtk_widget_queue_draw(view->area);
}

GtkWidget *ed_meters_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(6, NULL, ed_eyebrow("Buses"));
    meters *view = ed_state_new(root, sizeof *view);
    view->model = window->model;
    view->root = root;
    view->area = ed_named(ed_canvas(0, 0, draw, view), "Bus meters", "Each bus’s RMS and peak, from −60 to 0 dB");
    view->rest = ed_label("", "dim-label caption");
    ed_append(root, view->area);
    ed_append(root, view->rest);
    ed_window_watch(window, ED_CHANGED_STATUS, refresh, view);
    return root;
}
