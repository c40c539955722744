#include "model/document.h"

static const char *const KIND_NAMES[ED_KIND_COUNT] = {"audio-source", "sound", "music", "track-table", "profile"};

const char *ed_kind_name(ed_kind kind) {
    return KIND_NAMES[kind];
}

ed_kind ed_kind_named(const char *name) {
    for (int kind = 0; kind < ED_KIND_COUNT; kind++) {
        if (strcmp(KIND_NAMES[kind], name) == 0) {
            return (ed_kind)kind;
        }
    }
    return ED_PROFILE;
}

bool ed_is_known_version(ed_kind kind, const json_t *tree) {
    double version = ed_tree_number(tree, "version");
    return kind == ED_SOURCE || version == 1 || (version == 2 && kind == ED_MUSIC);
}

void ed_set_text(char **slot, const char *text) {
    char *copy = g_strdup(text);
    g_free(*slot);
    *slot = copy;
}

ed_document *ed_document_new(const char *id, ed_kind kind, const char *path) {
    ed_document *document = g_new0(ed_document, 1);
    document->id = g_strdup(id);
    document->kind = kind;
    document->path = g_strdup(path);
    return document;
}

static void clear_derived(ed_derived *derived) {
    json_decref(derived->tree);
    json_decref(derived->draft);
    json_decref(derived->profile);
}

void ed_document_free(gpointer document) {
    ed_document *own = document;
    ed_job_drop(&own->reading);
    ed_job_drop(&own->analysis);
    ed_document_set_problems(own, NULL);
    json_decref(own->saved);
    json_decref(own->draft);
    json_decref(own->unedited);
    clear_derived(&own->whole);
    clear_derived(&own->origin);
    clear_derived(&own->outline);
    void *blocks[] = {own->id, own->path, own->failure, own->digest, own->conflict_digest, own->peaks, own};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        g_free(blocks[i]);
    }
}

bool ed_document_is_dirty(const ed_document *document) {
    return document->draft != document->saved;
}

bool ed_document_is_edited(const ed_document *document) {
    return ed_document_is_dirty(document) && document->draft != document->unedited;
}

bool ed_document_is_invalid(const ed_document *document) {
    return document->condition == ED_UNREADABLE || document->condition == ED_UNKNOWN_VERSION ||
           ed_problems_error(document->problems);
}

bool ed_document_is_missing(const ed_document *document) {
    const ed_problem *error = ed_problems_error(document->problems);
    return error && strcmp(error->code, "missing-file") == 0 && !document->draft;
}

bool ed_document_is_cue(const ed_document *document) {
    return document && document->kind == ED_MUSIC && ed_tree_number(document->draft, "version") == 2;
}

void ed_document_set_draft(ed_document *document, json_t *draft) {
    ed_tree_hold(&document->draft, json_equal(draft, document->saved) ? document->saved : draft);
}

void ed_document_set_saved(ed_document *document, json_t *tree, const char *digest) {
    ed_tree_hold(&document->saved, tree);
    ed_tree_hold(&document->unedited, NULL);
    ed_set_text(&document->digest, digest);
    document->conflict = ED_NO_CONFLICT;
    ed_document_set_draft(document, document->draft);
    document->recovered &= ed_document_is_dirty(document);
}

void ed_document_set_problems(ed_document *document, GPtrArray *problems) {
    if (document->problems) {
        g_ptr_array_unref(document->problems);
    }
    document->problems = problems;
}

ed_problem *ed_problem_new(const segue_diagnostic *diagnostic) {
    ed_problem *problem = g_atomic_rc_box_new(ed_problem);
    *problem = (ed_problem){.is_error = diagnostic->is_error,
                            .code = g_strdup(diagnostic->code),
                            .file = g_utf8_make_valid(diagnostic->file, -1),
                            .field = g_utf8_make_valid(diagnostic->field, -1),
                            .message = g_utf8_make_valid(diagnostic->message, -1),
                            .suggestion = g_strdup(diagnostic->suggestion)};
    return problem;
}

static void clear_problem(gpointer data) {
    ed_problem *problem = data;
    g_free(problem->code);
    g_free(problem->file);
    g_free(problem->field);
    g_free(problem->message);
    g_free(problem->suggestion);
}

void ed_problem_release(gpointer problem) {
    g_atomic_rc_box_release_full(problem, clear_problem);
}

GPtrArray *ed_problems_new(void) {
    return g_ptr_array_new_with_free_func(ed_problem_release);
}

/* One cure serves all the stereo sources of a point. */
char *ed_problem_key(const ed_problem *problem) {
    const char *field = strcmp(problem->code, "stereo-point") == 0 ? "" : problem->field;
    return g_strjoin("\n", problem->file, field, problem->code, NULL);
}

const ed_problem *ed_problems_error(const GPtrArray *problems) {
    for (guint i = 0; problems && i < problems->len; i++) {
        const ed_problem *problem = problems->pdata[i];
        if (problem->is_error) {
            return problem;
        }
    }
    return NULL;
}
