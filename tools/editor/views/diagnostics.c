/* The diagnostics panel: what the preview's engine is doing. */
#include "views/widgets.h"

/* Each returns a fact in words, or null when there is nothing to say. */

static char *tell_stage(const ed_model *model) {
    static const char *const stages[] = {"not loaded", "reading", "validating", "preparing", "ready", "failed"};
    return g_strdup(stages[model->audition.status->report.stage]);
}

static char *tell_revision(const ed_model *model) {
    const ed_report *report = &model->audition.status->report;
    if (report->playable_revision < model->audition.first_revision) {
        return g_strdup("nothing yet");
    }
    /* The preview has every draft: the mix, and the sounds that this one plays, as well as its own. */
    const char *latest = ed_model_count_dirty(model) > 0 ? "with unsaved edits" : "as saved";
    return g_strdup_printf("revision %" G_GUINT64_FORMAT ", %s",
                           report->playable_revision - model->audition.first_revision + 1,
                           report->stage == SEGUE_STAGE_FAILED ? "the last good one" : latest);
}

static char *unless_empty(const char *text) {
    return text && *text ? g_strdup(text) : NULL;
}

/* Mostly it is one of the problems above. */
static char *tell_failure(const ed_model *model) {
    return ed_problems_error(model->problems) ? NULL : unless_empty(model->audition.status->report.failure);
}

static char *tell_refusal(const ed_model *model) {
    return unless_empty(model->audition.status->report.refusal);
}

static char *tell_deferral(const ed_model *model) {
    return unless_empty(model->audition.status->report.deferral);
}

static char *tell_variation(const ed_model *model) {
    return unless_empty(model->audition.status->voice.variation);
}

static char *tell_seed(const ed_model *model) {
    const segue_voice_info *voice = &model->audition.status->voice;
    return voice->sound ? g_strdup_printf("%" G_GUINT64_FORMAT, voice->seed) : NULL;
}

static char *tell_silence(const ed_model *model) {
    static const char *const causes[] = {[SEGUE_VOICE_OUT_OF_RANGE] = "out of range",
                                         [SEGUE_VOICE_BUS_MUTED] = "its bus is muted",
                                         [SEGUE_VOICE_TOO_QUIET] = "too quiet",
                                         [SEGUE_VOICE_LOST_TO_GROUP] = "lost to its group",
                                         [SEGUE_VOICE_LOST_TO_LIMIT] = "lost to the voice limit",
                                         [SEGUE_VOICE_STARVED] = "waiting for its file"};
    const ed_status *status = model->audition.status;
    bool is_known = status->stats.voices > 0 && status->voice.state < G_N_ELEMENTS(causes);
    return is_known ? g_strdup(causes[status->voice.state]) : NULL;
}

static char *tell_track(const ed_model *model) {
    const segue_music_info *music = &model->audition.status->music;
    return music->id && music->track >= 0 ? g_strdup_printf("%d: %s", music->track, music->id) : NULL;
}

static const char *parent_of(const GArray *buses, const char *name) {
    for (guint i = 0; i < buses->len; i++) {
        if (strcmp(g_array_index(buses, segue_bus_info, i).name, name) == 0) {
            return g_array_index(buses, segue_bus_info, i).parent;
        }
    }
    return NULL;
}

static char *tell_route(const ed_model *model) {
    GString *route = g_string_new(NULL);
    for (const char *bus = model->audition.status->bus; bus; bus = parent_of(model->audition.status->buses, bus)) {
        g_string_append_printf(route, "%s%s", route->len > 0 ? " → " : "", bus);
    }
    return g_string_free(route, route->len == 0);
}

static char *tell_voices(const ed_model *model) {
    const segue_stats *stats = &model->audition.status->stats;
    return g_strdup_printf("%u audible, %u virtual%s", stats->voices_audible, stats->voices_virtual,
                           model->audition.status->music.id ? ", besides the music" : "");
}

