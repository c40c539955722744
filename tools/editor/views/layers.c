/* The heads of a cue's rows: each layer's name and level, mute and solo, and a menu of its takes. */
#include "model/units.h"
#include "views/bound.h"
#include "views/picture.h"

typedef struct head {
    ed_model *model;
    size_t layer;
    GtkWidget *level, *mute, *solo;
} head;

typedef struct layers {
    ed_model *model;
    GtkWidget *root;
    head heads[ED_MOST_LAYERS];
} layers;

static char *path_of(const head *own) {
    return g_strdup_printf("sections[%zu].layers[%zu]", own->model->section, own->layer);
}

static void add_takes(void *user, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    const head *own = user;
    g_autofree char *path = path_of(own);
    ED_ACT(own->model, ED_PUT, .id = own->model->current->id, .put = {path, ids});
}

/* The last take that is left is written without brackets. */
static void offer_takes(const head *own, GtkWidget *menu, const char *field, size_t shown) {
    ed_model *model = own->model;
    const json_t *takes = ed_tree_get(ed_model_whole(model, model->current), field);
    g_autoptr(json_t) others = json_deep_copy(takes);
    ed_menu_heading(menu, "Each pass plays one of");
    for (size_t i = 0; i < json_array_size(takes); i++) {
        GtkWidget *item = ed_menu_action(menu, ed_tree_text(json_array_get(takes, i), ""), model,
                                         (ed_action){.type = ED_SHOW_TAKE, .pair = {own->layer, i}}, NULL);
        ed_set_style(item, "accent", i == shown);
    }
    json_array_remove(others, shown);
    ed_append(menu, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    ed_menu_value(menu, "Remove This Take", model, model->current->id, field,
                  json_incref(json_array_size(others) > 1 ? others : json_array_get(others, 0)));
}

static void fill(void *user, GtkWidget *menu) {
    const head *own = user;
    ed_timeline timeline = ed_timeline_of(own->model);
    g_autofree char *path = path_of(own);
    g_autofree char *source = ed_path_join(path, "source");
    if (timeline.rows[own->layer].takes > 1) {
        offer_takes(own, menu, source, timeline.rows[own->layer].take);
    }
    ed_menu_action(menu, "Add Takes…", own->model, (ed_action){.type = ED_APPEND}, path);
    gtk_widget_set_sensitive(ed_menu_value(menu, "Remove This Layer", own->model, own->model->current->id, path, NULL),
                             timeline.count > 1);
}

static GtkWidget *build_switch(layers *view, const char *verb, const char *layer, ed_action action) {
    g_autofree char *name = g_strdup_printf("%s %s", verb, layer);
    GtkWidget *button = ed_named(gtk_button_new_with_label((char[]){verb[0], '\0'}), name, name);
    return ed_centred(ed_acting(ed_styled(button, "letter"), view->model, action, NULL));
}

static void add_head(layers *view, const char *name, size_t i) {
    g_autofree char *menu_name = g_strconcat("Layer ", name, NULL);
    view->heads[i] = (head){view->model, i, .level = ed_label("", "dim-label caption numeric")};
    view->heads[i].mute = build_switch(view, "Mute", name, (ed_action){.type = ED_TOGGLE_MUTE, .index = i});
    view->heads[i].solo = build_switch(view, "Solo", name, (ed_action){.type = ED_TOGGLE_SOLO, .index = i});
    GtkWidget *title = ed_label(name, "heading");
    gtk_label_set_max_width_chars(GTK_LABEL(title), 1);
    GtkWidget *words = ed_centred(ed_expanding(ED_COLUMN(0, "words", title, view->heads[i].level)));
    GtkWidget *row = ED_ROW(3, NULL, ed_layer_swatch(i), words, view->heads[i].mute, view->heads[i].solo,
                            ED_ROW(0, "quiet", ed_menu_new(NULL, menu_name, fill, &view->heads[i])));
    ed_on_drop(row, view->model, 1U << ED_SOURCE, add_takes, &view->heads[i]);
    ed_append(view->root, row);
}

static void refresh(void *state) {
    layers *view = state;
    const ed_model *model = view->model;
    const json_t *section = ed_shown_section(model);
    ed_timeline timeline = ed_timeline_of(model);
    size_t count = ed_document_is_cue(model->current) ? timeline.count : 0;
    gtk_widget_set_visible(view->root, count > 0);
    if (count > 0 && ed_differs(view->root, ed_join_names(ed_tree_get(section, "layers")))) {
        ed_empty(view->root);
        for (size_t i = 0; i < count; i++) {
            add_head(view, timeline.rows[i].name, i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        g_autoptr(json_t) gain = json_real(timeline.rows[i].gain);
        g_autofree char *level = ed_unit_format(ED_UNIT_DECIBELS, gain, 0);
        ed_print(view->heads[i].level, "%s%s", timeline.rows[i].gain > 0 ? level : "silent",
                 timeline.rows[i].gain > 0 ? " dB" : "");
        ed_set_pressed(view->heads[i].mute, "muted", model->audition.muted[model->section] >> i & 1U);
        ed_set_pressed(view->heads[i].solo, "chosen", model->audition.soloed[model->section] >> i & 1U);
    }
}

GtkWidget *ed_layers_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(0, "layers", NULL);
    g_object_set(root, "homogeneous", TRUE, "margin-top", ED_RULER_HEIGHT, "width-request", 180, "hexpand", FALSE,
                 NULL);
    layers *view = ed_state_new(root, sizeof *view);
    view->model = window->model;
    view->root = root;
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
