/* What an edit brings with it, so that a draft stays valid: renames are followed, and loops fit. */
#include "model/parts.h"
#include "model/timeline.h"

#include <math.h>

/* Where the names of a list are used, with * for each item of a list, and what becomes of a use when its name goes. */
typedef enum fate { STAYS, BECOMES_NULL, ITEM_GOES } fate;

typedef struct use {
    const char *names, *path;
    fate fate;
} use;

static const use USES[] = {
    {"sections", "states.*.section", ITEM_GOES},
    {"sections", "transitions.*.from", ITEM_GOES},
    {"sections", "transitions.*.to", ITEM_GOES},
    {"sections", "transitions.*.via", BECOMES_NULL},
    {"sections", "sections.*.next.*", ITEM_GOES},
    {"sections", "stingers.*.by_section.*.section", ITEM_GOES},
    {"states", "initial.state", STAYS},
    {"stingers", "transitions.*.stinger", BECOMES_NULL},
    {"stingers", "stingers.*.by_section.*.stinger", ITEM_GOES},
    {"layouts", "default_layout", STAYS},
};

/* Whether `field` is "LIST[n]" and then `rest`. */
static bool is_item_field(const char *field, const char *list, const char *rest) {
    const char *end = strchr(field, ']');
    return ed_path_within(field, list) && end && strcmp(end + 1, rest) == 0;
}

bool ed_is_used_name(const char *field) {
    bool is_used = false;
    for (const use *each = USES; each < USES + G_N_ELEMENTS(USES); each++) {
        is_used |= is_item_field(field, each->names, ".name");
    }
    return is_used;
}

/* Two of one name could not be told apart afterwards, and the next rename would take the uses of both. */
bool ed_is_taken_name(const json_t *whole, const char *field, const char *name) {
    g_autofree char *list = g_strndup(field, strcspn(field, "["));
    return strcmp(name, ed_tree_text(whole, field)) != 0 && ed_tree_find(ed_tree_get(whole, list), "name", name) >= 0;
}

/* Replaces `name` wherever the path leads to it. With no replacement, the innermost item that holds it is removed:
 * the result says whether `tree` is or lies in that item. */
static bool replace_name(json_t *tree, const char *path, const json_t *name, json_t *replacement) {
    size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (*path != '*') {
        json_t *member = json_object_getn(tree, path, length);
        if (*rest || !json_equal(member, name)) {
            return *rest && replace_name(member, rest, name, replacement);
        }
        return !replacement || json_object_setn(tree, path, length, replacement) != 0;
    }
    for (size_t i = json_array_size(tree); i-- > 0;) {
        json_t *item = json_array_get(tree, i);
        if (*rest ? replace_name(item, rest, name, replacement) : json_equal(item, name)) {
            replacement ? json_array_set(tree, i, replacement) : json_array_remove(tree, i);
        }
    }
    return false;
}

static void follow_rename(json_t *draft, const char *field, const json_t *name, json_t *new_name) {
    for (const use *each = USES; each < USES + G_N_ELEMENTS(USES); each++) {
        if (is_item_field(field, each->names, ".name")) {
            replace_name(draft, each->path, name, new_name);
        }
    }
}

/* Gives each curve within a tree whose target begins with `from` the beginning `to`, or with null removes it. Only a
 * beginning that ends in a dot may be followed by more. */
static void retarget(json_t *tree, const char *from, const char *to) {
    json_t *curves = ed_tree_get(tree, "curves");
    for (size_t i = json_array_size(curves); i-- > 0;) {
        const char *target = ed_tree_text(json_array_get(curves, i), "target");
        bool follows = g_str_has_suffix(from, ".") ? g_str_has_prefix(target, from) : strcmp(target, from) == 0;
        if (follows && to) {
            ed_tree_set(json_array_get(curves, i), "target", json_sprintf("%s%s", to, target + strlen(from)));
        } else if (follows) {
            json_array_remove(curves, i);
        }
    }
    for (size_t i = 0; i < ed_tree_count(tree, "variations"); i++) {
        retarget(json_array_get(ed_tree_get(tree, "variations"), i), from, to);
    }
}

/* How curves spell the send, the effect or the custom effect's number that is at a path or is named there. Null for
 * anything else. */
static char *target_at(const json_t *draft, const char *field) {
    size_t place = 0;
    g_autofree char *key_path = g_str_has_suffix(field, "}") ? g_strconcat(field, "." ED_ENTRY_KEY, NULL) : NULL;
    g_autofree char *map = ed_path_of_map(key_path ? key_path : field, &place);
    const char *key = map ? ed_tree_key(ed_tree_get(draft, map), place) : NULL;
    if (key && g_str_has_suffix(map, "sends")) {
        return g_strconcat("send:", key, NULL);
    }
    const char *effects = strstr(field, "effects[");
    const char *rest = effects ? strchr(effects, ']') + 1 : NULL;
    if (!rest || !(key || !*rest || strcmp(rest, ".name") == 0)) {
        return NULL;
    }
    g_autofree char *effect = g_strndup(field, (gsize)(rest - field));
    const char *name = ed_tree_text(ed_tree_get(draft, effect), "name");
    return *name ? g_strconcat(name, ".", key, NULL) : NULL;
}

