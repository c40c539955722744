/* The sounds that an import edits. Several of its files may bear on one, which is then written once. */
#include "authoring/disk.h"
#include "authoring/import_plan.h"
#include "authoring/markers.h"

void import_free_draft(void *memory) {
    import_draft *draft = memory;
    json_decref(draft->saved);
    json_decref(draft->sound);
    g_free(draft);
}

import_draft *import_open_draft(const import_plan *plan, const char *id, const authoring_resource *resource,
                                GError **error) {
    import_draft *draft = g_hash_table_lookup(plan->drafts, id);
    if (draft) {
        return draft;
    }
    json_t *saved = resource ? authoring_read_checked(plan->folder, "sound", resource->path, NULL, error) : NULL;
    if (resource && !saved) {
        return NULL;
    }
    draft = g_new(import_draft, 1);
    *draft = (import_draft){.saved = saved, .sound = json_deep_copy(saved)};
    g_hash_table_insert(plan->drafts, g_strdup(id), draft);
    return draft;
}

/* A sound that is wrong already is left to its author. */
void import_follow_take(const import_plan *plan, const import_file *file, const authoring_resource *source,
                        authoring_imported *result) {
    segue_files files = authoring_files(plan->folder);
    segue_audio_info old = SEGUE_INIT(segue_audio_info);
    bool is_read = segue_probe_audio(&files, source->path, &old, NULL) == SEGUE_OK;
    result->old_markers = is_read ? authoring_read_markers(plan->folder, source->path, 1, old.frames, NULL) : NULL;
    result->new_markers = json_deep_copy(file->audio.markers);
    result->scale = is_read ? (double)file->audio.info.rate / old.rate : 1;
    authoring_new_take take = {file->id, result->old_markers, result->new_markers, result->scale};
    for (guint i = 0; authoring_take_moves_frames(&take) && i < source->used_by->len; i++) {
        const authoring_resource *user = source->used_by->pdata[i];
        import_draft *draft = g_str_equal(user->kind, "sound") ? import_open_draft(plan, user->id, user, NULL) : NULL;
        if (draft) {
            authoring_follow_take(draft->sound, &take);
        }
    }
}

static void record_draft(const import_plan *plan, const char *id, const import_draft *draft) {
    const authoring_import_request *request = plan->request;
    g_autoptr(json_t) without_items = json_copy(draft->saved);
    json_object_set(without_items, "variations", json_object_get(draft->sound, "variations"));
    GString *summary = g_string_new(NULL);
    authoring_outcome outcome = draft->saved ? AUTHORING_EXTENDED : AUTHORING_ADDED;
    if (draft->gains_language) {
        g_string_append_printf(summary, ", a line in %s", request->language);
    } else {
        outcome = AUTHORING_CHANGED;
        bool same_items =
            json_equal(json_object_get(draft->saved, "variations"), json_object_get(draft->sound, "variations"));
        g_string_append(summary, same_items ? "" : ", follows the new audio");
    }
    if (!json_equal(without_items, draft->sound)) {
        g_string_append(summary, request->settings.loop ? ", loops" : "");
        import_describe_settings(&request->settings, summary);
    }
    g_string_erase(summary, 0, (gssize)MIN(summary->len, strlen(", ")));
    import_record(plan, outcome, "sound", id, g_string_free(summary, FALSE));
}

bool import_put_drafts(const import_plan *plan, authoring_change *change, GError **error) {
    g_autoptr(GPtrArray) ids = authoring_sorted_keys(plan->drafts);
    for (guint i = 0; i < ids->len; i++) {
        const import_draft *draft = g_hash_table_lookup(plan->drafts, ids->pdata[i]);
        if (json_equal(draft->saved, draft->sound)) {
            continue;
        }
        if (!authoring_change_put_definition(change, "sound", draft->sound, error)) {
            return false;
        }
        record_draft(plan, ids->pdata[i], draft);
    }
    return true;
}
