#include "views/marks.h"

#include "views/bound.h"

#include <math.h>

enum { GRAB_PIXELS = 6, LABEL_HEIGHT = 22 };

static bool is_near(const ed_picture *picture, double x, double frame) {
    return fabs(x - ed_picture_x(picture, frame)) <= GRAB_PIXELS;
}

/* Its name stands to the right of its line, at the foot. `above` is how far the pointer is over that. */
static bool is_on_marker(const ed_picture *picture, const json_t *marker, double frame, double x, double above) {
    double right = x - ed_picture_x(picture, frame);
    double width = 2 * GRAB_PIXELS + ED_LETTER_WIDTH * (double)g_utf8_strlen(ed_tree_text(marker, "name"), -1);
    return is_near(picture, x, frame) || (above < LABEL_HEIGHT && right > 0 && right < width);
}

static ed_mark mark_of_section(const ed_picture *picture, ed_mark point, double x, double y) {
    const ed_timeline *timeline = &picture->timeline;
    bool in_ruler = y < ED_RULER_HEIGHT;
    const json_t *list = ed_tree_get(timeline->section, in_ruler ? "changes" : "markers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        double frame = ed_timeline_place(timeline, json_array_get(list, i));
        if (is_on_marker(picture, json_array_get(list, i), frame, x, picture->height - y)) {
            return (ed_mark){in_ruler ? ED_MARK_TEMPO : ED_MARK_MARKER, 0, i, frame, NULL};
        }
    }
    double first_bar = ed_timeline_frame(timeline, 1, 1);
    bool has_pickup = y < ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT && is_near(picture, x - 3, first_bar);
    return has_pickup ? (ed_mark){.kind = ED_MARK_PICKUP, .frame = first_bar} : point;
}

static ed_mark mark_of_item(const ed_picture *picture, ed_mark point, double x, double y) {
    const ed_row *row = &picture->timeline.rows[point.row];
    const cairo_rectangle_t box = ed_picture_row(picture, point.row);
    const json_t *markers = row->is_sound ? NULL : ed_tree_get(row->item, "markers");
    for (size_t i = 0; i < json_array_size(markers); i++) {
        double frame = ed_tree_number(json_array_get(markers, i), "frame") * row->stretch;
        if (is_on_marker(picture, json_array_get(markers, i), row->offset + frame, x, box.y + box.height - y) &&
            y > box.y + ED_GRIP_HEIGHT) {
            return (ed_mark){ED_MARK_MARKER, point.row, i, frame, NULL};
        }
    }
    if (!row->is_sound && is_near(picture, x + 2, row->offset + row->end)) {
        return (ed_mark){.kind = ED_MARK_END, .row = point.row, .frame = row->end};
    }
    if (!row->is_sound && is_near(picture, x - 2, row->offset + row->begin)) {
        return (ed_mark){.kind = ED_MARK_BEGIN, .row = point.row, .frame = row->begin};
    }
    bool on_grip = y < box.y + ED_GRIP_HEIGHT && point.frame >= row->begin && point.frame <= row->end;
    return on_grip ? (ed_mark){.kind = ED_MARK_DELAY, .row = point.row, .frame = row->delay} : point;
}

static ed_mark point_at(const ed_picture *picture, double x, double y) {
    size_t row = 0;
    while (row + 1 < picture->timeline.count && y >= ed_picture_row(picture, row + 1).y - 2) {
        row++;
    }
    return (ed_mark){.row = row, .frame = ed_picture_frame(picture, x) - picture->timeline.rows[row].offset};
}

ed_mark ed_mark_at(const ed_picture *picture, double x, double y) {
    ed_mark point = point_at(picture, x, y);
    if (picture->timeline.section) {
        return mark_of_section(picture, point, x, y);
    }
    bool on_item = y >= ED_RULER_HEIGHT && picture->timeline.rows[point.row].item && picture->timeline.rate > 0;
    return on_item ? mark_of_item(picture, point, x, y) : point;
}

/* What a menu is about. It lasts as long as the picture's widget. */
typedef struct place {
    ed_model *model;
    ed_mark mark, point;
    GtkWidget *menu;
} place;

static char *path_of(const place *at, const char *key) {
    ed_timeline timeline = ed_timeline_of(at->model);
    return timeline.section ? g_strdup_printf("sections[%zu].%s", at->model->section, key)
                            : g_strdup_printf("variations[%zu].%s", timeline.first_item + at->point.row, key);
}

static void on_named(void *user, const char *text) {
    place *at = user;
    g_autofree char *key = g_strdup_printf("markers[%zu].name", at->mark.index);
    g_autofree char *field = path_of(at, key);
    g_autoptr(json_t) name = json_string(text);
    ED_ACT(at->model, ED_SET, .id = at->model->current->id, .set = {field, name, false});
    ed_menu_close(at->menu);
}

static void on_tempo(void *user, const char *text) {
    place *at = user;
    ED_ACT(at->model, ED_ADD_MARK, .mark = {.kind = ED_MARK_TEMPO, .frame = at->mark.frame, .text = text});
    ed_menu_close(at->menu);
}

