/* Arrays that grow. A zeroed one is empty, and free() releases its items. */
#ifndef SADDLE_BASE_ARRAY_H
#define SADDLE_BASE_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Both are false if there is no memory, and the array is then unchanged. */
// NOLINTBEGIN(bugprone-sizeof-expression): an item may be a pointer
#define array_reserve(array, extra)                                                                \
    ((array).count + (extra) <= (array).capacity ||                                                \
     ((array).items = saddle_array_grow((array).items, &(array).capacity, (array).count + (extra), \
                                        sizeof((array).items[0])),                                 \
      (array).count + (extra) <= (array).capacity))
// NOLINTEND(bugprone-sizeof-expression)
#define array_push(array, ...)                                                                     \
    (array_reserve(array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

#define array_last(array) ((array).items[(array).count - 1])

static inline size_t array_next_capacity(size_t capacity, size_t needed) {
    enum { FEWEST = 16 };
    return capacity * 2 > needed ? capacity * 2 : needed + FEWEST;
}

/* Returns the items, wherever they now are. On failure `capacity` stays as it was. */
void *saddle_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
