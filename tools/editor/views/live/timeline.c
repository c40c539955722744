/* The last minutes of a game: its music, its level, its voices, and a mark wherever a sound was not heard. */
#include "link/tables.h"
#include "views/live/live.h"
#include "views/paint.h"

#include <math.h>

enum { LEFT = 84, RIGHT = 12, MUSIC = 4, LEVEL = 30, VOICES = 110, UNHEARD = 170, RULER = 190, HEIGHT = 210 };
enum { LEAST_SECONDS = 30, FLOOR_DECIBELS = -60, GAP = 4 };

typedef struct timeline {
    ed_model *model;
    GtkWidget *area;
    double begin, pixels_a_second, drag_from;
} timeline;

static const link_moment *moment_at(const link_history *history, guint index) {
    return &g_array_index(history->moments, link_moment, index);
}

static double x_of(const timeline *view, double time) {
    return LEFT + (time - view->begin) * view->pixels_a_second;
}

static void draw_music(const timeline *view, cairo_t *cairo, const link_history *history) {
    for (guint first = 0, next = 0; first < history->moments->len; first = next) {
        const char *name = moment_at(history, first)->music;
        while (next < history->moments->len && moment_at(history, next)->music == name) {
            next++;
        }
        double left = x_of(view, moment_at(history, first)->time);
        double right = x_of(view, moment_at(history, MIN(next, history->moments->len - 1))->time);
        cairo_save(cairo);
        ed_paint_rounded(cairo, left, MUSIC, fmax(right - left - 1, 0), LEVEL - MUSIC - GAP, 3);
        cairo_clip(cairo);
        ed_paint_layer(cairo, g_str_hash(name), *name ? 0.3 : 0);
        cairo_paint(cairo);
        ed_paint_ink(cairo, view->area, 0.9);
        ed_paint_text(cairo, view->area, strrchr(name, '/') ? strrchr(name, '/') + 1 : name, left + 5,
                      (MUSIC + LEVEL - GAP) / 2.0, 0);
        cairo_restore(cairo);
    }
}

static double level_of(const link_moment *moment) {
    return moment->peak > 0 ? CLAMP(1 - 20 * log10(moment->peak) / FLOOR_DECIBELS, 0, 1) : 0;
}

static double all_voices_of(const link_moment *moment) {
    return moment->audible + moment->virtual;
}

static double audible_of(const link_moment *moment) {
    return moment->audible;
}

static double unheard_of(const link_moment *moment) {
    return moment->unheard > 0;
}

/* Whole pixels, each as high as the most that falls on it, are quick to fill without a graphics card. */
static void fill_columns(const timeline *view, cairo_t *cairo, double (*value)(const link_moment *), double bottom,
                         double scale) {
    const link_history *history = view->model->live->history;
    double left = LEFT - 1;
    double most = 0;
    for (guint i = 0; i < history->moments->len; i++) {
        double right = round(x_of(view, moment_at(history, i)->time));
        most = fmax(most, value(moment_at(history, i)));
        if (right > left) {
            cairo_rectangle(cairo, left, bottom, right - left, -round(most * scale));
            left = right;
            most = 0;
        }
    }
    cairo_fill(cairo);
}

static void draw_voices(const timeline *view, cairo_t *cairo, const link_history *history) {
    double most = 8;
    for (guint i = 0; i < history->moments->len; i++) {
        most = fmax(most, all_voices_of(moment_at(history, i)));
    }
    ed_paint_ink(cairo, view->area, 0.2);
    fill_columns(view, cairo, all_voices_of, UNHEARD - GAP, (UNHEARD - GAP - VOICES) / most);
    ed_paint_layer(cairo, 0, 0.8);
    fill_columns(view, cairo, audible_of, UNHEARD - GAP, (UNHEARD - GAP - VOICES) / most);
}

