/* Edits that reach many definitions: a field of all that are selected, a new name or a removed bus in the profile,
 * which all that use it follow, and a lower gain for all that play a source. Each gives ordinary drafts, in one step to
 * undo. There may be thousands to read, so this is a job. */
#include "authoring/references.h"
#include "authoring/tree_merge.h"
#include "model/desk.h"
#include "model/former_names.h"
#include "model/history.h"
#include "model/relabelling.h"
#include "model/snapshot.h"

typedef struct spreading {
    ed_job job;
    ed_step *step; /* the window's thread's; nothing is undone or forgotten until the job ends */
    GArray *definitions;
    json_t *profile;
    char *field;
    json_t *before, *after;     /* the current document, whole; or the profile's draft */
    json_t *places;             /* null, or the former ones of the labels that `renames` is about */
    authoring_renames *renames; /* or else a field, or else: */
    json_t *removed_bus;
    json_t *source; /* or else one that is to be played at no more than */
    double ceiling;
    json_t *stingers; /* null unless a bus is renamed or removed */
} spreading;

/* A map's entries have other places in other documents, and a loop's frames belong to its own audio. */
static void copy_field(const spreading *work, json_t *whole) {
    g_autofree char *path = g_strndup(work->field, strcspn(work->field, "{"));
    json_t *value = ed_tree_get(work->after, path);
    if (authoring_has_members(value) && json_is_object(ed_tree_get(whole, path))) {
        g_autoptr(json_t) before = json_copy(ed_tree_get(work->before, path));
        const char *place = work->field + strlen(path);
        const char *key = *place ? ed_tree_key(value, g_ascii_strtoull(place + 1, NULL, 10)) : NULL;
        if (key && json_object_size(before) == json_object_size(value)) {
            json_object_del(before, key);
        }
        ed_tree_apply_difference(ed_tree_get(whole, path), before, value);
        return;
    }
    if (json_equal(ed_tree_get(whole, path), value)) {
        return;
    }
    ed_tree_set(whole, path, json_deep_copy(value));
    ed_apply_rolloff(whole, path);
    if (strcmp(path, "loop.enabled") == 0 && !json_is_true(value)) {
        ed_tree_set(whole, "loop.begin_frame", json_real(0));
        ed_tree_set(whole, "loop.end_frame", NULL);
    }
}

/* What played on the bus goes to its parent, and what was sent to it is sent no more. */
static void leave_bus(json_t *tree, const char *name, json_t *parent) {
    g_autofree char *send = g_strconcat("send:", name, NULL);
    for (size_t i = json_array_size(tree); i-- > 0;) {
        json_t *item = json_array_get(tree, i);
        leave_bus(item, name, parent);
        if (strcmp(ed_tree_text(item, "target"), send) == 0) {
            json_array_remove(tree, i);
        }
    }
    if (g_strcmp0(authoring_text_of(tree, "bus"), name) == 0) {
        json_object_set_new(tree, "bus", json_copy(parent));
    }
    json_object_del(json_object_get(tree, "sends"), name);
    for (void *each = json_object_iter(tree); each; each = json_object_iter_next(tree, each)) {
        leave_bus(json_object_iter_value(each), name, parent);
    }
}

static json_t *follow_removal(const spreading *work, const char *kind, const json_t *draft) {
    g_autoptr(json_t) whole = authoring_with_defaults(draft, kind, work->before);
    g_autoptr(json_t) untouched = authoring_with_defaults(draft, kind, work->profile);
    leave_bus(whole, ed_tree_text(work->removed_bus, "name"), ed_tree_get(work->removed_bus, "parent"));
    authoring_spare_stinger(work->stingers, draft, whole, untouched);
    return json_equal(whole, untouched) ? NULL : authoring_without_defaults(whole, kind, work->profile, draft);
}

static bool mentions(json_t *tree, const json_t *id) {
    bool found = json_equal(tree, id);
    for (size_t i = 0; !found && i < json_array_size(tree); i++) {
        found = mentions(json_array_get(tree, i), id);
    }
    for (void *each = json_object_iter(tree); !found && each; each = json_object_iter_next(tree, each)) {
        found = mentions(json_object_iter_value(each), id);
    }
    return found;
}

