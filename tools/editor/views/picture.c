#include "views/picture.h"

#include "model/units.h"

#include <math.h>

enum { LABEL_SPACING = 72, HANDLE_WIDTH = 11, TIME_LETTERS = 8 };

/* Kept near the picture, since Cairo's coordinates overflow far outside it. */
double ed_picture_x(const ed_picture *picture, double frame) {
    return round(CLAMP(ED_SIDE_MARGIN + (frame - picture->first) / picture->scale, -1000, picture->width + 1000));
}

double ed_picture_frame(const ed_picture *picture, double x) {
    return picture->first + (x - ED_SIDE_MARGIN) * picture->scale;
}

static void fill(cairo_t *cairo, double x, double y, double width, double height) {
    cairo_rectangle(cairo, x, y, width, height);
    cairo_fill(cairo);
}

/* The frames between two numbers of the ruler. */
static double ruler_step(const ed_picture *picture) {
    const ed_timeline *timeline = &picture->timeline;
    static const double steps[] = {0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5,  1,   2,
                                   5,     10,    20,    30,   60,   120,  300, 600, 1800, 3600};
    double least = picture->scale * LABEL_SPACING / timeline->rate;
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(steps) && steps[i] < least) {
        i++;
    }
    return steps[i] * ceil(least / steps[i]) * timeline->rate;
}

/* One with a label reaches to the top. */
static void draw_tick(const ed_picture *picture, cairo_t *cairo, double x, const char *label) {
    ed_paint_ink(cairo, picture->widget, label ? 0.16 : 0.06);
    fill(cairo, x, label ? 5 : ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT - 5, 1, picture->height);
    if (label && x + (double)MIN(strlen(label), TIME_LETTERS) * ED_LETTER_WIDTH < picture->width - ED_SIDE_MARGIN) {
        ed_paint_ink(cairo, picture->widget, 0.65);
        ed_paint_text(cairo, picture->widget, label, x + 5, 12, 0);
    }
}

static void draw_seconds(const ed_picture *picture, cairo_t *cairo) {
    double half_step = ruler_step(picture) / 2;
    double zero = picture->timeline.zero;
    long last = (long)((ed_picture_frame(picture, picture->width) - zero) / half_step);
    for (long tick = MAX((long)((picture->first - zero) / half_step) - 2, 0); tick <= last; tick++) {
        double frame = (double)tick * half_step;
        g_autofree char *label = tick % 2 ? NULL : ed_format_time(frame / picture->timeline.rate);
        if (label && 2 * half_step >= picture->timeline.rate) {
            g_strdelimit(label, ".", '\0');
        }
        draw_tick(picture, cairo, ed_picture_x(picture, zero + frame), label);
    }
}

/* Bars are numbered as often as there is room, and say so where the tempo or the meter has changed. */
static void draw_bars(const ed_picture *picture, cairo_t *cairo) {
    const ed_timeline *timeline = &picture->timeline;
    authoring_position beat = timeline->first_beat;
    double bar_frames = beat.seconds * beat.meter.numerator * timeline->rate;
    uint32_t every = (uint32_t)exp2(CLAMP(ceil(log2(picture->scale * LABEL_SPACING / 2 / bar_frames)), 0, 16));
    double free_from = -INFINITY;
    bool changed = json_array_size(beat.change_list) > 0;
    for (double x; (x = ed_picture_x(picture, beat.start * timeline->rate)) < picture->width;
         authoring_next_position(&beat)) {
        changed |= beat.changes;
        if (beat.changes || (beat.bar == 1 && beat.beat == 1)) {
            ed_paint_themed(cairo, picture->widget, beat.bar == 1 && beat.beat == 1 ? "green_4" : "orange_3", 1);
            fill(cairo, x, 3, 3, ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT - 5);
        }
        if (beat.beat == 1 && (beat.bar - 1) % every == 0 && x >= free_from) {
            g_autofree char *tempo = changed ? authoring_describe_tempo(&beat) : NULL;
            g_autofree char *label =
                tempo ? g_strdup_printf("%u · %s", beat.bar, tempo) : g_strdup_printf("%u", beat.bar);
            draw_tick(picture, cairo, x, label);
            free_from = x + (double)strlen(label) * ED_LETTER_WIDTH;
            changed = false;
        } else if (x >= 0 && (every == 1 || (beat.beat == 1 && (beat.bar - 1) % (every / 2) == 0))) {
            draw_tick(picture, cairo, x, NULL);
        }
    }
}

