#include "preview/command.h"

void ed_subject_hold(ed_subject *subject, const ed_subject *other) {
    ed_subject earlier = *subject;
    *subject = other ? *other : (ed_subject){0};
    json_incref(subject->definition);
    json_incref(subject->profile);
    json_incref(subject->drafts);
    json_incref(subject->entry);
    json_decref(earlier.entry);
    json_decref(earlier.definition);
    json_decref(earlier.profile);
    json_decref(earlier.drafts);
}

json_t *ed_lay_drafts(authoring_overlay *overlay, json_t *earlier, json_t *drafts) {
    json_t *laid = json_copy(drafts);
    const char *path = NULL;
    json_t *draft = NULL;
    json_object_foreach(earlier, path, draft) {
        if (!json_object_get(laid, path)) {
            authoring_overlay_remove(overlay, path);
        }
    }
    json_object_foreach(laid, path, draft) {
        authoring_overlay_put_json(overlay, path, draft);
    }
    return laid;
}

json_t *ed_file_stamp(const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,standard::size", 0, NULL, NULL);
    return info ? json_sprintf("%s %" G_GINT64_FORMAT, g_file_info_get_etag(info), g_file_info_get_size(info)) : NULL;
}
