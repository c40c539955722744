/* Validation in the background: the current document at once from headers and then with its audio decoded, and a survey
 * of the whole catalog from headers, which decoding.c follows up. */
#include "authoring/catalog.h"
#include "model/parts.h"

typedef struct check {
    ed_job job;
    char *id; /* null for the profile */
    bool decode;
    json_t *drafts;
    GHashTable *found;
    GPtrArray *overall; /* of a survey */
} check;

typedef struct search {
    ed_job *job;
    GHashTable *found;
    const segue_files *files;
} search;

static void collect(void *user, const segue_diagnostic *diagnostic) {
    GHashTable *found = ((search *)user)->found;
    GPtrArray *problems = g_hash_table_lookup(found, diagnostic->file);
    if (!problems) {
        problems = ed_problems_new();
        g_hash_table_insert(found, g_strdup(diagnostic->file), problems);
    }
    ed_problem *problem = ed_problem_new(diagnostic);
    ed_reword(problem, ((search *)user)->files);
    g_ptr_array_add(problems, problem);
}

static bool advance(void *user, double done, const char *file) {
    return ed_job_advance(((search *)user)->job, done, file);
}

GHashTable *ed_find_problems(ed_job *job, json_t *drafts, const char *const *ids, bool decode) {
    g_autoptr(authoring_overlay) overlay = authoring_overlay_new(job->folder);
    json_decref(ed_lay_drafts(overlay, NULL, drafts));
    search work = {job, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
                   authoring_overlay_files(overlay)};
    segue_validation validation = SEGUE_INIT(segue_validation);
    validation.files = work.files;
    validation.ids = ids;
    validation.id_count = ids ? g_strv_length((GStrv)ids) : 0;
    validation.headers_only = !decode;
    validation.report = collect;
    validation.progress = advance;
    validation.user = &work;
    segue_validate(&validation, NULL);
    return work.found;
}

static GPtrArray *problems_of(const check *work, const ed_document *document) {
    GPtrArray *problems = g_hash_table_lookup(work->found, document->path);
    return problems ? g_ptr_array_ref(problems) : NULL;
}

static void clear_check(ed_job *job) {
    check *work = (check *)job;
    g_free(work->id);
    json_decref(work->drafts);
    g_clear_pointer(&work->found, g_hash_table_unref);
    g_clear_pointer(&work->overall, g_ptr_array_unref);
}

static void run_check(ed_job *job) {
    check *work = (check *)job;
    work->found = ed_find_problems(job, work->drafts, (const char *[]){work->id, NULL}, work->decode);
}

static void list_problems(G_GNUC_UNUSED gpointer path, gpointer problems, gpointer list) {
    for (guint i = 0; i < ((GPtrArray *)problems)->len; i++) {
        g_ptr_array_add(list, g_atomic_rc_box_acquire(((GPtrArray *)problems)->pdata[i]));
    }
}

static gint compare_problems(gconstpointer a, gconstpointer b) {
    const ed_problem *first = *(const ed_problem *const *)a;
    const ed_problem *second = *(const ed_problem *const *)b;
    return first->is_error != second->is_error ? second->is_error - first->is_error : strcmp(first->file, second->file);
}

static void start_check(ed_model *model, bool decode);

static void finish_check(ed_job *job, ed_model *model) {
    check *work = (check *)job;
    g_autoptr(GPtrArray) all = ed_problems_new();
    g_hash_table_foreach(work->found, list_problems, all);
    g_ptr_array_sort(all, compare_problems);
    model->check = NULL;
    bool goes_on = !work->decode && work->id && !ed_problems_error(all);
    if (goes_on) {
        start_check(model, true);
    }
    /* Warnings that only decoding finds would blink with each edit if they were taken down meanwhile. */
    if (!goes_on || ed_problems_error(model->problems) || model->problems->len == 0) {
        ed_document_set_problems(model->current, problems_of(work, model->current));
        g_ptr_array_unref(model->problems);
        model->problems = g_steal_pointer(&all);
        ed_announce(model, ED_CHANGED_PROBLEMS);
    }
}

static const ed_job_type QUICK_CHECK = {sizeof(check), ED_LANE_CHECKS, run_check, finish_check, clear_check, false};
static const ed_job_type FULL_CHECK = {sizeof(check), ED_LANE_FULL_CHECKS, run_check, finish_check, clear_check, false};