static json_t *lower_to_ceiling(const spreading *work, const char *kind, json_t *draft) {
    g_autoptr(json_t) whole =
        mentions(draft, work->source) ? authoring_with_defaults(draft, kind, work->profile) : NULL;
    if (ed_tree_number(whole, "gain") <= work->ceiling) {
        return NULL;
    }
    ed_tree_set(whole, "gain", json_real(work->ceiling));
    return authoring_without_defaults(whole, kind, work->profile, draft);
}

static json_t *follow_renames(const spreading *work, const char *kind, const json_t *draft) {
    g_autoptr(json_t) renamed = ed_tree_adopt(authoring_follow_renames(work->renames, kind, draft));
    if (work->places) {
        renamed = renamed ? renamed : json_deep_copy(draft);
        ed_move_points(renamed, ed_tree_key(work->renames->labels, 0), work->places);
    }
    return json_equal(renamed, draft) ? NULL : g_steal_pointer(&renamed);
}

/* The new draft, or null for none. */
static json_t *change(const spreading *work, const char *kind, json_t *draft, const json_t *saved) {
    if (work->removed_bus) {
        return follow_removal(work, kind, draft);
    }
    if (work->source) {
        return lower_to_ceiling(work, kind, draft);
    }
    if (work->renames) {
        return follow_renames(work, kind, draft);
    }
    g_autoptr(json_t) whole = authoring_with_defaults(draft, kind, work->profile);
    g_autofree char *outermost = g_strndup(work->field, strcspn(work->field, ".{"));
    if (ed_tree_number(whole, "version") != ed_tree_number(work->after, "version") && !ed_tree_get(whole, outermost)) {
        return NULL;
    }
    copy_field(work, whole);
    return authoring_without_defaults(whole, kind, work->profile, saved ? saved : draft);
}

static void find_stingers(const spreading *work) {
    for (guint i = 0; i < work->definitions->len; i++) {
        ed_snapshot *each = &g_array_index(work->definitions, ed_snapshot, i);
        if (ed_kind_named(each->kind) == ED_MUSIC && ed_snapshot_load(each, work->job.folder)) {
            authoring_note_stingers(work->stingers, each->draft);
        }
    }
}

static void run_spreading(ed_job *job) {
    spreading *work = (spreading *)job;
    if (work->stingers) {
        find_stingers(work);
    }
    guint count = work->definitions->len;
    for (guint i = 0; i < count && ed_job_advance(job, (double)i / count, NULL); i++) {
        ed_snapshot *each = &g_array_index(work->definitions, ed_snapshot, i);
        if (ed_snapshot_load(each, job->folder)) {
            each->result = change(work, each->kind, each->draft, each->saved);
        }
    }
}

static void take_result(ed_model *model, const spreading *work, ed_document *document, const ed_snapshot *each) {
    if (document->condition == ED_UNREAD) {
        ed_take_file(model, document, each->saved, each->digest);
    }
    json_t *before = ed_draft_before(work->step, document);
    g_autoptr(json_t) draft = json_equal(before, each->draft) ? json_incref(each->result)
                              : before                        ? change(work, each->kind, before, document->saved)
                                                              : NULL;
    if (draft) {
        ed_step_edit(work->step, document, draft);
    }
}

static void finish_spreading(ed_job *job, ed_model *model) {
    spreading *work = (spreading *)job;
    model->spread = NULL;
    for (guint i = 0; i < work->definitions->len; i++) {
        const ed_snapshot *each = &g_array_index(work->definitions, ed_snapshot, i);
        ed_document *document = ed_model_find(model, each->id);
        if (document && each->result) {
            take_result(model, work, document, each);
        }
    }
    if (work->renames && model->profile->draft) {
        g_autoptr(json_t) draft = json_deep_copy(model->profile->draft);
        ed_tree_apply_difference(draft, work->before, work->after);
        ed_step_edit(work->step, model->profile, draft);
        ed_desk_follow_renames(model, work->renames->names[AUTHORING_BUS], work->renames->names[AUTHORING_PARAMETER]);
    }
    model->survey_due = true;
    ed_content_changed(model);
    ed_announce(model, ED_CHANGED_SESSION);
}

