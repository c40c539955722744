/* The item that each kind of list gains, chosen so that the draft stays valid. Its other fields take their defaults. */
#include "model/parts.h"
#include "model/timeline.h"

enum { MOST_NAME_BYTES = 32 };

static json_t *unused_name(const json_t *list, const char *stem) {
    for (size_t number = json_array_size(list) + 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s-%zu", stem, number);
        if (ed_tree_find(list, "name", name) < 0) {
            return json_string(name);
        }
    }
}

static bool is_used(const json_t *list, const char *id) {
    return ed_tree_find(list, "source", id) >= 0 || ed_tree_find(list, "sound", id) >= 0;
}

/* Sounds are only ever picked as stingers, which must end. */
static bool is_known_to_loop(const ed_document *document) {
    return json_is_true(ed_tree_get(document->draft, "loop.enabled"));
}

/* The next resource after `last` that the list lacks: related files tend to be neighbours in the catalog. */
static const char *next_resource(const ed_model *model, ed_kind kind, const json_t *list, const char *last) {
    g_autoptr(GPtrArray) all = ed_model_search(model, 1U << kind, "");
    guint start = 0;
    g_ptr_array_find(all, ed_model_find(model, last), &start);
    for (guint i = 0; i < all->len; i++) {
        const ed_document *candidate = all->pdata[(start + i) % all->len];
        if (!is_used(list, candidate->id) && !is_known_to_loop(candidate)) {
            return candidate->id;
        }
    }
    return "";
}

/* A layer or a stinger, named after what it plays where that name is free. */
static json_t *new_player(const json_t *list, const char *noun, const char *key, const char *id) {
    g_autofree char *name = g_path_get_basename(id);
    bool is_free = ed_tree_find(list, "name", name) < 0 && strlen(name) <= MOST_NAME_BYTES;
    return json_pack("{so ss}", "name", is_free ? json_string(name) : unused_name(list, noun), key, id);
}

/* The general rule first; after that, one into the first section that has none of its own. */
static json_t *new_transition(const json_t *draft, const json_t *rules) {
    const json_t *sections = ed_tree_get(draft, "sections");
    for (size_t i = 0; json_array_size(rules) > 0 && i < json_array_size(sections); i++) {
        const char *name = ed_tree_text(json_array_get(sections, i), "name");
        if (ed_tree_find(rules, "to", name) < 0) {
            return json_pack("{ss}", "to", name);
        }
    }
    return json_object();
}

static json_t *copy_shown(const ed_model *model, const json_t *list, const char *stem) {
    json_t *copy = json_array_size(list) > 0 ? json_deep_copy(json_array_get(list, model->section)) : json_object();
    json_object_set_new(copy, "name", unused_name(list, stem));
    return copy;
}

/* A section that no state or rule leads to could never be heard. */
static json_t *new_section(const ed_model *model, json_t *draft, const json_t *list) {
    json_t *section = copy_shown(model, list, "section");
    json_t *states = ed_tree_get(draft, "states");
    json_array_append_new(
        states, json_pack("{so ss}", "name", unused_name(states, "state"), "section", ed_tree_text(section, "name")));
    if (ed_tree_count(draft, "transitions") == 0) {
        ed_tree_set(draft, "transitions[0]", json_object());
    }
    return section;
}

static json_t *new_point(const json_t *curve) {
    const json_t *last = json_array_get(curve, json_array_size(curve) - 1);
    return json_pack("{sf sf}", "intensity", last ? 1.0 : 0.0, "gain", last ? ed_tree_number(last, "gain") : 1.0);
}

