/* The shown bus: its name, where it leads, its sends, and a card for each effect. */
#include "views/mixer/mixer.h"

enum { MOST_SENDS = 4, MOST_EFFECTS = 16 };

typedef struct effects {
    ed_model *model;
    GtkWidget *name, *parent, *add_effect, *add_send, *remove, *notes, *sends, *cards, *hint;
    ed_amount *shares[MOST_SENDS];
    GtkAdjustment *scroll;
    size_t bus, count;   /* that the cards were built for */
    bool shows_the_last; /* once it has been laid out */
} effects;

static json_t *bus_of(const effects *view) {
    return json_array_get(ed_buses(view->model), ed_shown_bus(view->model));
}

static char *field_of(const effects *view, const char *key) {
    return g_strdup_printf("buses[%zu].%s", ed_shown_bus(view->model), key);
}

static void on_named(void *user, const char *text) {
    effects *view = user;
    g_autofree char *field = field_of(view, "name");
    g_autoptr(json_t) name = json_string(text);
    if (ed_tree_find(ed_buses(view->model), "name", text) >= 0 || !*text) {
        gtk_widget_error_bell(view->name);
    } else {
        ED_ACT(view->model, ED_SET, .id = ED_PROFILE_ID, .set = {field, name, false});
    }
}

/* The name of the bus at an index, if the shown one can lead there without a loop. */
static const char *destination(const effects *view, size_t index) {
    const json_t *buses = ed_buses(view->model);
    const char *name = ed_tree_text(json_array_get(buses, index), "name");
    return ed_bus_leads_to(buses, name, ed_tree_text(bus_of(view), "name")) ? NULL : name;
}

static void offer_parents(void *user, GtkWidget *menu) {
    effects *view = user;
    g_autofree char *field = field_of(view, "parent");
    for (size_t i = 0; i < json_array_size(ed_buses(view->model)); i++) {
        const char *name = destination(view, i);
        if (name) {
            ed_menu_value(menu, name, view->model, ED_PROFILE_ID, field, json_string(name));
        }
    }
}

static void offer_sends(void *user, GtkWidget *menu) {
    effects *view = user;
    ed_menu_action(menu, "To a New Reverb", view->model, (ed_action){.type = ED_ADD_SEND}, NULL);
    for (size_t i = 0; i < json_array_size(ed_buses(view->model)); i++) {
        const char *name = destination(view, i);
        if (name && !json_object_get(ed_tree_get(bus_of(view), "sends"), name)) {
            g_autofree char *label = g_strconcat("To ", name, NULL);
            ed_menu_action(menu, label, view->model, (ed_action){.type = ED_ADD_SEND}, name);
        }
    }
}

static void offer_effects(void *model, GtkWidget *menu) {
    for (size_t i = 0; ed_effect_presets()[i].title; i++) {
        ed_menu_action(menu, ed_effect_presets()[i].title, model, (ed_action){.type = ED_ADD_EFFECT, .index = i}, NULL);
    }
}

/* All that decides which widgets there are. */
static char *describe_structure(const effects *view) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu", ed_shown_bus(view->model));
    for (size_t i = 0; i < ed_tree_count(bus_of(view), "effects"); i++) {
        const json_t *effect = json_array_get(ed_tree_get(bus_of(view), "effects"), i);
        g_string_append_printf(text, "\n%s %zu", ed_tree_text(effect, "type"),
                               json_object_size(ed_tree_get(effect, "numbers")));
    }
    for (size_t i = 0; i < json_object_size(ed_tree_get(bus_of(view), "sends")); i++) {
        g_string_append_printf(text, "\n>%s", ed_tree_key(ed_tree_get(bus_of(view), "sends"), i));
    }
    return g_string_free(text, FALSE);
}

static void add_send(effects *view, size_t index, const char *to) {
    g_autofree char *title = g_strconcat("Send to ", to, NULL);
    g_autofree char *name = g_strconcat("Remove the send to ", to, NULL);
    ed_amount *share = view->shares[index] = ed_amount_new(view->model, (ed_scale){.taper = ED_FADER}, ED_MIX);
    GtkWidget *label = ed_label(title, "heading");
    GtkWidget *remove = ed_styled(ed_icon_button("list-remove-symbolic", name, NULL, NULL), "flat");
    gtk_widget_set_size_request(label, 160, -1);
    ed_append(view->sends, ED_ROW(6, "card quiet line", label, share->slider, share->entry,
                                  ed_acting(remove, view->model, (ed_action){.type = ED_REMOVE_SEND}, to)));
}

static void rebuild(effects *view) {
    const json_t *sends = ed_tree_get(bus_of(view), "sends");
    size_t count = ed_tree_count(bus_of(view), "effects");
    view->shows_the_last = view->bus == ed_shown_bus(view->model) && count > view->count;
    view->bus = ed_shown_bus(view->model);
    view->count = count;
    ed_empty(view->cards);
    ed_empty(view->sends);
    memset((void *)view->shares, 0, sizeof view->shares);
    for (size_t i = 0; i < MIN(count, MOST_EFFECTS); i++) {
        ed_append(view->cards, ed_card_new(view->model, i));
    }
    for (size_t i = 0; i < MIN(json_object_size(sends), MOST_SENDS); i++) {
        add_send(view, i, ed_tree_key(sends, i));
    }
    gtk_widget_set_visible(view->sends, view->shares[0] != NULL);
    gtk_widget_set_visible(view->hint, !view->shares[0] && !gtk_widget_get_first_child(view->cards));
}