static void draw_named_marker(const ed_picture *picture, cairo_t *cairo, const json_t *marker, double frame, double top,
                              double bottom) {
    double x = ed_picture_x(picture, frame);
    if (x >= 0 && x <= picture->width) {
        ed_paint_ink(cairo, picture->widget, 0.7);
        fill(cairo, x, top, 1.5, bottom - top);
        ed_paint_tag(cairo, picture->widget, ed_tree_text(marker, "name"), x + 8, bottom - 11, 0);
    }
}

static void draw_cue_markers(const ed_picture *picture, cairo_t *cairo) {
    const json_t *markers = ed_tree_get(picture->timeline.section, "markers");
    for (size_t i = 0; i < json_array_size(markers); i++) {
        const json_t *marker = json_array_get(markers, i);
        draw_named_marker(picture, cairo, marker, ed_timeline_place(&picture->timeline, marker), ED_RULER_HEIGHT,
                          picture->height - 2);
    }
}

/* Stems are often quiet, so all rows are magnified alike until the loudest fills its height, by up to 18 dB. */
static double magnification(const ed_timeline *timeline) {
    double loudest = 0.125;
    for (size_t i = 0; i < timeline->count; i++) {
        loudest = fmax(loudest, timeline->rows[i].source ? timeline->rows[i].source->audio.peak : 0);
    }
    return 1 / fmin(loudest, 1);
}

static void draw_channel(const ed_picture *picture, cairo_t *cairo, const ed_peaks *peaks, uint32_t channels,
                         uint32_t channel, cairo_rectangle_t box, double offset) {
    double stretch = (double)peaks->rate / picture->timeline.rate;
    double middle = box.y + box.height * (channel + 0.5) / channels;
    double scale = (box.height / channels / 2 - 3) * magnification(&picture->timeline) / INT16_MAX;
    for (int x = (int)fmax(box.x, 0); x < (int)fmin(box.x + box.width, picture->width); x++) {
        uint64_t begin = (uint64_t)fmax((ed_picture_frame(picture, x) - offset) * stretch, 0);
        uint64_t end = (uint64_t)fmax((ed_picture_frame(picture, x + 1) - offset) * stretch, 0);
        ed_range range = ed_peaks_range(peaks, channel, begin, end);
        if (channels < peaks->channels) {
            ed_range other = ed_peaks_range(peaks, 1, begin, end);
            range = (ed_range){MIN(range.low, other.low), MAX(range.high, other.high)};
        }
        if (range.low <= range.high) {
            cairo_rectangle(cairo, x, middle - range.high * scale - 0.5, 1, (range.high - range.low) * scale + 1);
        }
    }
    cairo_fill(cairo);
}

static char *describe_row(const ed_timeline *timeline, const ed_row *row) {
    if (!row->source) {
        return row->is_sound ? g_strdup_printf("The sound %s", row->name) : g_strdup("No such audio file");
    }
    if (row->source->analysis) {
        return g_strdup_printf("Reading %s… %.0f%%", row->source->id, 100 * ed_job_progress(row->source->analysis));
    }
    if (row->takes > 1 && !row->source->failure) {
        return g_strdup_printf("Take %zu of %zu · %s", row->take + 1, row->takes, row->source->id);
    }
    if (row->is_sound) {
        return g_strdup_printf("The sound %s", row->name);
    }
    bool has_head = timeline->section || (row->item && timeline->count > 1);
    return g_strdup(row->source->failure ? row->source->failure : has_head ? "" : row->name);
}

