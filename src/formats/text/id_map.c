#include "formats/text/id_map.h"

#include "base/random.h"

static id_entry *slot_for(const id_map *map, uint32_t key) {
    size_t at = random_mix(key) & (map->capacity - 1);
    while (map->slots[at].key != 0 && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return map->slots + at;
}

static bool grow(id_map *map) {
    enum { FEWEST = 16 };
    id_map grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : FEWEST;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key != 0)
            *slot_for(&grown, map->slots[i].key) = map->slots[i];
    id_entry *old = map->slots;
    map->slots = grown.slots;
    map->capacity = grown.capacity;
    free(old);
    return true;
}

uint32_t *saddle_id_map_at(id_map *map, uint32_t key) {
    /* 0 marks an empty slot. */
    key = key ? key : UINT32_MAX;
    if (key <= map->in_order.count)
        return map->in_order.items + key - 1;
    if (key == map->in_order.count + 1) {
        uint32_t known = map->used ? slot_for(map, key)->value : 0;
        return array_push(map->in_order, known) ? &array_last(map->in_order) : NULL;
    }
    if (4 * map->used >= 3 * map->capacity && !grow(map))
        return NULL;
    id_entry *entry = slot_for(map, key);
    map->used += entry->key == 0;
    entry->key = key;
    return &entry->value;
}

void saddle_id_map_release(id_map *map) {
    free(map->in_order.items);
    free(map->slots);
}
