/* Which game is linked or could be, and the button that catches what it has just played. */
#include "link/tables.h"
#include "views/live/live.h"

#include <math.h>

typedef struct bar {
    ed_model *model;
    GtkWidget *root, *console, *light, *status, *offers, *catcher, *span, *replay, *output, *leave, *stop;
    bool was_linked;
} bar;

static char *describe(const ed_live *live) {
    if (live->failure) {
        return g_strdup_printf("%s has not taken an edit: %s", live->name, live->failure);
    }
    if (live->replay) {
        return g_strdup("Replaying the catch, with your edits");
    }
    if (live->client) {
        return g_strdup_printf(live->is_linked ? "Live: %s hears your edits" : "Waiting for %s…", live->name);
    }
    if (live->games->len > 0) {
        return g_strdup(live->games->len == 1 ? "A game is running. Connect before what you want to catch"
                                              : "Games are running. Connect before what you want to catch");
    }
    return g_strdup("No game is linked");
}

static char *name_game(const GPtrArray *games, guint index) {
    const link_game *game = games->pdata[index];
    bool has_namesake = false;
    for (guint i = 0; i < games->len; i++) {
        has_namesake |= i != index && strcmp(((link_game *)games->pdata[i])->name, game->name) == 0;
    }
    return has_namesake ? g_strdup_printf("Connect to %s (%" G_GINT64_FORMAT ")", game->name, game->process)
                        : g_strconcat("Connect to ", game->name, NULL);
}

static void offer_all(void *data, GtkWidget *menu) {
    ed_model *model = data;
    for (guint i = 0; i < model->live->games->len; i++) {
        g_autofree char *label = name_game(model->live->games, i);
        ed_menu_action(menu, label, model, (ed_action){.type = ED_LINK},
                       ((link_game *)model->live->games->pdata[i])->place);
    }
}

static void show_offers(bar *view) {
    const GPtrArray *games = view->model->live->games;
    GString *places = g_string_new(NULL);
    for (guint i = 0; i < games->len; i++) {
        g_string_append_printf(places, "%s ", ((link_game *)games->pdata[i])->place);
    }
    if (!ed_differs(view->offers, g_string_free(places, FALSE))) {
        return;
    }
    ed_empty(view->offers);
    if (games->len > 1) {
        ed_append(view->offers, ed_menu_new("Connect", "Connect", offer_all, view->model));
    } else if (games->len == 1) {
        g_autofree char *label = name_game(games, 0);
        GtkWidget *button =
            ed_named(gtk_button_new_with_label(label), label, "Let it hear your edits as you make them");
        ed_append(view->offers, ed_acting(ed_styled(button, "small"), view->model, (ed_action){.type = ED_LINK},
                                          ((link_game *)games->pdata[0])->place));
    }
}

static void refresh_catcher(void *state) {
    bar *view = state;
    const ed_live *live = view->model->live;
    bool has_moment = isfinite(live->moment);
    double seconds = live->history ? link_history_catchable(live->history) : 0;
    g_autofree char *time = link_describe_time(has_moment ? live->moment : seconds);
    ed_print(view->span, has_moment ? "from %s" : "last %s", time);
}

static void refresh(void *state) {
    bar *view = state;
    const ed_live *live = view->model->live;
    bool is_busy = live->client || live->replay;
    bool can_replay = !is_busy && live->history && live->catches->len > 0;
    bool is_own = view->model->game.process != NULL;
    g_autofree char *status = describe(live);
    gtk_widget_set_visible(view->root, is_busy || can_replay || live->games->len > 0);
    ed_print(view->status, "%s", status);
    gtk_widget_set_tooltip_text(view->status, live->failure);
    ed_set_style(view->status, "error", live->failure != NULL);
    ed_set_style(view->light, "linked", live->is_linked);
    show_offers(view);
    gtk_widget_set_visible(view->offers, !is_busy);
    gtk_widget_set_visible(view->catcher, live->is_linked && !live->replay);
    gtk_widget_set_sensitive(view->catcher, !live->is_catching);
    gtk_widget_set_visible(view->replay, can_replay);
    gtk_widget_set_visible(view->output, is_own);
    gtk_widget_set_visible(view->stop, is_own);
    gtk_widget_set_visible(view->leave, is_busy);
    gtk_button_set_label(GTK_BUTTON(view->leave), live->replay ? "Stop Replay" : "Disconnect");
    ed_named(view->leave, live->replay ? "Stop Replay" : "Disconnect",
             live->replay ? "Stop playing the catch" : "The game goes back to its files");
    if (live->is_linked && !view->was_linked) {
        gtk_widget_hide(view->console);
    }
    view->was_linked = live->is_linked;
}

static void toggle(GtkWidget *console) {
    gtk_widget_set_visible(console, !gtk_widget_get_visible(console));
}

static GtkWidget *add_button(bar *view, const char *label, const char *help, ed_action_type type) {
    GtkWidget *button = ed_styled(ed_button(label, NULL, help), "small");
    ed_append(view->root, ed_acting(button, view->model, (ed_action){.type = type}, NULL));
    return button;
}

GtkWidget *ed_live_bar_new(ed_window *window, GtkWidget *console) {
    GtkWidget *root = ED_ROW(8, "live-bar", NULL);
    bar *view = ed_state_new(root, sizeof *view);
    *view = (bar){.model = window->model,
                  .root = root,
                  .console = console,
                  .light = ed_centred(ED_ROW(0, "light", NULL)),
                  .status = ed_named(ed_expanding(ed_label("", NULL)), "Live status", NULL),
                  .offers = ED_ROW(0, NULL, NULL),
                  .output = ed_styled(ed_button("Output", NULL, "What the game prints"), "flat small")};
    ed_append(root, view->light);
    ed_append(root, view->status);
    ed_append(root, view->output);
    ed_append(root, view->offers);
    view->catcher = add_button(view, "Catch That",
                               "Keep up to three minutes, to replay them without the game (F6). A game records only "
                               "while it is linked, unless it sets record_bytes",
                               ED_CATCH);
    view->span = ed_named(ed_styled(gtk_label_new(""), "dim-label numeric"), "What a catch holds", NULL);
    gtk_button_set_child(GTK_BUTTON(view->catcher), ED_ROW(6, NULL, gtk_label_new("Catch That"), view->span));
    view->replay = add_button(view, "Replay", "Play the latest catch, with your edits (F7)", ED_REPLAY);
    view->leave = add_button(view, "Disconnect", NULL, ED_UNLINK);
    view->stop = add_button(view, "Stop Game", NULL, ED_STOP_GAME);
    g_signal_connect_swapped(view->output, "clicked", G_CALLBACK(toggle), console);
    ed_window_watch(window, ED_CHANGED_GAME, refresh, view);
    ed_window_watch(window, ED_CHANGED_STATUS, refresh_catcher, view);
    return root;
}
