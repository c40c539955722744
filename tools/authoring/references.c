#include "authoring/references.h"

#include "authoring/defaults.h"

static const char *const LISTS[] = {
    [AUTHORING_BUS] = "buses", [AUTHORING_GROUP] = "groups", [AUTHORING_PARAMETER] = "parameters"};

typedef struct following {
    json_t *tree;
    json_t *before;
    const json_t *names;
} following;

const char *authoring_name_noun(authoring_name_kind kind) {
    static const char *const nouns[] = {"resource", "bus", "group", "parameter"};
    return nouns[kind];
}

GPtrArray *authoring_declared_names(const json_t *profile, authoring_name_kind kind) {
    g_autoptr(json_t) whole = authoring_with_defaults(profile, "profile", NULL);
    const json_t *list = json_object_get(whole, LISTS[kind]);
    GPtrArray *names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = authoring_text_of(json_array_get(list, i), "name");
        g_ptr_array_add(names, g_strdup(name ? name : ""));
    }
    return names;
}

/* The value at a diagnostic's field, such as "sections[0].layers[1].source". */
static json_t *value_at(json_t *tree, const char *field) {
    while (*field) {
        size_t length = strcspn(field + 1, ".[") + 1;
        size_t dot = *field == '.';
        tree = *field == '[' ? json_array_get(tree, g_ascii_strtoull(field + 1, NULL, 10))
                             : json_object_getn(tree, field + dot, length - dot);
        field += length;
    }
    return tree;
}

static void rename_text(json_t *text, const json_t *names) {
    const char *new_name = json_is_string(text) ? authoring_text_of(names, json_string_value(text)) : NULL;
    if (new_name) {
        json_string_set(text, new_name);
    }
}

/* All at once, from the map as it was, since two keys may have changed places. */
static void rename_keys(const following *work, const char *field) {
    json_t *map = value_at(work->tree, field);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_clear(map);
    json_object_foreach(value_at(work->before, field), key, value) {
        const char *new_key = authoring_text_of(work->names, key);
        json_object_set(map, new_key ? new_key : key, value);
    }
}

/* The name is a map's key, or else the text at its field, or that text's end, as in "send:cave". */
static void follow_reference(void *user, const char *name, const char *field) {
    const following *work = user;
    const char *new_name = authoring_text_of(work->names, name);
    g_autofree char *last_step = g_strconcat(".", name, NULL);
    g_autofree char *outer =
        g_str_has_suffix(field, last_step) ? g_strndup(field, strlen(field) - strlen(last_step)) : NULL;
    const char *text = json_string_value(value_at(work->before, field));
    if (new_name && outer && (g_str_has_suffix(outer, "when") || g_str_has_suffix(outer, "sends"))) {
        rename_keys(work, outer);
    } else if (new_name && text && g_str_has_suffix(text, name)) {
        g_autofree char *renamed = g_strdup_printf("%.*s%s", (int)(strlen(text) - strlen(name)), text, new_name);
        json_string_set(value_at(work->tree, field), renamed);
    }
}

/* A label, or a list of them. */
static void rename_labels(json_t *labels, const json_t *names) {
    rename_text(labels, names);
    for (size_t i = 0; i < json_array_size(labels); i++) {
        rename_text(json_array_get(labels, i), names);
    }
}

static void follow_labels(void *user, const char *parameter, const char *field) {
    const following *work = user;
    g_autofree char *condition = g_strconcat("when.", parameter, NULL);
    if (g_str_has_suffix(field, condition)) {
        rename_labels(value_at(work->tree, field), json_object_get(work->names, parameter));
    }
}

/* The runtime knows which fields are references, so a new one is followed with no change here. */
static void rename_references(const authoring_renames *renames, const char *kind, json_t *whole) {
    g_autoptr(GBytes) text = authoring_dump(whole);
    segue_document document = authoring_as_document(text, kind, kind);
    g_autoptr(json_t) before = json_deep_copy(whole);
    if (json_object_size(renames->labels) > 0) {
        segue_list_names(&document, "parameter", follow_labels, &(following){whole, before, renames->labels}, NULL);
    }
    for (int each = 0; each < AUTHORING_NAME_KINDS; each++) {
        following work = {whole, before, renames->names[each]};
        if (json_object_size(work.names) > 0 && each == AUTHORING_RESOURCE) {
            segue_list_references(&document, follow_reference, &work, NULL);
            rename_text(json_object_get(whole, "id"), work.names);
        } else if (json_object_size(work.names) > 0) {
            segue_list_names(&document, authoring_name_noun((authoring_name_kind)each), follow_reference, &work, NULL);
        }
    }
}

void authoring_note_stingers(json_t *stingers, const json_t *definition) {
    const json_t *list = json_object_get(definition, "stingers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *sound = authoring_text_of(json_array_get(list, i), "sound");
        if (sound) {
            json_object_set_new(stingers, sound, json_true());
        }
    }
}

