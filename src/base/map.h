/* A hash table from 64-bit keys to indexes. It allocates only when asked to reserve. */
#ifndef SG_BASE_MAP_H
#define SG_BASE_MAP_H

#include "base/heap.h"

typedef struct sg_map_cell {
    uint64_t key;
    uint32_t value;
    bool used;
} sg_map_cell;

/* All zero is empty. */
typedef struct sg_map {
    sg_map_cell *cells;
    size_t cell_count;
} sg_map;

/* Makes room for `count` keys in all. */
bool sg_map_reserve(sg_map *map, sg_heap *heap, size_t count);
void sg_map_free(sg_map *map, sg_heap *heap);

/* SG_NONE if the key is absent. */
uint32_t sg_map_get(const sg_map *map, uint64_t key);

/* There is room. */
void sg_map_put(sg_map *map, uint64_t key, uint32_t value);

/* The key is present. */
void sg_map_remove(sg_map *map, uint64_t key);

#endif
