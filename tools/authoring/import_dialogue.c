/* The lines that an import of dialogue makes or extends, and what the profile must declare for them. */
#include "authoring/import_plan.h"
#include "authoring/labels.h"
#include "authoring/markers.h"
#include "authoring/names.h"

#define VOICE_BUS "voice"

typedef struct dialogue_import {
    const import_plan *plan;
    authoring_change *change;
    const char *language; /* as the profile spells it */
    const char *first_language;
} dialogue_import;

bool authoring_check_language(const char *language, GError **error) {
    return (language && g_regex_match_simple("^[A-Za-z0-9_-]{1,64}\\z", language, G_REGEX_RAW, 0)) ||
           authoring_fail(error, AUTHORING_ERROR_REQUEST,
                          "dialogue needs a language of up to 64 of a-z, A-Z, 0-9, - and _, such as de or pt-BR");
}

static json_t *list_in(json_t *object, const char *field) {
    if (!json_object_get(object, field)) {
        json_object_set_new(object, field, json_array());
    }
    return json_object_get(object, field);
}

/* "pt-BR" and "pt_br" give the same IDs, so they are one language. */
static const char *declare_label(json_t *labels, const char *language) {
    g_autofree char *wanted = authoring_slug(language);
    const char *alike = NULL;
    for (size_t i = 0; i < json_array_size(labels); i++) {
        const char *label = json_string_value(json_array_get(labels, i));
        g_autofree char *slug = authoring_slug(label);
        alike = g_str_equal(label, language) || (!alike && g_str_equal(slug, wanted)) ? label : alike;
    }
    if (!alike) {
        json_array_append_new(labels, json_string(language));
    }
    return alike ? alike : language;
}

static void declare_bus(json_t *profile) {
    g_autoptr(json_t) whole = authoring_with_defaults(profile, "profile", NULL);
    const json_t *buses = json_object_get(whole, "buses");
    const char *root = NULL;
    for (size_t i = 0; i < json_array_size(buses); i++) {
        const char *name = authoring_text_of(json_array_get(buses, i), "name");
        if (g_str_equal(name, VOICE_BUS)) {
            return;
        }
        root = authoring_text_of(json_array_get(buses, i), "parent") ? root : name;
    }
    json_array_append_new(list_in(profile, "buses"), json_pack("{ss ss*}", "name", VOICE_BUS, "parent", root));
}

static bool declare(dialogue_import *work, json_t *profile, GError **error) {
    const authoring_import_request *request = work->plan->request;
    g_autoptr(json_t) before = json_deep_copy(profile);
    json_t *parameter = authoring_find_parameter(profile, AUTHORING_LANGUAGE);
    if (parameter && !authoring_default_label(parameter)) {
        authoring_fail(error, AUTHORING_ERROR_INVALID,
                       "the profile's parameter \"" AUTHORING_LANGUAGE
                       "\" is a number, but dialogue needs it to have labels; nothing was imported");
        return false;
    }
    if (!parameter) {
        parameter = json_pack("{ss}", "name", AUTHORING_LANGUAGE);
        json_array_append_new(list_in(profile, "parameters"), parameter);
    }
    work->language = declare_label(list_in(parameter, "labels"), request->language);
    work->first_language = authoring_default_label(parameter);
    if (!request->settings.bus) {
        declare_bus(profile);
    }
    return json_equal(before, profile) ||
           (work->change->profile = authoring_format(profile, "profile", AUTHORING_PROFILE_FILE, error));
}

static void speak_in(json_t *item, const char *language) {
    json_t *when = json_pack("{ss}", AUTHORING_LANGUAGE, language);
    json_object_update_missing(when, json_object_get(item, "when"));
    json_object_set_new(item, "when", when);
}

/* One past the last item that has a language, so that in a chain a new one is spoken in the same place; else 0. */
static size_t end_of_languages(const json_t *items) {
    size_t end = json_array_size(items);
    while (end > 0 && !authoring_condition_on(json_array_get(items, end - 1), AUTHORING_LANGUAGE)) {
        end--;
    }
    return end;
}

static bool plays(const json_t *items, const char *source) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (g_strcmp0(authoring_item_source(json_array_get(items, i)), source) == 0) {
            return true;
        }
    }
    return false;
}

/* A sound that knows no languages was made in the first one. Left as it is, it would be heard in all of them. */
static bool adopt(const dialogue_import *work, const import_file *file, json_t *sound, GError **error) {
    const json_t *items = json_object_get(sound, "variations");
    if (json_array_size(items) == 0 || end_of_languages(items) > 0) {
        return true;
    }
    if (g_str_equal(work->language, work->first_language) && !plays(items, file->id)) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN,
                              "%s: the ID %s is taken by a sound that is no line of dialogue; nothing was imported",
                              file->path, file->definition_id);
    }
    for (size_t i = 0; i < json_array_size(items); i++) {
        bool is_this_file = g_str_equal(authoring_item_source(json_array_get(items, i)), file->id);
        speak_in(authoring_item_at(sound, i), is_this_file ? work->language : work->first_language);
    }
    return true;
}

static void add_item(const dialogue_import *work, const import_file *file, json_t *sound) {
    json_t *items = json_object_get(sound, "variations");
    bool has_other_take = false;
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *languages = authoring_condition_on(json_array_get(items, i), AUTHORING_LANGUAGE);
        has_other_take |= authoring_has_label(languages, work->language);
    }
    if (has_other_take && !work->plan->request->variations) {
        authoring_report(work->plan->job, false, "another-take", file->path,
                         "%s has an item for %s already, and this file is now one more", file->definition_id,
                         work->language);
    } else if (has_other_take && !json_object_get(sound, "pick")) {
        json_object_set_new(sound, "pick", json_string("shuffle"));
    }
    json_t *item = json_pack("{ss sO*}", "source", file->id, "markers", file->audio.markers);
    speak_in(item, work->language);
    json_array_insert_new(items, end_of_languages(items), item);
}

static bool dub(const dialogue_import *work, const import_file *file, GError **error) {
    const authoring_resource *resource = authoring_catalog_find(work->change->catalog, file->definition_id);
    if (resource && !g_str_equal(resource->kind, "sound")) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN, "the ID %s is taken by a resource of kind %s", resource->id,
                              resource->kind);
    }
    import_draft *draft = import_open_draft(work->plan, file->definition_id, resource, error);
    if (!draft) {
        return false;
    }
    if (!draft->sound) {
        draft->sound = json_pack("{si ss ss ss s[]}", "version", 1, "id", file->definition_id, "bus", VOICE_BUS, "load",
                                 "streamed", "variations");
    }
    if (!adopt(work, file, draft->sound, error)) {
        return false;
    }
    authoring_apply_settings(&work->plan->request->settings, draft->sound);
    if (!plays(json_object_get(draft->sound, "variations"), file->id)) {
        add_item(work, file, draft->sound);
        draft->gains_language = true;
    }
    return true;
}

bool import_dialogue(const import_plan *plan, authoring_change *change, json_t *profile, GError **error) {
    dialogue_import work = {.plan = plan, .change = change};
    bool going = declare(&work, profile, error);
    for (guint i = 0; going && i < plan->files->len; i++) {
        const import_file *file = plan->files->pdata[i];
        going = authoring_advance(&(authoring_phase){.job = plan->job, .from = STAGED_AT}, 0, file->path, error) &&
                dub(&work, file, error);
    }
    return going;
}
