/* A cue's stingers: a list of them, and of the one that is shown its sound, its landing, and what stands in for it. */
#include "model/timeline.h"
#include "views/boards.h"
#include "views/cue/landing.h"
#include "views/cue/words.h"

enum { MOST_OVERLAP = 8, MOST_STINGERS = 64 };

typedef struct stingers {
    ed_model *model;
    GtkWidget *list, *work, *hint, *name, *sound, *on, *overlap, *by_section, *stand_ins;
    ed_amount *pickup;
} stingers;

static json_t *list_in(const ed_model *model, const char *key) {
    return ed_tree_get(ed_model_whole(model, model->current), key);
}

static json_t *stinger_of(const ed_model *model) {
    return json_array_get(list_in(model, "stingers"), ed_shown_stinger(model));
}

static char *field_of(const ed_model *model, const char *key) {
    g_autofree char *path = ed_path_index("stingers", ed_shown_stinger(model));
    return ed_path_join(path, key);
}

/* Takes the value. */
static void offer(ed_model *model, GtkWidget *menu, const char *label, const char *key, json_t *value) {
    g_autofree char *field = field_of(model, key);
    ed_menu_value(menu, label, model, model->current->id, field, value);
}

static void add(void *user, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    ed_model *model = user;
    ED_ACT(model, ED_PUT, .id = model->current->id, .put = {"stingers", ids});
    ED_ACT(model, ED_SHOW_ITEM, .index = MOST_STINGERS);
}

static void offer_new(void *model, GtkWidget *menu) {
    ed_offer_resources(menu, model, 1U << ED_SOUND, "Add", add, model);
}

static void use(void *user, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    ed_model *model = user;
    g_autofree char *field = field_of(model, "sound");
    ED_ACT(model, ED_PUT, .id = model->current->id, .put = {field, ids});
}

static void offer_sounds(void *model, GtkWidget *menu) {
    ed_offer_resources(menu, model, 1U << ED_SOUND, "Use", use, model);
}

static void offer_boundaries(void *model, GtkWidget *menu) {
    for (ed_term *term = ED_BOUNDARIES; (*term)[0]; term++) {
        offer(model, menu, (*term)[1], "on", json_string((*term)[0]));
    }
}

static char *describe_overlap(double count) {
    return count == 1 ? g_strdup("one at a time") : g_strdup_printf("up to %g at once", count);
}

static void offer_overlaps(void *model, GtkWidget *menu) {
    for (int count = 1; count <= MOST_OVERLAP; count++) {
        g_autofree char *label = describe_overlap(count);
        offer(model, menu, label, "max_overlap", json_real(count));
    }
}

/* Each of the other stingers, for one place of `by_section`. */
static void offer_others(ed_model *model, GtkWidget *menu, size_t place, const char *section) {
    g_autofree char *key = ed_path_index("by_section", place);
    for (size_t i = 0; i < json_array_size(list_in(model, "stingers")); i++) {
        const char *name = ed_tree_text(json_array_get(list_in(model, "stingers"), i), "name");
        g_autofree char *label = g_strdup_printf("In %s, play %s", section, name);
        if (i != ed_shown_stinger(model)) {
            offer(model, menu, label, key, json_pack("{ss ss}", "section", section, "stinger", name));
        }
    }
}

/* A new one begins with the next stinger. */
static void offer_sections(void *user, GtkWidget *menu) {
    ed_model *model = user;
    const json_t *all = list_in(model, "stingers");
    const json_t *stand_ins = ed_tree_get(stinger_of(model), "by_section");
    const char *next = ed_tree_text(json_array_get(all, (ed_shown_stinger(model) + 1) % json_array_size(all)), "name");
    g_autofree char *key = ed_path_index("by_section", json_array_size(stand_ins));
    for (size_t i = 0; i < json_array_size(list_in(model, "sections")); i++) {
        const char *name = ed_tree_text(json_array_get(list_in(model, "sections"), i), "name");
        g_autofree char *label = g_strconcat("Another in ", name, NULL);
        if (ed_tree_find(stand_ins, "section", name) < 0) {
            offer(model, menu, label, key, json_pack("{ss ss}", "section", name, "stinger", next));
        }
    }
}

typedef struct stand_in {
    ed_model *model;
    size_t place;
} stand_in;

static void offer_stand_in(void *user, GtkWidget *menu) {
    const stand_in *own = user;
    g_autofree char *key = ed_path_index("by_section", own->place);
    offer_others(own->model, menu, own->place, ed_tree_text(ed_tree_get(stinger_of(own->model), key), "section"));
    offer(own->model, menu, "Play This One There Too", key, NULL);
}

static void show_stand_ins(const stingers *view) {
    const json_t *list = ed_tree_get(stinger_of(view->model), "by_section");
    gtk_widget_set_visible(view->stand_ins, json_array_size(list) > 0);
    if (!ed_differs(view->stand_ins, json_dumps(list, 0))) {
        return;
    }
    GtkWidget *row = ED_ROW(6, NULL, NULL);
    for (size_t i = 0; i < MIN(json_array_size(list), ED_MOST_SECTIONS); i++) {
        const char *section = ed_tree_text(json_array_get(list, i), "section");
        g_autofree char *name = g_strconcat("Stinger in ", section, NULL);
        g_autofree char *text = g_strdup_printf("in %s: %s", section, ed_tree_text(json_array_get(list, i), "stinger"));
        GtkWidget *holder = ED_ROW(0, NULL, NULL);
        stand_in *own = ed_state_new(holder, sizeof *own);
        *own = (stand_in){view->model, i};
        GtkWidget *choice = ed_choice_new(name, offer_stand_in, own);
        ed_choice_show(choice, text);
        gtk_label_set_ellipsize(GTK_LABEL(gtk_menu_button_get_child(GTK_MENU_BUTTON(choice))), PANGO_ELLIPSIZE_NONE);
        ed_append(holder, choice);
        ed_append(row, holder);
    }
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(view->stand_ins), row);
}

