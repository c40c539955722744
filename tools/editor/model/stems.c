/* Finding the sources that could be further layers or takes of a section: those that last as long as its stems or its
 * bars. */
#include "authoring/positions.h"
#include "model/snapshot.h"
#include "model/task.h"

#include <math.h>

typedef struct search {
    ed_task task;
    char *id, *layers;
    json_t *cue;
    GArray *sources; /* of snapshots */
    GArray *stems;
} search;

/* A layer's source may be a list of takes. */
static bool plays(const json_t *layers, const char *id) {
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *source = ed_tree_get(json_array_get(layers, i), "source");
        for (size_t take = 0; take < MAX(json_array_size(source), 1); take++) {
            if (strcmp(ed_tree_text(json_is_array(source) ? json_array_get(source, take) : source, ""), id) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_in_cue(const json_t *cue, const char *id) {
    bool found = false;
    for (size_t i = 0; !found && i < ed_tree_count(cue, "sections"); i++) {
        found = plays(ed_tree_get(json_array_get(ed_tree_get(cue, "sections"), i), "layers"), id);
    }
    return found;
}

static ed_stem measure(const search *work, const ed_snapshot *source, const char *neighbour) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_audio_info audio = SEGUE_INIT(segue_audio_info);
    segue_folder_files(work->task.job.folder, &files);
    g_autofree char *folder = g_path_get_dirname(source->id);
    g_autofree char *neighbours = g_path_get_dirname(neighbour);
    ed_stem stem = {.is_beside = strcmp(folder, neighbours) == 0 && !is_in_cue(work->cue, source->id)};
    g_strlcpy(stem.id, source->id, sizeof stem.id);
    if (segue_probe_audio(&files, source->path, &audio, NULL) == SEGUE_OK) {
        stem.seconds = (double)audio.frames / audio.rate;
    }
    return stem;
}

static gint beside_first(gconstpointer a, gconstpointer b) {
    return ((const ed_stem *)b)->is_beside - ((const ed_stem *)a)->is_beside;
}

static void run_search(ed_job *job) {
    search *work = (search *)job;
    g_autofree char *path = g_strndup(work->layers, strcspn(work->layers, "."));
    const json_t *section = ed_tree_get(work->cue, path);
    const json_t *layers = ed_tree_get(section, "layers");
    const char *neighbour = ed_tree_text(layers, ed_tree_count(layers, "[0].source") ? "[0].source[0]" : "[0].source");
    authoring_position end = authoring_first_position(work->cue, section);
    if (end.seconds > 0) {
        end = authoring_position_of(
            end, ed_tree_number(section, "loop.intro_bars") + ed_tree_number(section, "loop.bars") + 1, 1);
    }
    double longest = end.start;
    for (guint i = 0; i < work->sources->len && ed_job_advance(job, (double)i / work->sources->len, NULL); i++) {
        ed_stem stem = measure(work, &g_array_index(work->sources, ed_snapshot, i), neighbour);
        if (plays(layers, stem.id)) {
            longest = fmax(longest, stem.seconds);
        } else {
            g_array_append_val(work->stems, stem);
        }
    }
    /* Tails are of any length, but only the stems of one export are likely to have them. */
    bool rings_on = json_is_true(ed_tree_get(section, "tail"));
    for (guint i = work->stems->len; i-- > 0;) {
        const ed_stem *stem = &g_array_index(work->stems, ed_stem, i);
        double most = fmax(longest + end.seconds, rings_on && stem->is_beside ? 2 * end.start : 0);
        if (stem->seconds <= end.start - end.seconds || stem->seconds >= most) {
            g_array_remove_index(work->stems, i);
        }
    }
    g_array_sort(work->stems, beside_first);
}

static void finish_search(ed_job *job, ed_model *model) {
    search *work = (search *)job;
    ed_task_end(model, &work->task, NULL);
    if (model->current && strcmp(model->current->id, work->id) == 0 && model->question == ED_NO_QUESTION &&
        !g_cancellable_is_cancelled(job->cancel)) {
        g_array_unref(model->stems);
        model->stems = g_array_ref(work->stems);
        ed_ask(model, ED_ASK_STEMS, work->layers);
    }
}

static void clear_search(ed_job *job) {
    search *work = (search *)job;
    g_free(work->id);
    g_free(work->layers);
    json_decref(work->cue);
    g_array_unref(work->sources);
    g_array_unref(work->stems);
    ed_task_clear(&work->task);
}

static const ed_job_type SEARCH = {sizeof(search), ED_LANE_LIBRARY, run_search, finish_search, clear_search, true};

void ed_offer_stems(ed_model *model, const char *layers) {
    search *work = ed_task_new(model, &SEARCH);
    if (!work) {
        return;
    }
    g_autoptr(GPtrArray) sources = ed_model_search(model, 1U << ED_SOURCE, "");
    work->id = g_strdup(model->current->id);
    work->layers = g_strdup(layers);
    work->cue = json_incref(ed_model_whole(model, model->current));
    work->stems = g_array_new(FALSE, FALSE, sizeof(ed_stem));
    work->sources = ed_snapshots_new();
    for (guint i = 0; i < sources->len; i++) {
        ed_snapshots_add(work->sources, sources->pdata[i], NULL);
    }
    ed_task_start(model, &work->task, "Looking for stems");
}
