/* The catalog as a list, with its search, its filter and its marks. */
#include "views/widgets.h"

/* A list view makes widgets for its first 200 or so rows at once, so those are added a few in each frame. */
enum { SLOW_ROWS = 240, SLOW_STEP = 16, QUICK_STEP = 5000 };

typedef enum filter { ALL, MUSIC, SOUNDS, TABLES, SOURCES, UNSAVED, INVALID } filter;

static const char *const FILTER_NAMES[] = {"Everything",  "Music and cues", "Sounds",        "Track tables",
                                           "Audio files", "Unsaved",        "With problems", NULL};

typedef struct browser {
    ed_model *model;
    GtkWidget *search, *list, *count;
    GtkDropDown *filter;
    GtkStringList *rows;
    GtkSelectionModel *selection;
    GPtrArray *ids;   /* all that match; `rows` catches up with them */
    GPtrArray *items; /* the list items that show a row now */
    guint filling;
    bool updating;
} browser;

static const char *id_of(gpointer row) {
    return gtk_string_object_get_string(row);
}

static void show_row(gpointer item, gpointer state) {
    const ed_document *document = ed_model_find(((browser *)state)->model, id_of(gtk_list_item_get_item(item)));
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *name = gtk_widget_get_next_sibling(icon);
    GtkWidget *mark = gtk_widget_get_next_sibling(name);
    if (!document) {
        return;
    }
    bool invalid = ed_document_is_invalid(document) || document->conflict != ED_NO_CONFLICT;
    bool dirty = ed_document_is_dirty(document);
    const char *icon_name = invalid ? "dialog-warning-symbolic" : ed_document_icon(document);
    if (ed_differs(icon, g_strdup_printf("%s %s %d", document->id, icon_name, dirty))) {
        gtk_image_set_from_icon_name(GTK_IMAGE(icon), icon_name);
        gtk_widget_set_css_classes(icon, (const char *[]){invalid ? "error" : ed_kind_name(document->kind), NULL});
        gtk_label_set_text(GTK_LABEL(name), document->id);
        gtk_widget_set_visible(mark, dirty);
        ed_named(icon, invalid ? "has problems" : ed_kind_name(document->kind), NULL);
        gtk_widget_set_name(name, document->id);
    }
}

static void on_setup(G_GNUC_UNUSED browser *view, GtkListItem *item) {
    GtkWidget *name = ed_label("", NULL);
    GtkWidget *mark = ed_named(ed_centred(ED_ROW(0, "unsaved", NULL)), "unsaved", "Not saved yet");
    gtk_list_item_set_child(item, ED_ROW(8, NULL, gtk_image_new(), ed_expanding(name), mark));
}

static void on_bind(browser *view, GtkListItem *item) {
    g_ptr_array_add(view->items, item);
    show_row(item, view);
}

static void on_unbind(browser *view, GtkListItem *item) {
    g_ptr_array_remove_fast(view->items, item);
}

/* Returns the row of the current document, or an invalid position. */
static guint select_rows(browser *view) {
    const ed_model *model = view->model;
    guint count = g_list_model_get_n_items(G_LIST_MODEL(view->rows));
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < model->selection->len; i++) {
        g_hash_table_add(wanted, model->selection->pdata[i]);
    }
    GtkBitset *selected = gtk_bitset_new_empty();
    GtkBitset *all = gtk_bitset_new_range(0, count);
    guint current = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(wanted, view->ids->pdata[i])) {
            gtk_bitset_add(selected, i);
            current = strcmp(view->ids->pdata[i], model->current->id) == 0 ? i : current;
        }
    }
    view->updating = true;
    gtk_selection_model_set_selection(view->selection, selected, all);
    view->updating = false;
    gtk_bitset_unref(selected);
    gtk_bitset_unref(all);
    return current;
}

static void scroll_to(browser *view, guint row) {
    if (row != GTK_INVALID_LIST_POSITION) {
        gtk_widget_activate_action(view->list, "list.scroll-to-item", "u", row);
    }
}

static gboolean fill(G_GNUC_UNUSED GtkWidget *list, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state) {
    browser *view = state;
    guint count = g_list_model_get_n_items(G_LIST_MODEL(view->rows));
    guint step = MIN(count < SLOW_ROWS ? SLOW_STEP : QUICK_STEP, view->ids->len - count);
    g_autoptr(GPtrArray) added = g_ptr_array_new_null_terminated(step, NULL, TRUE);
    for (guint i = 0; i < step; i++) {
        g_ptr_array_add(added, view->ids->pdata[count + i]);
    }
    gtk_string_list_splice(view->rows, count, 0, (const char *const *)added->pdata);
    guint current = select_rows(view);
    if (count + step < view->ids->len) {
        return G_SOURCE_CONTINUE;
    }
    scroll_to(view, current);
    view->filling = 0;
    return G_SOURCE_REMOVE;
}

static bool passes(filter chosen, const ed_document *document) {
    static const ed_kind kinds[] = {
        [MUSIC] = ED_MUSIC, [SOUNDS] = ED_SOUND, [TABLES] = ED_TRACKS, [SOURCES] = ED_SOURCE};
    if (chosen == UNSAVED || chosen == INVALID) {
        return chosen == UNSAVED ? ed_document_is_dirty(document) : ed_document_is_invalid(document);
    }
    return chosen == ALL || document->kind == kinds[chosen];
}

