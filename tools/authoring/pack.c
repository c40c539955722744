/* Chooses what goes into a package, and validates it. */
#include "authoring/disk.h"
#include "authoring/markers.h"
#include "authoring/narrow.h"
#include "authoring/overlay.h"
#include "authoring/packing/packing.h"
#include "system/files.h"

#include <inttypes.h>

typedef struct packing {
    pack_plan plan;
    GHashTable *chosen;             /* the plan's resources, as a set */
    authoring_narrowing *narrowing; /* null if every label is packed */
    GPtrArray *mute;                /* the sounds that are left with nothing to play */
    GError *unread;                 /* of the first definition whose references could not be read */
} packing;

/* Text that differs once a file has been written to, replaced or removed. A package of one file has one for all. */
static char *stamp_of(const char *folder, const char *path) {
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    system_facts facts;
    if (!system_look(whole, &facts) && g_file_test(folder, G_FILE_TEST_IS_REGULAR)) {
        system_look(folder, &facts);
    }
    return g_strdup_printf("%" PRIu64 " %" PRIu64 " %" PRIu64, facts.number, facts.bytes, facts.changed);
}

static void watch(packing *pack, const char *path) {
    if (!g_hash_table_contains(pack->plan.stamps, path)) {
        g_hash_table_insert(pack->plan.stamps, (char *)path, stamp_of(pack->plan.folder, path));
    }
}

static bool fail_as_changed(const char *path, GError **error) {
    return authoring_fail(error, AUTHORING_ERROR_CONFLICT, "%s changed during the pack; nothing was packed", path);
}

bool pack_check_unchanged(const pack_plan *plan, const char *path, GError **error) {
    g_autofree char *stamp = stamp_of(plan->folder, path);
    return g_str_equal(stamp, g_hash_table_lookup(plan->stamps, path)) || fail_as_changed(path, error);
}

static json_t *read_sound(const packing *pack, const authoring_resource *resource) {
    return pack->narrowing && g_str_equal(resource->kind, "sound") ? authoring_narrowing_read(pack->narrowing, resource)
                                                                   : NULL;
}

static void rewrite(packing *pack, authoring_catalog *catalog, authoring_resource *resource, const json_t *sound) {
    GBytes *text = authoring_format(sound, "sound", resource->path, NULL);
    if (text) {
        g_hash_table_insert(pack->plan.rewritten, resource->path, text);
        authoring_catalog_link_text(catalog, resource, text);
    } else {
        authoring_catalog_link_one(catalog, pack->plan.folder, resource, pack->unread ? NULL : &pack->unread);
    }
}

static void link_definition(packing *pack, authoring_catalog *catalog, authoring_resource *resource) {
    g_autoptr(json_t) sound = read_sound(pack, resource);
    size_t items = json_array_size(json_object_get(sound, "variations"));
    if (sound && !authoring_narrow_sound(pack->narrowing, sound)) {
        g_ptr_array_add(pack->mute, resource);
    } else if (json_array_size(json_object_get(sound, "variations")) < items) {
        rewrite(pack, catalog, resource, sound);
    } else {
        authoring_catalog_link_one(catalog, pack->plan.folder, resource, pack->unread ? NULL : &pack->unread);
    }
}

static void choose(packing *pack, authoring_catalog *catalog, authoring_resource *resource) {
    if (!g_hash_table_add(pack->chosen, resource)) {
        return;
    }
    g_ptr_array_add(pack->plan.resources, resource);
    watch(pack, resource->path);
    if (authoring_is_definition(resource)) {
        link_definition(pack, catalog, resource);
    }
}

static bool is_under_loop(const packing *pack, const authoring_resource *resource, GHashTable *seen) {
    for (guint i = 0; i < resource->used_by->len; i++) {
        const authoring_resource *user = resource->used_by->pdata[i];
        g_autoptr(json_t) sound = g_hash_table_add(seen, (void *)user) ? read_sound(pack, user) : NULL;
        if (sound && (json_is_true(json_object_get(json_object_get(sound, "loop"), "enabled")) ||
                      is_under_loop(pack, user, seen))) {
            return true;
        }
    }
    return false;
}

/* A sound with nothing for these labels stays, so that a game can load it, and is refused its plays as it is in the
 * folder. It needs one item. That is never chosen, so it names audio which is packed anyway, if there is any
 * and no loop has to fit it. */