/* For the lists that sounds, buses and music have in common, and those that belong to a sound's item. */
static json_t *new_detail(const ed_model *model, const char *key, const json_t *list) {
    if (strcmp(key, "curves") == 0) {
        return ed_new_curve(model);
    }
    if (strcmp(key, "points") == 0) {
        return ed_new_point(list);
    }
    if (strcmp(key, "effects") == 0) {
        return json_pack("{ss so sf}", "type", "reverb", "name", unused_name(list, "effect"), "decay_s", 1.5);
    }
    if (strcmp(key, "parameters") == 0) {
        return json_pack("{so}", "name", unused_name(list, "parameter"));
    }
    if (strcmp(key, "markers") == 0 && model->current->kind == ED_SOUND) {
        return json_pack("{so sf}", "name", unused_name(list, "marker"), "frame", 0.0);
    }
    return strcmp(key, "curve") == 0 ? new_point(list) : json_object();
}

/* On the bar line after the last change, and in the tempo that holds there. */
static json_t *new_change(const ed_model *model, const json_t *draft, const json_t *changes) {
    const json_t *section = ed_shown_section(model);
    const json_t *last = json_array_get(changes, json_array_size(changes) - 1);
    double bars = ed_tree_number(section, "loop.intro_bars") + ed_tree_number(section, "loop.bars");
    double bar = ed_tree_number(last, "bar");
    bool has_room = bar < bars;
    json_t *tempo = ed_tree_get(section, "tempo") ? ed_tree_get(section, "tempo") : ed_tree_get(draft, "tempo");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *own = ed_tree_get(json_array_get(changes, i), "tempo");
        tempo = own ? own : tempo;
    }
    return json_pack("{sf sf so*}", "bar", has_room ? MIN(MAX(bar + 1, 2), bars) : bar, "beat",
                     has_room ? 1 : ed_tree_number(last, "beat") + 1, "tempo", json_deep_copy(tempo));
}

/* Where the cursor stands. */
static json_t *new_cue_marker(const ed_model *model, const json_t *markers) {
    ed_timeline timeline = ed_timeline_of(model);
    authoring_position place = {.bar = 1, .beat = 1};
    if (timeline.section) {
        place = ed_timeline_beat(&timeline, model->audition.cursor);
    }
    return json_pack("{so sf sf}", "name", unused_name(markers, "marker"), "bar", (double)place.bar, "beat",
                     (double)place.beat);
}

/* The sections after the shown one, in turn. Only a section that ends can be followed. */
static json_t *new_successor(const ed_model *model, json_t *draft, const json_t *next) {
    json_t *sections = ed_tree_get(draft, "sections");
    json_t *shown = json_array_get(sections, model->section);
    if (!ed_tree_get(shown, "passes")) {
        ed_tree_set(shown, "passes", json_real(1));
    }
    size_t index = (model->section + 1 + json_array_size(next)) % MAX(json_array_size(sections), 1);
    return json_string(ed_tree_text(json_array_get(sections, index), "name"));
}

static json_t *new_stand_in(const json_t *draft, const json_t *list) {
    const json_t *sections = ed_tree_get(draft, "sections");
    const json_t *stingers = ed_tree_get(draft, "stingers");
    const char *section = "";
    for (size_t i = json_array_size(sections); i-- > 0;) {
        const char *name = ed_tree_text(json_array_get(sections, i), "name");
        section = ed_tree_find(list, "section", name) < 0 ? name : section;
    }
    return json_pack("{ss ss}", "section", section, "stinger",
                     ed_tree_text(json_array_get(stingers, json_array_size(stingers) - 1), "name"));
}

/* Null for a list that is not one of these. */
static json_t *new_cue_item(const ed_model *model, json_t *draft, const char *key, const json_t *list) {
    if (strcmp(key, "changes") == 0) {
        return new_change(model, draft, list);
    }
    if (strcmp(key, "markers") == 0) {
        return new_cue_marker(model, list);
    }
    if (strcmp(key, "next") == 0) {
        return new_successor(model, draft, list);
    }
    return strcmp(key, "by_section") == 0 ? new_stand_in(draft, list) : NULL;
}

