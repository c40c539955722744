/* A game that does anything at any time, from a seed, on content with a little of everything. */
#ifndef TESTS_SUPPORT_RANDOM_GAME_H
#define TESTS_SUPPORT_RANDOM_GAME_H

#include "segue/segue.h"
#include "support/project.h"

enum { RANDOM_GAME_VOICES = 16, RANDOM_SUITE_STREAMS = 16, RANDOM_SMALL_RATE = 8000 };

typedef struct random_game {
    segue_engine *engine;
    uint64_t seed;
    uint64_t requests;
    segue_voice voices[RANDOM_GAME_VOICES];
    segue_duck duck;
    bool has_suite;
    const char *only_sound; /* unless null, it is played in place of any other, as is the next */
    const char *only_music;
} random_game;

/* The sounds hit, hum and wind, the tracks theme and jingle, and the cues march and drift. It wants 4 streams. */
void random_game_write_content(project *made);

/* Adds the cue suite, with tails, pickups, takes, a bridge, a playlist and an ending. It wants RANDOM_SUITE_STREAMS. */
void random_game_add_suite(random_game *game, project *made);

/* Replaces the audio of both with some so short and slow that an engine at RANDOM_SMALL_RATE spends its time on the
 * calls. */
void random_game_shrink(project *made);

/* One call about sounds, about music, or about the whole game. None of them loads a level or allocates. */
void random_game_sound_call(random_game *game);
void random_game_music_call(random_game *game);
void random_game_flow_call(random_game *game);

/* The calls of one tick: mostly about sounds. */
void random_game_tick(random_game *game);

#endif
