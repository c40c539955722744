/* Actions take effect in the order in which they were asked for. Those that come while a rename or an edit of many is
 * under way wait here, so that quick hands lose nothing. */
#include "model/history.h"

typedef struct waiting {
    ed_action action;
    GStringChunk *texts;
    GStrv list;
    json_t *tree;
    json_t *original; /* of a whole document that it is to replace */
    ed_problem *problem;
} waiting;

static const char *keep_text(waiting *copy, const char *text) {
    return text ? g_string_chunk_insert(copy->texts, text) : NULL;
}

static const char *const *keep_list(waiting *copy, const char *const *list) {
    copy->list = g_strdupv((GStrv)list);
    return (const char *const *)copy->list;
}

static waiting *copy_of(const ed_action *action) {
    waiting *copy = g_new0(waiting, 1);
    ed_action *own = &copy->action;
    *own = *action;
    copy->texts = g_string_chunk_new(64);
    own->id = keep_text(copy, action->id);
    if (action->type == ED_SET) {
        own->set.field = keep_text(copy, action->set.field);
        own->set.value = copy->tree = json_deep_copy(action->set.value);
    } else if (action->type == ED_REPLACE) {
        own->replace.gesture = keep_text(copy, action->replace.gesture);
        own->replace.whole = copy->tree = json_deep_copy(action->replace.whole);
    } else if (action->type == ED_PUT) {
        own->put.field = keep_text(copy, action->put.field);
        own->put.ids = keep_list(copy, action->put.ids);
    } else if (action->type == ED_MOVE) {
        own->move.folder = keep_text(copy, action->move.folder);
        own->move.names = keep_list(copy, action->move.names);
    } else if (action->type == ED_CURE) {
        copy->problem = g_atomic_rc_box_acquire((void *)action->problem);
    } else if (action->type == ED_SELECT) {
        own->list = keep_list(copy, action->list);
    } else if (action->type == ED_APPEND || action->type == ED_RENAME) {
        own->text = keep_text(copy, action->text);
    }
    return copy;
}

static void free_waiting(gpointer data) {
    waiting *copy = data;
    g_string_chunk_free(copy->texts);
    g_strfreev(copy->list);
    json_decref(copy->tree);
    json_decref(copy->original);
    g_clear_pointer(&copy->problem, ed_problem_release);
    g_free(copy);
}

typedef enum turn { AT_ONCE, NOW_IN_ORDER, LATER } turn;

static turn turn_of(const ed_model *model, const ed_action *action) {
    bool is_busy = model->spread || model->reshaping;
    switch (action->type) {
    case ED_SELECT:
    case ED_END_GESTURE:
        return model->reshaping ? LATER : NOW_IN_ORDER;
    case ED_SET: /* a gesture starts its edit of many anew */
        return is_busy && !(action->set.gesture && ed_gesture_goes_on(model, action->set.field)) ? LATER : NOW_IN_ORDER;
    case ED_PUT: /* may be dropped on a row that has never been opened */
        return is_busy || (model->current && model->current->reading) ? LATER : NOW_IN_ORDER;
    case ED_REPLACE:
    case ED_CURE:
    case ED_APPEND:
    case ED_MOVE_LOOP:
    case ED_SAVE:
    case ED_REVERT:
        return is_busy ? LATER : NOW_IN_ORDER;
    case ED_UNDO:
    case ED_REDO:
    case ED_RENAME:
    case ED_MOVE:
    case ED_REMOVE:
        return is_busy || model->listing || model->saving ? LATER : NOW_IN_ORDER;
    default:
        return AT_ONCE;
    }
}

static json_t *document_of(const ed_model *model, const ed_action *action) {
    return ed_model_whole(model, ed_model_find(model, action->id));
}

static bool goes_on_from(const waiting *earlier, const ed_action *action) {
    const ed_action *own = earlier ? &earlier->action : NULL;
    return own && own->type == ED_REPLACE && own->replace.gesture && strcmp(own->id, action->id) == 0 &&
           g_strcmp0(own->replace.gesture, action->replace.gesture) == 0;
}

static void keep(ed_model *model, const ed_action *action) {
    GQueue *queue = &model->history.waiting;
    waiting *copy = copy_of(action);
    if (action->type == ED_REPLACE) {
        copy->original = json_deep_copy(document_of(model, action));
        if (goes_on_from(g_queue_peek_tail(queue), action)) {
            free_waiting(g_queue_pop_tail(queue));
        }
    }
    g_queue_push_tail(queue, copy);
}

bool ed_hold_back(ed_model *model, const ed_action *action) {
    turn own = model->folder ? turn_of(model, action) : AT_ONCE;
    bool waits = own == LATER || (own == NOW_IN_ORDER && model->history.waiting.length > 0);
    if (waits) {
        keep(model, action);
    }
    return waits;
}

/* A whole document would undo whatever has changed since it was copied. */
void ed_release_waiting(ed_model *model) {
    GQueue *queue = &model->history.waiting;
    while (queue->head && turn_of(model, &((waiting *)queue->head->data)->action) != LATER) {
        waiting *next = g_queue_pop_head(queue);
        if (next->action.type == ED_REPLACE && !json_equal(next->original, document_of(model, &next->action))) {
            ed_show_message(model, NULL, "An edit came while another was under way; please make it again");
        } else {
            ed_perform(model, &next->action);
        }
        free_waiting(next);
    }
}

void ed_forget_waiting(ed_model *model) {
    g_queue_clear_full(&model->history.waiting, free_waiting);
}
