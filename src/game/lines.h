/* Plays that wait their turn. The renderer knows nothing of them, so a recording has them as plain plays. */
#ifndef SG_GAME_LINES_H
#define SG_GAME_LINES_H

#include "game/outbox.h"

enum { SG_MAX_QUEUES = 32, SG_MAX_LINES = 256, SG_QUEUE_NAME_BYTES = 64 };

typedef struct sg_line_queue {
    char name[SG_QUEUE_NAME_BYTES];
    segue_voice voice; /* of its latest line, which may have ended */
    uint32_t waiting;
} sg_line_queue;

typedef struct sg_line {
    sg_play_request request;
    sg_line_queue *queue;
} sg_line;

/* All zero is empty. */
typedef struct sg_lines {
    sg_line_queue queues[SG_MAX_QUEUES];
    sg_line items[SG_MAX_LINES]; /* of all queues, oldest first */
    uint32_t count;
} sg_lines;

struct sg_game;

bool sg_queue_is_playing(const struct sg_game *game, const sg_line_queue *queue);

/* Null for one that has no line. */
sg_line_queue *sg_lines_find_queue(struct sg_game *game, const char *name);

segue_status sg_lines_add(struct sg_game *game, const char *name, const sg_play_request *request);

/* Starts the next line of each queue that is not playing one. */
void sg_lines_advance(struct sg_game *game);

/* Each of these drops some of the waiting lines, and reports them. A null `queue` means all. */
void sg_lines_clear(struct sg_game *game, const sg_line_queue *queue);
void sg_lines_drop_owner(struct sg_game *game, uint64_t owner);
void sg_lines_drop_world(struct sg_game *game);

#endif
