/* All of Segue's own memory: taken from the game's allocator, and counted. */
#ifndef SG_BASE_HEAP_H
#define SG_BASE_HEAP_H

#include "segue/base.h"

#include <stdatomic.h>

/* A level and its high-water mark, for any number of threads. */
typedef struct sg_gauge {
    atomic_size_t now;
    atomic_size_t peak;
} sg_gauge;

void sg_gauge_add(sg_gauge *gauge, size_t amount);
void sg_gauge_remove(sg_gauge *gauge, size_t amount);

typedef struct sg_heap {
    segue_allocator allocator;
    sg_gauge bytes;
} sg_heap;

/* A null allocator means malloc. */
void sg_heap_init(sg_heap *heap, const segue_allocator *allocator);

/* Zeroed memory on a 64-byte line; null when there is none or the product overflows. */
void *sg_alloc(sg_heap *heap, size_t count, size_t size);

/* A larger or smaller copy of `memory` (which may be null), zeroed past the old size. On failure the old one stays. */
void *sg_resize(sg_heap *heap, void *memory, size_t count, size_t size);

char *sg_copy_text(sg_heap *heap, const char *text);
void sg_free(sg_heap *heap, const void *memory);

#define SG_NEW(heap, type, count) ((type *)sg_alloc(heap, count, sizeof(type)))

#endif
