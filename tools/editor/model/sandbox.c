/* The sandbox's list: what is in it, and which of that is to sound. */
#include "model/desk.h"
#include "model/parts.h"

json_t *ed_sandbox_rows(const ed_model *model) {
    return model->desk.sandbox;
}

bool ed_sandbox_is_playing(const ed_model *model) {
    return ed_tree_count(model->desk.scene, "sandbox") > 0;
}

static json_t *row_of(const ed_model *model, const char *id) {
    return json_array_get(model->desk.sandbox, (size_t)ed_tree_find(model->desk.sandbox, "id", id));
}

static bool is_true(const json_t *row, const char *key) {
    return json_is_true(ed_tree_get(row, key));
}

/* There is one music player, so one piece takes over from another. */
static void keep_one_music(const json_t *rows, const json_t *kept) {
    for (size_t i = 0; kept && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (row != kept && is_true(row, "music")) {
            json_object_set_new(row, "playing", json_false());
        }
    }
}

/* Gives the row if it is music that now plays, and otherwise `music`. */
static json_t *set_playing(json_t *row, bool playing, json_t *music) {
    json_object_set_new(row, "playing", json_boolean(playing));
    return playing && is_true(row, "music") ? row : music;
}

static void add_rows(ed_model *model, const char *const *ids) {
    json_t *rows = model->desk.sandbox = model->desk.sandbox ? model->desk.sandbox : json_array();
    g_autoptr(json_t) by_id = json_object();
    json_t *music = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_object_set(by_id, ed_tree_text(json_array_get(rows, i), "id"), json_array_get(rows, i));
    }
    for (; ids && *ids; ids++) {
        const ed_document *document = ed_model_find(model, *ids);
        if (!document || (document->kind != ED_SOUND && document->kind != ED_MUSIC)) {
            continue;
        }
        if (!json_object_get(by_id, *ids)) {
            json_object_set_new(by_id, *ids, json_pack("{ss sb}", "id", *ids, "music", document->kind == ED_MUSIC));
            json_array_append(rows, json_object_get(by_id, *ids));
        }
        music = set_playing(json_object_get(by_id, *ids), true, music);
    }
    keep_one_music(rows, music);
}

/* Backwards, so that of several pieces of music the first is heard. */
static void set_all_playing(ed_model *model, bool playing) {
    json_t *music = NULL;
    for (size_t i = json_array_size(model->desk.sandbox); i-- > 0;) {
        music = set_playing(json_array_get(model->desk.sandbox, i), playing, music);
    }
    keep_one_music(model->desk.sandbox, music);
}

void ed_sandbox_stop(ed_model *model) {
    if (ed_sandbox_is_playing(model)) {
        set_all_playing(model, false);
        ed_desk_publish(model);
    }
}

static void toggle(ed_model *model, const char *id) {
    if (id) {
        json_t *row = row_of(model, id);
        keep_one_music(model->desk.sandbox, set_playing(row, !is_true(row, "playing"), NULL));
    } else {
        set_all_playing(model, !ed_sandbox_is_playing(model));
    }
}

void ed_sandbox_act(ed_model *model, const ed_action *action) {
    switch (action->type) {
    case ED_ADD_TO_SANDBOX:
        add_rows(model, action->list);
        break;
    case ED_REMOVE_FROM_SANDBOX:
        json_array_remove(model->desk.sandbox, (size_t)ed_tree_find(model->desk.sandbox, "id", action->text));
        break;
    case ED_TOGGLE_SANDBOX:
        toggle(model, action->text);
        break;
    case ED_DIRECT_SANDBOX:
        json_object_set_new(row_of(model, action->id), action->set.field, json_deep_copy(action->set.value));
        break;
    default:
        return;
    }
    ed_desk_publish(model);
    ed_announce(model, ED_CHANGED_CONTROLS);
    if (ed_sandbox_is_playing(model)) {
        ed_audition_wake(model);
    }
}