cairo_rectangle_t ed_picture_row(const ed_picture *picture, size_t index) {
    const ed_timeline *timeline = &picture->timeline;
    const ed_row *row = &timeline->rows[index];
    const ed_peaks *peaks = row->source ? row->source->peaks : NULL;
    double height = (double)(picture->height - ED_RULER_HEIGHT) / (double)timeline->count;
    double frames = peaks ? (double)peaks->frames * timeline->rate / peaks->rate : timeline->frames;
    double left = ed_picture_x(picture, row->offset);
    return (cairo_rectangle_t){left, round(ED_RULER_HEIGHT + height * (double)index) + 2,
                               ed_picture_x(picture, row->offset + frames) - left, round(height) - 4};
}

/* What is trimmed off, or lies past the loop, is veiled. A delay is a line that leads up to the grip. */
static void draw_item(const ed_picture *picture, cairo_t *cairo, size_t index, cairo_rectangle_t box) {
    const ed_timeline *timeline = &picture->timeline;
    const ed_row *row = &timeline->rows[index];
    double begin = ed_picture_x(picture, row->offset + row->begin);
    double end = ed_picture_x(picture, row->offset + row->end);
    double heard = timeline->loops ? fmin(end, ed_picture_x(picture, row->offset + timeline->loop_end)) : end;
    double wait = ed_picture_x(picture, row->offset + row->begin - row->delay);
    ed_paint_themed(cairo, picture->widget, "view_bg_color", 0.75);
    fill(cairo, box.x, box.y, begin - box.x, box.height);
    fill(cairo, heard, box.y, box.x + box.width - heard, box.height);
    ed_paint_layer(cairo, timeline->first_item + index, 0.45);
    ed_paint_rounded(cairo, begin, box.y, end - begin, ED_GRIP_HEIGHT - 4, 3);
    cairo_fill(cairo);
    ed_paint_layer(cairo, timeline->first_item + index, 0.9);
    fill(cairo, wait, box.y + 3, begin - wait, 1.5);
    if (!row->is_sound) {
        fill(cairo, begin, box.y, 2, box.height);
        fill(cairo, end - 2, box.y, 2, box.height);
    }
    if (row->delay > 0) {
        g_autofree char *text = g_strdup_printf("%g ms", ed_tree_number(row->item, "delay_ms"));
        bool fits = begin - wait > 60;
        ed_paint_tag(cairo, picture->widget, text, begin + (fits ? -8 : 10), box.y + 17, fits);
    }
    for (size_t i = 0; i < ed_tree_count(row->item, "markers"); i++) {
        const json_t *marker = json_array_get(ed_tree_get(row->item, "markers"), i);
        draw_named_marker(picture, cairo, marker, row->offset + ed_tree_number(marker, "frame") * row->stretch,
                          box.y + ED_GRIP_HEIGHT, box.y + box.height);
    }
}

/* Veils the corner over a line that runs from silence at one frame to the full level at another. */
static void draw_fade(const ed_picture *picture, cairo_t *cairo, cairo_rectangle_t box, double silent, double full) {
    double top = box.y + (picture->timeline.rows[0].item ? ED_GRIP_HEIGHT - 4 : 0);
    if (fabs(ed_picture_x(picture, full) - ed_picture_x(picture, silent)) < 2) {
        return;
    }
    for (int is_line = 0; is_line < 2; is_line++) {
        cairo_move_to(cairo, ed_picture_x(picture, silent), box.y + box.height);
        cairo_line_to(cairo, ed_picture_x(picture, full), top);
        if (is_line) {
            ed_paint_ink(cairo, picture->widget, 0.6);
            cairo_set_line_width(cairo, 1.5);
            cairo_stroke(cairo);
        } else {
            cairo_line_to(cairo, ed_picture_x(picture, silent), top);
            ed_paint_themed(cairo, picture->widget, "view_bg_color", 0.55);
            cairo_fill(cairo);
        }
    }
}

