#include "views/window.h"

#include "views/dialogs.h"
#include "views/drop.h"
#include "views/live/live.h"

typedef struct watcher {
    unsigned changes;
    void (*refresh)(void *view);
    void *view;
} watcher;

void ed_window_watch(ed_window *window, unsigned changes, void (*refresh)(void *view), void *view) {
    watcher added = {changes, refresh, view};
    g_array_append_val(window->watchers, added);
}

static void end(ed_window *window) {
    if (window->toast) {
        adw_toast_dismiss(window->toast);
    }
    gtk_window_destroy(window->frame);
    ed_model_free(window->model);
    g_array_unref(window->watchers);
    g_free(window);
}

static void refresh_watchers(const ed_window *window, guint first, unsigned changes) {
    for (guint i = first; i < window->watchers->len; i++) {
        const watcher *each = &g_array_index(window->watchers, watcher, i);
        if (each->changes & changes) {
            each->refresh(each->view);
        }
    }
}

GtkWidget *ed_window_build(ed_window *window, GtkWidget *(*build)(ed_window *window)) {
    guint first = window->watchers->len;
    GtkWidget *view = build(window);
    if (window->model->folder) {
        refresh_watchers(window, first, ED_CHANGED_ALL);
    }
    return view;
}

static void on_changed(void *user, unsigned changes) {
    ed_window *window = user;
    if (window->model->ended) {
        end(window);
    } else {
        refresh_watchers(window, 0, changes);
    }
}

static void on_told(void *user, const char *message, const char *failure) {
    ed_window *window = user;
    if (failure) {
        ed_dialog_failure(window, message, failure);
        return;
    }
    /* A toast's own title would be read as markup. */
    AdwToast *toast = adw_toast_new("");
    GtkWidget *title = ed_label(message, "heading");
    gtk_label_set_max_width_chars(GTK_LABEL(title), 80);
    adw_toast_set_custom_title(toast, title);
    adw_toast_set_timeout(toast, 3);
    if (window->toast) {
        adw_toast_dismiss(window->toast);
    }
    window->toast = toast;
    g_signal_connect_swapped(toast, "dismissed", G_CALLBACK(g_nullify_pointer), &window->toast);
    adw_toast_overlay_add_toast(window->toasts, toast);
    /* News is not to catch the click or the drop that is meant for what lies under it. */
    gtk_widget_set_can_target(gtk_widget_get_last_child(GTK_WIDGET(window->toasts)), FALSE);
}

static bool is_in_hand(void *user) {
    const ed_window *window = user;
    GtkWidget *focus = gtk_window_get_focus(window->frame);
    GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(GTK_WIDGET(window->frame)));
    GdkModifierType pressed = 0;
    gdk_surface_get_device_position(gtk_native_get_surface(GTK_NATIVE(window->frame)), gdk_seat_get_pointer(seat), NULL,
                                    NULL, &pressed);
    return (pressed & GDK_BUTTON1_MASK) || ed_focused_field(window) ||
           (focus && gtk_widget_get_mapped(focus) && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER));
}

static void refresh(void *view) {
    ed_window *window = view;
    const ed_model *model = window->model;
    bool between_folders = !model->folder && (model->listing || model->intent.cleared);
    gtk_stack_set_visible_child_name(window->pages, model->folder ? "folder" : between_folders ? "wait" : "welcome");
    ed_dialog_follow_question(window);
}

static gboolean on_close_request(ed_window *window) {
    ed_finish_typing(window);
    ED_ACT(window->model, ED_QUIT);
    return TRUE;
}

static gboolean on_drop(ed_window *window, const GValue *value) {
    g_auto(GStrv) paths = ed_dropped_paths(value);
    if (window->model->folder) {
        ED_ACT(window->model, ED_IMPORT, .list = (const char *const *)paths);
    } else if (paths[0]) {
        ED_ACT(window->model, ED_OPEN_FOLDER, .text = paths[0]);
    }
    return paths[0] != NULL;
}

static gboolean reveal(GtkWidget *pane, GdkFrameClock *clock, gpointer mapped_on) {
    bool due = gdk_frame_clock_get_frame_counter(clock) > *(gint64 *)mapped_on + 1;
    gtk_widget_set_opacity(pane, due);
    return !due;
}

/* A pane's first frame lays out all of its text and loads the glyphs. Without a graphics card, the whole workspace in
 * one frame would hold up the window, so the largest pane comes a frame later. */
static void on_map(GtkWidget *neighbour, GtkWidget *pane) {
    gint64 frame = gdk_frame_clock_get_frame_counter(gtk_widget_get_frame_clock(neighbour));
    gtk_widget_set_opacity(pane, 0);
    gtk_widget_add_tick_callback(pane, reveal, g_memdup2(&frame, sizeof frame), g_free);
}

static GtkWidget *build_workspace(ed_window *window) {
    GtkWidget *sidebar = ED_COLUMN(0, NULL, ed_browser_new(window), ed_exports_new(window), ed_task_bar_new(window));
    gtk_widget_set_size_request(sidebar, 230, -1);
    window->panel = ed_scrolled(
        ED_COLUMN(18, "panel", ed_meters_new(window), ed_problems_list_new(window), ed_diagnostics_new(window)));
    gtk_widget_set_size_request(window->panel, 250, -1);
    gtk_widget_set_hexpand(window->panel, FALSE);
    gtk_widget_add_css_class(window->panel, "side-pane");
    GtkWidget *console = ed_console_new(window);
    GtkWidget *middle = ED_COLUMN(0, NULL, ed_pages_new(window), ed_live_bar_new(window, console), console);
    gtk_widget_set_hexpand(middle, TRUE);
    g_signal_connect(sidebar, "map", G_CALLBACK(on_map), middle);
    return g_object_new(GTK_TYPE_PANED, "start-child", sidebar, "end-child", ED_ROW(0, NULL, middle, window->panel),
                        "resize-start-child", FALSE, "shrink-start-child", FALSE, "shrink-end-child", FALSE, "position",
                        240, NULL);
}

static GtkWidget *build(ed_window *window) {
    window->pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    gtk_stack_add_named(window->pages, ed_welcome_new(window), "welcome");
    gtk_stack_add_named(window->pages, ed_styled(gtk_label_new("One moment…"), "dim-label"), "wait");
    gtk_stack_add_named(window->pages, build_workspace(window), "folder");
    window->toasts = g_object_new(ADW_TYPE_TOAST_OVERLAY, "child", window->pages, NULL);
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window->toasts), GTK_EVENT_CONTROLLER(drop));
    return ED_COLUMN(0, NULL, ed_header_new(window), GTK_WIDGET(window->toasts));
}

ed_window *ed_window_new(GtkApplication *application, const segue_output *output) {
    ed_window *window = g_new0(ed_window, 1);
    window->model = ed_model_new(output, (ed_listener){window, on_changed, on_told, is_in_hand});
    window->watchers = g_array_new(FALSE, FALSE, sizeof(watcher));
    window->frame = g_object_new(ADW_TYPE_APPLICATION_WINDOW, "application", application, "default-width", 1280,
                                 "default-height", 860, "icon-name", ED_APPLICATION_ID, NULL);
    ed_window_watch(window, ED_CHANGED_SESSION, refresh, window);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(window->frame), build(window));
    ed_commands_install(window, application);
    g_signal_connect_swapped(window->frame, "close-request", G_CALLBACK(on_close_request), window);
    refresh_watchers(window, 0, ED_CHANGED_ALL);
    gtk_window_present(window->frame);
    return window;
}
