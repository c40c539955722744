/* The sandbox: sounds and music that play together, each with its own level, to be set against each other. */
#include "views/mixer/mixer.h"

enum { ROWS_AT_ONCE = 4, ROWS_A_PAGE = 25 };

typedef struct sandbox {
    ed_model *model;
    GtkWidget *all, *rows, *hint, *pager, *place;
    size_t page;
    guint growing;
} sandbox;

typedef struct row {
    ed_model *model;
    GtkWidget *play, *about, *state, *caption;
    size_t index;             /* in the sandbox */
    ed_amount *level, *other; /* a point's distance, or a cue's intensity */
    char id[];
} row;

static json_t *entry_of(const row *own) {
    return json_array_get(ed_sandbox_rows(own->model), own->index);
}

static json_t *definition_of(const row *own) {
    return ed_model_whole(own->model, ed_model_find(own->model, own->id));
}

static void on_state(GtkWidget *item, const row *own) {
    g_autoptr(json_t) state = json_string(gtk_widget_get_name(item));
    ED_ACT(own->model, ED_DIRECT_SANDBOX, .id = own->id, .set = {"state", state, false});
}

static void offer_states(void *user, GtkWidget *menu) {
    const json_t *states = ed_tree_get(definition_of(user), "states");
    for (size_t i = 0; i < json_array_size(states); i++) {
        g_signal_connect(ed_menu_item(menu, ed_tree_text(json_array_get(states, i), "name")), "clicked",
                         G_CALLBACK(on_state), user);
    }
}

static GtkWidget *build_row(ed_model *model, const char *id) {
    GtkWidget *root = ED_ROW(6, "card quiet line", NULL);
    row *own = ed_state_new(root, sizeof *own + strlen(id) + 1);
    g_autofree char *name = g_strconcat("Sound ", id, " in the sandbox", NULL);
    g_autofree char *leave = g_strconcat("Take ", id, " out", NULL);
    g_autofree char *state = g_strconcat("State of ", id, NULL);
    *own = (row){.model = model,
                 .play = ed_styled(ed_icon_button("", name, NULL, "Play or stop"), "flat"),
                 .about = ed_label("", "caption"),
                 .state = ed_choice_new(state, offer_states, own),
                 .caption = ed_label("", "field-name"),
                 .level = ed_amount_new(model, (ed_scale){.taper = ED_FADER}, ED_SET),
                 .other = ed_amount_new(model, (ed_scale){ED_EVEN, 0, 1, NULL}, ED_DIRECT_SANDBOX)};
    memcpy(own->id, id, strlen(id) + 1);
    ED_ACT(model, ED_READ_AHEAD, .text = id);
    GtkWidget *title = ed_label(id, "heading");
    g_object_set(title, "max-width-chars", 1, "width-request", 160, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(own->about), 1);
    gtk_widget_hide(own->other->entry);
    GtkWidget *extras = ED_ROW(4, NULL, own->state, own->caption, own->other->slider, own->other->entry);
    g_object_set(extras, "width-request", 240, "hexpand", FALSE, NULL);
    GtkWidget *parts[] = {ed_acting(own->play, model, (ed_action){.type = ED_TOGGLE_SANDBOX}, id),
                          ED_COLUMN(0, NULL, title, own->about),
                          own->level->slider,
                          own->level->entry,
                          extras,
                          ed_acting(ed_styled(ed_icon_button("list-remove-symbolic", leave, NULL, NULL), "flat"), model,
                                    (ed_action){.type = ED_REMOVE_FROM_SANDBOX}, id)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        ed_append(root, ed_centred(parts[i]));
    }
    return root;
}

