/* The IDs of an import's sources, where the names of several files give the same one.
 *
 * One of them gets the plain ID, and each other a tag after two hyphens: "audio/grow--ogg". No name gives two hyphens
 * in a row, so a tagged ID in the catalog can only be an earlier import's answer, and the file that it fits takes it
 * again: also when it comes alone, or with others that now clash. */
#include "authoring/disk.h"
#include "authoring/import_plan.h"
#include "authoring/names.h"

enum { DIGEST_DIGITS = 6 };

/* What can tell files apart, the most readable first. */
typedef enum tag_kind { BY_ENDING, BY_FOLDER, BY_SPELLING, BY_FOLDER_AND_SPELLING, BY_PLACE, TAG_KINDS } tag_kind;

typedef struct candidate {
    import_file *file;
    char *tagged[TAG_KINDS]; /* null where a rival has the same tag */
} candidate;

typedef struct name_clash {
    const import_plan *plan;
    const authoring_catalog *catalog;
    const char *plain_id;
    candidate *candidates;
    guint count;
} name_clash;

static char *short_digest(const char *text) {
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}

static char *make_tag(const import_file *file, tag_kind kind) {
    g_autofree char *in_folder = g_build_path("/", file->folder_name, file->relative, NULL);
    switch (kind) {
    case BY_ENDING:
        return authoring_slug(authoring_ending(file->relative));
    case BY_FOLDER:
        return authoring_slug(file->folder_name);
    case BY_SPELLING:
        return short_digest(file->relative);
    case BY_FOLDER_AND_SPELLING:
        return short_digest(in_folder);
    default:
        return short_digest(file->absolute);
    }
}

static void make_tags(name_clash *clash, tag_kind kind) {
    g_autoptr(GHashTable) first_with = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (candidate *each = clash->candidates; each < clash->candidates + clash->count; each++) {
        g_autofree char *tag = make_tag(each->file, kind);
        candidate *first = g_hash_table_lookup(first_with, tag);
        if (first) {
            g_clear_pointer(&first->tagged[kind], g_free);
        } else {
            each->tagged[kind] = authoring_tagged_id(clash->plain_id, tag);
            g_hash_table_insert(first_with, g_steal_pointer(&tag), each);
        }
    }
}

static const char *earlier_id(const name_clash *clash, const candidate *one) {
    for (int kind = TAG_KINDS - 1; kind >= 0; kind--) {
        if (one->tagged[kind] && authoring_catalog_find(clash->catalog, one->tagged[kind])) {
            return one->tagged[kind];
        }
    }
    return NULL;
}

static bool has_lossless_ending(const char *path) {
    static const char *const endings[] = {"wav", "flac", "aif", "aiff", NULL};
    g_autofree char *ending = g_ascii_strdown(authoring_ending(path), -1);
    return g_strv_contains(endings, ending);
}

/* The file that has the plain ID already keeps it. Otherwise it goes to a master before a lossy copy. */
static int claim_to_plain_id(const name_clash *clash, const import_file *file) {
    const authoring_resource *holder = authoring_catalog_find(clash->catalog, clash->plain_id);
    bool same_bytes = holder && clash->count > 1 && authoring_same_bytes(clash->plan->folder, holder->path, file->path);
    bool same_ending = holder && g_ascii_strcasecmp(authoring_ending(holder->path), authoring_ending(file->path)) == 0;
    return 4 * (same_bytes && same_ending) + 2 * same_ending + has_lossless_ending(file->path);
}

/* An order that depends neither on that of the arguments, nor on where the folders are. */
static int compare_files(const void *left, const void *right) {
    const import_file *a = ((const candidate *)left)->file;
    const import_file *b = ((const candidate *)right)->file;
    int order = strcmp(b->relative, a->relative); /* lower case first */
    order = order ? order : strcmp(a->folder_name, b->folder_name);
    return order ? order : strcmp(a->absolute, b->absolute);
}

static void give_plain_id(const name_clash *clash) {
    import_file *best = NULL;
    int best_claim = -1;
    for (const candidate *each = clash->candidates; each < clash->candidates + clash->count; each++) {
        int claim = each->file->id ? -1 : claim_to_plain_id(clash, each->file);
        if (claim > best_claim) {
            best = each->file;
            best_claim = claim;
        }
    }
    if (best) {
        best->id = g_strdup(clash->plain_id);
    }
}

static void give_tagged_id(const name_clash *clash, const candidate *one) {
    for (int kind = 0; kind < TAG_KINDS && !one->file->id; kind++) {
        one->file->id = g_strdup(one->tagged[kind]);
    }
    if (!one->file->id) {
        g_autofree char *number = g_strdup_printf("%td", one - clash->candidates);
        one->file->id = authoring_tagged_id(clash->plain_id, number);
    }
}

static void name_rivals(const import_plan *plan, const authoring_catalog *catalog, const GPtrArray *files) {
    g_autofree candidate *candidates = g_new0(candidate, files->len);
    name_clash clash = {plan, catalog, ((import_file *)files->pdata[0])->plain_id, candidates, files->len};
    for (guint i = 0; i < files->len; i++) {
        candidates[i].file = files->pdata[i];
    }
    qsort(candidates, files->len, sizeof *candidates, compare_files);
    for (int kind = 0; kind < TAG_KINDS; kind++) {
        make_tags(&clash, (tag_kind)kind);
    }
    for (guint i = 0; i < files->len; i++) {
        candidates[i].file->id = g_strdup(earlier_id(&clash, &candidates[i]));
    }
    give_plain_id(&clash);
    for (guint i = 0; i < files->len; i++) {
        give_tagged_id(&clash, &candidates[i]);
        for (int kind = 0; kind < TAG_KINDS; kind++) {
            g_free(candidates[i].tagged[kind]);
        }
    }
}

void import_name(const import_plan *plan, const authoring_catalog *catalog) {
    g_autoptr(GHashTable) by_plain_id =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < plan->files->len; i++) {
        import_file *file = plan->files->pdata[i];
        if (file->id) {
            continue;
        }
        if (!g_hash_table_contains(by_plain_id, file->plain_id)) {
            g_hash_table_insert(by_plain_id, file->plain_id, g_ptr_array_new());
        }
        g_ptr_array_add(g_hash_table_lookup(by_plain_id, file->plain_id), file);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_plain_id);
    for (void *files; g_hash_table_iter_next(&each, NULL, &files);) {
        name_rivals(plan, catalog, files);
    }
}
