#include "model/dropped_names.h"

#include "authoring/references.h"
#include "model/parts.h"

static bool drops_a_label(const json_t *before, const json_t *after) {
    for (size_t i = 0; i < json_array_size(before); i++) {
        const json_t *labels = ed_tree_get(json_array_get(before, i), "labels");
        for (size_t j = 0; j < json_array_size(labels); j++) {
            const char *label = ed_tree_text(json_array_get(labels, j), "");
            if (ed_tree_find(ed_tree_get(json_array_get(after, i), "labels"), "", label) < 0) {
                return true;
            }
        }
    }
    return false;
}

bool ed_drops_a_name(const json_t *profile, const json_t *draft) {
    for (int kind = AUTHORING_BUS; profile && kind < AUTHORING_NAME_KINDS; kind++) {
        g_autoptr(GPtrArray) before = authoring_declared_names(profile, (authoring_name_kind)kind);
        g_autoptr(GPtrArray) after = authoring_declared_names(draft, (authoring_name_kind)kind);
        for (guint i = 0; i < before->len; i++) {
            if (i >= after->len || strcmp(before->pdata[i], after->pdata[i]) != 0) {
                return true;
            }
        }
    }
    return drops_a_label(ed_tree_get(profile, "parameters"), ed_tree_get(draft, "parameters"));
}

static const ed_problem *find_unknown_name(const GPtrArray *problems) {
    for (guint i = 0; i < problems->len; i++) {
        const ed_problem *problem = problems->pdata[i];
        if (problem->is_error && strcmp(problem->code, "unknown-name") == 0) {
            return problem;
        }
    }
    return NULL;
}

/* A file that is wrong as it is holds up nothing. */
char *ed_find_left_behind(ed_job *job, json_t *drafts) {
    g_autoptr(GHashTable) after = ed_find_problems(job, drafts, NULL, false);
    g_autoptr(GHashTable) before = NULL;
    g_autoptr(json_t) none = json_object();
    GHashTableIter each;
    gpointer path = NULL;
    gpointer problems = NULL;
    for (g_hash_table_iter_init(&each, after); g_hash_table_iter_next(&each, &path, &problems);) {
        const ed_problem *problem = json_object_get(drafts, path) ? NULL : find_unknown_name(problems);
        before = problem && !before ? ed_find_problems(job, none, NULL, false) : before;
        if (problem && !ed_problems_error(g_hash_table_lookup(before, path))) {
            return g_strdup_printf("%s still uses a name that has left the profile: %s", problem->file,
                                   problem->message);
        }
    }
    return NULL;
}
