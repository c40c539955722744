#include "model/task.h"

#include "authoring/midi.h"

/* Of each list: some hundreds of files, and as much as a label lays out in a moment. */
enum { MOST_BYTES = 32000 };

/* Of how files were read, which validation will not repeat among a document's problems. */
static bool is_said_only_once(const char *code) {
    static const char *const codes[] = {
        "name-clash", "loop-altered", "another-take", "part-bar", "loud-tail", "short-first-bar", NULL};
    return g_strv_contains(codes, code) || g_str_has_prefix(code, "marker-") || g_str_has_prefix(code, "map-");
}

void *ed_task_new(ed_model *model, const ed_job_type *type) {
    if (model->task) {
        ed_show_message(model, NULL, "Still busy: wait for that to end, or cancel it");
        return NULL;
    }
    ed_task *task = ed_job_new(type, model->folder);
    task->errors = g_string_new(NULL);
    task->warnings = g_string_new(NULL);
    return task;
}

void ed_task_start(ed_model *model, ed_task *task, const char *name) {
    model->task_name = name;
    model->task = ed_job_start(model->jobs, &task->job);
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_task_clear(ed_task *task) {
    g_string_free(task->errors, TRUE);
    g_string_free(task->warnings, TRUE);
    g_clear_error(&task->error);
}

static void note_problem(void *user, const segue_diagnostic *diagnostic) {
    ed_task *task = user;
    GString *list = diagnostic->is_error ? task->errors : task->warnings;
    bool is_skipped = g_str_has_prefix(diagnostic->message, "skipped");
    bool is_shown = diagnostic->is_error || is_skipped || is_said_only_once(diagnostic->code);
    task->skipped += is_skipped;
    if (is_shown && list->len < MOST_BYTES) {
        bool is_tempo_map = is_skipped && authoring_is_midi(diagnostic->file);
        g_autofree char *line = g_strdup_printf("\n\n%s: %s%s", diagnostic->file, diagnostic->message,
                                                is_tempo_map ? "; New Cue reads it where it lies" : "");
        g_autofree char *valid = g_utf8_make_valid(line, -1);
        g_string_append(list, valid);
        g_string_append(list, list->len < MOST_BYTES ? "" : "\n\nAny further ones are not listed.");
    }
}

authoring_job ed_task_watch(ed_task *task) {
    return (authoring_job){
        .cancellable = task->job.cancel, .progress = ed_job_advance, .report = note_problem, .user = task};
}

char *ed_task_failure(const ed_task *task) {
    g_autofree char *summary = g_utf8_make_valid(task->error->message, -1);
    return g_strconcat(summary, task->errors->str, NULL);
}

bool ed_task_end(ed_model *model, const ed_task *task, const char *heading) {
    model->task = NULL;
    ed_announce(model, ED_CHANGED_SESSION);
    if (g_error_matches(task->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ed_show_message(model, NULL, "Cancelled: nothing was changed");
    } else if (task->error && heading) {
        g_autofree char *failure = ed_task_failure(task);
        ed_show_message(model, failure, "%s", heading);
    }
    return !task->error;
}
