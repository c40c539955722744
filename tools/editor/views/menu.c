#include "views/bound.h"

/* Laying out hundreds of items at once would hold up the window, so they come a few in each frame. */
enum { MOST_OFFERS = 30, ITEMS_AT_ONCE = 24 };

typedef struct filler {
    ed_fill_fn fill;
    void *user;
} filler;

static gboolean show_more(G_GNUC_UNUSED GtkWidget *menu, G_GNUC_UNUSED GdkFrameClock *clock, gpointer data) {
    GPtrArray *hidden = data;
    for (int i = 0; i < ITEMS_AT_ONCE && hidden->len > 0; i++) {
        gtk_widget_show(hidden->pdata[0]);
        g_ptr_array_remove_index(hidden, 0);
    }
    return hidden->len > 0;
}

static void show_by_steps(GtkWidget *menu) {
    GPtrArray *hidden = g_ptr_array_new_with_free_func(g_object_unref);
    int count = 0;
    for (GtkWidget *item = gtk_widget_get_first_child(menu); item; item = gtk_widget_get_next_sibling(item)) {
        if (gtk_widget_get_visible(item) && ++count > ITEMS_AT_ONCE) {
            gtk_widget_hide(item);
            g_ptr_array_add(hidden, g_object_ref(item));
        }
    }
    gtk_widget_add_tick_callback(menu, show_more, hidden, (GDestroyNotify)g_ptr_array_unref);
}

static GtkWidget *build_popover(ed_fill_fn fill, void *user) {
    GtkWidget *menu = ED_COLUMN(0, NULL, NULL);
    fill(user, menu);
    show_by_steps(menu);
    GtkWidget *scrolled = ed_scrolled(menu);
    g_object_set(scrolled, "propagate-natural-height", TRUE, "propagate-natural-width", TRUE, "max-content-height", 420,
                 NULL);
    return ed_styled(g_object_new(GTK_TYPE_POPOVER, "child", scrolled, "has-arrow", FALSE, NULL), "offers");
}

static void open_menu(GtkMenuButton *button, gpointer data) {
    const filler *own = data;
    gtk_menu_button_set_popover(button, build_popover(own->fill, own->user));
}

GtkWidget *ed_menu_new(const char *label, const char *name, ed_fill_fn fill, void *user) {
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, label ? "label" : "icon-name",
                                     label ? label : "view-more-symbolic", "has-frame", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), open_menu,
                                          g_memdup2(&(filler){fill, user}, sizeof(filler)), g_free);
    return ed_centred(ed_named(ed_styled(button, "small"), name, NULL));
}

static void drop_popover(GtkWidget *over) {
    GtkWidget *popover = g_object_steal_data(G_OBJECT(over), "popover");
    if (popover) {
        gtk_widget_unparent(popover);
    }
}

/* It stays until the next one, since an item's click comes after it has closed. */
void ed_menu_pop_up(GtkWidget *over, double x, double y, ed_fill_fn fill, void *user) {
    if (!g_object_get_data(G_OBJECT(over), "popover")) {
        g_signal_connect(over, "unrealize", G_CALLBACK(drop_popover), NULL);
    }
    drop_popover(over);
    GtkWidget *popover = build_popover(fill, user);
    gtk_widget_set_parent(popover, over);
    g_object_set_data(G_OBJECT(over), "popover", popover);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(popover));
}

GtkWidget *ed_choice_new(const char *name, ed_fill_fn fill, void *user) {
    GtkWidget *button = ed_menu_new("", name, fill, user);
    GtkWidget *label = ed_label("", NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 18);
    g_object_set(button, "child", label, "always-show-arrow", TRUE, "has-frame", TRUE, NULL);
    return ed_styled(button, "picker");
}

void ed_choice_show(GtkWidget *choice, const char *text) {
    ed_print(gtk_menu_button_get_child(GTK_MENU_BUTTON(choice)), "%s", text);
}

void ed_menu_heading(GtkWidget *menu, const char *text) {
    ed_append(menu, ed_eyebrow(text));
}

void ed_menu_close(GtkWidget *item) {
    GtkWidget *popover = gtk_widget_get_ancestor(item, GTK_TYPE_POPOVER);
    if (popover) {
        gtk_popover_popdown(GTK_POPOVER(popover));
    }
}