void authoring_spare_stinger(const json_t *stingers, const json_t *definition, json_t *wanted,
                             const json_t *untouched) {
    const char *id = authoring_text_of(definition, "id");
    if (id && json_object_get(stingers, id) && !json_object_get(definition, "bus")) {
        json_object_set(wanted, "bus", json_object_get(untouched, "bus"));
    }
}

json_t *authoring_follow_renames(const authoring_renames *renames, const char *kind, const json_t *definition) {
    g_autoptr(json_t) before = authoring_with_defaults(definition, kind, renames->old_profile);
    g_autoptr(json_t) wanted = json_deep_copy(before);
    rename_references(renames, kind, wanted);
    g_autoptr(json_t) untouched = renames->new_profile == renames->old_profile
                                      ? json_incref(before)
                                      : authoring_with_defaults(definition, kind, renames->new_profile);
    authoring_spare_stinger(renames->stingers, definition, wanted, untouched);
    return !wanted || json_equal(wanted, untouched)
               ? NULL
               : authoring_without_defaults(wanted, kind, renames->new_profile, definition);
}

authoring_renames *authoring_renames_new(const json_t *profile) {
    authoring_renames *renames = g_new(authoring_renames, 1);
    *renames = (authoring_renames){.names = {json_object(), json_object(), json_object(), json_object()},
                                   .labels = json_object(),
                                   .stingers = json_object(),
                                   .old_profile = json_deep_copy(profile)};
    renames->new_profile = json_incref(renames->old_profile);
    return renames;
}

void authoring_renames_free(authoring_renames *renames) {
    if (renames) {
        for (int each = 0; each < AUTHORING_NAME_KINDS; each++) {
            json_decref(renames->names[each]);
        }
        json_decref(renames->labels);
        json_decref(renames->stingers);
        json_decref(renames->old_profile);
        json_decref(renames->new_profile);
        g_free(renames);
    }
}

authoring_renames *authoring_renames_of_one(const json_t *profile, authoring_name_kind kind, const char *old_name,
                                            const char *new_name) {
    authoring_renames *renames = authoring_renames_new(profile);
    json_object_set_new(renames->names[kind], old_name, json_string(new_name));
    g_autoptr(json_t) whole = authoring_with_defaults(profile, "profile", NULL);
    rename_references(renames, "profile", whole);
    const json_t *list = json_object_get(whole, LISTS[kind]);
    for (size_t i = 0; i < json_array_size(list); i++) {
        rename_text(json_object_get(json_array_get(list, i), "name"), renames->names[kind]);
    }
    json_decref(renames->new_profile);
    renames->new_profile = authoring_without_defaults(whole, "profile", NULL, profile);
    return renames;
}

static size_t place_in(const json_t *list, const json_t *item) {
    size_t place = 0;
    while (place < json_array_size(list) && !json_equal(json_array_get(list, place), item)) {
        place++;
    }
    return place;
}

/* The labels that `others` lacks, under the label before them that it has. */
static json_t *runs_missing_from(const json_t *labels, const json_t *others) {
    json_t *runs = json_pack("{s[]}", "");
    json_t *run = json_object_get(runs, "");
    for (size_t i = 0; i < json_array_size(labels); i++) {
        json_t *label = json_array_get(labels, i);
        if (place_in(others, label) == json_array_size(others)) {
            json_array_append(run, label);
        } else if (json_object_set_new(runs, json_string_value(label), json_array()) == 0) {
            run = json_object_get(runs, json_string_value(label));
        }
    }
    return runs;
}

static json_t *pair_labels(const json_t *before, const json_t *after) {
    g_autoptr(json_t) gone = runs_missing_from(before, after);
    g_autoptr(json_t) come = runs_missing_from(after, before);
    json_t *names = json_object();
    const char *neighbour = NULL;
    json_t *run = NULL;
    json_object_foreach(gone, neighbour, run) {
        for (size_t i = 0; i < json_array_size(run); i++) {
            json_object_set(names, json_string_value(json_array_get(run, i)),
                            json_array_get(json_object_get(come, neighbour), i));
        }
    }
    return names;
}

authoring_renames *authoring_renames_of_labels(const json_t *profile, const char *parameter, json_t *labels) {
    authoring_renames *renames = authoring_renames_new(profile);
    g_autoptr(json_t) whole = authoring_with_defaults(profile, "profile", NULL);
    const json_t *list = json_object_get(whole, "parameters");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *declared = json_array_get(list, i);
        if (g_strcmp0(authoring_text_of(declared, "name"), parameter) == 0) {
            json_t *names = pair_labels(json_object_get(declared, "labels"), labels);
            json_object_set_new(renames->labels, parameter, names);
            json_object_set_new(declared, "labels", json_deep_copy(labels));
            rename_labels(json_object_get(declared, "default"), names);
            rename_labels(json_object_get(declared, "only"), names);
        }
    }
    json_decref(renames->new_profile);
    renames->new_profile = authoring_without_defaults(whole, "profile", NULL, profile);
    return renames;
}
