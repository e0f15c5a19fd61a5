#include "lua/translate/ir/translator.h"

void *saddle_translator_allocate(translator *t, size_t count, size_t size) {
    enum { MOST_BYTES = 128 << 20 };
    t->bytes += count * size;
    void *block =
        t->bytes < MOST_BYTES && array_reserve(t->blocks, 1) ? calloc(count + 1, size) : NULL;
    if (!block)
        saddle_machine_bail(t->m, TOO_LARGE);
    return t->blocks.items[t->blocks.count++] = block;
}

void *saddle_translator_grow(translator *t, void *items, size_t count, size_t *capacity,
                             size_t size) {
    if (count < *capacity)
        return items;
    *capacity = array_next_capacity(*capacity, count + 1);
    void *grown = saddle_translator_allocate(t, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void saddle_translator_release(translator *t) {
    while (t->blocks.count > 0)
        free(t->blocks.items[--t->blocks.count]);
    free((void *)t->blocks.items);
}
