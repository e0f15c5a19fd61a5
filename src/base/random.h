/* Seeded random numbers: the SplitMix64 generator. */
#ifndef SADDLE_BASE_RANDOM_H
#define SADDLE_BASE_RANDOM_H

#include "base/compiler.h"
#include <stdint.h>

#define SADDLE_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* Spreads every bit over the whole word. No two inputs give the same output. */
SADDLE_INLINE uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

SADDLE_INLINE uint64_t random_next(uint64_t *seed) {
    *seed += SADDLE_GOLDEN_RATIO;
    return random_mix(*seed);
}

SADDLE_INLINE int random_below(uint64_t *seed, int bound) {
    return (int)(random_next(seed) % (uint64_t)bound);
}

#endif
