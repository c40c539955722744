#include "model/tree.h"

#include "authoring/tree_merge.h"

#include <stdlib.h>
#include <string.h>

/* One step of a path: a key, or else an index into a list or a map. */
typedef struct step {
    const char *key;
    size_t length;
    size_t index;
    bool in_map;
} step;

const char *ed_tree_key(const json_t *map, size_t place) {
    void *entry = json_object_iter((json_t *)map);
    while (entry && place-- > 0) {
        entry = json_object_iter_next((json_t *)map, entry);
    }
    return json_object_iter_key(entry);
}

static step take_step(const char **path) {
    step next = {0};
    if (**path == '[' || **path == '{') {
        char *end = NULL;
        next.in_map = **path == '{';
        next.index = g_ascii_strtoull(*path + 1, &end, 10);
        *path = end + (*end != '\0');
    } else {
        next.key = *path + (**path == '.');
        next.length = strcspn(next.key, ".[{");
        *path = next.key + next.length;
    }
    return next;
}

static step by_key(const json_t *parent, step next) {
    const char *key = next.in_map ? ed_tree_key(parent, next.index) : NULL;
    return key ? (step){.key = key, .length = strlen(key)} : next;
}

static json_t *follow(const json_t *parent, step next) {
    next = by_key(parent, next);
    return next.key ? json_object_getn(parent, next.key, next.length) : json_array_get(parent, next.index);
}

static void replace(json_t *parent, step next, json_t *value) {
    next = by_key(parent, next);
    if (next.key && value) {
        json_object_setn_new(parent, next.key, next.length, value);
    } else if (next.key) {
        json_object_deln(parent, next.key, next.length);
    } else if (!value) {
        json_array_remove(parent, next.index);
    } else if (next.index < json_array_size(parent)) {
        json_array_set_new(parent, next.index, value);
    } else {
        json_array_append_new(parent, value);
    }
}

static json_t *copy_with_reals(json_t *value) {
    if (json_is_number(value)) {
        return json_real(json_number_value(value));
    }
    json_t *copy = json_is_object(value) ? json_object() : json_is_array(value) ? json_array() : json_copy(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(copy, copy_with_reals(json_array_get(value, i)));
    }
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each)) {
        json_object_set_new_nocheck(copy, json_object_iter_key(each), copy_with_reals(json_object_iter_value(each)));
    }
    return copy;
}

json_t *ed_tree_adopt(json_t *tree) {
    json_t *adopted = json_is_object(tree) ? copy_with_reals(tree) : NULL;
    json_decref(tree);
    return adopted;
}

json_t *ed_tree_get(const json_t *root, const char *path) {
    json_t *value = (json_t *)root;
    while (value && *path) {
        value = follow(value, take_step(&path));
    }
    return value;
}

const char *ed_tree_text(const json_t *root, const char *path) {
    const char *text = json_string_value(ed_tree_get(root, path));
    return text ? text : "";
}

double ed_tree_number(const json_t *root, const char *path) {
    return json_number_value(ed_tree_get(root, path));
}

size_t ed_tree_count(const json_t *root, const char *path) {
    return json_array_size(ed_tree_get(root, path));
}

void ed_tree_set(json_t *root, const char *path, json_t *value) {
    json_t *parent = root;
    step next = take_step(&path);
    while (*path) {
        json_type needed = *path == '[' ? JSON_ARRAY : JSON_OBJECT;
        json_t *child = follow(parent, next);
        if (!child || json_typeof(child) != needed) {
            replace(parent, next, needed == JSON_ARRAY ? json_array() : json_object());
            child = follow(parent, next);
        }
        parent = child;
        next = take_step(&path);
    }
    replace(parent, next, value);
}

int ed_tree_find(const json_t *list, const char *key, const char *text) {
    for (size_t i = 0; text && i < json_array_size(list); i++) {
        if (strcmp(ed_tree_text(json_array_get(list, i), key), text) == 0) {
            return (int)i;
        }
    }
    return -1;
}

void ed_tree_apply_difference(json_t *target, json_t *before, json_t *after) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(before, key, value) {
        if (!json_object_get(after, key)) {
            json_object_del(target, key);
        }
    }
    json_object_foreach(after, key, value) {
        json_t *earlier = json_object_get(before, key);
        if (authoring_has_members(value) && json_is_object(json_object_get(target, key))) {
            ed_tree_apply_difference(json_object_get(target, key), earlier, value);
        } else if (!json_equal(value, earlier)) {
            json_object_set_new(target, key, json_deep_copy(value));
        }
    }
}

void ed_tree_hold(json_t **slot, json_t *tree) {
    json_incref(tree);
    json_decref(*slot);
    *slot = tree;
}

char *ed_path_join(const char *path, const char *key) {
    return g_strconcat(path, *path && *key && *key != '[' ? "." : "", key, NULL);
}

char *ed_path_index(const char *path, size_t index) {
    return g_strdup_printf("%s[%zu]", path, index);
}

char *ed_path_of_map(const char *path, size_t *place) {
    const char *brace = strrchr(path, '{');
    if (!brace || !g_str_has_suffix(path, "}." ED_ENTRY_KEY)) {
        return NULL;
    }
    *place = g_ascii_strtoull(brace + 1, NULL, 10);
    return g_strndup(path, (gsize)(brace - path));
}

/* An item with no name goes by the last part of the ID that it plays. */
static const char *name_of(const json_t *item) {
    const char *id = json_is_string(item) ? json_string_value(item) : ed_tree_text(item, "source");
    const char *name = ed_tree_text(item, "name");
    return *name ? name : strrchr(id, '/') ? strrchr(id, '/') + 1 : id;
}

static void name_item(GString *words, const json_t *item, size_t index) {
    size_t plural = g_str_has_suffix(words->str, "ses") ? 2U : g_str_has_suffix(words->str, "s") ? 1U : 0U;
    g_string_truncate(words, words->len - plural);
    if (*name_of(item)) {
        g_string_append_printf(words, " “%s”", name_of(item));
    } else if (*ed_tree_text(item, "to")) {
        g_string_append_printf(words, " to “%s”", ed_tree_text(item, "to"));
    } else {
        g_string_append_printf(words, " %zu", index + 1);
    }
}

char *ed_path_in_words(const json_t *root, const char *path) {
    GString *words = g_string_new(NULL);
    while (*path) {
        step next = take_step(&path);
        root = follow(root, next);
        if (next.key) {
            g_autofree char *key = g_strdelimit(g_strndup(next.key, next.length), "_", ' ');
            g_string_append_printf(words, "%s%s", words->len > 0 ? " › " : "", key);
        } else {
            name_item(words, root, next.index);
        }
    }
    words->str[0] = g_ascii_toupper(words->str[0]);
    return g_string_free(words, FALSE);
}

bool ed_path_within(const char *path, const char *outer) {
    return g_str_has_prefix(path, outer) && (!*outer || strchr(".[{", path[strlen(outer)]));
}
