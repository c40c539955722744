#include "views/dialogs.h"

#include "views/widgets.h"

enum { MOST_NAMES = 5 };

static AdwMessageDialog *plain_dialog(ed_window *window, const char *heading, const char *body) {
    return ADW_MESSAGE_DIALOG(adw_message_dialog_new(window->frame, heading, body));
}

static void add_accept(AdwMessageDialog *dialog, const char *verb) {
    adw_message_dialog_add_response(dialog, "accept", verb);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
}

AdwMessageDialog *ed_dialog_new(ed_window *window, const char *heading, const char *body, const char *verb) {
    AdwMessageDialog *dialog = plain_dialog(window, heading, body);
    adw_message_dialog_add_response(dialog, "close", "_Cancel");
    if (verb) {
        add_accept(dialog, verb);
    }
    return dialog;
}

/* Causes can be long, and are worth copying. */
static void add_details(AdwMessageDialog *dialog, const char *text) {
    GtkWidget *details = ed_named(ed_paragraph(text, NULL), "Details", NULL);
    g_object_set(details, "selectable", TRUE, "focusable", FALSE, "max-width-chars", 56, "yalign", 0.0F, NULL);
    GtkWidget *scrolled = ed_scrolled(details);
    g_object_set(scrolled, "propagate-natural-height", TRUE, "max-content-height", 320, "width-request", 400, NULL);
    adw_message_dialog_set_extra_child(dialog, scrolled);
}

void ed_dialog_failure(ed_window *window, const char *heading, const char *cause) {
    AdwMessageDialog *dialog = plain_dialog(window, heading, NULL);
    add_details(dialog, cause);
    adw_message_dialog_add_response(dialog, "close", "_Close");
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

/* "a, b, c and 4 more" */
static char *list_ids(const GPtrArray *ids) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(ids->len, MOST_NAMES); i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (const char *)ids->pdata[i]);
    }
    if (ids->len > MOST_NAMES) {
        g_string_append_printf(text, " and %u more", ids->len - MOST_NAMES);
    }
    return g_string_free(text, FALSE);
}

static AdwMessageDialog *unsaved_dialog(ed_window *window) {
    g_autoptr(GPtrArray) dirty = g_ptr_array_new();
    for (guint i = 0; i < window->model->documents->len; i++) {
        const ed_document *document = window->model->documents->pdata[i];
        if (ed_document_is_dirty(document)) {
            g_ptr_array_add(dirty, document->id);
        }
    }
    g_autofree char *ids = list_ids(dirty);
    bool runs = window->model->intent.type == ED_RUN_GAME;
    g_autofree char *body = g_strdup_printf("Not saved yet: %s.%s", ids,
                                            runs ? " A game that opens the live link hears unsaved edits too." : "");
    AdwMessageDialog *dialog = ed_dialog_new(window, "Save Your Changes?", body, NULL);
    if (runs) {
        adw_message_dialog_add_response(dialog, "unsaved", "_Run Without Saving");
    } else {
        adw_message_dialog_add_response(dialog, "discard", "_Discard");
        adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    }
    add_accept(dialog, "_Save");
    return dialog;
}

static AdwMessageDialog *question_dialog(ed_window *window) {
    static const struct {
        const char *heading, *body, *verb;
    } questions[] = {
        [ED_ASK_CREATE] = {"Start a Content Folder Here?", "This folder has no catalog yet.", "_Start"},
        [ED_ASK_REPLACE] =
            {"Replace the Audio?",
             "Whatever uses it keeps its settings. Keep Both puts the new files in a folder of their own.", "_Replace"},
        [ED_ASK_SKIP] = {"Import the Others?", NULL, "_Import the Others"},
        [ED_ASK_FORCE] = {"Replace It Anyway?", "The new audio does not fit what uses it.", "_Replace Anyway"},
    };
    ed_question question = window->model->question;
    if (question == ED_ASK_UNSAVED) {
        return unsaved_dialog(window);
    }
    if (question == ED_ASK_STEMS) {
        return ed_stem_dialog_new(window);
    }
    AdwMessageDialog *dialog = ed_dialog_new(window, questions[question].heading, questions[question].body, NULL);
    if (question == ED_ASK_REPLACE) {
        adw_message_dialog_add_response(dialog, "both", "_Keep Both");
    }
    add_accept(dialog, questions[question].verb);
    add_details(dialog, window->model->question_detail);
    return dialog;
}

static void on_answer(ed_window *window, const char *response) {
    static const char *const responses[] = {
        [ED_ACCEPT] = "accept", [ED_DISCARD] = "discard", [ED_KEEP_BOTH] = "both", [ED_RUN_UNSAVED] = "unsaved"};
    ed_answer answer = ED_DECLINE;
    for (size_t i = 0; i < G_N_ELEMENTS(responses); i++) {
        answer = g_strcmp0(response, responses[i]) == 0 ? (ed_answer)i : answer;
    }
    window->question = NULL;
    ED_ACT(window->model, ED_ANSWER, .answer = answer);
}

void ed_dialog_follow_question(ed_window *window) {
    ed_question question = window->model->question;
    if (window->question && window->asked != question) {
        g_signal_handlers_disconnect_by_data(window->question, window);
        g_clear_pointer(&window->question, gtk_window_destroy);
    }
    if (question != ED_NO_QUESTION && !window->question) {
        window->asked = question;
        window->question = GTK_WINDOW(question_dialog(window));
        g_signal_connect_swapped(window->question, "response", G_CALLBACK(on_answer), window);
        gtk_window_present(window->question);
    }
}
