#include "content/stacking.h"

#include "content/defaults.h"
#include "content/json.h"
#include "source/file.h"

#include <stdlib.h>

typedef struct listed {
    const sg_catalog_entry *entry;
    uint32_t package;
} listed;

static segue_status blame(const sg_package *package, segue_status status, const segue_error *cause,
                          segue_error *error) {
    return status == SEGUE_OK ? status : sg_fail(error, status, "%s: %s", package->name, cause->message);
}

static segue_status read_catalog(sg_heap *heap, const sg_package *package, sg_document **catalog, segue_error *error) {
    segue_error cause = SEGUE_INIT(segue_error);
    sg_report report = {.error = &cause};
    return blame(package, sg_document_read(heap, SG_KIND_CATALOG, &package->files, "catalog.json", &report, catalog),
                 &cause, error);
}

static int by_id_and_latest_first(const void *left, const void *right) {
    const listed *a = left;
    const listed *b = right;
    int order = strcmp(a->entry->id, b->entry->id);
    return order ? order : (int)b->package - (int)a->package;
}

static void write_entry(const listed *one, sg_text *merged) {
    char path[SG_MAX_PATH + 16];
    bool is_marked = one->package > 0 || one->entry->path[0] == '@';
    snprintf(path, sizeof path, "@%u/%s", (unsigned)one->package + 1, one->entry->path);
    sg_text_print(merged, "{\"id\":\"%s\",\"kind\":\"%s\",\"path\":", one->entry->id, sg_kind_name(one->entry->kind));
    sg_text_quote(merged, is_marked ? path : one->entry->path);
    sg_text_append(merged, "}", 1);
}

static segue_status write_catalog(sg_document *const *catalogs, uint32_t count, sg_text *merged, segue_error *error) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += catalogs[i]->catalog.resource_count;
    }
    listed *all = SG_NEW(merged->heap, listed, total);
    if (!all) {
        return sg_no_memory(error);
    }
    listed *next = all;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < catalogs[i]->catalog.resource_count; j++) {
            *next++ = (listed){&catalogs[i]->catalog.resources[j], i};
        }
    }
    qsort(all, total, sizeof *all, by_id_and_latest_first);
    sg_text_print(merged, "{\"version\":1,\"resources\":[");
    for (size_t i = 0; i < total; i++) {
        if (i == 0 || strcmp(all[i].entry->id, all[i - 1].entry->id) != 0) {
            sg_text_append(merged, ",", i > 0);
            write_entry(&all[i], merged);
        }
    }
    sg_text_print(merged, "]}");
    sg_free(merged->heap, all);
    return merged->failed ? sg_no_memory(error) : SEGUE_OK;
}

segue_status sg_stack_catalogs(sg_stack stack, sg_text *merged, segue_error *error) {
    sg_document **catalogs = SG_NEW(merged->heap, sg_document *, stack.count);
    if (!catalogs) {
        return sg_no_memory(error);
    }
    segue_status status = SEGUE_OK;
    for (uint32_t i = 0; i < stack.count && status == SEGUE_OK; i++) {
        status = read_catalog(merged->heap, stack.packages[i], &catalogs[i], error);
    }
    if (status == SEGUE_OK) {
        status = write_catalog(catalogs, stack.count, merged, error);
    }
    for (uint32_t i = 0; i < stack.count; i++) {
        sg_document_free(catalogs[i]);
    }
    sg_free(merged->heap, (void *)catalogs);
    return status;
}

const sg_package *sg_stack_locate(sg_stack stack, const char **path) {
    char *end = NULL;
    unsigned long number = stack.count > 1 && **path == '@' ? strtoul(*path + 1, &end, 10) : 0;
    if (number >= 1 && number <= stack.count && *end == '/') {
        *path = end + 1;
        return stack.packages[number - 1];
    }
    return stack.count > 0 ? stack.packages[0] : NULL;
}

/* The functions that merge give false when there is no memory. They leave what is wrong for the profile's reader, and
 * so add nothing to a list that is too long already. */

