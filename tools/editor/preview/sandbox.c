#include "preview/sandbox.h"

#include "segue/engine.h"

static const double STOP_FADE = 0.05;
static const gint64 PAUSE_BETWEEN_PLAYS = G_USEC_PER_SEC / 2;
static const gint64 REST_AFTER_EDIT = G_USEC_PER_SEC / 8;

typedef struct play {
    json_t *entry; /* as the engine last heard of it */
    segue_lease lease;
    segue_voice voice;
    segue_music music;
    gint64 due;
    char *failure;
    uint64_t failed_revision; /* of the stage; it is tried again with the next */
    bool wanted;
    ed_structure structure;
    uint32_t built, started; /* the engine's numbers for the revision with that structure, and for the sounding one */
    gint64 edited_at;
    bool is_outdated;
} play;

static void free_play(gpointer data) {
    play *own = data;
    json_decref(own->entry);
    json_decref(own->structure.parts);
    g_free(own->failure);
    g_free(own);
}

void ed_sandbox_init(ed_sandbox *sandbox) {
    *sandbox = (ed_sandbox){.plays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_play)};
}

void ed_sandbox_clear(ed_sandbox *sandbox) {
    g_hash_table_unref(sandbox->plays);
}

void ed_sandbox_forget(ed_sandbox *sandbox) {
    g_hash_table_remove_all(sandbox->plays);
    sandbox->music.id = 0;
}

static const char *text_of(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

static float number_of(const json_t *entry, const char *key) {
    return (float)json_number_value(json_object_get(entry, key));
}

static segue_vec3 position_of(const json_t *entry) {
    return (segue_vec3){0, 0, -number_of(entry, "distance")};
}

static void note(play *own, const ed_stage *stage, segue_status status) {
    g_clear_pointer(&own->failure, g_free);
    if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        own->failure = g_utf8_make_valid(segue_last_error(stage->engine), -1);
        own->failed_revision = stage->wanted.revision;
    }
}

/* Returns whether it can be played. A load waits for the catalog that is on its way. */
static bool load(play *own, const ed_stage *stage, const char *id) {
    if (!own->lease.id) {
        if (!ed_stage_is_busy(stage) && (!own->failure || own->failed_revision != stage->wanted.revision)) {
            note(own, stage, segue_load(stage->engine, &id, 1, &own->lease));
        }
        return false;
    }
    segue_status status = segue_poll_lease(stage->engine, own->lease, NULL);
    if (status != SEGUE_OK && status != SEGUE_NOT_READY) {
        note(own, stage, status);
        segue_release_lease(stage->engine, own->lease);
        own->lease.id = 0;
    }
    return status == SEGUE_OK;
}

static void direct(const play *own, segue_engine *engine) {
    if (own->voice.id) {
        segue_set_voice_position(engine, own->voice, position_of(own->entry));
    }
    if (own->music.id && text_of(own->entry, "state")) {
        segue_set_music_state(engine, own->music, text_of(own->entry, "state"));
    }
    if (own->music.id && json_object_get(own->entry, "intensity")) {
        segue_set_music_intensity(engine, own->music, number_of(own->entry, "intensity"));
    }
}

static uint32_t revision_of(segue_engine *engine, const char *id) {
    segue_resource_info info = SEGUE_INIT(segue_resource_info);
    segue_get_resource_info(engine, id, &info);
    return info.revision;
}

static void start(play *own, const ed_stage *stage, const char *id) {
    own->started = revision_of(stage->engine, id);
    own->is_outdated = false;
    if (json_is_true(json_object_get(own->entry, "music"))) {
        segue_music_options options = SEGUE_INIT(segue_music_options);
        options.force = true;
        note(own, stage, segue_request_music(stage->engine, id, &options, &own->music));
        direct(own, stage->engine);
    } else {
        segue_play_options options = segue_default_play_options();
        options.flags = SEGUE_PLAY_ALWAYS | SEGUE_PLAY_HAS_POSITION;
        options.position = position_of(own->entry);
        note(own, stage, segue_play(stage->engine, id, &options, &own->voice));
    }
}

