#include "model/timeline.h"

#include <math.h>

json_t *ed_shown_section(const ed_model *model) {
    return json_array_get(ed_tree_get(ed_model_whole(model, model->current), "sections"), model->section);
}

double ed_curve_gain(const json_t *curve, double intensity) {
    double gain = ed_tree_number(curve, "[0].gain");
    double from = ed_tree_number(curve, "[0].intensity");
    for (size_t i = 1; i < json_array_size(curve) && intensity > from; i++) {
        double to = ed_tree_number(json_array_get(curve, i), "intensity");
        double next = ed_tree_number(json_array_get(curve, i), "gain");
        gain = intensity < to ? gain + (next - gain) * (intensity - from) / (to - from) : next;
        from = to;
    }
    return gain;
}

static void add_row(ed_timeline *timeline, const ed_model *model, const char *name, const char *id, double gain) {
    ed_document *source = ed_model_find(model, id);
    source = source && source->kind == ED_SOURCE ? source : NULL;
    if (timeline->count == ED_MOST_LAYERS) {
        return;
    }
    timeline->rows[timeline->count++] = (ed_row){.name = name ? name : "", .source = source, .gain = gain};
    if (source && source->audio.rate > 0) {
        timeline->rate = timeline->rate ? timeline->rate : source->audio.rate;
        timeline->frames = fmax(timeline->frames, (double)source->audio.frames * timeline->rate / source->audio.rate);
    }
}

double ed_timeline_frame(const ed_timeline *timeline, double bar, double beat) {
    return round(authoring_position_of(timeline->first_beat, bar, beat).start * timeline->rate);
}

/* A beat's frame may have been rounded down, and stems may end a frame before that. */
authoring_position ed_timeline_beat(const ed_timeline *timeline, double frame) {
    return authoring_position_at(timeline->first_beat, (frame + 1.5) / timeline->rate);
}

uint32_t ed_timeline_nearest_bar(const ed_timeline *timeline, double frame) {
    uint32_t bar = ed_timeline_beat(timeline, frame).bar;
    return bar + (2 * frame > ed_timeline_frame(timeline, bar, 1) + ed_timeline_frame(timeline, bar + 1, 1));
}

authoring_position ed_nearest_beat(const ed_timeline *timeline, double frame) {
    double half = ed_timeline_beat(timeline, frame).seconds * timeline->rate / 2;
    return ed_timeline_beat(timeline, fmin(frame + half, timeline->loop_end - half));
}

double ed_timeline_place(const ed_timeline *timeline, const json_t *place) {
    return ed_timeline_frame(timeline, ed_tree_number(place, "bar"), ed_tree_number(place, "beat"));
}

static void lay_out_cue(ed_timeline *timeline, const ed_model *model) {
    const json_t *cue = ed_model_whole(model, model->current);
    const json_t *section = ed_shown_section(model);
    const ed_controls *controls = &model->audition.controls;
    for (size_t i = 0; i < MIN(ed_tree_count(section, "layers"), ED_MOST_LAYERS); i++) {
        const json_t *layer = json_array_get(ed_tree_get(section, "layers"), i);
        size_t takes = json_array_size(ed_tree_get(layer, "source"));
        bool muted = controls->muted[model->section] >> i & 1U;
        size_t take = MIN(model->desk.takes[model->section][i], MAX(takes, 1) - 1);
        const json_t *source =
            takes ? json_array_get(ed_tree_get(layer, "source"), take) : ed_tree_get(layer, "source");
        add_row(timeline, model, ed_tree_text(layer, "name"), ed_tree_text(source, ""),
                muted
                    ? 0
                    : ed_curve_gain(ed_tree_get(layer, "curve"), controls->intensity) * ed_present_gain(model, layer));
        timeline->rows[i].takes = takes;
        timeline->rows[i].take = take;
    }
    timeline->first_beat = authoring_first_position(cue, section);
    if (timeline->first_beat.seconds > 0 && timeline->rate > 0) {
        double first_bar = ed_tree_number(section, "loop.intro_bars") + 1;
        timeline->section = section;
        timeline->can_loop = timeline->loops = true;
        timeline->loop_begin = ed_timeline_frame(timeline, first_bar, 1);
        timeline->loop_end = ed_timeline_frame(timeline, first_bar + ed_tree_number(section, "loop.bars"), 1);
    }
}