static void start_check(ed_model *model, bool decode) {
    check *work = ed_job_new(decode ? &FULL_CHECK : &QUICK_CHECK, model->folder);
    work->id = model->current == model->profile ? NULL : g_strdup(model->current->id);
    work->decode = decode;
    work->drafts = ed_collect_drafts(model);
    model->check = ed_job_start(model->jobs, &work->job);
}

void ed_check_current(ed_model *model) {
    ed_job_drop(&model->check);
    if (model->current && model->current->listed) {
        start_check(model, false);
    }
}

static gint compare_ids(gconstpointer first, gconstpointer second) {
    return ed_compare_ids(*(char *const *)first, *(char *const *)second);
}

/* Every import leaves some, so they are one problem, whose suggestion is their IDs. */
static ed_problem *sum_up_unused(GPtrArray *ids) {
    g_ptr_array_sort(ids, compare_ids);
    g_autofree char *list = g_strjoinv(" ", (GStrv)ids->pdata);
    g_autofree char *message = ids->len == 1
                                   ? g_strdup_printf("No sound or music uses %s", list)
                                   : g_strdup_printf("No sound or music uses %u of the audio files", ids->len);
    return ed_problem_new(
        &(segue_diagnostic){.code = "unused-source", .file = "", .field = "", .message = message, .suggestion = list});
}

/* Moves what no check of one document would find out of the documents' lists. */
static void set_overall_apart(check *work) {
    static const char *const codes[] = {"over-resident-limit", "streams-between-music", "no-dry", NULL};
    g_autoptr(GPtrArray) unused = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    GHashTableIter each;
    gpointer list = NULL;
    work->overall = ed_problems_new();
    for (g_hash_table_iter_init(&each, work->found); g_hash_table_iter_next(&each, NULL, &list);) {
        for (guint i = ((GPtrArray *)list)->len; i-- > 0;) {
            const ed_problem *problem = ((GPtrArray *)list)->pdata[i];
            if (strcmp(problem->code, "unused-source") == 0) {
                g_ptr_array_add(unused, g_strdup(problem->suggestion));
                g_ptr_array_remove_index(list, i);
            } else if (g_strv_contains(codes, problem->code) || strcmp(problem->file, AUTHORING_CATALOG_FILE) == 0) {
                g_ptr_array_add(work->overall, g_ptr_array_steal_index(list, i));
            }
        }
    }
    if (unused->len > 0) {
        g_ptr_array_add(work->overall, sum_up_unused(unused));
    }
}

static void run_survey(ed_job *job) {
    check *work = (check *)job;
    work->found = ed_find_problems(job, work->drafts, NULL, false);
    set_overall_apart(work);
}

/* The current document may have been edited since, and has a check of its own. */
static void finish_survey(ed_job *job, ed_model *model) {
    model->survey = NULL;
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (document != model->current) {
            ed_document_set_problems(document, problems_of((check *)job, document));
        }
    }
    g_ptr_array_unref(model->overall);
    model->overall = g_ptr_array_ref(((check *)job)->overall);
    ed_decode_all(model);
    ed_announce(model, ED_CHANGED_PROBLEMS);
}

static const ed_job_type SURVEY = {sizeof(check), ED_LANE_SURVEY, run_survey, finish_survey, clear_check, false};

void ed_survey(ed_model *model) {
    check *work = ed_job_new(&SURVEY, model->folder);
    work->drafts = ed_collect_drafts(model);
    model->survey_due = false;
    ed_job_drop(&model->survey);
    ed_job_drop(&model->decoding);
    model->survey = ed_job_start(model->jobs, &work->job);
}

static void add_unseen(GPtrArray *all, GHashTable *seen, const GPtrArray *problems) {
    for (guint i = 0; problems && i < problems->len; i++) {
        if (g_hash_table_add(seen, ed_problem_key(problems->pdata[i]))) {
            g_ptr_array_add(all, g_atomic_rc_box_acquire(problems->pdata[i]));
        }
    }
}

static gint errors_first(gconstpointer first, gconstpointer second) {
    return (*(ed_problem *const *)second)->is_error - (*(ed_problem *const *)first)->is_error;
}

GPtrArray *ed_model_all_problems(const ed_model *model) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *all = ed_problems_new();
    add_unseen(all, seen, model->problems);
    for (guint i = 0; i < model->documents->len; i++) {
        add_unseen(all, seen, ((const ed_document *)model->documents->pdata[i])->problems);
    }
    add_unseen(all, seen, model->decoded);
    add_unseen(all, seen, model->overall);
    g_ptr_array_sort(all, errors_first);
    return all;
}