static void offer_entry(place *at, const char *heading, const char *name, const char *text,
                        void (*entered)(void *user, const char *text)) {
    GtkWidget *entry = ed_text_new(name, 14, NULL, entered, at);
    ed_text_show(entry, text);
    ed_menu_heading(at->menu, heading);
    ed_append(at->menu, entry);
}

static void offer(const place *at, const char *label, ed_action_type type, ed_mark_kind kind, double frame) {
    ed_mark mark = {kind, at->point.row, at->mark.index, frame, NULL};
    ed_menu_action(at->menu, label, at->model, (ed_action){.type = type, .mark = mark}, NULL);
}

static void offer_for_section(place *at, const ed_timeline *timeline) {
    authoring_position beat = ed_nearest_beat(timeline, at->mark.frame);
    bool has_tail = json_is_true(ed_tree_get(timeline->section, "tail"));
    g_autofree char *tail = path_of(at, "tail");
    g_autofree char *heading = g_strdup_printf("Tempo and meter from %u.%u", beat.bar, beat.beat);
    g_autofree char *tempo = authoring_describe_tempo(&beat);
    offer(at, "Add a Marker Here", ED_ADD_MARK, ED_MARK_MARKER, at->point.frame);
    offer(at, "Begin Bar 1 Here, After a Pickup", ED_ADD_MARK, ED_MARK_PICKUP, at->point.frame);
    ed_menu_value(at->menu, has_tail ? "Cut the Tail Off" : "Let the Tail Ring On", at->model, at->model->current->id,
                  tail, json_boolean(!has_tail));
    offer_entry(at, heading, "Tempo from here", tempo, on_tempo);
    if (at->mark.kind == ED_MARK_TEMPO) {
        offer(at, "Remove This Change", ED_REMOVE_MARK, ED_MARK_TEMPO, 0);
    }
}

static void offer_for_item(const place *at, const ed_row *row) {
    if (!row->is_sound) {
        offer(at, "Add a Marker Here", ED_ADD_MARK, ED_MARK_MARKER, at->point.frame);
        offer(at, "Begin Here", ED_ADD_MARK, ED_MARK_BEGIN, at->point.frame);
        offer(at, "End Here", ED_ADD_MARK, ED_MARK_END, at->point.frame);
    }
    offer(at, "Delay It Until Here", ED_ADD_MARK, ED_MARK_DELAY, row->delay + at->point.frame - row->begin);
}

static void offer_for_sound(const place *at, const ed_timeline *timeline) {
    const char *id = at->model->current->id;
    double frame = timeline->rows[at->point.row].offset + at->point.frame;
    double since = round(fmax(frame - timeline->zero, 0) / timeline->frames_a_millisecond);
    double radius = ed_tree_number(at->model->current->draft, "repeat.radius");
    ed_menu_heading(at->menu, "The whole sound");
    ed_menu_value(at->menu, "Fade In Until Here", at->model, id, "fade_in_ms", json_real(since));
    if (timeline->loops) {
        double left = round(fmax(timeline->loop_end - at->point.frame, 0) * 1000 / timeline->rate);
        ed_menu_value(at->menu, "Blend the Seam From Here", at->model, id, "loop.crossfade_ms", json_real(left));
    } else {
        ed_menu_value(at->menu, "Start Again From Here", at->model, id, "repeat",
                      json_pack("{sf sf}", "min_ms", since, "radius", radius));
    }
}

static void fill(void *user, GtkWidget *menu) {
    place *at = user;
    ed_timeline timeline = ed_timeline_of(at->model);
    at->menu = menu;
    if (at->mark.kind == ED_MARK_MARKER) {
        const json_t *owner = timeline.section ? timeline.section : timeline.rows[at->point.row].item;
        const json_t *marker = json_array_get(ed_tree_get(owner, "markers"), at->mark.index);
        offer_entry(at, "Marker", "Name of the marker", ed_tree_text(marker, "name"), on_named);
        offer(at, "Remove This Marker", ED_REMOVE_MARK, ED_MARK_MARKER, 0);
    } else if (timeline.section) {
        offer_for_section(at, &timeline);
    } else {
        offer_for_item(at, &timeline.rows[at->point.row]);
        offer_for_sound(at, &timeline);
    }
}

void ed_pop_up_marks(ed_model *model, const ed_picture *picture, double x, double y) {
    if (!picture->timeline.section && !(picture->timeline.rows[0].item && picture->timeline.rate > 0)) {
        return;
    }
    place *at = g_object_get_data(G_OBJECT(picture->widget), "place");
    if (!at) {
        g_object_set_data_full(G_OBJECT(picture->widget), "place", at = g_new(place, 1), g_free);
    }
    *at = (place){model, ed_mark_at(picture, x, y), point_at(picture, x, y), NULL};
    ed_menu_pop_up(picture->widget, x, y, fill, at);
}
