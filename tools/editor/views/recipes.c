/* Asking for the parameter of a recipe. */
#include "model/recipes.h"

#include "views/bound.h"
#include "views/dialogs.h"

static const struct {
    const char *heading, *body, *values;
} WORDS[] = {
    [ED_RECIPE_SNAPSHOT] = {"New Snapshot",
                            "Move faders and effects to where they should be in it. The game then sets the parameter "
                            "of this name to 1.",
                            NULL},
    [ED_RECIPE_PARAMETER] = {"New Parameter", "Something that the game says, for curves and conditions to follow.",
                             "Range, or labels with commas"},
    [ED_RECIPE_CHOICE] = {"Choose by a Label", "Each variation is played for the label that its name holds.", "Labels"},
    [ED_RECIPE_ENGINE] = {"Cross-fade as an Engine",
                          "The variations loop together, and each takes over from the one above it as the parameter "
                          "rises.",
                          "Range"},
};

typedef struct asking {
    ed_window *window;
    ed_recipe_kind kind;
    AdwMessageDialog *dialog;
    GtkWidget *name, *values, *complaint;
    ed_made_fn made; /* may be null */
    void *user;
} asking;

static ed_recipe recipe_of(const asking *view) {
    return (ed_recipe){view->kind, gtk_editable_get_text(GTK_EDITABLE(view->name)),
                       view->values ? gtk_editable_get_text(GTK_EDITABLE(view->values)) : NULL};
}

static void on_changed(asking *view) {
    ed_recipe recipe = recipe_of(view);
    g_autofree char *complaint = ed_recipe_complaint(view->window->model, &recipe);
    ed_print(view->complaint, "%s", complaint ? complaint : "");
    gtk_widget_set_visible(view->complaint, complaint != NULL);
    adw_message_dialog_set_response_enabled(view->dialog, "accept", !complaint);
}

static void on_accept(asking *view) {
    ED_ACT(view->window->model, ED_FOLLOW_RECIPE, .recipe = recipe_of(view));
    if (view->made) {
        view->made(view->user, recipe_of(view).name);
    }
}

static GtkWidget *add_entry(asking *view, GtkWidget *box, const char *name, const char *text) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_changed), view);
    ed_append(box, ED_COLUMN(2, NULL, ed_label(name, "field-name"), ed_named(entry, name, NULL)));
    return entry;
}

static void on_clicked(const asking *wanted) {
    ed_model *model = wanted->window->model;
    if (!ed_recipe_has_parameter(wanted->kind)) {
        ED_ACT(model, ED_FOLLOW_RECIPE, .recipe = {wanted->kind, NULL, NULL});
        return;
    }
    AdwMessageDialog *dialog =
        ed_dialog_new(wanted->window, WORDS[wanted->kind].heading, WORDS[wanted->kind].body, "_Make");
    asking *view = ed_state_new(GTK_WIDGET(dialog), sizeof *view);
    *view = *wanted;
    view->dialog = dialog;
    view->complaint = ed_paragraph("", "error caption");
    g_autofree char *name = ed_recipe_name(model, view->kind);
    g_autofree char *values = ed_recipe_values(model, view->kind, name);
    GtkWidget *body = ED_COLUMN(10, NULL, NULL);
    view->name = add_entry(view, body, ed_recipe_needs_new_parameter(view->kind) ? "Name" : "Parameter", name);
    view->values = WORDS[view->kind].values ? add_entry(view, body, WORDS[view->kind].values, values) : NULL;
    ed_append(body, view->complaint);
    adw_message_dialog_set_extra_child(dialog, body);
    g_signal_connect_swapped(dialog, "response::accept", G_CALLBACK(on_accept), view);
    on_changed(view);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(view->name);
}

static GtkWidget *ask_on_click(GtkWidget *button, asking what) {
    asking *wanted = ed_state_new(button, sizeof *wanted);
    *wanted = what;
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), wanted);
    return button;
}

GtkWidget *ed_recipe_button(GtkWidget *button, ed_window *window, ed_recipe_kind kind) {
    return ask_on_click(button, (asking){.window = window, .kind = kind});
}

void ed_offer_new_parameter(GtkWidget *menu, ed_window *window, ed_made_fn made, void *user) {
    ask_on_click(ed_menu_item(menu, "New Parameter…"),
                 (asking){.window = window, .kind = ED_RECIPE_PARAMETER, .made = made, .user = user});
}
