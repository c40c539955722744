/* Memory that is taken piece by piece and freed all at once. */
#ifndef SG_CONTENT_ARENA_H
#define SG_CONTENT_ARENA_H

#include "base/heap.h"

typedef struct sg_arena sg_arena;

/* Each gives null when there is no memory. What is taken is zeroed. */
sg_arena *sg_arena_create(sg_heap *heap);
void *sg_arena_take(sg_arena *arena, size_t bytes);
char *sg_arena_copy(sg_arena *arena, const char *text);

/* Null is ignored. */
void sg_arena_destroy(sg_arena *arena);

#endif
