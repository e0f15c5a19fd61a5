/* The general hash table: open addressing with linear probing, and Fibonacci hashing (Knuth, The
 * Art of Computer Programming, 6.4).
 *
 * It maps hashes to 32-bit values, which are usually indexes into the caller's own array. The
 * caller compares the keys, so a key may be anything:
 *
 *     if (!hash_table_reserve(&table, 1))
 *         return OUT_OF_MEMORY;
 *     hash_probe lookup = hash_table_probe(&table, hash_of(key));
 *     while (hash_probe_next(&lookup))
 *         if (equal(keys[lookup.value], key))
 *             return lookup.value;
 *     hash_table_insert(&table, &lookup, new_index);
 *
 * Two hashes below 2^32 are never confused, so a 32-bit key can be its own hash, with no comparing.
 *
 * All of it is in this header so that it allocates as its includer does, through the guard or not.
 * A table must be released in the same kind of layer as it was filled. */
#ifndef SADDLE_BASE_HASH_TABLE_H
#define SADDLE_BASE_HASH_TABLE_H

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct hash_slot {
    uint32_t hash;
    uint32_t value_plus_one; /* 0 in an empty slot */
} hash_slot;

/* A zeroed one is empty, and so is one that has been released. */
typedef struct hash_table {
    hash_slot *slots;
    size_t count, capacity; /* the capacity is 0 or a power of two, and at most 3/4 is used */
} hash_table;

/* A walk over the values that have one hash. It lasts until the table is changed. */
typedef struct hash_probe {
    const hash_table *table;
    size_t at;
    uint32_t hash;
    uint32_t value; /* the last that hash_probe_next found */
} hash_probe;

SADDLE_INLINE hash_probe hash_table_probe(const hash_table *table, uint64_t hash) {
    uint32_t folded = (uint32_t)(hash ^ hash >> 32);
    uint64_t scattered = folded * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return (hash_probe){table, (size_t)(scattered * table->capacity >> 32), folded, 0};
}

/* Finds the next value with the probe's hash. False if there are no more. */
SADDLE_INLINE bool hash_probe_next(hash_probe *lookup) {
    const hash_table *table = lookup->table;
    while (table->slots && table->slots[lookup->at].value_plus_one) {
        hash_slot slot = table->slots[lookup->at];
        lookup->at = (lookup->at + 1) & (table->capacity - 1);
        if (slot.hash == lookup->hash) {
            lookup->value = slot.value_plus_one - 1;
            return true;
        }
    }
    return false;
}

/* Adds a value below UINT32_MAX under the probe's hash. Room must have been reserved before the
 * probe began. */
SADDLE_INLINE void hash_table_insert(hash_table *table, const hash_probe *lookup, uint32_t value) {
    SADDLE_ASSERT(value < UINT32_MAX && table->count < table->capacity / 4 * 3);
    size_t at = lookup->at;
    while (table->slots[at].value_plus_one)
        at = (at + 1) & (table->capacity - 1);
    table->slots[at] = (hash_slot){lookup->hash, value + 1};
    table->count++;
}

/* The bytes that the table will take once `extra` more values are reserved; SIZE_MAX if too many.
 */
SADDLE_INLINE size_t hash_table_bytes(const hash_table *table, size_t extra) {
    enum { FEWEST_SLOTS = 8 };
    size_t capacity = table->capacity;
    while (capacity / 4 * 3 - table->count < extra) {
        if (capacity > UINT32_MAX / 2 || capacity > SIZE_MAX / 2 / sizeof(hash_slot))
            return SIZE_MAX;
        capacity = capacity ? 2 * capacity : FEWEST_SLOTS;
    }
    return capacity * sizeof(hash_slot);
}

SADDLE_OUTLINE bool hash_table_grow(hash_table *table, size_t extra) {
    size_t bytes = hash_table_bytes(table, extra);
    hash_table grown = {.capacity = bytes / sizeof(hash_slot)};
    if (bytes == 0 || bytes == SIZE_MAX || !(grown.slots = calloc(1, bytes)))
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value_plus_one) {
            hash_probe lookup = hash_table_probe(&grown, table->slots[i].hash);
            hash_table_insert(&grown, &lookup, table->slots[i].value_plus_one - 1);
        }
    }
    free(table->slots);
    *table = grown;
    return true;
}

/* Makes room for `extra` more values. False if there is no memory; the table is then unchanged. */
SADDLE_INLINE bool hash_table_reserve(hash_table *table, size_t extra) {
    return extra <= table->capacity / 4 * 3 - table->count || hash_table_grow(table, extra);
}

/* Empties the table, and keeps its room. */
SADDLE_INLINE void hash_table_clear(hash_table *table) {
    if (table->slots)
        memset(table->slots, 0, table->capacity * sizeof *table->slots);
    table->count = 0;
}

SADDLE_INLINE void hash_table_release(hash_table *table) {
    free(table->slots);
    *table = (hash_table){0};
}

#endif
