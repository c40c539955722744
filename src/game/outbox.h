/* Requests from the simulation, kept until the next update, and the memory of which numbers have been seen. */
#ifndef SG_GAME_OUTBOX_H
#define SG_GAME_OUTBOX_H

#include "game/settings.h"
#include "loader/resource.h"
#include "segue/game.h"

enum { SG_NUMBER_WINDOW = 65536 };

typedef struct sg_play_request {
    segue_world world;
    uint64_t number;
    sg_resource *sound;
    segue_play_options options;
    sg_value_list values; /* in place of those of the options */
    bool owner_gone;
} sg_play_request;

typedef struct sg_outbox {
    sg_play_request *requests;
    uint32_t count;
    uint32_t capacity;
    uint64_t highest;
    uint64_t seen[SG_NUMBER_WINDOW / 64];
} sg_outbox;

/* Marks a number as seen, and says whether it was new. */
bool sg_outbox_claim_number(sg_outbox *outbox, uint64_t number);

void sg_outbox_forget_numbers(sg_outbox *outbox);

#endif
