/* The voices around the listener, who faces up the screen. */
#include "views/live/live.h"
#include "views/paint.h"

#include <math.h>

enum { SIZE = 240, MARGIN = 14, MOST_NAMED = 8, NAME_WIDTH = 60, NAME_HEIGHT = 14 };

static bool is_spatial(const json_t *voice) {
    return json_array_size(voice) > LINK_VOICE_RANGE;
}

/* A flat game may lie across the listener's view, and have no depth. */
static size_t find_upward_axis(const json_t *voices) {
    bool has_height = false;
    for (size_t i = 0; i < json_array_size(voices); i++) {
        if (link_number(json_array_get(voices, i), LINK_VOICE_AHEAD) != 0) {
            return LINK_VOICE_AHEAD;
        }
        has_height |= link_number(json_array_get(voices, i), LINK_VOICE_UP) != 0;
    }
    return has_height ? LINK_VOICE_UP : LINK_VOICE_AHEAD;
}

/* As far as anything can be heard, and a little more, in round numbers. What is farther is drawn on the rim. */
static double find_reach(const json_t *voices) {
    double range = 1;
    for (size_t i = 0; i < json_array_size(voices); i++) {
        range = fmax(range, 1.25 * link_number(json_array_get(voices, i), LINK_VOICE_RANGE));
    }
    double step = pow(10, floor(log10(range)));
    return ceil(range / step) * step;
}

static void draw_rings(GtkWidget *map, cairo_t *cairo, double radius, double reach) {
    cairo_set_line_width(cairo, 1);
    for (int ring = 2; ring > 0; ring--) {
        g_autofree char *distance = g_strdup_printf("%g", reach * ring / 2);
        ed_paint_ink(cairo, map, 0.045);
        cairo_arc(cairo, 0, 0, radius * ring / 2, 0, 2 * G_PI);
        cairo_fill(cairo);
        ed_paint_ink(cairo, map, 0.45);
        ed_paint_text(cairo, map, distance, 0, radius * ring / 2 - 9, 0.5);
    }
    ed_paint_ink(cairo, map, 0.85);
    cairo_move_to(cairo, 0, -7);
    cairo_line_to(cairo, 5, 5);
    cairo_line_to(cairo, -5, 5);
    cairo_fill(cairo);
}

static void draw_voice(GtkWidget *map, cairo_t *cairo, const json_t *voice, double x, double y, bool is_named) {
    bool is_audible = strcmp(link_text(voice, LINK_VOICE_STATE), "audible") == 0;
    const char *sound = link_text(voice, LINK_VOICE_SOUND);
    cairo_arc(cairo, x, y, 4, 0, 2 * G_PI);
    cairo_set_line_width(cairo, 1.5);
    if (is_audible) {
        ed_paint_layer(cairo, 0, 0.9);
        cairo_fill(cairo);
    } else {
        ed_paint_themed(cairo, map, "error_color", 0.9);
        cairo_stroke(cairo);
    }
    if (is_named) {
        ed_paint_ink(cairo, map, 0.75);
        ed_paint_text(cairo, map, strchr(sound, '/') ? strrchr(sound, '/') + 1 : sound, x, y - 13,
                      x > SIZE / 4.0 ? 1 : 0.5);
    }
}

/* Names that lie on each other cannot be read, so the first has the place. */
static bool claim_place(cairo_region_t *taken, double x, double y) {
    cairo_rectangle_int_t place = {(int)x - NAME_WIDTH / 2, (int)y, NAME_WIDTH, NAME_HEIGHT};
    bool is_free = cairo_region_contains_rectangle(taken, &place) == CAIRO_REGION_OVERLAP_OUT;
    if (is_free) {
        cairo_region_union_rectangle(taken, &place);
    }
    return is_free;
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, G_GNUC_UNUSED gpointer unused) {
    const json_t *voices = g_object_get_data(G_OBJECT(area), "voices");
    size_t upward = find_upward_axis(voices);
    double reach = find_reach(voices);
    double radius = MIN(width, height) / 2.0 - MARGIN;
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    cairo_region_t *taken = cairo_region_create();
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(voices); i++) {
        count += is_spatial(json_array_get(voices, i));
    }
    cairo_translate(cairo, width / 2.0, height / 2.0);
    draw_rings(GTK_WIDGET(area), cairo, radius, reach);
    for (size_t i = 0; i < json_array_size(voices); i++) {
        const json_t *voice = json_array_get(voices, i);
        double x = link_number(voice, LINK_VOICE_RIGHT);
        double y = -link_number(voice, upward);
        double scale = radius / fmax(reach, hypot(x, y));
        if (is_spatial(voice)) {
            char *sound = (char *)link_text(voice, LINK_VOICE_SOUND);
            bool is_named = count <= MOST_NAMED && !g_hash_table_contains(named, sound) &&
                            claim_place(taken, x * scale, y * scale) && g_hash_table_add(named, sound);
            draw_voice(GTK_WIDGET(area), cairo, voice, x * scale, y * scale, is_named);
        }
    }
    cairo_region_destroy(taken);
}

GtkWidget *ed_emitter_map_new(void) {
    return ed_named(ed_canvas(SIZE, SIZE, draw, NULL), "Map of emitters",
                    "Sounds around the listener, who faces up. A ring is a voice that is not heard");
}

void ed_emitter_map_show(GtkWidget *map, json_t *report) {
    json_t *voices = json_object_get(report, "voices");
    if (voices != g_object_get_data(G_OBJECT(map), "voices")) {
        g_object_set_data_full(G_OBJECT(map), "voices", json_incref(voices), (GDestroyNotify)json_decref);
        gtk_widget_queue_draw(map);
    }
}
