/* The editor's real window on a private X server, worked by real key and pointer events from xdotool. The window runs
 * in this process, so a test can find its widgets by their accessible names, and wait on its model. */
#ifndef TESTS_EDITOR_DESKTOP_H
#define TESTS_EDITOR_DESKTOP_H

#include "editor/workshop.h"
#include "views/window.h"

void start_desktop(void);
void stop_desktop(void);

/* Opens a window, whose model becomes `model`. */
void open_window(const segue_output *output);

/* Quits by the keyboard, and waits until the window has gone. */
void close_window(void);

/* The widget of that name that is on the screen in the frontmost window, or null. */
GtkWidget *find(const char *name);
GtkWindow *front_window(void);

/* Each waits for the widget. A negative coordinate counts from the widget's far side. */
void click(const char *name);
void drag(const char *name, int from_x, int to_x, int y);

/* Sends keys such as "ctrl+s", or text, to the frontmost window. */
void press(const char *keys);
void type(const char *text);

/* Replaces an entry's text by typing. */
void fill_in(const char *name, const char *text);

/* Answers a file chooser that `keys` open, by typing a path. */
void choose(const char *keys, const char *path);

#endif
