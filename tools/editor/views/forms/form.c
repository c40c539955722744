/* The current document's form: its tabs, and the one page that is shown. */
#include "views/boards.h"
#include "views/bound.h"
#include "views/forms/control.h"

typedef struct form {
    ed_model *model;
    GtkWidget *tabs, *boards, *body;
    const ed_page *pages;
    const ed_page *latest_pages; /* which stay while a document is being read, and so has none */
    size_t page;
    ed_control *root;
} form;

static bool covers(const ed_field *fields, const char *path) {
    for (; fields->type != ED_FIELD_END; fields++) {
        if (*fields->key ? ed_path_within(path, fields->key) : covers(fields->fields, path)) {
            return true;
        }
    }
    return false;
}

static bool has_error(const ed_page *page, const GPtrArray *problems) {
    for (guint i = 0; problems && i < problems->len; i++) {
        const ed_problem *problem = problems->pdata[i];
        if (problem->is_error && covers(page->fields, problem->field)) {
            return true;
        }
    }
    return false;
}

static void refresh_problems(void *state) {
    form *view = state;
    const ed_page *page = view->pages ? &view->pages[view->page] : NULL;
    ed_boards_show(view->boards, page, page && has_error(page, view->model->current->problems));
    if (!view->root) {
        return;
    }
    ed_control_show_problems(view->root);
    size_t index = 0;
    for (GtkWidget *tab = gtk_widget_get_first_child(view->tabs); tab;
         tab = gtk_widget_get_next_sibling(tab), index++) {
        ed_set_pressed(tab, "chosen", index == view->page);
        ed_set_style(tab, "error", has_error(&view->pages[index], view->model->current->problems));
    }
}

static void refresh(void *state);

static void on_tab(GtkWidget *tab, form *view) {
    view->page = 0;
    while ((tab = gtk_widget_get_prev_sibling(tab))) {
        view->page++;
    }
    refresh(view);
}

static void build_tabs(form *view) {
    ed_empty(view->tabs);
    for (const ed_page *page = view->pages; page && page->title; page++) {
        g_autofree char *keys = g_strdup_printf("<Alt>%d", (int)(page - view->pages) + 1);
        GtkWidget *tab = ed_styled(ed_button(page->title, NULL, NULL), "flat tab");
        g_signal_connect(tab, "clicked", G_CALLBACK(on_tab), view);
        ed_add_shortcut(tab, GTK_SHORTCUT_SCOPE_GLOBAL, keys, "signal(clicked)");
        ed_append(view->tabs, tab);
    }
    gtk_widget_set_visible(view->tabs, view->pages && view->pages[1].title);
}

static bool follows_section(const ed_field *fields) {
    return fields->type != ED_FIELD_END && (fields->type == ED_FIELD_SHOWN || follows_section(fields + 1));
}

/* A page is built anew only when it is another page: two sounds share their widgets. */
static void refresh(void *state) {
    form *view = state;
    if (view->pages != ed_pages_with_boards(view->model->current)) {
        view->pages = ed_pages_with_boards(view->model->current);
        view->page = !view->pages || view->pages == view->latest_pages ? view->page : 0;
        view->latest_pages = view->pages ? view->pages : view->latest_pages;
        build_tabs(view);
    }
    const ed_field *fields = view->pages ? view->pages[view->page].fields : NULL;
    size_t section = fields && follows_section(fields) ? view->model->section : 0;
    bool other = ed_differs(view->body, g_strdup_printf("%p %zu %zu", (const void *)view->pages, view->page, section));
    if (other) {
        g_clear_pointer(&view->root, ed_control_take_down);
        view->root = fields ? ed_control_root(view->model, ED_COLUMN(0, NULL, NULL)) : NULL;
    }
    if (other && fields) {
        ed_append(view->root->widget, ed_build_fields(view->root, fields, true));
        ed_append(view->body, view->root->widget);
    }
    if (fields) {
        ed_control_refresh(view->root);
    }
    if (other) {
        refresh_problems(view);
    }
}

GtkWidget *ed_form_new(ed_window *window) {
    GtkWidget *tabs = ED_ROW(2, "tabs", NULL);
    GtkWidget *body = ED_COLUMN(0, "form page", NULL);
    GtkWidget *boards = ed_boards_new(window, body);
    GtkWidget *scrolled = ed_scrolled(boards);
    g_object_set(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scrolled)), "scroll-to-focus", TRUE, NULL);
    GtkWidget *root = ED_COLUMN(0, NULL, tabs, scrolled);
    gtk_widget_set_size_request(root, -1, 120);
    form *view = ed_state_new(root, sizeof *view);
    *view = (form){.model = window->model, .tabs = tabs, .boards = boards, .body = body};
    ed_window_watch(window, ED_CHANGED_SELECTION, refresh, view);
    ed_watch_shown(window, root, ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS, refresh, view);
    ed_window_watch(window, ED_CHANGED_PROBLEMS, refresh_problems, view);
    return root;
}