static void draw_frame(const timeline *view, cairo_t *cairo, int width) {
    static const struct {
        const char *name;
        int top;
    } lanes[] = {{"Music", MUSIC}, {"Level", LEVEL}, {"Voices", VOICES}, {"Not heard", UNHEARD}, {NULL, RULER}};
    for (size_t i = 0; lanes[i].name; i++) {
        ed_paint_ink(cairo, view->area, 0.05);
        cairo_rectangle(cairo, LEFT, lanes[i].top, width - LEFT - RIGHT, lanes[i + 1].top - lanes[i].top - GAP);
        cairo_fill(cairo);
        ed_paint_ink(cairo, view->area, 0.6);
        ed_paint_text(cairo, view->area, lanes[i].name, LEFT - 8, (lanes[i].top + lanes[i + 1].top - GAP) / 2.0, 1);
    }
    int step = view->pixels_a_second > 10 ? 5 : 30;
    for (int tick = 0; tick <= LINK_HISTORY_SECONDS / step; tick++) {
        double time = (ceil(view->begin / step) + tick) * step;
        g_autofree char *text = link_describe_time(time);
        if (x_of(view, time) < width - 2 * RIGHT) {
            ed_paint_text(cairo, view->area, text, x_of(view, time), (RULER + HEIGHT - GAP) / 2.0, 0.5);
        }
    }
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height,
                 gpointer state) {
    timeline *view = state;
    const ed_live *live = view->model->live;
    if (!live->history) {
        return;
    }
    /* It widens in steps, so that a mark stays where the eye has found it. */
    view->begin = link_history_begin(live->history);
    double span = ceil((link_history_end(live->history) - view->begin) / LEAST_SECONDS) * LEAST_SECONDS;
    view->pixels_a_second = MAX(width - LEFT - RIGHT, 1) / CLAMP(span, LEAST_SECONDS, LINK_HISTORY_SECONDS);
    draw_frame(view, cairo, width);
    draw_music(view, cairo, live->history);
    ed_paint_layer(cairo, 1, 0.75);
    fill_columns(view, cairo, level_of, VOICES - GAP, VOICES - GAP - LEVEL);
    draw_voices(view, cairo, live->history);
    ed_paint_themed(cairo, view->area, "error_color", 1);
    fill_columns(view, cairo, unheard_of, RULER - GAP, RULER - GAP - UNHEARD);
    if (isfinite(live->moment)) {
        ed_paint_ink(cairo, view->area, 0.9);
        cairo_rectangle(cairo, round(x_of(view, live->moment)) - 1, 0, 2, RULER);
        cairo_fill(cairo);
    }
}

/* Past the newest report it follows the game again. */
static void show_time(const timeline *view, double time) {
    const link_history *history = view->model->live->history;
    if (history) {
        ED_ACT(view->model, ED_SHOW_MOMENT,
               .amount = time > link_history_end(history) ? INFINITY : fmax(time, link_history_begin(history)));
    }
}

static void on_drag(timeline *view, double offset) {
    show_time(view, view->begin + (view->drag_from + offset - LEFT) / view->pixels_a_second);
}

static void on_press(timeline *view, double x) {
    view->drag_from = x;
    gtk_widget_grab_focus(view->area);
    on_drag(view, 0);
}

static gboolean on_key(timeline *view, guint key) {
    const ed_live *live = view->model->live;
    double time = live->history ? fmin(live->moment, link_history_end(live->history)) : 0;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
        show_time(view, time + (key == GDK_KEY_Left ? -0.5 : 0.5));
    } else if (key == GDK_KEY_Home || key == GDK_KEY_End) {
        show_time(view, key == GDK_KEY_Home ? 0 : INFINITY);
    } else {
        return FALSE;
    }
    return TRUE;
}

GtkWidget *ed_live_timeline_new(ed_model *model) {
    GtkWidget *root = ED_COLUMN(0, NULL, NULL);
    timeline *view = ed_state_new(root, sizeof *view);
    *view = (timeline){.model = model, .area = ed_canvas(0, HEIGHT, draw, view), .pixels_a_second = 1};
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_press), view);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), view);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), view);
    gtk_widget_add_controller(view->area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(view->area, keys);
    gtk_widget_set_focusable(view->area, TRUE);
    ed_append(root, ed_named(view->area, "Timeline", NULL));
    return root;
}
