/* Renaming, moving and removing resources: what each asks of the folder, as a step for reshaping.c to carry out. */
#include "model/history.h"

/* "sound/door", or "3 items". */
static char *describe(const char *const *names) {
    return names[1] ? g_strdup_printf("%u items", g_strv_length((GStrv)names)) : g_strdup(names[0]);
}

/* Enters the new IDs of all that a name stands for. What an earlier name has claimed goes with that. */
static void enter_ids(const ed_model *model, json_t *ids, const char *name, const char *new_name) {
    g_autoptr(GPtrArray) documents = ed_documents_named(model, (const char *[]){name, NULL});
    for (guint i = 0; i < documents->len && strcmp(name, new_name) != 0; i++) {
        const ed_document *document = documents->pdata[i];
        g_autofree char *id = g_strconcat(new_name, document->id + strlen(name), NULL);
        if (document->listed && document != model->profile && !json_object_get(ids, document->id)) {
            json_object_set_new(ids, document->id, json_string_nocheck(id));
        }
    }
}

/* Takes the title and the IDs. */
static void rename_all(ed_model *model, char *title, json_t *ids, const char *const *then_select) {
    ed_step *step = ed_step_new(model, title);
    step->ids = ids;
    g_strfreev(step->chosen);
    step->chosen = g_strdupv((GStrv)then_select);
    if (json_object_size(ids) > 0) {
        ed_reshape(model, step, ED_NOTHING);
    } else {
        ed_step_free(step);
    }
}

void ed_rename(ed_model *model, const char *new_name) {
    if (model->chosen->len != 1) {
        return;
    }
    const char *name = model->chosen->pdata[0];
    bool needs_slash = g_str_has_suffix(name, "/") && !g_str_has_suffix(new_name, "/");
    g_autofree char *wanted = g_strconcat(new_name, needs_slash ? "/" : "", NULL);
    json_t *ids = json_object();
    enter_ids(model, ids, name, wanted);
    rename_all(model, g_strconcat("the renaming of ", name, NULL), ids, (const char *[]){wanted, NULL});
}

void ed_move(ed_model *model, const char *const *names, const char *folder) {
    g_autoptr(GPtrArray) moved = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    json_t *ids = json_object();
    for (const char *const *name = names; *name; name++) {
        g_autofree char *last_part = g_path_get_basename(*name);
        bool is_folder = g_str_has_suffix(*name, "/");
        if (!is_folder || !g_str_has_prefix(folder, *name)) {
            g_ptr_array_add(moved, g_strconcat(folder, last_part, is_folder ? "/" : "", NULL));
            enter_ids(model, ids, *name, moved->pdata[moved->len - 1]);
        }
    }
    g_autofree char *what = *names ? describe(names) : NULL;
    rename_all(model, g_strconcat("the move of ", what, NULL), ids, (const char *const *)moved->pdata);
}

void ed_remove_selection(ed_model *model) {
    g_autoptr(authoring_record) record = ed_record_new();
    for (guint i = 0; i < model->selection->len; i++) {
        ed_document *document = ed_model_find(model, model->selection->pdata[i]);
        if (!document->listed) {
            ed_discard(model, document);
        } else if (document != model->profile) {
            authoring_record_absence(record, document->id);
        }
    }
    if (json_object_size(record->entries) == 0) {
        ed_refresh_catalog(model, NULL);
        return;
    }
    g_autofree char *what = describe((const char *const *)model->chosen->pdata);
    ed_step *step = ed_step_new(model, g_strconcat("the removal of ", what, NULL));
    step->record = g_steal_pointer(&record);
    ed_reshape(model, step, ED_NOTHING);
}

void ed_supply_file(ed_model *model, const ed_document *definition, const char *path) {
    ed_step *step = ed_step_new(model, g_strconcat("the locating of ", definition->id, NULL));
    step->record = ed_record_new();
    authoring_record_contents(step->record, definition->id, ed_kind_name(definition->kind), path);
    ed_reshape(model, step, ED_NOTHING);
}
