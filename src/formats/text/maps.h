/* Maps from the numbers and names in a file to values other than 0, which stands for none. A zeroed
 * map is empty, and so is a map of names that has been released. */
#ifndef SADDLE_FORMATS_TEXT_MAPS_H
#define SADDLE_FORMATS_TEXT_MAPS_H

#include "base/string_set.h"

typedef struct id_map {
    ARRAY(uint32_t) in_order; /* files nearly always count 1, 2, 3, which needs no hashing */
    hash_table others;
} id_map;

uint32_t saddle_id_map_get(const id_map *map, uint32_t id);
/* The id must be new. */
void saddle_id_map_put(id_map *map, uint32_t id, uint32_t value);
void saddle_id_map_release(id_map *map);

typedef struct name_map {
    string_set names;
    ARRAY(uint32_t) values; /* in the order in which the names were added */
} name_map;

uint32_t saddle_name_map_get(const name_map *map, const char *name);
/* Adds the name if it is new. The address lasts until the next call. */
uint32_t *saddle_name_map_at(name_map *map, const char *name);
const char *saddle_name_map_name(const name_map *map, size_t index);
void saddle_name_map_release(name_map *map);

#endif
