/* A sound's items as rows of the timeline, each where it sounds after the start of a play. */
#include "model/curves.h"
#include "model/timeline.h"

#include <math.h>

enum { MOST_DEPTH = 8 };

static bool condition_holds(const json_t *condition, const ed_parameter *parameter) {
    const json_t *label = json_array_get(parameter->labels, parameter->labels ? (size_t)lround(parameter->value) : 0);
    if (json_is_number(json_array_get(condition, 0))) {
        return parameter->value >= ed_tree_number(condition, "[0]") &&
               parameter->value <= ed_tree_number(condition, "[1]");
    }
    bool holds = json_equal(condition, label);
    for (size_t i = 0; i < json_array_size(condition); i++) {
        holds |= json_equal(json_array_get(condition, i), label);
    }
    return holds;
}

double ed_present_gain(const ed_model *model, const json_t *owner) {
    const json_t *when = ed_tree_get(owner, "when");
    const json_t *curves = ed_tree_get(owner, "curves");
    double gain = 1;
    for (size_t i = 0; i < json_object_size(when); i++) {
        ed_parameter parameter = ed_parameter_named(model, ed_tree_key(when, i));
        gain *= condition_holds(json_object_get(when, ed_tree_key(when, i)), &parameter);
    }
    for (size_t i = 0; i < json_array_size(curves); i++) {
        const json_t *curve = json_array_get(curves, i);
        if (strcmp(ed_tree_text(curve, "target"), "gain") == 0) {
            gain *= ed_curve_value(curve, ed_parameter_named(model, ed_tree_text(curve, "parameter")).value);
        }
    }
    return gain;
}

/* A sound inside another is drawn as its first source. */
static void find_source(const ed_model *model, ed_row *row) {
    ed_document *inner = ed_model_find(model, row->name);
    row->is_sound = inner && inner->kind == ED_SOUND;
    for (int depth = 0; inner && inner->kind == ED_SOUND && depth < MOST_DEPTH; depth++) {
        row->unread = inner->condition == ED_UNREAD ? inner : NULL;
        inner = ed_model_find(model, ed_tree_text(ed_model_whole(model, inner), "variations[0].source"));
    }
    row->source = inner && inner->kind == ED_SOURCE ? inner : NULL;
}

static void measure(const ed_timeline *timeline, ed_row *row) {
    const ed_document *source = row->source;
    row->stretch = source && source->audio.rate > 0 ? (double)timeline->rate / source->audio.rate : 1;
    row->length = source ? (double)source->audio.frames * row->stretch : 0;
    row->begin = ed_tree_number(row->item, "begin_frame") * row->stretch;
    row->end =
        ed_tree_get(row->item, "end_frame") ? ed_tree_number(row->item, "end_frame") * row->stretch : row->length;
    row->end = CLAMP(row->end, 0, row->length);
    row->begin = CLAMP(row->begin, 0, row->end);
    row->delay = ed_tree_number(row->item, "delay_ms") * timeline->rate / 1000;
}

/* The first row's source sets the timeline's frames, as it does for the loop and the cursor. */
static void place_rows(ed_timeline *timeline, bool is_chain) {
    double start = timeline->zero = timeline->rows[0].begin - timeline->rows[0].delay;
    timeline->left = fmin(start, 0);
    for (ed_row *row = timeline->rows; row < timeline->rows + timeline->count; row++) {
        row->offset = start + row->delay - row->begin;
        start = is_chain ? row->offset + row->end : start;
        timeline->left = fmin(timeline->left, row->offset);
        timeline->right = fmax(timeline->right, row->offset + row->length);
    }
}

void ed_lay_out_items(ed_timeline *timeline, const ed_model *model) {
    const json_t *sound = ed_model_whole(model, model->current);
    const json_t *items = ed_tree_get(sound, "variations");
    size_t shown = MIN(model->desk.item, MAX(json_array_size(items), 1) - 1);
    timeline->first_item = shown - shown % ED_MOST_LAYERS;
    timeline->count = MIN(json_array_size(items) - timeline->first_item, ED_MOST_LAYERS);
    for (size_t i = 0; i < timeline->count; i++) {
        ed_row *row = &timeline->rows[i];
        row->item = json_array_get(items, timeline->first_item + i);
        row->name = ed_tree_text(row->item, "source");
        row->gain = ed_tree_number(row->item, "gain") * ed_present_gain(model, row->item);
        find_source(model, row);
        timeline->rate = timeline->rate || !row->source ? timeline->rate : row->source->audio.rate;
    }
    for (size_t i = 0; i < timeline->count; i++) {
        measure(timeline, &timeline->rows[i]);
        timeline->frames = fmax(timeline->frames, timeline->rows[i].length);
    }
    place_rows(timeline, strcmp(ed_tree_text(sound, "pick"), "chain") == 0);
}

double ed_latest_repeat(const json_t *sound) {
    return ed_tree_number(sound, ed_tree_get(sound, "repeat.max_ms") ? "repeat.max_ms" : "repeat.min_ms");
}

size_t ed_shown_stinger(const ed_model *model) {
    return MIN(model->desk.item, MAX(ed_tree_count(ed_model_whole(model, model->current), "stingers"), 1) - 1);
}

ed_row ed_stinger_row(const ed_model *model) {
    const json_t *stingers = ed_tree_get(ed_model_whole(model, model->current), "stingers");
    ed_row row = {.name = ed_tree_text(json_array_get(stingers, ed_shown_stinger(model)), "sound")};
    find_source(model, &row);
    row.item = ed_tree_get(ed_model_whole(model, ed_model_find(model, row.name)), "variations[0]");
    measure(&(ed_timeline){.rate = row.source ? row.source->audio.rate : 0}, &row);
    return row;
}
