/* Reading a document, and what follows when its file is no longer the one that was read. */
#include "authoring/tree_merge.h"
#include "model/history.h"

/* Who has changed the file. The editor's own change joins the draft, unless that has been given the like already. */
typedef enum author { ANYONE, EDITOR, EDITOR_IN_DRAFT_TOO } author;

typedef struct reading {
    ed_job job;
    ed_document *document; /* the window's thread's; freeing it drops the job */
    ed_kind kind;
    char *path;
    bool reverting;
    author changed_by;
    bool gone;
    char *digest;
    json_t *tree;
    segue_audio_info audio;
    char *failure;
} reading;

static void probe_source(reading *work) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_error error = SEGUE_INIT(segue_error);
    segue_folder_files(work->job.folder, &files);
    work->audio = SEGUE_INIT(segue_audio_info);
    if (segue_probe_audio(&files, work->path, &work->audio, &error) != SEGUE_OK) {
        work->failure = g_utf8_make_valid(error.message, -1);
    }
}

static void run_reading(ed_job *job) {
    reading *work = (reading *)job;
    if (work->kind == ED_SOURCE) {
        probe_source(work);
        return;
    }
    g_autoptr(GError) error = NULL;
    work->tree =
        ed_tree_adopt(authoring_read(job->folder, ed_kind_name(work->kind), work->path, &work->digest, &error));
    if (!work->tree) {
        g_autofree char *path = g_build_filename(job->folder, work->path, NULL);
        work->gone = !g_file_test(path, G_FILE_TEST_EXISTS);
        work->failure = g_utf8_make_valid(error ? error->message : "The file holds no definition.", -1);
    }
}

static ed_condition condition_of(const reading *work) {
    if (work->failure) {
        return ED_UNREADABLE;
    }
    return ed_is_known_version(work->kind, work->tree) ? ED_READ : ED_UNKNOWN_VERSION;
}

static void adopt(ed_model *model, ed_document *document, const reading *work) {
    document->condition = condition_of(work);
    json_t *tree = document->condition == ED_READ ? work->tree : NULL;
    ed_set_text(&document->failure, work->failure);
    document->audio = work->audio;
    if (work->reverting && tree) {
        ed_step_edit(ed_step_for(model, NULL), document, tree);
        ed_end_gesture(model);
    }
    ed_document_set_draft(document, tree);
    ed_document_set_saved(document, tree, work->digest);
}

/* The draft is now the only copy of itself, so it counts as unsaved even if it was never edited. */
static void note_conflict(ed_document *document, const reading *work) {
    ed_conflict changed = condition_of(work) == ED_UNKNOWN_VERSION ? ED_FILE_NEWER : ED_FILE_CHANGED;
    document->conflict = work->gone ? ED_FILE_GONE : changed;
    ed_set_text(&document->conflict_digest, work->digest);
    ed_tree_hold(&document->unedited, document->saved ? document->saved : document->unedited);
    ed_tree_hold(&document->saved, NULL);
}

static bool join_own_change(ed_document *document, const reading *work) {
    bool can_join = work->changed_by != ANYONE && document->saved && condition_of(work) == ED_READ;
    g_autoptr(json_t) joined = can_join ? authoring_merge_trees(document->saved, document->draft, work->tree) : NULL;
    if (joined) {
        ed_document_set_draft(document, joined);
    }
    return joined || (can_join && work->changed_by == EDITOR_IN_DRAFT_TOO);
}

static void finish_reading(ed_job *job, ed_model *model) {
    reading *work = (reading *)job;
    ed_document *document = work->document;
    document->reading = NULL;
    bool same = document->draft && work->tree && g_strcmp0(work->digest, document->digest) == 0;
    if (same && document->saved && !work->reverting) {
        return;
    }
    bool keeps_draft = ed_document_is_edited(document) && !work->reverting && !json_equal(work->tree, document->draft);
    if (keeps_draft && (same || join_own_change(document, work))) {
        ed_document_set_saved(document, work->tree, work->digest);
    } else if (keeps_draft || (document->draft && work->failure)) {
        note_conflict(document, work);
    } else {
        adopt(model, document, work);
    }
    if (work->reverting && work->failure) {
        ed_show_message(model, work->failure, "%s cannot be reloaded, so your draft is kept", document->id);
    }
    if (document->kind == ED_SOURCE) {
        ed_analyse_shown(model);
        ed_announce(model, ED_CHANGED_PEAKS | ED_CHANGED_DRAFT);
    } else {
        ed_content_changed(model);
    }
}

static void clear_reading(ed_job *job) {
    reading *work = (reading *)job;
    g_free(work->path);
    g_free(work->digest);
    g_free(work->failure);
    json_decref(work->tree);
}

static const ed_job_type READING = {sizeof(reading), ED_LANE_FILES, run_reading, finish_reading, clear_reading, false};

static void start(ed_model *model, ed_document *document, bool reverting, author changed_by) {
    const reading *earlier = (reading *)document->reading;
    reading *work = ed_job_new(&READING, model->folder);
    work->document = document;
    work->kind = document->kind;
    work->path = g_strdup(document->path);
    work->reverting = reverting || (earlier && earlier->reverting);
    work->changed_by = changed_by == ANYONE && earlier ? earlier->changed_by : changed_by;
    ed_watch(model, document->path);
    ed_job_drop(&document->reading);
    document->reading = ed_job_start(model->jobs, &work->job);
}

void ed_read(ed_model *model, ed_document *document) {
    ed_forget_audio(document);
    start(model, document, false, ANYONE);
}

void ed_read_own_change(ed_model *model, ed_document *document, bool is_in_draft) {
    ed_forget_audio(document);
    start(model, document, false, is_in_draft ? EDITOR_IN_DRAFT_TOO : EDITOR);
}

void ed_take_file(ed_model *model, ed_document *document, json_t *tree, const char *digest) {
    document->condition = ED_READ;
    ed_document_set_draft(document, tree);
    ed_document_set_saved(document, tree, digest);
    ed_watch(model, document->path);
}

void ed_discard(ed_model *model, ed_document *document) {
    if (document->saved && document->listed) {
        ed_step_edit(ed_step_for(model, NULL), document, document->saved);
    }
    ed_document_set_draft(document, document->saved);
    document->recovered = false;
    document->conflict = ED_NO_CONFLICT;
    if (!document->draft) {
        document->condition = ED_UNREAD;
    }
}

/* Where the file has moved away from a draft, only reading it again tells what was saved. */
static void revert(ed_model *model, ed_document *document) {
    if (ed_document_is_dirty(document) && document->saved && document->listed) {
        ed_discard(model, document);
    } else if (ed_document_is_dirty(document)) {
        start(model, document, true, ANYONE);
    }
}

void ed_drop_draft(ed_model *model, ed_document *document) {
    if (document && !document->listed) {
        ed_discard(model, document);
        ed_refresh_catalog(model, NULL);
    } else if (document) {
        revert(model, document);
        model->survey_due = true;
        ed_content_changed(model);
    }
}

void ed_revert_selection(ed_model *model) {
    for (guint i = 0; i < model->selection->len; i++) {
        revert(model, ed_model_find(model, model->selection->pdata[i]));
    }
    model->survey_due = true;
    ed_content_changed(model);
}
