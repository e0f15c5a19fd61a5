/* Building, comparing and hashing keys of several words. */
#ifndef SADDLE_GAME_KEY_H
#define SADDLE_GAME_KEY_H

#include "base/bits.h"
#include "base/random.h"
#include <stdbool.h>

SADDLE_INLINE int key_words(int bits) {
    return (bits + 63) / 64;
}

/* Appends fields to a key, padding its last word with zeros. */
typedef struct key_writer {
    uint64_t *words;
    unsigned used;
} key_writer;

SADDLE_INLINE key_writer key_writer_at(uint64_t *key) {
    return (key_writer){key, 0};
}

/* `value` must fit in `bits`, from 1 to 64. */
SADDLE_INLINE void key_put(key_writer *key, uint64_t value, int bits) {
    uint64_t *word = key->words + key->used / 64;
    unsigned offset = key->used % 64;
    word[0] = offset ? word[0] | value << offset : value;
    if (offset && offset + (unsigned)bits > 64)
        word[1] = value >> (64 - offset);
    key->used += (unsigned)bits;
}

SADDLE_INLINE bool key_equal(const uint64_t *a, const uint64_t *b, int length) {
    for (int i = 0; i < length; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

SADDLE_INLINE uint64_t key_hash(const uint64_t *key, int length) {
    uint64_t hash = 0;
    for (int i = 0; i < length; i++) {
        hash = (hash ^ key[i]) * SADDLE_GOLDEN_RATIO;
        hash ^= hash >> 32;
    }
    return hash * SADDLE_GOLDEN_RATIO;
}

#endif
