/* Finds things that the caller keeps in an array, by their hashes. A zeroed one is empty. */
#ifndef SADDLE_EXACT_INDEX_TABLE_H
#define SADDLE_EXACT_INDEX_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct index_table {
    struct index_slot *slots; /* free() releases them */
    size_t count, capacity;
} index_table;

/* Returns the index of the thing that `matches`. If there is none, the thing gets the next index,
 * which is the count before the call. */
size_t saddle_index_of(index_table *table, uint64_t hash,
                       bool (*matches)(const void *context, size_t index), const void *context);

#endif