static void keep_mute_sound(packing *pack, authoring_catalog *catalog, authoring_resource *resource,
                            const char *any_source) {
    g_autoptr(json_t) sound = read_sound(pack, resource);
    authoring_narrow_sound(pack->narrowing, sound);
    json_t *item = json_array_get(json_object_get(sound, "variations"), 0);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    any_source = is_under_loop(pack, resource, seen) ? NULL : any_source;
    g_autoptr(json_t) stub =
        json_pack("{si sO sO* ss s[{ss sO}]}", "version", 1, "id", json_object_get(sound, "id"), "bus",
                  json_object_get(sound, "bus"), "load", "streamed", "variations", "source",
                  any_source ? any_source : authoring_item_source(item), "when", json_object_get(item, "when"));
    authoring_report(pack->plan.job, false, "nothing-to-play", resource->path,
                     "%s has no item for the labels that are packed, nor for the default", resource->id);
    rewrite(pack, catalog, resource, stub);
    for (guint i = 0; i < resource->uses->len; i++) {
        choose(pack, catalog, resource->uses->pdata[i]);
    }
}

static void follow_references(packing *pack, authoring_catalog *catalog) {
    const char *any_source = NULL;
    for (guint next = 0, next_mute = 0; next < pack->plan.resources->len || next_mute < pack->mute->len;) {
        if (next == pack->plan.resources->len) {
            keep_mute_sound(pack, catalog, pack->mute->pdata[next_mute++], any_source);
            continue;
        }
        const authoring_resource *resource = pack->plan.resources->pdata[next++];
        any_source = any_source || authoring_is_definition(resource) ? any_source : resource->id;
        for (guint i = 0; i < resource->uses->len; i++) {
            choose(pack, catalog, resource->uses->pdata[i]);
        }
    }
}

static bool choose_root(packing *pack, authoring_catalog *catalog, const char *root, GError **error) {
    if (!g_str_has_suffix(root, "/")) {
        authoring_resource *resource = authoring_catalog_get(catalog, root, error);
        if (resource) {
            choose(pack, catalog, resource);
        }
        return resource != NULL;
    }
    bool has_any = false;
    for (guint i = 0; i < catalog->resources->len; i++) {
        if (g_str_has_prefix(((authoring_resource *)catalog->resources->pdata[i])->id, root)) {
            choose(pack, catalog, catalog->resources->pdata[i]);
            has_any = true;
        }
    }
    return has_any || authoring_fail(error, AUTHORING_ERROR_NOT_FOUND,
                                     AUTHORING_CATALOG_FILE " has no resource whose ID begins with \"%s\"", root);
}

/* Content with no definition is a mod, whose sources replace another package's. */
static void choose_default_roots(packing *pack, authoring_catalog *catalog) {
    for (guint i = 0; i < catalog->resources->len; i++) {
        if (authoring_is_definition(catalog->resources->pdata[i])) {
            choose(pack, catalog, catalog->resources->pdata[i]);
        }
    }
    bool has_definitions = pack->plan.resources->len > 0;
    for (guint i = 0; !has_definitions && i < catalog->resources->len; i++) {
        choose(pack, catalog, catalog->resources->pdata[i]);
    }
}

/* Nothing tells a spare source from one that a mod means to replace another package's with. */
static void report_left_out(const packing *pack, const authoring_catalog *catalog) {
    for (guint i = 0; i < catalog->resources->len; i++) {
        const authoring_resource *resource = catalog->resources->pdata[i];
        if (!g_hash_table_contains(pack->chosen, resource)) {
            authoring_report(pack->plan.job, false, "left-out", resource->path,
                             "no definition uses %s, so it is left out (%u in all); to pack it, make it a root",
                             resource->id, catalog->resources->len - pack->plan.resources->len);
            return;
        }
    }
}

static bool follow_roots(packing *pack, authoring_catalog *catalog, const char *const *roots, GError **error) {
    bool has_roots = roots != NULL;
    if (!has_roots) {
        choose_default_roots(pack, catalog);
    }
    for (; roots && *roots; roots++) {
        if (!choose_root(pack, catalog, *roots, error)) {
            return false;
        }
    }
    follow_references(pack, catalog);
    if (!has_roots && !pack->narrowing) {
        report_left_out(pack, catalog);
    }
    return !g_hash_table_contains(pack->plan.stamps, AUTHORING_MANIFEST_FILE) ||
           authoring_fail(error, AUTHORING_ERROR_TAKEN,
                          "a resource is called " AUTHORING_MANIFEST_FILE
                          ", which a package needs for itself; move that file");
}

