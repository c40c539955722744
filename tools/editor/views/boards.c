#include "views/boards.h"

enum { SOUNDS = 1, TRACKS = 2, CUES = 4 };

static const struct {
    const char *title;
    const char *after; /* the page that it follows, where the form has none of its title; null for the last */
    unsigned suits;
    bool folds; /* it shows all that its page has */
    GtkWidget *(*build)(ed_window *window);
} BOARDS[] = {
    {"Variations", NULL, SOUNDS, true, ed_variations_new},
    {"Map", "Section", CUES, true, ed_map_new},
    {"Transitions", NULL, CUES, true, ed_transitions_new},
    {"Stingers", NULL, CUES, true, ed_stingers_new},
    {"Curves", NULL, SOUNDS | TRACKS | CUES, true, ed_curves_new},
    {"Routing", NULL, SOUNDS | TRACKS, false, ed_routing_new},
    {"Tempo and Mix", NULL, CUES, false, ed_routing_new},
};

typedef struct boards {
    ed_window *window;
    GtkWidget *root, *fold, *fields;
    GtkWidget *built[G_N_ELEMENTS(BOARDS)];
    const ed_page *page;
    bool folds;
} boards;

static bool suits(size_t board, const ed_document *document) {
    if (!document || (document->kind != ED_SOUND && document->kind != ED_MUSIC)) {
        return false;
    }
    return BOARDS[board].suits & (document->kind == ED_SOUND ? SOUNDS : ed_document_is_cue(document) ? CUES : TRACKS);
}

static guint find_page(const GArray *pages, const char *title) {
    guint index = 0;
    while (index < pages->len && g_strcmp0(g_array_index(pages, ed_page, index).title, title) != 0) {
        index++;
    }
    return index;
}

const ed_page *ed_pages_with_boards(const ed_document *document) {
    static const ed_field none[1];
    static GArray *made[ED_KIND_COUNT][2];
    const ed_page *plain = ed_pages_of(document);
    if (!plain) {
        return NULL;
    }
    GArray **pages = &made[document->kind][ed_document_is_cue(document)];
    if (!*pages) {
        *pages = g_array_new(TRUE, TRUE, sizeof(ed_page));
        for (; plain->title; plain++) {
            g_array_append_vals(*pages, plain, 1);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(BOARDS); i++) {
            if (suits(i, document) && find_page(*pages, BOARDS[i].title) == (*pages)->len) {
                g_array_insert_vals(*pages, MIN(find_page(*pages, BOARDS[i].after) + 1, (*pages)->len),
                                    &(ed_page){BOARDS[i].title, none}, 1);
            }
        }
    }
    return (const ed_page *)(void *)(*pages)->data;
}

static void on_folded(boards *view) {
    gtk_widget_set_visible(view->fields, !view->folds || gtk_expander_get_expanded(GTK_EXPANDER(view->fold)));
}

void ed_boards_show(GtkWidget *widget, const ed_page *page, bool wrong) {
    boards *view = g_object_get_data(G_OBJECT(widget), "state");
    view->folds = false;
    for (size_t i = 0; i < G_N_ELEMENTS(BOARDS); i++) {
        bool is_shown = page && strcmp(page->title, BOARDS[i].title) == 0 && suits(i, view->window->model->current);
        if (is_shown && !view->built[i]) {
            view->built[i] = ed_styled(ed_window_build(view->window, BOARDS[i].build), "board");
            gtk_box_prepend(GTK_BOX(view->root), view->built[i]);
        }
        if (view->built[i]) {
            gtk_widget_set_visible(view->built[i], is_shown);
        }
        view->folds |= is_shown && BOARDS[i].folds;
    }
    if (page != view->page || wrong) {
        gtk_expander_set_expanded(GTK_EXPANDER(view->fold), wrong);
    }
    view->page = page;
    gtk_widget_set_visible(view->fold, view->folds && page->fields->type != ED_FIELD_END);
    on_folded(view);
}

GtkWidget *ed_boards_new(ed_window *window, GtkWidget *fields) {
    GtkWidget *fold =
        ed_named(ed_styled(gtk_expander_new("As a list"), "list-fold dim-label caption"), "As a list", NULL);
    GtkWidget *root = ED_COLUMN(0, NULL, fold, fields);
    boards *view = ed_state_new(root, sizeof *view);
    *view = (boards){.window = window, .root = root, .fold = fold, .fields = fields};
    g_signal_connect_swapped(fold, "notify::expanded", G_CALLBACK(on_folded), view);
    return root;
}
