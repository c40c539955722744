/* One bus in the mixer: its effects and sends, a fader beside its meter, and mute and solo. */
#include "views/mixer/mixer.h"

#include <math.h>

enum { MOST_SENDS = 4, KNOB_MARGIN = 9, BAR_WIDTH = 9, REDUCTION_WIDTH = 4, DEEPEST_REDUCTION = 24 };

/* Of the scale, from one status to the next. */
static const double FALL = 0.015;
static const ed_scale FADER = {.taper = ED_FADER};

typedef struct strip {
    ed_model *model;
    size_t bus;
    GtkWidget *root, *title, *inserts, *meter, *mute, *solo, *route;
    ed_amount *fader, *sends[MOST_SENDS];
    double peak, rms, reduction; /* as shares of the meter */
} strip;

static strip *strip_in(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), "state");
}

static json_t *bus_of(const strip *view) {
    return json_array_get(ed_buses(view->model), view->bus);
}

static const char *name_of(const strip *view) {
    return ed_tree_text(bus_of(view), "name");
}

void ed_show_mixed(ed_amount *amount, const char *name, const char *field) {
    ed_amount_bind(amount, name, NULL, field);
    ed_amount_show(amount, ed_mixed_value(amount->model, field));
    ed_set_style(amount->slider, "changed", ed_is_in_snapshot(amount->model, field));
    ed_set_style(amount->entry, "changed", ed_is_in_snapshot(amount->model, field));
}

static void draw_level(cairo_t *cairo, double length, double share, double alpha) {
    cairo_pattern_t *colours = cairo_pattern_create_linear(0, length, 0, 0);
    cairo_pattern_add_color_stop_rgba(colours, ed_scale_share(&FADER, 0.2), 0.18, 0.76, 0.49, alpha);
    cairo_pattern_add_color_stop_rgba(colours, ed_scale_share(&FADER, 0.7), 0.96, 0.76, 0.07, alpha);
    cairo_pattern_add_color_stop_rgba(colours, ed_scale_share(&FADER, 1.05), 0.93, 0.2, 0.23, alpha);
    cairo_set_source(cairo, colours);
    cairo_rectangle(cairo, 0, length * (1 - share), BAR_WIDTH, length * share);
    cairo_fill(cairo);
    cairo_pattern_destroy(colours);
}

/* The meter has the fader's scale, so one row of numbers serves both. */
static void draw_meter(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, G_GNUC_UNUSED int width, int height,
                       gpointer state) {
    strip *view = state;
    double length = height - 2 * KNOB_MARGIN;
    cairo_translate(cairo, 0, KNOB_MARGIN);
    ed_paint_ink(cairo, view->meter, 0.1);
    cairo_rectangle(cairo, 0, 0, BAR_WIDTH, length);
    cairo_fill(cairo);
    draw_level(cairo, length, view->peak, 0.45);
    draw_level(cairo, length, view->rms, 1);
    ed_paint_themed(cairo, view->meter, "orange_3", 1);
    cairo_rectangle(cairo, BAR_WIDTH + 1, 0, REDUCTION_WIDTH, length * view->reduction);
    cairo_fill(cairo);
}

static void draw_scale(GtkDrawingArea *area, cairo_t *cairo, int width, int height, G_GNUC_UNUSED gpointer unused) {
    static const int marks[] = {12, 6, 0, -6, -12, -24, -48};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *text = g_strdup_printf("%d", marks[i]);
        double share = ed_scale_share(&FADER, pow(10, marks[i] / 20.0));
        ed_paint_ink(cairo, GTK_WIDGET(area), marks[i] == 0 ? 0.9 : 0.45);
        ed_paint_text(cairo, GTK_WIDGET(area), text, width, KNOB_MARGIN + (height - 2 * KNOB_MARGIN) * (1 - share), 1);
    }
}