/* A blended seam fades the loop's end out over its beginning. */
static void draw_fades(const ed_picture *picture, cairo_t *cairo, const ed_row *row, cairo_rectangle_t box) {
    const ed_timeline *timeline = &picture->timeline;
    draw_fade(picture, cairo, box, timeline->zero, timeline->zero + timeline->fade_in);
    if (timeline->loops) {
        double end = row->offset + fmin(timeline->loop_end, row->item ? row->end : INFINITY);
        draw_fade(picture, cairo, box, end, end - timeline->blend);
    }
}

static void draw_repeat(const ed_picture *picture, cairo_t *cairo) {
    const ed_timeline *timeline = &picture->timeline;
    double soonest = timeline->repeats[0] / timeline->frames_a_millisecond;
    double latest = timeline->repeats[1] / timeline->frames_a_millisecond;
    double left = ed_picture_x(picture, timeline->zero + timeline->repeats[0]);
    g_autofree char *text = latest > soonest ? g_strdup_printf("Again after %g to %g ms", soonest, latest)
                                             : g_strdup_printf("Again after %g ms", latest);
    ed_paint_themed(cairo, picture->widget, "green_4", 0.12);
    fill(cairo, left, ED_RULER_HEIGHT, ed_picture_x(picture, timeline->zero + timeline->repeats[1]) - left,
         picture->height);
    ed_paint_themed(cairo, picture->widget, "green_4", 1);
    fill(cairo, left, ED_RULER_HEIGHT, 2, picture->height);
    bool is_late = left > picture->width / 2.0;
    ed_paint_tag(cairo, picture->widget, text, is_late ? fmin(left, picture->width - ED_SIDE_MARGIN) - 9 : left + 11,
                 picture->height - 13, is_late);
}

static void draw_row(const ed_picture *picture, cairo_t *cairo, size_t index) {
    const ed_timeline *timeline = &picture->timeline;
    const ed_row *row = &timeline->rows[index];
    const ed_peaks *peaks = row->source ? row->source->peaks : NULL;
    cairo_rectangle_t box = ed_picture_row(picture, index);
    double presence = CLAMP(row->gain, 0, 1);
    ed_paint_layer(cairo, timeline->first_item + index, 0.07 + 0.07 * presence);
    ed_paint_rounded(cairo, box.x, box.y, box.width, box.height, 5);
    cairo_fill(cairo);
    ed_paint_layer(cairo, timeline->first_item + index, 0.28 + 0.72 * presence);
    uint32_t channels = peaks && box.height > 110 ? peaks->channels : 1;
    double grip = row->item ? ED_GRIP_HEIGHT - 4 : 0;
    for (uint32_t channel = 0; peaks && channel < channels; channel++) {
        draw_channel(picture, cairo, peaks, channels, channel,
                     (cairo_rectangle_t){box.x, box.y + grip, box.width, box.height - grip}, row->offset);
    }
    if (peaks) {
        draw_fades(picture, cairo, row, box);
    }
    if (peaks && row->item) {
        draw_item(picture, cairo, index, box);
    }
    g_autofree char *text = describe_row(timeline, row);
    if (!peaks) {
        ed_paint_tag(cairo, picture->widget, text, ED_SIDE_MARGIN + 12, box.y + box.height / 2, 0);
    } else if (*text) {
        ed_paint_tag(cairo, picture->widget, text, picture->width - ED_SIDE_MARGIN - 11, box.y + 13 + grip, 1);
    }
}

static void draw_handle(const ed_picture *picture, cairo_t *cairo, double x, bool begins) {
    double top = ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT;
    double left = begins ? x : x - HANDLE_WIDTH;
    bool loops = picture->timeline.loops;
    ed_paint_themed(cairo, picture->widget, loops ? "accent_bg_color" : "light_5", 1);
    ed_paint_rounded(cairo, left, top, HANDLE_WIDTH, ED_LOOP_BAR_HEIGHT - 1, 3);
    cairo_fill(cairo);
    fill(cairo, begins ? x : x - 2, top + 4, 2, loops && !picture->timeline.rows[0].item ? picture->height : 0);
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.85);
    fill(cairo, left + 4, top + 5, 1, 7);
    fill(cairo, left + 6, top + 5, 1, 7);
}