GtkWidget *ed_menu_item(GtkWidget *menu, const char *label) {
    GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0F, NULL);
    GtkWidget *item = ed_named(g_object_new(GTK_TYPE_BUTTON, "child", text, "has-frame", FALSE, NULL), label, NULL);
    g_signal_connect(item, "clicked", G_CALLBACK(ed_menu_close), NULL);
    ed_append(menu, item);
    return item;
}

GtkWidget *ed_menu_action(GtkWidget *menu, const char *label, ed_model *model, ed_action action, const char *text) {
    return ed_acting(ed_menu_item(menu, label), model, action, text);
}

static void on_set(GObject *button, ed_model *model) {
    const json_t *setting = g_object_get_data(button, "setting");
    const char *id = ed_tree_text(setting, "id");
    ED_ACT(model, (ed_action_type)ed_tree_number(setting, "action"), .id = *id ? id : NULL,
           .set = {ed_tree_text(setting, "field"), ed_tree_get(setting, "value"), false});
}

static void drop_tree(gpointer tree) {
    json_decref(tree);
}

GtkWidget *ed_setting(GtkWidget *button, ed_model *model, ed_action_type action, const char *id, const char *field,
                      json_t *value) {
    g_object_set_data_full(G_OBJECT(button), "setting",
                           json_pack("{si ss ss so*}", "action", (int)action, "id", id, "field", field, "value", value),
                           drop_tree);
    g_signal_connect(button, "clicked", G_CALLBACK(on_set), model);
    return button;
}

GtkWidget *ed_menu_value(GtkWidget *menu, const char *label, ed_model *model, const char *id, const char *field,
                         json_t *value) {
    GtkWidget *item = ed_menu_item(menu, label);
    const json_t *whole = ed_model_whole(model, *id ? ed_model_find(model, id) : model->current);
    ed_set_style(item, "accent", json_equal(value, ed_tree_get(whole, field)));
    return ed_setting(item, model, ED_SET, id, field, value);
}

typedef struct offers {
    ed_model *model;
    GtkWidget *list;
    unsigned kinds;
    const char *verb;
    ed_drop_fn chosen;
    void *user;
} offers;

static void on_offer(GtkButton *item, const offers *view) {
    view->chosen(view->user, (const char *[]){gtk_label_get_text(GTK_LABEL(gtk_button_get_child(item))), NULL}, 0, 0);
}

/* Audio comes first, as it is more often wanted than a sound within a sound. */
static void on_search(GtkEditable *search, offers *view) {
    const unsigned audio = 1U << ED_SOURCE;
    const char *words = gtk_editable_get_text(search);
    g_autoptr(GPtrArray) found = ed_model_search(view->model, view->kinds & audio, words);
    g_ptr_array_extend_and_steal(found, ed_model_search(view->model, view->kinds & ~audio, words));
    ed_empty(view->list);
    for (guint i = 0; i < MIN(found->len, MOST_OFFERS); i++) {
        const char *id = ((ed_document *)found->pdata[i])->id;
        g_autofree char *name = g_strjoin(" ", view->verb, id, NULL);
        g_signal_connect(ed_named(ed_menu_item(view->list, id), name, NULL), "clicked", G_CALLBACK(on_offer), view);
    }
}

static void on_search_accepted(GtkWidget *list) {
    if (gtk_widget_get_first_child(list)) {
        g_signal_emit_by_name(gtk_widget_get_first_child(list), "clicked");
    }
}

void ed_offer_resources(GtkWidget *menu, ed_model *model, unsigned kinds, const char *verb, ed_drop_fn chosen,
                        void *user) {
    GtkWidget *search = ed_named(gtk_search_entry_new(), "Narrow the list", NULL);
    GtkWidget *list = ED_COLUMN(0, NULL, NULL);
    offers *view = ed_state_new(list, sizeof *view);
    *view = (offers){model, list, kinds, verb, chosen, user};
    g_signal_connect(search, "changed", G_CALLBACK(on_search), view);
    g_signal_connect_swapped(search, "activate", G_CALLBACK(on_search_accepted), list);
    g_signal_connect(search, "stop-search", G_CALLBACK(ed_menu_close), NULL);
    ed_append(menu, search);
    ed_append(menu, list);
    on_search(GTK_EDITABLE(search), view);
}
