/* The game's side of each voice that it has played: its owner, its pauses, and what it was last set to. An emitter has
 * the index of its voice's slot. */
#ifndef SG_GAME_EMITTERS_H
#define SG_GAME_EMITTERS_H

#include "control/slots.h"
#include "game/owners.h"

typedef struct sg_emitter {
    uint32_t slot;
    uint32_t next_of_owner; /* this and the next three are SG_NONE where there is none */
    uint32_t owner;
    uint32_t policy;
    uint32_t first_setting;
    sg_voice_params params;
    sg_revision *sound; /* null when the slot is free, or a stinger's */
    uint64_t seed;
    uint32_t pause_fade; /* of the pause or resume that is still to be sent */
    bool pause_unsent;
    bool paused_alone;
    bool paused_with_game;
    bool pausable; /* by the game's pause */
    bool endless;  /* a loop or a feed */
    bool stopping;
    bool position_checked;
} sg_emitter;

typedef struct sg_emitters {
    sg_control *control;
    sg_owners owners;
    sg_emitter *items;
    sg_value_list *sent_values; /* for each, those that the renderer has for its voice: its own or its owner's */
    uint32_t capacity;
    uint32_t extent; /* no slot from here on has ever had an emitter */
    bool pauses_unsent;
    /* Where sg_emitter_by_index last looked, so that going through them all takes one pass. */
    struct sg_emitter_cursor {
        uint32_t slot;
        size_t earlier; /* emitters */
    } cursor;
} sg_emitters;

bool sg_emitters_init(sg_emitters *emitters, sg_control *control, uint32_t owners);
void sg_emitters_free(sg_emitters *emitters);

/* The emitter in a slot, or null. */
static inline sg_emitter *sg_emitter_at(const sg_emitters *emitters, uint32_t slot) {
    return emitters->items[slot].sound ? &emitters->items[slot] : NULL;
}

static inline bool sg_emitter_is_paused(const sg_emitter *emitter) {
    return emitter->paused_alone || emitter->paused_with_game;
}

/* In the order of their slots. Null past the last. */
const sg_emitter *sg_emitter_by_index(sg_emitters *emitters, size_t index);

segue_status sg_emitter_find(sg_emitters *emitters, segue_voice voice, sg_emitter **emitter);

/* Adds a copy of `model`, whose slot has been given its play. */
sg_emitter *sg_emitter_add(sg_emitters *emitters, const sg_emitter *model);

void sg_emitter_stop(sg_emitters *emitters, sg_emitter *emitter, uint32_t fade);

/* Sets one of its two pauses, which `pause` points to. A full queue delays that, and cannot lose it. */
void sg_emitter_pause(sg_emitters *emitters, sg_emitter *emitter, bool *pause, bool paused, uint32_t fade);
void sg_emitters_send_pauses(sg_emitters *emitters);

/* Cuts it loose from its owner, or only from its policy. */
void sg_emitter_disown(sg_emitters *emitters, sg_emitter *emitter);
void sg_emitter_end_policy(sg_emitters *emitters, sg_emitter *emitter);

/* The voice in this slot has ended. */
void sg_emitter_remove(sg_emitters *emitters, uint32_t slot);

/* It has been given a position: warns, once for each sound, if that has no effect. */
void sg_emitter_check_position(sg_emitters *emitters, sg_emitter *emitter);

/* Moves one owner's voices to where it is. False if the queue filled up first. */
bool sg_emitter_follow_owner(sg_emitters *emitters, const sg_owner *owner);

/* Moves the voices of the owners that have moved, as far as the queue has room; the rest wait for the next time. */
void sg_emitters_follow_owners(sg_emitters *emitters);

#endif
