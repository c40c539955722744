/* Which files an import takes, and under which IDs. */
#include "authoring/disk.h"
#include "authoring/import_plan.h"
#include "authoring/names.h"

#include <sys/stat.h>

enum { MOST_FILES = 100000 };

typedef struct gathering {
    const import_plan *plan;
    GPtrArray *files;
    GHashTable *by_id;
    char *named_definition; /* the one definition of all the files, if there is one */
    char *prefix;           /* of the sources' IDs */
    authoring_phase phase;
} gathering;

static void free_file(void *memory) {
    import_file *file = memory;
    g_free(file->path);
    g_free(file->id);
    g_free(file->definition_id);
    g_free(file->section);
    g_free(file->staged);
    g_free(file);
}

static const char *definition_prefix(const authoring_import_request *request) {
    return request->as == AUTHORING_AS_SOUND ? "sound" : "music";
}

static char *definition_id(const gathering *found, const char *source_id) {
    const authoring_import_request *request = found->plan->request;
    if (request->as == AUTHORING_AS_SOURCE || found->named_definition) {
        return g_strdup(found->named_definition);
    }
    g_autofree char *id = authoring_id_from_source(definition_prefix(request), source_id);
    return request->variations ? authoring_without_number(id) : g_steal_pointer(&id);
}

/* `relative` is the file's path under the folder that was named, or its name alone. */
static bool add_file(gathering *found, const char *path, const char *relative, const struct stat *facts,
                     const char *given_id, GError **error) {
    if (found->files->len == MOST_FILES) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID, "%s: a catalog holds at most %d resources", path,
                              MOST_FILES);
    }
    const char *loose_section = strchr(relative, '/') ? NULL : found->plan->request->section;
    g_autofree char *place = loose_section ? g_build_filename(loose_section, relative, NULL) : g_strdup(relative);
    import_file *file = g_new0(import_file, 1);
    g_ptr_array_add(found->files, file);
    file->path = g_strdup(path);
    file->bytes = (uint64_t)facts->st_size;
    file->id = given_id ? g_strdup(given_id) : authoring_id_from_file(found->prefix, place);
    file->definition_id = definition_id(found, file->id);
    file->section = strchr(place, '/') ? g_strndup(place, strcspn(place, "/")) : NULL;
    const import_file *other = g_hash_table_lookup(found->by_id, file->id);
    if (other) {
        return authoring_fail(error, AUTHORING_ERROR_TAKEN,
                              "%s and %s would both be %s: rename one, or import it alone with an ID of its own",
                              other->path, path, file->id);
    }
    g_hash_table_insert(found->by_id, file->id, file);
    return true;
}

/* A file that is named as audio must be good. Any other is taken if it turns out to be audio. */
static bool is_meant_as_audio(const char *path) {
    static const char *const endings[] = {".wav", ".wave", ".bwf", ".rf64", ".flac", ".ogg", ".oga", ".opus", NULL};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (strrchr(lower, '.') && g_strv_contains(endings, strrchr(lower, '.'))) {
        return true;
    }
    segue_files system = authoring_files(NULL);
    return segue_probe_audio(&system, path, &SEGUE_INIT(segue_audio_info), NULL) == SEGUE_OK;
}

static bool add_folder(gathering *found, const char *folder, const char *branch, GError **error);

static bool add_entry(gathering *found, const char *path, const char *relative, GError **error) {
    const authoring_job *job = found->plan->job;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return authoring_fail_errno(error, "read", path);
    }
    if (S_ISREG(facts.st_mode) && is_meant_as_audio(path)) {
        return add_file(found, path, relative, &facts, NULL, error);
    }
    if (!S_ISDIR(facts.st_mode)) {
        authoring_report(job, false, "skipped", path, "skipped, since it is no WAV, FLAC, Ogg Vorbis or Opus file");
    } else if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        authoring_report(job, false, "skipped", path, "skipped, since it is a link to a folder; name it to import it");
    } else if (!authoring_is_within(path, found->plan->folder) || !authoring_is_within(found->plan->folder, path)) {
        return add_folder(found, path, relative, error);
    }
    return true;
}

