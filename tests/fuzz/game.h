/* An engine on the random game's small content, for the fuzzers that play what they have made. Its output must stay
 * finite, and closing it must give back all memory and files. */
#ifndef TESTS_FUZZ_GAME_H
#define TESTS_FUZZ_GAME_H

#include "support/faults.h"
#include "support/random_game.h"

typedef struct fuzz_game {
    random_game random;
    segue_config config; /* offline; change it before fuzz_open */
    faults counted;
    int files_open; /* before it: an engine that makes seeds has some open */
    uint64_t frames;
    float loudest;
} fuzz_game;

/* Made once, and valid. */
project *fuzz_content(void);

void fuzz_prepare(fuzz_game *game, uint64_t seed);
segue_status fuzz_open(fuzz_game *game);

/* Updates, renders up to 512 frames, and reads the events. */
void fuzz_render(fuzz_game *game, size_t frames);

/* Runs the random game. */
void fuzz_play(fuzz_game *game, int ticks);

void fuzz_close(fuzz_game *game);

/* A segue_text_fn that appends to `bytes`. */
void fuzz_keep_text(void *user, const char *text, size_t length);

#endif
