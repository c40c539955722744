#include "content/arena.h"

#include "base/numbers.h"

#include <string.h>

/* Most documents are a few hundred bytes, and a game may hold very many of them. */
enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 1 << 20, ALIGNMENT = sizeof(uint64_t) };

typedef struct block {
    struct block *older;
    uint64_t bytes[];
} block;

struct sg_arena {
    sg_heap *heap;
    block *newest;
    size_t capacity; /* of the newest block */
    size_t used;
};

sg_arena *sg_arena_create(sg_heap *heap) {
    sg_arena *arena = SG_NEW(heap, sg_arena, 1);
    if (arena) {
        arena->heap = heap;
    }
    return arena;
}

void *sg_arena_take(sg_arena *arena, size_t bytes) {
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || bytes > arena->capacity - arena->used) {
        size_t usual = SG_CLAMP(2 * arena->capacity, (size_t)FIRST_BLOCK, (size_t)LARGEST_BLOCK);
        size_t capacity = SG_MAX(bytes, usual);
        block *fresh = sg_alloc(arena->heap, 1, sizeof(block) + capacity);
        if (!fresh) {
            return NULL;
        }
        fresh->older = arena->newest;
        *arena = (sg_arena){arena->heap, fresh, capacity, 0};
    }
    arena->used += bytes;
    return (char *)arena->newest->bytes + arena->used - bytes;
}

char *sg_arena_copy(sg_arena *arena, const char *text) {
    size_t bytes = strlen(text) + 1;
    char *copy = sg_arena_take(arena, bytes);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

void sg_arena_destroy(sg_arena *arena) {
    if (!arena) {
        return;
    }
    while (arena->newest) {
        block *freed = arena->newest;
        arena->newest = freed->older;
        sg_free(arena->heap, freed);
    }
    sg_free(arena->heap, arena);
}
