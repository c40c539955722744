/* Noticing what other programs do to the files that have been read. */
#include "authoring/catalog.h"
#include "model/live.h"
#include "model/parts.h"

/* Long enough for a program that deletes a file and writes it anew. */
enum { SETTLE_MILLISECONDS = 200 };

static gboolean settle(gpointer data) {
    ed_model *model = data;
    if (model->task || model->saving) {
        return G_SOURCE_CONTINUE; /* until the editor's own changes are known as such */
    }
    model->watch_timer = 0;
    if (g_hash_table_contains(model->touched, AUTHORING_CATALOG_FILE)) {
        ed_refresh_catalog(model, NULL);
    }
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (!g_hash_table_contains(model->touched, document->path)) {
            continue;
        }
        if (document->condition != ED_UNREAD || document->reading) {
            ed_read(model, document);
        }
        if (!document->draft) {
            model->survey_due = true;
            ed_content_changed(model);
        }
    }
    g_hash_table_remove_all(model->touched);
    ed_live_files_changed(model);
    return G_SOURCE_REMOVE;
}

static void on_change(G_GNUC_UNUSED GFileMonitor *monitor, GFile *file, G_GNUC_UNUSED GFile *other,
                      GFileMonitorEvent event, gpointer data) {
    ed_model *model = data;
    g_autoptr(GFile) folder = g_file_new_for_path(model->folder);
    char *path = event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED ? NULL : g_file_get_relative_path(folder, file);
    if (path) {
        g_hash_table_add(model->touched, g_strdelimit(path, G_DIR_SEPARATOR_S, '/'));
        g_clear_handle_id(&model->watch_timer, g_source_remove);
        model->watch_timer = g_timeout_add(SETTLE_MILLISECONDS, settle, model);
    }
}

/* Where a folder cannot be watched, a save still finds the conflict. */
void ed_watch(ed_model *model, const char *path) {
    g_autofree char *name = g_path_get_dirname(path);
    if (g_hash_table_contains(model->monitors, name)) {
        return;
    }
    g_autoptr(GFile) folder = g_file_new_build_filename(model->folder, name, NULL);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        g_signal_connect(monitor, "changed", G_CALLBACK(on_change), model);
        g_hash_table_insert(model->monitors, g_steal_pointer(&name), monitor);
    }
}

static gboolean disconnect(G_GNUC_UNUSED gpointer name, gpointer monitor, gpointer model) {
    g_signal_handlers_disconnect_by_data(monitor, model);
    return TRUE;
}

void ed_stop_watching(ed_model *model) {
    g_hash_table_foreach_remove(model->monitors, disconnect, model);
    g_hash_table_remove_all(model->touched);
    g_clear_handle_id(&model->watch_timer, g_source_remove);
}