static char *describe_loop(const ed_timeline *timeline) {
    double length = timeline->loop_end - timeline->loop_begin;
    if (!timeline->loops) {
        return g_strdup("Drag a handle to make a loop");
    }
    if (!timeline->section) {
        return g_strdup_printf("Loop · %.3f s", length / timeline->rate);
    }
    double bars = ed_tree_number(timeline->section, "loop.bars");
    double passes = ed_tree_number(timeline->section, "passes");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Loop · %g bar%s", bars, bars == 1 ? "" : "s");
    if (passes > 0) {
        g_string_append_printf(text, " · %g pass%s, then %s", passes, passes == 1 ? "" : "es",
                               ed_tree_count(timeline->section, "next") ? "another section" : "the end");
    }
    return g_string_free(text, FALSE);
}

/* Tints a stretch of the ruler beside the loop, and names it if it has room. */
static void name_stretch(const ed_picture *picture, cairo_t *cairo, const char *name, double begin, double end) {
    double left = fmax(ed_picture_x(picture, begin), 0) + 5;
    ed_paint_themed(cairo, picture->widget, "green_4", 0.3);
    ed_paint_rounded(cairo, ed_picture_x(picture, begin), ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT,
                     fmax(ed_picture_x(picture, end) - ed_picture_x(picture, begin), 0), ED_LOOP_BAR_HEIGHT - 1, 3);
    cairo_fill(cairo);
    if (ed_picture_x(picture, end) - left > (double)strlen(name) * ED_LETTER_WIDTH) {
        ed_paint_ink(cairo, picture->widget, 0.65);
        ed_paint_text(cairo, picture->widget, name, left, ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT / 2.0, 0);
    }
}

static void draw_loop(const ed_picture *picture, cairo_t *cairo) {
    const ed_timeline *timeline = &picture->timeline;
    double begin = ed_picture_x(picture, timeline->loop_begin);
    double end = ed_picture_x(picture, timeline->loop_end);
    double top = ED_RULER_HEIGHT - ED_LOOP_BAR_HEIGHT;
    if (timeline->section) {
        name_stretch(picture, cairo, "Pickup", 0, ed_timeline_frame(timeline, 1, 1));
    }
    if (json_is_true(ed_tree_get(timeline->section, "tail"))) {
        name_stretch(picture, cairo, "Tail", timeline->loop_end, timeline->frames);
    } else if (timeline->loops && !timeline->rows[0].item) {
        ed_paint_themed(cairo, picture->widget, "view_bg_color", 0.65);
        fill(cairo, end, ED_RULER_HEIGHT, picture->width + 1000, picture->height);
    }
    ed_paint_themed(cairo, picture->widget, timeline->loops ? "accent_bg_color" : "light_5",
                    timeline->loops ? 0.3 : 0.12);
    ed_paint_rounded(cairo, begin, top, end - begin, ED_LOOP_BAR_HEIGHT - 1, 3);
    cairo_fill(cairo);
    double left = fmax(begin, 0) + HANDLE_WIDTH + 7;
    if (end - left > 100) {
        g_autofree char *text = describe_loop(timeline);
        ed_paint_ink(cairo, picture->widget, timeline->loops ? 0.9 : 0.5);
        ed_paint_text(cairo, picture->widget, text, left, top + ED_LOOP_BAR_HEIGHT / 2.0, 0);
    }
    draw_handle(picture, cairo, begin, true);
    draw_handle(picture, cairo, end, false);
}

void ed_picture_draw(const ed_picture *picture, cairo_t *cairo) {
    if (picture->timeline.frames > 0) {
        (picture->timeline.section ? draw_bars : draw_seconds)(picture, cairo);
    }
    for (size_t i = 0; i < picture->timeline.count; i++) {
        draw_row(picture, cairo, i);
    }
    draw_cue_markers(picture, cairo);
    if (picture->timeline.repeats[1] > 0) {
        draw_repeat(picture, cairo);
    }
    if (picture->timeline.can_loop) {
        draw_loop(picture, cairo);
    }
}
