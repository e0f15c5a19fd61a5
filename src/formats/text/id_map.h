/* Finds a record by the number that a file gave it. Zeroed, it is empty. */
#ifndef SADDLE_FORMATS_TEXT_ID_MAP_H
#define SADDLE_FORMATS_TEXT_ID_MAP_H

#include "base/array.h"
#include <stdint.h>

typedef struct id_entry {
    uint32_t key, value;
} id_entry;

typedef struct id_map {
    /* Files nearly always count 1, 2, 3: those keys need no hashing. */
    ARRAY(uint32_t) in_order;
    id_entry *slots;
    size_t used, capacity;
} id_map;

/* Where the value for a key below UINT32_MAX is kept, until the next call. It is 0 for a new key.
 * NULL if there is no memory. */
uint32_t *saddle_id_map_at(id_map *map, uint32_t key);
void saddle_id_map_release(id_map *map);

#endif
