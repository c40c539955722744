/* Catching a game's last minutes, and replaying them. Catches are no content, so they are among the user's own files.
 */
#include "model/live.h"
#include "model/parts.h"

#include <math.h>

#define ENDING ".scenario"

static char *catches_folder(const char *folder) {
    g_autofree char *key = ed_folder_key(folder);
    return g_build_filename(g_get_user_data_dir(), "segue", "catches", key, NULL);
}

static int newest_first(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)right, *(char *const *)left);
}

GPtrArray *ed_list_catches(const char *folder) {
    g_autofree char *place = catches_folder(folder);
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
    g_autofree char *folder = catches_folder(job->folder);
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

static void finish_keeping(ed_job *job, ed_model *model) {
    const GError *error = ((keeping *)job)->error;
    if (error) {
        ed_show_message(model, error->message, "The catch could not be saved");
    } else {
        ed_show_message(model, NULL, "Caught. Replay plays it with your edits, once the game is left");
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
        ed_show_message(model, failure, "The catch could not be replayed");
    }
}

/* Until it is quiet it counts as a preview that is closing, for which quitting waits. */
void ed_stop_replay(ed_model *model) {
    model->audition.closing += model->live->replay != NULL;
    g_clear_pointer(&model->live->replay, ed_replay_stop);
}

void ed_replay_catch(ed_model *model, const char *path) {
    ed_live *live = model->live;
    g_autoptr(GError) error = NULL;
    if (!path && live->catches->len == 0) {
        return;
    }
    ED_ACT(model, ED_STOP);
    ed_set_text(&live->replay_token, ed_live_expect(model));
    live->replay = ed_replay_open(&(ed_replay_order){model->folder, path ? path : live->catches->pdata[0], live->token,
                                                     model->output, on_replay_ended, model},
                                  &error);
    if (error) {
        ed_show_message(model, error->message, "The catch could not be replayed");
    }
}