static void clear_spreading(ed_job *job) {
    spreading *work = (spreading *)job;
    g_array_unref(work->definitions);
    json_decref(work->profile);
    json_decref(work->before);
    json_decref(work->after);
    json_decref(work->removed_bus);
    json_decref(work->stingers);
    json_decref(work->source);
    json_decref(work->places);
    g_free(work->field);
    authoring_renames_free(work->renames);
}

static const ed_job_type SPREADING = {sizeof(spreading), ED_LANE_EDITS,   run_spreading,
                                      finish_spreading,  clear_spreading, false};

static void start(ed_model *model, spreading *work, const GPtrArray *documents, const char *gesture) {
    work->step = ed_step_for(model, gesture);
    work->profile = json_incref(model->profile->draft);
    work->definitions = ed_snapshots_new();
    for (guint i = 0; i < documents->len; i++) {
        ed_snapshots_add(work->definitions, documents->pdata[i], ed_draft_before(work->step, documents->pdata[i]));
    }
    ed_job_drop(&model->spread);
    model->spread = ed_job_start(model->jobs, &work->job);
}

void ed_spread_field(ed_model *model, const char *field, json_t *before, const char *gesture) {
    g_autoptr(GPtrArray) others = ed_edited_together(model);
    if (others->len == 0 || strchr(field, '[') || json_is_array(ed_tree_get(before, field))) {
        return;
    }
    spreading *work = ed_job_new(&SPREADING, model->folder);
    work->field = g_strdup(field);
    work->before = json_incref(before);
    work->after = json_incref(ed_model_whole(model, model->current));
    start(model, work, others, gesture);
    ed_job_drop(&model->comparison);
    g_hash_table_remove(model->mixed, field);
    ed_announce(model, ED_CHANGED_DRAFT);
}

static void start_for_all(ed_model *model, spreading *work, char *title) {
    g_autoptr(GPtrArray) definitions = ed_model_search(model, 1U << ED_SOUND | 1U << ED_MUSIC | 1U << ED_TRACKS, "");
    start(model, work, definitions, NULL);
    g_free(work->step->title);
    work->step->title = title;
}

void ed_spread_ceiling(ed_model *model, const char *source, double gain) {
    spreading *work = ed_job_new(&SPREADING, model->folder);
    work->source = json_string(source);
    work->ceiling = gain;
    start_for_all(model, work, g_strconcat("the turning down of ", source, NULL));
}

void ed_spread_removal(ed_model *model, json_t *earlier_profile) {
    g_autoptr(json_t) earlier = authoring_with_defaults(earlier_profile, "profile", NULL);
    const json_t *before = ed_tree_get(earlier, "buses");
    const json_t *after = ed_tree_get(ed_model_whole(model, model->profile), "buses");
    for (size_t i = 0; json_array_size(after) < json_array_size(before) && i < json_array_size(before); i++) {
        json_t *bus = json_array_get(before, i);
        if (ed_tree_find(after, "name", ed_tree_text(bus, "name")) < 0 && *ed_tree_text(bus, "parent")) {
            spreading *work = ed_job_new(&SPREADING, model->folder);
            work->before = json_incref(earlier_profile);
            work->removed_bus = json_incref(bus);
            work->stingers = json_object();
            start_for_all(model, work, g_strconcat("the removal of the bus ", ed_tree_text(bus, "name"), NULL));
            return;
        }
    }
}

typedef struct complaint {
    const char *field;
    char *message;
} complaint;

static void note_complaint(void *user, const segue_diagnostic *diagnostic) {
    complaint *found = user;
    if (diagnostic->is_error && ed_path_within(diagnostic->field, found->field)) {
        ed_set_text(&found->message, diagnostic->message);
    }
}

/* A name that is wrong or taken could not be told from others afterwards, so it never gets into a draft. */
static char *find_complaint(const json_t *renamed, const char *field) {
    g_autoptr(GBytes) text = authoring_dump(renamed);
    segue_document document = authoring_as_document(text, "profile", AUTHORING_PROFILE_FILE);
    complaint found = {field, NULL};
    segue_check_document(&document, note_complaint, &found, NULL);
    return found.message;
}