/* Curves go with what they change, and follow its name. */
static void follow_target(json_t *draft, const char *field, const char *earlier, const json_t *value) {
    g_autofree char *bus = g_str_has_prefix(field, "buses[") ? g_strndup(field, strcspn(field, ".")) : NULL;
    g_autofree char *target = value ? target_at(draft, field) : NULL;
    bool is_named = g_str_has_suffix(field, ".name") || g_str_has_suffix(field, ED_ENTRY_KEY);
    if (earlier && (is_named ? target != NULL : !value)) {
        retarget(bus ? ed_tree_get(draft, bus) : draft, earlier, target);
    }
}

static void keep_pointing(json_t *draft, const char *field, const char *list) {
    const json_t *items = ed_tree_get(draft, list);
    if (json_array_size(items) > 0 && ed_tree_find(items, "name", ed_tree_text(draft, field)) < 0) {
        ed_tree_set(draft, field, json_string(ed_tree_text(items, "[0].name")));
    }
}

static void follow_removal(json_t *draft, const char *field, const json_t *removed) {
    for (const use *each = USES; each < USES + G_N_ELEMENTS(USES); each++) {
        if (each->fate != STAYS && is_item_field(field, each->names, "")) {
            replace_name(draft, each->path, ed_tree_get(removed, "name"), each->fate == ITEM_GOES ? NULL : json_null());
        }
    }
    keep_pointing(draft, "initial.state", "states");
    keep_pointing(draft, "default_layout", "layouts");
}

static void set_frames(json_t *draft, bool enabled, double begin, double end) {
    ed_tree_set(draft, "loop.enabled", json_boolean(enabled));
    ed_tree_set(draft, "loop.begin_frame", json_real(begin));
    ed_tree_set(draft, "loop.end_frame", json_real(end));
}

/* A loop has to fit the shortest variation. */
static double shortest(const ed_timeline *timeline) {
    double frames = timeline->frames;
    for (size_t i = 0; i < timeline->count; i++) {
        const ed_document *source = timeline->rows[i].source;
        frames = source && source->audio.frames > 0 ? fmin(frames, (double)source->audio.frames) : frames;
    }
    return frames;
}

/* A loop starts out as the file's own, or else runs to the end of each source. Off, it is as it was saved, if it can
 * be. */
static void switch_loop(const ed_model *model, json_t *draft, bool on) {
    ed_timeline timeline = ed_timeline_of(model);
    const ed_document *source = timeline.count == 1 ? timeline.rows[0].source : NULL;
    if (on && source && source->audio.has_loop) {
        set_frames(draft, true, (double)source->audio.loop_begin, (double)source->audio.loop_end);
        return;
    }
    set_frames(draft, on, 0, 0);
    if (on || !ed_tree_get(model->current->saved, "loop.end_frame")) {
        ed_tree_set(draft, "loop.end_frame", NULL);
    }
}

/* The default is the first release's, which stored sounds rely on. A new point falls off as in nature. */
void ed_apply_rolloff(json_t *draft, const char *field) {
    if (strcmp(field, "spatial.mode") == 0 && strcmp(ed_tree_text(draft, field), "point") == 0 &&
        strcmp(ed_tree_text(draft, "spatial.rolloff"), "squared") == 0 &&
        ed_tree_number(draft, "spatial.min_distance") > 0) {
        ed_tree_set(draft, "spatial.rolloff", json_string("inverse"));
    }
}

void ed_apply_set(const ed_model *model, json_t *draft, const char *field, json_t *value) {
    size_t place = 0;
    g_autofree char *map = ed_path_of_map(field, &place);
    g_autofree char *target = target_at(draft, field);
    if (map) {
        ed_apply_key(model, draft, map, place, json_string_value(value));
        follow_target(draft, field, target, value);
        return;
    }
    g_autoptr(json_t) earlier = json_incref(ed_tree_get(draft, field));
    ed_tree_set(draft, field, json_deep_copy(value));
    follow_target(draft, field, target, value);
    if (!json_equal(earlier, value)) {
        ed_apply_rolloff(draft, field);
    }
    if (!value) {
        follow_removal(draft, field, earlier);
    } else if (strcmp(field, "loop.enabled") == 0) {
        switch_loop(model, draft, json_is_true(value));
    } else {
        follow_rename(draft, field, earlier, value);
    }
}

/* A cue's loop moves by bars, and any other by frames. */
static double nearest_step(const ed_timeline *timeline, double frame) {
    return timeline->section ? ed_timeline_nearest_bar(timeline, frame) - 1 : fmax(round(frame), 0);
}

/* The handle that has not moved holds its place, and the other cannot pass it. */
void ed_apply_loop(const ed_model *model, json_t *draft, double begin, double end) {
    ed_timeline timeline = ed_timeline_of(model);
    if (!timeline.can_loop) {
        return;
    }
    bool in_bars = timeline.section != NULL;
    double last = fmax(in_bars ? ed_timeline_beat(&timeline, timeline.frames).bar - 1 : shortest(&timeline), 1);
    double first_step = fmin(nearest_step(&timeline, begin), last - 1);
    double last_step = fmin(fmax(nearest_step(&timeline, end), 1), last);
    if (end == timeline.loop_end) {
        first_step = fmin(first_step, last_step - 1);
    } else {
        last_step = fmax(last_step, first_step + 1);
    }
    if (in_bars) {
        json_object_set_new(json_array_get(ed_tree_get(draft, "sections"), model->section), "loop",
                            json_pack("{sf sf}", "intro_bars", first_step, "bars", last_step - first_step));
    } else {
        set_frames(draft, true, first_step, last_step);
    }
}
