/* The editor's window, and the views that it is made of. A view shows the model and sends it actions; it keeps no
 * pointer into the model, and its state is freed with its widget. */
#ifndef EDITOR_VIEWS_WINDOW_H
#define EDITOR_VIEWS_WINDOW_H

#include "model/model.h"

#include <adwaita.h>

#define ED_APPLICATION_ID "audio.segue.Editor"
#define ED_EDIT_PAGE "Edit"

typedef struct ed_window {
    ed_model *model;
    GtkWindow *frame;
    AdwToastOverlay *toasts;
    AdwToast *toast; /* the one that is shown, or null */
    GtkStack *pages, *middle;
    GtkWidget *tabs, *search, *panel;
    GtkWindow *question; /* the dialog of the model's question, while it is open */
    ed_question asked;
    GArray *watchers;
} ed_window;

/* Shows a window with a model of its own, whose preview plays on `output`. Both are freed once the user has quit. */
ed_window *ed_window_new(GtkApplication *application, const segue_output *output);

/* Calls `refresh` after each change of the model that touches any of `changes`. */
void ed_window_watch(ed_window *window, unsigned changes, void (*refresh)(void *view), void *view);

/* Builds a view at any time, and refreshes it for the first time. */
GtkWidget *ed_window_build(ed_window *window, GtkWidget *(*build)(ed_window *window));

/* Brings one of the pages of pages.c to the front. */
void ed_window_show_page(ed_window *window, const char *title);

GtkWidget *ed_pages_new(ed_window *window);
GtkWidget *ed_header_new(ed_window *window);
GtkWidget *ed_welcome_new(ed_window *window);
GtkWidget *ed_browser_new(ed_window *window);
GtkWidget *ed_exports_new(ed_window *window);
GtkWidget *ed_task_bar_new(ed_window *window);
GtkWidget *ed_page_new(ed_window *window);
GtkWidget *ed_banner_new(ed_window *window);
GtkWidget *ed_transport_new(ed_window *window);
GtkWidget *ed_sections_new(ed_window *window);
GtkWidget *ed_layers_new(ed_window *window);
GtkWidget *ed_lanes_new(ed_window *window);
GtkWidget *ed_presets_new(ed_window *window);
GtkWidget *ed_waveform_new(ed_window *window);
GtkWidget *ed_cue_controls_new(ed_window *window);
GtkWidget *ed_placer_new(ed_window *window);
GtkWidget *ed_sources_new(ed_window *window);
GtkWidget *ed_form_new(ed_window *window);
GtkWidget *ed_mixer_new(ed_window *window);
GtkWidget *ed_meters_new(ed_window *window);
GtkWidget *ed_problems_list_new(ed_window *window);
GtkWidget *ed_diagnostics_new(ed_window *window);
GtkWidget *ed_console_new(ed_window *window);

/* The "win." actions and their shortcuts. */
void ed_commands_install(ed_window *window, GtkApplication *application);
void ed_commands_refresh(void *window);

/* Enters what is being typed in a form, which may be waiting for Enter. */
void ed_finish_typing(ed_window *window);

/* The text that has the focus, if it is a value's and not a search's; or null. */
GtkWidget *ed_focused_field(const ed_window *window);

#endif
