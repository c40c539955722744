#include "model/history.h"

#include "authoring/tree_merge.h"

enum { MOST_STEPS = 500 };

typedef struct edit {
    json_t *before, *after;
} edit;

static void free_edit(gpointer data) {
    edit *own = data;
    json_decref(own->before);
    json_decref(own->after);
    g_free(own);
}

ed_step *ed_step_new(const ed_model *model, char *title) {
    ed_step *step = g_new0(ed_step, 1);
    step->title = title;
    step->chosen = g_strdupv((GStrv)model->chosen->pdata);
    step->edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_edit);
    step->documents = g_ptr_array_new_with_free_func(ed_document_free);
    return step;
}

void ed_step_free(gpointer step) {
    ed_step *own = step;
    g_free(own->title);
    g_strfreev(own->chosen);
    g_hash_table_unref(own->edits);
    g_free(own->gesture);
    json_decref(own->ids);
    authoring_record_free(own->record);
    g_ptr_array_unref(own->documents);
    json_decref(own->origins);
    g_free(own);
}

authoring_record *ed_record_new(void) {
    g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "segue", "replaced", NULL);
    return authoring_record_new(store);
}

void ed_add_step(ed_model *model, ed_step *step) {
    ed_history *history = &model->history;
    history->open = NULL;
    g_queue_clear_full(&history->redo, ed_step_free);
    g_queue_push_tail(&history->undo, step);
    while (history->undo.length > MOST_STEPS && !model->spread) {
        ed_step_free(g_queue_pop_head(&history->undo));
    }
    ed_announce(model, ED_CHANGED_SESSION);
}

void ed_forget_history(ed_model *model) {
    model->history.open = NULL;
    g_queue_clear_full(&model->history.undo, ed_step_free);
    g_queue_clear_full(&model->history.redo, ed_step_free);
}

bool ed_gesture_goes_on(const ed_model *model, const char *gesture) {
    return gesture && model->history.open && g_strcmp0(gesture, model->history.open->gesture) == 0;
}

void ed_end_gesture(ed_model *model) {
    model->history.open = NULL;
}

ed_step *ed_step_for(ed_model *model, const char *gesture) {
    ed_history *history = &model->history;
    if (!ed_gesture_goes_on(model, gesture) && !(history->open && history->open->act == history->act)) {
        ed_step *step = ed_step_new(model, NULL);
        step->gesture = g_strdup(gesture);
        ed_add_step(model, step);
        history->open = step;
    }
    history->open->act = history->act;
    return history->open;
}

json_t *ed_draft_before(const ed_step *step, const ed_document *document) {
    const edit *earlier = step ? g_hash_table_lookup(step->edits, document->id) : NULL;
    return earlier ? earlier->before : document->draft;
}

void ed_step_edit(ed_step *step, ed_document *document, json_t *draft) {
    edit change = {json_incref(ed_draft_before(step, document)), json_incref(draft)};
    g_hash_table_insert(step->edits, g_strdup(document->id), g_memdup2(&change, sizeof change));
    ed_document_set_draft(document, draft);
    if (json_equal(change.before, change.after)) {
        g_hash_table_remove(step->edits, document->id);
    }
}

static bool is_empty(const ed_step *step) {
    return g_hash_table_size(step->edits) == 0 && !step->ids && !step->record;
}

static const char *title_of(ed_step *step) {
    static char words[320];
    GHashTableIter each;
    gpointer id = NULL;
    g_hash_table_iter_init(&each, step->edits);
    if (g_hash_table_size(step->edits) == 1 && g_hash_table_iter_next(&each, &id, NULL)) {
        g_snprintf(words, sizeof words, "the edit of %s", (const char *)id);
    } else {
        g_snprintf(words, sizeof words, "the edit of %u resources", g_hash_table_size(step->edits));
    }
    return step->title ? step->title : words;
}

