#include "cli/scenario/plot/canvas.h"

#include <glib.h>
#include <math.h>

void canvas_colour(cairo_t *canvas, uint32_t colour, double opacity) {
    cairo_set_source_rgba(canvas, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0, (colour & 0xFF) / 255.0,
                          opacity);
}

void canvas_box(cairo_t *canvas, double x, double y, double width, double height) {
    cairo_rectangle(canvas, x, y, width, height);
    cairo_fill(canvas);
}

void canvas_font(cairo_t *canvas, double size, cairo_font_weight_t weight) {
    cairo_select_font_face(canvas, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_set_font_size(canvas, size);
}

/* Cairo gives the whole picture up at one byte that is no UTF-8, and a file's name can hold such bytes. */
double canvas_text_width(cairo_t *canvas, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    cairo_text_extents_t extents;
    cairo_text_extents(canvas, valid, &extents);
    return extents.x_advance;
}

void canvas_text(cairo_t *canvas, double x, double y, text_anchor anchor, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    static const double share_before[] = {[ANCHOR_LEFT] = 0, [ANCHOR_CENTRE] = 0.5, [ANCHOR_RIGHT] = 1};
    cairo_font_extents_t font;
    cairo_font_extents(canvas, &font);
    cairo_move_to(canvas, round(x - canvas_text_width(canvas, valid) * share_before[anchor]),
                  round(y + (font.ascent - font.descent) / 2));
    cairo_show_text(canvas, valid);
    cairo_new_path(canvas);
}
