/* The catalog as a tree of folders, with its search and its filter. */
#include "views/browser/browser.h"

/* A list view makes widgets for some 200 rows at once, so that many are added a few in each frame. */
enum { SLOW_ROWS = 240, SLOW_STEP = 12, QUICK_STEP = 2500, MOST_SHOWN_OPEN = 100 };

static guint count_rows(const ed_browser *view) {
    return view->names->len - view->missing;
}

static const char *name_at(const ed_browser *view, guint row) {
    return view->names->pdata[row < view->gap ? row : row + view->missing];
}

/* Returns the row of the first that is chosen, or an invalid position. */
static guint select_rows(ed_browser *view) {
    const GPtrArray *chosen = view->is_flat ? view->model->selection : view->model->chosen;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < chosen->len; i++) {
        g_hash_table_add(wanted, chosen->pdata[i]);
    }
    GtkBitset *selected = gtk_bitset_new_empty();
    GtkBitset *all = gtk_bitset_new_range(0, count_rows(view));
    guint first = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; i < count_rows(view); i++) {
        if (g_hash_table_contains(wanted, name_at(view, i))) {
            gtk_bitset_add(selected, i);
            first = strcmp(name_at(view, i), chosen->pdata[0]) == 0 ? i : first;
        }
    }
    view->updating = true;
    gtk_selection_model_set_selection(view->selection, selected, all);
    view->updating = false;
    gtk_bitset_unref(selected);
    gtk_bitset_unref(all);
    return first;
}

static void show_selection(ed_browser *view) {
    guint first = select_rows(view);
    if (view->must_scroll && view->missing == 0 && first != GTK_INVALID_LIST_POSITION) {
        gtk_widget_activate_action(view->list, "list.scroll-to-item", "u", first);
    }
    view->must_scroll &= view->missing > 0;
}

/* Takes `removed` rows out at the gap, and puts some of the missing ones in. */
static void fill_gap(ed_browser *view, guint removed) {
    guint step = MIN(view->added < SLOW_ROWS ? SLOW_STEP : QUICK_STEP, view->missing);
    g_autoptr(GPtrArray) added = g_ptr_array_new_null_terminated(step + 1, NULL, TRUE);
    for (guint i = 0; i < step; i++) {
        g_ptr_array_add(added, view->names->pdata[view->gap + i]);
    }
    view->updating = true;
    gtk_string_list_splice(view->rows, view->gap, removed, (const char *const *)added->pdata);
    view->updating = false;
    view->gap += step;
    view->added += step;
    view->missing -= step;
    show_selection(view);
}

static gboolean keep_filling(G_GNUC_UNUSED GtkWidget *list, G_GNUC_UNUSED GdkFrameClock *clock, gpointer state) {
    ed_browser *view = state;
    fill_gap(view, 0);
    view->filling = view->missing > 0 ? view->filling : 0;
    return view->missing > 0;
}

/* The rows before the first difference, and those after the last, stay as they are. */
static void refilter(ed_browser *view) {
    guint resources = 0;
    GPtrArray *names = ed_browser_outline(view, &resources);
    guint count = count_rows(view);
    guint before = 0;
    guint after = 0;
    while (before < MIN(count, names->len) && strcmp(name_at(view, before), names->pdata[before]) == 0) {
        before++;
    }
    while (before + after < MIN(count, names->len) &&
           strcmp(name_at(view, count - 1 - after), names->pdata[names->len - 1 - after]) == 0) {
        after++;
    }
    g_ptr_array_unref(view->names);
    view->names = names;
    view->gap = before;
    view->missing = names->len - before - after;
    view->added = 0;
    ed_print(view->count, "%u", resources);
    fill_gap(view, count - before - after);
    ed_browser_show_rows(view);
    if (!view->filling && view->missing > 0) {
        view->filling = gtk_widget_add_tick_callback(view->list, keep_filling, view, NULL);
    }
}

void ed_browser_toggle(ed_browser *view, const char *folder) {
    ed_browser_set_open(view, folder, !ed_browser_is_open(view, folder));
    refilter(view);
}

static void on_selection(ed_browser *view) {
    if (view->updating) {
        return;
    }
    GtkBitset *rows = gtk_selection_model_get_selection(view->selection);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    GtkBitsetIter each;
    guint row = 0;
    for (bool more = gtk_bitset_iter_init_first(&each, rows, &row); more; more = gtk_bitset_iter_next(&each, &row)) {
        g_ptr_array_add(names, (char *)name_at(view, row));
    }
    gtk_bitset_unref(rows);
    ED_ACT(view->model, ED_SELECT, .list = (const char *const *)names->pdata);
}

static bool open_folders_above(ed_browser *view, const char *name) {
    g_autofree char *folder = ed_folder_of(name);
    return *folder && ed_browser_set_open(view, folder, true) + open_folders_above(view, folder) > 0;
}