const char *ed_model_next_step(const ed_model *model, ed_action_type direction) {
    const GList *link = direction == ED_UNDO ? model->history.undo.tail : model->history.redo.tail;
    while (link && is_empty(link->data)) {
        link = link->prev;
    }
    return link ? title_of(link->data) : NULL;
}

/* What another program has changed in the document since stays as it is. */
json_t *ed_step_reversed(const ed_step *step, const char *id, json_t *tree) {
    const edit *change = g_hash_table_lookup(step->edits, id);
    return change && tree ? authoring_merge_trees(change->after, tree, change->before) : NULL;
}

/* The other edits of a step follow from the profile's, as a renamed bus's sounds do, and so stay when that does. */
static bool is_profile_stuck(const ed_model *model, const ed_step *step) {
    g_autoptr(json_t) draft = ed_step_reversed(step, ED_PROFILE_ID, model->profile->draft);
    return !draft && model->profile->draft && g_hash_table_contains(step->edits, ED_PROFILE_ID);
}

bool ed_reverse_edits(ed_model *model, const ed_step *step) {
    bool is_stuck = is_profile_stuck(model, step);
    const char *staying = is_stuck ? ED_PROFILE_ID : NULL;
    unsigned others = 0;
    GHashTableIter each;
    gpointer id = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&each, step->edits);
    while (g_hash_table_iter_next(&each, &id, &value)) {
        ed_document *document = is_stuck ? NULL : ed_model_find(model, id);
        edit *change = value;
        g_autoptr(json_t) draft = document ? ed_step_reversed(step, id, document->draft) : NULL;
        if (draft) {
            ed_document_set_draft(document, draft);
        } else if (document && document->draft) {
            others += staying != NULL;
            staying = document->id;
        }
        *change = (edit){change->after, change->before};
    }
    if (staying) {
        g_autofree char *more = others ? g_strdup_printf("; so do %u more", others) : g_strdup("");
        ed_show_message(model, NULL, "%s stays as it is, since another program has changed the same%s", staying, more);
    }
    model->survey_due = true;
    ed_content_changed(model);
    return !staying;
}

/* The user is taken to where the edits were made, unless they can be seen from here. */
static bool reverse_and_show(ed_model *model, const ed_step *step) {
    bool is_whole = ed_reverse_edits(model, step);
    g_autoptr(GPtrArray) edited = ed_documents_named(model, (const char *const *)step->chosen);
    bool is_shown = model->current && g_hash_table_contains(step->edits, model->current->id);
    if (!is_shown && edited->len > 0 && g_hash_table_contains(step->edits, ((ed_document *)edited->pdata[0])->id)) {
        ed_select(model, (const char *const *)step->chosen);
    }
    return is_whole;
}

void ed_cancel_gesture(ed_model *model) {
    ed_step *step = model->history.open;
    if (step && step->gesture) {
        ed_end_gesture(model);
        g_queue_remove(&model->history.undo, step);
        reverse_and_show(model, step);
        ed_step_free(step);
        ed_announce(model, ED_CHANGED_SESSION);
    }
}

void ed_travel(ed_model *model, ed_action_type direction) {
    ed_history *history = &model->history;
    GQueue *from = direction == ED_UNDO ? &history->undo : &history->redo;
    ed_end_gesture(model);
    while (from->tail && is_empty(from->tail->data)) {
        ed_step_free(g_queue_pop_tail(from));
    }
    ed_step *step = g_queue_pop_tail(from);
    if (step && (step->ids || step->record)) {
        ed_reshape(model, step, direction);
    } else if (step) {
        if (reverse_and_show(model, step) && step->title) {
            ed_show_message(model, NULL, "%s %s", direction == ED_UNDO ? "Undid" : "Redid", step->title);
        }
        g_queue_push_tail(direction == ED_UNDO ? &history->redo : &history->undo, step);
    }
    ed_announce(model, ED_CHANGED_SESSION);
}
