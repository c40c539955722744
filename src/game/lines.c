#include "game/lines.h"

#include "game/admission.h"

#include <string.h>

bool sg_queue_is_playing(const sg_game *game, const sg_line_queue *queue) {
    return sg_handles_find(&game->control->slot_handles, queue->voice.id) != SG_NONE;
}

static bool is_in_use(const sg_game *game, const sg_line_queue *queue) {
    return queue->waiting > 0 || sg_queue_is_playing(game, queue);
}

sg_line_queue *sg_lines_find_queue(sg_game *game, const char *name) {
    for (sg_line_queue *queue = game->lines.queues; queue < game->lines.queues + SG_MAX_QUEUES; queue++) {
        if (is_in_use(game, queue) && strcmp(queue->name, name) == 0) {
            return queue;
        }
    }
    return NULL;
}

static sg_line_queue *open_queue(sg_game *game, const char *name) {
    for (sg_line_queue *queue = game->lines.queues; queue < game->lines.queues + SG_MAX_QUEUES; queue++) {
        if (!is_in_use(game, queue)) {
            memcpy(queue->name, name, strlen(name) + 1);
            return queue;
        }
    }
    return NULL;
}

static segue_status check_room(sg_game *game, const sg_line_queue *queue, const char *id) {
    segue_error *error = &game->control->error;
    if (!queue) {
        return sg_fail(error, SEGUE_QUEUE_FULL, "%s: all %d queues of lines are in use", id, SG_MAX_QUEUES);
    }
    if (game->lines.count == SG_MAX_LINES) {
        return sg_fail(error, SEGUE_QUEUE_FULL, "%s: %d lines are waiting already", id, SG_MAX_LINES);
    }
    return SEGUE_OK;
}

static segue_status check_ends(sg_game *game, const sg_resource *sound) {
    return sound->current && sound->current->tree.endless
               ? sg_fail(&game->control->error, SEGUE_BAD_ARGUMENT, "%s loops, so it cannot be a line of a queue",
                         sound->id)
               : SEGUE_OK;
}

/* SEGUE_NOT_READY if it has to go on waiting. */
static segue_status start(sg_game *game, sg_line *line) {
    segue_status status = check_ends(game, line->request.sound);
    status = status == SEGUE_OK ? sg_try_to_admit(game, &line->request, &line->queue->voice) : status;
    if (status == SEGUE_PAUSED || status == SEGUE_VOICES_FULL || status == SEGUE_GROUP_FULL ||
        status == SEGUE_QUEUE_FULL) {
        return SEGUE_NOT_READY;
    }
    return status == SEGUE_OK ? SEGUE_OK : sg_reject_play(game, &line->request, status);
}

/* A position is where the owner is now. By the line's turn it may have moved on, and must not be put back. */
static segue_status place_owner(sg_game *game, segue_play_options *options) {
    if (options->flags & SEGUE_PLAY_HAS_OWNER && options->flags & SEGUE_PLAY_HAS_POSITION) {
        SG_TRY(sg_game_move_owner(game, options->owner, options->position));
        options->flags &= ~(uint32_t)SEGUE_PLAY_HAS_POSITION;
    }
    return SEGUE_OK;
}

segue_status sg_lines_add(sg_game *game, const char *name, const sg_play_request *request) {
    sg_line line = {*request, sg_lines_find_queue(game, name)};
    if (!line.queue && (line.queue = open_queue(game, name))) {
        segue_status status = start(game, &line);
        if (status != SEGUE_NOT_READY) {
            return status;
        }
    }
    segue_status status = check_ends(game, request->sound);
    status = status == SEGUE_OK ? check_room(game, line.queue, request->sound->id) : status;
    status = status == SEGUE_OK ? place_owner(game, &line.request.options) : status;
    if (status != SEGUE_OK || !line.queue) {
        return sg_reject_play(game, request, status);
    }
    game->lines.items[game->lines.count++] = line;
    line.queue->waiting++;
    return SEGUE_OK;
}

/* Takes out the lines for which `goes` is true, in one pass. */
static void remove_lines(sg_game *game, bool (*goes)(sg_game *game, sg_line *line, void *user), void *user) {
    sg_lines *lines = &game->lines;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lines->count; i++) {
        if (goes(game, &lines->items[i], user)) {
            lines->items[i].queue->waiting--;
        } else if (kept++ != i) {
            lines->items[kept - 1] = lines->items[i];
        }
    }
    lines->count = kept;
}

/* Once a line of a queue stays, so do all behind it. */
static bool takes_its_turn(sg_game *game, sg_line *line, void *user) {
    bool *is_held = (bool *)user + (line->queue - game->lines.queues);
    *is_held = *is_held || sg_queue_is_playing(game, line->queue) || start(game, line) == SEGUE_NOT_READY;
    return !*is_held;
}

void sg_lines_advance(sg_game *game) {
    remove_lines(game, takes_its_turn, (bool[SG_MAX_QUEUES]){false});
}

/* The game itself has called the line off, so that is no error even for a required one. */
static bool drop(sg_game *game, sg_line *line, segue_status cause, const char *why) {
    line->request.options.flags &= ~(uint32_t)SEGUE_PLAY_REQUIRED;
    sg_reject_play(game, &line->request, sg_fail(&game->control->error, cause, "%s: %s", line->request.sound->id, why));
    return true;
}

static bool is_cleared(sg_game *game, sg_line *line, void *user) {
    const sg_line_queue *queue = *(const sg_line_queue **)user;
    return (!queue || line->queue == queue) && drop(game, line, SEGUE_CANCELLED, "its queue was cleared");
}

void sg_lines_clear(sg_game *game, const sg_line_queue *queue) {
    remove_lines(game, is_cleared, (void *)&queue);
}

static bool goes_with_owner(sg_game *game, sg_line *line, void *user) {
    const segue_play_options *options = &line->request.options;
    return options->flags & SEGUE_PLAY_HAS_OWNER && options->owner == *(uint64_t *)user &&
           drop(game, line, SEGUE_STALE, "the line's owner was destroyed before its turn");
}

void sg_lines_drop_owner(sg_game *game, uint64_t owner) {
    remove_lines(game, goes_with_owner, &owner);
}

static bool goes_with_world(sg_game *game, sg_line *line, void *user) {
    (void)user;
    return !(line->request.options.flags & SEGUE_PLAY_UI) &&
           drop(game, line, SEGUE_STALE, "the line is from an earlier world");
}

void sg_lines_drop_world(sg_game *game) {
    remove_lines(game, goes_with_world, NULL);
}
