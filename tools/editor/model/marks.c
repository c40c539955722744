/* Edits that are made on the timeline: trims, delays, markers, pickups and changes of tempo. */
#include "model/parts.h"
#include "model/timeline.h"

#include <math.h>

enum { MOST_PICKUP_BEATS = 64, PICKUP_STEPS = 4 };

static json_t *new_marker(const json_t *markers, const char *name) {
    for (size_t number = json_array_size(markers) + 1;; number++) {
        g_autofree char *numbered = g_strdup_printf("marker-%zu", number);
        if (name || ed_tree_find(markers, "name", numbered) < 0) {
            return json_pack("{ss}", "name", name ? name : numbered);
        }
    }
}

/* The marker that an action is about, which it may add; null if it has removed it. */
static json_t *marker_for(json_t *owner, const ed_action *action) {
    json_t *markers = ed_tree_get(owner, "markers");
    if (action->type == ED_REMOVE_MARK) {
        json_array_remove(markers, action->mark.index);
        return NULL;
    }
    if (action->type == ED_ADD_MARK) {
        json_array_append_new(markers, new_marker(markers, action->mark.text));
    }
    return json_array_get(markers, action->type == ED_ADD_MARK ? json_array_size(markers) - 1 : action->mark.index);
}

static void edit_item(const ed_timeline *timeline, json_t *sound, const ed_action *action) {
    const ed_mark *mark = &action->mark;
    const ed_row *row = &timeline->rows[mark->row];
    json_t *item = json_array_get(ed_tree_get(sound, "variations"), timeline->first_item + mark->row);
    double frame = round(mark->frame / row->stretch);
    double begin = round(row->begin / row->stretch);
    double end = round(row->end / row->stretch);
    double length = round(row->length / row->stretch);
    if (mark->kind == ED_MARK_BEGIN) {
        ed_tree_set(item, "begin_frame", json_real(fmax(fmin(frame, end - 1), 0)));
    } else if (mark->kind == ED_MARK_END) {
        ed_tree_set(item, "end_frame", frame < length ? json_real(fmax(frame, begin + 1)) : NULL);
    } else if (mark->kind == ED_MARK_DELAY) {
        ed_tree_set(item, "delay_ms", json_real(fmax(round(mark->frame * 1000 / timeline->rate), 0)));
    } else {
        json_object_set_new(marker_for(item, action), "frame", json_real(fmax(fmin(frame, end - 1), begin)));
    }
}

static json_t *terms_of(authoring_fraction fraction) {
    return json_pack("{sf sf}", "numerator", (double)fraction.numerator, "denominator", (double)fraction.denominator);
}

/* The change on a beat, which is made if there is none. The first beat's is the section itself. */
static json_t *change_at(json_t *section, uint32_t bar, uint32_t beat) {
    json_t *changes = ed_tree_get(section, "changes");
    if (bar == 1 && beat == 1) {
        return section;
    }
    size_t index = 0;
    for (; index < json_array_size(changes); index++) {
        json_t *change = json_array_get(changes, index);
        double later = ed_tree_number(change, "bar") == bar ? ed_tree_number(change, "beat") - beat
                                                            : ed_tree_number(change, "bar") - bar;
        if (later == 0) {
            return change;
        }
        if (later > 0) {
            break;
        }
    }
    json_array_insert_new(changes, index, json_pack("{sf sf}", "bar", (double)bar, "beat", (double)beat));
    return json_array_get(changes, index);
}

/* "140" or "140 3/4". Only what differs is written, and a meter goes on the bar line. */
static bool change_tempo(json_t *section, const authoring_position *at, const char *text, GError **error) {
    g_autofree char *plain = g_strstrip(g_strdup(text));
    g_auto(GStrv) parts = g_strsplit(plain, " ", 2);
    authoring_fraction tempo;
    authoring_fraction meter = at->meter;
    if (!authoring_parse_tempo(parts[0] ? parts[0] : "", &tempo, error) ||
        (parts[1] && !authoring_parse_meter(g_strstrip(parts[1]), &meter, error))) {
        return false;
    }
    if (fabs(at->seconds * tempo.numerator / tempo.denominator - 60) > 1e-4) {
        json_object_set_new(change_at(section, at->bar, at->beat), "tempo", terms_of(tempo));
    }
    if (!authoring_same_terms(meter, at->meter)) {
        json_object_set_new(change_at(section, at->bar, 1), "meter", terms_of(meter));
    }
    return true;
}

static bool edit_section(const ed_timeline *timeline, json_t *section, const ed_action *action, GError **error) {
    const ed_mark *mark = &action->mark;
    authoring_position beat = ed_nearest_beat(timeline, mark->frame);
    if (mark->kind == ED_MARK_PICKUP) {
        double beats = round(mark->frame / timeline->rate / timeline->first_beat.seconds * PICKUP_STEPS) / PICKUP_STEPS;
        ed_tree_set(section, "pickup_beats", json_real(CLAMP(beats, 0, MOST_PICKUP_BEATS) + 0.0));
    } else if (mark->kind == ED_MARK_TEMPO && action->type == ED_REMOVE_MARK) {
        json_array_remove(ed_tree_get(section, "changes"), mark->index);
    } else if (mark->kind == ED_MARK_TEMPO) {
        return change_tempo(section, &beat, mark->text, error);
    } else {
        json_object_update_new(marker_for(section, action),
                               json_pack("{sf sf}", "bar", (double)beat.bar, "beat", (double)beat.beat));
    }
    return true;
}

static void edit(ed_model *model, const ed_action *action) {
    ed_timeline timeline = ed_timeline_of(model);
    g_autoptr(json_t) whole = json_deep_copy(ed_model_whole(model, model->current));
    g_autoptr(GError) error = NULL;
    if (timeline.section) {
        edit_section(&timeline, json_array_get(ed_tree_get(whole, "sections"), model->section), action, &error);
    } else if (action->mark.row < timeline.count && timeline.rows[action->mark.row].item && timeline.rate > 0) {
        edit_item(&timeline, whole, action);
    }
    if (error) {
        ed_show_message(model, NULL, "%s", error->message);
    } else {
        ed_commit(model, model->current, g_steal_pointer(&whole), action->type == ED_DRAG_MARK ? "mark" : NULL);
    }
}

static void show_item(ed_model *model, size_t index) {
    model->desk.item = index;
    ed_analyse_shown(model);
    ed_announce(model, ED_CHANGED_CONTROLS);
}

static void move_item(ed_model *model, size_t from, size_t to) {
    g_autoptr(json_t) whole = json_deep_copy(ed_model_whole(model, model->current));
    json_t *items = ed_tree_get(whole, "variations");
    g_autoptr(json_t) item = json_incref(json_array_get(items, from));
    if (item && to < json_array_size(items)) {
        json_array_remove(items, from);
        json_array_insert(items, to, item);
        ed_commit(model, model->current, g_steal_pointer(&whole), NULL);
        show_item(model, to);
    }
}

void ed_marks_act(ed_model *model, const ed_action *action) {
    if (!model->current || !model->current->draft) {
        return;
    }
    if (action->type == ED_SHOW_ITEM) {
        show_item(model, action->index);
    } else if (action->type == ED_SHOW_TAKE) {
        model->desk.takes[model->section][action->pair.first] = (uint8_t)action->pair.second;
        show_item(model, model->desk.item);
    } else if (action->type == ED_MOVE_ITEM) {
        move_item(model, action->pair.first, action->pair.second);
    } else if (action->type == ED_DRAG_MARK || action->type == ED_ADD_MARK || action->type == ED_REMOVE_MARK) {
        edit(model, action);
    }
}
