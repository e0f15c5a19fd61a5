#include "exact/index_table.h"

#include "exact/room.h"

struct index_slot {
    uint32_t hash;
    uint32_t number; /* the index plus one; 0 in an empty slot */
};

static void grow(index_table *table) {
    size_t capacity = table->capacity ? 2 * table->capacity : 8;
    struct index_slot *slots = saddle_room_for((slong)capacity, sizeof *slots);
    for (size_t i = 0; i < table->capacity; i++) {
        size_t at = table->slots[i].hash & (capacity - 1);
        while (table->slots[i].number && slots[at].number)
            at = (at + 1) & (capacity - 1);
        if (table->slots[i].number)
            slots[at] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

size_t saddle_index_of(index_table *table, uint64_t hash,
                       bool (*matches)(const void *context, size_t index), const void *context) {
    if (2 * table->count >= table->capacity)
        grow(table);
    size_t at = (uint32_t)hash & (table->capacity - 1);
    for (; table->slots[at].number; at = (at + 1) & (table->capacity - 1))
        if (table->slots[at].hash == (uint32_t)hash &&
            matches(context, table->slots[at].number - 1))
            return table->slots[at].number - 1;
    table->slots[at] = (struct index_slot){(uint32_t)hash, (uint32_t)++table->count};
    return table->count - 1;
}
