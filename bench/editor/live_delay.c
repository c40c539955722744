/* The time from an edit in the editor's model to its sound. The game updates 60 times a second, and renders by the
 * clock. */
#include "live.h"

#include "model/live.h"

#include <math.h>
#include <stdio.h>

enum { EDITS = 40 };

typedef struct stage_game {
    segue_engine *engine;
    int is_over;               /* atomic */
    _Atomic gint64 changed_at; /* when its level last began to move */
    _Atomic gint64 steady_at;  /* and came to rest */
} stage_game;

static gpointer run_game(gpointer data) {
    stage_game *game = data;
    for (gint64 next = g_get_monotonic_time(); !g_atomic_int_get(&game->is_over);
         sleep_until(next += G_USEC_PER_SEC / TICKS_A_SECOND)) {
        must(game->engine, segue_update(game->engine, 0));
    }
    return NULL;
}

static gpointer run_output(gpointer data) {
    stage_game *game = data;
    float samples[2 * CALL_FRAMES];
    float level = 0;
    bool was_moving = false;
    for (gint64 next = g_get_monotonic_time(); !g_atomic_int_get(&game->is_over);
         sleep_until(next += (gint64)G_USEC_PER_SEC * CALL_FRAMES / RATE)) {
        segue_render(game->engine, samples, CALL_FRAMES);
        bool is_moving = fabsf(samples[2 * CALL_FRAMES - 1] - level) > 1e-5F;
        level = samples[2 * CALL_FRAMES - 1];
        if (is_moving != was_moving) {
            *(is_moving ? &game->changed_at : &game->steady_at) = g_get_monotonic_time();
        }
        was_moving = is_moving;
    }
    return NULL;
}

#define RUN_UNTIL(condition)                                                                                           \
    while (!(condition)) {                                                                                             \
        g_main_context_iteration(NULL, TRUE);                                                                          \
    }

static void time_edits(ed_model *model, stage_game *game, const char *id, const char *field) {
    double first[EDITS];
    double whole[EDITS];
    for (int i = 0; i < EDITS; i++) {
        gint64 rest = i % 4 == 0 ? G_USEC_PER_SEC / 3 : 0; /* after which the game asks for edits less often */
        gint64 began = g_get_monotonic_time() + rest + g_random_int_range(0, G_USEC_PER_SEC / TICKS_A_SECOND);
        sleep_until(began);
        g_autoptr(json_t) gain = json_real(i % 2 ? 1 : 0.5);
        ED_ACT(model, ED_SET, .id = id, .set = {field, gain, true});
        RUN_UNTIL(game->steady_at > began);
        first[i] = (double)(game->changed_at - began) / 1e3;
        whole[i] = (double)(game->steady_at - began) / 1e3;
    }
    qsort(first, EDITS, sizeof *first, ascending);
    qsort(whole, EDITS, sizeof *whole, ascending);
    printf("  %s of %s: begins after %.0f ms, at worst %.0f; is whole after %.0f, at worst %.0f\n", field, id,
           first[EDITS / 2], first[EDITS - 1], whole[EDITS / 2], whole[EDITS - 1]);
}

static content make_sounds(size_t count) {
    content sounds = content_create();
    float level[2 * CALL_FRAMES];
    for (size_t i = 0; i < G_N_ELEMENTS(level); i++) {
        level[i] = 0.25F;
    }
    bytes wav = wav_of(level, CALL_FRAMES, 2, RATE, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        content_add_sound(&sounds, i, &(sound_file){"wav", wav, 2, CALL_FRAMES, NULL});
    }
    free(wav.data);
    content_finish(&sounds, 0, 0, 0);
    return sounds;
}

static void ignore_changes(G_GNUC_UNUSED void *user, G_GNUC_UNUSED unsigned changes) {
}

static void print_failure(G_GNUC_UNUSED void *user, const char *news, const char *failure) {
    g_printerr("%s %s\n", news, failure ? failure : "");
}

void measure_delay(size_t count) {
    content sounds = make_sounds(count);
    open_engine = open_live;
    stage_game game = {.engine = content_open(&sounds, SEGUE_WORK_THREADS)};
    must(game.engine, segue_play(game.engine, "sound-0", NULL, &(segue_voice){0}));
    GThread *threads[] = {g_thread_new("game", run_game, &game), g_thread_new("output", run_output, &game)};
    ed_model *model =
        ed_model_new(segue_silent_output(), (ed_listener){.changed = ignore_changes, .told = print_failure});
    ED_ACT(model, ED_OPEN_FOLDER, .text = sounds.folder);
    RUN_UNTIL(model->live->games->len > 0);
    ED_ACT(model, ED_SELECT, .list = (const char *[]){"sound-0", NULL});
    ED_ACT(model, ED_LINK, .text = ((const link_game *)model->live->games->pdata[0])->place);
    RUN_UNTIL(model->live->is_linked && ed_model_is_idle(model));
    printf("%zu sounds loaded\n", count);
    time_edits(model, &game, "sound-0", "gain");
    time_edits(model, &game, ED_PROFILE_ID, "buses[2].gain");
    ED_ACT(model, ED_QUIT);
    ED_ACT(model, ED_ANSWER, .answer = ED_DISCARD);
    RUN_UNTIL(model->ended);
    ed_model_free(model);
    g_atomic_int_set(&game.is_over, 1);
    g_thread_join(threads[0]);
    g_thread_join(threads[1]);
    segue_close(game.engine);
    content_remove(&sounds);
}
