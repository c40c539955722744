#include "views/cue/landing.h"

#include "model/timeline.h"
#include "views/bound.h"
#include "views/paint.h"

#include <math.h>

enum { HEIGHT = 76, PICKUP_STEPS = 4, MOST_PICKUP_BEATS = 64, LEAST_BEAT_PIXELS = 6 };

static char *pickup_field(const ed_model *model) {
    return g_strdup_printf("stingers[%zu].pickup_beats", ed_shown_stinger(model));
}

/* At the shown section's first tempo; 0 until the audio has been read. */
static double pixels_a_beat(const ed_model *model, const ed_row *row, int width) {
    double rate = ed_tree_number(ed_model_whole(model, ed_model_find(model, row->name)), "rate");
    double beat = authoring_first_position(ed_model_whole(model, model->current), ed_shown_section(model)).seconds;
    return row->source && row->end > row->begin
               ? beat * rate * row->source->audio.rate / (row->end - row->begin) * (width - 2 * ED_LANDING_MARGIN)
               : 0;
}

static void draw_peaks(cairo_t *cairo, const ed_row *row, int width, int height) {
    const ed_peaks *peaks = row->source->peaks;
    double frames = (row->end - row->begin) / (width - 2 * ED_LANDING_MARGIN);
    double scale = (height / 2.0 - 6) / CLAMP(peaks->peak, 0.125, 1) / INT16_MAX;
    for (int x = 0; x < width - 2 * ED_LANDING_MARGIN; x++) {
        ed_range range =
            ed_peaks_range(peaks, 0, (uint64_t)(row->begin + x * frames), (uint64_t)(row->begin + (x + 1) * frames));
        if (range.low <= range.high) {
            cairo_rectangle(cairo, ED_LANDING_MARGIN + x, height / 2.0 - range.high * scale - 0.5, 1,
                            (range.high - range.low) * scale + 1);
        }
    }
    cairo_fill(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer user) {
    const ed_model *model = user;
    ed_row row = ed_stinger_row(model);
    double beat = pixels_a_beat(model, &row, width);
    g_autofree char *field = pickup_field(model);
    double lands = ED_LANDING_MARGIN + beat * fmax(ed_tree_number(ed_model_whole(model, model->current), field), 0);
    ed_paint_ink(cairo, GTK_WIDGET(area), 0.04);
    ed_paint_rounded(cairo, 0, 0, width, height, 8);
    cairo_fill(cairo);
    if (beat <= 0 || !row.source->peaks) {
        return;
    }
    ed_paint_ink(cairo, GTK_WIDGET(area), 0.12);
    for (int count = 0; beat >= LEAST_BEAT_PIXELS && fmod(lands, beat) + count * beat < width; count++) {
        cairo_rectangle(cairo, round(fmod(lands, beat) + count * beat), 0, 1, height);
    }
    cairo_fill(cairo);
    ed_paint_layer(cairo, 3, 0.9);
    draw_peaks(cairo, &row, width, height);
    lands = round(fmin(lands, width));
    ed_paint_themed(cairo, GTK_WIDGET(area), "green_4", 0.2);
    cairo_rectangle(cairo, ED_LANDING_MARGIN, 0, lands - ED_LANDING_MARGIN, height);
    cairo_fill(cairo);
    ed_paint_themed(cairo, GTK_WIDGET(area), "green_4", 1);
    cairo_rectangle(cairo, lands - 1, 0, 3, height);
    cairo_fill(cairo);
    bool is_late = lands > width / 2.0;
    ed_paint_tag(cairo, GTK_WIDGET(area), "Lands here", lands + (is_late ? -10 : 11), 12, is_late);
}

static void on_drag(GtkGestureDrag *drag, double dx, G_GNUC_UNUSED double dy, ed_model *model) {
    ed_row row = ed_stinger_row(model);
    double beat =
        pixels_a_beat(model, &row, gtk_widget_get_width(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag))));
    double x = 0;
    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    if (beat > 0) {
        double beats = round((x + dx - ED_LANDING_MARGIN) / beat * PICKUP_STEPS) / PICKUP_STEPS;
        g_autoptr(json_t) value = json_real(CLAMP(beats, 0, MOST_PICKUP_BEATS) + 0.0);
        g_autofree char *field = pickup_field(model);
        ED_ACT(model, ED_SET, .id = model->current->id, .set = {field, value, true});
    }
}

static void end_gesture(ed_model *model) {
    ED_ACT(model, ED_END_GESTURE);
}

static void redraw(void *area) {
    gtk_widget_queue_draw(area);
}

GtkWidget *ed_landing_new(ed_window *window) {
    GtkWidget *area = ed_canvas(200, HEIGHT, draw, window->model);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(end_gesture), window->model);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), window->model);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(area, "ew-resize");
    ed_watch_shown(window, area, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS | ED_CHANGED_PEAKS,
                   redraw, area);
    return ed_named(area, "Stinger waveform", "Drag to where it should meet the beat");
}
