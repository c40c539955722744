/* Catching a game's last minutes, and replaying them. Catches are no content, so they are among the user's own files.
 */
#include "link/tables.h"
#include "model/former_names.h"
#include "model/live.h"
#include "model/parts.h"
#include "model/retelling.h"
#include "model/snapshot.h"

#include <math.h>

#define ENDING ".scenario"

char *ed_catches_folder(const char *folder) {
    g_autofree char *key = ed_folder_key(folder);
    return g_build_filename(g_get_user_data_dir(), "segue", "catches", key, NULL);
}

static int newest_first(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)right, *(char *const *)left);
}

GPtrArray *ed_list_catches(const char *folder) {
    g_autofree char *place = ed_catches_folder(folder);
    g_autoptr(GDir) files = g_dir_open(place, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        if (g_str_has_suffix(name, ENDING)) {
            g_ptr_array_add(paths, g_build_filename(place, name, NULL));
        }
    }
    g_ptr_array_sort(paths, newest_first);
    return paths;
}

/* Catching. */

void ed_catch(ed_model *model) {
    ed_live *live = model->live;
    if (live->is_linked && !live->is_catching) {
        double seconds = isfinite(live->moment) ? ceil(link_history_end(live->history) - live->moment) : INFINITY;
        link_client_catch(live->client, (unsigned)CLAMP(seconds, 1, LINK_HISTORY_SECONDS));
        live->is_catching = true;
        ed_announce(model, ED_CHANGED_GAME);
    }
}

typedef struct keeping {
    ed_job job;
    GBytes *scenario;
    GError *error;
} keeping;

/* It is named after its time, or where that is taken after the next second. */
static void run_keeping(ed_job *job) {
    keeping *work = (keeping *)job;
    g_autofree char *folder = ed_catches_folder(job->folder);
    g_autofree char *path = NULL;
    for (gint64 second = g_get_real_time() / G_USEC_PER_SEC; !path || g_file_test(path, G_FILE_TEST_EXISTS); second++) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(second);
        g_autofree char *name = g_date_time_format(time, "%Y-%m-%d %H.%M.%S" ENDING);
        g_free(path);
        path = g_build_filename(folder, name, NULL);
    }
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(path, g_bytes_get_data(work->scenario, NULL), (gssize)g_bytes_get_size(work->scenario),
                        &work->error);
}

/* Its head gives the rate, and its last line the frames. */
static double seconds_in(GBytes *scenario) {
    enum { HEAD_BYTES = 100, TAIL_BYTES = 30 };
    gsize length = 0;
    const char *text = g_bytes_get_data(scenario, &length);
    g_autofree char *head = g_strndup(text, MIN(length, HEAD_BYTES));
    g_autofree char *tail = g_strchomp(g_strndup(text + length - MIN(length, TAIL_BYTES), MIN(length, TAIL_BYTES)));
    const char *rate = strstr(head, "rate:");
    const char *end = strrchr(tail, '\n');
    return rate && end ? g_ascii_strtod(end, NULL) / fmax(g_ascii_strtod(rate + strlen("rate:"), NULL), 1) : 0;
}

static void finish_keeping(ed_job *job, ed_model *model) {
    const GError *error = ((keeping *)job)->error;
    if (error) {
        ed_show_message(model, error->message, "The catch could not be saved");
    } else {
        g_autofree char *length = link_describe_time(seconds_in(((keeping *)job)->scenario));
        ed_show_message(model, NULL, "Caught the last %s. Replay plays it with your edits, once the game is left",
                        length);
    }
    ed_live_search(model);
}

static void clear_keeping(ed_job *job) {
    g_bytes_unref(((keeping *)job)->scenario);
    g_clear_error(&((keeping *)job)->error);
}

void ed_keep_catch(void *user, GBytes *scenario, const char *failure) {
    static const ed_job_type type = {sizeof(keeping), ED_LANE_FILES, run_keeping, finish_keeping, clear_keeping, true};
    ed_model *model = user;
    model->live->is_catching = false;
    ed_announce(model, ED_CHANGED_GAME);
    if (failure) {
        ed_show_message(model, failure, "Nothing was caught");
        return;
    }
    keeping *work = ed_job_new(&type, model->folder);
    work->scenario = g_bytes_ref(scenario);
    ed_job_start(model->jobs, &work->job);
}

