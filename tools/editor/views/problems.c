/* The project's problems, a page at a time. Each is told once: at its field, where that is on the screen, and
 * otherwise here. */
#include "views/dialogs.h"
#include "views/widgets.h"

enum { PAGE = 4 };

typedef struct problems {
    ed_window *window;
    GtkWidget *notes, *summary, *pager, *page, *back, *on;
    GPtrArray *all;
    GPtrArray *claimed; /* the keys of those that have a note elsewhere */
    guint first;
} problems;

static void show_unclaimed(problems *view) {
    const ed_model *model = view->window->model;
    guint claimed = 0;
    for (GtkWidget *note = gtk_widget_get_first_child(view->notes); note; note = gtk_widget_get_next_sibling(note)) {
        g_autofree char *key = ed_problem_key(g_object_get_data(G_OBJECT(note), "problem"));
        bool is_claimed = g_ptr_array_find_with_equal_func(view->claimed, key, g_str_equal, NULL);
        gtk_widget_set_visible(note, !is_claimed);
        claimed += is_claimed;
    }
    if (claimed > 0) {
        ed_print(view->summary, "%u %s in the form.", claimed, claimed == 1 ? "error is shown" : "errors are shown");
    } else if (view->all->len == 0) {
        ed_print(view->summary, model->decoding ? "None so far." : "None in this project.");
    }
    gtk_widget_set_visible(view->summary, claimed > 0 || view->all->len == 0);
}

static problems *list_for(GtkWidget *note) {
    return g_object_get_data(G_OBJECT(gtk_widget_get_root(note)), "problems");
}

static void on_note_shown(GtkWidget *note, gpointer problem) {
    problems *view = list_for(note);
    if (view) {
        g_ptr_array_add(view->claimed, ed_problem_key(problem));
        show_unclaimed(view);
    }
}

static void on_note_hidden(GtkWidget *note, gpointer problem) {
    problems *view = list_for(note);
    g_autofree char *key = ed_problem_key(problem);
    guint index = 0;
    if (view && g_ptr_array_find_with_equal_func(view->claimed, key, g_str_equal, &index)) {
        g_ptr_array_remove_index_fast(view->claimed, index);
        show_unclaimed(view);
    }
}

static GtkWidget *holding(GtkWidget *widget, const ed_problem *problem) {
    g_object_set_data_full(G_OBJECT(widget), "problem", g_atomic_rc_box_acquire((void *)problem), ed_problem_release);
    return widget;
}

void ed_claim_problem(GtkWidget *note, const ed_problem *problem) {
    g_signal_connect(holding(note, problem), "map", G_CALLBACK(on_note_shown), (void *)problem);
    g_signal_connect(note, "unmap", G_CALLBACK(on_note_hidden), (void *)problem);
}

static const ed_document *owner_for(GtkWidget *button, const ed_window *window) {
    return ed_model_find_path(window->model, ((ed_problem *)g_object_get_data(G_OBJECT(button), "problem"))->file);
}

static void on_locate(GtkWidget *button, ed_window *window) {
    if (owner_for(button, window)) {
        ed_choose_missing(window, owner_for(button, window)->id);
    }
}

static void on_visit(GtkWidget *button, ed_window *window) {
    if (owner_for(button, window)) {
        ED_ACT(window->model, ED_SELECT, .list = (const char *[]){owner_for(button, window)->id, NULL});
        ed_window_show_page(window, ED_EDIT_PAGE);
    }
}

static GtkWidget *build_note(ed_window *window, const ed_problem *problem) {
    ed_model *model = window->model;
    const ed_document *owner = ed_model_find_path(model, problem->file);
    g_autofree char *place = ed_model_describe_place(model, problem);
    GtkWidget *note = holding(ed_problem_note(model, problem, place, GTK_ORIENTATION_VERTICAL), problem);
    if (!owner) {
        return note;
    }
    g_autofree char *name = g_strconcat("Go to ", owner->id, NULL);
    GtkWidget *title = g_object_new(GTK_TYPE_BUTTON, "child", ed_label(owner->id, NULL), "has-frame", FALSE, NULL);
    g_signal_connect(holding(title, problem), "clicked", G_CALLBACK(on_visit), window);
    gtk_box_prepend(GTK_BOX(note), ed_named(ed_styled(title, "owner"), name, name));
    if (strcmp(problem->code, "missing-file") == 0 && owner != model->profile) {
        GtkWidget *button = holding(ed_button("Locate…", NULL, NULL), problem);
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        g_signal_connect(button, "clicked", G_CALLBACK(on_locate), window);
        ed_append(note, button);
    }
    return note;
}

