#include "model/former_names.h"

#include "model/live.h"

#include <glib/gstdio.h>

/* Each line of the file is a list in JSON: a kind, and an object of names. */
static char *renames_path(const char *folder) {
    g_autofree char *catches = ed_catches_folder(folder);
    return g_build_filename(catches, "renames.jsonl", NULL);
}

typedef struct noting {
    ed_job job;
    json_t *line;
} noting;

/* Where it fails, a replay names what it has had to leave out. */
static void run_noting(ed_job *job) {
    g_autofree char *catches = ed_catches_folder(job->folder);
    g_autofree char *path = renames_path(job->folder);
    g_mkdir_with_parents(catches, 0700);
    FILE *file = g_fopen(path, "ab");
    if (file) {
        json_dumpf(((noting *)job)->line, file, JSON_COMPACT);
        fputc('\n', file);
        fclose(file);
    }
}

static void finish_noting(G_GNUC_UNUSED ed_job *job, G_GNUC_UNUSED ed_model *model) {
}

static void clear_noting(ed_job *job) {
    json_decref(((noting *)job)->line);
}

void ed_note_renames(ed_model *model, const char *kind, json_t *names) {
    static const ed_job_type type = {sizeof(noting), ED_LANE_FILES, run_noting, finish_noting, clear_noting, true};
    noting *work = ed_job_new(&type, model->folder);
    work->line = json_pack("[sO]", kind, names);
    ed_job_start(model->jobs, &work->job);
}

static json_t *member_of(json_t *object, const char *key) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_object());
    }
    return json_object_get(object, key);
}

json_t *ed_read_renames(const char *folder) {
    g_autofree char *path = renames_path(folder);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    json_t *renames = json_object();
    for (guint i = g_strv_length(lines); i-- > 0;) {
        g_autoptr(json_t) line = json_loads(lines[i], 0, NULL);
        const char *name = NULL;
        json_t *new_name = NULL;
        json_object_foreach(json_array_get(line, 1), name, new_name) {
            member_of(member_of(member_of(renames, ed_tree_text(line, "[0]")), name), ed_tree_text(new_name, ""));
        }
    }
    return renames;
}

/* The nearest comes first, and of those the latest. */
const char *ed_present_name(const json_t *renames, const char *kind, const char *name, const json_t *present) {
    if (json_object_get(present, name)) {
        return name;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, (char *)name);
    for (guint i = 0; i < names->len; i++) {
        const char *later = NULL;
        json_t *unused = NULL;
        json_object_foreach(json_object_get(json_object_get(renames, kind), names->pdata[i]), later, unused) {
            if (json_object_get(present, later)) {
                return later;
            }
            if (!g_ptr_array_find_with_equal_func(names, later, g_str_equal, NULL)) {
                g_ptr_array_add(names, (char *)later);
            }
        }
    }
    return NULL;
}