static json_t *new_item(const ed_model *model, json_t *draft, const char *key, const json_t *list) {
    json_t *of_cue = ed_document_is_cue(model->current) ? new_cue_item(model, draft, key, list) : NULL;
    if (of_cue) {
        return of_cue;
    }
    if (strcmp(key, "variations") == 0) {
        const char *last = ed_tree_text(json_array_get(list, json_array_size(list) - 1), "source");
        return json_pack("{ss}", "source", next_resource(model, ED_SOURCE, list, last));
    }
    if (strcmp(key, "states") == 0) {
        return json_pack("{so ss}", "name", unused_name(list, "state"), "section",
                         ed_tree_text(ed_shown_section(model), "name"));
    }
    if (strcmp(key, "stingers") == 0) {
        return json_pack("{so ss}", "name", unused_name(list, "stinger"), "sound",
                         next_resource(model, ED_SOUND, list, NULL));
    }
    if (strcmp(key, "buses") == 0) {
        int root = MAX(ed_tree_find(list, "parent", ""), 0);
        return json_pack("{so sO?}", "name", unused_name(list, "bus"), "parent",
                         ed_tree_get(json_array_get(list, (size_t)root), "name"));
    }
    if (strcmp(key, "groups") == 0) {
        return json_pack("{so}", "name", unused_name(list, "group"));
    }
    if (strcmp(key, "sections") == 0) {
        return new_section(model, draft, list);
    }
    if (strcmp(key, "layouts") == 0) {
        return copy_shown(model, list, "layout");
    }
    if (strcmp(key, "transitions") == 0) {
        return new_transition(draft, list);
    }
    if (strcmp(key, "tracks") == 0) {
        return json_null();
    }
    return new_detail(model, key, list);
}

bool ed_is_layer(const char *field) {
    const char *layers = strstr(field, ".layers[");
    return layers && g_strcmp0(strchr(layers, ']'), "]") == 0;
}

void ed_apply_append(const ed_model *model, json_t *draft, const char *list) {
    if (json_is_object(ed_tree_get(draft, list))) {
        ed_apply_new_entry(model, draft, list);
        return;
    }
    const char *dot = strrchr(list, '.');
    g_autofree char *path = ed_path_index(list, ed_tree_count(draft, list));
    ed_tree_set(draft, path, new_item(model, draft, dot ? dot + 1 : list, ed_tree_get(draft, list)));
}

static void add_takes(json_t *layer, const char *const *ids) {
    json_t *source = ed_tree_get(layer, "source");
    json_t *takes = json_is_array(source) ? json_incref(source) : json_pack("[O*]", source);
    for (; *ids; ids++) {
        if (ed_tree_find(takes, "", *ids) < 0) {
            json_array_append_new(takes, json_string(*ids));
        }
    }
    json_object_set_new(layer, "source", takes);
}

/* A stinger has a sound. Any other item has a source, which in a sound may be a sound too. */
void ed_apply_put(const ed_model *model, json_t *draft, const char *field, const char *const *ids) {
    if (ed_is_layer(field)) {
        add_takes(ed_tree_get(draft, field), ids);
        return;
    }
    bool is_list = json_is_array(ed_tree_get(draft, field));
    for (; *ids; ids++) {
        g_autofree char *path = is_list ? ed_path_index(field, ed_tree_count(draft, field)) : g_strdup(field);
        if (is_list && g_str_has_suffix(field, ".layers")) {
            ed_tree_set(draft, path, new_player(ed_tree_get(draft, field), "layer", "source", *ids));
        } else if (is_list && strcmp(field, "stingers") == 0) {
            ed_tree_set(draft, path, new_player(ed_tree_get(draft, field), "stinger", "sound", *ids));
        } else if (is_list && !g_str_has_suffix(field, ".source")) {
            ed_apply_append(model, draft, field);
        }
        const json_t *there = ed_tree_get(draft, path);
        g_autofree char *place = ed_path_join(path, !json_is_object(there)        ? ""
                                                    : ed_tree_get(there, "sound") ? "sound"
                                                                                  : "source");
        ed_tree_set(draft, place, json_string(*ids));
        if (!is_list) {
            return;
        }
    }
}
