/* Small builders that the views share. No text given to any of them is read as markup. */
#ifndef EDITOR_VIEWS_WIDGETS_H
#define EDITOR_VIEWS_WIDGETS_H

#include "views/window.h"

/* The zeroed state of a view, which is freed with `widget`. */
void *ed_state_new(GtkWidget *widget, size_t size);

/* `style` is null, or CSS classes with spaces between them. */
GtkWidget *ed_styled(GtkWidget *widget, const char *style);
void ed_set_style(GtkWidget *widget, const char *style, bool on);

/* Shows a button as switched on or off, to the eye by `style`, and to a screen reader. */
void ed_set_pressed(GtkWidget *button, const char *style, bool on);

GtkWidget *ed_box(GtkOrientation orientation, int spacing, const char *style, GtkWidget *const *children);
#define ED_ROW(spacing, style, ...)                                                                                    \
    ed_box(GTK_ORIENTATION_HORIZONTAL, spacing, style, (GtkWidget *[]){__VA_ARGS__, NULL})
#define ED_COLUMN(spacing, style, ...)                                                                                 \
    ed_box(GTK_ORIENTATION_VERTICAL, spacing, style, (GtkWidget *[]){__VA_ARGS__, NULL})
void ed_append(GtkWidget *box, GtkWidget *child);
void ed_empty(GtkWidget *box);

/* Each returns its widget. */
GtkWidget *ed_expanding(GtkWidget *widget);
GtkWidget *ed_centred(GtkWidget *widget);
GtkWidget *ed_scrolled(GtkWidget *child);
GtkWidget *ed_scrolled_sideways(GtkWidget *child);

/* Takes up the room that a row has to spare. */
GtkWidget *ed_spacer(void);

/* Gives a widget its accessible name, which is also its widget name, and a tooltip unless `help` is null. */
GtkWidget *ed_named(GtkWidget *widget, const char *name, const char *help);

GtkWidget *ed_label(const char *text, const char *style);     /* one line, shortened to fit */
GtkWidget *ed_paragraph(const char *text, const char *style); /* wrapped */
GtkWidget *ed_eyebrow(const char *text);                      /* a small heading in capitals */
void ed_print(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A control under its name and a `reading` of it. */
GtkWidget *ed_captioned(const char *name, GtkWidget *reading, GtkWidget *control);

/* Buttons that run a "win." command, or with null nothing yet. */
GtkWidget *ed_button(const char *label, const char *command, const char *help);
GtkWidget *ed_icon_button(const char *icon, const char *name, const char *command, const char *help);

/* Makes a click send `action`, with a copy of `text` as its text unless that is null. */
GtkWidget *ed_acting(GtkWidget *button, ed_model *model, ed_action action, const char *text);

/* A slider that leaves the wheel to whatever scrolls around it. */
GtkWidget *ed_slider(double low, double high, double step);

/* Calls `moved` when the user, and not the program, moves a slider. */
void ed_on_slide(GtkWidget *slider, void (*moved)(void *user, double value), void *user);

/* Both `keys` and `action` are in GTK's notation: "<Control>0", "action(win.save)". */
void ed_add_shortcut(GtkWidget *widget, GtkShortcutScope scope, const char *keys, const char *action);

/* A problem's message after `heading`, with the button of its cure. */
GtkWidget *ed_problem_note(ed_model *model, const ed_problem *problem, const char *heading, GtkOrientation orientation);

/* Makes the list of problems leave one out while this note of it is on the screen. */
void ed_claim_problem(GtkWidget *note, const ed_problem *problem);

/* A label and its command. An empty entry ends a section, and two end the menu. */
typedef struct ed_menu_entry {
    const char *label, *command;
} ed_menu_entry;

/* With the window's `commands`, it leaves out those that are not possible now. */
GMenuModel *ed_command_menu_new(const ed_menu_entry *entries, GActionGroup *commands);

const char *ed_document_icon(const ed_document *document);

/* The "name" of each item of a list, joined: equal texts mean that a view need not rebuild. */
char *ed_join_names(const json_t *list);

/* Keeps `text` on the widget, and returns whether it differs from the one kept before. Takes the text. */
bool ed_differs(GtkWidget *widget, char *text);

#endif
