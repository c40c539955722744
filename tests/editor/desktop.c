#include "editor/desktop.h"

#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>
#include <sys/prctl.h>

static GSubprocess *x_server;
static GtkApplication *application;

static void end_with_parent(G_GNUC_UNUSED void *user) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void start_desktop(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    /* -r: a key must not repeat when the machine pauses between its press and its release. */
    x_server = g_subprocess_launcher_spawn(launcher, &error, "Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24",
                                           "-nolisten", "tcp", "-noreset", "-r", NULL);
    assert_that(x_server, "%s", error->message);
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(g_subprocess_get_stdout_pipe(x_server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    assert_that(number, "Xvfb did not start");
    g_autofree char *display = g_strconcat(":", number, NULL);
    const char *const variables[][2] = {{"DISPLAY", display},
                                        {"GDK_BACKEND", "x11"},
                                        {"GSK_RENDERER", "cairo"},
                                        {"GTK_A11Y", "none"},
                                        {"GSETTINGS_BACKEND", "memory"}};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_setenv(variables[i][0], variables[i][1], TRUE);
    }
    gtk_disable_setlocale();
    g_set_prgname("segue-editor");
    application = GTK_APPLICATION(adw_application_new(ED_APPLICATION_ID, G_APPLICATION_NON_UNIQUE));
    assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

void stop_desktop(void) {
    g_clear_object(&application);
    g_subprocess_send_signal(x_server, SIGTERM);
    g_subprocess_wait(x_server, NULL, NULL);
    g_clear_object(&x_server);
}

int enter_desktop(void **state) {
    enter_private_home(state);
    start_desktop();
    return 0;
}

int leave_desktop(void **state) {
    stop_desktop();
    return leave_private_home(state);
}

GtkWindow *front_window(void) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(GTK_WIDGET(window))) {
            return window;
        }
    }
    return NULL;
}

static GtkWidget *find_within(GtkWidget *widget, const char *name) {
    if (!widget || !gtk_widget_get_mapped(widget)) {
        return NULL;
    }
    if (strcmp(gtk_widget_get_name(widget), name) == 0 && gtk_widget_get_width(widget) > 0) {
        return widget;
    }
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child)) {
        found = find_within(child, name);
    }
    return found;
}

GtkWidget *find(const char *name) {
    return find_within(GTK_WIDGET(front_window()), name);
}

static void note_end(GObject *process, GAsyncResult *result, gpointer ended) {
    assert_that(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL), "xdotool failed");
    *(bool *)ended = true;
}

/* The window keeps running meanwhile, as it would under a user's hands. */
static void G_GNUC_PRINTF(1, 2) xdotool(const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *rest = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line = g_strconcat("xdotool ", rest, NULL);
    g_auto(GStrv) arguments = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
    /* With this flag GLib does not fork, after which the window would fault on every page that it writes to. */
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)arguments, G_SUBPROCESS_FLAGS_INHERIT_FDS, NULL);
    assert_that(process, "xdotool did not start");
    bool ended = false;
    g_subprocess_wait_check_async(process, NULL, note_end, &ended);
    WAIT_UNTIL(ended);
    gdk_display_sync(gdk_display_get_default());
    /* A busy window always has something pending. Time alone would not do as a bound, since the machine may pause. */
    gint64 enough = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 4;
    int turns = 0;
    WAIT_UNTIL(!g_main_context_pending(NULL) || (++turns > 20 && g_get_monotonic_time() > enough));
}

static unsigned long xid_of(GtkNative *native) {
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

/* No window manager hands the keyboard over. */
static void focus_front(void) {
    WAIT_UNTIL(front_window());
    if (!gtk_window_is_active(front_window())) {
        xdotool("windowfocus %lu", xid_of(GTK_NATIVE(front_window())));
        WAIT_UNTIL(gtk_window_is_active(front_window()));
    }
}

static gboolean count_down(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, gpointer frames) {
    return --*(int *)frames > 0;
}

/* Widgets stand still only once what is under way has been laid out. */
static void wait_for_layout(void) {
    int frames = 3;
    settle();
    gtk_widget_add_tick_callback(GTK_WIDGET(front_window()), count_down, &frames, NULL);
    WAIT_UNTIL(frames == 0);
}

static GtkWidget *await(const char *name) {
    for (gint64 deadline = patience(); !find(name) || !gtk_widget_is_sensitive(find(name));) {
        take_a_turn(deadline, name);
    }
    focus_front();
    wait_for_layout();
    return find(name);
}

static void point_at(GtkWidget *widget, double x, double y, const char *then) {
    GtkNative *native = gtk_widget_get_native(widget);
    double left = 0;
    double top = 0;
    gtk_native_get_surface_transform(native, &left, &top);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x < 0 ? gtk_widget_get_width(widget) + x : x,
                                     y < 0 ? gtk_widget_get_height(widget) + y : y, &x, &y);
    xdotool("mousemove --window %lu %d %d %s", xid_of(native), (int)(left + x), (int)(top + y), then);
}

static void point_at_middle(GtkWidget *widget, const char *then) {
    point_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0, then);
}

void click(const char *name) {
    point_at_middle(await(name), "click 1");
}

void click_at(const char *name, int x, int y) {
    point_at(await(name), x, y, "click 1");
}

void click_holding(const char *name, const char *key) {
    g_autofree char *then = g_strdup_printf("keydown %s click 1 keyup %s", key, key);
    point_at_middle(await(name), then);
}

