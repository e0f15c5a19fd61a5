/* Long loops and sorts that can be stopped. qsort cannot be, and its own buffer would be lost in a
 * jump. */
#ifndef SADDLE_EXACT_STOPPABLE_H
#define SADDLE_EXACT_STOPPABLE_H

#include "base/limits/watch.h"
#include "exact/xalloc.h"

/* For step after step of a long loop: polls the guard, and now and then looks whether the watch, if
 * there is one, has stopped. It spends none of the watch's budget. */
static inline bool keeps_going(saddle_watch *watch, size_t step) {
    enum { STEPS_BETWEEN_LOOKS = 1 << 14 };
    saddle_guard_poll(8);
    if (watch && step % STEPS_BETWEEN_LOOKS == STEPS_BETWEEN_LOOKS - 1)
        saddle_watch_look(watch);
    return !watch || !watch->stopped;
}

typedef int sort_order(const void *a, const void *b);

static inline void merge_sort(char *items, size_t count, size_t size, sort_order *order,
                              char *spare, saddle_watch *watch) {
    if (count < 2 || !keeps_going(watch, 0))
        return;
    char *left = items;
    char *middle = items + count / 2 * size;
    char *right = middle;
    char *merged = spare;
    merge_sort(left, count / 2, size, order, spare, watch);
    merge_sort(right, count - count / 2, size, order, spare, watch);
    for (size_t step = 0; left < middle && right < items + count * size && keeps_going(watch, step);
         step++) {
        char **first = order(left, right) <= 0 ? &left : &right;
        memcpy(merged, *first, size);
        *first += size;
        merged += size;
    }
    memmove(items + (merged - spare), left, (size_t)(middle - left));
    memcpy(items, spare, (size_t)(merged - spare));
}

/* It is stable, and takes NULL for no items. If the watch stops, they are left in some order. */
static inline void guarded_sort(void *items, size_t count, size_t size, sort_order *order,
                                saddle_watch *watch) {
    char *spare = saddle_xcalloc((slong)count, size);
    merge_sort(items, count, size, order, spare, watch);
    free(spare);
}

#define array_sort(array, order)                                                                   \
    guarded_sort((array).items, (array).count, sizeof *(array).items, order, NULL)

#endif
