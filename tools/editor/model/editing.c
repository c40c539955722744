/* Changing drafts. */
#include "authoring/names.h"
#include "authoring/rounds.h"
#include "model/former_names.h"
#include "model/history.h"

/* It stays the same tree for as long as it can, so that moving a fader does not fill in every shown definition anew. */
static json_t *outline_for(const ed_model *model, const ed_document *document) {
    ed_derived *outline = &model->profile->outline;
    json_t *profile = model->profile->draft;
    if (document == model->profile || !profile) {
        return NULL;
    }
    if (outline->draft != profile) {
        g_autoptr(json_t) tree = authoring_outline_of(profile);
        ed_tree_hold(&outline->tree, json_equal(tree, outline->tree) ? outline->tree : tree);
        ed_tree_hold(&outline->draft, profile);
    }
    return outline->tree;
}

static json_t *filled(const ed_model *model, const ed_document *document, json_t *draft, ed_derived *kept) {
    json_t *outline = outline_for(model, document);
    if (kept->draft != draft || kept->profile != outline) {
        bool is_known = document->whole.draft == draft && document->whole.profile == outline;
        json_decref(kept->tree);
        kept->tree = is_known ? json_incref(document->whole.tree)
                              : authoring_with_defaults(draft, ed_kind_name(document->kind), outline);
        ed_tree_hold(&kept->draft, draft);
        ed_tree_hold(&kept->profile, outline);
    }
    return kept->tree;
}

json_t *ed_model_whole(const ed_model *model, ed_document *document) {
    return document && document->draft ? filled(model, document, document->draft, &document->whole) : NULL;
}

static json_t *origin_of(const ed_model *model, ed_document *document, const char *gesture) {
    const ed_step *step = ed_gesture_goes_on(model, gesture) ? model->history.open : NULL;
    return filled(model, document, ed_draft_before(step, document), &document->origin);
}

json_t *ed_copy_for(const ed_model *model, ed_document *document, const char *gesture) {
    return json_deep_copy(origin_of(model, document, gesture));
}

typedef struct filling {
    const ed_document *document;
    json_t *outline, *latest;
} filling;

/* Filling in is most of what an edit of a large document costs, and the first round is often known. */
static const json_t *fill(void *user, const json_t *brief) {
    filling *work = user;
    const ed_derived *origin = &work->document->origin;
    json_decref(work->latest);
    work->latest = origin->profile == work->outline && json_equal(brief, origin->draft)
                       ? json_incref(origin->tree)
                       : authoring_with_defaults(brief, ed_kind_name(work->document->kind), work->outline);
    return work->latest;
}

/* The draft keeps the fields that the file has, and gains only those that differ from their defaults. */
static json_t *draft_for(ed_model *model, ed_document *document, json_t *whole, bool *lacks_nothing) {
    filling work = {document, outline_for(model, document), NULL};
    json_t *draft =
        authoring_shorten_in_rounds(whole, document->saved ? document->saved : document->draft, fill, &work);
    *lacks_nothing = json_equal(whole, work.latest);
    json_decref(work.latest);
    /* To name the usual bus says that it is meant, which is the cure of a warning. */
    json_t *bus = json_object_get(document->draft, "bus");
    if (json_equal(bus, json_object_get(whole, "bus")) && !json_object_get(draft, "bus")) {
        json_object_set_new(draft, "bus", json_copy(bus));
    }
    return draft;
}

void ed_commit(ed_model *model, ed_document *document, json_t *whole, const char *gesture) {
    g_autoptr(json_t) taken = whole;
    bool lacks_nothing = false;
    g_autoptr(json_t) draft = draft_for(model, document, taken, &lacks_nothing);
    if (!json_equal(draft, document->draft)) {
        g_autoptr(json_t) earlier = json_incref(document->draft);
        ed_step_edit(ed_step_for(model, gesture), document, draft);
        if (lacks_nothing && document->draft == draft) {
            ed_tree_hold(&document->whole.tree, whole);
            ed_tree_hold(&document->whole.draft, draft);
            ed_tree_hold(&document->whole.profile, outline_for(model, document));
        }
        if (document == model->profile && !gesture) {
            ed_spread_removal(model, earlier);
        }
        bool may_cure_more = model->overall->len + model->decoded->len > 0 || model->decoding;
        model->survey_due |= document == model->profile || document != model->current || may_cure_more;
        ed_content_changed(model);
    }
}

/* Of a cue's section or stinger. */
static void note_rename(ed_model *model, const json_t *before, const char *field, json_t *value) {
    const char *kind = ed_path_within(field, "sections")   ? "section"
                       : ed_path_within(field, "stingers") ? "stinger"
                                                           : NULL;
    if (kind && g_strcmp0(strchr(field, ']'), "].name") == 0 && json_is_string(value)) {
        g_autoptr(json_t) names = json_pack("{so}", ed_tree_text(before, field), json_copy(value));
        ed_note_renames(model, kind, names);
    }
}

/* A cue's names have few letters, and one that was wrong would spread to all its uses. "Boss Fight" is "boss-fight". */
static json_t *spelt_as_name(const ed_document *document, const char *field, json_t *value) {
    const char *text = ed_tree_text(value, "");
    bool is_right = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == strlen(text);
    g_autofree char *name =
        ed_document_is_cue(document) && ed_is_used_name(field) && !is_right ? authoring_slug(text) : NULL;
    return name ? json_string(name) : json_incref(value);
}

