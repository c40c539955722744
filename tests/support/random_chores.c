#include "support/random_chores.h"

#include "base/numbers.h"
#include "support/effects.h"
#include "support/signals.h"

#include <stdlib.h>

static const char *const CLIPS[] = {"clip/0", "clip/1"};
static const char *const MODELS[] = {"sound/siren", "sound/splash", "sound/tyre", "sound/gun"};

static uint32_t below(const random_chores *chores, uint32_t bound) {
    return random_below(&chores->game->seed, bound);
}

void random_chores_write_content(project *made) {
    static const char table[] =
        "{\"version\": 1, \"id\": \"tracks/main\", \"default_layout\": \"a\", \"layouts\": [{\"name\": \"a\", "
        "\"cd_track_path\": \"none\", \"tracks\": [{\"file\": \"audio/theme\", \"bus\": \"music\", \"gain\": 1, "
        "\"loop\": \"whole\"}, {\"music\": \"music/drift\"}, null]}]}";
    project_put(made, "tracks/main", "track-table", table, sizeof table - 1);
    project_insert(made, "profile.json", "\"name\": \"master\"",
                   "'effects': [{'type': 'custom', 'name': 'own', 'function': 'scale', 'numbers': {'by': 1}}], "
                   "'curves': [{'parameter': 'wind', 'target': 'own.by', 'points': [[0, 1], [1, 0.5]]}],");
}

static bool scale(void *user, const segue_block *block) {
    (void)user;
    float by = block->number_count > 0 ? SG_CLAMP(block->numbers[0].value, 0, 1) : 1;
    for (size_t i = 0; i < block->frames * block->channels; i++) {
        block->samples[i] *= by;
    }
    return false;
}

/* So that a sanitizer sees both ends of what it is shown. */
static void tap(void *user, const segue_block *block) {
    (void)user;
    volatile float sum = block->samples[0] + block->samples[block->frames * block->channels - 1] + (float)*block->bus;
    (void)sum;
}

random_chores random_chores_begin(random_game *game, project *content) {
    segue_register_effect(game->engine, "scale", scale, NULL);
    segue_tap_buses(game->engine, tap, NULL);
    return (random_chores){game, content, .save.heap = &content->heap};
}

static void play(const random_chores *chores, const char *id, segue_feed feed) {
    segue_play_options options = segue_default_play_options();
    options.feed = feed;
    options.owner = 1 + below(chores, 8);
    segue_play(chores->game->engine, id, &options, &chores->game->voices[below(chores, RANDOM_GAME_VOICES)]);
}

static void renew_feed(random_chores *chores) {
    segue_feed *feed = &chores->feeds[below(chores, 2)];
    segue_feed_options options = {.size = sizeof options, .latency = 0.02, .capacity = 0.2};
    options.rate = below(chores, 2) ? 48000 : 11025;
    options.channels = 1 + below(chores, 2);
    options.follow_drift = below(chores, 2);
    segue_close_feed(chores->game->engine, *feed);
    segue_open_feed(chores->game->engine, &options, feed);
    play(chores, MODELS[below(chores, SG_COUNT(MODELS))], *feed);
}

static void write_feeds(random_chores *chores) {
    size_t count = 2 * (size_t)below(chores, 1000);
    float *noise = noise_signal(count + 1, 1, 1);
    for (size_t i = 0; i < SG_COUNT(chores->feeds); i++) {
        segue_write_feed(chores->game->engine, chores->feeds[i], noise, count);
    }
    free(noise);
}

static void renew_clip(random_chores *chores) {
    enum { SAMPLES = 400 };
    const memory_file *file = project_file(chores->content, "audio/hit");
    float *noise = noise_signal(SAMPLES, 1, 2);
    segue_clip clip = {.size = sizeof clip, .format = (segue_clip_format)below(chores, 3), .rate = 16000};
    clip.data = clip.format == SEGUE_CLIP_FILE ? (const void *)file->bytes : noise;
    clip.bytes = clip.format == SEGUE_CLIP_FILE ? file->length : sizeof(float[SAMPLES]);
    clip.channels = 1 + below(chores, 2);
    clip.loop = below(chores, 2);
    clip.like = below(chores, 2) ? MODELS[below(chores, SG_COUNT(MODELS))] : NULL;
    uint32_t index = below(chores, 2);
    segue_lease old = chores->clips[index];
    segue_load_clip(chores->game->engine, CLIPS[index], &clip, &chores->clips[index]);
    segue_release_lease(chores->game->engine, old);
    free(noise);
}

static void play_clip(random_chores *chores) {
    play(chores, CLIPS[below(chores, 2)], (segue_feed){0});
}

static void request_track(random_chores *chores) {
    segue_engine *engine = chores->game->engine;
    if (!chores->table.id) {
        segue_load(engine, (const char *[]){"tracks/main"}, 1, &chores->table);
    } else if (segue_use_track_table(engine, "tracks/main", NULL, &chores->content->folder->files) == SEGUE_OK) {
        segue_request_track(engine, below(chores, 4), NULL, NULL);
    }
}

static void keep(void *user, const char *text, size_t length) {
    sg_text_free(user);
    sg_text_append(user, text, length);
}

static void save(random_chores *chores) {
    segue_save_volumes(chores->game->engine, keep, &chores->save);
    segue_restore_volumes(chores->game->engine, chores->save.bytes, chores->save.length);
    segue_save_music(chores->game->engine, keep, &chores->save);
}

static void restore(random_chores *chores) {
    (below(chores, 4) ? segue_restore_music_exactly : segue_restore_music)(chores->game->engine, chores->save.bytes,
                                                                           chores->save.length);
}

static void describe(random_chores *chores) {
    sg_text text = {.heap = &chores->content->heap};
    segue_describe_engine(chores->game->engine, keep, &text);
    sg_text_free(&text);
}

static void measure(random_chores *chores) {
    float levels[8];
    segue_get_spectrum(chores->game->engine, "sfx", levels, SG_COUNT(levels));
    segue_inspect_compressor(chores->game->engine, 0, &SEGUE_INIT(segue_compressor_info));
    segue_get_sound_length(chores->game->engine, "sound/lift", &SEGUE_INIT(segue_sound_length));
}

void random_chore(random_chores *chores) {
    static void (*const kinds[])(random_chores *) = {renew_feed, write_feeds, write_feeds, write_feeds,
                                                     renew_clip, play_clip,   play_clip,   request_track,
                                                     save,       restore,     describe,    measure};
    kinds[below(chores, SG_COUNT(kinds))](chores);
}

void random_chores_end(random_chores *chores) {
    for (size_t i = 0; i < SG_COUNT(chores->feeds); i++) {
        segue_close_feed(chores->game->engine, chores->feeds[i]);
        segue_release_lease(chores->game->engine, chores->clips[i]);
    }
    segue_release_lease(chores->game->engine, chores->table);
    sg_text_free(&chores->save);
    *chores = (random_chores){chores->game, chores->content, .save = chores->save};
}
