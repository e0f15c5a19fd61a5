/* Seeded random numbers: the SplitMix64 generator (Steele, Lea and Flood, 2014). */
#ifndef SADDLE_BASE_RANDOM_H
#define SADDLE_BASE_RANDOM_H

#include "base/compiler.h"
#include <stdint.h>
#include <string.h>

#define SADDLE_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* Spreads every bit over the whole word. No two inputs give the same output. */
SADDLE_INLINE uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

SADDLE_INLINE uint64_t random_hash_bytes(const unsigned char *bytes, size_t length) {
    uint64_t hash = length;
    for (size_t done = 0; done < length; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + done, length - done < sizeof word ? length - done : sizeof word);
        hash = random_mix(hash ^ word) + SADDLE_GOLDEN_RATIO;
    }
    return hash;
}

SADDLE_INLINE uint64_t random_next(uint64_t *seed) {
    *seed += SADDLE_GOLDEN_RATIO;
    return random_mix(*seed);
}

SADDLE_INLINE int random_below(uint64_t *seed, int bound) {
    return (int)(random_next(seed) % (uint64_t)bound);
}

/* Fisher-Yates. */
SADDLE_INLINE void random_shuffle(uint64_t *seed, uint32_t *items, int count) {
    for (; count > 1; count--) {
        int index = random_below(seed, count);
        uint32_t item = items[index];
        items[index] = items[count - 1];
        items[count - 1] = item;
    }
}

/* From 0 up to, but not including, 1. */
SADDLE_INLINE double random_fraction(uint64_t *seed) {
    return (double)(random_next(seed) >> 11) * 0x1p-53;
}

#endif