static GPtrArray *matching_ids(const browser *view) {
    static const ed_kind order[] = {ED_PROFILE, ED_MUSIC, ED_TRACKS, ED_SOUND, ED_SOURCE};
    filter chosen = gtk_drop_down_get_selected(view->filter);
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    for (size_t kind = 0; kind < G_N_ELEMENTS(order); kind++) {
        g_autoptr(GPtrArray) found =
            ed_model_search(view->model, 1U << order[kind], gtk_editable_get_text(GTK_EDITABLE(view->search)));
        for (guint i = 0; i < found->len; i++) {
            if (passes(chosen, found->pdata[i])) {
                g_ptr_array_add(ids, g_strdup(((ed_document *)found->pdata[i])->id));
            }
        }
    }
    return ids;
}

/* The rows before the first difference stay as they are. */
static void refilter(void *state) {
    browser *view = state;
    g_autoptr(GPtrArray) earlier = view->ids;
    view->ids = matching_ids(view);
    guint count = g_list_model_get_n_items(G_LIST_MODEL(view->rows));
    guint same = 0;
    while (same < MIN(count, view->ids->len) && strcmp(earlier->pdata[same], view->ids->pdata[same]) == 0) {
        same++;
    }
    view->updating = true;
    gtk_string_list_splice(view->rows, same, count - same, NULL);
    view->updating = false;
    ed_print(view->count, "%u", view->ids->len);
    if (!view->filling && same < view->ids->len) {
        view->filling = gtk_widget_add_tick_callback(view->list, fill, view, NULL);
    }
}

static void on_selection(browser *view) {
    if (view->updating) {
        return;
    }
    GtkBitset *rows = gtk_selection_model_get_selection(view->selection);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    GtkBitsetIter each;
    guint row = 0;
    for (bool more = gtk_bitset_iter_init_first(&each, rows, &row); more; more = gtk_bitset_iter_next(&each, &row)) {
        g_ptr_array_add(ids, view->ids->pdata[row]);
    }
    gtk_bitset_unref(rows);
    ED_ACT(view->model, ED_SELECT, .list = (const char *const *)ids->pdata);
}

/* Whatever becomes current is shown, also where the search would hide it. */
static void refresh_selection(void *state) {
    browser *view = state;
    const ed_document *current = view->model->current;
    guint row = select_rows(view);
    if (!ed_differs(view->list, g_strdup(current ? current->id : "")) || !current) {
        return;
    }
    scroll_to(view, row);
    if (!g_ptr_array_find_with_equal_func(view->ids, current->id, g_str_equal, NULL)) {
        gtk_editable_set_text(GTK_EDITABLE(view->search), "");
        gtk_drop_down_set_selected(view->filter, ALL);
    }
}

static void refresh_marks(void *state) {
    browser *view = state;
    if (gtk_drop_down_get_selected(view->filter) >= UNSAVED) {
        refilter(view);
    }
    g_ptr_array_foreach(view->items, show_row, view);
}

static void on_search_accepted(browser *view) {
    refilter(view);
    if (view->ids->len > 0) {
        ED_ACT(view->model, ED_SELECT, .list = (const char *[]){view->ids->pdata[0], NULL});
        gtk_widget_child_focus(view->list, GTK_DIR_TAB_FORWARD);
    }
}

static void on_activate(browser *view) {
    ED_ACT(view->model, ED_PLAY);
}

static void clear(gpointer state) {
    browser *view = state;
    g_ptr_array_unref(view->ids);
    g_ptr_array_unref(view->items);
    g_free(view);
}

static GtkWidget *build_list(browser *view) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), view);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), view);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), view);
    g_object_set_data_full(G_OBJECT(factory), "state", view, clear);
    view->rows = gtk_string_list_new(NULL);
    view->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(view->rows)));
    g_signal_connect_swapped(view->selection, "selection-changed", G_CALLBACK(on_selection), view);
    GtkWidget *list = ed_styled(gtk_list_view_new(view->selection, factory), "navigation-sidebar catalog");
    g_signal_connect_swapped(list, "activate", G_CALLBACK(on_activate), view);
    ed_add_shortcut(list, GTK_SHORTCUT_SCOPE_LOCAL, "Delete", "action(win.remove)");
    return ed_named(list, "Catalog", NULL);
}

GtkWidget *ed_browser_new(ed_window *window) {
    browser *view = g_new0(browser, 1);
    view->model = window->model;
    view->ids = g_ptr_array_new();
    view->items = g_ptr_array_new();
    view->list = build_list(view);
    view->count = ed_styled(gtk_label_new(""), "dim-label caption numeric");
    view->search = window->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", NULL);
    view->filter = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(FILTER_NAMES));
    g_signal_connect_swapped(view->search, "search-changed", G_CALLBACK(refilter), view);
    g_signal_connect_swapped(view->search, "activate", G_CALLBACK(on_search_accepted), view);
    g_signal_connect_swapped(view->filter, "notify::selected", G_CALLBACK(refilter), view);
    ed_window_watch(window, ED_CHANGED_CATALOG, refilter, view);
    ed_window_watch(window, ED_CHANGED_SELECTION, refresh_selection, view);
    ed_window_watch(window, ED_CHANGED_DRAFT | ED_CHANGED_PROBLEMS | ED_CHANGED_PEAKS, refresh_marks, view);
    GtkWidget *kinds = ED_ROW(6, "filter", ed_named(GTK_WIDGET(view->filter), "Show", "Which resources to list"),
                              ed_expanding(ed_label("", NULL)), view->count);
    GtkWidget *search = ed_named(view->search, "Search", "Search the catalog (Ctrl+F)");
    return ED_COLUMN(0, NULL, ED_COLUMN(4, "finder", search, kinds), ed_scrolled(view->list));
}
