/* What a random game does beside the calls that a recording can replay: feeds, clips from memory, numbered tracks,
 * saves, its own code in the mix, and looking at the engine. These allocate. */
#ifndef TESTS_SUPPORT_RANDOM_CHORES_H
#define TESTS_SUPPORT_RANDOM_CHORES_H

#include "support/random_game.h"

typedef struct random_chores {
    random_game *game;
    project *content;
    segue_feed feeds[2];
    segue_lease clips[2];
    segue_lease table;
    sg_text save;
} random_chores;

/* Adds a track table and a custom effect to the random game's content. */
void random_chores_write_content(project *made);

/* Once for each engine. */
random_chores random_chores_begin(random_game *game, project *content);

void random_chore(random_chores *chores);

/* Gives back all that they hold. More can follow. */
void random_chores_end(random_chores *chores);

#endif
