/* The game's entities that own sounds, and each one's values, cooldowns and suppressions. The tables grow as needed. */
#ifndef SG_GAME_OWNERS_H
#define SG_GAME_OWNERS_H

#include "base/error.h"
#include "base/handles.h"
#include "base/map.h"
#include "game/settings.h"
#include "segue/sound.h"

/* What one owner's plays of one sound leave behind. */
typedef struct sg_policy {
    uint32_t sound; /* its resource's number */
    uint32_t active;
    uint64_t started; /* ticks */
    uint64_t ready;
    uint32_t next;
} sg_policy;

typedef struct sg_owner {
    uint64_t id;
    segue_vec3 position;
    uint32_t first_emitter;
    uint32_t first_policy;
    uint32_t first_setting; /* with any, it is kept until destroyed */
    bool placed;            /* the game has moved it, so it is kept until destroyed */
    bool moved;             /* and its voices have not been told */
    bool has_velocity;      /* with this or the next, it is kept until destroyed */
    bool has_forward;
    segue_vec3 velocity;
    segue_vec3 forward;
} sg_owner;

/* The owner that all requests without one share. */
enum { SG_NOBODY = 0 };

typedef struct sg_owners {
    sg_heap *heap;
    uint32_t limit; /* the game's own, or 0 */
    sg_owner *items;
    sg_handles slots;
    sg_map by_id;
    uint32_t *moved;
    uint32_t moved_count;
    sg_policy *policies;
    sg_handles policy_slots;
    sg_settings settings; /* the voices' too */
} sg_owners;

bool sg_owners_init(sg_owners *owners, sg_heap *heap, uint32_t limit, uint32_t voices);
void sg_owners_free(sg_owners *owners);

/* SG_NONE if it is not known. */
static inline uint32_t sg_owner_find(const sg_owners *owners, uint64_t id) {
    return sg_map_get(&owners->by_id, id);
}

/* Makes room for a new owner, a new policy or both, which may move the tables. It first reclaims all that nothing
 * refers to, except `kept`, which may be SG_NONE. */
segue_status sg_owners_make_room(sg_owners *owners, bool owner, bool policy, uint32_t kept, uint64_t tick,
                                 segue_error *error);

segue_status sg_owners_make_room_for_values(sg_owners *owners, uint32_t count, segue_error *error);

/* There is room. */
uint32_t sg_owner_add(sg_owners *owners, uint64_t id);

static inline void sg_owner_move(sg_owners *owners, uint32_t owner, segue_vec3 position) {
    sg_owner *item = &owners->items[owner];
    item->position = position;
    if (!item->moved && item->first_emitter != SG_NONE) {
        item->moved = true;
        owners->moved[owners->moved_count++] = owner;
    }
}

/* The same when the game itself says so. */
static inline void sg_owner_place(sg_owners *owners, uint32_t owner, segue_vec3 position) {
    owners->items[owner].placed = true;
    sg_owner_move(owners, owner, position);
}

/* Drops its policies, and unless it still has emitters, the owner and its values too. */
void sg_owner_forget(sg_owners *owners, uint32_t owner);

/* SG_NONE if the owner's plays of that sound have left nothing that still counts. */
uint32_t sg_policy_find(sg_owners *owners, uint32_t owner, uint32_t sound, uint64_t tick);

/* There is room. */
uint32_t sg_policy_add(sg_owners *owners, uint32_t owner, uint32_t sound);

/* A tick from before the start, as after loading a saved game, is past the cooldown too. */
static inline bool sg_policy_in_cooldown(const sg_policy *policy, uint64_t tick) {
    return policy->started <= tick && tick < policy->ready;
}

#endif
