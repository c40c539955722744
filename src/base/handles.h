/* Hands out the indexes of a table, and handles to them that turn stale when the index is given back. */
#ifndef SG_BASE_HANDLES_H
#define SG_BASE_HANDLES_H

#include "base/heap.h"
#include "base/numbers.h"

typedef struct sg_handle_slot {
    uint32_t generation; /* odd while taken */
    uint32_t next_free;
} sg_handle_slot;

typedef struct sg_handles {
    uint64_t key;
    sg_handle_slot *slots;
    uint32_t capacity;
    uint32_t count;
    uint32_t first_free;
} sg_handles;

/* Every handle is masked with its table's key, so one from another table or engine reads as a random number, which
 * names nothing. The key's bit 31 is set and no index's is, so no handle is zero. */
uint64_t sg_handle_key(const void *table);

/* Makes a zeroed table ready, or enlarges one in use. */
bool sg_handles_reserve(sg_handles *handles, sg_heap *heap, uint32_t capacity);
void sg_handles_free(sg_handles *handles, sg_heap *heap);

static inline bool sg_handles_full(const sg_handles *handles) {
    return handles->count == handles->capacity;
}

static inline bool sg_handles_taken(const sg_handles *handles, uint32_t index) {
    return handles->slots[index].generation & 1;
}

static inline uint64_t sg_handle_of(const sg_handles *handles, uint32_t index) {
    return ((uint64_t)handles->slots[index].generation << 32 | index) ^ handles->key;
}

/* The table is not full. */
uint32_t sg_handles_take(sg_handles *handles);
void sg_handles_give_back(sg_handles *handles, uint32_t index);

/* SG_NONE for a stale, foreign or made-up handle. */
static inline uint32_t sg_handles_find(const sg_handles *handles, uint64_t handle) {
    uint32_t index = (uint32_t)(handle ^ handles->key);
    bool live = index < handles->capacity && sg_handles_taken(handles, index) && sg_handle_of(handles, index) == handle;
    return live ? index : SG_NONE;
}

#endif
