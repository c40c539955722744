#include "model/history.h"
#include "model/live.h"

enum { REST_MILLISECONDS = 120, PROGRESS_MILLISECONDS = 200 };

static gboolean show_progress(gpointer data) {
    ed_model *model = data;
    model->progress_timer = 0;
    ed_announce(model, ED_CHANGED_PROGRESS);
    return G_SOURCE_REMOVE;
}

static gboolean announce(gpointer data) {
    ed_model *model = data;
    unsigned changes = model->changes;
    model->changes = 0;
    model->announcement = 0;
    if (!model->progress_timer && ed_jobs_count(model->jobs) > 0) {
        model->progress_timer = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, model);
    }
    ed_live_follow(model, changes);
    model->listener.changed(model->listener.user, changes);
    return G_SOURCE_REMOVE;
}

void ed_announce(ed_model *model, unsigned changes) {
    model->changes |= changes;
    if (!model->announcement) {
        model->announcement = g_idle_add_full(G_PRIORITY_DEFAULT, announce, model, NULL);
    }
}

void ed_show_message(ed_model *model, const char *failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid_message = g_utf8_make_valid(message, -1);
    g_autofree char *valid_failure = failure ? g_utf8_make_valid(failure, -1) : NULL;
    model->listener.told(model->listener.user, valid_message, valid_failure);
}

void ed_ask(ed_model *model, ed_question question, const char *detail) {
    g_free(model->question_detail);
    model->question_detail = detail ? g_utf8_make_valid(detail, -1) : NULL;
    model->question = question;
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_catch_up(ed_model *model) {
    if (!model->rest_timer) {
        return;
    }
    g_clear_handle_id(&model->rest_timer, g_source_remove);
    ed_write_journal(model);
    ed_check_current(model);
    ed_compare_selection(model);
    ed_audition_prepare(model);
    if (model->survey_due) {
        ed_survey(model);
    }
}

static gboolean rest(gpointer model) {
    ed_catch_up(model);
    return G_SOURCE_REMOVE;
}

void ed_schedule_catch_up(ed_model *model) {
    ed_job_drop(&model->check);
    g_clear_handle_id(&model->rest_timer, g_source_remove);
    model->rest_timer = g_timeout_add(REST_MILLISECONDS, rest, model);
}

void ed_content_changed(ed_model *model) {
    model->audition.outdated = true;
    ed_audition_prepare_now(model);
    ed_controls_follow_layers(model);
    ed_keep_section_in_range(model);
    ed_schedule_catch_up(model);
    ed_analyse_shown(model);
    ed_announce(model, ED_CHANGED_DRAFT);
}

json_t *ed_collect_drafts(const ed_model *model) {
    json_t *drafts = json_object();
    for (guint i = 0; i < model->documents->len; i++) {
        const ed_document *document = model->documents->pdata[i];
        if (ed_document_is_dirty(document)) {
            json_object_set(drafts, document->path, document->draft);
        }
    }
    return drafts;
}

static void go_on(ed_model *model) {
    ed_hand_over_imported(model);
    ed_release_waiting(model);
    ed_continue_intent(model);
}

ed_model *ed_model_new(const segue_output *output, ed_listener listener) {
    ed_model *model = g_new0(ed_model, 1);
    model->listener = listener;
    model->output = output;
    model->jobs = ed_jobs_new(model, go_on);
    model->settings = ed_load_settings();
    model->documents = g_ptr_array_new_with_free_func(ed_document_free);
    model->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    model->selection = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    model->chosen = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    model->mixed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    model->stems = g_array_new(FALSE, FALSE, sizeof(ed_stem));
    model->problems = ed_problems_new();
    model->overall = ed_problems_new();
    model->decoded = ed_problems_new();
    model->analysed = g_ptr_array_new_with_free_func(g_free);
    model->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    model->touched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    model->game.output = g_string_new(NULL);
    model->live = ed_live_new();
    return model;
}

void ed_model_free(ed_model *model) {
    g_clear_handle_id(&model->announcement, g_source_remove);
    g_clear_handle_id(&model->progress_timer, g_source_remove);
    ed_jobs_free(model->jobs);
    g_key_file_unref(model->settings);
    g_ptr_array_unref(model->documents);
    g_hash_table_unref(model->by_id);
    g_ptr_array_unref(model->selection);
    g_ptr_array_unref(model->chosen);
    g_hash_table_unref(model->mixed);
    g_array_unref(model->stems);
    g_ptr_array_unref(model->problems);
    g_ptr_array_unref(model->overall);
    g_ptr_array_unref(model->decoded);
    g_ptr_array_unref(model->analysed);
    g_hash_table_unref(model->monitors);
    g_hash_table_unref(model->touched);
    g_string_free(model->game.output, TRUE);
    ed_live_free(model->live);
    g_free(model->question_detail);
    g_free(model->intent.text);
    g_free(model);
}

void ed_perform(ed_model *model, const ed_action *action) {
    model->history.act += model->history.depth++ == 0;
    ed_session_act(model, action);
    if (model->folder) {
        ed_editing_act(model, action);
        ed_library_act(model, action);
        ed_audition_act(model, action);
        ed_live_act(model, action);
    }
    model->history.act += --model->history.depth == 0;
}

void ed_model_act(ed_model *model, const ed_action *action) {
    if (!ed_hold_back(model, action)) {
        ed_perform(model, action);
    }
}

ed_document *ed_model_find(const ed_model *model, const char *id) {
    return id ? g_hash_table_lookup(model->by_id, id) : NULL;
}

ed_document *ed_model_find_path(const ed_model *model, const char *path) {
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (strcmp(document->path, path) == 0) {
            return document;
        }
    }
    return NULL;
}

guint ed_model_count_dirty(const ed_model *model) {
    guint count = 0;
    for (guint i = 0; i < model->documents->len; i++) {
        count += ed_document_is_dirty(model->documents->pdata[i]);
    }
    return count;
}

guint ed_model_count_selected(const ed_model *model, ed_kind kind) {
    guint count = 0;
    for (guint i = 0; i < model->selection->len; i++) {
        count += ed_model_find(model, model->selection->pdata[i])->kind == kind;
    }
    return count;
}

bool ed_model_is_idle(const ed_model *model) {
    return ed_jobs_count(model->jobs) == 0 && !model->announcement && !model->rest_timer && !model->watch_timer &&
           model->audition.closing == 0;
}

static bool holds_all(const char *id, GStrv words) {
    while (*words && strstr(id, *words)) {
        words++;
    }
    return !*words;
}

GPtrArray *ed_model_search(const ed_model *model, unsigned kinds, const char *search) {
    g_autofree char *lower = g_ascii_strdown(search, -1);
    g_auto(GStrv) words = g_strsplit(lower, " ", -1);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (kinds >> document->kind & 1U && holds_all(document == model->profile ? "profile" : document->id, words)) {
            g_ptr_array_add(found, document);
        }
    }
    return found;
}