static authoring_name_kind kind_named_at(const char *field) {
    const char *end = strchr(field, ']');
    if (!end || strcmp(end, "].name") != 0) {
        return AUTHORING_RESOURCE;
    }
    return ed_path_within(field, "buses")        ? AUTHORING_BUS
           : ed_path_within(field, "groups")     ? AUTHORING_GROUP
           : ed_path_within(field, "parameters") ? AUTHORING_PARAMETER
                                                 : AUTHORING_RESOURCE;
}

static bool is_labels(const char *field) {
    return ed_path_within(field, "parameters") && g_str_has_suffix(field, "].labels");
}

bool ed_model_is_followed(const ed_model *model, const char *field) {
    return model->current == model->profile ? kind_named_at(field) != AUTHORING_RESOURCE || is_labels(field)
                                            : ed_is_used_name(field);
}

/* Takes the renames and the title. */
static void start_renaming(ed_model *model, authoring_renames *renames, json_t *places, char *title) {
    spreading *work = ed_job_new(&SPREADING, model->folder);
    work->before = json_incref(model->profile->draft);
    work->after = ed_tree_adopt(json_incref(renames->new_profile));
    work->renames = renames;
    work->stingers = json_object_size(renames->names[AUTHORING_BUS]) > 0 ? json_incref(renames->stingers) : NULL;
    work->places = json_incref(places);
    if (places) {
        ed_move_points(work->after, ed_tree_key(renames->labels, 0), places);
    }
    start_for_all(model, work, title);
}

static void refuse(ed_model *model, const char *what, const char *cause) {
    ed_show_message(model, NULL, "%s: %s", what, cause);
    ed_announce(model, ED_CHANGED_DRAFT);
}

static bool spread_labels(ed_model *model, const char *field, json_t *labels) {
    g_autofree char *path = g_strndup(field, strcspn(field, "."));
    const json_t *declared = ed_tree_get(ed_model_whole(model, model->profile), path);
    const char *parameter = ed_tree_text(declared, "name");
    g_autoptr(authoring_renames) renames = authoring_renames_of_labels(model->profile->draft, parameter, labels);
    json_t *names = json_object_get(renames->labels, parameter);
    g_autoptr(json_t) places = ed_former_places(ed_tree_get(declared, "labels"), labels, names);
    if (json_array_size(labels) == 0 || !names || (json_object_size(names) == 0 && !places)) {
        return false;
    }
    g_autofree char *wrong = find_complaint(renames->new_profile, field);
    if (wrong) {
        refuse(model, "The labels stay as they were", wrong);
    } else {
        if (json_object_size(names) > 0) {
            ed_note_renames(model, "label", names);
        }
        start_renaming(model, g_steal_pointer(&renames), places,
                       g_strconcat("the change of the labels of ", parameter, NULL));
    }
    return true;
}

bool ed_spread_name(ed_model *model, const char *field, json_t *name) {
    if (is_labels(field)) {
        return json_is_array(name) && spread_labels(model, field, name);
    }
    authoring_name_kind kind = kind_named_at(field);
    const json_t *whole = ed_model_whole(model, model->profile);
    const char *old_name = json_string_value(ed_tree_get(whole, field));
    const char *new_name = ed_tree_text(name, "");
    if (kind == AUTHORING_RESOURCE || !old_name || strcmp(old_name, new_name) == 0) {
        return false;
    }
    const char *noun = authoring_name_noun(kind);
    g_autoptr(authoring_renames) renames = authoring_renames_of_one(model->profile->draft, kind, old_name, new_name);
    g_autofree char *list = g_strndup(field, strcspn(field, "["));
    g_autofree char *wrong = ed_tree_find(ed_tree_get(whole, list), "name", new_name) >= 0
                                 ? g_strdup_printf("“%s” is taken", new_name)
                                 : find_complaint(renames->new_profile, field);
    if (wrong) {
        g_autofree char *what = g_strdup_printf("The %s keeps its name", noun);
        refuse(model, what, wrong);
    } else {
        ed_note_renames(model, noun, renames->names[kind]);
        start_renaming(model, g_steal_pointer(&renames), NULL,
                       g_strdup_printf("the renaming of the %s %s", noun, old_name));
    }
    return true;
}