static bool add_folder(gathering *found, const char *folder, const char *branch, GError **error) {
    g_autoptr(GPtrArray) names = authoring_list_folder(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *relative = g_build_filename(branch, name, NULL);
        if (name[0] != '.' &&
            !(authoring_advance(&found->phase, 0, path, error) && add_entry(found, path, relative, error))) {
            return false;
        }
    }
    return names != NULL;
}

static bool add_path(gathering *found, const char *path, const char *given_id, GError **error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return authoring_fail_errno(error, "read", path);
    }
    if (S_ISDIR(facts.st_mode) && !given_id) {
        return add_folder(found, path, "", error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return authoring_fail(error, AUTHORING_ERROR_INVALID, "%s is no regular file", path);
    }
    g_autofree char *name = g_path_get_basename(path);
    return add_file(found, path, name, &facts, given_id, error);
}

/* A cue is named after the folder that its stems are in. */
static char *default_cue_id(const char *first_path) {
    g_autofree char *whole = g_canonicalize_filename(first_path, NULL);
    g_autofree char *folder = g_file_test(whole, G_FILE_TEST_IS_DIR) ? g_strdup(whole) : g_path_get_dirname(whole);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *slug = authoring_slug(name);
    return authoring_id_from_source("music", slug);
}

/* Decides what the request's ID names. The stems of a cue get a prefix of their own, as every cue has its "drums". */
static bool interpret_id(gathering *found, char **named_source, GError **error) {
    const authoring_import_request *request = found->plan->request;
    const char *id = request->id;
    if (request->as == AUTHORING_AS_CUE) {
        found->named_definition = id ? g_strdup(id) : default_cue_id(request->paths[0]);
        found->prefix = authoring_id_from_source("audio", found->named_definition);
        return true;
    }
    found->prefix = g_strdup("audio");
    if (!id || request->variations) {
        found->named_definition = g_strdup(id);
        return true;
    }
    if (request->paths[1] || g_file_test(request->paths[0], G_FILE_TEST_IS_DIR)) {
        return authoring_fail(error, AUTHORING_ERROR_REQUEST,
                              "the ID %s can name one file, one set of variations or one cue, but not several files",
                              id);
    }
    g_autofree char *as_definition = authoring_id_from_source(definition_prefix(request), id);
    bool names_definition = request->as != AUTHORING_AS_SOURCE && g_str_equal(id, as_definition);
    *named_source = names_definition ? authoring_id_from_source("audio", id) : g_strdup(id);
    return true;
}

static bool check_id(const char *id, GError **error) {
    return !id || authoring_is_id(id) ||
           authoring_fail(error, AUTHORING_ERROR_REQUEST,
                          "\"%s\" is no ID: give up to 128 of a-z, 0-9 and -, in parts joined by /", id);
}

static bool add_paths(gathering *found, GError **error) {
    const authoring_import_request *request = found->plan->request;
    g_autofree char *named_source = NULL;
    if (!request->paths[0]) {
        return authoring_fail(error, AUTHORING_ERROR_REQUEST, "there is nothing to import");
    }
    if (!check_id(request->id, error) || !interpret_id(found, &named_source, error)) {
        return false;
    }
    for (size_t i = 0; request->paths[i]; i++) {
        const char *given_id = request->source_ids ? request->source_ids[i] : named_source;
        if (!check_id(given_id, error) || !add_path(found, request->paths[i], given_id, error)) {
            return false;
        }
    }
    return found->files->len > 0 || authoring_fail(error, AUTHORING_ERROR_NOT_FOUND,
                                                   "%s holds no WAV, FLAC, Ogg Vorbis or Opus file", request->paths[0]);
}

GPtrArray *import_gather(const import_plan *plan, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    gathering found = {.plan = plan, .files = files, .by_id = by_id, .phase = {.job = plan->job}};
    bool added = add_paths(&found, error);
    g_free(found.named_definition);
    g_free(found.prefix);
    return added ? g_steal_pointer(&files) : NULL;
}
