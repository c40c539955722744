/* Strips above the document, for what the user must know or decide. */
#include "views/widgets.h"

typedef struct notice {
    bool (*applies)(const ed_model *model);
    const char *text;
    struct {
        const char *label;
        ed_action_type action;
    } choices[2];
} notice;

static ed_conflict conflict_of(const ed_model *model) {
    return model->current && model->current->listed ? model->current->conflict : ED_NO_CONFLICT;
}

static bool changed(const ed_model *model) {
    return conflict_of(model) == ED_FILE_CHANGED;
}

static bool gone(const ed_model *model) {
    return conflict_of(model) == ED_FILE_GONE;
}

static bool newer(const ed_model *model) {
    return conflict_of(model) == ED_FILE_NEWER;
}

static bool unlisted(const ed_model *model) {
    return model->current && !model->current->listed;
}

static bool recovered(const ed_model *model) {
    const ed_document *current = model->current;
    return current && current->listed && current->recovered && ed_document_is_dirty(current) && !current->conflict;
}

static bool lacks_device(const ed_model *model) {
    return model->audition.status && model->audition.status->report.device_problem[0];
}

static const notice NOTICES[] = {
    {changed, "Another program has changed this file.", {{"Load Theirs", ED_DROP_DRAFT}, {"Keep Mine", ED_OVERWRITE}}},
    {gone, "This file has been deleted. Your draft is kept.", {{"Write It Back", ED_OVERWRITE}}},
    {newer, "This file is now of an unknown version, and will not be overwritten.", {{"Drop My Draft", ED_DROP_DRAFT}}},
    {unlisted, "This is no longer in the catalog.", {{"Drop My Draft", ED_DROP_DRAFT}, {"Add It Back", ED_SAVE}}},
    {recovered, "This draft was recovered from an earlier run.", {{"Discard", ED_DROP_DRAFT}, {"Save", ED_SAVE}}},
    {lacks_device,
     "No audio device: previews run in silence. Editing and saving still work.",
     {{"Try Again", ED_RECONNECT}}},
};

typedef struct banner {
    ed_model *model;
    GtkWidget *together;
    GtkWidget *strips[G_N_ELEMENTS(NOTICES)];
} banner;

static void refresh(void *state) {
    banner *view = state;
    for (size_t i = 0; i < G_N_ELEMENTS(NOTICES); i++) {
        gtk_widget_set_visible(view->strips[i], NOTICES[i].applies(view->model));
    }
    const ed_document *current = view->model->current;
    guint count = ed_model_count_together(view->model);
    gtk_widget_set_visible(gtk_widget_get_parent(view->together), count > 1);
    if (count > 1) {
        ed_print(view->together, "The form changes all %u selected %s. You see and hear %s.", count,
                 current->kind == ED_SOUND   ? "sounds"
                 : current->kind == ED_MUSIC ? "pieces of music"
                                             : "track tables",
                 current->id);
    }
}

static GtkWidget *build_strip(ed_model *model, const notice *each) {
    GtkWidget *strip = ED_ROW(8, "banner", ed_paragraph(each->text, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(each->choices) && each->choices[i].label; i++) {
        GtkWidget *button = ed_centred(ed_button(each->choices[i].label, NULL, NULL));
        ed_append(strip, ed_acting(button, model, (ed_action){.type = each->choices[i].action}, NULL));
    }
    return strip;
}

GtkWidget *ed_banner_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(0, NULL, NULL);
    banner *view = ed_state_new(root, sizeof *view);
    view->model = window->model;
    for (size_t i = 0; i < G_N_ELEMENTS(NOTICES); i++) {
        view->strips[i] = build_strip(window->model, &NOTICES[i]);
        ed_append(root, view->strips[i]);
    }
    view->together = ed_named(ed_paragraph("", NULL), "Edited together", NULL);
    ed_append(root, ED_ROW(0, "banner together", view->together));
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_STATUS, refresh, view);
    return root;
}
