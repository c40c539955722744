/* A graph of one curve, with points to drag. The document's other curves between the same two are drawn with it. */
#ifndef EDITOR_VIEWS_CURVES_GRAPH_H
#define EDITOR_VIEWS_CURVES_GRAPH_H

#include "model/curves.h"
#include "views/bound.h"

/* Around the plotted range, in pixels. */
enum { ED_GRAPH_LEFT = 46, ED_GRAPH_RIGHT = 14, ED_GRAPH_TOP = 14, ED_GRAPH_BOTTOM = 24 };

/* What the graph and the controls around it are at work on. */
typedef struct ed_curve_focus {
    ed_model *model;
    bool of_bus; /* or else of the current document */
    char path[64];
    size_t point;
    void (*moved)(void *user); /* to another curve or point */
    void *user;
} ed_curve_focus;

ed_curves ed_curves_in_focus(const ed_curve_focus *focus);

/* Puts the point in focus there. It keeps its `x` if that would pass a neighbour. */
void ed_move_point(const ed_curve_focus *focus, double x, double y);

/* The focus must outlive it. */
GtkWidget *ed_graph_new(ed_curve_focus *focus);

/* "Pitch" for semitones. */
char *ed_target_in_words(const char *target);

#endif
