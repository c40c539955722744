#include "base/map.h"

bool sg_map_reserve(sg_map *map, sg_heap *heap, size_t count) {
    sg_map larger = {.cell_count = SG_MAX(map->cell_count, 16)};
    while (larger.cell_count < 2 * count) {
        larger.cell_count *= 2;
    }
    if (larger.cell_count == map->cell_count) {
        return true;
    }
    larger.cells = SG_NEW(heap, sg_map_cell, larger.cell_count);
    if (!larger.cells) {
        return false;
    }
    for (size_t at = 0; at < map->cell_count; at++) {
        if (map->cells[at].used) {
            sg_map_put(&larger, map->cells[at].key, map->cells[at].value);
        }
    }
    sg_map_free(map, heap);
    *map = larger;
    return true;
}

void sg_map_free(sg_map *map, sg_heap *heap) {
    sg_free(heap, map->cells);
}

void sg_map_put(sg_map *map, uint64_t key, uint32_t value) {
    map->cells[sg_map_cell_of(map, key)] = (sg_map_cell){key, value, true};
}

/* Later cells move back into the hole where that keeps them reachable, so that no tombstones build up. */
void sg_map_remove(sg_map *map, uint64_t key) {
    size_t mask = map->cell_count - 1;
    size_t hole = sg_map_cell_of(map, key);
    for (size_t at = (hole + 1) & mask; map->cells[at].used; at = (at + 1) & mask) {
        if (((at - sg_map_home_of(map, map->cells[at].key)) & mask) >= ((at - hole) & mask)) {
            map->cells[hole] = map->cells[at];
            hole = at;
        }
    }
    map->cells[hole].used = false;
}