static void show_extras(row *own) {
    const json_t *definition = definition_of(own);
    const json_t *entry = entry_of(own);
    bool is_cue = ed_tree_get(definition, "sections");
    bool has_other = is_cue || strcmp(ed_tree_text(definition, "spatial.mode"), "point") == 0;
    const char *key = is_cue ? "intensity" : "distance";
    g_autofree char *name = g_strconcat(is_cue ? "Intensity of " : "Distance of ", own->id, NULL);
    const json_t *value = ed_tree_get(entry, key);
    gtk_widget_set_visible(own->state, ed_tree_count(definition, "states") > 1);
    gtk_widget_set_visible(own->other->slider, has_other);
    ed_print(own->caption, "%s", has_other ? key : "");
    own->other->scale.most = is_cue ? 1 : MAX(ed_tree_number(definition, "spatial.max_distance"), 0);
    ed_amount_bind(own->other, name, own->id, key);
    ed_amount_show(own->other, value ? json_number_value(value) : ed_tree_number(definition, "initial.intensity"));
    ed_choice_show(own->state, ed_tree_get(entry, "state") ? ed_tree_text(entry, "state")
                                                           : ed_tree_text(definition, "initial.state"));
}

/* What the preview says of each sound that it is to play, by ID. */
static GHashTable *index_plays(const ed_status *status) {
    GHashTable *plays = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; status && i < status->sandbox->len; i++) {
        ed_sandbox_play *each = &g_array_index(status->sandbox, ed_sandbox_play, i);
        g_hash_table_insert(plays, (gpointer)each->id, each);
    }
    return plays;
}

static void show_play(const row *own, GHashTable *plays) {
    const ed_sandbox_play *found = g_hash_table_lookup(plays, own->id);
    const ed_sandbox_play play = found ? *found : (ed_sandbox_play){0};
    ed_set_style(own->play, "accent", play.sounds);
    ed_set_style(own->about, "error", play.failure != NULL);
    ed_set_style(own->about, "dim-label", !play.failure);
    ed_print(own->about, "%s%s", play.failure ? "" : "on ",
             play.failure ? play.failure : ed_tree_text(definition_of(own), "bus"));
    if (ed_differs(own->about, g_strdup(play.failure))) {
        gtk_widget_set_tooltip_text(own->about, play.failure);
    }
}

static void show_row(row *own) {
    g_autofree char *name = g_strconcat("Level of ", own->id, NULL);
    bool playing = json_is_true(ed_tree_get(entry_of(own), "playing"));
    gtk_button_set_icon_name(GTK_BUTTON(own->play),
                             playing ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    gtk_widget_set_sensitive(own->level->slider, definition_of(own) != NULL);
    ed_amount_bind(own->level, name, own->id, "gain");
    ed_amount_show(own->level, ed_tree_number(definition_of(own), "gain"));
    show_extras(own);
}

static row *row_in(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), "state");
}

static void refresh(void *state);

static gboolean grow(G_GNUC_UNUSED GtkWidget *rows, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state) {
    ((sandbox *)state)->growing = 0;
    refresh(state);
    return G_SOURCE_REMOVE;
}

static void refresh_plays(void *state) {
    sandbox *view = state;
    g_autoptr(GHashTable) plays = index_plays(view->model->audition.status);
    for (GtkWidget *each = gtk_widget_get_first_child(view->rows); each; each = gtk_widget_get_next_sibling(each)) {
        show_play(row_in(each), plays);
    }
}

/* Rows keep their order and are added at the end, a few in each frame. */
static void fill_rows(sandbox *view, size_t first, size_t end) {
    const json_t *rows = ed_sandbox_rows(view->model);
    size_t index = first;
    for (GtkWidget *each = gtk_widget_get_first_child(view->rows), *next = NULL; each; each = next) {
        next = gtk_widget_get_next_sibling(each);
        if (index < end && strcmp(row_in(each)->id, ed_tree_text(json_array_get(rows, index), "id")) == 0) {
            row_in(each)->index = index++;
        } else {
            gtk_box_remove(GTK_BOX(view->rows), each);
        }
    }
    for (size_t most = index + ROWS_AT_ONCE; index < MIN(end, most); index++) {
        GtkWidget *added = build_row(view->model, ed_tree_text(json_array_get(rows, index), "id"));
        row_in(added)->index = index;
        ed_append(view->rows, added);
    }
    if (index < end && !view->growing) {
        view->growing = gtk_widget_add_tick_callback(view->rows, grow, view, NULL);
    }
}

