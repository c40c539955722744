#include "authoring/narrow.h"

#include "authoring/labels.h"
#include "authoring/markers.h"
#include "authoring/work.h"

/* Past what the engine nests. It bounds the walk of sounds that validation will refuse. */
enum { DEEPEST = 32 };

/* One parameter at one of its labels, with all the others free. */
typedef struct situation {
    authoring_narrowing *narrowing;
    const char *parameter;
    const char *label;
    const char *fallback;
} situation;

void authoring_narrowing_free(authoring_narrowing *narrowing) {
    if (narrowing) {
        json_decref(narrowing->profile);
        g_clear_error(&narrowing->unread);
        g_hash_table_unref(narrowing->answers);
        g_free(narrowing);
    }
}

/* A package that is packed again has no more than its own labels to offer. */
static const json_t *labels_on_offer(const json_t *parameter) {
    const json_t *only = json_object_get(parameter, "only");
    return json_array_size(only) > 0 ? only : json_object_get(parameter, "labels");
}

static bool refuse_label(const json_t *parameter, const char *label, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(labels_on_offer(parameter)); i++) {
        g_ptr_array_add(names, (char *)json_string_value(json_array_get(labels_on_offer(parameter), i)));
    }
    g_autofree char *known = authoring_join(names);
    return authoring_fail(error, AUTHORING_ERROR_NOT_FOUND, "the parameter \"%s\" has no label \"%s\", only %s",
                          authoring_text_of(parameter, "name"), label, known);
}

/* Adds to the list that `wanted` has under the parameter's name. */
static bool read_choice(const json_t *profile, const char *choice, json_t *wanted, GError **error) {
    g_auto(GStrv) sides = g_strsplit(choice, "=", 2);
    if (!sides[0] || !sides[1] || !*sides[1]) {
        return authoring_fail(error, AUTHORING_ERROR_REQUEST,
                              "\"%s\" is no choice of labels: give one such as language=de, or language=de,fr", choice);
    }
    const json_t *parameter = authoring_find_parameter(profile, sides[0]);
    if (!authoring_default_label(parameter)) {
        return authoring_fail(error, AUTHORING_ERROR_NOT_FOUND, "the profile has no parameter \"%s\" with labels",
                              sides[0]);
    }
    if (!json_object_get(wanted, sides[0])) {
        json_object_set_new(wanted, sides[0], json_array());
    }
    g_auto(GStrv) labels = g_strsplit(sides[1], ",", -1);
    for (char **label = labels; *label; label++) {
        if (!authoring_has_label(labels_on_offer(parameter), g_strstrip(*label))) {
            return refuse_label(parameter, *label, error);
        }
        if (!authoring_has_label(json_object_get(wanted, sides[0]), *label)) {
            json_array_append_new(json_object_get(wanted, sides[0]), json_string(*label));
        }
    }
    return true;
}

authoring_narrowing *authoring_narrowing_new(const char *folder, const authoring_catalog *catalog,
                                             const char *const *choices, GError **error) {
    g_autoptr(json_t) profile = authoring_read_checked(folder, "profile", AUTHORING_PROFILE_FILE, NULL, error);
    g_autoptr(json_t) wanted = json_object();
    for (; profile && *choices; choices++) {
        if (!read_choice(profile, *choices, wanted, error)) {
            return NULL;
        }
    }
    const char *name = NULL;
    json_t *labels = NULL;
    json_object_foreach(wanted, name, labels) {
        json_object_set(authoring_find_parameter(profile, name), "only", labels);
    }
    if (!profile) {
        return NULL;
    }
    authoring_narrowing *narrowing = g_new(authoring_narrowing, 1);
    *narrowing = (authoring_narrowing){folder, catalog, g_steal_pointer(&profile),
                                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), NULL};
    return narrowing;
}

static bool holds_at(const situation *at, const json_t *item, const char *label) {
    const json_t *labels = authoring_condition_on(item, at->parameter);
    return !labels || authoring_has_label(labels, label);
}