static bool merge_labels(json_t *labels, const json_t *later) {
    bool merged = true;
    for (size_t i = 0;
         i < SG_MIN(json_array_size(later), SG_MAX_LABELS + 1) && json_array_size(labels) <= SG_MAX_LABELS; i++) {
        bool is_new = true;
        for (size_t j = 0; is_new && j < json_array_size(labels); j++) {
            is_new = !json_equal(json_array_get(labels, j), json_array_get(later, i));
        }
        merged &= !is_new || json_array_append(labels, json_array_get(later, i)) == 0;
    }
    return merged;
}

static json_t *find_named(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_object_get(json_array_get(list, i), "name"), json_object_get(item, "name"))) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

/* Labels keep their numbers, which the earlier package's curves count in. */
static bool merge_item(json_t *item, const json_t *untouched, json_t *later) {
    const char *key = NULL;
    json_t *value = NULL;
    bool merged = true;
    json_object_foreach(later, key, value) {
        json_t *old = json_object_get(item, key);
        if (strcmp(key, "labels") == 0 && json_is_array(old) && json_is_array(value)) {
            merged &= merge_labels(old, value);
        } else if (!json_equal(value, json_object_get(untouched, key))) {
            merged &= json_object_set(item, key, value) == 0;
        }
    }
    return merged;
}

static bool merge_named(json_t *list, const json_t *defaults, const json_t *later) {
    enum { MOST = SG_MAX_BUSES + SG_MAX_PARAMETERS };
    bool merged = true;
    for (size_t i = 0; i < SG_MIN(json_array_size(later), MOST) && json_array_size(list) <= MOST; i++) {
        json_t *item = json_array_get(later, i);
        json_t *old = find_named(list, item);
        merged &= old ? merge_item(old, find_named(defaults, item), item) : json_array_append(list, item) == 0;
    }
    return merged;
}

/* No package may take room from another. A limit that is absent even among the defaults is no limit. */
static bool merge_limits(json_t *limits, const json_t *defaults, json_t *later) {
    const char *key = NULL;
    json_t *value = NULL;
    bool merged = true;
    json_object_foreach(later, key, value) {
        const json_t *old = json_object_get(json_object_get(limits, key) ? limits : defaults, key);
        if (old && json_number_value(value) > json_number_value(old)) {
            merged &= json_object_set(limits, key, value) == 0;
        }
    }
    return merged;
}

/* What a profile means by leaving a list out. In that, the first group follows the profile's limits. */
static json_t *implied(const json_t *defaults, const char *key) {
    json_t *copy = json_deep_copy(json_object_get(defaults, key));
    json_object_del(json_array_get(copy, 0), "max_voices");
    json_object_del(json_array_get(copy, 0), "max_audible");
    return copy;
}

/* A new content folder states every default. Were those to override, each mod would undo the game's mix. */
static bool merge_field(json_t *profile, const json_t *defaults, const char *key, json_t *later) {
    bool is_named = strcmp(key, "buses") == 0 || strcmp(key, "groups") == 0 || strcmp(key, "parameters") == 0;
    bool is_limits = strcmp(key, "limits") == 0;
    const json_t *untouched = json_object_get(defaults, key);
    if (is_named ? !json_is_array(later) : !(is_limits && json_is_object(later))) {
        return json_equal(later, untouched) || json_object_set(profile, key, later) == 0;
    }
    if (!json_object_get(profile, key) && json_object_set_new(profile, key, implied(defaults, key)) != 0) {
        return false;
    }
    json_t *old = json_object_get(profile, key);
    return is_named ? !json_is_array(old) || merge_named(old, untouched, later)
                    : !json_is_object(old) || merge_limits(old, untouched, later);
}

static bool merge_profile(json_t *profile, json_t *later) {
    json_t *empty = json_object();
    json_t *defaults = empty ? sg_with_defaults(sg_versions_of(SG_KIND_PROFILE), empty, NULL) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    bool merged = defaults != NULL;
    json_object_foreach(later, key, value) {
        merged = merged && merge_field(profile, defaults, key, value);
    }
    json_decref(defaults);
    json_decref(empty);
    return merged;
}

