#include "base/handles.h"

#include "base/thread.h"

/* The address tells apart engines that exist together, and the time those that follow each other. */
uint64_t sg_handle_key(const void *table) {
    return sg_scramble(sg_scramble((uintptr_t)table) ^ sg_now()) | 1U << 31;
}

bool sg_handles_reserve(sg_handles *handles, sg_heap *heap, uint32_t capacity) {
    sg_handle_slot *slots = sg_resize(heap, handles->slots, capacity, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (uint32_t index = capacity; index-- > handles->capacity;) {
        slots[index].next_free = handles->first_free;
        handles->first_free = index;
    }
    handles->key = handles->key ? handles->key : sg_handle_key(handles);
    handles->slots = slots;
    handles->capacity = capacity;
    return true;
}

void sg_handles_free(sg_handles *handles, sg_heap *heap) {
    sg_free(heap, handles->slots);
}

uint32_t sg_handles_take(sg_handles *handles) {
    uint32_t index = handles->first_free;
    handles->first_free = handles->slots[index].next_free;
    handles->slots[index].generation++;
    handles->count++;
    return index;
}

void sg_handles_give_back(sg_handles *handles, uint32_t index) {
    handles->slots[index].generation++;
    handles->slots[index].next_free = handles->first_free;
    handles->first_free = index;
    handles->count--;
}
