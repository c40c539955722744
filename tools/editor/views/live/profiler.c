/* The profiler's page: a timeline of the linked game's last minutes, and one moment of them in tables and on a map. */
#include "link/tables.h"
#include "views/dialogs.h"
#include "views/live/live.h"

#include <math.h>

enum { MOST_CATCHES_OFFERED = 30 };

typedef struct profiler {
    ed_window *window;
    GtkStack *stack;
    GtkWidget *time, *load, *music, *now, *catches[2], *timeline, *table, *map;
    double shown; /* the moment */
} profiler;

static void show_report(profiler *view, const ed_live *live) {
    g_autoptr(json_t) report = link_history_at(live->history, live->moment);
    g_autofree char *time = link_describe_time(json_number_value(json_object_get(report, "time")));
    g_autofree char *load = link_describe_load(report);
    g_autofree char *music = link_describe_music(report);
    ed_print(view->time, "%s", time);
    ed_print(view->load, "%s", load);
    ed_print(view->music, "%s", music);
    ed_live_table_show(view->table, report);
    ed_emitter_map_show(view->map, report);
}

static void refresh(void *state) {
    profiler *view = state;
    const ed_live *live = view->window->model->live;
    gtk_stack_set_visible_child_name(view->stack, live->history ? "figures" : "notice");
    for (size_t i = 0; i < G_N_ELEMENTS(view->catches); i++) {
        gtk_widget_set_visible(view->catches[i], live->catches->len > 0);
    }
    if (live->history && (isinf(live->moment) || live->moment != view->shown)) {
        show_report(view, live);
    }
    view->shown = live->moment;
    gtk_widget_set_visible(view->now, isfinite(live->moment));
    gtk_widget_queue_draw(gtk_widget_get_first_child(view->timeline));
}

static void offer_catches(void *data, GtkWidget *menu) {
    ed_model *model = data;
    const GPtrArray *catches = model->live->catches;
    ed_menu_heading(menu, "Replay, with your edits");
    for (guint i = 0; i < MIN(catches->len, MOST_CATCHES_OFFERED); i++) {
        g_autofree char *name = g_filename_display_basename(catches->pdata[i]);
        *strrchr(name, '.') = '\0';
        ed_menu_action(menu, name, model, (ed_action){.type = ED_REPLAY}, catches->pdata[i]);
    }
}

/* A game on another machine. */

typedef struct asking {
    ed_model *model;
    GtkWidget *place, *token;
} asking;

static void on_accept(const asking *view) {
    g_autofree char *place = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(view->place))));
    g_autofree char *token = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(view->token))));
    ED_ACT(view->model, ED_LINK_ELSEWHERE, .list = (const char *[]){place, token, NULL});
}

static void ask_for_game(ed_window *window) {
    AdwMessageDialog *dialog = ed_dialog_new(window, "A Game Elsewhere",
                                             "Its programmer gives it an address, a port and a token.", "_Connect");
    asking *view = ed_state_new(GTK_WIDGET(dialog), sizeof *view);
    *view =
        (asking){window->model,
                 g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "192.168.1.20:7100", "activates-default", TRUE, NULL),
                 g_object_new(GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE, "activates-default", TRUE, NULL)};
    adw_message_dialog_set_extra_child(dialog, ED_COLUMN(4, NULL, ed_label("Address and port", "field-name"),
                                                         ed_named(view->place, "Address and port", NULL),
                                                         ed_label("Token", "field-name"),
                                                         ed_named(view->token, "Token", NULL)));
    g_signal_connect_swapped(dialog, "response::accept", G_CALLBACK(on_accept), view);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(view->place);
}

static GtkWidget *build_elsewhere(ed_window *window) {
    GtkWidget *button =
        ed_styled(ed_button("Another Machine…", NULL, "Connect to a game by its address"), "flat small");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(ask_for_game), window);
    return ed_centred(button);
}

static GtkWidget *build_notice(profiler *view) {
    GtkWidget *run =
        ed_named(ed_styled(ed_button("Run Game", "win.run", NULL), "pill suggested-action"), "Run it", NULL);
    GtkWidget *others = ED_ROW(6, NULL, view->catches[0], build_elsewhere(view->window));
    gtk_widget_set_halign(run, GTK_ALIGN_CENTER);
    gtk_widget_set_halign(others, GTK_ALIGN_CENTER);
    return g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "segue-mixer-symbolic", "title", "Mix While the Game Runs",
                        "description",
                        "A game that opens the live link hears your edits as you make them, and shows here what it "
                        "plays and why a sound was not heard.",
                        "child", ED_COLUMN(14, NULL, run, others), NULL);
}

static GtkWidget *build_figures(profiler *view) {
    ed_model *model = view->window->model;
    view->time = ed_named(ed_label("", "digits numeric"), "Game time", NULL);
    gtk_label_set_ellipsize(GTK_LABEL(view->time), PANGO_ELLIPSIZE_NONE);
    view->load = ed_label("", "numeric");
    view->music = ed_named(ed_label("", "dim-label numeric"), "Place in the music", NULL);
    view->now = ed_acting(ed_styled(ed_button("Back to Now", NULL, NULL), "small"), model,
                          (ed_action){.type = ED_SHOW_MOMENT, .amount = INFINITY}, NULL);
    view->timeline = ed_live_timeline_new(model);
    view->table = ed_live_table_new(view->window);
    view->map = ed_emitter_map_new();
    GtkWidget *others = ED_ROW(6, NULL, view->catches[1], build_elsewhere(view->window));
    g_object_set(others, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "vexpand", TRUE, "margin-end", 8,
                 "margin-bottom", 8, NULL);
    return ED_COLUMN(0, NULL,
                     ED_ROW(12, "transport", ed_centred(ED_ROW(0, "display", view->time)),
                            ed_expanding(ED_COLUMN(0, NULL, view->load, view->music)), ed_centred(view->now)),
                     view->timeline,
                     ED_ROW(0, "timeline", ed_expanding(view->table), ED_COLUMN(0, NULL, view->map, others)));
}

GtkWidget *ed_profiler_new(ed_window *window) {
    GtkWidget *root = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    profiler *view = ed_state_new(root, sizeof *view);
    *view = (profiler){.window = window, .stack = GTK_STACK(root), .shown = INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(view->catches); i++) {
        view->catches[i] = ed_menu_new("Catches", "Catches", offer_catches, window->model);
    }
    gtk_stack_add_named(view->stack, build_notice(view), "notice");
    gtk_stack_add_named(view->stack, build_figures(view), "figures");
    ed_watch_shown(window, root, ED_CHANGED_GAME | ED_CHANGED_STATUS, refresh, view);
    return root;
}
