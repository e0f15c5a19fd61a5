#include "formats/text/maps.h"

#include "exact/xalloc.h"

uint32_t saddle_id_map_get(const id_map *map, uint32_t id) {
    if (id > 0 && id <= map->in_order.count)
        return map->in_order.items[id - 1];
    hash_probe probe = hash_table_probe(&map->others, id);
    return hash_probe_next(&probe) ? probe.value : 0;
}

void saddle_id_map_put(id_map *map, uint32_t id, uint32_t value) {
    if (id == map->in_order.count + 1) {
        array_xpush(map->in_order, value);
        return;
    }
    xalloc_check(hash_table_reserve(&map->others, 1));
    hash_probe probe = hash_table_probe(&map->others, id);
    hash_table_insert(&map->others, &probe, value);
}

void saddle_id_map_release(id_map *map) {
    free(map->in_order.items);
    hash_table_release(&map->others);
}

uint32_t saddle_name_map_get(const name_map *map, const char *name) {
    uint32_t index = string_set_find(&map->names, name, strlen(name) + 1);
    return index < map->values.count ? map->values.items[index] : 0;
}

uint32_t *saddle_name_map_at(name_map *map, const char *name) {
    uint32_t index = string_set_add(&map->names, name, strlen(name) + 1);
    xalloc_check(index != STRING_SET_NONE);
    if (index >= map->values.count)
        array_xpush(map->values, 0);
    return map->values.items + index;
}

const char *saddle_name_map_name(const name_map *map, size_t index) {
    return string_set_at(&map->names, (uint32_t)index, &(size_t){0});
}

void saddle_name_map_release(name_map *map) {
    string_set_release(&map->names);
    free(map->values.items);
    *map = (name_map){0};
}
