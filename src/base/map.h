/* A hash table from 64-bit keys to indexes. It allocates only when asked to reserve. */
#ifndef SG_BASE_MAP_H
#define SG_BASE_MAP_H

#include "base/heap.h"
#include "base/numbers.h"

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

/* The top bits of a multiple of the golden ratio, under which keys that count up, as entities' do, hardly collide. */
static inline size_t sg_map_home_of(const sg_map *map, uint64_t key) {
    return (size_t)((key * 0x9E3779B97F4A7C15U >> 32) * map->cell_count >> 32);
}

/* The key's cell, or the empty one where it belongs. The table is at most half full, so there is one. */
static inline size_t sg_map_cell_of(const sg_map *map, uint64_t key) {
    size_t at = sg_map_home_of(map, key);
    while (map->cells[at].used && map->cells[at].key != key) {
        at = (at + 1) & (map->cell_count - 1);
    }
    return at;
}

/* SG_NONE if the key is absent. */
static inline uint32_t sg_map_get(const sg_map *map, uint64_t key) {
    const sg_map_cell *cell = map->cells ? &map->cells[sg_map_cell_of(map, key)] : NULL;
    return cell && cell->used ? cell->value : SG_NONE;
}

/* There is room. */
void sg_map_put(sg_map *map, uint64_t key, uint32_t value);

/* The key is present. */
void sg_map_remove(sg_map *map, uint64_t key);

#endif
