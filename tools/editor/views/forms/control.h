/* A widget that is bound to one path of the current draft. Controls form a tree, and each is freed with its widget. */
#ifndef EDITOR_VIEWS_FORMS_CONTROL_H
#define EDITOR_VIEWS_FORMS_CONTROL_H

#include "model/units.h"
#include "views/forms/fields.h"
#include "views/widgets.h"

typedef struct ed_control ed_control;

struct ed_control {
    ed_model *model;
    const ed_field *field;
    char *path;
    ed_control *parent;
    GPtrArray *children;
    GtkWidget *widget;
    GtkWidget *part;  /* the one of its widgets that `show` works on */
    GtkWidget *notes; /* where the problems of the fields within it are written; may be null */
    void (*show)(ed_control *control, const json_t *value);
    bool showing; /* so its widgets' signals are not the user's doing */
    ed_unit unit;
    json_t *typed;  /* what its text stands for while the user types */
    bool was_mixed; /* before the user typed */
    json_t *key;    /* of the map's entry, for a control of that */
    int held;       /* the point that is being dragged */
    guint growing;  /* the callback that adds a long list's remaining rows */
};

/* A control of the same model, field and path as `parent`, and one for a field within it. */
ed_control *ed_control_part(ed_control *parent, GtkWidget *widget);
ed_control *ed_control_child(ed_control *parent, const ed_field *field, char *path, GtkWidget *widget);
ed_control *ed_control_root(ed_model *model, GtkWidget *widget);

/* Hides a root at once, and takes it out of its box and frees it over the next idle turns. */
void ed_control_take_down(ed_control *root);

json_t *ed_control_value(ed_control *control);

/* Whether the documents that are edited together differ in it. */
bool ed_control_is_mixed(const ed_control *control);

/* Lets resources of those kinds be dropped on a widget, for the control's field or list. */
void ed_control_take_drops(ed_control *control, GtkWidget *widget, unsigned kinds);

/* Sends a new value, which it takes. */
void ed_control_set(ed_control *control, json_t *value, bool gesture);

/* Brings a control and all within it in step with the draft, or with the document's problems. */
void ed_control_refresh(ed_control *control);
void ed_control_show_problems(ed_control *root);

/* layout.c: lays out `fields` in a grid, as children of `parent`. */
GtkWidget *ed_build_fields(ed_control *parent, const ed_field *fields, bool labelled);
GtkWidget *ed_build_list(ed_control *parent);

/* fold.c: a row's `line`, with a button in it that shows the row's other fields below. */
GtkWidget *ed_build_fold(ed_control *row, GtkWidget *line);

/* inputs.c, picker.c and curve.c: the widgets for the field of `parent`. */
GtkWidget *ed_build_input(ed_control *parent);
GtkWidget *ed_build_picker(ed_control *parent);
GtkWidget *ed_build_curve(ed_control *parent);

#endif