/* A package need have no profile. */
static segue_status add_profile(sg_heap *heap, const sg_package *package, json_t **profile, segue_error *error) {
    segue_error cause = SEGUE_INIT(segue_error);
    sg_report report = {.error = &cause};
    char *text = NULL;
    size_t length = 0;
    json_t *tree = NULL;
    segue_status status =
        sg_read_file(heap, &package->files, "profile.json", sg_size_limit(SG_KIND_PROFILE), &text, &length, &cause);
    if (status == SEGUE_OK) {
        status = sg_json_parse(SG_IN_FILE(&report, "profile.json"), text, length, &tree);
    }
    if (status == SEGUE_OK && !json_is_object(tree)) {
        status = sg_fail(&cause, SEGUE_BAD_CONTENT, "profile.json: it holds no JSON object");
    }
    if (status == SEGUE_OK && !*profile) {
        *profile = json_incref(tree);
    } else if (status == SEGUE_NO_MEMORY || (status == SEGUE_OK && !merge_profile(*profile, tree))) {
        status = sg_no_memory(&cause);
    }
    json_decref(tree);
    sg_free(heap, text);
    return status == SEGUE_NOT_FOUND ? SEGUE_OK : blame(package, status, &cause, error);
}

/* Lays the stack's profiles over `profile`, which may be null, and is used up. */
static segue_status lay_over(json_t *profile, sg_stack stack, sg_text *merged, segue_error *error) {
    segue_status status = SEGUE_OK;
    for (uint32_t i = 0; i < stack.count && status == SEGUE_OK; i++) {
        status = add_profile(merged->heap, stack.packages[i], &profile, error);
    }
    if (status == SEGUE_OK && !profile) {
        return sg_fail(error, SEGUE_NOT_FOUND, "no package has one");
    }
    if (status == SEGUE_OK) {
        sg_json_dump(profile, merged);
    }
    json_decref(profile);
    SG_TRY(status);
    return merged->failed ? sg_no_memory(error) : SEGUE_OK;
}

segue_status sg_stack_profiles(sg_stack stack, sg_text *merged, segue_error *error) {
    return lay_over(NULL, stack, merged, error);
}

/* Checks what comes of `profile` and `stack`, as lay_over takes them, and if it is right puts that in `checked`. */
static segue_status check_profiles(json_t *profile, sg_stack stack, sg_text *checked, segue_error *error) {
    sg_text merged = {.heap = checked->heap};
    segue_status status = lay_over(profile, stack, &merged, error);
    if (status == SEGUE_OK) {
        segue_error cause = SEGUE_INIT(segue_error);
        sg_document *document = NULL;
        status = sg_document_parse(merged.heap, SG_KIND_PROFILE, "profile.json, laid over those before it",
                                   merged.bytes, merged.length, &(sg_report){.error = &cause}, &document);
        blame(stack.packages[stack.count - 1], status, &cause, error);
        sg_document_free(document);
    }
    sg_text_free(status == SEGUE_OK ? checked : &merged);
    if (status == SEGUE_OK) {
        *checked = merged;
    }
    return status == SEGUE_NOT_FOUND ? SEGUE_OK : status;
}

/* The first package's profile is left to the engine, whose config may bring another. */
segue_status sg_stack_check_top(sg_stack stack, sg_text *checked, segue_error *error) {
    const sg_stack top = {stack.packages + stack.count - 1, 1};
    sg_document *catalog = NULL;
    SG_TRY(read_catalog(checked->heap, *top.packages, &catalog, error));
    sg_document_free(catalog);
    if (stack.count == 1) {
        return SEGUE_OK;
    }
    if (stack.count > 2) {
        json_t *beneath = checked->bytes ? sg_json_load(checked->bytes, checked->length) : NULL;
        if (checked->bytes && !beneath) {
            return sg_no_memory(error);
        }
        segue_status status = check_profiles(beneath, top, checked, error);
        /* A folder beneath may have gained what is missed, so a refusal stands only on the files as they are now. */
        if (status != SEGUE_BAD_CONTENT) {
            return status;
        }
    }
    return check_profiles(NULL, stack, checked, error);
}
