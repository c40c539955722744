#include "fuzz/game.h"

#include "fuzz/fuzz.h"
#include "support/random_chores.h"

#include <math.h>
#include <string.h>

project *fuzz_content(void) {
    static project *made;
    if (!made) {
        made =
            project_create((profile_spec){.voices = 8, .audible = 3, .streams = RANDOM_SUITE_STREAMS, .limiter = true});
        random_game_write_content(made);
        random_game_add_suite(&(random_game){0}, made);
        random_game_shrink(made);
        random_chores_write_content(made);
        segue_validation validation = {sizeof validation, .files = &made->folder->files};
        fuzz_require(segue_validate(&validation, NULL) == SEGUE_OK);
    }
    return made;
}

void fuzz_prepare(fuzz_game *game, uint64_t seed) {
    *game = (fuzz_game){.random = {.seed = seed, .has_suite = true}, .config = segue_default_config()};
    segue_config *config = &game->config;
    config->files = &fuzz_content()->folder->files;
    faults_init(&game->counted, config->files, SIZE_MAX);
    game->files_open = atomic_load(&fuzz_content()->folder->open_count);
    config->allocator = &game->counted.allocator;
    config->work = SEGUE_WORK_OFFLINE;
    config->rate = RANDOM_SMALL_RATE;
    config->tick_rate = 60;
    config->owners = config->requests = 3;
    config->queue_window = 0.05;
    config->record_bytes = 4096;
    config->log_to_stderr = false;
}

segue_status fuzz_open(fuzz_game *game) {
    return segue_open(&game->config, &game->random.engine, NULL);
}

void fuzz_render(fuzz_game *game, size_t frames) {
    float samples[8 * 512];
    segue_engine *engine = game->random.engine;
    segue_update(engine, game->frames * game->config.tick_rate / game->config.rate);
    segue_render(engine, samples, frames);
    game->frames += frames;
    for (size_t i = 0, count = frames * segue_count_channels(engine); i < count; i++) {
        fuzz_require(isfinite(samples[i]));
        game->loudest = fmaxf(game->loudest, fabsf(samples[i]));
    }
    for (segue_event event = SEGUE_INIT(segue_event); segue_poll_event(engine, &event);) {
        bytes line = {0};
        segue_describe_event(&event, fuzz_keep_text, &line);
        free(line.data);
    }
}

void fuzz_play(fuzz_game *game, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        random_game_tick(&game->random);
        if (game->random.only_music && tick % 2) {
            random_game_music_call(&game->random);
        }
        fuzz_render(game, 400);
    }
}

void fuzz_close(fuzz_game *game) {
    segue_close(game->random.engine);
    fuzz_require(game->counted.blocks == 0 && atomic_load(&fuzz_content()->folder->open_count) == game->files_open);
}

void fuzz_keep_text(void *user, const char *text, size_t length) {
    bytes_add(user, text, length);
}
