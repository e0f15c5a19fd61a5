#include "base/array.h"

#include <stdint.h>

void *saddle_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t wanted = array_next_capacity(*capacity, needed);
    void *grown = wanted > SIZE_MAX / item_size ? NULL : realloc(items, wanted * item_size);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}
