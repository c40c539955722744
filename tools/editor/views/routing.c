/* Where the selected sounds or music go: their filters, their bus, and a fader for each send. */
#include "model/desk.h"
#include "views/boards.h"

enum { MOST_SENDS = 4 };

static const struct {
    const char *name, *field;
    ed_scale scale;
} FILTERS[] = {{"High-pass", "highpass_hz", {ED_SQUARED, 0, 4000, "Hz"}},
               {"Low-pass", "lowpass_hz", {ED_OCTAVES, 50, 20000, "Hz"}}};

typedef struct routing {
    ed_model *model;
    GtkWidget *bus, *route, *add, *sends;
    ed_amount *shares[MOST_SENDS], *filters[G_N_ELEMENTS(FILTERS)];
} routing;

static json_t *field_of(const ed_model *model, const char *field) {
    return ed_tree_get(ed_model_whole(model, model->current), field);
}

static void offer_buses(void *model, GtkWidget *menu) {
    for (size_t i = 0; i < json_array_size(ed_buses(model)); i++) {
        const char *name = ed_tree_text(json_array_get(ed_buses(model), i), "name");
        ed_menu_value(menu, name, model, "", "bus", json_string(name));
    }
}

static void offer_sends(void *model, GtkWidget *menu) {
    ed_menu_action(menu, "To a New Reverb", model, (ed_action){.type = ED_SEND_SELECTED}, NULL);
    for (size_t i = 0; i < json_array_size(ed_buses(model)); i++) {
        const char *name = ed_tree_text(json_array_get(ed_buses(model), i), "name");
        g_autofree char *label = g_strconcat("To ", name, NULL);
        if (!json_object_get(field_of(model, "sends"), name) &&
            strcmp(name, ed_tree_text(field_of(model, "bus"), "")) != 0) {
            ed_menu_action(menu, label, model, (ed_action){.type = ED_SEND_SELECTED}, name);
        }
    }
}

static void add_send(routing *view, size_t index, const char *to) {
    g_autofree char *title = g_strconcat("Send to ", to, NULL);
    g_autofree char *name = g_strconcat("Remove the send to ", to, NULL);
    g_autofree char *field = g_strdup_printf("sends{%zu}", index);
    ed_amount *share = view->shares[index] = ed_amount_new(view->model, (ed_scale){.taper = ED_FADER}, ED_SET);
    GtkWidget *label = ed_label(title, "field-name");
    GtkWidget *remove = ed_styled(ed_icon_button("list-remove-symbolic", name, NULL, NULL), "flat");
    ed_amount_bind(share, title, NULL, field);
    g_object_set(label, "width-request", 130, "max-width-chars", 1, NULL);
    ed_append(view->sends, ED_ROW(6, "quiet", label, share->slider, share->entry,
                                  ed_setting(remove, view->model, ED_SET, "", field, NULL)));
}

/* The buses above its own. There may be a loop while the profile is wrong. */
static char *describe_route(const json_t *buses, const char *bus) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(buses); i++) {
        bus = ed_tree_text(json_array_get(buses, (size_t)ed_tree_find(buses, "name", bus)), "parent");
        if (*bus) {
            g_string_append_printf(text, "→ %s ", bus);
        }
    }
    return g_string_free(text, FALSE);
}

static void show_amount(const ed_model *model, ed_amount *amount) {
    ed_amount_show(amount, json_number_value(field_of(model, amount->field)));
    ed_set_style(amount->slider, "mixed", g_hash_table_contains(model->mixed, amount->field));
    ed_set_style(amount->entry, "mixed", g_hash_table_contains(model->mixed, amount->field));
}

static void refresh(void *state) {
    routing *view = state;
    const ed_model *model = view->model;
    const json_t *sends = field_of(model, "sends");
    size_t count = MIN(json_object_size(sends), MOST_SENDS);
    bool is_mixed = g_hash_table_contains(model->mixed, "bus");
    g_autofree char *route = describe_route(ed_buses(model), is_mixed ? "" : ed_tree_text(field_of(model, "bus"), ""));
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(names, "%s\n", ed_tree_key(sends, i));
    }
    if (ed_differs(view->sends, g_string_free(names, FALSE))) {
        ed_empty(view->sends);
        for (size_t i = 0; i < count; i++) {
            add_send(view, i, ed_tree_key(sends, i));
        }
    }
    for (size_t i = 0; i < count + G_N_ELEMENTS(FILTERS); i++) {
        show_amount(model, i < count ? view->shares[i] : view->filters[i - count]);
    }
    ed_choice_show(view->bus, is_mixed ? "mixed" : ed_tree_text(field_of(model, "bus"), ""));
    ed_print(view->route, "%s", route);
    gtk_widget_set_visible(view->sends, count > 0);
    gtk_widget_set_sensitive(view->add, count < MOST_SENDS);
}

GtkWidget *ed_routing_new(ed_window *window) {
    GtkWidget *card = ED_COLUMN(6, "card", NULL);
    routing *view = ed_state_new(card, sizeof *view);
    *view = (routing){.model = window->model,
                      .bus = ed_choice_new("Bus", offer_buses, window->model),
                      .route = ed_expanding(ed_label("", "dim-label")),
                      .add = ed_menu_new("Add Send", "Add Send", offer_sends, window->model),
                      .sends = ED_COLUMN(2, NULL, NULL)};
    GtkWidget *filters = g_object_new(GTK_TYPE_BOX, "spacing", 14, "homogeneous", TRUE, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FILTERS); i++) {
        ed_amount *filter = view->filters[i] = ed_amount_new(view->model, FILTERS[i].scale, ED_SET);
        ed_amount_bind(filter, FILTERS[i].name, NULL, FILTERS[i].field);
        ed_append(filters, ED_ROW(2, NULL, ed_label(FILTERS[i].name, "field-name"), filter->slider, filter->entry));
    }
    ed_append(card, ED_ROW(8, NULL, ed_label("Plays on", "heading"), view->bus, view->route, view->add));
    ed_append(card, view->sends);
    ed_append(card, filters);
    GtkWidget *root = ED_COLUMN(0, "above-form", card);
    ed_watch_shown(window, root, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT, refresh, view);
    return root;
}
