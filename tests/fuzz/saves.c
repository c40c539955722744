/* Saved games and the player's volumes, which are restored and played on from. */
#include "base/numbers.h"
#include "fuzz/documents.h"
#include "fuzz/game.h"

static void restore(const uint8_t *data, size_t size) {
    fuzz_game game;
    fuzz_prepare(&game, sg_digest(0, data, size));
    fuzz_require(fuzz_open(&game) == SEGUE_OK);
    segue_engine *engine = game.random.engine;
    segue_restore_volumes(engine, (const char *)data, size);
    segue_status status =
        (size % 8 ? segue_restore_music_exactly : segue_restore_music)(engine, (const char *)data, size);
    for (int tick = 0; tick < 24 && (status == SEGUE_OK || status == SEGUE_CHANGED); tick++) {
        if (tick % 6 == 5) {
            random_game_music_call(&game.random);
        }
        fuzz_render(&game, 500);
    }
    /* Whatever was restored, the game's next save can be too, unless it began with years of music behind it. */
    bytes save = {0};
    fuzz_require(segue_save_music(engine, fuzz_keep_text, &save) == SEGUE_OK);
    fuzz_require(segue_restore_music_exactly(engine, (const char *)save.data, save.length) == SEGUE_OK ||
                 strstr(segue_last_error(engine), "place.frame"));
    free(save.data);
    fuzz_close(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_save = require_stable(SG_KIND_SAVE, data, size);
    if (require_stable(SG_KIND_VOLUMES, data, size) || is_save) {
        restore(data, size);
    }
    return 0;
}

/* From before a bridge to past it, with tails that ring. */
static void add_saves_of(const char *id, int count, seed_fn add) {
    fuzz_game game;
    fuzz_prepare(&game, 1);
    fuzz_require(fuzz_open(&game) == SEGUE_OK && segue_request_music(game.random.engine, id, NULL, NULL) == SEGUE_OK);
    for (int saves = 0; saves < count; saves++) {
        bytes save = {0};
        for (int tick = 0; tick < 3; tick++) {
            fuzz_render(&game, 500);
        }
        segue_set_music_state(game.random.engine, SEGUE_CURRENT_MUSIC, "b");
        fuzz_require(segue_save_music(game.random.engine, fuzz_keep_text, &save) == SEGUE_OK);
        add(save);
    }
    fuzz_close(&game);
}

void fuzz_seeds(seed_fn add) {
    add(with_example((bytes){0}, EXAMPLE_SAVE));
    add(with_example((bytes){0}, EXAMPLE_VOLUMES));
    add_saves_of("music/theme", 1, add);
    add_saves_of("music/march", 1, add);
    add_saves_of("music/suite", 8, add);
}
