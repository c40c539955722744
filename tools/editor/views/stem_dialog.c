/* Asks which of the stems that fit a section are to be its new layers, or a layer's takes. */
#include "model/units.h"
#include "views/dialogs.h"
#include "views/widgets.h"

enum { MOST_OFFERED = 40 };

typedef struct offer {
    ed_model *model;
    AdwMessageDialog *dialog;
    GtkWidget *choices;
} offer;

static GPtrArray *ticked(const offer *view) {
    GPtrArray *ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (GtkWidget *each = gtk_widget_get_first_child(view->choices); each; each = gtk_widget_get_next_sibling(each)) {
        if (GTK_IS_CHECK_BUTTON(each) && gtk_check_button_get_active(GTK_CHECK_BUTTON(each))) {
            g_ptr_array_add(ids, (char *)gtk_widget_get_name(each));
        }
    }
    return ids;
}

static void on_toggled(const offer *view) {
    g_autoptr(GPtrArray) ids = ticked(view);
    adw_message_dialog_set_response_enabled(view->dialog, "accept", ids->len > 0);
}

static void on_accept(const offer *view) {
    g_autoptr(GPtrArray) ids = ticked(view);
    ED_ACT(view->model, ED_PUT, .put = {view->model->question_detail, (const char *const *)ids->pdata});
}

static void add_choice(offer *view, const ed_stem *stem, bool active) {
    g_autofree char *length = ed_format_time(stem->seconds);
    GtkWidget *words =
        ED_ROW(12, NULL, ed_expanding(ed_label(stem->id, NULL)), ed_styled(gtk_label_new(length), "dim-label numeric"));
    GtkWidget *choice = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", words, "active", active, NULL);
    g_signal_connect_swapped(choice, "toggled", G_CALLBACK(on_toggled), view);
    ed_append(view->choices, ed_named(choice, stem->id, NULL));
}

AdwMessageDialog *ed_stem_dialog_new(ed_window *window) {
    const GArray *stems = window->model->stems;
    if (stems->len == 0) {
        return ed_dialog_new(window, "No Other Stem Fits",
                             "No other audio file lasts as long as this section. Import the stem, or drop its file on "
                             "the waveform for a layer, or on a layer’s name for a take.",
                             NULL);
    }
    AdwMessageDialog *dialog =
        ed_is_layer(window->model->question_detail)
            ? ed_dialog_new(window, "Add Takes",
                            "Each pass plays one of a layer’s takes. These last as long as the section.", "_Add")
            : ed_dialog_new(window, "Add Layers", "These last as long as the section.", "_Add");
    offer *view = ed_state_new(GTK_WIDGET(dialog), sizeof *view);
    *view = (offer){window->model, dialog, ED_COLUMN(2, NULL, NULL)};
    for (guint i = 0; i < MIN(stems->len, MOST_OFFERED); i++) {
        const ed_stem *stem = &g_array_index(stems, ed_stem, i);
        add_choice(view, stem, i == 0 && stem->is_beside);
    }
    if (stems->len > MOST_OFFERED) {
        ed_append(view->choices,
                  ed_paragraph("More fit: drag any from the browser to the list of layers.", "dim-label"));
    }
    GtkWidget *scrolled = ed_scrolled(view->choices);
    g_object_set(scrolled, "propagate-natural-height", TRUE, "max-content-height", 320, "width-request", 400, NULL);
    adw_message_dialog_set_extra_child(dialog, scrolled);
    g_signal_connect_swapped(dialog, "response::accept", G_CALLBACK(on_accept), view);
    on_toggled(view);
    return dialog;
}
