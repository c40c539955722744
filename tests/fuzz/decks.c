/* The `deck` lines of a recording, which drive the renderer's music with no player to keep them sensible. */
#include "base/numbers.h"
#include "fuzz/fuzz.h"
#include "fuzz/game.h"

#include <string.h>

enum { MOST_WORDS = 20, LAST_FRAME = 3 * RANDOM_SMALL_RATE, AFTERWARDS = 6000 };

static void render_to(fuzz_game *game, uint64_t frame) {
    while (game->frames < frame) {
        fuzz_render(game, (size_t)SG_MIN(frame - game->frames, 512));
    }
}

static void replay(fuzz_game *game, char *line) {
    const char *words[MOST_WORDS];
    size_t count = 0;
    for (char *word = strtok(line, " "); word && count < MOST_WORDS; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    if (count > 2) {
        render_to(game, SG_MIN(strtoull(words[0], NULL, 10), LAST_FRAME));
        segue_replay_deck(game->random.engine, words + 2, count - 2);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes text = {0};
    bytes_add(&text, data, size);
    bytes_add(&text, "\n", 2);
    fuzz_game game;
    fuzz_prepare(&game, 1);
    game.config.profile = "{\"version\": 1, \"buses\": [{\"name\": \"master\"}, {\"name\": \"music\"}, {\"name\": "
                          "\"sfx\"}, {\"name\": \"cave\"}], \"parameters\": [{\"name\": \"wind\"}], \"limits\": "
                          "{\"voices\": 8, \"streams\": 16}}";
    fuzz_require(fuzz_open(&game) == SEGUE_OK);
    for (char *line = (char *)text.data, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        replay(&game, line);
    }
    render_to(&game, game.frames + AFTERWARDS);
    fuzz_require(game.loudest <= 1);
    fuzz_close(&game);
    free(text.data);
    return 0;
}

static bytes deck_lines(fuzz_game *game, bool is_edited) {
    bytes recording = {0};
    bytes lines = {0};
    segue_save_recording(game->random.engine, fuzz_keep_text, &recording);
    bytes_add(&recording, NULL, 1);
    char *course = is_edited ? strstr((char *)recording.data, "course=") : NULL;
    if (course) {
        course[strlen("course=")] = '0';
    }
    for (const char *line = strtok((char *)recording.data, "\n"); line; line = strtok(NULL, "\n")) {
        if (strstr(line, "f deck ")) {
            bytes_add_text(&lines, line);
            bytes_add_text(&lines, "\n");
        }
    }
    free(recording.data);
    fuzz_require(lines.length > 0);
    return lines;
}

/* Some begin with a save that was made while a tail rang, and some are of a cue that has been edited. */
void fuzz_seeds(seed_fn add) {
    bytes save = {0};
    for (uint64_t seed = 0; seed < 12; seed++) {
        fuzz_game game;
        fuzz_prepare(&game, seed);
        game.config.record_bytes = 1 << 16;
        fuzz_require(fuzz_open(&game) == SEGUE_OK);
        segue_engine *engine = game.random.engine;
        if (seed % 3 == 1) {
            fuzz_require(segue_restore_music_exactly(engine, (const char *)save.data, save.length) == SEGUE_OK);
        } else {
            segue_request_music(engine, "music/suite", NULL, NULL);
        }
        for (int tick = 0; tick < (seed ? 30 : 17); tick++) {
            fuzz_render(&game, 500);
            if (seed > 0 && tick % 3 == 0) {
                random_game_music_call(&game.random);
            }
        }
        if (seed == 0) {
            segue_save_music(engine, fuzz_keep_text, &save);
        }
        bytes lines = deck_lines(&game, seed % 2);
        bytes_add_text(&lines, "15000f deck 0 mute a mask=1\n");
        add(lines);
        fuzz_close(&game);
    }
    free(save.data);
}
