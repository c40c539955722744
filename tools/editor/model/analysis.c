/* Finding peaks for the sources on the timeline, and letting go of those that left it long ago. */
#include "model/parts.h"
#include "model/timeline.h"

enum { MOST_ANALYSED = 2 * ED_MOST_LAYERS };

typedef struct analysis {
    ed_job job;
    ed_document *source; /* the window's thread's; freeing it drops the job */
    char *path;
    ed_peaks *peaks;
    segue_error error;
} analysis;

static void run_analysis(ed_job *job) {
    analysis *work = (analysis *)job;
    segue_files files = SEGUE_INIT(segue_files);
    segue_folder_files(job->folder, &files);
    work->error = SEGUE_INIT(segue_error);
    work->peaks = ed_peaks_load(&files, work->path, ed_job_advance, job, &work->error);
}

static void finish_analysis(ed_job *job, ed_model *model) {
    analysis *work = (analysis *)job;
    ed_document *source = work->source;
    source->analysis = NULL;
    source->peaks = g_steal_pointer(&work->peaks);
    if (source->peaks) {
        source->audio.frames = source->peaks->frames;
        source->audio.peak = source->peaks->peak;
    } else {
        source->condition = ED_UNREADABLE;
        source->failure = g_utf8_make_valid(work->error.message, -1);
    }
    ed_announce(model, ED_CHANGED_PEAKS);
}

static void clear_analysis(ed_job *job) {
    analysis *work = (analysis *)job;
    g_free(work->path);
    g_free(work->peaks);
}

static const ed_job_type ANALYSIS = {sizeof(analysis), ED_LANE_ANALYSIS, run_analysis,
                                     finish_analysis,  clear_analysis,   false};

void ed_forget_audio(ed_document *source) {
    ed_job_drop(&source->analysis);
    g_clear_pointer(&source->peaks, g_free);
}

static void analyse(ed_model *model, ed_document *source) {
    if (source->condition == ED_UNREAD && !source->reading) {
        ed_read(model, source);
    }
    if (source->condition != ED_READ || source->reading || source->peaks || source->analysis) {
        return;
    }
    analysis *work = ed_job_new(&ANALYSIS, model->folder);
    work->source = source;
    work->path = g_strdup(source->path);
    source->analysis = ed_job_start(model->jobs, &work->job);
    if (!g_ptr_array_find_with_equal_func(model->analysed, source->id, g_str_equal, NULL)) {
        g_ptr_array_add(model->analysed, g_strdup(source->id));
    }
}

static bool shows(const ed_timeline *timeline, const ed_document *source) {
    for (size_t i = 0; i < timeline->count; i++) {
        if (timeline->rows[i].source == source) {
            return true;
        }
    }
    return false;
}

static void analyse_row(ed_model *model, const ed_row *row) {
    if (row->unread && !row->unread->reading) {
        ed_read(model, row->unread);
    }
    if (row->source) {
        analyse(model, row->source);
    }
}

void ed_analyse_shown(ed_model *model) {
    ed_timeline timeline = ed_timeline_of(model);
    ed_row stinger = ed_stinger_row(model);
    for (size_t i = 0; i < timeline.count; i++) {
        analyse_row(model, &timeline.rows[i]);
    }
    analyse_row(model, &stinger);
    for (guint i = 0; i < model->analysed->len;) {
        ed_document *source = ed_model_find(model, model->analysed->pdata[i]);
        if (source && (shows(&timeline, source) || source == stinger.source ||
                       (source->peaks && model->analysed->len <= MOST_ANALYSED))) {
            i++;
            continue;
        }
        if (source) {
            ed_forget_audio(source);
        }
        g_ptr_array_remove_index(model->analysed, i);
    }
}
