/* Where each source was imported from, and whether a new export is there. Those paths mean nothing on another's
 * machine, so they are among the user's own settings. */
#include "model/parts.h"

/* A look costs in proportion to the sources, so the pause between two grows with them. */
enum { LEAST_PAUSE_MILLISECONDS = 1000, PAUSE_MILLISECONDS_EACH = 2 };

typedef struct search {
    ed_job job;
    json_t *origins, *changed;
} search;

static char *origins_path(const char *folder) {
    g_autofree char *key = ed_folder_key(folder);
    return g_build_filename(g_get_user_config_dir(), "segue", "origins", key, NULL);
}

json_t *ed_read_origins(const char *folder) {
    g_autofree char *path = origins_path(folder);
    json_t *origins = ed_tree_adopt(json_load_file(path, 0, NULL));
    return origins ? origins : json_object();
}

json_t *ed_new_origin(const char *path) {
    return g_utf8_validate(path, -1, NULL) ? json_pack("{ss so*}", "path", path, "stamp", ed_file_stamp(path)) : NULL;
}

const char *ed_model_origin(const ed_model *model, const char *id) {
    return authoring_text_of(json_object_get(model->origins, id), "path");
}

static void run_search(ed_job *job) {
    search *work = (search *)job;
    const char *id = NULL;
    json_t *origin = NULL;
    json_object_foreach(work->origins, id, origin) {
        g_autoptr(json_t) stamp = ed_file_stamp(ed_tree_text(origin, "path"));
        if (stamp && !json_equal(stamp, json_object_get(origin, "stamp"))) {
            json_object_set_new(work->changed, id, json_true());
        }
    }
}

static gboolean look_again(gpointer data) {
    ed_model *model = data;
    model->export_timer = 0;
    ed_look_for_exports(model);
    return G_SOURCE_REMOVE;
}

static void finish_search(ed_job *job, ed_model *model) {
    search *work = (search *)job;
    const char *id = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(work->changed, next, id, value) {
        const ed_document *source = ed_model_find(model, id);
        if (!source || source->kind != ED_SOURCE) {
            json_object_del(work->changed, id);
        }
    }
    if (!json_equal(work->changed, model->new_exports)) {
        ed_tree_hold(&model->new_exports, work->changed);
        ed_announce(model, ED_CHANGED_PROBLEMS);
    }
    model->export_search = NULL;
    guint count = (guint)json_object_size(work->origins);
    if (count > 0) {
        model->export_timer =
            g_timeout_add(LEAST_PAUSE_MILLISECONDS + PAUSE_MILLISECONDS_EACH * count, look_again, model);
    }
}

static void clear_search(ed_job *job) {
    json_decref(((search *)job)->origins);
    json_decref(((search *)job)->changed);
}

static const ed_job_type SEARCH = {sizeof(search), ED_LANE_EXPORTS, run_search, finish_search, clear_search, false};

void ed_look_for_exports(ed_model *model) {
    search *work = ed_job_new(&SEARCH, model->folder);
    work->origins = json_incref(model->origins);
    work->changed = json_object();
    g_clear_handle_id(&model->export_timer, g_source_remove);
    ed_job_drop(&model->export_search);
    model->export_search = ed_job_start(model->jobs, &work->job);
}

void ed_set_origins(ed_model *model, json_t *origins) {
    g_autofree char *path = origins_path(model->folder);
    json_decref(model->origins);
    model->origins = origins;
    ed_tree_hold(&model->new_exports, NULL);
    ed_announce(model, ED_CHANGED_PROBLEMS);
    ed_write_user_tree(model, path, origins, NULL);
}

void ed_forget_origins(ed_model *model) {
    g_clear_handle_id(&model->export_timer, g_source_remove);
    ed_tree_hold(&model->origins, NULL);
    ed_tree_hold(&model->new_exports, NULL);
}
