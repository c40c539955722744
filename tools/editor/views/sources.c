/* What stands in place of a form for audio files: their facts, and what can be made of them. */
#include "model/units.h"
#include "views/widgets.h"

typedef struct sources {
    ed_model *model;
    GtkWidget *title, *facts;
} sources;

static char *describe(const ed_document *source) {
    const segue_audio_info *audio = &source->audio;
    if (source->condition != ED_READ) {
        return g_strdup(source->failure ? source->failure : "");
    }
    g_autofree char *format = g_ascii_strup(audio->format, -1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s · %s · %u Hz · %" G_GUINT64_FORMAT " frames", format,
                    audio->channels == 1 ? "mono" : "stereo", audio->rate, audio->frames);
    if (source->peaks) {
        g_autoptr(json_t) peak = json_real(audio->peak);
        g_autofree char *level = ed_unit_format(ED_UNIT_DECIBELS, peak, 0);
        g_string_append_printf(text, " · peak %s dB", level);
    }
    if (audio->has_loop) {
        g_string_append_printf(text, " · loop points %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, audio->loop_begin,
                               audio->loop_end);
    }
    return g_string_free(text, FALSE);
}

static void refresh(void *state) {
    sources *view = state;
    const ed_document *source = view->model->current;
    guint count = ed_model_count_selected(view->model, ED_SOURCE);
    if (count > 1) {
        ed_print(view->title, "%u audio files selected", count);
        ed_print(view->facts, "Make sounds of them, or a cue that plays them together as layers.");
    } else if (source && source->kind == ED_SOURCE) {
        g_autofree char *facts = describe(source);
        ed_print(view->title, "%s", source->path);
        ed_print(view->facts, "%s", facts);
    }
}

static GtkWidget *build_choice(const char *name, const char *purpose, const char *command) {
    GtkWidget *words = ED_COLUMN(2, NULL, ed_label(name, "heading"), ed_paragraph(purpose, "dim-label caption"));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", words, "action-name", command, NULL);
    return ed_named(ed_styled(button, "card choice"), name, NULL);
}

GtkWidget *ed_sources_new(ed_window *window) {
    GtkWidget *title = ed_label("", "heading");
    GtkWidget *facts = ed_paragraph("", "dim-label");
    GtkWidget *choices = ED_ROW(
        10, NULL,
        build_choice("New Sound", "An effect, kept in memory. Several files are its variations.", "win.new-sound"),
        build_choice("New Music", "One track, streamed from the disk, with or without a loop.", "win.new-music"),
        build_choice("New Cue", "Stems on a bar grid, which follow the game’s state and intensity.", "win.new-cue"));
    gtk_box_set_homogeneous(GTK_BOX(choices), TRUE);
    GtkWidget *reimport = ed_button("Reimport…", "win.reimport", "Replace the audio, and keep every setting (Ctrl+R)");
    GtkWidget *root =
        ED_COLUMN(14, "sources", ED_ROW(12, NULL, ED_COLUMN(2, NULL, title, facts), ed_centred(reimport)), choices);
    sources *view = ed_state_new(root, sizeof *view);
    *view = (sources){window->model, title, facts};
    ed_window_watch(window, ED_CHANGED_SELECTION | ED_CHANGED_PEAKS, refresh, view);
    return root;
}