static void read_ahead(ed_model *model, const ed_document *document) {
    if (document && document->condition == ED_UNREAD && document->kind != ED_SOURCE) {
        ED_ACT(model, ED_READ_AHEAD, .text = document->id);
    }
}

/* All that the notes show, so that an edit which changes none of it leaves their buttons where they are. */
static char *describe_page(const problems *view, guint end) {
    ed_model *model = view->window->model;
    GString *text = g_string_new(NULL);
    for (guint i = view->first; i < end; i++) {
        const ed_problem *problem = view->all->pdata[i];
        read_ahead(model, ed_model_find_path(model, problem->file));
        read_ahead(model, ed_model_find(model, problem->suggestion));
        g_autofree char *place = ed_model_describe_place(model, problem);
        g_autofree char *cure = ed_model_describe_cure(model, problem);
        g_string_append_printf(text, "%s\n%s\n%s\n%s\n%s\n%s\n", problem->file, problem->field, problem->message,
                               problem->suggestion, place, cure ? cure : "");
    }
    return g_string_free(text, FALSE);
}

static void show_page(void *state) {
    problems *view = state;
    guint count = view->all->len;
    view->first = MIN(view->first, (MAX(count, 1) - 1) / PAGE * PAGE);
    guint end = MIN(view->first + PAGE, count);
    if (ed_differs(view->notes, describe_page(view, end))) {
        ed_empty(view->notes);
        for (guint i = view->first; i < end; i++) {
            ed_append(view->notes, build_note(view->window, view->all->pdata[i]));
        }
    }
    gtk_widget_set_visible(view->pager, count > PAGE);
    gtk_widget_set_sensitive(view->back, view->first > 0);
    gtk_widget_set_sensitive(view->on, end < count);
    ed_print(view->page, "%u–%u of %u", view->first + 1, end, count);
    show_unclaimed(view);
}

static void refresh(void *state) {
    problems *view = state;
    g_ptr_array_unref(view->all);
    view->all = ed_model_all_problems(view->window->model);
    show_page(view);
}

static void on_page(GtkWidget *button, problems *view) {
    view->first = button == view->on ? view->first + PAGE : view->first - PAGE;
    show_page(view);
}

static GtkWidget *build_page_button(problems *view, const char *icon, const char *name) {
    GtkWidget *button = ed_styled(ed_icon_button(icon, name, NULL, NULL), "flat");
    g_signal_connect(button, "clicked", G_CALLBACK(on_page), view);
    return button;
}

static void on_destroy(problems *view) {
    g_object_set_data(G_OBJECT(view->window->frame), "problems", NULL);
    g_ptr_array_unref(view->claimed);
    g_ptr_array_unref(view->all);
}

GtkWidget *ed_problems_list_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(6, NULL, NULL);
    problems *view = ed_state_new(root, sizeof *view);
    *view = (problems){.window = window,
                       .notes = ed_named(ED_COLUMN(6, NULL, NULL), "Problems", NULL),
                       .summary = ed_named(ed_paragraph("", "dim-label caption"), "Summary of problems", NULL),
                       .page = ed_named(ed_label("", "dim-label caption numeric"), "Problems shown", NULL),
                       .back = build_page_button(view, "go-previous-symbolic", "Earlier problems"),
                       .on = build_page_button(view, "go-next-symbolic", "Later problems"),
                       .all = ed_problems_new(),
                       .claimed = g_ptr_array_new_with_free_func(g_free)};
    view->pager = ED_ROW(0, "quiet", view->page, view->back, view->on);
    ed_append(root, ED_ROW(6, NULL, ed_expanding(ed_eyebrow("Problems")), view->pager));
    ed_append(root, view->notes);
    ed_append(root, view->summary);
    g_object_set_data(G_OBJECT(window->frame), "problems", view);
    g_signal_connect_swapped(root, "destroy", G_CALLBACK(on_destroy), view);
    ed_window_watch(window, ED_CHANGED_PROBLEMS, refresh, view);
    ed_window_watch(window, ED_CHANGED_DRAFT, show_page, view);
    return root;
}