/* Whatever is newly chosen is shown, also where a closed folder or the search would hide it. */
static bool reveal_chosen(ed_browser *view) {
    const GPtrArray *chosen = view->model->chosen;
    if (!ed_differs(view->list, g_strdup(chosen->len > 0 ? chosen->pdata[0] : "")) || chosen->len == 0) {
        return false;
    }
    view->must_scroll = true;
    return open_folders_above(view, chosen->pdata[0]);
}

static void leave_search_for_current(ed_browser *view) {
    const ed_document *current = view->model->current;
    if (ed_differs(view->search, g_strdup(current ? current->id : "")) && current && view->is_flat &&
        !g_ptr_array_find_with_equal_func(view->names, current->id, g_str_equal, NULL)) {
        gtk_editable_set_text(GTK_EDITABLE(view->search), "");
        gtk_drop_down_set_selected(view->filter, 0);
    }
}

static void refresh_catalog(void *state) {
    ed_browser *view = state;
    if (ed_differs(view->root, g_strdup(view->model->folder))) {
        view->begin_open = view->model->documents->len <= MOST_SHOWN_OPEN;
        g_hash_table_remove_all(view->toggled);
    }
    reveal_chosen(view);
    refilter(view);
}

static void refresh_selection(void *state) {
    ed_browser *view = state;
    (reveal_chosen(view) ? refilter : show_selection)(view);
    leave_search_for_current(view);
}

static void refresh_marks(void *state) {
    ed_browser *view = state;
    ed_browser_mark_folders(view);
    (ed_browser_filters_by_state(view) ? refilter : ed_browser_show_rows)(view);
}

static void on_search(ed_browser *view) {
    view->must_scroll = !*gtk_editable_get_text(GTK_EDITABLE(view->search));
    refilter(view);
}

static void on_search_accepted(ed_browser *view) {
    refilter(view);
    if (view->names->len > 0) {
        ED_ACT(view->model, ED_SELECT, .list = (const char *[]){view->names->pdata[0], NULL});
        gtk_widget_child_focus(view->list, GTK_DIR_TAB_FORWARD);
    }
}

static void on_activate(ed_browser *view, guint row) {
    g_autofree char *name = g_strdup(name_at(view, row));
    if (g_str_has_suffix(name, "/")) {
        ed_browser_toggle(view, name);
    } else {
        ed_window_show_page(view->window, ED_EDIT_PAGE);
        ED_ACT(view->model, ED_PLAY);
    }
}

static void clear(gpointer state) {
    ed_browser *view = state;
    g_ptr_array_unref(view->names);
    g_ptr_array_unref(view->items);
    g_hash_table_unref(view->toggled);
    g_hash_table_unref(view->dirty);
    g_hash_table_unref(view->invalid);
    g_free(view);
}

static GtkWidget *build_list(ed_browser *view) {
    GtkListItemFactory *factory = ed_browser_factory(view);
    g_object_set_data_full(G_OBJECT(factory), "state", view, clear);
    view->rows = gtk_string_list_new(NULL);
    view->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(view->rows)));
    g_signal_connect_swapped(view->selection, "selection-changed", G_CALLBACK(on_selection), view);
    GtkWidget *list = ed_styled(gtk_list_view_new(view->selection, factory), "navigation-sidebar catalog");
    g_signal_connect_swapped(list, "activate", G_CALLBACK(on_activate), view);
    return ed_named(list, "Catalog", NULL);
}

GtkWidget *ed_browser_new(ed_window *window) {
    ed_browser *view = g_new(ed_browser, 1);
    *view = (ed_browser){.window = window,
                         .model = window->model,
                         .names = g_ptr_array_new(),
                         .items = g_ptr_array_new(),
                         .toggled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .dirty = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .invalid = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    view->list = build_list(view);
    view->count = ed_styled(gtk_label_new(""), "dim-label caption numeric");
    view->search = window->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search", NULL);
    view->filter = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(ED_BROWSER_FILTERS));
    g_signal_connect_swapped(view->search, "search-changed", G_CALLBACK(on_search), view);
    g_signal_connect_swapped(view->search, "activate", G_CALLBACK(on_search_accepted), view);
    g_signal_connect_swapped(view->filter, "notify::selected", G_CALLBACK(on_search), view);
    ed_window_watch(window, ED_CHANGED_CATALOG, refresh_catalog, view);
    ed_window_watch(window, ED_CHANGED_SELECTION, refresh_selection, view);
    ed_window_watch(window, ED_CHANGED_DRAFT | ED_CHANGED_PROBLEMS | ED_CHANGED_PEAKS, refresh_marks, view);
    GtkWidget *kinds = ED_ROW(6, "filter", ed_named(GTK_WIDGET(view->filter), "Show", "Which resources to list"),
                              ed_expanding(ed_label("", NULL)), view->count);
    GtkWidget *search = ed_named(view->search, "Search", "Search the catalog (Ctrl+F)");
    view->root = ED_COLUMN(0, NULL, ED_COLUMN(4, "finder", search, kinds), ed_scrolled(view->list));
    gtk_widget_set_hexpand(view->root, FALSE);
    ed_browser_handle_list(view);
    return view->root;
}