static void lay_out_clip(ed_timeline *timeline, const ed_model *model) {
    const json_t *draft = ed_model_whole(model, model->current);
    if (model->current->kind == ED_SOUND) {
        ed_lay_out_items(timeline, model);
    } else {
        add_row(timeline, model, ed_tree_text(draft, "source"), ed_tree_text(draft, "source"), 1);
    }
    timeline->can_loop = timeline->frames > 0;
    timeline->loops = json_is_true(ed_tree_get(draft, "loop.enabled"));
    timeline->loop_begin = timeline->loops ? ed_tree_number(draft, "loop.begin_frame") : 0;
    const json_t *end = timeline->loops ? ed_tree_get(draft, "loop.end_frame") : NULL;
    timeline->loop_end = end ? json_number_value(end) : timeline->frames;
    double scale = timeline->rate / 1000.0;
    timeline->blend =
        fmin(ed_tree_number(draft, "loop.crossfade_ms") * scale, (timeline->loop_end - timeline->loop_begin) / 2);
    scale *= ed_tree_get(draft, "rate") ? ed_tree_number(draft, "rate") : 1;
    timeline->frames_a_millisecond = scale;
    timeline->fade_in = ed_tree_number(draft, "fade_in_ms") * scale;
    timeline->repeats[0] = ed_tree_number(draft, "repeat.min_ms") * scale;
    timeline->repeats[1] = ed_latest_repeat(draft) * scale;
}

ed_timeline ed_timeline_of(const ed_model *model) {
    ed_timeline timeline = {0};
    const ed_document *current = model->current;
    if (ed_document_is_cue(current)) {
        lay_out_cue(&timeline, model);
    } else if (current && current->draft && (current->kind == ED_SOUND || current->kind == ED_MUSIC)) {
        lay_out_clip(&timeline, model);
    } else if (current && current->kind == ED_SOURCE) {
        for (guint i = 0; i < model->selection->len; i++) {
            const char *id = model->selection->pdata[i];
            if (ed_model_find(model, id)->kind == ED_SOURCE) {
                add_row(&timeline, model, id, id, 1);
            }
        }
    }
    timeline.right = fmax(timeline.right, fmax(timeline.frames, timeline.section ? timeline.loop_end : 0));
    return timeline;
}

uint32_t ed_rate_of_field(const ed_model *model, const char *field) {
    g_autofree char *item = ed_path_within(field, "variations") ? g_strndup(field, strcspn(field, ".")) : NULL;
    const json_t *played = item ? ed_tree_get(ed_model_whole(model, model->current), item) : NULL;
    const ed_document *source = ed_model_find(model, ed_tree_text(played, "source"));
    return source && source->audio.rate > 0 ? source->audio.rate : ed_timeline_of(model).rate;
}

const ed_row *ed_timeline_sounding(const ed_model *model, const ed_timeline *timeline) {
    const ed_status *status = model->audition.status;
    for (size_t i = 0; status && model->audition.running && status->report.advance > 0 && i < timeline->count; i++) {
        const ed_row *row = &timeline->rows[i];
        double frame = status->voice.seconds * timeline->rate;
        if (row->item && row->source && g_strcmp0(row->source->id, status->voice.variation) == 0 &&
            frame >= row->begin - 1 && frame <= row->end + 1) {
            return row;
        }
    }
    return NULL;
}

double ed_timeline_playhead(const ed_model *model, const ed_timeline *timeline) {
    const ed_status *status = model->audition.status;
    if (!model->audition.running || !status || status->report.plays != model->audition.plays ||
        !status->report.playing || timeline->count == 0) {
        return -1;
    }
    if (model->current->kind != ED_SOUND) {
        const json_t *section = ed_shown_section(model);
        bool elsewhere = section && g_strcmp0(status->music.section, ed_tree_text(section, "name")) != 0;
        return status->music.started && !elsewhere ? (double)status->music.position : -1;
    }
    const ed_row *row = ed_timeline_sounding(model, timeline);
    if (row) {
        return row->offset + status->voice.seconds * timeline->rate;
    }
    double frame = fmax((double)status->report.from_frame, timeline->zero) + status->report.advance * timeline->rate;
    double length = timeline->loop_end - timeline->loop_begin;
    if (timeline->loops && length > 0 && frame >= timeline->loop_end) {
        frame = timeline->loop_begin + fmod(frame - timeline->loop_begin, length);
    }
    return frame;
}
