/* From a document to its defaults, and back. */
#include "authoring/defaults.h"
#include "authoring/rounds.h"

static void parse_filled(void *tree, const char *text, size_t length) {
    *(json_t **)tree = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, NULL);
}

/* A default is one of the `preferred` names, or else the root bus or the first group. */
static json_t *possible_defaults(const json_t *items, const char *const *preferred) {
    json_t *kept = items ? json_array() : NULL;
    bool has_orphan = false;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *name = json_object_get(json_array_get(items, i), "name");
        json_t *parent = json_object_get(json_array_get(items, i), "parent");
        if (json_is_null(parent) || (!parent && !has_orphan) ||
            (json_is_string(name) && g_strv_contains(preferred, json_string_value(name)))) {
            json_array_append_new(kept, json_pack("{sO* sO*}", "name", name, "parent", parent));
        }
        has_orphan |= !parent;
    }
    return kept;
}

json_t *authoring_outline_of(const json_t *profile) {
    static const char *const buses[] = {"master", "music", "sfx", NULL};
    static const char *const groups[] = {"default", NULL};
    if (!profile) {
        return NULL;
    }
    return json_pack("{sO* so* so*}", "version", json_object_get(profile, "version"), "buses",
                     possible_defaults(json_object_get(profile, "buses"), buses), "groups",
                     possible_defaults(json_object_get(profile, "groups"), groups));
}

json_t *authoring_with_defaults(const json_t *document, const char *kind, const json_t *profile) {
    g_autoptr(GBytes) text = authoring_dump(document);
    g_autoptr(json_t) outline = authoring_outline_of(profile);
    g_autoptr(GBytes) profile_text = authoring_dump(outline);
    segue_document given = authoring_as_document(text, kind, kind);
    segue_document given_profile = authoring_as_document(profile_text, "profile", "profile");
    json_t *whole = NULL;
    segue_fill_defaults(&given, profile ? &given_profile : NULL, parse_filled, &whole, NULL);
    return whole ? whole : json_deep_copy(document);
}

/* A copy of `value` whose objects have only the keys that those of `like` have. */
static json_t *copy_like(json_t *value, const json_t *like) {
    json_t *copy = json_is_object(value) ? json_object() : json_is_array(value) ? json_array() : json_copy(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(copy, copy_like(json_array_get(value, i), json_array_get(like, i)));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (json_object_get(like, key)) {
            json_object_set_new(copy, key, copy_like(member, json_object_get(like, key)));
        }
    }
    return copy;
}

/* Takes the empty lists and maps out of a value, which it returns. They are what an absent one means. */
static json_t *without_empty_fields(json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        without_empty_fields(json_array_get(value, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(value, next, key, member) {
        if ((json_is_array(member) || json_is_object(member)) &&
            json_array_size(member) + json_object_size(member) == 0) {
            json_object_del(value, key);
        } else {
            without_empty_fields(member);
        }
    }
    return value;
}

json_t *authoring_default_profile(void) {
    g_autoptr(json_t) empty = json_pack("{si}", "version", 1);
    return without_empty_fields(authoring_with_defaults(empty, "profile", NULL));
}

/* Whether `implied` says all that `wanted` does. 4 and 4.0 are one number. */
static bool implies(const json_t *implied, json_t *wanted) {
    if (json_is_number(wanted)) {
        return json_is_number(implied) && json_number_value(implied) == json_number_value(wanted);
    }
    if (!json_is_object(wanted) && !json_is_array(wanted)) {
        return json_equal(implied, wanted);
    }
    bool same =
        implied && json_typeof(implied) == json_typeof(wanted) && json_array_size(implied) == json_array_size(wanted);
    for (size_t i = 0; same && i < json_array_size(wanted); i++) {
        same = implies(json_array_get(implied, i), json_array_get(wanted, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(wanted, key, member) {
        same = same && implies(json_object_get(implied, key), member);
    }
    return same;
}

/* Gives `brief` the fields of `wanted` that its defaults, as `implied` has them, get wrong. Says whether any did. A new
 * object or required list comes empty of fields, for a later round to fill. A list that replaces a default one comes
 * whole, since its items' defaults may depend on each other. */
static bool add_differences(json_t *brief, json_t *wanted, const json_t *implied) {
    bool added = false;
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        added |= add_differences(json_array_get(brief, i), json_array_get(wanted, i), json_array_get(implied, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(wanted, key, member) {
        const json_t *otherwise = json_object_get(implied, key);
        if (json_object_get(brief, key)) {
            added |= add_differences(json_object_get(brief, key), member, otherwise);
        } else if (!implies(otherwise, member)) {
            json_object_set_new(brief, key,
                                json_array_size(otherwise) > 0 ? without_empty_fields(json_deep_copy(member))
                                                               : copy_like(member, NULL));
            added = true;
        }
    }
    return added;
}

/* An object stays empty where another field, added in the same round, put its defaults right. */
static void drop_empty_objects(json_t *brief, const json_t *like) {
    for (size_t i = 0; i < json_array_size(brief); i++) {
        drop_empty_objects(json_array_get(brief, i), json_array_get(like, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(brief, next, key, member) {
        drop_empty_objects(member, json_object_get(like, key));
        if (json_is_object(member) && json_object_size(member) == 0 && !json_object_get(like, key)) {
            json_object_del(brief, key);
        }
    }
}

/* A map's entries keep the order that they were given. */
static void restore_order(json_t *brief, json_t *wanted) {
    for (size_t i = 0; i < json_array_size(brief); i++) {
        restore_order(json_array_get(brief, i), json_array_get(wanted, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(wanted, key, member) {
        json_t *kept = json_incref(json_object_get(brief, key));
        if (kept) {
            restore_order(kept, member);
            json_object_del(brief, key);
            json_object_set_new(brief, key, kept);
        }
    }
}

/* A variation that says nothing but its source is written as that alone. */
static void shorten_variations(json_t *brief, const json_t *like) {
    json_t *items = json_object_get(brief, "variations");
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *source = json_object_get(json_array_get(items, i), "source");
        if (json_object_size(json_array_get(items, i)) == 1 && json_is_string(source) &&
            !json_equal(json_array_get(items, i), json_array_get(json_object_get(like, "variations"), i))) {
            json_array_set(items, i, source);
        }
    }
}

/* Only the runtime knows the defaults, and some follow from other fields. So this starts from as little as it may, asks
 * what that means, and adds what is still wrong, until nothing is: one round for each level of the document. */
json_t *authoring_shorten_in_rounds(const json_t *whole, const json_t *like, authoring_fill_fn fill, void *user) {
    json_t *wanted = (json_t *)whole; /* Jansson iterates only over what is not const */
    json_t *brief = copy_like(wanted, like);
    json_object_set(brief, "version", json_object_get(whole, "version"));
    for (bool added = true; added;) {
        added = add_differences(brief, wanted, fill(user, brief));
    }
    drop_empty_objects(brief, like);
    restore_order(brief, wanted);
    shorten_variations(brief, like);
    return brief;
}

typedef struct filling {
    const char *kind;
    const json_t *profile;
    json_t *latest;
} filling;

static const json_t *fill_anew(void *user, const json_t *document) {
    filling *work = user;
    json_decref(work->latest);
    work->latest = authoring_with_defaults(document, work->kind, work->profile);
    return work->latest;
}

json_t *authoring_without_defaults(const json_t *whole, const char *kind, const json_t *profile, const json_t *like) {
    filling work = {kind, profile, NULL};
    json_t *brief = authoring_shorten_in_rounds(whole, like, fill_anew, &work);
    json_decref(work.latest);
    return brief;
}
