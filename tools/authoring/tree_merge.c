#include "model/merging.h"

/* Null stands for a value that is absent, in the arguments and in the result. */
static json_t *merge(json_t *base, json_t *ours, json_t *theirs, bool *clash);

static bool same(const json_t *one, const json_t *other) {
    return one == other || json_equal(one, other);
}

static const char *key_of(const json_t *item) {
    return json_is_string(item) ? json_string_value(item)
                                : ed_tree_text(item, ed_tree_get(item, "name") ? "name" : "source");
}

static size_t place_of(const json_t *list, const json_t *item) {
    size_t place = 0;
    while (place < json_array_size(list) && strcmp(key_of(json_array_get(list, place)), key_of(item)) != 0) {
        place++;
    }
    return place;
}

static json_t *counterpart(const json_t *list, const json_t *item) {
    return json_array_get(list, place_of(list, item));
}

static bool has_keys(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!*key_of(json_array_get(list, i)) || place_of(list, json_array_get(list, i)) != i) {
            return false;
        }
    }
    return !list || json_is_array(list);
}

/* An item that has only a source is written as its ID. */
static json_t *in_full(json_t *item) {
    return json_is_string(item) ? json_pack("{sO}", "source", item) : json_incref(item);
}

static json_t *merge_item(json_t *base, json_t *ours, json_t *theirs, bool *clash) {
    if (!ours || !theirs || same(base, ours) || same(base, theirs) || same(ours, theirs)) {
        return merge(base, ours, theirs, clash);
    }
    g_autoptr(json_t) full_base = in_full(base);
    g_autoptr(json_t) full_ours = in_full(ours);
    g_autoptr(json_t) full_theirs = in_full(theirs);
    return merge(full_base, full_ours, full_theirs, clash);
}

/* What they have added goes before its successor, or else last, so that our labels keep their places. */
static json_t *merge_lists(json_t *base, json_t *ours, json_t *theirs, bool *clash) {
    json_t *merged = json_array();
    for (size_t i = 0; i < json_array_size(ours); i++) {
        json_t *item = json_array_get(ours, i);
        json_array_append_new(merged, merge_item(counterpart(base, item), item, counterpart(theirs, item), clash));
    }
    for (size_t i = json_array_size(theirs); i-- > 0;) {
        json_t *item = json_array_get(theirs, i);
        if (!counterpart(ours, item)) {
            json_array_insert_new(merged, place_of(merged, json_array_get(theirs, i + 1)),
                                  merge(counterpart(base, item), NULL, item, clash));
        }
    }
    return merged;
}

static json_t *merge_objects(json_t *base, json_t *ours, json_t *theirs, bool *clash) {
    g_autoptr(json_t) all = json_copy(ours);
    json_t *merged = json_object();
    json_object_update_missing(all, theirs);
    for (void *each = json_object_iter(all); each; each = json_object_iter_next(all, each)) {
        const char *key = json_object_iter_key(each);
        json_object_set_new(
            merged, key,
            merge(json_object_get(base, key), json_object_get(ours, key), json_object_get(theirs, key), clash));
    }
    return merged;
}

static json_t *merge(json_t *base, json_t *ours, json_t *theirs, bool *clash) {
    if (same(base, ours)) {
        return json_incref(theirs);
    }
    if (same(base, theirs) || same(ours, theirs)) {
        return json_incref(ours);
    }
    if (ed_tree_has_members(ours) && ed_tree_has_members(theirs)) {
        return merge_objects(base, ours, theirs, clash);
    }
    if (has_keys(base) && has_keys(ours) && has_keys(theirs)) {
        return merge_lists(base, ours, theirs, clash);
    }
    *clash = true;
    return NULL;
}

json_t *ed_merge(json_t *base, json_t *ours, json_t *theirs) {
    bool clash = false;
    g_autoptr(json_t) merged = merge(base, ours, theirs, &clash);
    return clash ? NULL : g_steal_pointer(&merged);
}