static char *tell_streams(const ed_model *model) {
    return g_strdup_printf("%u, at most %u", model->audition.status->stats.streams,
                           model->audition.status->stats.streams_peak);
}

static char *tell_runway(const ed_model *model) {
    return model->audition.status->stats.streams > 0 ? g_strdup_printf("%.1f s", model->audition.status->runway) : NULL;
}

static char *tell_memory(const ed_model *model) {
    return g_format_size_full(model->audition.status->stats.memory_bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static char *tell_resident(const ed_model *model) {
    return g_format_size_full(model->audition.status->stats.resident_bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static char *tell_output(const ed_model *model) {
    const segue_stats *stats = &model->audition.status->stats;
    if (model->audition.status->report.device_problem[0] || stats->rate == 0) {
        return unless_empty(model->audition.status->report.device_problem);
    }
    return g_strdup_printf("%g kHz, %.0f ms", stats->rate / 1000.0,
                           1000.0 * (stats->output_latency + stats->limiter_latency) / stats->rate);
}

/* One without `tell` is a heading. */
static const struct {
    const char *name;
    char *(*tell)(const ed_model *model);
    const char *style;
} FACTS[] = {
    {"Preview", NULL, NULL},
    {"Loading", tell_stage, NULL},
    {"Hearing", tell_revision, NULL},
    {"Cause", tell_failure, "error"},
    {"Refused", tell_refusal, "error"},
    {"Deferred", tell_deferral, "warning"},
    {"Silent", tell_silence, "warning"},
    {"Track", tell_track, NULL},
    {"Variation", tell_variation, NULL},
    {"Seed", tell_seed, NULL},
    {"Route", tell_route, NULL},
    {"Engine", NULL, NULL},
    {"Voices", tell_voices, NULL},
    {"Streams", tell_streams, NULL},
    {"Runway", tell_runway, NULL},
    {"Sounds", tell_resident, NULL},
    {"Memory", tell_memory, NULL},
    {"Output", tell_output, NULL},
};

typedef struct diagnostics {
    ed_model *model;
    GtkWidget *facts;
    GtkWidget *values[G_N_ELEMENTS(FACTS)];
} diagnostics;

static void refresh_facts(void *state) {
    diagnostics *view = state;
    gtk_widget_set_visible(view->facts, view->model->audition.status != NULL);
    for (size_t i = 0; view->model->audition.status && i < G_N_ELEMENTS(FACTS); i++) {
        if (FACTS[i].tell) {
            g_autofree char *text = FACTS[i].tell(view->model);
            gtk_widget_set_visible(gtk_widget_get_parent(view->values[i]), text != NULL);
            ed_print(view->values[i], "%s", text ? text : "");
        }
    }
}

static void add_fact(diagnostics *view, size_t index) {
    GtkWidget *name = FACTS[index].tell ? ed_label(FACTS[index].name, "dim-label") : ed_eyebrow(FACTS[index].name);
    if (!FACTS[index].tell) {
        gtk_widget_set_margin_top(name, index > 0 ? 14 : 0);
        ed_append(view->facts, name);
        return;
    }
    g_object_set(name, "width-request", 62, "valign", GTK_ALIGN_START, NULL);
    view->values[index] = ed_named(ed_paragraph("", FACTS[index].style), FACTS[index].name, NULL);
    ed_append(view->facts, ED_ROW(4, "caption numeric", name, view->values[index]));
}

GtkWidget *ed_diagnostics_new(ed_window *window) {
    GtkWidget *root = ED_COLUMN(4, NULL, NULL);
    diagnostics *view = ed_state_new(root, sizeof *view);
    *view = (diagnostics){.model = window->model, .facts = root};
    for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++) {
        add_fact(view, i);
    }
    ed_window_watch(window, ED_CHANGED_STATUS | ED_CHANGED_DRAFT | ED_CHANGED_PROBLEMS, refresh_facts, view);
    return root;
}
