#include "model/live.h"

#include "model/desk.h"
#include "model/parts.h"
#include "segue/inspect.h"

#include <math.h>

ed_live *ed_live_new(void) {
    ed_live *live = g_new(ed_live, 1);
    *live = (ed_live){.games = g_ptr_array_new(),
                      .catches = g_ptr_array_new(),
                      .sent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_decref),
                      .moment = INFINITY,
                      .buses = g_array_new(FALSE, FALSE, sizeof(segue_bus_info)),
                      .compressors = g_array_new(FALSE, FALSE, sizeof(segue_compressor_info))};
    return live;
}

void ed_live_free(ed_live *live) {
    g_ptr_array_unref(live->games);
    g_ptr_array_unref(live->catches);
    g_hash_table_unref(live->sent);
    g_array_unref(live->buses);
    g_array_unref(live->compressors);
    g_free(live->name);
    g_free(live->history_token);
    g_free(live->replay_token);
    g_free(live);
}

bool ed_live_is_heard(const ed_model *model) {
    return model->live->is_linked && !model->audition.running && !ed_sandbox_is_playing(model);
}

/* The link. */

static void hang_up(ed_model *model) {
    ed_live *live = model->live;
    g_clear_pointer(&live->client, link_client_free);
    g_clear_pointer(&live->failure, g_free);
    g_clear_handle_id(&live->sending, g_source_remove);
    g_hash_table_remove_all(live->sent);
    g_array_set_size(live->buses, 0);
    g_array_set_size(live->compressors, 0);
    live->loudness = (link_loudness){0};
    live->is_linked = live->is_catching = live->must_reread = false;
    live->asked = live->answered = 0;
    ed_announce(model, ED_CHANGED_GAME | ED_CHANGED_STATUS);
}

static void leave(ed_model *model) {
    ed_stop_replay(model);
    g_clear_pointer(&model->live->token, g_free);
    hang_up(model);
}

static void begin_replay_if_ready(const ed_live *live) {
    if (live->replay && live->answered == live->asked && !live->sending) {
        ed_replay_begin(live->replay);
    }
}

static void on_greeted(void *user, const char *name) {
    ed_model *model = user;
    ed_live *live = model->live;
    if (!live->history || g_strcmp0(live->history_token, live->token) != 0) {
        g_clear_pointer(&live->history, link_history_free);
        live->history = link_history_new();
        live->moment = INFINITY;
        ed_set_text(&live->history_token, live->token);
    }
    ed_set_text(&live->name, name);
    live->is_linked = true;
    live->must_reread = live->changed_at > live->started_at;
    link_client_want_loudness(live->client, live->wants_loudness);
    ed_live_send(model);
    begin_replay_if_ready(live);
    ed_announce(model, ED_CHANGED_GAME | ED_CHANGED_STATUS);
}

static void take_meters(ed_live *live, const json_t *report) {
    const json_t *buses = json_object_get(report, "buses");
    const json_t *compressors = json_object_get(report, "compressors");
    g_array_set_size(live->buses, (guint)json_array_size(buses));
    g_array_set_size(live->compressors, (guint)json_array_size(compressors));
    for (guint i = 0; i < live->buses->len; i++) {
        const json_t *bus = json_array_get(buses, i);
        g_array_index(live->buses, segue_bus_info, i) =
            (segue_bus_info){.size = sizeof(segue_bus_info),
                             .name = link_text(bus, LINK_BUS_NAME),
                             .parent = json_string_value(json_array_get(bus, LINK_BUS_PARENT)),
                             .volume = link_number(bus, LINK_BUS_GAIN) > 0 ? 1.0F : 0.0F,
                             .gain = (float)link_number(bus, LINK_BUS_GAIN),
                             .peak = (float)link_number(bus, LINK_BUS_PEAK),
                             .rms = (float)link_number(bus, LINK_BUS_RMS)};
    }
    for (guint i = 0; i < live->compressors->len; i++) {
        const json_t *item = json_array_get(compressors, i);
        g_array_index(live->compressors, segue_compressor_info, i) =
            (segue_compressor_info){sizeof(segue_compressor_info), link_text(item, 0),
                                    (uint32_t)json_integer_value(json_array_get(item, 1)), (float)link_number(item, 2)};
    }
}

static void on_reported(void *user, json_t *report, GBytes *text) {
    ed_model *model = user;
    ed_live *live = model->live;
    link_history_add(live->history, report, text);
    take_meters(live, report);
    link_loudness_add(&live->loudness, report);
    if (live->moment < link_history_begin(live->history)) {
        live->moment = link_history_begin(live->history);
    }
    ed_announce(model, ED_CHANGED_STATUS);
}

static void on_applied(void *user, guint32 number, const char *failure) {
    ed_model *model = user;
    ed_live *live = model->live;
    live->answered = MAX(live->answered, number);
    if (g_strcmp0(failure, live->failure) != 0) {
        ed_set_text(&live->failure, failure);
        ed_announce(model, ED_CHANGED_GAME);
    }
    begin_replay_if_ready(live);
}

/* A game that still runs is found again, and given every draft anew. */
static void on_ended(void *user, const char *cause) {
    ed_model *model = user;
    ed_live *live = model->live;
    if (!live->is_linked) {
        ed_show_message(model, cause, "The game could not be reached");
        leave(model);
    } else if (live->is_catching) {
        ed_show_message(model, cause, "Nothing was caught");
    }
    hang_up(model);
    ed_live_search(model);
}

static void link_to(ed_model *model, const link_game *game) {
    ed_live *live = model->live;
    ed_set_text(&live->name, game->name);
    live->client =
        link_client_new(game, (link_listener){model, on_greeted, on_reported, on_applied, ed_keep_catch, on_ended});
    ed_announce(model, ED_CHANGED_GAME);
}

