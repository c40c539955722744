#include "views/widgets.h"

void *ed_state_new(GtkWidget *widget, size_t size) {
    void *state = g_malloc0(size);
    g_object_set_data_full(G_OBJECT(widget), "state", state, g_free);
    return state;
}

GtkWidget *ed_styled(GtkWidget *widget, const char *style) {
    g_auto(GStrv) classes = g_strsplit(style ? style : "", " ", -1);
    for (GStrv name = classes; *name; name++) {
        gtk_widget_add_css_class(widget, *name);
    }
    return widget;
}

void ed_set_style(GtkWidget *widget, const char *style, bool on) {
    if (on != gtk_widget_has_css_class(widget, style)) {
        (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
    }
}

void ed_set_pressed(GtkWidget *button, const char *style, bool on) {
    if (on != gtk_widget_has_css_class(button, style)) {
        ed_set_style(button, style, on);
        gtk_accessible_update_state(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_PRESSED, (int)on, -1);
    }
}

GtkWidget *ed_box(GtkOrientation orientation, int spacing, const char *style, GtkWidget *const *children) {
    GtkWidget *box = ed_styled(gtk_box_new(orientation, spacing), style);
    for (; *children; children++) {
        ed_append(box, *children);
    }
    return box;
}

void ed_append(GtkWidget *box, GtkWidget *child) {
    gtk_box_append(GTK_BOX(box), child);
}

void ed_empty(GtkWidget *box) {
    while (gtk_widget_get_first_child(box)) {
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
    }
}

GtkWidget *ed_expanding(GtkWidget *widget) {
    gtk_widget_set_hexpand(widget, TRUE);
    return widget;
}

GtkWidget *ed_centred(GtkWidget *widget) {
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    return widget;
}

GtkWidget *ed_scrolled(GtkWidget *child) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, NULL);
}

GtkWidget *ed_scrolled_sideways(GtkWidget *child) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "vscrollbar-policy", GTK_POLICY_NEVER,
                        "propagate-natural-width", TRUE, NULL);
}

GtkWidget *ed_spacer(void) {
    return ed_expanding(ED_ROW(0, NULL, NULL));
}

GtkWidget *ed_named(GtkWidget *widget, const char *name, const char *help) {
    gtk_widget_set_name(widget, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    if (help) {
        gtk_widget_set_tooltip_text(widget, help);
    }
    return widget;
}

GtkWidget *ed_label(const char *text, const char *style) {
    return ed_styled(
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL), style);
}

/* Without a least width, GTK measures the text broken after every letter, which takes many milliseconds. */
GtkWidget *ed_paragraph(const char *text, const char *style) {
    return ed_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "width-chars", 18, "max-width-chars", 18, "hexpand", TRUE,
                                  NULL),
                     style);
}

GtkWidget *ed_eyebrow(const char *text) {
    return ed_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, NULL), "eyebrow");
}

void ed_print(GtkWidget *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (strcmp(text, gtk_label_get_text(GTK_LABEL(label))) != 0) {
        gtk_label_set_text(GTK_LABEL(label), text);
    }
}

GtkWidget *ed_captioned(const char *name, GtkWidget *reading, GtkWidget *control) {
    return ED_COLUMN(4, NULL, ED_ROW(10, NULL, ed_eyebrow(name), reading), control);
}

GtkWidget *ed_button(const char *label, const char *command, const char *help) {
    return ed_named(g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", command, NULL), label, help);
}

GtkWidget *ed_icon_button(const char *icon, const char *name, const char *command, const char *help) {
    return ed_named(g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", command, NULL), name,
                    help ? help : name);
}

typedef struct click {
    ed_model *model;
    ed_action action;
    char text[];
} click;

static void on_click(const click *clicked) {
    ed_model_act(clicked->model, &clicked->action);
}

GtkWidget *ed_acting(GtkWidget *button, ed_model *model, ed_action action, const char *text) {
    size_t bytes = text ? strlen(text) + 1 : 0;
    click *clicked = ed_state_new(button, sizeof(click) + bytes);
    clicked->model = model;
    clicked->action = action;
    if (text) {
        clicked->action.text = memcpy(clicked->text, text, bytes);
    }
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_click), clicked);
    return button;
}