static void set(ed_model *model, const char *key, json_t *value) {
    g_autofree char *field = field_of(model, key);
    ED_ACT(model, ED_SET, .id = model->current->id, .set = {field, value, false});
}

static void on_named(void *user, const char *text) {
    const stingers *view = user;
    g_autoptr(json_t) name = json_string(text);
    if (!*text || ed_tree_find(list_in(view->model, "stingers"), "name", text) >= 0) {
        gtk_widget_error_bell(view->name);
    } else {
        set(view->model, "name", name);
    }
}

static void on_remove(ed_model *model) {
    set(model, "", NULL);
}

static void show_list(const stingers *view, const json_t *all) {
    if (ed_differs(view->list, ed_join_names(all))) {
        ed_empty(view->list);
        for (size_t i = 0; i < MIN(json_array_size(all), MOST_STINGERS); i++) {
            const char *text = ed_tree_text(json_array_get(all, i), "name");
            g_autofree char *name = g_strconcat("Show stinger ", text, NULL);
            GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", ed_label(text, NULL), NULL);
            ed_append(view->list, ed_acting(ed_named(ed_styled(button, "flat tab listed"), name, NULL), view->model,
                                            (ed_action){.type = ED_SHOW_ITEM, .index = i}, NULL));
        }
    }
    size_t index = 0;
    for (GtkWidget *each = gtk_widget_get_first_child(view->list); each; each = gtk_widget_get_next_sibling(each)) {
        ed_set_pressed(each, "chosen", index++ == ed_shown_stinger(view->model));
    }
}

static void refresh(void *state) {
    stingers *view = state;
    const json_t *stinger = stinger_of(view->model);
    show_list(view, list_in(view->model, "stingers"));
    gtk_widget_set_visible(view->work, stinger != NULL);
    gtk_widget_set_visible(view->hint, !stinger);
    if (!stinger) {
        return;
    }
    g_autofree char *overlap = describe_overlap(ed_tree_number(stinger, "max_overlap"));
    g_autofree char *pickup = field_of(view->model, "pickup_beats");
    ed_text_show(view->name, ed_tree_text(stinger, "name"));
    ed_choice_show(view->sound, ed_tree_text(stinger, "sound"));
    ed_choice_show(view->on, ed_term_words(ED_BOUNDARIES, ed_tree_text(stinger, "on")));
    ed_choice_show(view->overlap, overlap);
    ed_amount_bind(view->pickup, "Pickup of the stinger", view->model->current->id, pickup);
    ed_amount_show(view->pickup, ed_tree_number(stinger, "pickup_beats"));
    gtk_widget_set_visible(view->by_section, json_array_size(list_in(view->model, "stingers")) > 1 &&
                                                 json_array_size(list_in(view->model, "sections")) > 1);
    show_stand_ins(view);
}

static GtkWidget *build_work(stingers *view, ed_window *window) {
    ed_model *model = window->model;
    GtkWidget *remove = ed_styled(ed_icon_button("user-trash-symbolic", "Remove this stinger", NULL, NULL), "flat");
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), model);
    view->name = ed_text_new("Stinger name", 12, NULL, on_named, view);
    view->sound = ed_choice_new("Stinger sound", offer_sounds, model);
    view->on = ed_choice_new("Stinger lands", offer_boundaries, model);
    view->overlap = ed_choice_new("Stinger overlap", offer_overlaps, model);
    view->by_section = ed_menu_new("By Section", "By Section", offer_sections, model);
    view->stand_ins = ed_scrolled_sideways(NULL);
    view->pickup = ed_amount_new(model, (ed_scale){ED_EVEN, 0, 1, "beats"}, ED_SET);
    gtk_widget_hide(view->pickup->slider); /* the waveform is that */
    ed_on_drop(view->sound, model, 1U << ED_SOUND, use, model);
    return ED_COLUMN(6, NULL,
                     ED_ROW(6, NULL, view->name, ed_label("plays", "dim-label"), view->sound, ed_spacer(),
                            view->by_section, ED_ROW(0, "quiet", remove)),
                     ed_landing_new(window),
                     ED_ROW(6, NULL, view->on, view->overlap, ed_spacer(), ed_label("Pickup", "field-name"),
                            view->pickup->slider, view->pickup->entry),
                     view->stand_ins);
}

GtkWidget *ed_stingers_new(ed_window *window) {
    GtkWidget *root = ed_named(ED_ROW(12, NULL, NULL), "List of Stingers", NULL);
    stingers *view = ed_state_new(root, sizeof *view);
    *view = (stingers){
        .model = window->model,
        .list = ED_COLUMN(2, NULL, NULL),
        .hint = ed_paragraph("A stinger is a short sound that lands on the music’s beat. Drag one here.", "dim-label")};
    view->work = build_work(view, window);
    gtk_widget_set_valign(view->hint, GTK_ALIGN_START);
    GtkWidget *side =
        ED_COLUMN(4, NULL, ED_ROW(0, NULL, ed_menu_new("Add Stinger", "Add Stinger", offer_new, view->model)),
                  ed_scrolled(view->list));
    g_object_set(side, "width-request", 140, "hexpand", FALSE, NULL);
    ed_append(root, side);
    ed_append(root, view->work);
    ed_append(root, view->hint);
    ed_on_drop(root, view->model, 1U << ED_SOUND, add, view->model);
    ed_watch_shown(window, root, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    return root;
}
