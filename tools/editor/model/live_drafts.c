/* Keeps the linked game's documents as the editor has them. */
#include "model/curves.h"
#include "model/live.h"
#include "model/parts.h"

/* Each is checked and written out in about a tenth of a millisecond. */
enum { DOCUMENTS_A_TURN = 100 };

static void hold_snapshot(const json_t *bus, const char *snapshot) {
    const json_t *curves = ed_tree_get(bus, "curves");
    for (size_t i = 0; i < json_array_size(curves); i++) {
        json_t *curve = json_array_get(curves, i);
        if (strcmp(ed_tree_text(curve, "parameter"), snapshot) == 0) {
            ed_tree_set(curve, "points", json_pack("[[ff]]", 0.0, ed_curve_value(curve, 1)));
        }
    }
}

/* The game owns its volumes and parameters, and may set them on every frame. So mutes, solos and the snapshot that is
 * being made reach it as a profile in which they are settled, and end with the link as any draft does. Null if there
 * are none. */
static json_t *profile_as_heard(const ed_model *model) {
    const char *snapshot = model->desk.snapshot;
    if (!snapshot && json_object_size(json_object_get(model->desk.scene, "silenced")) == 0) {
        return NULL;
    }
    json_t *profile = json_deep_copy(ed_model_whole(model, model->profile));
    const json_t *buses = ed_tree_get(profile, "buses");
    for (size_t i = 0; i < json_array_size(buses); i++) {
        json_t *bus = json_array_get(buses, i);
        if (ed_bus_is_silenced(model, ed_tree_text(bus, "name"))) {
            ed_tree_set(bus, "gain", json_real(0));
        }
        hold_snapshot(bus, snapshot ? snapshot : "");
    }
    return profile;
}

/* Whether there was anything to send. A document goes on being sent once it is saved, since the game may read another
 * copy of the folder. A wrong one is kept back, so that the game can still load the last that was right. */
static bool send_document(ed_model *model, const ed_document *document) {
    ed_live *live = model->live;
    json_t *sent = g_hash_table_lookup(live->sent, document->path);
    g_autoptr(json_t) heard = document == model->profile ? profile_as_heard(model) : NULL;
    json_t *tree = heard ? heard : document->draft;
    bool is_edited = ed_document_is_dirty(document) || document->saved_at > live->started_at;
    if (sent ? sent == tree || json_equal(sent, tree) : !heard && !(tree && is_edited)) {
        return false;
    }
    g_autoptr(GBytes) text = tree ? authoring_format(tree, ed_kind_name(document->kind), document->path, NULL) : NULL;
    if (tree) {
        g_hash_table_insert(live->sent, g_strdup(document->path), json_incref(tree));
    } else {
        g_hash_table_remove(live->sent, document->path);
    }
    if (text || !tree) {
        link_client_draft(live->client, document->path, text);
    }
    return true;
}

static gboolean send_more(gpointer model) {
    ed_live_send(model);
    return G_SOURCE_REMOVE;
}

void ed_live_send(ed_model *model) {
    ed_live *live = model->live;
    bool was_sending = live->sending != 0;
    guint count = 0;
    g_clear_handle_id(&live->sending, g_source_remove);
    for (guint i = 0; live->is_linked && i < model->documents->len; i++) {
        count += send_document(model, model->documents->pdata[i]);
        if (count == DOCUMENTS_A_TURN) {
            live->sending = g_idle_add(send_more, model);
            return;
        }
    }
    if (live->must_reread) {
        link_client_reread(live->client);
    }
    if (count > 0 || was_sending || live->must_reread) {
        live->asked = link_client_apply(live->client);
    }
    live->must_reread = false;
}

void ed_live_files_changed(ed_model *model) {
    model->live->changed_at = g_get_monotonic_time();
    model->live->must_reread = model->live->is_linked;
    ed_live_send(model);
}
