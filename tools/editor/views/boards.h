/* Boards: the drawn views that share the form's tabs. One with the title of a form's page stands in front of that page,
 * whose fields are folded away where it shows them all. */
#ifndef EDITOR_VIEWS_BOARDS_H
#define EDITOR_VIEWS_BOARDS_H

#include "views/bound.h"
#include "views/forms/fields.h"

/* As ed_pages_of, with a page that has no fields for each board that needs one. */
const ed_page *ed_pages_with_boards(const ed_document *document);

/* `fields` is the widget of the form's fields, which becomes part of the result. */
GtkWidget *ed_boards_new(ed_window *window, GtkWidget *fields);

/* `page` may be null. A page that is `wrong` unfolds, since problems are shown at their fields. */
void ed_boards_show(GtkWidget *widget, const ed_page *page, bool wrong);

GtkWidget *ed_curves_new(ed_window *window);
GtkWidget *ed_variations_new(ed_window *window);
GtkWidget *ed_routing_new(ed_window *window);
GtkWidget *ed_stingers_new(ed_window *window);
GtkWidget *ed_map_new(ed_window *window);
GtkWidget *ed_ending_new(ed_window *window); /* a part of the map */
GtkWidget *ed_transitions_new(ed_window *window);

#endif