static bool validate(const packing *pack, GError **error) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < pack->plan.resources->len; i++) {
        g_ptr_array_add(ids, ((authoring_resource *)pack->plan.resources->pdata[i])->id);
    }
    g_autoptr(authoring_overlay) view = authoring_overlay_new(pack->plan.folder);
    g_autoptr(GPtrArray) rewritten = authoring_sorted_keys(pack->plan.rewritten);
    for (guint i = 0; i < rewritten->len; i++) {
        authoring_overlay_put(view, rewritten->pdata[i],
                              g_hash_table_lookup(pack->plan.rewritten, rewritten->pdata[i]));
    }
    g_autoptr(GPtrArray) found =
        authoring_validate(authoring_overlay_files(view), ids, false,
                           (authoring_phase){.job = pack->plan.job, .to = pack->plan.progress}, error);
    if (!found) {
        return false;
    }
    size_t errors = authoring_report_all(pack->plan.job, found);
    return errors == 0 || authoring_fail(error, AUTHORING_ERROR_INVALID, "%s has %zu error%s; nothing was packed",
                                         pack->plan.folder, errors, errors == 1 ? "" : "s");
}

/* Validation names whatever is wrong for good. A read that failed only once would leave the package short of a file. */
static bool check_all_read(const packing *pack, GError **error) {
    const GError *unread = pack->unread || !pack->narrowing ? pack->unread : pack->narrowing->unread;
    if (unread) {
        g_propagate_error(error, g_error_copy(unread));
    }
    return !unread;
}

/* Validation read the catalog for itself, and vouches for our paths only if it read the same one. */
static bool check_same_catalog(const char *folder, const authoring_catalog *catalog, GError **error) {
    g_autofree char *digest = authoring_file_digest(folder, AUTHORING_CATALOG_FILE, &(authoring_phase){0}, error);
    return digest && (g_str_equal(digest, catalog->digest) || fail_as_changed(AUTHORING_CATALOG_FILE, error));
}

static bool rewrite_profile(packing *pack, GError **error) {
    GBytes *text = authoring_format(pack->narrowing->profile, "profile", AUTHORING_PROFILE_FILE, error);
    return text && g_hash_table_insert(pack->plan.rewritten, AUTHORING_PROFILE_FILE, text);
}

static void release_text(void *text) {
    g_bytes_unref(text);
}

static bool names_a_file(const char *out) {
    g_autofree char *lower = g_ascii_strdown(out, -1);
    return g_str_has_suffix(lower, AUTHORING_PACKAGE_ENDING);
}

bool authoring_pack(const char *folder, const char *out, const authoring_pack_options *options,
                    const authoring_job *job, authoring_account *account, GError **error) {
    g_autoptr(authoring_catalog) catalog = authoring_catalog_read(folder, error);
    g_autofree char *place = authoring_resolve(out);
    if (!catalog || !pack_check_replaceable(folder, place, names_a_file(out), error)) {
        return false;
    }
    g_autoptr(GPtrArray) resources = g_ptr_array_new();
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) rewritten = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_text);
    g_autoptr(GPtrArray) mute = g_ptr_array_new();
    authoring_pack_options given = options ? *options : (authoring_pack_options){0};
    double validating = given.encoding.codec == AUTHORING_COPY ? 0.5 : 0.1;
    packing pack = {{folder, job, given, resources, stamps, rewritten, validating}, chosen, .mute = mute};
    watch(&pack, AUTHORING_PROFILE_FILE);
    g_autoptr(authoring_narrowing) narrowing =
        given.only ? authoring_narrowing_new(folder, catalog, given.only, error) : NULL;
    pack.narrowing = narrowing;
    if (given.only && !(narrowing && rewrite_profile(&pack, error))) {
        return false;
    }
    bool packed = follow_roots(&pack, catalog, given.roots, error) && validate(&pack, error) &&
                  check_all_read(&pack, error) && check_same_catalog(folder, catalog, error) &&
                  pack_publish(&pack.plan, place, names_a_file(out), account, error);
    g_clear_error(&pack.unread);
    return packed;
}
