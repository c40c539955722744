#include "authoring/tree_merge.h"

#include <string.h>

/* Null stands for a value that is absent, in the arguments and in the result. */
static json_t *merge(json_t *base, json_t *ours, json_t *theirs, bool *clash);

static bool same(const json_t *one, const json_t *other) {
    return one == other || json_equal(one, other);
}

bool authoring_has_members(const json_t *tree) {
    return json_is_object(tree) && !json_object_get(tree, "numerator");
}

static const char *key_of(const json_t *item) {
    const char *key = json_is_string(item) ? json_string_value(item)
                                           : authoring_text_of(item, json_object_get(item, "name") ? "name" : "source");
    return key ? key : "";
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

/* Whether the items that both lists have stand in different orders. */
static bool is_reordered(const json_t *one, const json_t *other) {
    size_t last = 0;
    for (size_t i = 0; i < json_array_size(one); i++) {
        size_t place = place_of(other, json_array_get(one, i));
        if (place < last) {
            return true;
        }
        last = place < json_array_size(other) ? place : last;
    }
    return false;
}

/* The new item that `theirs` has in the place of one that it has lost, as after a renaming; or null. Places only tell
 * that where nothing before them has moved. */
static json_t *replacement(const json_t *base, const json_t *ours, const json_t *theirs, const json_t *item) {
    size_t place = place_of(base, item);
    if (place == json_array_size(base) || counterpart(theirs, item)) {
        return NULL;
    }
    for (size_t i = 0; i < place; i++) {
        size_t now = place_of(theirs, json_array_get(base, i));
        if (now != i && now < json_array_size(theirs)) {
            return NULL;
        }
    }
    json_t *other = json_array_get(theirs, place);
    return counterpart(base, other) || counterpart(ours, other) ? NULL : other;
}

/* In our order. What they have added goes before its successor, or else last, so that our labels keep their places. */
static json_t *merge_lists(json_t *base, json_t *ours, json_t *theirs, bool *clash) {
    json_t *merged = json_array();
    for (size_t i = 0; i < json_array_size(ours); i++) {
        json_t *item = json_array_get(ours, i);
        json_array_append_new(merged, merge_item(counterpart(base, item), item, counterpart(theirs, item), clash));
        json_array_append(merged, replacement(base, ours, theirs, item));
    }
    for (size_t i = json_array_size(theirs); i-- > 0;) {
        json_t *item = json_array_get(theirs, i);
        if (!counterpart(ours, item) && !counterpart(merged, item)) {
            json_array_insert_new(merged, place_of(merged, json_array_get(theirs, i + 1)),
                                  merge(counterpart(base, item), NULL, item, clash));
        }
    }
    return merged;
}

/* The order is that of the side which has changed it: a label's place is its value on curves. */
static json_t *merge_in_order(json_t *base, json_t *one, json_t *other, bool *clash) {
    if (!is_reordered(base, other)) {
        return merge_lists(base, one, other, clash);
    }
    *clash |= is_reordered(base, one) && is_reordered(one, other);
    return merge_lists(base, other, one, clash);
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
    if (authoring_has_members(ours) && authoring_has_members(theirs)) {
        return merge_objects(base, ours, theirs, clash);
    }
    if (has_keys(base) && has_keys(ours) && has_keys(theirs)) {
        return merge_in_order(base, ours, theirs, clash);
    }
    *clash = true;
    return NULL;
}

json_t *authoring_merge_trees(json_t *base, json_t *ours, json_t *theirs) {
    bool clash = false;
    g_autoptr(json_t) merged = merge(base, ours, theirs, &clash);
    return clash ? NULL : g_steal_pointer(&merged);
}
