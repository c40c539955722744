/* The still part of the waveform view: ruler, grid, stacked waveforms and loop. */
#ifndef EDITOR_VIEWS_PICTURE_H
#define EDITOR_VIEWS_PICTURE_H

#include "model/timeline.h"
#include "views/paint.h"

/* In pixels. The ruler's lower part holds the loop's handles, and an item is moved by the grip along its top. */
enum {
    ED_RULER_HEIGHT = 42,
    ED_LOOP_BAR_HEIGHT = 18,
    ED_LEAST_ROW_HEIGHT = 40,
    ED_GRIP_HEIGHT = 11,
    ED_LETTER_WIDTH = 7,
    ED_SIDE_MARGIN = 12
};

typedef struct ed_picture {
    GtkWidget *widget;
    ed_timeline timeline;
    double first; /* the frame at the left margin */
    double scale; /* frames in a pixel */
    int width, height;
} ed_picture;

double ed_picture_x(const ed_picture *picture, double frame);
double ed_picture_frame(const ed_picture *picture, double x);
cairo_rectangle_t ed_picture_row(const ed_picture *picture, size_t index);
void ed_picture_draw(const ed_picture *picture, cairo_t *cairo);

#endif
