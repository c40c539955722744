#include "base/map.h"

#include "base/numbers.h"

static size_t home_of(const sg_map *map, uint64_t key) {
    return (size_t)sg_scramble(key) & (map->cell_count - 1);
}

/* The key's cell, or the empty one where it belongs. The table is at most half full, so there is one. */
static size_t cell_of(const sg_map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->cells[at].used && map->cells[at].key != key) {
        at = (at + 1) & (map->cell_count - 1);
    }
    return at;
}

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

uint32_t sg_map_get(const sg_map *map, uint64_t key) {
    const sg_map_cell *cell = map->cells ? &map->cells[cell_of(map, key)] : NULL;
    return cell && cell->used ? cell->value : SG_NONE;
}

void sg_map_put(sg_map *map, uint64_t key, uint32_t value) {
    map->cells[cell_of(map, key)] = (sg_map_cell){key, value, true};
}

/* Later cells move back into the hole where that keeps them reachable, so that no tombstones build up. */
void sg_map_remove(sg_map *map, uint64_t key) {
    size_t mask = map->cell_count - 1;
    size_t hole = cell_of(map, key);
    for (size_t at = (hole + 1) & mask; map->cells[at].used; at = (at + 1) & mask) {
        if (((at - home_of(map, map->cells[at].key)) & mask) >= ((at - hole) & mask)) {
            map->cells[hole] = map->cells[at];
            hole = at;
        }
    }
    map->cells[hole].used = false;
}
