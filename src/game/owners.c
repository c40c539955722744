#include "game/owners.h"

static const sg_owner FRESH = {.first_emitter = SG_NONE, .first_policy = SG_NONE};

bool sg_owners_init(sg_owners *owners, sg_heap *heap, uint32_t capacity, uint32_t voices) {
    uint32_t policies = 4 * capacity + 2 * voices + 1024;
    owners->items = SG_NEW(heap, sg_owner, (size_t)capacity + 1);
    owners->moved = SG_NEW(heap, uint32_t, capacity);
    owners->policies = SG_NEW(heap, sg_policy, policies);
    if (!owners->items || !owners->moved || !owners->policies) {
        return false;
    }
    owners->items[capacity] = FRESH;
    return sg_handles_reserve(&owners->slots, heap, capacity) && sg_map_reserve(&owners->by_id, heap, capacity) &&
           sg_handles_reserve(&owners->policy_slots, heap, policies);
}

void sg_owners_free(sg_owners *owners, sg_heap *heap) {
    sg_free(heap, owners->items);
    sg_free(heap, owners->moved);
    sg_free(heap, owners->policies);
    sg_handles_free(&owners->slots, heap);
    sg_handles_free(&owners->policy_slots, heap);
    sg_map_free(&owners->by_id, heap);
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
        if (policy->active == 0 && !sg_policy_cooling(policy, tick)) {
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
    if (owner != sg_nobody(owners) && item->first_emitter == SG_NONE) {
        sg_map_remove(&owners->by_id, item->id);
        sg_handles_give_back(&owners->slots, owner);
    }
}

static bool has_room(const sg_owners *owners, bool owner, bool policy) {
    return !(owner && sg_handles_full(&owners->slots)) && !(policy && sg_handles_full(&owners->policy_slots));
}

bool sg_owners_make_room(sg_owners *owners, bool owner, bool policy, uint32_t kept, uint64_t tick) {
    if (has_room(owners, owner, policy)) {
        return true;
    }
    sg_policy_find(owners, sg_nobody(owners), SG_NONE, tick);
    for (uint32_t index = 0; index < owners->slots.capacity; index++) {
        const sg_owner *item = &owners->items[index];
        if (sg_handles_taken(&owners->slots, index)) {
            sg_policy_find(owners, index, SG_NONE, tick);
            if (index != kept && !item->placed && item->first_emitter == SG_NONE && item->first_policy == SG_NONE) {
                sg_owner_forget(owners, index);
            }
        }
    }
    return has_room(owners, owner, policy);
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
