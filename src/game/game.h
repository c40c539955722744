/* The presentation layer: worlds, levels, pause, and the delivery of the outbox. */
#ifndef SG_GAME_GAME_H
#define SG_GAME_GAME_H

#include "game/emitters.h"
#include "game/lines.h"
#include "game/outbox.h"
#include "music/music.h"

/* What cooldowns are counted in: the game's ticks, frames rendered offline, or the system's milliseconds. */
typedef enum sg_clock { SG_CLOCK_GAME, SG_CLOCK_RENDER, SG_CLOCK_SYSTEM } sg_clock;

typedef struct sg_game {
    sg_control *control;
    sg_music *music;
    sg_emitters emitters;
    sg_outbox outbox;
    sg_lines lines;
    segue_world world;
    uint64_t sound_key;
    uint64_t parameter_key;
    sg_parameters glides; /* of the game's values, as nearly as this thread can time them: an owner's start there */
    uint64_t reloads_resent;
    uint32_t slots_to_resend;
    sg_lease *level;
    sg_clock clock;
    uint32_t tick_rate;
    uint64_t tick;
    bool step_sounds;
    bool paused;
    bool stepping;
    bool suspended;
    bool paused_buses[SG_MAX_BUSES];
} sg_game;

bool sg_game_init(sg_game *game, sg_control *control, sg_music *music, const segue_config *config);
void sg_game_free(sg_game *game);

uint64_t sg_game_tick(const sg_game *game);

/* Offline, the control thread has rendered so many frames more. */
static inline void sg_game_count_frames(sg_game *game, size_t frames) {
    if (game->clock == SG_CLOCK_RENDER) {
        game->tick += frames;
    }
}

/* Delivers the outbox, starts lines and moves owners' voices. It fails if a required request did. */
segue_status sg_game_update(sg_game *game, uint64_t tick);

segue_status sg_game_post(sg_game *game, const sg_play_request *request);

/* Places an owner that is not known yet. */
segue_status sg_game_add_owner(sg_game *game, uint64_t id, segue_vec3 position);

static inline segue_status sg_game_move_owner(sg_game *game, uint64_t id, segue_vec3 position) {
    uint32_t owner = sg_owner_find(&game->emitters.owners, id);
    if (owner == SG_NONE) {
        return sg_game_add_owner(game, id, position);
    }
    sg_owner_place(&game->emitters.owners, owner, position);
    return SEGUE_OK;
}

/* Finds or adds an owner whose velocity or direction is about to change, so that its voices will follow. */
segue_status sg_game_steer_owner(sg_game *game, uint64_t id, sg_owner **owner);

void sg_game_destroy_owner(sg_game *game, uint64_t id);
void sg_game_stop_all(sg_game *game, uint32_t fade);
void sg_game_pause(sg_game *game);
void sg_game_resume(sg_game *game);

/* Whether this bus or one of its parents is paused. */
bool sg_game_route_paused(const sg_game *game, uint32_t bus);

/* Stops the gameplay loops and all that the game's pause holds, forgets owners and cooldowns, and makes every request
 * so far stale. */
void sg_game_new_world(sg_game *game);

#endif
