/* The heads of a sound's lanes: each item's name, when it is chosen and how loud it is now, and its menu. */
#include "model/desk.h"
#include "model/units.h"
#include "views/bound.h"
#include "views/picture.h"

typedef struct head {
    ed_model *model;
    size_t item;
    GtkWidget *about;
} head;

typedef struct lanes {
    ed_model *model;
    GtkWidget *root, *pager, *page, *back, *on, *rows;
    head heads[ED_MOST_LAYERS];
} lanes;

static json_t *items_of(const ed_model *model) {
    return ed_tree_get(ed_model_whole(model, model->current), "variations");
}

static void offer_labels(const head *own, GtkWidget *menu, const json_t *parameter) {
    const char *name = ed_tree_text(parameter, "name");
    const char *id = own->model->current->id;
    g_autofree char *heading = g_strconcat("When ", name, " is", NULL);
    g_autofree char *field = g_strdup_printf("variations[%zu].when.%s", own->item, name);
    ed_menu_heading(menu, heading);
    for (size_t i = 0; i < ed_tree_count(parameter, "labels"); i++) {
        const json_t *label = json_array_get(ed_tree_get(parameter, "labels"), i);
        ed_menu_value(menu, ed_tree_text(label, ""), own->model, id, field, json_deep_copy(label));
    }
    ed_menu_value(menu, "Anything", own->model, id, field, NULL);
}

static void on_open(const head *own) {
    g_autofree char *id = g_strdup(ed_tree_text(json_array_get(items_of(own->model), own->item), "source"));
    ED_ACT(own->model, ED_SELECT, .list = (const char *[]){id, NULL});
}

static void offer_amount(const head *own, GtkWidget *menu, const char *label, const char *key, ed_scale scale) {
    ed_amount *amount = ed_amount_new(own->model, scale, ED_SET);
    g_autofree char *field = g_strdup_printf("variations[%zu].%s", own->item, key);
    ed_amount_bind(amount, label, own->model->current->id, field);
    ed_amount_show(amount, ed_tree_number(json_array_get(items_of(own->model), own->item), key));
    gtk_widget_set_size_request(amount->slider, 160, -1);
    ed_menu_heading(menu, label);
    ed_append(menu, ED_ROW(2, NULL, amount->slider, amount->entry));
}

static void fill(void *user, GtkWidget *menu) {
    head *own = user;
    size_t count = json_array_size(items_of(own->model));
    g_autofree char *path = ed_path_index("variations", own->item);
    offer_amount(own, menu, "Level", "gain", (ed_scale){.taper = ED_FADER});
    offer_amount(own, menu, "Pitch", "semitones", (ed_scale){ED_EVEN, -24, 24, "st"});
    g_signal_connect_swapped(ed_menu_item(menu, "Open"), "clicked", G_CALLBACK(on_open), own);
    gtk_widget_set_sensitive(ed_menu_action(menu, "Move Up", own->model,
                                            (ed_action){.type = ED_MOVE_ITEM, .pair = {own->item, own->item - 1}},
                                            NULL),
                             own->item > 0);
    gtk_widget_set_sensitive(ed_menu_action(menu, "Move Down", own->model,
                                            (ed_action){.type = ED_MOVE_ITEM, .pair = {own->item, own->item + 1}},
                                            NULL),
                             own->item + 1 < count);
    gtk_widget_set_sensitive(ed_menu_value(menu, "Take It Out", own->model, own->model->current->id, path, NULL),
                             count > 1);
    for (size_t i = 0; i < json_array_size(ed_parameters(own->model)); i++) {
        if (ed_tree_count(json_array_get(ed_parameters(own->model), i), "labels") > 0) {
            offer_labels(own, menu, json_array_get(ed_parameters(own->model), i));
        }
    }
}

