/* The middle of the window: the current document, or why there is none to show. */
#include "views/widgets.h"

typedef struct page {
    ed_model *model;
    GtkStack *stack;
    AdwStatusPage *notice;
    GtkWidget *import, *transport, *timeline, *form, *sources;
} page;

static void show_notice(page *view, const char *icon, const char *title, const char *text) {
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_object_set(view->notice, "icon-name", icon, "title", title, "description", markup, NULL);
}

static void explain_absence(page *view) {
    const ed_document *document = view->model->current;
    bool empty = view->model->documents->len <= 1;
    gtk_widget_set_visible(view->import, empty && !document);
    if (document && document->condition == ED_UNKNOWN_VERSION) {
        show_notice(view, "changes-prevent-symbolic", "Unknown Version",
                    "This document is of a version that this editor does not know, so it is left exactly as it is.");
    } else if (document) {
        show_notice(view, "dialog-warning-symbolic", "Cannot Be Read", document->failure);
    } else if (empty) {
        show_notice(view, "segue-source-symbolic", "Bring In Your Audio",
                    "Drop audio files or whole folders on this window.\nThen make sounds, music and cues from them.");
    } else {
        show_notice(view, "edit-find-symbolic", "Nothing Selected", "Pick a sound, some music or an audio file.");
    }
}

static void refresh(void *state) {
    page *view = state;
    const ed_document *document = view->model->current;
    bool shown =
        document && (document->kind == ED_SOURCE || document->condition == ED_UNREAD || document->condition == ED_READ);
    gtk_stack_set_visible_child_name(view->stack, shown ? "document" : "notice");
    gtk_widget_set_visible(view->transport, document != NULL);
    if (!shown) {
        explain_absence(view);
        return;
    }
    gtk_widget_set_visible(view->timeline, document->kind != ED_PROFILE && document->kind != ED_TRACKS);
    gtk_widget_set_visible(view->form, document->kind != ED_SOURCE);
    gtk_widget_set_visible(view->sources, document->kind == ED_SOURCE);
}

static GtkWidget *build_document(page *view, ed_window *window) {
    view->timeline = ED_COLUMN(0, NULL, ed_waveform_new(window), ed_cue_controls_new(window), ed_placer_new(window));
    view->form = ed_form_new(window);
    view->sources = ed_sources_new(window);
    GtkWidget *split = g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                                    view->timeline, "end-child", view->form, "shrink-start-child", FALSE,
                                    "shrink-end-child", FALSE, "position", 380, "vexpand", TRUE, NULL);
    return ED_COLUMN(0, NULL, ed_sections_new(window), split, view->sources);
}

GtkWidget *ed_page_new(ed_window *window) {
    GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    page *view = ed_state_new(stack, sizeof *view);
    view->model = window->model;
    view->stack = GTK_STACK(stack);
    view->transport = ed_transport_new(window);
    view->import = ed_styled(ed_button("Import Audio…", "win.import", NULL), "pill suggested-action");
    gtk_widget_set_halign(view->import, GTK_ALIGN_CENTER);
    view->notice = g_object_new(ADW_TYPE_STATUS_PAGE, "child", view->import, NULL);
    gtk_stack_add_named(view->stack, GTK_WIDGET(view->notice), "notice");
    gtk_stack_add_named(view->stack, build_document(view, window), "document");
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT, refresh, view);
    return ED_COLUMN(0, NULL, view->transport, ed_banner_new(window), stack);
}
