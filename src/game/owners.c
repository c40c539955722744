#include "game/owners.h"

static const sg_owner FRESH = {.first_emitter = SG_NONE, .first_policy = SG_NONE, .first_setting = SG_NONE};

/* Indexes stay clear of the bit that handles keep for themselves. */
enum { MOST_ENTRIES = 1 << 30 };

/* The slots come last, since their capacity says how large the rest is. */
static bool reserve_owners(sg_owners *owners, uint32_t capacity) {
    sg_owner *items = sg_resize(owners->heap, owners->items, capacity, sizeof *items);
    if (!items) {
        return false;
    }
    owners->items = items;
    uint32_t *moved = sg_resize(owners->heap, owners->moved, capacity, sizeof *moved);
    if (!moved) {
        return false;
    }
    owners->moved = moved;
    return sg_map_reserve(&owners->by_id, owners->heap, capacity - 1) &&
           sg_handles_reserve(&owners->slots, owners->heap, capacity);
}

static bool reserve_policies(sg_owners *owners, uint32_t capacity) {
    sg_policy *policies = sg_resize(owners->heap, owners->policies, capacity, sizeof *policies);
    if (!policies) {
        return false;
    }
    owners->policies = policies;
    return sg_handles_reserve(&owners->policy_slots, owners->heap, capacity);
}

bool sg_owners_init(sg_owners *owners, sg_heap *heap, uint32_t limit, uint32_t voices) {
    uint32_t capacity = limit ? limit : voices;
    owners->heap = heap;
    owners->limit = limit;
    if (!reserve_owners(owners, capacity + 1) || !reserve_policies(owners, 4 * capacity + 2 * voices + 1024) ||
        !sg_settings_make_room(&owners->settings, heap, 2 * capacity + 2 * voices + 64)) {
        return false;
    }
    owners->items[sg_handles_take(&owners->slots)] = FRESH; /* SG_NOBODY */
    return true;
}

void sg_owners_free(sg_owners *owners) {
    if (owners->heap) {
        sg_free(owners->heap, owners->items);
        sg_free(owners->heap, owners->moved);
        sg_free(owners->heap, owners->policies);
        sg_free(owners->heap, owners->settings.items);
        sg_handles_free(&owners->slots, owners->heap);
        sg_handles_free(&owners->policy_slots, owners->heap);
        sg_map_free(&owners->by_id, owners->heap);
    }
}

static void unlink_policy(sg_owners *owners, uint32_t *link) {
    uint32_t policy = *link;
    *link = owners->policies[policy].next;
    sg_handles_give_back(&owners->policy_slots, policy);
}

uint32_t sg_policy_find(sg_owners *owners, uint32_t owner, uint32_t sound, uint64_t tick) {
    uint32_t *link = &owners->items[owner].first_policy;
    while (*link != SG_NONE) {
        sg_policy *policy = &owners->policies[*link];
        if (policy->active == 0 && !sg_policy_in_cooldown(policy, tick)) {
            unlink_policy(owners, link);
        } else if (policy->sound == sound) {
            break;
        } else {
            link = &policy->next;
        }
    }
    return *link;
}

uint32_t sg_policy_add(sg_owners *owners, uint32_t owner, uint32_t sound) {
    uint32_t policy = sg_handles_take(&owners->policy_slots);
    owners->policies[policy] = (sg_policy){.sound = sound, .next = owners->items[owner].first_policy};
    owners->items[owner].first_policy = policy;
    return policy;
}

void sg_owner_forget(sg_owners *owners, uint32_t owner) {
    sg_owner *item = &owners->items[owner];
    while (item->first_policy != SG_NONE) {
        unlink_policy(owners, &item->first_policy);
    }
    if (owner != SG_NOBODY && item->first_emitter == SG_NONE) {
        sg_settings_remove_all(&owners->settings, &item->first_setting);
        sg_map_remove(&owners->by_id, item->id);
        sg_handles_give_back(&owners->slots, owner);
    }
}

static bool has_room(const sg_owners *owners, bool owner, bool policy) {
    return !(owner && sg_handles_full(&owners->slots)) && !(policy && sg_handles_full(&owners->policy_slots));
}

static void reclaim(sg_owners *owners, uint32_t kept, uint64_t tick) {
    for (uint32_t index = 0; index < owners->slots.capacity; index++) {
        const sg_owner *item = &owners->items[index];
        if (sg_handles_taken(&owners->slots, index)) {
            sg_policy_find(owners, index, SG_NONE, tick);
            bool is_kept = index == kept || item->placed || item->has_velocity || item->has_forward ||
                           item->first_setting != SG_NONE;
            if (!is_kept && item->first_emitter == SG_NONE && item->first_policy == SG_NONE) {
                sg_owner_forget(owners, index);
            }
        }
    }
}

/* A table that reclaiming leaves nearly full would be swept again a few plays later, so it doubles. */
static bool should_grow(const sg_handles *slots) {
    return slots->count > slots->capacity / 4 * 3 && slots->capacity <= MOST_ENTRIES / 2;
}

segue_status sg_owners_make_room(sg_owners *owners, bool owner, bool policy, uint32_t kept, uint64_t tick,
                                 segue_error *error) {
    if (has_room(owners, owner, policy)) {
        return SEGUE_OK;
    }
    reclaim(owners, kept, tick);
    if (owner && owners->limit && sg_handles_full(&owners->slots)) {
        return sg_fail(error, SEGUE_OWNERS_FULL, "all %u owners that the config's `owners` allows are in use",
                       owners->limit);
    }
    if (owner && !owners->limit && should_grow(&owners->slots)) {
        reserve_owners(owners, 2 * owners->slots.capacity - 1);
    }
    if (policy && should_grow(&owners->policy_slots)) {
        reserve_policies(owners, 2 * owners->policy_slots.capacity);
    }
    return has_room(owners, owner, policy)
               ? SEGUE_OK
               : sg_fail(error, SEGUE_NO_MEMORY, "out of memory for another owner or cooldown");
}

segue_status sg_owners_make_room_for_values(sg_owners *owners, uint32_t count, segue_error *error) {
    return sg_settings_make_room(&owners->settings, owners->heap, count)
               ? SEGUE_OK
               : sg_fail(error, SEGUE_NO_MEMORY, "out of memory for another value of an owner or a voice");
}

/* A slot that is listed as moved stays so, or it could be listed twice. */
uint32_t sg_owner_add(sg_owners *owners, uint64_t id) {
    uint32_t owner = sg_handles_take(&owners->slots);
    bool listed = owners->items[owner].moved;
    owners->items[owner] = FRESH;
    owners->items[owner].id = id;
    owners->items[owner].moved = listed;
    sg_map_put(&owners->by_id, id, owner);
    return owner;
}
