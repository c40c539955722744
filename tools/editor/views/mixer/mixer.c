/* The mixer's page: the snapshots, a strip for each bus, and under them the shown bus's effects or the sandbox. */
#include "views/mixer/mixer.h"

#include "model/live.h"

#include <math.h>

/* More would hold up the window, so the rest follow frame by frame. */
enum { FIRST_STRIPS = 10 };

static const struct {
    const char *title;
    GtkWidget *(*build)(ed_window *window);
} TABS[] = {{"Effects", ed_effects_new}, {"Bus Curves", ed_bus_curves_new}, {"Sandbox", ed_sandbox_new}};

typedef struct mixer {
    ed_window *window;
    ed_model *model;
    GtkWidget *root, *play, *playing, *snapshots, *notice, *notice_text, *strips, *master, *tabs;
    GtkWidget *readings[3];
    ed_amount *glide;
    GtkStack *lower;
    guint growing;
} mixer;

static size_t root_of(const ed_model *model) {
    return (size_t)MAX(ed_tree_find(ed_buses(model), "parent", ""), 0);
}

static void refresh_levels(void *state) {
    mixer *view = state;
    for (GtkWidget *strip = gtk_widget_get_first_child(view->strips); strip;
         strip = gtk_widget_get_next_sibling(strip)) {
        ed_strip_show_levels(strip);
    }
    ed_strip_show_levels(view->master);
    ed_loudness loudness = ed_heard_loudness(view->model);
    double values[] = {loudness.recent, loudness.overall, loudness.true_peak};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        ed_print(view->readings[i], values[i] > -70 ? "%.1f" : "–", values[i]);
    }
    ed_set_style(view->readings[2], "error", loudness.true_peak > 0);
    ed_print(gtk_widget_get_next_sibling(view->readings[2]), ed_live_is_heard(view->model) ? "dBFS" : "dBTP");
}

static void watch_loudness(void *state) {
    const mixer *view = state;
    bool is_shown = gtk_widget_get_mapped(view->root);
    if (is_shown != view->model->live->wants_loudness) {
        ED_ACT(view->model, ED_WATCH_LOUDNESS, .index = is_shown);
    }
}

/* GTK draws even what is scrolled out of sight, but not what is transparent. A new strip has no place yet. */
static void spare_unseen(GtkAdjustment *scroll, GtkWidget *strips) {
    double page = gtk_adjustment_get_page_size(scroll);
    double left = 0;
    for (GtkWidget *strip = gtk_widget_get_first_child(strips); strip; strip = gtk_widget_get_next_sibling(strip)) {
        GtkAllocation place;
        gtk_widget_get_allocation(strip, &place);
        left = place.width > 0 ? place.x : left;
        gtk_widget_set_opacity(strip, page == 0 || fabs(left - gtk_adjustment_get_value(scroll)) < 1.5 * page);
    }
}

static GtkWidget *build_scrolled(GtkWidget *strips) {
    GtkWidget *scrolled = ed_expanding(ed_scrolled_sideways(strips));
    GtkAdjustment *scroll = gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(scrolled));
    g_signal_connect_object(scroll, "changed", G_CALLBACK(spare_unseen), strips, 0);
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(spare_unseen), strips, 0);
    return scrolled;
}

static gboolean grow(GtkWidget *strips, GdkFrameClock *clock, gpointer state);

/* The root has a place of its own, at the right. */
static void show_strips(mixer *view, size_t more) {
    size_t root = root_of(view->model);
    size_t count = json_array_size(ed_buses(view->model));
    GtkWidget *strip = gtk_widget_get_first_child(view->strips);
    size_t bus = 0;
    for (; bus < count && (strip || bus <= FIRST_STRIPS || bus == root || more-- > 0); bus++) {
        if (bus != root && !strip) {
            ed_append(view->strips, strip = ed_strip_new(view->model));
        }
        ed_strip_show(bus == root ? view->master : strip, bus);
        strip = bus == root ? strip : gtk_widget_get_next_sibling(strip);
    }
    for (GtkWidget *next = NULL; strip; strip = next) {
        next = gtk_widget_get_next_sibling(strip);
        gtk_box_remove(GTK_BOX(view->strips), strip);
    }
    if (bus < count && !view->growing) {
        view->growing = gtk_widget_add_tick_callback(view->strips, grow, view, NULL);
    }
}