GtkWidget *ed_slider(double low, double high, double step) {
    GtkWidget *slider = ed_expanding(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, low, high, step));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller)) {
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
        }
    }
    return slider;
}

typedef struct slide {
    void (*moved)(void *user, double value);
    void *user;
} slide;

static gboolean on_slide(GtkRange *range, G_GNUC_UNUSED GtkScrollType scroll, double value, const slide *listener) {
    GtkAdjustment *limits = gtk_range_get_adjustment(range);
    listener->moved(listener->user, CLAMP(value, gtk_adjustment_get_lower(limits), gtk_adjustment_get_upper(limits)));
    return FALSE;
}

void ed_on_slide(GtkWidget *slider, void (*moved)(void *user, double value), void *user) {
    slide *listener = ed_state_new(slider, sizeof *listener);
    *listener = (slide){moved, user};
    g_signal_connect(slider, "change-value", G_CALLBACK(on_slide), listener);
}

void ed_add_shortcut(GtkWidget *widget, GtkShortcutScope scope, const char *keys, const char *action) {
    GtkShortcutController *shortcuts = g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "scope", scope, NULL);
    gtk_shortcut_controller_add_shortcut(
        shortcuts, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_shortcut_action_parse_string(action)));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(shortcuts));
}

GtkWidget *ed_problem_note(ed_model *model, const ed_problem *problem, const char *heading,
                           GtkOrientation orientation) {
    g_autofree char *message = ed_model_describe_problem(model, problem);
    g_autofree char *text = g_strconcat(heading, *heading ? ": " : "", message, NULL);
    GtkWidget *note = ed_box(orientation, 6, problem->is_error ? "note error" : "note warning",
                             (GtkWidget *[]){ed_paragraph(text, NULL), NULL});
    g_autofree char *cure = ed_model_describe_cure(model, problem);
    if (cure) {
        GtkWidget *label = orientation == GTK_ORIENTATION_VERTICAL ? ed_label(cure, NULL) : gtk_label_new(cure);
        GtkWidget *button = ed_named(g_object_new(GTK_TYPE_BUTTON, "child", label, NULL), cure, NULL);
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        g_object_set_data_full(G_OBJECT(button), "problem", g_atomic_rc_box_acquire((void *)problem),
                               ed_problem_release);
        ed_append(note, ed_centred(ed_acting(button, model, (ed_action){.type = ED_CURE, .problem = problem}, NULL)));
    }
    return note;
}

GMenuModel *ed_command_menu_new(const ed_menu_entry *entries, GActionGroup *commands) {
    GMenu *menu = g_menu_new();
    for (; entries->label; entries++) {
        g_autoptr(GMenu) section = g_menu_new();
        for (; entries->label; entries++) {
            if (!commands || g_action_group_get_action_enabled(commands, entries->command + strlen("win."))) {
                g_menu_append(section, entries->label, entries->command);
            }
        }
        if (g_menu_model_get_n_items(G_MENU_MODEL(section)) > 0) {
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        }
    }
    return G_MENU_MODEL(menu);
}

const char *ed_document_icon(const ed_document *document) {
    static const char *const icons[ED_KIND_COUNT] = {"segue-source-symbolic", "audio-volume-high-symbolic",
                                                     "audio-x-generic-symbolic", "view-list-ordered-symbolic",
                                                     "segue-mixer-symbolic"};
    return icons[document->kind];
}

char *ed_join_names(const json_t *list) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_string_append_printf(names, "%s\n", ed_tree_text(json_array_get(list, i), "name"));
    }
    return g_string_free(names, FALSE);
}

bool ed_differs(GtkWidget *widget, char *text) {
    bool differs = g_strcmp0(text, g_object_get_data(G_OBJECT(widget), "shown")) != 0;
    g_object_set_data_full(G_OBJECT(widget), "shown", text, g_free);
    return differs;
}
