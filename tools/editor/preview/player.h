/* Plays what the stage has prepared, by the calls that a game would make. For the preview's thread alone. */
#ifndef EDITOR_PREVIEW_PLAYER_H
#define EDITOR_PREVIEW_PLAYER_H

#include "preview/command.h"
#include "preview/status.h"

typedef struct ed_player ed_player;

ed_player *ed_player_new(const char *folder, const segue_output *output);

/* Returns once the renderer has stopped. */
void ed_player_free(ed_player *player);

void ed_player_run(ed_player *player, const ed_command *command);
void ed_player_update(ed_player *player);
ed_status *ed_player_status(const ed_player *player);

#endif
