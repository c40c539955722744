/* The plot's colours, and the few shapes that it is made of. */
#ifndef CLI_SCENARIO_PLOT_CANVAS_H
#define CLI_SCENARIO_PLOT_CANVAS_H

#include <cairo.h>
#include <stdint.h>

/* 0xRRGGBB */
enum {
    PAPER = 0x14161C,
    PANEL = 0x1C1F28,
    INK = 0xE8EAF0,
    FAINT_INK = 0x8A91A5,
    BLUE = 0x6CA8F5,
    GREEN = 0x62D0A4,
    AMBER = 0xF2B85C,
    VIOLET = 0xB79CF5,
    CORAL = 0xF58B73,
    CYAN = 0x5FD0E0,
    RED = 0xFF5C6C
};

typedef enum text_anchor { ANCHOR_LEFT, ANCHOR_CENTRE, ANCHOR_RIGHT } text_anchor;

void canvas_colour(cairo_t *canvas, uint32_t colour, double opacity);

/* Fills a rectangle in the current colour. */
void canvas_box(cairo_t *canvas, double x, double y, double width, double height);

void canvas_font(cairo_t *canvas, double size, cairo_font_weight_t weight);

double canvas_text_width(cairo_t *canvas, const char *text);

/* Draws text whose middle is at the height `y`. */
void canvas_text(cairo_t *canvas, double x, double y, text_anchor anchor, const char *text);

#endif
