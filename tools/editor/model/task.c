#include "model/task.h"

enum { MOST_ERROR_BYTES = 4000 };

void *ed_task_new(ed_model *model, const ed_job_type *type) {
    if (model->task) {
        ed_tell(model, NULL, "Still busy: wait for that to end, or cancel it");
        return NULL;
    }
    ed_task *task = ed_job_new(type, model->folder);
    task->errors = g_string_new(NULL);
    return task;
}

void ed_task_start(ed_model *model, ed_task *task, const char *name) {
    model->task_name = name;
    model->task = ed_job_start(model->jobs, &task->job);
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_task_clear(ed_task *task) {
    g_string_free(task->errors, TRUE);
    g_clear_error(&task->error);
}

static void note_error(void *user, const segue_diagnostic *diagnostic) {
    GString *errors = ((ed_task *)user)->errors;
    if (diagnostic->is_error && errors->len < MOST_ERROR_BYTES) {
        g_string_append_printf(errors, "\n\n%s: %s", diagnostic->file, diagnostic->message);
    }
}

authoring_job ed_task_watch(ed_task *task) {
    return (authoring_job){
        .cancellable = task->job.cancel, .progress = ed_job_advance, .report = note_error, .user = task};
}

char *ed_task_failure(const ed_task *task) {
    return g_strconcat(task->error->message, task->errors->str, NULL);
}

bool ed_task_end(ed_model *model, const ed_task *task, const char *heading) {
    model->task = NULL;
    ed_announce(model, ED_CHANGED_SESSION);
    if (g_error_matches(task->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ed_tell(model, NULL, "Cancelled: nothing was changed");
    } else if (task->error && heading) {
        g_autofree char *failure = ed_task_failure(task);
        ed_tell(model, failure, "%s", heading);
    }
    return !task->error;
}
