#include "base/heap.h"

#include "base/numbers.h"
#include "base/sized.h"

#include <stdlib.h>
#include <string.h>

enum { LINE = 64 };

/* Stands just before each block. */
typedef struct header {
    void *allocation;
    size_t bytes;
} header;

void sg_gauge_add(sg_gauge *gauge, size_t amount) {
    size_t now = atomic_fetch_add(&gauge->now, amount) + amount;
    size_t peak = atomic_load(&gauge->peak);
    while (now > peak && !atomic_compare_exchange_weak(&gauge->peak, &peak, now)) {
    }
}

void sg_gauge_remove(sg_gauge *gauge, size_t amount) {
    atomic_fetch_sub(&gauge->now, amount);
}

static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

void sg_heap_init(sg_heap *heap, const segue_allocator *allocator) {
    heap->allocator = (segue_allocator){sizeof(segue_allocator), NULL, system_allocate, system_release};
    SG_TAKE_SIZED(&heap->allocator, allocator);
    atomic_init(&heap->bytes.now, 0);
    atomic_init(&heap->bytes.peak, 0);
}

static const header *header_of(const void *memory) {
    return (const header *)memory - 1;
}

void *sg_alloc(sg_heap *heap, size_t count, size_t size) {
    const size_t overhead = sizeof(header) + LINE - 1;
    if (size != 0 && count > (SIZE_MAX - overhead) / size) {
        return NULL;
    }
    size_t bytes = count * size;
    char *allocation = heap->allocator.allocate(heap->allocator.user, bytes + overhead);
    if (!allocation) {
        return NULL;
    }
    char *memory = allocation + overhead - ((uintptr_t)allocation + overhead) % LINE;
    ((header *)(void *)memory)[-1] = (header){allocation, bytes};
    sg_gauge_add(&heap->bytes, bytes);
    return memset(memory, 0, bytes);
}

void *sg_resize(sg_heap *heap, void *memory, size_t count, size_t size) {
    void *resized = sg_alloc(heap, count, size);
    if (resized && memory) {
        memcpy(resized, memory, SG_MIN(header_of(memory)->bytes, count * size));
        sg_free(heap, memory);
    }
    return resized;
}

char *sg_copy_text(sg_heap *heap, const char *text) {
    size_t bytes = strlen(text) + 1;
    char *copy = sg_alloc(heap, bytes, 1);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

void sg_free(sg_heap *heap, const void *memory) {
    if (memory) {
        sg_gauge_remove(&heap->bytes, header_of(memory)->bytes);
        heap->allocator.release(heap->allocator.user, header_of(memory)->allocation);
    }
}
