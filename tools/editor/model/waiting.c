/* Actions take effect in the order in which they were asked for. Those that come while a rename or an edit of many is
 * under way wait here, so that quick hands lose nothing. */
#include "model/history.h"
#include "model/mixing.h"

typedef struct waiting {
    ed_action action;
    GStringChunk *texts;
    GStrv list;
    json_t *tree;
    ed_problem *problem;
} waiting;

static void keep_text(waiting *copy, const char **text) {
    *text = *text ? g_string_chunk_insert(copy->texts, *text) : NULL;
}

static void keep_list(waiting *copy, const char *const **list) {
    copy->list = g_strdupv((GStrv)*list);
    *list = (const char *const *)copy->list;
}

/* Makes all that the action points to its own. */
static void keep_arguments(waiting *copy, ed_action *own) {
    switch (own->type) {
    case ED_SET:
    case ED_SET_RULE:
        keep_text(copy, &own->set.field);
        own->set.value = copy->tree = json_deep_copy(own->set.value);
        break;
    case ED_PUT:
        keep_text(copy, &own->put.field);
        keep_list(copy, &own->put.ids);
        break;
    case ED_MOVE:
        keep_text(copy, &own->move.folder);
        keep_list(copy, &own->move.names);
        break;
    case ED_MOVE_CURVE:
        keep_text(copy, &own->curve.path);
        keep_text(copy, &own->curve.owner);
        break;
    case ED_FOLLOW_RECIPE:
        keep_text(copy, &own->recipe.name);
        keep_text(copy, &own->recipe.values);
        break;
    case ED_MIX:
    case ED_SET_PARAMETER:
        keep_text(copy, &own->setting.name);
        break;
    case ED_ADD_MARK:
        keep_text(copy, &own->mark.text);
        break;
    case ED_CURE:
        copy->problem = g_atomic_rc_box_acquire((void *)own->problem);
        break;
    case ED_SELECT:
        keep_list(copy, &own->list);
        break;
    case ED_APPEND:
    case ED_RENAME:
    case ED_ADD_SEND:
    case ED_SEND_SELECTED:
    case ED_REMOVE_SEND:
    case ED_TOGGLE_NEXT:
    case ED_SHOW_SNAPSHOT:
        keep_text(copy, &own->text);
        break;
    default:
        break;
    }
}

static waiting *copy_of(const ed_action *action) {
    waiting *copy = g_new(waiting, 1);
    *copy = (waiting){.action = *action, .texts = g_string_chunk_new(64)};
    keep_text(copy, &copy->action.id);
    keep_arguments(copy, &copy->action);
    return copy;
}

static void free_waiting(gpointer data) {
    waiting *copy = data;
    g_string_chunk_free(copy->texts);
    g_strfreev(copy->list);
    json_decref(copy->tree);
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
    case ED_SHOW_SECTION: /* these say what the edits after them are about */
    case ED_SHOW_ITEM:
    case ED_SHOW_RULE:
    case ED_SHOW_BUS:
    case ED_SHOW_SNAPSHOT:
    case ED_SET_PARAMETER:
        return NOW_IN_ORDER;
    case ED_SET: /* a gesture starts its edit of many anew */
        return is_busy && !(action->set.gesture && ed_gesture_goes_on(model, action->set.field)) ? LATER : NOW_IN_ORDER;
    case ED_PUT: /* may be dropped on a row that has never been opened */
        return is_busy || (model->current && model->current->reading) ? LATER : NOW_IN_ORDER;
    case ED_CURE:
    case ED_APPEND:
    case ED_MOVE_CURVE:
    case ED_MOVE_LOOP:
    case ED_FOLLOW_RECIPE:
    case ED_MOVE_ITEM:
    case ED_DRAG_MARK:
    case ED_ADD_MARK:
    case ED_REMOVE_MARK:
    case ED_SET_RULE:
    case ED_TOGGLE_NEXT:
    case ED_SET_PASSES:
    case ED_TOGGLE_STATE:
    case ED_SAVE:
    case ED_DROP_DRAFT:
    case ED_REVERT:
    case ED_CANCEL_GESTURE:
        return is_busy ? LATER : NOW_IN_ORDER;
    case ED_UNDO:
    case ED_REDO:
    case ED_RENAME:
    case ED_MOVE:
    case ED_REMOVE:
        return is_busy || model->listing || model->saving ? LATER : NOW_IN_ORDER;
    default:
        return !ed_is_mixing(action->type) ? AT_ONCE : is_busy ? LATER : NOW_IN_ORDER;
    }
}

/* Of a drag only the latest step counts, and taking them all in one turn would hold up the window. */
static bool outdates(const ed_action *later, const ed_action *earlier) {
    if (later->type != earlier->type || g_strcmp0(later->id, earlier->id) != 0) {
        return false;
    }
    switch (later->type) {
    case ED_SET:
    case ED_SET_RULE:
        return later->set.gesture && earlier->set.gesture && strcmp(later->set.field, earlier->set.field) == 0;
    case ED_MIX:
    case ED_SET_PARAMETER:
        return strcmp(later->setting.name, earlier->setting.name) == 0;
    case ED_MOVE_BAND:
    case ED_MOVE_LOOP:
    case ED_DRAG_MARK:
        return true; /* an ED_END_GESTURE comes between two drags */
    default:
        return false;
    }
}

/* What an action does by way of others has its place in the order. */
bool ed_hold_back(ed_model *model, const ed_action *action) {
    GQueue *queue = &model->history.waiting;
    turn own = model->folder ? turn_of(model, action) : AT_ONCE;
    if (own != LATER && (own == AT_ONCE || queue->length == 0 || model->history.depth > 0)) {
        return false;
    }
    if (queue->tail && outdates(action, &((waiting *)queue->tail->data)->action)) {
        free_waiting(g_queue_pop_tail(queue));
    }
    g_queue_push_tail(queue, copy_of(action));
    return true;
}

void ed_release_waiting(ed_model *model) {
    GQueue *queue = &model->history.waiting;
    while (queue->head && turn_of(model, &((waiting *)queue->head->data)->action) != LATER) {
        waiting *next = g_queue_pop_head(queue);
        ed_perform(model, &next->action);
        free_waiting(next);
    }
}

void ed_forget_waiting(ed_model *model) {
    g_queue_clear_full(&model->history.waiting, free_waiting);
}