static void choose(ed_model *model, const link_game *game) {
    leave(model);
    model->live->token = g_strdup(game->token);
    model->live->started_at = 0;
    link_to(model, game);
}

const char *ed_live_expect(ed_model *model) {
    leave(model);
    model->live->started_at = g_get_monotonic_time();
    return model->live->token = link_new_token();
}

/* Finding games and catches. */

typedef struct search {
    ed_job job;
    GPtrArray *games, *catches;
} search;

static void run_search(ed_job *job) {
    search *work = (search *)job;
    g_autofree char *notices = link_games_folder();
    g_mkdir_with_parents(notices, 0700);
    work->games = link_find_games();
    work->catches = ed_list_catches(job->folder);
}

/* A game may have come before the watch did, so it looks once more. */
static void watch_notices(ed_model *model) {
    g_autofree char *path = link_games_folder();
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    model->live->notices = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (model->live->notices) {
        g_signal_connect_swapped(model->live->notices, "changed", G_CALLBACK(ed_live_search), model);
        ed_live_search(model);
    }
}

/* A game that chooses its own token is known by its process. */
static bool is_wanted(const ed_model *model, const link_game *game) {
    const char *token = model->live->token;
    const char *process = model->game.process ? g_subprocess_get_identifier(model->game.process) : NULL;
    bool was_run = process && !model->live->replay && g_ascii_strtoll(process, NULL, 10) == game->process;
    return token && (was_run || strcmp(token, game->token) == 0);
}

/* A game elsewhere leaves no notice, so the latest is listed if it has once answered. */
static void finish_search(ed_job *job, ed_model *model) {
    search *work = (search *)job;
    ed_live *live = model->live;
    live->search = NULL;
    g_ptr_array_unref(live->games);
    g_ptr_array_unref(live->catches);
    live->games = g_ptr_array_ref(work->games);
    live->catches = g_ptr_array_ref(work->catches);
    if (live->elsewhere && g_strcmp0(live->elsewhere->token, live->history_token) == 0) {
        g_ptr_array_insert(live->games, 0, g_atomic_rc_box_acquire(live->elsewhere));
    }
    for (guint i = live->games->len; i-- > 0;) {
        const link_game *game = live->games->pdata[i];
        if (!live->client && is_wanted(model, game)) {
            ed_set_text(&live->token, game->token);
            link_to(model, game);
        }
        if (g_strcmp0(game->token, live->replay_token) == 0) {
            g_ptr_array_remove_index(live->games, i);
        }
    }
    if (!live->notices) {
        watch_notices(model);
    }
    ed_announce(model, ED_CHANGED_GAME);
}

static void clear_search(ed_job *job) {
    search *work = (search *)job;
    g_clear_pointer(&work->games, g_ptr_array_unref);
    g_clear_pointer(&work->catches, g_ptr_array_unref);
}

void ed_live_search(ed_model *model) {
    static const ed_job_type type = {sizeof(search), ED_LANE_FILES, run_search, finish_search, clear_search, false};
    ed_job_drop(&model->live->search);
    model->live->search = ed_job_start(model->jobs, ed_job_new(&type, model->folder));
}

/* The model. */

void ed_live_follow(ed_model *model, unsigned changes) {
    ed_live *live = model->live;
    if (model->folder && changes & ED_CHANGED_CATALOG && !live->notices && !live->search) {
        ed_live_search(model);
    }
    if (changes & ED_CHANGED_CATALOG) {
        ed_live_files_changed(model);
    } else if (changes & (ED_CHANGED_DRAFT | ED_CHANGED_CONTROLS)) {
        ed_live_send(model);
    }
}

void ed_live_close(ed_model *model) {
    ed_live *live = model->live;
    leave(model);
    ed_job_drop(&live->search);
    g_clear_pointer(&live->elsewhere, link_game_release);
    if (live->notices) {
        g_signal_handlers_disconnect_by_data(live->notices, model);
    }
    g_clear_object(&live->notices);
    g_clear_pointer(&live->history, link_history_free);
    g_ptr_array_set_size(live->games, 0);
    g_ptr_array_set_size(live->catches, 0);
}

static void choose_listed(ed_model *model, const char *place) {
    for (guint i = 0; i < model->live->games->len; i++) {
        const link_game *game = model->live->games->pdata[i];
        if (strcmp(game->place, place) == 0) {
            choose(model, game);
        }
    }
}

static void watch_loudness(ed_live *live, bool wanted) {
    live->wants_loudness = wanted;
    if (live->is_linked) {
        link_client_want_loudness(live->client, wanted);
    }
}

void ed_live_act(ed_model *model, const ed_action *action) {
    if (action->type == ED_LINK) {
        choose_listed(model, action->text);
    } else if (action->type == ED_LINK_ELSEWHERE) {
        g_clear_pointer(&model->live->elsewhere, link_game_release);
        model->live->elsewhere = link_game_new(action->list[0], action->list[0], action->list[1]);
        choose(model, model->live->elsewhere);
    } else if (action->type == ED_UNLINK) {
        leave(model);
        ed_live_search(model);
    } else if (action->type == ED_SHOW_MOMENT) {
        model->live->moment = action->amount;
        ed_announce(model, ED_CHANGED_STATUS);
    } else if (action->type == ED_WATCH_LOUDNESS) {
        watch_loudness(model->live, action->index > 0);
    } else if (action->type == ED_RESET_LOUDNESS) {
        model->live->loudness = (link_loudness){0};
    } else if (action->type == ED_CATCH) {
        ed_catch(model);
    } else if (action->type == ED_REPLAY) {
        ed_replay_catch(model, action->text);
    }
}
