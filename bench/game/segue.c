/* Segue in the race. The content says how things sound, so the game only tells it what happens. */
#include "audio.h"
#include "script.h"

typedef struct game {
    content folder;
    segue_engine *engine;
    segue_parameter rpm;
    GPtrArray *ids; /* of RACE_SOUNDS */
} game;

static char *describe(race_role role) {
    if (role == ANNOUNCEMENT) {
        return g_strdup(", \"bus\": \"ui\"");
    }
    g_autofree char *pitch =
        g_strdup_printf(", {\"parameter\": \"rpm\", \"target\": \"semitones\", \"points\": [[0, %d], [1, %d]]}",
                        LOWEST_SEMITONES, HIGHEST_SEMITONES);
    return g_strdup_printf(
        ", \"loop\": {\"enabled\": %s}, \"sends\": {\"reverb\": %g}, \"spatial\": {\"mode\": \"point\","
        "\"min_distance\": %d, \"max_distance\": %d, \"rolloff\": \"linear\", \"doppler\": 1}, \"curves\": ["
        "{\"parameter\": \"distance\", \"target\": \"lowpass_hz\", \"points\": [[0, %d], [%d, %d]]}%s]",
        race_loops(role) ? "true" : "false", USUAL_REVERB.send, NEAR, FAR, NEAR_HZ, FAR, FAR_HZ,
        role == ENGINE ? pitch : "");
}

static void add_sound(game *self, size_t number, const char *path) {
    g_autofree char *id = g_strdup_printf("sound-%zu", number);
    g_autofree char *fields = NULL;
    for (size_t i = 0; i < RACE_SOUND_COUNT && !fields; i++) {
        if (g_str_equal(RACE_SOUNDS[i].path, path)) {
            fields = describe(RACE_SOUNDS[i].role);
            self->ids->pdata[i] = g_strdup(id);
        }
    }
    game_add_source(&self->folder, number, path);
    content_add_definition(&self->folder, "sound", id, "\"version\": 1, \"variations\": [\"audio-%zu\"]%s", number,
                           fields ? fields : "");
}

static void *open_game(G_GNUC_UNUSED const contestant *who, bool paced) {
    g_autoptr(GPtrArray) paths = game_list_sounds();
    game *self = g_new(game, 1);
    *self = (game){.folder = content_create(), .ids = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_set_size(self->ids, (int)RACE_SOUND_COUNT);
    for (size_t i = 0; i < paths->len; i++) {
        add_sound(self, i, paths->pdata[i]);
    }
    game_add_source(&self->folder, paths->len, RACE_MUSIC);
    content_add_definition(&self->folder, "music", "music", "\"version\": 1, \"source\": \"audio-%u\", \"gain\": %g",
                           paths->len, RACE_MUSIC_GAIN);
    self->folder.reverb = USUAL_REVERB;
    self->folder.filtered = self->folder.ducked = true;
    content_finish(&self->folder, 0, 0, 0);
    self->engine = content_open(&self->folder, paced ? SEGUE_WORK_THREADS : SEGUE_WORK_OFFLINE);
    must(self->engine, segue_find_parameter(self->engine, "rpm", &self->rpm));
    must(self->engine, segue_request_music(self->engine, "music", NULL, NULL));
    return self;
}

static void update(void *user, const race_tick *tick) {
    const game *self = user;
    segue_engine *engine = self->engine;
    for (size_t i = 0; i < ANNOUNCER; i++) {
        const race_emitter *emitter = &tick->emitters[i];
        must(engine, segue_move_owner(engine, i + 1, emitter->position));
        must(engine, segue_set_owner_velocity(engine, i + 1, emitter->velocity));
        must(engine, segue_set_parameter_by_handle(engine, self->rpm, emitter->rpm, &(segue_scope){.owner = i + 1}));
    }
    for (const race_play *play = tick->plays; play < tick->plays + tick->play_count; play++) {
        segue_play_options options = segue_default_play_options();
        options.owner = play->emitter + 1;
        options.gain = play->gain;
        options.rate = play->rate;
        must(engine, segue_play(engine, self->ids->pdata[play->sound], &options, &(segue_voice){0}));
    }
    must(engine, segue_update(engine, tick->number));
}

static void render(void *self, float *samples) {
    segue_contestant.render(((game *)self)->engine, samples);
}

static void close_game(void *user) {
    game *self = user;
    const segue_stats stats = stats_of(self->engine);
    if (stats.starved_frames > 0 || stats.streams == 0 || stats.voices_audible < KARTS) {
        g_error("Segue has starved, or does not play the whole race");
    }
    segue_close(self->engine);
    content_remove(&self->folder);
    g_ptr_array_unref(self->ids);
    g_free(self);
}

const racer segue_racer = {open_game, update, render, close_game};