void double_click(const char *name) {
    point_at_middle(await(name), "click --repeat 2 --delay 1 1");
}

void right_click(const char *name) {
    point_at_middle(await(name), "click 3");
}

void hold_at(const char *name, int x, int y) {
    point_at(await(name), x, y, "mousedown 1");
}

void move_to(const char *name, int x, int y) {
    point_at(find(name), x, y, "");
}

void let_go(void) {
    wait_for_layout();
    xdotool("mouseup 1");
}

void drag_between(const char *name, int from_x, int from_y, int to_x, int to_y) {
    hold_at(name, from_x, from_y);
    move_to(name, to_x, to_y);
    let_go();
}

void drag(const char *name, int from_x, int to_x, int y) {
    drag_between(name, from_x, y, to_x, y);
}

/* GTK begins a drag only some time after the press, and offers it to a target when the pointer moves within that. */
void drag_onto(const char *name, const char *target) {
    GtkWidget *place = await(target);
    point_at_middle(await(name), "mousedown 1");
    wait_for_layout();
    xdotool("sleep 0.15");
    xdotool("mousemove_relative 12 0");
    wait_for_layout();
    xdotool("mousemove_relative 4 0");
    wait_for_layout();
    for (gint64 deadline = patience(); !(gtk_widget_get_state_flags(place) & GTK_STATE_FLAG_DROP_ACTIVE);) {
        point_at_middle(place, "mousemove_relative 1 0");
        take_a_turn(deadline, target);
    }
    let_go();
}

static GtkWidget *find_item(GtkWidget *widget, const char *label) {
    if (GTK_IS_LABEL(widget) && gtk_widget_get_mapped(widget) && gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) &&
        strcmp(gtk_label_get_text(GTK_LABEL(widget)), label) == 0) {
        return widget;
    }
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child)) {
        found = find_item(child, label);
    }
    return found;
}

void click_item(const char *label) {
    for (gint64 deadline = patience(); !find_item(GTK_WIDGET(front_window()), label);) {
        take_a_turn(deadline, label);
    }
    wait_for_layout();
    point_at_middle(find_item(GTK_WIDGET(front_window()), label), "click 1");
}

const char *text_of(const char *name) {
    GtkWidget *widget = find(name);
    if (!widget) {
        return "";
    }
    return GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : gtk_editable_get_text(GTK_EDITABLE(widget));
}

bool current_is(const char *id) {
    return model->current && strcmp(model->current->id, id) == 0 && ed_model_is_idle(model);
}

static void capture_screen(const char *name, AdwColorScheme scheme, const char *ending) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    wait_for_layout();
    Display *display = gdk_x11_display_get_xdisplay(gdk_display_get_default());
    GtkWindow *window = g_list_last(gtk_application_get_windows(application))->data;
    GdkSurface *frame = gtk_native_get_surface(GTK_NATIVE(window));
    cairo_surface_t *screen = cairo_xlib_surface_create(display, DefaultRootWindow(display), DefaultVisual(display, 0),
                                                        gdk_surface_get_width(frame), gdk_surface_get_height(frame));
    g_autofree char *path = g_strconcat(g_getenv("SEGUE_SCREENSHOTS"), "/", name, ending, NULL);
    assert_int_equal(cairo_surface_write_to_png(screen, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(screen);
}

void screenshot(const char *name) {
    if (g_getenv("SEGUE_SCREENSHOTS")) {
        capture_screen(name, ADW_COLOR_SCHEME_FORCE_DARK, "-dark.png");
        capture_screen(name, ADW_COLOR_SCHEME_FORCE_LIGHT, "-light.png");
    }
}

void press(const char *keys) {
    focus_front();
    xdotool("key %s", keys);
}

void type(const char *text) {
    g_autofree char *quoted = g_shell_quote(text);
    focus_front();
    xdotool("type -- %s", quoted);
}

static bool focus_holds(const char *text) {
    GtkWidget *focus = gtk_window_get_focus(front_window());
    return focus && GTK_IS_EDITABLE(focus) && g_str_has_prefix(gtk_editable_get_text(GTK_EDITABLE(focus)), text);
}

void fill_in(const char *name, const char *text) {
    click(name);
    press("ctrl+a");
    type(text);
    WAIT_UNTIL(focus_holds(text));
}

void submit_text(const char *name, const char *text) {
    fill_in(name, text);
    press("Return");
}

void choose(const char *keys, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    press(keys);
    WAIT_UNTIL(GTK_IS_FILE_CHOOSER(front_window()));
    wait_for_layout();
    press("ctrl+l");
    WAIT_UNTIL(focus_holds(""));
    /* Typing would race the chooser's completion. */
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(front_window())), whole);
    GtkWidget *accept = gtk_dialog_get_widget_for_response(GTK_DIALOG(front_window()), GTK_RESPONSE_ACCEPT);
    wait_for_layout();
    WAIT_UNTIL(gtk_widget_is_sensitive(accept));
    press("Return");
    WAIT_UNTIL(!GTK_IS_FILE_CHOOSER(front_window()));
}

void open_window(const segue_output *output) {
    model = ed_window_new(application, output)->model;
    focus_front();
}

void close_window(void) {
    press("ctrl+q");
    WAIT_UNTIL(!gtk_application_get_windows(application));
    model = NULL;
}
