/* The shown stinger's waveform among the beats, with the line on which it lands. Dragging that gives it a pickup. */
#ifndef EDITOR_VIEWS_CUE_LANDING_H
#define EDITOR_VIEWS_CUE_LANDING_H

#include "views/window.h"

/* In pixels. */
enum { ED_LANDING_MARGIN = 10 };

GtkWidget *ed_landing_new(ed_window *window);

#endif
