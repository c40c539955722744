/* A bounded, lock-free queue from one thread to one other. Items are written and read in place. */
#ifndef SG_BASE_QUEUE_H
#define SG_BASE_QUEUE_H

#include "base/heap.h"
#include "base/prefetch.h"

/* The counts run on and wrap. Each end has a cache line of its own. */
typedef struct sg_queue {
    _Alignas(64) atomic_uint published;
    uint32_t staged;
    _Alignas(64) atomic_uint taken;
    uint32_t mask;
    size_t item_size;
    char *items;
} sg_queue;

static inline bool sg_queue_init(sg_queue *queue, sg_heap *heap, uint32_t least_capacity, size_t item_size) {
    uint32_t capacity = 1;
    while (capacity < least_capacity) {
        capacity *= 2;
    }
    queue->mask = capacity - 1;
    queue->item_size = item_size;
    queue->items = sg_alloc(heap, capacity, item_size);
    return queue->items != NULL;
}

static inline void *sg_queue_item(const sg_queue *queue, uint32_t count) {
    return queue->items + (size_t)(count & queue->mask) * queue->item_size;
}

/* Writer: the next item, for which it knows there is room. The reader sees none of a batch until it is published. */
static inline void *sg_queue_stage(sg_queue *queue) {
    /* An item was last used a whole round ago, so the writer would wait for it. Most use only their first bytes. */
    enum { AHEAD = 8, FIRST_BYTES = 48 };
    const char *later = sg_queue_item(queue, queue->staged + AHEAD);
    SG_PREFETCH_NEAR(later);
    SG_PREFETCH_NEAR(later + (queue->item_size < FIRST_BYTES ? 0 : FIRST_BYTES - 1));
    return sg_queue_item(queue, queue->staged++);
}

static inline void sg_queue_publish(sg_queue *queue) {
    atomic_store_explicit(&queue->published, queue->staged, memory_order_release);
}

static inline uint32_t sg_queue_published(const sg_queue *queue) {
    return atomic_load_explicit(&queue->published, memory_order_acquire);
}

static inline uint32_t sg_queue_taken(const sg_queue *queue) {
    return atomic_load_explicit(&queue->taken, memory_order_acquire);
}

/* Reader: hands back every item before `count`. */
static inline void sg_queue_take_until(sg_queue *queue, uint32_t count) {
    atomic_store_explicit(&queue->taken, count, memory_order_release);
}

#endif
