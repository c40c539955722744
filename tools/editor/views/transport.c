/* The document's name, the play button and the position. */
#include "model/timeline.h"
#include "model/units.h"
#include "views/widgets.h"

#include <math.h>

typedef struct transport {
    ed_model *model;
    GtkWidget *play, *seam, *title, *facts, *behind, *mount, *display, *beat_cell, *beat, *time;
} transport;

static char *describe(const ed_model *model) {
    static const char *const kinds[ED_KIND_COUNT] = {"Audio file", "Sound", "Music", "Track table",
                                                     "The game’s buses, groups and limits"};
    const ed_document *document = model->current;
    if (ed_document_is_cue(document)) {
        authoring_position first =
            authoring_first_position(ed_model_whole(model, model->current), ed_shown_section(model));
        return first.seconds == 0
                   ? g_strdup("Cue")
                   : g_strdup_printf("Cue · %g BPM · %u/%u%s", 60 / first.seconds, first.meter.numerator,
                                     first.meter.denominator, json_array_size(first.change_list) ? " · changes" : "");
    }
    ed_timeline timeline = ed_timeline_of(model);
    if (document->kind == ED_SOURCE && timeline.count > 1) {
        return timeline.count < ed_model_count_selected(model, ED_SOURCE)
                   ? g_strdup_printf("The first %zu are shown · Space plays %s", timeline.count, document->id)
                   : g_strconcat("Space plays ", document->id, NULL);
    }
    if (timeline.rate == 0) {
        return g_strdup(kinds[document->kind]);
    }
    g_autofree char *length = ed_format_time(timeline.frames / timeline.rate);
    return g_strdup_printf("%s · %s · %g kHz", kinds[document->kind], length, timeline.rate / 1000.0);
}

static bool is_behind(const ed_audition *audition) {
    const ed_report *report = audition->status ? &audition->status->report : NULL;
    return report && report->stage == SEGUE_STAGE_FAILED && report->playable_revision >= audition->first_revision;
}

static void refresh_position(void *state) {
    transport *view = state;
    const ed_model *model = view->model;
    gtk_widget_set_visible(view->behind, is_behind(&model->audition));
    gtk_widget_set_visible(view->facts, !is_behind(&model->audition));
    ed_timeline timeline = ed_timeline_of(model);
    const segue_music_info *music =
        model->audition.running && model->audition.status ? &model->audition.status->music : NULL;
    double frame = ed_timeline_playhead(model, &timeline);
    frame = frame >= 0 ? frame : music ? model->audition.last_heard : model->audition.cursor;
    g_autofree char *time = ed_format_time(timeline.rate > 0 ? fmax(frame - timeline.zero, 0) / timeline.rate : 0);
    ed_print(view->time, "%s", time);
    if (music && music->bar > 0) {
        ed_print(view->beat, "%u.%u", music->bar, music->beat);
    } else if (timeline.section) {
        authoring_position beat = ed_timeline_beat(&timeline, frame);
        ed_print(view->beat, frame + 1 < beat.start * timeline.rate ? "–" : "%u.%u", beat.bar, beat.beat);
    }
}

static void refresh(void *state) {
    transport *view = state;
    const ed_model *model = view->model;
    if (!model->current) {
        return;
    }
    g_autofree char *facts = describe(model);
    guint files = model->current->kind == ED_SOURCE ? ed_model_count_selected(model, ED_SOURCE) : 0;
    if (files > 1) {
        ed_print(view->title, "%u audio files", files);
    } else {
        ed_print(view->title, "%s", model->current->id);
    }
    ed_print(view->facts, "%s", facts);
    bool running = model->audition.running;
    gtk_button_set_icon_name(GTK_BUTTON(view->play),
                             running ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    ed_named(view->play, running ? "Stop" : "Play", running ? "Stop (Space)" : "Play (Space)");
    gtk_widget_set_visible(view->seam, model->current->kind == ED_SOUND || model->current->kind == ED_MUSIC);
    gtk_widget_set_visible(view->mount, model->current->kind == ED_TRACKS);
    gtk_widget_set_visible(view->display, model->current->kind != ED_TRACKS && model->current->kind != ED_PROFILE);
    gtk_widget_set_visible(view->beat_cell, ed_document_is_cue(model->current));
    ed_set_style(view->display, "running", running);
    refresh_position(view);
}

/* Of a fixed width, so that counting moves nothing around it. */
static GtkWidget *build_counter(GtkWidget **digits, const char *name, int width) {
    *digits = ed_named(ed_label("", "digits numeric"), name, NULL);
    g_object_set(*digits, "width-chars", width, "max-width-chars", width, NULL);
    return ED_COLUMN(0, NULL, *digits, ed_eyebrow(name));
}

GtkWidget *ed_transport_new(ed_window *window) {
    GtkWidget *root = ED_ROW(12, "transport", NULL);
    transport *view = ed_state_new(root, sizeof *view);
    view->model = window->model;
    view->play = ed_styled(ed_icon_button("", "Play", "win.play", NULL), "circular suggested-action play");
    view->seam = ed_button("Audition the Seam", "win.seam", "Play across the loop point (Shift+Space)");
    view->mount =
        ED_ROW(6, NULL, ed_button("Mount a Folder…", "win.mount-folder", "Where a copy of the game’s music is"),
               ed_button("Mount a Disc…", "win.mount-disc", "A disc image or cue sheet of the game"));
    view->title = ed_named(ed_label("", "title-3"), "Title", NULL);
    view->facts = ed_label("", "dim-label caption");
    view->behind = ed_label("You hear the last good revision, not this one", "warning caption-heading");
    view->beat_cell = build_counter(&view->beat, "Bar", 4);
    view->display = ED_ROW(14, "display", view->beat_cell, build_counter(&view->time, "Time", 8));
    GtkWidget *parts[] = {view->play, ed_expanding(ED_COLUMN(0, NULL, view->title, view->facts, view->behind)),
                          view->mount, view->seam, view->display};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        ed_append(root, ed_centred(parts[i]));
    }
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_DRAFT | ED_CHANGED_PEAKS | ED_CHANGED_CONTROLS, refresh,
                    view);
    ed_window_watch(window, ED_CHANGED_STATUS, refresh_position, view);
    return root;
}