/* A condition that takes its parameter's default can always be fallen back on. */
static bool never_fails(const situation *at, const json_t *item) {
    const char *name = NULL;
    json_t *labels = NULL;
    json_object_foreach(json_object_get(item, "when"), name, labels) {
        const char *fallback = authoring_default_label(authoring_find_parameter(at->narrowing->profile, name));
        if (!authoring_has_label(labels, fallback) &&
            !(g_str_equal(name, at->parameter) && authoring_has_label(labels, at->label))) {
            return false;
        }
    }
    return true;
}

json_t *authoring_narrowing_read(authoring_narrowing *narrowing, const authoring_resource *sound) {
    return authoring_read_checked(narrowing->folder, "sound", sound->path, NULL,
                                  narrowing->unread ? NULL : &narrowing->unread);
}

static bool always_plays(const situation *at, const char *id, unsigned depth) {
    const authoring_resource *resource = authoring_catalog_find(at->narrowing->catalog, id);
    if (!resource || !g_str_equal(resource->kind, "sound") || depth == DEEPEST) {
        return depth < DEEPEST;
    }
    g_autofree char *question = g_strjoin(" ", id, at->parameter, at->label, NULL);
    void *answer = NULL;
    if (g_hash_table_lookup_extended(at->narrowing->answers, question, NULL, &answer)) {
        return answer;
    }
    g_autoptr(json_t) sound = authoring_narrowing_read(at->narrowing, resource);
    const json_t *items = json_object_get(sound, "variations");
    bool plays = false;
    for (size_t i = 0; !plays && i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        plays = never_fails(at, item) && always_plays(at, authoring_item_source(item), depth + 1);
    }
    g_hash_table_insert(at->narrowing->answers, g_steal_pointer(&question), plays ? at->narrowing : NULL);
    return plays;
}

/* Whether `item` holds as it stands, and can be played whenever `fallback` can. */
static bool makes_needless(const situation *at, const json_t *item, const json_t *fallback) {
    const char *name = NULL;
    json_t *condition = NULL;
    json_object_foreach(json_object_get(item, "when"), name, condition) {
        if (!g_str_equal(name, at->parameter) && !json_equal(condition, authoring_condition_on(fallback, name))) {
            return false;
        }
    }
    return holds_at(at, item, at->label) && always_plays(at, authoring_item_source(item), 0);
}

/* In doubt it can: an item too many costs only room. */
static bool can_be_chosen(const situation *at, const json_t *items, const json_t *item) {
    if (holds_at(at, item, at->label)) {
        return true;
    }
    bool is_needed = holds_at(at, item, at->fallback);
    for (size_t i = 0; is_needed && i < json_array_size(items); i++) {
        is_needed = !makes_needless(at, json_array_get(items, i), item);
    }
    return is_needed;
}

/* Such an item stays, for validation to report: it may have been meant for this package. */
static bool is_misspelt(const json_t *condition, const json_t *labels) {
    for (size_t i = 0; i < json_array_size(condition); i++) {
        if (is_misspelt(json_array_get(condition, i), labels)) {
            return true;
        }
    }
    return condition && !json_is_array(condition) && !authoring_has_label(labels, json_string_value(condition));
}

static json_t *narrow_items(authoring_narrowing *narrowing, const json_t *parameter, const json_t *items) {
    const json_t *only = json_object_get(parameter, "only");
    situation at = {narrowing, authoring_text_of(parameter, "name"), NULL, authoring_default_label(parameter)};
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        bool stays = json_array_size(only) == 0 ||
                     is_misspelt(authoring_condition_on(item, at.parameter), json_object_get(parameter, "labels"));
        for (size_t j = 0; !stays && j < json_array_size(only); j++) {
            at.label = json_string_value(json_array_get(only, j));
            stays = can_be_chosen(&at, items, item);
        }
        if (stays) {
            json_array_append(kept, item);
        }
    }
    return kept;
}

bool authoring_narrow_sound(authoring_narrowing *narrowing, json_t *sound) {
    const json_t *parameters = json_object_get(narrowing->profile, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *items = json_object_get(sound, "variations");
        json_t *kept = narrow_items(narrowing, json_array_get(parameters, i), items);
        bool has_any = json_array_size(kept) > 0;
        if (!has_any) {
            json_array_append(kept, json_array_get(items, 0));
        }
        json_object_set_new(sound, "variations", kept);
        if (!has_any) {
            return false;
        }
    }
    return true;
}