static void refresh(void *state) {
    effects *view = state;
    const char *parent = ed_tree_text(bus_of(view), "parent");
    if (ed_differs(view->cards, describe_structure(view))) {
        rebuild(view);
    }
    ed_text_show(view->name, ed_tree_text(bus_of(view), "name"));
    ed_choice_show(view->parent, parent);
    gtk_widget_set_visible(gtk_widget_get_parent(view->parent), *parent);
    gtk_widget_set_sensitive(view->remove, *parent);
    gtk_widget_set_sensitive(view->add_send, *parent && !view->shares[MOST_SENDS - 1]);
    gtk_widget_set_sensitive(view->add_effect, bus_of(view) && ed_tree_count(bus_of(view), "effects") < MOST_EFFECTS);
    for (size_t i = 0; i < MOST_SENDS && view->shares[i]; i++) {
        g_autofree char *field = g_strdup_printf("buses[%zu].sends{%zu}", ed_shown_bus(view->model), i);
        g_autofree char *name = g_strconcat("Send to ", ed_tree_key(ed_tree_get(bus_of(view), "sends"), i), NULL);
        ed_show_mixed(view->shares[i], name, field);
    }
    for (GtkWidget *card = gtk_widget_get_first_child(view->cards); card; card = gtk_widget_get_next_sibling(card)) {
        ed_card_show(card);
    }
}

static void refresh_problems(void *state) {
    effects *view = state;
    const ed_problem *error = ed_problems_error(view->model->profile->problems);
    ed_empty(view->notes);
    gtk_widget_set_visible(view->notes, error != NULL);
    if (error) {
        g_autofree char *place = ed_path_in_words(ed_model_whole(view->model, view->model->profile), error->field);
        GtkWidget *note = ed_problem_note(view->model, error, place, GTK_ORIENTATION_HORIZONTAL);
        ed_claim_problem(note, error);
        ed_append(view->notes, note);
    }
}

static void refresh_levels(void *state) {
    effects *view = state;
    for (GtkWidget *card = gtk_widget_get_first_child(view->cards); card; card = gtk_widget_get_next_sibling(card)) {
        ed_card_show_levels(card);
    }
}

static gboolean scroll_to_last(G_GNUC_UNUSED GtkWidget *cards, G_GNUC_UNUSED GdkFrameClock *clock, gpointer scroll) {
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
    return G_SOURCE_REMOVE;
}

/* A new effect may lie below those that are in sight. */
static void on_laid_out(effects *view) {
    if (view->shows_the_last) {
        view->shows_the_last = false;
        gtk_widget_add_tick_callback(view->cards, scroll_to_last, view->scroll, NULL);
    }
}

GtkWidget *ed_effects_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(8, "board", NULL);
    effects *view = ed_state_new(root, sizeof *view);
    GtkWidget *remove = ed_styled(ed_icon_button("user-trash-symbolic", "Remove this bus", NULL, NULL), "flat");
    *view = (effects){.model = window->model,
                      .name = ed_text_new("Bus name", 14, NULL, on_named, view),
                      .parent = ed_choice_new("Parent bus", offer_parents, view),
                      .add_effect = ed_menu_new("Add Effect", "Add Effect", offer_effects, window->model),
                      .add_send = ed_menu_new("Add Send", "Add Send", offer_sends, view),
                      .remove = ed_acting(remove, window->model, (ed_action){.type = ED_REMOVE_BUS}, NULL),
                      .notes = ED_COLUMN(0, NULL, NULL),
                      .sends = ED_COLUMN(4, NULL, NULL),
                      .cards = ED_COLUMN(8, NULL, NULL),
                      .hint = ed_label("This bus has no effects or sends. Click a strip to see another.", "dim-label")};
    ed_append(root, ED_ROW(8, NULL, view->name, ED_ROW(8, NULL, ed_label("goes to", "dim-label"), view->parent),
                           ed_spacer(), view->add_effect, view->add_send, ED_ROW(0, "quiet", view->remove)));
    ed_append(root, view->notes);
    GtkWidget *scrolled = ed_scrolled(ED_COLUMN(8, NULL, view->sends, view->cards, view->hint));
    view->scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled));
    g_signal_connect_swapped(view->scroll, "changed", G_CALLBACK(on_laid_out), view);
    ed_append(root, scrolled);
    ed_watch_shown(window, root, ED_CHANGED_SESSION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    ed_watch_shown(window, root, ED_CHANGED_PROBLEMS, refresh_problems, view);
    ed_watch_shown(window, root, ED_CHANGED_STATUS, refresh_levels, view);
    return root;
}