static void refresh(void *state) {
    sandbox *view = state;
    const size_t count = json_array_size(ed_sandbox_rows(view->model));
    view->page = MIN(view->page, (MAX(count, 1) - 1) / ROWS_A_PAGE);
    const size_t first = view->page * ROWS_A_PAGE;
    const size_t end = MIN(first + ROWS_A_PAGE, count);
    fill_rows(view, first, end);
    for (GtkWidget *each = gtk_widget_get_first_child(view->rows); each; each = gtk_widget_get_next_sibling(each)) {
        gtk_widget_set_visible(each, ed_model_find(view->model, row_in(each)->id) != NULL);
        show_row(row_in(each));
    }
    refresh_plays(view);
    const char *verb = ed_sandbox_is_playing(view->model) ? "Stop All" : "Play All";
    gtk_button_set_label(GTK_BUTTON(view->all), verb);
    gtk_widget_set_sensitive(ed_named(view->all, verb, NULL), count > 0);
    gtk_widget_set_visible(view->hint, count == 0);
    gtk_widget_set_visible(view->pager, count > ROWS_A_PAGE);
    ed_print(view->place, "%zu to %zu of %zu", first + 1, end, count);
}

static void turn_back(sandbox *view) {
    view->page -= view->page > 0;
    refresh(view);
}

static void turn_on(sandbox *view) {
    view->page++;
    refresh(view);
}

static GtkWidget *build_pager(sandbox *view) {
    GtkWidget *back = ed_styled(ed_icon_button("go-previous-symbolic", "Earlier rows", NULL, NULL), "flat");
    GtkWidget *on = ed_styled(ed_icon_button("go-next-symbolic", "Later rows", NULL, NULL), "flat");
    g_signal_connect_swapped(back, "clicked", G_CALLBACK(turn_back), view);
    g_signal_connect_swapped(on, "clicked", G_CALLBACK(turn_on), view);
    view->place = ed_named(gtk_label_new(""), "Rows shown", NULL);
    return ED_ROW(2, NULL, back, view->place, on);
}

static void add(void *model, const char *const *ids, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y) {
    ED_ACT(model, ED_ADD_TO_SANDBOX, .list = ids);
}

static void offer_resources(void *model, GtkWidget *menu) {
    ed_offer_resources(menu, model, 1U << ED_SOUND | 1U << ED_MUSIC, "Add", add, model);
}

static void collect(const ed_model *model, json_t *names) {
    const json_t *rows = ed_sandbox_rows(model);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        ed_document *document = ed_model_find(model, ed_tree_text(json_array_get(rows, i), "id"));
        ed_collect_parameters(model, document ? document->draft : NULL, names);
    }
    ed_collect_parameters(model, ed_model_whole(model, model->profile), names);
    json_object_del(names, "distance");
    json_object_del(names, "angle");
    json_object_del(names, "speed");
}

GtkWidget *ed_sandbox_new(ed_window *window) {
    GtkWidget *root = ed_named(ED_COLUMN(8, "board", NULL), "Sandbox list", NULL);
    sandbox *view = ed_state_new(root, sizeof *view);
    *view = (sandbox){.model = window->model,
                      .all = ed_styled(ed_button("Play All", NULL, NULL), "small"),
                      .rows = ED_COLUMN(4, NULL, NULL),
                      .hint = ed_label("Drag sounds and music here to hear them together.", "dim-label")};
    ed_acting(view->all, window->model, (ed_action){.type = ED_TOGGLE_SANDBOX}, NULL);
    view->pager = build_pager(view);
    ed_append(root, ED_ROW(8, NULL, view->all, ed_menu_new("Add", "Add to the sandbox", offer_resources, view->model),
                           view->pager));
    ed_append(root, ed_scrolled(ED_COLUMN(8, NULL, view->rows, ed_parameters_new(window, collect), view->hint)));
    ed_on_drop(root, window->model, 1U << ED_SOUND | 1U << ED_MUSIC, add, window->model);
    ed_watch_shown(window, root, ED_CHANGED_CATALOG | ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    ed_watch_shown(window, root, ED_CHANGED_STATUS, refresh_plays, view);
    return root;
}
