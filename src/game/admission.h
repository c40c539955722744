/* Decides each play. Every check comes before the first change, so a refusal leaves no voice, cooldown or owner. */
#ifndef SG_GAME_ADMISSION_H
#define SG_GAME_ADMISSION_H

#include "game/game.h"

/* The options have been checked, and their HAS flags say what they have. `voice` may be null. */
segue_status sg_admit(sg_game *game, const sg_play_request *request, segue_voice *voice);

/* The same, but a refusal is neither counted nor reported. */
segue_status sg_try_to_admit(sg_game *game, const sg_play_request *request, segue_voice *voice);

/* Counts and reports a refusal whose message is the control thread's, and returns its cause. */
segue_status sg_reject_play(sg_game *game, const sg_play_request *request, segue_status cause);

#endif
