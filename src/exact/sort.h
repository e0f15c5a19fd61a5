/* Sorting under a guard. qsort cannot be stopped, and its own buffer would be lost in a jump. */
#ifndef SADDLE_EXACT_SORT_H
#define SADDLE_EXACT_SORT_H

#include "exact/room.h"

typedef int sort_order(const void *a, const void *b);

static inline void merge_sort(char *items, size_t count, size_t size, sort_order *order,
                              char *spare) {
    if (count < 2)
        return;
    char *left = items;
    char *middle = items + count / 2 * size;
    char *right = middle;
    char *merged = spare;
    merge_sort(left, count / 2, size, order, spare);
    merge_sort(right, count - count / 2, size, order, spare);
    for (; left < middle && right < items + count * size; merged += size) {
        char **first = order(left, right) <= 0 ? &left : &right;
        memcpy(merged, *first, size);
        *first += size;
        saddle_guard_poll(8);
    }
    memmove(items + (merged - spare), left, (size_t)(middle - left));
    memcpy(items, spare, (size_t)(merged - spare));
}

/* It is stable, and takes NULL for no items. */
static inline void guarded_sort(void *items, size_t count, size_t size, sort_order *order) {
    char *spare = saddle_room_for((slong)count, size);
    merge_sort(items, count, size, order, spare);
    free(spare);
}

#define array_sort(array, order)                                                                   \
    guarded_sort((array).items, (array).count, sizeof *(array).items, order)

#endif
