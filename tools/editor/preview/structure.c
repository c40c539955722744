#include "preview/structure.h"

#include "authoring/catalog.h"
#include "authoring/defaults.h"
#include "segue/inspect.h"

/* Keys at any depth. Those of a `when` are the user's own and a transition's fades are planned ahead, so neither is
 * looked into. */
static const char *const LIVE_IN_SOUNDS[] = {
    "gain",         "rate",    "semitones",      "weight",  "lowpass_hz", "highpass_hz", "sends",  "curves",
    "random",       "policy",  "fade_in_ms",     "min_ms",  "radius",     "fade_out_ms", "spread", "min_distance",
    "max_distance", "rolloff", "rolloff_factor", "doppler", "priority",   NULL};
static const char *const LIVE_IN_MUSIC[] = {"gain",  "curve",      "curves",      "lowpass_hz", "highpass_hz",
                                            "sends", "fade_in_ms", "fade_out_ms", "ramp_ms",    NULL};

static void strip(json_t *tree, const char *const *keys) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        strip(json_array_get(tree, i), keys);
    }
    for (const char *const *key = keys; *key && json_is_object(tree); key++) {
        json_object_del(tree, *key);
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(tree, key, member) {
        if (strcmp(key, "when") != 0 && strcmp(key, "transitions") != 0) {
            strip(member, keys);
        }
    }
}

static bool lands_on_markers(const json_t *list) {
    bool lands = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        lands |= g_strcmp0(authoring_text_of(json_array_get(list, i), "on"), "marker") == 0;
    }
    return lands;
}

/* Unless something lands on them, a cue's markers are only events for the game. */
static void strip_idle_markers(json_t *cue) {
    if (!lands_on_markers(json_object_get(cue, "transitions")) && !lands_on_markers(json_object_get(cue, "stingers"))) {
        strip(json_object_get(cue, "sections"), (const char *[]){"markers", NULL});
    }
}

static bool goes_on(const json_t *sound) {
    const json_t *repeat = json_object_get(sound, "repeat");
    return json_is_true(json_object_get(json_object_get(sound, "loop"), "enabled")) ||
           json_number_value(json_object_get(repeat, "min_ms")) + json_number_value(json_object_get(repeat, "max_ms")) >
               0;
}

/* Null if it cannot be read. */
static json_t *read_whole(const ed_library *library, const segue_resource_info *resource) {
    json_t *draft = json_object_get(library->drafts, resource->path);
    g_autoptr(json_t) brief =
        draft ? json_incref(draft) : authoring_read(library->folder, resource->kind, resource->path, NULL, NULL);
    return brief ? authoring_with_defaults(brief, resource->kind, library->profile) : NULL;
}

typedef struct survey {
    const ed_library *library;
    ed_structure found;
} survey;

static void add_reference(void *user, const char *id, const char *field);

static void add_part(survey *work, const char *id, const json_t *definition) {
    segue_resource_info resource = SEGUE_INIT(segue_resource_info);
    if (json_object_get(work->found.parts, id) ||
        segue_get_resource_info(work->library->engine, id, &resource) != SEGUE_OK) {
        return;
    }
    if (strcmp(resource.kind, AUTHORING_SOURCE_KIND) == 0) {
        g_autofree char *path = g_build_filename(work->library->folder, resource.path, NULL);
        json_object_set_new(work->found.parts, id, ed_file_stamp(path));
        return;
    }
    json_t *whole = definition ? json_deep_copy(definition) : read_whole(work->library, &resource);
    if (json_object_set_new(work->found.parts, id, whole) != 0) {
        return;
    }
    bool is_sound = strcmp(resource.kind, "sound") == 0;
    g_autoptr(GBytes) text = authoring_dump(whole);
    segue_document document = authoring_as_document(text, resource.kind, resource.path);
    work->found.goes_on |= !is_sound || goes_on(whole);
    /* A table may name hundreds of pieces, of which one is heard. */
    if (is_sound || strcmp(resource.kind, "music") == 0) {
        strip(whole, is_sound ? LIVE_IN_SOUNDS : LIVE_IN_MUSIC);
        strip_idle_markers(whole);
        segue_list_references(&document, add_reference, work, NULL);
    }
}

static void add_reference(void *user, const char *id, G_GNUC_UNUSED const char *field) {
    add_part(user, id, NULL);
}

bool ed_structure_renew(ed_structure *structure, const ed_library *library, const char *id, const json_t *definition) {
    survey work = {library, {.parts = json_object()}};
    g_autoptr(json_t) earlier = structure->parts;
    add_part(&work, id, definition);
    *structure = work.found;
    return !json_equal(earlier, structure->parts);
}
