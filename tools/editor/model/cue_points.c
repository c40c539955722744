/* An item that is given a source gains its cue points as markers, and loses those of the source that it had. Reading
 * them is a job, whose result joins the edit's step. A draft's items follow a reimport as those in files do. */
#include "authoring/import.h"
#include "authoring/markers.h"
#include "model/history.h"

typedef struct following {
    ed_job job;
    ed_step *step; /* the window's thread's; nothing is undone or forgotten until the job ends */
    char *id;
    json_t *items; /* each has its "index" and "source", a "path" and perhaps an "old_path"; the job adds markers */
} following;

static json_t *read_markers(const char *folder, const char *path) {
    segue_files files = SEGUE_INIT(segue_files);
    segue_audio_info info = SEGUE_INIT(segue_audio_info);
    segue_folder_files(folder, &files);
    bool is_audio = path && segue_probe_audio(&files, path, &info, NULL) == SEGUE_OK;
    return is_audio ? authoring_read_markers(folder, path, 1, info.frames, NULL) : NULL;
}

static void run_following(ed_job *job) {
    const json_t *items = ((following *)job)->items;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        json_object_set_new(item, "markers", read_markers(job->folder, authoring_text_of(item, "path")));
        json_object_set_new(item, "old_markers", read_markers(job->folder, authoring_text_of(item, "old_path")));
    }
}

/* The item is taken by itself, since others may play the same source. */
static void follow_alone(json_t *variations, size_t index, const authoring_new_take *take) {
    g_autoptr(json_t) alone = json_pack("{s[O*]}", "variations", json_array_get(variations, index));
    authoring_follow_take(alone, take);
    json_array_set(variations, index, ed_tree_get(alone, "variations[0]"));
}

static void finish_following(ed_job *job, ed_model *model) {
    const following *work = (following *)job;
    ed_document *sound = ed_model_find(model, work->id);
    json_t *copy = json_deep_copy(sound ? sound->draft : NULL);
    model->spread = NULL;
    for (size_t i = 0; i < json_array_size(work->items); i++) {
        const json_t *item = json_array_get(work->items, i);
        authoring_new_take take = {ed_tree_text(item, "source"), ed_tree_get(item, "old_markers"),
                                   ed_tree_get(item, "markers"), 1};
        follow_alone(ed_tree_get(copy, "variations"), (size_t)ed_tree_number(item, "index"), &take);
    }
    g_autoptr(json_t) draft = ed_tree_adopt(copy);
    if (sound && draft && !json_equal(draft, sound->draft)) {
        ed_step_edit(work->step, sound, draft);
        ed_content_changed(model);
    }
    ed_announce(model, ED_CHANGED_SESSION);
}

static void clear_following(ed_job *job) {
    g_free(((following *)job)->id);
    json_decref(((following *)job)->items);
}

static const ed_job_type FOLLOWING = {sizeof(following), ED_LANE_EDITS,   run_following,
                                      finish_following,  clear_following, false};

static const char *audio_path(const ed_model *model, const char *id) {
    const ed_document *source = ed_model_find(model, id);
    return source && source->kind == ED_SOURCE ? source->path : NULL;
}

void ed_follow_cue_points(ed_model *model, const ed_document *sound, const json_t *before, const char *gesture) {
    const json_t *variations = ed_tree_get(sound->draft, "variations");
    const json_t *earlier = ed_tree_get(before, "variations");
    g_autoptr(json_t) items = json_array();
    for (size_t i = 0; i < json_array_size(variations) && json_array_size(earlier) <= json_array_size(variations);
         i++) {
        const char *source = authoring_item_source(json_array_get(variations, i));
        const char *old_source = authoring_item_source(json_array_get(earlier, i));
        if (source && g_strcmp0(source, old_source) != 0) {
            json_array_append_new(items,
                                  json_pack("{sI ss ss* ss*}", "index", (json_int_t)i, "source", source, "path",
                                            audio_path(model, source), "old_path", audio_path(model, old_source)));
        }
    }
    if (json_array_size(items) > 0) {
        following *work = ed_job_new(&FOLLOWING, model->folder);
        work->step = ed_step_for(model, gesture);
        work->id = g_strdup(sound->id);
        work->items = g_steal_pointer(&items);
        ed_job_drop(&model->spread);
        model->spread = ed_job_start(model->jobs, &work->job);
    }
}

/* Null where it plays none of them. */
static json_t *after_takes(const json_t *sound, GHashTable *takes) {
    const json_t *variations = ed_tree_get(sound, "variations");
    json_t *copy = NULL;
    for (size_t i = 0; i < json_array_size(variations); i++) {
        const char *source = authoring_item_source(json_array_get(variations, i));
        const authoring_new_take *take = source ? g_hash_table_lookup(takes, source) : NULL;
        if (take) {
            copy = copy ? copy : json_deep_copy(sound);
            follow_alone(ed_tree_get(copy, "variations"), i, take);
        }
    }
    return ed_tree_adopt(copy);
}

void ed_follow_new_takes(ed_model *model, ed_step *step, const GPtrArray *imported) {
    g_autoptr(GHashTable) takes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < imported->len; i++) {
        const authoring_imported *result = imported->pdata[i];
        authoring_new_take take = {result->id, result->old_markers, result->new_markers, result->scale};
        if (result->origin && result->outcome == AUTHORING_REPLACED && authoring_take_moves_frames(&take)) {
            g_hash_table_insert(takes, result->id, g_memdup2(&take, sizeof take));
        }
    }
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *sound = model->documents->pdata[i];
        g_autoptr(json_t) draft =
            sound->kind == ED_SOUND && ed_document_is_dirty(sound) ? after_takes(sound->draft, takes) : NULL;
        if (draft) {
            ed_step_edit(step, sound, draft);
        }
    }
    if (g_hash_table_size(step->edits) > 0) {
        ed_content_changed(model);
    }
}