void ed_strip_show_levels(GtkWidget *widget) {
    strip *view = strip_in(widget);
    const segue_bus_info *heard = ed_heard_bus(view->model, name_of(view));
    double peak = heard && heard->peak > 1e-4F ? fmax(ed_scale_share(&FADER, heard->peak), view->peak - FALL) : 0;
    double rms = heard && peak > 0 ? ed_scale_share(&FADER, heard->rms) : 0;
    double reduction = 0;
    for (size_t i = 0; i < ed_tree_count(bus_of(view), "effects"); i++) {
        reduction += ed_heard_reduction(view->model, name_of(view), i) / DEEPEST_REDUCTION;
    }
    reduction = peak > 0 ? fmin(reduction, 1) : 0;
    if (peak != view->peak || rms != view->rms || reduction != view->reduction) {
        view->peak = peak;
        view->rms = rms;
        view->reduction = reduction;
        gtk_widget_queue_draw(view->meter);
    }
}

static char *describe_inserts(const json_t *bus) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < ed_tree_count(bus, "effects"); i++) {
        g_string_append_printf(text, "%s\n", ed_effect_title(json_array_get(ed_tree_get(bus, "effects"), i)));
    }
    for (size_t i = 0; i < json_object_size(ed_tree_get(bus, "sends")); i++) {
        g_string_append_printf(text, ">%s\n", ed_tree_key(ed_tree_get(bus, "sends"), i));
    }
    return g_string_free(text, FALSE);
}