static gboolean grow(G_GNUC_UNUSED GtkWidget *strips, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state) {
    mixer *view = state;
    view->growing = 0;
    show_strips(view, 2);
    return G_SOURCE_REMOVE;
}

static void add_snapshot(mixer *view, const char *label, const char *name) {
    g_autofree char *full_name = name ? g_strconcat("Snapshot ", name, NULL) : g_strdup("No snapshot");
    GtkWidget *pad = ed_named(ed_styled(gtk_button_new_with_label(label), "pad"), full_name, NULL);
    ed_set_pressed(pad, name ? "pending" : "chosen", g_strcmp0(name, view->model->desk.snapshot) == 0);
    ed_append(view->snapshots, ed_acting(pad, view->model, (ed_action){.type = ED_SHOW_SNAPSHOT}, name));
}

static void show_snapshots(mixer *view) {
    const char *shown = view->model->desk.snapshot;
    g_autoptr(json_t) snapshots = json_array();
    for (size_t i = 0; i < json_array_size(ed_parameters(view->model)); i++) {
        json_t *parameter = json_array_get(ed_parameters(view->model), i);
        if (ed_is_snapshot(view->model, parameter) || g_strcmp0(shown, ed_tree_text(parameter, "name")) == 0) {
            json_array_append(snapshots, parameter);
        }
    }
    g_autofree char *names = ed_join_names(snapshots);
    if (ed_differs(view->snapshots, g_strconcat(names, shown, NULL))) {
        ed_empty(view->snapshots);
        for (size_t i = 0; i <= json_array_size(snapshots) && *names; i++) {
            const char *name = i ? ed_tree_text(json_array_get(snapshots, i - 1), "name") : NULL;
            add_snapshot(view, name ? name : "The Mix", name);
        }
    }
    gtk_widget_set_visible(view->notice, shown != NULL);
    ed_print(view->notice_text, "What you move now belongs to “%s”.", shown ? shown : "");
    if (shown) {
        int index = ed_tree_find(ed_parameters(view->model), "name", shown);
        g_autofree char *field = g_strdup_printf("parameters[%d].glide_ms", index);
        ed_amount_bind(view->glide, "Glide of the snapshot", ED_PROFILE_ID, field);
        ed_amount_show(view->glide, ed_tree_number(ed_model_whole(view->model, view->model->profile), field));
    }
}

static void refresh(void *state) {
    mixer *view = state;
    const ed_audition *audition = &view->model->audition;
    gtk_button_set_icon_name(GTK_BUTTON(view->play),
                             audition->running ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    ed_named(view->play, audition->running ? "Stop" : "Play", audition->running ? "Stop (Space)" : "Play (Space)");
    ed_print(view->playing, "%s", audition->id ? audition->id : "Nothing is selected");
    gtk_widget_set_visible(view->master, json_array_size(ed_buses(view->model)) > 0);
    show_snapshots(view);
    show_strips(view, 0);
}

static void on_tab(GtkButton *chosen, mixer *view) {
    GtkWidget *tab = gtk_widget_get_first_child(view->tabs);
    for (size_t i = 0; i < G_N_ELEMENTS(TABS); i++, tab = gtk_widget_get_next_sibling(tab)) {
        if (tab == GTK_WIDGET(chosen) && !gtk_stack_get_child_by_name(view->lower, TABS[i].title)) {
            gtk_stack_add_named(view->lower, ed_window_build(view->window, TABS[i].build), TABS[i].title);
        }
        ed_set_pressed(tab, "chosen", tab == GTK_WIDGET(chosen));
    }
    gtk_stack_set_visible_child_name(view->lower, gtk_button_get_label(chosen));
}

static GtkWidget *build_lower(mixer *view) {
    view->lower = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    view->tabs = ED_ROW(2, "tabs", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TABS); i++) {
        g_autofree char *keys = g_strdup_printf("<Alt>%zu", i + 1);
        GtkWidget *tab = ed_styled(ed_button(TABS[i].title, NULL, NULL), "flat tab");
        g_signal_connect(tab, "clicked", G_CALLBACK(on_tab), view);
        ed_add_shortcut(tab, GTK_SHORTCUT_SCOPE_GLOBAL, keys, "signal(clicked)");
        ed_append(view->tabs, tab);
    }
    on_tab(GTK_BUTTON(gtk_widget_get_first_child(view->tabs)), view);
    return ED_COLUMN(0, NULL, view->tabs, GTK_WIDGET(view->lower));
}

