/* One variation's condition on one parameter: pads or a menu for labels, and a band to drag for a range. */
#ifndef EDITOR_VIEWS_CONDITION_H
#define EDITOR_VIEWS_CONDITION_H

#include "views/bound.h"

/* The band's margin, in pixels. */
enum { ED_BAND_MARGIN = 6 };

/* It has to be made anew when the parameter's labels change. */
GtkWidget *ed_condition_new(ed_model *model, size_t item, const char *parameter);
void ed_condition_show(GtkWidget *widget);

#endif