static void add_head(lanes *view, const ed_timeline *timeline, size_t row) {
    const char *id = timeline->rows[row].name;
    head *own = &view->heads[row];
    g_autofree char *name = g_strdup_printf("Lane %zu", timeline->first_item + row + 1);
    *own = (head){view->model, timeline->first_item + row, ed_label("", "dim-label caption numeric")};
    GtkWidget *title = ed_label(strrchr(id, '/') ? strrchr(id, '/') + 1 : id, "heading");
    gtk_label_set_max_width_chars(GTK_LABEL(title), 1);
    g_object_set(own->about, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *words = ed_centred(ed_expanding(ED_COLUMN(0, "words", title, own->about)));
    ed_append(view->rows, ED_ROW(3, "quiet", ed_layer_swatch(own->item), words, ed_menu_new(NULL, name, fill, own)));
}

static char *describe(const ed_row *row) {
    const json_t *when = ed_tree_get(row->item, "when");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_object_size(when); i++) {
        g_autofree char *values = ed_unit_format(ED_UNIT_CONDITION, json_object_get(when, ed_tree_key(when, i)), 0);
        bool is_range = json_is_number(json_array_get(json_object_get(when, ed_tree_key(when, i)), 0));
        g_string_append_printf(text, "%s%s%s%s", i ? " · " : "", is_range ? ed_tree_key(when, i) : "",
                               is_range ? " " : "", values);
    }
    g_autoptr(json_t) gain = json_real(row->gain);
    g_autofree char *level = ed_unit_format(ED_UNIT_DECIBELS, gain, 0);
    if (text->len == 0) {
        g_string_printf(text, "%s%s", row->gain > 1e-5 ? level : "silent", row->gain > 1e-5 ? " dB" : "");
    }
    return g_string_free(text, FALSE);
}

static void refresh(void *state) {
    lanes *view = state;
    ed_timeline timeline = ed_timeline_of(view->model);
    size_t count = json_array_size(items_of(view->model));
    bool is_shown = count > 1 || (count == 1 && (timeline.rows[0].is_sound || timeline.rows[0].gain != 1));
    gtk_widget_set_visible(view->root, is_shown);
    if (!is_shown) {
        return;
    }
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < timeline.count; i++) {
        g_string_append_printf(names, "%zu %s\n", timeline.first_item + i, timeline.rows[i].name);
    }
    if (ed_differs(view->rows, g_string_free(names, FALSE))) {
        ed_empty(view->rows);
        for (size_t i = 0; i < timeline.count; i++) {
            add_head(view, &timeline, i);
        }
    }
    for (size_t i = 0; i < timeline.count; i++) {
        g_autofree char *about = describe(&timeline.rows[i]);
        ed_print(view->heads[i].about, "%s", about);
    }
    gtk_widget_set_child_visible(view->pager, count > ED_MOST_LAYERS);
    gtk_widget_set_sensitive(view->back, timeline.first_item > 0);
    gtk_widget_set_sensitive(view->on, timeline.first_item + timeline.count < count);
    ed_print(view->page, "%zu–%zu of %zu", timeline.first_item + 1, timeline.first_item + timeline.count, count);
}

static void on_page(GtkWidget *button, lanes *view) {
    size_t first = ed_timeline_of(view->model).first_item;
    ED_ACT(view->model, ED_SHOW_ITEM, .index = button == view->on ? first + ED_MOST_LAYERS : first - 1);
}

GtkWidget *ed_lanes_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(0, "layers", NULL);
    lanes *view = ed_state_new(root, sizeof *view);
    *view = (lanes){
        .model = window->model,
        .root = root,
        .page = ed_expanding(ed_label("", "dim-label caption numeric")),
        .back = ed_centred(ed_styled(ed_icon_button("go-previous-symbolic", "Earlier lanes", NULL, NULL), "flat")),
        .on = ed_centred(ed_styled(ed_icon_button("go-next-symbolic", "Later lanes", NULL, NULL), "flat")),
        .rows = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous", TRUE, "vexpand",
                             TRUE, NULL)};
    view->pager = ED_ROW(0, "quiet", view->page, view->back, view->on);
    g_signal_connect(view->back, "clicked", G_CALLBACK(on_page), view);
    g_signal_connect(view->on, "clicked", G_CALLBACK(on_page), view);
    gtk_widget_set_size_request(view->pager, -1, ED_RULER_HEIGHT);
    g_object_set(root, "width-request", 156, "hexpand", FALSE, NULL);
    ed_append(root, view->pager);
    ed_append(root, view->rows);
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