static GtkWidget *build_loudness(mixer *view) {
    static const char *const words[][3] = {{"Recent", "LUFS", "Of the last three seconds"},
                                           {"Overall", "LUFS", "Since the last reset, without the silences"},
                                           {"Peak", "dBTP", "The highest since the last reset, before the limiter"}};
    GtkWidget *column = ED_COLUMN(12, "loudness", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *name = g_strconcat(words[i][0], " loudness", NULL);
        view->readings[i] = ed_named(ed_label("", "digits numeric"), name, words[i][2]);
        g_object_set(view->readings[i], "width-chars", 5, "max-width-chars", 5, NULL);
        ed_append(column, ED_COLUMN(0, NULL, ed_eyebrow(words[i][0]), view->readings[i],
                                    ed_label(words[i][1], "dim-label caption")));
    }
    GtkWidget *reset = ed_named(ed_styled(gtk_button_new_with_label("Reset"), "small"), "Reset loudness", NULL);
    ed_append(column, ed_acting(reset, view->model, (ed_action){.type = ED_RESET_LOUDNESS}, NULL));
    return column;
}

static void offer_buses(void *model, GtkWidget *menu) {
    ed_menu_action(menu, "A Plain Bus", model, (ed_action){.type = ED_ADD_BUS, .index = 0}, NULL);
    ed_menu_action(menu, "A Reverb to Send To", model, (ed_action){.type = ED_ADD_BUS, .index = 1}, NULL);
}

static GtkWidget *build_bar(mixer *view) {
    view->play = ed_styled(ed_icon_button("", "Play", "win.play", NULL), "circular suggested-action");
    view->playing = ed_label("", "heading");
    view->snapshots = ED_ROW(4, NULL, NULL);
    GtkWidget *add =
        ed_styled(ed_button("New Snapshot…", NULL, "A mix for one situation, such as a pause"), "flat small");
    return ED_ROW(10, "transport", view->play, ed_expanding(view->playing),
                  ed_centred(ed_scrolled_sideways(view->snapshots)),
                  ed_centred(ed_recipe_button(add, view->window, ED_RECIPE_SNAPSHOT)),
                  ed_menu_new("Add Bus", "Add Bus", offer_buses, view->model));
}

GtkWidget *ed_mixer_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(0, "mixer", NULL);
    mixer *view = ed_state_new(root, sizeof *view);
    *view = (mixer){.window = window,
                    .model = window->model,
                    .root = root,
                    .notice_text = ed_expanding(ed_label("", NULL)),
                    .strips = ED_ROW(4, "strips", NULL),
                    .master = ed_strip_new(window->model)};
    view->glide = ed_amount_new(view->model, (ed_scale){ED_SQUARED, 0, 5000, "ms"}, ED_SET);
    g_object_set(view->glide->slider, "hexpand", FALSE, "width-request", 90, NULL);
    view->notice = ED_ROW(
        6, "banner", view->notice_text, ed_label("Glide", "field-name"), view->glide->slider, view->glide->entry,
        ed_acting(ed_button("Remove It", NULL, NULL), view->model, (ed_action){.type = ED_REMOVE_SNAPSHOT}, NULL),
        ed_acting(ed_button("Done", NULL, NULL), view->model, (ed_action){.type = ED_SHOW_SNAPSHOT}, NULL));
    GtkWidget *desk = ED_ROW(0, "view timeline", build_scrolled(view->strips),
                             ED_ROW(4, "strips master", view->master, build_loudness(view)));
    ed_append(root, build_bar(view));
    ed_append(root, view->notice);
    ed_append(root, g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child", desk,
                                 "end-child", build_lower(view), "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                                 "position", 390, "vexpand", TRUE, NULL));
    ed_watch_shown(window, root, ED_CHANGED_SESSION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    ed_watch_shown(window, root, ED_CHANGED_STATUS, refresh_levels, view);
    ed_window_watch(window, ED_CHANGED_STATUS, watch_loudness, view);
    return root;
}