static bool refuse_name(ed_model *model, const json_t *whole, const char *field, const json_t *name) {
    const char *text = ed_tree_text(name, "");
    bool is_refused = ed_is_used_name(field) && (!*text || ed_is_taken_name(whole, field, text));
    if (is_refused) {
        ed_show_message(model, NULL, "The name stays as it was: “%s” is %s", text, *text ? "taken" : "empty");
        ed_announce(model, ED_CHANGED_DRAFT);
    }
    return is_refused;
}

static void set_field(ed_model *model, ed_document *document, const ed_action *action) {
    const char *field = action->set.field;
    const char *gesture = action->set.gesture ? field : NULL;
    if (document == model->profile && ed_spread_name(model, field, action->set.value)) {
        return;
    }
    g_autoptr(json_t) before = json_incref(origin_of(model, document, gesture));
    g_autoptr(json_t) value = spelt_as_name(document, field, action->set.value);
    if (refuse_name(model, before, field, value)) {
        return;
    }
    json_t *draft = json_deep_copy(before);
    ed_apply_set(model, draft, field, value);
    note_rename(model, before, field, value);
    ed_commit(model, document, draft, gesture);
    if (g_str_has_prefix(field, "variations[")) {
        ed_follow_cue_points(model, document, before, gesture);
    }
    if (!action->id) {
        ed_spread_field(model, field, before, gesture);
    }
}

static void append(ed_model *model, ed_document *document, const ed_action *action) {
    const char *list = action->text;
    if (ed_document_is_cue(document) && (g_str_has_suffix(list, ".layers") || ed_is_layer(list))) {
        ed_offer_stems(model, list);
        return;
    }
    g_autoptr(json_t) before = json_incref(origin_of(model, document, NULL));
    json_t *draft = json_deep_copy(before);
    ed_apply_append(model, draft, list);
    ed_commit(model, document, draft, NULL);
    ed_follow_cue_points(model, document, before, NULL);
    if (strcmp(list, "sections") == 0 || strcmp(list, "layouts") == 0) {
        ed_show_section(model, ED_MOST_SECTIONS);
    } else if (!action->id) {
        ed_spread_field(model, list, before, NULL);
    }
}

static void put(ed_model *model, ed_document *document, const char *field, const char *const *ids) {
    g_autoptr(json_t) before = json_incref(origin_of(model, document, NULL));
    json_t *draft = json_deep_copy(before);
    g_autofree char *layers = g_strdup_printf("sections[%zu].layers", model->section);
    const char *played = ed_document_is_cue(document) ? layers : document->kind == ED_SOUND ? "variations" : "source";
    ed_apply_put(model, draft, *field ? field : played, ids);
    ed_commit(model, document, draft, NULL);
    ed_follow_cue_points(model, document, before, NULL);
}

static void move_curve(ed_model *model, ed_document *document, const char *path, const char *owner) {
    json_t *draft = ed_copy_for(model, document, NULL);
    if (json_array_append(ed_tree_get(ed_tree_get(draft, owner), "curves"), ed_tree_get(draft, path)) == 0) {
        ed_tree_set(draft, path, NULL);
    }
    ed_commit(model, document, draft, NULL);
}

static void move_loop(ed_model *model, double begin, double end) {
    json_t *draft = ed_copy_for(model, model->current, "loop");
    ed_apply_loop(model, draft, begin, end);
    ed_commit(model, model->current, draft, "loop");
}

static void edit(ed_model *model, ed_document *document, const ed_action *action) {
    switch (action->type) {
    case ED_SHOW_SECTION:
        ed_show_section(model, action->index);
        break;
    case ED_SET:
        set_field(model, document, action);
        break;
    case ED_APPEND:
        append(model, document, action);
        break;
    case ED_MOVE_CURVE:
        move_curve(model, document, action->curve.path, action->curve.owner);
        break;
    case ED_PUT:
        put(model, document, action->put.field, action->put.ids);
        break;
    case ED_MOVE_LOOP:
        move_loop(model, action->loop.begin, action->loop.end);
        break;
    default:
        break;
    }
}

static void read_ahead(ed_model *model, ed_document *document) {
    if (document && document->condition == ED_UNREAD && !document->reading) {
        ed_read(model, document);
    }
}

void ed_editing_act(ed_model *model, const ed_action *action) {
    ed_document *document = action->id ? ed_model_find(model, action->id) : model->current;
    if (action->type == ED_SELECT) {
        ed_end_gesture(model);
        ed_select(model, action->list);
    } else if (action->type == ED_END_GESTURE) {
        ed_end_gesture(model);
    } else if (action->type == ED_CANCEL_GESTURE) {
        ed_cancel_gesture(model);
    } else if (action->type == ED_UNDO || action->type == ED_REDO) {
        ed_travel(model, action->type);
    } else if (action->type == ED_CURE) {
        ed_apply_cure(model, action->problem);
    } else if (action->type == ED_READ_AHEAD) {
        read_ahead(model, ed_model_find(model, action->text));
    } else if (document && document->draft) {
        edit(model, document, action);
    }
}
