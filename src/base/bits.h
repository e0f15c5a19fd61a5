/* Small integer operations. */
#ifndef SADDLE_BASE_BITS_H
#define SADDLE_BASE_BITS_H

#include "base/compiler.h"
#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 saddle_uint128;
__extension__ typedef __int128 saddle_int128;

SADDLE_INLINE int bits_count(uint64_t bits) {
    return __builtin_popcountll(bits);
}

/* The index of the lowest set bit; there must be one. */
SADDLE_INLINE int bits_first(uint64_t bits) {
    return __builtin_ctzll(bits);
}

/* How many bits it takes to write `value`. */
SADDLE_INLINE int bits_needed(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* The lowest `count` bits, for a count from 0 to 64. */
SADDLE_INLINE uint64_t bits_low(int count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

SADDLE_INLINE int int_min(int a, int b) {
    return a < b ? a : b;
}

SADDLE_INLINE int int_max(int a, int b) {
    return a > b ? a : b;
}

SADDLE_INLINE int int_sign(int value) {
    return (value > 0) - (value < 0);
}

SADDLE_INLINE size_t size_round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

#endif
