/* A tab for each section of a cue, or each layout of a track table. */
#include "views/widgets.h"

typedef struct sections {
    ed_model *model;
    GtkWidget *root, *tabs, *actions;
} sections;

static const char *list_key(const ed_document *document) {
    return document && document->kind == ED_TRACKS ? "layouts" : "sections";
}

static void on_remove(const sections *view) {
    g_autofree char *field = ed_path_index(list_key(view->model->current), view->model->section);
    ED_ACT(view->model, ED_SET, .set = {field, NULL, false});
}

static void rebuild(sections *view, const char *key, const json_t *list) {
    bool cue = strcmp(key, "sections") == 0;
    ed_empty(view->tabs);
    ed_empty(view->actions);
    for (size_t i = 0; i < MIN(json_array_size(list), ED_MOST_SECTIONS); i++) {
        GtkWidget *tab = ed_button(ed_tree_text(json_array_get(list, i), "name"), NULL, NULL);
        ed_append(view->tabs, ed_acting(ed_styled(tab, "flat tab"), view->model,
                                        (ed_action){.type = ED_SHOW_SECTION, .index = i}, NULL));
    }
    GtkWidget *add = ed_icon_button("list-add-symbolic", cue ? "Add a section" : "Add a layout", NULL, NULL);
    GtkWidget *remove =
        ed_icon_button("user-trash-symbolic", cue ? "Remove this section" : "Remove this layout", NULL, NULL);
    gtk_widget_set_sensitive(add, json_array_size(list) < ED_MOST_SECTIONS);
    gtk_widget_set_sensitive(remove, json_array_size(list) > 1);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), view);
    ed_append(view->actions, ed_acting(ed_styled(add, "flat"), view->model, (ed_action){.type = ED_APPEND}, key));
    ed_append(view->actions, ed_styled(remove, "flat"));
}

static bool has_error(const ed_document *document, const char *key, size_t index) {
    g_autofree char *path = ed_path_index(key, index);
    for (guint i = 0; document->problems && i < document->problems->len; i++) {
        const ed_problem *problem = document->problems->pdata[i];
        if (problem->is_error && ed_path_within(problem->field, path)) {
            return true;
        }
    }
    return false;
}

static void refresh(void *state) {
    sections *view = state;
    const ed_document *document = view->model->current;
    const char *key = list_key(document);
    bool shown = document && (document->kind == ED_TRACKS || ed_document_is_cue(document));
    gtk_widget_set_visible(view->root, shown);
    if (!shown) {
        return;
    }
    const json_t *list = ed_tree_get(document->draft, key);
    g_autofree char *names = ed_join_names(list);
    if (ed_differs(view->tabs, g_strconcat(key, names, NULL))) {
        rebuild(view, key, list);
    }
    size_t index = 0;
    for (GtkWidget *tab = gtk_widget_get_first_child(view->tabs); tab;
         tab = gtk_widget_get_next_sibling(tab), index++) {
        ed_set_pressed(tab, "chosen", index == view->model->section);
        ed_set_style(tab, "error", has_error(document, key, index));
    }
}

GtkWidget *ed_sections_new(ed_window *window) {
    GtkWidget *tabs = ED_ROW(2, NULL, NULL);
    GtkWidget *actions = ED_ROW(0, "quiet", NULL);
    GtkWidget *root = ED_ROW(4, "tabs", ed_scrolled_sideways(tabs), actions);
    sections *view = ed_state_new(root, sizeof *view);
    *view = (sections){window->model, root, tabs, actions};
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_PROBLEMS, refresh, view);
    return root;
}