/* Replaying. */

static void on_replay_ended(void *user, ed_replay *replay, const char *failure) {
    ed_model *model = user;
    if (replay != model->live->replay) {
        model->audition.closing--;
        ed_continue_intent(model);
        return;
    }
    model->live->replay = NULL;
    ED_ACT(model, ED_UNLINK);
    if (failure) {
        ed_show_message(model, failure, "The catch could not be replayed whole");
    }
}

/* Until it is quiet it counts as a preview that is closing, for which quitting waits. */
void ed_stop_replay(ed_model *model) {
    ed_job_drop(&model->live->retelling);
    model->audition.closing += model->live->replay != NULL;
    g_clear_pointer(&model->live->replay, ed_replay_stop);
}

typedef struct retelling {
    ed_job job;
    char *path;
    GArray *music; /* of snapshots */
    ed_retelling names;
    GString *text;
    GError *error;
} retelling;

static void run_retelling(ed_job *job) {
    retelling *work = (retelling *)job;
    g_autofree char *text = NULL;
    if (!g_file_get_contents(work->path, &text, NULL, &work->error)) {
        return;
    }
    for (guint i = 0; i < work->music->len; i++) {
        ed_snapshot *each = &g_array_index(work->music, ed_snapshot, i);
        if (ed_snapshot_load(each, job->folder)) {
            json_object_set(work->names.resources, each->id, each->draft);
        }
    }
    work->names.renames = ed_read_renames(job->folder);
    work->text = ed_retell(&work->names, text);
}

static void tell_of_missing(ed_model *model, const json_t *missing) {
    enum { MOST_NAMED = 3 };
    size_t count = json_object_size(missing);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, MOST_NAMED); i++) {
        g_string_append_printf(names, "%s%s", i ? ", " : "", ed_tree_key(missing, i));
    }
    if (count > MOST_NAMED) {
        g_string_append_printf(names, " and %zu more", count - MOST_NAMED);
    }
    if (count > 0) {
        ed_show_message(model, NULL, "Replaying without what is no longer there: %s", names->str);
    }
}

static void finish_retelling(ed_job *job, ed_model *model) {
    retelling *work = (retelling *)job;
    ed_live *live = model->live;
    live->retelling = NULL;
    if (work->text) {
        ED_ACT(model, ED_STOP);
        ed_set_text(&live->replay_token, ed_live_expect(model));
        live->replay = ed_replay_open(&(ed_replay_order){model->folder, work->path, g_steal_pointer(&work->text),
                                                         live->token, model->output, on_replay_ended, model},
                                      &work->error);
        tell_of_missing(model, work->names.missing);
    }
    if (work->error) {
        ed_show_message(model, work->error->message, "The catch could not be replayed");
    }
}

static void clear_retelling(ed_job *job) {
    retelling *work = (retelling *)job;
    json_t *trees[] = {work->names.resources, work->names.profile, work->names.renames, work->names.missing};
    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++) {
        json_decref(trees[i]);
    }
    if (work->text) {
        g_string_free(work->text, TRUE);
    }
    g_free(work->path);
    g_array_unref(work->music);
    g_clear_error(&work->error);
}

void ed_replay_catch(ed_model *model, const char *path) {
    static const ed_job_type type = {sizeof(retelling), ED_LANE_FILES,   run_retelling,
                                     finish_retelling,  clear_retelling, false};
    ed_live *live = model->live;
    if (!path && live->catches->len == 0) {
        return;
    }
    retelling *work = ed_job_new(&type, model->folder);
    work->path = g_strdup(path ? path : live->catches->pdata[0]);
    work->music = ed_snapshots_new();
    work->names =
        (ed_retelling){json_object(), json_incref(ed_model_whole(model, model->profile)), NULL, json_object()};
    for (guint i = 1; i < model->documents->len; i++) {
        const ed_document *document = model->documents->pdata[i];
        if (document->listed && document->kind != ED_SOURCE) {
            json_object_set_new(work->names.resources, document->id, json_true());
        }
        if (document->listed && document->kind == ED_MUSIC) {
            ed_snapshots_add(work->music, document, document->draft);
        }
    }
    ed_job_drop(&live->retelling);
    live->retelling = ed_job_start(model->jobs, &work->job);
}