static bool still_sounds(play *own, segue_engine *engine) {
    segue_voice_info voice = SEGUE_INIT(segue_voice_info);
    segue_music_info music = SEGUE_INIT(segue_music_info);
    if (own->voice.id && segue_get_voice_info(engine, own->voice, &voice) != SEGUE_OK) {
        own->voice.id = 0;
    }
    if (own->music.id && (segue_get_music_info(engine, &music) != SEGUE_OK || music.music.id != own->music.id)) {
        own->music.id = 0;
    }
    return own->voice.id || own->music.id;
}

static void stop(play *own, segue_engine *engine) {
    if (still_sounds(own, engine) && own->voice.id) {
        segue_stop_voice(engine, own->voice, STOP_FADE);
    } else if (own->music.id) {
        segue_stop_music(engine, STOP_FADE);
    }
}

/* What goes on would never take up a new structure, so it starts again once the user rests. */
static void follow_edits(play *own, const ed_stage *stage, const char *id) {
    uint32_t built = revision_of(stage->engine, id);
    if (built != own->built) {
        ed_library library = ed_stage_library(stage);
        bool went_on = own->structure.goes_on;
        bool is_new = ed_structure_renew(&own->structure, &library, id, NULL);
        own->is_outdated |= is_new && built != own->started && (went_on || own->structure.goes_on);
        own->built = built;
        own->edited_at = g_get_monotonic_time();
    }
    if (own->is_outdated && g_get_monotonic_time() - own->edited_at > REST_AFTER_EDIT) {
        stop(own, stage->engine);
        start(own, stage, id);
    }
}

static void keep_up(play *own, const ed_stage *stage, json_t *entry, bool music_is_taken) {
    const char *id = text_of(entry, "id");
    bool sounds = still_sounds(own, stage->engine);
    if (!json_equal(own->entry, entry)) {
        json_decref(own->entry);
        own->entry = json_incref(entry);
        direct(own, stage->engine);
    }
    bool waits = music_is_taken && json_is_true(json_object_get(entry, "music"));
    if (!sounds && (waits || !load(own, stage, id) || g_get_monotonic_time() < own->due)) {
        return;
    }
    if (!sounds) {
        start(own, stage, id);
    }
    if (!ed_stage_is_busy(stage) && !waits) {
        follow_edits(own, stage, id);
    }
    own->due = g_get_monotonic_time() + PAUSE_BETWEEN_PLAYS;
}

static gboolean end_unwanted(G_GNUC_UNUSED gpointer id, gpointer data, gpointer engine) {
    play *own = data;
    if (own->wanted) {
        own->wanted = false;
        return FALSE;
    }
    stop(own, engine);
    if (own->lease.id) {
        segue_release_lease(engine, own->lease);
    }
    return TRUE;
}

void ed_sandbox_update(ed_sandbox *sandbox, const ed_stage *stage, const json_t *wanted, bool music_is_taken) {
    sandbox->music.id = 0;
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        json_t *entry = json_array_get(wanted, i);
        play *own = g_hash_table_lookup(sandbox->plays, text_of(entry, "id"));
        if (!own) {
            own = g_new0(play, 1);
            g_hash_table_insert(sandbox->plays, g_strdup(text_of(entry, "id")), own);
        }
        own->wanted = true;
        keep_up(own, stage, entry, music_is_taken);
        sandbox->music = own->music.id ? own->music : sandbox->music;
    }
    g_hash_table_foreach_remove(sandbox->plays, end_unwanted, stage->engine);
}

static void describe(gpointer id, gpointer data, gpointer user) {
    const play *own = data;
    ed_status *status = user;
    ed_sandbox_play copy = {.id = g_string_chunk_insert(status->strings, id),
                            .sounds = own->voice.id || own->music.id,
                            .failure = own->failure ? g_string_chunk_insert(status->strings, own->failure) : NULL};
    g_array_append_val(status->sandbox, copy);
}

void ed_sandbox_describe(const ed_sandbox *sandbox, ed_status *status) {
    g_hash_table_foreach(sandbox->plays, describe, status);
}
