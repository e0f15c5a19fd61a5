/* A word of a table that threads share without locks. It is read and written whole, and orders
 * nothing else. */
#ifndef SADDLE_SEARCH_SHARED_WORD_H
#define SADDLE_SEARCH_SHARED_WORD_H

#include "base/compiler.h"
#include <stdatomic.h>
#include <stdint.h>

typedef _Atomic(uint64_t) table_word;

SADDLE_INLINE uint64_t table_load(const table_word *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

SADDLE_INLINE void table_save(table_word *word, uint64_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

#endif