static GtkWidget *narrow_label(const char *text, const char *style) {
    GtkWidget *label = ed_label(text, style);
    g_object_set(label, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    return label;
}

static void build_inserts(strip *view) {
    const json_t *bus = bus_of(view);
    ed_empty(view->inserts);
    memset((void *)view->sends, 0, sizeof view->sends);
    for (size_t i = 0; i < ed_tree_count(bus, "effects"); i++) {
        ed_append(view->inserts, narrow_label(ed_effect_title(json_array_get(ed_tree_get(bus, "effects"), i)), "chip"));
    }
    for (size_t i = 0; i < MIN(json_object_size(ed_tree_get(bus, "sends")), MOST_SENDS); i++) {
        g_autofree char *text = g_strconcat("→ ", ed_tree_key(ed_tree_get(bus, "sends"), i), NULL);
        view->sends[i] = ed_amount_new(view->model, FADER, ED_MIX);
        gtk_widget_hide(view->sends[i]->entry);
        ed_append(view->inserts,
                  ED_COLUMN(0, "send", narrow_label(text, NULL), view->sends[i]->slider, view->sends[i]->entry));
    }
}

static void name_part(GtkWidget *part, const char *noun, const char *bus) {
    g_autofree char *name = g_strjoin(" ", noun, bus, NULL);
    ed_named(part, name, name);
}

static void drop_tree(gpointer tree) {
    json_decref(tree);
}

/* Of all that its name, inserts and levels are made from. One fader's move leaves the other strips alone. */
static bool has_changed(const strip *view) {
    json_t *now = json_pack("[O I s?]", bus_of(view), (json_int_t)view->bus, view->model->desk.snapshot);
    bool differs = !json_equal(now, g_object_get_data(G_OBJECT(view->root), "shown"));
    g_object_set_data_full(G_OBJECT(view->root), "shown", now, drop_tree);
    return differs;
}

static void show_bus(strip *view) {
    size_t bus = view->bus;
    const char *name = name_of(view);
    const char *parent = ed_tree_text(bus_of(view), "parent");
    if (ed_differs(view->title, g_strdup(name))) {
        ed_print(gtk_button_get_child(GTK_BUTTON(view->title)), "%s", name);
        name_part(view->title, "Bus", name);
        gtk_widget_set_tooltip_text(view->title, name);
        name_part(view->mute, "Mute bus", name);
        name_part(view->solo, "Solo bus", name);
    }
    if (ed_differs(view->inserts, describe_inserts(bus_of(view)))) {
        build_inserts(view);
    }
    for (size_t i = 0; i < MOST_SENDS && view->sends[i]; i++) {
        g_autofree char *field = g_strdup_printf("buses[%zu].sends{%zu}", bus, i);
        g_autofree char *send =
            g_strdup_printf("Send %s to %s", name, ed_tree_key(ed_tree_get(bus_of(view), "sends"), i));
        ed_show_mixed(view->sends[i], send, field);
    }
    g_autofree char *field = g_strdup_printf("buses[%zu].gain", bus);
    g_autofree char *fader = g_strconcat("Fader ", name, NULL);
    ed_show_mixed(view->fader, fader, field);
    ed_print(view->route, "%s%s", *parent ? "to " : "output", parent);
    gtk_widget_set_visible(view->solo, *parent);
}

void ed_strip_show(GtkWidget *widget, size_t bus) {
    strip *view = strip_in(widget);
    view->bus = bus;
    const char *name = name_of(view);
    if (has_changed(view) || bus == ed_shown_bus(view->model)) {
        show_bus(view);
    }
    ed_set_style(view->root, "chosen", bus == ed_shown_bus(view->model));
    ed_set_style(view->root, "silenced", ed_bus_is_silenced(view->model, name));
    ed_set_pressed(view->mute, "muted", ed_bus_is_muted(view->model, name));
    ed_set_pressed(view->solo, "chosen", ed_bus_is_soloed(view->model, name));
}

static void on_chosen(const strip *view) {
    ED_ACT(view->model, ED_SHOW_BUS, .index = view->bus);
}

static void on_switch(GtkWidget *button, const strip *view) {
    ED_ACT(view->model, button == view->mute ? ED_TOGGLE_BUS_MUTE : ED_TOGGLE_BUS_SOLO, .text = name_of(view));
}

static GtkWidget *build_switch(strip *view, const char *letter) {
    GtkWidget *button = ed_expanding(ed_styled(gtk_button_new_with_label(letter), "letter"));
    g_signal_connect(button, "clicked", G_CALLBACK(on_switch), view);
    return button;
}

GtkWidget *ed_strip_new(ed_model *model) {
    GtkWidget *root = ED_COLUMN(4, "strip", NULL);
    strip *view = ed_state_new(root, sizeof *view);
    *view = (strip){.model = model,
                    .root = root,
                    .title = g_object_new(GTK_TYPE_BUTTON, "child", narrow_label("", NULL), "has-frame", FALSE, NULL),
                    .inserts = ED_COLUMN(2, NULL, NULL),
                    .meter = ed_canvas(BAR_WIDTH + 1 + REDUCTION_WIDTH, 130, draw_meter, view),
                    .mute = build_switch(view, "M"),
                    .solo = build_switch(view, "S"),
                    .route = narrow_label("", "dim-label caption"),
                    .fader = ed_amount_new(model, FADER, ED_MIX)};
    g_object_set(view->fader->slider, "orientation", GTK_ORIENTATION_VERTICAL, "inverted", TRUE, "hexpand", FALSE,
                 "vexpand", TRUE, "has-origin", FALSE, NULL);
    gtk_label_set_xalign(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(view->title))), 0.5F);
    gtk_label_set_xalign(GTK_LABEL(view->route), 0.5F);
    g_signal_connect_swapped(view->title, "clicked", G_CALLBACK(on_chosen), view);
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_chosen), view);
    gtk_widget_add_controller(root, GTK_EVENT_CONTROLLER(click));
    GtkWidget *inserts = ed_scrolled(view->inserts);
    g_object_set(inserts, "vexpand", FALSE, "height-request", 72, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
    GtkWidget *level =
        ED_ROW(3, NULL, ed_canvas(24, 0, draw_scale, NULL), ed_styled(view->fader->slider, "fader"), view->meter);
    GtkWidget *parts[] = {view->title, inserts, level, view->fader->entry, ED_ROW(3, NULL, view->mute, view->solo),
                          view->route};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        ed_append(root, parts[i]);
    }
    gtk_widget_set_hexpand(root, FALSE);
    return root;
}
