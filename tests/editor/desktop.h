/* The editor's real window on a private X server, worked by real key and pointer events from xdotool. The window runs
 * in this process, so a test can find its widgets by their accessible names, and wait on its model. */
#ifndef TESTS_EDITOR_DESKTOP_H
#define TESTS_EDITOR_DESKTOP_H

#include "editor/workshop.h"
#include "views/window.h"

void start_desktop(void);
void stop_desktop(void);

/* cmocka fixtures: a private home, and the desktop. */
int enter_desktop(void **state);
int leave_desktop(void **state);

/* Opens a window, whose model becomes `model`. */
void open_window(const segue_output *output);

/* Quits by the keyboard, and waits until the window has gone. */
void close_window(void);

/* The widget of that name that is on the screen in the frontmost window, or null. */
GtkWidget *find(const char *name);
GtkWindow *front_window(void);

/* Each waits for the widget. A negative coordinate counts from the widget's far side. */
void click(const char *name);
void click_at(const char *name, int x, int y);
void click_holding(const char *name, const char *key); /* "shift" or "ctrl" */
void double_click(const char *name);
void right_click(const char *name);
void drag(const char *name, int from_x, int to_x, int y);
void drag_between(const char *name, int from_x, int from_y, int to_x, int to_y);
void drag_onto(const char *name, const char *target);

/* The parts of a drag, for a test that looks or listens in the middle of one. */
void hold_at(const char *name, int x, int y);
void move_to(const char *name, int x, int y);
void let_go(void);

/* Clicks the item with that label in the menu that is open. */
void click_item(const char *label);

/* Of a label or an entry; empty while there is none of that name. */
const char *text_of(const char *name);

/* Whether that document is the current one, and nothing is under way. */
bool current_is(const char *id);

/* Where SEGUE_SCREENSHOTS names a folder, writes the window and what lies over it to NAME-light.png and NAME-dark.png
 * there. */
void screenshot(const char *name);

/* Sends keys such as "ctrl+s", or text, to the frontmost window. */
void press(const char *keys);
void type(const char *text);

/* Replaces an entry's text by typing. */
void fill_in(const char *name, const char *text);
void submit_text(const char *name, const char *text); /* and presses Enter */

/* Answers a file chooser that `keys` open, by typing a path. */
void choose(const char *keys, const char *path);

#endif
